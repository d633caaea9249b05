/* Times the real program in a terminal: over slow links, and under heavy loads.
 *
 * With an argument, only the links are measured, and the argument is a shell command that runs its
 * own first argument remotely. The link's speed is then left to that command: see over-ssh. */
#include "support/terminal.h"
#include "base/numeric.h"
#include "bench/contest.h"
#include "term/clock.h"

#include <stdio.h>
#include <string.h>

enum { PAUSES = 6 };

#define TWENTY_BALLS "printf 'box (0,0) (16,9)\\nfill (0,0) (16,9) n=20 r=0.4 speed=3' | $CAROM -"

static Terminal terminal;

static void start(TerminalSetup setup)
{
    if (!terminal_open(&terminal, getenv("CAROM"), setup) || !terminal_wait_for(&terminal, " t="))
        exit(1);
}

static void stop(void)
{
    terminal_type(&terminal, "q");
    terminal_wait_for_end(&terminal);
    terminal_close(&terminal);
}

/* Each frame shows a new time. Its digits may arrive singly, so close changes count once. */
static double frames_a_second(double seconds)
{
    double frames = 0;
    double shown = terminal_time_shown(&terminal);
    double changed_at = 0;
    for (const double end = clock_now() + seconds; clock_now() < end; terminal_run(&terminal, 0)) {
        const double now_shown = terminal_time_shown(&terminal);
        if (now_shown == shown)
            continue;
        frames += clock_now() - changed_at > 0.012;
        changed_at = clock_now();
        shown = now_shown;
    }
    return frames / seconds;
}

static double slowest_pause(double between)
{
    double slowest = 0;
    for (int pause = 0; pause < PAUSES; pause++) {
        const double pressed = clock_now();
        terminal_type(&terminal, " ");
        terminal_wait_for(&terminal, "PAUSED");
        slowest = greater(slowest, clock_now() - pressed);
        terminal_type(&terminal, " ");
        terminal_wait_for_no(&terminal, "PAUSED");
        terminal_run(&terminal, between * (1 + 0.137 * pause));
    }
    return slowest;
}

static void measure_links(const char *remote)
{
    static const double LINKS[][2] = {{1e6, 0}, {1e6, 0.15}, {56000, 0}, {9600, 0}};
    printf("%10s %12s %16s %16s\n", "bit/s", "round trip", "slowest pause", "frames a second");
    for (size_t i = 0; i < COUNT_OF(LINKS); i++) {
        Buffer command = {0};
        TerminalSetup setup = {
            .command = TWENTY_BALLS, .bits_a_second = LINKS[i][0], .round_trip = LINKS[i][1]};
        if (remote) {
            buffer_printf(&command, "BITS=%.0f ROUND_TRIP=%g %s \"%s\"", LINKS[i][0], LINKS[i][1],
                          remote, TWENTY_BALLS);
            setup = (TerminalSetup){.command = buffer_text(&command)};
        }
        start(setup);
        terminal_run(&terminal, 5);
        const double fps = frames_a_second(6);
        printf("%10.0f %10.2f s %14.2f s %16.1f\n", LINKS[i][0], LINKS[i][1], slowest_pause(1.5),
               fps);
        fflush(stdout);
        stop();
        buffer_free(&command);
    }
}

static void measure_lesson(void)
{
    const double cpu = children_cpu_seconds();
    const double launched = clock_now();
    start((TerminalSetup){.command = "exec $CAROM"});
    terminal_wait_for(&terminal, "Ramps");
    const double first_frame = clock_now() - launched;
    terminal_run(&terminal, 10);
    stop();
    printf("the first lesson: first frame in %.0f ms, %.1f%% of a core\n", 1e3 * first_frame,
           100 * (children_cpu_seconds() - cpu) / (clock_now() - launched));
}

static void measure_keys_under_load(void)
{
    static const char *const LOADS[][2] = {
        {"a gas of 100,000",
         "box (0,0) (145,145)\\nfill (0,0) (145,145) n=100000 r=0.1 speed=1.414"},
        {"a pile of 5,000", "gravity (0,-9.81)\\nrestitution 0.3\\nbox (0,0) (16,26)\\nfill (0,0) "
                            "(16,26) n=5000 r=0.1"},
        {"a gas of a million",
         "box (0,0) (458,458)\\nfill (0,0) (458,458) n=1000000 r=0.1 speed=1.414"},
    };
    for (size_t i = 0; i < COUNT_OF(LOADS); i++) {
        Buffer command = {0};
        buffer_printf(&command, "printf '%s' | $CAROM -", LOADS[i][1]);
        start((TerminalSetup){.command = buffer_text(&command), .width = 200, .height = 50});
        terminal_run(&terminal, 1);
        printf("%s at 200x50: slowest pause %.0f ms\n", LOADS[i][0], 1e3 * slowest_pause(0.4));
        stop();
        buffer_free(&command);
    }
}

int main(int count, char **arguments)
{
    measure_links(count > 1 ? arguments[1] : NULL);
    if (count == 1) {
        measure_lesson();
        measure_keys_under_load();
    }
    return 0;
}
