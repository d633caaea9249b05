#include "term/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <regex.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

/* The value of the first of these variables that has one, or NULL. The list ends in NULL. */
static const char *first_set(const char *const *names)
{
    for (; *names; names++) {
        const char *value = getenv(*names);
        if (value && *value)
            return value;
    }
    return NULL;
}

#define FIRST_SET(...) first_set((const char *const[]){__VA_ARGS__, NULL})

/* NULL matches nothing. */
static bool matches(const char *text, const char *pattern)
{
    regex_t compiled;
    need_memory(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) == 0);
    const bool is_match = text && regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return is_match;
}

/* SSH forwards the user's locale, which the server may not have; its name then has to do. */
static bool locale_is_utf8(const char *name)
{
    const locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    const bool is_utf8 = matches(locale ? nl_langinfo_l(CODESET, locale) : name, "(UTF|utf)-?8");
    if (locale)
        freelocale(locale);
    return is_utf8;
}

Abilities abilities_detect(const Preferences *preferences, const char *terminal)
{
    const char *locale = FIRST_SET("LC_ALL", "LC_CTYPE", "LANG");
    const bool insists = preferences->glyphs_are_chosen && preferences->glyphs != GLYPHS_ASCII;
    const bool east_asian = matches(locale, "^(zh|ja|ko)");
    const bool predates_unicode = matches(terminal, "^(vt[1-5]|ansi|wy|sun)");
    Abilities abilities = {
        .glyphs = GLYPHS_BRAILLE,
        .has_unicode = insists || (locale_is_utf8(locale) && !predates_unicode),
        .line_drawing = !east_asian,
        .wants_colour = preferences->colour == COLOUR_ALWAYS ||
                        (preferences->colour == COLOUR_AUTO && !FIRST_SET("NO_COLOR")),
        .is_remote = FIRST_SET("SSH_CONNECTION", "SSH_TTY", "SSH_CLIENT"),
        .is_multiplexed = FIRST_SET("TMUX", "STY"),
        .has_mouse = preferences->mouse,
    };
    /* In East Asian locales a block may be two cells wide; braille never is. */
    if (matches(terminal, "^(screen.)?putty")) /* which lacks braille */
        abilities.glyphs = east_asian ? GLYPHS_ASCII : GLYPHS_BLOCKS;
    if (matches(terminal, "^((screen.)?linux|cons|wsvt)")) /* the systems' own consoles */
        abilities.glyphs = GLYPHS_ASCII;
    if (preferences->glyphs_are_chosen)
        abilities.glyphs = preferences->glyphs;
    if (!abilities.has_unicode)
        abilities.glyphs = GLYPHS_ASCII;
    return abilities;
}

static struct {
    int device;
    int signal_pipe[2]; /* a handler writes its signal's number here, which ends any wait */
    bool may_suspend, is_pseudo;
    struct termios original;
    Buffer teardown;
} tty;

static void note_signal(int number)
{
    const int saved = errno;
    (void)!write(tty.signal_pipe[1], &(char){(char)number}, 1);
    errno = saved;
}

static void reset_terminal(void)
{
    (void)!write(tty.device, tty.teardown.bytes, tty.teardown.length);
    tty_restore();
}

static void clean_up_after_crash(int number)
{
    reset_terminal();
    signal(number, SIG_DFL);
    raise(number);
}

/* Replies may still be on their way, and the shell must not get them. */
static void clean_up_without_memory(void)
{
    static const double QUIET = 0.5; /* seconds */
    for (int i = 0; i < 500 && tty_wait(QUIET, false).count > 0; i++)
        continue;
    reset_terminal();
}

