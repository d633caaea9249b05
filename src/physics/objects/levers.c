#include "physics/objects/links.h"

#include "physics/islands/mode.h"
#include "physics/objects/movers.h"

/* Three decimals leave a point this far off a line, which matters on a short lever. */
static const double TYPED_DISTANCE = 1.5e-3;

static LinkLeg *legs_of(const Space *space, const Link *rod)
{
    return &space->legs.items[rod->first_leg];
}

static bool is_half(const Space *space, Id body)
{
    return is_mover(space, body) && mover_of(space, body)->is_on_rod;
}

size_t levers_anchored_legs(const Space *space, const Link *rod)
{
    return rod->leg_count -
           (is_half(space, legs_of(space, rod)[rod->leg_count - 1].leg.a) ? LEVER_HALVES : 0);
}

double levers_low_end(const Space *space, const Link *rod)
{
    double low = 0;
    for (size_t i = 1; i < levers_anchored_legs(space, rod); i++)
        low = lesser(low, legs_of(space, rod)[i].ratio.x);
    return low;
}

static Motion motion_along(const Space *space, const Link *rod, double share, double time)
{
    const Leg *first = leg_of(space, rod, 0);
    const Motion base = motion_or_ground(space, first->b, time);
    const Motion span = leg_span(space, first, time);
    return (Motion){carom_add_scaled(carom_add(base.position, rod->base), span.position, share),
                    carom_add_scaled(base.velocity, span.velocity, share),
                    carom_add_scaled(base.acceleration, span.acceleration, share)};
}

static Vec span_now(const Space *space, const LinkLeg *leg)
{
    return leg_span(space, &leg->leg, space->now).position;
}

Id levers_measure(Space *space, Link *rod, double *distance)
{
    LinkLeg *legs = legs_of(space, rod);
    const size_t count = levers_anchored_legs(space, rod);
    for (size_t i = 1; i < count; i++) {
        if (carom_length(span_now(space, &legs[i])) > carom_length(span_now(space, legs))) {
            const LinkLeg longer = legs[i];
            legs[i] = legs[0];
            legs[0] = longer;
        }
    }
    rod->ends[0] = legs[0].leg.a;
    const Vec first = span_now(space, legs);
    const double length = carom_length(first);
    Id worst = NO_ID;
    *distance = greater(TYPED_ANGLE * length, lesser(TYPED_DISTANCE, TOUCHING_AT_START * length));
    for (size_t i = 1; i < count && length > 0; i++) {
        const Vec span = span_now(space, &legs[i]);
        legs[i].ratio =
            carom_div((Vec){carom_dot(first, span), carom_cross(first, span)}, square(length));
        if (fabs(legs[i].ratio.y) * length > *distance) {
            *distance = fabs(legs[i].ratio.y) * length;
            worst = legs[i].leg.a;
        }
    }
    return worst;
}

/* One that an earlier rod has left, or a new one. */
static Id find_half(CaromWorld *world)
{
    Space *space = &world->space;
    Id half = NO_ID;
    EACH_MOVER (mover, space)
        half = mover->is_on_rod && !is_dynamic(space, mover->body) ? mover->body : half;
    half = half != NO_ID ? half : movers_add(world, &(CaromMoverDef){.mass = 1});
    /* The public functions cannot change it. */
    mover_of(space, half)->is_on_rod = mover_of(space, half)->is_removed = true;
    mode_set_placed(space, half, true);
    return half;
}

/* Its legs must follow each other, so they move to the end of the list. */
static void add_halves(CaromWorld *world, Link *rod)
{
    Space *space = &world->space;
    const uint32_t first = (uint32_t)space->legs.count;
    for (size_t i = 0; i < rod->leg_count; i++)
        SPACE_PUSH(space, space->legs, legs_of(space, rod)[i]);
    for (size_t i = 0; i < LEVER_HALVES; i++) {
        const Leg leg = {find_half(world), leg_of(space, rod, 0)->b, rod->base};
        SPACE_PUSH(space, space->legs, (LinkLeg){.leg = leg});
    }
    rod->first_leg = first;
    rod->leg_count += LEVER_HALVES;
}

