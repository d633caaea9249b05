#include "scene/statements/values.h"

#include "base/number.h"
#include "base/spelling.h"
#include "base/unicode.h"
#include "scene/expressions/operands.h"

bool value_add(const Cursor *cursor, Value value, Statement *statement)
{
    (void)cursor;
    ARRAY_PUSH(statement->values, value);
    return true;
}

/* The cursor is just past them. */
static bool keep_parts(const Cursor *cursor, const Expression *parts, Purpose purpose,
                       Statement *statement, Value *value)
{
    const size_t last = purpose.is_point;
    value->text = span_trimmed(value->text.start, cursor->spot.at);
    value->kind = parts->kind;
    value->unit = parts->unit;
    for (const Expression *part = parts; part <= parts + last; part++)
        if (expression_is_constant(part) && part->terms[0].index > 0 && purpose.unit &&
            (strcmp(purpose.unit, "deg") != 0 || !scene_is_in_radians(cursor->scene)))
            cursor->scene->parameters.items[part->terms[0].index - 1].implied_unit = purpose.unit;
    if (expression_is_constant(&parts[0]) && expression_is_constant(&parts[last])) {
        value->point = (Vec){parts[0].terms[0].number, parts[last].terms[0].number};
        return true;
    }
    for (size_t part = 0; part <= last; part++) {
        value->parts[part] = (Range){statement->terms.count, parts[part].count};
        for (const Term *term = parts[part].terms; term < parts[part].terms + parts[part].count;
             term++) {
            statement->reads_present |= !term_is_live(term, purpose.live);
            ARRAY_PUSH(statement->terms, *term);
        }
    }
    return true;
}

bool value_read_formula(Cursor *cursor, Purpose purpose, Statement *statement, Value *value)
{
    Expression parts[2];
    cursor_skip_spaces(cursor);
    value->text.start = cursor->spot.at;
    return parse_formula(cursor, purpose, parts) &&
           keep_parts(cursor, parts, purpose, statement, value);
}

bool value_read_shown(Cursor *cursor, Statement *statement, Value *value)
{
    Expression expression;
    value->text.start = cursor->spot.at;
    return parse_expression(cursor, &expression) &&
           keep_parts(cursor, &expression, (Purpose){.live = LIVE_ALL}, statement, value);
}

void value_refuse_word(const Cursor *start, const Words *choices)
{
    Cursor cursor = *start;
    const Word word = cursor_word(&cursor);
    Spelling spelling = {.typed = word.text};
    Line list = {""};
    for (const char *const *choice = choices->words; *choice; choice++) {
        spelling_consider(&spelling, *choice);
        list = line_of(*list.text ? "%s, %s" : "%s%s", list.text, *choice);
    }
    const Line complaint = line_of(choices->complaint, cursor_quote(start).text);
    if (spelling.best)
        cursor_error(start, "%s; did you mean '%s'?", complaint.text, spelling.best);
    else
        cursor_error(start, "%s; choose from %s", complaint.text, list.text);
}

static const char *usual_spelling(const char *word)
{
    static const char *const OTHERS[][2] = {
        {"grey", "gray"}, {"center", "centre"}, {"true", "yes"}, {"false", "no"}};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
        if (strcmp(word, OTHERS[i][0]) == 0)
            return OTHERS[i][1];
    return word;
}

bool value_read_choice(Cursor *cursor, const Words *choices, uint32_t *index)
{
    const Cursor start = cursor_skip_spaces(cursor);
    const Word word = cursor_word(cursor);
    for (*index = 0; choices->words[*index]; ++*index)
        if (*word.text && strcmp(usual_spelling(word.text), choices->words[*index]) == 0)
            return true;
    value_refuse_word(&start, choices);
    return false;
}

bool value_read_shows(Cursor *cursor, ShowSet *shown)
{
    static const Words SHOWS = {"%s is not something to show", SHOW_NAMES};
    *shown = 0;
    while (!cursor_at_end(cursor)) {
        uint32_t index = 0;
        if (!value_read_choice(cursor, &SHOWS, &index))
            return false;
        *shown |= show_bit((Show)index);
        cursor_accept(cursor, ',');
    }
    return true;
}

