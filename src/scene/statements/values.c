#include "scene/statements/values.h"

#include "base/number.h"
#include "base/unicode.h"
#include "scene/data/walls.h"
#include "scene/expressions/operands.h"
#include "scene/text/suggestions.h"

bool value_read_formula(Cursor *cursor, Purpose purpose, Statement *statement)
{
    Expression parts[2];
    ARRAY_PUSH(statement->values, (Value){.text.start = cursor_skip_spaces(cursor).spot.at});
    if (!parse_formula(cursor, purpose, parts))
        return false;
    Value *value = last_value(statement);
    const Expression *last = &parts[purpose.is_point];
    const bool is_constant = expression_is_constant(parts) && expression_is_constant(last);
    value->text = span_trimmed(value->text.start, cursor->spot.at);
    value->kind = parts->kind;
    value->unit = parts->unit;
    if (is_constant)
        value->point = (Vec){parts->terms[0].number, last->terms[0].number};
    for (const Expression *part = parts; part <= last; part++) {
        if (expression_is_constant(part) && part->terms[0].index > 0 && purpose.unit &&
            (strcmp(purpose.unit, "deg") != 0 || !scene_is_in_radians(cursor->scene)))
            cursor->scene->parameters.items[part->terms[0].index - 1].implied_unit = purpose.unit;
        value->parts[part - parts] = (Range){statement->terms.count, is_constant ? 0 : part->count};
        for (size_t i = 0; i < part->count && !is_constant; i++) {
            statement->reads_present |= !term_is_live(&part->terms[i], purpose.live);
            ARRAY_PUSH(statement->terms, part->terms[i]);
        }
    }
    return true;
}

bool value_read_choice(Cursor *cursor, const char *const *choices, uint32_t *index)
{
    static const char *const OTHERS[] = {"grey", "center", "true", "false", NULL};
    static const char *const USUAL[] = {"gray", "centre", "yes", "no", NULL};
    const Cursor start = cursor_skip_spaces(cursor);
    const Word word = cursor_word(cursor);
    const char *usual = USUAL[span_find(span_of(word.text), OTHERS)];
    *index = (uint32_t)span_find(span_of(usual ? usual : word.text), choices);
    if (*word.text && choices[*index])
        return true;
    Suggestions suggestions = {.spelling.typed = word.text};
    for (const char *const *choice = choices; *choice; choice++)
        suggest(&suggestions, *choice);
    return suggestions_report(&start, &suggestions, "%s is not a choice here; did you mean '%s'?",
                              "expected a choice, but found %s; choose from %s");
}

static bool read_shows(Cursor *cursor, ShowSet *shown)
{
    *shown = 0;
    while (!cursor_at_end(cursor)) {
        uint32_t index = 0;
        if (!value_read_choice(cursor, SHOW_NAMES, &index))
            return false;
        *shown |= show_bit((Show)index);
        cursor_accept(cursor, ',');
    }
    return true;
}

static bool read_colour(Cursor *cursor, Colour *colour)
{
    const Cursor start = *cursor;
    if (!cursor_accept(cursor, '#'))
        return value_read_choice(cursor, COLOUR_NAMES, colour);
    const Word digits = cursor_word(cursor);
    if (strlen(digits.text) != 6 || strspn(digits.text, "0123456789abcdef") != 6)
        return cursor_error(&start,
                            "%s is not a colour; write six hexadecimal digits, like #ff8800",
                            cursor_quote(&start).text);
    *colour = COLOUR_RGB | (Colour)strtoul(digits.text, NULL, 16);
    return true;
}

