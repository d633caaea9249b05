#include "physics/contacts/sleep.h"

#include "physics/forces/table.h"

/* In full steps: how long a pile must be still to sleep, and how long if it is stuck with a deep
 * overlap. */
static const double SLEEP_DELAY = 40;
static const double STUCK_DELAY = 2400;

/* Shares of the natural speed. A few balls may be balanced and about to topple, so they must be
 * stiller than many. The last is the solver's own noise. */
static const double LARGE_STILL = 1e-3;
static const double SMALL_STILL = 1e-5;
static const double NOISE = 1e-8;

/* Whether it is moving, or is pushed to move, as a whole in a way that no wall opposes, as a heap
 * on a floor can. However slow that is, it would not die out. */
static bool glides(const Component *component)
{
    const Space *space = component->ledger->space;
    Vec momentum = {0, 0};
    Vec weight = {0, 0};
    Vec support = {0, 0};
    double mass = 0;
    double grip = 0;
    EACH_MEMBER (i, component) {
        const Member *member = member_of(component, i);
        const Traits *traits = traits_of(space, member->body);
        momentum = carom_add_scaled(momentum, body_of(space, member->body)->velocity, traits->mass);
        weight = carom_add_scaled(weight, traits->free_acceleration, traits->mass);
        mass += traits->mass;
        for (size_t c = 0; c < member->contact_count; c++) {
            const Contact *contact = contact_of(component->pile, member, c);
            if (!is_fixture(contact->other) || contact->normal_force == 0)
                continue;
            if (fabs(carom_cross(support, contact->normal)) > SAME_DIRECTION)
                return false;
            support = contact->normal;
            grip += contact->friction * contact->normal_force;
        }
    }
    const double noise = mass * NOISE * pile_natural_speed(component->pile);
    if (vec_is_zero(support))
        return carom_length(momentum) + carom_length(weight) * component->pile->full_step > noise;
    return fabs(carom_cross(support, momentum)) > noise + grip * component->pile->step ||
           fabs(carom_cross(support, weight)) >
               grip + ACCELERATION_NOISE * manhattan_length(weight);
}

/* What is slow but gains energy is not held by its forces: it has only just started. */
static bool gathers_speed(const Component *component)
{
    const Space *space = component->ledger->space;
    const double noise = square(NOISE * pile_natural_speed(component->pile));
    double gain = 0;
    EACH_MEMBER (i, component) {
        Member *member = member_of(component, i);
        const Vec velocity = body_of(space, member->body)->velocity;
        const double mass = traits_of(space, member->body)->mass;
        const double energy = mass * carom_dot(velocity, velocity) / 2;
        gain += energy - greater(member->earlier_energy, mass * noise);
        member->earlier_energy = energy;
    }
    return gain > 0;
}

static bool is_timed(const Component *component)
{
    EACH_MEMBER (i, component)
        if (forces_are_timed(component->ledger->space, component->nodes[i].body))
            return true;
    return false;
}

bool sleep_is_due(const Component *component)
{
    const Space *space = component->ledger->space;
    const double sleep_speed = (component->size > SMALL_PILE ? LARGE_STILL : SMALL_STILL) *
                               pile_natural_speed(component->pile);
    double last_moved = -INFINITY;
    EACH_MEMBER (i, component) {
        Member *member = member_of(component, i);
        const Vec velocity = body_of(space, member->body)->velocity;
        if (carom_dot(velocity, velocity) > square(sleep_speed))
            member->last_moved = space->now;
        last_moved = greater(last_moved, member->last_moved);
    }
    const double delay =
        (component->is_sunk ? STUCK_DELAY : SLEEP_DELAY) * component->pile->full_step;
    return component->driven == NO_ID && space->now >= component->pile->next_sleep &&
           !gathers_speed(component) && space->now - last_moved > delay && !glides(component) &&
           !is_timed(component);
}
