#include "scene/expressions/operands.h"

#include "base/spelling.h"
#include "scene/data/names.h"
#include "scene/expressions/kinds.h"

#include <string.h>

const char *const FUNCTION_NAMES[OP_COUNT] = {
    [OP_SQRT] = "sqrt", [OP_ABS] = "abs",  [OP_EXP] = "exp", [OP_LN] = "ln",
    [OP_SIN] = "sin",   [OP_COS] = "cos",  [OP_TAN] = "tan", [OP_ASIN] = "asin",
    [OP_ACOS] = "acos", [OP_ATAN] = "atan"};

static const char *const SUMMARY_NAMES[] = {
    [READOUT_MAX] = "max",   [READOUT_MIN] = "min",       [READOUT_INTEGRAL] = "integral",
    [READOUT_MEAN] = "mean", [READOUT_PERIOD] = "period", [READOUT_FREQUENCY] = "frequency"};

static bool find_quantity(const char *name, unsigned owner, Term *term)
{
    term->operation = OP_QUANTITY;
    for (term->quantity = 0; term->quantity < QUANTITIES; term->quantity++)
        if ((QUANTITY_TYPES[term->quantity].owners & owner) &&
            strcmp(name, QUANTITY_TYPES[term->quantity].name) == 0)
            return true;
    return false;
}

static bool find_function(const char *name, Term *term)
{
    for (*term = (Term){.operation = OP_SQRT}; term->operation < OP_ADD; term->operation++)
        if (strcmp(name, FUNCTION_NAMES[term->operation]) == 0)
            return true;
    return false;
}

static bool find_built_in(const char *name, Term *term)
{
    if (find_function(name, term))
        return true;
    *term = (Term){OP_NUMBER, .number = PI};
    if (strcmp(name, "pi") == 0)
        return true;
    *term = (Term){.owner = THE_SCENE};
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
        return whole.spot.at[1] != '.';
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
    return cursor_peek(&whole) == '.' && whole.spot.at[1] != '.' &&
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
        if (QUANTITY_TYPES[i].owners & quantity_owner_bit(owner)) {
            spelling_consider(&spelling, QUANTITY_TYPES[i].name);
            list = line_of(*list.text ? "%s, %s" : "%s%s", list.text, QUANTITY_TYPES[i].name);
        }
    }
    if (!*list.text)
        report_error(at->report, at->spot, "this %s has no quantities", OBJECTS[owner.kind].name);
    else
        report_error(at->report, at->spot,
                     spelling.best ? "this %s has no quantity '%s'; did you mean '%s'?"
                                   : "this %s has no quantity '%s'; choose from %s",
                     owner.number > 0 ? OBJECTS[owner.kind].name : "centre of mass", word.text,
                     spelling.best ? spelling.best : list.text);
}

static bool read_quantity_of(Cursor *cursor, Span name, unsigned live, Term *term)
{
    const NameMeaning meaning = names_find(cursor->scene, name, &term->owner);
    if (meaning == NAME_UNKNOWN && names_is_centre(name))
        term->owner = THE_CENTRE;
    else if (meaning == NAME_UNKNOWN && cursor->looks_ahead && live & LIVE_BALLS)
        term->owner = A_LATER_BALL;
    else if (!names_resolve(cursor, name, &term->owner))
        return false;
    term->name_hash =
        meaning == NAME_GIVEN || reference_equal(term->owner, A_LATER_BALL) ? names_hash(name) : 0;
    cursor->spot.at += name.length;
    cursor_step(cursor);
    const Cursor start = *cursor;
    const Word word = span_word(cursor_name(cursor, false));
    if (find_quantity(word.text, quantity_owner_bit(term->owner), term))
        return true;
    report_no_such_quantity(&start, term->owner);
    return false;
}

static Line names_allowed(unsigned live)
{
    return line_of("%s%s%s%s%s", live & LIVE_TIME ? " t" : "", live & LIVE_PLACE ? " x y" : "",
                   live & LIVE_MOTION ? " vx vy speed" : "", live & LIVE_BODY ? " m charge" : "",
                   live & LIVE_BALLS ? " A.x A.y A.vx A.vy" : "");
}

