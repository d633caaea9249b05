#include "physics/broadphase/query.h"

#include "physics/broadphase/footprint.h"
#include "physics/broadphase/residents.h"

/* In cells: a ball's radius, its leeway, and a gap that counts as touching. */
static const double REACH = 0.55;

/* False if there are too many cells to go through. */
static bool query_level(Grid *grid, const Level *level, Capsule capsule, IdList *found)
{
    const Region region = {carom_div(carom_sub(capsule.start, grid->origin), level->side),
                           carom_div(carom_sub(capsule.end, grid->origin), level->side),
                           capsule.radius / level->side + REACH, 0};
    Id *residents = residents_start(grid);
    if (!residents || !footprint_list(grid, region))
        return false;
    for (size_t i = 0; i < grid->footprint.count; i++) {
        const Cell cell = grid->footprint.items[i];
        const Id *end = copy_residents(grid, level, (Block){cell, cell}, residents);
        for (const Id *ball = residents; ball < end; ball++)
            if (cell_equal(body_of(grid->space, *ball)->cell, cell))
                SPACE_PUSH(grid->space, *found, *ball);
    }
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
