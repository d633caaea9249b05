#include "physics/broadphase/grid.h"

/* In cells: how near a ball's centre can be to something that it touches. */
static const double REACH = 0.5;

static Region region_around(const Grid *grid, Vec start, Vec end, double radius, double margin)
{
    return (Region){start, end, radius + margin, grid->solid ? 0 : greater(radius - margin, 0)};
}

Region region_of_fixture(const Grid *grid, const Fixture *fixture, double side)
{
    return region_around(grid, carom_div(carom_sub(fixture->start, grid->origin), side),
                         carom_div(carom_sub(fixture->end, grid->origin), side),
                         fixture->radius / side, REACH);
}

Region region_of_ball(const Grid *grid, Id ball, double side)
{
    const Body *body = body_of(grid->space, ball);
    const Vec centre =
        carom_div(grid_motion(grid, body, motion_of(grid->space, ball)).position, side);
    return region_around(grid, centre, centre, body->radius / side, REACH + FOOTPRINT_LEEWAY);
}

double footprint_size(Region region)
{
    if (greater(manhattan_length(region.start), manhattan_length(region.end)) + 2 * region.outer >=
        GRID_RIM)
        return INFINITY;
    return 2 * manhattan_length(carom_sub(region.end, region.start)) +
           PI * (square(region.outer + 0.7) - square(greater(region.inner - 0.7, 0)));
}

bool footprint_is_too_large(const Grid *grid, double size)
{
    return size > (double)grid->levels[0].buckets.count / 2;
}

static void list_span(Grid *grid, int32_t row, int32_t first, int32_t last)
{
    for (int32_t column = first; column <= last; column++)
        SPACE_PUSH(grid->space, grid->footprint, (Cell){column, row});
}

static void list_ring_row(Grid *grid, Region ring, int32_t row)
{
    const double from_middle = fabs(row + 0.5 - ring.start.y);
    const double chord =
        sqrt(greater(square(ring.outer) - square(greater(from_middle - 0.5, 0)), 0));
    const double hole = sqrt(greater(square(ring.inner) - square(from_middle + 0.5), 0));
    const int32_t left_end = grid_index(ring.start.x - hole);
    const int32_t right_start = grid_index(ring.start.x + hole);
    list_span(grid, row, grid_index(ring.start.x - chord), left_end);
    list_span(grid, row, right_start > left_end ? right_start : left_end + 1,
              grid_index(ring.start.x + chord));
}

static void list_segment_row(Grid *grid, Region segment, int32_t row)
{
    const Vec span = carom_sub(segment.end, segment.start);
    double enter = 0;
    double leave = 1;
    if (span.y != 0) {
        enter = clamp((row - segment.outer - segment.start.y) / span.y, 0, 1);
        leave = clamp((row + 1 + segment.outer - segment.start.y) / span.y, 0, 1);
    }
    const double a = segment.start.x + span.x * enter;
    const double b = segment.start.x + span.x * leave;
    list_span(grid, row, grid_index(lesser(a, b) - segment.outer),
              grid_index(greater(a, b) + segment.outer));
}

bool footprint_list(Grid *grid, Region region)
{
    grid->footprint.count = 0;
    if (footprint_is_too_large(grid, footprint_size(region)))
        return false;
    const int32_t last = grid_index(greater(region.start.y, region.end.y) + region.outer);
    for (int32_t row = grid_index(lesser(region.start.y, region.end.y) - region.outer); row <= last;
         row++) {
        if (vec_equal(region.start, region.end))
            list_ring_row(grid, region, row);
        else
            list_segment_row(grid, region, row);
    }
    grid->space->cost += grid->footprint.count;
    return true;
}

/* More fixtures than this in one place are quicker to find in the tree. */
enum { MOST_LISTED = 8 };

/* A coarse level takes radii up to this many times the least that the finer ones leave. */
static const double LEVEL_SPAN = 4;

static void add_proxy(Grid *grid, Cell cell, Id id)
{
    Bucket *bucket = grid_bucket(grid, cell);
    size_t listed = 0;
    for (uint32_t i = bucket->first_proxy; i != NO_PROXY; i = grid->proxies.items[i].next) {
        const Proxy *proxy = &grid->proxies.items[i];
        if (cell_equal(proxy->cell, cell) && proxy->id == THE_TREE)
            return;
        listed += cell_equal(proxy->cell, cell);
    }
    if (listed == MOST_LISTED)
        fixture_tree_build(&grid->tree, grid->space);
    if (SPACE_PUSH(grid->space, grid->proxies,
                   (Proxy){cell, listed == MOST_LISTED ? THE_TREE : id, bucket->first_proxy}))
        bucket->first_proxy = (uint32_t)grid->proxies.count - 1;
}

