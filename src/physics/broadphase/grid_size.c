#include "physics/broadphase/grid_size.h"

#include <float.h>

/* A frame pays if its balls' mean speed is so many times their spread. */
static const double LEAST_GAIN = 3;
/* In cells: its balls are listed this far from the others, so that the two seldom meet in a search.
 */
static const double OFFSET = 1e6;

/* A ball's extent along the heading. */
typedef struct {
    double back, front;
    Id ball;
} Extent;

typedef ARRAY(Extent) ExtentList;

static int compare_extents(const void *first, const void *second)
{
    const Extent *a = first;
    const Extent *b = second;
    return a->back != b->back ? (a->back > b->back) - (a->back < b->back)
                              : (a->ball > b->ball) - (a->ball < b->ball);
}

static double front_of_fixtures(const Space *space, Vec heading)
{
    double front = -CAROM_LARGEST;
    for (size_t i = 0; i < space->fixtures.count; i++) {
        const Fixture *fixture = &space->fixtures.items[i];
        if (!fixture->gone)
            front = greater(front, fixture->radius + greater(carom_dot(fixture->start, heading),
                                                             carom_dot(fixture->end, heading)));
    }
    return front;
}

/* Lists the balls that fly this way beyond all that does not. Returns how far the rest reaches. */
static double list_leavers(Space *space, Vec acceleration, Vec heading, ExtentList *leavers)
{
    double front = front_of_fixtures(space, heading);
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        if (!is_ball(space, ball))
            continue;
        const Motion motion = motion_of(space, ball);
        const double middle = carom_dot(motion.position, heading);
        const double radius = body_of(space, ball)->radius;
        if (middle - radius > front &&
            vec_equal(dynamics_of(space, ball)->free_acceleration, acceleration) &&
            carom_dot(motion.velocity, heading) > 0)
            SPACE_PUSH(space, *leavers, (Extent){middle - radius, middle + radius, ball});
        else
            front = greater(front, middle + radius);
    }
    if (leavers->count > 0)
        qsort(leavers->items, leavers->count, sizeof(Extent), compare_extents);
    return front;
}

/* False if a frame would not pay. */
static bool set_up(Grid *grid, const Extent *leavers, size_t count, MovingFrame *frame)
{
    const Space *space = grid->space;
    Vec mean = {0, 0};
    double squares = 0;
    double slowest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const Vec velocity = motion_of(space, leavers[i].ball).velocity;
        mean = carom_add_scaled(mean, velocity, 1 / (double)count);
        squares += carom_dot(velocity, velocity) / (double)count;
        slowest = lesser(slowest, carom_dot(velocity, frame->heading));
    }
    if (carom_dot(mean, mean) < square(LEAST_GAIN) * (squares - carom_dot(mean, mean)))
        return false;
    frame->origin.position = carom_add(motion_of(space, leavers[count / 2].ball).position,
                                       (Vec){OFFSET * grid->levels[0].side, 0});
    frame->origin.velocity = mean;
    frame->boundary.velocity = carom_scale(frame->heading, slowest / 2);
    return true;
}

/* Gives a frame to the balls that move as this one does, if that would save many crossings, and
 * otherwise to none. Returns whether anything has changed, in which case the grid must be rebuilt.
 */
