/* draw and record: an app's screens as text, SVG, an asciicast, or a worksheet in HTML. */
#include "app/state/step_text.h"
#include "base/unicode.h"
#include "cli/commands.h"
#include "render/svg/svg.h"
#include "term/painter.h"

#include <stdio.h>

static Display figure_display(void)
{
    return (Display){options.columns, options.rows, GLYPHS_SOLID, true, .is_figure = true};
}

static void draw_screen(App *app, Display display, Screen *screen)
{
    screen_reset(screen, display.width, display.height);
    app_set_display(app, display);
    app_draw(app, screen);
}

static void add_svg_frame(Svg *svg, App *app, Display display, double time)
{
    Screen screen = {.line_drawing = true, .has_colour = true, .figure = &(Figure){.path_end = 0}};
    draw_screen(app, display, &screen);
    svg_add_frame(svg, &screen, time);
    screen_free(&screen);
}

static void write_still(App *app, Display display, Buffer *out)
{
    Svg svg = {0};
    add_svg_frame(&svg, app, display, 0);
    svg_finish(&svg, 0, out);
}

static void write_text(App *app, Buffer *out)
{
    const Abilities abilities = abilities_detect(&options.terminal, "");
    Screen screen = {.line_drawing = abilities.line_drawing};
    Display display = figure_display();
    display.glyphs = abilities.glyphs;
    display.is_figure = options.panel.given;
    draw_screen(app, display, &screen);
    screen_write(&screen, out);
    screen_free(&screen);
}

/* Writes the text to the output file or else to standard output, and frees it. */
static void write_output(Buffer *text)
{
    const char *path = options.output.given;
    const char *refusal = path ? files_save(path, text, SAVE_DURABLY) : NULL;
    progress_wipe();
    if (refusal)
        fail("%s: %s", path, refusal);
    if (!path)
        fputs(buffer_text(text), stdout);
    buffer_free(text);
}

static void select_ball(App *app, const char *name)
{
    const Scene *scene = app_scene(app);
    Reference named;
    const bool is_ball =
        names_find(scene, span_of(name), &named) != NAME_UNKNOWN && named.kind == OBJECT_BALL;
    if (!is_ball || names_locate(scene, named).count == 0)
        fail("no ball is called '%s' at this moment; --focus takes a name like A or ball2", name);
    app_select(app, names_locate(scene, named).first);
}

void draw_figure(Model *model)
{
    const double end = runner_begin(model).high;
    App *app = create_app(model);
    Buffer text = {0};
    if (!options.step.given)
        runner_advance_app(app, end);
    if (options.focus.given)
        select_ball(app, options.focus.given);
    if (options.panel.given) /* a step may have hidden it */
        app_show_alone(app, (Show)options.panel.number);
    if (options.output.given)
        write_still(app, figure_display(), &text);
    else
        write_text(app, &text);
    write_output(&text);
    app_destroy(app);
}

/* In seconds of a recording. */
static const double LONGEST = 3600;
static const double LAST_HOLD = 1;

typedef struct {
    App *app;
    Display display;
    double period, time;
    size_t frames;
    bool is_cast; /* an asciicast goes straight into `text`, and otherwise the frames go in `svg` */
    Buffer text;
    Svg svg;
} Recording;

static void add_event(Recording *recording, char type, const char *text)
{
    buffer_printf(&recording->text, "[%.3f, \"%c\", \"", recording->time, type);
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            buffer_printf(&recording->text, "\\u%04x", (unsigned)*text);
        else
            buffer_add_bytes(&recording->text, text, 1);
    }
    buffer_add(&recording->text, "\"]\n");
}

static void begin_cast(Recording *recording)
{
    static const char TERMINAL[] = "screen-256color"; /* every player knows its few sequences */
    Display *display = &recording->display;
    Buffer bytes = {0};
    /* Curses takes its first size from these, and would set a scrolling region to suit. */
    setenv("COLUMNS", line_of("%d", display->width).text, 1);
    setenv("LINES", line_of("%d", display->height).text, 1);
    const char *refusal = painter_open(TERMINAL, &(Abilities){.wants_colour = true});
    if (refusal)
        fail("%s", refusal);
    if (options.terminal.glyphs_are_chosen)
        display->glyphs = options.terminal.glyphs;
    painter_set_background(0); /* the players of recordings are dark */
    painter_enter(display->width, display->height, &bytes);
    buffer_printf(&recording->text, "{\"version\": 2, \"width\": %d, \"height\": %d}\n",
                  display->width, display->height);
    add_event(recording, 'o', buffer_text(&bytes));
    buffer_free(&bytes);
}

static void add_cast_frame(Recording *recording)
{
    Screen screen = {.line_drawing = true, .has_colour = true};
    Buffer bytes = {0};
    draw_screen(recording->app, recording->display, &screen);
    painter_paint(&screen, 0, screen.height, SIZE_MAX / 2, &bytes);
    if (bytes.length > 0)
        add_event(recording, 'o', bytes.bytes);
    buffer_free(&bytes);
    screen_free(&screen);
}

