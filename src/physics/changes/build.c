#include "physics/changes/build.h"

#include "physics/objects/links.h"
#include "physics/objects/movers.h"
#include "physics/objects/points.h"

CaromBallDef carom_ball_def(void)
{
    return (CaromBallDef){.radius = 0.5, .mass = 1, .restitution = 1};
}

CaromFillDef carom_fill_def(void)
{
    return (CaromFillDef){.ball = carom_ball_def()};
}

CaromWallDef carom_wall_def(void)
{
    return (CaromWallDef){.restitution = CAROM_FROM_BALL,
                          .friction = CAROM_FROM_BALL,
                          .until = INFINITY,
                          .static_friction = CAROM_FROM_BALL,
                          .temperature = -1};
}

CaromStatus build_check_ball(CaromWorld *world, const CaromBallDef *def)
{
    if (!is_exact(world) && (def->radius == 0 || def->mass == 0))
        return space_refuse(&world->space, CAROM_STEPPED_BALL, NO_ID);
    return vec_is_valid(def->position) && vec_is_valid(def->velocity) &&
                   vec_is_valid(def->acceleration) && vec_is_valid(def->side) &&
                   (size_is_valid(def->radius) || def->radius == 0) &&
                   (size_is_valid(def->mass) || def->mass == 0) && within(def->restitution, 0, 1) &&
                   is_non_negative(def->friction)
               ? CAROM_OK
               : CAROM_INVALID;
}

double build_radius(CaromWorld *world, const CaromBallDef *def)
{
    return def->radius > 0 || world->stage == STAGE_BUILDING
               ? def->radius
               : points_skin(&world->space, def->position);
}

void build_ball(CaromWorld *world, Id ball, const CaromBallDef *def)
{
    Space *space = &world->space;
    *body_of(space, ball) = (Body){.position = def->position,
                                   .velocity = def->velocity,
                                   .time = space->now,
                                   .radius = build_radius(world, def),
                                   .is_point = def->radius == 0,
                                   .mode = MODE_ABSENT,
                                   .ghost = def->ghost};
    *dynamics_of(space, ball) = (Dynamics){.partner = NO_ID,
                                           .first_load = NO_LOAD,
                                           .mass = def->mass,
                                           .restitution = def->restitution,
                                           .friction = def->friction};
    if (ball < space->forcing.count)
        space->forcing.items[ball] =
            (Forcing){def->acceleration, .first_attachment = NO_LINK,
                      .index = forcing_of(space, ball)->index, .typical_mass = 1};
    space->has_massless |= def->mass == 0;
    space_refresh_body(space, ball);
    ledger_set_acceleration(&world->ledger, ball, dynamics_of(space, ball)->free_acceleration);
}

CaromStatus build_balls(CaromWorld *world, const CaromBallDef *def, size_t count)
{
    Space *space = &world->space;
    if (build_check_ball(world, def) != CAROM_OK)
        return CAROM_INVALID;
    if (count > CAROM_MAX_BALLS - space->ball_count)
        return space_refuse(space, CAROM_MANY_BALLS, NO_ID);
    const Id first = (Id)space->bodies.count;
    const size_t total = first + count;
    const bool is_late = space->first_mover != NO_ID;
    const bool has_forcing =
        space->forcing.count > 0 || !vec_is_zero(def->acceleration) || def->mass == 0;
    if (!ARRAY_TRY_RESERVE(space->bodies, total) || !ARRAY_TRY_RESERVE(space->dynamics, total) ||
        (has_forcing && !ARRAY_TRY_RESERVE(space->forcing, total)) ||
        (is_late && !ARRAY_TRY_RESERVE(space->later_balls, space->later_balls.count + count)))
        return CAROM_NO_MEMORY;
    if (def->radius == 0 && world->stage != STAGE_BUILDING)
        points_skin(space, def->position); /* it reads every body, and the new ones are unset */
    space->bodies.count = space->dynamics.count = total;
    if (has_forcing)
        world_give_forcing(world);
    for (Id ball = first; ball < total; ball++, space->ball_count++) {
        build_ball(world, ball, def);
        if (is_late) {
            space->forcing.items[ball].index = (uint32_t)space->ball_count;
            space->later_balls.items[space->later_balls.count++] = ball;
        }
    }
    return CAROM_OK;
}

