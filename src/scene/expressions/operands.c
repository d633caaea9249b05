#include "scene/expressions/operands.h"

#include "scene/expressions/expression.h"
#include "scene/expressions/kinds.h"
#include "scene/text/suggestions.h"

/* From CAROM_OP_SQRT on. */
static const char *const FUNCTION_NAMES[] = {"sqrt", "abs",  "exp",  "ln",   "sin", "cos",
                                             "tan",  "asin", "acos", "atan", NULL};
_Static_assert(COUNT_OF(FUNCTION_NAMES) == CAROM_OP_ATAN - CAROM_OP_SQRT + 2, "one for each");

const char *const SUMMARY_NAMES[] = {"max",    "min",       "integral", "mean",
                                     "period", "frequency", "before",   NULL};

static void suggest_functions(Suggestions *suggestions)
{
    for (size_t i = 0; FUNCTION_NAMES[i]; i++)
        suggest(suggestions, FUNCTION_NAMES[i]);
}

CaromOperation operand_in_unit(const Scene *scene, CaromOperation in_radians)
{
    const bool has_angle = in_radians >= CAROM_OP_SIN && in_radians <= CAROM_OP_ATAN;
    return has_angle && !scene_is_in_radians(scene)
               ? (CaromOperation)(in_radians - CAROM_OP_SIN + CAROM_OP_SIN_DEGREES)
               : in_radians;
}

const char *function_name(CaromOperation operation)
{
    const size_t index = (size_t)operation_in_radians(operation) - CAROM_OP_SQRT;
    return index < COUNT_OF(FUNCTION_NAMES) ? FUNCTION_NAMES[index] : NULL;
}

static bool find_quantity(const char *name, Reference owner, Operand *operand)
{
    static const char *const POINTS[] = {"position", "velocity", "force", NULL};
    static const char *const THEIR_X[] = {"x", "vx", "fx", NULL};
    const char *x = THEIR_X[span_find(span_of(name), POINTS)];
    *operand =
        (Operand){x ? OPERAND_POINT : OPERAND_NUMBER, .term = {TERM_QUANTITY, .owner = owner}};
    name = x ? x : name;
    for (Quantity *quantity = &operand->term.quantity; *quantity < QUANTITIES; ++*quantity)
        if ((QUANTITY_TYPES[*quantity].owners & quantity_owner_bit(owner)) &&
            strcmp(name, QUANTITY_TYPES[*quantity].name) == 0)
            return true;
    return false;
}

static bool find_function(const char *name, Operand *operand)
{
    const size_t index = span_find(span_of(name), FUNCTION_NAMES);
    *operand = (Operand){OPERAND_FUNCTION,
                         .term = term_operation((CaromOperation)(CAROM_OP_SQRT + index))};
    return FUNCTION_NAMES[index];
}

/* These are no reserved words, so they have their meaning only before a bracket. */
static bool find_other_call(const char *name, Operand *operand)
{
    const Summary summary = (Summary)span_find(span_of(name), SUMMARY_NAMES);
    *operand = (Operand){OPERAND_READOUT, .summary = summary};
    if (strcmp(name, "polar") == 0 || strcmp(name, "angle") == 0)
        operand->type = *name == 'p' ? OPERAND_POLAR : OPERAND_ANGLE;
    return SUMMARY_NAMES[summary] || operand->type != OPERAND_READOUT;
}

static bool find_built_in(const char *name, Operand *operand)
{
    /* Two pi is the radians in a turn, so it makes an angular speed of a frequency. */
    *operand = (Operand){OPERAND_NUMBER, term_number(PI),
                         .kind = {{{[RADIAN] = 2, [TURN] = -2}}, .traits = HAS_PI}};
    return strcmp(name, "pi") == 0 || find_function(name, operand) ||
           find_quantity(name, THE_SCENE, operand);
}

bool operand_is_built_in(Span name)
{
    return find_built_in(span_text(name).text, &(Operand){.type = OPERAND_NUMBER});
}

static Word folded(Span word)
{
    return span_equals(word, "π") ? (Word){"pi"} : span_word(word);
}

