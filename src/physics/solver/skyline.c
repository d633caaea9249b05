#include "physics/solver/skyline.h"

#include "base/lanes.h"

#include <string.h>

static bool joins_two(const System *system, const JacobianTerm *term)
{
    return system->bodies.items[term->a].inverse_mass > 0 &&
           system->bodies.items[term->b].inverse_mass > 0;
}

static void list_neighbours(Ordering *ordering, const System *system)
{
    Id *ends = ordering->neighbours_end.items;
    const JacobianTerm *terms = system->terms.items;
    memset(ends, 0, system->bodies.count * sizeof *ends);
    for (const JacobianTerm *term = terms; term < terms + system->terms.count; term++) {
        ends[term->a] += joins_two(system, term);
        ends[term->b] += joins_two(system, term);
    }
    for (Id body = 0, total = 0; body < system->bodies.count; body++) {
        const Id count = ends[body];
        ends[body] = total;
        total += count;
    }
    for (const JacobianTerm *term = terms; term < terms + system->terms.count; term++) {
        if (joins_two(system, term)) {
            ordering->neighbours.items[ends[term->a]++] = term->b;
            ordering->neighbours.items[ends[term->b]++] = term->a;
        }
    }
}

/* Places, breadth first, the bodies that are joined to `start` and have no place. The places run
 * downward from `top`. Returns the lowest. */
static Id place_from(Ordering *ordering, Id start, Id top)
{
    Id *order = ordering->order.items;
    Id *place = ordering->place.items;
    Id lowest = top - 1;
    order[lowest] = start;
    place[start] = lowest;
    for (Id next = top; next-- > lowest;) {
        const Id *ends = &ordering->neighbours_end.items[order[next]];
        for (Id i = ends[-1]; i < ends[0]; i++) {
            const Id other = ordering->neighbours.items[i];
            if (place[other] == NO_ID) {
                order[--lowest] = other;
                place[other] = lowest;
            }
        }
    }
    return lowest;
}

bool ordering_find(Ordering *ordering, const System *system)
{
    const size_t bodies = system->bodies.count;
    if (!ARRAY_RESERVE(ordering->neighbours, 2 * system->terms.count) ||
        !ARRAY_RESERVE(ordering->neighbours_end, bodies) ||
        !ARRAY_RESERVE(ordering->order, bodies) || !ARRAY_RESERVE(ordering->place, bodies))
        return false;
    list_neighbours(ordering, system);
    Id top = 0;
    for (Id body = 0; body < bodies; body++) {
        ordering->place.items[body] = NO_ID;
        top += system->bodies.items[body].inverse_mass > 0;
    }
    ordering->order.count = top;
    for (Id body = 0; body < bodies; body++) {
        if (ordering->place.items[body] != NO_ID || system->bodies.items[body].inverse_mass == 0)
            continue;
        /* A first search ends at the far end of the group, which is the best place to start. */
        const Id lowest = place_from(ordering, body, top);
        for (Id i = lowest; i < top; i++)
            ordering->place.items[ordering->order.items[i]] = NO_ID;
        top = place_from(ordering, ordering->order.items[lowest], top);
    }
    return true;
}

/* A pivot that is this small a share of its diagonal entry is all rounding. */
static const double LEAST_PIVOT = 1e-15;

bool skyline_plan(Skyline *matrix, const System *system)
{
    if (!ordering_find(&matrix->ordering, system))
        return false;
    const size_t rows = 2 * matrix->ordering.order.count;
    if (!ARRAY_RESIZE(matrix->first_column, rows) || !ARRAY_RESIZE(matrix->diagonal, rows) ||
        !ARRAY_RESIZE(matrix->unknowns, rows))
        return false;
    matrix->cost = 0;
    size_t entries = 0;
    for (Id row = 0; row < rows; row++) {
        const Id *ends =
            &matrix->ordering.neighbours_end.items[matrix->ordering.order.items[row / 2]];
        Id first = row / 2;
        for (Id i = ends[-1]; i < ends[0]; i++) {
            const Id place = matrix->ordering.place.items[matrix->ordering.neighbours.items[i]];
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

void skyline_set_masses(Skyline *matrix, const System *system)
{
    memset(matrix->entries.items, 0, ARRAY_BYTES(matrix->entries));
    for (size_t row = 0; row < matrix->diagonal.count; row++)
        row_of(matrix, row)[row] =
            1 / system->bodies.items[matrix->ordering.order.items[row / 2]].inverse_mass;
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

void skyline_add_spring(Skyline *matrix, uint32_t a, uint32_t b, Vec direction, double weight)
{
    const Id first = matrix->ordering.place.items[a];
    const Id second = matrix->ordering.place.items[b];
    add_block(matrix, first, first, direction, weight);
    if (b == GROUND)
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
        const Vec given = vectors[matrix->ordering.order.items[i / 2]];
        x[i] =
            ((i % 2 ? given.y : given.x) - dot(row, x, matrix->first_column.items[i], i)) * row[i];
    }
    for (size_t i = matrix->diagonal.count; i-- > 0;) {
        const double *row = row_of(matrix, i);
        const double value = x[i] *= row[i];
        for (size_t j = matrix->first_column.items[i]; j < i; j++)
            x[j] -= row[j] * value;
    }
    vectors[GROUND] = (Vec){0, 0};
    for (size_t place = 0; place < matrix->ordering.order.count; place++)
        vectors[matrix->ordering.order.items[place]] = (Vec){x[2 * place], x[2 * place + 1]};
}
