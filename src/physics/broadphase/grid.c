#include "physics/broadphase/grid.h"

/* A ball's radius is at most this share of its cell. What is left of the half covers
 * LEEWAY and the gaps that a pile counts as contacts. */
static const double SMALL_RADIUS = 0.45;
/* How far past its cell, in cells, a ball goes before it changes, so that it cannot dither. Where
 * the finest level's balls are smaller than they might be, the difference is added to this, and a
 * ball that soon turns back has then cost no crossing. */
static const double LEEWAY = 0.005;
/* In cells: how near a ball's centre can be to something that it touches. */
static const double REACH = 0.5;
/* In cells: how far a large ball may move before its region is out of date. */
static const double FOOTPRINT_LEEWAY = 0.4;

enum { LEAST_BUCKETS = 256 };

/* Footprints: the cells from which a ball could touch a fixture, or a much larger ball. */

static Region region_around(const Grid *grid, Vec start, Vec end, double radius, double margin)
{
    return (Region){start, end, radius + margin, grid->solid ? 0 : greater(radius - margin, 0)};
}

static Region region_of_fixture(const Grid *grid, const Fixture *fixture, double side)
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

/* An estimate of the number of cells, or INFINITY if they are too many to go through. */
static double footprint_size(const Grid *grid, Region region)
{
    const double farthest = greater(manhattan_length(region.start), manhattan_length(region.end));
    const double size = 2 * manhattan_length(carom_sub(region.end, region.start)) +
                        PI * (square(region.outer + 0.7) - square(greater(region.inner - 0.7, 0)));
    return farthest + 2 * region.outer >= GRID_RIM ||
                   size > (double)grid->levels[0].buckets.count / 2
               ? INFINITY
               : size;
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
    if (footprint_size(grid, region) == INFINITY)
        return false;
    const bool is_ring = vec_equal(region.start, region.end);
    if (is_ring) { /* its margin is round, and a ball's leeway is square */
        const double corner =
            (sqrt(2) - 1) * (grid->levels[0].half_width / grid->levels[0].side - 0.5);
        region.outer += corner;
        region.inner = greater(region.inner - corner, 0);
    }
    const int32_t last = grid_index(greater(region.start.y, region.end.y) + region.outer);
    for (int32_t row = grid_index(lesser(region.start.y, region.end.y) - region.outer); row <= last;
         row++) {
        if (is_ring)
            list_ring_row(grid, region, row);
        else
            list_segment_row(grid, region, row);
    }
    grid->space->cost += grid->footprint.count;
    return true;
}

/* Listing fixtures and balls. */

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
    SPACE_PUSH(grid->space, grid->proxies,
               (Proxy){cell, listed == MOST_LISTED ? THE_TREE : id, bucket->first_proxy});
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
    grid->tree.count = 0;
    add_fixtures(grid);
}

