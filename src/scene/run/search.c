#include "scene/run/search.h"

#include "base/number.h"
#include "scene/expressions/totals.h"
#include "scene/run/run.h"
#include "scene/run/window.h"

/* In seconds as played at normal speed, and in stepped frames. */
static const double HORIZON_SECONDS = 1e6;
static const double HORIZON_FRAMES = 1e5;
/* What has not happened in so many seconds, far more than the age of the universe, never does. */
static const double FOREVER = 1e20;

/* In the engine's units: the work after which it gives up, for each ball and at the least and the
 * most; and that of one event. */
static const double WORK_FOR_A_BALL = 6e6;
static const double LEAST_WORK = 6e7;
static const double MOST_WORK = 2e9;
enum { EVENT_WORK = 20 };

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
    const bool is_exact = model->scene.settings.integrator == CAROM_EXACT;
    const double last = greater(search_horizon(model), is_exact ? FOREVER : -INFINITY);
    *search = (Search){.condition = condition ? *condition : (Condition){.count = 0},
                       .start = model_time(model),
                       .end = end < INFINITY ? end : last,
                       .most_work = end < INFINITY ? INFINITY : work};
    running_totals_add(&search->totals, &search->condition.terms);
    return model_clone(model, &search->model);
}

void search_free(Search *search)
{
    model_free(&search->model);
}

static SearchStatus take_stretch(Search *search)
{
    Model *model = &search->model;
    const double now = model_time(model);
    const double next =
        lesser(model->window.is_open ? model->window.end : carom_world_next_event(model->world),
               model_next_change(model));
    const double limit = window_next_extreme(
        model, &search->condition, window_end(model, now - search->start, &search->longest));
    const double end = greater(lesser(lesser(next, search->end), limit), now);
    const Stretch stretch = {{now, end},
                             WINDOW_MOST_PIECES,
                             end >= search->end && end < next,
                             .totals = &search->totals};
    search->work += (double)running_totals_update(&search->totals, model);
    ConditionState watch = search->watch;
    const Crossing crossing = crossing_find(&watch, &search->condition, model, stretch);
    search->work += (double)crossing.work;
    if (crossing.is_too_long) {
        window_shorten(stretch.times, &search->longest);
        return SEARCH_PENDING;
    }
    carom_world_coast(model->world, crossing.time);
    search->watch = watch;
    if (crossing.is_found)
        return SEARCH_FOUND;
    return stretch.is_last && !crossing.has_stopped ? SEARCH_NEVER : SEARCH_PENDING;
}

SearchStatus search_work(Search *search, uint64_t budget)
{
    const double stop = search->work + (double)budget;
    SearchStatus status = SEARCH_PENDING;
    while (status == SEARCH_PENDING && search->work <= stop && search->work <= search->most_work) {
        /* The events and changes that are due come first. */
        const CaromStatus instant =
            model_advance(&search->model, model_time(&search->model), budget);
        search->work += (double)(EVENT_WORK + search->model.work);
        if (instant != CAROM_PENDING)
            status = instant == CAROM_OK ? take_stretch(search) : SEARCH_REFUSED;
    }
    return status == SEARCH_PENDING && search->work > search->most_work ? SEARCH_GAVE_UP : status;
}

SearchStatus search_run(Search *search, uint64_t budget)
{
    if (search->condition.count > 0) {
        const SearchStatus status = search_work(search, budget);
        if (status != SEARCH_FOUND)
            return status;
        search->condition.count = 0;
        search->end = model_time(&search->model);
    }
    const CaromStatus status =
        model_advance(&search->model, search->end,
                      (uint64_t)lesser(lesser(search->most_work, 1e18), (double)budget));
    search->work += (double)search->model.work;
    if (status == CAROM_PENDING)
        return search->work > search->most_work ? SEARCH_GAVE_UP : SEARCH_PENDING;
    return status == CAROM_OK ? SEARCH_FOUND : SEARCH_REFUSED;
}

Line model_approximation(const Model *model)
{
    const CaromApproximation first = carom_world_approximation(model->world);
    if (first.cause == CAROM_NOT_APPROXIMATE)
        return (Line){""};
    const size_t ball = ball_in_scene(&model->scene, first.ball);
    const Line name = ball < model->scene.ball_count
                          ? names_of_index(&model->scene, CAROM_BALL, ball)
                          : line_of("a ball");
    return line_of("The motion of %s is approximate from t = %s s, because %s.", name.text,
                   number_brief(first.time, 6).text, carom_approximation_text(first.cause));
}

Line search_nearest_miss(const Search *search)
{
    if (search->watch.only_approaches)
        return line_of("The two sides only approach each other, as far as rounding can show.");
    if (search->watch.nearest == 0 || search->condition.count > 1)
        return (Line){""};
    return line_of("The two sides came within %s of each other.",
                   number_brief(search->watch.nearest, 4).text);
}
