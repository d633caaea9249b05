/* Inserting, changing and removing balls. */
#include "physics/broadphase/grid_size.h"
#include "physics/changes/build.h"
#include "physics/changes/change.h"
#include "physics/collision/initial_gap.h"
#include "physics/islands/mode.h"
#include "physics/objects/arcs.h"
#include "physics/objects/levers.h"
#include "physics/objects/links.h"
#include "physics/objects/overlaps.h"
#include "physics/objects/points.h"
#include "physics/objects/sources.h"
#include "physics/world/event_loop.h"
#include "physics/world/stepped.h"

static void make_room_for_radius(CaromWorld *world, double radius)
{
    if (radius <= world->largest_radius)
        return;
    world->largest_radius = radius;
    if (!arcs_halve(&world->space, radius))
        return;
    change_take_all(world);
    grid_relist_fixtures(&world->grid);
}

/* Lists a ball where it now is, and lets it rest on what it all but touches. */
static void put_down(CaromWorld *world, Id ball, Vec side)
{
    Space *space = &world->space;
    Grid *grid = &world->grid;
    if (space->out_of_memory)
        return;
    if (body_of(space, ball)->is_point)
        points_lift(space, ball, side);
    if (grid_choose_level(grid, ball) && space->bodies.count <= grid->levels[0].buckets.count) {
        grid_locate(grid, ball);
        grid_insert(grid, ball);
    } else {
        change_regrid(world);
    }
    if (space->out_of_memory)
        return;
    body_of(space, ball)->has_initial_gap = true; /* so that the search takes in near misses */
    const Neighbours neighbours = neighbours_find_afresh(grid, ball);
    body_of(space, ball)->has_initial_gap = false;
    for (size_t i = 0; i < neighbours.count; i++)
        initial_gap_seat(space, ball, neighbour(neighbours, i), neighbours);
}

static void pick_up(CaromWorld *world, Id ball)
{
    change_release(world, ball);
    initial_gap_forget(&world->space, ball);
    grid_remove(&world->grid, ball);
}

static CaromStatus add_before_start(CaromWorld *world, const CaromBallDef *def)
{
    const Id ball = (Id)world->space.bodies.count;
    if (!ARRAY_TRY_RESERVE(world->seated, world->seated.count + def->is_seated) ||
        !ARRAY_TRY_RESERVE(world->sleepers, world->sleepers.count + def->is_asleep) ||
        !ARRAY_TRY_RESERVE(world->points, world->points.count + (def->radius == 0)))
        return CAROM_NO_MEMORY;
    const CaromStatus status = build_balls(world, def, 1);
    if (status != CAROM_OK)
        return status;
    mode_set_placed(&world->space, ball, true);
    if (def->radius == 0)
        world->points.items[world->points.count++] = (PointSide){ball, def->side};
    if (def->is_seated)
        world->seated.items[world->seated.count++] = ball;
    if (def->is_asleep && vec_is_zero(def->velocity))
        world->sleepers.items[world->sleepers.count++] = ball;
    return CAROM_OK;
}

CaromStatus carom_world_insert_ball(CaromWorld *world, const CaromBallDef *def, size_t *index)
{
    Space *space = &world->space;
    IdList *spares = &space->spare_balls;
    const Id ball = spares->count > 0 ? spares->items[spares->count - 1] : (Id)space->bodies.count;
    const size_t number = spares->count > 0 ? public_index(space, ball) : space->ball_count;
    if (world->stage == STAGE_BUILDING)
        return give_index(add_before_start(world, def), number, index);
    if (build_check_ball(world, def) != CAROM_OK || !change_begin(world))
        return CAROM_INVALID;
    if (!sources_have_room(&space->masses, !def->ghost, 0) || number == CAROM_MAX_BALLS)
        return space_refuse(space, number == CAROM_MAX_BALLS ? CAROM_MANY_BALLS : CAROM_MANY_MASSES,
                            NO_ID);
    const CaromStatus status = overlaps_refuse_ball(world, def, number, NO_ID);
    if (status != CAROM_OK)
        return status;
    const bool needs_forcing =
        !vec_is_zero(def->acceleration) || space->masses.constant > 0 || def->mass == 0;
    if (!queue_reserve(&space->queue, space->bodies.count + 1) ||
        (spares->count == 0 && build_balls(world, def, 1) != CAROM_OK) ||
        (needs_forcing && !world_give_forcing(world)))
        return CAROM_NO_MEMORY;
    spares->count -= spares->count > 0;
    change_drop_frame(world);
    make_room_for_radius(world, def->radius);
    if (!def->ghost)
        change_take_sources(world);
    build_ball(world, ball, def);
    mode_set_placed(space, ball, true);
    sources_list(space);
    change_take_new(world, ball);
    put_down(world, ball, def->side);
    return give_index(change_finish(world), number, index);
}

