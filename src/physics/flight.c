#include "physics/flight.h"

#include "physics/bounce.h"
#include "physics/predict.h"
#include "physics/walk.h"

/* What a ball will meet first. */
typedef struct {
    double wait;
    Id partner;
    bool unusual;
} Outlook;

static inline bool flies_plainly(const CaromWorld *world, const Body *body)
{
    return body->mode == MODE_FLYING && body->falling && !body->ghost && !body->has_allowance &&
           grid_is_small(&world->grid, body->radius);
}

/* The ball cannot reach a segment before it reaches the segment's line. */
static void watch_fixture(const CaromWorld *world, const Body *body, Motion motion, Id id,
                          Outlook *outlook)
{
    if (!is_segment(world, id)) {
        outlook->unusual = true;
        return;
    }
    const Fixture *segment = fixture_of(world, id);
    const double height =
        carom_cross(segment->direction, carom_sub(motion.position, segment->start));
    const Vec normal = carom_scale(carom_perp(segment->direction), copysign(1, height));
    const double wait =
        time_to_close(greater(fabs(height) - body->radius, 0), carom_dot(motion.velocity, normal),
                      carom_dot(motion.acceleration, normal));
    outlook->unusual |= fabs(height) < PAIR_NEAR * body->radius;
    if (wait < outlook->wait)
        *outlook = (Outlook){wait, id, outlook->unusual};
}

/* `expected` is how many balls in the block are known to be near: the ball itself, and its partner.
 */
static Outlook look_around(CaromWorld *world, Id ball, Motion motion, Block block,
                           unsigned expected)
{
    const Grid *grid = &world->grid;
    const Body *body = body_of(world, ball);
    const Vec gravity = motion.acceleration;
    const bool weightless = vec_is_zero(gravity);
    Outlook outlook = {INFINITY, NO_ID, false};
    unsigned unusual = 0;
    Walk walk;
    walk_begin(&walk, grid, block);
    while (walk_has_more(&walk)) {
        const Id id = walk_next(&walk, world->bodies.items);
        const Body *other = body_of(world, id);
        const double age = world->now - other->time;
        Vec offset =
            carom_sub(motion.position, carom_add_scaled(other->position, other->velocity, age));
        Vec velocity = carom_sub(motion.velocity, other->velocity);
        if (!weightless) {
            offset = carom_add_scaled(offset, gravity, -age * age / 2);
            velocity = carom_add_scaled(velocity, gravity, -age);
        }
        const double radii = body->radius + other->radius;
        unusual += (unsigned)balls_are_near(offset, radii) | !other->falling;
        if (will_meet_straight(offset, velocity, radii)) {
            const double wait = time_to_meet_straight(offset, velocity, radii);
            outlook.partner ^= (outlook.partner ^ id) & -(Id)(wait < outlook.wait);
            outlook.wait = lesser(wait, outlook.wait);
        }
    }
    outlook.unusual = unusual > expected;
    size_t found = walk.taken + grid->everywhere.count;
    for (uint32_t i = grid_bucket(grid, body->cell)->first_mark; i != NO_MARK;
         i = grid->marks.items[i].next) {
        if (cell_equal(grid->marks.items[i].cell, body->cell)) {
            watch_fixture(world, body, motion, grid->marks.items[i].id, &outlook);
            found++;
        }
    }
    for (size_t i = 0; i < grid->everywhere.count; i++)
        watch_fixture(world, body, motion, grid->everywhere.items[i], &outlook);
    if (!outlook.unusual)
        grid_count_search(world, found);
    return outlook;
}

static void schedule(CaromWorld *world, Id ball, Motion motion, Outlook outlook)
{
    traits_of(world, ball)->partner = outlook.partner;
    predict_schedule(world, ball, motion, after_now(world, outlook.wait));
}

/* Both balls look ahead with the velocities that they are about to have. Only if neither finds a
 * third thing touching is it an impact of two. */
static bool strike(CaromWorld *world, const Id balls[2], Motion motions[2])
{
    const Motion relative = motion_relative(motions[0], motions[1]);
    const double radii = body_of(world, balls[0])->radius + body_of(world, balls[1])->radius;
    const double distance = carom_length(relative.position);
    const double speed = rough_length(motions[0].velocity) + rough_length(motions[1].velocity);
    const Vec normal = carom_div(relative.position, distance);
    const Surface surface = pair_surface(world, balls[0], balls[1]);
    const bool is_plain = distance - radii <= 1e-12 * radii + DBL_EPSILON * world->now * speed &&
                          carom_dot(relative.velocity, normal) < -1e-4 * speed;
    if (!is_plain || surface.restitution < 1)
        return false;

    const Blow blow = bounce_work_out(world, balls[0], balls[1], normal, surface);
    Outlook outlooks[2];
    for (size_t i = 0; i < 2; i++) {
        motions[i].velocity = blow.after[i];
        outlooks[i] = look_around(world, balls[i], motions[i],
                                  block_around(body_of(world, balls[i])->cell), 2);
        if (outlooks[i].unusual)
            return false;
    }
    bounce_apply(world, &blow);
    for (size_t i = 0; i < 2; i++)
        schedule(world, balls[i], motions[i], outlooks[i]);
    return true;
}

bool flight_look(CaromWorld *world, Id ball)
{
    const Body *body = body_of(world, ball);
    if (!flies_plainly(world, body))
        return false;
    const Motion motion = motion_of(world, ball);
    const Id partner = traits_of(world, ball)->partner;
    if (!is_fixture(partner) && flies_plainly(world, body_of(world, partner))) {
        Motion motions[2] = {motion, motion_of(world, partner)};
        if (balls_are_near(carom_sub(motion.position, motions[1].position),
                           body->radius + body_of(world, partner)->radius))
            return strike(world, (const Id[]){ball, partner}, motions);
    }
    /* The partner has been knocked off its course since the prediction. */
    const Outlook outlook = look_around(world, ball, motion, block_around(body->cell), 1);
    if (!outlook.unusual)
        schedule(world, ball, motion, outlook);
    return !outlook.unusual;
}

bool flight_look_ahead(CaromWorld *world, Id ball, Block ahead)
{
    if (!flies_plainly(world, body_of(world, ball)))
        return false;
    const Motion motion = motion_of(world, ball);
    const Outlook outlook = look_around(world, ball, motion, ahead, 0);
    if (outlook.unusual)
        return false;
    const double known = traits_of(world, ball)->look_time;
    if (world->now + outlook.wait < known)
        schedule(world, ball, motion, outlook);
    else
        predict_schedule(world, ball, motion, known);
    return true;
}
