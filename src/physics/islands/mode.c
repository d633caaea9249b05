#include "physics/islands/mode.h"

#include "physics/contacts/component.h"
#include "physics/contacts/slide.h"
#include "physics/forces/expansion.h"
#include "physics/islands/progress.h"
#include "physics/islands/projection.h"
#include "physics/series/step.h"

/* In steps: how long a member stays in a pile after it last needed to. */
static const double LEAVE_DELAY = 6;

/* Every change of mode starts from flight, with the books up to date. */
static void set_flying(Ledger *ledger, Id id)
{
    Space *space = ledger->space;
    Body *body = body_of(space, id);
    assert(is_dynamic(space, id));
    ledger_clear_loads(ledger, id);
    if (body->mode == MODE_SERIES) {
        assert(!path_of(space, id)->is_current);
        path_of(space, id)->next = space->spare_path;
        space->spare_path = dynamics_of(space, id)->path;
    } else if (is_in_pile(space, id)) {
        ledger->lost -= forces_stored_energy(space, id); /* see add_to_pile */
    }
    body->mode = MODE_FLYING;
    ledger_set_acceleration(ledger, id, dynamics_of(space, id)->free_acceleration);
}

void mode_choose_alone(Ledger *ledger, Id ball, Neighbours neighbours)
{
    Body *body = body_of(ledger->space, ball);
    if (body->mode != MODE_FLYING && body->mode != MODE_SLIDING)
        set_flying(ledger, ball);
    if (!vec_is_zero(dynamics_of(ledger->space, ball)->free_acceleration) && !body->needs_path &&
        slide_find_support(ledger, ball, neighbours))
        body->mode = MODE_SLIDING;
    else if (body->mode == MODE_SLIDING)
        set_flying(ledger, ball);
}

void mode_release(Ledger *ledger, Id body)
{
    assert(body_of(ledger->space, body)->mode != MODE_ASLEEP);
    if (pile_of(ledger->space, body))
        pile_remove(ledger->space, body);
    set_flying(ledger, body);
}

void mode_set_placed(Space *space, Id body, bool is_placed)
{
    const Mode placed = dynamics_of(space, body)->mass < INFINITY ? MODE_FLYING : MODE_DRIVEN;
    body_of(space, body)->mode = (uint8_t)(is_placed ? placed : MODE_ABSENT);
}

/* Series */

static void give_path(Ledger *ledger, Id id)
{
    Space *space = ledger->space;
    if (body_of(space, id)->mode == MODE_SERIES)
        return;
    const uint32_t index = space_new_path(space);
    set_flying(ledger, id);
    space->paths.items[index] =
        (Path){.end = space->now, .leader = NO_ID, .next = id, .first_reaction = NO_LOAD};
    dynamics_of(space, id)->path = index;
    body_of(space, id)->mode = MODE_SERIES;
    body_of(space, id)->falling = false;
}

static bool follow_series(Island *island)
{
    SeriesStep step = step_find(island);
    bool is_solved = true;
    while (is_solved && island->is_projected && step_must_repeat(island, step)) {
        is_solved = reactions_find(island) && project(island);
        step = is_solved ? step_find(island) : step;
    }
    is_solved = is_solved && step_can_be_taken(island, &step);
    island->series.ties = (Ties){.count = 0};
    if (!is_solved)
        return false;
    EACH_PARTICLE (particle, &island->series)
        if (particle->inverse_mass > 0)
            give_path(island->ledger, particle->body);
    paths_store(island, step);
    return true;
}

static bool is_pile(const Island *island)
{
    return island->meets_pile || mode_is_pile(gather_size(island));
}

/* Rounding loses the mass of a body that links hold between much heavier things. */
static void stop_if_links_cannot_carry(const Island *island)
{
    const System *system = island->system;
    const double least = LEAST_LINKED_SHARE * system_squeezing_mass(system);
    EACH_PARTICLE (particle, &island->series) {
        size_t ties = 0;
        EACH_LINK (link, island->space, particle->body)
            ties += link_is_rigid(link) && link->kind != LINK_PULLEY ? link->leg_count : 0;
        if (ties > 1 && particle->inverse_mass * least > 1 &&
            !is_mover(island->space, particle->body))
            space_stop(island->space, particle->body, CAROM_MASS_RATIO);
    }
}

