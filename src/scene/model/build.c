#include "scene/model/build.h"

#include "base/degrees.h"
#include "scene/data/names.h"

static double or_else(double own, double setting)
{
    return own == SCENE_UNSET ? setting : own;
}

CaromBallDef build_ball_def(const Scene *scene, const SceneBall *ball)
{
    CaromBallDef def = carom_ball_def();
    def.position = ball->position;
    def.velocity = ball->velocity;
    def.acceleration = ball->acceleration;
    def.radius = ball->radius;
    def.mass = ball->mass;
    def.restitution = or_else(ball->restitution, scene->settings.restitution);
    def.friction = or_else(ball->friction, scene->settings.friction);
    def.ghost = ball->ghost;
    def.is_seated = ball->is_seated;
    def.is_asleep = ball->is_asleep;
    return def;
}

CaromForcesDef build_forces_def(const Scene *scene, const SceneBall *ball)
{
    CaromForcesDef def = carom_forces_def();
    def.force = ball->force;
    def.static_friction =
        greater(or_else(ball->static_friction, scene->settings.static_friction), 0);
    def.drag = ball->drag;
    def.drag2 = ball->drag2;
    def.resistance = ball->resistance;
    def.sticky = ball->sticky;
    return def;
}

CaromWallDef build_wall_def(const SceneWall *wall)
{
    CaromWallDef def = carom_wall_def();
    def.restitution = wall->restitution;
    def.friction = wall->friction;
    def.until = wall->until;
    def.static_friction = wall->static_friction;
    def.temperature = wall->temperature;
    def.mover = wall->mover;
    def.sticky = wall->sticky;
    return def;
}

CaromMoverDef build_mover_def(const SceneWall *wall)
{
    CaromMoverDef def = carom_mover_def();
    def.velocity = wall->velocity;
    def.acceleration = wall->acceleration;
    def.force = wall->force;
    def.mass = wall->kind == OBJECT_PISTON ? wall->mass : def.mass;
    return def;
}

CaromLinkDef build_link_def(const SceneLink *link)
{
    CaromLinkDef def = carom_link_def(OBJECTS[link->kind].link_kind);
    def.length = link->length;
    def.stiffness = link->stiffness;
    def.damping = link->damping;
    def.restitution = link->restitution;
    return def;
}

static CaromStatus insert_fill(const Scene *scene, const SceneBall *ball, CaromWorld *world,
                               size_t *index)
{
    const SceneFill *fill = &scene->fills.items[ball->fill - 1];
    const Range inside =
        fill->inside.number > 0 ? names_locate(scene, fill->inside) : (Range){0, 0};
    const SceneWall *wall = inside.count > 0 ? &scene->walls.items[inside.first] : NULL;
    ARRAY(size_t) pieces = {0};
    bool allocated = true;
    for (size_t i = 0; wall && i < wall->piece_count && allocated; i++)
        allocated = ARRAY_PUSH(pieces, wall_piece(scene, wall, i)->in_world);
    const Rect area =
        wall && vec_is_zero(rect_size(fill->area)) ? wall_bounds(scene, wall) : fill->area;
    CaromFillDef def = carom_fill_def();
    def.ball = build_ball_def(scene, ball);
    def.corner = area.low;
    def.opposite = area.high;
    def.count = (size_t)fill->count;
    def.temperature = fill->temperature;
    def.inside = pieces.items;
    def.inside_count = pieces.count;
    if (isnan(fill->angle))
        def.speed = fill->speed;
    else
        def.ball.velocity = carom_add(def.ball.velocity, degrees_vector(fill->speed, fill->angle));
    const CaromStatus status =
        allocated ? carom_world_insert_fill(world, &def, index) : CAROM_NO_MEMORY;
    ARRAY_FREE(pieces);
    return status;
}

CaromStatus build_insert_balls(const Scene *scene, const SceneBall *ball, CaromWorld *world,
                               size_t *index)
{
    const CaromBallDef def = build_ball_def(scene, ball);
    const CaromForcesDef forces = build_forces_def(scene, ball);
    const CaromStatus status = ball->is_group ? insert_fill(scene, ball, world, index)
                                              : carom_world_insert_ball(world, &def, index);
    return status == CAROM_OK ? carom_world_set_forces(world, *index, ball->count, &forces)
                              : status;
}

