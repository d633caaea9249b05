#include "physics/world/validate.h"

#include "physics/world/world.h"

static bool vec_is_finite(Vec v)
{
    return isfinite(v.x) && isfinite(v.y);
}

static const char *validate_path(const Space *space, Id ball)
{
    const Path *path = path_of(space, ball);
    if (!path->is_current)
        return NULL; /* it has a check due */
    if (path->end < space->now || !isfinite(path->spread))
        return "a path has run out";
    if (body_of(space, path->next)->mode != MODE_SERIES ||
        path_of(space, path->next)->leader != path->leader)
        return "an island's ring is broken";
    EACH_LINK (link, space, ball) {
        const Id other = link->ends[link->ends[0] == ball];
        if (is_dynamic(space, other) && (body_of(space, other)->mode != MODE_SERIES ||
                                         path_of(space, other)->leader != path->leader))
            return "a link runs out of its island";
    }
    return NULL;
}

static const char *validate_mode(const CaromWorld *world, Id ball)
{
    const Space *space = &world->space;
    const Dynamics *dynamics = dynamics_of(space, ball);
    switch ((Mode)body_of(space, ball)->mode) {
    case MODE_FLYING:
        return !is_exact(world) || vec_equal(dynamics->acceleration, dynamics->free_acceleration)
                   ? NULL
                   : "a flying ball feels a contact";
    case MODE_SLIDING:
        return is_segment(space, dynamics->support) ? NULL : "a sliding ball has no segment";
    case MODE_PILE:
        return dynamics->member < pile_of(space, ball)->members.count &&
                       pile_of(space, ball)->members.items[dynamics->member].body == ball
                   ? NULL
                   : "a ball is not in its pile";
    case MODE_ASLEEP:
        if (!vec_is_zero(body_of(space, ball)->velocity) || !vec_is_zero(dynamics->acceleration))
            return "a sleeper moves";
        return body_of(space, dynamics->next_asleep)->mode == MODE_ASLEEP
                   ? NULL
                   : "part of a sleeping island is awake";
    case MODE_SERIES:
        return validate_path(space, ball);
    case MODE_DRIVEN:
        return is_mover(space, ball) ? NULL : "a ball is driven";
    case MODE_ABSENT:
        break;
    }
    return body_of(space, ball)->ghost && forcing_of(space, ball)->first_attachment == NO_LINK
               ? NULL
               : "a ball has no place";
}

static const char *validate_ball(const CaromWorld *world, Id ball)
{
    const Space *space = &world->space;
    const Body *body = body_of(space, ball);
    const Dynamics *dynamics = dynamics_of(space, ball);
    if (!vec_is_finite(body->position) || !vec_is_finite(body->velocity) ||
        !vec_is_finite(dynamics->acceleration))
        return "a ball's motion is not finite";
    if (body->time > space->now)
        return "a ball is ahead of the clock";
    if (body->falling && !vec_equal(dynamics->acceleration, space->gravity))
        return "a ball is wrongly marked as in free fall";
    if (dynamics->participant != 0)
        return "a ball is still part of an instant";
    return validate_mode(world, ball);
}

/* Returns how many balls it lists, or SIZE_MAX if one is in the wrong place. */
static size_t count_listed(const Grid *grid, const Level *level)
{
    size_t listed = 0;
    for (const Bucket *bucket = level->buckets.items; bucket != ARRAY_END(level->buckets);
         bucket++) {
        Id ball = NO_ID;
        for (size_t i = 0; i < bucket->count; i++, listed++) {
            ball = i < BUCKET_SLOTS ? bucket->balls[i] : body_of(grid->space, ball)->next_in_chain;
            const Body *body = body_of(grid->space, ball);
            if (level_bucket(&grid->levels[body->level], body->cell) != bucket ||
                body->radius > level->largest_radius)
                return SIZE_MAX;
        }
    }
    return listed;
}

static const char *validate_grid(const Grid *grid)
{
    size_t unlisted = 0;
    for (Id ball = 0; ball < grid->space->bodies.count; ball++)
        unlisted += !body_of(grid->space, ball)->ghost;
    for (size_t i = 0; i < grid->level_count; i++) {
        const size_t listed = count_listed(grid, &grid->levels[i]);
        if (listed == SIZE_MAX)
            return "a ball is in the wrong bucket";
        unlisted -= listed;
    }
    return unlisted == 0 ? NULL : "the grid does not list each ball once";
}

static const char *validate_queue(const Queue *queue, double now)
{
    if (!queue_is_in_order(queue))
        return "the queue is out of order";
    return queue->count == 0 || queue_first(queue).time >= now ? NULL : "an event is in the past";
}

static const char *validate_piles(const Space *space)
{
    for (size_t index = 0; index < space->piles.count; index++) {
        const Pile *pile = &space->piles.items[index];
        for (size_t i = 0; i < pile->members.count; i++)
            if (pile_of(space, pile->members.items[i].body) != pile)
                return "a pile holds a ball that is not in it";
        if (pile->members.count > 0 &&
            !(queue_time(&space->queue, pile->members.items[0].body) <= pile->next_step &&
              pile->next_step < INFINITY))
            return "a pile's next step is not in the queue";
    }
    return NULL;
}

const char *world_validate(const CaromWorld *world)
{
    if (world->stage != STAGE_RUNNING || world->storage.has_run_out)
        return NULL;
    const char *fault = isfinite(world->ledger.lost) ? NULL : "the ledger is not finite";
    for (Id ball = 0; ball < world->space.bodies.count && !fault; ball++)
        fault = validate_ball(world, ball);
    fault = fault ? fault : validate_grid(&world->grid);
    fault = fault ? fault : validate_queue(&world->space.queue, world->space.now);
    return fault ? fault : validate_piles(&world->space);
}
