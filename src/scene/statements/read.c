#include "scene/statements/read.h"

#include "scene/expressions/operands.h"
#include "scene/statements/values.h"
#include "scene/text/suggestions.h"

#define AS_OBJECT(id, name, ...) {name, {KEYWORD_OBJECT, .object = (id)}},
#define AS_SETTING(id, name, ...) {name, {KEYWORD_SETTING, .setting = (id)}},
#define AS_OTHER(id, name) {name, {.type = (id)}},

/* Every word that a statement can start with. A few have no name. */
static const struct {
    const char *name;
    Keyword keyword;
} KEYWORDS[] = {OBJECT_LIST(AS_OBJECT) SETTING_LIST(AS_SETTING) KEYWORD_LIST(AS_OTHER)};

Keyword keyword_read(Cursor *cursor)
{
    const Word word = cursor_word(cursor);
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (KEYWORDS[i].name && strcmp(word.text, KEYWORDS[i].name) == 0)
            return KEYWORDS[i].keyword;
    return (Keyword){.type = KEYWORD_UNKNOWN};
}

bool keyword_takes_text(Keyword keyword)
{
    return keyword.type == KEYWORD_STEP || keyword.type == KEYWORD_WHY ||
           keyword.type == KEYWORD_CHOICE || keyword.type == KEYWORD_RIGHT ||
           keyword.type == KEYWORD_ROW ||
           (keyword.type == KEYWORD_SETTING &&
            (keyword.setting == SETTING_TITLE || keyword.setting == SETTING_NOTE));
}

static bool refuse_keyword(const Cursor *start)
{
    Cursor ahead = *start;
    const Span name = cursor_name(&ahead, true);
    const Word word = span_word(name);
    Suggestions suggestions = {.spelling.typed = word.text};
    if (names_find_parameter(start->scene, name) ||
        (name.length > 0 && cursor_accept(&ahead, '=') && !cursor_sees(ahead, "(")))
        return cursor_error(start, "'%s' is not a statement; a parameter is set like let %s = 1",
                            span_text(name).text, span_text(name).text);
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (KEYWORDS[i].name)
            suggest(&suggestions, KEYWORDS[i].name);
    return suggestions_report(start, &suggestions, "%s is not a statement; did you mean '%s'?",
                              "%s is not a statement; choose from %s");
}

static bool read_condition(Cursor *cursor, unsigned live, Statement *statement)
{
    statement->condition = xcalloc(1, sizeof *statement->condition);
    return parse_condition_of(cursor, live, statement->condition);
}

/* Objects */

/* Whether one more point or name comes before the options. */
static bool is_at_point(Cursor cursor, Follower follower)
{
    if (cursor_at_end(&cursor) || cursor_sees(cursor, "\"") || cursor_is_at_option(cursor))
        return false;
    const Span word = cursor_name(&cursor, false);
    return follower == THEN_NAMES || word.length == 0 || word.start[0] <= '9' ||
           cursor_peek(&cursor) == '.' || operand_is_known(cursor.scene, word, 0) ||
           cursor_sees(cursor, "(");
}

/* A link ends on an object that is named by itself, and otherwise on a point. The picture labels a
 * ball that has no name with its bare number, so that may stand for it. */
static bool read_end(Cursor *cursor, Purpose purpose, Statement *statement)
{
    const Cursor start = *cursor;
    const Span digits = {start.spot.at, strspn(start.spot.at, "0123456789")};
    const Cursor after = cursor_at(start, span_end(digits));
    const bool read_present = statement->reads_present;
    if (digits.length > 0 && cursor_peek(&after) != '.' && !cursor_sees(after, "*/")) {
        const unsigned long number = strtoul(digits.start, NULL, 10);
        const Reference ball = {OBJECT_BALL,
                                number > 0 && number < BY_NAME ? (uint32_t)number : BY_NAME - 1};
        ARRAY_PUSH(statement->mentions, (Mention){digits, .object = ball});
        ARRAY_PUSH(statement->values, (Value){.text = digits});
        *cursor = after;
    } else if (!value_read_formula(cursor, purpose, statement)) {
        return false;
    }
    Value *end = last_value(statement);
    const Mention *last = statement->mentions.count > 0 ? ARRAY_END(statement->mentions) - 1 : NULL;
    end->is_name =
        last && last->name.start == end->text.start && last->name.length == end->text.length;
    if (end->is_name) {
        end->object = last->object;
        statement->reads_present = read_present;
    }
    return true;
}

