#include "app/history/bookmark.h"

#include "app/history/revise.h"

bool player_mark(const Player *player, Bookmark *bookmark)
{
    *bookmark = (Bookmark){player->timeline.edits, player->impacts, player->impact_index,
                           player->wanted_ball, player_present_time(player)};
    const bool has_edits = ARRAY_UNSHARE(bookmark->edits);
    return ARRAY_UNSHARE(bookmark->impacts) && has_edits;
}

bool player_return(Player *player, const Bookmark *bookmark, Report *report)
{
    ImpactList impacts = bookmark->impacts;
    if (!ARRAY_UNSHARE(impacts))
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