static void add_frame(Recording *recording)
{
    enum { MOST_BYTES = 256 << 20 };
    Svg *svg = &recording->svg;
    if (recording->is_cast)
        add_cast_frame(recording);
    else
        add_svg_frame(svg, recording->app, recording->display, recording->time);
    recording->time = (double)++recording->frames * recording->period;
    if (recording->text.length + svg->body.length + svg->definitions.length > MOST_BYTES ||
        recording->time > LONGEST)
        fail("this passes the limit of an hour or 256 MiB for a recording; end it sooner, or lower "
             "--fps or --size");
}

static void record_span(Recording *recording, Interval span)
{
    const double playback = player_playback(&recording->app->player);
    if ((span.high - span.low) / playback > LONGEST)
        fail("this passes the limit of an hour for a recording; end it sooner, or raise playback");
    for (double time = -INFINITY; time < span.high; add_frame(recording)) {
        time = lesser(span.low + recording->time * playback, span.high);
        runner_advance_app(recording->app, time);
    }
}

static void play_frame(Recording *recording)
{
    App *app = recording->app;
    if (app->mode != UI_NORMAL) /* and nobody is there to answer */
        app_input(app, (Input){.key = INPUT_ESCAPE});
    app_pass_time(app, recording->period);
    do {
        app_was_seen(app);
        runner_watch(app_model(app));
    } while (app_work(app));
    add_frame(recording);
}

/* Plays the next step of the lesson, and holds it for long enough to be read. */
static void record_step(Recording *recording)
{
    static const double READING_RATE = 25; /* cells a second */
    App *app = recording->app;
    Buffer text = {0};
    app_input(app, (Input){.key = INPUT_PAGE_DOWN});
    if (recording->is_cast)
        add_event(recording, 'm', line_of("Step %zu", app->guide.step).text);
    while (app->guide.is_busy)
        play_frame(recording);
    step_write_text(app, &text);
    const double until =
        recording->time + LAST_HOLD + utf8_width(buffer_text(&text)) / READING_RATE;
    buffer_free(&text);
    while (recording->time < until)
        play_frame(recording);
}

void record_animation(Model *model)
{
    enum { MANY_BALLS = 300, USUAL_FPS = 15, FPS_FOR_MANY = 10 };
    const bool has_end = options.until.given || options.when.given;
    const size_t steps = has_end ? 0 : model->script->step_count;
    const double usual_fps = model->scene.ball_count > MANY_BALLS ? FPS_FOR_MANY : USUAL_FPS;
    if (!has_end && steps == 0)
        fail("this scene has no steps, so say when to stop with --until or --when");
    const Interval span = runner_begin(model);
    const double fps = options.fps.given ? options.fps.number : usual_fps;
    Recording recording = {create_app(model), figure_display(), 1 / fps,
                           .is_cast = options_write_to(".cast")};
    if (recording.is_cast)
        begin_cast(&recording);
    if (has_end)
        record_span(&recording, span);
    for (size_t step = 0; step < steps; step++)
        record_step(&recording);
    recording.time += LAST_HOLD;
    if (recording.is_cast) { /* it never leaves the screen, or a player would end on a blank one */
        add_event(&recording, 'o', "\033[m");
        painter_close();
    } else {
        svg_finish(&recording.svg, recording.time, &recording.text);
    }
    write_output(&recording.text);
    app_destroy(recording.app);
}

/* No size of page is named, so that the printer's own is used. */
static const char HEAD[] =
    "<!DOCTYPE html>\n<html>\n<head>\n<meta charset='utf-8'>\n<style>\n"
    "@page { margin: 15mm }\n"
    "body { font: 11pt/1.35 sans-serif; max-width: 180mm; margin: auto }\n"
    "h1 { font-size: 16pt; margin: 0 0 3mm }\n"
    "h2 { font-size: 11pt; margin: 0; padding-top: 2mm; border-top: 1px solid }\n"
    "p { margin: 1.5mm 0; overflow-wrap: anywhere }\n"
    "section { display: flow-root; break-inside: avoid; margin-top: 3mm }\n"
    "section > svg { float: right; width: 58%; height: auto; margin: 1mm 0 0 4mm }\n"
    ".choice { padding-left: 9mm; text-indent: -9mm }\n"
    ".room { height: 30mm }\n"
    "#key { break-before: page; font-size: 10pt }\n"
    "#key section > svg { width: 45% }\n"
    ".answer { font-weight: bold }\n"
    ".working { padding-left: 2mm; border-left: 2px solid gray }\n"
    "</style>\n";

typedef struct {
    App *app;
    Display display;
    Buffer sheet, key;
    size_t questions;
} Worksheet;

