#include "app/commands/actions.h"
#include "app/share/share.h"
#include "app/state/step_text.h"
#include "base/hash.h"
#include "scene/statements/read.h"

/* Seconds between writes. While playing they correct the watchers' clocks, and while paused they
 * show that the teacher is still there. */
static const double WHILE_PLAYING = 0.25;
static const double WHILE_PAUSED = 1;

/* It hashes the steps' text and how many choices each has. With any more, a student could find the
 * right choices by trial. */
static uint64_t lesson_id(const Script *script)
{
    uint64_t id = 0;
    for (size_t number = 1; number <= script->step_count; number++) {
        const Step step = script_step(script, number);
        const Span text = script->lesson_lines.items[step.text]->text;
        id = 31 * id + hash_bytes(text.start, text.length) * (1 + 2 * step.choice_count);
    }
    return id >> 11;
}

/* Stands in for a line of a step that is still to come. It takes as much room, so that a watcher
 * can plan one layout for the whole lesson. */
static void write_placeholder(KeywordType type, Cursor rest, Buffer *out)
{
    const size_t length = strcspn(rest.spot.at, "\n");
    const char *start = rest.spot.at;
    if (type == KEYWORD_GUESS || type == KEYWORD_GOAL) {
        buffer_add(out, type == KEYWORD_GUESS ? "guess 0" : "goal t < 0");
    } else if (type != KEYWORD_DO) {
        buffer_printf(out, "%s ", KEYWORD_NAMES[type == KEYWORD_RIGHT ? KEYWORD_CHOICE : type]);
        for (size_t i = 0; i < length; i++)
            buffer_add(out, i % 6 == 5 ? " " : ".");
    } else if (cursor_accept_word(&rest, "show") || cursor_accept_word(&rest, "hide")) {
        buffer_printf(out, "do %.*s", (int)(cursor_end_of_statement(rest) - start), start);
    }
}

/* Appends a scene's text without its comment lines, its later steps, or the answer to the present
 * step. `step` counts the steps that it passes. */
static void write_redacted(const App *app, const char *text, size_t *step, Buffer *out)
{
    const Step present = app_step(app, app->guide.step);
    const Unit unit = step_guess(app_script(app), &present).unit;
    Cursor line = cursor_on(text, NULL, NULL);
    for (bool more = *text != '\0'; more; more = cursor_next_line(&line) && *line.spot.at) {
        Cursor rest = line;
        const bool is_comment = cursor_at_end(&rest);
        const Keyword keyword = keyword_read(&rest);
        *step += keyword.type == KEYWORD_STEP;
        if (keyword_is_of_lesson(keyword) && *step > app->guide.step)
            write_placeholder(keyword.type, rest, out);
        else if (keyword.type == KEYWORD_RIGHT && *step == app->guide.step)
            buffer_printf(out, "choice%.*s", (int)strcspn(rest.spot.at, "\n"), rest.spot.at);
        else if (keyword.type == KEYWORD_GUESS && *step == app->guide.step)
            buffer_printf(out, unit.text[0] ? "guess 0 in %s" : "guess 0", unit.text);
        else if (!is_comment)
            buffer_add_bytes(out, line.spot.at, strcspn(line.spot.at, "\n"));
        buffer_add(out, "\n");
    }
}

static void prepare_scene(App *app, Publication *publication)
{
    Buffer overrides = {0};
    const char *text = original_text(&app->player.timeline.original, &overrides);
    text = text ? text : "";
    size_t step = 0;
    publication_free(publication);
    write_redacted(app, text, &step, &publication->text);
    write_redacted(app, buffer_text(&overrides), &step, &publication->overrides);
    embed_measurements(app, &publication->text);
    /* Opening it again counts, since its table of measurements may have changed. */
    buffer_add(&overrides, text);
    publication->scene_id =
        app->scenes_opened + (hash_bytes(overrides.bytes, overrides.length) >> 12);
    publication->lesson_id = lesson_id(app_script(app));
    publication->scene = app->scenes_opened;
    publication->step = app->guide.step;
    buffer_free(&overrides);
}

