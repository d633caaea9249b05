/* Reading a world. Nothing here writes to it. */
#include "base/lanes.h"
#include "physics/forces/expansion.h"
#include "physics/objects/links.h"
#include "physics/objects/placing.h"

double carom_world_time(const CaromWorld *world)
{
    return world->clock;
}

size_t carom_world_ball_count(const CaromWorld *world)
{
    return world->space.ball_count;
}

size_t carom_world_fixture_count(const CaromWorld *world, CaromKind kind)
{
    return (unsigned)kind <= CAROM_PEG ? world->fixture_counts[kind] : 0;
}

uint64_t carom_world_impact_count(const CaromWorld *world)
{
    return world->ledger.impact_count;
}

CaromApproximation carom_world_approximation(const CaromWorld *world)
{
    return world->space.approximation;
}

size_t carom_world_fault_ball(const CaromWorld *world)
{
    return world->space.fault_ball;
}

CaromStatus carom_world_fault(const CaromWorld *world, CaromFormula *formula)
{
    if (formula)
        *formula = world->space.fault != CAROM_OK ? world->space.fault_formula : 0;
    return world->space.fault;
}

double carom_world_skin(const CaromWorld *world)
{
    return world->space.skin;
}

CaromRefusal carom_world_refusal(const CaromWorld *world)
{
    return world->space.refusal;
}

size_t carom_world_problems(const CaromWorld *world, const CaromProblem **problems)
{
    *problems = world->problems.items;
    return world->problems.count;
}

CaromBall carom_world_ball(const CaromWorld *world, size_t index)
{
    const Space *space = &world->space;
    const Id id = world_ball(world, index);
    if (id == NO_ID)
        return (CaromBall){0};
    const Motion motion = motion_at(space, id, reading_time(world));
    const bool is_point = body_of(space, id)->is_point;
    Vec side;
    return (CaromBall){
        .position = is_point ? points_read(space, id, reading_time(world), &side) : motion.position,
        .velocity = motion.velocity,
        .acceleration = motion.acceleration,
        .radius = is_point ? 0 : body_of(space, id)->radius,
        .mass = dynamics_of(space, id)->mass,
        .is_seated = body_of(space, id)->has_initial_gap && initial_gap_seats(space, id),
        .is_asleep = body_of(space, id)->mode == MODE_ASLEEP,
        .exists = true};
}

CaromBallDef carom_world_ball_def(const CaromWorld *world, size_t ball)
{
    const Space *space = &world->space;
    const Id id = world_ball(world, ball);
    if (id == NO_ID)
        return (CaromBallDef){.radius = 0};
    const CaromBall now = carom_world_ball(world, ball);
    Vec side = {0, 0};
    if (body_of(space, id)->is_point)
        points_read(space, id, reading_time(world), &side);
    return (CaromBallDef){now.position,
                          now.velocity,
                          forcing_of(space, id)->acceleration,
                          now.radius,
                          now.mass,
                          dynamics_of(space, id)->restitution,
                          dynamics_of(space, id)->friction,
                          .ghost = body_of(space, id)->ghost,
                          .side = side};
}

double carom_world_free_since(const CaromWorld *world, size_t ball)
{
    const Id id = world_ball(world, ball);
    if (id == NO_ID || !is_running(world) || !is_exact(world))
        return INFINITY;
    const Body *body = body_of(&world->space, id);
    const Forcing *forcing = forcing_of(&world->space, id);
    const bool is_free = body->mode == MODE_FLYING && !body->needs_path &&
                         vec_is_zero(forcing->acceleration) && vec_is_zero(forcing->forces.force);
    return is_free ? world->def.time + body->time : INFINITY;
}

size_t carom_world_deflections(const CaromWorld *world, uint64_t *seen,
                               CaromDeflection deflections[CAROM_MAX_DEFLECTIONS])
{
    const Space *space = &world->space;
    const Ledger *ledger = &world->ledger;
    const double time = reading_time(world);
    const uint64_t first = *seen;
    /* At the start every body is up to date already, so its first events leave no record. */
    *seen = space->now > 0 ? ledger->past_count : 0;
    if (ledger->past_count - first > CAROM_MAX_DEFLECTIONS || !is_exact(world))
        return SIZE_MAX;
    size_t count = 0;
    for (uint64_t i = first; i < ledger->past_count; i++) {
        const PastMotion *past = &ledger->past[i % CAROM_MAX_DEFLECTIONS];
        const size_t ball = public_index(space, past->body);
        bool is_new = is_ball(space, past->body);
        for (size_t j = 0; j < count; j++)
            is_new &= deflections[j].ball != ball;
        if (!is_new)
            continue;
        const Motion free_fall = motion_after(
            (Motion){past->position, past->velocity, space->gravity}, time - past->time);
        const Vec position = motion_at(space, past->body, time).position;
        deflections[count++] =
            (CaromDeflection){ball, carom_sub(free_fall.position, position), free_fall.velocity};
    }
    return count;
}

