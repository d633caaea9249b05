#include "app/share/share.h"
#include "app/state/step_text.h"
#include "base/hash.h"

/* In seconds: how far a watcher plays on past the teacher's last update, and how far it may fall
 * behind before it jumps. */
static const double MOST_AHEAD = 0.5;
static const double MOST_APART = 1;

/* Expressions refer to these by index. Revealing a step can only add to them. */
static bool has_same_symbols(const Symbols *a, const Symbols *b)
{
    return a->strings.count == b->strings.count && a->names.count == b->names.count &&
           a->readouts.count == b->readouts.count;
}

/* Gives the running scene the steps of a newer text, which spares every student a replay at each
 * step. False if it must be opened afresh after all. */
static bool replace_steps(App *app, Script *newer, Report *report)
{
    Timeline *timeline = &app->player.timeline;
    Script *running = timeline->script;
    Model edited = {0};
    const bool is_taken =
        newer->text.length > 0 && newer->step_count == running->step_count &&
        edits_load(&timeline->edits, &(Original){.script = newer}, &edited, &(Report){0}) &&
        has_same_symbols(&edited.script->symbols, &running->symbols);
    if (is_taken) {
        running->lesson_lines.count = running->step_count = 0;
        for (size_t i = 0; i < edited.script->statements.count; i++)
            if (keyword_is_of_lesson(edited.script->statements.items[i]->keyword))
                script_add_lesson_line(
                    running, script_keep(running, edited.script->statements.items[i]), report);
        script_release(timeline->original.script);
        timeline->original.script = newer;
        newer->users++;
        app->lesson_layout.is_made = false;
    }
    model_free(&edited);
    return is_taken;
}

/* Returns whether it was opened afresh, and so lacks its edits. */
static bool load_scene(App *app, const SharedParts *parts, bool is_running, Report *report)
{
    Model model;
    const bool is_opened = load_from_spans(parts->scene, parts->overrides, &model, report) &&
                           !(is_running && replace_steps(app, model.script, report));
    if (is_opened)
        app_open(app, &model);
    model_free(&model);
    return is_opened;
}

static void load_if_changed(App *app, const SharedParts *parts)
{
    Following *following = &app->following;
    Player *player = &app->player;
    const uint64_t text_hash = hash_bytes(
        parts->overrides.start, (size_t)(span_end(parts->scene) - parts->overrides.start));
    const uint64_t edits_hash = hash_bytes(parts->edits.start, parts->edits.length);
    const bool is_running = following->text_hash != 0 && !following->error.text[0] &&
                            following->scene == following->shared.scene;
    const bool is_new = text_hash != following->text_hash;
    const bool is_edited = edits_hash != following->edits_hash;
    following->scene = following->shared.scene;
    following->text_hash = text_hash;
    following->edits_hash = edits_hash;
    if (!is_new && !is_edited)
        return;
    Report report = {0};
    Stream stream = {.at = parts->edits.start};
    EditList edits = {0};
    stream_edits(&stream, &edits);
    if (stream.is_damaged)
        report_error(&report, (Spot){0}, "its edits are damaged");
    if (is_edited && edits.count != player->timeline.edits.count) /* else a slider moved again */
        trace_copy(&player->timeline.trace, &app->earlier);
    const bool is_reopened = is_new && load_scene(app, parts, is_running, &report);
    if (report.errors == 0 && (is_reopened || is_edited)) {
        for (size_t i = 0; i < edits.count; i++) {
            edits.items[i].serial = ++player->timeline.last_serial;
            edits.items[i].is_minor = true;
        }
        player_interrupt(player);
        player->impacts.count = 0;
        timeline_set_edits(&player->timeline, &player->shown, &edits, &report);
    }
    ARRAY_FREE(edits);
    following->is_stuck = false;
    following->last_target.time = NAN;
    following->error = (Line){""};
    if (report.errors > 0)
        following->error =
            line_of("The shared scene cannot be opened: %s", report_sentence(&report).text);
}

static void apply_shared(App *app, const SharedState *shared, Span truths)
{
    app->view = shared->view;
    app->showing = shared->showing;
    app->showing.compares &= app->earlier.samples.count > 0;
    if (shared->showing.plotted == PLOT_CURVES)
        app_reset_plot(app);
    app->source = shared->source;
    app->slider = shared->slider < app_scene(app)->parameters.count ? shared->slider : 0;
    app->player.speed = shared->speed;
    app->guide.step = shared->step <= app_script(app)->step_count ? shared->step : 0;
    app->guide.is_busy = shared->is_busy;
    Stream stream = {.at = truths.start};
    for (size_t step = 1; step + shared->is_busy < app->guide.step; step++)
        stream_real(&stream, &app_prediction(app, step)->truth);
    if (app->mode == UI_CHOOSING && !app_is_asking(app))
        app->mode = UI_NORMAL;
}

