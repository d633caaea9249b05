#include "app/history/player.h"

#include "render/state/state.h"
#include "render/state/wording.h"
#include "scene/run/run.h"

enum { FEW_BALLS = 500, QUICK_TO_COPY = 50000, MOST_ON_CARD = 1000 };

/* In seconds of watching: a condition that is further off is not played to. */
static const double LONGEST_WAIT = 600;

size_t ball_index(const Scene *scene, size_t number)
{
    const Range balls = names_locate(scene, (Reference){OBJECT_BALL, (uint32_t)number});
    return balls.count > 0 ? balls.first : NO_BALL;
}

void player_init(Player *player, Model *model, const Framing *framing, size_t history_bytes)
{
    *player = (Player){.shown = *model, .stop_at = INFINITY};
    *model = (Model){0};
    player_interrupt(player);
    timeline_init(&player->timeline, player->shown.script, framing, history_bytes);
}

void player_free(Player *player)
{
    model_free(&player->shown);
    model_free(&player->seeker);
    search_free(&player->search);
    timeline_free(&player->timeline);
    ARRAY_FREE(player->found);
    ARRAY_FREE(player->impacts);
}

double player_rate(const Player *player)
{
    static const double FACTORS[PLAYER_MOST_SPEED + 1] = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000};
    const double factor = player->speed >= 0 ? FACTORS[player->speed] : 1 / FACTORS[-player->speed];
    return factor * player_playback(player);
}

double player_frame(const Player *player)
{
    const Settings *settings = &player->shown.scene.settings;
    const bool is_free =
        settings->integrator == CAROM_EXACT && settings->dt == carom_world_def().dt;
    return is_free ? settings->dt * player_playback(player) / settings->playback : settings->dt;
}

double player_present_time(const Player *player)
{
    return player->paused && player->is_pending ? player->goal : model_time(&player->shown);
}

double player_seek_time(const Player *player)
{
    const Model *seeker = player->search.model.world ? &player->search.model : &player->seeker;
    return model_time(seeker->world ? seeker : &player->shown);
}

void player_interrupt(Player *player)
{
    model_free(&player->seeker);
    search_free(&player->search);
    player->seek = SEEK_NONE;
    player->found.count = 0;
    player->goal = model_time(&player->shown);
    player->requested = 0;
    player->is_pending = player->is_replaying = false;
    player->speed_achieved = 1;
}

void player_pause(Player *player, bool paused)
{
    if (player->paused != paused)
        player_interrupt(player);
    player->paused = paused;
}

void player_run_to(Player *player, double time)
{
    player->goal = lesser(time, CAROM_LARGEST);
    player->is_pending = true;
    player->impacts.count = 0;
}

void player_pass_time(Player *player, double seconds)
{
    if (player->paused || player->seek != SEEK_NONE || player->is_replaying)
        return;
    const double now = model_time(&player->shown);
    if (player->requested > 0) {
        const double achieved = clamp(1 - (player->goal - now) / player->requested, 0, 1);
        player->speed_achieved += (achieved - player->speed_achieved) * lesser(2 * seconds, 1);
    }
    player->requested = seconds * player_rate(player);
    player_run_to(player, lesser(now + player->requested, greater(player->stop_at, now)));
    player->paused = player->goal >= player->stop_at;
    player->stop_at = player->paused ? INFINITY : player->stop_at;
}

static void begin_seek(Player *player, Seek seek, double from, double goal)
{
    model_free(&player->seeker);
    player->seek = seek;
    player->seek_goal = lesser(goal, CAROM_LARGEST);
    player->seek_from = from;
    player->is_announced = player->shown.scene.ball_count <= QUICK_TO_COPY;
}

/* In a small scene it replays from further back, if that is needed to redraw the trails. If
 * it is to show the impacts that have been found, it sets out from before them. */
static void begin_jump(Player *player, double time)
{
    const Trace *trace = &player->timeline.trace;
    double from = player->found.count > 0 ? nextafter(time, -INFINITY) : time;
    if (player->shown.scene.ball_count <= FEW_BALLS && time < model_time(&player->shown) &&
        !trace_sample(trace, trace_index(trace, time)))
        from = lesser(from, time - TRACE_LENGTH * trace->interval);
    begin_seek(player, SEEK_JUMP, from, time);
}

