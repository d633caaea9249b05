#include "scene/statements/read_object.h"

#include "base/degrees.h"
#include "scene/expressions/typed.h"
#include "scene/model/script.h"
#include "scene/statements/links.h"
#include "scene/statements/marks.h"
#include "scene/statements/object_options.h"

#include <string.h>

typedef struct {
    ObjectKind kind;
    Cursor *cursor;
    Spot keyword;
    Scene *scene;
    PlacementList *seats;
    size_t first_point;
    Draft draft;
} Reading;

static size_t point_count(const Reading *reading)
{
    return reading->scene->points.count - reading->first_point;
}

static void report_too_many_fixtures(Report *report, Spot spot)
{
    report_error(report, spot, "this passes the limit of %d segments and pegs in a scene",
                 CAROM_MAX_FIXTURES);
}

static bool read_points(Reading *reading)
{
    Cursor *cursor = reading->cursor;
    Scene *scene = reading->scene;
    bool sound = true;
    while (!cursor_at_end(cursor) && cursor_peek(cursor) == '(' &&
           cursor->report->errors <= REPORT_MOST_ERRORS) {
        const Cursor start = *cursor;
        Vec point;
        if (!parse_vector(cursor, FOR_A_PLACE, &point)) {
            sound = false;
            *cursor = start;
            cursor_skip_value(cursor);
        } else if (sound && point_count(reading) > 0 && OBJECTS[reading->kind].most_points > 2 &&
                   points_coincide(point, scene->points.items[scene->points.count - 1])) {
            report_error(cursor->report, start.spot,
                         "this point repeats the one before, so the segment has no length; move it "
                         "or leave it out");
            sound = false;
        } else if (point_count(reading) > CAROM_MAX_FIXTURES) {
            report_too_many_fixtures(cursor->report, start.spot);
            cursor->spot.at += strcspn(cursor->spot.at, "\n");
            return false;
        } else if (!ARRAY_PUSH(scene->points, point)) {
            report_out_of_memory(cursor->report);
            return false;
        }
        cursor_accept(cursor, ',');
    }
    return sound;
}

static bool has_its_points(const Reading *reading)
{
    const ObjectType *type = &OBJECTS[reading->kind];
    const size_t count = point_count(reading);
    if (count >= type->least_points && count <= type->most_points)
        return true;
    if (reading->kind == OBJECT_FIELD)
        report_error(reading->cursor->report, reading->keyword,
                     "this passes the limit of %d corners of a field", CAROM_MAX_FIELD_CORNERS);
    else
        report_error(reading->cursor->report, reading->keyword,
                     type->most_points > type->least_points
                         ? "this %s takes at least %zu points, not %zu; write it like %s"
                         : "this %s takes %zu points, not %zu; write it like %s",
                     type->name, type->least_points, count, type->example);
    return false;
}

/* A fill needs no rectangle if it is inside something, so that has to wait for its options. */
static bool read_place(Reading *reading)
{
    if (OBJECTS[reading->kind].family == FAMILY_LINK)
        return link_read_anchors(reading->cursor, reading->keyword, reading->scene,
                                 &reading->draft.link);
    if (reading->kind == OBJECT_MARK)
        return mark_read_points(reading->cursor, reading->keyword, reading->scene,
                                &reading->draft.mark);
    return read_points(reading) &&
           ((reading->kind == OBJECT_FILL && point_count(reading) == 0) || has_its_points(reading));
}

static void read_options(Reading *reading, bool points_are_sound)
{
    Cursor *cursor = reading->cursor;
    const size_t errors_before = cursor->report->errors;
    const OptionSet given =
        object_options_read(reading->kind, cursor, reading->scene, &reading->draft);
    /* After another error, a missing option is probably only misspelt. */
    for (size_t i = 0; i < OPTION_COUNT && points_are_sound; i++)
        if (OPTIONS[i].needed && option_applies(&OPTIONS[i], reading->kind) && !given.has[i] &&
            cursor->report->errors == errors_before)
            report_error(cursor->report, reading->keyword, "this %s needs %s=; write it like %s",
                         OBJECTS[reading->kind].name, OPTIONS[i].name,
                         OBJECTS[reading->kind].example);
}

