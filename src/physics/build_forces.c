#include "physics/build.h"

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

bool build_forces_are_valid(const CaromForcesDef *def)
{
    return vec_is_valid(def->force) && is_unsigned(def->static_friction) &&
           is_unsigned(def->drag) && is_unsigned(def->drag2) && is_unsigned(def->resistance);
}

void build_forces(Space *space, Id ball, const CaromForcesDef *def)
{
    Extras *extras = &space->extras.items[ball];
    extras->force = def->force;
    extras->static_friction = def->static_friction;
    extras->drag = def->drag;
    extras->drag2 = def->drag2;
    extras->resistance = def->resistance;
    body_of(space, ball)->sticky = def->sticky;
}

static bool end_is_valid(const CaromWorld *world, const CaromLinkDef *def, size_t end)
{
    if (end == 1 && def->other_kind != CAROM_BALL)
        return def->kind == CAROM_JOIN &&
               build_find_fixture(world, def->other_kind, def->ends[1]) != NO_ID;
    if (def->ends[end] == CAROM_FIXED_POINT)
        return def->kind != CAROM_JOIN;
    const Id ball = ball_with_index(&world->space, def->ends[end]);
    return ball != NO_ID && (world->stage == STAGE_BUILDING || is_ball(&world->space, ball));
}

static bool link_is_valid(const CaromWorld *world, const CaromLinkDef *def)
{
    for (size_t i = 0; i < def->pulley_count; i++)
        if (def->kind != CAROM_STRING || !vec_is_valid(def->pulleys[i]))
            return false;
    return end_is_valid(world, def, 0) && end_is_valid(world, def, 1) &&
           (def->other_kind != CAROM_BALL || def->ends[0] != def->ends[1]) &&
           (unsigned)def->kind <= CAROM_JOIN && vec_is_valid(def->point) &&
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
}

CaromStatus build_link(CaromWorld *world, const CaromLinkDef *def, Link *link)
{
    Space *space = &world->space;
    if (!link_is_valid(world, def))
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
    *link = (Link){.kind = (LinkKind)def->kind,
                   .number = (uint32_t)space->public_links.count,
                   .ends = {ball_with_index(space, def->ends[first]),
                            has_two ? ball_with_index(space, def->ends[1 - first]) : NO_ID},
                   .first_leg = (uint32_t)space->legs.count,
                   .leg_count = 1,
                   .fixture = is_on_wall ? build_find_fixture(world, def->other_kind, def->ends[1])
                                         : NO_ID,
                   .has_pulleys = def->pulley_count > 0,
                   .length = def->kind == CAROM_ROD ? -1 : def->length,
                   .restitution = def->kind == CAROM_STRING ? def->restitution : 0};
    if (link_is_elastic(link)) {
        link->stiffness = def->stiffness;
        link->damping = def->damping;
    }
    add_legs(space, link, def, first);
    return CAROM_OK;
}

uint32_t build_keep_link(Space *space, const Link *link)
{
    space->legs.count += link->leg_count;
    space->public_links.items[space->public_links.count++] = (uint32_t)space->links.count;
    space->links.items[space->links.count] = *link;
    return (uint32_t)space->links.count++;
}

bool build_mover_is_valid(const CaromMoverDef *def)
{
    return vec_is_valid(def->velocity) && vec_is_valid(def->acceleration) &&
           vec_is_valid(def->force) && (size_is_valid(def->mass) || def->mass == INFINITY);
}
