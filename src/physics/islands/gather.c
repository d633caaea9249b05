#include "physics/islands/gather.h"

/* Of the speed that an island has had, this share is remembered from each step to the next. */
static const double SPEED_MEMORY = 0.9;

static bool is_gathered(const Island *island, Id body)
{
    const uint32_t index = dynamics_of(island->space, body)->index;
    return index < island->series.particles.count &&
           island->series.particles.items[index].body == body;
}

/* A body that has an island already brings all of it. */
static void take(void *context, Id body)
{
    Island *island = context;
    Space *space = island->space;
    Expansion *series = &island->series;
    if (body == NO_ID)
        return;
    for (Id next = body; !is_gathered(island, next);) {
        SPACE_RESERVE(space, series->particles, series->particles.count + 1);
        dynamics_of(space, next)->index = (uint32_t)series->particles.count;
        Particle *particle = &series->particles.items[series->particles.count++];
        particle->body = next;
        particle->inverse_mass = 1 / mass_scale(space, next);
        island->meets_pile |= is_in_pile(space, next);
        next = body_of(space, next)->mode == MODE_SERIES ? path_of(space, next)->next : next;
    }
    if (is_dynamic(space, body)) {
        ledger_dissolve_island(island->ledger, body);
        ledger_catch_up(island->ledger, body);
    }
}

static bool is_resting(const Pair *pair, const Gap *gap)
{
    return pair_touches(pair, gap) &&
           fabs(gap->speed) <=
               pair_resting_speed(pair, pair->acceleration_scale + fabs(gap->centripetal));
}

/* A piston that lies on one ball shares its load with the others that it lies on. Those do not
 * press on it as long as they are left out, so they are looked for. */
static void take_other_supports(Island *island, Id wall)
{
    Space *space = island->space;
    EACH_CONSTRAINT (active, island)
        if (active->constraint.other == wall)
            return;
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        const Mode mode = body_of(space, ball)->mode;
        if ((mode != MODE_SLIDING && mode != MODE_SERIES) || is_mover(space, ball))
            continue;
        const Pair pair = pair_of(space, ball, wall);
        const Gap gap = pair_gap(&pair);
        if (is_resting(&pair, &gap))
            take(island, ball);
    }
    space->cost += space->bodies.count / 16;
}

static void add_contact(Island *island, const Pair *pair, const Gap *gap)
{
    const Constraint contact = pair_constraint(island->space, pair, gap);
    if (pair->fixture && is_dynamic(island->space, contact.leg.b))
        take_other_supports(island, pair->other);
    island_add_constraint(island, &contact, ROLE_CONTACT)->gap = *gap;
    take(island, contact.leg.b);
}

static void gather_links(Island *island, Id body)
{
    Space *space = island->space;
    space_visit_partners(space, body, take, island);
    EACH_LINK (link, space, body) {
        for (size_t i = 0; link->ends[0] == body && i < link_constraint_count(space, link); i++) {
            const Constraint next = link_constraint(space, link, i, space->now);
            if (next.is_two_sided ||
                (next.gap <= next.tolerance &&
                 fabs(next.speed) <=
                     constraint_resting_speed(space, &next, resting_share(next.restitution))))
                island_add_constraint(island, &next, ROLE_LINK);
            else
                SPACE_PUSH(space, island->slack, next);
        }
    }
}

static void gather_touches(Island *island, Id ball)
{
    Space *space = island->space;
    const Body *body = body_of(space, ball);
    const Neighbours neighbours = neighbours_find(island->grid, ball);
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (are_fastened(space, ball, other))
            continue;
        if (!is_fixture(other)) {
            if (body->has_initial_gap ||
                balls_are_near(carom_sub(body->position, motion_of(space, other).position),
                               body->radius + body_of(space, other)->radius))
                SPACE_PUSH(space, island->nearby, (Nearby){ball, other});
            continue;
        }
        const Pair pair = pair_of(space, ball, other);
        const Gap gap = pair_gap(&pair);
        if (is_resting(&pair, &gap) && !pair_is_hidden(space, &pair, &gap, neighbours))
            add_contact(island, &pair, &gap);
    }
}

