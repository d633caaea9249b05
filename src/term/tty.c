#include "term/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static const char *locale_name(void)
{
    static const char *const NAMES[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (variable(NAMES[i]))
            return variable(NAMES[i]);
    return "C";
}

/* `prefixes` ends in NULL. */
static bool starts_with_any(const char *text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (strncmp(text, *prefixes, strlen(*prefixes)) == 0)
            return true;
    return false;
}

/* SSH forwards the user's locale, which the server may not have; its name then has to do. */
static bool locale_is_utf8(void)
{
    const locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    const char *description = locale ? nl_langinfo_l(CODESET, locale) : locale_name();
    const bool is_utf8 = strstr(description, "UTF-8") || strstr(description, "utf-8") ||
                         strstr(description, "UTF8") || strstr(description, "utf8");
    if (locale)
        freelocale(locale);
    return is_utf8;
}

Abilities abilities_detect(const Preferences *preferences, const char *terminal)
{
    static const char *const BEFORE_UNICODE[] = {"vt1",  "vt2", "vt3", "vt4", "vt5",
                                                 "ansi", "wy",  "sun", NULL};
    static const char *const CONSOLES[] = {"linux", "cons", "wsvt", "screen.linux", NULL};
    static const char *const WITHOUT_BRAILLE[] = {"putty", "screen.putty", NULL};
    static const char *const EAST_ASIAN[] = {"zh", "ja", "ko", NULL};

    const bool insists = preferences->glyphs_are_chosen && preferences->glyphs != GLYPHS_ASCII;
    const bool east_asian = starts_with_any(locale_name(), EAST_ASIAN);
    Abilities abilities = {
        .glyphs = GLYPHS_BRAILLE,
        .has_unicode = insists || (locale_is_utf8() && !starts_with_any(terminal, BEFORE_UNICODE)),
        .line_drawing = !east_asian,
        .wants_colour = preferences->colour == COLOUR_ALWAYS ||
                        (preferences->colour == COLOUR_AUTO && !variable("NO_COLOR")),
        .is_remote = variable("SSH_CONNECTION") || variable("SSH_TTY") || variable("SSH_CLIENT"),
        .is_multiplexed = variable("TMUX") || variable("STY"),
    };
    /* In East Asian locales a block may be two cells wide; braille never is. */
    if (starts_with_any(terminal, WITHOUT_BRAILLE))
        abilities.glyphs = east_asian ? GLYPHS_ASCII : GLYPHS_BLOCKS;
    if (starts_with_any(terminal, CONSOLES))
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
    bool may_suspend;
    struct termios original;
    char reset_sequence[512];
    size_t reset_length;
} tty;

static void note_signal(int number)
{
    const int saved = errno;
    (void)!write(tty.signal_pipe[1], &(char){(char)number}, 1);
    errno = saved;
}

static void clean_up_after_crash(int number)
{
    (void)!write(tty.device, tty.reset_sequence, tty.reset_length);
    tcsetattr(tty.device, TCSANOW, &tty.original);
    signal(number, SIG_DFL);
    raise(number);
}

/* Replies may still be on their way, and the shell must not get them. */
static void clean_up_without_memory(void)
{
    static const double QUIET = 0.5; /* seconds */
    char bytes[256];
    for (int i = 0; i < 500 && tty_wait(QUIET, false).readable; i++)
        tty_read(bytes, sizeof bytes);
    (void)!write(tty.device, tty.reset_sequence, tty.reset_length);
    tty_restore();
}

static void handle(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = handler;
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* Opened afresh, so that making it non-blocking does not affect the shell. That also keeps the keys
 * working when the scene came on standard input. */
static int open_device(void)
{
    const char *const paths[] = {ttyname(STDOUT_FILENO), "/dev/tty"};
    int device = -1;
    for (size_t i = 0; i < COUNT_OF(paths) && device < 0; i++)
        device = paths[i] ? open(paths[i], O_RDWR | O_NOCTTY | O_NONBLOCK) : -1;
    return device >= 0 ? device : dup(STDOUT_FILENO);
}

bool tty_open(bool may_suspend)
{
    static const int NOTED[] = {SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGWINCH, SIGCONT};
    static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    if (!isatty(STDOUT_FILENO))
        return false;
    tty.may_suspend = may_suspend;
    tty.device = open_device();
    if (tty.device < 0 || tcgetattr(tty.device, &tty.original) != 0 || pipe(tty.signal_pipe) != 0)
        return false;
    fcntl(tty.signal_pipe[0], F_SETFL, O_NONBLOCK);
    fcntl(tty.signal_pipe[1], F_SETFL, O_NONBLOCK);
    for (size_t i = 0; i < COUNT_OF(NOTED); i++)
        handle(NOTED[i], note_signal);
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++)
        handle(CRASHES[i], clean_up_after_crash);
    handle(SIGTSTP, may_suspend ? note_signal : SIG_IGN);
    memory_set_cleanup(clean_up_without_memory);
    return true;
}

void tty_close(void)
{
    memory_set_cleanup(NULL);
    close(tty.device);
    tty.device = -1;
}

static bool is_pseudo_terminal(void)
{
    static const char *const STARTS[] = {"/dev/pts/", "/dev/ttys", NULL};
    const char *name = ttyname(STDOUT_FILENO);
    return name && starts_with_any(name, STARTS);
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
    if (is_pseudo_terminal()) /* where Ctrl-S can only be a slip */
        raw.c_iflag &= ~(tcflag_t)IXON;
    tcsetattr(tty.device, TCSANOW, &raw);
}

void tty_restore(void)
{
    tcflush(tty.device, TCIFLUSH);
    tcsetattr(tty.device, TCSANOW, &tty.original);
}

void tty_set_reset_sequence(const Buffer *bytes)
{
    tty.reset_length = bytes->length <= sizeof tty.reset_sequence ? bytes->length : 0;
    memcpy(tty.reset_sequence, buffer_text(bytes), tty.reset_length);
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
        if (cfgetospeed(&tty.original) == SPEEDS[i].code && !is_pseudo_terminal())
            return SPEEDS[i].rate;
    return INFINITY;
}

WaitResult tty_wait(double seconds, bool writing)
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

    WaitResult result = {.readable = ready > 0 && FD_ISSET(tty.device, &readers)};
    const bool signalled = ready < 0 || FD_ISSET(tty.signal_pipe[0], &readers);
    for (char number = 0; signalled && read(tty.signal_pipe[0], &number, 1) == 1;) {
        if (number == SIGWINCH || number == SIGCONT)
            result.needs_redraw = true;
        else if (number == SIGTSTP)
            result.suspended = true;
        else
            result.fatal_signal = (unsigned char)number;
    }
    return result;
}

int tty_read(char *bytes, size_t room)
{
    const ssize_t count = read(tty.device, bytes, room);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    return count > 0 ? (int)count : -1;
}

bool tty_write(Buffer *pending)
{
    if (pending->length == 0)
        return true;
    const ssize_t written = write(tty.device, pending->bytes, pending->length);
    if (written < 0)
        return errno == EAGAIN || errno == EINTR;
    pending->length -= (size_t)written;
    memmove(pending->bytes, pending->bytes + written, pending->length + 1);
    return true;
}

void tty_suspend(bool whole_group)
{
    handle(SIGTSTP, SIG_DFL);
    kill(whole_group ? 0 : getpid(), SIGTSTP);
    handle(SIGTSTP, note_signal);
}