void player_jump(Player *player, double time)
{
    player_interrupt(player);
    begin_jump(player, time);
}

void player_rebuild_trace(Player *player)
{
    enum { QUICK_SAMPLES = 6000, QUICK_IMPACTS = 10000 };
    Trace *trace = &player->timeline.trace;
    const double now = model_time(&player->shown);
    if (player->seek != SEEK_NONE || (player->paused && player->is_pending) ||
        player->impacts.count > 0 || player->shown.scene.ball_count > TRACE_BALLS ||
        trace_index(trace, now) > QUICK_SAMPLES ||
        carom_world_impact_count(player->shown.world) > QUICK_IMPACTS)
        return;
    trace_forget_from(trace, -INFINITY);
    begin_seek(player, SEEK_JUMP, -INFINITY, now);
}

bool player_step(Player *player, int direction)
{
    player_pause(player, true);
    const double start = timeline_start(&player->timeline);
    const double dt = player_frame(player);
    const double heading_for = player->seek == SEEK_JUMP ? player->seek_goal : player->goal;
    if (player->step_origin + player->steps * dt != heading_for) {
        player->step_origin = scene_state_time(&player->shown.scene, player->shown.world);
        player->steps = 0;
    }
    if (direction < 0 && player->step_origin + player->steps * dt <= start)
        return false;
    player->steps += direction;
    double time = player->step_origin + player->steps * dt;
    if (time < start + 1e-6 * dt) {
        time = player->step_origin = start;
        player->steps = 0;
    }
    player->found.count = 0;
    if (player->seek == SEEK_NONE && time >= model_time(&player->shown))
        player_run_to(player, time);
    else
        begin_jump(player, time);
    return true;
}

Bookmark player_bookmark(const Player *player)
{
    const double time = player_present_time(player);
    return player->impacts.count > 0
               ? (Bookmark){time, player->impact_index + 1, player->wanted.ball}
               : (Bookmark){time, 0, 0};
}

/* The engine takes an event that is within rounding of a time as due, so the search for a card's
 * impacts sets out from a little further back. */
void player_go_to(Player *player, Bookmark bookmark)
{
    const double margin = 1e-10 * greater(fabs(bookmark.time), player_frame(player));
    player_jump(player, bookmark.time);
    player->paused = true;
    player->stop_at = INFINITY;
    player->impacts.count = 0;
    player->wanted = bookmark;
    if (bookmark.impact > 0)
        begin_seek(player, SEEK_NEXT_IMPACT, bookmark.time - margin, bookmark.time);
}

void player_find_impact(Player *player, int direction, size_t ball)
{
    const double now = model_time(&player->shown);
    const size_t next = direction > 0 ? player->impact_index + 1 : player->impact_index - 1;
    player->paused = true;
    player_interrupt(player);
    if (next < player->impacts.count && ball == player->wanted.ball)
        player->impact_index = next; /* several impacts at one instant are visited in turn */
    else if (direction > 0)
        begin_seek(player, SEEK_NEXT_IMPACT, now, search_horizon(&player->shown));
    else
        begin_seek(player, SEEK_PREVIOUS_IMPACT, nextafter(now, -INFINITY), now);
    player->wanted = (Bookmark){-INFINITY, direction > 0 ? 1 : MOST_ON_CARD, ball};
}

void player_play_until(Player *player, double time)
{
    player_interrupt(player);
    player->paused = time <= model_time(&player->shown);
    player->stop_at = player->paused ? INFINITY : time;
}

void player_find_condition(Player *player, const Condition *condition, bool plays)
{
    const double now = model_time(&player->shown);
    player->paused = true;
    player_interrupt(player);
    begin_seek(player, SEEK_CONDITION, now, now + LONGEST_WAIT * player_playback(player));
    player->search.condition = *condition;
    player->plays_to_found = plays;
}

static void fail(Player *player, Failure failure, Line message)
{
    player_interrupt(player);
    player->paused = true;
    player->failure = failure;
    player->failure_message = message;
}

static void show_seeker(Player *player)
{
    ARRAY_FREE(player->impacts);
    player->impacts = player->found;
    ARRAY_DISOWN(player->found);
    model_free(&player->shown);
    player->shown = player->seeker;
    player->seeker = (Model){0};
    player_interrupt(player);
}

