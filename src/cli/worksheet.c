#include "cli/worksheet.h"

#include "app/state/step_text.h"
#include "cli/figures.h"
#include "cli/output.h"
#include "cli/play.h"

#include <string.h>

/* In cells. A figure's labels are then about 8 points high on paper. */
enum { FIGURE_COLUMNS = 64, FIGURE_ROWS = 20 };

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
    Options options; /* with the figures' size */
    Buffer sheet, key;
    size_t questions, figures;
} Worksheet;

/* A user's text stays text. */
static void add_text(Buffer *html, const char *before, const char *text, const char *after)
{
    buffer_add(html, before);
    for (; *text; text++) {
        if (strchr("<>&", *text))
            buffer_printf(html, "&#%d;", *text);
        else
            buffer_add_bytes(html, text, 1);
    }
    buffer_add(html, after);
}

/* The ids of all the figures share one page, so each starts with its figure's number. */
static void add_figure(Worksheet *worksheet, Buffer *html)
{
    static const char *const BEFORE_ID[] = {"<g id='", "<use xlink:href='#"};
    Buffer svg = {0};
    worksheet->app->showing.hides_notes = true;
    figure_write(worksheet->app, &worksheet->options, &svg);
    worksheet->figures++;
    for (const char *next = buffer_text(&svg); *next;) {
        for (size_t i = 0; i < COUNT_OF(BEFORE_ID); i++) {
            if (strncmp(next, BEFORE_ID[i], strlen(BEFORE_ID[i])) == 0) {
                buffer_printf(html, "%sf%zu", BEFORE_ID[i], worksheet->figures);
                next += strlen(BEFORE_ID[i]);
            }
        }
        buffer_add_bytes(html, next++, 1);
    }
    buffer_free(&svg);
}

static void add_parts(Buffer *html, const StepText *text, PartKind kind, const char *tag)
{
    for (const StepPart *part = text->parts; part < text->parts + text->count; part++)
        if (part->kind == kind)
            add_text(html, tag, part_text(text, part), "</p>\n");
}

/* It also begins the question's section of the key, which the next step completes. */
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
    Expression guess;
    if (quiz_read_guess(app_model(worksheet->app)->script, step, &guess))
        add_text(sheet, "<p>Answer: ______________ ", number_unit(guess.unit.text).text, "</p>\n");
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
    if (step_asks(&step) && number == app_progress(worksheet->app, NULL).step_count)
        buffer_add(&worksheet->key, "</section>\n");
    buffer_free(&text.text);
}

static ExitStatus fill_in(Worksheet *worksheet)
{
    Options *options = &worksheet->options;
    Buffer *page = &worksheet->sheet;
    const Line title = line_of("%s", app_title(worksheet->app));
    app_set_display(worksheet->app, figure_display(options, GLYPHS_SOLID));
    buffer_add(page, HEAD);
    add_text(page, "<title>", title.text, "</title>\n</head>\n<body>\n");
    add_text(page, "<h1>", title.text, "</h1>\n");
    buffer_add(page, "<p>Name: ______________________________ Date: ______________</p>\n");
    for (size_t step = 1; step <= app_progress(worksheet->app, NULL).step_count; step++) {
        options->step = (double)step;
        if (!screens_go_to_step(worksheet->app, options))
            return EXIT_FAILED;
        add_step(worksheet, step);
    }
    if (worksheet->questions == 0)
        return fail("a worksheet needs a step with a choice or a guess, and this scene has none");
    add_text(page, "<div id='key'>\n<h1>Key: ", title.text, "</h1>\n");
    buffer_printf(page, "%s</div>\n</body>\n</html>\n", buffer_text(&worksheet->key));
    return figure_save(page, options);
}

ExitStatus worksheet_make(Model *model, const Options *options)
{
    Worksheet worksheet = {screens_create_app(model, options), *options, .questions = 0};
    if (!options->given[FLAG_SIZE]) {
        worksheet.options.columns = FIGURE_COLUMNS;
        worksheet.options.rows = FIGURE_ROWS;
    }
    const ExitStatus status = fill_in(&worksheet);
    buffer_free(&worksheet.sheet);
    buffer_free(&worksheet.key);
    app_destroy(worksheet.app);
    return status;
}
