#include "physics/broadphase/grid.h"

#include "physics/broadphase/footprint.h"
#include "physics/broadphase/residents.h"

static void add_proxies(Grid *grid, Id id)
{
    if (!footprint_list(grid, id))
        SPACE_PUSH(grid->space, grid->everywhere, id);
    for (size_t i = 0; i < grid->footprint.count; i++) {
        uint32_t index = grid->spare_proxy;
        if (index != NO_PROXY)
            grid->spare_proxy = grid->proxies.items[index].next;
        else if (SPACE_PUSH(grid->space, grid->proxies, (Proxy){0}))
            index = (uint32_t)grid->proxies.count - 1;
        else
            return;
        const Cell cell = grid->footprint.items[i];
        Bucket *bucket = grid_bucket(grid, cell);
        grid->proxies.items[index] = (Proxy){cell, id, bucket->first_proxy};
        bucket->first_proxy = index;
    }
}

static void remove_proxies(Grid *grid, Id id)
{
    if (!footprint_list(grid, id)) {
        for (size_t i = 0; i < grid->everywhere.count; i++)
            if (grid->everywhere.items[i] == id)
                grid->everywhere.items[i] = grid->everywhere.items[--grid->everywhere.count];
    }
    for (size_t i = 0; i < grid->footprint.count; i++) {
        uint32_t *link = &grid_bucket(grid, grid->footprint.items[i])->first_proxy;
        while (*link != NO_PROXY && grid->proxies.items[*link].id != id)
            link = &grid->proxies.items[*link].next;
        const uint32_t index = *link;
        if (index == NO_PROXY)
            continue;
        *link = grid->proxies.items[index].next;
        grid->proxies.items[index].next = grid->spare_proxy;
        grid->spare_proxy = index;
    }
}

void grid_locate(Grid *grid, Id ball)
{
    const Vec offset = carom_sub(motion_of(grid->space, ball).position, grid->origin);
    body_of(grid->space, ball)->cell =
        (Cell){grid_index(offset.x / grid->side), grid_index(offset.y / grid->side)};
}

void grid_insert(Grid *grid, Id ball)
{
    Body *body = body_of(grid->space, ball);
    if (body->ghost)
        return; /* nobody looks for a ghost */
    if (!grid_is_small(grid, body->radius)) {
        add_proxies(grid, ball);
        return;
    }
    bucket_add(grid_bucket(grid, body->cell), grid->space->bodies.items, ball);
}

void grid_remove(Grid *grid, Id ball)
{
    const Body *body = body_of(grid->space, ball);
    if (body->ghost)
        return;
    if (!grid_is_small(grid, body->radius)) {
        remove_proxies(grid, ball);
        return;
    }
    bucket_remove(grid_bucket(grid, body->cell), grid->space->bodies.items, ball);
}

void grid_rebuild(Grid *grid)
{
    for (size_t i = 0; i < grid->buckets.count; i++)
        grid->buckets.items[i] = (Bucket){.first_proxy = NO_PROXY};
    grid->proxies.count = grid->everywhere.count = 0;
    grid->spare_proxy = NO_PROXY;
    for (Id i = 0; i < grid->space->fixtures.count; i++)
        if (!grid->space->fixtures.items[i].gone)
            add_proxies(grid, FIRST_FIXTURE + i);
    /* In two passes, so that the processor can wait for several buckets at once. */
    for (Id ball = 0; ball < grid->space->bodies.count; ball++)
        if (body_of(grid->space, ball)->mode != MODE_UNPLACED)
            grid_locate(grid, ball);
    for (Id ball = 0; ball < grid->space->bodies.count; ball++)
        if (body_of(grid->space, ball)->mode != MODE_UNPLACED)
            grid_insert(grid, ball);
}

static void offer(Grid *grid, Id ball, Id other, IdList *found)
{
    const bool matters = is_fixture(other) ? !fixture_of(grid->space, other)->gone
                                           : other != ball && !body_of(grid->space, ball)->ghost;
    if (matters)
        SPACE_PUSH(grid->space, *found, other);
}

static inline void find_proxies(Grid *grid, Id ball, Cell cell, IdList *found)
{
    for (uint32_t i = grid_bucket(grid, cell)->first_proxy; i != NO_PROXY;
         i = grid->proxies.items[i].next)
        if (cell_equal(grid->proxies.items[i].cell, cell))
            offer(grid, ball, grid->proxies.items[i].id, found);
}

