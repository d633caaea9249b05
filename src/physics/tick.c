#include "physics/tick.h"

#include "physics/books.h"
#include "physics/island.h"
#include "physics/predict.h"
#include "physics/slide.h"

/* As shares of the smaller radius: the gap within which a pair is a contact, the overlap that is
 * left alone, and the overlap that keeps a ball awake. */
static const double NEAR = 0.08;
static const double SLOP = 0.004;
static const double SUNK = 0.008;
/* A gap that will stay wider than this for two ticks is not worth solving for. */
static const double OUT_OF_REACH = 0.02;
/* In a pile, a contact that bears a load counts as closed up to this gap. Without that the solver's
 * own small errors would keep opening and shutting contacts, and the pile would never be still. */
static const double PLAY = 0.005;
/* The share of an overlap beyond the slop that one tick pushes out. */
static const double PUSH_OUT = 0.15;

/* How many ticks with a deep overlap raise the strain by one. */
static const double STRAIN_TICKS = 400;

static uint32_t find_leader(Place *places, uint32_t member)
{
    while (places[member].leader != member)
        member = places[member].leader = places[places[member].leader].leader;
    return member;
}

static void unite(Place *places, uint32_t a, uint32_t b)
{
    a = find_leader(places, a);
    b = find_leader(places, b);
    places[a > b ? a : b].leader = a < b ? a : b;
}

/* The speed is set by the gap half a tick ahead, which is what braking evenly from the present
 * speed would leave. A gap may close by the next tick, and an overlap is eased out. */
static double target_speed(const Crowd *crowd, const Gap *gap, double size, bool loaded)
{
    const double ahead = gap->width + gap->speed * crowd->tick / 2;
    const double play = loaded && !crowd_is_small(crowd) ? PLAY * size : 0;
    if (ahead >= 0)
        return -greater(ahead - play, 0) / crowd->tick;
    /* In a jam, easing every overlap at once would drive the lightest ball deeper still. */
    const double slop = crowd->was_alarmed ? CROWD_CORE : SLOP;
    return PUSH_OUT * clamp(-ahead - slop * size, 0, CROWD_CORE * size) / crowd->pace;
}

static void add_contact(CaromWorld *world, uint32_t index, Id other, const Gap *gap, double size)
{
    Crowd *crowd = &world->crowd;
    Tick *tick = &world->scratch.tick;
    const Member *member = &crowd->members.items[index];
    if (!is_fixture(other))
        unite(tick->places.items, index, traits_of(world, other)->link);
    tick->places.items[index].sunk |= gap->width < -SUNK * size;
    crowd->is_alarmed |= gap->width < -CROWD_ALARM * size;
    if (gap->speed < -crowd->gentle_speed)
        return; /* it will be an impact, and rebound */

    if (gap->width + lesser(2 * gap->speed * crowd->tick, 0) > OUT_OF_REACH * size)
        return;

    Contact contact = {.other = other,
                       .flat = gap->flat,
                       .normal = gap->normal,
                       .friction = pair_surface(world, member->ball, other).friction};
    for (size_t i = 0; i < member->contact_count; i++) {
        const Contact *old = &tick->old_contacts.items[member->first_contact + i];
        if (old->other == other) {
            contact.push = old->push;
            contact.drag = old->drag;
        }
    }
    contact.target = target_speed(crowd, gap, size, contact.push > 0);
    WORLD_PUSH(world, crowd->contacts, contact);
}

/* Two plain members, both at the present time: nearly every pair in a pile. */
static inline bool is_contact_to_keep(const CaromWorld *world, uint32_t index, const Body *body,
                                      Id other)
{
    const Body *other_body = body_of(world, other);
    const Vec offset = carom_sub(body->position, other_body->position);
    const double reach =
        body->radius + other_body->radius + NEAR * lesser(body->radius, other_body->radius);
    return (unsigned)(carom_dot(offset, offset) < square(reach)) &
           (unsigned)(traits_of(world, other)->link < index);
}

static void add_plain_contact(CaromWorld *world, uint32_t index, const Body *body, Id other)
{
    const Body *other_body = body_of(world, other);
    const Vec offset = carom_sub(body->position, other_body->position);
    const double distance = carom_length(offset);
    Gap gap = {.normal = carom_div(offset, distance),
               .width = distance - (body->radius + other_body->radius)};
    gap.speed = carom_dot(carom_sub(body->velocity, other_body->velocity), gap.normal);
    add_contact(world, index, other, &gap, lesser(body->radius, other_body->radius));
}

static void try_pair(CaromWorld *world, uint32_t index, Id other, Neighbours neighbours)
{
    if (!is_fixture(other) && traits_of(world, other)->link > index)
        return;
    const Pair pair = pair_of(world, world->crowd.members.items[index].ball, other);
    const Gap gap = pair_gap(&pair);
    if (!pair.ignored && gap.width < NEAR * pair.size &&
        !pair_is_hidden(world, &pair, &gap, neighbours))
        add_contact(world, index, other, &gap, pair.size);
}

/* A sleeper near a member wakes, and so becomes a member that is still to be surveyed. */
static void wake_if_near(CaromWorld *world, Id ball, Id sleeper)
{
    const Pair pair = pair_of(world, ball, sleeper);
    if (!pair.ignored && pair_gap(&pair).width < NEAR / 2 * pair.size)
        crowd_wake(world, sleeper);
}