/* An impact is shown just before any change at the same time, which might remove its balls. */
static CaromStatus run_jump(Player *player)
{
    Model *seeker = &player->seeker;
    const double goal = player->seek_goal;
    CaromStatus status = CAROM_OK;
    if (player->found.count > 0 && model_time(seeker) < nextafter(goal, -INFINITY)) {
        status = timeline_advance(&player->timeline, seeker, nextafter(goal, -INFINITY));
        return status == CAROM_OK ? CAROM_PENDING : status;
    }
    if (player->found.count == 0 || model_next_change(seeker) != goal)
        status = timeline_advance(&player->timeline, seeker, goal);
    else if (seeker->window.is_open)
        status = carom_world_coast(seeker->world, goal);
    else
        status = carom_world_advance(seeker->world, goal, WORK_SLICE);
    if (status == CAROM_OK)
        show_seeker(player);
    return status;
}

/* Keeps the seeker's impacts if any of them is wanted. Returns whether the search goes on. */
static bool collect_impacts(Player *player)
{
    const Model *seeker = &player->seeker;
    if (player->seek == SEEK_PREVIOUS_IMPACT && model_time(seeker) >= model_time(&player->shown))
        return false;
    const size_t ball = ball_index(&seeker->scene, player->wanted.ball);
    size_t kept = 0;
    for (size_t i = 0; i < model_impact_count(seeker) && kept < MOST_ON_CARD; i++) {
        const CaromImpact impact = model_impact(seeker, i);
        if (model_time(seeker) >= player->wanted.time &&
            (player->wanted.ball == 0 || impact_involves(&impact, ball))) {
            player->found.count = kept++;
            ARRAY_PUSH(player->found, impact);
        }
    }
    return kept == 0 || player->seek == SEEK_PREVIOUS_IMPACT;
}

/* A backward search replays the intervals between snapshots, latest first. */
static CaromStatus run_impact_search(Player *player)
{
    const bool backward = player->seek == SEEK_PREVIOUS_IMPACT;
    const double from = player->seek_from;
    const size_t ball = ball_index(&player->shown.scene, player->wanted.ball);
    const CaromStatus status =
        model_advance_to_impact(&player->seeker, player->seek_goal, WORK_SLICE);
    if (status == CAROM_IMPACT && collect_impacts(player))
        return CAROM_PENDING;
    if (status != CAROM_IMPACT && status != CAROM_OK)
        return status;
    if (player->found.count > 0) {
        player->impacts.count = 0;
        player->impact_index =
            (size_t)lesser((double)player->wanted.impact, (double)player->found.count) - 1;
    }
    if (player->wanted.time > -INFINITY) { /* even if an edit has removed the impact */
        begin_jump(player, player->wanted.time);
    } else if (player->found.count > 0) {
        begin_jump(player, greater(player->found.items[0].time, from));
    } else if (backward && !player->seeks_from_start) {
        begin_seek(player, SEEK_PREVIOUS_IMPACT, nextafter(from, -INFINITY), from);
    } else if (ball == NO_BALL) {
        fail(player, FAILURE_NO_IMPACT,
             line_of(backward ? "There is no earlier impact." : "There is no further impact."));
    } else {
        fail(player, FAILURE_NO_IMPACT,
             line_of(backward ? "%s has no earlier impact." : "%s has no further impact.",
                     name_of(&player->shown.scene, CAROM_BALL, ball).text));
    }
    return CAROM_OK;
}

static CaromStatus run_condition_search(Player *player)
{
    Search *search = &player->search;
    const Condition condition = search->condition;
    const double end = player->plays_to_found ? player->seek_goal : INFINITY;
    if (!search->model.world && !search_begin(search, &player->shown, &condition, end))
        return CAROM_NO_MEMORY;
    const SearchStatus status = search_work(search, WORK_SLICE);
    if (status == SEARCH_REFUSED) {
        player->seeker = search->model;
        search->model = (Model){0};
        return CAROM_INVALID;
    }
    if (status == SEARCH_FOUND && player->plays_to_found) {
        player_play_until(player, model_time(&search->model));
    } else if (status == SEARCH_FOUND) {
        player_jump(player, model_time(&search->model));
    } else if (status != SEARCH_PENDING) {
        const Line miss = search_nearest_miss(search);
        const char *format = "That has not come true after a long search. %s";
        if (status == SEARCH_NEVER)
            format = miss.text[0] ? "That does not come true from here on. %s"
                                  : "That does not come true from here on. Press r to restart.";
        fail(player, FAILURE_NEVER_TRUE, line_of(format, miss.text));
    }
    return CAROM_OK;
}

