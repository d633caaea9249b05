#include "physics/series/balance.h"

#include <string.h>

/* A stiffness below this share of the greatest is rounding. */
static const double LEAST_STIFFNESS = 1e-12;
/* In the island's noise: the force that may be left over. */
static const double LEFT_OVER = 100;
/* The most that one step of Newton's method turns a leg, in radians. */
static const double MOST_TURN = 0.3;

/* What the constraints leave of a way is nothing, or else at least an eighth. So many squarings of
 * the rest make that all of it. */
enum { SQUARINGS = 9 };

static size_t size_of(const Island *island)
{
    return 2 * island->system->massless.count;
}

static Particle *ball_at(const Island *island, size_t row)
{
    return &island->series.particles.items[island->system->massless.items[row / 2].body];
}

static double *part_of(Vec *vector, size_t row)
{
    return row % 2 ? &vector->y : &vector->x;
}

static double *solved_at(const Island *island, size_t row)
{
    return part_of(
        &island->system->bodies.items[island->system->massless.items[row / 2].body].velocity, row);
}

/* The first row of a body, or SIZE_MAX if it has a mass. Accepts NO_ID. */
static size_t row_for(const Island *island, Id body)
{
    for (size_t row = 0; row < size_of(island); row += 2)
        if (ball_at(island, row)->body == body)
            return row;
    return SIZE_MAX;
}

static double row_times(const double *matrix, size_t size, size_t row, const double *vector)
{
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += matrix[row * size + i] * vector[i];
    return sum;
}

static void multiply(const double *a, const double *b, size_t size, double *product)
{
    memset(product, 0, size * size * sizeof *product);
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            for (size_t k = 0; k < size; k++)
                product[i * size + k] += a[i * size + j] * b[j * size + k];
}

/* The projection on the free ways. Each column is what the constraints leave of a unit velocity.
 * Returns how many such ways there are. */
static double find_free_ways(Island *island)
{
    const size_t size = size_of(island);
    double *free = island->balance.free.items;
    double *squared = island->balance.numbers.items;
    EACH_ROW (row, island->system)
        row->target = row->slip_target = 0;
    for (size_t column = 0; column < size; column++) {
        system_stand_still(island->system);
        *solved_at(island, column) = 1;
        pivoting_solve(island->pivoting, false);
        for (size_t row = 0; row < size; row++)
            free[row * size + column] = *solved_at(island, row);
    }
    for (int i = 0; i < SQUARINGS; i++) {
        multiply(free, free, size, squared);
        for (size_t j = 0; j < size * size; j++)
            free[j] = 2 * free[j] - squared[j];
    }
    island->space->cost += size * size * size;
    double count = 0;
    for (size_t i = 0; i < size; i++)
        count += free[i * size + i];
    return count;
}

/* A shift of the second leg along its direction gives the first a force along its own. */
static void add_stiffness(const Island *island, const Leg *legs[2], const Vec directions[2],
                          double stiffness)
{
    const size_t size = size_of(island);
    Vec along[2] = {directions[0], directions[1]};
    for (size_t ends = 0; ends < 4; ends++) {
        const size_t row = row_for(island, ends / 2 ? legs[0]->b : legs[0]->a);
        const size_t column = row_for(island, ends % 2 ? legs[1]->b : legs[1]->a);
        for (size_t i = 0; i < 4 && row != SIZE_MAX && column != SIZE_MAX; i++)
            island->balance.stiffness.items[(row + i / 2) * size + column + i % 2] +=
                (ends / 2 == ends % 2 ? stiffness : -stiffness) * *part_of(&along[0], i / 2) *
                *part_of(&along[1], i % 2);
    }
}

static Vec span_now(const Island *island, const Leg *leg)
{
    return leg_span(island->space, leg, island->space->now).position;
}

/* A leg under tension resists being turned, unless it is so short as to have no direction. */
static void add_tension(const Island *island, const Leg *leg, double tension)
{
    const Vec span = span_now(island, leg);
    const Vec across = carom_perp(carom_normalise(span));
    if (carom_length(span) > SAME_DIRECTION * length_scale(island->space, leg->a))
        add_stiffness(island, (const Leg *[]){leg, leg}, (Vec[]){across, across},
                      tension / carom_length(span));
}

