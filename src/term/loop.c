#include "term/loop.h"

#include "term/clock.h"
#include "term/keys.h"
#include "term/pacer.h"
#include "term/painter.h"

#include <signal.h>

/* In seconds. */
static const double WORK_BURST = 0.008;   /* between looks at the keyboard */
static const double LONGEST_STEP = 0.1;   /* of the clock, however low the frame rate */
static const double LONGEST_CATCH_UP = 1; /* after the process was held up */
static const double ESCAPE_DELAY = 0.1;
static const double ESCAPE_DELAY_FOR_REPLY = 1.5; /* when it may be the start of a split reply */
static const double DRAIN_LIMIT = 5;
static const double DRAIN_LIMIT_IF_SILENT = 0.4;

/* In bytes a second, for when replies cannot show the link's speed. */
static const double REMOTE_BUDGET = 6000;
static const double LOCAL_BUDGET = 50000;

static const double KIOSK_SHARE = 0.25; /* of a core */

/* Presses, drags, and the form of report that has room for any column. */
static const char MOUSE_ON[] = "\033[?1000h\033[?1002h\033[?1006h";
static const char MOUSE_OFF[] = "\033[?1006l\033[?1002l\033[?1000l";
static const char MARK_PASTES[] = "\033[?2004h";
static const char UNMARK_PASTES[] = "\033[?2004l";
static const char BEGIN_FRAME[] = "\033[?2026h";
static const char END_FRAME[] = "\033[?2026l";
/* A terminal that misreads one of these two prints its last letter, which is then erased. */
static const char ASK_ABOUT_FRAMES[] = "\033[?2026$p\r\033[K";
static const char ASK_BACKGROUND[] = "\033]11;?\033\\\r\033[K";
static const char ASK_IDENTITY[] = "\033[c";
static const char ASK_CURSOR[] = "\033[6n";

typedef struct {
    App *app;
    const Preferences *preferences;

    /* The conversation with the terminal: paced output one way, keys and replies the other. */
    Abilities abilities; /* with the present size */
    Pacer pacer;
    Keys keys;
    Buffer pending;    /* what the device has not yet taken */
    double heard_at;   /* the time of the last byte */
    bool synchronizes; /* the terminal can show a frame all at once */
    bool is_leaving, asks_to_suspend;

    Quality quality;
    Screen screen;
    double stepped_at, drawn_at, rests_until;
    bool has_work, was_moving;
    bool is_stale;   /* the world has moved since the screen was drawn */
    bool is_urgent;  /* the user has done something since then */
    bool is_sending; /* the screen has yet to go from `next_row` down */
    int next_row;
    size_t frame_bytes;
} Loop;

/* A terminal that reports its cursor follows ECMA-48, and so ignores a sequence that it lacks. */
static void add_if(Loop *loop, bool is_wanted, const char *sequence)
{
    if (is_wanted && loop->abilities.reports_cursor)
        buffer_add(&loop->pending, sequence);
}

/* All that is pending from `start` on becomes one packet. */
static void send_packet(Loop *loop, size_t start)
{
    add_if(loop, pacer_asks(&loop->pacer), ASK_CURSOR);
    pacer_sent(&loop->pacer, clock_now(), loop->pending.length - start);
    tty_write(&loop->pending);
}

static void add_setup(Loop *loop)
{
    keys_set_keypad(true);
    painter_enter(loop->abilities.width, loop->abilities.height, &loop->pending);
    buffer_add(&loop->pending, loop->abilities.has_mouse ? MOUSE_ON : "");
    add_if(loop, true, MARK_PASTES);
    add_if(loop, loop->abilities.glyphs != GLYPHS_ASCII && !loop->synchronizes, ASK_ABOUT_FRAMES);
    add_if(loop, loop->abilities.colours >= 256, ASK_BACKGROUND);
}

static void add_teardown(Loop *loop)
{
    buffer_add(&loop->pending, loop->abilities.has_mouse ? MOUSE_OFF : "");
    add_if(loop, true, UNMARK_PASTES);
    keys_set_keypad(false);
    painter_leave(&loop->pending);
}

