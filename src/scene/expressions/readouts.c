#include "scene/expressions/readouts.h"

#include "scene/expressions/kinds.h"

#include <string.h>

bool readouts_wrap(const Cursor *at, Summary summary, size_t first, Expression *expression)
{
    ReadoutList *list = at->scene->readouts;
    Readout wanted = {summary, 1, .expression.count = expression->count - first};
    const Term *terms = &expression->terms[first];
    size_t index = 0;
    report_needs_format(at->report, 3);
    memcpy(wanted.expression.terms, terms, wanted.expression.count * sizeof *terms);
    for (size_t i = 0; i < wanted.expression.count && list; i++)
        if (terms[i].operation == OP_READOUT && list->items[terms[i].readout].depth >= wanted.depth)
            wanted.depth = list->items[terms[i].readout].depth + 1;
    while (list && index < list->count &&
           !(list->items[index].summary == summary &&
             list->items[index].expression.count == wanted.expression.count &&
             terms_equal(list->items[index].expression.terms, terms, wanted.expression.count)))
        index++;
    if (!list || index == MOST_READOUTS || wanted.depth > MOST_NESTED_READOUTS) {
        report_error(at->report, at->spot,
                     "this passes the limit of %d readouts over the run, nested %d deep",
                     MOST_READOUTS, MOST_NESTED_READOUTS);
        return false;
    }
    if (index == list->count && !ARRAY_PUSH(*list, wanted)) {
        report_out_of_memory(at->report);
        return false;
    }
    expression->terms[first] = (Term){OP_READOUT, .readout = (uint32_t)index};
    expression->count = first + 1;
    return true;
}

bool readouts_expand(const Cursor *at, Expression *expression)
{
    Term *last = &expression->terms[expression->count - 1];
    if (last->owner.number == 0 ||
        (last->quantity != QUANTITY_DISTANCE && last->quantity != QUANTITY_WORK))
        return true;
    last->quantity = last->quantity == QUANTITY_DISTANCE ? QUANTITY_SPEED : QUANTITY_POWER;
    return readouts_wrap(at, READOUT_INTEGRAL, expression->count - 1, expression);
}

InferredDimension readouts_kind(Summary summary, InferredDimension kind)
{
    if (summary == READOUT_PERIOD || summary == READOUT_FREQUENCY)
        return kind_of_unit(summary == READOUT_PERIOD ? "s" : "Hz");
    if (summary == READOUT_INTEGRAL &&
        (!kind_is_known(kind) ||
         !dimension_combine(kind.dimension, dimension_of("s"), 1, &kind.dimension)))
        kind.certainty = KIND_ANY;
    return kind;
}
