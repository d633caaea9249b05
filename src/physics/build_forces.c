/* Adding forces, links and movers to a world. */
#include "physics/world.h"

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

bool world_add_extras(CaromWorld *world)
{
    Space *space = &world->space;
    if (!ARRAY_RESERVE(space->extras, space->bodies.count))
        return false;
    for (Id body = (Id)space->extras.count; body < space->bodies.count; body++)
        space->extras.items[space->extras.count++] = (Extras){
            .gravity = traits_of(space, body)->free_acceleration, .first_attachment = NO_LINK};
    return true;
}

static bool is_unsigned(double value)
{
    return within(value, 0, CAROM_LARGEST);
}

CaromStatus carom_world_set_forces(CaromWorld *world, size_t first, size_t count,
                                   const CaromForcesDef *def)
{
    Space *space = &world->space;
    if (world->stage != STAGE_BUILDING || first > space->ball_count ||
        count > space->ball_count - first || !vec_is_valid(def->force) ||
        !is_unsigned(def->static_friction) || !is_unsigned(def->drag) || !is_unsigned(def->drag2) ||
        !is_unsigned(def->resistance))
        return CAROM_INVALID;
    if (!world_add_extras(world))
        return CAROM_NO_MEMORY;
    for (Id ball = (Id)first; ball < first + count; ball++) {
        Extras *extras = &space->extras.items[ball];
        Traits *traits = traits_of(space, ball);
        Body *body = body_of(space, ball);
        *extras =
            (Extras){extras->gravity, def->force, {0, 0},          def->static_friction,
                     def->drag,       def->drag2, def->resistance, .first_attachment = NO_LINK};
        traits->acceleration = traits->free_acceleration =
            carom_add(extras->gravity, carom_div(def->force, traits->mass));
        body->falling = vec_equal(traits->acceleration, space->gravity);
        body->needs_path = def->drag > 0 || def->drag2 > 0 || def->resistance > 0;
        body->sticky = def->sticky;
    }
    return CAROM_OK;
}

CaromStatus carom_world_set_peg_mass(CaromWorld *world, size_t peg, double mass)
{
    const Id id = world_fixture(world, CAROM_PEG, peg);
    if (world->stage != STAGE_BUILDING || id == NO_ID || fixture_of(&world->space, id)->moves ||
        !size_is_valid(mass))
        return CAROM_INVALID;
    Sources *masses = &world->space.masses;
    if (masses->constant == 0)
        return CAROM_OK;
    if (masses->peg_count == CAROM_MAX_ATTRACTING)
        return CAROM_TOO_MANY;
    if (!ARRAY_PUSH(masses->list, (Source){id, mass}))
        return CAROM_NO_MEMORY;
    masses->peg_count++;
    return CAROM_OK;
}

static bool link_is_valid(const CaromWorld *world, const CaromLinkDef *def)
{
    const bool is_on_wall = def->other_kind != CAROM_BALL;
    for (size_t end = 0; end < (is_on_wall ? 1 : 2); end++)
        if (def->ends[end] >= world->space.ball_count &&
            (def->ends[end] != CAROM_FIXED_POINT || def->kind == CAROM_JOIN))
            return false;
    for (size_t i = 0; i < def->pulley_count; i++)
        if (def->kind != CAROM_STRING || !vec_is_valid(def->pulleys[i]))
            return false;
    if (is_on_wall ? def->kind != CAROM_JOIN ||
                         world_fixture(world, def->other_kind, def->ends[1]) == NO_ID
                   : def->ends[0] == def->ends[1])
        return false;
    return (unsigned)def->kind <= CAROM_JOIN && vec_is_valid(def->point) &&
           def->length <= CAROM_LARGEST && is_unsigned(def->stiffness) &&
           is_unsigned(def->damping) && within(def->restitution, 0, 1);
}

/* A string's legs run from each of its balls to the nearest pulley. The rest of it lies idle. */
static void add_legs(Space *space, Link *link, const CaromLinkDef *def, size_t first)
{
    const bool has_point = def->ends[1 - first] == CAROM_FIXED_POINT;
    Leg *legs = &space->legs.items[space->legs.count];
    legs[0] = (Leg){link->ends[0], link->ends[1], has_point ? def->point : (Vec){0, 0}};
    if (def->pulley_count > 0) {
        const Vec nearest[] = {def->pulleys[0], def->pulleys[def->pulley_count - 1]};
        legs[0] = (Leg){link->ends[0], NO_ID, nearest[first]};
        if (has_point)
            link->idle_length = carom_length(carom_sub(def->point, nearest[1 - first]));
        else
            legs[link->leg_count++] = (Leg){link->ends[1], NO_ID, nearest[1 - first]};
    }
    for (size_t i = 1; i < def->pulley_count; i++)
        link->idle_length += carom_length(carom_sub(def->pulleys[i], def->pulleys[i - 1]));
    space->legs.count += link->leg_count;
}

CaromStatus carom_world_add_link(CaromWorld *world, const CaromLinkDef *def)
{
    Space *space = &world->space;
    if (world->stage != STAGE_BUILDING || !link_is_valid(world, def))
        return CAROM_INVALID;
    if (space->links.count >= (def->kind == CAROM_JOIN ? 4 * CAROM_MAX_BALLS : CAROM_MAX_LINKS))
        return CAROM_TOO_MANY;
    if (!ARRAY_RESERVE(space->links, space->links.count + 1) ||
        !ARRAY_RESERVE(space->public_links, space->public_links.count + 1) ||
        !ARRAY_RESERVE(space->legs, space->legs.count + 2))
        return CAROM_NO_MEMORY;
    const size_t first = def->ends[0] == CAROM_FIXED_POINT; /* a ball comes first */
    const bool is_on_wall = def->other_kind != CAROM_BALL;
    const bool has_two = !is_on_wall && def->ends[1 - first] != CAROM_FIXED_POINT;
    Link link = {.kind = (LinkKind)def->kind,
                 .number = (uint32_t)space->public_links.count,
                 .ends = {(Id)def->ends[first], has_two ? (Id)def->ends[1 - first] : NO_ID},
                 .first_leg = (uint32_t)space->legs.count,
                 .leg_count = 1,
                 .fixture =
                     is_on_wall ? world_fixture(world, def->other_kind, def->ends[1]) : NO_ID,
                 .has_pulleys = def->pulley_count > 0,
                 .length = def->kind == CAROM_ROD ? -1 : def->length,
                 .restitution = def->kind == CAROM_STRING ? def->restitution : 0};
    if (link_is_elastic(&link)) {
        link.stiffness = def->stiffness;
        link.damping = def->damping;
    }
    add_legs(space, &link, def, first);
    space->public_links.items[space->public_links.count++] = (uint32_t)space->links.count;
    space->links.items[space->links.count++] = link;
    return CAROM_OK;
}

CaromStatus carom_world_add_mover(CaromWorld *world, const CaromMoverDef *def)
{
    if (world->stage != STAGE_BUILDING || !vec_is_valid(def->velocity) ||
        !vec_is_valid(def->acceleration) || !vec_is_valid(def->force) ||
        !(size_is_valid(def->mass) || def->mass == INFINITY))
        return CAROM_INVALID;
    if (world->space.movers.count == CAROM_MAX_MOVING)
        return CAROM_TOO_MANY;
    return ARRAY_PUSH(world->space.movers, (Mover){*def, NO_ID, NO_ID, NO_ID, INFINITY})
               ? CAROM_OK
               : CAROM_NO_MEMORY;
}
