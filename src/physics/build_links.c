#include "physics/build.h"
#include "physics/movers.h"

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
    if (!ARRAY_RESERVE(space->links, space->links.count + 1) ||
        !ARRAY_RESERVE(space->public_links, space->public_links.count + 1) ||
        !ARRAY_RESERVE(space->legs, space->legs.count + CAROM_MAX_LEGS))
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
    Place first;
    CaromStatus status = resolve(world, anchor_of(def, 0), &first);
    Place last = first;
    for (size_t i = 1; i < anchor_count(def) && status == CAROM_OK; i++) {
        const Place before = last;
        status = resolve(world, anchor_of(def, i), &last);
        status = status == CAROM_OK ? add_leg(space, link, before, last) : status;
    }
    link->ends[1] = last.body == link->ends[0] ? first.body : last.body;
    return status;
}

uint32_t build_keep_link(Space *space, const Link *link)
{
    space->legs.count += link->leg_count;
    space->public_links.items[space->public_links.count++] = (uint32_t)space->links.count;
    space->links.items[space->links.count] = *link;
    return (uint32_t)space->links.count++;
}
