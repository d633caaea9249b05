#include "scene/build.h"

#include "base/degrees.h"
#include "scene/names.h"

static double or_else(double own, double setting)
{
    return own == SCENE_UNSET ? setting : own;
}

static CaromStatus set_forces(const Scene *scene, const SceneBall *ball, CaromWorld *world)
{
    CaromForcesDef def = carom_forces_def();
    def.force = ball->force;
    def.static_friction =
        greater(or_else(ball->static_friction, scene->settings.static_friction), 0);
    def.drag = ball->drag;
    def.drag2 = ball->drag2;
    def.resistance = ball->resistance;
    def.sticky = ball->sticky;
    if (vec_is_zero(def.force) &&
        def.static_friction + def.drag + def.drag2 + def.resistance == 0 && !def.sticky)
        return CAROM_OK;
    return carom_world_set_forces(world, ball->first, carom_world_ball_count(world) - ball->first,
                                  &def);
}

static CaromStatus add_fill(const Scene *scene, const SceneFill *fill, CaromFillDef def,
                            CaromWorld *world)
{
    const Range inside =
        fill->inside.number > 0 ? names_locate(scene, fill->inside) : (Range){0, 0};
    const SceneWall *wall = inside.count > 0 ? &scene->walls.items[inside.first] : NULL;
    ARRAY(size_t) pieces = {0};
    bool allocated = true;
    for (size_t i = 0; wall && i < wall->piece_count && allocated; i++)
        allocated = ARRAY_PUSH(pieces, wall_piece_index(scene, wall, wall_piece(scene, wall, i)));
    const Rect area =
        wall && vec_is_zero(rect_size(fill->area)) ? wall_bounds(scene, wall) : fill->area;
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
    const CaromStatus status = allocated ? carom_world_add_fill(world, &def) : CAROM_NO_MEMORY;
    ARRAY_FREE(pieces);
    return status;
}

static CaromStatus add_balls(const Scene *scene, const SceneBall *ball, CaromWorld *world)
{
    CaromFillDef def = carom_fill_def();
    def.ball.position = ball->position;
    def.ball.velocity = ball->velocity;
    def.ball.acceleration = ball->acceleration;
    def.ball.radius = ball->radius;
    def.ball.mass = ball->mass;
    def.ball.restitution = or_else(ball->restitution, scene->settings.restitution);
    def.ball.friction = or_else(ball->friction, scene->settings.friction);
    def.ball.ghost = ball->ghost;
    const CaromStatus status =
        ball->fill == 0 ? carom_world_add_ball(world, &def.ball)
                        : add_fill(scene, &scene->fills.items[ball->fill - 1], def, world);
    return status == CAROM_OK ? set_forces(scene, ball, world) : status;
}

static CaromStatus add_mover(const SceneWall *wall, CaromWorld *world)
{
    CaromMoverDef def = carom_mover_def();
    def.velocity = wall->velocity;
    def.acceleration = wall->acceleration;
    def.force = wall->force;
    def.mass = wall->kind == OBJECT_PISTON ? wall->mass : def.mass;
    return wall_moves(wall) ? carom_world_add_mover(world, &def) : CAROM_OK;
}

static CaromStatus add_piece(const SceneWall *wall, const Piece *piece, CaromWorld *world)
{
    CaromWallDef def = carom_wall_def();
    def.restitution = wall->restitution;
    def.friction = wall->friction;
    def.until = wall->until;
    def.static_friction = wall->static_friction;
    def.temperature = wall->temperature;
    def.mover = wall_moves(wall) ? wall->movers_before + 1 : 0;
    def.sticky = wall->sticky;
    switch (piece->shape) {
    case SHAPE_SEGMENT:
        return carom_world_add_wall(world, (Vec[]){piece->start, piece->end}, 2, &def);
    case SHAPE_ARC:
        return carom_world_add_arc(world, piece->start, piece->radius, piece->sector.from,
                                   piece->sector.to, &def);
    case SHAPE_DISC:
        break;
    }
    const CaromStatus status = carom_world_add_peg(world, piece->start, piece->radius, &def);
    return status == CAROM_OK && wall->mass > 0
               ? carom_world_set_peg_mass(world, wall->before[NUMBERING_PEGS], wall->mass)
               : status;
}

/* Either the arcs and pistons, or all the rest. */
static CaromStatus add_pieces(const Scene *scene, bool arcs, CaromWorld *world)
{
    CaromStatus status = CAROM_OK;
    for (const SceneWall *wall = scene->walls.items;
         wall && wall < scene->walls.items + scene->walls.count; wall++)
        for (size_t i = 0; i < wall->piece_count && status == CAROM_OK; i++)
            if ((wall_numbering(wall, wall_piece(scene, wall, i)) == NUMBERING_ARCS) == arcs)
                status = add_piece(wall, wall_piece(scene, wall, i), world);
    return status;
}

static CaromStatus add_link(const Scene *scene, const SceneLink *link, CaromWorld *world)
{
    CaromLinkDef def = carom_link_def(OBJECTS[link->kind].link_kind);
    def.pulleys = link->point_count > 0 ? &scene->points.items[link->first_point] : NULL;
    def.pulley_count = link->point_count;
    for (size_t end = 0; end < 2; end++) {
        def.ends[end] = link->ends[end].number > 0 ? names_locate(scene, link->ends[end]).first
                                                   : CAROM_FIXED_POINT;
        if (link->ends[end].number == 0 && def.pulleys) {
            def.pulley_count--;
            def.point = end == 0 ? *def.pulleys++ : def.pulleys[def.pulley_count];
        }
    }
    if (OBJECTS[link->ends[1].kind].family == FAMILY_WALL) {
        const SceneWall *wall = &scene->walls.items[def.ends[1]];
        const Piece *piece =
            wall_nearest_piece(scene, wall, scene_ball(scene, def.ends[0])->position);
        def.other_kind = shape_kind(piece->shape);
        def.ends[1] = wall_piece_index(scene, wall, piece);
    }
    def.length = link->length;
    def.stiffness = link->stiffness;
    def.damping = link->damping;
    def.restitution = link->restitution;
    return carom_world_add_link(world, &def);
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
    def.attraction = settings->attraction;
    CaromStatus status = carom_world_create(&def, world);
    for (size_t i = 0; i < scene->walls.count && status == CAROM_OK; i++)
        status = add_mover(&scene->walls.items[i], *world);
    status = status == CAROM_OK ? add_pieces(scene, false, *world) : status;
    status = status == CAROM_OK ? add_pieces(scene, true, *world) : status;
    for (size_t i = 0; i < scene->balls.count && status == CAROM_OK; i++)
        status = add_balls(scene, &scene->balls.items[i], *world);
    for (size_t i = 0; i < scene->links.count && status == CAROM_OK; i++)
        status = add_link(scene, &scene->links.items[i], *world);
    return status == CAROM_OK ? carom_world_start(*world) : status;
}

CaromStatus scene_resume(const Scene *state, CaromWorld **world)
{
    Scene lenient = *state;
    lenient.settings.allow_overlap = true;
    return scene_build(&lenient, world);
}