/* Two sums side by side, which keep what rounding drops from each addition (Knuth's two-sum). */
typedef struct {
    Lanes total, dropped;
} Sums;

static inline void sums_add(Sums *sums, Lanes terms)
{
    const Lanes total = sums->total + terms;
    const Lanes taken = total - sums->total;
    sums->dropped += (sums->total - (total - taken)) + (terms - taken);
    sums->total = total;
}

static double add_impulse(const Space *space, Id other, CaromKind kind, double impulse,
                          double *impulses)
{
    if (other == NO_ID || kind_of(space, other) != kind)
        return 0;
    if (impulses)
        impulses[public_index(space, other)] += impulse;
    return impulse;
}

/* Adds what a body's contacts have given each fixture of a kind since its own time, to `impulses`
 * if that is not NULL. Returns their sum. */
static double add_pending_impulses(const CaromWorld *world, Id body, CaromKind kind,
                                   double *impulses)
{
    const Space *space = &world->space;
    const double time = reading_time(world);
    double sum = 0;
    EACH_LOAD (load, &world->ledger, body)
        sum += add_impulse(space, load->fixture, kind,
                           load->force * (time - body_of(space, body)->time), impulses);
    if (body_of(space, body)->mode != MODE_SERIES)
        return sum;
    EACH_REACTION (reaction, &world->ledger, body)
        sum += add_impulse(space, reaction->constraint.other, kind,
                           ledger_pending_impulse(&world->ledger, reaction, time), impulses);
    return sum;
}

void carom_world_impulses(const CaromWorld *world, CaromKind kind, double *impulses)
{
    const Space *space = &world->space;
    if (kind == CAROM_BALL)
        return;
    for (size_t i = 0; i < carom_world_fixture_count(world, kind); i++)
        impulses[i] = 0;
    for (Id i = 0; i < space->fixtures.count; i++) /* the halves of an arc share a number */
        add_impulse(space, FIRST_FIXTURE + i, kind, space->fixtures.items[i].impulse, impulses);
    if (world->ledger.loads.count + world->ledger.reactions.count == 0)
        return; /* nothing has ever rested on anything, as in a gas */
    for (Id body = 0; body < space->bodies.count; body++)
        add_pending_impulses(world, body, kind, impulses);
}

/* Adds the energy that a body stores, and what the ledger has yet to book for it. */
static void add_other_energies(const CaromWorld *world, Id body, Vec position, CaromTotals *totals)
{
    const Forcing *forcing = forcing_of(&world->space, body);
    const Probe stored =
        forces_probe(&world->space, body, (ProbeRequest){.time = reading_time(world)});
    totals->work +=
        forcing->work + carom_dot(forcing->forces.force, carom_sub(position, forcing->origin));
    totals->elastic += stored.elastic;
    totals->attraction += stored.attraction;
    totals->electric += stored.electric;
    totals->formula += stored.formula;
    if (is_in_pile(&world->space, body))
        totals->lost -= probe_energy(&stored);
    const Pending pending = ledger_pending(&world->ledger, body, reading_time(world));
    totals->lost += pending.lost;
    totals->work += pending.work;
    totals->wall_impulse += add_pending_impulses(world, body, CAROM_WALL, NULL);
}

CaromTotals carom_world_booked_totals(const CaromWorld *world)
{
    return (CaromTotals){.lost = world->ledger.lost,
                         .wall_impulse = world->ledger.wall_impulse,
                         .impacts = world->ledger.impact_count,
                         .work = world->ledger.work,
                         .heat = world->ledger.heat};
}

CaromTotals carom_world_totals(const CaromWorld *world)
{
    const Space *space = &world->space;
    const double time = reading_time(world);
    CaromTotals totals = carom_world_booked_totals(world);
    Sums energies = {lanes_of(0), lanes_of(0)};
    Sums momentum = energies;
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        if (!is_dynamic(space, ball))
            continue;
        const double mass = dynamics_of(space, ball)->mass;
        const Motion motion = motion_at(space, ball, time);
        sums_add(&energies, (Lanes){mass * carom_dot(motion.velocity, motion.velocity) / 2,
                                    space_potential(space, ball, motion.position)});
        sums_add(&momentum, mass * (Lanes){motion.velocity.x, motion.velocity.y});
        if (body_of(space, ball)->mode != MODE_FLYING ||
            (space->forcing.count > 0 && is_running(world)))
            add_other_energies(world, ball, motion.position, &totals);
    }
    energies.total += energies.dropped;
    momentum.total += momentum.dropped;
    totals.kinetic = energies.total[0];
    totals.potential =
        energies.total[1] + totals.elastic + totals.attraction + totals.electric + totals.formula;
    totals.momentum = (Vec){momentum.total[0], momentum.total[1]};
    return totals;
}

