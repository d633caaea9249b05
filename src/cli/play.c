/* Plays a scene in the terminal, with the files that are kept up beside it. */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/recovery.h"
#include "cli/runner.h"
#include "cli/sharing.h"
#include "term/loop.h"

#include <signal.h>
#include <stdio.h>

enum { KIOSK_MIB = 128, BYTES_FOR_A_BALL = 1500 };

typedef struct {
    Sharing sharing;
    Recovery recovery;
} SessionFiles;

/* A class hears nothing until the teacher has said whether to go on where they were. A ballot is
 * kept safe before its receipt goes out. */
static bool keep_files(void *context, App *app)
{
    SessionFiles *files = context;
    bool has_changed = recovery_poll(&files->recovery, app);
    if (!recovery_is_settled(&files->recovery))
        return has_changed;
    has_changed |= sharing_receive(&files->sharing, app);
    recovery_keep(&files->recovery, app);
    return sharing_send(&files->sharing, app) || has_changed;
}

void play_in_terminal(Model *model, const Options *options, const Report *report)
{
    const double kiosk_bytes = (KIOSK_MIB + options->number[FLAG_HISTORY]) * (1 << 20) +
                               BYTES_FOR_A_BALL * (double)model->scene.ball_count;
    App *app = create_app(model, options);
    if (options->given[FLAG_STEP])
        go_to_step(app, (size_t)options->number[FLAG_STEP], options);
    if (report->count > 0)
        say(app, "Warning, line %u: %s", report->findings[0].line,
            line_as_sentence(report->findings[0].text).text);
    SessionFiles files;
    recovery_begin(&files.recovery, app);
    sharing_begin(&files.sharing, options, app, !recovery_is_settled(&files.recovery));
    if (options->terminal.kiosk && !memory_limit(kiosk_bytes))
        say(app, "Warning: this system would not limit the kiosk's memory.");
    const double period = lesser(files.sharing.period, files.recovery.period);
    const Ending ending =
        loop_run(app, &options->terminal, &(PollHook){keep_files, &files, period});
    /* A teacher who is cut off may be back, so the class is left to find them silent. */
    sharing_end(&files.sharing, app,
                recovery_is_settled(&files.recovery) && ending.fatal_signal != SIGHUP);
    recovery_end(&files.recovery, app);
    app_destroy(app);
    if (files.recovery.was_taken_over)
        fputs("This work has gone on in another terminal.\n", stderr);
    if (ending.refusal) {
        complain("cannot play here: %s", ending.refusal);
        fail("'carom draw' prints a picture and 'carom run' a table, and neither needs a terminal");
    }
    if (ending.fatal_signal == 0)
        return;
    /* The shell should see how it ended, but a kiosk must not leave a core file. */
    signal(ending.fatal_signal, SIG_DFL);
    if (ending.fatal_signal != SIGQUIT || !options->terminal.kiosk)
        raise(ending.fatal_signal);
    exit_with(EXIT_FAILURE);
}
