#include "cli/play.h"

#include "cli/output.h"
#include "cli/screens.h"
#include "cli/sharing.h"
#include "term/loop.h"

#include <signal.h>
#include <sys/resource.h>

enum { KIOSK_MIB = 128, BYTES_FOR_A_BALL = 1500 };

/* A sanitizer's own reservations would count, and are far past any such limit. */
static void limit_memory(const Model *model, const Options *options)
{
#ifndef __SANITIZE_ADDRESS__
    const double bytes = (KIOSK_MIB + options->history_mib) * (1 << 20) +
                         BYTES_FOR_A_BALL * (double)model->scene.ball_count;
    setrlimit(RLIMIT_DATA, &(struct rlimit){(rlim_t)bytes, (rlim_t)bytes});
#endif
}

ExitStatus play_in_terminal(Model *model, const Options *options, const Report *report)
{
    App *app = screens_create_app(model, options);
    if (!app)
        return fail_for_memory();
    if (report->count > 0)
        app_warn(app, report->findings[0].line, report->findings[0].text);
    const bool watches = options->command == COMMAND_WATCH;
    Sharing sharing = {.path = watches ? options->scene : options->share};
    if (options->share && !sharing_begin(&sharing, app)) {
        app_destroy(app);
        return EXIT_FAILED;
    }
    if (options->terminal.kiosk)
        limit_memory(app_model(app), options);
    const PollHook hook = (watches ? sharing_as_watcher : sharing_as_teacher)(&sharing);
    const Ending ending = loop_run(app, &options->terminal, sharing.path ? &hook : NULL);
    if (options->share)
        sharing_end(&sharing, app);
    buffer_free(&sharing.text);
    app_destroy(app);
    if (ending.refusal)
        return fail("cannot play here: %s. 'carom draw' prints a picture and 'carom run' a table, "
                    "and neither needs a terminal",
                    ending.refusal);
    /* The shell should see how it ended, but a kiosk must not leave a core file. */
    if (ending.fatal_signal != 0 && !(ending.fatal_signal == SIGQUIT && options->terminal.kiosk)) {
        signal(ending.fatal_signal, SIG_DFL);
        raise(ending.fatal_signal);
    }
    return ending.fatal_signal != 0 ? EXIT_FAILED : EXIT_DONE;
}