/* False if it proves to be a pile, or its forces have no answer. */
static bool gather_and_solve(Island *island, Id seed)
{
    const Pivoting *pivoting = island->pivoting;
    gather_from(island, seed);
    bool is_ill_conditioned = false;
    do {
        if (is_pile(island))
            return false;
        const bool is_solved = reactions_find(island);
        is_ill_conditioned = pivoting->is_singular || pivoting->least_pivot < LEAST_MASS_SHARE;
        if (is_ill_conditioned)
            stop_if_links_cannot_carry(island);
        if (!is_solved)
            return false;
    } while (gather_pressing(island));
    island->has_extreme_mass_ratio = is_ill_conditioned && gather_size(island).contacts > 0 &&
                                     system_limit_masses(island->system);
    return !island->has_extreme_mass_ratio;
}

static bool is_alone(const Island *island)
{
    size_t supports = 0;
    EACH_CONSTRAINT (active, island) {
        if (!active->constraint.is_flat)
            return false;
        supports += is_closed(island, active) &&
                    active->load.x > system_impulse_for(island->system, row_of(island, active),
                                                        island_noise(island));
    }
    return supports <= 1 && island->series.particles.count == 2 &&
           !body_of(island->space, island->series.particles.items[1].body)->needs_path;
}

static bool add_backlog(const Island *island, double work)
{
    bool has_jammed = false;
    EACH_PARTICLE (particle, &island->series)
        if (particle->inverse_mass > 0)
            has_jammed |= progress_add_backlog(island->space, particle->body, work,
                                               island->rate + island->series.rate);
    return has_jammed;
}

static CaromApproximationCause cause_of_jam(const Island *island, bool is_behind)
{
    if (island->has_extreme_mass_ratio)
        return CAROM_SQUEEZED;
    if (is_behind)
        return CAROM_ENDLESS_EVENTS;
    EACH_CONSTRAINT (active, island)
        if (is_resistance(active) || active->constraint.static_friction > 0)
            return CAROM_FRICTION_PARADOX;
    return CAROM_FLAT_LINKAGE;
}

void mode_stop_if_light(Space *space, Id body)
{
    bool has_inertia = !is_massless(space, body);
    EACH_LINK (link, space, body)
        has_inertia |= link_is_lever(link);
    if (!has_inertia)
        space_stop(space, body, CAROM_UNBALANCED);
}

/* Contact steps cannot stand in for a formula that switches without end, or for a light ball. */
static bool stops_for_jam(const Island *island, bool is_behind)
{
    Space *space = island->space;
    EACH_PARTICLE (particle, &island->series)
        if (is_behind && body_of(space, particle->body)->mode == MODE_SERIES &&
            path_of(space, particle->body)->end <= space->now)
            space_stop_for_formula(space, path_of(space, particle->body)->limiter, CAROM_TOO_STIFF);
    EACH_PARTICLE (particle, &island->series)
        mode_stop_if_light(space, particle->body);
    return space->fault != CAROM_OK;
}

void mode_choose(Island *island, Id seed)
{
    const bool is_solved = gather_and_solve(island, seed);
    if (is_solved && is_alone(island)) {
        mode_choose_alone(island->ledger, seed, neighbours_find(island->grid, seed));
        return;
    }
    const double work = (double)island->series.particles.count - 1;
    const bool is_behind = is_solved && add_backlog(island, work);
    if (island->space->fault != CAROM_OK ||
        (is_solved && !is_behind && project(island) && follow_series(island)))
        return;
    const bool is_jam = !is_pile(island);
    if (is_jam && stops_for_jam(island, is_behind))
        return;
    if (is_jam)
        add_backlog(island, PENALTY);
    EACH_PARTICLE (particle, &island->series) {
        if (is_jam || island->has_extreme_mass_ratio)
            space_note_approximation(island->space, particle->body,
                                     cause_of_jam(island, is_behind));
        if (particle->inverse_mass > 0 && is_jam)
            mode_jam(island->ledger, particle->body, seed, island->rate);
        else if (particle->inverse_mass > 0)
            mode_join_pile(island->ledger, particle->body, seed);
    }
}

void mode_preview(Island *island, Id seed)
{
    if (gather_and_solve(island, seed) && !is_alone(island))
        follow_series(island);
}

/* Piles */

typedef struct {
    Ledger *ledger;
    uint32_t pile;
} Destination;

