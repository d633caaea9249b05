#include "scene/read_object.h"

#include <string.h>

typedef struct {
    ObjectKind kind;
    Cursor *cursor;
    Spot keyword;
    Scene *scene;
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
        if (!cursor_point(cursor, &point)) {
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
    const ObjectType *type = &OBJECTS[reading->kind];
    const size_t count = point_count(reading);
    if (sound && (count < type->least_points || count > type->most_points)) {
        report_error(cursor->report, reading->keyword,
                     type->most_points > type->least_points
                         ? "a %s takes at least %zu points, not %zu; write it like %s"
                         : "a %s takes %zu points, not %zu; write it like %s",
                     type->name, type->least_points, count, type->example);
        return false;
    }
    return sound;
}

static const Field *read_option_name(const Reading *reading)
{
    const Cursor start = *reading->cursor;
    const Word word = cursor_word(reading->cursor);
    const char *names[2 * OPTION_COUNT + 1];
    size_t count = 0;
    for (const Field *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (!option_applies(option, reading->kind))
            continue;
        if (strcmp(word.text, option->name) == 0 ||
            (option->alias && strcmp(word.text, option->alias) == 0))
            return option;
        names[count++] = option->name;
        if (option->alias)
            names[count++] = option->alias;
    }
    names[count] = NULL;
    report_unknown(&start, "%s is not an option here", names);
    return NULL;
}

static void read_option(Reading *reading, bool given[static OPTION_COUNT])
{
    Cursor *cursor = reading->cursor;
    const Spot start = cursor->spot;
    const Field *option = read_option_name(reading);
    const bool has_equals = cursor_accept(cursor, '=');
    const Cursor value = *cursor;
    if (option && !has_equals)
        report_error(cursor->report, cursor->spot, "expected '=' after %s, but found %s",
                     option->name, cursor_quote(cursor).text);
    else if (option && given[option - OPTIONS])
        report_error(cursor->report, start, "%s is given twice on this line; keep one",
                     option->name);
    if (option) {
        const bool is_first = !given[option - OPTIONS];
        given[option - OPTIONS] = true;
        if (has_equals && is_first && value_read(option, &reading->draft, cursor, reading->scene))
            return;
    }
    *cursor = value;
    if (option || has_equals || cursor->spot.at == start.at)
        cursor_skip_value(cursor);
}

static void read_options(Reading *reading, bool points_are_sound)
{
    Cursor *cursor = reading->cursor;
    const size_t errors_before = cursor->report->errors;
    bool given[OPTION_COUNT] = {false};
    while (!cursor_at_end(cursor) && cursor->report->errors <= REPORT_MOST_ERRORS) {
        read_option(reading, given);
        cursor_accept(cursor, ',');
    }
    /* After another error, a missing option is probably only misspelt. */
    for (size_t i = 0; i < OPTION_COUNT && points_are_sound; i++)
        if (OPTIONS[i].needed && option_applies(&OPTIONS[i], reading->kind) && !given[i] &&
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

static void add_fill(Reading *reading)
{
    SceneFill *fill = &reading->draft.fill;
    const Vec *corners = &reading->scene->points.items[reading->first_point];
    fill->area = rect_between(corners[0], corners[1]);
    reading->scene->points.count = reading->first_point;
    if (fill->count > 0)
        add_balls(reading, fill);
}

static void add_wall(Reading *reading)
{
    Scene *scene = reading->scene;
    reading->draft.wall.point_count = (uint32_t)point_count(reading);
    if (!scene_add_wall(scene, reading->draft.wall)) {
        report_out_of_memory(reading->cursor->report);
    } else if (scene->segment_count + scene->peg_count > CAROM_MAX_FIXTURES) {
        scene_remove_wall(scene, scene->walls.count - 1);
        report_too_many_fixtures(reading->cursor->report, reading->keyword);
    }
}

static void add_object(Reading *reading)
{
    const ObjectType *type = &OBJECTS[reading->kind];
    const char *fault =
        type->fault
            ? type->fault((Geometry){.points = &reading->scene->points.items[reading->first_point],
                                     .count = point_count(reading)})
            : NULL;
    if (fault) {
        report_error(reading->cursor->report, reading->keyword, "%s; write it like %s", fault,
                     type->example);
        return;
    }
    switch (type->family) {
    case FAMILY_BALL:
        add_balls(reading, NULL);
        break;
    case FAMILY_FILL:
        add_fill(reading);
        break;
    case FAMILY_WALL:
        add_wall(reading);
        break;
    }
}

void object_read(ObjectKind kind, Cursor *cursor, Spot keyword, uint32_t line, Scene *scene)
{
    Reading reading = {kind,
                       cursor,
                       keyword,
                       scene,
                       scene->points.count,
                       {.ball = scene_default_ball(), .wall = scene_default_wall(kind)}};
    reading.draft.ball.label.line = reading.draft.wall.label.line = line;
    const size_t errors_before = cursor->report->errors;
    const bool points_are_sound = read_points(&reading);
    read_options(&reading, points_are_sound);
    if (points_are_sound && cursor->report->errors == errors_before)
        add_object(&reading);
    if (cursor->report->errors > errors_before)
        scene->points.count = reading.first_point;
}
