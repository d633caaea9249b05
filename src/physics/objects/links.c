#include "physics/objects/links.h"

#include "physics/islands/gather.h"
#include "physics/objects/movers.h"

CaromStatus links_refuse_for(CaromWorld *world, CaromReason reason, size_t number)
{
    const CaromStatus status = world_refuse_for(world, reason, CAROM_BALL, SIZE_MAX);
    world->space.refusal.link = number;
    return status;
}

static CaromStatus refuse(CaromWorld *world, CaromStatus status, const Link *link, Id ball,
                          double distance)
{
    world->space.refusal.link = link->number;
    return world_refuse(world, (CaromProblem){status, .ball = public_index(&world->space, ball),
                                              .depth = distance, .link = link->number});
}

/* A ball stops against a pulley of its string. This is the larger radius of a leg's two ends, or 0
 * if they have none or overlap already. */
static double stopping_radius(const Space *space, const Leg *leg)
{
    const double radius =
        greater(is_ball(space, leg->a) ? body_of(space, leg->a)->radius : 0,
                leg->b != NO_ID && is_ball(space, leg->b) ? body_of(space, leg->b)->radius : 0);
    return carom_length(leg_span(space, leg, space->now).position) >=
                   (1 - TOUCHING_AT_START) * radius
               ? radius
               : 0;
}

/* Keeps the two ends of a leg from passing through each other, unless they collide anyway. */
static void add_stop(Space *space, uint32_t string, Leg leg)
{
    const double least_share = 0x1p-18; /* so that a string along a wall still lies along it */
    const double reach =
        greater(stopping_radius(space, &leg), least_share * length_scale(space, leg.a));
    const bool collide =
        leg.b != NO_ID && !body_of(space, leg.a)->ghost && !body_of(space, leg.b)->ghost;
    if (is_dynamic(space, leg.a) && !collide)
        space_add_link(space,
                       (Link){LINK_PULLEY, .ends = {leg.a, leg.b}, .fixture = NO_ID,
                              .string = string, .length = reach},
                       leg.anchor);
}

static CaromStatus measure(CaromWorld *world, Link *link)
{
    Space *space = &world->space;
    if (link->kind == LINK_JOIN) {
        const Vec anchor = sticking_set_up(space, link);
        space->legs.items[link->first_leg].leg = (Leg){link->ends[0], link->ends[1], anchor};
        return CAROM_OK;
    }
    double offset = 0;
    const Id astray = link_is_lever(link) ? levers_measure(space, link, &offset) : NO_ID;
    if (astray != NO_ID)
        return refuse(world, CAROM_NOT_IN_LINE, link, astray, offset);
    const double distance = link_length(space, link, space->now);
    const double radius = length_scale(space, link->ends[0]);
    const bool is_taut_string = link->kind == LINK_STRING && link_is_rigid(link);
    if (is_taut_string && link->length >= 0 && link->length < distance - TOUCHING_AT_START * radius)
        return refuse(world, CAROM_TOO_SHORT, link, link->ends[0], distance);
    if (link->length < 0 || link->kind == LINK_ROD || (is_taut_string && link->length < distance))
        link->length = distance;
    bool is_valid = !link_is_rigid(link) || link->length - link->idle_length >= CAROM_SMALLEST;
    for (size_t i = 0; i < link->leg_count && link->has_pulleys; i++) {
        const Leg *leg = leg_of(space, link, i);
        is_valid &= leg->b != NO_ID || is_mover(space, leg->a) || stopping_radius(space, leg) > 0;
    }
    return is_valid ? CAROM_OK : refuse(world, CAROM_INVALID, link, link->ends[0], 0);
}

static bool is_snapping(const Space *space, const Link *link)
{
    bool snaps = false;
    for (size_t i = 0; i < link_constraint_count(space, link); i++) {
        const Constraint next = link_constraint(space, link, i, space->now);
        snaps |= (next.is_two_sided || next.gap <= next.tolerance) &&
                 (next.is_two_sided ? fabs(next.speed) : -next.speed) >
                     constraint_resting_speed(space, &next, TYPED_REST);
    }
    return snaps;
}

CaromStatus links_connect(CaromWorld *world, uint32_t index)
{
    Space *space = &world->space;
    Link *link = &space->links.items[index];
    EACH_END (body, space, link)
        if (body_of(space, body)->mode == MODE_ABSENT && !movers_place_point(world, body))
            return CAROM_INVALID;
    const CaromStatus status = measure(world, link);
    if (status != CAROM_OK)
        return status;
    world->starts_with_impact |= is_snapping(space, link);
    space_attach_link(space, index);
    space_remove_stops(space, index);
    const Link string = *link; /* the stops may move the array */
    for (size_t i = 0; i < string.leg_count && string.has_pulleys; i++)
        add_stop(space, index, *leg_of(space, &string, i));
    return CAROM_OK;
}

/* Groups of bodies are listed in the world's `nearby`, and marked in their `participant`, which is
 * free between events. */

static void list_body(CaromWorld *world, Id body)
{
    Space *space = &world->space;
    if (body != NO_ID && dynamics_of(space, body)->mass < INFINITY &&
        dynamics_of(space, body)->participant == 0) {
        SPACE_PUSH(space, world->nearby, body);
        dynamics_of(space, body)->participant = 1;
    }
}

/* Adds all that is connected to those from `first` on: by names alone, or else by the other links.
 */
static void list_group(CaromWorld *world, size_t first, bool by_names)
{
    const Space *space = &world->space;
    for (size_t next = first; next < world->nearby.count; next++)
        EACH_LINK (link, space, world->nearby.items[next])
            EACH_END (body, space, link)
                if ((link->kind == LINK_READS) == by_names)
                    list_body(world, body);
}