bool grid_choose_level(Grid *grid, Id ball)
{
    Body *body = body_of(grid->space, ball);
    size_t level = 0;
    while (level < grid->level_count && body->radius > grid->levels[level].largest_radius &&
           !body->is_mover)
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

/* The smallest and the largest of the balls' radii that are above one bound and within another. */
static Interval radii_between(const Space *space, double above, double within, size_t *count)
{
    Interval radii = {INFINITY, 0};
    *count = 0;
    for (const Body *body = space->bodies.items; body != ARRAY_END(space->bodies); body++) {
        if (body->radius > above && body->radius <= within && !body->is_mover) {
            radii = (Interval){lesser(radii.low, body->radius), greater(radii.high, body->radius)};
            ++*count;
        }
    }
    return radii;
}

static void make_buckets(Grid *grid, Level *level, size_t wanted)
{
    size_t count = LEAST_BUCKETS;
    while (count < wanted)
        count *= 2;
    level->row_length = (uint32_t)sqrt((double)count) | 1;
    SPACE_RESIZE(grid->space, level->buckets, count);
}

/* Gives a new level the smallest of the balls that have none. False if there are no such balls. */
static bool add_level(Grid *grid)
{
    Level *level = &grid->levels[grid->level_count];
    const Level *finer = level - 1;
    size_t count = 0;
    const double least = radii_between(grid->space, finer->largest_radius, INFINITY, &count).low;
    if (count == 0)
        return false;
    const double bound = grid->level_count + 1 < GRID_LEVELS ? LEVEL_SPAN * least : INFINITY;
    level->largest_radius = radii_between(grid->space, finer->largest_radius, bound, &count).high;
    /* A finer ball may be anywhere in its own cell. */
    level->side = level->largest_radius / SMALL_RADIUS + finer->side;
    level->half_width = (0.5 + LEEWAY) * level->side;
    make_buckets(grid, level, 4 * count);
    SPACE_RESIZE(grid->space, level->finer_counts, level->buckets.count);
    memset(level->finer_counts.items, 0, ARRAY_BYTES(level->finer_counts));
    return true;
}

static void grid_rebuild(Grid *grid, double side)
{
    const Space *space = grid->space;
    Level *finest = &grid->levels[0];
    size_t count = 0;
    finest->side = side;
    finest->largest_radius = radii_between(space, 0, SMALL_RADIUS * side, &count).high;
    finest->half_width = (0.5 + LEEWAY + SMALL_RADIUS) * side - finest->largest_radius;
    grid->searches = grid->found = grid->crossings = grid->ghost_count = 0;
    grid->level_count = 1;
    while (count < space->bodies.count && grid->level_count < GRID_LEVELS && add_level(grid))
        grid->level_count++;
    for (Level *level = grid->levels; level < grid->levels + grid->level_count; level++)
        for (size_t i = 0; i < level->buckets.count; i++)
            level->buckets.items[i] = (Bucket){.first_proxy = NO_PROXY};
    add_fixtures(grid);
    /* In two passes, so that the processor can wait for several buckets at once. */
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        grid_choose_level(grid, ball);
        if (body_of(space, ball)->mode != MODE_ABSENT)
            grid_locate(grid, ball);
    }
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

/* Leaving a cell. */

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
        if (footprint_size(grid, region_of_ball(grid, ball, finer->side)) < INFINITY)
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

/* The moving frame. */

/* A frame pays if its balls' mean speed is so many times their spread. */
static const double LEAST_GAIN = 3;
/* In cells: its balls are listed this far from the others, so that the two seldom meet in a search.
 */
static const double OFFSET = 1e6;

static void clear_frame(Grid *grid)
{
    for (Id ball = 0; ball < grid->space->bodies.count && grid->frame.is_in_use; ball++)
        body_of(grid->space, ball)->in_moving_frame = false;
    grid->frame.is_in_use = false;
}

void grid_drop_frame(Grid *grid)
{
    clear_frame(grid);
    grid_rebuild(grid, grid->levels[0].side);
}

/* Puts these balls in a frame, if that would pay. Each one's key is where its back is along the
 * heading, and all that is not listed is behind `front`. */
static void set_up_frame(Grid *grid, MovingFrame frame, const SortEntry *balls, size_t count,
                         double front)
{
    const Space *space = grid->space;
    Vec mean = {0, 0};
    double squares = 0;
    double slowest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const Vec velocity = motion_of(space, balls[i].id).velocity;
        mean = carom_add_scaled(mean, velocity, 1 / (double)count);
        squares += carom_dot(velocity, velocity) / (double)count;
        slowest = lesser(slowest, carom_dot(velocity, frame.heading));
    }
    if (count == 0 ||
        carom_dot(mean, mean) < square(LEAST_GAIN) * (squares - carom_dot(mean, mean)))
        return;
    const double offset = OFFSET * grid->levels[0].side;
    const double room = lesser((balls[0].key - front) / 2, offset);
    frame.origin.position =
        carom_add(motion_of(space, balls[count / 2].id).position, (Vec){offset, 0});
    frame.origin.velocity = mean;
    frame.boundary.position = carom_scale(frame.heading, balls[0].key - room);
    frame.boundary.velocity = carom_scale(frame.heading, slowest / 2);
    grid->frame = frame;
    for (size_t i = 0; i < count; i++)
        body_of(space, balls[i].id)->in_moving_frame = true;
}