/* A new name, or for VALUE_REFERENCE that of a wall. */
static bool read_name(Cursor *cursor, const Option *option, Value *value)
{
    const Cursor start = *cursor;
    Symbols *symbols = cursor->scene->symbols;
    const uint32_t first = utf8_next(&(const char *){start.spot.at});
    const bool is_accent = first >= 0x300 && first <= 0x36F;
    const Span name = cursor_name(cursor, true);
    if (!unicode_is_letter(first) || is_accent || !strchr(" #", cursor_peek(cursor)))
        return cursor_error(
            &start, "%s is not a name; start with a letter, and use only letters, digits, _ and -",
            cursor_quote(&start).text);
    if (option->type == VALUE_REFERENCE)
        return names_mention(&start, name, &value->object) &&
               (family_of(value->object) == FAMILY_WALL ||
                (value->object.kind == OBJECT_ROD && strcmp(option->name, "on") == 0) ||
                cursor_error(&start, "'%s' is not a wall or a peg, which %s= needs",
                             span_text(name).text, option->name));
    const uint32_t index = symbols_add_name(symbols, name);
    value->choice = symbols->names.items[index].text;
    return true;
}

static bool read_frame(Cursor *cursor, Reference *frame)
{
    Cursor ahead = *cursor;
    Operand place = {.term.owner = THE_SCENE};
    const Span name = cursor_name(&ahead, true);
    if (span_equals(name, "ground") && !names_know(cursor->scene, name, frame))
        *cursor = ahead;
    else if (!operand_read_place(cursor, &place))
        return false;
    *frame = place.term.owner;
    return true;
}

/* Quoted text, or the rest of the line. Braces in it hold constants, which are worked out now. In a
 * title or a note they must use a parameter, so that {1, 2} or {3} may be meant as it stands. */
static bool read_text(Cursor *cursor, bool is_quoted, StringId *id)
{
    Span text = {cursor->spot.at, 0};
    Buffer filled = {0};
    if (is_quoted && !cursor_quoted(cursor, &text))
        return false;
    while (!is_quoted && cursor_skip_spaces(cursor).spot.at[0] != '\0') {
        cursor_step(cursor);
        text.length = (size_t)(cursor->spot.at - text.start);
    }
    for (Cursor next = cursor_at(*cursor, text.start); next.spot.at < span_end(text);) {
        const Cursor start = next;
        cursor_step(&next);
        Cursor inside = {next.spot, .scene = cursor->scene}; /* which reports nothing */
        Expression constant;
        if (cursor_peek(&start) == '{' &&
            parse_formula(&inside, (Purpose){.follower = THEN_RELATION, .is_shown = true},
                          &constant) &&
            cursor_accept(&inside, '}') && (constant.kind.traits & HAS_PARAMETER || is_quoted)) {
            buffer_add(&filled, number_brief(constant.terms[0].number, 6).text);
            next.spot = inside.spot;
        } else {
            buffer_add_bytes(&filled, start.spot.at, (size_t)(next.spot.at - start.spot.at));
        }
    }
    *id = symbols_add_string(cursor->scene->symbols, span_of(buffer_text(&filled)));
    buffer_free(&filled);
    return true;
}

static bool read_curve(Cursor *cursor, Curves *curves, size_t index)
{
    Span typed = {cursor->spot.at, 0};
    if (!parse_expression(cursor, &curves->expressions[index]))
        return false;
    typed = span_trimmed(typed.start, cursor->spot.at);
    if (index < MOST_CURVES)
        curves->texts[index] = line_of("%.*s", (int)typed.length, typed.start);
    curves->is_labelled[index] = cursor_accept_word(cursor, "as");
    if (curves->is_labelled[index] && !cursor_quoted(cursor, &typed))
        return false;
    curves->labels[index] = span_text(typed);
    return true;
}

static bool read_against(Cursor *cursor, Curves *curves)
{
    const Cursor start = cursor_skip_spaces(cursor);
    Cursor name = start;
    const Parameter *parameter = names_find_parameter(cursor->scene, cursor_name(&name, false));
    if (!read_curve(cursor, curves, curves->count))
        return false;
    curves->is_sweep = cursor_accept_word(cursor, "when");
    if (!curves->is_sweep)
        return true;
    if (!parameter || !(cursor_accept_word(&name, "when") || cursor_accept_word(&name, "as") ||
                        cursor_accept_word(&name, "in")))
        return cursor_error(&start,
                            "a sweep is against one of the scene's parameters, as given by let");
    curves->parameter = (size_t)(parameter - cursor->scene->parameters.items);
    curves->ending = cursor_rest(*cursor);
    return parse_condition(cursor, &(Condition){.count = 0});
}

