#include "scene/model/conversion.h"

#include "base/degrees.h"
#include "base/number.h"
#include "scene/data/names.h"
#include "scene/data/options.h"

/* Arcs and pistons come after all the other segments, so users number them last. */
static bool comes_last(const SceneWall *wall, const Piece *piece)
{
    return piece->shape == SHAPE_ARC || wall->label.kind == OBJECT_PISTON;
}

bool scene_index_afresh(Scene *scene)
{
    uint32_t movers = 0;
    uint32_t pieces[2] = {0, 0};
    for (size_t i = 0; i < scene->balls.count; i++)
        scene->balls.items[i].index = scene->balls.items[i].first;
    for (uint32_t i = 0; i < scene->links.count; i++)
        scene->links.items[i].index = i;
    for (uint32_t i = 0; i < scene->fields.count; i++)
        scene->fields.items[i].index = i;
    for (SceneWall *wall = scene->walls.items; wall != ARRAY_END(scene->walls); wall++) {
        wall->def.mover = wall_moves(wall) ? ++movers : 0;
        wall->moved = (Vec){0, 0};
    }
    for (int pass = 0; pass < 2; pass++)
        for (SceneWall *wall = scene->walls.items; wall != ARRAY_END(scene->walls); wall++)
            for (size_t i = wall->first_piece; i < wall->first_piece + wall->piece_count; i++)
                if (comes_last(wall, &scene->pieces.items[i]) == pass)
                    scene->pieces.items[i].index = pieces[wall->label.kind == OBJECT_PEG]++;
    walls_take_stock(scene);
    return true;
}

/* Turns a FormulaId into the world's formula, unless `status` is already a failure. */
static CaromStatus build_formula(const Scene *scene, CaromWorld *world, CaromFormula *formula,
                                 CaromStatus status)
{
    static const CaromOperation READS[QUANTITIES] = {
        [QUANTITY_T] = CAROM_OP_TIME, [QUANTITY_X] = CAROM_OP_X,
        [QUANTITY_Y] = CAROM_OP_Y,    [QUANTITY_VX] = CAROM_OP_VX,
        [QUANTITY_VY] = CAROM_OP_VY,  [QUANTITY_SPEED] = CAROM_OP_SPEED,
        [QUANTITY_M] = CAROM_OP_MASS, [QUANTITY_CHARGE] = CAROM_OP_CHARGE};
    if (*formula == 0 || status != CAROM_OK)
        return status;
    const SceneFormula own = scene->formulas.items[*formula - 1];
    CaromTerm terms[2 * EXPRESSION_MOST_TERMS];
    for (size_t i = 0; i < own.count; i++) {
        const Term *term = &scene->terms.items[own.first + i];
        const Range other = names_locate(scene, term->owner);
        terms[i] = (CaromTerm){
            term->kind == TERM_QUANTITY ? READS[term->quantity] : term->operation,
            other.count > 0 ? (uint32_t)index_in_world(scene, other.first) + 1 : 0, term->number};
    }
    return carom_world_insert_formula(world, terms, own.count, formula);
}

/* The same terms always give the same formula, so inserting them again finds it. */
uint32_t build_faulty_line(const Scene *scene, CaromWorld *world)
{
    CaromFormula faulty = 0;
    carom_world_fault(world, &faulty);
    for (FormulaId id = (FormulaId)scene->formulas.count; id > 0 && faulty != 0; id--) {
        CaromFormula formula = id;
        if (build_formula(scene, world, &formula, CAROM_OK) == CAROM_OK && formula == faulty)
            return scene->formulas.items[id - 1].line;
    }
    return 0;
}

CaromBallDef build_ball_def(const Scene *scene, const SceneBall *ball)
{
    CaromBallDef def = ball->def;
    def.restitution = own_or_setting(def.restitution, scene->settings.restitution);
    def.friction = own_or_setting(def.friction, scene->settings.friction);
    return def;
}

CaromStatus build_set_forces(const Scene *scene, const SceneBall *ball, CaromWorld *world)
{
    CaromForcesDef def = ball->forces;
    def.static_friction =
        greater(own_or_setting(def.static_friction, scene->settings.static_friction), 0);
    CaromStatus status = build_formula(scene, world, &def.force_formula, CAROM_OK);
    status = build_formula(scene, world, &def.acceleration_formula, status);
    status = build_formula(scene, world, &def.potential_formula, status);
    return status == CAROM_OK ? carom_world_set_forces(world, ball->index, ball->count, &def)
                              : status;
}

