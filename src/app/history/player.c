#include "app/history/player.h"

#include "render/subject.h"

/* How far ahead a search looks before it says that no impact is coming. */
static const double SEARCH_SECONDS = 1e6; /* as played at normal speed */
static const double SEARCH_FRAMES = 1e5;  /* of a stepped integrator */

enum { MOST_ON_CARD = 1000, FEW_BALLS = 500, QUICK_TO_COPY = 50000 };

static void stand_still(Player *player)
{
    player->goal = moment_time(&player->shown);
    player->asked = 0;
    player->is_pending = false;
    player->keeping_up = 1;
}

bool player_init(Player *player, Model *model, size_t history_bytes)
{
    *player = (Player){0};
    if (!moment_from_model(model, &player->shown))
        return false;
    stand_still(player);
    return timeline_init(&player->timeline, &player->shown, history_bytes);
}

void player_free(Player *player)
{
    moment_free(&player->shown);
    moment_free(&player->seeker);
    timeline_free(&player->timeline);
    ARRAY_FREE(player->found);
    ARRAY_FREE(player->impacts);
}

double player_speed_factor(const Player *player)
{
    static const double FACTORS[PLAYER_MOST_SPEED + 1] = {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000};
    return player->speed >= 0 ? FACTORS[player->speed] : 1 / FACTORS[-player->speed];
}

void player_interrupt(Player *player)
{
    moment_free(&player->seeker);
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
    if (player->paused || player->seek != SEEK_NONE)
        return;
    const double now = moment_time(&player->shown);
    if (player->asked > 0) {
        const double achieved = clamp(1 - (player->goal - now) / player->asked, 0, 1);
        player->keeping_up += (achieved - player->keeping_up) * lesser(2 * seconds, 1);
    }
    player->asked =
        seconds * player_speed_factor(player) * moment_scene(&player->shown)->settings.playback;
    player_run_to(player, now + player->asked);
}

static void begin_seek(Player *player, Seek seek, double from, double goal)
{
    moment_free(&player->seeker);
    player->seek = seek;
    player->seek_goal = lesser(goal, CAROM_LARGEST);
    player->seek_from = from;
    player->is_announced = moment_scene(&player->shown)->ball_count <= QUICK_TO_COPY;
}

/* Gives the seeker the latest moment to be had that is no later than where it should start. */
static bool copy_for_seek(Player *player)
{
    const double from = player->seek_from;
    const Moment *snapshot = timeline_snapshot(&player->timeline, from);
    const double now = moment_time(&player->shown);
    const bool shown_is_nearest = now <= from && (!snapshot || moment_time(snapshot) <= now);
    if (!(shown_is_nearest ? moment_clone(&player->shown, &player->seeker)
                           : timeline_recall(&player->timeline, from, &player->seeker)))
        return false;
    player->seek_from = moment_time(&player->seeker);
    player->seeks_from_start = !snapshot;
    return true;
}

static void start_jump(Player *player, double time)
{
    /* If the trails there are gone, and cheap to have, replay from further back to redraw them. */
    const Trace *trace = &player->timeline.trace;
    const bool wants_trace = moment_scene(&player->shown)->ball_count <= FEW_BALLS &&
                             time < moment_time(&player->shown) &&
                             !trace_sample(trace, trace_index(trace, time));
    begin_seek(player, SEEK_JUMP, wants_trace ? time - TRACE_LENGTH * trace->interval : time, time);
}

void player_jump(Player *player, double time)
{
    player_interrupt(player);
    start_jump(player, time);
}

