#include "physics/world/validate.h"

#include "physics/world/world.h"

/* Notes what is wrong, unless it holds or something else was wrong first. */
static void require(const char **fault, bool holds, const char *otherwise)
{
    *fault = *fault || holds ? *fault : otherwise;
}

static bool shares_path(const Space *space, Id body, const Path *path)
{
    return body_of(space, body)->mode == MODE_SERIES &&
           path_of(space, body)->leader == path->leader;
}

static void validate_path(const Space *space, Id ball, const char **fault)
{
    const Path *path = path_of(space, ball);
    require(fault, path->end >= space->now && isfinite(path->spread), "a path has run out");
    require(fault, shares_path(space, path->next, path), "an island's ring is broken");
    EACH_LINK (link, space, ball) {
        const Id other = link->ends[link->ends[0] == ball];
        require(fault, !is_dynamic(space, other) || shares_path(space, other, path),
                "a link runs out of its island");
    }
}

static void validate_ball(const CaromWorld *world, Id ball, const char **fault)
{
    const Space *space = &world->space;
    const Body *body = body_of(space, ball);
    const Dynamics *dynamics = dynamics_of(space, ball);
    const Pile *pile = pile_of(space, ball);
    require(fault,
            isfinite(manhattan_length(body->position) + manhattan_length(body->velocity) +
                     manhattan_length(dynamics->acceleration)),
            "a ball's motion is not finite");
    require(fault, body->time <= space->now, "a ball is ahead of the clock");
    require(fault, !body->falling || vec_equal(dynamics->acceleration, space->gravity),
            "a ball is wrongly marked as in free fall");
    require(fault, dynamics->participant == 0, "a ball is still part of an instant");
    switch ((Mode)body->mode) {
    case MODE_FLYING:
        require(fault,
                !is_exact(world) || vec_equal(dynamics->acceleration, dynamics->free_acceleration),
                "a flying ball feels a contact");
        break;
    case MODE_SLIDING:
        require(fault, is_segment(space, dynamics->support), "a sliding ball has no segment");
        break;
    case MODE_PILE:
        require(fault,
                dynamics->member < pile->members.count &&
                    pile->members.items[dynamics->member].body == ball,
                "a ball is not in its pile");
        break;
    case MODE_ASLEEP:
        require(fault, vec_is_zero(body->velocity) && vec_is_zero(dynamics->acceleration),
                "a sleeper moves");
        require(fault, body_of(space, dynamics->next_asleep)->mode == MODE_ASLEEP,
                "part of a sleeping island is awake");
        break;
    case MODE_SERIES:
        if (path_of(space, ball)->is_current) /* otherwise it has a check due */
            validate_path(space, ball, fault);
        break;
    case MODE_DRIVEN:
        require(fault, body->is_mover, "a ball is driven");
        break;
    case MODE_ABSENT:
        require(fault, body->ghost && forcing_of(space, ball)->first_attachment == NO_LINK,
                "a ball has no place");
        break;
    }
}

static void validate_grid(const Grid *grid, const char **fault)
{
    size_t unlisted = 0;
    for (Id ball = 0; ball < grid->space->bodies.count; ball++)
        unlisted += !body_of(grid->space, ball)->ghost;
    for (const Level *level = grid->levels; level < grid->levels + grid->level_count; level++) {
        for (const Bucket *it = level->buckets.items; it != ARRAY_END(level->buckets); it++) {
            const Body *body = NULL;
            for (size_t i = 0; i < it->count; i++, unlisted--) {
                body = body_of(grid->space, i < BUCKET_SLOTS ? it->balls[i] : body->next_in_chain);
                require(fault,
                        level_bucket(&grid->levels[body->level], body->cell) == it &&
                            body->radius <= level->largest_radius,
                        "a ball is in the wrong bucket");
            }
        }
    }
    require(fault, unlisted == 0, "the grid does not list each ball once");
}

static void validate_queue(const Space *space, const char **fault)
{
    const Queue *queue = &space->queue;
    for (size_t node = 1; node < queue->count / 2; node++) {
        const double least =
            lesser(queue_winner(queue, 2 * node).time, queue_winner(queue, 2 * node + 1).time);
        require(fault, queue_winner(queue, node).time == least, "the queue is out of order");
        require(fault, least >= space->now, "an event is in the past");
    }
    for (const Pile *pile = space->piles.items; pile != ARRAY_END(space->piles); pile++) {
        for (size_t i = 0; i < pile->members.count; i++)
            require(fault, pile_of(space, pile->members.items[i].body) == pile,
                    "a pile holds a ball that is not in it");
        if (pile->members.count > 0)
            require(fault,
                    queue_time(queue, pile->members.items[0].body) <= pile->next_step &&
                        pile->next_step < INFINITY,
                    "a pile's next step is not in the queue");
    }
}

const char *world_validate(const CaromWorld *world)
{
    if (!is_running(world) || world->storage.has_run_out)
        return NULL;
    const char *fault = isfinite(world->ledger.lost) ? NULL : "the ledger is not finite";
    for (Id ball = 0; ball < world->space.bodies.count; ball++)
        validate_ball(world, ball, &fault);
    validate_grid(&world->grid, &fault);
    validate_queue(&world->space, &fault);
    return fault;
}