static CaromStatus place_fill(CaromWorld *world, const void *context)
{
    const CaromFillDef *def = context;
    Space *space = &world->space;
    Fill fill;
    if (!sources_have_room(&space->masses, def->ball.ghost ? 0 : def->count, 0))
        return space_refuse(space, CAROM_MANY_MASSES, NO_ID);
    change_drop_frame(world);
    make_room_for_radius(world, def->ball.radius);
    if (!def->ball.ghost)
        change_take_sources(world);
    const CaromStatus status = build_fill(world, def, &fill);
    if (status != CAROM_OK)
        return status;
    if (!queue_reserve(&space->queue, space->bodies.count) ||
        (space->masses.constant > 0 && !world_give_forcing(world)))
        return CAROM_NO_MEMORY;
    grid_size_for_start(&world->grid);
    if (!space->out_of_memory && fill.count > 0 &&
        !fill_place(&world->grid, &fill, &(Random){world->def.seed})) {
        world->problems.count = 0;
        SPACE_PUSH(space, world->problems,
                   (CaromProblem){CAROM_NO_ROOM, .ball = public_index(space, fill.first)});
        return CAROM_NO_ROOM;
    }
    sources_list(space);
    for (Id ball = fill.first; ball < fill.first + fill.count && !space->out_of_memory; ball++)
        change_take_new(world, ball);
    change_regrid(world);
    return change_finish(world);
}

CaromStatus carom_world_insert_fill(CaromWorld *world, const CaromFillDef *def, size_t *index)
{
    const size_t first = world->space.ball_count;
    if (world->stage != STAGE_BUILDING)
        return change_begin(world) && build_check_ball(world, &def->ball) == CAROM_OK
                   ? give_index(change_on_trial(world, place_fill, def), first, index)
                   : CAROM_INVALID;
    Fill fill;
    const CaromStatus status = ARRAY_TRY_RESERVE(world->fills, world->fills.count + 1)
                                   ? build_fill(world, def, &fill)
                                   : CAROM_NO_MEMORY;
    if (status == CAROM_OK && fill.count > 0)
        world->fills.items[world->fills.count++] = fill;
    return give_index(status, first, index);
}

CaromStatus carom_world_remove_ball(CaromWorld *world, size_t index)
{
    Space *space = &world->space;
    const Id ball = world_ball(world, index);
    if (ball == NO_ID || !change_begin(world))
        return CAROM_INVALID;
    if (!ARRAY_TRY_PUSH(space->spare_balls, ball))
        return CAROM_NO_MEMORY;
    change_take(world, ball);
    if (space->out_of_memory)
        return CAROM_NO_MEMORY;
    pick_up(world, ball);
    EACH_LINK (link, space, ball)
        space_remove_link(space, (uint32_t)(link - space->links.items));
    world->ledger.work += forcing_of(space, ball)->work;
    CaromBallDef nothing = carom_ball_def();
    nothing.radius = body_of(space, ball)->radius;
    nothing.ghost = true;
    build_ball(world, ball, &nothing);
    body_of(space, ball)->needs_path = false;
    if (is_exact(world))
        queue_set(&space->queue, ball, INFINITY);
    sources_list(space);
    return change_finish(world);
}

typedef struct {
    Id ball;
    CaromBallDef old;
    const CaromBallDef *def;
} BallChange;

static bool changes_shape(const BallChange *change)
{
    return !vec_equal(change->old.position, change->def->position) ||
           change->old.radius != change->def->radius || change->old.ghost != change->def->ghost;
}

/* The mass of a rod goes with a ball that is moved, or with a light one that is given a velocity.
 */
static void carry_rods(CaromWorld *world, Id ball)
{
    EACH_LINK (link, &world->space, ball)
        if (link->mass > 0)
            change_rod_mass(world, (uint32_t)(link - world->space.links.items));
}

/* After it has been moved or resized. */
static CaromStatus refit_links(CaromWorld *world, Id ball, bool has_moved)
{
    Space *space = &world->space;
    const Link *tie = NULL;
    EACH_LINK (link, space, ball) {
        CaromStatus status = CAROM_OK;
        if (link->kind == LINK_PULLEY)
            link->length = links_pulley_reach(space, ball);
        else if (link->kind == LINK_JOIN && has_moved)
            space_remove_link(space, (uint32_t)(link - space->links.items));
        else if (link->kind < LINK_JOIN && (has_moved || link->has_pulleys))
            status = links_measure(world, link);
        if (status != CAROM_OK)
            return status;
        tie = link->kind < LINK_JOIN && link_is_rigid(link) ? link : tie;
    }
    if (has_moved)
        carry_rods(world, ball);
    const CaromStatus status = change_finish(world);
    return status == CAROM_OK && tie && has_moved ? change_check_links(world, tie) : status;
}