static void add_balls(Reading *reading, const SceneFill *fill)
{
    Report *report = reading->cursor->report;
    if (reading->scene->ball_count + (fill ? (size_t)fill->count : 1) > CAROM_MAX_BALLS)
        report_error(report, reading->keyword, "this passes the limit of %d balls in a scene",
                     CAROM_MAX_BALLS);
    else if (!scene_add_ball(reading->scene, reading->draft.ball, fill))
        report_out_of_memory(report);
}

/* A saved state writes out the balls of a fill, and each says which fill that was. */
static void join_fill(Reading *reading, const SceneBall *ball)
{
    Scene *scene = reading->scene;
    Cursor cursor = *reading->cursor;
    cursor.spot.at = reading->draft.in;
    const Spot spot = cursor.spot;
    const Span name = cursor_name(&cursor, true);
    SceneFill *last = scene->fills.count > 0 ? &scene->fills.items[scene->fills.count - 1] : NULL;
    SceneFill fill = {.count = 1,
                      .label.number = scene->last_number[OBJECT_FILL] + 1,
                      .first_number = ball->label.number};
    Reference known;
    if (last && span_equals(name, scene_string(scene, last->label.name)) &&
        last->first_number + last->count == ball->label.number)
        last->count++;
    else if (names_find(scene, name, &known) == NAME_GIVEN)
        report_error(cursor.report, spot,
                     "'%s' is already a name; the balls in one fill must follow each other",
                     span_text(name).text);
    else if (!scene_add_string(scene, name.start, name.length, &fill.label.name) ||
             !ARRAY_PUSH(scene->fills, fill) ||
             !names_add(scene, fill.label.name,
                        (Reference){OBJECT_FILL, ++scene->last_number[OBJECT_FILL]}))
        report_out_of_memory(cursor.report);
}

static void add_ball(Reading *reading)
{
    Scene *scene = reading->scene;
    Draft *draft = &reading->draft;
    if (!isnan(draft->speed))
        draft->ball.velocity =
            carom_add(draft->ball.velocity,
                      degrees_vector(draft->speed, isnan(draft->angle) ? 0 : draft->angle));
    const size_t entry = scene->balls.count;
    add_balls(reading, NULL);
    if (scene->balls.count > entry && draft->on)
        seats_add(reading->seats, &scene->balls.items[entry], reading->cursor, draft->on);
    if (scene->balls.count > entry && draft->in)
        join_fill(reading, &scene->balls.items[entry]);
}

static void add_fill(Reading *reading)
{
    Scene *scene = reading->scene;
    SceneFill *fill = &reading->draft.fill;
    if (!reading->draft.inside && !has_its_points(reading))
        return;
    if (point_count(reading) > 0)
        fill->area = rect_between(scene->points.items[reading->first_point],
                                  scene->points.items[reading->first_point + 1]);
    fill->speed = greater(reading->draft.speed, 0);
    fill->angle = reading->draft.angle;
    scene->points.count = reading->first_point;
    const size_t fills = scene->fills.count;
    add_balls(reading, fill);
    if (scene->fills.count > fills && reading->draft.inside)
        seats_add_fill(reading->seats, &scene->fills.items[fills], reading->cursor,
                       reading->draft.inside);
}

static void add_link(Reading *reading)
{
    Scene *scene = reading->scene;
    SceneLink *link = &reading->draft.link;
    link->label.number = scene->last_number[link->kind] + 1;
    if (link->kind != OBJECT_JOIN && scene->links.count >= CAROM_MAX_LINKS)
        report_error(reading->cursor->report, reading->keyword,
                     "this passes the limit of %d links in a scene", CAROM_MAX_LINKS);
    else if (ARRAY_PUSH(scene->links, *link))
        scene->last_number[link->kind]++;
    else
        report_out_of_memory(reading->cursor->report);
}

static void add_wall(Reading *reading)
{
    Scene *scene = reading->scene;
    if (!walls_add(scene, reading->draft.wall)) {
        report_out_of_memory(reading->cursor->report);
    } else if (walls_piece_count(scene) > CAROM_MAX_FIXTURES) {
        walls_remove(scene, scene->walls.count - 1);
        report_too_many_fixtures(reading->cursor->report, reading->keyword);
    }
}

