#include "render/state/braces.h"

#include "scene/expressions/typed.h"

enum { DIGITS = 4 };

double braces_value(const Expression *expression, const Model *model, const Scales *scales)
{
    static const double ROUNDING = 1e-12; /* of the numbers that went into it */
    const Evaluation result = expression_evaluate(expression, model);
    return fabs(result.value) < ROUNDING * result.scale
               ? 0
               : scales_tidy(scales, result.value, expression->unit.text);
}

void braces_fill(Cursor cursor, const Model *model, const Scales *scales, Buffer *text)
{
    Report ignored = {.count = 0};
    cursor.report = &ignored;
    while (cursor_peek(&cursor) != '\0') {
        const char *start = cursor.spot.at;
        Expression expression;
        if (parse_braces(&cursor, &expression)) {
            const double value = braces_value(&expression, model, scales);
            buffer_add(text, isfinite(value) ? number_brief(value, DIGITS).text : "-");
        } else {
            cursor_step(&cursor);
            buffer_add_bytes(text, start, (size_t)(cursor.spot.at - start));
        }
    }
}
