#include "app/history/player.h"

#include "app/history/revise.h"
#include "render/state/state.h"
#include "scene/run/changes.h"

enum { FEW_BALLS = 500, QUICK_TO_COPY = 50000 };

/* In seconds of watching: a condition that is further off is not played to. */
static const double LONGEST_WAIT = 600;

static void stand_still(Player *player)
{
    player->goal = model_time(&player->shown);
    player->asked = 0;
    player->is_pending = player->is_replaying = false;
    player->keeping_up = 1;
}

bool player_init(Player *player, Model *model, const Framing *framing, size_t history_bytes)
{
    *player = (Player){.shown = *model, .stop_at = INFINITY};
    *model = (Model){0};
    stand_still(player);
    return timeline_init(&player->timeline, player->shown.script, framing, history_bytes);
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

double player_speed_factor(const Player *player)
{
    static const double FACTORS[PLAYER_MOST_SPEED + 1] = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000};
    return player->speed >= 0 ? FACTORS[player->speed] : 1 / FACTORS[-player->speed];
}

double player_frame(const Player *player)
{
    const Settings *settings = &player->shown.scene.settings;
    const bool is_free =
        settings->integrator == CAROM_EXACT && settings->dt == carom_world_def().dt;
    return is_free ? settings->dt * player_playback(player) / settings->playback : settings->dt;
}

void player_interrupt(Player *player)
{
    model_free(&player->seeker);
    search_free(&player->search);
    player->seek = SEEK_NONE;
    player->found.count = 0;
    stand_still(player);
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
    if (player->asked > 0) {
        const double achieved = clamp(1 - (player->goal - now) / player->asked, 0, 1);
        player->keeping_up += (achieved - player->keeping_up) * lesser(2 * seconds, 1);
    }
    player->asked = seconds * player_speed_factor(player) * player_playback(player);
    player_run_to(player, lesser(now + player->asked, greater(player->stop_at, now)));
    player->paused = player->goal >= player->stop_at;
    player->stop_at = player->paused ? INFINITY : player->stop_at;
}

static void player_begin_seek(Player *player, Seek seek, double from, double goal)
{
    model_free(&player->seeker);
    player->seek = seek;
    player->seek_goal = lesser(goal, CAROM_LARGEST);
    player->seek_from = from;
    player->is_announced = player->shown.scene.ball_count <= QUICK_TO_COPY;
}

static void player_begin_jump(Player *player, double time)
{
    /* If the trails there are gone, and cheap to have, replay from further back to redraw them. */
    const Trace *trace = &player->timeline.trace;
    const bool wants_trace = player->shown.scene.ball_count <= FEW_BALLS &&
                             time < model_time(&player->shown) &&
                             !trace_sample(trace, trace_index(trace, time));
    player_begin_seek(player, SEEK_JUMP, wants_trace ? time - TRACE_LENGTH * trace->interval : time,
                      time);
}

void player_jump(Player *player, double time)
{
    player_interrupt(player);
    player_begin_jump(player, time);
}

void player_retrace(Player *player)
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
    player_begin_seek(player, SEEK_JUMP, -INFINITY, now);
}

static void player_follow_readouts(Player *player)
{
    if (!model_lacks_readouts(&player->shown) ||
        (player->seek != SEEK_NONE && player->seek != SEEK_CONDITION))
        return;
    const double time = player_present_time(player);
    Model start;
    if (!model_start(player->timeline.script, &start))
        return;
    timeline_forget_from(&player->timeline, -INFINITY);
    model_free(&player->shown);
    player->shown = start;
    player_run_to(player, time);
    player->is_replaying = true;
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
        player_begin_jump(player, time);
    return true;
}

void player_find_impact(Player *player, int direction, size_t ball)
{
    player_pause(player, true);
    player_interrupt(player);
    /* Several impacts at one instant are visited in turn. */
    const size_t next = direction > 0 ? player->impact_index + 1 : player->impact_index - 1;
    if (next < player->impacts.count && ball == player->wanted_ball) {
        player->impact_index = next;
        return;
    }
    const double now = model_time(&player->shown);
    player->wanted_ball = ball;
    if (direction > 0)
        player_begin_seek(player, SEEK_NEXT_IMPACT, now, search_horizon(&player->shown));
    else
        player_begin_seek(player, SEEK_PREVIOUS_IMPACT, nextafter(now, -INFINITY), now);
}

void player_find_condition(Player *player, const Condition *condition)
{
    player_pause(player, true);
    player_interrupt(player);
    player_begin_seek(player, SEEK_CONDITION, model_time(&player->shown), INFINITY);
    player->search.condition = *condition;
    player->plays_to_found = false;
}

void player_play_until(Player *player, double time)
{
    player_interrupt(player);
    player->paused = time <= model_time(&player->shown);
    player->stop_at = player->paused ? INFINITY : time;
}

void player_play_until_true(Player *player, const Condition *condition)
{
    const double longest = LONGEST_WAIT * player_playback(player);
    player_find_condition(player, condition);
    player->seek_goal = lesser(player->seek_goal, model_time(&player->shown) + longest);
    player->plays_to_found = true;
}

