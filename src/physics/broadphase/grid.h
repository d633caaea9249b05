/* The broad phase's grid: square cells over the whole plane, hashed onto a fixed table.
 *
 * A ball is listed in the cell of its centre, and can only touch balls in the nine cells around it.
 * Balls too large for that have coarser levels of their own. A fixture leaves a proxy in every
 * finest cell from which a ball could touch it; one that would need too many is everybody's
 * neighbour. Where fixtures crowd, a single proxy sends the search to the fixture tree. */
#ifndef PHYSICS_BROADPHASE_GRID_H
#define PHYSICS_BROADPHASE_GRID_H

#include "physics/broadphase/fixture_tree.h"

enum { BUCKET_SLOTS = 4 };

/* What one place in the grid's table holds. Its first few small balls stand in the bucket itself,
 * so that a search can copy them with no branch to guess and no pointer to follow. */
typedef struct {
    Id balls[BUCKET_SLOTS]; /* the last is the head of a chain that holds any more */
    uint32_t count;
    uint32_t first_proxy;
} Bucket;

static inline void bucket_add(Bucket *bucket, Body *bodies, Id ball)
{
    if (bucket->count < BUCKET_SLOTS) {
        bucket->balls[bucket->count] = ball;
    } else {
        bodies[ball].next_in_chain = bucket->balls[BUCKET_SLOTS - 1];
        bucket->balls[BUCKET_SLOTS - 1] = ball;
    }
    bucket->count++;
}

/* The ball must be there. Another takes its slot. */
static ALWAYS_INLINE void bucket_remove(Bucket *bucket, Body *bodies, Id ball)
{
    Id *link = &bucket->balls[BUCKET_SLOTS - 1];
    Id spare = NO_ID;
    if (--bucket->count < BUCKET_SLOTS) {
        spare = bucket->balls[bucket->count];
    } else {
        for (size_t i = BUCKET_SLOTS - 1; i < bucket->count && *link != ball; i++)
            link = &bodies[*link].next_in_chain;
        spare = *link; /* the ball itself, or else the end of the chain */
        *link = bodies[spare].next_in_chain;
    }
    for (size_t i = 0; i < BUCKET_SLOTS; i++)
        bucket->balls[i] = bucket->balls[i] == ball ? spare : bucket->balls[i];
}

/* Writes its balls at `end`, which has room for them and for BUCKET_SLOTS. Returns the new end. */
static inline Id *bucket_copy(const Bucket *bucket, const Body *bodies, Id *end)
{
    const size_t count = bucket->count;
    memcpy(end, bucket->balls, sizeof bucket->balls);
    for (size_t i = BUCKET_SLOTS; __builtin_expect(i < count, false); i++)
        end[i] = bodies[end[i - 1]].next_in_chain;
    return end + count;
}

enum { GRID_LEVELS = 4 };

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

/* The id in a proxy that stands for the fixture tree. */
#define THE_TREE (NO_ID - 1)

typedef struct {
    Cell cell;
    Id id;
    uint32_t next;
} Proxy;

#define NO_PROXY UINT32_MAX

/* The cells from one corner to the other, inclusive. */
typedef struct {
    Cell low, high;
} Block;

typedef struct {
    double side;           /* of a cell */
    double largest_radius; /* of its balls */
    double half_width;     /* how far a ball may go from the middle of its cell */
    uint32_t row_length;   /* odd, so that a long thin scene uses the whole table either way */
    ARRAY(Bucket) buckets; /* a power of two of them */
    IdList finer_counts;   /* for each bucket, how many balls of finer levels are in its cells */
} Level;

/* Balls that have left everything else behind would cross cells for ever. So their cells fly along
 * with them, on the far side of a moving boundary. If any ball reaches that, the frame is given up.
 */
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

    /* Working space, which comes last: see world/world.h. */
    IdList neighbours, residents;
    ARRAY(Cell) footprint;
} Grid;