static bool read_points(Cursor *cursor, Statement *statement)
{
    const Family family = OBJECTS[statement->keyword.object].family;
    const bool takes_names = family == FAMILY_LINK || family == FAMILY_MARK;
    const Purpose place = {"m", takes_names ? (family == FAMILY_LINK ? LIVE_TIME : LIVE_ALL) : 0,
                           true, .follower = takes_names ? THEN_NAMES : THEN_STATEMENT};
    bool is_sound = true;
    cursor->reads_starts = !cursor->is_timed;
    while (is_at_point(*cursor, place.follower) && cursor->report->errors <= REPORT_MOST_ERRORS) {
        const Cursor start = cursor_skip_spaces(cursor);
        const bool is_too_many = statement->point_count > CAROM_MAX_FIXTURES;
        statement->point_count += !is_too_many;
        if (is_too_many)
            cursor_error(&start, "this passes the limit of %d segments and pegs in a scene",
                         CAROM_MAX_FIXTURES);
        if (is_too_many ||
            !(family == FAMILY_LINK ? read_end : value_read_formula)(cursor, place, statement)) {
            /* Only a point in brackets has a clear end, from which reading can go on. */
            const bool can_go_on = !is_too_many && !takes_names && cursor_peek(&start) == '(';
            *cursor = cursor_at(start, start.spot.at + (can_go_on ? 0 : strlen(start.spot.at)));
            value_skip(cursor);
            is_sound = false;
        }
        cursor_accept(cursor, ',');
    }
    cursor->reads_starts = false;
    return is_sound;
}

static bool check_point_count(const Statement *statement, const ObjectType *type, Report *report)
{
    const size_t count = statement->point_count;
    if (count < type->least_points && (count > 0 || !statement_option(statement, "inside")))
        return report_error(report, statement->spot,
                            "this %s has too few points or ends; write it like %s", type->name,
                            type->example);
    if (count > type->most_points && type->most_points > type->least_points)
        return report_error(report, statement->spot,
                            "this passes the limit of %zu points for one %s", type->most_points,
                            type->name);
    return count <= type->most_points ||
           report_error(report, statement->spot,
                        "this %s has too many points or ends; write it like %s", type->name,
                        type->example);
}

static void check_together(const Statement *statement, Report *report)
{
    const Value *along = statement_option(statement, "s");
    const Value *side = along ? along : statement_option(statement, "side");
    if (side && !statement_option(statement, "on"))
        report_error(report, statement_spot(statement, side->text.start),
                     "%s= places a ball on a wall, so name that wall with on=", side->option->name);
    else if (along && statement_option(statement, "at"))
        report_error(report, statement_spot(statement, along->text.start),
                     "s= and at= both say where the ball is; keep one");
    if (statement_option(statement, "weight") && statement_option(statement, "m"))
        report_error(report, statement->spot, "weight= and m= both give the mass; keep one");
}

static bool check_needs(const Statement *statement, Report *report)
{
    const ObjectKind kind = statement->keyword.object;
    if (statement_option(statement, "on") || statement_option(statement, "s"))
        return statement_option(statement, "at") || statement_option(statement, "s") ||
               report_error(report, statement->spot,
                            "this ball needs at= or s=, to say where on the wall it is");
    for (const Option *option = OPTIONS; option->name; option++)
        if (option->needed_by >> kind & 1 && !statement_option(statement, option->name))
            return report_error(report, statement->spot, "this %s needs %s=; write it like %s",
                                OBJECTS[kind].name, option->name, OBJECTS[kind].example);
    return true;
}

static void read_object(Cursor *cursor, Statement *statement)
{
    const size_t errors_before = cursor->report->errors;
    const bool has_points = read_points(cursor, statement);
    value_read_options(cursor, OPTIONS, statement);
    if (has_points)
        check_point_count(statement, &OBJECTS[statement->keyword.object], cursor->report);
    /* After another error, a missing option is probably only misspelt. */
    if (cursor->report->errors == errors_before)
        check_needs(statement, cursor->report);
    check_together(statement, cursor->report);
}

#define AS_NAME(id, name, ...) name,
#define AS_TYPE(id, name, least, most, example)                                                    \
    {"mark", example, FAMILY_MARK, least, .most_points = (most)},