double player_seek_time(const Player *player)
{
    const Model *seeker = player->search.model.world ? &player->search.model : &player->seeker;
    return model_time(seeker->world ? seeker : &player->shown);
}

double player_present_time(const Player *player)
{
    return player->paused && player->is_pending ? player->goal : model_time(&player->shown);
}

static bool return_to(Player *player, double time, bool is_revised)
{
    if (is_revised) {
        player->paused = true;
        player_run_to(player, greater(time, model_time(&player->shown)));
    }
    return is_revised;
}

bool player_edit(Player *player, Edit edit, Report *report)
{
    const double time =
        edit.is_from_start ? player_present_time(player) : model_time(&player->shown);
    player_interrupt(player);
    return return_to(player, time, timeline_edit(&player->timeline, &player->shown, edit, report));
}

bool player_undo(Player *player, Report *report)
{
    const Edit *last = &player->timeline.edits.items[player->timeline.edits.count - 1];
    const double time =
        lesser(player_present_time(player), last->is_from_start ? INFINITY : last->time);
    player_interrupt(player);
    return return_to(player, time, timeline_undo(&player->timeline, &player->shown, report));
}

bool player_move_edits_to_start(Player *player, Report *report)
{
    const double time = player_present_time(player);
    player_interrupt(player);
    return return_to(player, time,
                     timeline_move_edits_to_start(&player->timeline, &player->shown, report));
}

enum { MOST_ON_CARD = 1000 };

/* Gives the seeker the latest moment to be had that is no later than where it should start. */
static bool copy_for_seek(Player *player)
{
    const double from = player->seek_from;
    const Model *snapshot = timeline_snapshot(&player->timeline, from);
    const double now = model_time(&player->shown);
    const bool shown_is_nearest = now <= from && (!snapshot || model_time(snapshot) <= now);
    if (!(shown_is_nearest ? model_clone(&player->shown, &player->seeker)
                           : timeline_recall(&player->timeline, from, &player->seeker)))
        return false;
    player->seek_from = model_time(&player->seeker);
    player->seeks_from_start = !snapshot;
    return true;
}

/* Keeps the seeker's impacts if any of them is wanted. */
static CaromStatus note_impacts(Player *player)
{
    const size_t count = model_impact_count(&player->seeker);
    if (player->seek == SEEK_PREVIOUS_IMPACT &&
        model_time(&player->seeker) >= model_time(&player->shown))
        return CAROM_OK;
    size_t kept = 0;
    for (size_t i = 0; i < count && kept < MOST_ON_CARD; i++) {
        const CaromImpact impact = model_impact(&player->seeker, i);
        if (player->wanted_ball != NO_BALL && !impact_involves(&impact, player->wanted_ball))
            continue;
        player->found.count = kept++;
        if (!ARRAY_TRY_PUSH(player->found, impact))
            return CAROM_NO_MEMORY;
    }
    return kept > 0 && player->seek == SEEK_NEXT_IMPACT ? CAROM_OK : CAROM_PENDING;
}

static void finish_search(Player *player)
{
    const bool backward = player->seek == SEEK_PREVIOUS_IMPACT;
    const double from = player->seek_from;
    if (player->found.count > 0) {
        player->impacts.count = 0;
        player->impact_index = backward ? player->found.count - 1 : 0;
        const double time = greater(player->found.items[0].time, from);
        player_begin_jump(player, time);
        player->seek_from = lesser(player->seek_from, nextafter(time, -INFINITY));
    } else if (backward && !player->seeks_from_start) {
        player_begin_seek(player, SEEK_PREVIOUS_IMPACT, nextafter(from, -INFINITY), from);
    } else {
        player_interrupt(player);
        player->notice = backward ? NOTICE_NO_PREVIOUS_IMPACT : NOTICE_NO_NEXT_IMPACT;
    }
}

static void finish_jump(Player *player)
{
    model_free(&player->shown);
    player->shown = player->seeker;
    player->seeker = (Model){0};
    player->seek = SEEK_NONE;
    player->goal = model_time(&player->shown);
    player->is_pending = false;
    player->asked = 0;

    const ImpactList spare = player->impacts;
    player->impacts = player->found;
    player->found = spare;
    player->found.count = 0;
}

/* An impact's card belongs just before any change at the same time, which might remove its balls.
 */
static CaromStatus run_jump(Player *player)
{
    Model *seeker = &player->seeker;
    const double goal = player->seek_goal;
    CaromStatus status = CAROM_OK;
    if (player->found.count > 0 && model_time(seeker) < nextafter(goal, -INFINITY)) {
        status = timeline_advance(&player->timeline, seeker, nextafter(goal, -INFINITY));
        return status == CAROM_OK ? CAROM_PENDING : status;
    }
    if (player->found.count > 0 && model_next_change(seeker) == goal)
        status = seeker->window.is_open
                     ? carom_world_coast(seeker->world, goal)
                     : carom_world_advance(seeker->world, goal, TIMELINE_WORK_SLICE);
    else
        status = timeline_advance(&player->timeline, seeker, goal);

    if (status == CAROM_OK)
        finish_jump(player);
    return status;
}

