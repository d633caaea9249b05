#include "physics/flight.h"

#include "physics/bounce.h"
#include "physics/predict.h"
#include "physics/walk.h"

/* What a ball will meet first. */
typedef struct {
    double wait;
    Id partner;
    unsigned oddities; /* things that are touching it, or that are not in free fall */
} Outlook;

static inline bool flies_plainly(const CaromWorld *world, const Body *body)
{
    return body->mode == MODE_FLYING && body->falling && !body->ghost && !body->has_allowance &&
           grid_is_small(&world->grid, body->radius);
}

/* Toward the ball from a segment's line. */
static inline Vec normal_from(const Fixture *segment, Vec position, double *distance)
{
    const double height = carom_cross(segment->direction, carom_sub(position, segment->start));
    *distance = fabs(height);
    return carom_scale(carom_perp(segment->direction), copysign(1, height));
}

/* The ball cannot reach a segment before it reaches the segment's line. */
static inline void watch_mark(const CaromWorld *world, double radius, const Motion *motion, Id id,
                              Outlook *outlook)
{
    if (!is_segment(world, id) || fixture_of(world, id)->gone) {
        outlook->oddities++;
        return;
    }
    double distance = 0;
    const Vec normal = normal_from(fixture_of(world, id), motion->position, &distance);
    const double wait =
        time_to_close(greater(distance - radius, 0), carom_dot(motion->velocity, normal),
                      carom_dot(motion->acceleration, normal));
    outlook->oddities += distance < PAIR_NEAR * radius;
    if (wait < outlook->wait) {
        outlook->wait = wait;
        outlook->partner = id;
    }
}

/* If the block holds the ball itself, that counts as one oddity. */
static Outlook look_around(CaromWorld *world, const Body *body, const Motion *motion, Block block)
{
    const Grid *grid = &world->grid;
    const Vec gravity = motion->acceleration;
    const bool weightless = vec_is_zero(gravity);
    Outlook outlook = {INFINITY, NO_ID, 0};
    Walk walk;
    walk_begin(&walk, grid, block);
    while (walk_has_more(&walk)) {
        const Id id = walk_next(&walk, world->bodies.items);
        const Body *other = body_of(world, id);
        const double age = world->now - other->time;
        Vec offset =
            carom_sub(motion->position, carom_add_scaled(other->position, other->velocity, age));
        Vec velocity = carom_sub(motion->velocity, other->velocity);
        if (!weightless) {
            offset = carom_add_scaled(offset, gravity, -age * age / 2);
            velocity = carom_add_scaled(velocity, gravity, -age);
        }
        const double radii = body->radius + other->radius;
        const unsigned is_odd = (unsigned)balls_are_near(offset, radii) | !other->falling;
        outlook.oddities += is_odd;
        if ((unsigned)will_meet_straight(offset, velocity, radii) >
            is_odd) { /* one branch, not two */
            const double wait = time_to_meet_straight(offset, velocity, radii);
            outlook.partner ^= (outlook.partner ^ id) & -(Id)(wait < outlook.wait);
            outlook.wait = lesser(wait, outlook.wait);
        }
    }
    size_t found = walk.taken + grid->everywhere.count;
    for (uint32_t i = grid_bucket(grid, body->cell)->first_mark; i != NO_MARK;
         i = grid->marks.items[i].next) {
        if (cell_equal(grid->marks.items[i].cell, body->cell)) {
            watch_mark(world, body->radius, motion, grid->marks.items[i].id, &outlook);
            found++;
        }
    }
    for (size_t i = 0; i < grid->everywhere.count; i++)
        watch_mark(world, body->radius, motion, grid->everywhere.items[i], &outlook);
    if (outlook.oddities <= 2) /* otherwise the general engine will search again, and report that */
        grid_count_search(world, found);
    return outlook;
}

