#include "app/share/publish.h"

#include "app/share/bulletin.h"

#include <string.h>

/* Seconds between writes. While playing they correct the watchers' clocks, and while paused they
 * show that the teacher is still there. */
static const double WHILE_PLAYING = 0.25;
static const double WHILE_PAUSED = 1;

static SharedState shared_of(const App *app, bool has_ended)
{
    const Player *player = &app->player;
    const bool has_card = player->impacts.count > 0;
    const Poll *poll = app_current_poll(app);
    const double truth = app->guide.step > 0 && !app->guide.is_busy
                             ? app_prediction(app, app->guide.step - 1)->truth
                             : NAN;
    return (SharedState){
        .stop_at = player->stop_at,
        .speed = player->speed,
        .is_playing = !app_is_paused(app) && player->seek == SEEK_NONE && !has_ended,
        .has_ended = has_ended,
        .is_busy = app->guide.is_busy,
        .step = app->guide.step,
        .selected = app_selected_number(app),
        .slider = app->slider,
        .impact = has_card ? player->impact_index + 1 : 0,
        .impact_ball = has_card && player->wanted_ball != NO_BALL ? player->wanted_ball + 1 : 0,
        .poll = app_poll_number(app),
        .answered = poll ? poll->ballots.count : 0,
        .results = app->showing.shows_answers ? app_results(app) : (Results){.width = 1},
        .knows_truth = isfinite(truth),
        .truth = isfinite(truth) ? truth : 0,
        .view = app->view,
        .showing = app->showing,
        .source = app->source,
    };
}

bool publish(App *app, Publication *publication, double now, bool has_ended, Buffer *out)
{
    const size_t version = edits_version(&app->player.timeline.edits);
    const bool is_new =
        publication->scene != app->scenes_opened || publication->edits_version != version;
    if (is_new) {
        publication->scene = app->scenes_opened;
        publication->edits_version = version;
        buffer_free(&publication->demonstration);
        bulletin_write_demonstration(app, &publication->demonstration);
    }
    SharedState shared = shared_of(app, has_ended);
    Buffer timeless = {0};
    shared.time = shared.is_playing ? 0 : player_present_time(&app->player);
    bulletin_write_shared(&shared, &timeless);
    const bool is_due =
        is_new || strcmp(buffer_text(&timeless), buffer_text(&publication->shared)) != 0 ||
        fabs(now - publication->stamp) >= (shared.is_playing ? WHILE_PLAYING : WHILE_PAUSED);
    buffer_free(&publication->shared);
    publication->shared = timeless;
    if (!is_due)
        return false;
    shared.stamp = publication->stamp = now;
    shared.time = player_present_time(&app->player);
    bulletin_write_shared(&shared, out);
    buffer_add(out, buffer_text(&publication->demonstration));
    out->failed |= publication->demonstration.failed;
    return true;
}

void publication_free(Publication *publication)
{
    buffer_free(&publication->demonstration);
    buffer_free(&publication->shared);
}
