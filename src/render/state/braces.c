#include "render/state/braces.h"

#include "scene/expressions/expression.h"

enum { DIGITS = 4 };

double braces_value(const Expression *expression, const Model *model, const Scales *scales)
{
    static const double ROUNDING = 1e-12; /* of the numbers that went into it */
    const Evaluation result = expression_evaluate(expression, model);
    return fabs(result.value) < ROUNDING * result.scale
               ? 0
               : scales_tidy(scales, result.value, expression->unit.text);
}

void braces_fill(const Statement *statement, const Model *model, const Scales *scales, Buffer *text)
{
    const char *rest = statement->text.start;
    for (const Value *braces = statement_braces(statement); braces != ARRAY_END(statement->values);
         braces++) {
        const Expression expression = statement_expression(statement, braces);
        const double value = model ? braces_value(&expression, model, scales) : 1.111;
        buffer_add_bytes(text, rest, (size_t)(braces->text.start - rest));
        buffer_add(text, isfinite(value) ? number_brief(value, DIGITS).text : "-");
        rest = span_end(braces->text);
    }
    buffer_add_bytes(text, rest, (size_t)(span_end(statement->text) - rest));
}
