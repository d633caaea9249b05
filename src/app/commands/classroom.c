#include "app/commands/classroom.h"

#include "app/commands/file.h"
#include "app/state/prompt.h"
#include "app/state/step_text.h"
#include "scene/text/decode.h"

static void open_poll(App *app, size_t round)
{
    Poll poll = {app->scenes_opened, app->guide.step, round, app_step(app, app->guide.step),
                 .truth = NAN};
    buffer_add(&poll.texts, app_title(app));
    for (size_t i = 0; i <= poll.lines.choice_count; i++) {
        buffer_add(&poll.texts, "\n");
        step_add_cue(app, i == 0 ? poll.lines.text : poll.lines.choices[i - 1], &poll.texts);
    }
    if (!ARRAY_TRY_PUSH(app->polls, poll))
        buffer_free(&poll.texts);
}

void classroom_work(App *app)
{
    if (app->setup.first_poll != 0 && app_is_asking(app) && !app_current_poll(app))
        open_poll(app, 1);
}

static bool takes_answers(App *app)
{
    if (app->setup.first_poll == 0)
        app_say(app, line_of(app->setup.watches
                                 ? "Only the teacher can do that."
                                 : "No answers are coming in. Start with --share and --answers."));
    return app->setup.first_poll != 0;
}

void classroom_toggle_answers(App *app, int argument)
{
    if (!takes_answers(app))
        return;
    if (app_results(app).rounds == 0 && !app->showing.shows_answers)
        app_say(app, line_of("This step has no answers to show."));
    else
        app->showing.shows_answers = !app->showing.shows_answers;
}

void classroom_ask_again(App *app, int argument)
{
    const Poll *poll = app_current_poll(app);
    if (!takes_answers(app))
        return;
    if (!poll) {
        app_say(app, line_of("This step asks no question. Page Up goes back to one."));
        return;
    }
    open_poll(app, poll->round + 1);
    app->showing.shows_answers = false;
    app_say(app, line_of("The class may answer again. ! then shows both rounds."));
}

static void save_after(App *app, const char *earlier)
{
    Buffer text = {0};
    polls_write_table(&app->polls, earlier, &text);
    if (filing_write(app, &text)) {
        app->polls.is_unsaved = false;
        for (size_t i = 0; i < app->polls.count; i++)
            app->polls.items[i].was_saved = true;
        if (*earlier)
            app_say(app, line_of("Added to %s, which keeps its other classes.", app->prompt.text));
    }
    buffer_free(&text);
}

static void save(App *app)
{
    save_after(app, "");
}

static bool answer_path(App *app, const char *path)
{
    Buffer bytes = {0};
    Buffer text = {0};
    Buffer why = {0};
    if (!app->setup.storage->exists(path))
        save(app);
    else if (app->setup.storage->read(path, &bytes, &why) &&
             decode_text(&bytes, &text) != DECODE_BINARY && polls_is_table(buffer_text(&text)))
        save_after(app, text.bytes);
    else
        confirm_open(app, line_of("%s is not a table of answers. Overwrite it?", path), save);
    buffer_free(&bytes);
    buffer_free(&text);
    buffer_free(&why);
    return true;
}

void classroom_ask_path(App *app, int argument)
{
    if (takes_answers(app))
        prompt_open(app, "Save the answers as", line_of("answers.csv"), answer_path);
}
