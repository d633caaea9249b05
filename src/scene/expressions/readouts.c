#include "scene/expressions/readouts.h"

#include "scene/expressions/kinds.h"

#include <string.h>

bool readouts_add(const Cursor *at, Summary summary, const Term *terms, size_t count, Term *readout)
{
    ReadoutList *list = &at->scene->symbols->readouts;
    Readout wanted = {summary, 1, .expression.count = count};
    size_t index = 0;
    memcpy(wanted.expression.terms, terms, count * sizeof *terms);
    for (size_t i = 0; i < count; i++)
        if (terms[i].kind == TERM_READOUT && list->items[terms[i].index].depth >= wanted.depth)
            wanted.depth = list->items[terms[i].index].depth + 1;
    while (index < list->count && !(list->items[index].summary == summary &&
                                    list->items[index].expression.count == count &&
                                    terms_equal(list->items[index].expression.terms, terms, count)))
        index++;
    if (index == MOST_READOUTS || wanted.depth > MOST_NESTED_READOUTS) {
        report_error(at->report, at->spot,
                     "this passes the limit of %d readouts over the run, nested %d deep",
                     MOST_READOUTS, MOST_NESTED_READOUTS);
        return false;
    }
    if (index == list->count && !ARRAY_PUSH(*list, wanted)) {
        report_out_of_memory(at->report);
        return false;
    }
    *readout = (Term){TERM_READOUT, .index = (uint32_t)index};
    return true;
}

bool readouts_expand(const Cursor *at, Term *term)
{
    Term rate = *term;
    if (term->owner.number == 0 ||
        (term->quantity != QUANTITY_DISTANCE && term->quantity != QUANTITY_WORK))
        return true;
    rate.quantity = term->quantity == QUANTITY_DISTANCE ? QUANTITY_SPEED : QUANTITY_POWER;
    return readouts_add(at, READOUT_INTEGRAL, &rate, 1, term);
}

InferredDimension readouts_kind(Summary summary, InferredDimension kind)
{
    if (summary == READOUT_PERIOD || summary == READOUT_FREQUENCY)
        return kind_of_unit(summary == READOUT_PERIOD ? "Hz^-1" : "Hz"); /* both count turns */
    if (summary == READOUT_INTEGRAL &&
        (!kind_is_known(kind) ||
         !dimension_combine(kind.dimension, dimension_of("s"), 1, &kind.dimension)))
        kind.certainty = KIND_ANY;
    return kind;
}