static bool moving_frame_choose(Grid *grid, Id sample)
{
    Space *space = grid->space;
    const bool had_one = grid->frame.is_in_use;
    const Vec acceleration = dynamics_of(space, sample)->free_acceleration;
    const Vec heading = carom_normalise(
        vec_is_zero(acceleration) ? motion_of(space, sample).velocity : acceleration);
    if (carom_dot(motion_of(space, sample).position, heading) <= front_of_fixtures(space, heading))
        return false;
    ExtentList leavers = {0};
    double front = list_leavers(space, acceleration, heading, &leavers);
    size_t first = 0;
    while (first < leavers.count && leavers.items[first].back <= front + grid->levels[0].side)
        front = greater(front, leavers.items[first++].front);

    MovingFrame frame = {true, space->now, .origin.acceleration = acceleration,
                         .boundary.acceleration = acceleration, .heading = heading};
    moving_frame_drop(grid);
    if (first < leavers.count &&
        set_up(grid, &leavers.items[first], leavers.count - first, &frame)) {
        const double back = leavers.items[first].back;
        const double room = lesser((back - front) / 2, OFFSET * grid->levels[0].side);
        frame.boundary.position = carom_scale(heading, back - room);
        grid->frame = frame;
        for (size_t i = first; i < leavers.count; i++)
            body_of(space, leavers.items[i].ball)->in_moving_frame = true;
    }
    ARRAY_FREE(leavers);
    return had_one || grid->frame.is_in_use;
}

void moving_frame_drop(Grid *grid)
{
    for (Id ball = 0; ball < grid->space->bodies.count && grid->frame.is_in_use; ball++)
        body_of(grid->space, ball)->in_moving_frame = false;
    grid->frame.is_in_use = false;
}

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
static double usual_radius(const Grid *grid)
{
    enum { NUMEROUS = 200 };
    enum { OCTAVES = 280, UNIT_OCTAVE = 140 }; /* a point's skin may be smaller still */
    size_t counts[OCTAVES] = {0};
    for (Id ball = 0; ball < grid->space->bodies.count; ball++)
        counts[ilogb(clamp(length_scale(grid->space, ball), CAROM_SMALLEST, CAROM_LARGEST)) +
               UNIT_OCTAVE] += !is_mover(grid->space, ball);
    int octave = 0;
    for (size_t seen = counts[0]; 2 * seen < grid->space->ball_count && seen < NUMEROUS;)
        seen += counts[++octave];
    const double bound = ldexp(4, octave - UNIT_OCTAVE);
    double usual = 0;
    for (Id ball = 0; ball < grid->space->bodies.count; ball++)
        if (length_scale(grid->space, ball) < bound && !is_mover(grid->space, ball))
            usual = greater(usual, length_scale(grid->space, ball));
    return usual > 0 ? usual : 1;
}

/* The middle of three balls, so that one stray does not draw the origin away. */
static Vec usual_place(const Grid *grid)
{
    const size_t count = grid->space->ball_count;
    if (count == 0)
        return (Vec){0, 0};
    const Vec middle = grid->space->bodies.items[count / 2].position;
    const Rect ends = rect_between(grid->space->bodies.items[0].position,
                                   grid->space->bodies.items[count - 1].position);
    return (Vec){clamp(middle.x, ends.low.x, ends.high.x),
                 clamp(middle.y, ends.low.y, ends.high.y)};
}

/* Whether the proxies, and the fixtures that are everybody's neighbour, stay in proportion. */
static bool proxies_are_affordable(const Grid *grid, double side)
{
    const Space *space = grid->space;
    const double buckets = (double)grid->levels[0].buckets.count;
    double left = 4 * buckets + 16 * (double)space->fixtures.count;
    for (size_t i = 0; i < space->fixtures.count && left >= 0; i++) {
        const double size =
            !fixture_is_placed(&space->fixtures.items[i])
                ? 0
                : footprint_size(region_of_fixture(grid, &space->fixtures.items[i], side));
        left -= footprint_is_too_large(grid, size) ? buckets / 2 : size;
    }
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
    size_t buckets = LEAST_BUCKETS;
    while (buckets < 3 * grid->space->bodies.count / 2 + 4 * grid->space->fixtures.count)
        buckets *= 2;
    if (!space_check(grid->space, ARRAY_TRY_RESIZE(grid->levels[0].buckets, buckets)))
        return;
    grid->origin = usual_place(grid);
    const double resolvable = LEAST_ULPS * DBL_EPSILON * manhattan_length(grid->origin);
    grid->smallest_side = greater(usual_radius(grid) / GRID_SMALL_RADIUS * 1.001, resolvable);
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
