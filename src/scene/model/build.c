#include "scene/model/build.h"

#include "base/number.h"

/* Arcs and pistons come after all the other segments, so users number them last. */
static bool comes_last(const SceneWall *wall, const Piece *piece)
{
    return piece->shape == SHAPE_ARC || wall->label.kind == OBJECT_PISTON;
}

void scene_index_afresh(Scene *scene)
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
    walls_recount(scene);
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

CaromStatus build_insert_link(const Scene *scene, const SceneLink *link, CaromWorld *world,
                              size_t *index)
{
    const Anchor *ends = link_anchor(scene, link, 0);
    CaromLinkDef def = link->def;
    if (link->label.kind == OBJECT_JOIN && ends[1].object.kind != OBJECT_BALL) {
        /* It holds the ball to the nearest of the wall's pieces. */
        const SceneWall *wall = &scene->walls.items[names_locate(scene, ends[1].object).first];
        def.ends[0] = index_in_world(scene, names_locate(scene, ends[0].object).first);
        const Piece *piece =
            wall_nearest_piece(scene, wall, carom_world_ball(world, def.ends[0]).position);
        def.other_kind = shape_kind(piece->shape);
        def.ends[1] = piece->index;
        return carom_world_insert_link(world, &def, index);
    }
    CaromAnchor *anchors = xcalloc(link->anchor_count, sizeof *anchors);
    CaromStatus status = CAROM_OK;
    for (size_t i = 0; i < link->anchor_count && status == CAROM_OK; i++)
        status = build_anchor(scene, &ends[i], world, &anchors[i]);
    def.anchors = anchors;
    def.anchor_count = link->anchor_count;
    status = status == CAROM_OK ? carom_world_insert_link(world, &def, index) : status;
    free(anchors);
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
    for (int pass = 0; pass < 2; pass++)
        for (const SceneWall *wall = scene->walls.items; wall != ARRAY_END(scene->walls); wall++)
            for (size_t i = 0; i < wall->piece_count && status == CAROM_OK; i++)
                if (comes_last(wall, wall_piece(scene, wall, i)) == pass)
                    status = build_insert_piece(wall, wall_piece(scene, wall, i), *world, &index);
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

static void report_link(const Scene *scene, const SceneLink *link, const CaromProblem *problem,
                        Spot spot, Report *report)
{
    const Line name = names_called(scene, &link->label);
    if (problem->status == CAROM_TOO_SHORT)
        report_error(
            report, spot,
            "%s is %s m long, but has to span %s m; lengthen it, or leave out length=", name.text,
            number_brief(link->def.length, 6).text, number_brief(problem->depth, 6).text);
    else if (problem->status == CAROM_NO_ANSWER)
        report_error(report, spot,
                     "%s lies dead straight between fixed points, where no tension could hold a "
                     "sideways load; give it some sag",
                     name.text);
    else if (problem->status == CAROM_NOT_IN_LINE)
        report_error(report, spot,
                     "%s is straight, but one of its ends is %s m out of line; move it, or use a "
                     "rod for each side of a bend",
                     name.text, number_brief(problem->depth, 3).text);
    else
        report_error(report, spot,
                     "an end of %s is on its other end, or within the ball's radius of a pulley; "
                     "move them apart",
                     name.text);
}

void report_refusal(const Scene *scene, const CaromWorld *world, CaromStatus status, Spot spot,
                    Report *report)
{
    const bool has_reason = status == CAROM_TOO_MANY || status == CAROM_INVALID;
    const CaromRefusal given =
        world ? carom_world_refusal(world) : (CaromRefusal){.reason = CAROM_NO_REASON};
    const CaromProblem *problem = NULL;
    const SceneLink *link = NULL;
    const char *text = has_reason ? carom_reason_text(given.reason) : carom_status_text(status);
    uint32_t line = 0;
    if (has_reason && given.reason != CAROM_NO_REASON) {
        const SceneLink *refused = link_with_index(scene, given.link);
        line = refused ? refused->label.line : line_of_object(scene, given.kind, given.index);
    } else if (world && carom_world_problems(world, &problem) > 0 && problem->status == status) {
        if (status != CAROM_OVERLAP && status != CAROM_NO_ROOM && status != CAROM_NO_MASS)
            link = link_with_index(scene, problem->link);
        line = link ? link->label.line : line_of_object(scene, CAROM_BALL, problem->ball);
        text = status == CAROM_OVERLAP ? "things that attract or repel must not overlap"
                                       : carom_status_text(status);
    }
    spot = spot.line > 0 ? spot : spot_of_line(line);
    if (link)
        report_link(scene, link, problem, spot, report);
    else
        report_error(report, spot, "%s", text);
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

double scene_impulse_on(const Scene *scene, const CaromWorld *world, size_t index)
{
    const SceneWall *wall = &scene->walls.items[index];
    const CaromKind kind = shape_kind(wall_piece(scene, wall, 0)->shape);
    double *impulses = xcalloc(carom_world_fixture_count(world, kind), sizeof *impulses);
    double sum = wall->earlier_impulse;
    carom_world_impulses(world, kind, impulses);
    for (size_t i = 0; i < wall->piece_count; i++)
        sum += impulses[wall_piece(scene, wall, i)->index];
    free(impulses);
    return sum;
}