/* Blanks the screen at the terminal's present size. */
static void clear_terminal(Loop *loop)
{
    const size_t start = loop->pending.length;
    tty_make_raw();
    tty_size(&loop->abilities.width, &loop->abilities.height);
    add_setup(loop);
    send_packet(loop, start);
    loop->is_urgent = true;
    loop->stepped_at = clock_now();
}

static void enter_terminal(Loop *loop)
{
    const Abilities *abilities = &loop->abilities;
    Pacer *pacer = &loop->pacer;
    /* A multiplexer on the server replies for itself, which says nothing about the link. */
    *pacer = (Pacer){
        .limit = abilities->is_remote && abilities->is_multiplexed ? REMOTE_BUDGET : INFINITY,
        .fallback = lesser(abilities->is_remote ? REMOTE_BUDGET : LOCAL_BUDGET, tty_line_rate()),
        .can_ask = abilities->reports_cursor};
    if (loop->preferences->kilobits > 0)
        pacer->limit = pacer->fallback = loop->preferences->kilobits * 125;
    tty_make_raw();
    loop->is_leaving = loop->asks_to_suspend = false;
    send_packet(loop, loop->pending.length); /* a lone query measures the round trip */
    clear_terminal(loop);
}

/* Waits until the deadline, input or a signal, and hands any input to the keys' listener. Returns
 * the signal, or 0. */
static int wait_until(Loop *loop, double deadline)
{
    Pacer *pacer = &loop->pacer;
    const bool awaits_reply = pacer->has_replied && !pacer->has_given_up && pacer_owed(pacer) > 0;
    const double delay = awaits_reply ? ESCAPE_DELAY_FOR_REPLY : ESCAPE_DELAY;
    const double escape_due = keys_hold_escape(&loop->keys) ? loop->heard_at + delay : INFINITY;
    const bool is_writing = loop->pending.length > 0;
    const double probe_due = is_writing || loop->is_leaving ? INFINITY : pacer_probe_at(pacer);
    const TtyInput input =
        tty_wait(lesser(deadline, lesser(escape_due, probe_due)) - clock_now(), is_writing);
    if (input.count == 0 && clock_now() >= probe_due) {
        buffer_add(&loop->pending, ASK_IDENTITY);
        pacer_probed(pacer, clock_now());
    }
    tty_write(&loop->pending);
    if (input.count > 0)
        loop->heard_at = clock_now();
    else if (clock_now() >= escape_due)
        keys_release_escape(&loop->keys);
    for (size_t i = 0; i < input.count; i++)
        keys_take(&loop->keys, input.bytes[i]);
    return input.signal;
}

/* Waits for the replies that are still on their way, since the shell must not get them. */
static void leave_terminal(Loop *loop)
{
    const Pacer *pacer = &loop->pacer;
    const double start = clock_now();
    loop->is_leaving = true;
    add_teardown(loop);
    for (int number = 0; number != SIGHUP;) {
        const bool is_busy =
            loop->pending.length > 0 || (pacer->has_replied && pacer_owed(pacer) > 0);
        const bool may_reply =
            pacer->has_replied ? pacer->probes > 0 : pacer_owed(pacer) > 0 && !pacer->has_given_up;
        const double deadline = start + (is_busy ? DRAIN_LIMIT : DRAIN_LIMIT_IF_SILENT);
        if ((!is_busy && !may_reply) || clock_now() >= deadline)
            break;
        number = wait_until(loop, deadline);
    }
    tty_restore();
}

