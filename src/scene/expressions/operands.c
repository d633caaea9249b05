#include "scene/expressions/operands.h"

#include "base/degrees.h"
#include "base/spelling.h"
#include "scene/data/names.h"

#include <string.h>

static const struct {
    const char *name;
    double (*function)(double);
} FUNCTIONS[] = {
    {"sqrt", sqrt},         {"abs", fabs},          {"exp", exp},         {"ln", log},
    {"sin", degrees_sin},   {"cos", degrees_cos},   {"tan", degrees_tan}, {"asin", degrees_asin},
    {"acos", degrees_acos}, {"atan", degrees_atan},
};

static bool find_quantity(const char *name, unsigned owner, Term *term)
{
    term->operation = OP_QUANTITY;
    for (term->quantity = 0; term->quantity < QUANTITIES; term->quantity++)
        if ((QUANTITY_TYPES[term->quantity].owners & owner) &&
            strcmp(name, QUANTITY_TYPES[term->quantity].name) == 0)
            return true;
    return false;
}

static bool find_built_in(const char *name, Term *term)
{
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        *term = (Term){OP_FUNCTION, .function = FUNCTIONS[i].function};
        if (strcmp(name, FUNCTIONS[i].name) == 0)
            return true;
    }
    *term = (Term){OP_NUMBER, .number = PI};
    if (strcmp(name, "pi") == 0)
        return true;
    term->owner = (Reference){.number = 0};
    return find_quantity(name, OF_SCENE, term);
}

bool operand_is_built_in(Span name)
{
    Term term;
    return find_built_in(span_text(name).text, &term);
}

bool operand_names_object(Cursor cursor, Span *name)
{
    enum { LONGEST = 400 }; /* or a long chain of minus signs would take time as its square */
    Cursor whole = cursor;
    Reference reference;
    *name = cursor_name(&whole, false);
    if (cursor_peek(&whole) == '.')
        return true;
    while (cursor_peek(&whole) == '-' && whole.spot.at - name->start < LONGEST) {
        cursor_step(&whole);
        if (cursor_peek(&whole) != ' ')
            cursor_name(&whole, false);
    }
    const Span first = *name;
    name->length = (size_t)(whole.spot.at - name->start);
    Term term;
    /* An unknown name is still taken whole, for its error, unless its first word means something.
     */
    return cursor_peek(&whole) == '.' &&
           (names_find(cursor.scene, *name, &reference) != NAME_UNKNOWN ||
            !(names_find_parameter(cursor.scene, first) ||
              find_built_in(span_word(first).text, &term)));
}

static void report_no_such_quantity(const Cursor *at, Reference owner)
{
    Cursor cursor = *at;
    const Word word = cursor_word(&cursor);
    Spelling spelling = {.typed = word.text};
    Line list = {""};
    for (size_t i = 0; i < QUANTITIES; i++) {
        if (QUANTITY_TYPES[i].owners >> OBJECTS[owner.kind].family & 1) {
            spelling_consider(&spelling, QUANTITY_TYPES[i].name);
            list = line_of(*list.text ? "%s, %s" : "%s%s", list.text, QUANTITY_TYPES[i].name);
        }
    }
    report_error(at->report, at->spot,
                 spelling.best ? "a %s has no quantity '%s'; did you mean '%s'?"
                               : "a %s has no quantity '%s'; choose from %s",
                 OBJECTS[owner.kind].name, word.text, spelling.best ? spelling.best : list.text);
}

static bool read_quantity_of(Cursor *cursor, Span name, Term *term)
{
    if (!names_resolve(cursor, name, &term->owner))
        return false;
    cursor->spot.at += name.length;
    cursor_step(cursor);
    const Cursor start = *cursor;
    const Word word = span_word(cursor_name(cursor, false));
    if (find_quantity(word.text, 1U << OBJECTS[term->owner.kind].family, term))
        return true;
    report_no_such_quantity(&start, term->owner);
    return false;
}

static void report_unknown_word(const Cursor *start, Span name, bool takes_quantities)
{
    const Scene *scene = start->scene;
    const Line typed = span_text(name);
    Spelling spelling = {.typed = typed.text};
    for (size_t i = 0; i < scene->parameters.count; i++)
        spelling_consider(&spelling, scene_string(scene, scene->parameters.items[i].name));
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        spelling_consider(&spelling, FUNCTIONS[i].name);
    for (size_t i = 0; i < QUANTITIES && takes_quantities; i++)
        if (QUANTITY_TYPES[i].owners & OF_SCENE)
            spelling_consider(&spelling, QUANTITY_TYPES[i].name);
    Reference reference;
    Term term;
    if (takes_quantities && find_quantity(typed.text, OF_BALL, &term))
        report_error(start->report, start->spot, "say whose %s is meant, like ball1.%s", typed.text,
                     typed.text);
    else if (takes_quantities && names_find(scene, name, &reference) != NAME_UNKNOWN)
        report_error(start->report, start->spot, "say what to measure of %s, like %s.x", typed.text,
                     typed.text);
    else if (spelling.best)
        report_error(start->report, start->spot,
                     "'%s' is not a number or a known name; did you mean '%s'?", typed.text,
                     spelling.best);
    else
        report_error(
            start->report, start->spot,
            "'%s' is not a number or a known name; a line like 'let %s = 1' would make it one",
            typed.text, typed.text);
}

static bool refuse_quantity(const Cursor *start)
{
    report_error(
        start->report, start->spot,
        "%s is a quantity that changes as the scene runs, and only a constant can stand here",
        cursor_quote(start).text);
    return false;
}

bool operand_read(Cursor *cursor, bool takes_quantities, Term *term)
{
    const Cursor start = *cursor;
    Span name;
    if (operand_names_object(start, &name))
        return takes_quantities ? read_quantity_of(cursor, name, term) : refuse_quantity(&start);
    name = cursor_name(cursor, false);
    const Parameter *parameter = names_find_parameter(cursor->scene, name);
    if (parameter) {
        *term = (Term){OP_NUMBER, .number = parameter->value};
        if (isnan(parameter->value))
            report_error(start.report, start.spot,
                         "'%s' has no value yet; a let may use only those above it",
                         span_text(name).text);
        return !isnan(parameter->value);
    }
    if (find_built_in(span_word(name).text, term))
        return term->operation != OP_QUANTITY || takes_quantities || refuse_quantity(&start);
    report_unknown_word(&start, name, takes_quantities);
    return false;
}