static inline void find_small(Grid *grid, Id ball, Block block, IdList *found)
{
    const uint32_t width = (uint32_t)(block.high.x - block.low.x);
    const uint32_t height = (uint32_t)(block.high.y - block.low.y);
    const Body *bodies = grid->space->bodies.items;
    const IdList residents = residents_of(grid, block);
    if (!space_check(grid->space, ARRAY_RESERVE(*found, found->count + residents.count)))
        return;
    size_t count = found->count;
    for (size_t i = 0; i < residents.count; i++) {
        const Id other = residents.items[i];
        found->items[count] = other;
        count += (size_t)(other != ball) &
                 (size_t)((uint32_t)bodies[other].cell.x - (uint32_t)block.low.x <= width) &
                 (size_t)((uint32_t)bodies[other].cell.y - (uint32_t)block.low.y <= height);
    }
    found->count = count;
}

static void find_around_small(Grid *grid, Id ball, Block block, IdList *found)
{
    const Body *body = body_of(grid->space, ball);
    if (!body->ghost)
        find_small(grid, ball, block, found);
    find_proxies(grid, ball, body->cell, found);
    for (size_t i = 0; i < grid->everywhere.count; i++)
        offer(grid, ball, grid->everywhere.items[i], found);
}

static int compare_ids(const void *a, const void *b)
{
    return (*(const Id *)a > *(const Id *)b) - (*(const Id *)a < *(const Id *)b);
}

static void drop_repeats(IdList *list, size_t first)
{
    if (list->count - first < 2)
        return;
    qsort(&list->items[first], list->count - first, sizeof(Id), compare_ids);
    size_t kept = first + 1;
    for (size_t i = kept; i < list->count; i++)
        if (list->items[i] != list->items[kept - 1])
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static void find_around_large(Grid *grid, Id ball, IdList *found)
{
    if (!footprint_list(grid, ball)) {
        for (Id other = 0; other < grid->space->bodies.count; other++)
            if (!body_of(grid->space, other)->ghost &&
                body_of(grid->space, other)->mode != MODE_UNPLACED)
                offer(grid, ball, other, found);
        for (Id i = 0; i < grid->space->fixtures.count; i++)
            offer(grid, ball, FIRST_FIXTURE + i, found);
        return;
    }
    const CellList *footprint = &grid->footprint;
    const size_t first = found->count;
    for (size_t i = 0; i < footprint->count; i++)
        find_proxies(grid, ball, footprint->items[i], found);
    for (size_t i = 0; i < grid->everywhere.count; i++)
        offer(grid, ball, grid->everywhere.items[i], found);
    drop_repeats(found, first);
    for (size_t i = 0; i < footprint->count && !body_of(grid->space, ball)->ghost; i++)
        find_small(grid, ball, (Block){footprint->items[i], footprint->items[i]}, found);
}

void grid_count_search(Grid *grid, size_t found)
{
    grid->searches++;
    grid->found += found;
    grid->space->work += found + 4;
}

void grid_neighbours(Grid *grid, Id ball, Block block, IdList *found)
{
    const size_t before = found->count;
    if (grid_is_small(grid, body_of(grid->space, ball)->radius))
        find_around_small(grid, ball, block, found);
    else
        find_around_large(grid, ball, found);
    grid_count_search(grid, found->count - before);
}

Block grid_cross(Grid *grid, Id ball)
{
    Body *body = body_of(grid->space, ball);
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

static inline Exit exit_along(double side, int32_t index, double place, double speed,
                              double acceleration)
{
    const double from_middle = place - (index + 0.5) * side;
    const double half = (0.5 + GRID_LEEWAY) * side;
    if (acceleration == 0 && speed != 0 && abs(index) < GRID_RIM) {
        const double time = (copysign(half, speed) - from_middle) / speed;
        return (Exit){greater(time, 0), speed > 0};
    }
    const double down = index > -GRID_RIM
                            ? time_to_close(greater(half + from_middle, 0), speed, acceleration)
                            : INFINITY;
    const double up = index < GRID_RIM
                          ? time_to_close(greater(half - from_middle, 0), -speed, -acceleration)
                          : INFINITY;
    return (Exit){lesser(down, up), up < down};
}

double grid_time_to_exit(const Grid *grid, Body *body, Motion motion)
{
    const Vec place = carom_sub(motion.position, grid->origin);
    const Exit x =
        exit_along(grid->side, body->cell.x, place.x, motion.velocity.x, motion.acceleration.x);
    const Exit y =
        exit_along(grid->side, body->cell.y, place.y, motion.velocity.y, motion.acceleration.y);
    const Side sides[] = {x.upward ? SIDE_RIGHT : SIDE_LEFT, y.upward ? SIDE_ABOVE : SIDE_BELOW};
    body->exit_side = (uint8_t)sides[y.time < x.time];
    return lesser(x.time, y.time);
}