static void add_fixtures(Grid *grid)
{
    Space *space = grid->space;
    grid->proxies.count = grid->everywhere.count = 0;
    for (Id i = 0; i < space->fixtures.count; i++) {
        if (!fixture_is_placed(&space->fixtures.items[i]))
            continue;
        if (!footprint_list(
                grid, region_of_fixture(grid, &space->fixtures.items[i], grid->levels[0].side)))
            SPACE_PUSH(space, grid->everywhere, FIRST_FIXTURE + i);
        for (size_t c = 0; c < grid->footprint.count; c++)
            add_proxy(grid, grid->footprint.items[c], FIRST_FIXTURE + i);
    }
    if (grid->everywhere.count > MOST_LISTED || grid->level_count > 1)
        fixture_tree_build(&grid->tree, space);
    if (grid->everywhere.count > MOST_LISTED) {
        grid->everywhere.items[0] = THE_TREE;
        grid->everywhere.count = 1;
    }
}

void grid_relist_fixtures(Grid *grid)
{
    for (size_t i = 0; i < grid->proxies.count; i++)
        grid_bucket(grid, grid->proxies.items[i].cell)->first_proxy = NO_PROXY;
    grid->tree.nodes.count = 0;
    add_fixtures(grid);
}

bool grid_choose_level(Grid *grid, Id ball)
{
    Body *body = body_of(grid->space, ball);
    size_t level = 0;
    while (level < grid->level_count && body->radius > grid->levels[level].largest_radius)
        level++;
    body->level = level % GRID_LEVELS;
    return level < grid->level_count;
}

void grid_count_in_coarser_levels(Grid *grid, const Body *body, int change)
{
    for (Level *level = &grid->levels[body->level + 1]; level < grid->levels + grid->level_count;
         level++)
        level->finer_counts.items[level_index(level, grid_coarser_cell(grid, body, level))] +=
            (uint32_t)change;
}

/* Gives a new level the smallest of the balls that have none. False if there are no such balls. */
static bool add_level(Grid *grid)
{
    const Space *space = grid->space;
    const Level *finer = &grid->levels[grid->level_count - 1];
    double least = INFINITY;
    for (Id ball = 0; ball < space->bodies.count; ball++)
        if (body_of(space, ball)->radius > finer->largest_radius && !is_mover(space, ball))
            least = lesser(least, body_of(space, ball)->radius);
    if (least == INFINITY)
        return false;
    const double bound = grid->level_count + 1 < GRID_LEVELS ? LEVEL_SPAN * least : INFINITY;
    Level *level = &grid->levels[grid->level_count];
    size_t count = 0;
    level->largest_radius = 0;
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        Body *body = body_of(space, ball);
        if (body->radius >= least && body->radius <= bound && !body->is_mover) {
            body->level = grid->level_count % GRID_LEVELS;
            level->largest_radius = greater(level->largest_radius, body->radius);
            count++;
        }
    }
    /* A finer ball may be anywhere in its own cell. */
    level->side = level->largest_radius / GRID_SMALL_RADIUS + finer->side;
    level->half_width = (0.5 + GRID_LEEWAY) * level->side;
    size_t buckets = LEAST_BUCKETS;
    while (buckets < 4 * count)
        buckets *= 2;
    if (!space_check(grid->space, ARRAY_TRY_RESIZE(level->buckets, buckets) &&
                                      ARRAY_TRY_RESIZE(level->finer_counts, buckets)))
        return false;
    memset(level->finer_counts.items, 0, ARRAY_BYTES(level->finer_counts));
    grid->level_count++;
    return true;
}

void grid_rebuild(Grid *grid, double side)
{
    const Space *space = grid->space;
    grid->levels[0].side = side;
    grid->searches = grid->found = grid->crossings = grid->ghost_count = 0;
    double largest = 0; /* in the finest level */
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        Body *body = body_of(space, ball);
        body->level = 0;
        if (body->radius <= GRID_SMALL_RADIUS * side && !body->is_mover)
            largest = greater(largest, body->radius);
    }
    grid->levels[0].largest_radius = largest;
    grid->levels[0].half_width = (0.5 + GRID_LEEWAY + GRID_SMALL_RADIUS) * side - largest;
    for (grid->level_count = 1; grid->level_count < GRID_LEVELS && add_level(grid);)
        continue;
    if (space->out_of_memory)
        return;
    for (Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        level->row_length = (uint32_t)sqrt((double)level->buckets.count) | 1;
        for (size_t i = 0; i < level->buckets.count; i++)
            level->buckets.items[i] = (Bucket){.first_proxy = NO_PROXY};
    }
    add_fixtures(grid);
    /* In two passes, so that the processor can wait for several buckets at once. */
    for (Id ball = 0; ball < space->bodies.count; ball++)
        if (body_of(space, ball)->mode != MODE_ABSENT)
            grid_locate(grid, ball);
    for (Id ball = 0; ball < space->bodies.count; ball++)
        if (body_of(space, ball)->mode != MODE_ABSENT)
            grid_insert(grid, ball);
}

