#include "physics/solver/pivoting.h"
#include "physics/core/tolerances.h"

/* As shares of a row's own response: a pivot below the first is what rounding leaves of zero, and
 * one above the second never is. */
static const double LEAST_PIVOT = 1e-11;
static const double SURE_PIVOT = 1e-3;
/* Of the largest impulse, and of a unit one. */
static const double IMPULSE_NOISE = 1e-13;
static const double BALANCE_NOISE = 1e-7;

bool pivoting_begin(Pivoting *system, size_t bodies, size_t rows)
{
    system->bodies.count = system->rows.count = 0;
    system->velocities.count = system->first_rows.count = system->impulses.count = 0;
    return ARRAY_RESERVE(system->bodies, bodies) && ARRAY_RESERVE(system->velocities, bodies) &&
           ARRAY_RESERVE(system->first_rows, bodies) && ARRAY_RESERVE(system->rows, rows) &&
           ARRAY_RESERVE(system->impulses, rows);
}

uint32_t pivoting_add(Pivoting *system, Tie tie)
{
    assert(system->rows.count < system->rows.capacity);
    system->rows.items[system->rows.count] = (Equation){.tie = tie, .normal_row = NO_ROW};
    return (uint32_t)system->rows.count++;
}

/* The speed that a unit impulse in one row gives to the other. */
static inline double coupling(const Pivoting *system, const Tie *p, const Tie *q)
{
    const Vec on_a = p->a == q->a ? q->on_a : p->a == q->b ? q->on_b : (Vec){0, 0};
    const Vec on_b = p->b == q->a ? q->on_a : p->b == q->b ? q->on_b : (Vec){0, 0};
    return system->bodies.items[p->a].inverse_mass * carom_dot(p->on_a, on_a) +
           system->bodies.items[p->b].inverse_mass * carom_dot(p->on_b, on_b);
}

/* Each row is kept from its first entry to the diagonal, so a chain costs only as its length. */
bool pivoting_plan(Pivoting *system)
{
    uint32_t *first_rows = system->first_rows.items;
    for (size_t i = 0; i < system->bodies.count; i++)
        first_rows[i] = NO_ROW;
    size_t entries = 0;
    for (uint32_t i = 0; i < system->rows.count; i++) {
        Equation *row = &system->rows.items[i];
        const uint32_t ends[] = {row->tie.a, row->tie.b};
        row->first = i;
        for (size_t end = 0; end < COUNT_OF(ends); end++) {
            if (system->bodies.items[ends[end]].inverse_mass == 0)
                continue;
            first_rows[ends[end]] = first_rows[ends[end]] == NO_ROW ? i : first_rows[ends[end]];
            row->first = first_rows[ends[end]] < row->first ? first_rows[ends[end]] : row->first;
        }
        row->offset = entries;
        row->response = coupling(system, &row->tie, &row->tie);
        entries += i - row->first;
    }
    system->lower.count = system->upper.count = 0;
    return ARRAY_RESERVE(system->lower, entries + 1) && ARRAY_RESERVE(system->upper, entries + 1);
}

/* Friction cannot hold where its contact is open. */
static bool is_enforced(const Pivoting *system, const Equation *row)
{
    return row->state == ROW_ENFORCED &&
           (row->normal_row == NO_ROW || system->rows.items[row->normal_row].state == ROW_ENFORCED);
}

/* Off the diagonal. A row that is not enforced says only that its impulse is at its bound. */
static double entry(const Pivoting *system, uint32_t i, uint32_t j)
{
    const Equation *row = &system->rows.items[i];
    if (is_enforced(system, row))
        return coupling(system, &row->tie, &system->rows.items[j].tie);
    if (j != row->normal_row)
        return 0;
    return row->state == ROW_AT_LOW ? row->friction : -row->friction;
}