static void add_spring(const Island *island, const Link *spring)
{
    const Space *space = island->space;
    const double tension = spring_state(space, spring, space->now).tension;
    const double stretch = link_length(space, spring, space->now) - spring->length;
    const double side = spring->kind == LINK_BUMPER ? -1 : spring->kind == LINK_STRING;
    if (side * stretch < -GAP_NOISE * spring->length)
        return; /* it is slack */
    for (size_t i = 0; i < spring->leg_count; i++) {
        add_tension(island, leg_of(space, spring, i), tension);
        for (size_t j = 0; j < spring->leg_count; j++) {
            const Leg *legs[] = {leg_of(space, spring, i), leg_of(space, spring, j)};
            const Vec directions[] = {carom_normalise(span_now(island, legs[0])),
                                      carom_normalise(span_now(island, legs[1]))};
            add_stiffness(island, legs, directions, spring->stiffness);
        }
    }
}

/* Leaves it as seen in the free ways alone. */
static void find_stiffness(Island *island)
{
    Balance *balance = &island->balance;
    const size_t size = size_of(island);
    memset(balance->stiffness.items, 0, ARRAY_BYTES(balance->stiffness));
    EACH_CONSTRAINT (active, island) {
        const Constraint *constraint = &active->constraint;
        if (constraint->is_flat || fabs(active->force.term[0]) <= force_noise(island, active))
            continue;
        for (size_t i = 0; i < constraint->leg_count; i++)
            add_tension(island, constraint_leg(island->space, constraint, i),
                        -constraint->side * active->force.term[0]);
    }
    EACH_PARTICLE (particle, &island->series)
        EACH_LINK (link, island->space, particle->body)
            if (link_is_elastic(link) && link->ends[0] == particle->body)
                add_spring(island, link);
    balance->greatest = 0;
    for (size_t i = 0; i < size; i++)
        balance->greatest =
            greater(balance->greatest, fabs(balance->stiffness.items[i * size + i]));
    multiply(balance->stiffness.items, balance->free.items, size, balance->numbers.items);
    multiply(balance->free.items, balance->numbers.items, size, balance->stiffness.items);
}

void balance_begin(Island *island)
{
    Balance *balance = &island->balance;
    const size_t size = size_of(island);
    balance->is_needed = false;
    if (size == 0)
        return;
    expand_first(island);
    SPACE_RESIZE(island->space, balance->free, size * size);
    SPACE_RESIZE(island->space, balance->stiffness, size * size);
    SPACE_RESIZE(island->space, balance->numbers, size * (size + 2));
    SPACE_RESIZE(island->space, balance->accelerations, ORDER * size);
    if (find_free_ways(island) < 0.5)
        return;
    find_stiffness(island);
    memset(balance->accelerations.items, 0, ARRAY_BYTES(balance->accelerations));
    balance->is_needed = true;
}

/* Solves in place, by Gauss and Jordan's method. The matrix is symmetric, so the pivots can all be
 * on its diagonal, largest first. An unknown that is left with none is 0. With `descends`, a
 * negative pivot is taken as positive, so that the answer leads away from an unstable balance. */
static void solve_symmetric(double *matrix, size_t size, double least_pivot, bool descends,
                            double *known, double *is_used)
{
    memset(is_used, 0, size * sizeof *is_used);
    for (size_t done = 0; done < size; done++) {
        size_t best = 0;
        double pivot = 0;
        for (size_t i = 0; i < size; i++) {
            if (is_used[i] == 0 && fabs(matrix[i * size + i]) > fabs(pivot)) {
                best = i;
                pivot = matrix[i * size + i];
            }
        }
        if (fabs(pivot) <= least_pivot)
            break;
        is_used[best] = 1;
        pivot = matrix[best * size + best] = descends ? fabs(pivot) : pivot;
        for (size_t i = 0; i < size; i++) {
            const double factor = i == best ? 0 : matrix[i * size + best] / pivot;
            known[i] -= factor * known[best];
            for (size_t j = 0; j < size; j++)
                matrix[i * size + j] -= factor * matrix[best * size + j];
        }
    }
    for (size_t i = 0; i < size; i++)
        known[i] = is_used[i] != 0 ? known[i] / matrix[i * size + i] : 0;
}