/* Gives a frame to the balls that fly as this one does, beyond all that does not. Returns whether
 * anything has changed, in which case the grid must be rebuilt. */
static bool moving_frame_choose(Grid *grid, Id sample)
{
    Space *space = grid->space;
    const bool had_one = grid->frame.is_in_use;
    const Vec acceleration = dynamics_of(space, sample)->free_acceleration;
    const Vec heading = carom_normalise(
        vec_is_zero(acceleration) ? motion_of(space, sample).velocity : acceleration);
    double front = -CAROM_LARGEST;
    EACH_FIXTURE (it, space)
        if (!it->gone)
            front = greater(front, it->radius + greater(carom_dot(it->start, heading),
                                                        carom_dot(it->end, heading)));
    if (carom_dot(motion_of(space, sample).position, heading) <= front)
        return false;

    ARRAY(SortEntry) beyond = {0};
    SPACE_RESERVE(space, beyond, space->bodies.count);
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        const Motion motion = motion_of(space, ball);
        const double back = carom_dot(motion.position, heading) - body_of(space, ball)->radius;
        if (is_ball(space, ball) && back > front && carom_dot(motion.velocity, heading) > 0 &&
            vec_equal(dynamics_of(space, ball)->free_acceleration, acceleration))
            beyond.items[beyond.count++] = (SortEntry){back, ball};
        else if (is_ball(space, ball))
            front = greater(front, back + 2 * body_of(space, ball)->radius);
    }
    sort_entries(beyond.items, beyond.count);
    /* The boundary goes in the first gap that is a cell wide. */
    const SortEntry *first = beyond.items;
    for (; first != ARRAY_END(beyond) && first->key <= front + grid->levels[0].side; first++)
        front = greater(front, first->key + 2 * body_of(space, first->id)->radius);

    clear_frame(grid);
    const MovingFrame frame = {true, space->now, .origin.acceleration = acceleration,
                               .boundary.acceleration = acceleration, .heading = heading};
    set_up_frame(grid, frame, first, (size_t)(ARRAY_END(beyond) - first), front);
    ARRAY_FREE(beyond);
    return had_one || grid->frame.is_in_use;
}

/* The size of the cells, which decides the engine's speed. */

/* Small cells cost crossings, and large ones cost pair tests. These are neighbours found for each
 * crossing; a step in size changes the figure about threefold, so it cannot hop between the two. */
static const double TOO_FEW = 5;
static const double TOO_MANY = 50;
static const double SIZE_STEP = 1.5;
static const double IDEAL_NEIGHBOURS = 8;

/* So few balls cost little even in one cell, so their cells grow by this much while they are empty.
 */
enum { FEW_BODIES = 8, LEAP = 64 };

/* A cell spans at least so many steps of rounding, so that crossing one takes time. */
static const double LEAST_ULPS = 1e4;

/* The largest radius that is within a few times of the smallest numerous kind. */
static double usual_radius(const Space *space)
{
    enum { NUMEROUS = 200 };
    enum { OCTAVES = 280, UNIT_OCTAVE = 140 }; /* a point's skin may be smaller still */
    size_t counts[OCTAVES] = {0};
    for (Id ball = 0; ball < space->bodies.count; ball++)
        counts[ilogb(clamp(length_scale(space, ball), CAROM_SMALLEST, CAROM_LARGEST)) +
               UNIT_OCTAVE] += !is_mover(space, ball);
    int octave = 0;
    for (size_t seen = counts[0]; 2 * seen < space->ball_count && seen < NUMEROUS;)
        seen += counts[++octave];
    const double bound = ldexp(4, octave - UNIT_OCTAVE);
    double usual = 0;
    for (Id ball = 0; ball < space->bodies.count; ball++)
        if (length_scale(space, ball) < bound && !is_mover(space, ball))
            usual = greater(usual, length_scale(space, ball));
    return usual > 0 ? usual : 1;
}