CaromStatus build_fill(CaromWorld *world, const CaromFillDef *def, Fill *fill)
{
    IdList *enclosures = &world->space.enclosures;
    if (!vec_is_valid(def->corner) || !vec_is_valid(def->opposite) ||
        !is_non_negative(def->speed) || !is_non_negative(def->temperature) ||
        def->inside_count > CAROM_MAX_FIXTURES || def->ball.radius == 0 || def->ball.mass == 0)
        return CAROM_INVALID;
    *fill = (Fill){rect_between(def->corner, def->opposite),
                   def->speed,
                   def->temperature,
                   (Id)world->space.bodies.count,
                   (uint32_t)def->count,
                   (uint32_t)enclosures->count,
                   .wall_count = 0};
    for (size_t i = 0; i < def->inside_count; i++) {
        const Id first = build_find_fixture(world, CAROM_WALL, def->inside[i]);
        if (first == NO_ID)
            return CAROM_INVALID;
        for (Id wall = first; wall != NO_ID;
             wall = fixture_of(&world->space, wall)->other_half, fill->wall_count++)
            if (!ARRAY_TRY_PUSH(*enclosures, wall))
                return CAROM_NO_MEMORY;
    }
    CaromBallDef ball = def->ball;
    ball.position = rect_centre(fill->area);
    return build_balls(world, &ball, def->count);
}

bool build_surface_is_valid(const CaromWorld *world, const CaromWallDef *def)
{
    return !isnan(def->until) && def->temperature <= CAROM_LARGEST &&
           def->mover <= world->space.movers.count &&
           (def->mover == 0 || !world->space.movers.items[def->mover - 1].is_removed) &&
           (def->static_friction == CAROM_FROM_BALL || is_non_negative(def->static_friction)) &&
           (def->restitution == CAROM_FROM_BALL || within(def->restitution, 0, 1)) &&
           (def->friction == CAROM_FROM_BALL || is_non_negative(def->friction));
}

void build_surface(const CaromWorld *world, Fixture *fixture, const CaromWallDef *def)
{
    fixture->restitution = def->restitution;
    fixture->friction = def->friction;
    fixture->static_friction = def->static_friction;
    fixture->until = def->until - world->def.time;
    fixture->temperature = def->temperature;
    fixture->sticky = def->sticky;
}

bool build_segment(Vec start, Vec end, Fixture *fixture)
{
    const Vec span = carom_sub(end, start);
    *fixture = (Fixture){start,
                         end,
                         carom_normalise(span),
                         carom_length(span),
                         .shape = SHAPE_SEGMENT,
                         .carrier = NO_ID,
                         .other_half = NO_ID};
    return vec_is_valid(start) && vec_is_valid(end) && fixture->length >= CAROM_SMALLEST;
}

bool build_disc(Vec centre, double radius, Fixture *fixture)
{
    *fixture = (Fixture){centre,           centre,
                         .radius = radius, .shape = SHAPE_DISC,
                         .carrier = NO_ID, .other_half = NO_ID};
    return vec_is_valid(centre) && size_is_valid(radius);
}

bool build_arc(Vec centre, double radius, Vec from, Vec to, Fixture *fixture)
{
    const bool is_valid = build_disc(centre, radius, fixture);
    fixture->shape = SHAPE_ARC;
    fixture->sector = (Sector){carom_normalise(from), carom_normalise(to)};
    return is_valid && size_is_valid(carom_length(from)) && size_is_valid(carom_length(to));
}

Id build_find_fixture(const CaromWorld *world, CaromKind kind, size_t index)
{
    for (size_t i = index; i < world->space.fixtures.count; i++) {
        const Fixture *fixture = &world->space.fixtures.items[i];
        if (shape_kind(fixture->shape) == kind && fixture->number == index)
            return fixture->is_removed ? NO_ID : FIRST_FIXTURE + (Id)i;
    }
    return NO_ID;
}

CaromForcesDef carom_forces_def(void)
{
    return (CaromForcesDef){.sticky = false};
}

CaromLinkDef carom_link_def(CaromLinkKind kind)
{
    return (CaromLinkDef){kind, CAROM_BALL, {0, CAROM_FIXED_POINT}, .length = -1};
}

CaromMoverDef carom_mover_def(void)
{
    return (CaromMoverDef){.mass = INFINITY};
}

typedef struct {
    const CaromWorld *world;
    bool are_all_there;
} NamedBallCheck;

static void check_ball_exists(void *context, Id ball)
{
    NamedBallCheck *check = context;
    check->are_all_there &= ball != NO_ID && (check->world->stage == STAGE_BUILDING ||
                                              is_ball(&check->world->space, ball));
}

