#include "render/canvas/canvas.h"

#include "base/unicode.h"

void canvas_mark(const Canvas *canvas, Vec place, uint32_t character, Pen pen)
{
    int column = 0;
    int row = 0;
    if (canvas_locate(canvas, place, &column, &row) &&
        !(screen_cell(canvas->screen, column, row)->pen.style & STYLE_ON_TOP & ~pen.style))
        screen_put(canvas->screen, column, row, character, pen);
}

void canvas_text(const Canvas *canvas, Vec place, const char *text, Pen pen)
{
    const int right = canvas->area.left + canvas->area.width;
    int column = 0;
    int row = 0;
    if (!canvas_locate(canvas, place, &column, &row))
        return;
    column = (int)clamp(right - utf8_width(text), canvas->area.left, column);
    screen_text(canvas->screen, column, row, right - column, text, pen);
}

Canvas canvas_begin(Screen *screen, Area area, Glyphs glyphs)
{
    Canvas canvas = canvas_of(screen, area, glyphs);
    if (canvas_is_solid(&canvas) && area.width > 0 && area.height > 0)
        canvas.raster = raster_begin(area, glyphs);
    return canvas;
}

void canvas_finish(Canvas *canvas)
{
    if (canvas->raster)
        raster_finish(canvas->raster, canvas->screen);
    canvas->raster = NULL;
}

Canvas canvas_record(const Canvas *canvas, FigureShape shape)
{
    if (canvas->figure)
        figure_add(canvas->figure, area_bounds(canvas->area), shape);
    return (Canvas){canvas->screen, canvas->area, canvas->glyphs, canvas->raster, NULL};
}

void canvas_label(const Canvas *canvas, Area cells, Vec centre, const char *text, Pen pen)
{
    Figure *figure = canvas->figure;
    const int width = screen_text(canvas->screen, cells.left, cells.top, cells.width, text,
                                  (Pen){pen.colour, figure ? STYLE_SHAPE : pen.style});
    if (!figure)
        return;
    const size_t first = figure->text.length;
    buffer_add_safe(&figure->text, line_cut(text, width).text);
    figure->failed |= figure->text.failed;
    figure_add(
        figure, area_bounds((Area){0, 0, canvas->screen->width, canvas->screen->height}),
        (FigureShape){FIGURE_TEXT, .colour = pen.colour, .from = centre, .radius = width / 2.0,
                      .first = first, .count = figure->text.length - first,
                      .is_bold = pen.style & STYLE_BOLD, .is_inverse = pen.style & STYLE_REVERSE});
}