static CaromStatus run_seek(Player *player)
{
    if (!player->is_announced)
        return CAROM_PENDING;
    if (player->seek == SEEK_CONDITION)
        return run_condition_search(player);
    if (!player->seeker.world) {
        /* It starts from the latest snapshot that is early enough, or from the moment shown if that
         * is nearer. */
        const Model *shown = &player->shown;
        const Model *start = timeline_snapshot(&player->timeline, player->seek_from);
        player->seeks_from_start = !start;
        if (model_time(shown) <= player->seek_from &&
            (!start || model_time(start) <= model_time(shown)))
            start = shown;
        if (!timeline_restore(&player->timeline, start, &player->seeker))
            return CAROM_NO_MEMORY;
        player->seek_from = model_time(&player->seeker);
    }
    return player->seek == SEEK_JUMP ? run_jump(player) : run_impact_search(player);
}

/* Shows the moment at which a change cannot be made. Any other failure is for lack of memory, so
 * the snapshots are freed. */
static void stop_on_error(Player *player, CaromStatus status)
{
    Report report = {0};
    Line message = {
        "Memory has run out. u takes an edit back, r restarts, and C starts a new scene."};
    player->found.count = 0;
    if (status == CAROM_INVALID && player->seeker.world)
        show_seeker(player);
    if (status == CAROM_INVALID)
        model_explain(&player->shown, &report);
    const Finding *error = report_headline(&report);
    if (report.errors == 0)
        timeline_forget_from(&player->timeline, -INFINITY);
    else if (error->line > 0 && !error->in_override)
        message =
            line_of("The scene stopped at line %u: %s", error->line, report_sentence(&report).text);
    else
        message =
            line_of("The scene stopped at '%s': %s", error->excerpt, report_sentence(&report).text);
    fail(player, FAILURE_STUCK, message);
}

/* A readout that has just been asked for, such as a maximum, needs the whole run. */
static void replay_for_readouts(Player *player)
{
    Model start;
    if (!model_lacks_readouts(&player->shown) ||
        (player->seek != SEEK_NONE && player->seek != SEEK_CONDITION) ||
        !model_start(player->timeline.script, &start))
        return;
    player_run_to(player, player_present_time(player));
    player->is_replaying = true;
    timeline_forget_from(&player->timeline, -INFINITY);
    model_free(&player->shown);
    player->shown = start;
}

bool player_work(Player *player)
{
    CaromStatus status = CAROM_OK;
    replay_for_readouts(player);
    if (player->seek != SEEK_NONE && !player->is_replaying) {
        status = run_seek(player);
    } else if (player->is_pending) {
        status = timeline_advance(&player->timeline, &player->shown, player->goal);
        player->is_pending = status == CAROM_PENDING;
        player->is_replaying &= player->is_pending;
    }
    if (status != CAROM_OK && status != CAROM_PENDING)
        stop_on_error(player, status);
    return player->seek != SEEK_NONE || player->is_pending;
}

/* After a change of the edits, pauses and replays to this time. Returns `is_revised`. */
static bool resume_after_edit(Player *player, double time, bool is_revised)
{
    player_interrupt(player);
    player->paused |= is_revised;
    if (is_revised)
        player_run_to(player, greater(time, model_time(&player->shown)));
    return is_revised;
}

bool player_edit(Player *player, Edit edit, Report *report)
{
    const double time = edit.is_from_start ? player_present_time(player) : -INFINITY;
    return resume_after_edit(player, time,
                             timeline_edit(&player->timeline, &player->shown, edit, report));
}

bool player_set_edits(Player *player, const EditList *edits, Report *report)
{
    const EditList *old = &player->timeline.edits;
    double time = player_present_time(player);
    for (size_t i = edits->count; i < old->count; i++)
        time = old->items[i].is_from_start ? time : lesser(time, old->items[i].time);
    return resume_after_edit(player, time,
                             timeline_set_edits(&player->timeline, &player->shown, edits, report));
}
