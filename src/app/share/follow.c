#include "app/share/follow.h"

#include "app/history/revise.h"
#include "app/share/bulletin.h"
#include "app/state/step_text.h"
#include "scene/files/load.h"

#include <string.h>

/* In seconds: how far a watcher plays on past the teacher's last word, and the difference in clocks
 * that is closed by a jump. */
static const double MOST_AHEAD = 0.5;
static const double MOST_APART = 1;
/* A share of the time. The engine takes events that are within rounding of a moment as due. */
static const double JUST_BEFORE = 1e-10;

/* Makes the copy equal to the spans, which adjoin. Returns whether it was not. */
static bool update(Buffer *copy, Span first, Span last)
{
    const size_t length = (size_t)(last.start + last.length - first.start);
    if (copy->length == length && memcmp(buffer_text(copy), first.start, length) == 0)
        return false;
    buffer_clear(copy);
    buffer_add_bytes(copy, first.start, length);
    return true;
}

static bool has_same_steps(const Script *a, const Script *b)
{
    bool is_same = a->cues.count == b->cues.count;
    for (size_t i = 0; i < a->cues.count && is_same; i++)
        is_same = strcmp(a->cues.items[i]->spot.at, b->cues.items[i]->spot.at) == 0;
    return is_same;
}

/* A student who rejoins the same lesson keeps their predictions. */
static bool open_shared(App *app, Model *model)
{
    if (!has_same_steps(app->player.timeline.script, model->script))
        return app_open(app, model);
    Quiz kept = {.predictions = app->quiz.predictions};
    app->quiz = (Quiz){.goal = app->quiz.goal};
    const bool is_open = app_open(app, model);
    quiz_free(&app->quiz);
    app->quiz = kept;
    app->quiz.goal.met_at = INFINITY;
    return is_open;
}

static void load_scene(App *app, const Demonstration *demonstration, Report *report)
{
    Buffer bytes = {0};
    Buffer overrides = {0};
    Model model;
    buffer_add_bytes(&bytes, demonstration->scene.start, demonstration->scene.length);
    buffer_add_bytes(&overrides, demonstration->overrides.start, demonstration->overrides.length);
    if (model_load(&bytes, buffer_text(&overrides), &model, report) && !open_shared(app, &model))
        report_out_of_memory(report);
    buffer_free(&overrides);
}

static void load_edits(App *app, Span text, Report *report)
{
    Player *player = &app->player;
    EditList edits = {0};
    if (!bulletin_read_edits(text, &edits))
        report_error(report, (Spot){0}, "its edits are damaged");
    for (size_t i = 0; i < edits.count; i++)
        edits.items[i].serial = ++player->timeline.last_serial;
    if (edits.count != player->timeline.edits.count) /* else the last one has been adjusted */
        trace_copy(&player->timeline.trace, &app->earlier);
    player_interrupt(player);
    player->impacts.count = 0;
    if (report->errors == 0)
        timeline_restore_edits(&player->timeline, &player->shown, &edits, report);
    ARRAY_FREE(edits);
}

static void load(App *app, const Demonstration *demonstration)
{
    Following *following = &app->following;
    Report report = {.count = 0};
    const bool is_new = update(&following->scene, demonstration->overrides, demonstration->scene);
    const bool is_edited = update(&following->edits, demonstration->edits, demonstration->edits);
    if (is_new)
        load_scene(app, demonstration, &report);
    if (report.errors == 0 && (is_new || is_edited))
        load_edits(app, demonstration->edits, &report);
    if (is_new || is_edited) {
        following->has_sought = following->is_stuck = false;
        following->trouble = report.errors > 0
                                 ? line_of("The shared scene cannot be opened: %s",
                                           line_as_sentence(report_headline(&report)->text).text)
                                 : (Line){""};
    }
    if (following->trouble.text[0])
        following->presence = TEACHER_UNREADABLE;
}

static void take_shared(App *app, const SharedState *shared)
{
    app->view = shared->view;
    app->showing = shared->showing;
    app->showing.compares &= app->earlier.samples.count > 0;
    if (shared->showing.plotted == PLOT_CURVES)
        app_reset_plot(app);
    app->source = shared->source;
    app->slider = shared->slider < app_scene(app)->parameters.count ? shared->slider : 0;
    app->player.speed = shared->speed;
    app->guide.step = shared->step <= app->player.timeline.script->step_count ? shared->step : 0;
    app->guide.is_busy = shared->is_busy;
    if (app->guide.step > 0 && shared->knows_truth)
        app_prediction(app, app->guide.step - 1)->truth = shared->truth;
    if (app->mode == UI_CHOOSING && !app_is_asking(app))
        app->mode = UI_NORMAL;
}

static void give_up(App *app, Line trouble)
{
    app->following.presence = TEACHER_UNREADABLE;
    app->following.trouble = trouble;
    buffer_clear(&app->following.scene);
}

