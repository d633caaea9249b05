#include "physics/islands/pile_step.h"

#include "physics/collision/narrowphase.h"
#include "physics/contacts/forces.h"
#include "physics/islands/mode.h"

/* As shares of the smaller radius: the gap within which a pair is a contact, and the overlap that
 * is left alone. */
static const double SPECULATIVE_MARGIN = 0.08;
static const double SLOP = 0.007;
/* A gap that will stay wider than this for two steps is not worth solving for. */
static const double OUT_OF_REACH = 0.045;
/* In a pile, a contact that bears a load counts as closed up to this gap. Without that the solver's
 * own small errors would keep opening and shutting contacts, and the pile would never be still. */
static const double PLAY = 0.012;

static uint32_t find_root(Node *nodes, uint32_t member)
{
    while (nodes[member].root != member)
        member = nodes[member].root = nodes[nodes[member].root].root;
    return member;
}

static void unite(Node *nodes, uint32_t a, uint32_t b)
{
    a = find_root(nodes, a);
    b = find_root(nodes, b);
    nodes[a > b ? a : b].root = a < b ? a : b;
}

static double friction_for(const PileStep *step, Id ball, Id other, Vec normal)
{
    const Space *space = step->space;
    const double kinetic = pair_surface(space, ball, other).friction;
    if (space->forcing.count == 0 && !is_fixture(other)) /* then there is no other kind */
        return kinetic;
    const Vec slip =
        carom_sub(body_of(space, ball)->velocity,
                  motion_or_ground(space, body_behind(space, other), space->now).velocity);
    return fabs(carom_cross(normal, slip)) <= CREEP_SPEED * pile_in(step)->threshold
               ? pair_static_friction(space, ball, other)
               : kinetic;
}

/* A gap may close by the next step, and an overlap gives no speed. */
static void add_contact(PileStep *step, uint32_t index, Id other, const Gap *gap, double size)
{
    Pile *pile = pile_in(step);
    const Member *member = &pile->members.items[index];
    if (!is_fixture(other)) {
        unite(step->nodes.items, index, dynamics_of(step->space, other)->member);
        step->nodes.items[index].touches++;
        step->nodes.items[dynamics_of(step->space, other)->member].touches++;
    }
    step->nodes.items[index].sunk |= gap->width < -SUNK * size;
    if (gap->speed < -pile->threshold)
        return; /* it will be an impact, and rebound */
    if (gap->width + lesser(2 * gap->speed * pile->step, 0) > OUT_OF_REACH * size)
        return;

    Contact contact = {.other = other,
                       .flat = gap->flat,
                       .normal = gap->normal,
                       .excess = -gap->width - SLOP * size,
                       .friction = friction_for(step, member->body, other, gap->normal)};
    static const Contact NONE = {.other = NO_ID};
    const Contact *old = &NONE;
    for (size_t i = 0; i < member->contact_count; i++) {
        const Contact *next = &pile->old_contacts.items[member->first_contact + i];
        old = next->other == other ? next : old;
    }
    contact.normal_force = old->normal_force;
    /* Static friction that has given way must not live on where nothing is solved for. */
    contact.friction_force = contact.friction > 0 ? old->friction_force : 0;
    const bool has_play = pile->was_asleep || (contact.normal_force > 0 && !pile_is_small(pile));
    const double play = has_play ? PLAY * size : 0;
    /* Sliding over a curve opens the gap. Left open, that would lift the load for nothing. */
    const double opening = clamp(gap->centripetal * square(pile->step), 0, play);
    contact.target = -greater(pile_room(pile, gap->width, gap->speed) - play,
                              lesser(opening, greater(gap->width, 0))) /
                     pile->step;
    SPACE_PUSH(step->space, pile->contacts, contact);
}

/* Two plain members, both at the present time: nearly every pair in a pile. */
static inline bool is_contact_to_keep(const PileStep *step, uint32_t index, const Body *body,
                                      Id other)
{
    const Body *other_body = body_of(step->space, other);
    const Vec offset = carom_sub(body->position, other_body->position);
    const double reach = body->radius + other_body->radius +
                         SPECULATIVE_MARGIN * lesser(body->radius, other_body->radius);
    return (unsigned)(carom_dot(offset, offset) < square(reach)) &
           (unsigned)(dynamics_of(step->space, other)->member < index);
}