/* A receipt is a ballot's time, which shows its voter that it was counted and keeps the answer
 * secret. The neighbouring steps are included, since the teacher may just have left one. */
static void write_parts(App *app, const Publication *publication, Buffer *out)
{
    Buffer truths = {0};
    Buffer receipts = {0};
    Buffer edits = {0};
    for (size_t step = 1; step + app->guide.is_busy < app->guide.step; step++)
        stream_real(&(Stream){.out = &truths}, &app_prediction(app, step)->truth);
    for (const Poll *poll = app->polls.items; poll != ARRAY_END(app->polls); poll++)
        if (poll->scene == app->scenes_opened &&
            labs((long)poll->step - (long)app->guide.step) <= 1)
            for (size_t i = 0; i < poll->ballots.count; i++)
                stream_id(&(Stream){.out = &receipts}, &poll->ballots.items[i].cast_at);
    stream_edits(&(Stream){.out = &edits}, &app->player.timeline.edits);
    SharedParts parts = {span_of_buffer(&receipts), span_of_buffer(&truths), span_of_buffer(&edits),
                         span_of_buffer(&publication->overrides),
                         span_of_buffer(&publication->text)};
    stream_parts(&(Stream){.out = out}, &parts);
    buffer_free(&truths);
    buffer_free(&receipts);
    buffer_free(&edits);
}

static SharedState shared_of(const App *app, bool has_ended)
{
    const Player *player = &app->player;
    const Poll *poll = app_current_poll(app);
    return (SharedState){
        .bookmark = player_bookmark(player),
        .stop_at = player->stop_at,
        .speed = player->speed,
        .is_playing = app_is_playing(app) && player->seek == SEEK_NONE && !has_ended,
        .has_ended = has_ended,
        .is_busy = app->guide.is_busy,
        .step = app->guide.step,
        .slider = app->slider,
        .first_poll = app->setup.first_poll,
        .poll = app_poll_number(app),
        .is_collecting = poll && !poll->is_closed && !has_ended,
        .account_is_shared = app->polls.account_is_shared,
        .answered = poll ? poll->ballots.count : 0,
        .results = app->showing.shows_answers ? app_results(app) : (Results){.width = 1},
        .view = app->view,
        .showing = app->showing,
        .source = app->source,
    };
}

bool publish(App *app, Publication *publication, double now, bool has_ended, Buffer *out)
{
    if (publication->scene != app->scenes_opened || publication->step != app->guide.step)
        prepare_scene(app, publication);
    SharedState shared = shared_of(app, has_ended);
    Buffer timeless = {0};
    shared.scene = publication->scene_id;
    shared.lesson = publication->lesson_id;
    shared.bookmark.time = shared.is_playing ? 0 : player_present_time(&app->player);
    stream_state(&(Stream){.out = &timeless}, &shared);
    buffer_printf(&timeless, "%zu %zu", edits_version(app_edits(app)), app->polls.version);
    const uint64_t hash = hash_bytes(timeless.bytes, timeless.length);
    const bool is_due =
        hash != publication->state_hash ||
        fabs(now - publication->stamp) >= (shared.is_playing ? WHILE_PLAYING : WHILE_PAUSED);
    publication->state_hash = hash;
    buffer_free(&timeless);
    if (!is_due)
        return false;
    shared.stamp = publication->stamp = now;
    shared.bookmark.time = player_present_time(&app->player);
    stream_state(&(Stream){.out = out}, &shared);
    write_parts(app, publication, out);
    return true;
}

void publication_free(Publication *publication)
{
    buffer_free(&publication->text);
    buffer_free(&publication->overrides);
}

bool teacher_take_ballot(App *app, const char *text, uint64_t account)
{
    Stream stream = {.at = text};
    Ballot ballot = {.voter.account = account};
    uint64_t poll = 0;
    stream_ballot(&stream, &poll, &ballot);
    if (stream.is_damaged || poll - app->setup.first_poll >= app->polls.count)
        return false;
    if (!app->polls.account_is_shared)
        ballot.voter.session = 0;
    if (poll == app_poll_number(app))
        polls_take(&app->polls, app_current_poll(app), ballot);
    return true;
}
