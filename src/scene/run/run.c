/* Within an instant the impacts come first, then the responses, and then the timed changes. */
#include "scene/run/run.h"

#include "base/number.h"
#include "scene/run/live.h"
#include "scene/run/window.h"

enum { MOST_FIRINGS_AT_ONCE = 100, WINDOW_WORK = 20 };

typedef CaromStatus Advance(CaromWorld *world, double until, uint64_t budget);

/* --- Changes and responses --- */

double model_next_change(const Model *model)
{
    const Script *script = model->script;
    return model->changes_made < script->changes.count
               ? script->changes.items[model->changes_made].time
               : INFINITY;
}

/* Lines with the same time act together: nothing strikes anything between them. An edit by key
 * waits instead, since the user has seen what came before it. */
static bool acts_with_previous(const Script *script, size_t index)
{
    if (index == 0 || index >= script->changes.count)
        return false;
    const Change *change = &script->changes.items[index];
    return !change->waits && change[-1].time == change->time;
}

static bool clone_or_report(const Model *model, Model *before, Report *report)
{
    if (model_clone(model, before))
        return true;
    report_error(report, (Spot){0}, "%s", carom_status_text(CAROM_NO_MEMORY));
    return false;
}

/* Several statements that act at once all read the model as it was before the first, which is
 * `present`. That is empty if no copy was needed. */
static bool apply(Model *model, const Statement *statement, const Model *present, Report *report)
{
    return live_apply(model, statement, present->world ? present : model, report);
}

/* The window is cut short only if the change is made, so that a refusal leaves no trace. */
static bool make_one_change(Model *model, const Model *present, Report *report)
{
    const bool is_open = model->window.is_open;
    if (is_open)
        window_end_at(model, model_time(model));
    const bool is_made =
        apply(model, model->script->changes.items[model->changes_made].statement, present, report);
    model->changes_made += is_made;
    if (is_open && is_made)
        window_close(model);
    else if (is_open)
        window_end_at(model, model->window.limit);
    return is_made;
}

bool model_make_change(Model *model, Report *report)
{
    const Script *script = model->script;
    bool shares_readings = false;
    for (size_t i = model->changes_made + 1; acts_with_previous(script, i); i++)
        shares_readings |= script->changes.items[i].statement->reads_present;
    Model before = {0};
    if (shares_readings && !clone_or_report(model, &before, report))
        return false;
    bool is_made = make_one_change(model, &before, report);
    while (is_made && acts_with_previous(script, model->changes_made))
        is_made = make_one_change(model, &before, report);
    model_free(&before);
    return is_made;
}

/* The first from this index on whose event has come true, or else their count. */
static size_t due_response(const Model *model, size_t index)
{
    const Script *script = model->script;
    while (index < script->responses.count &&
           (model->watches.count == 0 ||
            !model->watches.items[script->responses.items[index].event].now.is_due))
        index++;
    return index;
}

static bool is_within_limits(const Model *model, const Response *response, Report *report)
{
    const Spot spot = statement_spot(response->statement, response->statement->whole.start);
    const NumberText time = number_brief(model_time(model), 6);
    if (model->watches.items[response->event].now.is_endless)
        report_error(report, spot,
                     "this fires without end at %s s, because its condition comes true ever sooner",
                     time.text);
    else if (model->firings_now >= MOST_FIRINGS_AT_ONCE)
        report_error(
            report, spot,
            "this fires without end at %s s, because its condition comes true again at once",
            time.text);
    else if (model->responses_made + model->changes_made >= SCRIPT_MOST_CHANGES)
        report_error(report, spot, "at %s s this passes the limit of %d changes in a run",
                     time.text, SCRIPT_MOST_CHANGES);
    else
        return true;
    return false;
}

static bool respond(Model *model, Report *report)
{
    const Script *script = model->script;
    const double now = model_time(model);
    size_t *next = &model->next_response;
    Model before = {0};
    *next = due_response(model, *next);
    if (due_response(model, *next + 1) < script->responses.count &&
        !clone_or_report(model, &before, report))
        return false;
    if (now - model->last_firing > SAME_TIME * fabs(now))
        model->firings_now = 0;
    for (; *next < script->responses.count; *next = due_response(model, *next + 1)) {
        const Response *response = &script->responses.items[*next];
        if (!is_within_limits(model, response, report) ||
            !apply(model, response->statement, &before, report))
            break;
        model->responses_made++;
    }
    model_free(&before);
    if (*next < script->responses.count)
        return false;
    for (size_t i = 0; i < model->watches.count; i++) {
        ConditionState *watch = &model->watches.items[i].now;
        watch->is_spent |= watch->is_due && !script->events.items[i].repeats;
        watch->is_due = false;
    }
    *next = 0;
    model->firings_now++;
    model->last_firing = now;
    return true;
}