/* The middle of three balls, so that one stray does not draw the origin away. */
static Vec usual_place(const Space *space)
{
    const size_t count = space->ball_count;
    if (count == 0)
        return (Vec){0, 0};
    const Vec middle = body_of(space, ball_with_index(space, count / 2))->position;
    const Rect ends = rect_between(body_of(space, ball_with_index(space, 0))->position,
                                   body_of(space, ball_with_index(space, count - 1))->position);
    return (Vec){clamp(middle.x, ends.low.x, ends.high.x),
                 clamp(middle.y, ends.low.y, ends.high.y)};
}

/* Whether the proxies, and the fixtures that are everybody's neighbour, stay in proportion. */
static bool proxies_are_affordable(const Grid *grid, double side)
{
    const Space *space = grid->space;
    const double buckets = (double)grid->levels[0].buckets.count;
    double left = 4 * buckets + 16 * (double)space->fixtures.count;
    EACH_FIXTURE (fixture, space)
        if (fixture_is_placed(fixture) && left >= 0)
            left -=
                lesser(footprint_size(grid, region_of_fixture(grid, fixture, side)), buckets / 2);
    return left >= 0;
}

static double affordable_side(const Grid *grid, double side)
{
    while (!proxies_are_affordable(grid, side))
        side *= 2;
    return side;
}

void grid_size_for_start(Grid *grid)
{
    clear_frame(grid);
    grid->tree.count = 0;
    make_buckets(grid, &grid->levels[0],
                 3 * grid->space->bodies.count / 2 + 4 * grid->space->fixtures.count);
    grid->origin = usual_place(grid->space);
    const double resolvable = LEAST_ULPS * DBL_EPSILON * manhattan_length(grid->origin);
    grid->smallest_side = greater(usual_radius(grid->space) / SMALL_RADIUS * 1.001, resolvable);
    grid->solid = true;
    grid_rebuild(grid, affordable_side(grid, grid->smallest_side));
}

/* How many the average ball would find, if the cells around it were as full as its own. */
static double neighbours_by_occupancy(const Grid *grid)
{
    double pairs = 0;
    for (size_t i = 0; i < grid->levels[0].buckets.count; i++) {
        const double count = grid->levels[0].buckets.items[i].count;
        pairs += count * (count - 1);
    }
    return 9 * pairs / ((double)grid->space->bodies.count + 1);
}

void grid_size_for_running(Grid *grid, double tree_margin)
{
    const double neighbours = ((double)grid->found + 1) / ((double)grid->searches + 1);
    const double side = grid->levels[0].side * lesser(sqrt(IDEAL_NEIGHBOURS / neighbours), 16);
    grid->solid = false;
    grid->tree_margin = tree_margin;
    grid->smallest_side = affordable_side(grid, grid->smallest_side);
    grid_rebuild(grid, greater(side, grid->smallest_side));
    /* Balls set out in rows may have found nobody in the small cells, and still be close. */
    const double crowding = neighbours_by_occupancy(grid);
    if (crowding > TOO_MANY && grid->levels[0].side > grid->smallest_side)
        grid_rebuild(grid, greater(grid->levels[0].side * sqrt(IDEAL_NEIGHBOURS / crowding),
                                   grid->smallest_side));
}

bool grid_size_review(Grid *grid, Id sample)
{
    double side = grid->levels[0].side;
    const bool changes_frame = grid->crossings > grid->searches / 2 &&
                               grid->space->movers.count == 0 && moving_frame_choose(grid, sample);
    if (grid->found == 0 && grid->crossings > 0 && grid->space->bodies.count <= FEW_BODIES)
        side *= LEAP;
    else if ((double)grid->found < TOO_FEW * (double)grid->crossings)
        side *= grid->found < grid->crossings ? square(SIZE_STEP) : SIZE_STEP;
    else if ((double)grid->found > TOO_MANY * (double)grid->crossings)
        side = greater(side / SIZE_STEP, grid->smallest_side);
    grid->searches = grid->found = grid->crossings = 0;
    if (!changes_frame && side == grid->levels[0].side)
        return false;
    grid_rebuild(grid, side);
    return true;
}