static void unmark_listed(CaromWorld *world)
{
    for (size_t i = 0; i < world->nearby.count; i++)
        dynamics_of(&world->space, world->nearby.items[i])->participant = 0;
}

/* For the group from `first` on, which this link is in. */
static CaromStatus check_group(CaromWorld *world, const Link *link, size_t first)
{
    const Space *space = &world->space;
    size_t links = 0;
    bool is_rigid = false;
    for (size_t i = first; i < world->nearby.count; i++) {
        EACH_LINK (next, space, world->nearby.items[i]) {
            links += next->ends[0] == world->nearby.items[i] && next->kind < LINK_JOIN;
            is_rigid |= link_is_rigid(next);
        }
    }
    if (links > CAROM_MAX_LINKED) {
        links_refuse_for(world, CAROM_MANY_LINKED, link->number);
        return refuse(world, CAROM_TOO_MANY, link, link->ends[0], 0);
    }
    if (!is_exact(world) || !(is_running(world) ? link_is_rigid(link) : is_rigid))
        return CAROM_OK;
    Island *island = &world->island;
    world->grid.neighbours.count = 0;
    gather_from(island, link->ends[0]); /* which ends the island's paths */
    const uint32_t straight = island->meets_pile ? NO_LINK : dead_straight_find(island);
    for (size_t i = 1; i < island->series.particles.count && is_running(world); i++)
        event_loop_disturb(world, island->series.particles.items[i].body);
    if (straight == NO_LINK)
        return CAROM_OK;
    link = &space->links.items[straight];
    return refuse(world, CAROM_NO_ANSWER, link, link->ends[0], 0);
}

CaromStatus links_check_waiting(CaromWorld *world)
{
    const Space *space = &world->space;
    CaromStatus status = CAROM_OK;
    world->nearby.count = 0;
    for (size_t i = 0; i < world->waiting.links.count && status == CAROM_OK; i++) {
        const Link *link = &space->links.items[world->waiting.links.items[i]];
        const size_t first = world->nearby.count;
        list_body(world, link->ends[0]);
        list_group(world, first, false);
        status = world->nearby.count > first ? check_group(world, link, first) : CAROM_OK;
    }
    unmark_listed(world);
    return status;
}

Id links_set_typical_masses(CaromWorld *world)
{
    Space *space = &world->space;
    IdList *group = &world->nearby;
    Id lone = NO_ID;
    group->count = 0;
    for (Id ball = 0; ball < space->forcing.count && space->has_massless; ball++) {
        const size_t first = group->count;
        list_body(world, is_massless(space, ball) ? ball : NO_ID);
        list_group(world, first, false);
        double least = INFINITY;
        for (size_t i = first; i < group->count; i++)
            if (!is_massless(space, group->items[i]))
                least = lesser(least, dynamics_of(space, group->items[i])->mass);
        for (size_t i = first; i < group->count; i++)
            space->forcing.items[group->items[i]].typical_mass = least < INFINITY ? least : 1;
        lone = lone == NO_ID && group->count > first && least == INFINITY ? ball : lone;
    }
    unmark_listed(world);
    return lone;
}

/* Adds the balls that a formula names to the world's `named`. False if one of them is not there. */
static bool list_named(CaromWorld *world, CaromFormula formula)
{
    const Space *space = &world->space;
    for (size_t i = 0; formula != 0 && i < formula_of(space, formula)->count; i++) {
        const size_t number = space->tape.items[formula_of(space, formula)->first + i].ball;
        if (number != 0 && world_ball(world, number - 1) == NO_ID)
            return false;
        if (number != 0)
            SPACE_PUSH(space, world->named, world_ball(world, number - 1));
    }
    return true;
}

CaromStatus links_check_names(CaromWorld *world, size_t first, size_t count,
                              const CaromForcesDef *def)
{
    const Space *space = &world->space;
    world->named.count = world->nearby.count = 0;
    if (!list_named(world, def->force_formula) || !list_named(world, def->acceleration_formula))
        return CAROM_INVALID;
    if (world->named.count == 0)
        return CAROM_OK;
    SPACE_RESERVE(space, world->nearby,
                  space->bodies.count); /* so that no mark can be left behind */
    for (size_t i = first; i < first + count; i++)
        list_body(world, world_ball(world, i));
    for (size_t i = 0; i < world->named.count; i++)
        list_body(world, world->named.items[i]);
    list_group(world, 0, true);
    unmark_listed(world);
    size_t readers = count;
    for (size_t i = count; i < world->nearby.count; i++) {
        bool reads = false;
        EACH_LINK (link, space, world->nearby.items[i])
            reads |= link->kind == LINK_READS && link->ends[0] == world->nearby.items[i];
        readers += reads;
    }
    return readers > CAROM_MAX_LINKED ? world_refuse_for(world, CAROM_MANY_NAMED, CAROM_BALL, first)
                                      : CAROM_OK;
}

void links_tie_to_named(CaromWorld *world, Id ball)
{
    Space *space = &world->space;
    EACH_LINK (link, space, ball)
        if (link->kind == LINK_READS && link->ends[0] == ball)
            space_remove_link(space, link_index(space, link));
    for (size_t i = 0; i < world->named.count; i++) {
        const Id named = world->named.items[i];
        bool is_tied = named == ball;
        EACH_LINK (link, space, ball)
            is_tied |= link->kind == LINK_READS && link->ends[1] == named;
        if (!is_tied)
            space_add_link(space, (Link){LINK_READS, .ends = {ball, named}, .fixture = NO_ID},
                           (Vec){0, 0});
    }
}
