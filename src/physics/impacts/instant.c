#include "physics/impacts/instant.h"

#include "physics/collision/narrowphase.h"
#include "physics/islands/mode.h"

static bool is_floor_under_link(const Space *space, const Pair *pair, const Gap *gap)
{
    bool is_tied = false;
    EACH_LINK (link, space, pair->ball)
        is_tied |= link_is_rigid(link);
    return is_tied && pair->fixture &&
           fabs(gap->speed) <=
               REST_LOSSY * sqrt(pair->acceleration_scale * pair_scale(pair)) + pair->speed_noise;
}

static void add_with_touches(Instant *instant, Id ball)
{
    Space *space = instant->space;
    const Participant *participant = participants_add(instant, ball);
    if (!participant)
        return;
    const Body *body = body_of(space, ball);
    const Vec position = motion_of(space, ball).position;
    const Neighbours neighbours = participant->neighbours;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        /* An earlier participant has listed its own touches. */
        if ((!is_fixture(other) && dynamics_of(space, other)->participant != 0) ||
            are_fastened(space, ball, other))
            continue;
        if (!is_fixture(other) && !body->has_initial_gap &&
            !balls_are_near(carom_sub(position, motion_of(space, other).position),
                            (1 + instant->margin) * (body->radius + body_of(space, other)->radius)))
            continue;
        const Pair pair = pair_of(space, ball, other);
        const Gap gap = pair_gap(&pair);
        if (!pair.ignored && gap.width <= pair.tolerance + instant->margin * pair.size &&
            !pair_is_hidden(space, &pair, &gap, neighbours))
            SPACE_PUSH(space, instant->touches,
                       (Touch){pair_constraint(space, &pair, &gap),
                               .is_taut = is_floor_under_link(space, &pair, &gap)});
    }
}

Participant *participants_add(Instant *instant, Id body)
{
    Space *space = instant->space;
    if (!is_dynamic(space, body) || dynamics_of(space, body)->participant != 0)
        return NULL;
    if (body_of(space, body)->mode == MODE_ASLEEP)
        mode_join_pile(instant->ledger, body, NO_ID);
    const Participant participant = {body,
                                     .neighbours = neighbours_find(instant->scheduler->grid, body)};
    SPACE_PUSH(space, instant->participants, participant);
    dynamics_of(space, body)->participant = (uint32_t)instant->participants.count;
    return &instant->participants.items[instant->participants.count - 1];
}

void participants_add_link(Instant *instant, const Link *link)
{
    Space *space = instant->space;
    const double margin = pile_of(space, link->ends[0]) ? NO_ROOM : instant->margin;
    for (size_t i = 0; i < link_constraint_count(space, link); i++) {
        const Constraint next = link_constraint(space, link, i, space->now);
        if (next.is_two_sided || next.gap <= next.tolerance + margin * next.size) {
            SPACE_PUSH(space, instant->touches, (Touch){next, .is_taut = true});
            instant->links++;
        }
        instant->strings += link->kind == LINK_STRING && next.gap <= NO_ROOM * next.size;
    }
}

void participants_admit(Instant *instant, Id body)
{
    const Space *space = instant->space;
    add_with_touches(instant, body);
    while (instant->traced < instant->participants.count) {
        const Id next = instant->participants.items[instant->traced++].body;
        if (body_of(space, next)->mode == MODE_SERIES)
            add_with_touches(instant, path_of(space, next)->next);
        EACH_LINK (link, space, next) {
            EACH_END (partner, space, link)
                add_with_touches(instant, partner);
            if (link->ends[0] == next)
                participants_add_link(instant, link);
        }
    }
}

/* A mover has no neighbours, so this goes through every ball. */
static void add_balls_on(Instant *instant, Id wall)
{
    Space *space = instant->space;
    const Fixture *face = fixture_of(space, wall);
    const Motion own = motion_of(space, face->carrier);
    const Vec normal = carom_perp(face->direction);
    const double level = carom_dot(carom_add(face->start, own.position), normal);
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        const double reach =
            (1 + TOUCHING_AT_START + instant->margin) * body_of(space, ball)->radius;
        const Vec position = motion_of(space, ball).position;
        if (fabs(carom_dot(position, normal) - level) <= reach && is_ball(space, ball) &&
            fixture_distance(face, carom_sub(position, own.position)) <= reach)
            participants_admit(instant, ball);
    }
    space->cost += space->bodies.count / 4;
}

void participants_search_pistons(Instant *instant)
{
    for (; instant->searched < instant->participants.count; instant->searched++) {
        const Id body = instant->participants.items[instant->searched].body;
        if (!is_mover(instant->space, body))
            continue;
        EACH_CARRIED (wall, instant->space, body)
            add_balls_on(instant, wall);
    }
}

void participants_begin(Instant *instant, Id body, double margin)
{
    instant->participants.count = instant->touches.count = 0;
    instant->traced = instant->searched = instant->links = instant->strings = instant->stops = 0;
    instant->scheduler->grid->neighbours.count = 0;
    instant->margin = margin;
    instant->fastest = 0;
    instant->crowd = CROWD_UNKNOWN;
    participants_admit(instant, body);
}

