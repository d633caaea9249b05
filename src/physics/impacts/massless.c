/* A ball with no mass cannot take an impulse, so it gives way to a string until something holds it
 * from straight opposite. A light pulley that is pulled askew swings round at once, and its string
 * is then slack for a little longer. */
#include "physics/impacts/instant.h"

/* The most that one step turns a leg, in radians. */
static const double MOST_TURN = 0.3;
/* What is left of a swing after so many steps follows when the string is next taut. */
enum { MOST_STEPS = 1000 };

static Vec gradient_of(const Space *space, const Constraint *constraint, Id ball)
{
    return constraint_gradient(space, constraint, ball, space->now);
}

static bool acts_on(const Space *space, const Constraint *constraint, Id ball)
{
    bool acts = false;
    for (size_t i = 0; i < constraint->leg_count; i++)
        acts |= constraint_leg(space, constraint, i)->a == ball ||
                constraint_leg(space, constraint, i)->b == ball;
    return acts;
}

/* The second derivative of a constraint's gap as a ball moves along a direction. It lowers
 * `shortest` to the length of any leg that turns. */
static double curvature_of(const Space *space, const Constraint *constraint, Id ball, Vec along,
                           double *shortest)
{
    double curvature = 0;
    for (size_t i = 0; i < constraint->leg_count && !constraint->is_flat; i++) {
        const Leg *leg = constraint_leg(space, constraint, i);
        const Vec span = leg_span(space, leg, space->now).position;
        if ((leg->a != ball && leg->b != ball) || vec_is_zero(span))
            continue;
        curvature += constraint->side * square(carom_cross(carom_normalise(span), along)) /
                     carom_length(span);
        *shortest = lesser(*shortest, carom_length(span));
    }
    return curvature;
}

static bool is_opening(const Space *space, Constraint constraint)
{
    constraint_measure(space, &constraint, space->now);
    return !constraint.is_two_sided &&
           constraint.speed > constraint_resting_speed(space, &constraint, REST_LOSSY);
}

typedef struct {
    Id ball;
    Constraint string;  /* that pulls it */
    Constraint support; /* that it slides along */
} Swing;

/* A ball can swing if just two things hold it, and they are out of line. Neither bears a load. */
static bool find_swing(const Instant *instant, Id ball, Swing *swing)
{
    const Space *space = instant->space;
    const CaromForcesDef *forces = &forcing_of(space, ball)->forces;
    if (!vec_is_zero(forces->force) || forces_vary(forces) || is_in_pile(space, ball))
        return false;
    Constraint holds[2];
    size_t count = 0;
    EACH_TOUCH (touch, instant)
        if (acts_on(space, &touch->constraint, ball))
            holds[count++ % 2] = touch->constraint;
    EACH_LINK (link, space, ball) {
        if (!link_is_elastic(link))
            continue;
        const Constraint spring = link_constraint(space, link, 0, space->now);
        if (fabs(spring.gap) <= spring.tolerance)
            holds[count++ % 2] = spring;
        else if (spring.is_two_sided || spring.gap < 0)
            return false;
    }
    for (size_t i = 0; i < 2 && count == 2; i++) {
        *swing = (Swing){ball, holds[i], holds[1 - i]};
        const Vec pull = gradient_of(space, &swing->string, ball);
        const Vec hold = gradient_of(space, &swing->support, ball);
        if (swing->string.link != NO_LINK &&
            space->links.items[swing->string.link].kind == LINK_STRING &&
            !is_opening(space, swing->string) && swing->support.static_friction == 0 &&
            (swing->support.is_two_sided || carom_dot(pull, hold) < 0) &&
            fabs(carom_cross(pull, hold)) > SAME_DIRECTION)
            return true;
    }
    return false;
}

/* Whether the ball has come by this shift without straining another link or meeting anything. */
static bool is_clear(const Instant *instant, const Swing *swing, Vec shift)
{
    const Space *space = instant->space;
    bool is_free = true;
    EACH_LINK (link, space, swing->ball) {
        if (!link_is_elastic(link) && link_constraint_count(space, link) == 0)
            continue;
        const Constraint other = link_constraint(space, link, 0, space->now);
        is_free &= other.link == swing->support.link || other.link == swing->string.link ||
                   other.gap >= -other.tolerance;
    }
    Grid *grid = instant->scheduler->grid;
    grid_relocate(grid, swing->ball);
    const Neighbours neighbours = neighbours_find_afresh(grid, swing->ball);
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        const Pair pair = pair_of(space, swing->ball, other);
        const Gap gap = pair_gap(&pair);
        is_free &= pair.ignored || are_fastened(space, swing->ball, other) ||
                   gap.width - greater(carom_dot(gap.normal, shift), 0) >= -pair.tolerance;
    }
    return is_free;
}

/* Newton's step along the support, toward the place where the string is slackest. */
static Vec step_toward_line(const Space *space, const Swing *swing, double most)
{
    const Vec pull = gradient_of(space, &swing->string, swing->ball);
    const Vec hold = gradient_of(space, &swing->support, swing->ball);
    const Vec along = carom_perp(carom_normalise(hold));
    double shortest = INFINITY;
    const double string = curvature_of(space, &swing->string, swing->ball, along, &shortest);
    const double support = curvature_of(space, &swing->support, swing->ball, along, &shortest);
    const double gain = carom_dot(pull, along);
    const double curvature = string - support * carom_dot(pull, hold) / carom_dot(hold, hold);
    most = lesser(most, MOST_TURN * shortest);
    return carom_scale(along,
                       fabs(gain) < -curvature * most ? gain / -curvature : copysign(most, gain));
}