CaromStatus build_mover(const Scene *scene, const SceneWall *wall, CaromWorld *world, size_t *index)
{
    CaromMoverDef def = wall->motion;
    def.velocity = wall->velocity_formula ? (Vec){0, 0} : def.velocity;
    def.mass = wall_is_free(wall) ? def.mass : INFINITY;
    def.track = wall_is_cart(wall) ? degrees_vector(1, wall->along) : def.track;
    def.formula = wall->force_formula;
    if (wall->velocity_formula || wall->acceleration_formula) {
        def.drive = wall->velocity_formula ? CAROM_DRIVE_VELOCITY : CAROM_DRIVE_ACCELERATION;
        def.formula = wall->velocity_formula ? wall->velocity_formula : wall->acceleration_formula;
    }
    const CaromStatus status = build_formula(scene, world, &def.formula, CAROM_OK);
    if (status != CAROM_OK)
        return status;
    return index ? carom_world_insert_mover(world, &def, index)
                 : carom_world_set_mover(world, wall->def.mover - 1, &def);
}

CaromStatus build_field(const Scene *scene, const SceneField *field, CaromWorld *world,
                        size_t *index)
{
    Vec corners[CAROM_MAX_FIELD_CORNERS];
    CaromFieldDef def = field->def;
    def.corners = corners;
    def.corner_count = field_corners(scene, field, corners);
    CaromStatus status = build_formula(scene, world, &def.electric_formula, CAROM_OK);
    status = build_formula(scene, world, &def.magnetic_formula, status);
    if (status != CAROM_OK)
        return status;
    return index ? carom_world_insert_field(world, &def, index)
                 : carom_world_set_field(world, field->index, &def);
}

static CaromStatus insert_fill(const Scene *scene, const SceneBall *ball, CaromWorld *world,
                               size_t *index)
{
    const SceneFill *fill = &scene->fills.items[ball->fill - 1];
    const Range inside = names_locate(scene, fill->inside);
    const SceneWall *wall = inside.count > 0 ? &scene->walls.items[inside.first] : NULL;
    ARRAY(size_t) pieces = {0};
    for (size_t i = 0; wall && i < wall->piece_count; i++)
        ARRAY_PUSH(pieces, wall_piece(scene, wall, i)->index);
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
    const CaromStatus status = carom_world_insert_fill(world, &def, index);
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
    const CaromWallDef def = wall->def;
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
    if (status == CAROM_OK && wall->motion.mass > 0)
        status = carom_world_set_peg_mass(world, *index, wall->motion.mass);
    return status == CAROM_OK && wall->charge != 0
               ? carom_world_set_peg_charge(world, *index, wall->charge)
               : status;
}

