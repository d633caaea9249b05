#include "physics/contacts/step.h"

#include "physics/collision/joints.h"
#include "physics/contacts/forces.h"
#include "physics/contacts/slide.h"

/* As shares of the smaller radius: the gap within which a pair is a contact, the overlap that is
 * left alone, and the overlap that keeps a ball awake. */
static const double SPECULATIVE_MARGIN = 0.08;
static const double SLOP = 0.007;
static const double SUNK = 0.0095;
/* A gap that will stay wider than this for two steps is not worth solving for. */
static const double OUT_OF_REACH = 0.045;
/* In a pile, a contact that bears a load counts as closed up to this gap. Without that the solver's
 * own small errors would keep opening and shutting contacts, and the pile would never be still. */
static const double PLAY = 0.012;

/* In full steps: how often sleep is considered. */
static const double SLEEP_INTERVAL = 10;

/* How many steps with a deep overlap raise the sweep factor by one. */
static const double STEPS_TO_ADD_SWEEPS = 900;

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

/* A gap may close by the next step, and an overlap gives no speed. */
static double target_speed(const RestingSet *resting, const Gap *gap, double size, bool loaded)
{
    const double play = loaded && !resting_is_small(resting) ? PLAY * size : 0;
    return -greater(resting_room(resting, gap->width, gap->speed) - play, 0) / resting->step;
}

static double friction_for(const Space *space, Id ball, Id other, Vec normal)
{
    if (space->extras.count > 0) {
        const Vec slip =
            carom_sub(body_of(space, ball)->velocity,
                      motion_or_ground(space, body_behind(space, other), space->now).velocity);
        if (fabs(carom_cross(normal, slip)) <= CREEP_SPEED * space->restitution_threshold)
            return pair_static_friction(space, ball, other);
    }
    return pair_surface(space, ball, other).friction;
}

static void add_contact(ContactStep *step, uint32_t index, Id other, const Gap *gap, double size)
{
    RestingSet *resting = step->resting;
    const Member *member = &resting->members.items[index];
    if (!is_fixture(other))
        unite(step->nodes.items, index, traits_of(step->space, other)->member);
    step->nodes.items[index].sunk |= gap->width < -SUNK * size;
    if (gap->speed < -step->space->restitution_threshold)
        return; /* it will be an impact, and rebound */

    if (gap->width + lesser(2 * gap->speed * resting->step, 0) > OUT_OF_REACH * size)
        return;

    Contact contact = {.other = other,
                       .flat = gap->flat,
                       .normal = gap->normal,
                       .excess = -gap->width - SLOP * size,
                       .friction = friction_for(step->space, member->ball, other, gap->normal)};
    for (size_t i = 0; i < member->contact_count; i++) {
        const Contact *old = &step->old_contacts.items[member->first_contact + i];
        if (old->other == other) {
            contact.normal_force = old->normal_force;
            /* Static friction that has given way must not live on where nothing is solved for. */
            contact.friction_force = contact.friction > 0 ? old->friction_force : 0;
        }
    }
    contact.target = target_speed(resting, gap, size, contact.normal_force > 0);
    SPACE_PUSH(step->space, resting->contacts, contact);
}

/* Two plain members, both at the present time: nearly every pair in a pile. */
static inline bool is_contact_to_keep(const ContactStep *step, uint32_t index, const Body *body,
                                      Id other)
{
    const Body *other_body = body_of(step->space, other);
    const Vec offset = carom_sub(body->position, other_body->position);
    const double reach = body->radius + other_body->radius +
                         SPECULATIVE_MARGIN * lesser(body->radius, other_body->radius);
    return (unsigned)(carom_dot(offset, offset) < square(reach)) &
           (unsigned)(traits_of(step->space, other)->member < index);
}

static void add_plain_contact(ContactStep *step, uint32_t index, const Body *body, Id other)
{
    const Body *other_body = body_of(step->space, other);
    const Vec offset = carom_sub(body->position, other_body->position);
    const double distance = carom_length(offset);
    Gap gap = {.normal = carom_div(offset, distance),
               .width = distance - (body->radius + other_body->radius)};
    gap.speed = carom_dot(carom_sub(body->velocity, other_body->velocity), gap.normal);
    add_contact(step, index, other, &gap, lesser(body->radius, other_body->radius));
}

