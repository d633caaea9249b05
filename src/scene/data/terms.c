#include "scene/data/terms.h"

bool terms_equal(const Term *a, const Term *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].operation != b[i].operation || a[i].quantity != b[i].quantity ||
            !reference_equal(a[i].owner, b[i].owner) || a[i].readout != b[i].readout ||
            a[i].number != b[i].number)
            return false;
    return true;
}

bool condition_equal(const Condition *a, const Condition *b)
{
    bool is_equal = a->count == b->count && a->terms.count == b->terms.count;
    for (size_t i = 0; i < a->count && is_equal; i++)
        is_equal = a->comparisons[i].holds_at == b->comparisons[i].holds_at &&
                   a->comparisons[i].conjunction == b->comparisons[i].conjunction;
    return is_equal && terms_equal(a->terms.terms, b->terms.terms, a->terms.count);
}
