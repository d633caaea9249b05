#include "cli/film.h"

#include "cli/files.h"
#include "cli/output.h"

static void add_event(Film *film, double time, char type, const char *text)
{
    buffer_printf(&film->cast, "[%.3f, \"%c\", \"", time, type);
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            buffer_printf(&film->cast, "\\u%04x", (unsigned)*text);
        else
            buffer_add_bytes(&film->cast, text, 1);
    }
    buffer_add(&film->cast, "\"]\n");
}

bool film_begin(Film *film, const Options *options)
{
    static const char TERMINAL[] = "screen-256color"; /* every player knows its few sequences */
    const char *why = NULL;
    *film = (Film){.options = options};
    if (!options_write_to(options, ".cast"))
        return true;
    /* Curses takes its first size from these, and would set a scrolling region to suit. */
    setenv("COLUMNS", line_of("%d", options->columns).text, 1);
    setenv("LINES", line_of("%d", options->rows).text, 1);
    film->painter = painter_create(TERMINAL, true, &why);
    if (!film->painter) {
        fail("cannot record: %s", why);
        return false;
    }
    painter_set_background(film->painter, 0); /* the players of recordings are dark */
    Buffer bytes = {0};
    buffer_printf(&film->cast, "{\"version\": 2, \"width\": %d, \"height\": %d}\n",
                  options->columns, options->rows);
    painter_enter(film->painter, options->columns, options->rows, &bytes);
    add_event(film, 0, 'o', buffer_text(&bytes));
    buffer_free(&bytes);
    return true;
}

void film_add_frame(Film *film, App *app, double time)
{
    const Options *options = film->options;
    Screen *screen = &film->screen;
    const Glyphs best = painter_has_unicode() || !film->painter ? GLYPHS_SOLID : GLYPHS_ASCII;
    const Glyphs glyphs =
        film->painter && options->terminal.glyphs_are_chosen ? options->terminal.glyphs : best;
    film->cast.failed |= !screen_reset(screen, options->columns, options->rows);
    figure_free(&film->figure);
    screen->figure = film->painter ? NULL : &film->figure;
    screen->line_drawing = screen->has_colour = true;
    app_set_display(
        app, (Display){screen->width, screen->height, glyphs, true, NULL, .is_figure = true});
    app_draw(app, screen);
    if (!film->painter) {
        svg_add_frame(&film->svg, screen, time);
        return;
    }
    Buffer bytes = {0};
    painter_start_over(film->painter);
    painter_paint(film->painter, screen, true, screen->height, SIZE_MAX / 2, &bytes);
    if (bytes.length > 0)
        add_event(film, time, 'o', bytes.bytes);
    film->cast.failed |= bytes.failed;
    buffer_free(&bytes);
}

void film_add_marker(Film *film, const char *label, double time)
{
    if (film->painter)
        add_event(film, time, 'm', label);
}

size_t film_bytes(const Film *film)
{
    return film->cast.length + film->svg.body.length + film->svg.definitions.length;
}

ExitStatus film_save(Film *film, double duration)
{
    Buffer text = {0};
    Buffer why = {0};
    if (film->painter) /* it never leaves the screen, or a player would end on a blank one */
        add_event(film, duration, 'o', "\033[m");
    else
        svg_write(&film->svg, duration, &text);
    ExitStatus status = EXIT_DONE;
    if (text.failed || film->cast.failed)
        status = fail_for_memory();
    else if (!FILE_STORAGE.save(film->options->output, film->painter ? &film->cast : &text, &why))
        status = fail("%s: %s", film->options->output, buffer_text(&why));
    buffer_free(&text);
    buffer_free(&why);
    return status;
}

void film_free(Film *film)
{
    if (film->painter)
        painter_destroy(film->painter);
    screen_free(&film->screen);
    figure_free(&film->figure);
    svg_free(&film->svg);
    buffer_free(&film->cast);
}