/* Its scales of speed and time, from the members and the paths that they have been on. */
static void measure(Island *island)
{
    const Space *space = island->space;
    double radius = INFINITY;
    double last_span = INFINITY; /* of a curve */
    double speed = 0;
    double acceleration = 0;
    EACH_PARTICLE (particle, &island->series) {
        const Id id = particle->body;
        radius = lesser(radius, length_scale(space, id));
        speed = greater(speed, manhattan_length(motion_of(space, id).velocity));
        acceleration = greater(acceleration, acceleration_scale_of(space, id) +
                                                 forcing_of(space, id)->forces.resistance *
                                                     particle->inverse_mass);
        if (body_of(space, id)->mode == MODE_SERIES || body_of(space, id)->follows_formula) {
            const Path *path = path_of(space, id);
            speed = greater(speed, SPEED_MEMORY * path->speed_scale);
            last_span =
                lesser(last_span, path->spread > 0 && space->now > 0 ? path->span : INFINITY);
        }
    }
    island->direction_noise = 0;
    EACH_CONSTRAINT (active, island) {
        const Constraint *constraint = &active->constraint;
        const double place = manhattan_length(body_of(space, constraint->leg.a)->position);
        if (!constraint->is_flat)
            island->direction_noise =
                greater(island->direction_noise, direction_noise(place, constraint->length));
    }
    const double natural_speed = sqrt(acceleration * radius);
    island->speed_scale = speed;
    island->rate = (speed + natural_speed) / radius;
    island->series.speed_noise = (PATH_SPEED_NOISE + island->direction_noise) * speed +
                                 SPEED_NOISE * natural_speed +
                                 8 * DBL_EPSILON * space->now * acceleration + UNDERFLOW_SPEED;
    const double natural_time = island->rate > 0 ? lesser(1 / island->rate, CAROM_LARGEST) : 1;
    /* Steps that events cut short would let the span grow until its rounding hid the next one. */
    const double ample = greater(natural_time, space->now);
    island->series.span = last_span < INFINITY ? lesser(last_span, MOST_GROWTH * ample) : ample;
}

static void gather_rest(Island *island)
{
    for (; island->gathered < island->series.particles.count && !island->meets_pile;
         island->gathered++) {
        const Id body = island->series.particles.items[island->gathered].body;
        if (!is_dynamic(island->space, body))
            continue;
        gather_links(island, body);
        gather_touches(island, body);
    }
    measure(island);
}

void gather_from(Island *island, Id seed)
{
    Expansion *series = &island->series;
    island->constraints.count = island->slack.count = island->nearby.count = 0;
    island->is_projected = island->meets_pile = island->has_extreme_mass_ratio = false;
    island->gathered = 1;
    if (series->particles.count == 0)
        SPACE_PUSH(island->space, series->particles, (Particle){.body = NO_ID});
    series->particles.count = 1;
    take(island, seed);
    gather_rest(island);
}

/* As the island has just been solved, if the ball was in it then. */
static Vec acceleration_of(const Island *island, Id ball)
{
    return system_has(island->system, ball)
               ? island->system->bodies.items[dynamics_of(island->space, ball)->index].velocity
               : motion_of(island->space, ball).acceleration;
}

static bool has_contact(const Island *island, Id ball, Id other)
{
    EACH_CONSTRAINT (active, island)
        if (active->role == ROLE_CONTACT && active->constraint.leg.a == ball &&
            active->constraint.other == other)
            return true;
    return false;
}

/* With `takes_all`, a pair that rests together is a contact whether it presses or not. So is one
 * with no mass, which is pushed along with no force. */
static bool add_nearby(Island *island, bool takes_all)
{
    const size_t before = island->constraints.count;
    size_t kept = 0;
    for (size_t i = 0; i < island->nearby.count; i++) {
        const Nearby nearby = island->nearby.items[i];
        const Pair pair = pair_of(island->space, nearby.ball, nearby.other);
        const Gap gap = pair_gap(&pair);
        const double press =
            -gap.centripetal - carom_dot(carom_sub(acceleration_of(island, nearby.ball),
                                                   acceleration_of(island, nearby.other)),
                                         gap.normal);
        const bool has_massless =
            is_massless(island->space, nearby.ball) || is_massless(island->space, nearby.other);
        if (!pair_touches(&pair, &gap) ||
            (press <= island_noise(island) && !takes_all && !has_massless) ||
            fabs(gap.speed) > pair_resting_speed(&pair, greater(press, 0)))
            island->nearby.items[kept++] = nearby;
        else if (!has_contact(island, nearby.other, nearby.ball))
            add_contact(island, &pair, &gap);
    }
    island->nearby.count = kept;
    if (island->constraints.count == before)
        return false;
    gather_rest(island);
    return true;
}

/* Each solution shows one more ball of a row to be pressed, so a long one is taken in whole. */
bool gather_pressing(Island *island)
{
    if (!add_nearby(island, false))
        return false;
    for (size_t loose = gather_size(island).loose;
         loose > FEW_LOOSE && loose <= MOST_LOOSE && add_nearby(island, true);)
        loose = gather_size(island).loose;
    return true;
}

/* Obstacles. Each gap is taken to close steadily, and one that is shut already gives a share of 0.
 */

static Vec shift_of(const Island *island, Id body)
{
    return !is_fixture(body) && is_gathered(island, body)
               ? *solution_of(island, particle_of(&island->series, body))
               : (Vec){0, 0};
}

static double share_before_taut(Island *island)
{
    const Space *space = island->space;
    double share = 1;
    for (Constraint *link = island->slack.items; link != ARRAY_END(island->slack); link++) {
        double closing = 0;
        EACH_PARTICLE (particle, &island->series)
            closing -= carom_dot(constraint_gradient(space, link, particle->body, space->now),
                                 *solution_of(island, particle));
        constraint_measure(space, link, space->now);
        if (closing > link->tolerance && link->gap <= link->tolerance) {
            island_add_constraint(island, link, ROLE_LINK);
            *link = island->slack.items[--island->slack.count];
            return 0;
        }
        share = closing > link->tolerance ? lesser(share, link->gap / closing) : share;
    }
    return share;
}

