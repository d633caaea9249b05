#include "term/connection.h"

#include "term/clock.h"

/* In seconds. */
static const double ESCAPE_DELAY = 0.1;
static const double ESCAPE_DELAY_FOR_REPLY = 1.5; /* when it may be the start of a split reply */
static const double DRAIN_LIMIT = 5;
static const double DRAIN_LIMIT_IF_SILENT = 0.4;

/* Curses asks for presses, and these for drags too. */
static const char DRAGS_ON[] = "\033[?1002h";
static const char DRAGS_OFF[] = "\033[?1002l";
static const char MARK_PASTES[] = "\033[?2004h";
static const char UNMARK_PASTES[] = "\033[?2004l";
static const char BEGIN_FRAME[] = "\033[?2026h";
static const char END_FRAME[] = "\033[?2026l";
/* A terminal that misreads the first prints its last letter, which is then rubbed out. */
static const char ASK_ABOUT_FRAMES[] = "\033[?2026$p\r\033[K";
static const char ASK_IDENTITY[] = "\033[c";

/* A terminal that reports its cursor follows ECMA-48, and so ignores a mode that it lacks. */
static void add_mode(const Connection *link, const char *mode, Buffer *out)
{
    if (link->abilities.pacing.can_ask)
        buffer_add(out, mode);
}

static void add_farewell(const Connection *link, Buffer *out)
{
    add_mode(link, link->mouse ? DRAGS_OFF : "", out);
    add_mode(link, UNMARK_PASTES, out);
    keys_leave(link->keys);
    painter_leave(link->painter, out);
}

bool connection_open(Connection *link, const Preferences *preferences, const char **why)
{
    const char *terminal = getenv("TERM");
    terminal = terminal ? terminal : "";
    *link = (Connection){.mouse = preferences->mouse};
    *why = "standard output is not a terminal";
    if (!tty_open(!preferences->kiosk))
        return false;
    link->abilities = abilities_detect(preferences, terminal, tty_line_rate());
    if (!painter_has_unicode()) {
        link->abilities.has_unicode = false;
        link->abilities.glyphs = GLYPHS_ASCII;
    }
    link->painter = painter_create(terminal, link->abilities.wants_colour, why);
    link->mouse &= link->painter && painter_has_mouse(link->painter);
    link->keys = link->painter ? keys_create(painter_feed(link->painter), link->mouse) : NULL;
    if (link->painter && !link->keys) {
        *why = "there is not enough memory";
        painter_destroy(link->painter);
    }
    if (!link->keys) {
        tty_close();
        return false;
    }
    if (!preferences->glyphs_are_chosen && link->abilities.glyphs == GLYPHS_BRAILLE &&
        link->abilities.line_drawing && painter_has_colour(link->painter))
        link->abilities.glyphs = GLYPHS_SOLID;
    link->abilities.pacing.can_ask = painter_question(link->painter) != NULL;

    /* A rehearsal, which yields the bytes that a crash must write. It also stops curses from
     * flushing after every move, as it does until it has left the screen once. */
    Buffer rehearsal = {0};
    painter_usual_size(link->painter, &link->width, &link->height);
    keys_enter(link->keys);
    painter_enter(link->painter, link->width, link->height, &rehearsal);
    buffer_clear(&rehearsal);
    add_farewell(link, &rehearsal);
    tty_set_reset_sequence(&rehearsal);
    buffer_free(&rehearsal);
    return true;
}

void connection_close(Connection *link)
{
    keys_destroy(link->keys);
    painter_destroy(link->painter);
    buffer_free(&link->pending);
    tty_close();
}

/* Everything in `pending` from `start` on becomes one parcel. */
static void dispatch(Connection *link, size_t start)
{
    if (pacer_asks(&link->pacer))
        buffer_add(&link->pending, painter_question(link->painter));
    pacer_sent(&link->pacer, clock_now(), link->pending.length - start);
    link->is_lost |= !tty_write(&link->pending) || link->pending.failed;
}

void connection_clear(Connection *link)
{
    tty_size(&link->width, &link->height);
    link->width = link->width < SCREEN_MOST_CELLS ? link->width : SCREEN_MOST_CELLS;
    link->height = link->height < SCREEN_MOST_CELLS ? link->height : SCREEN_MOST_CELLS;
    const size_t start = link->pending.length;
    keys_enter(link->keys);
    painter_enter(link->painter, link->width, link->height, &link->pending);
    add_mode(link, link->mouse ? DRAGS_ON : "", &link->pending);
    add_mode(link, MARK_PASTES, &link->pending);
    add_mode(link,
             link->abilities.glyphs != GLYPHS_ASCII && !link->synchronizes ? ASK_ABOUT_FRAMES : "",
             &link->pending);
    dispatch(link, start);
}