/* The shifts that cancel term k of the forces. They last until the next call. */
static const double *shifts_for(const Island *island, size_t k, bool descends)
{
    const Balance *balance = &island->balance;
    const size_t size = size_of(island);
    double *matrix = balance->numbers.items;
    double *whole = matrix + size * size;
    double *free = whole + size;
    memcpy(matrix, balance->stiffness.items, size * size * sizeof *matrix);
    for (size_t i = 0; i < size; i++)
        whole[i] = *part_of(&ball_at(island, i)->force[k], i);
    for (size_t i = 0; i < size; i++)
        free[i] = row_times(balance->free.items, size, i, whole);
    solve_symmetric(matrix, size, LEAST_STIFFNESS * balance->greatest, descends, free, whole);
    for (size_t i = 0; i < size; i++)
        whole[i] = row_times(balance->free.items, size, i, free);
    return whole;
}

bool balance_find_shifts(Island *island, bool descends)
{
    const Space *space = island->space;
    if (!island->balance.is_needed)
        return false;
    const double *shifts = shifts_for(island, 0, descends);
    double share = 1;
    bool any = false;
    for (size_t i = 0; i < size_of(island); i++) {
        const Id ball = ball_at(island, i)->body;
        EACH_LINK (link, space, ball) {
            const double length = link_length(space, link, space->now) / link->leg_count;
            const double place = manhattan_length(body_of(space, ball)->position) + length;
            any |= fabs(shifts[i]) > 16 * DBL_EPSILON * place;
            share = fabs(shifts[i]) * share > MOST_TURN * length && length > 0
                        ? MOST_TURN * length / fabs(shifts[i])
                        : share;
        }
    }
    system_stand_still(island->system);
    for (size_t i = 0; i < size_of(island); i++)
        *solved_at(island, i) = share * shifts[i];
    return any;
}

void balance_set_accelerations(Island *island, size_t k)
{
    const size_t size = size_of(island);
    double *solved = island->balance.numbers.items;
    for (size_t i = 0; i < size; i++)
        solved[i] = *solved_at(island, i);
    for (size_t i = 0; i < size; i++)
        *solved_at(island, i) += island->balance.accelerations.items[k * size + i] -
                                 row_times(island->balance.free.items, size, i, solved);
}

/* A ball with no inertia does not coast. This takes away its velocity in the free ways, with the
 * first term of the force that comes from it, so that only a stiffness can give any back. */
static void forget_velocities(const Island *island)
{
    const Balance *balance = &island->balance;
    const size_t size = size_of(island);
    double *velocities = balance->numbers.items;
    for (size_t i = 0; i < size; i++)
        velocities[i] = *part_of(&ball_at(island, i)->velocity.term[0], i);
    for (size_t i = 0; i < size; i++) {
        Particle *ball = ball_at(island, i);
        *part_of(&ball->velocity.term[0], i) -= row_times(balance->free.items, size, i, velocities);
        *part_of(&ball->force[1], i) +=
            island->series.span * row_times(balance->stiffness.items, size, i, velocities);
    }
}

void balance_correct(Island *island, size_t k)
{
    const size_t size = size_of(island);
    const double span = island->series.span;
    if (k == 2) /* the tensions have changed with the velocities */
        find_stiffness(island);
    if (k == 1)
        forget_velocities(island);
    const double *shifts = shifts_for(island, k, false);
    for (size_t i = 0; i < size; i++) {
        if (k == 1)
            *part_of(&ball_at(island, i)->velocity.term[0], i) += shifts[i] / span;
        else
            island->balance.accelerations.items[(k - 2) * size + i] +=
                shifts[i] * (double)(k * (k - 1)) / square(span);
    }
}

void balance_add_switches(Island *island)
{
    for (size_t i = 0; i < size_of(island) && island->balance.is_needed; i++) {
        Particle *ball = ball_at(island, i);
        const double place = manhattan_length(ball->position.term[0]);
        const double stiffness = fabs(island->balance.stiffness.items[i * size_of(island) + i]);
        const double noise = LEFT_OVER * (island_noise(island) / ball->inverse_mass +
                                          PRODUCT_NOISE * stiffness * place) +
                             DBL_MIN;
        Polynomial force;
        for (size_t k = 0; k < ORDER; k++)
            force.term[k] = *part_of(&ball->force[k], i);
        if (!(fabs(force.term[0]) <= 4 * noise) && island->is_projected)
            space_stop(island->space, ball->body, CAROM_UNBALANCED);
        switch_off_zero(&island->series, force.term, noise);
    }
}