/* Returns the next body of its sleeping island or its series, which is a ring, or else NO_ID. */
static Id add_to_pile(const Destination *to, Id id)
{
    Space *space = to->ledger->space;
    Body *body = body_of(space, id);
    const bool was_asleep = body->mode == MODE_ASLEEP;
    Id next = was_asleep ? dynamics_of(space, id)->next_asleep : NO_ID;
    if (body->mode == MODE_SERIES) {
        next = path_of(space, id)->next;
        ledger_dissolve_body(to->ledger, id);
        set_flying(to->ledger, id);
    }
    ledger_catch_up(to->ledger, id);
    if (body->is_point) /* a pile lets its balls overlap, and this one would pass through */
        space_stop(space, id, CAROM_POINT_IN_PILE);
    pile_add(space, to->pile, id);
    /* In a pile, the work of springs is booked as lost, like that of contacts. So whatever they
     * store is counted against that. */
    if (!was_asleep)
        to->ledger->lost += forces_stored_energy(space, id);
    body->mode = MODE_PILE;
    dynamics_of(space, id)->backlog = 0;
    pile_disturb(space, id);
    if (was_asleep || body->needs_path)
        pile_step_by(space, &space->piles.items[to->pile], space->now);
    return next;
}

static void bring_in(void *context, Id body)
{
    const Destination *to = context;
    const Space *space = to->ledger->space;
    if (pile_of(space, body) && dynamics_of(space, body)->pile != to->pile)
        pile_merge(to->ledger, to->pile, dynamics_of(space, body)->pile);
    while (is_dynamic(space, body) && !pile_of(space, body))
        body = add_to_pile(to, body);
}

void mode_join_pile(Ledger *ledger, Id body, Id other)
{
    Space *space = ledger->space;
    const Pile *own = pile_of(space, body);
    const Pile *its = pile_of(space, other);
    /* The larger takes in the smaller. */
    const Id host = !own || (its && its->members.count >= own->members.count) ? other : body;
    assert(host == other || !its || !its->is_stepping);
    Destination to = {ledger, own || its ? dynamics_of(space, host)->pile : pile_create(space)};
    size_t next = space->piles.items[to.pile].members.count;
    bring_in(&to, body);
    bring_in(&to, other);
    for (; next < space->piles.items[to.pile].members.count; next++)
        space_visit_partners(space, space->piles.items[to.pile].members.items[next].body, bring_in,
                             &to);
}

void mode_jam(Ledger *ledger, Id body, Id other, double rate)
{
    const Space *space = ledger->space;
    const double backlog = greater(dynamics_of(space, body)->backlog, PENALTY);
    mode_join_pile(ledger, body, other);
    if (rate == 0)
        return;
    Member *member = &pile_of(space, body)->members.items[dynamics_of(space, body)->member];
    member->stays_until = greater(member->stays_until, space->now + backlog / ALLOWANCE / rate);
}

void mode_sleep(const Component *component)
{
    Ledger *ledger = component->ledger;
    EACH_MEMBER (i, component) {
        const Node *node = &component->nodes[i];
        ledger_trim_velocity(ledger, node->body, (Vec){0, 0});
        ledger_set_acceleration(ledger, node->body, (Vec){0, 0});
        body_of(ledger->space, node->body)->mode = MODE_ASLEEP;
        dynamics_of(ledger->space, node->body)->next_asleep =
            component->nodes[node->next != NO_MEMBER ? node->next : component->root].body;
    }
}

bool mode_review(const Component *component)
{
    const Space *space = component->ledger->space;
    if (sleep_is_due(component)) {
        mode_sleep(component);
        return false;
    }
    IslandSize size = {0, component->contacts, component->is_branched,
                       component->solver->system.is_limited};
    EACH_MEMBER (i, component)
        size.loose += is_loose(space, component->nodes[i].body);

    /* What is small enough goes back to exact motion as a whole. From what is not, a ball may leave
     * by itself, unless there are links. */
    const double lately = space->now - LEAVE_DELAY * component->pile->step;
    bool all_leave = !mode_is_heap(size) && !component->is_sunk && !component->is_stretched;
    EACH_MEMBER (i, component)
        all_leave &= member_of(component, i)->stays_until <= lately;
    EACH_MEMBER (i, component) {
        const Member *member = member_of(component, i);
        if (all_leave || (size.loose == component->size &&
                          greater(member->last_needed, member->stays_until) < lately))
            mode_choose_alone(component->ledger, member->body, component->nodes[i].neighbours);
    }
    return mode_is_heap(size);
}
