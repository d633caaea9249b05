#include "scene/amend.h"

#include "base/degrees.h"
#include "scene/object_options.h"

/* False, with an error, if it is not there. Gives entries of `balls`, or of `walls`. */
static bool find(Cursor *cursor, const Scene *scene, Amendment *amendment, Range *entries)
{
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    const Span name = cursor_name(cursor, true);
    cursor->report->needs_format_2 = true;
    if (!names_resolve(&start, name, &amendment->object))
        return false;
    *entries = names_locate(scene, amendment->object);
    const Family family = OBJECTS[amendment->object.kind].family;
    if (entries->count == 0 && family != FAMILY_FILL) {
        report_error(cursor->report, start.spot, "'%s' has been removed by then",
                     span_text(name).text);
        return false;
    }
    if (family != FAMILY_WALL && entries->count > 0) {
        const size_t first = scene_entry(scene, entries->first);
        *entries =
            (Range){first, scene_entry(scene, entries->first + entries->count - 1) + 1 - first};
        amendment->needs_places = family == FAMILY_BALL && scene->balls.items[first].fill != 0;
    }
    return true;
}

/* Either of speed and angle keeps the other. Beside v, they add to it as they do for a new ball. */
static Vec aimed(Vec velocity, const Draft *options, bool has_velocity)
{
    const bool has_speed = !isnan(options->speed);
    if (has_velocity)
        return has_speed
                   ? carom_add(velocity, degrees_vector(options->speed,
                                                        isnan(options->angle) ? 0 : options->angle))
                   : velocity;
    if (!isnan(options->angle))
        return degrees_vector(has_speed ? options->speed : carom_length(velocity), options->angle);
    if (!has_speed)
        return velocity;
    return carom_scale(vec_is_zero(velocity) ? (Vec){1, 0} : carom_normalise(velocity),
                       options->speed);
}

static void change_ball(Scene *scene, SceneBall *ball, const Draft *options, OptionSet given)
{
    Draft draft = {.ball = *ball};
    object_options_copy(given, options, &draft);
    scene->named_count += !ball->fill && ball->label.name == 0 && draft.ball.label.name != 0;
    *ball = draft.ball;
    ball->awaits_seat &= !object_options_have(given, offsetof(Draft, ball.position));
    if (ball->fill == 0) {
        ball->velocity = aimed(ball->velocity, options,
                               object_options_have(given, offsetof(Draft, ball.velocity)));
        return;
    }
    SceneFill *fill = &scene->fills.items[ball->fill - 1];
    fill->speed = isnan(options->speed) ? fill->speed : options->speed;
    fill->angle = isnan(options->angle) ? fill->angle : options->angle;
}

static void change_wall(Scene *scene, size_t index, const Draft *options, OptionSet given)
{
    Draft draft = {.wall = scene->walls.items[index]};
    object_options_copy(given, options, &draft);
    scene->walls.items[index] = draft.wall;
    scene_reshape_wall(scene, index);
}

static bool needs_room(const Draft *options, OptionSet given)
{
    static const size_t OFFSETS[] = {offsetof(Draft, ball.position), offsetof(Draft, ball.radius),
                                     offsetof(Draft, ball.ghost),    offsetof(Draft, wall.centre),
                                     offsetof(Draft, wall.radius),   offsetof(Draft, wall.until)};
    bool needs = options->on != NULL;
    for (size_t i = 0; i < COUNT_OF(OFFSETS); i++)
        needs |= object_options_have(given, OFFSETS[i]);
    return needs;
}

Amendment amend_change(Cursor *cursor, Scene *scene, SeatList *seats)
{
    Amendment amendment = {.needs_room = false};
    Range entries;
    if (!find(cursor, scene, &amendment, &entries))
        return amendment;
    const Spot start = cursor->spot;
    const size_t errors_before = cursor->report->errors;
    const bool is_wall = OBJECTS[amendment.object.kind].family == FAMILY_WALL;
    Draft options = draft_for(amendment.object.kind);
    const OptionSet given = object_options_read(amendment.object.kind, cursor, scene, &options);
    if (given == 0 && cursor->report->errors == errors_before)
        report_error(cursor->report, start, "say what to change, like m=2");
    if (options.in || object_options_have(given, offsetof(Draft, fill.count)))
        report_error(
            cursor->report, start,
            "which balls a fill has cannot be changed; give n a parameter, or add another fill");
    if (cursor->report->errors > errors_before)
        return amendment;
    if (!names_add(scene, is_wall ? options.wall.label.name : options.ball.label.name,
                   amendment.object))
        report_out_of_memory(cursor->report);
    amendment.needs_room = needs_room(&options, given);
    for (size_t i = entries.first; i < entries.first + entries.count && !amendment.needs_places;
         i++) {
        if (is_wall)
            change_wall(scene, i, &options, given);
        else
            change_ball(scene, &scene->balls.items[i], &options, given);
        if (options.on)
            seats_add(seats, &scene->balls.items[i], cursor, options.on);
    }
    return amendment;
}

Amendment amend_remove(Cursor *cursor, Scene *scene)
{
    Amendment amendment = {.needs_room = false};
    Range entries;
    if (!find(cursor, scene, &amendment, &entries) || !cursor_expect_end(cursor) ||
        amendment.needs_places)
        return amendment;
    if (OBJECTS[amendment.object.kind].family == FAMILY_WALL)
        scene_remove_wall(scene, entries.first);
    else
        scene_remove_balls(scene, entries.first, entries.count);
    return amendment;
}
