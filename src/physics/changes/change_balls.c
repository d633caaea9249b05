/* Adding, changing and removing balls. */
#include "physics/changes/change.h"
#include "physics/core/maxwell.h"
#include "physics/islands/mode.h"
#include "physics/objects/links.h"
#include "physics/objects/placing.h"

CaromBallDef carom_ball_def(void)
{
    return (CaromBallDef){.radius = 0.5, .mass = 1, .restitution = 1};
}

CaromFillDef carom_fill_def(void)
{
    return (CaromFillDef){.ball = carom_ball_def()};
}

/* For so many balls from this index on, which may be new. */
static CaromStatus check_balls(CaromWorld *world, const CaromBallDef *def, size_t index,
                               size_t count)
{
    Space *space = &world->space;
    if (!change_begin(world) || !vec_is_valid(def->position) || !vec_is_valid(def->velocity) ||
        !vec_is_valid(def->acceleration) || !vec_is_valid(def->side) ||
        !(size_is_valid(def->radius) || def->radius == 0) ||
        !(size_is_valid(def->mass) || def->mass == 0) || !within(def->restitution, 0, 1) ||
        !is_non_negative(def->friction))
        return CAROM_INVALID;
    if (!is_exact(world) && (def->radius == 0 || def->mass == 0))
        return world_refuse_for(world, CAROM_STEPPED_BALL, CAROM_BALL, index);
    if (count > CAROM_MAX_BALLS - index)
        return world_refuse_for(world, CAROM_MANY_BALLS, CAROM_BALL, SIZE_MAX);
    const Id ball = world_ball(world, index);
    const bool was_solid = ball != NO_ID && !body_of(space, ball)->ghost;
    const bool had_mass = was_solid && !is_massless(space, ball);
    const bool is_charged = ball != NO_ID && forcing_of(space, ball)->forces.charge != 0;
    if (!def->ghost && def->mass > 0 && !had_mass &&
        !sources_make_room(space, &space->masses, count, 0))
        return world_refuse_for(world, CAROM_MANY_MASSES, CAROM_BALL, index);
    return !def->ghost && is_charged && !was_solid &&
                   !sources_make_room(space, &space->charges, 1, 0)
               ? world_refuse_for(world, CAROM_MANY_CHARGES, CAROM_BALL, index)
               : CAROM_OK;
}

static bool needs_forcing(const Space *space, const CaromBallDef *def)
{
    return !vec_is_zero(def->acceleration) || def->mass == 0 || space->masses.constant > 0;
}

/* All but its position and its velocity. A point gets its skin when it is put in place. */
static void define_ball(CaromWorld *world, Id ball, const CaromBallDef *def)
{
    Space *space = &world->space;
    Body *body = body_of(space, ball);
    Dynamics *dynamics = dynamics_of(space, ball);
    body->is_point = def->radius == 0;
    body->radius = body->is_point ? space->skin : def->radius;
    body->ghost = def->ghost;
    dynamics->mass = def->mass;
    dynamics->restitution = def->restitution;
    dynamics->friction = def->friction;
    if (needs_forcing(space, def) || ball < space->forcing.count)
        forcing_to_change(space, ball)->acceleration = def->acceleration;
    space->has_massless |= def->mass == 0;
    world_refresh_body(world, ball);
}

/* Makes absent balls of so many bodies from `first` on, which are added if they are new. */
static void create_balls(CaromWorld *world, const CaromBallDef *def, Id first, size_t count)
{
    Space *space = &world->space;
    const bool are_new = first == space->bodies.count;
    const bool are_late = are_new && space->first_mover != NO_ID;
    if (!def->ghost)
        change_wake_sources(world);
    if (are_late)
        SPACE_RESERVE(space, space->later_balls, space->later_balls.count + count);
    space_add_bodies(space, are_new ? count : 0, needs_forcing(space, def));
    for (Id ball = first; ball < first + count; ball++) {
        if (are_late) {
            space->forcing.items[ball].index = (uint32_t)space->ball_count;
            space->later_balls.items[space->later_balls.count++] = ball;
        }
        space->ball_count += are_new;
        body_of(space, ball)->position = def->position;
        body_of(space, ball)->velocity = def->velocity;
        body_of(space, ball)->time = space->now;
        define_ball(world, ball, def);
    }
    if (!def->ghost && space->masses.constant > 0)
        sources_list(space);
}

