#include "physics/grid.h"

#include "physics/cover.h"
#include "physics/residents.h"

static void add_marks(CaromWorld *world, Id id)
{
    Grid *grid = &world->grid;
    if (!cover_list(world, id))
        WORLD_PUSH(world, grid->everywhere, id);
    for (size_t i = 0; i < world->scratch.cover.count; i++) {
        uint32_t index = grid->spare_mark;
        if (index != NO_MARK)
            grid->spare_mark = grid->marks.items[index].next;
        else if (WORLD_PUSH(world, grid->marks, (Mark){0}))
            index = (uint32_t)grid->marks.count - 1;
        else
            return;
        const Cell cell = world->scratch.cover.items[i];
        Bucket *bucket = grid_bucket(grid, cell);
        grid->marks.items[index] = (Mark){cell, id, bucket->first_mark};
        bucket->first_mark = index;
    }
}

static void remove_marks(CaromWorld *world, Id id)
{
    Grid *grid = &world->grid;
    if (!cover_list(world, id)) {
        for (size_t i = 0; i < grid->everywhere.count; i++)
            if (grid->everywhere.items[i] == id)
                grid->everywhere.items[i] = grid->everywhere.items[--grid->everywhere.count];
    }
    for (size_t i = 0; i < world->scratch.cover.count; i++) {
        uint32_t *link = &grid_bucket(grid, world->scratch.cover.items[i])->first_mark;
        while (*link != NO_MARK && grid->marks.items[*link].id != id)
            link = &grid->marks.items[*link].next;
        const uint32_t index = *link;
        if (index == NO_MARK)
            continue;
        *link = grid->marks.items[index].next;
        grid->marks.items[index].next = grid->spare_mark;
        grid->spare_mark = index;
    }
}

void grid_locate(CaromWorld *world, Id ball)
{
    const Grid *grid = &world->grid;
    const Vec offset = carom_sub(motion_of(world, ball).position, grid->origin);
    body_of(world, ball)->cell =
        (Cell){grid_index(offset.x / grid->side), grid_index(offset.y / grid->side)};
}

void grid_insert(CaromWorld *world, Id ball)
{
    Body *body = body_of(world, ball);
    if (body->ghost)
        return; /* nobody looks for a ghost */
    if (!grid_is_small(&world->grid, body->radius)) {
        add_marks(world, ball);
        return;
    }
    bucket_add(grid_bucket(&world->grid, body->cell), world->bodies.items, ball);
}

void grid_remove(CaromWorld *world, Id ball)
{
    const Body *body = body_of(world, ball);
    if (body->ghost)
        return;
    if (!grid_is_small(&world->grid, body->radius)) {
        remove_marks(world, ball);
        return;
    }
    bucket_remove(grid_bucket(&world->grid, body->cell), world->bodies.items, ball);
}

void grid_rebuild(CaromWorld *world)
{
    Grid *grid = &world->grid;
    for (size_t i = 0; i < grid->buckets.count; i++)
        grid->buckets.items[i] = (Bucket){.first_mark = NO_MARK};
    grid->marks.count = grid->everywhere.count = 0;
    grid->spare_mark = NO_MARK;
    for (Id i = 0; i < world->fixtures.count; i++)
        if (!world->fixtures.items[i].gone)
            add_marks(world, FIRST_FIXTURE + i);
    /* In two passes, so that the processor can wait for several buckets at once. */
    for (Id ball = 0; ball < world->bodies.count; ball++)
        if (body_of(world, ball)->mode != MODE_UNPLACED)
            grid_locate(world, ball);
    for (Id ball = 0; ball < world->bodies.count; ball++)
        if (body_of(world, ball)->mode != MODE_UNPLACED)
            grid_insert(world, ball);
}

static void offer(CaromWorld *world, Id ball, Id other, IdList *found)
{
    const bool matters = is_fixture(other) ? !fixture_of(world, other)->gone
                                           : other != ball && !body_of(world, ball)->ghost;
    if (matters)
        WORLD_PUSH(world, *found, other);
}

