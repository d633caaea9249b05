#include "scene/files/print.h"

#include "base/number.h"
#include "scene/expressions/operands.h"
#include "scene/expressions/quantities.h"

/* How many of its kind are there now, up to and including this number. */
static uint32_t count_present(const Scene *scene, ObjectKind kind, uint32_t last)
{
    const ObjectList list = scene_objects(scene, OBJECTS[kind].family);
    uint32_t count = 0;
    if (kind == OBJECT_BALL)
        return (uint32_t)scene_ball_from(scene, (size_t)last + 1);
    for (uint32_t number = 1; kind == OBJECT_FILL && number <= last; number++)
        count += names_locate(scene, (Reference){kind, number}).count > 0;
    for (size_t i = 0; kind != OBJECT_FILL && i < list.count; i++)
        count += object_at(list, i)->kind == kind && object_at(list, i)->number - 1 < last;
    return count;
}

static StringId present_name(const Scene *scene, Reference object, Range range)
{
    if (object.kind == OBJECT_FILL)
        return scene->fills.items[object.number - 1].label.name;
    return object.kind == OBJECT_BALL
               ? scene_ball(scene, range.first)->label.name
               : object_at(scene_objects(scene, family_of(object)), range.first)->name;
}

bool print_name(const Scene *scene, Reference object, Buffer *out)
{
    object = names_resolve(scene, object);
    const uint32_t last = scene->last_number[object.kind];
    const Range range = names_locate(scene, object);
    if (object.number == 0 || reference_is_name(object)) {
        buffer_add(
            out,
            object.number == 0
                ? "centre"
                : scene_string(scene, scene->symbols->names.items[object.number - BY_NAME].text));
        return true;
    }
    if (object.number <= last && range.count == 0)
        return false;
    const char *name =
        range.count > 0 ? scene_string(scene, present_name(scene, object, range)) : "";
    Reference named;
    if (names_find(scene, span_of(name), &named) == NAME_GIVEN && reference_equal(named, object))
        buffer_add(out, name);
    else
        buffer_printf(
            out, "%s%u", OBJECTS[object.kind].name,
            count_present(scene, object.kind, object.number < last ? object.number : last) +
                (object.number > last ? object.number - last : 0));
    return true;
}

/* How tightly the outermost operation of some text binds. */
typedef enum { SUM, PRODUCT, POWER, ATOM } Tightness;

typedef struct {
    Buffer text;
    Tightness tightness;
} Part;

static void add_part(Part *part, Tightness least, Buffer *out)
{
    buffer_printf(out, part->tightness < least ? "(%s)" : "%s", buffer_text(&part->text));
    out->failed |= part->text.failed;
    buffer_free(&part->text);
}

static Part leaf(const Scene *scene, const Term *term, const Buffer *readouts)
{
    Part part = {.tightness = ATOM};
    if (term->kind == TERM_NUMBER) {
        buffer_printf(&part.text, signbit(term->number) ? "(%s)" : "%s",
                      number_exact(term->number).text);
    } else if (term->kind == TERM_READOUT && readouts) {
        buffer_add(&part.text, buffer_text(&readouts[term->index]));
    } else {
        if (!reference_equal(term->owner, THE_SCENE) &&
            !reference_equal(term->owner, THE_BALL_ITSELF) &&
            print_name(scene, term->owner, &part.text))
            buffer_add(&part.text, ".");
        buffer_add(&part.text, QUANTITY_TYPES[term->quantity].name);
    }
    return part;
}

static Part unary(const Term *term, Part *operand)
{
    Part part = {.tightness = ATOM};
    const bool is_sign = term->operation == CAROM_OP_NEGATE;
    buffer_printf(&part.text, is_sign ? "(-" : "%s(", function_name(term->operation));
    add_part(operand, is_sign ? POWER : SUM, &part.text);
    buffer_add(&part.text, ")");
    return part;
}

static Part binary(const Term *term, Part *operands)
{
    static const struct {
        const char *sign;
        Tightness tightness;
    } FORMS[OPERATION_COUNT] = {
        [CAROM_OP_ADD] = {" + ", SUM},          [CAROM_OP_SUBTRACT] = {" - ", SUM},
        [CAROM_OP_MULTIPLY] = {" * ", PRODUCT}, [CAROM_OP_DIVIDE] = {" / ", PRODUCT},
        [CAROM_OP_POWER] = {"^", POWER},        [CAROM_OP_LESS] = {" < ", ATOM},
        [CAROM_OP_AT_MOST] = {" <= ", ATOM},    [CAROM_OP_GREATER] = {" > ", ATOM},
        [CAROM_OP_AT_LEAST] = {" >= ", ATOM}};
    Part part = {.tightness = FORMS[term->operation].tightness};
    const bool is_comparison = term_is_comparison(term);
    const Tightness left = part.tightness == POWER ? ATOM : part.tightness;
    buffer_add(&part.text, is_comparison ? "(" : "");
    add_part(&operands[0], is_comparison ? SUM : left, &part.text);
    buffer_add(&part.text, FORMS[term->operation].sign);
    add_part(&operands[1], is_comparison ? SUM : (Tightness)(part.tightness + 1), &part.text);
    buffer_add(&part.text, is_comparison ? ")" : "");
    return part;
}