bool grid_has_finer_balls_near(const Grid *grid, const Body *body)
{
    const Level *level = &grid->levels[body->level];
    uint32_t finer_counts = 0;
    for (int32_t y = body->cell.y - 1; y <= body->cell.y + 1; y++)
        for (int32_t x = body->cell.x - 1; x <= body->cell.x + 1; x++)
            finer_counts |= level->finer_counts.items[level_index(level, (Cell){x, y})];
    return finer_counts != 0 && !body->ghost;
}

Block grid_cross(Grid *grid, Id ball)
{
    Body *body = body_of(grid->space, ball);
    if (body->exit_side == SIDE_NONE)
        return (Block){body->cell, body->cell};
    grid_remove(grid, ball);
    body->cell = cell_beyond(body->cell, body->exit_side, 1);
    grid_insert(grid, ball);
    grid->crossings++;
    return block_ahead(body->cell, body->exit_side, 1);
}

typedef struct {
    double time;
    bool upward;
} Exit;

static inline Exit exit_along(const Level *level, int32_t index, double place, double speed,
                              double acceleration, double spread)
{
    const double from_middle = place - (index + 0.5) * level->side;
    const double half = level->half_width;
    if (acceleration == 0 && spread == 0 && speed != 0 && abs(index) < GRID_RIM) {
        const double time = (copysign(half, speed) - from_middle) / speed;
        return (Exit){greater(time, 0), speed > 0};
    }
    const double down = index > -GRID_RIM ? time_to_close(greater(half + from_middle, 0), speed,
                                                          acceleration - spread)
                                          : INFINITY;
    const double up = index < GRID_RIM ? time_to_close(greater(half - from_middle, 0), -speed,
                                                       -acceleration - spread)
                                       : INFINITY;
    return (Exit){lesser(down, up), up < down};
}

static double time_to_boundary(const Grid *grid, const Body *body, Motion motion, double spread)
{
    const MovingFrame *frame = &grid->frame;
    const Vec away = carom_scale(frame->heading, body->in_moving_frame ? 1 : -1);
    motion = motion_relative(motion, motion_after(frame->boundary, grid->space->now - frame->time));
    return time_to_close(greater(carom_dot(motion.position, away) - body->radius, 0),
                         carom_dot(motion.velocity, away),
                         carom_dot(motion.acceleration, away) - spread);
}

/* Too many cells to go through are no limit, because the search then takes in every ball. */
static double time_to_search_again(const Grid *grid, const Body *body, Motion motion, double spread)
{
    motion.acceleration = (Vec){carom_length(motion.acceleration) + spread, 0};
    const Id ball = (Id)(body - grid->space->bodies.items);
    for (const Level *finer = grid->levels; finer < grid->levels + body->level; finer++)
        if (!footprint_is_too_large(grid, footprint_size(region_of_ball(grid, ball, finer->side))))
            return time_after_rounding(grid->space->now,
                                       time_to_travel(motion, FOOTPRINT_LEEWAY * finer->side));
    return INFINITY;
}

static double take_sooner(Body *body, double known, Side side, double time)
{
    body->exit_side = (time < known ? side : body->exit_side) & 7U;
    return lesser(time, known);
}

double grid_time_to_exit(const Grid *grid, Body *body, Motion motion)
{
    const Motion seen = grid_motion(grid, body, motion);
    const Level *level = &grid->levels[body->level];
    const double spread =
        body->curving ? spread_of(grid->space, (Id)(body - grid->space->bodies.items)) : 0;
    const Exit x = exit_along(level, body->cell.x, seen.position.x, seen.velocity.x,
                              seen.acceleration.x, spread);
    const Exit y = exit_along(level, body->cell.y, seen.position.y, seen.velocity.y,
                              seen.acceleration.y, spread);
    const Side sides[] = {x.upward ? SIDE_RIGHT : SIDE_LEFT, y.upward ? SIDE_ABOVE : SIDE_BELOW};
    body->exit_side = sides[y.time < x.time] & 7U;
    double time = lesser(x.time, y.time);
    if (body->level > 0 && grid_has_finer_balls_near(grid, body))
        time = take_sooner(body, time, SIDE_NONE, time_to_search_again(grid, body, seen, spread));
    if (grid->frame.is_in_use)
        time = take_sooner(body, time, SIDE_BOUNDARY, time_to_boundary(grid, body, motion, spread));
    /* On a path the time is only a bound, which must not hold the clock still. */
    return body->curving ? time_after_rounding(grid->space->now, time) : time;
}