static inline Block block_around(Cell cell)
{
    return (Block){{cell.x - 1, cell.y - 1}, {cell.x + 1, cell.y + 1}};
}

static inline Cell cell_beyond(Cell cell, Side side, int32_t steps)
{
    static const Cell OUTWARD[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {0, 0}, {0, 0}};
    return (Cell){cell.x + steps * OUTWARD[side].x, cell.y + steps * OUTWARD[side].y};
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
    cells = clamp(cells, -GRID_RIM, GRID_RIM);
    return (int32_t)cells - ((int32_t)cells > cells); /* `floor` would be a call */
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
    return grid->levels[0].half_width - greater(fabs(x), fabs(y));
}

/* Lists the balls in a block of cells, along with any of distant cells in the same buckets. The
 * block is one cell, three in a line, or three by three. Writes at `end`, within the grid's
 * `residents`, which have room for every ball and a few more. Returns the new end. */
static ALWAYS_INLINE Id *copy_residents(const Grid *grid, const Level *level, Block block, Id *end)
{
    const Body *bodies = grid->space->bodies.items;
    const Bucket *buckets = level->buckets.items;
    const size_t mask = level->buckets.count - 1;
    const size_t row = level->row_length;
    const int32_t wide = block.high.x - block.low.x;
    const int32_t tall = block.high.y - block.low.y;
    size_t index = level_index(level, block.low);
    if (wide + tall == 0)
        return bucket_copy(&buckets[index], bodies, end);
    const size_t step = 1 + (size_t)(wide == 0) * (row - 1); /* a branch would be a coin toss */
#pragma GCC unroll 3
    for (int lines = wide + tall == 4 ? 3 : 1; lines > 0; lines--, index += row) {
        end = bucket_copy(&buckets[index & mask], bodies, end);
        end = bucket_copy(&buckets[(index + step) & mask], bodies, end);
        end = bucket_copy(&buckets[(index + 2 * step) & mask], bodies, end);
    }
    return end;
}

/* Where copy_residents may start to write. */
static inline Id *residents_start(Grid *grid)
{
    SPACE_RESERVE(grid->space, grid->residents, grid->space->bodies.count + BUCKET_SLOTS);
    return grid->residents.items;
}

/* Makes a grid of the smallest cells that suit the scene, fit for finding overlaps. */
void grid_size_for_start(Grid *grid);
/* Remakes it for running, with cells that suit the density that the searches since have found. */
void grid_size_for_running(Grid *grid, double tree_margin);
/* Remakes it if the cells have come to be too small or too large, or if balls like the sample call
 * for a moving frame. True if it did. */
bool grid_size_review(Grid *grid, Id sample);

static inline bool grid_size_review_is_due(const Grid *grid)
{
    return grid->searches > 4 * grid->levels[0].buckets.count;
}

/* Lists every ball in the fixed frame again. */
void grid_drop_frame(Grid *grid);
/* Lists the fixtures afresh, after they have changed. */
void grid_relist_fixtures(Grid *grid);
/* Sets the ball's level from its radius. False if it is too large for any. */
bool grid_choose_level(Grid *grid, Id ball);

/* The cell that holds a ball's centre, given its present motion. */
static inline Cell grid_cell_at(const Grid *grid, const Body *body, Motion motion)
{
    const Vec cells =
        carom_div(grid_motion(grid, body, motion).position, grid->levels[body->level].side);
    return (Cell){grid_index(cells.x), grid_index(cells.y)};
}

/* Sets the ball's cell from its position, without listing it. */
static inline void grid_locate(Grid *grid, Id ball)
{
    Body *body = body_of(grid->space, ball);
    body->cell = grid_cell_at(grid, body, motion_of(grid->space, ball));
}

/* For the two below. */
void grid_count_in_coarser_levels(Grid *grid, const Body *body, int change);

