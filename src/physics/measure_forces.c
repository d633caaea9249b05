/* Reading links, movers, and the forces on a ball. Nothing here writes to the world. */
#include "physics/forces/attraction.h"
#include "physics/forces/drag.h"
#include "physics/forces/spring.h"
#include "physics/world.h"

static uint32_t first_reaction(const Space *space, Id body)
{
    return body_of(space, body)->mode == MODE_ON_PATH && path_of(space, body)->is_current
               ? path_of(space, path_of(space, body)->leader)->first_reaction
               : NO_LOAD;
}

static double value_now(const CaromWorld *world, const Reaction *reaction, const Polynomial *series)
{
    const Space *space = &world->space;
    return polynomial_value(series, (reading_time(world) - body_of(space, reaction->leader)->time) /
                                        path_of(space, reaction->leader)->span);
}

/* A step ends a hair after a one-sided force has reached zero. */
static double force_now(const CaromWorld *world, const Reaction *reaction)
{
    const double force = value_now(world, reaction, &reaction->force);
    return reaction->constraint.is_two_sided ? force : greater(force, 0);
}

static double constraint_force(const CaromWorld *world, uint32_t link, uint32_t part)
{
    const Space *space = &world->space;
    const Id body = space->links.items[link].ends[0];
    if (is_in_pile(space, body))
        return space->links.items[link].forces[part];
    for (uint32_t i = first_reaction(space, body); i != NO_LOAD;
         i = world->ledger.reactions.items[i].next) {
        const Reaction *reaction = &world->ledger.reactions.items[i];
        if (reaction->constraint.link == link && reaction->constraint.part == part)
            return force_now(world, reaction);
    }
    return 0;
}

size_t carom_world_link_count(const CaromWorld *world)
{
    return world->space.links.count - world->own_links;
}

CaromLink carom_world_link(const CaromWorld *world, size_t index)
{
    if (index >= carom_world_link_count(world) || world->stage != STAGE_RUNNING)
        return (CaromLink){0};
    const Space *space = &world->space;
    const uint32_t own = (uint32_t)index + (index < world->given_links ? 0 : world->own_links);
    const Link *link = &space->links.items[own];
    const Id other = link->fixture != NO_ID ? link->fixture : link->ends[1];
    const Motion span = link_span(space, link, reading_time(world));
    CaromLink reading = {
        (CaromLinkKind)link->kind,
        other != NO_ID ? kind_of(space, other) : CAROM_BALL,
        {link->ends[0], other != NO_ID ? public_index(space, other) : CAROM_FIXED_POINT},
        link_length(space, link, reading_time(world)),
        .natural_length = link->length};
    reading.tension = link_is_elastic(link)
                          ? spring_tension(link, span)
                          : (link->kind == LINK_JOIN ? -1 : 1) * constraint_force(world, own, 0);
    reading.energy = link_is_elastic(link) ? spring_energy(link, span.position) : 0;
    return reading;
}

CaromMover carom_world_mover(const CaromWorld *world, size_t index)
{
    const Space *space = &world->space;
    if (index >= space->movers.count || world->stage != STAGE_RUNNING)
        return (CaromMover){.halted_at = 0};
    const Motion motion = motion_at(space, (Id)(space->ball_count + index), reading_time(world));
    return (CaromMover){motion.position, motion.velocity,
                        .halted_at = world->def.time + space->movers.items[index].halted_at};
}

typedef struct {
    const CaromWorld *world;
    Id ball;
    double time;
    CaromForce *forces;
    size_t count, capacity;
    Vec sum;
    double gross;
} Tally;

static void add(Tally *tally, CaromForceKind kind, size_t link, Vec force)
{
    if (vec_is_zero(force))
        return;
    if (tally->count < tally->capacity)
        tally->forces[tally->count] = (CaromForce){kind, link, .force = force};
    tally->count++;
    tally->sum = carom_add(tally->sum, force);
    tally->gross += rough_length(force);
}