static void try_pair(ContactStep *step, uint32_t index, Id other, Neighbours neighbours)
{
    if (!is_fixture(other) && traits_of(step->space, other)->member > index)
        return;
    const Pair pair = pair_of(step->space, step->resting->members.items[index].ball, other);
    const Gap gap = pair_gap(&pair);
    if (pair.ignored || gap.width >= SPECULATIVE_MARGIN * pair.size ||
        pair_is_hidden(step->space, &pair, &gap, neighbours))
        return;
    if (pair.fixture && dynamic_behind(step->space, other) != NO_ID)
        resting_join(step->resting, pair.fixture->carrier);
    if (!step->space->out_of_memory)
        add_contact(step, index, other, &gap, pair.size);
}

/* A sleeper near a member wakes, and a ball that leans on it joins. Either is then a member that is
 * still to be surveyed, so a whole stack comes in at one step. */
static void take_in(ContactStep *step, Id ball, Id other)
{
    const Space *space = step->space;
    const Motion motion = motion_of(space, other);
    const bool is_asleep = body_of(space, other)->mode == MODE_ASLEEP;
    const Vec offset = carom_sub(body_of(space, ball)->position, motion.position);
    const double radii = body_of(space, ball)->radius + body_of(space, other)->radius;
    if (carom_dot(offset, offset) > square((1 + SPECULATIVE_MARGIN) * radii))
        return;
    const Pair pair = pair_of(space, ball, other);
    const Gap gap = pair_gap(&pair);
    const double press = carom_dot(motion.acceleration, gap.normal);
    const bool leans = pair_touches(&pair, &gap) &&
                       press > ACCELERATION_NOISE * pair.acceleration_scale &&
                       fabs(gap.speed) <= pair_resting_speed(&pair, &gap, press);
    if (is_asleep ? !pair.ignored && gap.width < SPECULATIVE_MARGIN / 2 * pair.size : leans)
        resting_join(step->resting, other);
}

/* A piston has no neighbours, and would be eased further and further into a ball outside the set.
 */
static void take_in_under_piston(ContactStep *step, Id piston)
{
    Space *space = step->space;
    const Id face = space->movers.items[piston - space->ball_count].first_fixture;
    for (Id ball = 0; ball < space->ball_count && !fixture_of(space, face)->gone; ball++) {
        if (is_in_pile(space, ball))
            continue;
        const Pair pair = pair_of(space, ball, face);
        if (!pair.ignored && pair_gap(&pair).width < -SUNK * pair.size)
            resting_join(step->resting, ball);
    }
    space->work += space->ball_count;
}

