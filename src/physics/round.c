#include "physics/round.h"

#include "physics/books.h"
#include "physics/bounce.h"
#include "physics/refine.h"

/* To open a wedge of half-angle A at unit speed takes impulses of 1 / (2 A^2). Walls that are
 * closer to parallel than three decimals can tell leave no room. */
static const double MOST_PROBE_PUSH = 2e6;

static size_t sweeps_for(size_t rows)
{
    return 200 + 4 * (rows < 200 ? rows : 200);
}

static Party *party_of(const CaromWorld *world, Id id)
{
    if (is_fixture(id) || traits_of(world, id)->party == 0)
        return NULL;
    return &world->scratch.instant.parties.items[traits_of(world, id)->party - 1];
}

static Vec velocity_of(const CaromWorld *world, Id id)
{
    return is_fixture(id) ? (Vec){0, 0} : motion_of(world, id).velocity;
}

static double speed_along(const CaromWorld *world, const Touch *touch)
{
    return carom_dot(carom_sub(velocity_of(world, touch->ball), velocity_of(world, touch->other)),
                     touch->normal);
}

static bool begin(CaromWorld *world)
{
    Instant *instant = &world->scratch.instant;
    for (size_t i = 0; i < instant->parties.count; i++)
        instant->parties.items[i].solver_index = SOLVER_GROUND;
    instant->chosen.count = 0;
    return world_check(world, ARRAY_RESERVE(instant->chosen, instant->touches.count) &&
                                  solver_begin(&world->scratch.solver, instant->parties.count,
                                               instant->touches.count));
}

/* With `as_probe` the ball stands still and has unit mass, so that only the geometry counts. */
static uint32_t solver_index(CaromWorld *world, Id id, bool as_probe)
{
    Party *party = party_of(world, id);
    if (!party)
        return SOLVER_GROUND;
    if (party->solver_index == SOLVER_GROUND)
        party->solver_index =
            solver_add_body(&world->scratch.solver, as_probe ? (Vec){0, 0} : velocity_of(world, id),
                            as_probe ? 1 : traits_of(world, id)->mass);
    return party->solver_index;
}

static void choose(CaromWorld *world, size_t index, double target, bool as_probe)
{
    Instant *instant = &world->scratch.instant;
    const Touch *touch = &instant->touches.items[index];
    Row row = {.normal = touch->normal, .target = target, .friction = touch->friction};
    row.a = solver_index(world, touch->ball, as_probe);
    row.b = solver_index(world, touch->other, as_probe);
    solver_add_row(&world->scratch.solver, row);
    instant->chosen.items[instant->chosen.count++] = (Id)index;
}

/* Asks every touch to open at once. Where that cannot be done, the impulses grow without end. */
void round_mark_blocked(CaromWorld *world)
{
    Instant *instant = &world->scratch.instant;
    Solver *solver = &world->scratch.solver;
    if (!begin(world))
        return;
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Touch *touch = &instant->touches.items[i];
        if (is_fixture(touch->other) || party_of(world, touch->other))
            choose(world, i, 1, true);
    }
    const bool opens = refine_pushes(solver, 1e-6, sweeps_for(solver->rows.count), &world->work);
    double largest = 0;
    for (size_t i = 0; i < solver->rows.count; i++)
        largest = greater(largest, solver->rows.items[i].push);
    if (opens && largest < MOST_PROBE_PUSH)
        return;
    for (size_t i = 0; i < solver->rows.count; i++)
        if (solver->rows.items[i].push > 0.02 * largest)
            instant->touches.items[instant->chosen.items[i]].rigid = true;
}

static void book_blows(CaromWorld *world)
{
    const Instant *instant = &world->scratch.instant;
    const Solver *solver = &world->scratch.solver;
    for (size_t i = 0; i < solver->rows.count; i++) {
        const Row *row = &solver->rows.items[i];
        const Touch *touch = &instant->touches.items[instant->chosen.items[i]];
        const Blow blow = {
            .ball = touch->ball,
            .other = touch->other,
            .normal = touch->normal,
            .push = row->push,
            .drag = row->drag,
            .restitution = touch->rigid ? 0 : touch->restitution,
            .before = {velocity_of(world, touch->ball), velocity_of(world, touch->other)},
            .after = {solver->bodies.items[row->a].velocity, solver->bodies.items[row->b].velocity},
        };
        if (touch->striking && row->push > 0)
            books_enter_impact(world, &blow);
        else
            books_enter_impulse(world, &blow);
    }
}