static bool find_own_quantity(Span name, Operand *operand)
{
    return find_quantity(span_equals(name, "q") ? "charge" : span_text(name).text, THE_BALL_ITSELF,
                         operand);
}

bool operand_is_known(const Scene *scene, Span word, unsigned live)
{
    Operand operand;
    return names_find_parameter(scene, word) || find_built_in(folded(word).text, &operand) ||
           (find_own_quantity(word, &operand) && term_is_live(&operand.term, live));
}

bool operand_find_name(Cursor *cursor, Span *name)
{
    enum { LONGEST = 400 }; /* or a long chain of minus signs would take time as its square */
    Reference object;
    *name = cursor_name(cursor, false);
    bool is_found = names_know(cursor->scene, *name, &object);
    for (Cursor end = *cursor; cursor_peek(&end) == '-' && end.spot.at - name->start < LONGEST;) {
        cursor_step(&end);
        if (cursor_peek(&end) != ' ')
            cursor_name(&end, false);
        const Span longer = {name->start, (size_t)(end.spot.at - name->start)};
        if (names_know(cursor->scene, longer, &object)) {
            *name = longer;
            *cursor = end;
            is_found = true;
        }
    }
    return is_found;
}

static bool is_at_dot(const Cursor *cursor)
{
    return cursor_peek(cursor) == '.' && cursor->spot.at[1] != '.';
}

static bool refuse_quantity_of(const Cursor *at, const char *word, Reference owner)
{
    const char *kind = owner.number > 0 ? OBJECTS[owner.kind].name : "centre";
    Suggestions suggestions = {.spelling.typed = word};
    for (const QuantityType *type = QUANTITY_TYPES; type < QUANTITY_TYPES + QUANTITIES; type++)
        if (type->owners & quantity_owner_bit(owner))
            suggest(&suggestions, type->name);
    const char *list = suggestions.list.text;
    if (!*list)
        return cursor_error(at, "this %s has no quantities", kind);
    if (owner.kind == OBJECT_BALL && strcmp(word, "impulse") == 0)
        return cursor_error(at,
                            "a ball's impulse is the point A.m * (A.velocity - before(A.velocity)) "
                            "in an impact, or integral(A.force) under a push");
    if (find_quantity(word, (Reference){OBJECT_ROD, 1}, &(Operand){0}))
        return cursor_error(
            at, "this %s has no quantity '%s', which is a rod's or another link's; choose from %s",
            kind, word, list);
    if (suggestions.spelling.best)
        return cursor_error(at, "this %s has no quantity '%s'; did you mean '%s'? It has %s", kind,
                            word, suggestions.spelling.best, list);
    return cursor_error(at, "this %s has no quantity '%s'; choose from %s", kind, word, list);
}

static Line names_allowed(unsigned live)
{
    return line_of("%s%s%s%s%s", live & LIVE_TIME ? " t" : "", live & LIVE_PLACE ? " x y" : "",
                   live & LIVE_MOTION ? " vx vy speed" : "", live & LIVE_BODY ? " m charge" : "",
                   live & LIVE_BALLS ? " A.x A.y A.vx A.vy" : "");
}

/* Like m*g for mg, if each of its letters is a name; otherwise empty. */
static Line as_product(const Scene *scene, Span word, unsigned live)
{
    Line product = {""};
    for (size_t i = 0; i < word.length; i++) {
        if (!operand_is_known(scene, (Span){word.start + i, 1}, live))
            return (Line){""};
        product = line_of(i > 0 ? "%s*%c" : "%s%c", product.text, word.start[i]);
    }
    return product;
}