static bool read_plot(Cursor *cursor, Statement *statement, Plot *plot)
{
    Cursor ahead = *cursor;
    *plot = (Plot){.plotted = (Plotted)span_find(span_of(cursor_word(&ahead).text), PLOT_NAMES)};
    if (plot->plotted < PLOT_COUNT && cursor_at_end(&ahead)) {
        *cursor = ahead;
        return true;
    }
    Curves *curves = statement->curves = xcalloc(1, sizeof *curves);
    *plot = (Plot){PLOT_KINETIC, curves};
    do {
        cursor_skip_spaces(cursor);
        if (curves->count == MOST_CURVES)
            return cursor_error(cursor, "a plot has at most %d curves", MOST_CURVES);
        if (!read_curve(cursor, curves, curves->count++))
            return false;
    } while (cursor_accept(cursor, ';'));
    curves->is_against = cursor_accept_word(cursor, "against");
    return (!curves->is_against || read_against(cursor, curves)) && cursor_expect_end(cursor);
}

static bool read_view(Cursor *cursor, Rect *view)
{
    const Purpose corner = {"m", .is_point = true, .follower = THEN_STATEMENT};
    const Cursor start = *cursor;
    Expression parts[4];
    if (!parse_formula(cursor, corner, &parts[0]) || !parse_formula(cursor, corner, &parts[2]))
        return false;
    *view = rect_between((Vec){parts[0].terms[0].number, parts[1].terms[0].number},
                         (Vec){parts[2].terms[0].number, parts[3].terms[0].number});
    const char *fault = rectangle_fault(view->low, view->high);
    return !fault || cursor_error(&start, "%s", fault);
}

static bool read_number(Cursor *cursor, const Option *option, Statement *statement)
{
    const Cursor start = *cursor;
    const Purpose purpose = {option->unit, option->live, .is_point = option->type == VALUE_POINT};
    cursor->reads_starts = !cursor->is_timed && strcmp(option->name, "at") == 0;
    const bool is_sound = value_read_formula(cursor, purpose, statement);
    cursor->reads_starts = false;
    Value *value = last_value(statement);
    value->option = option;
    if (!is_sound || value->parts[0].count > 0 || purpose.is_point)
        return is_sound;
    if (option->type == VALUE_FORMAT && value->number > SCENE_FORMAT)
        return cursor_error(
            &start,
            "this scene is in format %s, and this Carom reads up to format %d; use a newer Carom",
            number_exact(value->number).text, SCENE_FORMAT);
    return value_check(option->type, option->name, value->number, start.spot, start.report);
}

bool value_read(Cursor *cursor, const Option *option, Statement *statement)
{
    const ValueType type = option->type;
    Value value = {option, .text.start = cursor_skip_spaces(cursor).spot.at};
    bool is_sound = false;
    if (option->choices)
        is_sound = value_read_choice(cursor, option->choices, &value.choice);
    else if (type == VALUE_NAME || type == VALUE_REFERENCE)
        is_sound = read_name(cursor, option, &value);
    else if (type == VALUE_TEXT || type == VALUE_NOTE || type == VALUE_QUOTED)
        is_sound = read_text(cursor, type == VALUE_QUOTED, &value.choice);
    else if (type == VALUE_VIEW)
        is_sound = read_view(cursor, &value.view);
    else if (type == VALUE_SHOW)
        is_sound = read_shows(cursor, &value.choice);
    else if (type == VALUE_COLOUR)
        is_sound = read_colour(cursor, &value.choice);
    else if (type == VALUE_PLOT)
        is_sound = read_plot(cursor, statement, &value.plot);
    else if (type == VALUE_FRAME)
        is_sound = read_frame(cursor, &value.object);
    else
        return read_number(cursor, option, statement);
    value.text = span_trimmed(value.text.start, cursor->spot.at);
    ARRAY_PUSH(statement->values, value);
    return is_sound;
}

