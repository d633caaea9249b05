#include "scene/model/build.h"

#include "base/degrees.h"
#include "scene/data/names.h"
#include "scene/model/build_formula.h"

CaromBallDef build_ball_def(const Scene *scene, const SceneBall *ball)
{
    CaromBallDef def = carom_ball_def();
    def.position = ball->position;
    def.velocity = ball->velocity;
    def.acceleration = ball->acceleration;
    def.radius = ball->radius;
    def.mass = ball->mass;
    def.restitution = own_or_setting(ball->restitution, scene->settings.restitution);
    def.friction = own_or_setting(ball->friction, scene->settings.friction);
    def.ghost = ball->ghost;
    def.is_seated = ball->is_seated;
    def.is_asleep = ball->is_asleep;
    return def;
}

CaromStatus build_set_forces(const Scene *scene, const SceneBall *ball, CaromWorld *world)
{
    CaromForcesDef def = carom_forces_def();
    def.force = ball->force;
    def.static_friction =
        greater(own_or_setting(ball->static_friction, scene->settings.static_friction), 0);
    def.drag = ball->drag;
    def.drag2 = ball->drag2;
    def.resistance = ball->resistance;
    def.sticky = ball->sticky;
    def.charge = ball->charge;
    CaromStatus status = build_formula(scene, ball->force_formula, world, &def.force_formula);
    status = status == CAROM_OK ? build_formula(scene, ball->acceleration_formula, world,
                                                &def.acceleration_formula)
                                : status;
    status = status == CAROM_OK
                 ? build_formula(scene, ball->potential, world, &def.potential_formula)
                 : status;
    return status == CAROM_OK ? carom_world_set_forces(world, ball->in_world, ball->count, &def)
                              : status;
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

CaromStatus build_mover(const Scene *scene, const SceneWall *wall, CaromWorld *world, size_t *index)
{
    CaromMoverDef def = carom_mover_def();
    FormulaId formula = wall->force_formula;
    def.velocity = wall->velocity_formula ? def.velocity : wall->velocity;
    def.acceleration = wall->acceleration;
    def.force = wall->force;
    def.mass = wall_is_free(wall) ? wall->mass : def.mass;
    def.track = wall_is_cart(wall) ? degrees_vector(1, wall->along) : def.track;
    def.track_friction = wall->track_friction;
    if (wall->velocity_formula || wall->acceleration_formula) {
        def.drive = wall->velocity_formula ? CAROM_DRIVE_VELOCITY : CAROM_DRIVE_ACCELERATION;
        formula = wall->velocity_formula ? wall->velocity_formula : wall->acceleration_formula;
    }
    const CaromStatus status = build_formula(scene, formula, world, &def.formula);
    if (status != CAROM_OK)
        return status;
    return index ? carom_world_insert_mover(world, &def, index)
                 : carom_world_set_mover(world, wall->mover - 1, &def);
}

CaromStatus build_field(const Scene *scene, const SceneField *field, CaromWorld *world,
                        size_t *index)
{
    Vec corners[CAROM_MAX_FIELD_CORNERS];
    CaromFieldDef def = carom_field_def();
    def.corners = corners;
    def.corner_count = field_corners(scene, field, corners);
    def.centre = field->centre;
    def.radius = field->radius;
    def.electric = field->electric;
    def.magnetic = field->magnetic;
    CaromStatus status =
        build_formula(scene, field->electric_formula, world, &def.electric_formula);
    status = status == CAROM_OK
                 ? build_formula(scene, field->magnetic_formula, world, &def.magnetic_formula)
                 : status;
    if (status != CAROM_OK)
        return status;
    return index ? carom_world_insert_field(world, &def, index)
                 : carom_world_set_field(world, field->in_world, &def);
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
    return ball->is_group ? insert_fill(scene, ball, world, index)
                          : carom_world_insert_ball(world, &def, index);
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
    CaromStatus status = carom_world_insert_peg(world, piece->start, piece->radius, &def, index);
    if (status == CAROM_OK && wall->mass > 0)
        status = carom_world_set_peg_mass(world, *index, wall->mass);
    return status == CAROM_OK && wall->charge != 0
               ? carom_world_set_peg_charge(world, *index, wall->charge)
               : status;
}

static CaromStatus build_anchor(const Scene *scene, const Anchor *anchor, CaromWorld *world,
                                CaromAnchor *built)
{
    *built = (CaromAnchor){CAROM_AT_POINT, .point = anchor->point};
    if (anchor->object.number == 0)
        return build_formula(scene, anchor->formula, world, &built->formula);
    const size_t index = names_locate(scene, anchor->object).first;
    if (anchor->object.kind == OBJECT_BALL) {
        *built = (CaromAnchor){CAROM_AT_BALL, .index = index_in_world(scene, index)};
    } else {
        const SceneWall *wall = &scene->walls.items[index];
        *built = (CaromAnchor){CAROM_AT_MOVER, .index = wall->mover - 1,
                               .point = carom_sub(wall_middle(scene, wall), wall->moved)};
    }
    return CAROM_OK;
}

/* It holds the ball to the nearest of the wall's pieces. */
static CaromStatus insert_join_to_wall(const Scene *scene, const SceneLink *link, CaromWorld *world,
                                       size_t *index)
{
    const SceneWall *wall =
        &scene->walls.items[names_locate(scene, link_anchor(scene, link, 1)->object).first];
    CaromLinkDef def = build_link_def(link);
    def.ends[0] =
        index_in_world(scene, names_locate(scene, link_anchor(scene, link, 0)->object).first);
    const Piece *piece =
        wall_nearest_piece(scene, wall, carom_world_ball(world, def.ends[0]).position);
    def.other_kind = shape_kind(piece->shape);
    def.ends[1] = piece->in_world;
    return carom_world_insert_link(world, &def, index);
}

CaromStatus build_insert_link(const Scene *scene, const SceneLink *link, CaromWorld *world,
                              size_t *index)
{
    if (link->kind == OBJECT_JOIN && link_anchor(scene, link, 1)->object.kind != OBJECT_BALL)
        return insert_join_to_wall(scene, link, world, index);
    CaromAnchor *anchors = calloc(link->anchor_count, sizeof *anchors);
    CaromStatus status = anchors ? CAROM_OK : CAROM_NO_MEMORY;
    for (size_t i = 0; i < link->anchor_count && status == CAROM_OK; i++)
        status = build_anchor(scene, link_anchor(scene, link, i), world, &anchors[i]);
    CaromLinkDef def = build_link_def(link);
    def.anchors = anchors;
    def.anchor_count = link->anchor_count;
    status = status == CAROM_OK ? carom_world_insert_link(world, &def, index) : status;
    free(anchors);
    return status;
}

/* Either the arcs and pistons, or all the rest. */
static CaromStatus insert_pieces(const Scene *scene, bool arcs, CaromWorld *world)
{
    CaromStatus status = CAROM_OK;
    size_t index = 0;
    for (const SceneWall *wall = scene->walls.items; wall != ARRAY_END(scene->walls); wall++)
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
    def.coulomb = settings->coulomb;
    CaromStatus status = carom_world_create(&def, world);
    size_t index = 0;
    for (size_t i = 0; i < scene->walls.count && status == CAROM_OK; i++)
        if (scene->walls.items[i].mover > 0)
            status = build_mover(scene, &scene->walls.items[i], *world, &index);
    status = status == CAROM_OK ? insert_pieces(scene, false, *world) : status;
    status = status == CAROM_OK ? insert_pieces(scene, true, *world) : status;
    for (size_t i = 0; i < scene->balls.count && status == CAROM_OK; i++)
        status = build_insert_balls(scene, &scene->balls.items[i], *world, &index);
    for (size_t i = 0; i < scene->balls.count && status == CAROM_OK; i++)
        status = build_set_forces(scene, &scene->balls.items[i], *world);
    for (size_t i = 0; i < scene->fields.count && status == CAROM_OK; i++)
        status = build_field(scene, &scene->fields.items[i], *world, &index);
    for (size_t i = 0; i < scene->links.count && status == CAROM_OK; i++)
        status = build_insert_link(scene, &scene->links.items[i], *world, &index);
    return status == CAROM_OK ? carom_world_start(*world) : status;
}