bool build_forces_are_valid(const CaromWorld *world, const CaromForcesDef *def)
{
    const Space *space = &world->space;
    NamedBallCheck check = {world, true};
    if (!space_formula_suits(space, def->force_formula, true, READS_ANYTHING) ||
        !space_formula_suits(space, def->acceleration_formula, true, READS_ANYTHING) ||
        !space_formula_suits(space, def->potential_formula, false, READS_PLACE | READS_BODY))
        return false;
    links_visit_named(space, def, check_ball_exists, &check);
    return check.are_all_there && forces_are_in_range(def);
}

void build_forces(Space *space, Id ball, const CaromForcesDef *def)
{
    space->forcing.items[ball].forces = *def;
    space->has_charges |= def->charge != 0;
    body_of(space, ball)->sticky = def->sticky;
}

bool build_mover_is_valid(const Space *space, const CaromMoverDef *def)
{
    return vec_is_valid(def->velocity) && vec_is_valid(def->acceleration) &&
           vec_is_valid(def->force) && (size_is_valid(def->mass) || def->mass == INFINITY) &&
           vec_is_valid(def->track) && is_non_negative(def->track_friction) &&
           space_formula_suits(space, def->formula, true, READS_TIME) &&
           (unsigned)def->drive <= CAROM_DRIVE_POSITION &&
           (def->formula == 0 || (def->drive == CAROM_DRIVE_FORCE) == (def->mass < INFINITY));
}

static size_t anchor_count(const CaromLinkDef *def)
{
    return def->anchor_count > 0 ? def->anchor_count : def->pulley_count + 2;
}

/* A join's wall counts as a point here. */
static CaromAnchor anchor_of(const CaromLinkDef *def, size_t index)
{
    if (def->anchor_count > 0)
        return def->anchors[index];
    if (index > 0 && index <= def->pulley_count)
        return (CaromAnchor){CAROM_AT_POINT, .point = def->pulleys[index - 1]};
    const size_t end = def->ends[index > 0];
    return end == CAROM_FIXED_POINT || (index > 0 && def->other_kind != CAROM_BALL)
               ? (CaromAnchor){CAROM_AT_POINT, .point = def->point}
               : (CaromAnchor){CAROM_AT_BALL, .index = end};
}

static bool gives_way(const Space *space, CaromAnchor anchor)
{
    return anchor.kind == CAROM_AT_BALL ||
           (anchor.kind == CAROM_AT_MOVER && has_mass(&space->movers.items[anchor.index]));
}

static bool anchor_is_valid(const CaromWorld *world, CaromAnchor anchor)
{
    const Space *space = &world->space;
    if (!vec_is_valid(anchor.point))
        return false;
    switch (anchor.kind) {
    case CAROM_AT_POINT:
        return space_formula_suits(space, anchor.formula, true, READS_TIME);
    case CAROM_AT_BALL:
        return world_ball(world, anchor.index) != NO_ID;
    case CAROM_AT_MOVER:
        return anchor.index < space->movers.count &&
               !space->movers.items[anchor.index].is_removed &&
               (world->stage == STAGE_BUILDING ||
                space->movers.items[anchor.index].first_fixture != NO_ID);
    }
    return false;
}

/* It has one pivot at most, and no anchor twice. */
static bool lever_is_valid(const Space *space, const CaromLinkDef *def)
{
    size_t pivots = 0;
    for (size_t i = 0; i < anchor_count(def) && i <= CAROM_MAX_LEGS; i++) {
        const CaromAnchor anchor = anchor_of(def, i);
        pivots += !gives_way(space, anchor);
        for (size_t j = 0; j < i; j++)
            if (anchor_of(def, j).kind == anchor.kind && anchor_of(def, j).index == anchor.index)
                return false;
    }
    return pivots <= 1;
}

static bool link_is_valid(const CaromWorld *world, const CaromLinkDef *def)
{
    const size_t count = anchor_count(def);
    bool has_load = false;
    for (size_t i = 0; i < count; i++) {
        const CaromAnchor anchor = anchor_of(def, i);
        const CaromAnchor before = anchor_of(def, i > 0 ? i - 1 : 0);
        if (!anchor_is_valid(world, anchor) ||
            (i > 0 && anchor.kind != CAROM_AT_POINT && anchor.kind == before.kind &&
             anchor.index == before.index))
            return false;
        has_load |= gives_way(&world->space, anchor);
    }
    const bool ends_suit =
        def->other_kind != CAROM_BALL
            ? def->kind == CAROM_JOIN &&
                  build_find_fixture(world, def->other_kind, def->ends[1]) != NO_ID
            : def->kind != CAROM_JOIN || (anchor_of(def, 0).kind == CAROM_AT_BALL &&
                                          anchor_of(def, count - 1).kind == CAROM_AT_BALL);
    return has_load && ends_suit &&
           (count == 2 ||
            (count > 2 && (def->kind == CAROM_STRING ||
                           (def->kind == CAROM_ROD && lever_is_valid(&world->space, def))))) &&
           (unsigned)def->kind <= CAROM_JOIN && def->length <= CAROM_LARGEST &&
           is_non_negative(def->stiffness) && is_non_negative(def->damping) &&
           within(def->restitution, 0, 1) &&
           (def->mass == 0 || (def->kind == CAROM_ROD && size_is_valid(def->mass)));
}

