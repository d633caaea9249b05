/* The broad phase's uniform grid: square cells over the whole plane, hashed onto a fixed table.
 *
 * A small ball is listed in the cell of its centre, and can only touch small balls in the nine
 * cells around it. Fixtures and large balls leave a proxy in every cell from which a small ball
 * could touch them. Anything that would need too many proxies is simply everybody's neighbour. */
#ifndef PHYSICS_BROADPHASE_CELLS_H
#define PHYSICS_BROADPHASE_CELLS_H

#include "physics/broadphase/bucket.h"
#include "physics/core/space.h"

/* A small ball's radius is at most this share of a cell. What is left of the half covers
 * GRID_LEEWAY and the gaps that the resting set counts as contacts. */
#define GRID_SMALL_RADIUS 0.45
/* How far past its cell, in cells, a ball goes before it changes, so that it cannot dither. */
#define GRID_LEEWAY 0.005
/* The outermost cells, which reach to infinity. */
#define GRID_RIM (1 << 30)

typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_BELOW, SIDE_ABOVE } Side;

typedef struct {
    Cell cell;
    Id id;
    uint32_t next;
} Proxy;

#define NO_PROXY UINT32_MAX

typedef ARRAY(Cell) CellList;

/* The cells from one corner to the other, inclusive. */
typedef struct {
    Cell low, high;
} Block;

typedef struct {
    Space *space;
    Vec origin;
    double side; /* of a cell */
    double smallest_side;
    uint32_t row_length;   /* odd, so that a long thin scene uses the whole table either way */
    bool solid;            /* discs have proxies inside too, so that overlaps are found */
    ARRAY(Bucket) buckets; /* a power of two of them */
    ARRAY(Proxy) proxies;
    uint32_t spare_proxy;
    IdList everywhere;
    uint64_t searches, found, crossings; /* since the cell size was last reviewed */

    IdList neighbours, residents; /* working space */
    CellList footprint;
} Grid;

static inline Block block_around(Cell cell)
{
    return (Block){{cell.x - 1, cell.y - 1}, {cell.x + 1, cell.y + 1}};
}

static inline Cell cell_beyond(Cell cell, Side side, int32_t steps)
{
    return (Cell){cell.x + steps * ((side == SIDE_RIGHT) - (side == SIDE_LEFT)),
                  cell.y + steps * ((side == SIDE_ABOVE) - (side == SIDE_BELOW))};
}

/* The three cells abreast that lie so many steps beyond a side. */
static inline Block block_ahead(Cell cell, Side side, int32_t steps)
{
    const Cell middle = cell_beyond(cell, side, steps);
    const Cell across = {side >= SIDE_BELOW, side < SIDE_BELOW};
    return (Block){{middle.x - across.x, middle.y - across.y},
                   {middle.x + across.x, middle.y + across.y}};
}

static inline bool cell_equal(Cell a, Cell b)
{
    return a.x == b.x && a.y == b.y;
}

/* Distant cells share a bucket, so what is found there may not belong to this one. */
static inline Bucket *grid_bucket(const Grid *grid, Cell cell)
{
    const uint32_t index = (uint32_t)cell.x + (uint32_t)cell.y * grid->row_length;
    return &grid->buckets.items[index & (grid->buckets.count - 1)];
}

static inline bool grid_is_small(const Grid *grid, double radius)
{
    return radius <= GRID_SMALL_RADIUS * grid->side;
}

/* The index of the cell that holds a coordinate given in cells from the origin. */
static inline int32_t grid_index(double cells)
{
    return (int32_t)floor(clamp(cells, -GRID_RIM, GRID_RIM));
}

/* How far the ball's stored position is from the nearest side by which it would leave its cell. */
static inline double grid_room_in_cell(const Grid *grid, const Body *body)
{
    const double x = body->position.x - grid->origin.x - (body->cell.x + 0.5) * grid->side;
    const double y = body->position.y - grid->origin.y - (body->cell.y + 0.5) * grid->side;
    return (0.5 + GRID_LEEWAY) * grid->side - greater(fabs(x), fabs(y));
}

#endif
