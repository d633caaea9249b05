#include "term/link.h"

#include "term/clock.h"

/* In seconds. */
static const double ESCAPE_DELAY = 0.1;
static const double ESCAPE_DELAY_FOR_REPLY = 1.5; /* when it may be the start of a split reply */
static const double DRAIN_LIMIT = 5;
static const double DRAIN_LIMIT_IF_SILENT = 0.4;

/* Report presses and drags, in the form that has no limit on columns. */
static const char MOUSE_ON[] = "\033[?1000h\033[?1002h\033[?1006h";
static const char MOUSE_OFF[] = "\033[?1006l\033[?1002l\033[?1000l";

static void add_farewell(const Link *link, Buffer *out)
{
    if (link->mouse)
        buffer_add(out, MOUSE_OFF);
    painter_leave(link->painter, out);
}

bool link_open(Link *link, const Preferences *preferences, const char **why)
{
    const char *terminal = getenv("TERM");
    terminal = terminal ? terminal : "";
    *link = (Link){.mouse = preferences->mouse};
    *why = "standard output is not a terminal";
    if (!tty_open(!preferences->kiosk))
        return false;
    link->abilities = abilities_detect(preferences, terminal, tty_line_rate());
    if (!painter_has_unicode()) {
        link->abilities.has_unicode = false;
        link->abilities.glyphs = GLYPHS_ASCII;
    }
    link->painter = painter_create(terminal, link->abilities.wants_colour, why);
    if (!link->painter) {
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
    painter_enter(link->painter, link->width, link->height, &rehearsal);
    buffer_clear(&rehearsal);
    add_farewell(link, &rehearsal);
    tty_set_last_words(&rehearsal);
    buffer_free(&rehearsal);
    return true;
}

void link_close(Link *link)
{
    painter_destroy(link->painter);
    buffer_free(&link->pending);
    tty_close();
}

/* Everything in `pending` from `start` on becomes one parcel. */
static void dispatch(Link *link, size_t start)
{
    if (pacer_asks(&link->pacer))
        buffer_add(&link->pending, painter_question(link->painter));
    pacer_sent(&link->pacer, clock_now(), link->pending.length - start);
    link->is_lost |= !tty_write(&link->pending) || link->pending.failed;
}

void link_clear(Link *link)
{
    tty_size(&link->width, &link->height);
    link->width = link->width < SCREEN_MOST_CELLS ? link->width : SCREEN_MOST_CELLS;
    link->height = link->height < SCREEN_MOST_CELLS ? link->height : SCREEN_MOST_CELLS;
    const size_t start = link->pending.length;
    painter_enter(link->painter, link->width, link->height, &link->pending);
    if (link->mouse)
        buffer_add(&link->pending, MOUSE_ON);
    dispatch(link, start);
}

void link_enter(Link *link)
{
    tty_make_raw();
    link->keys = (KeyReader){.count = 0};
    pacer_init(&link->pacer, link->abilities.pacing);
    dispatch(link, link->pending.length); /* a bare question measures the round trip */
    link_clear(link);
}

static void ignore_input(void *context, Input input)
{
}

void link_leave(Link *link)
{
    const double start = clock_now();
    add_farewell(link, &link->pending);
    while (!link->is_lost) {
        const bool expects_reply =
            link->pacer.has_replied ? pacer_owed(&link->pacer) > 0 : link->pacer.count > 0;
        const bool is_patient = link->pacer.has_replied || link->pending.length > 0;
        const double deadline = start + (is_patient ? DRAIN_LIMIT : DRAIN_LIMIT_IF_SILENT);
        if ((!expects_reply && link->pending.length == 0) || clock_now() >= deadline)
            break;
        link_wait(link, deadline, ignore_input, NULL);
    }
    tty_restore();
}

double link_ready_at(Link *link, double now)
{
    if (pacer_wants_bare_question(&link->pacer))
        dispatch(link, link->pending.length);
    return link->pending.length > 0 ? INFINITY : pacer_ready_at(&link->pacer, now);
}

bool link_send(Link *link, const Screen *screen, bool in_colour, int urgent_row, size_t *sent)
{
    const size_t start = link->pending.length;
    const size_t most = pacer_parcel_bytes(&link->pacer);
    const bool whole =
        painter_paint(link->painter, screen, in_colour, urgent_row, most, &link->pending);
    if (link->pending.length > start) {
        *sent += link->pending.length - start;
        dispatch(link, start);
    }
    return whole;
}

static void listen_to_terminal(Link *link, InputHandler *handler, void *context)
{
    char bytes[256];
    size_t count = 0;
    link->is_lost |= !tty_read(bytes, sizeof bytes, &count);
    link->heard_at = clock_now();
    for (size_t i = 0; i < count;) {
        Input input;
        bool again = false;
        const Heard heard = keys_take(&link->keys, bytes[i], &input, &again);
        if (heard == HEARD_REPLY)
            pacer_replied(&link->pacer, link->heard_at);
        else if (heard == HEARD_INPUT)
            handler(context, input);
        i += !again;
    }
}

Wakening link_wait(Link *link, double deadline, InputHandler *handler, void *context)
{
    const bool expects_reply = link->pacer.has_replied && link->pacer.count > 0;
    const double escape_due =
        keys_holds_escape(&link->keys)
            ? link->heard_at + (expects_reply ? ESCAPE_DELAY_FOR_REPLY : ESCAPE_DELAY)
            : INFINITY;
    const Wakening wakening =
        tty_wait(lesser(deadline, escape_due) - clock_now(), link->pending.length > 0);
    link->is_lost |= !tty_write(&link->pending);
    if (wakening.readable)
        listen_to_terminal(link, handler, context);
    else if (clock_now() >= escape_due)
        handler(context, keys_release_escape(&link->keys));
    return wakening;
}
