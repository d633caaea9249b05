#include "cli/play.h"

#include "cli/output.h"
#include "cli/screens.h"
#include "cli/sharing.h"
#include "term/loop.h"

#include <signal.h>
#include <sys/resource.h>

enum { KIOSK_MIB = 128, BYTES_FOR_A_BALL = 1500 };

/* Only on Linux does the limit on data take in mapped memory; elsewhere the whole address space is
 * limited. A sanitizer's own reservations would count, and are far past any such limit. */
static bool limit_memory(const Model *model, const Options *options)
{
#ifdef __linux__
    enum { RESOURCE = RLIMIT_DATA, SLACK_MIB = 0 };
#else
    enum { RESOURCE = RLIMIT_AS, SLACK_MIB = 128 };
#endif
#ifdef __SANITIZE_ADDRESS__
    return true;
#else
    const double bytes = (KIOSK_MIB + SLACK_MIB + options->history_mib) * (1 << 20) +
                         BYTES_FOR_A_BALL * (double)model->scene.ball_count;
    struct rlimit limit;
    return getrlimit(RESOURCE, &limit) == 0 &&
           ((double)limit.rlim_max <= bytes ||
            setrlimit(RESOURCE, &(struct rlimit){(rlim_t)bytes, (rlim_t)bytes}) == 0);
#endif
}

ExitStatus play_in_terminal(Model *model, const Options *options, const Report *report)
{
    App *app = screens_create_app(model, options);
    if (!app)
        return fail_for_memory();
    if (options->given[FLAG_STEP] && !screens_go_to_step(app, options)) {
        app_destroy(app);
        return EXIT_FAILED;
    }
    if (report->count > 0)
        app_warn(app, report->findings[0].line, report->findings[0].text);
    Sharing sharing;
    if (!sharing_begin(&sharing, options, app)) {
        sharing_end(&sharing, app);
        app_destroy(app);
        return EXIT_FAILED;
    }
    if (options->terminal.kiosk && !limit_memory(app_model(app), options))
        app_tell(app, line_of("Warning: this system would not limit the kiosk's memory."));
    const PollHook hook = sharing_hook(&sharing);
    const Ending ending = loop_run(app, &options->terminal, hook.poll ? &hook : NULL);
    sharing_end(&sharing, app);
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