CaromStatus carom_world_insert_ball(CaromWorld *world, const CaromBallDef *def, size_t *index)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    IdList *spares = &space->spare_balls;
    const Id ball = spares->count > 0 ? spares->items[spares->count - 1] : (Id)space->bodies.count;
    const size_t number = spares->count > 0 ? public_index(space, ball) : space->ball_count;
    CaromStatus status = check_balls(world, def, number, 1);
    status = status == CAROM_OK ? overlaps_refuse_ball(world, def, number) : status;
    if (status != CAROM_OK)
        return status;
    SPACE_RESERVE(space, world->waiting.balls, world->waiting.balls.count + 1);
    create_balls(world, def, ball, 1);
    spares->count -= spares->count > 0;
    mode_set_placed(space, ball, true);
    change_wake_new(world, ball);
    world->waiting.balls.items[world->waiting.balls.count++] =
        (NewBall){def->side, ball, def->is_seated, def->is_asleep && vec_is_zero(def->velocity)};
    return give_index(change_finish(world), number, index);
}

static CaromStatus add_fill(CaromWorld *world, const CaromFillDef *def)
{
    Space *space = &world->space;
    IdList *walls = &world->waiting.enclosures;
    const size_t first_wall = walls->count;
    for (size_t i = 0; i < def->inside_count; i++)
        EACH_HALF (half, space, world_fixture(world, CAROM_WALL, def->inside[i]))
            SPACE_PUSH(space, *walls, half);
    const Fill fill = {rect_between(def->corner, def->opposite),
                       def->speed,
                       def->temperature,
                       (Id)space->bodies.count,
                       .count = (uint32_t)def->count,
                       .first_wall = (uint32_t)first_wall,
                       .wall_count = (uint32_t)(walls->count - first_wall)};
    CaromBallDef ball = def->ball;
    ball.position = rect_centre(fill.area);
    SPACE_RESERVE(space, world->waiting.fills, world->waiting.fills.count + 1);
    create_balls(world, &ball, fill.first, fill.count);
    if (fill.count > 0)
        SPACE_PUSH(space, world->waiting.fills, fill);
    return change_finish(world);
}

CaromStatus carom_world_insert_fill(CaromWorld *world, const CaromFillDef *def, size_t *index)
{
    if (setjmp(world->storage.escape))
        return change_end(world, CAROM_NO_MEMORY);
    const size_t first = world->space.ball_count;
    CaromBallDef ball = def->ball;
    ball.position = def->corner;
    const CaromStatus status = check_balls(world, &ball, first, def->count);
    if (status != CAROM_OK)
        return status;
    bool is_valid = vec_is_valid(def->opposite) && is_non_negative(def->speed) &&
                    is_non_negative(def->temperature) && def->inside_count <= CAROM_MAX_FIXTURES &&
                    ball.radius > 0 && ball.mass > 0;
    for (size_t i = 0; i < def->inside_count && is_valid; i++)
        is_valid = world_fixture(world, CAROM_WALL, def->inside[i]) != NO_ID;
    if (!is_valid)
        return CAROM_INVALID;
    change_back_up(world);
    return give_index(add_fill(world, def), first, index);
}

CaromStatus carom_world_add_ball(CaromWorld *world, const CaromBallDef *def)
{
    return carom_world_insert_ball(world, def, NULL);
}

CaromStatus carom_world_add_fill(CaromWorld *world, const CaromFillDef *def)
{
    return carom_world_insert_fill(world, def, NULL);
}

/* For a ball that has been woken. */
static void pick_up(CaromWorld *world, Id ball)
{
    change_release(world, ball);
    initial_gap_review(&world->space, ball, true);
    grid_remove(&world->grid, ball);
}

CaromStatus carom_world_remove_ball(CaromWorld *world, size_t index)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    const Id ball = world_ball(world, index);
    if (ball == NO_ID || !change_begin_running(world))
        return CAROM_INVALID;
    change_wake(world, ball);
    SPACE_PUSH(space, space->spare_balls, ball);
    pick_up(world, ball);
    EACH_LINK (link, space, ball)
        space_remove_link(space, link_index(space, link));
    change_remove_body(world, ball);
    space_clear_body(space, ball);
    sources_list(space);
    return change_finish(world);
}

/* For a ball that is being moved, resized, or made a ghost or solid. One that is moved loses its
 * joins, and its other links are measured afresh. */