static ALWAYS_INLINE void grid_insert(Grid *grid, Id ball)
{
    const Body *body = body_of(grid->space, ball);
    if (body->ghost) { /* no ball looks for one */
        grid->ghost_count += !body->is_mover;
        return;
    }
    bucket_add(level_bucket(&grid->levels[body->level], body->cell), grid->space->bodies.items,
               ball);
    if (grid->level_count > 1)
        grid_count_in_coarser_levels(grid, body, 1);
}

static ALWAYS_INLINE void grid_remove(Grid *grid, Id ball)
{
    const Body *body = body_of(grid->space, ball);
    if (body->ghost) {
        grid->ghost_count -= !body->is_mover;
        return;
    }
    bucket_remove(level_bucket(&grid->levels[body->level], body->cell), grid->space->bodies.items,
                  ball);
    if (grid->level_count > 1)
        grid_count_in_coarser_levels(grid, body, -1);
}

/* Whether a ball of a coarse level has any of finer levels in the cells around it. */
bool grid_has_finer_balls_near(const Grid *grid, const Body *body);

/* How long until the ball leaves its cell, or must search again. Sets its exit side. On a
 * curved path this falls short, and the ball may then still be in its cell. */
double grid_time_to_exit(const Grid *grid, Body *body, Motion motion);
/* Moves the ball through its exit side. Returns the cells of its level that have come within its
 * reach. */
Block grid_cross(Grid *grid, Id ball);

/* For a ball that has left its cell. */
static inline void grid_relocate(Grid *grid, Id ball)
{
    grid_remove(grid, ball);
    grid_locate(grid, ball);
    grid_insert(grid, ball);
}

/* The points within `outer` of a segment and not within `inner` of it, in cells. */
typedef struct {
    Vec start, end;
    double outer, inner;
} Region;

/* From where a ball of a finer level, whose cells have this side, could touch this one. */
Region region_of_ball(const Grid *grid, Id ball, double side);
/* Lists the cells in the grid's `footprint`. False, with none listed, if there are too many. */
bool footprint_list(Grid *grid, Region region);

/* In a large world nearly every ball that is looked up has to come from main memory, and waiting
 * for it takes longer than the physics. Fetching ahead changes no result. */

/* Small worlds fit in the processor's cache. In middling ones only the cheap fetches pay. */
enum { PREFETCH_FROM_BALLS = 3000, PREFETCH_ALL_FROM_BALLS = 30000 };

/* The empty asm stops gcc from dropping a function that seems to do nothing. */
static ALWAYS_INLINE void fetch(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile("");
}

static inline void fetch_buckets(const Grid *grid, Cell cell, int32_t reach)
{
    for (int32_t y = cell.y - reach; y <= cell.y + reach; y++) {
        fetch(grid_bucket(grid, (Cell){cell.x - reach, y}));
        fetch(grid_bucket(grid, (Cell){cell.x + reach, y}));
    }
}

static inline void fetch_residents(const Grid *grid, Block block)
{
    for (int32_t y = block.low.y; y <= block.high.y; y++) {
        for (int32_t x = block.low.x; x <= block.high.x; x++) {
            const Bucket *bucket = grid_bucket(grid, (Cell){x, y});
            fetch(body_of(grid->space, bucket->count > 0 ? bucket->balls[0] : 0));
            fetch(body_of(grid->space, bucket->count > 1 ? bucket->balls[1] : 0));
        }
    }
}

/* Call it for each ball in turn, on a pass that seeks the neighbours of them all. */
static inline void prefetch_in_order(const Grid *grid, Id ball)
{
    enum { BUCKETS_AHEAD = 16, BALLS_AHEAD = 4 };
    if (grid->space->bodies.count < PREFETCH_ALL_FROM_BALLS ||
        ball + BUCKETS_AHEAD >= grid->space->bodies.count)
        return;
    fetch_buckets(grid, body_of(grid->space, ball + BUCKETS_AHEAD)->cell, 1);
    fetch_residents(grid, block_around(body_of(grid->space, ball + BALLS_AHEAD)->cell));
}

#endif
