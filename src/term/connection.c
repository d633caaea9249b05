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
static const char ASK_BACKGROUND[] = "\033]11;?\033\\\r\033[K";
static const char ASK_IDENTITY[] = "\033[c";

/* A terminal that reports its cursor follows ECMA-48, and so ignores a mode that it lacks. */
static void add_mode(const Connection *connection, const char *mode, Buffer *out)
{
    if (connection->abilities.pacing.can_ask)
        buffer_add(out, mode);
}

static void add_farewell(const Connection *connection, Buffer *out)
{
    add_mode(connection, connection->mouse ? DRAGS_OFF : "", out);
    add_mode(connection, UNMARK_PASTES, out);
    keys_leave(connection->keys);
    painter_leave(connection->painter, out);
}

bool connection_open(Connection *connection, const Preferences *preferences, const char **why)
{
    const char *terminal = getenv("TERM");
    terminal = terminal ? terminal : "";
    *connection = (Connection){.mouse = preferences->mouse};
    *why = "standard output is not a terminal";
    if (!tty_open(!preferences->kiosk))
        return false;
    connection->abilities = abilities_detect(preferences, terminal, tty_line_rate());
    if (!painter_has_unicode()) {
        connection->abilities.has_unicode = false;
        connection->abilities.glyphs = GLYPHS_ASCII;
    }
    connection->painter = painter_create(terminal, connection->abilities.wants_colour, why);
    if (!connection->painter) {
        tty_close();
        return false;
    }
    connection->mouse &= painter_has_mouse(connection->painter);
    connection->keys = keys_create(painter_feed(connection->painter), connection->mouse);
    if (!preferences->glyphs_are_chosen && connection->abilities.glyphs == GLYPHS_BRAILLE &&
        connection->abilities.line_drawing && painter_has_colour(connection->painter))
        connection->abilities.glyphs = GLYPHS_SOLID;
    connection->abilities.pacing.can_ask = painter_question(connection->painter) != NULL;

    /* A rehearsal, which yields the bytes that a crash must write. It also stops curses from
     * flushing after every move, as it does until it has left the screen once. */
    Buffer rehearsal = {0};
    painter_usual_size(connection->painter, &connection->width, &connection->height);
    keys_enter(connection->keys);
    painter_enter(connection->painter, connection->width, connection->height, &rehearsal);
    buffer_clear(&rehearsal);
    add_farewell(connection, &rehearsal);
    tty_set_reset_sequence(&rehearsal);
    buffer_free(&rehearsal);
    return true;
}

void connection_close(Connection *connection)
{
    keys_destroy(connection->keys);
    painter_destroy(connection->painter);
    buffer_free(&connection->pending);
    tty_close();
}

/* Everything in `pending` from `start` on becomes one parcel. */
static void dispatch(Connection *connection, size_t start)
{
    if (pacer_asks(&connection->pacer))
        buffer_add(&connection->pending, painter_question(connection->painter));
    pacer_sent(&connection->pacer, clock_now(), connection->pending.length - start);
    connection->is_lost |= !tty_write(&connection->pending);
}

void connection_clear(Connection *connection)
{
    tty_size(&connection->width, &connection->height);
    connection->width =
        connection->width < SCREEN_MOST_CELLS ? connection->width : SCREEN_MOST_CELLS;
    connection->height =
        connection->height < SCREEN_MOST_CELLS ? connection->height : SCREEN_MOST_CELLS;
    const size_t start = connection->pending.length;
    keys_enter(connection->keys);
    painter_enter(connection->painter, connection->width, connection->height, &connection->pending);
    add_mode(connection, connection->mouse ? DRAGS_ON : "", &connection->pending);
    add_mode(connection, MARK_PASTES, &connection->pending);
    add_mode(connection,
             connection->abilities.glyphs != GLYPHS_ASCII && !connection->synchronizes
                 ? ASK_ABOUT_FRAMES
                 : "",
             &connection->pending);
    add_mode(connection, painter_has_many_colours(connection->painter) ? ASK_BACKGROUND : "",
             &connection->pending);
    dispatch(connection, start);
}

void connection_enter(Connection *connection)
{
    tty_make_raw();
    connection->is_leaving = false;
    pacer_init(&connection->pacer, connection->abilities.pacing);
    dispatch(connection, connection->pending.length); /* a bare question measures the round trip */
    connection_clear(connection);
}