static void add_link(Tally *tally, uint32_t index)
{
    const CaromWorld *world = tally->world;
    const Link *link = &world->space.links.items[index];
    Vec force = {0, 0};
    if (link_is_elastic(link)) {
        const Motion span = link_span(&world->space, link, tally->time);
        force = carom_scale(carom_normalise(span.position),
                            (link->ends[0] == tally->ball ? -1 : 1) * spring_tension(link, span));
    }
    Constraint constraints[MOST_LINK_CONSTRAINTS];
    const size_t count = constraints_of_link(&world->space, index, tally->time, constraints);
    for (const Constraint *next = constraints; next < constraints + count; next++) {
        if (next->a != tally->ball && next->b != tally->ball)
            continue;
        const Vec part = carom_scale(next->a == tally->ball ? next->on_a : next->on_b,
                                     constraint_force(world, index, next->part));
        if (link->kind == LINK_STRING && next->part > 0)
            add(tally, CAROM_NORMAL, 0, part); /* of a pulley */
        else
            force = carom_add(force, part);
    }
    add(tally, CAROM_LINK, index < world->given_links ? index : index - world->own_links, force);
}

/* Returns whether a resistance is holding the ball, or has only just let go. */
static bool add_reactions(Tally *tally)
{
    const CaromWorld *world = tally->world;
    Vec resistance = {0, 0};
    bool is_held = false;
    for (uint32_t i = first_reaction(&world->space, tally->ball); i != NO_LOAD;
         i = world->ledger.reactions.items[i].next) {
        const Reaction *reaction = &world->ledger.reactions.items[i];
        Constraint constraint = reaction->constraint;
        if (constraint.link != NO_LINK ||
            (constraint.a != tally->ball && constraint.b != tally->ball))
            continue;
        constraint_measure(&world->space, &constraint, tally->time);
        const Vec normal = constraint.a == tally->ball ? constraint.on_a : constraint.on_b;
        if (constraint.other == NO_ID) {
            resistance = carom_add_scaled(resistance, normal, force_now(world, reaction));
            is_held = true;
        } else {
            add(tally, CAROM_NORMAL, 0, carom_scale(normal, force_now(world, reaction)));
            add(tally, CAROM_FRICTION, 0,
                carom_scale(carom_perp(normal), value_now(world, reaction, &reaction->friction)));
        }
    }
    add(tally, CAROM_FRICTION, 0, resistance);
    return is_held;
}

static void add_loads(Tally *tally)
{
    const Load *loads = tally->world->ledger.loads.items;
    for (uint32_t i = traits_of(&tally->world->space, tally->ball)->first_load; i != NO_LOAD;
         i = loads[i].next) {
        if (loads[i].is_join)
            continue;
        add(tally, CAROM_NORMAL, 0, carom_scale(loads[i].normal, loads[i].force));
        add(tally, CAROM_FRICTION, 0, carom_scale(carom_perp(loads[i].normal), loads[i].friction));
    }
}

size_t carom_world_forces(const CaromWorld *world, size_t ball, CaromForce *forces, size_t capacity)
{
    const Space *space = &world->space;
    if (ball >= space->ball_count || world->stage != STAGE_RUNNING)
        return 0;
    Tally tally = {world, (Id)ball, reading_time(world), forces, .capacity = capacity};
    const Traits *traits = traits_of(space, tally.ball);
    const Extras *extras = extras_of(space, tally.ball);
    const Motion motion = motion_at(space, tally.ball, tally.time);
    add(&tally, CAROM_WEIGHT, 0,
        carom_scale(space->extras.count > 0 ? extras->gravity : traits->free_acceleration,
                    traits->mass));
    add(&tally, CAROM_APPLIED, 0, extras->force);
    add(&tally, CAROM_ATTRACTION, 0, attraction_on(space, tally.ball, tally.time, 0).force);
    add(&tally, CAROM_DRAG, 0, drag_force(extras, motion.velocity));
    EACH_LINK (i, space, tally.ball)
        add_link(&tally, i);
    add_loads(&tally);
    if (!add_reactions(&tally))
        add(&tally, CAROM_FRICTION, 0,
            carom_scale(carom_normalise(motion.velocity), -extras->resistance));
    if (is_in_pile(space, tally.ball)) {
        /* The pushes of the other balls come as one, and make up the rest. */
        add(&tally, CAROM_FRICTION, 0, traits->friction_force);
        const Vec rest = carom_sub(carom_scale(motion.acceleration, traits->mass), tally.sum);
        if (rough_length(rest) > ACCELERATION_NOISE * tally.gross)
            add(&tally, CAROM_NORMAL, 0, rest);
    }
    return tally.count;
}
