#include "render/canvas.h"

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