static void set_unreadable(App *app, Line error)
{
    app->following.presence = TEACHER_UNREADABLE;
    app->following.error = error;
    app->following.text_hash = 0;
}

static AnswerStatus answer_status(const Answer *answer, const SharedState *shared, Span receipts)
{
    Stream stream = {.at = receipts.start};
    bool is_counted = false;
    while (!is_counted && stream.at < span_end(receipts) && !stream.is_damaged)
        is_counted = stream_number(&stream, 0, 1, INFINITY) == (double)answer->ballot.cast_at;
    if (shared->is_collecting && answer->poll == shared->poll)
        return is_counted ? ANSWER_COUNTED : ANSWER_UNCOUNTED;
    return !is_counted && answer->status >= ANSWER_UNCOUNTED ? ANSWER_LATE : ANSWER_NONE;
}

const char *follow_notice(const App *app)
{
    static const char *const OF_ANSWER[] = {
        [ANSWER_NONE] = "",
        [ANSWER_COUNTED] = "Your answer is counted. You can change it until the teacher goes on.",
        [ANSWER_UNCOUNTED] = "The teacher does not have your answer yet.",
        [ANSWER_LATE] = "Your last answer came too late for the teacher."};
    const Following *following = &app->following;
    const bool is_missing = following->answer.status >= ANSWER_UNCOUNTED;
    switch (following->presence) {
    case TEACHER_AWAITED:
        return "Waiting for the teacher to start. q quits.";
    case TEACHER_SILENT:
        return is_missing
                   ? "The teacher's program has stopped, and does not have your answer yet."
                   : "The teacher's program has stopped. Waiting for it to come back; q quits.";
    case TEACHER_GONE:
        return is_missing ? "The teacher has quit without your answer."
                          : "The teacher has quit. Waiting for them to come back; q quits.";
    case TEACHER_UNREADABLE:
        return following->error.text;
    case TEACHER_PRESENT:
        break;
    }
    return following->is_detached ? "" : OF_ANSWER[following->answer.status];
}

/* A message would hide that the teacher has gone. */
static void set_presence(App *app, Presence presence)
{
    if (presence != app->following.presence && presence != TEACHER_PRESENT)
        app->message.text[0] = '\0';
    app->following.presence = presence;
}

/* Compares the teacher's new state with the last. A message must not hide the news of an answer. */
static void announce_changes(App *app, const SharedState *shared, Span receipts)
{
    Following *following = &app->following;
    const SharedState *last = &following->shared;
    const AnswerStatus before = following->answer.status;
    const bool is_new_step = shared->step != last->step;
    following->answer.status = before == ANSWER_LATE && is_new_step
                                   ? ANSWER_NONE
                                   : answer_status(&following->answer, shared, receipts);
    if (!is_new_step && shared->poll != last->poll && shared->poll != 0 && last->poll != 0)
        say(app, "The teacher asks again. Give your answer, even if it is the same.");
    else if (following->answer.status != before || (is_new_step && !following->is_detached))
        app->message.text[0] = '\0';
    else if (!shared->has_ended &&
             (following->presence == TEACHER_GONE ||
              (following->presence == TEACHER_SILENT && shared->stamp > last->stamp)))
        say(app, "The teacher is back.");
    if (following->presence == TEACHER_AWAITED && shared->account_is_shared &&
        shared->is_collecting && shared->answered > 0)
        say(app, "If you have answered this question already, do not answer again: it would count "
                 "twice.");
}

void follow_read(App *app, const Buffer *text)
{
    Following *following = &app->following;
    SharedParts parts;
    SharedState shared;
    const SharedStatus status = shared_read(text, &shared, &parts);
    following->needs_file = false;
    if (status != SHARED_OK) {
        static const char *const ERRORS[] = {
            [SHARED_DAMAGED] = "The file is damaged, or is not one that carom --share wrote.",
            [SHARED_OLDER] = "The teacher's Carom is older than this one, which cannot follow it.",
            [SHARED_NEWER] = "The teacher's Carom is newer than this one, which cannot follow it."};
        set_unreadable(app, line_of("%s", ERRORS[status]));
        return;
    }
    following->is_stuck &= shared.bookmark.time >= following->shared.bookmark.time;
    if (shared.step != following->shared.step)
        step_remember(app);
    announce_changes(app, &shared, parts.receipts);
    if (shared.is_collecting && following->is_detached) {
        following->is_detached = false;
        following->text_hash = 0;
        app->mode = UI_NORMAL;
        say(app, "The teacher has asked a question, so you are back with the class.");
    }
    set_presence(app, shared.has_ended ? TEACHER_GONE : TEACHER_PRESENT);
    following->shared = shared;
    if (following->is_detached)
        return;
    load_if_changed(app, &parts);
    if (following->error.text[0])
        following->presence = TEACHER_UNREADABLE;
    else
        apply_shared(app, &shared, parts.truths);
}