/* Friction opposes the slip that a contact came in with. Where the round's other impulses have
 * already turned that round, as in a corner, it has nothing left to do. */
static void excuse_reversed_slips(CaromWorld *world)
{
    const Instant *instant = &world->scratch.instant;
    const Solver *solver = &world->scratch.solver;
    for (size_t i = 0; i < solver->rows.count; i++) {
        Row *row = &solver->rows.items[i];
        const Touch *touch = &instant->touches.items[instant->chosen.items[i]];
        const Vec before =
            carom_sub(velocity_of(world, touch->ball), velocity_of(world, touch->other));
        const Vec after =
            carom_sub(solver->bodies.items[row->a].velocity, solver->bodies.items[row->b].velocity);
        const double slip = carom_cross(row->normal, before);
        const bool was_slipping = fabs(slip) > 1e-9 * rough_length(before);
        if (was_slipping && slip * carom_cross(row->normal, after) < 0)
            row->friction = 0;
    }
}

/* Friction is solved after the normal impulses, so that it can only take energy away. */
static bool solve_chosen(CaromWorld *world)
{
    const Instant *instant = &world->scratch.instant;
    Solver *solver = &world->scratch.solver;
    double fastest = 0;
    for (size_t i = 0; i < solver->bodies.count; i++)
        fastest = greater(fastest, rough_length(solver->bodies.items[i].velocity));
    bool all_crowded = true;
    for (size_t i = 0; i < instant->parties.count; i++)
        if (instant->parties.items[i].solver_index != SOLVER_GROUND)
            all_crowded &= body_of(world, instant->parties.items[i].ball)->mode == MODE_CROWDED;
    const bool in_pile = all_crowded && !crowd_is_small(&world->crowd);
    const double tolerance =
        greater(1e-15 * fastest, in_pile ? 1e-3 * world->crowd.gentle_speed : 0);

    const size_t most = sweeps_for(solver->rows.count);
    const bool solved = refine_pushes(solver, tolerance, most, &world->work);
    excuse_reversed_slips(world);
    world->work += solver->rows.count * solver_run(solver, SOLVE_DRAG, tolerance, most);
    book_blows(world);

    for (size_t i = 0; i < instant->parties.count; i++) {
        Party *party = &instant->parties.items[i];
        if (party->solver_index == SOLVER_GROUND)
            continue;
        const Vec velocity = solver->bodies.items[party->solver_index].velocity;
        const bool is_rounding = rough_length(velocity) <= 1e-13 * fastest;
        books_catch_up(world, party->ball);
        body_of(world, party->ball)->velocity = is_rounding ? (Vec){0, 0} : velocity;
        party->struck = true;
    }
    return solved;
}

static void bounce_alone(CaromWorld *world, const Touch *touch)
{
    bounce(world, touch->ball, touch->other, touch->normal,
           (Surface){touch->restitution, touch->friction});
    party_of(world, touch->ball)->struck = true;
    if (!is_fixture(touch->other))
        party_of(world, touch->other)->struck = true;
}

/* Rigid touches are stopped in a round of their own: mixed with rebounds, they could add energy. */
bool round_take(CaromWorld *world)
{
    const Instant *instant = &world->scratch.instant;
    const Touch *only = NULL;
    size_t involved = 0;
    bool stopping = false;
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Touch *touch = &instant->touches.items[i];
        stopping |= touch->rigid && touch->striking;
        if (touch->rigid || touch->striking) {
            only = touch;
            involved++;
        }
    }
    if (involved == 1 && !only->rigid) {
        bounce_alone(world, only);
        return true;
    }
    if (!begin(world))
        return false;
    bool hopeless = false;
    for (size_t i = 0; i < instant->touches.count; i++) {
        const Touch *touch = &instant->touches.items[i];
        if (touch->rigid) {
            const double noise = 1e-12 * rough_length(velocity_of(world, touch->ball));
            if (stopping || speed_along(world, touch) <= noise)
                choose(world, i, 0, false);
            hopeless |= touch->blows > 1000;
        } else if (touch->striking && !stopping) {
            choose(world, i, -touch->restitution * speed_along(world, touch), false);
        }
    }
    return (solve_chosen(world) || !stopping) && !hopeless;
}
