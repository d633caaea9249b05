#include "support/scene_maker.h"

#include "support/mechanism_maker.h"

static void add_walls(Maker *maker)
{
    if (chance(maker, 0.3)) {
        buffer_add(maker->text, "box ");
        add_point(maker, -2.5, -3);
        add_point(maker, 2.5, 3);
    } else {
        buffer_add(maker->text, "polygon ");
        const int corners = (int)between(maker, 5, 12);
        for (int i = 0; i < corners; i++) {
            const double angle = 2 * PI * (i + between(maker, 0, 0.6)) / corners;
            const double reach = between(maker, 3.6, 6);
            add_point(maker, reach * cos(angle), reach * sin(angle));
        }
    }
    end_object(maker);
    for (int i = (int)between(maker, 0, 4); i > 0; i--) {
        const bool is_peg = chance(maker, 0.4);
        buffer_add(maker->text, is_peg ? "peg at=" : "wall ");
        add_point_within(maker, 3.5);
        if (is_peg)
            buffer_printf(maker->text, "r=%.3g", between(maker, 0.05, 0.7) * maker->length);
        else
            add_point_within(maker, 4);
        if (chance(maker, 0.2))
            buffer_printf(maker->text, " until=%.3g", between(maker, 0, 6) * maker->time);
        end_object(maker);
    }
}

static void add_balls(Maker *maker)
{
    const double speed = maker->length / maker->time;
    for (int i = (int)between(maker, 1, 4); i > 0; i--) {
        const double radius = magnitude(maker, -1.2, -0.25);
        const double count = floor(lesser(magnitude(maker, 0, 1.7), 0.4 / square(radius)));
        buffer_add(maker->text, "fill ");
        add_point(maker, -1.5, -1.5);
        add_point(maker, 1.5, 1.5);
        buffer_printf(maker->text, "n=%.0f r=%.3g", count, radius * maker->length);
        buffer_printf(maker->text, " m=%.3g", magnitude(maker, -1.5, 1.5) * maker->mass);
        if (chance(maker, 0.7))
            buffer_printf(maker->text, " speed=%.3g", magnitude(maker, -1, 1.7) * speed);
        if (chance(maker, 0.1)) {
            const Vec own = carom_scale(random_in_disc(&maker->random), 8 * speed / maker->time);
            buffer_printf(maker->text, " a=(%.3g, %.3g)", own.x, own.y);
        }
        end_object(maker);
    }
}

static void add_size(Maker *maker, double radius, double mass)
{
    buffer_printf(maker->text, "r=%.17g m=%.3g", radius * maker->length, mass * maker->mass);
}

static void add_rectangle(Maker *maker, const char *keyword, Vec low, Vec high)
{
    buffer_add(maker->text, keyword);
    add_point(maker, low.x, low.y);
    add_point(maker, high.x, high.y);
}

static void add_deep_pile(Maker *maker)
{
    const double across = floor(between(maker, 1, 5));
    const double rows = floor(magnitude(maker, 1, 1.9));
    const Vec corner = {0.2 * (across + between(maker, 0.05, 0.9)), 0.4 * rows};
    add_rectangle(maker, "box ", (Vec){0, 0}, (Vec){corner.x, corner.y + 0.3});
    end_object(maker);
    add_rectangle(maker, "fill ", (Vec){0, 0}, corner);
    buffer_printf(maker->text, "n=%.0f ", across * rows);
    add_size(maker, 0.1, 1);
    buffer_add(maker->text, "\nball at=");
    add_point(maker, corner.x / 2, corner.y + 0.15);
    add_size(maker, 0.1, chance(maker, 0.5) ? 1 : magnitude(maker, 0, 6));
    end_object(maker);
}

static void add_curve(Maker *maker, Vec centre, double radius)
{
    const int points = (int)magnitude(maker, 1.3, 3);
    buffer_add(maker->text, "polygon ");
    for (int i = 0; i < points; i++)
        add_point(maker, centre.x + radius * cos(2 * PI * i / points),
                  centre.y + radius * sin(2 * PI * i / points));
    end_object(maker);
}