void follow_read(App *app, const Buffer *text)
{
    Following *following = &app->following;
    Demonstration demonstration;
    SharedState shared;
    const BulletinStatus status = bulletin_read(text, &shared, &demonstration);
    following->needs_file = false;
    if (status != BULLETIN_SOUND) {
        static const char *const TROUBLES[] = {
            [BULLETIN_DAMAGED] = "The file is damaged, or is not one that carom --share wrote.",
            [BULLETIN_OLDER] =
                "The teacher's Carom is older than this one, which cannot follow it.",
            [BULLETIN_NEWER] =
                "The teacher's Carom is newer than this one, which cannot follow it."};
        give_up(app, line_of("%s", TROUBLES[status]));
        return;
    }
    if (!shared.has_ended &&
        (following->presence == TEACHER_GONE ||
         (following->presence == TEACHER_SILENT && shared.stamp > following->shared.stamp)))
        app_say(app, line_of("The teacher is back."));
    following->has_sought &= shared.time == following->shared.time &&
                             shared.impact_ball == following->shared.impact_ball &&
                             shared.impact > 0;
    following->is_stuck &= shared.time >= following->shared.time;
    if (shared.step != following->shared.step)
        step_remember(app);
    if (shared.poll != following->shared.poll && shared.poll != 0 && following->shared.poll != 0 &&
        shared.step == following->shared.step)
        app_say(app, line_of("The teacher asks again. Give your answer, even if it is the same."));
    else if (shared.step != following->shared.step && !following->is_alone)
        app->message.text[0] = '\0';
    else if (shared.poll != following->shared.poll && shared.poll != 0 && following->is_alone)
        app_say(app, line_of("The teacher has asked a question. L rejoins the class."));
    following->presence = shared.has_ended ? TEACHER_GONE : TEACHER_PRESENT;
    following->shared = shared;
    if (following->is_alone)
        return;
    load(app, &demonstration);
    if (following->presence != TEACHER_UNREADABLE)
        take_shared(app, &shared);
}

void follow_miss(App *app, const char *why)
{
    app->following.needs_file = false;
    if (why)
        give_up(app, line_of("The shared file cannot be read: %s.", why));
    else if (app->following.presence != TEACHER_AWAITED)
        app->following.presence = TEACHER_GONE;
}

bool follow_needs_file(const App *app)
{
    return app->following.needs_file;
}

/* The card is found as the teacher found it: by a search from just before. */
static bool seek_card(App *app)
{
    Following *following = &app->following;
    Player *player = &app->player;
    const SharedState *shared = &following->shared;
    const double before = greater(
        shared->time - JUST_BEFORE * greater(fabs(shared->time), player_frame(&app->player)),
        timeline_start(&player->timeline));
    const size_t ball = shared->impact_ball > 0 ? shared->impact_ball - 1 : NO_BALL;
    if (following->has_sought && player->impacts.count > 0 &&
        model_time(&player->shown) < shared->time) {
        player->impacts.count = 0;
        player_find_impact(player, 1, ball);
        return true;
    }
    if (following->has_sought) {
        const bool moves =
            shared->impact <= player->impacts.count && player->impact_index != shared->impact - 1;
        player->impact_index = moves ? shared->impact - 1 : player->impact_index;
        return moves;
    }
    player->impacts.count = 0;
    following->has_sought = model_time(&player->shown) == before;
    if (following->has_sought)
        player_find_impact(player, 1, ball);
    else
        player_jump(player, before);
    return true;
}

static bool keep_time(App *app, double now)
{
    Player *player = &app->player;
    const SharedState *shared = &app->following.shared;
    const double shown = model_time(&player->shown);
    const double rate = player->paused ? 0 : player_speed_factor(player) * player_playback(player);
    const double ahead = clamp(now - shared->stamp, 0, MOST_AHEAD) * rate;
    const double time =
        greater(lesser(shared->time + ahead, greater(shared->stop_at, shared->time)),
                timeline_start(&player->timeline));
    if (shared->impact > 0 && player->paused)
        return seek_card(app);
    if (player->paused ? time != shown || player->impacts.count > 0
                       : time - shown > MOST_APART * rate || shown - time > MOST_AHEAD * rate / 2) {
        player_jump(player, time);
        return true;
    }
    if (time > shown)
        player_run_to(player, time);
    return false;
}

bool follow_clock(App *app, double now)
{
    Following *following = &app->following;
    Player *player = &app->player;
    const bool falls_silent =
        following->presence == TEACHER_PRESENT && now - following->shared.stamp > TEACHER_SILENCE;
    following->presence = falls_silent ? TEACHER_SILENT : following->presence;
    if (following->is_alone || player->seek != SEEK_NONE)
        return falls_silent;
    const bool was_paused = player->paused;
    const size_t selected = app->selected;
    player->paused = !following->shared.is_playing || following->presence != TEACHER_PRESENT;
    if (following->presence == TEACHER_AWAITED || following->presence == TEACHER_UNREADABLE ||
        following->needs_file || following->is_stuck)
        return was_paused != player->paused;
    app_select_number(app, following->shared.selected);
    return keep_time(app, now) || falls_silent || was_paused != player->paused ||
           selected != app->selected;
}