CaromStatus build_insert_piece(const SceneWall *wall, const Piece *piece, CaromWorld *world,
                               size_t *index)
{
    const CaromWallDef def = build_wall_def(wall);
    switch (piece->shape) {
    case SHAPE_SEGMENT:
        return carom_world_insert_wall(world, (Vec[]){piece->start, piece->end}, 2, &def, index);
    case SHAPE_ARC:
        return carom_world_insert_arc(world, piece->start, piece->radius, piece->sector.from,
                                      piece->sector.to, &def, index);
    case SHAPE_DISC:
        break;
    }
    const CaromStatus status =
        carom_world_insert_peg(world, piece->start, piece->radius, &def, index);
    return status == CAROM_OK && wall->mass > 0
               ? carom_world_set_peg_mass(world, *index, wall->mass)
               : status;
}

CaromStatus build_insert_link(const Scene *scene, const SceneLink *link, CaromWorld *world,
                              size_t *index)
{
    CaromLinkDef def = build_link_def(link);
    def.pulleys = link->point_count > 0 ? &scene->points.items[link->first_point] : NULL;
    def.pulley_count = link->point_count;
    for (size_t end = 0; end < 2; end++) {
        def.ends[end] = link->ends[end].number > 0
                            ? index_in_world(scene, names_locate(scene, link->ends[end]).first)
                            : CAROM_FIXED_POINT;
        if (link->ends[end].number == 0 && def.pulleys) {
            def.pulley_count--;
            def.point = end == 0 ? *def.pulleys++ : def.pulleys[def.pulley_count];
        }
    }
    if (OBJECTS[link->ends[1].kind].family == FAMILY_WALL) {
        const SceneWall *wall = &scene->walls.items[names_locate(scene, link->ends[1]).first];
        const Piece *piece =
            wall_nearest_piece(scene, wall, carom_world_ball(world, def.ends[0]).position);
        def.other_kind = shape_kind(piece->shape);
        def.ends[1] = piece->in_world;
    }
    return carom_world_insert_link(world, &def, index);
}

/* Either the arcs and pistons, or all the rest. */
static CaromStatus insert_pieces(const Scene *scene, bool arcs, CaromWorld *world)
{
    CaromStatus status = CAROM_OK;
    size_t index = 0;
    for (const SceneWall *wall = scene->walls.items;
         wall && wall < scene->walls.items + scene->walls.count; wall++)
        for (size_t i = 0; i < wall->piece_count && status == CAROM_OK; i++)
            if ((wall_numbering(wall, wall_piece(scene, wall, i)) == NUMBERING_ARCS) == arcs)
                status = build_insert_piece(wall, wall_piece(scene, wall, i), world, &index);
    return status;
}

CaromStatus scene_build(const Scene *scene, CaromWorld **world)
{
    const Settings *settings = &scene->settings;
    CaromWorldDef def = carom_world_def();
    def.gravity = settings->gravity;
    def.time = settings->time;
    def.dt = settings->dt;
    def.seed = settings->seed;
    def.integrator = settings->integrator;
    def.allow_overlap = settings->allow_overlap;
    def.exact_touching = settings->exact_touching;
    def.attraction = settings->attraction;
    CaromStatus status = carom_world_create(&def, world);
    size_t index = 0;
    for (size_t i = 0; i < scene->walls.count && status == CAROM_OK; i++) {
        const CaromMoverDef mover = build_mover_def(&scene->walls.items[i]);
        status = scene->walls.items[i].mover > 0 ? carom_world_add_mover(*world, &mover) : status;
    }
    status = status == CAROM_OK ? insert_pieces(scene, false, *world) : status;
    status = status == CAROM_OK ? insert_pieces(scene, true, *world) : status;
    for (size_t i = 0; i < scene->balls.count && status == CAROM_OK; i++)
        status = build_insert_balls(scene, &scene->balls.items[i], *world, &index);
    for (size_t i = 0; i < scene->links.count && status == CAROM_OK; i++)
        status = build_insert_link(scene, &scene->links.items[i], *world, &index);
    return status == CAROM_OK ? carom_world_start(*world) : status;
}