static void handle(int number, void (*handler)(int))
{
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

bool tty_open(bool may_suspend)
{
    static const int NOTED[] = {SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGWINCH, SIGCONT};
    static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    if (tcgetattr(STDOUT_FILENO, &tty.original) != 0 || pipe(tty.signal_pipe) != 0)
        return false;
    fcntl(tty.signal_pipe[0], F_SETFL, O_NONBLOCK);
    fcntl(tty.signal_pipe[1], F_SETFL, O_NONBLOCK);
    tty.may_suspend = may_suspend;

    /* The device is opened afresh, so that making it non-blocking does not affect the shell. After
     * su, the device belongs to another account, and there may be no /dev/tty either. */
    const char *const paths[] = {ttyname(STDOUT_FILENO), "/dev/tty"};
    tty.is_pseudo = matches(paths[0], "^/dev/(pts/|ttys)");
    tty.device = -1;
    for (size_t i = 0; i < COUNT_OF(paths) && tty.device < 0; i++)
        tty.device = paths[i] ? open(paths[i], O_RDWR | O_NOCTTY | O_NONBLOCK) : -1;
    tty.device = tty.device >= 0 ? tty.device : STDOUT_FILENO;

    for (size_t i = 0; i < COUNT_OF(NOTED); i++)
        handle(NOTED[i], note_signal);
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        handle(CRASHES[i], clean_up_after_crash);
    handle(SIGTSTP, may_suspend ? note_signal : SIG_IGN);
    memory_set_cleanup(clean_up_without_memory);
    return true;
}

bool tty_is_suspend_key(uint32_t key)
{
    return tty.may_suspend && key == tty.original.c_cc[VSUSP] && key != _POSIX_VDISABLE;
}

void tty_make_raw(void)
{
    struct termios raw = tty.original;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    raw.c_lflag |= ISIG | NOFLSH; /* Ctrl-C must not cut an escape sequence in half */
    raw.c_oflag &= ~(tcflag_t)OPOST;
    raw.c_iflag &= ~(tcflag_t)(ICRNL | ISTRIP);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    /* Read as a key, so that the terminal is put right before a wrapper script stops too. */
    raw.c_cc[VSUSP] = _POSIX_VDISABLE;
    if (tty.is_pseudo) /* where Ctrl-S can only be an accident */
        raw.c_iflag &= ~(tcflag_t)IXON;
    tcsetattr(tty.device, TCSANOW, &raw);
}

void tty_restore(void)
{
    tcflush(tty.device, TCIFLUSH);
    tcsetattr(tty.device, TCSANOW, &tty.original);
}

void tty_set_teardown(Buffer bytes)
{
    buffer_free(&tty.teardown);
    tty.teardown = bytes;
}

void tty_size(int *width, int *height)
{
    struct winsize size;
    if (ioctl(tty.device, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
        *width = (int)lesser(size.ws_col, SCREEN_MOST_CELLS);
        *height = (int)lesser(size.ws_row, SCREEN_MOST_CELLS);
    }
}

double tty_line_rate(void)
{
    /* A pseudo-terminal's claim means nothing: macOS's say 9600 bit/s, and ssh passes that on. */
    static const struct {
        speed_t code;
        double rate;
    } SPEEDS[] = {{B300, 30},   {B1200, 120}, {B2400, 240},
                  {B4800, 480}, {B9600, 960}, {B19200, 1920}};
    for (size_t i = 0; i < COUNT_OF(SPEEDS); i++)
        if (cfgetospeed(&tty.original) == SPEEDS[i].code && !tty.is_pseudo)
            return SPEEDS[i].rate;
    return INFINITY;
}

TtyInput tty_wait(double seconds, bool writing)
{
    fd_set readers;
    fd_set writers;
    FD_ZERO(&readers);
    FD_ZERO(&writers);
    FD_SET(tty.device, &readers);
    FD_SET(tty.signal_pipe[0], &readers);
    if (writing)
        FD_SET(tty.device, &writers);
    const double wait = seconds > 0 && seconds < INFINITY ? seconds + 1e-6 : 0;
    struct timeval timeout = {(time_t)wait, (suseconds_t)((wait - floor(wait)) * 1e6)};
    const int highest = tty.device > tty.signal_pipe[0] ? tty.device : tty.signal_pipe[0];
    const int ready =
        select(highest + 1, &readers, &writers, NULL, seconds < INFINITY ? &timeout : NULL);

    TtyInput input = {.count = 0};
    unsigned char number = 0;
    if (read(tty.signal_pipe[0], &number, 1) == 1) {
        input.signal = number;
    } else if (ready > 0 && FD_ISSET(tty.device, &readers)) {
        const ssize_t count = read(tty.device, input.bytes, sizeof input.bytes);
        input.count = count > 0 ? (size_t)count : 0;
        input.signal = count == 0 || (count < 0 && errno != EAGAIN) ? SIGHUP : 0;
    }
    return input;
}

void tty_write(Buffer *pending)
{
    const ssize_t written =
        pending->length > 0 ? write(tty.device, pending->bytes, pending->length) : 0;
    if (written < 0 && errno != EAGAIN)
        note_signal(SIGHUP);
    if (written > 0) {
        pending->length -= (size_t)written;
        memmove(pending->bytes, pending->bytes + written, pending->length + 1);
    }
}

void tty_suspend(bool whole_group)
{
    handle(SIGTSTP, SIG_DFL);
    kill(whole_group ? 0 : getpid(), SIGTSTP);
    handle(SIGTSTP, note_signal);
}