void connection_enter(Connection *link)
{
    tty_make_raw();
    link->is_leaving = false;
    pacer_init(&link->pacer, link->abilities.pacing);
    dispatch(link, link->pending.length); /* a bare question measures the round trip */
    connection_clear(link);
}

static void ignore_input(void *context, Input input)
{
}

void connection_leave(Connection *link)
{
    const double start = clock_now();
    link->is_leaving = true;
    add_farewell(link, &link->pending);
    while (!link->is_lost) {
        const bool expects_reply = link->pacer.has_replied
                                       ? pacer_owed(&link->pacer) + link->pacer.probes > 0
                                       : link->pacer.count > 0;
        const bool is_patient =
            (link->pacer.has_replied && pacer_owed(&link->pacer) > 0) || link->pending.length > 0;
        const double deadline = start + (is_patient ? DRAIN_LIMIT : DRAIN_LIMIT_IF_SILENT);
        if ((!expects_reply && link->pending.length == 0) || clock_now() >= deadline)
            break;
        connection_wait(link, deadline, ignore_input, NULL);
    }
    tty_restore();
}

double connection_ready_at(Connection *link, double now)
{
    if (pacer_wants_bare_question(&link->pacer))
        dispatch(link, link->pending.length);
    return link->pending.length > 0 ? INFINITY : pacer_ready_at(&link->pacer, now);
}

bool connection_send(Connection *link, const Screen *screen, bool in_colour, int urgent_row,
                     size_t *sent)
{
    const size_t start = link->pending.length;
    const size_t most = pacer_parcel_bytes(&link->pacer);
    buffer_add(&link->pending, link->synchronizes ? BEGIN_FRAME : "");
    const size_t body = link->pending.length;
    const bool whole =
        painter_paint(link->painter, screen, in_colour, urgent_row, most, &link->pending);
    if (link->pending.length == body) {
        link->pending.length = start;
    } else {
        buffer_add(&link->pending, link->synchronizes ? END_FRAME : "");
        *sent += link->pending.length - start;
        dispatch(link, start);
    }
    return whole;
}

typedef struct {
    Connection *link;
    InputHandler *handler;
    void *context;
    bool asks_to_suspend;
} Listening;

static void hear(void *context, TerminalEvent heard, Input input)
{
    Listening *listening = context;
    Connection *link = listening->link;
    switch (heard) {
    case HEARD_INPUT:
        if (tty_is_suspend_key(input.key))
            listening->asks_to_suspend = true;
        else
            listening->handler(listening->context, input);
        break;
    case HEARD_CURSOR:
        pacer_replied(&link->pacer, link->heard_at);
        break;
    case HEARD_IDENTITY:
        pacer_probe_returned(&link->pacer, link->heard_at);
        break;
    case HEARD_SYNCHRONIZES:
        link->synchronizes = true;
        break;
    case HEARD_NOTHING:
        break;
    }
}

WaitResult connection_wait(Connection *link, double deadline, InputHandler *handler, void *context)
{
    Listening listening = {link, handler, context, false};
    const bool expects_reply = link->pacer.has_replied && link->pacer.count > 0;
    const double escape_due =
        keys_are_waiting(link->keys)
            ? link->heard_at + (expects_reply ? ESCAPE_DELAY_FOR_REPLY : ESCAPE_DELAY)
            : INFINITY;
    const double probe_due =
        link->pending.length > 0 || link->is_leaving ? INFINITY : pacer_probe_at(&link->pacer);
    WaitResult result = tty_wait(lesser(deadline, lesser(escape_due, probe_due)) - clock_now(),
                                 link->pending.length > 0);
    if (!result.readable && clock_now() >= probe_due) {
        buffer_add(&link->pending, ASK_IDENTITY);
        pacer_probed(&link->pacer, clock_now());
    }
    link->is_lost |= !tty_write(&link->pending);
    if (result.readable) {
        char bytes[256];
        size_t count = 0;
        link->is_lost |= !tty_read(bytes, sizeof bytes, &count);
        link->heard_at = clock_now();
        keys_take(link->keys, bytes, count, hear, &listening);
    } else if (clock_now() >= escape_due) {
        keys_give_up(link->keys, hear, &listening);
    }
    result.suspended_by_key = listening.asks_to_suspend;
    return result;
}
