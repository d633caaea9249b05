#include "physics/contacts/sleep.h"

/* In full steps: how long an island must be still to sleep, and how long if it is stuck with a deep
 * overlap. */
static const double SLEEP_DELAY = 40;
static const double STUCK_DELAY = 2400;

/* A share of the natural speed that is the solver's own noise. */
static const double NOISE = 1e-8;

/* Whether it is moving, or is pushed to move, as a whole in a way that no wall opposes, as a heap
 * on a floor can. However slow that is, it would not die out. */
static bool glides(const RestingSet *resting, const Island *island)
{
    Vec momentum = {0, 0};
    Vec weight = {0, 0};
    Vec support = {0, 0};
    double mass = 0;
    double grip = 0;
    EACH_MEMBER (i, island) {
        const Member *member = &island->members[i];
        const Traits *traits = traits_of(resting->space, member->ball);
        momentum = carom_add_scaled(momentum, body_of(resting->space, member->ball)->velocity,
                                    traits->mass);
        weight = carom_add_scaled(weight, traits->free_acceleration, traits->mass);
        mass += traits->mass;
        for (size_t c = 0; c < member->contact_count; c++) {
            const Contact *contact = contact_of(resting, member, c);
            if (!is_fixture(contact->other) || contact->normal_force == 0)
                continue;
            if (fabs(carom_cross(support, contact->normal)) > SAME_DIRECTION)
                return false;
            support = contact->normal;
            grip += contact->friction * contact->normal_force;
        }
    }
    const double noise = mass * NOISE * natural_speed(resting);
    if (vec_is_zero(support))
        return carom_length(momentum) + carom_length(weight) * resting->full_step > noise;
    return fabs(carom_cross(support, momentum)) > noise + grip * resting->step ||
           fabs(carom_cross(support, weight)) > grip + ACCELERATION_NOISE * rough_length(weight);
}

/* What is slow but gains energy is not held by its forces: it has only just started. */
static bool gathers_speed(const RestingSet *resting, const Island *island)
{
    const double noise = square(NOISE * natural_speed(resting));
    double gain = 0;
    EACH_MEMBER (i, island) {
        Member *member = &island->members[i];
        const Vec velocity = body_of(resting->space, member->ball)->velocity;
        const double mass = traits_of(resting->space, member->ball)->mass;
        const double energy = mass * carom_dot(velocity, velocity) / 2;
        gain += energy - greater(member->earlier_energy, mass * noise);
        member->earlier_energy = energy;
    }
    return gain > 0;
}

bool sleep_is_due(const RestingSet *resting, const Island *island, double sleep_speed)
{
    double last_moved = -INFINITY;
    EACH_MEMBER (i, island) {
        Member *member = &island->members[i];
        const Vec velocity = body_of(resting->space, member->ball)->velocity;
        if (carom_dot(velocity, velocity) > square(sleep_speed))
            member->last_moved = resting->space->now;
        last_moved = greater(last_moved, member->last_moved);
    }
    const double delay = (island->is_sunk ? STUCK_DELAY : SLEEP_DELAY) * resting->full_step;
    return !island->is_driven && resting->space->now >= resting->next_sleep &&
           !gathers_speed(resting, island) && resting->space->now - last_moved > delay &&
           !glides(resting, island);
}

void sleep_begin(RestingSet *resting, const Island *island)
{
    EACH_MEMBER (i, island) {
        const Id ball = island->members[i].ball;
        const uint32_t next = island->nodes[i].next;
        ledger_trim_velocity(resting->ledger, ball, (Vec){0, 0});
        ledger_set_acceleration(resting->ledger, ball, (Vec){0, 0});
        body_of(resting->space, ball)->mode = MODE_ASLEEP;
        traits_of(resting->space, ball)->next_asleep =
            island->members[next != NO_MEMBER ? next : island->root].ball;
    }
}