bool player_step(Player *player, int direction)
{
    player_pause(player, true);
    const double start = timeline_start(&player->timeline);
    const double dt = moment_scene(&player->shown)->settings.dt;
    const double heading_for = player->seek == SEEK_JUMP ? player->seek_goal : player->goal;
    if (player->step_origin + player->steps * dt != heading_for) {
        player->step_origin = scene_state_time(moment_scene(&player->shown), player->shown.world);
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
    if (player->seek == SEEK_NONE && time >= moment_time(&player->shown))
        player_run_to(player, time);
    else
        start_jump(player, time);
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
    const Settings *settings = &moment_scene(&player->shown)->settings;
    const double now = moment_time(&player->shown);
    const double horizon = settings->integrator == CAROM_EXACT ? SEARCH_SECONDS * settings->playback
                                                               : SEARCH_FRAMES * settings->dt;
    player->wanted_ball = ball;
    if (direction > 0)
        begin_seek(player, SEEK_NEXT_IMPACT, now, now + horizon);
    else
        begin_seek(player, SEEK_PREVIOUS_IMPACT, nextafter(now, -INFINITY), now);
}

bool player_edit(Player *player, const Edit *edit, Line *why)
{
    player_interrupt(player);
    if (!timeline_edit(&player->timeline, &player->shown, edit, why))
        return false;
    player->impacts.count = 0;
    player_run_to(player, player->goal); /* which takes the trace's sample for this time */
    return true;
}

void player_undo(Player *player)
{
    const size_t index = player->timeline.edits.count - 1;
    if (index >= player->shown.edits_applied) { /* it is still to come */
        player_interrupt(player);
        timeline_forget_edits(&player->timeline, index);
        return;
    }
    const double time = player->timeline.edits.items[index].time;
    /* The moment shown will be stale, so it is replaced at once by an earlier one. */
    Moment earlier;
    player_pause(player, true);
    if (!timeline_recall(&player->timeline, nextafter(time, -INFINITY), &earlier)) {
        player->notice = NOTICE_NO_MEMORY;
        return;
    }
    timeline_forget_edits(&player->timeline, index);
    moment_free(&player->shown);
    player->shown = earlier;
    player_interrupt(player);
    player_run_to(player, time);
}

/* Keeps the seeker's impacts if any of them is wanted. */
static CaromStatus note_impacts(Player *player)
{
    const CaromImpact *impacts = NULL;
    const size_t count = carom_world_impacts(player->seeker.world, &impacts);
    if (player->seek == SEEK_PREVIOUS_IMPACT &&
        moment_time(&player->seeker) >= moment_time(&player->shown))
        return CAROM_OK;
    size_t kept = 0;
    for (size_t i = 0; i < count && kept < MOST_ON_CARD; i++) {
        const CaromImpact *impact = &impacts[i];
        if (player->wanted_ball != NO_BALL && impact->ball != player->wanted_ball &&
            (impact->other_kind != CAROM_BALL || impact->other != player->wanted_ball))
            continue;
        player->found.count = kept++;
        if (!ARRAY_PUSH(player->found, *impact))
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
        start_jump(player, greater(player->found.items[0].time, from));
    } else if (backward && !player->seeks_from_start) {
        begin_seek(player, SEEK_PREVIOUS_IMPACT, nextafter(from, -INFINITY), from);
    } else {
        player_interrupt(player);
        player->notice = backward ? NOTICE_NO_PREVIOUS_IMPACT : NOTICE_NO_NEXT_IMPACT;
    }
}

static void finish_jump(Player *player)
{
    const size_t edits_at_instant = player->seeker.edits_applied;
    moment_free(&player->shown);
    player->shown = player->seeker;
    player->seeker = (Moment){0};
    player->seek = SEEK_NONE;
    player->goal = moment_time(&player->shown);
    player->is_pending = false;
    player->asked = 0;

    const ImpactList spare = player->impacts;
    player->impacts = player->found;
    player->found = spare;
    player->found.count = 0;
    /* An edit at the same instant may have renumbered what the impact names. */
    if (edits_at_instant > 0 &&
        player->timeline.edits.items[edits_at_instant - 1].time == player->goal)
        player->impacts.count = 0;
}

static CaromStatus run_seek(Player *player)
{
    Timeline *timeline = &player->timeline;
    if (!player->is_announced)
        return CAROM_PENDING;
    if (!player->seeker.world && !copy_for_seek(player))
        return CAROM_NO_MEMORY;
    if (player->seek == SEEK_JUMP) {
        const CaromStatus status = timeline_advance(timeline, &player->seeker, player->seek_goal);
        if (status == CAROM_OK)
            finish_jump(player);
        return status;
    }
    CaromStatus status = timeline_advance_to_impact(timeline, &player->seeker, player->seek_goal);
    if (status == CAROM_IMPACT)
        status = note_impacts(player);
    if (status == CAROM_OK)
        finish_search(player);
    return status;
}

bool player_work(Player *player)
{
    CaromStatus status = CAROM_OK;
    if (player->seek != SEEK_NONE) {
        status = run_seek(player);
    } else if (player->is_pending) {
        status = timeline_advance(&player->timeline, &player->shown, player->goal);
        player->is_pending = status == CAROM_PENDING;
    }
    if (status != CAROM_OK && status != CAROM_PENDING) {
        player_interrupt(player);
        player->paused = true;
        player->notice = NOTICE_NO_MEMORY;
    }
    return player->seek != SEEK_NONE || player->is_pending;
}
