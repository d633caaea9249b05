#include "scene/statements/marks.h"

#include "scene/data/names.h"
#include "scene/expressions/curves.h"
#include "scene/statements/vocabulary.h"

static const struct {
    size_t least, most;
    const char *example;
} FORMS[MARK_COUNT] = {
    [MARK_LABEL] = {1, 1, "mark label A \"start\""},
    [MARK_LINE] = {2, MOST_MARK_POINTS, "mark line (0, 0) A style=dashed"},
    [MARK_CIRCLE] = {1, 1, "mark circle (0, 0) r=2"},
    [MARK_ARROW] = {2, 2, "mark arrow (0, 0) (3, 4) \"d\""},
    [MARK_SPAN] = {2, 2, "mark span (0, 0) (0, A.y) \"{A.y} m\""},
    [MARK_ANGLE] = {3, 3, "mark angle (4, 0) (0, 0) (4, 3)"},
    [MARK_AREA] = {3, MOST_MARK_POINTS, "mark area (0, 0) (4, 0) (4, 3)"},
    [MARK_SWEPT] = {2, 2, "mark swept (0, 0) A"},
};

/* Reads the name of a ball, a fill, a wall or `centre`. */
static bool mark_read_owner(Cursor *cursor, Reference *owner)
{
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    const Span name = cursor_name(cursor, true);
    if (names_find(cursor->scene, name, owner) == NAME_UNKNOWN && names_is_centre(name))
        *owner = THE_CENTRE;
    else if (!names_resolve(&start, name, owner))
        return false;
    if (QUANTITY_TYPES[QUANTITY_X].owners & quantity_owner_bit(*owner))
        return true;
    report_error(cursor->report, start.spot,
                 "'%s' is not at any one place; name a ball, a wall or centre",
                 span_text(name).text);
    return false;
}

/* With no model, the points are only checked. */
static bool read_points(Cursor *cursor, const Model *model, MarkPoints *points)
{
    for (points->count = 0; !cursor_is_at_options(*cursor) && points->count < MOST_MARK_POINTS;
         points->count++) {
        Reference *owner = &points->owners[points->count];
        Expression parts[2];
        *owner = THE_SCENE;
        cursor_skip_spaces(cursor);
        const bool is_named = cursor_peek(cursor) != '(';
        if (!(is_named ? mark_read_owner(cursor, owner)
                       : parse_formulas(cursor, (Purpose){"a place", "m", LIVE_ALL}, false, parts)))
            return false;
        if (model)
            points->at[points->count] = is_named
                                            ? quantity_place(model, *owner)
                                            : (Vec){expression_evaluate(&parts[0], model).value,
                                                    expression_evaluate(&parts[1], model).value};
        cursor_accept(cursor, ',');
    }
    return true;
}

MarkPoints mark_points(const Model *model, const SceneMark *mark)
{
    Report ignored = {.count = 0};
    Cursor cursor =
        cursor_on(scene_string(&model->scene, mark->points), &model->script->catalogue, &ignored);
    MarkPoints points;
    if (!read_points(&cursor, model, &points))
        points.count = 0;
    return points;
}

static void refuse(const Cursor *cursor, Spot keyword, const SceneMark *mark, const char *fault)
{
    report_error(cursor->report, keyword, "%s; write it like %s", fault, FORMS[mark->kind].example);
}

bool mark_read_points(Cursor *cursor, Spot keyword, Scene *scene, SceneMark *mark)
{
    size_t kind = 0;
    MarkPoints points = {.count = 0};
    cursor_skip_spaces(cursor);
    if (!value_read_choice(cursor, "%s is not a kind of mark", MARK_NAMES, &kind))
        return false;
    mark->kind = (MarkKind)kind;
    cursor_skip_spaces(cursor);
    const char *start = cursor->spot.at;
    if (!read_points(cursor, NULL, &points))
        return false;
    const size_t length = span_trimmed(start, cursor->spot.at).length;
    if (points.count < FORMS[kind].least)
        refuse(cursor, keyword, mark, "this mark has too few points");
    else if (points.count > FORMS[kind].most || !cursor_is_at_options(*cursor))
        refuse(cursor, keyword, mark, "this mark has too many points");
    else if (kind == MARK_SWEPT &&
             (points.owners[1].kind != OBJECT_BALL || points.owners[1].number == 0))
        refuse(cursor, keyword, mark, "an area is swept by the line to a ball");
    else if (!scene_add_string(scene, start, length, &mark->points))
        report_out_of_memory(cursor->report);
    else
        return true;
    return false;
}

static void check_braces(Cursor cursor, Span text)
{
    const size_t errors_before = cursor.report->errors;
    Expression expression;
    for (cursor.spot.at = text.start;
         cursor.spot.at < text.start + text.length && cursor.report->errors == errors_before;)
        if (!parse_braces(&cursor, &expression))
            cursor_step(&cursor);
}

void mark_read_text(Cursor *cursor, Spot keyword, Scene *scene, SceneMark *mark)
{
    Span text = {"", 0};
    if (!cursor_at_end(cursor) && !(parse_quoted(cursor, &text) && cursor_expect_end(cursor)))
        return;
    if (text.length > 0)
        check_braces(*cursor, text);
    if (mark->kind == MARK_LABEL && text.length == 0)
        refuse(cursor, keyword, mark, "a label needs some text, in double quotes");
    else if (mark->kind != MARK_SWEPT && mark->until < INFINITY)
        refuse(cursor, keyword, mark, "only a swept area takes until=");
    else if (mark->kind == MARK_CIRCLE && mark->radius == 0)
        refuse(cursor, keyword, mark, "a circle needs r=");
    else if (text.length > 0 && !scene_add_string(scene, text.start, text.length, &mark->text))
        report_out_of_memory(cursor->report);
}

bool frame_read(Cursor *cursor, Reference *owner)
{
    Cursor ahead = *cursor;
    const Span name = cursor_name(&ahead, true);
    if (!span_equals(name, "ground") || names_find(cursor->scene, name, owner) != NAME_UNKNOWN)
        return mark_read_owner(cursor, owner);
    *cursor = ahead;
    *owner = THE_SCENE;
    return true;
}