static const char *const MARK_NAMES[] = {MARK_LIST(AS_NAME) NULL};
static const ObjectType MARKS[] = {MARK_LIST(AS_TYPE)};

/* NULL if it is sound. */
static const char *fault_of_mark(const Statement *mark)
{
    if (mark->mark == MARK_SWEPT) {
        const Reference ball = statement_owner(mark, &mark->values.items[1]);
        return ball.kind == OBJECT_BALL && ball.number > 0
                   ? NULL
                   : "an area is swept by the line to a ball; write it like mark swept (0, 0) A";
    }
    if (mark->mark == MARK_LABEL && mark->text.length == 0)
        return "a label needs some text, in double quotes; write it like mark label A \"start\"";
    if (mark->mark == MARK_CIRCLE && !statement_option(mark, "r"))
        return "a circle needs r=; write it like mark circle (0, 0) r=2";
    return statement_option(mark, "until") ? "only a swept area takes until=" : NULL;
}

static void read_mark(Cursor *cursor, Statement *statement)
{
    const size_t errors_before = cursor->report->errors;
    uint32_t kind = 0;
    if (!value_read_choice(cursor, MARK_NAMES, &kind) || !read_points(cursor, statement))
        return;
    statement->mark = (MarkKind)kind;
    value_read_options(cursor, OPTIONS, statement);
    if (!cursor_at_end(cursor) && cursor_quoted(cursor, &statement->text) &&
        cursor_expect_end(cursor))
        value_read_braces(*cursor, true, statement);
    if (cursor->report->errors == errors_before &&
        check_point_count(statement, &MARKS[kind], cursor->report) && fault_of_mark(statement))
        report_error(cursor->report, statement->spot, "%s", fault_of_mark(statement));
}

static bool read_target(Cursor *cursor, Statement *statement)
{
    const Cursor start = cursor_skip_spaces(cursor);
    if (!names_mention(&start, cursor_name(cursor, true), &statement->target))
        return false;
    statement->keyword.object = statement->target.kind;
    return statement->target.number > 0 ||
           cursor_error(&start, "the centre of mass is not an object");
}

static void read_change(Cursor *cursor, Statement *statement)
{
    if (!read_target(cursor, statement))
        return;
    const Cursor start = *cursor;
    if (cursor_at_end(cursor))
        cursor_error(&start, "say what to change, like m=2");
    value_read_options(cursor, OPTIONS, statement);
    if (statement_option(statement, "in") || statement_option(statement, "inside") ||
        statement_option(statement, "n"))
        cursor_error(
            &start,
            "which balls a fill has cannot be changed; give n a parameter, or add another fill");
    check_together(statement, cursor->report);
}

/* Other statements */

static void read_setting(Cursor *cursor, Statement *statement)
{
    const Option *setting = &SETTINGS[statement->keyword.setting];
    if (!keyword_takes_text(statement->keyword))
        cursor_accept(cursor, '=');
    if (value_read(cursor, setting, statement) && !cursor_at_end(cursor))
        cursor_error(
            cursor,
            "expected nothing more after the value of %s, but found %s; write one statement a line",
            setting->name, cursor_quote(cursor).text);
}

/* Gives its index plus one, or 0. */
static size_t read_parameter(Cursor *cursor)
{
    const Parameter *parameter = names_find_parameter(cursor->scene, cursor_name(cursor, false));
    return parameter ? (size_t)(parameter - cursor->scene->parameters.items) + 1 : 0;
}

static bool read_expression(Cursor *cursor, Purpose purpose, Statement *statement)
{
    statement->point_count++;
    return value_read_formula(cursor, purpose, statement);
}

static void read_let(Cursor *cursor, Statement *statement)
{
    statement->parameter = read_parameter(cursor);
    if (cursor_expect(cursor, '=', "let M = 3") &&
        read_expression(cursor, (Purpose){.unit = NULL}, statement))
        value_read_options(cursor, SLIDER_OPTIONS, statement);
}