/* Returns NULL, or a sentence that says why there is no usable terminal. */
static const char *open_terminal(Loop *loop)
{
    const Preferences *preferences = loop->preferences;
    Abilities *abilities = &loop->abilities;
    const char *terminal = getenv("TERM");
    terminal = terminal ? terminal : "";
    if (!tty_open(!preferences->kiosk))
        return "standard output is not a terminal, so the scene cannot be played";
    *abilities = abilities_detect(preferences, terminal);
    const char *refusal = painter_open(terminal, abilities);
    if (refusal)
        return refusal;
    if (!preferences->glyphs_are_chosen && abilities->glyphs == GLYPHS_BRAILLE &&
        abilities->line_drawing && abilities->colours >= 8)
        abilities->glyphs = GLYPHS_SOLID;
    loop->quality =
        (Quality){preferences->fps, abilities->glyphs != GLYPHS_ASCII,
                  .has_colour = abilities->colours >= 8 && preferences->colour == COLOUR_AUTO};

    /* A dry run gives the bytes that a crash must write. It also stops curses from flushing after
     * every move, as it does until it has left the screen once. */
    add_setup(loop);
    buffer_clear(&loop->pending);
    add_teardown(loop);
    tty_set_teardown(loop->pending);
    loop->pending = (Buffer){0};
    return NULL;
}

static void work(Loop *loop)
{
    const double start = clock_now();
    const double until = start + WORK_BURST;
    do
        loop->has_work = app_work(loop->app);
    while (loop->has_work && clock_now() < until);
    loop->is_stale = true;
    if (loop->preferences->kiosk && loop->has_work)
        loop->rests_until = start + (clock_now() - start) / KIOSK_SHARE;
}

static void take_key(Loop *loop, Input input)
{
    if (!app_is_playing(loop->app))
        loop->stepped_at = clock_now();
    if (input.key == INPUT_CONTROL_L)
        clear_terminal(loop);
    else
        app_input(loop->app, input);
    work(loop); /* so that the next key in a burst finds this one done */
    loop->is_urgent = true;
}

static void take_input(void *context, Input input)
{
    Loop *loop = context;
    if (input.key == REPLY_CURSOR) {
        pacer_replied(&loop->pacer, loop->heard_at);
    } else if (input.key == REPLY_IDENTITY) {
        pacer_probe_returned(&loop->pacer, loop->heard_at);
    } else if (input.key == REPLY_BACKGROUND) {
        painter_set_background(input.column);
        loop->is_urgent = true;
    } else if (input.key == REPLY_SYNCHRONIZES) {
        loop->synchronizes = true;
    } else if (tty_is_suspend_key(input.key)) {
        loop->asks_to_suspend = true;
    } else if (!loop->is_leaving && !loop->app->has_quit) {
        take_key(loop, input);
    }
}

static void draw(Loop *loop, double now)
{
    static const char *const NOTES[] = {
        [QUALITY_ASCII] = "slow link: ASCII", [QUALITY_PLAIN_ASCII] = "slow link: plain ASCII"};
    const Abilities *abilities = &loop->abilities;
    Screen *screen = &loop->screen;
    const bool moving = app_is_playing(loop->app);
    const bool adapts =
        moving && !loop->preferences->glyphs_are_chosen && !loop->app->has_own_glyphs;
    const QualityLevel level = adapts ? loop->quality.level : QUALITY_FULL;
    /* Such a frame redraws everything, so its size says nothing about the usual cost of a frame. */
    if (moving != loop->was_moving || loop->is_urgent)
        loop->quality.frames = 0;
    screen_reset(screen, abilities->width, abilities->height);
    screen->has_colour = level != QUALITY_PLAIN_ASCII && abilities->colours >= 8;
    screen->ascii_only = !abilities->has_unicode;
    screen->line_drawing = abilities->line_drawing;
    app_set_display(loop->app, (Display){screen->width, screen->height,
                                         level == QUALITY_FULL ? abilities->glyphs : GLYPHS_ASCII,
                                         abilities->has_unicode, .link_note = NOTES[level]});
    app_draw(loop->app, screen);
    app_was_seen(loop->app);
    loop->was_moving = moving;
    loop->drawn_at = now;
    loop->next_row = 0;
    loop->frame_bytes = 0;
    loop->is_stale = loop->is_urgent = false;
}