static inline double dot_of(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* What rounding may have left in a row's pivot. A small pivot above it magnifies that. */
static double pivot_noise(const Pivoting *system, uint32_t index)
{
    const Equation *row = &system->rows.items[index];
    double noise = 0;
    for (uint32_t j = row->first; j < index; j++) {
        const Equation *earlier = &system->rows.items[j];
        const size_t at = row->offset + j - row->first;
        if (is_enforced(system, earlier))
            noise += fabs(system->lower.items[at] * system->upper.items[at] * earlier->response *
                          earlier->inverse_pivot);
    }
    return PRODUCT_NOISE * noise;
}

void pivoting_factor(Pivoting *system)
{
    for (uint32_t i = 0; i < system->rows.count; i++) {
        Equation *row = &system->rows.items[i];
        double *lower = &system->lower.items[row->offset];
        double *upper = &system->upper.items[row->offset];
        for (uint32_t j = row->first; j < i; j++) {
            const Equation *earlier = &system->rows.items[j];
            const uint32_t from = earlier->first > row->first ? earlier->first : row->first;
            const size_t its = earlier->offset + from - earlier->first;
            upper[j - row->first] =
                entry(system, j, i) -
                dot_of(&system->lower.items[its], &upper[from - row->first], j - from);
            lower[j - row->first] =
                earlier->inverse_pivot *
                (entry(system, i, j) -
                 dot_of(&lower[from - row->first], &system->upper.items[its], j - from));
        }
        const double diagonal = is_enforced(system, row) ? row->response : 1;
        const double pivot = diagonal - dot_of(lower, upper, i - row->first);
        const bool is_new = fabs(pivot) > SURE_PIVOT * diagonal ||
                            fabs(pivot) > greater(LEAST_PIVOT * diagonal, pivot_noise(system, i));
        row->inverse_pivot = is_new ? 1 / pivot : 0;
        system->work += 1 + (uint64_t)(i - row->first) * (i - row->first + 8) / 32;
    }
}

/* Turns the right-hand sides in `impulses` into the answer. */
static void substitute(Pivoting *system)
{
    double *x = system->impulses.items;
    for (uint32_t i = 0; i < system->rows.count; i++) {
        const Equation *row = &system->rows.items[i];
        x[i] -= dot_of(&system->lower.items[row->offset], &x[row->first], i - row->first);
    }
    for (uint32_t i = (uint32_t)system->rows.count; i-- > 0;) {
        const Equation *row = &system->rows.items[i];
        x[i] *= row->inverse_pivot;
        for (uint32_t j = row->first; j < i; j++)
            x[j] -= system->upper.items[row->offset + j - row->first] * x[i];
    }
    system->work += system->rows.count / 2;
}

void pivoting_solve(Pivoting *system, bool with_bounds)
{
    const SolverBody *bodies = system->bodies.items;
    Vec *velocities = system->velocities.items;
    for (size_t i = 0; i < system->rows.count; i++) {
        const Equation *row = &system->rows.items[i];
        const Tie *tie = &row->tie;
        if (is_enforced(system, row))
            system->impulses.items[i] =
                tie->target - tie_speed(tie, bodies[tie->a].velocity, bodies[tie->b].velocity);
        else if (with_bounds && row->normal_row == NO_ROW)
            system->impulses.items[i] = row->state == ROW_AT_LOW ? tie->low : tie->high;
        else
            system->impulses.items[i] = 0;
    }
    substitute(system);
    for (size_t i = 0; i < system->bodies.count; i++)
        velocities[i] = bodies[i].velocity;
    for (size_t i = 0; i < system->rows.count; i++) {
        const Tie *tie = &system->rows.items[i].tie;
        const double impulse = system->impulses.items[i];
        velocities[tie->a] =
            carom_add_scaled(velocities[tie->a], tie->on_a, impulse * bodies[tie->a].inverse_mass);
        velocities[tie->b] =
            carom_add_scaled(velocities[tie->b], tie->on_b, impulse * bodies[tie->b].inverse_mass);
    }
}

void pivoting_balance(Pivoting *system, uint32_t row)
{
    for (uint32_t i = 0; i < system->rows.count; i++)
        system->impulses.items[i] = -entry(system, i, row);
    substitute(system);
    system->impulses.items[row] = 1;
}

double pivoting_tolerance(const Pivoting *system, uint32_t row, double noise)
{
    const Equation *own = &system->rows.items[row];
    double largest = 0;
    for (uint32_t i = own->first; i <= row; i++)
        largest = greater(largest, fabs(system->impulses.items[i]));
    return (own->response > 0 ? noise / own->response : 0) + IMPULSE_NOISE * largest;
}

/* The state that a row asks for, after a solution. */
static RowState wanted_state(const Pivoting *system, uint32_t index, double noise)
{
    const Equation *row = &system->rows.items[index];
    const bool is_friction = row->normal_row != NO_ROW;
    const double load = is_friction ? system->impulses.items[row->normal_row] : 0;
    if (row->is_settled ||
        (is_friction && system->rows.items[row->normal_row].state != ROW_ENFORCED))
        return row->state;
    const double surplus = pivoting_surplus(system, index);
    if (row->state != ROW_ENFORCED)
        return load >= 0 && (row->state == ROW_AT_LOW ? -surplus : surplus) > noise ? ROW_ENFORCED
                                                                                    : row->state;
    const double high = is_friction ? row->friction * greater(load, 0) : row->tie.high;
    const double low = is_friction ? -high : row->tie.low;
    if (pivoting_is_redundant(system, index) && fabs(surplus) > noise &&
        isfinite(surplus > 0 ? low : high))
        return surplus > 0 ? ROW_AT_LOW : ROW_AT_HIGH;
    const double impulse = system->impulses.items[index];
    if (impulse >= low && impulse <= high)
        return ROW_ENFORCED;
    const double tolerance = pivoting_tolerance(system, index, noise);
    if (impulse < low - tolerance)
        return ROW_AT_LOW;
    return impulse > high + tolerance ? ROW_AT_HIGH : ROW_ENFORCED;
}

/* A row falls short, and the others leave it no freedom: opens the first of them whose load it
 * would take over. False if there is none, so that they contradict each other. */
static bool make_room_for(Pivoting *system, uint32_t index)
{
    Equation *rows = system->rows.items;
    for (size_t i = 0; i < system->rows.count; i++)
        rows[i].tie.impulse = system->impulses.items[i];
    pivoting_balance(system, index);
    uint32_t first = NO_ROW;
    double least = INFINITY;
    for (uint32_t i = 0; i < system->rows.count; i++) {
        const double relief = -system->impulses.items[i];
        if (rows[i].state == ROW_ENFORCED && rows[i].normal_row == NO_ROW &&
            relief > BALANCE_NOISE && (rows[i].tie.impulse - rows[i].tie.low) / relief < least) {
            least = (rows[i].tie.impulse - rows[i].tie.low) / relief;
            first = i;
        }
    }
    if (first != NO_ROW)
        rows[first].state = ROW_AT_LOW;
    return first != NO_ROW;
}

static uint32_t find_shortfall(const Pivoting *system, double noise)
{
    for (uint32_t i = 0; i < system->rows.count; i++) {
        const Equation *row = &system->rows.items[i];
        if (pivoting_is_redundant(system, i) && row->state == ROW_ENFORCED &&
            row->normal_row == NO_ROW && row->tie.low == 0 && pivoting_surplus(system, i) < -noise)
            return i;
    }
    return NO_ROW;
}

/* Changing one row at a time, and always the last that is wrong, cannot cycle unless friction makes
 * the problem ill posed (Murty, 1974). */
bool pivoting_search(Pivoting *system, double noise)
{
    const size_t most = 20 + 6 * system->rows.count;
    system->is_contradictory = false;
    for (size_t pivots = 0; pivots < most; pivots++) {
        pivoting_factor(system);
        pivoting_solve(system, true);
        uint32_t wrong = (uint32_t)system->rows.count;
        while (wrong > 0 &&
               wanted_state(system, wrong - 1, noise) == system->rows.items[wrong - 1].state)
            wrong--;
        if (wrong > 0) {
            system->rows.items[wrong - 1].state = wanted_state(system, wrong - 1, noise);
            continue;
        }
        const uint32_t falls_short = find_shortfall(system, noise);
        if (falls_short == NO_ROW)
            return true;
        system->is_contradictory = !make_room_for(system, falls_short);
        if (system->is_contradictory)
            return false;
    }
    return false;
}
