/* Reads the particle files of Princeton's algorithms course: a count, and then
 * "x y vx vy radius mass red green blue" for each ball in an elastic unit box. */
#include "base/number.h"
#include "scene/data/walls.h"
#include "scene/statements/read.h"

enum { X, Y, VX, VY, RADIUS, MASS, RED, GREEN, BLUE, COLUMN_COUNT };

/* In box widths for each real second. */
static const double WATCHABLE_SPEED = 0.35;

/* Skips blank lines and comments. False at the end of the text. */
static bool find_content(Cursor *cursor)
{
    while (cursor_at_end(cursor))
        if (!cursor_next_line(cursor))
            return false;
    return true;
}

bool particles_recognise(Cursor cursor)
{
    return find_content(&cursor) && cursor_is_at_digit(&cursor);
}

/* A number or a fraction, and no other expression: in a row, "1 -2" is two numbers. */
static bool read_plain(Cursor *cursor, double *value)
{
    const Cursor start = *cursor;
    double divisor = 1;
    if (!number_read(cursor, true, value) ||
        (cursor_accept(cursor, '/') && !number_read(cursor, true, &divisor)))
        return false;
    if (cursor_peek(cursor) >= '_') /* a letter */
        return number_refuse(&start);
    *value /= divisor;
    return number_check(&start, *value);
}

static bool read_column(Cursor *cursor, size_t column, double *value)
{
    if (cursor_at_end(cursor))
        return cursor_error(
            cursor, "this row has %zu numbers and needs 9: x y vx vy radius mass red green blue",
            column);
    const Spot spot = cursor->spot;
    if (!read_plain(cursor, value))
        return false;
    if (!cursor_accept(cursor, ';'))
        cursor_accept(cursor, ',');
    if (column == RADIUS || column == MASS)
        return value_check(VALUE_SIZE, column == MASS ? "mass" : "radius", *value, spot,
                           cursor->report);
    if (column < RED || (*value >= 0 && *value <= 255))
        return true;
    return report_error(cursor->report, spot, "red, green and blue must be from 0 to 255, not %s",
                        number_exact(*value).text);
}

static void read_row(Cursor *cursor, Scene *scene)
{
    double row[COLUMN_COUNT];
    for (size_t column = 0; column < COLUMN_COUNT; column++)
        if (!read_column(cursor, column, &row[column]))
            return;
    if (!cursor_at_end(cursor)) {
        cursor_error(cursor, "this row goes on past its 9 numbers; write one particle a line");
        return;
    }
    SceneBall ball = draft_for(OBJECT_BALL).ball;
    ball.def.position = (Vec){row[X], row[Y]};
    ball.def.velocity = (Vec){row[VX], row[VY]};
    ball.def.radius = row[RADIUS];
    ball.def.mass = row[MASS];
    ball.label.line = cursor->spot.line;
    ball.label.colour =
        COLOUR_RGB | (Colour)row[RED] << 16 | (Colour)row[GREEN] << 8 | (Colour)row[BLUE];
    scene_add_ball(scene, ball, NULL);
}

static void set_playback(Scene *scene)
{
    double sum = 0;
    double moving = 0;
    for (size_t i = 0; i < scene->balls.count; i++) {
        sum += carom_length(scene->balls.items[i].def.velocity);
        moving += !vec_is_zero(scene->balls.items[i].def.velocity);
    }
    if (sum == 0)
        return;
    scene->settings.playback =
        number_round_down(clamp(WATCHABLE_SPEED * moving / sum, 1e-30, 1e30));
    scene->settings.has_playback = true;
    scene->settings.dt = scene->settings.playback / 50;
}

void particles_read(Cursor cursor, Scene *scene)
{
    Report *report = cursor.report;
    scene->from_particles = scene->settings.allow_overlap = true;
    find_content(&cursor);
    const Spot count_spot = cursor.spot;
    double count = 0;
    if (!read_plain(&cursor, &count) ||
        !value_check(VALUE_COUNT, "the count of particles", count, count_spot, report))
        return;
    if (!cursor_at_end(&cursor)) {
        report_error(report, cursor.spot,
                     "a particle file starts with the count of particles, alone on its line");
        return;
    }

    SceneWall box = draft_for(OBJECT_BOX).wall;
    box.point_count = 2;
    ARRAY_PUSH(scene->points, (Vec){0, 0});
    ARRAY_PUSH(scene->points, (Vec){1, 1});
    wall_make_pieces(scene, &box);
    scene_add(scene, &box.label);
    size_t rows = 0;
    size_t first_extra = 0;
    while (report->errors <= REPORT_MOST_ERRORS && cursor_next_line(&cursor) &&
           find_content(&cursor)) {
        if (++rows <= (size_t)count)
            read_row(&cursor, scene);
        else if (first_extra == 0)
            first_extra = cursor.spot.line;
    }
    if (first_extra > 0)
        report_error(report, count_spot,
                     "the count is %.0f, but %zu rows follow, the first extra one on line %zu",
                     count, rows, first_extra);
    else if (rows < (size_t)count)
        report_error(report, count_spot,
                     "the count is %.0f, but the file ends on line %u after %zu", count,
                     cursor.spot.line, rows);
    set_playback(scene);
}
