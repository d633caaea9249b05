/* The broad phase's grid: square cells over the whole plane, hashed onto a fixed table.
 *
 * A ball is listed in the cell of its centre, and can only touch balls in the nine cells around it.
 * Balls too large for that have coarser levels of their own. A fixture leaves a proxy in every
 * finest cell from which a ball could touch it; one that would need too many is everybody's
 * neighbour. Where fixtures crowd, a single proxy sends the search to the fixture tree. */
#ifndef PHYSICS_BROADPHASE_CELLS_H
#define PHYSICS_BROADPHASE_CELLS_H

#include "physics/broadphase/bucket.h"
#include "physics/broadphase/fixture_tree.h"

enum { LEAST_BUCKETS = 256 };

/* A ball's radius is at most this share of its cell. What is left of the half covers
 * GRID_LEEWAY and the gaps that a pile counts as contacts. */
#define GRID_SMALL_RADIUS 0.45
/* How far past its cell, in cells, a ball goes before it changes, so that it cannot dither. */
#define GRID_LEEWAY 0.005
/* The outermost cells, which reach to infinity. */
#define GRID_RIM (1 << 30)

typedef enum {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_BELOW,
    SIDE_ABOVE,
    SIDE_NONE,     /* it stays in its cell, but must search the finer levels again */
    SIDE_BOUNDARY, /* of the moving frame */
} Side;

enum { GRID_LEVELS = 4 };

/* The id in a proxy that stands for the fixture tree. */
#define THE_TREE (NO_ID - 1)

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
    double side;           /* of a cell */
    double largest_radius; /* of its balls */
    uint32_t row_length;   /* odd, so that a long thin scene uses the whole table either way */
    ARRAY(Bucket) buckets; /* a power of two of them */
    IdList finer_counts;   /* for each bucket, how many balls of finer levels are in its cells */
} Level;

/* See moving_frame.h. */
typedef struct {
    bool is_in_use;
    double time;     /* at which these two hold */
    Motion origin;   /* of its cells */
    Motion boundary; /* a point on it */
    Vec heading;     /* the boundary's normal, toward the moving frame's side */
} MovingFrame;

typedef struct {
    Space *space;
    Level levels[GRID_LEVELS];
    size_t level_count;
    Vec origin;
    MovingFrame frame;
    double smallest_side;
    size_t ghost_count; /* balls that are not listed */
    bool solid;         /* the insides of discs count too, so that overlaps are found */

    ARRAY(Proxy) proxies;
    IdList everywhere;
    FixtureTree tree;
    double tree_margin; /* in radii: how far off a fixture in the tree is still listed */

    uint64_t searches, found, crossings; /* since the cell size was last reviewed */
    IdList neighbours, residents;        /* working space */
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
static inline size_t level_index(const Level *level, Cell cell)
{
    return ((uint32_t)cell.x + (uint32_t)cell.y * level->row_length) & (level->buckets.count - 1);
}

static inline Bucket *level_bucket(const Level *level, Cell cell)
{
    return &level->buckets.items[level_index(level, cell)];
}

/* Of the finest level. */
static inline Bucket *grid_bucket(const Grid *grid, Cell cell)
{
    return level_bucket(&grid->levels[0], cell);
}

/* The index of the cell that holds a coordinate given in cells from the origin. */
static inline int32_t grid_index(double cells)
{
    return (int32_t)floor(clamp(cells, -GRID_RIM, GRID_RIM));
}

/* The cell of a coarser level that holds the middle of the ball's own. */
static inline Cell grid_coarser_cell(const Grid *grid, const Body *body, const Level *coarser)
{
    const double ratio = grid->levels[body->level].side / coarser->side;
    return (Cell){grid_index((body->cell.x + 0.5) * ratio),
                  grid_index((body->cell.y + 0.5) * ratio)};
}

/* A ball's present motion, as seen from the origin of its cells. */
static inline Motion grid_motion(const Grid *grid, const Body *body, Motion motion)
{
    if (body->in_moving_frame)
        return motion_relative(
            motion, motion_after(grid->frame.origin, grid->space->now - grid->frame.time));
    motion.position = carom_sub(motion.position, grid->origin);
    return motion;
}

/* How far a ball that is up to date can surely go without an event of the grid's. */
static inline double grid_room_in_cell(const Grid *grid, const Body *body)
{
    if (body->level > 0 || body->in_moving_frame)
        return -1;
    const double side = grid->levels[0].side;
    const double x = body->position.x - grid->origin.x - (body->cell.x + 0.5) * side;
    const double y = body->position.y - grid->origin.y - (body->cell.y + 0.5) * side;
    return (0.5 + GRID_LEEWAY) * side - greater(fabs(x), fabs(y));
}

#endif
