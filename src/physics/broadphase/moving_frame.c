#include "physics/broadphase/moving_frame.h"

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
            vec_equal(traits_of(space, ball)->free_acceleration, acceleration) &&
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

bool moving_frame_choose(Grid *grid, Id sample)
{
    Space *space = grid->space;
    const bool had_one = grid->frame.is_in_use;
    const Vec acceleration = traits_of(space, sample)->free_acceleration;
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