static bool has_due_response(const Model *model)
{
    return !model->window.is_open &&
           due_response(model, model->next_response) < model->script->responses.count;
}

/* --- Advancing --- */

/* Each of these does one thing on the way, and returns CAROM_OK if it has. */
static CaromStatus act(Model *model, bool (*make)(Model *, Report *), uint64_t budget)
{
    Report report = {.count = 0};
    if (!make(model, &report))
        return CAROM_INVALID;
    return budget == CAROM_UNLIMITED ? CAROM_OK : CAROM_PENDING;
}

static CaromStatus move_world(Model *model, double until, uint64_t budget, Advance *advance_world)
{
    const CaromStatus status = advance_world(model->world, until, budget);
    model->work += carom_world_work(model->world);
    return status >= CAROM_NOT_FINITE ? CAROM_INVALID : status;
}

static CaromStatus start_window(Model *model, uint64_t budget, Advance *advance_world)
{
    const CaromStatus status = model->next_response > 0
                                   ? CAROM_OK
                                   : move_world(model, model_time(model), budget, advance_world);
    if (status != CAROM_OK)
        return status;
    if (has_due_response(model))
        return act(model, respond, budget);
    model->work += WINDOW_WORK;
    window_open(model);
    return CAROM_OK;
}

static CaromStatus advance(Model *model, double until, uint64_t budget, Advance *advance_world)
{
    CaromStatus status = CAROM_OK;
    model_prepare(model);
    for (model->work = 0; status == CAROM_OK;) {
        const double change = model_next_change(model);
        if (change <= until && acts_with_previous(model->script, model->changes_made)) {
            status = act(model, model_make_change, budget);
        } else if (model->readouts.count + model->watches.count > 0 && !model->window.is_open) {
            status =
                model->work > budget ? CAROM_PENDING : start_window(model, budget, advance_world);
        } else if (model->window.is_open && model->window.end <= lesser(change, until)) {
            carom_world_coast(model->world, model->window.end);
            window_close(model);
        } else if (change <= until) {
            status = move_world(model, change, budget, advance_world);
            status = status == CAROM_OK ? act(model, model_make_change, budget) : status;
        } else {
            return move_world(model, until, budget, advance_world);
        }
    }
    return status;
}

CaromStatus model_advance(Model *model, double until, uint64_t budget)
{
    return advance(model, until, budget, carom_world_advance);
}

CaromStatus model_advance_to_impact(Model *model, double until, uint64_t budget)
{
    return advance(model, until, budget, carom_world_advance_to_impact);
}

static void explain_fault(Model *model, Report *report)
{
    static const char *const OF_FORMULA[] = {
        [CAROM_NOT_FINITE] = "at %s s this formula has no finite value, as when it divides by zero "
                             "or grows without limit",
        [CAROM_TOO_STIFF] = "at %s s this formula changes too fast to be followed; for a force "
                            "that always opposes the motion, use resistance= or drag=",
        [CAROM_JUMP] = "at %s s this formula jumps, which would take an endless force; make it "
                       "change smoothly, or use a wall for a step in a potential"};
    const CaromStatus fault = carom_world_fault(model->world, NULL);
    const NumberText time = number_brief(model_time(model), 6);
    const Scene *scene = &model->scene;
    if (fault < COUNT_OF(OF_FORMULA) && OF_FORMULA[fault]) {
        report_error(report, spot_of_line(build_faulty_line(scene, model->world)),
                     OF_FORMULA[fault], time.text);
        return;
    }
    const size_t ball = ball_in_scene(scene, carom_world_fault_ball(model->world));
    if (ball < scene->ball_count)
        report_error(report, spot_of_line(scene_ball(scene, ball)->label.line),
                     "at %s s the run cannot go on with %s, because %s", time.text,
                     names_of_index(scene, CAROM_BALL, ball).text, carom_status_text(fault));
    else
        report_error(report, (Spot){0}, "at %s s the run cannot go on, because %s", time.text,
                     carom_status_text(fault));
}

void model_explain(const Model *model, Report *report)
{
    Model copy;
    if (!clone_or_report(model, &copy, report))
        return;
    if (carom_world_fault(copy.world, NULL) != CAROM_OK)
        explain_fault(&copy, report);
    else if (has_due_response(&copy))
        respond(&copy, report);
    else if (model_next_change(&copy) <= model_time(&copy))
        model_make_change(&copy, report);
    model_free(&copy);
}