static void find_contacts(ContactStep *step, uint32_t index)
{
    const Id ball = step->resting->members.items[index].ball;
    const Body *body = body_of(step->space, ball);
    const Neighbours neighbours = neighbours_find(step->grid, ball);
    const Node node = {.neighbours = neighbours, .root = index, .next = NO_MEMBER};
    if (!SPACE_PUSH(step->space, step->nodes, node))
        return;
    if (is_carrier(step->space, ball))
        take_in_under_piston(step, ball);
    const size_t first = step->resting->contacts.count;
    bool exposed = body->has_initial_gap || step->space->movers.count > 0;
    /* Which plain pairs touch is a coin toss, so they are moved to the front without a branch. */
    Id *others = &step->grid->neighbours.items[neighbours.first];
    size_t plain = 0;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = others[i];
        if (!is_fixture(other) && body_of(step->space, other)->mode != MODE_RESTING) {
            exposed = true;
            take_in(step, ball, other);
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
    step->nodes.items[index].exposed |= exposed;
    Member *member = &step->resting->members.items[index];
    member->first_contact = (uint32_t)first;
    member->contact_count = (uint32_t)(step->resting->contacts.count - first);
}

static void unite_with(ContactStep *step, uint32_t index, Id body)
{
    if (is_dynamic(step->space, body))
        unite(step->nodes.items, index, traits_of(step->space, body)->member);
}

/* With what it is linked to or attracted by, and with the pistons that it touches. */
static void unite_linked(ContactStep *step, uint32_t index)
{
    const Space *space = step->space;
    const Member *member = &step->resting->members.items[index];
    EACH_LINK (i, space, member->ball)
        unite_with(step, index, link_other_end(&space->links.items[i], member->ball));
    if (space->attracting.count > 0 && !body_of(space, member->ball)->ghost)
        unite_with(step, index, space->attracting.items[0]);
    for (size_t c = 0; c < member->contact_count && space->movers.count > 0; c++)
        unite_with(step, index, body_behind(space, contact_of(step->resting, member, c)->other));
}

static void solve_islands(ContactStep *step)
{
    Node *nodes = step->nodes.items;
    const uint32_t count = (uint32_t)step->resting->members.count;
    for (uint32_t i = 0; i < count && step->space->extras.count > 0; i++)
        unite_linked(step, i);
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t root = find_root(nodes, i);
        nodes[i].root = root;
        if (root != i) {
            nodes[i].next = nodes[root].next;
            nodes[root].next = i;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (nodes[i].root == i)
            forces_solve_island(step->resting, step->solvers, nodes, i);
    if (step->space->now >= step->resting->next_sleep)
        step->resting->next_sleep = step->space->now + SLEEP_INTERVAL * step->resting->full_step;
}

bool step_is_calm(const ContactStep *step, size_t member)
{
    const Id ball = step->resting->members.items[member].ball;
    const Node *node = &step->nodes.items[member];
    const RestingSet *resting = step->resting;
    const double speed =
        rough_length(body_of(step->space, ball)->velocity) +
        rough_length(traits_of(step->space, ball)->acceleration) * resting->step / 2;
    return !node->leaving && !node->exposed && !node->shifted && !node->sunk &&
           2 * speed <= step->space->restitution_threshold &&
           2 * speed * resting->step <= (MAX_PENETRATION - SUNK) * resting->least_radius;
}

/* Deep overlaps that outlast a landing show that the solver needs more sweeps than it is given. */
static void adapt_sweeps(ContactStep *step)
{
    RestingSet *resting = step->resting;
    bool sunk = false;
    for (size_t i = 0; i < resting->members.count; i++)
        sunk |= step->nodes.items[i].sunk;
    resting->sweep_factor =
        clamp(resting->sweep_factor + (sunk ? 1 : -1) / STEPS_TO_ADD_SWEEPS, 0, MOST_SWEEP_FACTOR);
}

void step_finish(ContactStep *step)
{
    RestingSet *resting = step->resting;
    size_t kept = 0;
    for (size_t i = 0; i < resting->members.count; i++) {
        const Member member = resting->members.items[i];
        if (body_of(step->space, member.ball)->mode == MODE_RESTING) {
            traits_of(step->space, member.ball)->member = (uint32_t)kept;
            resting->members.items[kept++] = member;
        }
    }
    resting->members.count = kept;
    if (kept == 0) {
        resting->contacts.count = 0;
        resting->sweep_factor = 0;
        resting->next_step = resting->full_step = resting->least_radius = INFINITY;
    }
}

void step_solve(ContactStep *step)
{
    RestingSet *resting = step->resting;
    for (size_t i = 0; i < resting->members.count; i++)
        ledger_catch_up(step->resting->ledger, resting->members.items[i].ball);
    resting_choose_step(step->resting);

    const ContactList spare = step->old_contacts;
    step->old_contacts = resting->contacts;
    resting->contacts = spare;
    resting->contacts.count = step->nodes.count = step->grid->neighbours.count = 0;
    for (uint32_t i = 0; i < resting->members.count && !step->space->out_of_memory; i++)
        find_contacts(step, i);
    if (step->space->out_of_memory)
        return;

    resting->next_step = step->space->now + resting->step;
    adapt_sweeps(step);
    solve_islands(step);
    for (size_t i = 0; i < resting->members.count; i++) {
        const Id ball = resting->members.items[i].ball;
        Node *node = &step->nodes.items[i];
        if (node->shifted && grid_room_in_cell(step->grid, body_of(step->space, ball)) < 0) {
            grid_remove(step->grid, ball);
            grid_locate(step->grid, ball);
            grid_insert(step->grid, ball);
            node->neighbours = neighbours_find(step->grid, ball);
        }
        if (node->leaving) {
            resting_release(resting, ball);
            slide_settle(step->resting->ledger, ball, node->neighbours);
        }
    }
}
