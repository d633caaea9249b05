#include "scene/objects.h"

#include <string.h>

typedef struct {
    WallShape shape;
    size_t least_points, most_points;
    const char *example;
} Form;

static const Form FORMS[OBJECT_COUNT] = {
    [OBJECT_BALL] = {SHAPE_CHAIN, 0, 0, "ball at=(0, 1)"},
    [OBJECT_FILL] = {SHAPE_BOX, 2, 2, "fill (0, 0) (9, 9) n=20"},
    [OBJECT_WALL] = {SHAPE_CHAIN, 2, SIZE_MAX, "wall (0, 3) (4, 0)"},
    [OBJECT_POLYGON] = {SHAPE_POLYGON, 3, SIZE_MAX, "polygon (0, 0) (4, 0) (0, 3)"},
    [OBJECT_BOX] = {SHAPE_BOX, 2, 2, "box (0, 0) (16, 9)"},
    [OBJECT_PEG] = {SHAPE_PEG, 0, 0, "peg at=(0, 1)"},
};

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

static bool too_close(Vec a, Vec b)
{
    return carom_length(carom_sub(a, b)) < CAROM_SMALLEST;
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
        } else if (sound && point_count(reading) > 0 && FORMS[reading->kind].most_points > 2 &&
                   too_close(point, scene->points.items[scene->points.count - 1])) {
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
    const Form *form = &FORMS[reading->kind];
    const size_t count = point_count(reading);
    if (sound && (count < form->least_points || count > form->most_points)) {
        report_error(cursor->report, reading->keyword,
                     "a %s takes %s%zu points, not %zu; write it like %s",
                     OBJECT_NAMES[reading->kind], form->most_points > 2 ? "at least " : "",
                     form->least_points, count, form->example);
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
    report_unknown(&start, "an option here", names);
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
                         OBJECT_NAMES[reading->kind], OPTIONS[i].name,
                         FORMS[reading->kind].example);
}

/* Takes the two corners back out of the scene's points. */
static bool take_rectangle(Reading *reading, Rect *rect)
{
    const Vec *points = &reading->scene->points.items[reading->first_point];
    *rect = rect_between(points[0], points[1]);
    reading->scene->points.count = reading->first_point;
    if (lesser(rect_size(*rect).x, rect_size(*rect).y) >= CAROM_SMALLEST)
        return true;
    report_error(reading->cursor->report, reading->keyword,
                 "this %s has no area; give two opposite corners, like %s",
                 OBJECT_NAMES[reading->kind], FORMS[reading->kind].example);
    return false;
}

static void add_balls(Reading *reading)
{
    Draft *draft = &reading->draft;
    Report *report = reading->cursor->report;
    const bool is_fill = reading->kind == OBJECT_FILL;
    if (is_fill && (!take_rectangle(reading, &draft->fill.area) || draft->fill.count == 0))
        return;
    if (reading->scene->ball_count + (is_fill ? (size_t)draft->fill.count : 1) > CAROM_MAX_BALLS)
        report_error(report, reading->keyword, "this passes the limit of %d balls in a scene",
                     CAROM_MAX_BALLS);
    else if (!scene_add_ball(reading->scene, draft->ball, is_fill ? &draft->fill : NULL))
        report_out_of_memory(report);
}

bool object_add_corners(Scene *scene, Rect box)
{
    return ARRAY_PUSH(scene->points, box.low) &&
           ARRAY_PUSH(scene->points, (Vec){box.high.x, box.low.y}) &&
           ARRAY_PUSH(scene->points, box.high) &&
           ARRAY_PUSH(scene->points, (Vec){box.low.x, box.high.y});
}

static void add_wall(Reading *reading)
{
    Scene *scene = reading->scene;
    SceneWall *wall = &reading->draft.wall;
    Report *report = reading->cursor->report;
    bool stored = true;
    if (wall->shape == SHAPE_BOX) {
        Rect box;
        if (!take_rectangle(reading, &box))
            return;
        stored = object_add_corners(scene, box);
    } else if (wall->shape == SHAPE_PEG) {
        stored = ARRAY_PUSH(scene->points, reading->draft.centre);
    } else if (wall->shape == SHAPE_POLYGON &&
               too_close(scene->points.items[reading->first_point],
                         scene->points.items[scene->points.count - 1])) {
        scene->points.count--; /* it closes by itself */
    }
    wall->point_count = (uint32_t)point_count(reading);
    const size_t added = wall->shape == SHAPE_PEG ? 1 : wall_segment_count(wall);
    if (wall->shape == SHAPE_POLYGON && wall->point_count < 3)
        report_error(report, reading->keyword, "a polygon takes at least 3 different points");
    else if (scene->segment_count + scene->peg_count + added > CAROM_MAX_FIXTURES)
        report_too_many_fixtures(report, reading->keyword);
    else if (!stored || !scene_add_wall(scene, *wall))
        report_out_of_memory(report);
}

void object_read(ObjectKind kind, Cursor *cursor, Spot keyword, uint32_t line, Scene *scene)
{
    Reading reading = {
        kind,
        cursor,
        keyword,
        scene,
        scene->points.count,
        {.ball = scene_default_ball(), .wall = scene_default_wall(FORMS[kind].shape)}};
    reading.draft.ball.label.line = reading.draft.wall.label.line = line;
    const size_t errors_before = cursor->report->errors;
    const bool points_are_sound = read_points(&reading);
    read_options(&reading, points_are_sound);
    if (points_are_sound && cursor->report->errors == errors_before) {
        if (kind == OBJECT_BALL || kind == OBJECT_FILL)
            add_balls(&reading);
        else
            add_wall(&reading);
    }
    if (cursor->report->errors > errors_before)
        scene->points.count = reading.first_point;
}