static CaromStatus change_ball(CaromWorld *world, const void *context)
{
    const BallChange *change = context;
    const CaromBallDef *def = change->def;
    Space *space = &world->space;
    const bool has_moved = !vec_equal(change->old.position, def->position);
    if ((!vec_is_zero(def->acceleration) || def->mass == 0) && !world_give_forcing(world))
        return CAROM_NO_MEMORY;
    if (changes_shape(change) || !vec_equal(change->old.acceleration, def->acceleration))
        change_drop_frame(world);
    make_room_for_radius(world, def->radius);
    change_take(world, change->ball);
    if (change->old.ghost != def->ghost)
        change_take_sources(world);
    if (space->out_of_memory)
        return CAROM_NO_MEMORY;
    if (changes_shape(change))
        pick_up(world, change->ball);

    Body *body = body_of(space, change->ball);
    Dynamics *dynamics = dynamics_of(space, change->ball);
    body->position = has_moved ? def->position : body->position;
    body->velocity =
        vec_equal(change->old.velocity, def->velocity) ? body->velocity : def->velocity;
    body->radius = build_radius(world, def);
    body->is_point = def->radius == 0;
    space->has_massless |= def->mass == 0;
    body->ghost = def->ghost;
    dynamics->mass = def->mass;
    dynamics->restitution = def->restitution;
    dynamics->friction = def->friction;
    if (change->ball < space->forcing.count)
        space->forcing.items[change->ball].acceleration = def->acceleration;
    if (change->old.mass != def->mass || change->old.ghost != def->ghost)
        sources_list(space);
    if (def->mass == 0 && !vec_equal(change->old.velocity, def->velocity))
        carry_rods(world, change->ball);
    if (!changes_shape(change))
        return change_finish(world);
    space_refresh_body(space, change->ball);
    ledger_set_acceleration(&world->ledger, change->ball, dynamics->free_acceleration);
    put_down(world, change->ball, def->side);
    return refit_links(world, change->ball, has_moved);
}

static bool has_tie(const Space *space, Id ball)
{
    EACH_LINK (link, space, ball)
        if (link->kind < LINK_JOIN && link_is_rigid(link))
            return true;
    return false;
}

CaromStatus carom_world_set_ball(CaromWorld *world, size_t ball, const CaromBallDef *def)
{
    Space *space = &world->space;
    const BallChange change = {world_ball(world, ball), carom_world_ball_def(world, ball), def};
    const CaromBallDef *old = &change.old;
    if (change.ball == NO_ID || build_check_ball(world, def) != CAROM_OK || !change_begin(world))
        return CAROM_INVALID;
    const bool solidifies = old->ghost && !def->ghost;
    if (!sources_have_room(&space->masses, solidifies, 0) ||
        !sources_have_room(&space->charges,
                           solidifies && forcing_of(space, change.ball)->forces.charge != 0, 0))
        return space_refuse(
            space, space->masses.constant != 0 ? CAROM_MANY_MASSES : CAROM_MANY_CHARGES, NO_ID);
    if (!changes_shape(&change) && vec_equal(old->velocity, def->velocity) &&
        vec_equal(old->acceleration, def->acceleration) && old->mass == def->mass &&
        old->friction == def->friction) {
        dynamics_of(space, change.ball)->restitution =
            def->restitution; /* which only an impact reads */
        return CAROM_OK;
    }
    const bool needs_room = !vec_equal(old->position, def->position) || def->radius > old->radius ||
                            (old->ghost && !def->ghost);
    const CaromStatus status =
        needs_room ? overlaps_refuse_ball(world, def, ball, change.ball) : CAROM_OK;
    if (status != CAROM_OK)
        return status;
    return changes_shape(&change) && has_tie(space, change.ball)
               ? change_on_trial(world, change_ball, &change)
               : change_ball(world, &change);
}

CaromStatus carom_world_set_position(CaromWorld *world, size_t ball, CaromVec2 position)
{
    CaromBallDef def = carom_world_ball_def(world, ball);
    def.position = position;
    return carom_world_set_ball(world, ball, &def);
}

CaromStatus carom_world_set_velocity(CaromWorld *world, size_t ball, CaromVec2 velocity)
{
    CaromBallDef def = carom_world_ball_def(world, ball);
    def.velocity = velocity;
    return carom_world_set_ball(world, ball, &def);
}

/* A ball with no mass can take an impulse only by way of a rod that has one. */
static CaromStatus strike_rod(CaromWorld *world, Id ball, Vec impulse)
{
    if (ball == NO_ID || !vec_is_valid(impulse) || !change_begin(world))
        return CAROM_INVALID;
    EACH_LINK (link, &world->space, ball) {
        if (link->mass > 0) {
            change_take(world, ball);
            levers_take_impulse(&world->space, link, ball, impulse);
            return change_finish(world);
        }
    }
    return CAROM_INVALID;
}

CaromStatus carom_world_apply_impulse(CaromWorld *world, size_t ball, CaromVec2 impulse)
{
    CaromBallDef def = carom_world_ball_def(world, ball);
    if (def.mass == 0)
        return strike_rod(world, world_ball(world, ball), impulse);
    def.velocity = carom_add(def.velocity, carom_div(impulse, def.mass));
    return carom_world_set_ball(world, ball, &def);
}
