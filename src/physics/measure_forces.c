/* Reading links, movers, and the forces on a ball. Nothing here writes to the world. */
#include "physics/forces/laws.h"
#include "physics/forces/table.h"
#include "physics/levers.h"

static double value_now(const CaromWorld *world, const Reaction *reaction, const Polynomial *series)
{
    const Id body = reaction->constraint.leg.a;
    return polynomial_value(series, (reading_time(world) - body_of(&world->space, body)->time) /
                                        path_of(&world->space, body)->span);
}

/* A step ends a hair after a one-sided force has reached zero. */
static double force_now(const CaromWorld *world, const Reaction *reaction)
{
    const double force = value_now(world, reaction, &reaction->force);
    return reaction->constraint.is_two_sided ? force : greater(force, 0);
}

static double link_force(const CaromWorld *world, const Link *link, size_t part)
{
    const Space *space = &world->space;
    const Id body = link_leg_of_part(space, link, part)->leg.a;
    if (body_of(space, body)->mode != MODE_SERIES)
        return is_in_pile(space, body) ? *link_pile_force(space, link, part) : 0;
    EACH_REACTION (reaction, &world->ledger, body)
        if (reaction->constraint.link == link - space->links.items &&
            reaction->constraint.part == part)
            return force_now(world, reaction);
    return 0;
}

/* The force that a unit one in a constraint puts on a body, or on the ground for NO_ID. */
static Vec gradient_of(const CaromWorld *world, const Constraint *constraint, Id body)
{
    Vec gradient = {0, 0};
    for (size_t i = 0; i < constraint->leg_count; i++) {
        const Leg *leg = constraint_leg(&world->space, constraint, i);
        const Vec span = leg_span(&world->space, leg, reading_time(world)).position;
        gradient = carom_add_scaled(gradient, constraint_direction(constraint, i, span),
                                    (leg->a == body) - (leg->b == body));
    }
    return gradient;
}

/* That of its constraints. A part that is only what rounding leaves of the others is left out. */
static Vec force_of_link(const CaromWorld *world, const Link *link, Id body)
{
    Vec force = {0, 0};
    double gross = 0;
    for (size_t i = 0; i < link_constraint_count(&world->space, link); i++) {
        const Constraint constraint = link_constraint(&world->space, link, i, reading_time(world));
        force = carom_add_scaled(force, gradient_of(world, &constraint, body),
                                 link_force(world, link, i));
        gross += link_is_lever(link) ? fabs(link_force(world, link, i)) : 0;
    }
    return manhattan_length(force) > COMPONENT_NOISE * gross ? force : (Vec){0, 0};
}

/* That of a lever differs along it, and is taken at its base. */
static double rigid_tension(const CaromWorld *world, const Link *link)
{
    const Leg *first = leg_of(&world->space, link, 0);
    if (link_is_lever(link))
        return carom_dot(
            force_of_link(world, link, first->b),
            carom_normalise(leg_span(&world->space, first, reading_time(world)).position));
    return (link->kind == LINK_JOIN ? -1 : 1) * link_force(world, link, 0);
}

static double turning_rate(Motion span)
{
    const double squared = carom_dot(span.position, span.position);
    return squared > 0 ? carom_cross(span.position, span.velocity) / squared : 0;
}

size_t carom_world_link_count(const CaromWorld *world)
{
    return world->space.public_links.count;
}

CaromLink carom_world_link(const CaromWorld *world, size_t index)
{
    const Space *space = &world->space;
    if (index >= space->public_links.count || world->stage != STAGE_RUNNING)
        return (CaromLink){0};
    if (space->public_links.items[index] == NO_LINK)
        return (CaromLink){.ends = {CAROM_FIXED_POINT, CAROM_FIXED_POINT}};
    const Link *link = &space->links.items[space->public_links.items[index]];
    Id other = link->fixture != NO_ID ? link->fixture : link->ends[1];
    if (other != NO_ID && !is_fixture(other) && is_mover(space, other))
        other = mover_of(space, other)->first_fixture;
    const SpringState spring = link_is_elastic(link)
                                   ? spring_state(space, link, reading_time(world))
                                   : (SpringState){rigid_tension(world, link), 0};
    const CaromRod rod =
        link_is_lever(link) ? levers_read(space, link, reading_time(world)) : (CaromRod){0};
    const double whole = carom_length(carom_sub(rod.ends[1], rod.ends[0]));
    return (CaromLink){.kind = (CaromLinkKind)link->kind,
                       .other_kind = other != NO_ID ? kind_of(space, other) : CAROM_BALL,
                       .ends = {public_index(space, link->ends[0]),
                                other != NO_ID ? public_index(space, other) : CAROM_FIXED_POINT},
                       .length = whole > 0 ? whole : link_length(space, link, reading_time(world)),
                       .natural_length = whole > 0 ? whole : link->length,
                       .tension = spring.tension,
                       .energy = spring.energy,
                       .angular_velocity = turning_rate(
                           leg_span(space, leg_of(space, link, 0), reading_time(world)))};
}

