/* What the writers of random scenes share. */
#ifndef SUPPORT_MAKER_H
#define SUPPORT_MAKER_H

#include "base/random.h"
#include "base/text.h"

/* The scene is laid out at the scale of a metre and a second, and then stretched by these. */
typedef struct {
    Random random;
    Buffer *text;
    double length, mass, time;
} Maker;

static inline double between(Maker *maker, double low, double high)
{
    return random_between(&maker->random, low, high);
}

static inline bool chance(Maker *maker, double probability)
{
    return between(maker, 0, 1) < probability;
}

static inline double magnitude(Maker *maker, double least_power, double most_power)
{
    return pow(10, between(maker, least_power, most_power));
}

static inline double any_restitution(Maker *maker)
{
    if (chance(maker, 0.3))
        return chance(maker, 0.5) ? 0 : 1;
    return between(maker, 0, 1);
}

static inline double any_friction(Maker *maker)
{
    return chance(maker, 0.4) ? 0 : magnitude(maker, -1.5, 0.3);
}

static inline void add_point(Maker *maker, double x, double y)
{
    buffer_printf(maker->text, "(%.9g, %.9g) ", x * maker->length, y * maker->length);
}

static inline void add_point_within(Maker *maker, double reach)
{
    const Vec point = carom_scale(random_in_disc(&maker->random), reach);
    add_point(maker, point.x, point.y);
}

static inline void end_object(Maker *maker)
{
    if (chance(maker, 0.25))
        buffer_printf(maker->text, " restitution=%.3g", any_restitution(maker));
    if (chance(maker, 0.25))
        buffer_printf(maker->text, " friction=%.3g", any_friction(maker));
    buffer_add(maker->text, "\n");
}

#endif
