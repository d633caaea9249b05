#include "support/terminal.h"

#include "base/numeric.h"
#include "term/clock.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const double PATIENCE = 30;

static void wire_send(Wire *wire, const char *bytes, size_t count, double bits_a_second,
                      double delay)
{
    const double now = clock_now();
    buffer_add_bytes(&wire->bytes, bytes, count);
    for (size_t i = 0; i < count; i++) {
        const size_t before = wire->arrivals.count;
        const double start =
            greater(now + delay, before > 0 ? wire->arrivals.items[before - 1] : 0);
        ARRAY_PUSH(wire->arrivals, start + (bits_a_second > 0 ? 8 / bits_a_second : 0));
    }
}

static size_t wire_due(const Wire *wire)
{
    const double now = clock_now();
    size_t end = wire->delivered;
    while (end < wire->arrivals.count && wire->arrivals.items[end] <= now)
        end++;
    return end - wire->delivered;
}

static void wire_free(Wire *wire)
{
    buffer_free(&wire->bytes);
    ARRAY_FREE(wire->arrivals);
}

static void on_reply(const char *bytes, size_t count, void *context)
{
    Terminal *terminal = context;
    if (!terminal->setup.is_mute)
        wire_send(&terminal->up, bytes, count, 0, terminal->setup.round_trip / 2);
}

static void run_child(const Terminal *terminal, const char *program)
{
    static const char *const CLEARED[] = {"LC_ALL", "LC_CTYPE",       "NO_COLOR", "TMUX",
                                          "STY",    "SSH_CONNECTION", "SSH_TTY",  "SSH_CLIENT",
                                          "LINES",  "COLUMNS"};
    static const int SIGNALS[] = {SIGINT, SIGQUIT, SIGHUP, SIGTSTP, SIGPIPE};
    setsid();
    ioctl(terminal->slave, TIOCSCTTY, 0);
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        dup2(terminal->slave, stream);
    close(terminal->master);
    close(terminal->slave);
    for (size_t i = 0; i < COUNT_OF(CLEARED); i++)
        unsetenv(CLEARED[i]);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        signal(SIGNALS[i], SIG_DFL);
    setenv("TERM", "xterm-256color", 1);
    setenv("LANG", "C.UTF-8", 1);
    setenv("XDG_STATE_HOME", "/dev/null", 1); /* so that no test is offered another's work */
    setenv("CAROM", program, 1);
    execl("/bin/sh", "sh", "-c", terminal->setup.command, (char *)NULL);
    _exit(127);
}

bool terminal_open(Terminal *terminal, const char *program, TerminalSetup setup)
{
    *terminal = (Terminal){.setup = setup, .master = posix_openpt(O_RDWR | O_NOCTTY)};
    if (terminal->master < 0 || grantpt(terminal->master) != 0 || unlockpt(terminal->master) != 0)
        return false;
    terminal->slave = open(ptsname(terminal->master), O_RDWR | O_NOCTTY);
    tcgetattr(terminal->slave, &terminal->original);
    fcntl(terminal->master, F_SETFL, O_NONBLOCK);

    terminal->emulator = vterm_new(24, 80);
    vterm_set_utf8(terminal->emulator, 1);
    vterm_output_set_callback(terminal->emulator, on_reply, terminal);
    terminal->screen = vterm_obtain_screen(terminal->emulator);
    vterm_screen_enable_altscreen(terminal->screen, 1);
    vterm_screen_reset(terminal->screen, 1);
    terminal_resize(terminal, setup.width ? setup.width : 80, setup.height ? setup.height : 24);

    fflush(NULL);
    terminal->child = fork();
    if (terminal->child == 0)
        run_child(terminal, program);
    return terminal->child > 0;
}

void terminal_close(Terminal *terminal)
{
    if (!terminal->emulator)
        return;
    if (!terminal->has_ended && terminal->child > 0) {
        kill(-terminal->child, SIGKILL);
        waitpid(terminal->child, NULL, 0);
    }
    terminal_hang_up(terminal);
    close(terminal->slave);
    vterm_free(terminal->emulator);
    wire_free(&terminal->down);
    wire_free(&terminal->up);
    buffer_free(&terminal->text);
    terminal->emulator = NULL;
}

void terminal_type(Terminal *terminal, const char *keys)
{
    wire_send(&terminal->up, keys, strlen(keys), 0, terminal->setup.round_trip / 2);
}

void terminal_resize(Terminal *terminal, int width, int height)
{
    const struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    terminal->setup.width = width;
    terminal->setup.height = height;
    vterm_set_size(terminal->emulator, height, width);
    ioctl(terminal->master, TIOCSWINSZ, &size);
}

void terminal_hang_up(Terminal *terminal)
{
    if (terminal->master >= 0)
        close(terminal->master);
    terminal->master = -1;
}

/* libvterm garbles a character that is split across two writes. */
static size_t whole_characters(const char *bytes, size_t count)
{
    for (size_t back = 1; back <= 3 && back <= count; back++) {
        const unsigned char byte = (unsigned char)bytes[count - back];
        if (byte >= 0xC0)
            return back < 2U + (byte >= 0xE0) + (byte >= 0xF0) ? count - back : count;
        if (byte < 0x80)
            break;
    }
    return count;
}