static CaromStatus build_anchor(const Scene *scene, const Anchor *anchor, CaromWorld *world,
                                CaromAnchor *built)
{
    *built = (CaromAnchor){CAROM_AT_POINT, anchor->formula, .point = anchor->point};
    if (anchor->object.number == 0)
        return build_formula(scene, world, &built->formula, CAROM_OK);
    const size_t index = names_locate(scene, anchor->object).first;
    if (anchor->object.kind == OBJECT_BALL) {
        *built = (CaromAnchor){CAROM_AT_BALL, .index = index_in_world(scene, index)};
    } else {
        const SceneWall *wall = &scene->walls.items[index];
        *built = (CaromAnchor){CAROM_AT_MOVER, .index = wall->def.mover - 1,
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
    CaromLinkDef def = link->def;
    def.ends[0] =
        index_in_world(scene, names_locate(scene, link_anchor(scene, link, 0)->object).first);
    const Piece *piece =
        wall_nearest_piece(scene, wall, carom_world_ball(world, def.ends[0]).position);
    def.other_kind = shape_kind(piece->shape);
    def.ends[1] = piece->index;
    return carom_world_insert_link(world, &def, index);
}

CaromStatus build_insert_link(const Scene *scene, const SceneLink *link, CaromWorld *world,
                              size_t *index)
{
    if (link->label.kind == OBJECT_JOIN && link_anchor(scene, link, 1)->object.kind != OBJECT_BALL)
        return insert_join_to_wall(scene, link, world, index);
    CaromAnchor *anchors = xcalloc(link->anchor_count, sizeof *anchors);
    CaromStatus status = CAROM_OK;
    for (size_t i = 0; i < link->anchor_count && status == CAROM_OK; i++)
        status = build_anchor(scene, link_anchor(scene, link, i), world, &anchors[i]);
    CaromLinkDef def = link->def;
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
            if (comes_last(wall, wall_piece(scene, wall, i)) == arcs)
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
        if (scene->walls.items[i].def.mover > 0)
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

static const SceneLink *link_with_index(const Scene *scene, size_t index)
{
    for (const SceneLink *link = scene->links.items; link != ARRAY_END(scene->links); link++)
        if (link->index == index)
            return link;
    return NULL;
}

/* 0 for one that the scene does not have. */
static uint32_t line_of_object(const Scene *scene, CaromKind kind, size_t index)
{
    if (kind != CAROM_BALL)
        return index < scene->owners[kind == CAROM_PEG].count
                   ? scene_wall(scene, kind, index)->label.line
                   : 0;
    const size_t ball = ball_in_scene(scene, index);
    return ball < scene->ball_count ? scene_ball(scene, ball)->label.line : 0;
}

static Line fault_of_link(const Scene *scene, const SceneLink *link, const CaromProblem *problem)
{
    const Line name = names_called(scene, &link->label);
    if (problem->status == CAROM_TOO_SHORT)
        return line_of(
            "%s is %s m long, but has to span %s m; lengthen it, or leave out length=", name.text,
            number_brief(link->def.length, 6).text, number_brief(problem->depth, 6).text);
    if (problem->status == CAROM_NO_ANSWER)
        return line_of("%s lies dead straight between fixed points, where no tension could hold a "
                       "sideways load; give it some sag",
                       name.text);
    if (problem->status == CAROM_NOT_IN_LINE)
        return line_of("%s is straight, but one of its ends is %s m out of line; move it, or use a "
                       "rod for each side of a bend",
                       name.text, number_brief(problem->depth, 3).text);
    return line_of("an end of %s is on its other end, or within the ball's radius of a pulley; "
                   "move them apart",
                   name.text);
}

Refusal refusal_of(const Scene *scene, const CaromWorld *world, CaromStatus status)
{
    const CaromRefusal given =
        world ? carom_world_refusal(world) : (CaromRefusal){.reason = CAROM_NO_REASON};
    const bool has_reason = status == CAROM_TOO_MANY || status == CAROM_INVALID;
    const CaromProblem *problem = NULL;
    if (has_reason && given.reason != CAROM_NO_REASON) {
        const SceneLink *link = link_with_index(scene, given.link);
        return (Refusal){line_of("%s", carom_reason_text(given.reason)),
                         link ? link->label.line : line_of_object(scene, given.kind, given.index)};
    }
    if (!world || carom_world_problems(world, &problem) == 0 || problem->status != status)
        return (Refusal){line_of("%s", has_reason ? carom_reason_text(CAROM_NO_REASON)
                                                  : carom_status_text(status)),
                         0};
    const SceneLink *link = link_with_index(scene, problem->link);
    if (link && status != CAROM_OVERLAP && status != CAROM_NO_ROOM && status != CAROM_NO_MASS)
        return (Refusal){fault_of_link(scene, link, problem), link->label.line};
    return (Refusal){line_of("%s", status == CAROM_OVERLAP
                                       ? "things that attract or repel must not overlap"
                                       : carom_status_text(status)),
                     line_of_object(scene, CAROM_BALL, problem->ball)};
}

double scene_state_time(const Scene *scene, const CaromWorld *world)
{
    const Settings *settings = &scene->settings;
    const double time = carom_world_time(world);
    if (settings->integrator == CAROM_EXACT)
        return time;
    const double frames = floor((time - settings->time) / settings->dt + 1e-9);
    return lesser(number_tidy(settings->time + frames * settings->dt), time);
}

double *scene_impulses(const Scene *scene, const CaromWorld *world)
{
    const size_t pegs = carom_world_fixture_count(world, CAROM_PEG);
    double *impulses =
        xcalloc(scene->walls.count + pegs + carom_world_fixture_count(world, CAROM_WALL) + 1,
                sizeof *impulses);
    double *on_pegs = impulses + scene->walls.count;
    double *on_walls = on_pegs + pegs;
    carom_world_impulses(world, CAROM_WALL, on_walls);
    carom_world_impulses(world, CAROM_PEG, on_pegs);
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        impulses[w] = wall->earlier_impulse;
        for (size_t i = 0; i < wall->piece_count; i++) {
            const Piece *piece = wall_piece(scene, wall, i);
            impulses[w] += (piece->shape == SHAPE_DISC ? on_pegs : on_walls)[piece->index];
        }
    }
    return impulses;
}

void scene_catch_up_walls(Scene *scene, const CaromWorld *world)
{
    for (size_t w = 0; w < scene->walls.count && scene->mover_count > 0; w++) {
        SceneWall *wall = &scene->walls.items[w];
        if (wall->def.mover == 0)
            continue;
        const CaromMover now = wall_motion(wall, world);
        for (size_t i = wall->first_point; i < wall->first_point + wall->point_count; i++)
            scene->points.items[i] = carom_add(scene->points.items[i], now.displacement);
        for (size_t i = wall->first_piece; i < wall->first_piece + wall->piece_count; i++)
            scene->pieces.items[i] = piece_moved(scene->pieces.items[i], now.displacement);
        wall->centre =
            wall->point_count == 0 ? carom_add(wall->centre, now.displacement) : wall->centre;
        wall->moved = carom_world_mover(world, wall->def.mover - 1).displacement;
        wall->motion.velocity = now.velocity;
        if (now.halted_at < INFINITY) {
            wall->motion.acceleration = (Vec){0, 0};
            wall->velocity_formula = wall->acceleration_formula = 0;
        }
    }
}

void scene_catch_up_ball(SceneBall *ball, const CaromWorld *world)
{
    const CaromBall now = carom_world_ball(world, ball->index);
    ball->def.position = now.position;
    ball->def.velocity = now.velocity;
    if (now.radius == 0)
        ball->def.side = carom_world_ball_def(world, ball->index).side;
}

static void capture_balls(const CaromWorld *world, Scene *state)
{
    scene_split_balls(state, (Range){0, state->ball_count});
    for (size_t i = 0; i < state->balls.count; i++) {
        SceneBall *ball = &state->balls.items[i];
        const CaromBall now = carom_world_ball(world, ball->index);
        scene_catch_up_ball(ball, world);
        ball->def.is_seated = now.is_seated;
        ball->def.is_asleep = now.is_asleep;
        ball->fill = 0;
    }
    scene_count_balls(state);
}

static Reference reference_to(const Scene *scene, CaromKind kind, size_t index)
{
    return kind == CAROM_BALL
               ? (Reference){OBJECT_BALL,
                             (uint32_t)scene_ball_number(scene, ball_in_scene(scene, index))}
               : label_id(&scene_wall(scene, kind, index)->label);
}

/* A rod needs nothing, as it keeps the distance that it finds. In a pile a string may be a little
 * stretched, and keeps that. The scene's links are in the world's order, less the joins that have
 * come about by themselves. */
static void capture_links(const Scene *scene, const CaromWorld *world, Scene *state)
{
    size_t known = 0;
    for (size_t i = 0; i < carom_world_link_count(world); i++) {
        const CaromLink now = carom_world_link(world, i);
        if (known < scene->links.count && scene->links.items[known].index == i) {
            SceneLink *link = &state->links.items[known++];
            const bool is_stretched = now.kind == CAROM_STRING && link->def.stiffness == 0 &&
                                      now.length > now.natural_length * (1 + 1e-9);
            if (now.kind != CAROM_ROD && now.kind != CAROM_JOIN)
                link->def.length = is_stretched ? now.length : now.natural_length;
        } else if (now.kind == CAROM_JOIN && now.ends[0] != CAROM_FIXED_POINT) {
            SceneLink join = draft_for(OBJECT_JOIN).link;
            join.first_anchor = (uint32_t)state->anchors.count;
            join.anchor_count = 2;
            ARRAY_PUSH(state->anchors,
                       (Anchor){.object = reference_to(scene, CAROM_BALL, now.ends[0])});
            ARRAY_PUSH(state->anchors,
                       (Anchor){.object = reference_to(scene, now.other_kind, now.ends[1])});
            ARRAY_PUSH(state->links, join);
        }
    }
}

bool scene_capture(const Scene *scene, const CaromWorld *world, Scene *state)
{
    scene_copy(scene, state);
    capture_balls(world, state);
    capture_links(scene, world, state);
    scene_catch_up_walls(state, world);
    state->settings.time = scene_state_time(scene, world);
    scene_index_afresh(state);
    return true;
}

CaromStatus scene_settle_state(Scene *state)
{
    Settings *settings = &state->settings;
    CaromWorld *world = NULL;
    settings->exact_touching = false;
    CaromStatus status = scene_build(state, &world);
    if (status == CAROM_OVERLAP && !settings->allow_overlap) {
        settings->allow_overlap = true;
        carom_world_destroy(world);
        status = scene_build(state, &world);
    }
    for (size_t i = 0; i < state->balls.count && status == CAROM_OK; i++)
        settings->exact_touching |=
            carom_world_ball(world, i).is_seated && !state->balls.items[i].def.is_seated;
    for (size_t i = 0; i < state->balls.count; i++)
        state->balls.items[i].def.is_seated &= settings->exact_touching;
    carom_world_destroy(world);
    return status;
}