static bool read_colour(Cursor *cursor, Colour *colour)
{
    static const Words COLOURS = {"%s is not a colour name or #rrggbb", COLOUR_NAMES};
    const Cursor start = *cursor;
    if (!cursor_accept(cursor, '#'))
        return value_read_choice(cursor, &COLOURS, colour);
    const Word digits = cursor_word(cursor);
    if (strlen(digits.text) != 6 || strspn(digits.text, "0123456789abcdef") != 6)
        return cursor_error(&start,
                            "%s is not a colour; write six hexadecimal digits, like #ff8800",
                            cursor_quote(&start).text);
    *colour = COLOUR_RGB | (Colour)strtoul(digits.text, NULL, 16);
    return true;
}

static bool read_name(Cursor *cursor, Span *name)
{
    const Cursor start = *cursor;
    const uint32_t first = utf8_next(&(const char *){start.spot.at});
    const bool is_accent = first >= 0x300 && first <= 0x36F;
    *name = cursor_name(cursor, true);
    if (unicode_is_letter(first) && !is_accent && strchr(" #", cursor_peek(cursor)))
        return true;
    return cursor_error(
        &start, "%s is not a name; start with a letter, and use only letters, digits, _ and -",
        cursor_quote(&start).text);
}

static bool read_new_name(Cursor *cursor, StringId *id)
{
    Symbols *symbols = cursor->scene->symbols;
    Span name;
    if (!read_name(cursor, &name))
        return false;
    const uint32_t index = symbols_add_name(symbols, name);
    *id = symbols->names.items[index].text;
    return true;
}

