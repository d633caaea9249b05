#include "scene/run/search.h"

#include "base/number.h"
#include "scene/run/changes.h"
#include "scene/run/windows.h"

/* How far ahead a search looks: in seconds as played at normal speed, and in stepped frames. */
static const double HORIZON_SECONDS = 1e6;
static const double HORIZON_FRAMES = 1e5;

/* In the engine's units: the work after which it gives up, for each ball and at the least and the
 * most; and that of one event. */
static const double WORK_FOR_A_BALL = 6e6;
static const double LEAST_WORK = 6e7;
static const double MOST_WORK = 2e9;
enum { EVENT_WORK = 20 };

/* A sum over more balls than this costs more than an event, so it is read only after a stride of
 * many: so much work for each ball, or so many seconds of playing. */
enum { FEW_BALLS = 100, STRIDE_WORK = 4 };
static const double STRIDE_SECONDS = 0.02;

double search_horizon(const Model *model)
{
    const Settings *settings = &model->scene.settings;
    const double span = settings->integrator == CAROM_EXACT ? HORIZON_SECONDS * settings->playback
                                                            : HORIZON_FRAMES * settings->dt;
    return lesser(model_time(model) + span, CAROM_LARGEST);
}

bool search_begin(Search *search, const Model *model, const Condition *condition, double end)
{
    const double work =
        clamp(WORK_FOR_A_BALL * (double)model->scene.ball_count, LEAST_WORK, MOST_WORK);
    *search = (Search){.condition = *condition,
                       .start = model_time(model),
                       .end = end < INFINITY ? end : search_horizon(model),
                       .careful_until = -INFINITY,
                       .most_work = end < INFINITY ? INFINITY : work};
    return model_clone(model, &search->model);
}

void search_free(Search *search)
{
    model_free(&search->model);
}

static SearchStatus failure_of(CaromStatus status)
{
    if (status == CAROM_OK || status == CAROM_PENDING)
        return SEARCH_PENDING;
    return status == CAROM_NO_MEMORY ? SEARCH_NO_MEMORY : SEARCH_REFUSED;
}

/* Takes the events and changes that are due. */
static SearchStatus take_instant(Search *search, uint64_t budget)
{
    Model *model = &search->model;
    CaromStatus status = model_advance(model, model_time(model), budget);
    search->work += (double)(EVENT_WORK + model->work);
    /* A scene that starts late holds its first events back until its clock has moved. */
    if (status == CAROM_OK && carom_world_next_event(model->world) <= model_time(model))
        status = model_advance(model, nextafter(model_time(model), INFINITY), budget);
    search->is_between_events = status == CAROM_OK;
    return failure_of(status);
}

/* Goes many events on, unless the sides cross on the way or there are few events. */
static SearchStatus stride(Search *search, double span)
{
    Model ahead;
    if (!model_clone(&search->model, &ahead))
        return SEARCH_NO_MEMORY;
    const double until =
        lesser(lesser(model_time(&ahead) + span, search->end), model_next_change(&ahead));
    const CaromStatus status =
        carom_world_advance(ahead.world, until, STRIDE_WORK * ahead.scene.ball_count);
    const double now = model_time(&ahead);
    search->work += (double)(carom_world_work(ahead.world) + ahead.scene.ball_count);
    ConditionState watch = search->watch;
    const bool is_busy = status == CAROM_PENDING && now > model_time(&search->model);
    if (!is_busy || !(watch.tracks[watch.stage].sides & (SIDES_BELOW | SIDES_ABOVE)) ||
        crossing_find(&watch, &search->condition, &ahead, now, now, false).has_stopped) {
        search->careful_until = now;
        model_free(&ahead);
        return failure_of(status);
    }
    model_free(&search->model);
    search->model = ahead;
    search->watch = watch;
    search->is_between_events = false;
    return SEARCH_PENDING;
}

static SearchStatus take_stretch(Search *search)
{
    Model *model = &search->model;
    const double now = model_time(model);
    const double window = window_length(model, now - search->start);
    if (now > search->careful_until && now < search->end && model->scene.ball_count > FEW_BALLS &&
        !windows_are_needed(model) && expression_sums(&search->condition.terms) > 0)
        return stride(search,
                      greater(STRIDE_SECONDS * model->scene.settings.playback, window / FEW_BALLS));
    const double next =
        lesser(model->window.is_open ? model->window.end : carom_world_next_event(model->world),
               model_next_change(model));
    const double end = greater(
        lesser(lesser(next, search->end), greater(now + window, nextafter(now, INFINITY))), now);
    const bool is_last = end >= search->end && end < next;
    const Crossing crossing =
        crossing_find(&search->watch, &search->condition, model, now, end, is_last);
    carom_world_coast(model->world, crossing.time);
    search->work += (double)crossing.work;
    search->is_between_events = crossing.time < next;
    if (crossing.is_out_of_memory)
        return SEARCH_NO_MEMORY;
    if (crossing.is_found)
        return SEARCH_FOUND;
    return is_last && !crossing.has_stopped ? SEARCH_NEVER : SEARCH_PENDING;
}

SearchStatus search_work(Search *search, uint64_t budget)
{
    const double stop = search->work + (double)budget;
    SearchStatus status = SEARCH_PENDING;
    while (status == SEARCH_PENDING && search->work <= stop)
        status = search->is_between_events ? take_stretch(search) : take_instant(search, budget);
    return status == SEARCH_PENDING && search->work > search->most_work ? SEARCH_GAVE_UP : status;
}

Line search_nearest_miss(const Search *search)
{
    if (search->watch.only_approaches)
        return line_of("The two sides only approach each other, and never meet.");
    if (search->watch.nearest == 0 || search->condition.count > 1)
        return (Line){""};
    return line_of("The two sides came within %s of each other.",
                   number_brief(search->watch.nearest, 4).text);
}