static CaromStatus run_impact_search(Player *player)
{
    CaromStatus status =
        model_advance_to_impact(&player->seeker, player->seek_goal, TIMELINE_WORK_SLICE);
    if (status == CAROM_IMPACT)
        status = note_impacts(player);
    if (status == CAROM_OK)
        finish_search(player);
    return status;
}

static CaromStatus run_condition_search(Player *player)
{
    Search *search = &player->search;
    if (!search->model.world) {
        const Condition condition = search->condition;
        if (!search_begin(search, &player->shown, &condition,
                          player->plays_to_found ? player->seek_goal : INFINITY))
            return CAROM_NO_MEMORY;
    }
    const SearchStatus status = search_work(search, TIMELINE_WORK_SLICE);
    switch (status) {
    case SEARCH_PENDING:
        return CAROM_PENDING;
    case SEARCH_FOUND:
        (player->plays_to_found ? player_play_until : player_jump)(player,
                                                                   model_time(&search->model));
        break;
    case SEARCH_NEVER:
    case SEARCH_GAVE_UP:
        player->reason = search_nearest_miss(search);
        player_interrupt(player);
        player->notice = status == SEARCH_NEVER ? NOTICE_NEVER_TRUE : NOTICE_GAVE_UP;
        break;
    case SEARCH_REFUSED:
        player->seeker = search->model;
        search->model = (Model){0};
        return CAROM_INVALID;
    case SEARCH_NO_MEMORY:
        return CAROM_NO_MEMORY;
    }
    return CAROM_OK;
}

static CaromStatus run_seek(Player *player)
{
    if (!player->is_announced)
        return CAROM_PENDING;
    if (player->seek == SEEK_CONDITION)
        return run_condition_search(player);
    if (!player->seeker.world && !copy_for_seek(player))
        return CAROM_NO_MEMORY;
    return player->seek == SEEK_JUMP ? run_jump(player) : run_impact_search(player);
}

/* Shows the moment at which the change cannot be made. */
static void stop_at_refusal(Player *player)
{
    Report report = {.count = 0};
    if (player->seeker.world) {
        player->found.count = 0;
        finish_jump(player);
    }
    model_explain(&player->shown, &report);
    if (report.errors == 0)
        return;
    const Finding *error = report_headline(&report);
    player->notice = NOTICE_REFUSED_CHANGE;
    player->reason = error->line > 0 && !error->in_override
                         ? line_of("Stopped at line %u: %s", error->line, error->text)
                         : line_of("Stopped at '%s': %s", error->excerpt, error->text);
}

bool player_work(Player *player)
{
    CaromStatus status = CAROM_OK;
    player_follow_readouts(player);
    if (player->seek != SEEK_NONE && !player->is_replaying) {
        status = run_seek(player);
    } else if (player->is_pending) {
        status = timeline_advance(&player->timeline, &player->shown, player->goal);
        player->is_pending = status == CAROM_PENDING;
        player->is_replaying &= player->is_pending;
    }
    if (status != CAROM_OK && status != CAROM_PENDING) {
        player->notice = NOTICE_NO_MEMORY;
        if (status == CAROM_INVALID)
            stop_at_refusal(player);
        player_interrupt(player);
        player->paused = true;
    }
    return player->seek != SEEK_NONE || player->is_pending;
}

bool player_mark(const Player *player, Bookmark *bookmark)
{
    *bookmark = (Bookmark){player->timeline.edits, player->impacts, player->impact_index,
                           player->wanted_ball, player_present_time(player)};
    const bool has_edits = ARRAY_TRY_UNSHARE(bookmark->edits);
    return ARRAY_TRY_UNSHARE(bookmark->impacts) && has_edits;
}

bool player_return(Player *player, const Bookmark *bookmark, Report *report)
{
    ImpactList impacts = bookmark->impacts;
    if (!ARRAY_TRY_UNSHARE(impacts))
        report_out_of_memory(report);
    if (report->errors > 0 ||
        !timeline_restore_edits(&player->timeline, &player->shown, &bookmark->edits, report)) {
        ARRAY_FREE(impacts);
        return false;
    }
    player->paused = true;
    player->stop_at = INFINITY;
    player_jump(player, bookmark->time);
    ARRAY_FREE(player->found);
    player->found = impacts;
    player->impacts.count = 0;
    player->impact_index = bookmark->impact_index;
    player->wanted_ball = bookmark->wanted_ball;
    if (impacts.count > 0)
        player->seek_from = lesser(player->seek_from, nextafter(bookmark->time, -INFINITY));
    return true;
}

void bookmark_free(Bookmark *bookmark)
{
    ARRAY_FREE(bookmark->edits);
    ARRAY_FREE(bookmark->impacts);
}
