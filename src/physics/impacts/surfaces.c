/* Surfaces that do more than rebound: hot walls, and sticky balls and walls. */
#include "physics/core/maxwell.h"
#include "physics/impacts/instant.h"
#include "physics/islands/mode.h"

/* A number's 16 leading bits, which rounding seldom changes. The factor keeps round numbers away
 * from where those bits flip. */
static uint64_t leading_bits(double value)
{
    int exponent = 0;
    const double mantissa = frexp(value * PI, &exponent);
    return (uint64_t)(int64_t)ldexp(mantissa, 16) << 16 ^ (uint16_t)exponent;
}

/* The impact itself is the seed. So nothing elsewhere in the world changes the outcome, and a saved
 * moment goes on as the unbroken run does. */
static Random random_for(const Instant *instant, const Constraint *contact, double closing)
{
    const Space *space = instant->space;
    const Fixture *wall = fixture_of(space, contact->other);
    const Vec place =
        leg_span(space, &(Leg){contact->leg.a, contact->leg.b, wall->start}, space->now).position;
    const double facts[] = {space->start_time + space->now, closing, carom_length(place)};
    Random random = {space->seed};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        random = (Random){random_bits(&random) ^ leading_bits(facts[i])};
    return (Random){random_bits(&random)};
}

static void strike(Instant *instant, const Touch *touch)
{
    Space *space = instant->space;
    const Constraint *contact = &touch->constraint;
    const Id carrier = contact->leg.b;
    const double energy = BOLTZMANN * fixture_of(space, contact->other)->temperature;
    const double mass = dynamics_of(space, contact->leg.a)->mass;
    const double wall_mass = carrier != NO_ID ? dynamics_of(space, carrier)->mass : INFINITY;
    const Vec axis = carrier != NO_ID ? mover_of(space, carrier)->track : (Vec){0, 0};
    const double reduced_mass =
        1 / (1 / mass + square(carom_dot(axis, contact->normal)) / wall_mass); /* it recoils */
    const Vec velocity = velocity_of(space, contact->leg.a);
    const Vec wall_velocity = velocity_of(space, carrier);
    const Vec relative = carom_sub(velocity, wall_velocity);
    const double closing = -carom_dot(relative, contact->normal);
    if (closing <= 0)
        return;

    Random random = random_for(instant, contact, closing);
    const double leaving = sqrt(energy / reduced_mass) * maxwell_flux_speed(&random);
    const double slip = sqrt(energy / mass) * maxwell_velocity(&random).x;
    const double push = reduced_mass * (leaving + closing);
    const double shear = mass * (slip - carom_cross(contact->normal, relative));
    const Vec gain = carom_add_scaled(carom_scale(contact->normal, push / mass),
                                      carom_perp(contact->normal), shear / mass);

    const Vec recoil = carom_scale(axis, -carom_dot(gain, axis) * mass / wall_mass);
    const Impulse impulse = {contact->leg.a,
                             contact->other,
                             contact->normal,
                             push,
                             shear,
                             leaving / closing,
                             {velocity, wall_velocity},
                             {carom_add(velocity, gain), carom_add(wall_velocity, recoil)},
                             .is_thermal = true};
    round_apply(instant, &impulse);
}

bool hot_walls_strike(Instant *instant)
{
    /* A ball that is pressed on the wall again and again is treated as on an ordinary one. */
    enum { MOST_STRIKES = 2 };
    bool any = false;
    EACH_TOUCH (touch, instant) {
        const Id other = touch->constraint.other;
        const Fixture *wall =
            is_contact(touch) && is_fixture(other) ? fixture_of(instant->space, other) : NULL;
        if (touch->striking && wall && wall->temperature >= 0 && !wall->sticky && !touch->is_taut &&
            !is_massless(instant->space, touch->constraint.leg.a) &&
            touch->impacts <= MOST_STRIKES) {
            strike(instant, touch);
            any = true;
        }
    }
    return any;
}

/* So rough that only a graze slips, and the join then stops that. */
static const double STICKING_FRICTION = 1e4;

void sticking_prepare(const Space *space, Touch *touch)
{
    const Id other = touch->constraint.other;
    if (is_fixture(other)
            ? !fixture_of(space, other)->sticky
            : !body_of(space, touch->constraint.leg.a)->sticky && !body_of(space, other)->sticky)
        return;
    touch->restitution = 0;
    touch->constraint.friction = STICKING_FRICTION;
    touch->sticks = true;
}

Vec sticking_set_up(const Space *space, Link *join)
{
    const Id other = link_far_end(join, join->ends[0]);
    const Pair pair = pair_as_drawn(space, join->ends[0], other);
    join->ends[1] = body_behind(space, other);
    join->normal = pair_gap(&pair).normal;
    join->length = 0;
    return pair.motion.position;
}

void sticking_join(Instant *instant)
{
    Space *space = instant->space;
    for (size_t i = 0; i < instant->touches.count; i++) {
        Touch *touch = &instant->touches.items[i];
        if (!touch->striking || !touch->sticks || round_must_mend(instant))
            continue;
        touch->is_joined = true;
        touch->striking = touch->rigid = touch->is_taut = false;
        const Constraint *contact = &touch->constraint;
        Link join = {LINK_JOIN, .ends = {contact->leg.a, contact->leg.b},
                     .fixture = is_fixture(contact->other) ? contact->other : NO_ID};
        const Vec anchor = sticking_set_up(space, &join);
        space_add_link(space, join, anchor);
        participants_add_link(instant, &space->links.items[space->links.count - 1]);
        const Id other = is_dynamic(space, join.ends[1]) ? join.ends[1] : NO_ID;
        if (!pile_of(space, join.ends[0]) && !pile_of(space, other))
            continue;
        mode_join_pile(instant->ledger, join.ends[0], other);
        pile_step_by(space, pile_of(space, join.ends[0]), space->now);
    }
}