static bool refuse_word(const Cursor *start, Span name, unsigned live)
{
    const bool takes_quantities = live & LIVE_ALL || start->is_timed;
    const Scene *scene = start->scene;
    const Line typed = span_text(name);
    const Line product = as_product(scene, name, live);
    Suggestions suggestions = {.spelling.typed = typed.text};
    for (size_t i = 0; i < scene->parameters.count; i++)
        spelling_consider(&suggestions.spelling,
                          scene_string(scene, scene->parameters.items[i].name));
    suggest_functions(&suggestions);
    for (size_t i = 0; i < QUANTITIES; i++)
        if (QUANTITY_TYPES[i].owners & OF_SCENE && (takes_quantities || i == QUANTITY_T))
            suggest(&suggestions, QUANTITY_TYPES[i].name);
    if (takes_quantities && find_quantity(typed.text, THE_BALL_ITSELF, &(Operand){0}))
        return cursor_error(start, "say whose %s is meant, like ball1.%s", typed.text, typed.text);
    if (takes_quantities && names_know(scene, name, &(Reference){0}))
        return cursor_error(start, "say what to measure of %s, like %s.x", typed.text, typed.text);
    if (span_equals(name, "e"))
        return cursor_error(
            start, "'e' is a unit, and needs a number before it; an electron's charge is -1 e, "
                   "and a power of Euler's number is written like exp(-t)");
    if (*product.text)
        return cursor_error(start, "'%s' is not a known name; write * for a product, like %s",
                            typed.text, product.text);
    if (suggestions.spelling.best)
        return cursor_error(start, "'%s' is not a number or a known name; did you mean '%s'?",
                            typed.text, suggestions.spelling.best);
    if (live != 0 && !(live & (LIVE_ALL | LIVE_COLUMNS)))
        return cursor_error(
            start,
            "'%s' is not a number or a known name; a line like 'let %s = 1' would make it "
            "one, and a formula here may also use:%s",
            typed.text, typed.text, names_allowed(live).text);
    return cursor_error(
        start, "'%s' is not a number or a known name; a line like 'let %s = 1' would make it one",
        typed.text, typed.text);
}

static bool refuse_quantity(const Cursor *start, const Cursor *end, unsigned live)
{
    const Line typed = span_text(span_trimmed(start->spot.at, end->spot.at));
    if (live == 0 && strcmp(typed.text, "t") == 0)
        return cursor_error(
            start,
            "'t' is a quantity that changes as the scene runs, and only a constant can stand here; "
            "a ball's force= or a= may vary instead, like a=(0, 15000/(900 - 10*t)) for a rocket");
    if (live == 0)
        return cursor_error(
            start,
            "'%s' is a quantity that changes as the scene runs, and only a constant can stand here",
            typed.text);
    return cursor_error(
        start,
        "'%s' cannot be used in this formula, which may use the parameters and these names:%s",
        typed.text, names_allowed(live).text);
}

static bool refuse_force(const Cursor *start, const Cursor *end)
{
    const Line typed = span_text(span_trimmed(start->spot.at, end->spot.at));
    return cursor_error(start,
                        "'%s' cannot be used in this formula, since the forces are found together; "
                        "put a parameter in its place with 'let F = 1', and run with --solve F "
                        "--goal 'F = %s'",
                        typed.text, typed.text);
}

static bool accept_quantity(const Cursor *start, const Cursor *end, unsigned live, Operand *operand)
{
    Term *term = &operand->term;
    const bool is_in_radians =
        term->quantity == QUANTITY_ANGLE && scene_is_in_radians(start->scene);
    operand->kind = kind_of_unit(is_in_radians ? "rad" : QUANTITY_TYPES[term->quantity].unit);
    operand->kind.traits = term->quantity == QUANTITY_T ? HAS_TIME : 0;
    const bool is_start =
        start->reads_starts && term_is_live(term, LIVE_BALLS) && term->quantity <= QUANTITY_Y;
    if (!term_is_live(term, live) && !is_start &&
        (!start->is_timed || reference_equal(term->owner, THE_BALL_ITSELF)))
        return live & LIVE_MOTION && strcmp(QUANTITY_TYPES[term->quantity].unit, "N") == 0
                   ? refuse_force(start, end)
                   : refuse_quantity(start, end, live);
    /* A ball's distance and the work on it are integrals over the run. Nothing has the time for its
     * rate. */
    static const Quantity RATES[QUANTITIES] = {[QUANTITY_DISTANCE] = QUANTITY_SPEED,
                                               [QUANTITY_WORK] = QUANTITY_POWER,
                                               [QUANTITY_GRAVITY_WORK] = QUANTITY_GRAVITY_POWER,
                                               [QUANTITY_FRICTION_WORK] = QUANTITY_FRICTION_POWER,
                                               [QUANTITY_DRAG_WORK] = QUANTITY_DRAG_POWER};
    Term rate = *term;
    rate.quantity = RATES[term->quantity];
    return term->owner.number == 0 || rate.quantity == QUANTITY_T ||
           readouts_add(start, READOUT_INTEGRAL, &rate, 1, term);
}

