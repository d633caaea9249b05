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

/* Takes the product of one block and another's transpose from `rest`. */
static inline void take_product(MatrixBlock *rest, MatrixBlock left, const MatrixBlock *right)
{
    rest->x -= left.x * right->x[0] + left.y * right->y[0];
    rest->y -= left.x * right->x[1] + left.y * right->y[1];
}

/* Into L D L^T, which needs no square roots. A block on the diagonal is left holding the inverse of
 * D's two entries as its x, and the entry of L between them as its y. */
void skyline_factor(Skyline *matrix)
{
    const Id *firsts = matrix->first_column.items;
    for (Id i = 0; i < matrix->diagonal.count; i++) {
        MatrixBlock *row = row_of(matrix, i);
        MatrixBlock pivot = row[i];
        for (Id j = firsts[i]; j < i; j++) { /* the row of L D */
            const MatrixBlock *above = row_of(matrix, j);
            MatrixBlock rest = row[j];
            for (Id k = later(firsts[i], firsts[j]); k < j; k++)
                take_product(&rest, row[k], &above[k]);
            row[j] = (MatrixBlock){rest.x, rest.y - rest.x * above[j].y};
        }
        for (Id j = firsts[i]; j < i; j++) {
            const Lanes inverses = row_of(matrix, j)[j].x;
            const MatrixBlock scaled = row[j];
            row[j] = (MatrixBlock){scaled.x * inverses[0], scaled.y * inverses[1]};
            take_product(&pivot, scaled, &row[j]);
        }
        const double upper = greater(pivot.x[0], LEAST_PIVOT * row[i].x[0]);
        const double determinant =
            greater(upper * pivot.y[1] - square(pivot.x[1]), LEAST_PIVOT * upper * row[i].y[1]);
        row[i] = (MatrixBlock){(Lanes){1, upper} / (Lanes){upper, determinant},
                               lanes_of(pivot.x[1] / upper)};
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
        unknowns[i] = (Lanes){rest[0], rest[1] - rest[0] * row[i].y[0]};
    }
    for (size_t i = 0; i < matrix->diagonal.count; i++)
        unknowns[i] *= row_of(matrix, i)[i].x;
    for (size_t i = matrix->diagonal.count; i-- > 0;) {
        const MatrixBlock *row = row_of(matrix, i);
        const double y = unknowns[i][1];
        const double x = unknowns[i][0] - y * row[i].y[0];
        vectors[order[i]] = (Vec){x, y};
        for (size_t j = matrix->first_column.items[i]; j < i; j++)
            unknowns[j] -=
                (Lanes){row[j].x[0], row[j].y[0]} * x + (Lanes){row[j].x[1], row[j].y[1]} * y;
    }
    vectors[GROUND] = (Vec){0, 0};
}