typedef struct {
    Id body;
    Vec offset;
    bool gives_way;
} Place;

/* A point that moves is a mover that carries no walls. */
static CaromStatus resolve(CaromWorld *world, CaromAnchor anchor, Place *place)
{
    Space *space = &world->space;
    *place = (Place){NO_ID, anchor.point, gives_way(space, anchor)};
    if (anchor.kind == CAROM_AT_BALL) {
        *place = (Place){ball_with_index(space, anchor.index), .gives_way = true};
        return CAROM_OK;
    }
    if (anchor.kind == CAROM_AT_POINT && anchor.formula == 0)
        return CAROM_OK;
    if (anchor.kind == CAROM_AT_POINT) {
        const CaromMoverDef def = {
            .mass = INFINITY, .formula = anchor.formula, .drive = CAROM_DRIVE_POSITION};
        const CaromStatus status = movers_insert(world, &def, &anchor.index);
        if (status != CAROM_OK)
            return status;
        if (world->stage == STAGE_RUNNING)
            movers_place_point(world, &space->movers.items[anchor.index]);
    }
    place->body = world->stage == STAGE_RUNNING ? space->movers.items[anchor.index].body
                                                : FIRST_FIXTURE + (Id)anchor.index;
    return CAROM_OK;
}

/* A stretch between two fixed points is no leg, and only lies idle. The first leg starts at a body
 * that gives way. */
static CaromStatus add_leg(Space *space, Link *link, Place from, Place to)
{
    if (from.body == NO_ID && to.body == NO_ID) {
        link->idle_length += carom_length(carom_sub(to.offset, from.offset));
        return CAROM_OK;
    }
    if (link->leg_count == CAROM_MAX_LEGS)
        return space_refuse(space, CAROM_MANY_LEGS, NO_ID);
    const bool is_turned = !from.gives_way && (to.gives_way || from.body == NO_ID);
    const Place a = is_turned ? to : from;
    const Place b = is_turned ? from : to;
    LinkLeg *legs = &space->legs.items[link->first_leg];
    legs[link->leg_count++] = (LinkLeg){.leg = {a.body, b.body, carom_sub(b.offset, a.offset)}};
    link->base = b.offset;
    if (a.gives_way && link->ends[0] == NO_ID) {
        const LinkLeg own = legs[link->leg_count - 1];
        legs[link->leg_count - 1] = legs[0];
        legs[0] = own;
        link->ends[0] = a.body;
    }
    return CAROM_OK;
}

static CaromStatus add_legs_in_order(CaromWorld *world, const CaromLinkDef *def, Link *link)
{
    Place first;
    CaromStatus status = resolve(world, anchor_of(def, 0), &first);
    Place last = first;
    for (size_t i = 1; i < anchor_count(def) && status == CAROM_OK; i++) {
        const Place before = last;
        status = resolve(world, anchor_of(def, i), &last);
        status = status == CAROM_OK ? add_leg(&world->space, link, before, last) : status;
    }
    link->ends[1] = last.body == link->ends[0] ? first.body : last.body;
    return status;
}

/* Every leg runs from the base: the pivot, or else a cart, or else the first anchor. */
static CaromStatus add_lever_legs(CaromWorld *world, const CaromLinkDef *def, Link *link)
{
    size_t chosen = 0;
    for (size_t i = 1; i < anchor_count(def); i++)
        if (anchor_of(def, i).kind != CAROM_AT_BALL &&
            gives_way(&world->space, anchor_of(def, chosen)))
            chosen = i;
    Place base;
    CaromStatus status = resolve(world, anchor_of(def, chosen), &base);
    for (size_t i = 0; i < anchor_count(def) && status == CAROM_OK; i++) {
        Place place;
        if (i != chosen && (status = resolve(world, anchor_of(def, i), &place)) == CAROM_OK)
            status = add_leg(&world->space, link, place, base);
    }
    link->ends[1] = base.body;
    return status;
}

