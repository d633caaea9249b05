#include "physics/solver/skyline.h"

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

void ordering_find(Ordering *ordering, const System *system)
{
    const size_t bodies = system->bodies.count;
    SPACE_RESERVE(system->space, ordering->neighbours, 2 * system->terms.count);
    SPACE_RESERVE(system->space, ordering->neighbours_end, bodies);
    SPACE_RESERVE(system->space, ordering->order, bodies);
    SPACE_RESERVE(system->space, ordering->place, bodies);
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
}

/* A pivot that is this small a share of its diagonal entry is all rounding. */
static const double LEAST_PIVOT = 1e-15;

static Id later(Id a, Id b)
{
    return a > b ? a : b;
}

void skyline_plan(Skyline *matrix, const System *system)
{
    ordering_find(&matrix->ordering, system);
    const size_t rows = matrix->ordering.order.count;
    SPACE_RESIZE(system->space, matrix->first_column, rows);
    SPACE_RESIZE(system->space, matrix->diagonal, rows);
    SPACE_RESIZE(system->space, matrix->unknowns, rows);
    matrix->cost = 0;
    size_t blocks = 0;
    for (Id row = 0; row < rows; row++) {
        const Id *ends = &matrix->ordering.neighbours_end.items[matrix->ordering.order.items[row]];
        Id first = row;
        for (Id i = ends[-1]; i < ends[0]; i++) {
            const Id place = matrix->ordering.place.items[matrix->ordering.neighbours.items[i]];
            first = place < first ? place : first;
        }
        matrix->first_column.items[row] = first;
        blocks += row - first + 1;
        matrix->diagonal.items[row] = blocks - 1;
        for (Id column = first; column <= row; column++)
            matrix->cost += 8.0 * (column + 1 - later(first, matrix->first_column.items[column]));
    }
}

void skyline_allocate(Skyline *matrix, const System *system)
{
    SPACE_RESIZE(system->space, matrix->entries,
                 matrix->diagonal.items[matrix->diagonal.count - 1] + 1);
}

/* Indexed by column, from the row's first to the diagonal. */
static MatrixBlock *row_of(const Skyline *matrix, size_t row)
{
    return &matrix->entries.items[matrix->diagonal.items[row] - row];
}

void skyline_set_masses(Skyline *matrix, const System *system)
{
    memset(matrix->entries.items, 0, ARRAY_BYTES(matrix->entries));
    for (size_t row = 0; row < matrix->diagonal.count; row++) {
        const double mass =
            1 / system->bodies.items[matrix->ordering.order.items[row]].inverse_mass;
        row_of(matrix, row)[row] = (MatrixBlock){{mass, 0}, {0, mass}};
    }
}

static inline void add_block(MatrixBlock *to, MatrixBlock block, double sign)
{
    to->x += sign * block.x;
    to->y += sign * block.y;
}

void skyline_add_spring(Skyline *matrix, uint32_t a, uint32_t b, Vec direction, double weight)
{
    const Id first = matrix->ordering.place.items[a];
    const Id second = matrix->ordering.place.items[b];
    const Lanes force = weight * (Lanes){direction.x, direction.y};
    const MatrixBlock spring = {force * direction.x, force * direction.y};
    add_block(&row_of(matrix, first)[first], spring, 1);
    if (b == GROUND)
        return;
    add_block(&row_of(matrix, second)[second], spring, 1);
    add_block(&row_of(matrix, later(first, second))[first + second - later(first, second)], spring,
              -1);
}

/* What is left of a row's block in a column, once the columns before it have been eliminated. */
static inline MatrixBlock remainder_of(const MatrixBlock *row, const MatrixBlock *above, Id from,
                                       Id column)
{
    MatrixBlock rest = row[column];
    for (Id k = from; k < column; k++) {
        rest.x -= row[k].x * above[k].x[0] + row[k].y * above[k].y[0];
        rest.y -= row[k].x * above[k].x[1] + row[k].y * above[k].y[1];
    }
    return rest;
}

static inline double inverse_root(double pivot, double entry)
{
    return 1 / sqrt(greater(pivot, LEAST_PIVOT * entry));
}

/* The diagonal is left holding its inverse. */
void skyline_factor(Skyline *matrix)
{
    const Id *firsts = matrix->first_column.items;
    for (Id i = 0; i < matrix->diagonal.count; i++) {
        MatrixBlock *row = row_of(matrix, i);
        for (Id j = firsts[i]; j < i; j++) {
            const MatrixBlock *above = row_of(matrix, j);
            const MatrixBlock rest = remainder_of(row, above, later(firsts[i], firsts[j]), j);
            const Lanes x = rest.x * above[j].x[0];
            row[j] = (MatrixBlock){x, (rest.y - x * above[j].x[1]) * above[j].y[1]};
        }
        const MatrixBlock rest = remainder_of(row, row, firsts[i], i);
        const double upper = inverse_root(rest.x[0], row[i].x[0]);
        const double corner = rest.x[1] * upper;
        const double lower = inverse_root(rest.y[1] - square(corner), row[i].y[1]);
        row[i] = (MatrixBlock){{upper, corner}, {0, lower}};
    }
}

void skyline_solve(const Skyline *matrix, Vec *vectors)
{
    const Id *order = matrix->ordering.order.items;
    Lanes *unknowns = matrix->unknowns.items;
    for (size_t i = 0; i < matrix->diagonal.count; i++) {
        const MatrixBlock *row = row_of(matrix, i);
        Lanes rest = {vectors[order[i]].x, vectors[order[i]].y};
        for (size_t j = matrix->first_column.items[i]; j < i; j++)
            rest -= row[j].x * unknowns[j][0] + row[j].y * unknowns[j][1];
        const double x = rest[0] * row[i].x[0];
        unknowns[i] = (Lanes){x, (rest[1] - x * row[i].x[1]) * row[i].y[1]};
    }
    for (size_t i = matrix->diagonal.count; i-- > 0;) {
        const MatrixBlock *row = row_of(matrix, i);
        const double y = unknowns[i][1] * row[i].y[1];
        const double x = (unknowns[i][0] - y * row[i].x[1]) * row[i].x[0];
        vectors[order[i]] = (Vec){x, y};
        for (size_t j = matrix->first_column.items[i]; j < i; j++)
            unknowns[j] -=
                (Lanes){row[j].x[0], row[j].y[0]} * x + (Lanes){row[j].x[1], row[j].y[1]} * y;
    }
    vectors[GROUND] = (Vec){0, 0};
}