static void add_plain_contact(PileStep *step, uint32_t index, const Body *body, Id other)
{
    const Body *other_body = body_of(step->space, other);
    const Vec offset = carom_sub(body->position, other_body->position);
    const double distance = carom_length(offset);
    Gap gap = {.normal = carom_div(offset, distance),
               .width = distance - (body->radius + other_body->radius)};
    const Vec velocity = carom_sub(body->velocity, other_body->velocity);
    gap.speed = carom_dot(velocity, gap.normal);
    gap.centripetal = square(carom_cross(velocity, gap.normal)) / distance;
    add_contact(step, index, other, &gap, lesser(body->radius, other_body->radius));
}

/* A hollow wall turns a ball all through the step. With the normal of the step's start, the ball
 * would sink in, and gain energy each time that it was lifted out. With that of the middle, and
 * leaving along the wall as it lies at the end, it neither sinks nor gains. */
static void follow_hollow(Pile *pile, Contact *contact, const Pair *pair, const Gap *gap)
{
    const Vec ahead =
        carom_add_scaled(pair->motion.position, pair->motion.velocity, pile->step / 2);
    contact->normal = carom_normalise(carom_sub(gap->centre, ahead));
    contact->target -= gap->centripetal * pile->step / 2;
    pile->is_in_hollow = true;
}

/* The larger of two piles takes in the other at its own step. Until then, impacts part them. */
static bool take_in(PileStep *step, Id member, Id body)
{
    const Pile *its = pile_of(step->space, body);
    if (its && its->members.count > pile_in(step)->members.count)
        return false;
    mode_join_pile(step->ledger, body, member);
    return true;
}

static void try_pair(PileStep *step, uint32_t index, Id other, Neighbours neighbours)
{
    const Space *space = step->space;
    const Id ball = step->nodes.items[index].body;
    if (!is_fixture(other) && dynamics_of(space, other)->member > index)
        return;
    const Pair pair = pair_of(space, ball, other);
    const Gap gap = pair_gap(&pair);
    if (pair.ignored || gap.width >= SPECULATIVE_MARGIN * pair.size ||
        pair_is_hidden(space, &pair, &gap, neighbours) ||
        (pair.fixture && dynamic_behind(space, other) != NO_ID &&
         !take_in(step, ball, pair.fixture->carrier)))
        return;
    Pile *pile = pile_in(step);
    const size_t before = pile->contacts.count;
    add_contact(step, index, other, &gap, pair.size);
    if (gap.side < 0 && pile->contacts.count > before)
        follow_hollow(pile, &pile->contacts.items[before], &pair, &gap);
}

/* A sleeper or a pile near a member comes in, and so does a ball that leans on it. Each is then a
 * member that is still to be surveyed, so a whole stack comes in at one step. */
static void consider_outsider(PileStep *step, Id ball, Id other)
{
    const Space *space = step->space;
    const Motion motion = motion_of(space, other);
    const Vec offset = carom_sub(body_of(space, ball)->position, motion.position);
    const double radii = body_of(space, ball)->radius + body_of(space, other)->radius;
    if (carom_dot(offset, offset) > square((1 + SPECULATIVE_MARGIN) * radii))
        return;
    const Pair pair = pair_of(space, ball, other);
    const Gap gap = pair_gap(&pair);
    const double press = carom_dot(motion.acceleration, gap.normal);
    /* A large pile may be pushing on it, which only a solution would show. */
    const double least = (pile_is_small(pile_in(step)) ? 1 : -1) *
                         (ACCELERATION_NOISE * pair.acceleration_scale + DBL_MIN);
    const bool leans = pair_touches(&pair, &gap) && press > least &&
                       fabs(gap.speed) <= pair_resting_speed(&pair, greater(press, 0));
    if (is_in_pile(space, other) ? !pair.ignored && gap.width < SPECULATIVE_MARGIN / 2 * pair.size
                                 : leans)
        take_in(step, ball, other);
}

/* A mover has no neighbours, and would be moved further and further into a ball outside the pile.
 */
static void take_in_under(PileStep *step, Id mover, Id face)
{
    Space *space = step->space;

    for (Id ball = 0; ball < space->bodies.count; ball++) {
        if (!is_ball(space, ball) || pile_of(space, ball) == pile_in(step))
            continue;
        const Pair pair = pair_of(space, ball, face);
        if (!pair.ignored && pair_gap(&pair).width < -SUNK * pair.size)
            take_in(step, mover, ball);
    }
    space->cost += space->bodies.count;
}