static void ignore_input(void *context, Input input)
{
}

void connection_leave(Connection *connection)
{
    const double start = clock_now();
    connection->is_leaving = true;
    add_farewell(connection, &connection->pending);
    while (!connection->is_lost) {
        const bool expects_reply =
            connection->pacer.has_replied
                ? pacer_owed(&connection->pacer) + connection->pacer.probes > 0
                : connection->pacer.count > 0;
        const bool is_patient =
            (connection->pacer.has_replied && pacer_owed(&connection->pacer) > 0) ||
            connection->pending.length > 0;
        const double deadline = start + (is_patient ? DRAIN_LIMIT : DRAIN_LIMIT_IF_SILENT);
        if ((!expects_reply && connection->pending.length == 0) || clock_now() >= deadline)
            break;
        connection_wait(connection, deadline, ignore_input, NULL);
    }
    tty_restore();
}

double connection_ready_at(Connection *connection, double now)
{
    if (pacer_wants_bare_question(&connection->pacer))
        dispatch(connection, connection->pending.length);
    return connection->pending.length > 0 ? INFINITY : pacer_ready_at(&connection->pacer, now);
}

bool connection_send(Connection *connection, const Screen *screen, bool in_colour, int urgent_row,
                     size_t *sent)
{
    const size_t start = connection->pending.length;
    const size_t most = pacer_parcel_bytes(&connection->pacer);
    buffer_add(&connection->pending, connection->synchronizes ? BEGIN_FRAME : "");
    const size_t body = connection->pending.length;
    const bool whole = painter_paint(connection->painter, screen, in_colour, urgent_row, most,
                                     &connection->pending);
    if (connection->pending.length == body) {
        connection->pending.length = start;
    } else {
        buffer_add(&connection->pending, connection->synchronizes ? END_FRAME : "");
        *sent += connection->pending.length - start;
        dispatch(connection, start);
    }
    return whole;
}

typedef struct {
    Connection *connection;
    InputHandler *handler;
    void *context;
    bool asks_to_suspend;
} Listening;

static void hear(void *context, TerminalEvent event, Input input)
{
    Listening *listening = context;
    Connection *connection = listening->connection;
    switch (event) {
    case EVENT_INPUT:
        if (tty_is_suspend_key(input.key))
            listening->asks_to_suspend = true;
        else
            listening->handler(listening->context, input);
        break;
    case EVENT_CURSOR:
        pacer_replied(&connection->pacer, connection->heard_at);
        break;
    case EVENT_IDENTITY:
        pacer_probe_returned(&connection->pacer, connection->heard_at);
        break;
    case EVENT_BACKGROUND:
        painter_set_background(connection->painter, (int)input.key);
        connection->needs_repaint = true;
        break;
    case EVENT_SYNCHRONIZES:
        connection->synchronizes = true;
        break;
    case EVENT_NONE:
        break;
    }
}

WaitResult connection_wait(Connection *connection, double deadline, InputHandler *handler,
                           void *context)
{
    Listening listening = {connection, handler, context, false};
    const bool expects_reply = connection->pacer.has_replied && connection->pacer.count > 0;
    const double escape_due =
        keys_are_waiting(connection->keys)
            ? connection->heard_at + (expects_reply ? ESCAPE_DELAY_FOR_REPLY : ESCAPE_DELAY)
            : INFINITY;
    const double probe_due = connection->pending.length > 0 || connection->is_leaving
                                 ? INFINITY
                                 : pacer_probe_at(&connection->pacer);
    WaitResult result = tty_wait(lesser(deadline, lesser(escape_due, probe_due)) - clock_now(),
                                 connection->pending.length > 0);
    if (!result.readable && clock_now() >= probe_due) {
        buffer_add(&connection->pending, ASK_IDENTITY);
        pacer_probed(&connection->pacer, clock_now());
    }
    connection->is_lost |= !tty_write(&connection->pending);
    if (result.readable) {
        char bytes[256];
        size_t count = 0;
        connection->is_lost |= !tty_read(bytes, sizeof bytes, &count);
        connection->heard_at = clock_now();
        keys_take(connection->keys, bytes, count, hear, &listening);
    } else if (clock_now() >= escape_due) {
        keys_give_up(connection->keys, hear, &listening);
    }
    result.suspended_by_key = listening.asks_to_suspend;
    return result;
}