static void place_half(CaromWorld *world, const Link *rod, LinkLeg *leg, double side)
{
    Space *space = &world->space;
    const double low = levers_low_end(space, rod);
    leg->ratio = (Vec){(low + 1) / 2 + side * (1 - low) / sqrt(12), 0};
    const Motion motion = motion_along(space, rod, leg->ratio.x, space->now);
    Body *body = body_of(space, leg->leg.a);
    body->position = motion.position;
    body->velocity = motion.velocity;
    body->time = space->now;
    body->radius = rod->length;
    dynamics_of(space, leg->leg.a)->mass = mover_of(space, leg->leg.a)->def.mass =
        rod->mass / LEVER_HALVES;
    world_refresh_body(world, leg->leg.a);
}

void levers_set_mass(CaromWorld *world, uint32_t index)
{
    Space *space = &world->space;
    Link *rod = &space->links.items[index];
    const size_t anchored = levers_anchored_legs(space, rod);
    if ((rod->mass > 0) != (rod->leg_count > anchored)) {
        space_detach_link(space, index);
        if (rod->mass == 0)
            rod->leg_count -= LEVER_HALVES;
        else
            add_halves(world, rod);
        space_attach_link(space, index);
    }
    for (size_t i = anchored; i < rod->leg_count; i++)
        place_half(world, rod, &legs_of(space, rod)[i], i == anchored ? -1 : 1);
}

bool levers_is_loose_half(const Space *space, Id body)
{
    return is_dynamic(space, body) && is_half(space, body) &&
           forcing_of(space, body)->first_attachment == NO_LINK;
}

void levers_take_impulse(Space *space, const Link *rod, Id ball, Vec impulse)
{
    const LinkLeg *legs = legs_of(space, rod);
    const LinkLeg *halves = &legs[rod->leg_count - LEVER_HALVES];
    double place = legs[0].leg.a == ball;
    for (const LinkLeg *leg = legs + 1; leg < halves; leg++)
        place = leg->leg.a == ball ? leg->ratio.x : place;
    const double share = (place - halves[0].ratio.x) / (halves[1].ratio.x - halves[0].ratio.x);
    for (size_t i = 0; i < LEVER_HALVES; i++) {
        Body *half = body_of(space, halves[i].leg.a);
        half->velocity = carom_add_scaled(half->velocity, impulse,
                                          (i ? share : 1 - share) * LEVER_HALVES / rod->mass);
    }
}

static bool is_ball_anchor(const Space *space, Id body)
{
    return body != NO_ID && !is_mover(space, body);
}

CaromRod levers_read(const Space *space, const Link *rod, double time)
{
    const double low = levers_low_end(space, rod);
    const Motion middle = motion_along(space, rod, (low + 1) / 2, time);
    const Leg *first = leg_of(space, rod, 0);
    CaromRod read = {.ends = {motion_along(space, rod, low, time).position,
                              motion_along(space, rod, 1, time).position},
                     .centre = middle.position,
                     .velocity = middle.velocity,
                     .mass = rod->mass,
                     .has_pivot =
                         !is_ball_anchor(space, first->b) || !is_ball_anchor(space, first->a)};
    const double pivot = is_ball_anchor(space, first->b);
    if (read.has_pivot)
        read.pivot = motion_along(space, rod, pivot, time).position;
    /* The sums of the masses, and of their moments along the rod and their squares. */
    double sums[3] = {is_ball_anchor(space, first->b) ? dynamics_of(space, first->b)->mass : 0, 0,
                      0};
    for (size_t i = 0; i < rod->leg_count; i++) {
        const LinkLeg *leg = &legs_of(space, rod)[i];
        const bool counts = is_ball_anchor(space, leg->leg.a) || is_half(space, leg->leg.a);
        const double mass = counts ? dynamics_of(space, leg->leg.a)->mass : 0;
        const double place = i > 0 ? leg->ratio.x : 1;
        sums[0] += mass;
        sums[1] += mass * place;
        sums[2] += mass * square(place);
    }
    const double axis = read.has_pivot || sums[0] == 0 ? pivot : sums[1] / sums[0];
    read.inertia = (sums[2] - axis * (2 * sums[1] - axis * sums[0])) * square(rod->length);
    return read;
}
