#include "render/panels/rows.h"

#include "base/number.h"
#include "base/unicode.h"

void row_put(Screen *screen, Area *area, const char *label, Line value)
{
    const int width = utf8_width(label) < ROW_SHORT_LABEL ? ROW_SHORT_LABEL : ROW_LONG_LABEL;
    if (area->height-- > 0)
        screen_text(screen, area->left, area->top++, area->width,
                    line_of("%s%s", line_in_cells(label, width).text, value.text).text, PLAIN_PEN);
}

Line row_scalar(double value, const char *unit)
{
    return line_of("%s", number_with_unit(value, ROW_DIGITS, unit).text);
}
