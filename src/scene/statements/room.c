#include "scene/statements/room.h"

#include "base/number.h"
#include "physics/core/tolerances.h"
#include "scene/model/build.h"

static bool overlaps(const SceneBall *ball, const Piece *piece)
{
    const double size =
        piece->shape == SHAPE_DISC ? lesser(ball->radius, piece->radius) : ball->radius;
    return !ball->is_group &&
           piece_distance(piece, ball->position) < ball->radius - TOUCHING_AT_START * size;
}

static bool overlaps_wall(const Scene *scene, const SceneBall *ball, const SceneWall *wall)
{
    for (size_t i = 0; i < wall->piece_count && wall_stands(wall, scene->settings.time); i++)
        if (overlaps(ball, wall_piece(scene, wall, i)))
            return true;
    return false;
}

/* These give what is in the way, or empty text. */
static Line in_way_of_ball(const Scene *scene, const SceneBall *ball)
{
    for (size_t i = 0; i < scene->balls.count && !ball->ghost; i++) {
        const SceneBall *other = &scene->balls.items[i];
        if (other != ball && !other->ghost && !other->is_group &&
            overlaps(ball, &(Piece){SHAPE_DISC, other->position, other->position,
                                    .radius = other->radius}))
            return names_called(scene, OBJECT_BALL, other->label);
    }
    for (size_t i = 0; i < scene->walls.count; i++)
        if (overlaps_wall(scene, ball, &scene->walls.items[i]))
            return names_called(scene, scene->walls.items[i].kind, scene->walls.items[i].label);
    return (Line){""};
}

static Line in_way_of_wall(const Scene *scene, const SceneWall *wall)
{
    for (size_t i = 0; i < scene->balls.count; i++)
        if (overlaps_wall(scene, &scene->balls.items[i], wall))
            return names_called(scene, OBJECT_BALL, scene->balls.items[i].label);
    return (Line){""};
}

/* Among many balls the engine's own search is the only quick one. */
static Line in_way_of_fill(Scene *scene)
{
    scene_index_afresh(scene);
    Scene strict = *scene;
    strict.settings.allow_overlap = false;
    CaromWorld *world = NULL;
    const CaromProblem *problem = NULL;
    Line name = {""};
    if (scene_build(&strict, &world) == CAROM_OVERLAP && carom_world_problems(world, &problem) > 0)
        name = names_numbered(
            (Reference){OBJECT_BALL, (uint32_t)scene_ball_number(scene, problem->ball)});
    carom_world_destroy(world);
    return name;
}

bool room_check(Scene *scene, Reference object, Spot spot, Report *report)
{
    enum { MOST_PAIRS = 50000000 };
    const Range range = names_locate(scene, object);
    if (OBJECTS[object.kind].family >= FAMILY_LINK)
        return true; /* links, fields and marks are not solid */
    const bool is_wall = OBJECTS[object.kind].family == FAMILY_WALL;
    Line in_way = {""};
    if (is_wall && range.count > 0)
        in_way = in_way_of_wall(scene, &scene->walls.items[range.first]);
    else if (range.count == 0 || scene_ball(scene, range.first)->is_group)
        return true; /* a new fill finds its own room */
    else if (range.count * scene->balls.count > MOST_PAIRS)
        in_way = in_way_of_fill(scene);
    else
        for (size_t i = range.first; i < range.first + range.count && !in_way.text[0]; i++)
            in_way = in_way_of_ball(scene, scene_ball(scene, i));
    if (in_way.text[0])
        report_error(report, spot, "it would overlap %s at %s s", in_way.text,
                     number_brief(scene->settings.time, 6).text);
    return !in_way.text[0];
}
