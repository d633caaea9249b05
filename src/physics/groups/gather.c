#include "physics/groups/gather.h"
#include "physics/collision/joints.h"

static void add_particle(Group *group, Id body)
{
    Space *space = group->space;
    Expansion *series = &group->series;
    if (!space_check(space, ARRAY_RESERVE(series->particles, series->particles.count + 1)))
        return;
    traits_of(space, body)->particle = (uint32_t)series->particles.count;
    Particle *particle = &series->particles.items[series->particles.count++];
    particle->body = body;
    particle->inverse_mass = 1 / traits_of(space, body)->mass;
    group->meets_pile |= is_in_pile(space, body);
}

/* A body that has a group already brings all of it. */
static uint32_t take(Group *group, Id body)
{
    const Space *space = group->space;
    if (body == NO_ID)
        return 0;
    Id next = body;
    while (traits_of(space, next)->particle == 0 && !space->out_of_memory) {
        add_particle(group, next);
        next = body_of(space, next)->mode == MODE_ON_PATH ? path_of(space, next)->next : next;
    }
    if (is_dynamic(space, body)) {
        ledger_dissolve_group(group->ledger, body);
        ledger_catch_up(group->ledger, body);
    }
    return traits_of(space, body)->particle;
}

Active *gather_active(Group *group, const Constraint *constraint, Role role)
{
    if (!space_check(group->space, ARRAY_RESERVE(group->actives, group->actives.count + 1)))
        return NULL;
    Active *active = &group->actives.items[group->actives.count++];
    active->constraint = *constraint;
    active->role = role;
    active->friction = active->static_friction = 0;
    active->a = take(group, constraint->a);
    active->b = take(group, constraint->b);
    active->tolerance = constraint_tolerance(group->space, constraint);
    return active;
}

static void add_contact(Group *group, const Pair *pair, const Gap *gap)
{
    const Constraint contact = pair_constraint(group->space, pair, gap);
    Active *active = gather_active(group, &contact, ROLE_CONTACT);
    if (!active)
        return;
    active->gap = *gap;
    active->tolerance = pair->tolerance;
    active->friction = pair->surface.friction;
    active->static_friction = pair_static_friction(group->space, pair->ball, pair->other);
}

static bool is_at_limit(const Space *space, const Constraint *constraint)
{
    const double share = constraint->restitution > NEARLY_ELASTIC ? REST_ELASTIC : REST_LOSSY;
    return constraint->is_two_sided ||
           (constraint->gap <= constraint_tolerance(space, constraint) &&
            fabs(constraint->speed) <= 2 * constraint_resting_speed(space, constraint, share));
}

static void gather_links(Group *group, Id body)
{
    Space *space = group->space;
    EACH_LINK (i, space, body) {
        take(group, link_other_end(&space->links.items[i], body));
        if (space->links.items[i].ends[0] != body)
            continue;
        Constraint constraints[MOST_LINK_CONSTRAINTS];
        const size_t count = constraints_of_link(space, i, space->now, constraints);
        for (size_t c = 0; c < count; c++) {
            if (is_at_limit(space, &constraints[c]))
                gather_active(group, &constraints[c], ROLE_LINK);
            else
                SPACE_PUSH(space, group->slack, constraints[c]);
        }
    }
    for (size_t i = 0; i < space->attracting.count && !body_of(space, body)->ghost; i++)
        take(group, space->attracting.items[i]);
}

static void gather_touches(Group *group, Id ball)
{
    Space *space = group->space;
    const Body *body = body_of(space, ball);
    const Neighbours neighbours = neighbours_find(group->grid, ball);
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (!is_fixture(other)) {
            if (body->has_initial_gap ||
                balls_are_near(carom_sub(body->position, motion_of(space, other).position),
                               body->radius + body_of(space, other)->radius))
                SPACE_PUSH(space, group->nearby, (Nearby){ball, other});
            continue;
        }
        const Pair pair = pair_of(space, ball, other);
        const Gap gap = pair_gap(&pair);
        if (pair_touches(&pair, &gap) &&
            fabs(gap.speed) <=
                pair_resting_speed(&pair, &gap, pair.acceleration_scale + fabs(gap.centripetal)) &&
            !pair_is_hidden(space, &pair, &gap, neighbours))
            add_contact(group, &pair, &gap);
    }
}

static void gather_rest(Group *group)
{
    for (; group->gathered < group->series.particles.count && !group->meets_pile;
         group->gathered++) {
        const Id body = group->series.particles.items[group->gathered].body;
        if (!is_dynamic(group->space, body))
            continue;
        gather_links(group, body);
        gather_touches(group, body);
    }
}

void gather_from(Group *group, Id seed)
{
    group->series.particles.count = group->actives.count = group->slack.count =
        group->nearby.count = 0;
    group->meets_pile = false;
    group->gathered = 1;
    if (!space_check(group->space, ARRAY_RESERVE(group->series.particles, 1)))
        return;
    group->series.particles.items[group->series.particles.count++] = (Particle){.body = NO_ID};
    take(group, seed);
    gather_rest(group);
}

/* As the group has just been solved, if the ball was in it then. */
static Vec acceleration_of(const Group *group, Id ball)
{
    const uint32_t index = traits_of(group->space, ball)->particle;
    return index > 0 && index < group->system->bodies.count
               ? group->system->velocities.items[index]
               : motion_of(group->space, ball).acceleration;
}

static bool is_contact(const Group *group, Nearby pair)
{
    for (size_t i = 0; i < group->actives.count; i++) {
        const Active *active = &group->actives.items[i];
        if (active->role == ROLE_CONTACT && active->constraint.a == pair.other &&
            active->constraint.other == pair.ball)
            return true;
    }
    return false;
}

bool gather_pressing(Group *group)
{
    const size_t before = group->actives.count;
    size_t kept = 0;
    for (size_t i = 0; i < group->nearby.count; i++) {
        const Nearby nearby = group->nearby.items[i];
        const Pair pair = pair_of(group->space, nearby.ball, nearby.other);
        const Gap gap = pair_gap(&pair);
        const double press =
            -gap.centripetal - carom_dot(carom_sub(acceleration_of(group, nearby.ball),
                                                   acceleration_of(group, nearby.other)),
                                         gap.normal);
        if (!pair_touches(&pair, &gap) || press <= 2 * group_noise(group) ||
            fabs(gap.speed) > pair_resting_speed(&pair, &gap, press))
            group->nearby.items[kept++] = nearby;
        else if (!is_contact(group, nearby))
            add_contact(group, &pair, &gap);
    }
    group->nearby.count = kept;
    gather_rest(group);
    return group->actives.count > before;
}

bool gather_is_pile(const Group *group)
{
    const Space *space = group->space;
    GroupSize size = {0};
    for (size_t i = 0; i < group->actives.count; i++)
        size.contacts += group->actives.items[i].role == ROLE_CONTACT;
    EACH_IN_GROUP (particle, group)
        if (is_dynamic(space, particle->body))
            group_size_count(&size, space, particle->body);
    return group->meets_pile || group_size_is_pile(size, space);
}

void gather_finish(const Group *group)
{
    EACH_IN_GROUP (particle, group)
        traits_of(group->space, particle->body)->particle = 0;
}