/* NULL, having said why, if this kind of object has no such option. */
static const Option *read_option_name(Cursor *cursor, const Option *options, ObjectKind kind)
{
    static const char *const ABOUT_SPIN[] = {"spin",  "rolling", "roll",   "rolls",
                                             "omega", "inertia", "torque", NULL};
    const Cursor start = *cursor;
    const Word word = cursor_word(cursor);
    for (const Option *option = options; option->name; option++)
        if (option_applies(option, kind) &&
            (strcmp(word.text, option->name) == 0 ||
             (option->alias && strcmp(word.text, option->alias) == 0)))
            return option;
    Suggestions suggestions = {.spelling.typed = word.text};
    for (const Option *option = options; option->name; option++) {
        if (option_applies(option, kind))
            suggest(&suggestions, option->name);
        if (option_applies(option, kind) && option->alias)
            spelling_consider(&suggestions.spelling, option->alias);
    }
    if (ABOUT_SPIN[span_find(span_of(word.text), ABOUT_SPIN)])
        cursor_error(&start,
                     "there is no %s=, because Carom's balls are point masses, which slide and "
                     "never spin; a rod is turned by force= on a ball that it carries",
                     word.text);
    else
        suggestions_report(&start, &suggestions, "%s is not an option here; did you mean '%s'?",
                           "%s is not an option here; choose from %s");
    return NULL;
}

void value_skip(Cursor *cursor)
{
    cursor_skip_spaces(cursor);
    const bool is_point = cursor_peek(cursor) == '(';
    for (long depth = 0; cursor_peek(cursor) != '\0';) {
        const char next = cursor_peek(cursor);
        cursor_step(cursor);
        depth += (next == '(') - (next == ')');
        if (depth <= 0 && (is_point || next == ' '))
            break;
    }
}

static void read_option(Cursor *cursor, const Option *options, Statement *statement)
{
    const Spot start = cursor->spot;
    const Option *option = read_option_name(cursor, options, statement->keyword.object);
    const bool has_equals = cursor_accept(cursor, '=');
    if (option && !has_equals) {
        cursor_error(cursor, "expected '=' after %s, but found %s", option->name,
                     cursor_quote(cursor).text);
    } else if (option && statement_option(statement, option->name)) {
        report_error(cursor->report, start, "%s is given twice on this line; keep one",
                     option->name);
    } else if (option) {
        const Cursor value = *cursor;
        if (value_read(cursor, option, statement))
            return;
        *cursor = value;
    }
    /* The rest of a faulty value would only give more errors. */
    if (has_equals || cursor->spot.at == start.at)
        value_skip(cursor);
    while (!cursor_at_end(cursor) && !cursor_is_at_option(*cursor) && !cursor_sees(*cursor, "\""))
        value_skip(cursor);
}

void value_read_options(Cursor *cursor, const Option *options, Statement *statement)
{
    while (!cursor_at_end(cursor) &&
           !(statement_adds(statement, OBJECT_MARK) && cursor_sees(*cursor, "\"")) &&
           cursor->report->errors <= REPORT_MOST_ERRORS) {
        read_option(cursor, options, statement);
        cursor_accept(cursor, ',');
    }
}

void value_read_braces(Cursor cursor, bool is_strict, Statement *statement)
{
    for (cursor.spot.at = statement->text.start; cursor.spot.at < span_end(statement->text);) {
        const Cursor start = cursor;
        cursor_step(&cursor);
        if (cursor_peek(&start) != '{')
            continue;
        Report trial = {.count = 0};
        Cursor inside = cursor;
        const size_t mentions = statement->mentions.count;
        inside.report = is_strict ? cursor.report : &trial;
        if (value_read_formula(&inside, FOR_A_MEASURE, statement) &&
            ((cursor_accept(&inside, '}') && inside.spot.at <= span_end(statement->text)) ||
             cursor_error(&inside, "expected '}' but found %s", cursor_quote(&inside).text))) {
            cursor.spot = inside.spot;
            last_value(statement)->text = span_trimmed(start.spot.at, cursor.spot.at);
            continue;
        }
        if (is_strict)
            return;
        report_warning(start.report, start.spot, "these braces will be shown as typed: %s",
                       report_headline(&trial)->text);
        statement->values.count--;
        statement->mentions.count = mentions;
    }
}
