#include "physics/islands/pile_step.h"

#include "physics/contacts/forces.h"
#include "physics/islands/mode.h"

enum { MOST_SWEEP_FACTOR = 4 };

/* In full steps: how often sleep is considered. */
static const double SLEEP_INTERVAL = 10;

/* How many steps with a deep overlap raise the sweep factor by one. */
static const double STEPS_TO_ADD_SWEEPS = 900;

/* A component that is a pile in its own right goes on at its own pace. */
static void split_off(PileStep *step, const Component *component)
{
    Space *space = step->space;
    const uint32_t index = pile_create(space);
    if (index == NO_PILE)
        return;
    const Pile *from = pile_in(step);
    Pile *pile = &space->piles.items[index];
    *pile = *from;
    pile->was_asleep = false;
    ARRAY_DISOWN(pile->members);
    ARRAY_DISOWN(pile->contacts);
    ARRAY_DISOWN(pile->old_contacts);
    EACH_MEMBER (i, component)
        if (pile_of(space, component->nodes[i].body))
            pile_adopt(space, index, from, from->members.items[i]);
    if (pile->members.count == 0)
        pile_destroy(space, index);
}

static void solve_components(PileStep *step)
{
    bool has_one = false;
    for (uint32_t i = 0; i < step->nodes.count && !step->space->out_of_memory; i++) {
        if (step->nodes.items[i].root != i)
            continue;
        Component component = {step->ledger, step->solver, pile_in(step), step->nodes.items,
                               .root = i};
        component_survey(&component);
        if (component.driven != NO_ID)
            SPACE_PUSH(step->space, step->driven, component.driven);
        if (component.pile->was_asleep) {
            if (contact_forces_hold(&component))
                mode_sleep(&component);
            else /* it wakes at the first event, so that the saved moment reads as it was */
                component.pile->next_step = step->space->now;
            continue;
        }
        if (!contact_forces_solve(&component) || !mode_review(&component))
            continue;
        if (has_one)
            split_off(step, &component);
        has_one = true;
    }
}

/* Keeps the grid right for those that were shifted, and drops those that have gone. */
static void tidy_up(PileStep *step)
{
    Space *space = step->space;
    Pile *pile = pile_in(step);
    size_t kept = 0;
    bool is_sunk = false;
    for (size_t i = 0; i < step->nodes.count; i++) {
        Node *node = &step->nodes.items[i];
        is_sunk |= node->sunk;
        if (node->shifted && grid_room_in_cell(step->grid, body_of(space, node->body)) < 0) {
            grid_relocate(step->grid, node->body);
            node->neighbours = neighbours_find(step->grid, node->body);
        }
        if (pile_of(space, node->body) == pile) {
            traits_of(space, node->body)->member = (uint32_t)kept;
            pile->members.items[kept++] = pile->members.items[i];
        }
    }
    pile->members.count = kept;
    pile->was_asleep = false;
    /* Deep overlaps that outlast a landing show that the solver needs more sweeps. */
    pile->sweep_factor =
        clamp(pile->sweep_factor + (is_sunk ? 1 : -1) / STEPS_TO_ADD_SWEEPS, 0, MOST_SWEEP_FACTOR);
    if (space->now >= pile->next_sleep)
        pile->next_sleep = space->now + SLEEP_INTERVAL * pile->full_step;
    if (kept == 0)
        pile_destroy(space, step->pile);
}

void pile_step_take(PileStep *step, uint32_t index)
{
    Space *space = step->space;
    Pile *pile = &space->piles.items[step->pile = index];
    for (size_t i = 0; i < pile->members.count; i++)
        ledger_catch_up(step->ledger, pile->members.items[i].body);
    pile_choose_step(space, pile);

    step->driven.count = 0;
    pile_contacts_find(step);
    if (space->out_of_memory)
        return;
    pile->next_step = space->now + pile->step;

    solve_components(step);
    if (!space->out_of_memory)
        tidy_up(step);
}

bool pile_step_is_calm(const Space *space, const Node *node)
{
    const Pile *pile = pile_of(space, node->body);
    if (!pile || node->exposed || node->shifted || node->sunk)
        return false;
    const double speed =
        manhattan_length(body_of(space, node->body)->velocity) +
        manhattan_length(traits_of(space, node->body)->acceleration) * pile->step / 2;
    return 2 * speed <= pile->threshold &&
           2 * speed * pile->step <= (MAX_PENETRATION - SUNK) * pile->least_radius;
}