void print_terms(const Scene *scene, const Term *terms, size_t count, const Buffer *readouts,
                 Buffer *out)
{
    Part stack[EXPRESSION_MOST_TERMS + 1] = {{.tightness = ATOM}};
    size_t depth = 0;
    for (const Term *term = terms; term < terms + count; term++, depth++) {
        depth -= term_operands(term);
        if (term_operands(term) == 0)
            stack[depth] = leaf(scene, term, readouts);
        else if (term_operands(term) == 1)
            stack[depth] = unary(term, &stack[depth]);
        else
            stack[depth] = binary(term, &stack[depth]);
    }
    for (size_t i = 0; i < depth; i++) {
        buffer_add(out, i == 0 ? "(" : ", ");
        add_part(&stack[i], SUM, out);
    }
    buffer_add(out, ")");
}

void print_formula(const Scene *scene, FormulaId id, Buffer *out)
{
    const SceneFormula formula = scene->formulas.items[id - 1];
    print_terms(scene, &scene->terms.items[formula.first], formula.count, NULL, out);
}

void print_point(Vec point, Buffer *out)
{
    buffer_printf(out, "(%s, %s)", number_exact(point.x).text, number_exact(point.y).text);
}

static void print_colour(Colour colour, Buffer *out)
{
    if (colour >= COLOUR_RGB)
        buffer_printf(out, "#%06x", colour - COLOUR_RGB);
    else
        buffer_add(out, COLOUR_NAMES[colour]);
}

static void print_shown(ShowSet shown, Buffer *out)
{
    const char *separator = "";
    for (size_t show = 0; show < SHOW_COUNT; show++) {
        if (is_shown(shown, (Show)show)) {
            buffer_printf(out, "%s%s", separator, SHOW_NAMES[show]);
            separator = " ";
        }
    }
}

void print_value(const Scene *scene, const Option *option, const void *base, Buffer *out)
{
    const void *value = (const char *)base + option->offset;
    if (option_formula(option, base)) {
        print_formula(scene, option_formula(option, base), out);
        return;
    }
    switch (option->type) {
    case VALUE_SEED:
        buffer_printf(out, "%.0f", (double)*(const uint64_t *)value);
        break;
    case VALUE_POINT:
        print_point(*(const Vec *)value, out);
        break;
    case VALUE_VIEW:
        print_point(((const Rect *)value)->low, out);
        buffer_add(out, " ");
        print_point(((const Rect *)value)->high, out);
        break;
    case VALUE_SWITCH:
        buffer_add(out, option->choices->words[*(const bool *)value]);
        break;
    case VALUE_CHOICE:
        buffer_add(out, option->choices->words[*(const uint32_t *)value]);
        break;
    case VALUE_PLOT:
        buffer_add(out, PLOT_NAMES[((const Plot *)value)->plotted]);
        break;
    case VALUE_SHOW:
        print_shown(*(const ShowSet *)value, out);
        break;
    case VALUE_COLOUR:
        print_colour(*(const Colour *)value, out);
        break;
    case VALUE_NAME:
    case VALUE_TEXT:
    case VALUE_QUOTED:
        buffer_printf(out, option->type == VALUE_QUOTED ? "\"%s\"" : "%s",
                      scene_string(scene, *(const StringId *)value));
        break;
    case VALUE_FRAME:
        if (!print_name(scene, *(const Reference *)value, out))
            buffer_add(out, "ground");
        break;
    case VALUE_NUMBER:
    case VALUE_ANGLE:
    case VALUE_SIZE:
    case VALUE_SIZE_OR_ZERO:
    case VALUE_UNSIGNED:
    case VALUE_SHARE:
    case VALUE_COUNT:
        buffer_add(out, number_exact(*(const double *)value).text);
        buffer_add(out, option->type == VALUE_ANGLE && scene_is_in_radians(scene) ? "°" : "");
        break;
    case VALUE_FORMULA:
    case VALUE_REFERENCE:
    case VALUE_NOTE:
    case VALUE_FORMAT:
        break;
    }
}