/* Sends as much of the screen as will not hold up the next key for long. Nothing is pending. */
static void send_screen(Loop *loop)
{
    Buffer *pending = &loop->pending;
    const int status_row = app_status_row(loop->screen.height);
    add_if(loop, loop->synchronizes, BEGIN_FRAME);
    const size_t body = pending->length;
    loop->next_row = painter_paint(&loop->screen, loop->next_row, status_row,
                                   pacer_packet_bytes(&loop->pacer), pending);
    loop->is_sending = loop->next_row < status_row;
    if (pending->length == body) {
        buffer_clear(pending);
        return;
    }
    add_if(loop, loop->synchronizes, END_FRAME);
    loop->frame_bytes += pending->length;
    send_packet(loop, 0);
}

/* Draws and sends whatever is due. Returns when there will next be something to do. */
static double show(Loop *loop)
{
    const double now = clock_now();
    /* The clock's steps set the rhythm, so a frame is allowed a little early rather than missed. */
    const double period = (loop->has_work ? 1 : 0.6) / loop->preferences->fps;
    const bool settled = !app_is_playing(loop->app) && !loop->has_work;
    const bool is_at_once = loop->is_urgent || loop->is_sending || settled;
    if (!loop->is_stale && !loop->is_urgent && !loop->is_sending)
        return INFINITY;
    if (pacer_wants_lone_query(&loop->pacer))
        send_packet(loop, loop->pending.length);
    const double due =
        greater(is_at_once ? now : loop->drawn_at + period,
                loop->pending.length > 0 ? INFINITY : pacer_ready_at(&loop->pacer, now));
    if (due > now)
        return due;
    if (loop->is_urgent || !loop->is_sending)
        draw(loop, now);
    send_screen(loop);
    if (!loop->is_sending && loop->was_moving)
        quality_observe(&loop->quality, now, (double)loop->frame_bytes, pacer_rate(&loop->pacer));
    return now;
}

/* Moves the app's clock on if that is due. Returns when it next will be. */
static double step_clock(Loop *loop)
{
    if (!app_is_playing(loop->app))
        return INFINITY;
    const double now = clock_now();
    const double period =
        1 / loop->preferences->fps / ceil(1 / loop->preferences->fps / LONGEST_STEP);
    if (now >= loop->stepped_at + period) {
        const double elapsed = floor((now - loop->stepped_at) / period) * period;
        app_pass_time(loop->app, lesser(elapsed, LONGEST_CATCH_UP));
        loop->stepped_at += elapsed;
        loop->has_work = true;
    }
    return loop->stepped_at + period;
}

Ending loop_run(App *app, const Preferences *preferences, PollHook *poll, double poll_period)
{
    Loop loop = {app, preferences, .keys = {take_input, .context = &loop}, .has_work = true};
    Ending ending = {open_terminal(&loop), 0};
    if (ending.refusal)
        return ending;
    enter_terminal(&loop);
    while (!app->has_quit && ending.fatal_signal == 0) {
        double next = lesser(step_clock(&loop), clock_now() + poll_period);
        if (loop.has_work && clock_now() >= loop.rests_until)
            work(&loop);
        if (!app_is_playing(app)) /* but the hook may start it */
            loop.stepped_at = clock_now();
        loop.has_work |= poll(app);
        next = lesser(next, show(&loop));
        const int number = wait_until(&loop, loop.has_work ? lesser(next, loop.rests_until) : next);
        if (number == SIGTSTP || loop.asks_to_suspend) {
            leave_terminal(&loop);
            tty_suspend(loop.asks_to_suspend);
            enter_terminal(&loop);
        } else if (number == SIGWINCH || number == SIGCONT) {
            clear_terminal(&loop);
        } else {
            ending.fatal_signal = number;
        }
    }
    leave_terminal(&loop);
    painter_close();
    tty_set_teardown((Buffer){0});
    buffer_free(&loop.pending);
    screen_free(&loop.screen);
    return ending;
}