static void read_match(Cursor *cursor, Statement *statement)
{
    static const Option ERROR = {"error", .type = VALUE_FORMULA, .live = LIVE_COLUMNS | LIVE_TIME};
    static const Option UNTIL = {"until", .type = VALUE_FORMULA, "s", .live = LIVE_COLUMNS};
    Cursor ahead = *cursor;
    const size_t parameter = read_parameter(&ahead);
    statement->parameter = cursor_accept(&ahead, '=') ? parameter : 0;
    bool is_sound = read_expression(cursor, (Purpose){.live = LIVE_ALL, .follower = THEN_RELATION},
                                    statement) &&
                    cursor_expect(cursor, '=', "match A.y = [y]") &&
                    read_expression(cursor, (Purpose){.live = LIVE_COLUMNS | LIVE_TIME}, statement);
    while (is_sound && !cursor_at_end(cursor)) {
        const bool has_end = statement->condition || statement_option(statement, UNTIL.name);
        if (!statement_option(statement, ERROR.name) && cursor_accept_word(cursor, ERROR.name))
            is_sound =
                cursor_expect(cursor, '=', "error=0.01") && value_read(cursor, &ERROR, statement);
        else if (!has_end && cursor_accept_word(cursor, UNTIL.name))
            is_sound = value_read(cursor, &UNTIL, statement);
        else if (!has_end && cursor_accept_word(cursor, "when"))
            is_sound = read_condition(cursor, LIVE_ALL, statement);
        else
            is_sound = cursor_expect_end(cursor);
    }
}

/* With no expression, it is about the event above it. */
static void read_resume(Cursor *cursor, Statement *statement)
{
    if (!cursor_accept(cursor, ':') &&
        !(read_expression(cursor, (Purpose){.live = LIVE_ALL, .follower = THEN_RELATION},
                          statement) &&
          cursor_expect(cursor, ':', "resume impacts: 3")))
        return;
    for (double number = 0; !cursor_at_end(cursor) && number_read(cursor, false, &number);)
        ARRAY_PUSH(statement->values, (Value){.number = number});
}

/* Steps past the words of an action, if it is one that is read here. */
static DoKind read_action(Cursor *cursor)
{
    if (cursor_accept_word(cursor, "show"))
        return DO_SHOW;
    if (cursor_accept_word(cursor, "hide"))
        return DO_HIDE;
    if (cursor_accept_word(cursor, "play"))
        return cursor_accept_word(cursor, "until") ? DO_PLAY_UNTIL : DO_PLAY;
    return cursor_accept_word(cursor, "go") && cursor_accept_word(cursor, "to") ? DO_GO_TO
                                                                                : DO_OTHER;
}

static void read_do(Cursor *cursor, Statement *statement)
{
    statement->text = span_trimmed(cursor->spot.at, cursor_end_of_statement(*cursor));
    statement->action = read_action(cursor);
    if (statement->action == DO_OTHER)
        cursor->spot.at = span_end(statement->text);
    else if (statement->action == DO_SHOW || statement->action == DO_HIDE)
        value_read(cursor, &SETTINGS[SETTING_SHOW], statement);
    else if (statement->action == DO_PLAY ||
             (is_condition(*cursor) ? read_condition(cursor, LIVE_ALL, statement)
                                    : parse_value(cursor, FOR_A_TIME, &statement->time)))
        cursor_expect_end(cursor);
}

static void read_lesson_line(Cursor *cursor, Statement *statement)
{
    static const char *const IF_EMPTY[KEYWORD_COUNT] = {
        [KEYWORD_STEP] = "a step needs some text",
        [KEYWORD_DO] = "expected an action, such as 'show forces'",
        [KEYWORD_WHY] = "expected a line of working, such as 'F = ma'",
        [KEYWORD_CHOICE] = "a choice needs some text",
        [KEYWORD_RIGHT] = "a choice needs some text",
        [KEYWORD_GUESS] = "expected the value to be guessed, such as A.speed",
        [KEYWORD_GOAL] = "expected a condition, such as A.x > 5"};
    const KeywordType type = statement->keyword.type;
    statement->text = span_of(cursor_skip_spaces(cursor).spot.at);
    statement->point_count = type == KEYWORD_GUESS;
    if (statement->text.length == 0)
        cursor_error(cursor, "%s", IF_EMPTY[type]);
    else if (keyword_takes_text(statement->keyword))
        value_read_braces(*cursor, false, statement);
    else if (type == KEYWORD_DO)
        read_do(cursor, statement);
    else if (type == KEYWORD_GOAL ? read_condition(cursor, LIVE_ALL, statement)
                                  : value_read_formula(cursor, FOR_A_MEASURE, statement))
        cursor_expect_end(cursor);
}

