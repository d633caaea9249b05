/* Plays a scene in the terminal, with the files that are kept up beside it. */
#include "cli/commands.h"
#include "cli/recovery.h"
#include "cli/sharing.h"
#include "term/loop.h"

#include <signal.h>

enum { KIOSK_MIB = 128, BYTES_FOR_A_BALL = 1500 };

/* Nothing is shared until the teacher has accepted or declined any recovered work. A ballot is
 * saved for recovery before its receipt goes out. */
static bool keep_files(App *app)
{
    bool has_changed = recovery_poll(app);
    if (!recovery_is_settled())
        return has_changed;
    has_changed |= sharing_receive(app);
    recovery_keep(app);
    return sharing_send(app) || has_changed;
}

void play_in_terminal(Model *model, const Report *report)
{
    const double kiosk_bytes = (KIOSK_MIB + options.history.number) * (1 << 20) +
                               BYTES_FOR_A_BALL * (double)model->scene.ball_count;
    App *app = create_app(model);
    if (report->count > 0)
        say(app, "Warning, line %u: %s", report->findings[0].line,
            line_as_sentence(report->findings[0].text).text);
    recovery_begin(app);
    const double period = lesser(sharing_begin(app, !recovery_is_settled()), RECOVERY_PERIOD);
    if (options.terminal.kiosk && !memory_limit(kiosk_bytes))
        say(app, "Warning: this system would not limit the kiosk's memory.");
    const Ending ending = loop_run(app, &options.terminal, keep_files, period);
    /* A teacher who is cut off may come back, so the class is not told that the lesson is over. */
    sharing_end(app, recovery_is_settled() && ending.fatal_signal != SIGHUP);
    recovery_end(app);
    app_destroy(app);
    if (ending.refusal) {
        complain("%s", ending.refusal);
        fail("'carom draw' prints a picture and 'carom run' a table, and neither needs a terminal");
    }
    if (ending.fatal_signal == 0)
        return;
    /* The shell should see how it ended, but a kiosk must not leave a core file. */
    signal(ending.fatal_signal, SIG_DFL);
    if (ending.fatal_signal != SIGQUIT || !options.terminal.kiosk)
        raise(ending.fatal_signal);
    exit_with(EXIT_FAILURE);
}
