#include "app/history/work.h"

#include "render/subject/subject.h"
#include "scene/run/changes.h"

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
        if (!ARRAY_PUSH(player->found, impact))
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
