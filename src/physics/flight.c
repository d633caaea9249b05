#include "physics/flight.h"

#include "physics/bounce.h"
#include "physics/outlook.h"
#include "physics/predict.h"

static inline bool flies_plainly(const CaromWorld *world, const Body *body)
{
    return body->mode == MODE_FLYING && body->falling && !body->ghost && !body->has_allowance &&
           grid_is_small(&world->grid, body->radius);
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
        outlooks[i] = outlook_find(world, parties[i], &motions[i], block_around(body->cell));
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
    if (!is_fixture(partner) && partner != ball && flies_plainly(world, body_of(world, partner))) {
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
        const Vec normal = line_normal(segment, motions[0].position, &distance);
        if (distance < PAIR_NEAR * body->radius && along > 0 && along < segment->length)
            return strike(world, ball, partner, motions, normal, distance - body->radius);
    }
    /* The partner has been knocked off its course since the prediction. */
    const Outlook outlook = outlook_find(world, ball, &motions[0], block_around(body->cell));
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
    const Outlook outlook = outlook_find(world, ball, &motion, ahead);
    if (outlook.oddities > 0)
        return false;
    const double known = traits_of(world, ball)->look_time;
    if (world->now + outlook.wait < known)
        schedule(world, ball, &motion, outlook);
    else
        predict_schedule(world, ball, motion, known);
    return true;
}