/* Reads the (floor) of A.force_from(floor), or of A.normal_force(floor) or A.work(floor), where it
 * is optional. */
static bool read_source(Span owner, Cursor *cursor, Term *term)
{
    const char *quantity = QUANTITY_TYPES[term->quantity].name;
    const bool is_contact =
        term->quantity == QUANTITY_NORMAL_FORCE || term->quantity == QUANTITY_FRICTION_FORCE;
    const bool is_optional = is_contact || term->quantity == QUANTITY_WORK ||
                             term->quantity == QUANTITY_POWER ||
                             (term->quantity >= QUANTITY_FX && term->quantity <= QUANTITY_TORQUE);
    if (QUANTITY_TYPES[term->quantity].owners != OF_PAIR &&
        !(is_optional && term->owner.kind == OBJECT_BALL && cursor_peek(cursor) == '('))
        return true;
    const bool is_open = cursor_accept(cursor, '(');
    const Cursor at = cursor_skip_spaces(cursor);
    if (is_open && !names_mention(&at, cursor_name(cursor, true), &term->source))
        return false;
    const Family family = family_of(term->source);
    if (!is_open || !cursor_accept(cursor, ')') || family == FAMILY_FILL || family > FAMILY_LINK)
        return cursor_error(
            &at, "name the one ball, wall or link that the force comes from, like %s.%s(wall1)",
            span_text(owner).text, quantity);
    return !is_contact || family != FAMILY_LINK ||
           cursor_error(&at, "a link gives no %s; for its force, write %s.force_from(%s)", quantity,
                        span_text(owner).text, names_of(at.scene, term->source).text);
}

/* The cursor is at the dot after the name. */
static bool read_quantity_of(const Cursor *start, Span name, Cursor *cursor, Operand *operand)
{
    Reference owner;
    if (!names_mention(start, name, &owner))
        return false;
    cursor_step(cursor);
    const Cursor at = *cursor;
    const Word word = span_word(cursor_name(cursor, false));
    if (!find_quantity(word.text, owner, operand))
        return refuse_quantity_of(&at, word.text, owner);
    if (operand->term.quantity < QUANTITY_PIVOT_FORCE || operand->term.quantity > QUANTITY_PIVOT_FY)
        return read_source(name, cursor, &operand->term);
    /* The rod has just been mentioned, and may be one that a later line makes. */
    const Mention mention = {name, owner, .needs_pivot = true};
    if (start->mentions)
        start->mentions->items[start->mentions->count - 1] = mention;
    return start->mentions || names_check(start->scene, mention, start->spot, start->report);
}

bool operand_read_place(Cursor *cursor, Operand *operand)
{
    const Cursor start = *cursor;
    Reference owner;
    Span name;
    if (!operand_find_name(cursor, &name)) {
        *cursor = start;
        name = cursor_name(cursor, true);
    }
    if (!names_mention(&start, name, &owner))
        return false;
    if (find_quantity("position", owner, operand))
        return accept_quantity(&start, cursor, LIVE_ALL, operand);
    return cursor_error(&start, "'%s' is not at any one place; name a ball, a wall or centre",
                        span_text(name).text);
}

static bool refuse_function(const Cursor *start, Span name, unsigned live)
{
    const Word word = span_word(name);
    Suggestions suggestions = {.spelling.typed = word.text};
    for (size_t i = 0; SUMMARY_NAMES[i]; i++)
        suggest(&suggestions, SUMMARY_NAMES[i]);
    suggest_functions(&suggestions);
    suggest(&suggestions, "polar");
    suggest(&suggestions, "angle");
    if (!suggestions.spelling.best && *as_product(start->scene, name, live).text)
        return refuse_word(start, name, live);
    return suggestions_report(start, &suggestions, "there is no function %s; did you mean '%s'?",
                              "there is no function %s; choose from %s");
}

