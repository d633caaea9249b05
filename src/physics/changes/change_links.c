/* Adding, changing and removing links. */
#include "physics/changes/change.h"
#include "physics/objects/links.h"
#include "physics/objects/movers.h"

CaromLinkDef carom_link_def(CaromLinkKind kind)
{
    return (CaromLinkDef){kind, CAROM_BALL, {0, CAROM_FIXED_POINT}, .length = -1};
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

static bool is_fixed(CaromAnchor anchor)
{
    return anchor.kind == CAROM_AT_POINT && anchor.formula == 0;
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
        return anchor.index < space->movers.count && !space->movers.items[anchor.index].is_removed;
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

static bool has_valid_numbers(const CaromLinkDef *def)
{
    return def->length <= CAROM_LARGEST && is_non_negative(def->stiffness) &&
           is_non_negative(def->damping) && within(def->restitution, 0, 1) &&
           (def->mass == 0 || size_is_valid(def->mass));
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
                  world_fixture(world, def->other_kind, def->ends[1]) != NO_ID
            : def->kind != CAROM_JOIN || (anchor_of(def, 0).kind == CAROM_AT_BALL &&
                                          anchor_of(def, count - 1).kind == CAROM_AT_BALL);
    return has_load && ends_suit &&
           (count == 2 ||
            (count > 2 && (def->kind == CAROM_STRING ||
                           (def->kind == CAROM_ROD && lever_is_valid(&world->space, def))))) &&
           (unsigned)def->kind <= CAROM_JOIN && has_valid_numbers(def) &&
           (def->mass == 0 || def->kind == CAROM_ROD);
}

static CaromReason reason_to_refuse(const CaromWorld *world, const CaromLinkDef *def)
{
    const Space *space = &world->space;
    size_t legs = 0;
    size_t moving_points = 0;
    for (size_t i = 0; i < anchor_count(def); i++) {
        const CaromAnchor anchor = anchor_of(def, i);
        legs += i > 0 && !(is_fixed(anchor) && is_fixed(anchor_of(def, i - 1)));
        moving_points += anchor.kind == CAROM_AT_POINT && !is_fixed(anchor);
        if (!is_exact(world) && anchor.kind != CAROM_AT_BALL && !is_fixed(anchor))
            return CAROM_STEPPED_MOVER;
    }
    if (!is_exact(world) && def->kind >= CAROM_ROD &&
        (def->kind != CAROM_STRING || def->stiffness == 0))
        return CAROM_STEPPED_LINK;
    if (legs > CAROM_MAX_LEGS)
        return CAROM_MANY_LEGS;
    if (space->movers.count + moving_points > CAROM_MAX_MOVING)
        return CAROM_MANY_MOVING;
    return space->public_links.count >=
                   (def->kind == CAROM_JOIN ? 4 * CAROM_MAX_BALLS : CAROM_MAX_LINKS)
               ? CAROM_MANY_LINKS
               : CAROM_NO_REASON;
}

/* An anchor, as the engine sees it. */
typedef struct {
    Id body;
    Vec offset;
    bool gives_way;
} Place;

/* A point that moves is a mover that carries no walls. */
static Place resolve(CaromWorld *world, CaromAnchor anchor)
{
    const Space *space = &world->space;
    if (anchor.kind == CAROM_AT_BALL)
        return (Place){ball_with_index(space, anchor.index), .gives_way = true};
    if (anchor.kind == CAROM_AT_MOVER)
        return (Place){space->movers.items[anchor.index].body, anchor.point,
                       gives_way(space, anchor)};
    const CaromMoverDef def = {
        .mass = INFINITY, .formula = anchor.formula, .drive = CAROM_DRIVE_POSITION};
    return (Place){is_fixed(anchor) ? NO_ID : movers_add(world, &def), anchor.point, false};
}

/* A stretch between two fixed points is no leg, and only lies idle. The first leg starts at a body
 * that gives way. */
static void add_leg(Space *space, Link *link, Place from, Place to)
{
    if (from.body == NO_ID && to.body == NO_ID) {
        link->idle_length += carom_length(carom_sub(to.offset, from.offset));
        return;
    }
    const bool is_turned = !from.gives_way && (to.gives_way || from.body == NO_ID);
    const Place a = is_turned ? to : from;
    const Place b = is_turned ? from : to;
    LinkLeg *legs = &space->legs.items[link->first_leg];
    const bool comes_first = a.gives_way && link->ends[0] == NO_ID;
    const LinkLeg own = {.leg = {a.body, b.body, carom_sub(b.offset, a.offset)}};
    legs[link->leg_count] = comes_first && link->leg_count > 0 ? legs[0] : own;
    link->leg_count++;
    link->base = b.offset;
    if (comes_first) {
        legs[0] = own;
        link->ends[0] = a.body;
    }
}

static void add_legs_in_order(CaromWorld *world, const CaromLinkDef *def, Link *link)
{
    const Place first = resolve(world, anchor_of(def, 0));
    Place last = first;
    for (size_t i = 1; i < anchor_count(def); i++) {
        const Place before = last;
        last = resolve(world, anchor_of(def, i));
        add_leg(&world->space, link, before, last);
    }
    link->ends[1] = last.body == link->ends[0] ? first.body : last.body;
}

/* Every leg runs from the base: the pivot, or else a cart, or else the first anchor. */
static void add_lever_legs(CaromWorld *world, const CaromLinkDef *def, Link *link)
{
    size_t chosen = 0;
    for (size_t i = 1; i < anchor_count(def); i++)
        if (anchor_of(def, i).kind != CAROM_AT_BALL &&
            gives_way(&world->space, anchor_of(def, chosen)))
            chosen = i;
    const Place base = resolve(world, anchor_of(def, chosen));
    for (size_t i = 0; i < anchor_count(def); i++)
        if (i != chosen)
            add_leg(&world->space, link, resolve(world, anchor_of(def, i)), base);
    link->ends[1] = base.body;
}

/* Takes the numbers that suit the link's kind. */
static void define_link(Link *link, const CaromLinkDef *def)
{
    if (link->kind == LINK_ROD || link->kind == LINK_JOIN)
        return;
    link->length = def->length < 0 ? link->length : def->length;
    link->stiffness = def->stiffness;
    link->damping = def->damping;
    link->restitution = link->kind == LINK_STRING ? def->restitution : 0;
}

static CaromStatus add_link(CaromWorld *world, const CaromLinkDef *def)
{
    Space *space = &world->space;
    space_add_bodies(space, 0, true);
    SPACE_RESERVE(space, space->legs, space->legs.count + CAROM_MAX_LEGS);
    Link link = {.kind = (LinkKind)def->kind,
                 .number = (uint32_t)space->public_links.count,
                 .ends = {NO_ID, NO_ID},
                 .first_leg = (uint32_t)space->legs.count,
                 .fixture = def->other_kind != CAROM_BALL
                                ? world_fixture(world, def->other_kind, def->ends[1])
                                : NO_ID,
                 .has_pulleys = anchor_count(def) > 2 && def->kind == CAROM_STRING,
                 .length = -1,
                 .mass = def->mass};
    define_link(&link, def);
    (def->kind == CAROM_ROD && anchor_count(def) > 2 ? add_lever_legs
                                                     : add_legs_in_order)(world, def, &link);
    space->legs.count += link.leg_count;
    const uint32_t index = (uint32_t)space->links.count;
    SPACE_RESERVE(space, space->public_links, space->public_links.count + 1);
    SPACE_RESERVE(space, world->waiting.links, world->waiting.links.count + 1);
    SPACE_PUSH(space, space->links, link);
    SPACE_PUSH(space, space->public_links, index);
    SPACE_PUSH(space, world->waiting.links, index);
    change_wake_link(world, &link);
    if (link.fixture != NO_ID)
        change_wake(world, fixture_of(space, link.fixture)->carrier);
    return change_finish(world);
}

CaromStatus carom_world_insert_link(CaromWorld *world, const CaromLinkDef *def, size_t *index)
{
    if (setjmp(world->storage.escape))
        return change_end(world, CAROM_NO_MEMORY);
    const size_t number = world->space.public_links.count;
    if (!change_begin(world) || !link_is_valid(world, def))
        return CAROM_INVALID;
    const CaromReason reason = reason_to_refuse(world, def);
    if (reason != CAROM_NO_REASON)
        return links_refuse_for(world, reason, number);
    /* Such a spring cannot be refused, and so needs no backup. */
    const bool is_safe = def->kind <= CAROM_BUMPER && number < CAROM_MAX_LINKED &&
                         anchor_of(def, 0).kind != CAROM_AT_MOVER &&
                         anchor_of(def, 1).kind != CAROM_AT_MOVER;
    if (!is_safe)
        change_back_up(world);
    return give_index(add_link(world, def), number, index);
}

CaromStatus carom_world_add_link(CaromWorld *world, const CaromLinkDef *def)
{
    return carom_world_insert_link(world, def, NULL);
}

/* NO_LINK if there is no such link in a world that runs. */
static uint32_t link_to_change(CaromWorld *world, size_t index)
{
    return index < world->space.public_links.count && change_begin_running(world)
               ? world->space.public_links.items[index]
               : NO_LINK;
}

CaromStatus carom_world_remove_link(CaromWorld *world, size_t index)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    const uint32_t link = link_to_change(world, index);
    if (link == NO_LINK)
        return CAROM_INVALID;
    change_wake_link(world, &world->space.links.items[link]);
    space_remove_link(&world->space, link);
    return change_finish(world);
}

CaromStatus carom_world_set_link(CaromWorld *world, size_t index, const CaromLinkDef *def)
{
    if (setjmp(world->storage.escape))
        return change_end(world, CAROM_NO_MEMORY);
    const uint32_t found = link_to_change(world, index);
    if (found == NO_LINK || !has_valid_numbers(def))
        return CAROM_INVALID;
    Link *old = &world->space.links.items[found];
    if (old->kind == LINK_ROD && def->mass != old->mass) {
        const CaromStatus status = change_rod_mass(world, found, def->mass);
        return status == CAROM_OK ? change_finish(world) : status;
    }
    Link link = *old;
    define_link(&link, def);
    if (link.length == old->length && link.stiffness == old->stiffness &&
        link.damping == old->damping) {
        old->restitution = link.restitution; /* which only an impact reads */
        return CAROM_OK;
    }
    if (link_is_rigid(&link)) {
        if (!is_exact(world))
            return links_refuse_for(world, CAROM_STEPPED_LINK, index);
        change_back_up(world);
        SPACE_PUSH(&world->space, world->waiting.links, found);
    }
    change_wake_link(world, old);
    *old = link;
    return change_finish(world);
}