/* Adds a user's text, escaped, between two pieces of markup. */
static void add_text(Buffer *html, const char *before, const char *text, const char *after)
{
    buffer_add(html, before);
    buffer_add_xml(html, text);
    buffer_add(html, after);
}

static void add_figure(const Worksheet *worksheet, Buffer *html)
{
    worksheet->app->showing.hides_notes = true;
    write_still(worksheet->app, worksheet->display, html);
}

static void add_parts(Buffer *html, const StepText *text, PartKind kind, const char *tag)
{
    for (const StepPart *part = text->parts; part < text->parts + text->count; part++)
        if (part->kind == kind)
            add_text(html, tag, part_text(text, part), "</p>\n");
}

/* Also begins the question's section of the key, which the next step completes. */
static void add_question(Worksheet *worksheet, const Step *step, const StepText *text)
{
    Buffer *sheet = &worksheet->sheet;
    buffer_printf(sheet, "<section>\n<h2>Question %zu</h2>\n", ++worksheet->questions);
    buffer_printf(&worksheet->key, "<section>\n<h2>Answer %zu</h2>\n", worksheet->questions);
    add_parts(sheet, text, PART_TEXT, "<p>");
    add_figure(worksheet, sheet);
    for (const StepPart *part = text->parts; part < text->parts + text->count; part++) {
        const int letter = 'a' + (int)part->choice;
        if (part->kind == PART_CHOICE)
            add_text(sheet, line_of("<p class='choice'>☐ %c) ", letter).text, part_text(text, part),
                     "</p>\n");
        if (part->kind == PART_CHOICE && step->right >> part->choice & 1)
            add_text(&worksheet->key, line_of("<p class='answer'>%c) ", letter).text,
                     part_text(text, part), "</p>\n");
    }
    buffer_printf(sheet, "<p>%s</p>\n<div class='room'></div>\n",
                  step->guess != 0 ? "Show your working." : "Give your reason.");
    if (step->guess != 0) {
        const Expression guess = step_guess(app_script(worksheet->app), step);
        add_text(sheet, "<p>Answer: ______________ ", number_unit(guess.unit.text).text, "</p>\n");
    }
    buffer_add(sheet, "</section>\n");
}

/* What comes before the first question introduces the sheet. Any later explanation might give an
 * answer away, so it goes in the key. */
static void add_explanation(Worksheet *worksheet, const Step *before, const StepText *text)
{
    Buffer *html = worksheet->questions > 0 ? &worksheet->key : &worksheet->sheet;
    if (!step_asks(before))
        buffer_add(html, "<section>\n");
    if (before->guess != 0)
        add_parts(html, text, PART_RIGHT, "<p class='answer'>");
    add_figure(worksheet, html);
    add_parts(html, text, PART_TEXT, "<p>");
    add_parts(html, text, PART_WORKING, "<p class='working'>");
    buffer_add(html, "</section>\n");
}

/* A challenge needs the sliders, and is left out. */
static void add_step(Worksheet *worksheet, size_t number)
{
    const Step step = app_step(worksheet->app, number);
    const Step before = app_step(worksheet->app, number - 1);
    StepText text = step_text(worksheet->app, SCREEN_MOST_CELLS, SCREEN_MOST_CELLS);
    if (step_asks(&before) || (!step_asks(&step) && step.goal == 0))
        add_explanation(worksheet, &before, &text);
    if (step_asks(&step))
        add_question(worksheet, &step, &text);
    if (step_asks(&step) && number == app_script(worksheet->app)->step_count)
        buffer_add(&worksheet->key, "</section>\n");
    buffer_free(&text.text);
}

void draw_worksheet(Model *model)
{
    Worksheet worksheet = {create_app(model), .display = figure_display()};
    Buffer *page = &worksheet.sheet;
    const Line title = line_of("%s", app_title(worksheet.app));
    if (!options.size.given) { /* a figure's labels are then about 8 points high on paper */
        worksheet.display.width = 64;
        worksheet.display.height = 20;
    }
    app_set_display(worksheet.app, worksheet.display);
    buffer_add(page, HEAD);
    add_text(page, "<title>", title.text, "</title>\n</head>\n<body>\n");
    add_text(page, "<h1>", title.text, "</h1>\n");
    buffer_add(page, "<p>Name: ______________________________ Date: ______________</p>\n");
    for (size_t step = 1; step <= app_script(worksheet.app)->step_count; step++) {
        go_to_step(worksheet.app, step);
        add_step(&worksheet, step);
    }
    if (worksheet.questions == 0)
        fail("a worksheet needs a step with a choice or a guess, and this scene has none");
    add_text(page, "<div id='key'>\n<h1>Key: ", title.text, "</h1>\n");
    buffer_printf(page, "%s</div>\n</body>\n</html>\n", buffer_text(&worksheet.key));
    write_output(page);
    buffer_free(&worksheet.key);
    app_destroy(worksheet.app);
}