static void find_contacts(CaromWorld *world, uint32_t index)
{
    const Id ball = world->crowd.members.items[index].ball;
    const Body *body = body_of(world, ball);
    const Neighbours neighbours = neighbours_find(world, ball);
    const Place place = {.neighbours = neighbours, .leader = index, .next = NO_MEMBER};
    if (!WORLD_PUSH(world, world->scratch.tick.places, place))
        return;
    const size_t first = world->crowd.contacts.count;
    bool exposed = body->has_allowance;
    /* Which plain pairs touch is a coin toss, so they are moved to the front without a branch. */
    Id *others = &world->scratch.neighbours.items[neighbours.first];
    size_t plain = 0;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = others[i];
        if (!is_fixture(other) && body_of(world, other)->mode != MODE_CROWDED) {
            exposed = true;
            if (body_of(world, other)->mode == MODE_ASLEEP)
                wake_if_near(world, ball, other);
        } else if (is_fixture(other) || body->has_allowance) {
            try_pair(world, index, other, neighbours);
        } else {
            others[i] = others[plain];
            others[plain] = other;
            plain += is_contact_to_keep(world, index, body, other);
        }
    }
    for (size_t i = 0; i < plain; i++)
        add_plain_contact(world, index, body, others[i]);
    world->scratch.tick.places.items[index].exposed |= exposed;
    Member *member = &world->crowd.members.items[index];
    member->first_contact = (uint32_t)first;
    member->contact_count = (uint32_t)(world->crowd.contacts.count - first);
}

static void solve_islands(CaromWorld *world)
{
    Place *places = world->scratch.tick.places.items;
    const uint32_t count = (uint32_t)world->crowd.members.count;
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t leader = find_leader(places, i);
        if (leader != i) {
            places[i].next = places[leader].next;
            places[leader].next = i;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        if (places[i].leader == i)
            island_solve(world, i);
}

/* A sleeper has no event, so those who might strike it must predict that for themselves. */
static void retire(CaromWorld *world, Id sleeper, Neighbours neighbours)
{
    queue_set(&world->queue, sleeper, INFINITY);
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(world, neighbours, i);
        if (!is_fixture(other) && body_of(world, other)->mode != MODE_ASLEEP)
            predict_look_now(world, other);
    }
}

/* Whether the member is too slow to have an impact, or to sink to a core, before the next tick. Of
 * two such members neither need predict; of any other two, the one who is not will. */
static bool is_calm(const CaromWorld *world, Id ball, const Place *place)
{
    const Crowd *crowd = &world->crowd;
    const double speed = rough_length(body_of(world, ball)->velocity) +
                         rough_length(traits_of(world, ball)->acceleration) * crowd->tick / 2;
    return !place->exposed && !place->sunk && 2 * speed <= crowd->gentle_speed &&
           2 * speed * crowd->tick <= (CROWD_CORE - SUNK) * crowd->least_radius;
}

static void predict_for_all(CaromWorld *world)
{
    const Crowd *crowd = &world->crowd;
    for (size_t i = 0; i < crowd->members.count; i++) {
        const Id ball = crowd->members.items[i].ball;
        const Place *place = &world->scratch.tick.places.items[i];
        if (body_of(world, ball)->mode == MODE_ASLEEP)
            continue;
        if (!place->leaving && is_calm(world, ball, place))
            predict_nothing(world, ball);
        else
            predict(world, ball, place->neighbours);
    }
}

/* Deep overlaps that outlast a landing show that the solver needs more sweeps than it is given. */
static void judge_strain(CaromWorld *world)
{
    Crowd *crowd = &world->crowd;
    bool sunk = false;
    for (size_t i = 0; i < crowd->members.count; i++)
        sunk |= world->scratch.tick.places.items[i].sunk;
    crowd->strain = clamp(crowd->strain + (sunk ? 1 : -1) / STRAIN_TICKS, 0, CROWD_MOST_STRAIN);
}

/* Drops the members that have left or gone to sleep. */
static void dismiss(CaromWorld *world)
{
    Crowd *crowd = &world->crowd;
    size_t kept = 0;
    for (size_t i = 0; i < crowd->members.count; i++) {
        const Member member = crowd->members.items[i];
        const Mode mode = body_of(world, member.ball)->mode;
        if (mode == MODE_ASLEEP) {
            retire(world, member.ball, world->scratch.tick.places.items[i].neighbours);
        } else if (mode == MODE_CROWDED) {
            traits_of(world, member.ball)->link = (uint32_t)kept;
            crowd->members.items[kept++] = member;
        }
    }
    crowd->members.count = kept;
    if (kept == 0) {
        crowd->contacts.count = 0;
        crowd->strain = 0;
        crowd->next_tick = crowd->pace = crowd->least_radius = INFINITY;
    }
}

void tick_take(CaromWorld *world)
{
    Crowd *crowd = &world->crowd;
    Tick *tick = &world->scratch.tick;
    for (size_t i = 0; i < crowd->members.count; i++)
        books_catch_up(world, crowd->members.items[i].ball);
    crowd_set_pace(world);
    crowd->was_alarmed = crowd->is_alarmed;
    crowd->is_alarmed = false;

    const ContactList spare = tick->old_contacts;
    tick->old_contacts = crowd->contacts;
    crowd->contacts = spare;
    crowd->contacts.count = tick->places.count = world->scratch.neighbours.count = 0;
    for (uint32_t i = 0; i < crowd->members.count && !world->out_of_memory; i++)
        find_contacts(world, i);
    if (world->out_of_memory)
        return;

    crowd->next_tick = world->now + crowd->tick;
    judge_strain(world);
    solve_islands(world);
    for (size_t i = 0; i < crowd->members.count; i++)
        if (tick->places.items[i].leaving)
            slide_settle(world, crowd->members.items[i].ball, tick->places.items[i].neighbours);
    predict_for_all(world);
    dismiss(world);
}