/* Links, movers, and the forces on a ball */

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

/* That of its constraints. A part that is only what rounding leaves of the others is left out. */
static Vec force_of_link(const CaromWorld *world, const Link *link, Id body)
{
    Vec force = {0, 0};
    double gross = 0;
    for (size_t i = 0; i < link_constraint_count(&world->space, link); i++) {
        const Constraint constraint = link_constraint(&world->space, link, i, reading_time(world));
        force = carom_add_scaled(
            force, constraint_gradient(&world->space, &constraint, body, reading_time(world)),
            link_force(world, link, i));
        gross += link_is_lever(link) ? fabs(link_force(world, link, i)) : 0;
    }
    return manhattan_length(force) > COMPONENT_NOISE * gross ? force : (Vec){0, 0};
}

static double turning_rate(Motion span)
{
    const double squared = carom_dot(span.position, span.position);
    return squared > 0 ? carom_cross(span.position, span.velocity) / squared : 0;
}

/* At its middle. Newton's second law for each half gives T = (F1 + F2) / 2 + m w^2 L / 8, where F1
 * and F2 are the outward pulls of their anchors. One at the middle itself pulls on neither. */
static double lever_tension(const CaromWorld *world, const Link *rod)
{
    const Space *space = &world->space;
    const Motion span = leg_span(space, leg_of(space, rod, 0), reading_time(world));
    const double low = levers_low_end(space, rod);
    double pulls = 0;
    for (size_t i = 0; i <= levers_anchored_legs(space, rod); i++) {
        const LinkLeg *leg = &space->legs.items[rod->first_leg + (i > 0 ? i - 1 : 0)];
        const double place = (i > 1 ? leg->ratio.x : (double)i) - (low + 1) / 2;
        const Vec force = force_of_link(world, rod, i > 0 ? leg->leg.a : leg->leg.b);
        if (fabs(place) > TYPED_ANGLE)
            pulls -= copysign(1, place) * carom_dot(force, carom_normalise(span.position));
    }
    return pulls / 2 + rod->mass * square(turning_rate(span)) * (1 - low) * rod->length / 8;
}

size_t carom_world_link_count(const CaromWorld *world)
{
    return world->space.public_links.count;
}

CaromLink carom_world_link(const CaromWorld *world, size_t index)
{
    const Space *space = &world->space;
    if (index >= space->public_links.count || !is_running(world))
        return (CaromLink){0};
    if (space->public_links.items[index] == NO_LINK)
        return (CaromLink){.ends = {CAROM_FIXED_POINT, CAROM_FIXED_POINT}};
    const Link *link = &space->links.items[space->public_links.items[index]];
    Id other = link_far_end(link, link->ends[0]);
    if (other != NO_ID && !is_fixture(other) && is_mover(space, other))
        other = mover_of(space, other)->first_fixture;
    SpringState spring = {(link->kind == LINK_JOIN ? -1 : 1) * link_force(world, link, 0), 0};
    if (link_is_elastic(link))
        spring = spring_state(space, link, reading_time(world));
    else if (link_is_lever(link))
        spring.tension = lever_tension(world, link);
    const double whole = link_is_lever(link) ? (1 - levers_low_end(space, link)) * link->length : 0;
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
    if (index >= world->space.movers.count || !is_running(world))
        return (CaromMover){.halted_at = 0};
    const Mover *mover = &world->space.movers.items[index];
    const Motion motion = motion_at(&world->space, mover->body, reading_time(world));
    return (CaromMover){motion.position, motion.velocity, world->def.time + mover->halted_at,
                        .acceleration = motion.acceleration};
}

/* A free-body diagram, as it is drawn up. */
typedef struct {
    const CaromWorld *world;
    CaromForce *forces;
    size_t count, capacity;
    Vec sum;
    double gross;
} Diagram;