static void find_contacts(PileStep *step, uint32_t index)
{
    const Space *space = step->space;
    const Id ball = pile_in(step)->members.items[index].body;
    const Body *body = body_of(space, ball);
    const Neighbours neighbours = neighbours_find(step->grid, ball);
    SPACE_PUSH(step->space, step->nodes, (Node){neighbours, ball, index, .next = NO_MEMBER});
    if (body->is_mover)
        EACH_CARRIED (wall, space, ball)
            take_in_under(step, ball, wall);
    const size_t first = pile_in(step)->contacts.count;
    bool exposed = body->has_initial_gap || space->movers.count > 0;
    /* Which plain pairs touch is a coin toss, so they are moved to the front without a branch. */
    Id *others = &step->grid->neighbours.items[neighbours.first];
    size_t plain = 0;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = others[i];
        if (!is_fixture(other) && (body_of(space, other)->mode != MODE_PILE ||
                                   dynamics_of(space, other)->pile != step->pile)) {
            exposed = true;
            consider_outsider(step, ball, other);
        } else if (is_fixture(other) || body->has_initial_gap) {
            try_pair(step, index, other, neighbours);
        } else {
            others[i] = others[plain];
            others[plain] = other;
            plain += is_contact_to_keep(step, index, body, other);
        }
    }
    for (size_t i = 0; i < plain; i++)
        add_plain_contact(step, index, body, others[i]);
    step->nodes.items[index].exposed = exposed;
    Member *member = &pile_in(step)->members.items[index];
    member->first_contact = (uint32_t)first;
    member->contact_count = (uint32_t)(pile_in(step)->contacts.count - first);
}

typedef struct {
    PileStep *step;
    uint32_t index;
} Uniting;

static void unite_with(void *context, Id body)
{
    const Uniting *with = context;
    if (is_dynamic(with->step->space, body))
        unite(with->step->nodes.items, with->index, dynamics_of(with->step->space, body)->member);
}

/* Contacts between balls have been united already. This adds links and pistons, and then threads
 * each component into a list. */
static void find_components(PileStep *step)
{
    const Space *space = step->space;
    Node *nodes = step->nodes.items;
    const uint32_t count = (uint32_t)step->nodes.count;
    for (uint32_t i = 0; i < count && space->forcing.count > 0; i++) {
        const Member *member = &pile_in(step)->members.items[i];
        Uniting with = {step, i};
        space_visit_partners(space, member->body, unite_with, &with);
        EACH_CONTACT (contact, pile_in(step), member)
            if (is_fixture(contact->other))
                unite_with(&with, body_behind(space, contact->other));
    }
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t root = find_root(nodes, i);
        nodes[i].root = root;
        if (root != i) {
            nodes[i].next = nodes[root].next;
            nodes[root].next = i;
        }
    }
}

/* For a pile whose members are up to date. Fills in the step's nodes. */
static void pile_contacts_find(PileStep *step)
{
    Pile *pile = pile_in(step);
    const ContactList spare = pile->old_contacts;
    pile->old_contacts = pile->contacts;
    pile->contacts = spare;
    pile->contacts.count = step->nodes.count = step->grid->neighbours.count = 0;
    pile->is_stepping = true;
    pile->is_in_hollow = false;
    for (uint32_t i = 0; i < pile->members.count; i++)
        find_contacts(step, i);
    pile->is_stepping = false;
    pile->old_contacts.count = 0;
    find_components(step);
}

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
    for (uint32_t i = 0; i < step->nodes.count; i++) {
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
            dynamics_of(space, node->body)->member = (uint32_t)kept;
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
    pile->next_step = space->now + pile->step;

    solve_components(step);
    tidy_up(step);
}

bool pile_step_is_calm(const Space *space, const Node *node)
{
    const Pile *pile = pile_of(space, node->body);
    if (!pile || node->exposed || node->shifted || node->sunk)
        return false;
    const double speed =
        manhattan_length(body_of(space, node->body)->velocity) +
        manhattan_length(dynamics_of(space, node->body)->acceleration) * pile->step / 2;
    return 2 * speed <= pile->threshold &&
           2 * speed * pile->step <= (MAX_PENETRATION - SUNK) * pile->least_radius;
}