static void add_extremes(Maker *maker)
{
    for (int i = 0; i < 2; i++) {
        add_rectangle(maker, "fill ", (Vec){-2, -2}, (Vec){2, 2});
        buffer_printf(maker->text, "n=%.0f ", floor(between(maker, 1, i == 0 ? 3 : 20)));
        add_size(maker, i == 0 ? between(maker, 0.2, 0.7) : magnitude(maker, -2, -0.6),
                 i == 0 ? magnitude(maker, 2, 15) : 1);
        /* Elastic light balls would truly strike a boulder as often as the root of its mass. */
        buffer_printf(maker->text, " restitution=%.3g\n", between(maker, 0, 0.9));
    }
    add_rectangle(maker, "fill ", (Vec){-2, -2}, (Vec){2, 2});
    add_size(maker, magnitude(maker, -9, -3), magnitude(maker, -9, 0));
    buffer_printf(maker->text, " n=3 ghost=yes speed=%.3g\n", maker->length / maker->time);
}

static void add_mirrored_balls(Maker *maker, Vec place, Vec velocity, double mass)
{
    const double speed = maker->length / maker->time;
    for (int side = 1; side >= (place.x == 0 ? 1 : -1); side -= 2) {
        buffer_printf(maker->text, "ball at=(%.17g, %.17g) v=(%.17g, %.17g) ",
                      side * place.x * maker->length, place.y * maker->length,
                      side * velocity.x * speed, velocity.y * speed);
        add_size(maker, 0.125, mass);
        buffer_add(maker->text, "\n");
    }
}

static void add_symmetric_group(Maker *maker)
{
    const int across = (int)between(maker, 2, 7);
    const int rows = (int)lesser(between(maker, 1, 4), across);
    add_rectangle(maker, "box ", (Vec){-5, -9}, (Vec){5, 9});
    buffer_add(maker->text, "\n");
    for (int row = 0; row < rows; row++)
        for (int place = across - row - 1; place >= 0; place -= 2)
            add_mirrored_balls(maker, (Vec){0.125 * place, row * 0.125 * sqrt(3)}, (Vec){0, 0},
                               magnitude(maker, -0.5, 0.5));
    const Vec aim = {-3, chance(maker, 0.5) ? 0 : between(maker, 0, 3)};
    add_mirrored_balls(maker, carom_add_scaled((Vec){0.125 * (across - 1), 0}, aim, -0.2), aim,
                       magnitude(maker, -0.5, 1));
}

static void add_objects(Maker *maker, SceneKind kind)
{
    switch (kind) {
    case MAKE_MIXED:
        add_walls(maker);
        add_balls(maker);
        break;
    case MAKE_DEEP:
        add_deep_pile(maker);
        break;
    case MAKE_OPEN:
        add_rectangle(maker, "wall ", (Vec){-2, -2},
                      (Vec){between(maker, -1, 2), between(maker, -3, -1.6)});
        end_object(maker);
        add_balls(maker);
        break;
    case MAKE_CURVED:
        add_curve(maker, (Vec){0, 0}, 3.5);
        add_curve(maker, (Vec){between(maker, -1, 1), -2.3}, between(maker, 0.1, 0.5));
        add_balls(maker);
        break;
    case MAKE_EXTREME:
        add_walls(maker);
        add_extremes(maker);
        break;
    case MAKE_MECHANISM:
    case MAKE_IDEAL:
        add_mechanism(maker, kind == MAKE_IDEAL);
        break;
    case MAKE_SYMMETRIC:
    case MAKE_COUNT:
        add_symmetric_group(maker);
        break;
    }
}

double make_scene(SceneKind kind, uint64_t seed, Buffer *text)
{
    Maker maker = {{seed}, text, 1, 1, 1};
    if (chance(&maker, 0.5)) {
        maker.length = magnitude(&maker, -9, 9);
        maker.mass = magnitude(&maker, -25, 25);
        maker.time = magnitude(&maker, -9, 9);
    }
    buffer_printf(text, "seed %.0f\n", floor(between(&maker, 0, 1e6)));
    buffer_printf(text, "restitution %.3g\n", any_restitution(&maker));
    buffer_printf(text, "friction %.3g\n", any_friction(&maker));
    if (chance(&maker, 0.85)) {
        const double gravity = magnitude(&maker, 0.3, 1.5) * maker.length / square(maker.time);
        const double tilt = chance(&maker, 0.6) ? 0 : between(&maker, -PI, PI);
        buffer_printf(text, "gravity (%.4g, %.4g)\n", gravity * sin(tilt), -gravity * cos(tilt));
    }
    add_objects(&maker, kind);
    return (kind == MAKE_OPEN ? 60 : 8) * maker.time;
}