static inline void find_marks(CaromWorld *world, Id ball, Cell cell, IdList *found)
{
    const Grid *grid = &world->grid;
    for (uint32_t i = grid_bucket(grid, cell)->first_mark; i != NO_MARK;
         i = grid->marks.items[i].next)
        if (cell_equal(grid->marks.items[i].cell, cell))
            offer(world, ball, grid->marks.items[i].id, found);
}

static inline void find_small(CaromWorld *world, Id ball, Block block, IdList *found)
{
    const uint32_t width = (uint32_t)(block.high.x - block.low.x);
    const uint32_t height = (uint32_t)(block.high.y - block.low.y);
    const Body *bodies = world->bodies.items;
    const IdList residents = residents_of(world, block);
    if (!world_check(world, ARRAY_RESERVE(*found, found->count + residents.count)))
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

static void find_around_small(CaromWorld *world, Id ball, Block block, IdList *found)
{
    const Body *body = body_of(world, ball);
    if (!body->ghost)
        find_small(world, ball, block, found);
    find_marks(world, ball, body->cell, found);
    for (size_t i = 0; i < world->grid.everywhere.count; i++)
        offer(world, ball, world->grid.everywhere.items[i], found);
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

static void find_around_large(CaromWorld *world, Id ball, IdList *found)
{
    if (!cover_list(world, ball)) {
        for (Id other = 0; other < world->bodies.count; other++)
            if (!body_of(world, other)->ghost && body_of(world, other)->mode != MODE_UNPLACED)
                offer(world, ball, other, found);
        for (Id i = 0; i < world->fixtures.count; i++)
            offer(world, ball, FIRST_FIXTURE + i, found);
        return;
    }
    const CellList *cover = &world->scratch.cover;
    const size_t first = found->count;
    for (size_t i = 0; i < cover->count; i++)
        find_marks(world, ball, cover->items[i], found);
    for (size_t i = 0; i < world->grid.everywhere.count; i++)
        offer(world, ball, world->grid.everywhere.items[i], found);
    drop_repeats(found, first);
    for (size_t i = 0; i < cover->count && !body_of(world, ball)->ghost; i++)
        find_small(world, ball, (Block){cover->items[i], cover->items[i]}, found);
}

void grid_count_search(CaromWorld *world, size_t found)
{
    world->grid.searches++;
    world->grid.found += found;
    world->work += found + 4;
}

void grid_neighbours(CaromWorld *world, Id ball, Block block, IdList *found)
{
    const size_t before = found->count;
    if (grid_is_small(&world->grid, body_of(world, ball)->radius))
        find_around_small(world, ball, block, found);
    else
        find_around_large(world, ball, found);
    grid_count_search(world, found->count - before);
}

Block grid_cross(CaromWorld *world, Id ball)
{
    Body *body = body_of(world, ball);
    grid_remove(world, ball);
    body->cell = cell_beyond(body->cell, body->exit_side, 1);
    grid_insert(world, ball);
    world->grid.crossings++;
    return block_ahead(body->cell, body->exit_side, 1);
}

typedef struct {
    double time;
    bool upward;
} Exit;

static inline Exit exit_along(double side, int32_t index, double place, double speed, double pull)
{
    const double from_middle = place - (index + 0.5) * side;
    const double half = (0.5 + GRID_LEEWAY) * side;
    if (pull == 0 && speed != 0 && abs(index) < GRID_RIM) {
        const double time = (copysign(half, speed) - from_middle) / speed;
        return (Exit){greater(time, 0), speed > 0};
    }
    const double down =
        index > -GRID_RIM ? time_to_close(greater(half + from_middle, 0), speed, pull) : INFINITY;
    const double up =
        index < GRID_RIM ? time_to_close(greater(half - from_middle, 0), -speed, -pull) : INFINITY;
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