static double share_before_contact(Island *island, Id ball, Id other)
{
    const Space *space = island->space;
    const bool is_solid = is_fixture(other)
                              ? !fixture_of(space, other)->gone
                              : other != ball && is_ball(space, other) &&
                                    !body_of(space, other)->ghost && !body_of(space, ball)->ghost;
    if (!is_solid || are_fastened(space, ball, other) || has_contact(island, ball, other) ||
        has_contact(island, other, ball))
        return 1;
    const Pair pair = pair_of(space, ball, other);
    const Gap gap = pair_gap(&pair);
    const double closing =
        carom_dot(gap.normal, carom_sub(shift_of(island, other), shift_of(island, ball)));
    if (closing <= pair.tolerance || pair.ignored)
        return 1;
    if (!pair_touches(&pair, &gap))
        return gap.width / closing;
    add_contact(island, &pair, &gap);
    gather_rest(island);
    return 0;
}

/* A ball may go far, but seldom does, so it is tried against everything. */
double gather_obstacles(Island *island)
{
    Space *space = island->space;
    const System *system = island->system;
    double share = share_before_taut(island);
    for (size_t i = 0; i < system->massless.count; i++) {
        const Id ball = system->owners.items[system->massless.items[i].body];
        for (Id other = 0; other < space->bodies.count && share > 0; other++)
            share = lesser(share, share_before_contact(island, ball, other));
        for (Id other = 0; other < space->fixtures.count && share > 0; other++)
            share = lesser(share, share_before_contact(island, ball, FIRST_FIXTURE + other));
        space->cost += space->bodies.count + space->fixtures.count;
    }
    return share;
}

void gather_drop_opened(Island *island)
{
    size_t kept = 0;
    EACH_CONSTRAINT (active, island) {
        if (is_closed(island, active) || active->constraint.gap <= active->constraint.tolerance)
            island->constraints.items[kept++] = *active;
        else if (active->role == ROLE_LINK)
            SPACE_PUSH(island->space, island->slack, active->constraint);
    }
    island->constraints.count = kept;
}

IslandSize gather_size(const Island *island)
{
    IslandSize size = {.has_extreme_mass_ratio = island->has_extreme_mass_ratio};
    EACH_CONSTRAINT (active, island)
        size.contacts += active->role == ROLE_CONTACT;
    EACH_PARTICLE (particle, &island->series)
        size.loose += particle->inverse_mass > 0 && is_loose(island->space, particle->body);
    return size;
}

/* Sets the particles going the way that they would set off: by their velocities, and by their
 * forces in the next moment, as far as the constraints allow. Returns the speed that counts as
 * none beside those, or 0 if nothing moves or no constraint is redundant. */
static double set_off(Island *island)
{
    SolverBody *bodies = island->system->bodies.items;
    Particle *particles = island->series.particles.items;
    system_limit_masses(island->system); /* or a very light ball would look like a flat position */
    expand_load(island, 0);
    EACH_ROW (row, island->system)
        row->target = row->friction = 0;
    for (size_t i = 1; i < island->system->bodies.count; i++)
        bodies[i].velocity = carom_add(bodies[i].velocity, particles[i].velocity.term[0]);
    const double negligible = square(TYPED_ANGLE) * system_fastest(island->system);
    if (!pivoting_factor(island->pivoting) || !island->pivoting->is_singular)
        return 0;
    pivoting_solve(island->pivoting, false);
    for (size_t i = 1; i < island->system->bodies.count; i++)
        particles[i].velocity.term[0] = bodies[i].velocity;
    return negligible;
}

/* That motion turns the links. If no accelerations can keep their lengths, one has to stretch. */
uint32_t dead_straight_find(Island *island)
{
    island->series.span = 1;
    expand_begin(island);
    reactions_begin(island);
    const double negligible = set_off(island);
    if (negligible == 0)
        return NO_LINK;
    expand_load(island, 0);
    double bending = 0;
    bool turns = false;
    EACH_CONSTRAINT (active, island) { /* a link that turns needs an acceleration of v^2 / length */
        const double needed = fabs(row_of(island, active)->target);
        bending = greater(bending, needed);
        turns = turns || needed * active->constraint.length > square(negligible);
    }
    if (!turns)
        return NO_LINK;
    system_stand_still(island->system);
    if (pivoting_search(island->pivoting, ACCELERATION_NOISE * bending) != PIVOTING_CONTRADICTION)
        return NO_LINK;
    uint32_t link = NO_LINK;
    double most = 0;
    EACH_CONSTRAINT (active, island) {
        const double force = fabs(row_of(island, active)->impulse);
        if (active->role == ROLE_LINK && !active->constraint.is_flat && force > most / 2)
            link = active->constraint.link;
        most = greater(most, force);
    }
    return link;
}