static void report_unknown_word(const Cursor *start, Span name, unsigned live)
{
    const bool takes_quantities = live & LIVE_ALL || start->is_timed;
    const Scene *scene = start->scene;
    const Line typed = span_text(name);
    Spelling spelling = {.typed = typed.text};
    for (size_t i = 0; i < scene->parameters.count; i++)
        spelling_consider(&spelling, scene_string(scene, scene->parameters.items[i].name));
    for (Operation i = OP_SQRT; i < OP_ADD; i++)
        spelling_consider(&spelling, FUNCTION_NAMES[i]);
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
    else if (span_equals(name, "e"))
        report_error(start->report, start->spot,
                     "'e' is a unit, and needs a number before it; an electron's charge is -1 e, "
                     "and Euler's number is exp(1)");
    else if (spelling.best)
        report_error(start->report, start->spot,
                     "'%s' is not a number or a known name; did you mean '%s'?", typed.text,
                     spelling.best);
    else if (live != 0 && !(live & LIVE_ALL))
        report_error(start->report, start->spot,
                     "'%s' is not a number or a known name; a line like 'let %s = 1' would make it "
                     "one, and a formula here may also use:%s",
                     typed.text, typed.text, names_allowed(live).text);
    else
        report_error(
            start->report, start->spot,
            "'%s' is not a number or a known name; a line like 'let %s = 1' would make it one",
            typed.text, typed.text);
}

bool operand_is_live(const Term *term, unsigned live)
{
    static const unsigned OWN[QUANTITIES] = {
        [QUANTITY_X] = LIVE_PLACE,    [QUANTITY_Y] = LIVE_PLACE,      [QUANTITY_VX] = LIVE_MOTION,
        [QUANTITY_VY] = LIVE_MOTION,  [QUANTITY_SPEED] = LIVE_MOTION, [QUANTITY_M] = LIVE_BODY,
        [QUANTITY_CHARGE] = LIVE_BODY};
    if (reference_equal(term->owner, THE_BALL_ITSELF))
        return (live & OWN[term->quantity]) != 0;
    if (live & LIVE_ALL || term->operation != OP_QUANTITY)
        return (live & LIVE_ALL) != 0;
    if (term->owner.number == 0)
        return term->quantity == QUANTITY_T && live & LIVE_TIME;
    return live & LIVE_BALLS && term->owner.kind == OBJECT_BALL && term->quantity >= QUANTITY_X &&
           term->quantity <= QUANTITY_VY;
}

static bool refuse_quantity(const Cursor *start, unsigned live)
{
    Cursor end = *start;
    cursor_name(&end, false);
    if (cursor_accept(&end, '.'))
        cursor_name(&end, false);
    const Line typed = span_text((Span){start->spot.at, (size_t)(end.spot.at - start->spot.at)});
    if (live == 0)
        report_error(
            start->report, start->spot,
            "%s is a quantity that changes as the scene runs, and only a constant can stand here",
            cursor_quote(start).text);
    else
        report_error(
            start->report, start->spot,
            "'%s' cannot be used in this formula, which may use the parameters and these names:%s",
            typed.text, names_allowed(live).text);
    return false;
}

static bool read_call(const Cursor *start, Span name, unsigned live, Operand *operand)
{
    const Word word = span_word(name);
    Spelling spelling = {.typed = word.text};
    operand->is_call = true;
    if (find_function(word.text, &operand->term))
        return true;
    operand->term = (Term){.operation = OP_READOUT};
    for (operand->summary = 0; operand->summary < COUNT_OF(SUMMARY_NAMES); operand->summary++) {
        if (strcmp(word.text, SUMMARY_NAMES[operand->summary]) == 0)
            return live & LIVE_ALL || start->is_timed || refuse_quantity(start, live);
        spelling_consider(&spelling, SUMMARY_NAMES[operand->summary]);
    }
    for (Operation i = OP_SQRT; i < OP_ADD; i++)
        spelling_consider(&spelling, FUNCTION_NAMES[i]);
    if (spelling.best)
        report_error(start->report, start->spot, "there is no function '%s'; did you mean '%s'?",
                     word.text, spelling.best);
    else
        report_error(
            start->report, start->spot,
            "there is no function '%s'; choose from sqrt, abs, exp, ln, sin, cos, tan, asin, "
            "acos and atan, or over the run max, min, integral, mean and period",
            word.text);
    return false;
}