void follow_read_failed(App *app, const char *why)
{
    app->following.needs_file = false;
    if (why)
        set_unreadable(app, line_of("The shared file cannot be read: %s.", why));
    else if (app->following.presence != TEACHER_AWAITED)
        set_presence(app, TEACHER_GONE);
}

/* Returns whether it has had to jump. */
static bool sync_clock(App *app, double now)
{
    Player *player = &app->player;
    const SharedState *shared = &app->following.shared;
    const Bookmark last = app->following.last_target;
    const double rate = player->paused ? 0 : player_rate(player);
    const double ahead = clamp(now - shared->stamp, 0, MOST_AHEAD) * rate;
    Bookmark goal = shared->bookmark;
    goal.time = greater(lesser(goal.time + ahead, greater(shared->stop_at, goal.time)),
                        timeline_start(&player->timeline));
    app->following.last_target = player->paused ? goal : (Bookmark){.time = NAN};
    const double lag = goal.time - app_time(app);
    if (player->paused && (lag != 0 || goal.time != last.time || goal.impact != last.impact ||
                           goal.ball != last.ball))
        player_go_to(player, goal);
    else if (!player->paused && (lag > MOST_APART * rate || -lag > MOST_AHEAD * rate / 2))
        player_jump(player, goal.time);
    else if (!player->paused && lag > 0)
        player_run_to(player, goal.time);
    return player->seek != SEEK_NONE;
}

bool follow_clock(App *app, double now)
{
    Following *following = &app->following;
    Player *player = &app->player;
    const bool falls_silent =
        following->presence == TEACHER_PRESENT && now - following->shared.stamp > TEACHER_SILENCE;
    if (falls_silent)
        set_presence(app, TEACHER_SILENT);
    if (following->is_detached || player->seek != SEEK_NONE)
        return falls_silent;
    const bool was_paused = player->paused;
    player->paused = !following->shared.is_playing || following->presence != TEACHER_PRESENT;
    const bool can_follow = following->presence != TEACHER_AWAITED &&
                            following->presence != TEACHER_UNREADABLE && !following->needs_file &&
                            !following->is_stuck;
    return (can_follow && sync_clock(app, now)) || falls_silent || was_paused != player->paused;
}

bool student_write_ballot(App *app, uint64_t session, uint64_t now, Buffer *out)
{
    Answer *answer = &app->following.answer;
    if (answer->status != ANSWER_UNCOUNTED)
        return false;
    if (answer->ballot.cast_at == 0)
        answer->ballot = (Ballot){{.session = session}, answer->ballot.value, now};
    stream_ballot(&(Stream){.out = out}, &answer->poll, &answer->ballot);
    return true;
}

static void stream_predictions(Stream *stream, App *app)
{
    for (size_t step = 1; step < app->predictions.count; step++) {
        Prediction *prediction = app_prediction(app, step);
        const size_t choices = app_step(app, step).choice_count;
        stream_flag(stream, &prediction->is_given);
        stream_id(stream, &prediction->poll);
        prediction->value = stream_number(stream, prediction->value, choices > 0 ? 0 : -1e300,
                                          choices > 0 ? (double)choices - 1 : 1e300);
    }
}

void student_write_notes(App *app, Buffer *out)
{
    Following *following = &app->following;
    Stream stream = {.out = out};
    stream_ballot(&stream, &following->answer.poll, &following->answer.ballot);
    stream_id(&stream, &following->shared.first_poll);
    stream_id(&stream, &following->lesson);
    stream_predictions(&stream, app);
}

void student_read_notes(App *app, const Buffer *text)
{
    Following *following = &app->following;
    Stream stream = {.at = buffer_text(text)};
    Answer answer = {0};
    uint64_t first_poll = 0;
    uint64_t lesson = 0;
    stream_ballot(&stream, &answer.poll, &answer.ballot);
    stream_id(&stream, &first_poll);
    stream_id(&stream, &lesson);
    if (stream.is_damaged || first_poll != following->shared.first_poll ||
        lesson != following->lesson || answer.ballot.cast_at <= following->answer.ballot.cast_at)
        return;
    stream_predictions(&stream, app);
    following->answer = answer;
    following->needs_file = true; /* for its receipts */
}
