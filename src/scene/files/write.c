#include "scene/files/write.h"

#include "base/number.h"
#include "scene/expressions/operands.h"
#include "scene/expressions/quantities.h"

#include <string.h>

static void add_span(Span span, Buffer *out)
{
    buffer_add_bytes(out, span.start, span.length);
}

static bool define_the_same(const Statement *a, const Statement *b)
{
    return a->keyword.type == b->keyword.type && a->keyword.setting == b->keyword.setting &&
           a->parameter == b->parameter;
}

/* The value that a definition ends up with, or that of one of its options. NULL if it has none. */
static const Value *last_value(const Script *script, const Statement *definition,
                               const Option *option)
{
    for (size_t i = script->definitions.count; i-- > 0;) {
        const Statement *other = script->definitions.items[i];
        const Value *value = option ? statement_option(other, option->name) : other->values.items;
        if (value && define_the_same(definition, other))
            return value;
    }
    return NULL;
}

/* Its own line, with the values that later ones give it. */
static void write_definition(const Script *script, const Statement *definition, Buffer *out)
{
    const char *rest = buffer_text(&definition->line);
    for (size_t i = 0; i < definition->values.count; i++) {
        const Value *own = &definition->values.items[i];
        const Span text = last_value(script, definition, i > 0 ? own->option : NULL)->text;
        buffer_add_bytes(out, rest, (size_t)(own->text.start - rest));
        buffer_add(
            out, own->text.length == 0 && text.length > 0 && own->text.start[-1] != ' ' ? " " : "");
        if (statement_sets(definition, SETTING_FORMAT))
            buffer_printf(out, "%d", SCENE_FORMAT);
        else
            add_span(text, out);
        rest = span_end(own->text);
    }
    for (const Option *option = SLIDER_OPTIONS; option->name && definition->parameter > 0;
         option++) {
        const Value *added = statement_option(definition, option->name)
                                 ? NULL
                                 : last_value(script, definition, option);
        if (added)
            buffer_printf(out, " %s=%.*s", option->name, (int)added->text.length,
                          added->text.start);
    }
    buffer_add(out, rest);
}

static bool is_first_of_its_kind(const Script *script, const Statement *definition)
{
    size_t first = 0;
    while (!define_the_same(script->definitions.items[first], definition))
        first++;
    return script->definitions.items[first] == definition;
}

/* `definition` is what the line holds, or NULL. Returns whether there was anything to write. */
static bool write_line(const Script *script, Span line, const Statement *definition,
                       bool has_new_notes, Buffer *out)
{
    const bool is_note = definition && statement_sets(definition, SETTING_NOTE);
    if (is_note ? definition->spot.in_override != has_new_notes
                : definition && !is_first_of_its_kind(script, definition))
        return false;
    if (definition && !is_note)
        write_definition(script, definition, out);
    else
        add_span(line, out);
    return true;
}

static int by_line(const void *a, const void *b)
{
    const uint32_t first = line_of_spot((*(const Statement *const *)a)->spot);
    const uint32_t second = line_of_spot((*(const Statement *const *)b)->spot);
    return (first > second) - (first < second);
}

void script_write(const Script *script, Buffer *out)
{
    const char *const ending = script->has_returns ? "\r\n" : "\n";
    const char *const texts[] = {buffer_text(&script->text), buffer_text(&script->overrides)};
    StatementList sorted = script->definitions;
    bool has_format = false;
    bool has_new_notes = false;
    ARRAY_UNSHARE(sorted);
    if (sorted.count > 0)
        qsort(sorted.items, sorted.count, sizeof(const Statement *), by_line);
    for (size_t i = 0; i < sorted.count; i++) {
        has_format |= statement_sets(sorted.items[i], SETTING_FORMAT);
        has_new_notes |=
            statement_sets(sorted.items[i], SETTING_NOTE) && sorted.items[i]->spot.in_override;
    }
    buffer_add(out, script->has_mark ? "\uFEFF" : "");
    if (!has_format)
        buffer_printf(out, "%s %d%s", SETTINGS[SETTING_FORMAT].name, SCENE_FORMAT, ending);
    size_t next = 0;
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        Span line = {texts[i], 0};
        for (uint32_t number = 1 + i * OVERRIDE_LINE; *line.start;
             number++, line.start += line.length + 1) {
            const Statement *definition = NULL;
            line.length = strcspn(line.start, "\n");
            while (next < sorted.count && line_of_spot(sorted.items[next]->spot) == number)
                definition = sorted.items[next++];
            if ((i == 0 || line.length > 0) &&
                write_line(script, line, definition, has_new_notes, out))
                buffer_add(out, ending);
        }
    }
    ARRAY_FREE(sorted);
}

void script_write_parameters(const Script *script, Buffer *out)
{
    for (size_t i = 0; i < script->definitions.count; i++) {
        const Statement *let = script->definitions.items[i];
        if (let->parameter > 0 && is_first_of_its_kind(script, let)) {
            write_definition(script, let, out);
            buffer_add(out, "\n");
        }
    }
}

void script_write_time(const Script *script, size_t change, Buffer *out)
{
    const Change *own = &script->changes.items[change];
    buffer_printf(out, "%s %s %s", KEYWORD_NAMES[KEYWORD_AT], number_exact(own->time).text,
                  own->waits && change > 0 && own[-1].time == own->time ? "then " : "");
}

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
        if (term->source.number > 0) {
            buffer_add(&part.text, "(");
            print_name(scene, term->source, &part.text);
            buffer_add(&part.text, ")");
        }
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