static bool read_parameter(const Cursor *start, const Parameter *parameter, Operand *operand)
{
    operand->term.number = parameter->value;
    operand->kind = parameter->kind;
    if (isnan(parameter->value))
        report_error(start->report, start->spot,
                     "'%s' has no value yet; a let may use only those above it",
                     span_text(span_of(scene_string(start->scene, parameter->name))).text);
    return !isnan(parameter->value);
}

/* Whether it needs format 3. */
static bool is_new_quantity(const Term *term)
{
    const unsigned owner = quantity_owner_bit(term->owner);
    return (term->quantity > QUANTITY_DRAG_FORCE && term->quantity < QUANTITY_COUNT) ||
           owner == OF_CENTRE || (owner == OF_BALL && term->quantity == QUANTITY_WORK) ||
           (owner == OF_FILL && term->quantity == QUANTITY_SPEED) ||
           (owner == OF_LINK && term->quantity == QUANTITY_ANGLE) ||
           (owner == OF_WALL && term->quantity >= QUANTITY_AX && term->quantity <= QUANTITY_AY);
}

static bool accept_quantity(const Cursor *start, unsigned live, Operand *operand)
{
    const Term *term = &operand->term;
    const bool is_in_radians =
        term->quantity == QUANTITY_ANGLE && scene_is_in_radians(start->scene);
    operand->kind = kind_of_unit(is_in_radians ? "" : QUANTITY_TYPES[term->quantity].unit);
    operand->kind.has_time = term->quantity == QUANTITY_T;
    if (is_new_quantity(term) || !(live & LIVE_ALL))
        report_needs_format(start->report, 3);
    return operand_is_live(term, live) ||
           (start->is_timed && !reference_equal(term->owner, THE_BALL_ITSELF)) ||
           refuse_quantity(start, live);
}

static bool read_own_quantity(const Cursor *start, Span name, unsigned live, Operand *operand)
{
    const Line typed = span_text(name);
    if (find_quantity(span_equals(name, "q") ? "charge" : typed.text, OF_BALL, &operand->term))
        return accept_quantity(start, live, operand);
    report_unknown_word(start, name, live);
    return false;
}

bool operand_read(Cursor *cursor, unsigned live, Operand *operand)
{
    const Cursor start = *cursor;
    const bool takes_quantities = live & LIVE_ALL || start.is_timed;
    Term *term = &operand->term;
    Span name;
    *operand = (Operand){.is_call = false};
    if (operand_names_object(start, &name))
        return takes_quantities || live & LIVE_BALLS ? read_quantity_of(cursor, name, live, term) &&
                                                           accept_quantity(&start, live, operand)
                                                     : refuse_quantity(&start, live);
    name = cursor_name(cursor, false);
    const Parameter *parameter = names_find_parameter(cursor->scene, name);
    Cursor ahead = *cursor;
    const bool is_known = parameter || find_built_in(span_word(name).text, term);
    const bool is_call = cursor_accept(&ahead, '(');
    if ((is_call && !is_known) || (!parameter && term_operands(term) > 0))
        return read_call(&start, name, live, operand);
    if (parameter && is_call &&
        read_call(
            &(Cursor){start.spot, &(Report){.count = 0}, start.scene, .is_timed = start.is_timed},
            name, live, operand))
        return true;
    if (parameter) {
        *operand = (Operand){.is_call = false};
        return read_parameter(&start, parameter, operand);
    }
    operand->kind.has_pi = is_known;
    if (is_known)
        return term->operation == OP_NUMBER || accept_quantity(&start, live, operand);
    *term = (Term){.owner = THE_BALL_ITSELF};
    if (live != 0 && !(live & LIVE_ALL))
        return read_own_quantity(&start, name, live, operand);
    report_unknown_word(&start, name, live);
    return false;
}
