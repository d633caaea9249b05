#include "scene/run/search.h"

#include "scene/run/changes.h"

/* How far ahead a search looks: in seconds as played at normal speed, and in stepped frames. */
static const double HORIZON_SECONDS = 1e6;
static const double HORIZON_FRAMES = 1e5;

/* In the engine's units: the work after which it gives up, and that of one evaluation and event. */
static const double MOST_WORK = 2e9;
enum { EVALUATION_WORK = 6, EVENT_WORK = 20 };

/* A sum over more balls than this is dearer than an event, so it is read only after a stride of
 * many: so much work for each ball, or so many seconds of playing. */
enum { FEW_BALLS = 100, STRIDE_WORK = 4 };
static const double STRIDE_SECONDS = 0.02;

/* A smooth stretch is taken in windows of so many seconds of playing, or of this share of the time
 * so far if that is longer. */
static const double WINDOW_SECONDS = 0.0731; /* in step with nothing that people type */
static const double WINDOW_SHARE = 0.27;

double search_horizon(const Model *model)
{
    const Settings *settings = &model->scene.settings;
    const double span = settings->integrator == CAROM_EXACT ? HORIZON_SECONDS * settings->playback
                                                            : HORIZON_FRAMES * settings->dt;
    return lesser(model_time(model) + span, CAROM_LARGEST);
}

bool search_begin(Search *search, const Model *model, const Expression *difference, double end)
{
    *search = (Search){.watch.difference = *difference,
                       .start = model_time(model),
                       .end = end,
                       .careful_until = -INFINITY};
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
    const size_t changes = model->changes_made;
    CaromStatus status = model_advance(model, model_time(model), budget);
    /* A scene that starts late holds its first events back until its clock has moved. */
    if (status == CAROM_OK && carom_world_next_event(model->world) <= model_time(model))
        status = model_advance(model, nextafter(model_time(model), INFINITY), budget);
    search->work +=
        (double)(EVENT_WORK * (1 + model->changes_made - changes) + carom_world_work(model->world));
    search->is_between_events = status == CAROM_OK;
    if (status != CAROM_OK)
        return failure_of(status);
    return crossing_at_present(&search->watch, model) ? SEARCH_FOUND : SEARCH_PENDING;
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
    search->work += (double)(carom_world_work(ahead.world) + ahead.scene.ball_count);
    Watch watch = search->watch;
    const bool is_busy = status == CAROM_PENDING && model_time(&ahead) > model_time(&search->model);
    if (!is_busy || watch.side == 0 || crossing_at_present(&watch, &ahead)) {
        search->careful_until = model_time(&ahead);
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
    const double playback = model->scene.settings.playback;
    if (now >= search->end)
        return SEARCH_NEVER;
    const double window = greater(WINDOW_SECONDS * playback, WINDOW_SHARE * (now - search->start));
    if (now > search->careful_until && model->scene.ball_count > FEW_BALLS &&
        expression_sums(&search->watch.difference) > 0)
        return stride(search, greater(STRIDE_SECONDS * playback, window / FEW_BALLS));
    const double next = lesser(carom_world_next_event(model->world), model_next_change(model));
    const double end =
        lesser(lesser(next, search->end), greater(now + window, nextafter(now, INFINITY)));
    search->is_between_events = end < next;
    return crossing_find(&search->watch, model, end) ? SEARCH_FOUND : SEARCH_PENDING;
}

SearchStatus search_work(Search *search, uint64_t budget)
{
    const double stop = search->work + (double)budget;
    const size_t sums = expression_sums(&search->watch.difference);
    SearchStatus status = SEARCH_PENDING;
    while (status == SEARCH_PENDING && search->work <= stop) {
        status = search->is_between_events ? take_stretch(search) : take_instant(search, budget);
        search->work += (double)(search->watch.evaluations *
                                 (EVALUATION_WORK + sums * search->model.scene.ball_count));
        search->watch.evaluations = 0;
    }
    return status == SEARCH_PENDING && search->work > MOST_WORK ? SEARCH_GAVE_UP : status;
}