static void add_field(Reading *reading)
{
    Scene *scene = reading->scene;
    SceneField *field = &reading->draft.field;
    field->label.number = scene->last_number[OBJECT_FIELD] + 1;
    if (scene->fields.count == CAROM_MAX_FIELDS)
        report_error(reading->cursor->report, reading->keyword,
                     "this passes the limit of %d fields in a scene", CAROM_MAX_FIELDS);
    else if (ARRAY_PUSH(scene->fields, *field))
        scene->last_number[OBJECT_FIELD]++;
    else
        report_out_of_memory(reading->cursor->report);
}

static void add_mark(Reading *reading)
{
    Scene *scene = reading->scene;
    SceneMark *mark = &reading->draft.mark;
    Report *report = reading->cursor->report;
    const size_t errors_before = report->errors;
    mark_read_text(reading->cursor, reading->keyword, scene, mark);
    mark->label.number = scene->last_number[OBJECT_MARK] + 1;
    mark->since = reading->cursor->present ? model_time(reading->cursor->present) : -INFINITY;
    if (report->errors > errors_before)
        return;
    if (scene->marks.count == SCENE_MOST_MARKS)
        report_error(report, reading->keyword, "this passes the limit of %d marks in a scene",
                     SCENE_MOST_MARKS);
    else if (ARRAY_PUSH(scene->marks, *mark))
        scene->last_number[OBJECT_MARK]++;
    else
        report_out_of_memory(report);
}

static void add_object(Reading *reading)
{
    const ObjectType *type = &OBJECTS[reading->kind];
    Draft *draft = &reading->draft;
    draft->wall.first_point = draft->field.first_point = (uint32_t)reading->first_point;
    draft->wall.point_count = draft->field.point_count = (uint32_t)point_count(reading);
    const char *fault = reading->kind == OBJECT_FIELD
                            ? field_fault_of(reading->scene, &draft->field)
                            : wall_fault_of(reading->scene, &draft->wall);
    if (fault) {
        report_error(reading->cursor->report, reading->keyword, "%s; write it like %s", fault,
                     type->example);
        return;
    }
    switch (type->family) {
    case FAMILY_BALL:
        add_ball(reading);
        break;
    case FAMILY_FILL:
        add_fill(reading);
        break;
    case FAMILY_WALL:
        add_wall(reading);
        break;
    case FAMILY_LINK:
        add_link(reading);
        break;
    case FAMILY_FIELD:
        add_field(reading);
        break;
    case FAMILY_MARK:
        add_mark(reading);
        break;
    }
}

/* A saved ball has its fill's name. That name belongs to the fill, so it is not added for the ball.
 */
static StringId name_to_add(Reading *reading)
{
    Draft *draft = &reading->draft;
    Cursor in = cursor_on(draft->in ? draft->in : "", NULL, NULL);
    return draft->in && span_equals(cursor_name(&in, true),
                                    scene_string(reading->scene, draft->ball.label.name))
               ? 0
               : draft_label(draft, reading->kind)->name;
}

Reference object_read(ObjectKind kind, Cursor *cursor, Spot keyword, Scene *scene,
                      PlacementList *seats)
{
    Reading reading = {kind, cursor, keyword, scene, seats, scene->points.count, draft_for(kind)};
    draft_label(&reading.draft, kind)->line = line_of_spot(keyword);
    report_needs_format(cursor->report, OBJECTS[kind].format);
    const size_t errors_before = cursor->report->errors;
    const bool points_are_sound = read_place(&reading);
    if (points_are_sound || (OBJECTS[kind].family != FAMILY_LINK && kind != OBJECT_MARK))
        read_options(&reading, points_are_sound);
    if (points_are_sound && cursor->report->errors == errors_before)
        add_object(&reading);
    const bool is_added = points_are_sound && cursor->report->errors == errors_before;
    const Reference added = {kind, is_added ? scene->last_number[kind] : 0};
    if (!is_added)
        scene->points.count = reading.first_point;
    if (!names_add(scene, name_to_add(&reading), added))
        report_out_of_memory(cursor->report);
    return added;
}