static void read_rest(Cursor *cursor, Statement *statement)
{
    static void (*const READERS[KEYWORD_COUNT])(Cursor *, Statement *) = {
        [KEYWORD_OBJECT] = read_object, [KEYWORD_SETTING] = read_setting,
        [KEYWORD_LET] = read_let,       [KEYWORD_CHANGE] = read_change,
        [KEYWORD_RESUME] = read_resume, [KEYWORD_MATCH] = read_match};
    const KeywordType type = statement->keyword.type;
    if (statement_adds(statement, OBJECT_MARK))
        read_mark(cursor, statement);
    else if (READERS[type])
        READERS[type](cursor, statement);
    else if (keyword_is_of_lesson(statement->keyword))
        read_lesson_line(cursor, statement);
    else if (type == KEYWORD_UNKNOWN)
        refuse_keyword(&(Cursor){statement->spot, cursor->report, .scene = cursor->scene});
    else if (type == KEYWORD_ROW) /* any further space may stand for an empty cell */
        statement->text =
            span_of(cursor->spot.at + (*cursor->spot.at == ' ' || *cursor->spot.at == '\t'));
    else if ((type == KEYWORD_REMOVE && read_target(cursor, statement)) ||
             (type == KEYWORD_DATA && cursor_quoted(cursor, &statement->text)) ||
             (type == KEYWORD_KEEP && read_condition(cursor, LIVE_COLUMNS | LIVE_TIME, statement)))
        cursor_expect_end(cursor);
}

static void read_keyword(Cursor *cursor, Statement *statement)
{
    statement->spot = cursor_skip_spaces(cursor).spot;
    statement->keyword = keyword_read(cursor);
}

/* Reads `at T` or `when CONDITION:`, and the keyword after it. */
static bool read_timing(Cursor *cursor, Statement *statement)
{
    const KeywordType timing = statement->timing = statement->keyword.type;
    cursor->is_timed = false;
    if (timing == KEYWORD_AT) {
        if (!parse_value(cursor, (Purpose){"s", .follower = THEN_STATEMENT}, &statement->time))
            return false;
        statement->waits = cursor_accept_word(cursor, "then");
    } else if (!read_condition(cursor, LIVE_ALL, statement) ||
               !cursor_expect(cursor, ':', "when A.vy = 0: change A m=2")) {
        return false;
    }
    statement->condition_mentions = statement->mentions.count;
    cursor->is_timed = true;
    read_keyword(cursor, statement);
    const KeywordType type = statement->keyword.type;
    if (keyword_can_be_timed(statement->keyword) || type == KEYWORD_FOR ||
        (type == KEYWORD_UNKNOWN && *statement->spot.at))
        return true;
    return report_error(
        cursor->report, statement->spot,
        "%s cannot be timed; after '%s' comes change, remove, a new object, gravity, "
        "restitution, friction, static, attraction or coulomb",
        cursor_quote(&(Cursor){.spot = statement->spot}).text, KEYWORD_NAMES[timing]);
}

bool statement_read(Cursor source, Statement *statement)
{
    const char *line = source.spot.line_start;
    const size_t errors_before = source.report->errors;
    statement_clear(statement);
    buffer_add_bytes(&statement->line, line, strcspn(line, "\n"));
    Cursor cursor = source;
    cursor.spot.line_start = buffer_text(&statement->line);
    cursor.spot.at = cursor.spot.line_start + (source.spot.at - line);
    cursor.mentions = &statement->mentions;
    read_keyword(&cursor, statement);
    const char *start = statement->spot.at;
    const KeywordType type = statement->keyword.type;
    cursor.is_timed &= keyword_can_be_timed(statement->keyword);
    if ((type != KEYWORD_AT && type != KEYWORD_WHEN && type != KEYWORD_WHENEVER) ||
        read_timing(&cursor, statement))
        read_rest(&cursor, statement);
    statement->is_timed = cursor.is_timed;
    statement->whole = span_trimmed(
        start, keyword_takes_text(statement->keyword) ? start + strlen(start) : cursor.spot.at);
    return source.report->errors == errors_before;
}

bool statement_read_typed(const char *text, const Scene *scene, Statement *statement,
                          Report *report)
{
    Cursor cursor = cursor_on(text, scene, report);
    cursor.spot.line = 0;
    cursor.is_timed = true;
    return statement_read(cursor, statement);
}
