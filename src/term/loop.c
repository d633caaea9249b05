#include "term/loop.h"

#include "term/clock.h"
#include "term/connection.h"
#include "term/pacer.h"

#include <signal.h>

/* In seconds. */
static const double WORK_BURST = 0.008;   /* between looks at the keyboard */
static const double LONGEST_STEP = 0.1;   /* of the clock, however low the frame rate */
static const double LONGEST_CATCH_UP = 1; /* after the process was held up */

static const double KIOSK_SHARE = 0.25; /* of a core */

typedef struct {
    App *app;
    const Preferences *preferences;
    Connection connection;
    Quality quality;
    Screen screen;
    double stepped_at, drawn_at, rests_until;
    bool has_work;
    bool is_stale;   /* the world has moved since the screen was drawn */
    bool is_urgent;  /* the user has done something since then */
    bool is_sending; /* part of the screen has yet to go */
    bool in_colour, was_moving;
    size_t frame_bytes;
} Loop;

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

/* Returns when it is next due. */
static double poll_hook(Loop *loop, const PollHook *hook)
{
    if (!hook)
        return INFINITY;
    const bool was_playing = app_is_playing(loop->app);
    loop->has_work |= hook->poll(hook->context, loop->app);
    if (!was_playing)
        loop->stepped_at = clock_now();
    return clock_now() + hook->period;
}

static void take_input(void *context, Input input)
{
    Loop *loop = context;
    if (app_has_quit(loop->app))
        return;
    if (!app_is_playing(loop->app))
        loop->stepped_at = clock_now();
    if (input.key == INPUT_CONTROL_L)
        connection_clear(&loop->connection);
    else
        app_input(loop->app, input);
    work(loop); /* so that the next key in a burst finds this one done */
    loop->is_urgent = true;
}

static void draw(Loop *loop, double now)
{
    static const char *const NOTES[] = {
        [QUALITY_ASCII] = "slow link: ASCII", [QUALITY_PLAIN_ASCII] = "slow link: plain ASCII"};
    const Abilities *abilities = &loop->connection.abilities;
    const bool moving = app_is_playing(loop->app);
    const bool adapts =
        moving && !loop->preferences->glyphs_are_chosen && !app_has_own_glyphs(loop->app);
    const QualityLevel level = adapts ? loop->quality.level : QUALITY_FULL;
    screen_reset(&loop->screen, loop->connection.width, loop->connection.height);
    const Display display = {loop->screen.width, loop->screen.height,
                             level == QUALITY_FULL ? abilities->glyphs : GLYPHS_ASCII,
                             abilities->has_unicode, .link_note = NOTES[level]};
    if (moving != loop->was_moving || loop->is_urgent)
        quality_skip_frame(&loop->quality);

    loop->screen.has_colour =
        level != QUALITY_PLAIN_ASCII && painter_has_colour(loop->connection.painter);
    loop->screen.ascii_only = !abilities->has_unicode;
    loop->screen.line_drawing = abilities->line_drawing;
    app_set_display(loop->app, display);
    app_draw(loop->app, &loop->screen);
    app_was_seen(loop->app);
    painter_start_over(loop->connection.painter);
    loop->in_colour = level != QUALITY_PLAIN_ASCII;
    loop->was_moving = moving;
    loop->drawn_at = now;
    loop->frame_bytes = 0;
    loop->is_stale = loop->is_urgent = false;
    loop->is_sending = true;
}

/* Draws and sends whatever is due. Returns when there will next be something to do. */
static double show(Loop *loop)
{
    const double now = clock_now();
    const double period = 1 / loop->preferences->fps;
    /* The clock's steps set the rhythm, so a frame is allowed a little early rather than missed. */
    const bool settled = !app_is_playing(loop->app) && !loop->has_work;
    double due =
        loop->is_stale ? loop->drawn_at + (loop->has_work ? period : 0.6 * period) : INFINITY;
    if (loop->is_urgent || loop->is_sending || (loop->is_stale && settled))
        due = now;
    due = due < INFINITY ? greater(due, connection_ready_at(&loop->connection, now)) : due;
    if (due > now)
        return due;

    if (loop->is_urgent || !loop->is_sending)
        draw(loop, now);
    loop->is_sending = !connection_send(&loop->connection, &loop->screen, loop->in_colour,
                                        app_status_row(loop->screen.height), &loop->frame_bytes);
    if (!loop->is_sending && loop->was_moving)
        quality_observe(&loop->quality, now, (double)loop->frame_bytes,
                        pacer_rate(&loop->connection.pacer));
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

static void handle_signals(Loop *loop, WaitResult result)
{
    if (result.suspended || result.suspended_by_key) {
        connection_leave(&loop->connection);
        tty_suspend(result.suspended_by_key);
        connection_enter(&loop->connection);
    } else if (result.continued || result.resized) {
        tty_make_raw();
        connection_clear(&loop->connection);
    } else {
        return;
    }
    loop->stepped_at = clock_now();
    loop->is_urgent = true;
}

Ending loop_run(App *app, const Preferences *preferences, const PollHook *hook)
{
    Loop loop = {.app = app, .preferences = preferences, .has_work = true, .is_urgent = true};
    Ending ending = {NULL, 0};
    if (!connection_open(&loop.connection, preferences, &ending.refusal))
        return ending;
    ending.refusal = NULL;
    quality_init(&loop.quality, preferences->fps, loop.connection.abilities.glyphs != GLYPHS_ASCII,
                 painter_has_colour(loop.connection.painter) && preferences->colour == COLOUR_AUTO);
    connection_enter(&loop.connection);
    loop.stepped_at = clock_now();

    while (!app_has_quit(app) && !loop.connection.is_lost && ending.fatal_signal == 0) {
        const double next_step = step_clock(&loop);
        if (loop.has_work && clock_now() >= loop.rests_until)
            work(&loop);
        const double next_visit = poll_hook(&loop, hook);
        const double next_show = show(&loop);
        const double next_work = loop.has_work ? loop.rests_until : INFINITY;
        const WaitResult result = connection_wait(
            &loop.connection, lesser(lesser(next_step, next_show), lesser(next_visit, next_work)),
            take_input, &loop);
        ending.fatal_signal = result.fatal_signal;
        handle_signals(&loop, result);
        loop.is_urgent |= loop.connection.needs_repaint;
        loop.connection.needs_repaint = false;
    }
    if (loop.connection.is_lost && ending.fatal_signal == 0)
        ending.fatal_signal = SIGHUP;
    connection_leave(&loop.connection);
    connection_close(&loop.connection);
    screen_free(&loop.screen);
    return ending;
}
