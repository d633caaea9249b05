#include "scene/files/write_formula.h"

#include "base/number.h"
#include "scene/expressions/operands.h"
#include "scene/files/renumber.h"

/* How tightly the outermost operation of some text binds. */
typedef enum { SUM, PRODUCT, POWER, ATOM } Binding;

typedef struct {
    Buffer text;
    Binding binding;
} Part;

static void add_part(Part *part, Binding least, Buffer *out)
{
    buffer_printf(out, part->binding < least ? "(%s)" : "%s", buffer_text(&part->text));
    out->failed |= part->text.failed;
    buffer_free(&part->text);
}

static Part leaf(const Scene *scene, const Term *term)
{
    Part part = {.binding = ATOM};
    if (term->operation == OP_NUMBER)
        buffer_printf(&part.text, signbit(term->number) ? "(%s)" : "%s",
                      number_exact(term->number).text);
    else if (term->owner.number == 0 || reference_equal(term->owner, THE_BALL_ITSELF))
        buffer_add(&part.text, QUANTITY_TYPES[term->quantity].name);
    else
        buffer_printf(&part.text, "%s.%s", renumber_object(scene, term->owner).text,
                      QUANTITY_TYPES[term->quantity].name);
    return part;
}

static Part unary(const Term *term, Part *operand)
{
    Part part = {.binding = ATOM};
    const bool is_sign = term->operation == OP_NEGATE;
    buffer_printf(&part.text, is_sign ? "(-" : "%s(", FUNCTION_NAMES[term->operation]);
    add_part(operand, is_sign ? POWER : SUM, &part.text);
    buffer_add(&part.text, ")");
    return part;
}

static Part binary(const Term *term, Part operands[static 2])
{
    static const struct {
        const char *sign;
        Binding binding;
    } FORMS[OP_COUNT] = {[OP_ADD] = {" + ", SUM},          [OP_SUBTRACT] = {" - ", SUM},
                         [OP_MULTIPLY] = {" * ", PRODUCT}, [OP_DIVIDE] = {" / ", PRODUCT},
                         [OP_POWER] = {"^", POWER},        [OP_LESS] = {" < ", ATOM},
                         [OP_AT_MOST] = {" <= ", ATOM},    [OP_GREATER] = {" > ", ATOM},
                         [OP_AT_LEAST] = {" >= ", ATOM}};
    Part part = {.binding = FORMS[term->operation].binding};
    const bool is_comparison = term_is_comparison(term);
    const Binding left = part.binding == POWER ? ATOM : part.binding;
    buffer_add(&part.text, is_comparison ? "(" : "");
    add_part(&operands[0], is_comparison ? SUM : left, &part.text);
    buffer_add(&part.text, FORMS[term->operation].sign);
    add_part(&operands[1], is_comparison ? SUM : (Binding)(part.binding + 1), &part.text);
    buffer_add(&part.text, is_comparison ? ")" : "");
    return part;
}

void formula_write(const Scene *scene, FormulaId id, Buffer *out)
{
    const SceneFormula formula = scene->formulas.items[id - 1];
    Part stack[EXPRESSION_MOST_TERMS + 1] = {{.binding = ATOM}};
    size_t depth = 0;
    for (size_t i = formula.first; i < formula.first + formula.count; i++, depth++) {
        const Term *term = &scene->terms.items[i];
        depth -= term_operands(term);
        if (term_operands(term) == 0)
            stack[depth] = leaf(scene, term);
        else
            stack[depth] = (term_operands(term) == 1 ? unary : binary)(term, &stack[depth]);
    }
    for (size_t i = 0; i < depth; i++) {
        buffer_add(out, i == 0 ? "(" : ", ");
        add_part(&stack[i], SUM, out);
    }
    buffer_add(out, ")");
}
