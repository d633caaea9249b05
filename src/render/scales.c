#include "render/scales.h"

#include "render/preview.h"
#include "scene/data/indices.h"

#include <string.h>

/* Of a scale: for the motion of one ball, and for a sum over them all. */
static const double NOISE = 1e-12;
static const double SUM_NOISE = 1e-14;

enum { MOST_PREVIEWED = 100 };

/* `context` is the Scales. */
static bool take_in_motion(const CaromWorld *world, void *context)
{
    Scales *scales = context;
    for (size_t i = 0; i < carom_world_ball_count(world); i++) {
        const CaromBall ball = carom_world_ball(world, i);
        CaromForce forces[8];
        const size_t count = carom_world_forces(world, i, forces, COUNT_OF(forces));
        scales->speed = greater(scales->speed, carom_length(ball.velocity));
        scales->momentum = greater(scales->momentum, carom_length(ball.velocity) * ball.mass);
        scales->acceleration = greater(scales->acceleration, carom_length(ball.acceleration));
        for (size_t f = 0; f < count && f < COUNT_OF(forces); f++)
            scales->force = greater(scales->force, carom_length(forces[f].force));
    }
    return false;
}

Scales scales_for(const CaromWorld *world, const Scene *scene, Rect view)
{
    const Vec size = rect_size(view);
    Scales scales = {0.17 * greater(size.x, 2 * size.y), .length = rough_length(size)};
    for (size_t i = 0; i < scene->ball_count; i++) {
        const CaromBall ball = scene_read_ball(scene, world, i);
        const double acceleration =
            carom_length(carom_add(scene->settings.gravity, scene_ball(scene, i)->acceleration));
        const double speed = greater(carom_length(ball.velocity), sqrt(acceleration * size.y));
        scales.speed = greater(scales.speed, speed);
        scales.momentum = greater(scales.momentum, speed * ball.mass);
        scales.acceleration = greater(scales.acceleration, acceleration);
        scales.force = greater(scales.force, acceleration * ball.mass);
        scales.mass += ball.mass;
    }
    if (scene->ball_count <= MOST_PREVIEWED && preview_has_forces(scene))
        preview_run(scene, world, take_in_motion, &scales);
    if (scales.speed == 0) /* all at rest: go by what would cross the view in a few seconds */
        scales.speed = scales.momentum = scales.arrow / scene->settings.playback;
    return scales;
}

static double unless_below(double value, double noise)
{
    return fabs(value) < noise ? 0 : value;
}

double scales_tidy(const Scales *scales, double value, const char *unit)
{
    const struct {
        const char *unit;
        double noise;
    } units[] = {
        {"m", NOISE * scales->length},
        {"m/s", NOISE * scales->speed},
        {"m/s^2", NOISE * scales->acceleration},
        {"deg", NOISE * 180},
        {"N", NOISE * scales->force},
        {"kg m/s", SUM_NOISE * scales->mass * scales->speed},
        {"J", SUM_NOISE * scales->mass * square(scales->speed)},
    };
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(unit, units[i].unit) == 0)
            return unless_below(value, units[i].noise);
    return value;
}

static Vec tidy_vector(Vec v, double noise)
{
    noise = greater(noise, NOISE * rough_length(v));
    return (Vec){unless_below(v.x, noise), unless_below(v.y, noise)};
}

CaromBall scales_tidy_ball(const Scales *scales, CaromBall ball)
{
    /* A molecule among boulders is still placed to a share of its own size. */
    ball.position = tidy_vector(ball.position, lesser(NOISE * scales->length, 1e-3 * ball.radius));
    ball.velocity = tidy_vector(ball.velocity, NOISE * scales->speed);
    ball.acceleration = tidy_vector(ball.acceleration, NOISE * scales->acceleration);
    return ball;
}