/* The least change that takes this much out of the support's gap, or out of its speed. */
static Vec onto_support(const Space *space, const Swing *swing, double excess)
{
    const Vec gradient = gradient_of(space, &swing->support, swing->ball);
    return carom_scale(gradient, -excess / carom_dot(gradient, gradient));
}

static void take_swing(Instant *instant, Swing *swing)
{
    enum { PROJECTIONS = 5 };
    const Space *space = instant->space;
    Body *body = body_of(space, swing->ball);
    ledger_dissolve_island(instant->ledger, swing->ball);
    ledger_catch_up(instant->ledger, swing->ball);
    const Vec start = body->position;
    const double size = length_scale(space, swing->ball);
    const double least = GAP_NOISE * size / 4 + DBL_EPSILON * manhattan_length(start);
    double most = size;
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        const Vec before = body->position;
        const Vec shift = step_toward_line(space, swing, most);
        if (!(carom_length(shift) > least))
            break;
        body->position = carom_add(before, shift);
        for (int i = 0; i < PROJECTIONS; i++) {
            constraint_measure(space, &swing->support, space->now);
            body->position =
                carom_add(body->position, onto_support(space, swing, swing->support.gap));
        }
        if (!isfinite(manhattan_length(body->position)) ||
            !is_clear(instant, swing, carom_sub(body->position, before))) {
            body->position = before;
            most = carom_length(shift) / 2;
        }
    }
    grid_relocate(instant->scheduler->grid, swing->ball);
    body->velocity = (Vec){0, 0};
    constraint_measure(space, &swing->support, space->now);
    body->velocity = onto_support(space, swing, swing->support.speed);
}

bool massless_swing(Instant *instant)
{
    for (size_t i = 0; i < instant->participants.count && instant->space->has_massless; i++) {
        const Id ball = instant->participants.items[i].body;
        Swing swing;
        if (is_massless(instant->space, ball) && find_swing(instant, ball, &swing)) {
            take_swing(instant, &swing);
            return true;
        }
    }
    return false;
}

/* Smooth supports that lie in one line can do it only from straight opposite. */
static bool is_held_against(const Instant *instant, const Touch *touch, Id ball)
{
    const Space *space = instant->space;
    const Vec pull = gradient_of(space, &touch->constraint, ball);
    bool is_held = carom_length(pull) <= SAME_DIRECTION;
    Vec line = {0, 0};
    EACH_TOUCH (other, instant) {
        const Constraint *support = &other->constraint;
        if (other == touch || !acts_on(space, support, ball) || is_opening(space, *support))
            continue;
        const Vec hold = gradient_of(space, support, ball);
        if (carom_length(hold) <= SAME_DIRECTION)
            continue; /* a string that runs straight through it */
        is_held |= support->static_friction > 0 || touch->constraint.static_friction > 0 ||
                   fabs(carom_cross(line, hold)) > SAME_DIRECTION;
        line = hold;
        is_held |= fabs(carom_cross(pull, hold)) <= SAME_DIRECTION &&
                   (support->is_two_sided || carom_dot(pull, hold) < 0);
    }
    return is_held;
}

bool massless_can_follow(const Instant *instant, const Touch *touch)
{
    const Space *space = instant->space;
    for (size_t i = 0; i < (size_t)2 * touch->constraint.leg_count && space->has_massless; i++) {
        const Leg *leg = constraint_leg(space, &touch->constraint, i / 2);
        const Id body = i % 2 ? leg->b : leg->a;
        if (body != NO_ID && is_massless(space, body) && !is_held_against(instant, touch, body))
            return true;
    }
    return false;
}

void massless_check_round(const Instant *instant)
{
    /* The share of the bodies' momentum that may go astray. */
    const double most_share = 1e-8;
    const System *system = &instant->solver->system;
    double momentum = 0;
    for (size_t i = 1; i < system->bodies.count && system->massless.count > 0; i++) {
        const Id body = system->owners.items[i];
        const double speed = manhattan_length(velocity_of(system->space, body)) +
                             manhattan_length(system->bodies.items[i].velocity);
        const double inverse_mass = system->bodies.items[i].inverse_mass;
        momentum += inverse_mass > 0 ? speed / inverse_mass : 0;
    }
    for (const Massless *light = system->massless.items; light != ARRAY_END(system->massless);
         light++) {
        const Id ball = system->owners.items[light->body];
        Vec net = {0, 0};
        EACH_ROW (row, system) {
            const Touch *touch = touch_of(instant, row);
            const Vec gradient = gradient_of(system->space, &touch->constraint, ball);
            net = carom_add_scaled(net, gradient, touch->impulse.x);
            net = carom_add_scaled(net, carom_perp(gradient), touch->impulse.y);
        }
        if (manhattan_length(net) > most_share * momentum && !is_in_pile(system->space, ball))
            space_stop(system->space, ball, CAROM_UNBALANCED);
    }
}