static void put_down_again(CaromWorld *world, Id ball, Vec side, bool has_moved)
{
    Space *space = &world->space;
    pick_up(world, ball);
    SPACE_PUSH(space, world->waiting.balls, (NewBall){side, .ball = ball});
    EACH_LINK (link, space, ball) {
        if (link->kind == LINK_JOIN && has_moved)
            space_remove_link(space, link_index(space, link));
        else if (link->has_pulleys || (has_moved && link_is_tie(link)))
            SPACE_PUSH(space, world->waiting.links, link_index(space, link));
    }
}

static CaromStatus change_ball(CaromWorld *world, Id ball, const CaromBallDef *old,
                               const CaromBallDef *def)
{
    Space *space = &world->space;
    const bool has_moved = !vec_equal(old->position, def->position);
    const bool is_reshaped = has_moved || old->radius != def->radius || old->ghost != def->ghost;
    const bool has_new_velocity = !vec_equal(old->velocity, def->velocity);
    bool is_tied = false;
    EACH_LINK (link, space, ball)
        is_tied |= link->has_pulleys || link_is_tie(link);
    if (is_reshaped && is_tied)
        change_back_up(world);
    if (!is_reshaped && vec_equal(old->acceleration, def->acceleration) && !has_new_velocity &&
        old->mass == def->mass && old->friction == def->friction) {
        dynamics_of(space, ball)->restitution = def->restitution; /* which only an impact reads */
        return CAROM_OK;
    }
    change_wake(world, ball);
    if (old->ghost != def->ghost)
        change_wake_sources(world);
    if (is_reshaped)
        put_down_again(world, ball, def->side, has_moved);
    Body *body = body_of(space, ball);
    body->position = has_moved ? def->position : body->position;
    body->velocity = has_new_velocity ? def->velocity : body->velocity;
    define_ball(world, ball, def);
    if (old->mass != def->mass || old->ghost != def->ghost)
        sources_list(space);
    /* A light ball has no momentum to give, so the mass of its rods must be set going with it. */
    EACH_LINK (link, space, ball)
        if (link->mass > 0 && def->mass == 0 && has_new_velocity)
            change_rod_mass(world, link_index(space, link), link->mass);
    return change_finish(world);
}

CaromStatus carom_world_set_ball(CaromWorld *world, size_t ball, const CaromBallDef *def)
{
    if (setjmp(world->storage.escape))
        return change_end(world, CAROM_NO_MEMORY);
    const CaromBallDef old = carom_world_ball_def(world, ball);
    if (world_ball(world, ball) == NO_ID || !is_running(world))
        return CAROM_INVALID;
    CaromStatus status = check_balls(world, def, ball, 1);
    if (status == CAROM_OK && (!vec_equal(old.position, def->position) ||
                               def->radius > old.radius || (old.ghost && !def->ghost)))
        status = overlaps_refuse_ball(world, def, ball);
    return status == CAROM_OK ? change_ball(world, world_ball(world, ball), &old, def) : status;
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
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    if (ball == NO_ID || !vec_is_valid(impulse) || !change_begin_running(world))
        return CAROM_INVALID;
    EACH_LINK (link, &world->space, ball) {
        if (link->mass > 0) {
            change_wake(world, ball);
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

CaromStatus carom_world_set_temperature(CaromWorld *world, const size_t *balls, size_t count,
                                        double temperature)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    const Space *space = &world->space;
    double energy = 0;
    bool is_valid = is_non_negative(temperature) && change_begin_running(world);
    for (size_t i = 0; i < count && is_valid; i++) {
        const CaromBall ball = carom_world_ball(world, balls[i]);
        energy += ball.mass * carom_dot(ball.velocity, ball.velocity) / 2;
        is_valid = world_ball(world, balls[i]) != NO_ID;
    }
    if (!is_valid)
        return CAROM_INVALID;
    Warming warming = maxwell_warming(energy, count, temperature, world->def.seed);
    if (warming.factor == 1)
        return CAROM_OK;
    for (size_t i = 0; i < count; i++)
        change_wake(world, world_ball(world, balls[i]));
    for (size_t i = 0; i < count; i++) {
        const Id ball = world_ball(world, balls[i]);
        Vec *velocity = &body_of(space, ball)->velocity;
        *velocity = maxwell_warm(&warming, *velocity, mass_scale(space, ball));
    }
    return change_finish(world);
}
