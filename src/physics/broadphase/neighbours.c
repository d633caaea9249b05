#include "physics/broadphase/neighbours.h"

/* In radii: how far off a fixture in the tree is listed for a ball that may rest a little apart
 * from it, and for one that touches only exactly. */
static const double LOOSE_MARGIN = 0.12;
static const double EXACT_MARGIN = 1e-6;

/* Going through so many cells weighs as much as a crossing does in the choice of their size. */
enum { CELLS_LIKE_A_CROSSING = 6 };

/* Adds those of a level that are in a block, apart from `ball`. */
static inline void find_balls(Grid *grid, Id ball, const Level *level, Block block, IdList *found)
{
    const uint32_t width = (uint32_t)(block.high.x - block.low.x);
    const uint32_t height = (uint32_t)(block.high.y - block.low.y);
    const Body *bodies = grid->space->bodies.items;
    Id *residents = residents_start(grid);
    const size_t listed = (size_t)(copy_residents(grid, level, block, residents) - residents);
    SPACE_RESERVE(grid->space, *found, found->count + listed);
    size_t count = found->count;
    for (size_t i = 0; i < listed; i++) {
        const Id other = residents[i];
        found->items[count] = other;
        count += (size_t)(other != ball) &
                 (size_t)((uint32_t)bodies[other].cell.x - (uint32_t)block.low.x <= width) &
                 (size_t)((uint32_t)bodies[other].cell.y - (uint32_t)block.low.y <= height);
    }
    found->count = count;
}

static void find_finer_balls(Grid *grid, Id ball, size_t level)
{
    Space *space = grid->space;
    const Level *finer = &grid->levels[level];
    if (footprint_list(grid, region_of_ball(grid, ball, finer->side))) {
        for (const Cell *cell = grid->footprint.items; cell != ARRAY_END(grid->footprint); cell++)
            if (level_bucket(finer, *cell)->count > 0)
                find_balls(grid, ball, finer, (Block){*cell, *cell}, &grid->neighbours);
        grid->crossings += grid->footprint.count / CELLS_LIKE_A_CROSSING;
        return;
    }
    for (Id other = 0; other < space->bodies.count; other++) {
        const Body *body = body_of(space, other);
        if (body->level == level && !body->ghost && body->mode != MODE_ABSENT)
            SPACE_PUSH(space, grid->neighbours, other);
    }
}

/* Returns how many it found in finer ones. */
static size_t find_in_other_levels(Grid *grid, Id ball)
{
    const Body *body = body_of(grid->space, ball);
    for (const Level *level = &grid->levels[body->level + 1];
         level < grid->levels + grid->level_count; level++)
        find_balls(grid, ball, level, block_around(grid_coarser_cell(grid, body, level)),
                   &grid->neighbours);
    const size_t before = grid->neighbours.count;
    const bool has_finer_balls = body->level > 0 && grid_has_finer_balls_near(grid, body);
    for (size_t level = 0; level < body->level && has_finer_balls; level++)
        find_finer_balls(grid, ball, level);
    return grid->neighbours.count - before;
}

/* False for the tree. */
static bool offer_fixture(Grid *grid, Id id)
{
    if (id != THE_TREE && !fixture_of(grid->space, id)->gone)
        SPACE_PUSH(grid->space, grid->neighbours, id);
    return id != THE_TREE;
}

/* False if they must be sought in the tree. */
static inline bool find_listed_fixtures(Grid *grid, Cell cell)
{
    bool are_listed = true;
    for (uint32_t i = grid_bucket(grid, cell)->first_proxy; i != NO_PROXY && are_listed;
         i = grid->proxies.items[i].next)
        if (cell_equal(grid->proxies.items[i].cell, cell))
            are_listed = offer_fixture(grid, grid->proxies.items[i].id);
    return are_listed;
}

static void find_in_tree(Grid *grid, Id ball)
{
    const Body *body = body_of(grid->space, ball);
    const Motion motion = motion_of(grid->space, ball);
    const bool is_loose = grid->solid || body->has_initial_gap || body->mode == MODE_PILE;
    const double margin = grid->tree_margin + (is_loose ? LOOSE_MARGIN : EXACT_MARGIN);
    const double rounding = PRODUCT_NOISE * (manhattan_length(body->position) +
                                             manhattan_length(motion.velocity) * grid->space->now);
    TreeSearch search = {&grid->tree,
                         {.position = motion.position},
                         (1 + margin) * body->radius + rounding,
                         .depth = 1};
    for (Id id = fixture_tree_next(&search, 0); id != NO_ID; id = fixture_tree_next(&search, 0))
        offer_fixture(grid, id);
}

Neighbours neighbours_in(Grid *grid, Id ball, Block block)
{
    const Body *body = body_of(grid->space, ball);
    IdList *list = &grid->neighbours;
    const size_t first = list->count;
    if (is_mover(grid->space, ball)) /* the balls find its walls for themselves */
        return (Neighbours){.list = list};
    if (!body->ghost)
        find_balls(grid, ball, &grid->levels[body->level], block, &grid->neighbours);
    const size_t balls_end = list->count;
    bool uses_tree = body->level > 0 || !find_listed_fixtures(grid, body->cell);
    size_t in_cells = body->level == 0 ? list->count - first : 0;
    for (size_t i = 0; i < grid->everywhere.count && !uses_tree; i++)
        uses_tree = !offer_fixture(grid, grid->everywhere.items[i]);
    if (uses_tree) {
        list->count = balls_end;
        find_in_tree(grid, ball);
    }
    for (size_t i = 0; i < grid->space->moving_fixtures.count; i++)
        offer_fixture(grid, grid->space->moving_fixtures.items[i]);
    if (grid->level_count > 1 && !body->ghost)
        in_cells += find_in_other_levels(grid, ball);
    neighbours_count_search(grid, in_cells, list->count - first);
    return (Neighbours){list, (uint32_t)first, (uint32_t)(list->count - first), uses_tree};
}

/* In cells: a ball's radius, its leeway, and a gap that counts as touching. */
static const double REACH = 0.55;

/* False if there are too many cells to go through. */
static bool query_level(Grid *grid, const Level *level, Capsule capsule, IdList *found)
{
    const Region region = {carom_div(carom_sub(capsule.start, grid->origin), level->side),
                           carom_div(carom_sub(capsule.end, grid->origin), level->side),
                           capsule.radius / level->side + REACH, 0};
    if (!footprint_list(grid, region))
        return false;
    for (const Cell *cell = grid->footprint.items; cell != ARRAY_END(grid->footprint); cell++)
        find_balls(grid, NO_ID, level, (Block){*cell, *cell}, found);
    return true;
}

void query_balls(Grid *grid, Capsule capsule, bool with_ghosts, IdList *found)
{
    Space *space = grid->space;
    const uint64_t work = space->cost;
    bool is_listed = !grid->frame.is_in_use && !(with_ghosts && grid->ghost_count > 0);
    found->count = 0;
    for (size_t i = 0; i < grid->level_count && is_listed; i++)
        is_listed = query_level(grid, &grid->levels[i], capsule, found);
    space->cost = work;
    if (is_listed)
        return;
    found->count = 0;
    for (Id ball = 0; ball < space->bodies.count; ball++)
        if (is_ball(space, ball))
            SPACE_PUSH(space, *found, ball);
}
