#include "physics/solver/skyline.h"

#include <string.h>

/* A pivot that is this small a share of its diagonal entry is all rounding. */
static const double LEAST_PIVOT = 1e-15;

static void list_neighbours(Skyline *matrix, const Solver *solver)
{
    Id *ends = matrix->neighbours_end.items;
    const Row *rows = solver->rows.items;
    memset(ends, 0, solver->bodies.count * sizeof *ends);
    for (const Row *row = rows; row < rows + solver->rows.count; row++) {
        ends[row->a] += row->b != SOLVER_GROUND;
        ends[row->b] += row->b != SOLVER_GROUND;
    }
    for (Id body = 0, total = 0; body < solver->bodies.count; body++) {
        const Id count = ends[body];
        ends[body] = total;
        total += count;
    }
    for (const Row *row = rows; row < rows + solver->rows.count; row++) {
        if (row->b == SOLVER_GROUND)
            continue;
        matrix->neighbours.items[ends[row->a]++] = row->b;
        matrix->neighbours.items[ends[row->b]++] = row->a;
    }
}

/* Places, breadth first, the bodies that are joined to `start` and have no place. The places run
 * downward from `top`. Returns the lowest. */
static Id place_from(Skyline *matrix, Id start, Id top)
{
    Id *order = matrix->order.items;
    Id *place = matrix->place.items;
    Id lowest = top - 1;
    order[lowest] = start;
    place[start] = lowest;
    for (Id next = top; next-- > lowest;) {
        const Id *ends = &matrix->neighbours_end.items[order[next]];
        for (Id i = ends[-1]; i < ends[0]; i++) {
            const Id other = matrix->neighbours.items[i];
            if (place[other] == NO_ID) {
                order[--lowest] = other;
                place[other] = lowest;
            }
        }
    }
    return lowest;
}

static void put_in_order(Skyline *matrix, Id bodies)
{
    Id top = (Id)matrix->order.count;
    for (Id body = 0; body < bodies; body++)
        matrix->place.items[body] = NO_ID;
    for (Id body = SOLVER_GROUND + 1; body < bodies; body++) {
        if (matrix->place.items[body] != NO_ID)
            continue;
        /* A first search ends at the far end of the group, which is the best place to start. */
        const Id lowest = place_from(matrix, body, top);
        for (Id i = lowest; i < top; i++)
            matrix->place.items[matrix->order.items[i]] = NO_ID;
        top = place_from(matrix, matrix->order.items[lowest], top);
    }
}

bool skyline_plan(Skyline *matrix, const Solver *solver)
{
    const size_t bodies = solver->bodies.count;
    const size_t rows = 2 * (bodies - 1);
    if (!ARRAY_RESIZE(matrix->neighbours, 2 * solver->rows.count) ||
        !ARRAY_RESIZE(matrix->neighbours_end, bodies) || !ARRAY_RESIZE(matrix->order, bodies - 1) ||
        !ARRAY_RESIZE(matrix->place, bodies) || !ARRAY_RESIZE(matrix->first_column, rows) ||
        !ARRAY_RESIZE(matrix->diagonal, rows) || !ARRAY_RESIZE(matrix->unknowns, rows))
        return false;
    list_neighbours(matrix, solver);
    put_in_order(matrix, (Id)bodies);
    matrix->cost = 0;
    size_t entries = 0;
    for (Id row = 0; row < rows; row++) {
        const Id *ends = &matrix->neighbours_end.items[matrix->order.items[row / 2]];
        Id first = row / 2;
        for (Id i = ends[-1]; i < ends[0]; i++) {
            const Id place = matrix->place.items[matrix->neighbours.items[i]];
            first = place < first ? place : first;
        }
        matrix->first_column.items[row] = 2 * first;
        entries += row - 2 * first + 1;
        matrix->diagonal.items[row] = entries - 1;
        for (Id column = 2 * first; column < row; column += 2)
            matrix->cost +=
                2 * (column + 4 - greater(2 * first, matrix->first_column.items[column]));
    }
    return true;
}

bool skyline_allocate(Skyline *matrix)
{
    return ARRAY_RESIZE(matrix->entries, matrix->diagonal.items[matrix->diagonal.count - 1] + 1);
}

/* Indexed by column, from the row's first to the diagonal. */
static double *row_of(const Skyline *matrix, size_t row)
{
    return &matrix->entries.items[matrix->diagonal.items[row] - row];
}

void skyline_set_masses(Skyline *matrix, const Solver *solver)
{
    memset(matrix->entries.items, 0, ARRAY_BYTES(matrix->entries));
    for (size_t row = 0; row < matrix->diagonal.count; row++)
        row_of(matrix, row)[row] =
            1 / solver->bodies.items[matrix->order.items[row / 2]].inverse_mass;
}

static void add_block(Skyline *matrix, size_t place, size_t other, Vec direction, double weight)
{
    double *upper = &row_of(matrix, 2 * place)[2 * other];
    double *lower = &row_of(matrix, 2 * place + 1)[2 * other];
    upper[0] += weight * direction.x * direction.x;
    lower[0] += weight * direction.x * direction.y;
    lower[1] += weight * direction.y * direction.y;
    if (place != other)
        upper[1] += weight * direction.x * direction.y;
}

void skyline_add_tie(Skyline *matrix, uint32_t a, uint32_t b, Vec direction, double weight)
{
    const Id first = matrix->place.items[a];
    const Id second = matrix->place.items[b];
    add_block(matrix, first, first, direction, weight);
    if (b == SOLVER_GROUND)
        return;
    add_block(matrix, second, second, direction, weight);
    add_block(matrix, first > second ? first : second, first > second ? second : first, direction,
              -weight);
}

static inline double dot(const double *a, const double *b, size_t from, size_t to)
{
    Lanes sum = {0, 0};
    for (; from + 1 < to; from += LANES)
        sum += (Lanes){a[from], a[from + 1]} * (Lanes){b[from], b[from + 1]};
    return sum[0] + sum[1] + (from < to ? a[from] * b[from] : 0);
}

/* The diagonal is left holding its inverse. */
void skyline_factor(Skyline *matrix)
{
    const Id *firsts = matrix->first_column.items;
    for (size_t i = 0; i < matrix->diagonal.count; i++) {
        double *row = row_of(matrix, i);
        for (size_t j = firsts[i]; j < i; j++) {
            const double *above = row_of(matrix, j);
            row[j] = (row[j] - dot(row, above, firsts[i] > firsts[j] ? firsts[i] : firsts[j], j)) *
                     above[j];
        }
        row[i] = 1 / sqrt(greater(row[i] - dot(row, row, firsts[i], i), LEAST_PIVOT * row[i]));
    }
}

void skyline_solve(const Skyline *matrix, Vec *vectors)
{
    double *x = matrix->unknowns.items;
    for (size_t i = 0; i < matrix->diagonal.count; i++) {
        const double *row = row_of(matrix, i);
        const Vec given = vectors[matrix->order.items[i / 2]];
        x[i] =
            ((i % 2 ? given.y : given.x) - dot(row, x, matrix->first_column.items[i], i)) * row[i];
    }
    for (size_t i = matrix->diagonal.count; i-- > 0;) {
        const double *row = row_of(matrix, i);
        const double value = x[i] *= row[i];
        for (size_t j = matrix->first_column.items[i]; j < i; j++)
            x[j] -= row[j] * value;
    }
    vectors[SOLVER_GROUND] = (Vec){0, 0};
    for (size_t place = 0; place < matrix->order.count; place++)
        vectors[matrix->order.items[place]] = (Vec){x[2 * place], x[2 * place + 1]};
}