CaromStatus build_link(CaromWorld *world, const CaromLinkDef *def, Link *link)
{
    Space *space = &world->space;
    if (!link_is_valid(world, def))
        return CAROM_INVALID;
    for (size_t i = 0; i < def->anchor_count && !is_exact(world); i++)
        if (def->anchors[i].kind == CAROM_AT_POINT && def->anchors[i].formula != 0)
            return space_refuse(space, CAROM_STEPPED_MOVER, NO_ID);
    if (def->mass > 0 &&
        space->movers.count + 2 * (world->stage == STAGE_BUILDING ? ++world->heavy_rods : 1) >
            CAROM_MAX_MOVING)
        return space_refuse(space, CAROM_MANY_MOVING, NO_ID);
    if (space->links.count >= (def->kind == CAROM_JOIN ? 4 * CAROM_MAX_BALLS : CAROM_MAX_LINKS))
        return space_refuse(space, CAROM_MANY_LINKS, NO_ID);
    if (!ARRAY_TRY_RESERVE(space->links, space->links.count + 1) ||
        !ARRAY_TRY_RESERVE(space->public_links, space->public_links.count + 1) ||
        !ARRAY_TRY_RESERVE(space->legs, space->legs.count + CAROM_MAX_LEGS))
        return CAROM_NO_MEMORY;
    const bool can_stretch = def->kind != CAROM_ROD && def->kind != CAROM_JOIN;
    *link = (Link){.kind = (LinkKind)def->kind,
                   .number = (uint32_t)space->public_links.count,
                   .ends = {NO_ID, NO_ID},
                   .first_leg = (uint32_t)space->legs.count,
                   .fixture = def->other_kind != CAROM_BALL
                                  ? build_find_fixture(world, def->other_kind, def->ends[1])
                                  : NO_ID,
                   .has_pulleys = anchor_count(def) > 2 && def->kind == CAROM_STRING,
                   .mass = def->mass,
                   .length = def->kind == CAROM_ROD ? -1 : def->length,
                   .stiffness = can_stretch ? def->stiffness : 0,
                   .damping = can_stretch ? def->damping : 0,
                   .restitution = def->kind == CAROM_STRING ? def->restitution : 0};
    if (def->kind == CAROM_ROD && anchor_count(def) > 2)
        return add_lever_legs(world, def, link);
    return add_legs_in_order(world, def, link);
}

uint32_t build_keep_link(Space *space, const Link *link)
{
    space->legs.count += link->leg_count;
    space->public_links.items[space->public_links.count++] = (uint32_t)space->links.count;
    space->links.items[space->links.count] = *link;
    return (uint32_t)space->links.count++;
}

/* To add is to insert, without asking for the index. */

CaromStatus carom_world_add_ball(CaromWorld *world, const CaromBallDef *def)
{
    return carom_world_insert_ball(world, def, NULL);
}

CaromStatus carom_world_add_fill(CaromWorld *world, const CaromFillDef *def)
{
    return carom_world_insert_fill(world, def, NULL);
}

CaromStatus carom_world_add_wall(CaromWorld *world, const CaromVec2 *points, size_t count,
                                 const CaromWallDef *def)
{
    return carom_world_insert_wall(world, points, count, def, NULL);
}

CaromStatus carom_world_add_polygon(CaromWorld *world, const CaromVec2 *points, size_t count,
                                    const CaromWallDef *def)
{
    return carom_world_insert_polygon(world, points, count, def, NULL);
}

CaromStatus carom_world_add_box(CaromWorld *world, CaromVec2 corner, CaromVec2 opposite,
                                const CaromWallDef *def)
{
    return carom_world_insert_box(world, corner, opposite, def, NULL);
}

CaromStatus carom_world_add_peg(CaromWorld *world, CaromVec2 centre, double radius,
                                const CaromWallDef *def)
{
    return carom_world_insert_peg(world, centre, radius, def, NULL);
}

CaromStatus carom_world_add_arc(CaromWorld *world, CaromVec2 centre, double radius, CaromVec2 from,
                                CaromVec2 to, const CaromWallDef *def)
{
    return carom_world_insert_arc(world, centre, radius, from, to, def, NULL);
}

CaromStatus carom_world_add_link(CaromWorld *world, const CaromLinkDef *def)
{
    return carom_world_insert_link(world, def, NULL);
}

CaromStatus carom_world_add_mover(CaromWorld *world, const CaromMoverDef *def)
{
    return carom_world_insert_mover(world, def, NULL);
}