static bool read_parameter(const Cursor *start, const Parameter *parameter, Operand *operand)
{
    *operand = (Operand){OPERAND_NUMBER, term_number(parameter->value), .kind = parameter->kind};
    operand->kind.traits |= HAS_PARAMETER;
    operand->term.index = (uint32_t)(parameter - start->scene->parameters.items) + 1;
    return !isnan(parameter->value) ||
           cursor_error(start, "'%s' has no value yet; a let may use only those above it",
                        span_text(span_of(scene_string(start->scene, parameter->name))).text);
}

/* Whether it is the start of something like A.x. An unknown name is taken with its hyphens, for
 * its error, unless its first word means something. */
static bool find_owner(Cursor *cursor, unsigned live, Span *name)
{
    const Cursor start = *cursor;
    operand_find_name(cursor, name);
    if (is_at_dot(cursor))
        return true;
    *cursor = start;
    if (operand_is_known(cursor->scene, cursor_name(cursor, false), live))
        return false;
    *cursor = start;
    *name = cursor_name(cursor, true);
    return is_at_dot(cursor);
}

bool operand_read(Cursor *cursor, unsigned live, Operand *operand)
{
    const Cursor start = *cursor;
    Span name;
    if (find_owner(cursor, live, &name))
        return read_quantity_of(&start, name, cursor, operand) &&
               accept_quantity(&start, cursor, live, operand);
    *cursor = start;
    name = cursor_name(cursor, false);
    const Word word = folded(name);
    const Parameter *parameter = names_find_parameter(cursor->scene, name);
    const bool is_call = cursor_sees(*cursor, "(");
    if (is_call && find_other_call(word.text, operand))
        return operand->type != OPERAND_READOUT || live & LIVE_ALL || start.is_timed ||
               refuse_quantity(&start, cursor, live);
    if ((is_call || !parameter) && find_function(word.text, operand)) {
        operand->term.operation = operand_in_unit(cursor->scene, operand->term.operation);
        return true;
    }
    if (parameter)
        return read_parameter(&start, parameter, operand);
    if (find_built_in(word.text, operand) ||
        (live != 0 && !(live & LIVE_ALL) && find_own_quantity(name, operand)))
        return operand->term.kind == TERM_NUMBER || accept_quantity(&start, cursor, live, operand);
    return (is_call ? refuse_function : refuse_word)(&start, name, live);
}

bool operand_read_column(Cursor *cursor, unsigned live, Operand *operand)
{
    const Cursor start = *cursor;
    Symbols *symbols = cursor->scene->symbols;
    if (!(live & LIVE_COLUMNS))
        return cursor_error(
            &start, "square brackets name a column of measurements, which cannot stand here; to "
                    "group a calculation, use round brackets");
    cursor_step(cursor);
    const char *heading = cursor_skip_spaces(cursor).spot.at;
    for (long depth = 0; cursor_peek(cursor) != '\0' && (depth > 0 || cursor_peek(cursor) != ']');
         cursor_step(cursor))
        depth += (cursor_peek(cursor) == '[') - (cursor_peek(cursor) == ']');
    const Span text = span_trimmed(heading, cursor->spot.at);
    if (!cursor_accept(cursor, ']') || text.length == 0)
        return cursor_error(&start, "a column is written like [y] or [2]");
    Column column = {.heading = symbols_add_string(symbols, text)};
    *operand = (Operand){OPERAND_NUMBER,
                         {TERM_COLUMN, .index = (uint32_t)symbols->columns.count},
                         .kind.certainty = KIND_ANY};
    if (unit_read(cursor, false, &column.unit))
        operand->kind = (InferredDimension){column.unit.dimension, .certainty = KIND_TYPED};
    ARRAY_PUSH(symbols->columns, column);
    return true;
}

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
    if (index == MOST_READOUTS || wanted.depth > MOST_NESTED_READOUTS)
        return cursor_error(at, "this passes the limit of %d readouts over the run, nested %d deep",
                            MOST_READOUTS, MOST_NESTED_READOUTS);
    if (index == list->count)
        ARRAY_PUSH(*list, wanted);
    *readout = (Term){TERM_READOUT, .index = (uint32_t)index};
    return true;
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