/* `other` is the ball or the fixture that it comes from, or NO_ID. */
static void add(Diagram *diagram, CaromForce force, Id other)
{
    if (vec_is_zero(force.force))
        return;
    if (other != NO_ID) {
        force.other_kind = kind_of(&diagram->world->space, other);
        force.other = (uint32_t)public_index(&diagram->world->space, other) + 1;
    }
    if (diagram->count < diagram->capacity)
        diagram->forces[diagram->count] = force;
    diagram->count++;
    diagram->sum = carom_add(diagram->sum, force.force);
    diagram->gross += manhattan_length(force.force);
}

/* Friction is along the normal turned anticlockwise. */
static void add_contact(Diagram *diagram, Id other, Vec normal, double force, double friction)
{
    add(diagram, (CaromForce){CAROM_NORMAL, .force = carom_scale(normal, force)}, other);
    add(diagram, (CaromForce){CAROM_FRICTION, .force = carom_scale(carom_perp(normal), friction)},
        other);
}

/* Adds the contacts and the resistances that one member of the ball's island keeps. */
static void add_reactions(Diagram *diagram, Id ball, Id member)
{
    const CaromWorld *world = diagram->world;
    EACH_REACTION (reaction, &world->ledger, member) {
        const Constraint *constraint = &reaction->constraint;
        const Vec normal =
            constraint_gradient(&world->space, constraint, ball, reading_time(world));
        const double force = force_now(world, reaction);
        const double friction = value_now(world, reaction, &reaction->friction);
        const Vec whole =
            carom_add_scaled(carom_scale(normal, force), carom_perp(normal), friction);
        if (constraint->link == NO_LINK && constraint->other != NO_ID)
            add_contact(diagram, member == ball ? constraint->other : member, normal, force,
                        friction);
        else if (constraint->link == NO_LINK)
            add(diagram, (CaromForce){CAROM_FRICTION, .force = whole}, NO_ID);
    }
}

static void add_varying_forces(Diagram *diagram, Id ball)
{
    const size_t room = diagram->count < diagram->capacity ? diagram->capacity - diagram->count : 0;
    const ProbeRequest request = {.time = reading_time(diagram->world),
                                  .list = room > 0 ? &diagram->forces[diagram->count] : NULL,
                                  .capacity = room};
    const Probe probe = forces_probe(&diagram->world->space, ball, request);
    diagram->count += probe.count;
    diagram->sum = carom_add(diagram->sum, probe.force);
    diagram->gross += manhattan_length(probe.force);
}

size_t carom_world_forces(const CaromWorld *world, size_t ball, CaromForce *forces, size_t capacity)
{
    const Space *space = &world->space;
    const Id id = world_ball(world, ball);
    if (id == NO_ID || !is_running(world))
        return 0;
    Diagram diagram = {world, forces, .capacity = capacity};
    const Dynamics *dynamics = dynamics_of(space, id);
    const Vec weight = carom_scale(space_gravity_on(space, id), dynamics->mass);
    add(&diagram, (CaromForce){CAROM_WEIGHT, .force = weight}, NO_ID);
    add(&diagram, (CaromForce){CAROM_APPLIED, .force = forcing_of(space, id)->forces.force}, NO_ID);
    add_varying_forces(&diagram, id);
    EACH_LINK (link, space, id) {
        const Vec force = force_of_link(world, link, id);
        if (link->kind == LINK_PULLEY)
            add(&diagram, (CaromForce){CAROM_NORMAL, .force = force}, NO_ID);
        else
            add(&diagram, (CaromForce){CAROM_LINK, link->number, .force = force},
                link->kind == LINK_JOIN ? link_far_end(link, id) : NO_ID);
    }
    EACH_LOAD (load, &world->ledger, id)
        add_contact(&diagram, load->fixture, load->normal, load->is_contact * load->force,
                    load->friction);
    for (Id member = id; body_of(space, member)->mode == MODE_SERIES;) {
        add_reactions(&diagram, id, member);
        if ((member = path_of(space, member)->next) == id)
            break;
    }
    if (is_in_pile(space, id)) {
        /* The pushes of the other balls come as one, and make up the rest. */
        CaromForce rest = {CAROM_FRICTION, .force = dynamics->friction_force,
                           .other = CAROM_REST_OF_PILE};
        add(&diagram, rest, NO_ID);
        const Vec acceleration = motion_at(space, id, reading_time(world)).acceleration;
        rest.kind = CAROM_NORMAL;
        rest.force = carom_sub(carom_scale(acceleration, dynamics->mass), diagram.sum);
        if (manhattan_length(rest.force) > ACCELERATION_NOISE * diagram.gross)
            add(&diagram, rest, NO_ID);
    }
    return diagram.count;
}
