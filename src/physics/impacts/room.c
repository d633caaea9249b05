#include "physics/impacts/room.h"

#include "physics/impacts/participants.h"

/* A test asks only yes or no. A touch blocks if it bears this share of the largest impulse. */
static const double TOLERANCE = 1e-6;
static const double BLOCKING_SHARE = 0.02;

/* To open a wedge of half-angle A at unit speed takes impulses of 1 / (2 A^2). Walls that are
 * closer to parallel than three decimals can tell leave no room. */
static const double MOST_WEDGE_IMPULSE = 2 / (TYPED_ANGLE * TYPED_ANGLE);

/* In radii: the furthest that a pile looks ahead. */
static const double MOST_MARGIN = 0.08;

/* With a row for each touch whose bodies all take part. */
static bool load_system(Instant *instant)
{
    const Space *space = instant->space;
    System *system = &instant->solver->system;
    if (!participants_begin_rows(instant))
        return false;
    for (size_t i = 0; i < instant->participants.count; i++)
        system_add_body(system, instant->participants.items[i].body, (Vec){0, 0}, 1);
    EACH_TOUCH (touch, instant) {
        const Id other = touch->constraint.leg.b;
        if (!touch->is_joined && (!is_dynamic(space, other) || participant_of(instant, other)))
            participants_add_row(instant, touch);
    }
    return !space->out_of_memory;
}

/* Asks every contact and string to open at once. Where that cannot be done, the impulses grow
 * without end. */
void room_mark_blocked(Instant *instant)
{
    System *system = &instant->solver->system;
    if (!load_system(instant))
        return;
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
    for (size_t i = 0; i < space->movers.count; i++)
        if (is_driving(space, space->movers.items[i].body))
            wait = lesser(wait,
                          time_to_travel(motion_of(space, space->movers.items[i].body), distance));
    return wait;
}

void room_look_ahead(Instant *instant, Id body)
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
    if (instant->touches.count > 1 && load_system(instant)) {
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
