#include "scene/statements/amend.h"

#include "base/degrees.h"
#include "physics/core/maxwell.h"
#include "scene/statements/formulas.h"
#include "scene/statements/links.h"
#include "scene/statements/object_options.h"

/* False, with an error, if it is not there. Gives entries of `balls`, `walls` or `links`. */
static bool find(Cursor *cursor, const Scene *scene, Amendment *amendment, Range *entries)
{
    cursor_skip_spaces(cursor);
    const Cursor start = *cursor;
    const Span name = cursor_name(cursor, true);
    report_needs_format(cursor->report, 2);
    if (!names_resolve(&start, name, &amendment->object))
        return false;
    *entries = names_locate(scene, amendment->object);
    const Family family = OBJECTS[amendment->object.kind].family;
    if (entries->count == 0 && family != FAMILY_FILL) {
        report_error(cursor->report, start.spot, "'%s' has been removed by then",
                     span_text(name).text);
        return false;
    }
    if ((family == FAMILY_BALL || family == FAMILY_FILL) && entries->count > 0) {
        const size_t first = scene_entry(scene, entries->first);
        *entries =
            (Range){first, scene_entry(scene, entries->first + entries->count - 1) + 1 - first};
        amendment->needs_places = family == FAMILY_BALL && scene->balls.items[first].is_group;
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

static bool needs_room(const Draft *options, OptionSet given)
{
    static const size_t OFFSETS[] = {
        offsetof(Draft, ball.position), offsetof(Draft, ball.radius), offsetof(Draft, ball.ghost),
        offsetof(Draft, wall.centre),   offsetof(Draft, wall.radius), offsetof(Draft, wall.until),
        offsetof(Draft, wall.round),    offsetof(Draft, wall.from),   offsetof(Draft, wall.to)};
    bool needs = options->on != NULL;
    for (size_t i = 0; i < COUNT_OF(OFFSETS); i++)
        needs |= object_options_have(given, OFFSETS[i]);
    return needs;
}

static void change_ball(Scene *scene, SceneBall *ball, const Draft *options, OptionSet given,
                        bool is_alone)
{
    Draft draft = {.ball = *ball};
    object_options_copy(given, options, &draft);
    /* A ball of a fill that is given a name of its own is shown as one by itself. */
    if (!ball->is_group && is_alone && draft.ball.label.name != ball->label.name)
        draft.ball.fill = 0;
    scene->named_count += (!draft.ball.fill && draft.ball.label.name != 0) -
                          (size_t)(!ball->fill && ball->label.name != 0);
    *ball = draft.ball;
    ball->is_asleep &=
        object_options_have(given, offsetof(Draft, ball.is_asleep)) || !needs_room(options, given);
    ball->awaits_seat &= !object_options_have(given, offsetof(Draft, ball.position));
    if (options->on || object_options_have(given, offsetof(Draft, ball.position)))
        links_unjoin(scene, (Reference){OBJECT_BALL, ball->label.number});
    if (!ball->is_group) {
        ball->velocity = aimed(ball->velocity, options,
                               object_options_have(given, offsetof(Draft, ball.velocity)));
        return;
    }
    SceneFill *fill = &scene->fills.items[ball->fill - 1];
    fill->speed = isnan(options->speed) ? fill->speed : options->speed;
    if (object_options_have(given, offsetof(Draft, fill.temperature)))
        fill->temperature = options->fill.temperature;
    fill->angle = isnan(options->angle) ? fill->angle : options->angle;
}

/* For balls that have their places already. */
static void set_temperature(Scene *scene, Range entries, double temperature)
{
    SceneBall *balls = &scene->balls.items[entries.first];
    double energy = 0;
    for (size_t i = 0; i < entries.count; i++) {
        if (balls[i].is_group)
            return;
        energy += balls[i].mass * carom_dot(balls[i].velocity, balls[i].velocity) / 2;
    }
    Warming warming = maxwell_warming(energy, entries.count, temperature, scene->settings.seed);
    for (size_t i = 0; i < entries.count; i++)
        balls[i].velocity = maxwell_warm(&warming, balls[i].velocity, balls[i].mass);
}

static void change_wall(Scene *scene, size_t index, const Draft *options, OptionSet given,
                        Spot spot, Report *report)
{
    Draft draft = {.wall = scene->walls.items[index]};
    object_options_copy(given, options, &draft);
    const SceneWall *old = &scene->walls.items[index];
    const char *fault =
        old->mover > 0 && wall_is_free(old) != wall_is_free(&draft.wall)
            ? "a wall that is already driven cannot be given a mass; remove it, and add a cart"
            : wall_fault_of(scene, &draft.wall);
    if (fault) {
        report_error(report, spot, "%s", fault);
        return;
    }
    scene->walls.items[index] = draft.wall;
    if (!walls_reshape(scene, index))
        report_out_of_memory(report);
}

/* For a link, a field or a mark, from which nothing else in the scene follows. */
static void change_listed(Scene *scene, Family family, size_t index, const Draft *options,
                          OptionSet given)
{
    Draft draft;
    if (family == FAMILY_LINK) {
        draft.link = scene->links.items[index];
        object_options_copy(given, options, &draft);
        scene->links.items[index] = draft.link;
    } else if (family == FAMILY_FIELD) {
        draft.field = scene->fields.items[index];
        object_options_copy(given, options, &draft);
        scene->fields.items[index] = draft.field;
    } else {
        draft.mark = scene->marks.items[index];
        object_options_copy(given, options, &draft);
        scene->marks.items[index] = draft.mark;
    }
}

Amendment amend_change(Cursor *cursor, Scene *scene, PlacementList *seats)
{
    Amendment amendment = {.needs_room = false};
    Range entries;
    if (!find(cursor, scene, &amendment, &entries))
        return amendment;
    const Spot start = cursor->spot;
    const size_t errors_before = cursor->report->errors;
    Draft options = draft_for(amendment.object.kind);
    const OptionSet given = object_options_read(amendment.object.kind, cursor, scene, &options);
    if (given.count == 0 && cursor->report->errors == errors_before)
        report_error(cursor->report, start, "say what to change, like m=2");
    if (options.in || options.inside || object_options_have(given, offsetof(Draft, fill.count)))
        report_error(
            cursor->report, start,
            "which balls a fill has cannot be changed; give n a parameter, or add another fill");
    if (cursor->report->errors > errors_before || !cursor_expect_end(cursor))
        return amendment;
    if (!names_add(scene, draft_label(&options, amendment.object.kind)->name, amendment.object))
        report_out_of_memory(cursor->report);
    amendment.needs_room = needs_room(&options, given);

    switch (OBJECTS[amendment.object.kind].family) {
    case FAMILY_BALL:
    case FAMILY_FILL:
        for (size_t i = entries.first; i < entries.first + entries.count && !amendment.needs_places;
             i++) {
            change_ball(scene, &scene->balls.items[i], &options, given,
                        amendment.object.kind == OBJECT_BALL);
            if (options.on)
                seats_add(seats, &scene->balls.items[i], cursor, options.on);
        }
        if (object_options_have(given, offsetof(Draft, fill.temperature)))
            set_temperature(scene, entries, options.fill.temperature);
        break;
    case FAMILY_WALL:
        change_wall(scene, entries.first, &options, given, start, cursor->report);
        break;
    case FAMILY_LINK:
    case FAMILY_FIELD:
    case FAMILY_MARK:
        change_listed(scene, OBJECTS[amendment.object.kind].family, entries.first, &options, given);
        break;
    }
    const char *fault = amendment.object.kind == OBJECT_FIELD
                            ? field_fault_of(scene, &scene->fields.items[entries.first])
                            : NULL;
    if (fault)
        report_error(cursor->report, start, "%s", fault);
    return amendment;
}

static bool is_free_to_go(const Scene *scene, Reference balls, const Cursor *cursor)
{
    const SceneBall *reader = formulas_reader_of(scene, names_locate(scene, balls));
    if (reader)
        report_error(
            cursor->report, cursor->spot,
            "this cannot be removed while the force on %s names it; change that force first",
            names_called(scene, OBJECT_BALL, reader->label).text);
    return !reader;
}

Amendment amend_remove(Cursor *cursor, Scene *scene)
{
    Amendment amendment = {.needs_room = false};
    Range entries;
    if (!find(cursor, scene, &amendment, &entries) || !cursor_expect_end(cursor) ||
        amendment.needs_places)
        return amendment;
    switch (OBJECTS[amendment.object.kind].family) {
    case FAMILY_BALL:
    case FAMILY_FILL:
        if (is_free_to_go(scene, amendment.object, cursor))
            scene_remove_balls(scene, entries.first, entries.count);
        break;
    case FAMILY_WALL:
        walls_remove(scene, entries.first);
        break;
    case FAMILY_LINK:
        ARRAY_REMOVE(scene->links, entries.first);
        break;
    case FAMILY_FIELD:
        ARRAY_REMOVE(scene->fields, entries.first);
        break;
    case FAMILY_MARK:
        ARRAY_REMOVE(scene->marks, entries.first);
        break;
    }
    links_drop_loose(scene);
    return amendment;
}