static void schedule(CaromWorld *world, Id ball, const Motion *motion, Outlook outlook)
{
    traits_of(world, ball)->partner = outlook.partner;
    predict_schedule(world, ball, *motion, after_now(world, outlook.wait));
}

/* Each ball looks ahead with the velocity that it is about to have. Only if it finds nothing odd
 * but itself and what it strikes is this an impact of two. `motions` are the balls' own. */
static bool strike(CaromWorld *world, Id ball, Id other, Motion *motions, Vec normal, double gap)
{
    const Id parties[2] = {ball, other};
    const size_t balls = is_fixture(other) ? 1 : 2;
    const Vec other_velocity = is_fixture(other) ? (Vec){0, 0} : motions[1].velocity;
    const double speed = rough_length(motions[0].velocity) + rough_length(other_velocity);
    const double closing = carom_dot(carom_sub(other_velocity, motions[0].velocity), normal);
    const double radius = body_of(world, ball)->radius;
    const Surface surface = pair_surface(world, ball, other);
    const bool touches = gap <= 1e-12 * radius + DBL_EPSILON * world->now * speed;
    const bool is_brisk = closing > 1e-4 * speed &&
                          square(closing) > 1e-4 * radius * rough_length(world->def.gravity);
    if (!touches || !is_brisk || surface.restitution < 1)
        return false;

    const Blow blow = bounce_work_out(world, ball, other, normal, surface);
    Outlook outlooks[2];
    for (size_t i = 0; i < balls; i++) {
        const Body *body = body_of(world, parties[i]);
        motions[i].velocity = blow.after[i];
        outlooks[i] = look_around(world, body, &motions[i], block_around(body->cell));
        if (outlooks[i].oddities != 2)
            return false;
    }
    bounce_apply(world, &blow);
    for (size_t i = 0; i < balls; i++)
        schedule(world, parties[i], &motions[i], outlooks[i]);
    return true;
}

bool flight_look(CaromWorld *world, Id ball)
{
    const Body *body = body_of(world, ball);
    if (!flies_plainly(world, body))
        return false;
    Motion motions[2];
    motions[0] = motion_of(world, ball);
    const Id partner = traits_of(world, ball)->partner;
    if (!is_fixture(partner) && flies_plainly(world, body_of(world, partner))) {
        motions[1] = motion_of(world, partner);
        const Vec offset = carom_sub(motions[0].position, motions[1].position);
        const double radii = body->radius + body_of(world, partner)->radius;
        const double distance = carom_length(offset);
        if (balls_are_near(offset, radii))
            return strike(world, ball, partner, motions, carom_div(offset, distance),
                          distance - radii);
    } else if (partner != NO_ID && is_segment(world, partner) &&
               !fixture_of(world, partner)->gone) {
        const Fixture *segment = fixture_of(world, partner);
        const double along =
            carom_dot(carom_sub(motions[0].position, segment->start), segment->direction);
        double distance = 0;
        const Vec normal = normal_from(segment, motions[0].position, &distance);
        if (distance < PAIR_NEAR * body->radius && along > 0 && along < segment->length)
            return strike(world, ball, partner, motions, normal, distance - body->radius);
    }
    /* The partner has been knocked off its course since the prediction. */
    const Outlook outlook = look_around(world, body, &motions[0], block_around(body->cell));
    if (outlook.oddities == 1)
        schedule(world, ball, &motions[0], outlook);
    return outlook.oddities == 1;
}

bool flight_look_ahead(CaromWorld *world, Id ball, Block ahead)
{
    const Body *body = body_of(world, ball);
    if (!flies_plainly(world, body))
        return false;
    const Motion motion = motion_of(world, ball);
    const Outlook outlook = look_around(world, body, &motion, ahead);
    if (outlook.oddities > 0)
        return false;
    const double known = traits_of(world, ball)->look_time;
    if (world->now + outlook.wait < known)
        schedule(world, ball, &motion, outlook);
    else
        predict_schedule(world, ball, motion, known);
    return true;
}
