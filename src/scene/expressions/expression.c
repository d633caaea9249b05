#include "scene/expressions/expression.h"

#include <string.h>

double term_apply(const Term *term, double left, double right)
{
    switch (term->operation) {
    case OP_NUMBER:
    case OP_QUANTITY:
        break;
    case OP_FUNCTION:
        return term->function(right);
    case OP_NEGATE:
        return -right;
    case OP_ADD:
        return left + right;
    case OP_SUBTRACT:
        return left - right;
    case OP_MULTIPLY:
        return left * right;
    case OP_DIVIDE:
        return left / right;
    case OP_POWER:
        return isnan(left + right) ? NAN : pow(left, right);
    }
    return term->number;
}

Evaluation expression_evaluate(const Expression *expression, const Model *model)
{
    double values[EXPRESSION_MOST_TERMS];
    double scales[EXPRESSION_MOST_TERMS];
    size_t depth = 0;
    Evaluation result = {NAN, 0, 0};
    for (const Term *term = expression->terms; term < expression->terms + expression->count;
         term++) {
        const size_t operands = term_operands(term);
        if (operands > depth)
            break;
        depth -= operands;
        const double left = operands == 2 ? values[depth] : 0;
        const double right = operands > 0 ? values[depth + operands - 1] : 0;
        const double value = term->operation == OP_QUANTITY
                                 ? quantity_read(model, term->owner, term->quantity)
                                 : term_apply(term, left, right);
        /* A sum is as uncertain as its larger part, and a product passes that on. */
        double scale = fabs(value);
        if (term->operation == OP_QUANTITY)
            scale = greater(quantity_parts(model, term->owner, term->quantity), scale);
        for (size_t i = depth; i < depth + operands; i++) {
            const bool is_sum = term->operation == OP_ADD || term->operation == OP_SUBTRACT;
            const bool is_product = term->operation == OP_MULTIPLY || term->operation == OP_DIVIDE;
            scale = greater(is_sum || term->operation == OP_NEGATE
                                ? scales[i]
                                : is_product * fabs(value / values[i]) * scales[i],
                            scale);
        }
        if (term->operation == OP_QUANTITY && term->quantity == QUANTITY_ANGLE)
            result.angles += value;
        result.value = values[depth] = value;
        result.scale = scales[depth++] = scale;
    }
    if (!isfinite(result.value))
        result = (Evaluation){NAN, 0, 0};
    return result;
}

size_t expression_sums(const Expression *expression)
{
    size_t sums = 0;
    for (const Term *term = expression->terms; term < expression->terms + expression->count; term++)
        sums += term->operation == OP_QUANTITY && quantity_is_sum(term->owner, term->quantity);
    return sums;
}

const char *expression_unit(const Expression *expression)
{
    const char *unit = NULL;
    for (const Term *term = expression->terms; term < expression->terms + expression->count;
         term++) {
        const char *own =
            term->operation == OP_QUANTITY ? QUANTITY_TYPES[term->quantity].unit : unit;
        if (term->operation == OP_FUNCTION || term->operation >= OP_MULTIPLY ||
            (unit && strcmp(unit, own) != 0))
            return "";
        unit = own;
    }
    return unit ? unit : "";
}