void participants_end(Instant *instant)
{
    for (size_t i = 0; i < instant->participants.count; i++)
        dynamics_of(instant->space, instant->participants.items[i].body)->participant = 0;
}

void participants_begin_rows(Instant *instant)
{
    SPACE_RESERVE(instant->space, instant->chosen, instant->touches.count);
    system_begin(&instant->solver->system, instant->participants.count, instant->touches.count);
}

Row *participants_add_row(Instant *instant, const Touch *touch)
{
    System *system = &instant->solver->system;
    instant->chosen.items[system->rows.count] = (Id)(touch - instant->touches.items);
    return system_add_constraint(system, &touch->constraint, instant->space->now);
}

/* Whether balls have room to move. Both tests here give every ball unit mass and stand it still, so
 * that only the geometry counts. */

/* A test asks only yes or no. A touch blocks if it bears this share of the largest impulse. */
static const double TOLERANCE = 1e-6;
static const double BLOCKING_SHARE = 0.02;

/* To open a wedge of half-angle A at unit speed takes impulses of 1 / (2 A^2). Walls that are
 * closer to parallel than three decimals can tell leave no room. */
static const double MOST_WEDGE_IMPULSE = 2 / (TYPED_ANGLE * TYPED_ANGLE);

/* In radii: the furthest that a pile looks ahead. */
static const double MOST_MARGIN = 0.08;

/* With a row for each touch whose bodies all take part. */
static void load_system(Instant *instant)
{
    const Space *space = instant->space;
    System *system = &instant->solver->system;
    participants_begin_rows(instant);
    for (size_t i = 0; i < instant->participants.count; i++)
        system_add_body(system, instant->participants.items[i].body, (Vec){0, 0}, 1);
    EACH_TOUCH (touch, instant) {
        const Id other = touch->constraint.leg.b;
        if (!touch->is_joined && (!is_dynamic(space, other) || participant_of(instant, other)))
            participants_add_row(instant, touch);
    }
}

/* Asks every contact and string to open at once. Where that cannot be done, the impulses grow
 * without end. */
void instant_mark_blocked(Instant *instant)
{
    System *system = &instant->solver->system;
    load_system(instant);
    for (size_t i = 0; i < system->bodies.count; i++)
        system->bodies.items[i].velocity = (Vec){0, 0};
    bool all_rigid = true;
    EACH_ROW (row, system) {
        row->target = row->low == 0 && !is_rough_track(&touch_of(instant, row)->constraint);
        all_rigid &= touch_of(instant, row)->rigid || row->low < 0;
    }
    if (all_rigid) /* the answer could change nothing */
        return;
    const bool opens = solver_solve(instant->solver, TOLERANCE) == ANSWER_FINISHED;
    double largest = 0;
    EACH_ROW (row, system)
        largest = greater(largest, row->impulse);
    EACH_ROW (row, system)
        touch_of(instant, row)->rigid |= (!opens || largest > MOST_WEDGE_IMPULSE) &&
                                         row->low == 0 && row->impulse > BLOCKING_SHARE * largest;
}

/* The least time in which a driven wall can go so far. */
static double time_to_drive(const Space *space, double distance)
{
    double wait = INFINITY;
    EACH_MOVER (mover, space)
        if (is_driving(space, mover->body))
            wait = lesser(wait, time_to_travel(motion_of(space, mover->body), distance));
    return wait;
}

void instant_find_crushing(Instant *instant, Id body)
{
    const Space *space = instant->space;
    System *system = &instant->solver->system;
    Pile *pile = pile_of(space, body);
    double margin = NO_ROOM;
    if (pile && space->now < pile->next_probe)
        return;
    if (pile) {
        const double wait = time_to_drive(space, NO_ROOM / 4 * pile->least_radius);
        margin = lesser(NO_ROOM * (1 + pile->step / wait / 2), MOST_MARGIN);
        pile->next_probe = pile_is_small(pile) ? 0 : space->now + wait;
    }
    participants_begin(instant, body, margin);
    for (size_t i = 0; i < instant->touches.count; i++) {
        participants_admit(instant, instant->touches.items[i].constraint.leg.b);
        participants_search_pistons(instant);
    }
    if (instant->touches.count > 1) {
        load_system(instant);
        /* A wall that is only setting off goes the way of its acceleration. */
        for (size_t i = instant->participants.count + 1; i < system->bodies.count; i++)
            if (vec_is_zero(system->bodies.items[i].velocity))
                system->bodies.items[i].velocity =
                    motion_of(space, system->owners.items[i]).acceleration;
        const Answer answer = solver_solve(instant->solver, TOLERANCE * system_fastest(system));
        system_mark_stalled(system, 0, answer == ANSWER_FINISHED && margin == NO_ROOM);
    }
    participants_end(instant);
}
