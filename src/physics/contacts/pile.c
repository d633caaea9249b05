#include "physics/contacts/pile.h"

#include "physics/forces/expansion.h"

/* A full step is at most this share of sqrt(radius / acceleration), which makes it 1/240 s for
 * balls of 0.1 m on Earth. No ball goes further than its radius in one. The same share of the time
 * scale of its springs keeps their energy to 0.02%. */
static const double FULL_STEP = 0.0413;

/* The steps in use are shares of that. */
static const double SMALL_PILE_STEP = 0.125;
static const double LARGE_PILE_STEP = 0.8;

/* As a large pile slows down, its steps grow until its fastest ball goes this share of a radius in
 * one, for as long as that does not deepen its overlaps. They grow by no more than the second
 * figure, or by the third if links, hollow walls or forces that vary must be followed. */
static const double SETTLING_TRAVEL = 1. / 3;
static const double MOST_GROWTH = 5;
static const double MOST_GROWTH_ON_CURVES = 1.5;

/* How far a pair at the threshold closes in a step, in radii. */
static const double THRESHOLD_TRAVEL = 0.035;

uint32_t pile_create(Space *space)
{
    if (space->spare_pile == NO_PILE) {
        SPACE_PUSH(space, space->piles, (Pile){.next_spare = NO_PILE});
        space->spare_pile = (uint32_t)space->piles.count - 1;
    }
    const uint32_t index = space->spare_pile;
    space->spare_pile = space->piles.items[index].next_spare;
    space->piles.items[index] =
        (Pile){.next_step = INFINITY, .full_step = INFINITY, .least_radius = INFINITY};
    return index;
}

void pile_destroy(Space *space, uint32_t index)
{
    Pile *pile = &space->piles.items[index];
    ARRAY_FREE(pile->members);
    ARRAY_FREE(pile->contacts);
    ARRAY_FREE(pile->old_contacts);
    pile->next_spare = space->spare_pile;
    space->spare_pile = index;
}

static double full_step_for(const Space *space, Id id)
{
    const Body *body = body_of(space, id);
    const double acceleration = carom_length(dynamics_of(space, id)->free_acceleration);
    double rate = sqrt(acceleration / body->radius);
    if (body->needs_path)
        rate = greater(rate, forces_probe(space, id, (ProbeRequest){.time = space->now}).rate);
    return 1 / greater(greater(rate / FULL_STEP, manhattan_length(body->velocity) / body->radius),
                       CAROM_SMALLEST);
}

static void include(const Space *space, Pile *pile, Id body)
{
    pile->full_step = lesser(pile->full_step, full_step_for(space, body));
    pile->least_radius = lesser(pile->least_radius, body_of(space, body)->radius);
}

static void derive_step(const Space *space, Pile *pile)
{
    const bool is_small = pile_is_small(pile);
    pile->step = greater((is_small ? SMALL_PILE_STEP : LARGE_PILE_STEP) * pile->full_step,
                         4 * DBL_EPSILON * space->now);
    pile->threshold =
        (is_small ? SMALL_PILE_STEP : 1) * THRESHOLD_TRAVEL * pile_natural_speed(pile);
}

void pile_choose_step(const Space *space, Pile *pile)
{
    pile->full_step = pile->least_radius = INFINITY;
    double fastest = DBL_MIN;
    bool has_curves = pile->is_in_hollow || space->next_drive < INFINITY;
    for (size_t i = 0; i < pile->members.count; i++) {
        const Id body = pile->members.items[i].body;
        include(space, pile, body);
        has_curves |= body_of(space, body)->needs_path;
        fastest = greater(fastest, manhattan_length(body_of(space, body)->velocity));
    }
    for (size_t i = 0; i < space->movers.count && space->next_drive < INFINITY; i++)
        if (spread_of(space, space->movers.items[i].body) > 0 && !has_mass(&space->movers.items[i]))
            pile->full_step = lesser(
                pile->full_step, 2 * FULL_STEP * path_of(space, space->movers.items[i].body)->span);
    derive_step(space, pile);
    if (!pile_is_small(pile) && pile->sweep_factor < 2)
        pile->step *= clamp(SETTLING_TRAVEL * pile->least_radius / (fastest * pile->step), 1,
                            has_curves ? MOST_GROWTH_ON_CURVES : MOST_GROWTH);
}

void pile_step_by(Space *space, Pile *pile, double time)
{
    const Id leader = pile->members.items[0].body;
    pile->next_step = lesser(pile->next_step, time);
    queue_set(&space->queue, leader, lesser(queue_time(&space->queue, leader), pile->next_step));
}

void pile_disturb(Space *space, Id member)
{
    Pile *pile = pile_of(space, member);
    if (!pile_is_small(pile) && full_step_for(space, member) >= pile->full_step / 2)
        return;
    include(space, pile, member);
    derive_step(space, pile);
    pile_step_by(space, pile, space->now);
}

double pile_squeeze(const Space *space, Id id)
{
    const Pile *pile = is_fixture(id) ? NULL : pile_of(space, id);
    if (!pile || pile_is_small(pile))
        return 0;
    const Dynamics *dynamics = dynamics_of(space, id);
    return pile->members.items[dynamics->member].load / mass_scale(space, id) * pile->step;
}

static void append(Space *space, uint32_t index, Member member)
{
    Pile *pile = &space->piles.items[index];
    SPACE_PUSH(space, pile->members, member);
    dynamics_of(space, member.body)->pile = index;
    dynamics_of(space, member.body)->member = (uint32_t)pile->members.count - 1;
}

void pile_add(Space *space, uint32_t index, Id body)
{
    assert(body_of(space, body)->time == space->now);
    append(space, index,
           (Member){.body = body, .stays_until = space->now, .last_moved = space->now});
}

void pile_remove(Space *space, Id body)
{
    Pile *pile = pile_of(space, body);
    pile->members.count--;
    for (uint32_t i = dynamics_of(space, body)->member; i < pile->members.count; i++) {
        pile->members.items[i] = pile->members.items[i + 1];
        dynamics_of(space, pile->members.items[i].body)->member = i;
    }
    if (pile->members.count > 0)
        pile_step_by(space, pile, space->now);
    else
        pile_destroy(space, dynamics_of(space, body)->pile);
}

void pile_adopt(Space *space, uint32_t index, const Pile *from, Member member)
{
    Pile *pile = &space->piles.items[index];
    /* In the middle of a step, the members that are still to come have theirs in the old list. */
    ContactList *contacts = pile->is_stepping ? &pile->old_contacts : &pile->contacts;
    const size_t first = contacts->count;
    EACH_CONTACT (contact, from, &member)
        SPACE_PUSH(space, *contacts, *contact);
    member.first_contact = (uint32_t)first;
    member.contact_count = (uint32_t)(contacts->count - first);
    append(space, index, member);
}

void pile_merge(Ledger *ledger, uint32_t index, uint32_t other)
{
    Space *space = ledger->space;
    Pile *pile = &space->piles.items[index];
    const Pile *from = &space->piles.items[other];
    assert(index != other && !from->is_stepping);
    for (size_t i = 0; i < from->members.count; i++) {
        ledger_catch_up(ledger, from->members.items[i].body);
        pile_adopt(space, index, from, from->members.items[i]);
    }
    pile->full_step = lesser(pile->full_step, from->full_step);
    pile->least_radius = lesser(pile->least_radius, from->least_radius);
    derive_step(space, pile);
    pile_step_by(space, pile, from->next_step);
    pile_destroy(space, other);
}