static bool read_wall(Cursor *cursor, const Option *option, Reference *wall)
{
    const Cursor start = *cursor;
    Span name;
    if (!read_name(cursor, &name) || !names_mention(&start, name, wall))
        return false;
    if (family_of(*wall) != FAMILY_WALL)
        cursor_error(&start, "'%s' is not a wall or a peg, which %s= needs", span_text(name).text,
                     option->name);
    return family_of(*wall) == FAMILY_WALL;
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

/* Text whose braces hold constants, which are worked out now. In a title or a note they must use a
 * parameter, so that {1, 2} or {3} may be meant as it stands. */
static bool keep_text(Cursor cursor, Span text, bool needs_parameter, StringId *id)
{
    Buffer filled = {0};
    for (cursor.spot.at = text.start; cursor.spot.at < span_end(text);) {
        const char *start = cursor.spot.at;
        const bool is_brace = cursor_peek(&cursor) == '{';
        cursor_step(&cursor);
        Cursor inside = {cursor.spot, .scene = cursor.scene};
        Expression constant;
        if (is_brace &&
            (inside.report = &(Report){.count = 0}, parse_shown(&inside, 0, &constant)) &&
            cursor_accept(&inside, '}') && (constant.kind.has_parameter || !needs_parameter)) {
            buffer_add(&filled, number_brief(constant.terms[0].number, 6).text);
            cursor.spot = inside.spot;
        } else {
            buffer_add_bytes(&filled, start, (size_t)(cursor.spot.at - start));
        }
    }
    symbols_add_string(cursor.scene->symbols, span_of(buffer_text(&filled)), id);
    buffer_free(&filled);
    return true;
}

static bool read_text(Cursor *cursor, StringId *id)
{
    Span text = {cursor->spot.at, 0};
    while (cursor_peek(cursor) != '\0') {
        const bool is_space = cursor_peek(cursor) == ' ';
        cursor_step(cursor);
        text.length = is_space ? text.length : (size_t)(cursor->spot.at - text.start);
    }
    return keep_text(*cursor, text, true, id);
}

static bool read_curve(Cursor *cursor, Curves *curves, size_t index)
{
    cursor_skip_spaces(cursor);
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
    cursor_skip_spaces(cursor);
    Cursor name = *cursor;
    const Spot start = cursor->spot;
    const Parameter *parameter = names_find_parameter(cursor->scene, cursor_name(&name, false));
    if (!read_curve(cursor, curves, curves->count))
        return false;
    curves->is_sweep = cursor_accept_word(cursor, "when");
    if (!curves->is_sweep)
        return true;
    if (!parameter || !(cursor_accept_word(&name, "when") || cursor_accept_word(&name, "as") ||
                        cursor_accept_word(&name, "in")))
        return report_error(cursor->report, start,
                            "a sweep is against one of the scene's parameters, as given by let");
    curves->parameter = (size_t)(parameter - cursor->scene->parameters.items);
    curves->ending = cursor_rest(*cursor);
    return parse_condition(cursor, &(Condition){.count = 0});
}

static bool read_curves(Cursor *cursor, Curves *curves)
{
    curves->count = 0;
    curves->is_sweep = false;
    do {
        if (curves->count == MOST_CURVES) {
            cursor_skip_spaces(cursor);
            return cursor_error(cursor, "a plot has at most %d curves", MOST_CURVES);
        }
        if (!read_curve(cursor, curves, curves->count++))
            return false;
    } while (cursor_accept(cursor, ';'));
    curves->is_against = cursor_accept_word(cursor, "against");
    return (!curves->is_against || read_against(cursor, curves)) && cursor_expect_end(cursor);
}

static bool read_plot(Cursor *cursor, Statement *statement, Plot *plot)
{
    for (*plot = (Plot){0}; plot->plotted < PLOT_COUNT; plot->plotted++) {
        Cursor ahead = *cursor;
        if (cursor_accept_word(&ahead, PLOT_NAMES[plot->plotted]) && cursor_at_end(&ahead)) {
            *cursor = ahead;
            return true;
        }
    }
    statement->curves = xcalloc(1, sizeof *statement->curves);
    *plot = (Plot){PLOT_KINETIC, statement->curves};
    return read_curves(cursor, statement->curves);
}

static bool read_view(Cursor *cursor, Rect *view)
{
    const Purpose corner = {"a corner", "m", .is_point = true, .follower = THEN_STATEMENT};
    const Spot start = cursor->spot;
    Expression parts[4];
    if (!parse_formula(cursor, corner, &parts[0]) || !parse_formula(cursor, corner, &parts[2]))
        return false;
    *view = rect_between((Vec){parts[0].terms[0].number, parts[1].terms[0].number},
                         (Vec){parts[2].terms[0].number, parts[3].terms[0].number});
    if (lesser(rect_size(*view).x, rect_size(*view).y) >= CAROM_SMALLEST)
        return true;
    return report_error(cursor->report, start, "this view has no area; give two opposite corners");
}

static bool read_number(Cursor *cursor, const Option *option, Statement *statement, Value *value)
{
    const Spot start = cursor->spot;
    const Purpose purpose = {option->name, option->unit, option->live,
                             .is_point = option->type == VALUE_POINT};
    if (!value_read_formula(cursor, purpose, statement, value))
        return false;
    if (value->parts[0].count > 0 || purpose.is_point)
        return true;
    if (option->type == VALUE_FORMAT && value->number > SCENE_FORMAT)
        return report_error(
            cursor->report, start,
            "this scene is in format %s, and this Carom reads up to format %d; use a newer Carom",
            number_exact(value->number).text, SCENE_FORMAT);
    return value_check(option->type, option->name, value->number, start, cursor->report);
}

static bool read_by_type(Cursor *cursor, const Option *option, Statement *statement, Value *value)
{
    Span text;
    switch (option->type) {
    case VALUE_VIEW:
        return read_view(cursor, &value->view);
    case VALUE_SWITCH:
    case VALUE_CHOICE:
        return value_read_choice(cursor, option->choices, &value->choice);
    case VALUE_SHOW:
        return value_read_shows(cursor, &value->choice);
    case VALUE_COLOUR:
        return read_colour(cursor, &value->choice);
    case VALUE_NAME:
        return read_new_name(cursor, &value->choice);
    case VALUE_TEXT:
    case VALUE_NOTE:
        return read_text(cursor, &value->choice);
    case VALUE_QUOTED:
        return cursor_quoted(cursor, &text) && keep_text(*cursor, text, false, &value->choice);
    case VALUE_PLOT:
        return read_plot(cursor, statement, &value->plot);
    case VALUE_REFERENCE:
        return read_wall(cursor, option, &value->object);
    case VALUE_FRAME:
        return read_frame(cursor, &value->object);
    case VALUE_NUMBER:
    case VALUE_ANGLE:
    case VALUE_SIZE:
    case VALUE_SIZE_OR_ZERO:
    case VALUE_UNSIGNED:
    case VALUE_SHARE:
    case VALUE_COUNT:
    case VALUE_SEED:
    case VALUE_POINT:
    case VALUE_FORMULA:
    case VALUE_FORMAT:
        break;
    }
    return read_number(cursor, option, statement, value);
}

bool value_read(Cursor *cursor, const Option *option, Statement *statement)
{
    cursor_skip_spaces(cursor);
    Value value = {option, .text.start = cursor->spot.at};
    const bool is_sound = read_by_type(cursor, option, statement, &value);
    value.text = span_trimmed(value.text.start, cursor->spot.at);
    return value_add(cursor, value, statement) && is_sound;
}

static bool is_about_spin(const char *word)
{
    static const char *const WORDS[] = {"spin",  "rolling", "roll",   "rolls",
                                        "omega", "inertia", "torque", "I"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strcmp(word, WORDS[i]) == 0)
            return true;
    return false;
}

static const Option *read_option_name(Cursor *cursor, const Option *options, ObjectKind kind)
{
    enum { MOST_NAMES = 100 };
    const Cursor start = *cursor;
    const Word word = cursor_word(cursor);
    const char *names[MOST_NAMES];
    size_t count = 0;
    for (const Option *option = options; option->name && count + 2 < MOST_NAMES; option++) {
        if (!option_applies(option, kind))
            continue;
        if (strcmp(word.text, option->name) == 0 ||
            (option->alias && strcmp(word.text, option->alias) == 0))
            return option;
        names[count++] = option->name;
        if (option->alias)
            names[count++] = option->alias;
    }
    names[count] = NULL;
    if (is_about_spin(word.text))
        cursor_error(
            &start,
            "there is no %s, because Carom's balls are point masses, which slide and never spin",
            word.text);
    else
        value_refuse_word(&start, &(Words){"%s is not an option here", names});
    return NULL;
}

/* Moves past a faulty value, so that later errors on the line can be found. */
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

/* The cursor is at the opening one. */
static bool read_one_pair(Cursor *cursor, Statement *statement)
{
    const char *start = cursor->spot.at;
    Value value = {.option = NULL};
    cursor_step(cursor);
    if (!value_read_shown(cursor, statement, &value))
        return false;
    if (!cursor_accept(cursor, '}') || cursor->spot.at > span_end(statement->text))
        return cursor_error(cursor, "expected '}' but found %s", cursor_quote(cursor).text);
    value.text = span_trimmed(start, cursor->spot.at);
    return value_add(cursor, value, statement);
}

void value_read_braces(Cursor cursor, bool is_strict, Statement *statement)
{
    for (cursor.spot.at = statement->text.start; cursor.spot.at < span_end(statement->text);) {
        if (cursor_peek(&cursor) != '{') {
            cursor_step(&cursor);
            continue;
        }
        Report trial = {.count = 0};
        Cursor inside = cursor;
        const size_t mentions = statement->mentions.count;
        inside.report = is_strict ? cursor.report : &trial;
        if (read_one_pair(&inside, statement)) {
            cursor.spot = inside.spot;
            continue;
        }
        if (is_strict)
            return;
        report_warning(cursor.report, cursor.spot, "these braces will be shown as typed: %s",
                       report_headline(&trial)->text);
        statement->mentions.count = mentions;
        cursor_step(&cursor);
    }
}