static void carry(Terminal *terminal)
{
    poll(&(struct pollfd){terminal->master, POLLIN, 0}, 1, 1);
    if (!terminal->has_ended)
        terminal->has_ended =
            waitpid(terminal->child, &terminal->status, WNOHANG) == terminal->child;
    char bytes[4096];
    for (ssize_t count = 0; (count = read(terminal->master, bytes, sizeof bytes)) > 0;)
        wire_send(&terminal->down, bytes, (size_t)count, terminal->setup.bits_a_second,
                  terminal->setup.round_trip / 2);

    const char *arrived = buffer_text(&terminal->down.bytes) + terminal->down.delivered;
    const size_t whole = whole_characters(arrived, wire_due(&terminal->down));
    terminal->down.delivered += vterm_input_write(terminal->emulator, arrived, whole);

    const size_t due = wire_due(&terminal->up);
    const ssize_t written =
        due > 0 ? write(terminal->master, terminal->up.bytes.bytes + terminal->up.delivered, due)
                : 0;
    terminal->up.delivered += written > 0 ? (size_t)written : 0;
}

void terminal_run(Terminal *terminal, double seconds)
{
    const double end = clock_now() + seconds;
    do
        carry(terminal);
    while (clock_now() < end);
}

static bool wait_until_shown_is(Terminal *terminal, const char *text, bool wanted)
{
    for (const double end = clock_now() + PATIENCE; clock_now() < end; carry(terminal))
        if ((strstr(terminal_text(terminal), text) != NULL) == wanted)
            return true;
    fprintf(stderr, "'%s' never %s:\n%s", text, wanted ? "came" : "went", terminal_text(terminal));
    return false;
}

bool terminal_wait_for(Terminal *terminal, const char *text)
{
    return wait_until_shown_is(terminal, text, true);
}

bool terminal_wait_for_no(Terminal *terminal, const char *text)
{
    return wait_until_shown_is(terminal, text, false);
}

bool terminal_wait_for_time(Terminal *terminal, double time)
{
    for (const double end = clock_now() + PATIENCE; clock_now() < end; carry(terminal))
        if (terminal_time_shown(terminal) >= time)
            return true;
    return false;
}

static bool has_read_everything(const Terminal *terminal)
{
    struct pollfd input = {.fd = terminal->slave, .events = POLLIN};
    return terminal->up.delivered == terminal->up.bytes.length && poll(&input, 1, 0) == 0;
}

/* Rows are sent from the top down, and each parcel of them ends in a question. */
static bool has_whole_picture(Terminal *terminal)
{
    static const char QUESTION[] = "\033[6n";
    const Wire *wire = &terminal->down;
    const int row = terminal->setup.height - 3;
    char line[2048] = "";
    vterm_screen_get_text(terminal->screen, line, sizeof line - 1,
                          (VTermRect){row, row + 1, 0, terminal->setup.width});
    return line[strspn(line, " ")] != '\0' && wire->delivered == wire->bytes.length &&
           has_read_everything(terminal) &&
           strcmp(&wire->bytes.bytes[wire->delivered - strlen(QUESTION)], QUESTION) == 0;
}

bool terminal_wait_for_picture(Terminal *terminal)
{
    for (const double end = clock_now() + PATIENCE; clock_now() < end; carry(terminal))
        if (has_whole_picture(terminal))
            return true;
    return false;
}

bool terminal_wait_for_end(Terminal *terminal)
{
    for (const double end = clock_now() + PATIENCE; clock_now() < end && !terminal->has_ended;)
        carry(terminal);
    terminal_run(terminal, terminal->setup.round_trip + 0.02);
    return terminal->has_ended;
}

const char *terminal_text(Terminal *terminal)
{
    buffer_clear(&terminal->text);
    for (int row = 0; row < terminal->setup.height; row++) {
        char line[2048];
        const VTermRect rect = {row, row + 1, 0, terminal->setup.width};
        buffer_add_bytes(&terminal->text, line,
                         vterm_screen_get_text(terminal->screen, line, sizeof line, rect));
        buffer_add(&terminal->text, "\n");
    }
    return buffer_text(&terminal->text);
}

double terminal_time_shown(Terminal *terminal)
{
    const char *found = strstr(terminal_text(terminal), " t=");
    return found ? strtod(found + 3, NULL) : NAN;
}

bool terminal_has_colour(const Terminal *terminal)
{
    for (int row = 0; row < terminal->setup.height; row++) {
        for (int column = 0; column < terminal->setup.width; column++) {
            VTermScreenCell cell;
            vterm_screen_get_cell(terminal->screen, (VTermPos){row, column}, &cell);
            if (cell.chars[0] > ' ' && !VTERM_COLOR_IS_DEFAULT_FG(&cell.fg))
                return true;
        }
    }
    return false;
}

bool terminal_is_sane(Terminal *terminal)
{
    struct termios now;
    if (tcgetattr(terminal->slave, &now) != 0)
        return false;
    const bool same = now.c_lflag == terminal->original.c_lflag &&
                      now.c_oflag == terminal->original.c_oflag &&
                      now.c_iflag == terminal->original.c_iflag &&
                      now.c_cc[VSUSP] == terminal->original.c_cc[VSUSP];
    /* Half a line shows as waiting only once the terminal stops collecting lines. */
    struct termios probe = now;
    probe.c_lflag &= ~(tcflag_t)ICANON;
    int waiting = 0;
    tcsetattr(terminal->slave, TCSANOW, &probe);
    ioctl(terminal->slave, FIONREAD, &waiting);
    tcsetattr(terminal->slave, TCSANOW, &now);
    return same && waiting == 0;
}
