#include "scene/data/terms.h"

const char *terms_push(Term *terms, size_t *count, Term term)
{
    const size_t operands = term_operands(&term);
    const Term *left = &terms[*count - operands];
    const Term *right = operands > 0 ? &terms[*count - 1] : left;
    if (term.operation == CAROM_OP_DIVIDE && right->kind == TERM_NUMBER && right->number == 0)
        return "this divides by zero";
    if (operands > 0 && left->kind == TERM_NUMBER && right->kind == TERM_NUMBER) {
        const uint32_t parameter = term.operation == CAROM_OP_NEGATE ? left->index : 0;
        term = term_number(operation_apply(term.operation, left->number, right->number));
        term.index = parameter;
        *count -= operands;
    }
    terms[(*count)++] = term;
    return isfinite(term.number) ? NULL : "this has no finite value";
}

size_t terms_operand_start(const Term *terms, size_t end)
{
    for (size_t wanted = 1; wanted > 0; wanted--)
        wanted += term_operands(&terms[--end]);
    return end;
}

double terms_value(const Term *terms, size_t count, LeafReader *read, const void *context)
{
    double stack[EXPRESSION_MOST_TERMS + 1] = {0};
    size_t depth = 0;
    for (const Term *term = terms; term < terms + count; term++, depth++) {
        depth -= term_operands(term);
        if (term->kind == TERM_OPERATION)
            stack[depth] = operation_apply(term->operation, stack[depth], stack[depth + 1]);
        else
            stack[depth] = term->kind == TERM_NUMBER ? term->number : read(context, term);
    }
    return stack[0];
}

bool terms_equal(const Term *a, const Term *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].kind != b[i].kind || a[i].operation != b[i].operation ||
            a[i].quantity != b[i].quantity ||
            (a[i].kind != TERM_NUMBER && a[i].index != b[i].index) ||
            !reference_equal(a[i].owner, b[i].owner) ||
            !reference_equal(a[i].source, b[i].source) || a[i].number != b[i].number)
            return false;
    return true;
}

bool term_is_live(const Term *term, unsigned live)
{
    static const unsigned OWN[QUANTITIES] = {
        [QUANTITY_X] = LIVE_PLACE,    [QUANTITY_Y] = LIVE_PLACE,      [QUANTITY_VX] = LIVE_MOTION,
        [QUANTITY_VY] = LIVE_MOTION,  [QUANTITY_SPEED] = LIVE_MOTION, [QUANTITY_M] = LIVE_BODY,
        [QUANTITY_CHARGE] = LIVE_BODY};
    if (term->kind == TERM_NUMBER || term->kind == TERM_OPERATION)
        return true;
    if (term->kind != TERM_QUANTITY)
        return (live & (term->kind == TERM_COLUMN ? LIVE_COLUMNS : LIVE_ALL)) != 0;
    if (reference_equal(term->owner, THE_BALL_ITSELF))
        return (live & OWN[term->quantity]) != 0;
    if (live & LIVE_ALL)
        return true;
    if (term->owner.number == 0)
        return term->quantity == QUANTITY_T && live & LIVE_TIME;
    return live & LIVE_BALLS && term->owner.kind == OBJECT_BALL && term->quantity >= QUANTITY_X &&
           term->quantity <= QUANTITY_VY;
}

bool condition_equal(const Condition *a, const Condition *b)
{
    bool is_equal = a->count == b->count && a->terms.count == b->terms.count;
    for (size_t i = 0; i < a->count && is_equal; i++)
        is_equal = a->comparisons[i].holds_at == b->comparisons[i].holds_at &&
                   a->comparisons[i].conjunction == b->comparisons[i].conjunction;
    return is_equal && terms_equal(a->terms.terms, b->terms.terms, a->terms.count);
}
