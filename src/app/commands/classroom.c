#include "app/commands/classroom.h"

#include "app/commands/file.h"
#include "app/state/prompt.h"
#include "app/state/step_text.h"

static void open_poll(App *app, size_t round)
{
    Poll poll = {app->scenes_opened, app->guide.step, round, app_step(app, app->guide.step),
                 .truth = NAN};
    buffer_add(&poll.texts, app_title(app));
    for (size_t i = 0; i <= poll.lines.choice_count; i++) {
        buffer_add_bytes(&poll.texts, "", 1);
        step_add_cue(app, i == 0 ? poll.lines.text : poll.lines.choices[i - 1], &poll.texts);
    }
    if (!ARRAY_PUSH(app->polls, poll))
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

static void save(App *app)
{
    Buffer text = {0};
    polls_write_csv(&app->polls, &text);
    filing_write(app, &text);
    buffer_free(&text);
}

static bool answer_path(App *app, const char *path)
{
    filing_unless_overwriting(app, save);
    return true;
}

void classroom_ask_path(App *app, int argument)
{
    if (takes_answers(app))
        prompt_open(app, "Save the answers as", line_of("answers.csv"), answer_path);
}