CaromRod carom_world_rod(const CaromWorld *world, size_t index)
{
    const Space *space = &world->space;
    if (carom_world_link(world, index).kind != CAROM_ROD)
        return (CaromRod){0};
    const Link *link = &space->links.items[space->public_links.items[index]];
    const Leg *first = leg_of(space, link, 0);
    const Id pivot = first->b == NO_ID || is_mover(space, first->b) ? first->b : first->a;
    CaromRod rod = levers_read(space, link, reading_time(world));
    if (rod.has_pivot)
        rod.pivot_force = carom_scale(force_of_link(world, link, pivot), -1);
    return rod;
}

CaromMover carom_world_mover(const CaromWorld *world, size_t index)
{
    if (index >= world->space.movers.count || world->stage != STAGE_RUNNING)
        return (CaromMover){.halted_at = 0};
    const Mover *mover = &world->space.movers.items[index];
    const Motion motion = motion_at(&world->space, mover->body, reading_time(world));
    return (CaromMover){motion.position, motion.velocity, world->def.time + mover->halted_at,
                        .acceleration = motion.acceleration};
}

/* A free-body diagram, as it is drawn up. */
typedef struct {
    const CaromWorld *world;
    Id ball;
    double time;
    CaromForce *forces;
    size_t count, capacity;
    Vec sum;
    double gross;
} Diagram;

static void add(Diagram *diagram, CaromForceKind kind, size_t link, Vec force)
{
    if (vec_is_zero(force))
        return;
    if (diagram->count < diagram->capacity)
        diagram->forces[diagram->count] = (CaromForce){kind, link, .force = force};
    diagram->count++;
    diagram->sum = carom_add(diagram->sum, force);
    diagram->gross += manhattan_length(force);
}

static void add_link(Diagram *diagram, const Link *link)
{
    const Vec force = force_of_link(diagram->world, link, diagram->ball);
    if (link->kind == LINK_PULLEY)
        add(diagram, CAROM_NORMAL, 0, force);
    else
        add(diagram, CAROM_LINK, link->number, force);
}

/* Adds the contacts and the holds that one member of the ball's island keeps. */
static void add_reactions(Diagram *diagram, Id member)
{
    EACH_REACTION (reaction, &diagram->world->ledger, member) {
        const Constraint *constraint = &reaction->constraint;
        if (constraint->link != NO_LINK)
            continue;
        const Vec normal = gradient_of(diagram->world, constraint, diagram->ball);
        const Vec along = carom_scale(normal, force_now(diagram->world, reaction));
        const Vec across = carom_scale(carom_perp(normal),
                                       value_now(diagram->world, reaction, &reaction->friction));
        const bool is_contact = constraint->other != NO_ID;
        if (is_contact)
            add(diagram, CAROM_NORMAL, 0, along);
        add(diagram, CAROM_FRICTION, 0, is_contact ? across : carom_add(along, across));
    }
}

static void add_varying_forces(Diagram *diagram)
{
    const size_t room = diagram->count < diagram->capacity ? diagram->capacity - diagram->count : 0;
    const Probe probe =
        forces_probe(&diagram->world->space, diagram->ball,
                     (ProbeRequest){.time = diagram->time,
                                    .list = room > 0 ? &diagram->forces[diagram->count] : NULL,
                                    .capacity = room});
    diagram->count += probe.count;
    diagram->sum = carom_add(diagram->sum, probe.force);
    diagram->gross += manhattan_length(probe.force);
}

size_t carom_world_forces(const CaromWorld *world, size_t ball, CaromForce *forces, size_t capacity)
{
    const Space *space = &world->space;
    const Id id = world_ball(world, ball);
    if (id == NO_ID || world->stage != STAGE_RUNNING)
        return 0;
    Diagram diagram = {world, id, reading_time(world), forces, .capacity = capacity};
    const Traits *traits = traits_of(space, id);
    const Extras *extras = extras_of(space, id);
    add(&diagram, CAROM_WEIGHT, 0, carom_scale(space_gravity_on(space, id), traits->mass));
    add(&diagram, CAROM_APPLIED, 0, extras->forces.force);
    add_varying_forces(&diagram);
    EACH_LINK (link, space, id)
        add_link(&diagram, link);
    EACH_LOAD (load, &world->ledger, id) {
        add(&diagram, CAROM_NORMAL, 0, carom_scale(load->normal, load->is_contact * load->force));
        add(&diagram, CAROM_FRICTION, 0, carom_scale(carom_perp(load->normal), load->friction));
    }
    for (Id member = id; body_of(space, member)->mode == MODE_SERIES;) {
        add_reactions(&diagram, member);
        if ((member = path_of(space, member)->next) == id)
            break;
    }
    if (is_in_pile(space, id)) {
        /* The pushes of the other balls come as one, and make up the rest. */
        add(&diagram, CAROM_FRICTION, 0, traits->friction_force);
        const Vec rest =
            carom_sub(carom_scale(motion_at(space, id, diagram.time).acceleration, traits->mass),
                      diagram.sum);
        if (manhattan_length(rest) > ACCELERATION_NOISE * diagram.gross)
            add(&diagram, CAROM_NORMAL, 0, rest);
    }
    return diagram.count;
}
