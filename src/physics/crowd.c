#include "physics/crowd.h"

#include "physics/books.h"

#include <float.h>

/* A tick is at most this share of sqrt(radius / pull), and of radius / speed. The first makes it
 * 1/240 s for balls of 0.1 m on Earth. */
static const double TICK_BY_PULL = 0.0413;
static const double TICK_BY_SPEED = 1;
static const double SMALL_CROWD_TICK = 0.125;

/* A pile in which nothing is faster than so many gentle speeds takes longer ticks, for as long
 * as that does not strain it. */
static const double SETTLING_SPEED = 2;
static const double SETTLING_TICK = 2;

/* How far a gentle pair closes in a full tick, in radii. */
static const double GENTLE_TRAVEL = 0.035;

/* The slack of a tick, as a share of the crowd's mass times its gentle speed squared. */
static const double SLACK = 0.03;

static double pace_of(const CaromWorld *world, Id ball)
{
    const Body *body = body_of(world, ball);
    const double pull = carom_length(traits_of(world, ball)->pull);
    const double speed = rough_length(body->velocity);
    return lesser(pull > 0 ? TICK_BY_PULL * sqrt(body->radius / pull) : CAROM_LARGEST,
                  speed > 0 ? TICK_BY_SPEED * body->radius / speed : CAROM_LARGEST);
}

static void include(CaromWorld *world, Id ball)
{
    Crowd *crowd = &world->crowd;
    crowd->pace = lesser(crowd->pace, pace_of(world, ball));
    crowd->least_radius = lesser(crowd->least_radius, body_of(world, ball)->radius);
}

static void derive_tick(CaromWorld *world)
{
    Crowd *crowd = &world->crowd;
    const double share = crowd_is_small(crowd) ? SMALL_CROWD_TICK : 1;
    crowd->tick = greater(share * crowd->pace, 4 * DBL_EPSILON * world->now);
    crowd->gentle_speed = share * GENTLE_TRAVEL * crowd->least_radius / crowd->pace;
}

void crowd_set_pace(CaromWorld *world)
{
    Crowd *crowd = &world->crowd;
    crowd->pace = crowd->least_radius = INFINITY;
    double fastest = 0;
    double mass = 0;
    for (size_t i = 0; i < crowd->members.count; i++) {
        const Id ball = crowd->members.items[i].ball;
        include(world, ball);
        mass += traits_of(world, ball)->mass;
        fastest = greater(fastest, rough_length(body_of(world, ball)->velocity));
    }
    derive_tick(world);
    crowd->slack = SLACK * mass * square(crowd->gentle_speed);
    if (!crowd_is_small(crowd) && fastest < SETTLING_SPEED * crowd->gentle_speed &&
        crowd->strain < 2)
        crowd->tick *= SETTLING_TICK;
}

static void tick_at_once(CaromWorld *world, Id ball)
{
    include(world, ball);
    derive_tick(world);
    world->crowd.next_tick = world->now;
}

/* A force that was set to brake a ball goes on when an impact has stopped it, and drives it back.
 * Half of the energy of the change is allowed for, since the impact has taken about that much. */
void crowd_disturb(CaromWorld *world, Id ball, Vec change)
{
    Crowd *crowd = &world->crowd;
    const Traits *traits = traits_of(world, ball);
    if (!crowd_is_small(crowd)) {
        const Vec to_come = carom_scale(traits->acceleration, crowd->next_tick - world->now);
        crowd->slack -= traits->mass * carom_dot(carom_add_scaled(to_come, change, -0.25), change);
    }
    if (crowd_is_small(crowd) || crowd->slack < 0 || pace_of(world, ball) < crowd->pace / 2)
        tick_at_once(world, ball);
}

double crowd_squeeze(const CaromWorld *world, Id id)
{
    const Crowd *crowd = &world->crowd;
    if (is_fixture(id) || crowd_is_small(crowd))
        return 0;
    const Traits *traits = traits_of(world, id);
    return crowd->members.items[traits->link].load / traits->mass * crowd->tick;
}

static void enrol(CaromWorld *world, Id ball)
{
    Crowd *crowd = &world->crowd;
    const Member member = {.ball = ball, .last_needed = world->now, .last_stir = world->now};
    if (!WORLD_PUSH(world, crowd->members, member))
        return;
    books_catch_up(world, ball);
    body_of(world, ball)->mode = MODE_CROWDED;
    traits_of(world, ball)->link = (uint32_t)crowd->members.count - 1;
    traits_of(world, ball)->rattles = 0;
}

void crowd_wake(CaromWorld *world, Id ball)
{
    /* The group is a ring, so it ends at a ball that is awake again. */
    while (body_of(world, ball)->mode == MODE_ASLEEP && !world->out_of_memory) {
        const Id next = traits_of(world, ball)->link;
        enrol(world, ball);
        tick_at_once(world, ball);
        ball = next;
    }
}

void crowd_join(CaromWorld *world, Id ball)
{
    const Mode mode = body_of(world, ball)->mode;
    traits_of(world, ball)->rattles = 0;
    if (mode == MODE_ASLEEP) {
        crowd_wake(world, ball);
    } else if (mode != MODE_CROWDED) {
        enrol(world, ball);
        crowd_disturb(world, ball, (Vec){0, 0});
    }
}
