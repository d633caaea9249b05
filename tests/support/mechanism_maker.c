#include "support/mechanism_maker.h"

#include <string.h>

/* A number in units of mass, length and time to these powers. */
static void add_option(Maker *maker, const char *name, double value, int mass, int length, int time)
{
    buffer_printf(maker->text, " %s=%.4g", name,
                  value * pow(maker->mass, mass) * pow(maker->length, length) *
                      pow(maker->time, time));
}

static void add_vector(Maker *maker, const char *name, double size, int mass, int time)
{
    const Vec v =
        carom_scale(random_in_disc(&maker->random),
                    size * pow(maker->mass, mass) * maker->length * pow(maker->time, time));
    buffer_printf(maker->text, " %s=(%.4g, %.4g)", name, v.x, v.y);
}

static void end_wall(Maker *maker)
{
    if (chance(maker, 0.15))
        add_option(maker, "static", between(maker, 0, 1.5), 0, 0, 0);
    if (chance(maker, 0.05))
        buffer_add(maker->text, " sticky=yes");
    if (chance(maker, 0.07))
        add_option(maker, "temperature", magnitude(maker, -1, 1) / BOLTZMANN, 1, 2, -2);
    end_object(maker);
}

static void end_ball(Maker *maker, double rarity)
{
    if (chance(maker, 0.15 * rarity))
        add_vector(maker, "force", 15, 1, -2);
    if (chance(maker, 0.15 * rarity))
        add_option(maker, "drag", magnitude(maker, -2, 1), 1, 0, -1);
    if (chance(maker, 0.15 * rarity))
        add_option(maker, "drag2", magnitude(maker, -2, 0.5), 1, -1, 0);
    if (chance(maker, 0.15 * rarity))
        add_option(maker, "resistance", magnitude(maker, -1, 1.3), 1, 1, -2);
    if (chance(maker, 0.15))
        add_option(maker, "static", between(maker, 0, 1.5), 0, 0, 0);
    if (chance(maker, 0.08 * rarity))
        buffer_add(maker->text, " sticky=yes");
    end_object(maker);
}

static void add_enclosure(Maker *maker)
{
    if (chance(maker, 0.25)) {
        buffer_add(maker->text, "arc at=(0, 0)");
        add_option(maker, "r", 4.3, 0, 1, 0);
    } else {
        buffer_add(maker->text, "box ");
        add_point(maker, -3.5, -3.5);
        add_point(maker, 3.5, 3.5);
        if (chance(maker, 0.4))
            add_option(maker, "round", between(maker, 0.05, 1.5), 0, 1, 0);
    }
    end_wall(maker);
}

static void add_obstacle(Maker *maker)
{
    const double choice = between(maker, 0, 5);
    const double height = between(maker, -3, 3);
    if (choice < 2) {
        buffer_add(maker->text, choice < 1 ? "arc at=" : "peg at=");
        add_point_within(maker, 3);
        add_option(maker, "r", choice < 1 ? between(maker, 0.2, 2.5) : between(maker, 0.05, 0.8), 0,
                   1, 0);
        if (choice < 1)
            buffer_printf(maker->text, " from=%.0f to=%.0f", between(maker, 90, 250),
                          between(maker, 260, 440));
        else
            add_option(maker, "m", between(maker, 0.1, 10), 1, 0, 0);
    } else if (choice < 3) {
        buffer_add(maker->text, "piston ");
        add_point(maker, -3.5, height);
        add_point(maker, chance(maker, 0.7) ? 3.5 : 1, height);
        add_option(maker, "m", magnitude(maker, -1, 1.5), 1, 0, 0);
        add_vector(maker, "force", 20, 1, -2);
    } else {
        buffer_add(maker->text, "wall ");
        for (int i = chance(maker, 0.5) ? 2 : 3; i > 0; i--)
            add_point_within(maker, 4);
        if (chance(maker, 0.3))
            add_option(maker, "round", between(maker, 0, 0.5), 0, 1, 0);
        if (chance(maker, 0.35))
            add_vector(maker, "v", 0.6, 0, -1);
        if (chance(maker, 0.15))
            add_vector(maker, "a", 0.6, 0, -2);
    }
    if (chance(maker, 0.1))
        add_option(maker, "until", between(maker, 0, 6), 0, 0, 1);
    end_wall(maker);
}

static void add_link(Maker *maker, int balls)
{
    static const char *const KINDS[] = {"spring", "bumper", "rod", "string", "string"};
    const size_t kind = (size_t)between(maker, 0, 5);
    const int first = (int)between(maker, 0, balls);
    buffer_printf(maker->text, "%s ball%d ", KINDS[kind], first + 1);
    for (int i = kind == 4 ? (int)between(maker, 1, 3) : 0; i > 0; i--)
        add_point_within(maker, 3);
    if (balls > 1 && chance(maker, 0.6))
        buffer_printf(maker->text, "ball%d", (first + (int)between(maker, 1, balls)) % balls + 1);
    else
        add_point_within(maker, 3);
    if (kind < 2)
        add_option(maker, "k", magnitude(maker, 0, 2.5), 1, 0, -2);
    if (kind == 1 || (kind == 0 && chance(maker, 0.5)))
        add_option(maker, "length", between(maker, 0, 3), 0, 1, 0);
    if (kind < 2 && chance(maker, 0.4))
        add_option(maker, "damping", magnitude(maker, -1, 1), 1, 0, -1);
    if (kind > 2 && chance(maker, 0.5))
        add_option(maker, "restitution", any_restitution(maker), 0, 0, 0);
    if (kind == 3 && chance(maker, 0.4))
        add_option(maker, "length", between(maker, 2, 5), 0, 1, 0);
    buffer_add(maker->text, "\n");
}

static void add_ball(Maker *maker, Vec place, bool may_be_point, bool is_light)
{
    buffer_add(maker->text, "ball at=");
    add_point(maker, place.x, place.y);
    add_option(maker, "r", may_be_point && chance(maker, 0.4) ? 0 : between(maker, 0.08, 0.5), 0, 1,
               0);
    add_option(maker, "m", is_light ? 0 : magnitude(maker, -1, 1), 1, 0, 0);
    if (!is_light && chance(maker, 0.6))
        add_vector(maker, "v", 8, 0, -1);
    if (is_light)
        end_object(maker);
    else
        end_ball(maker, 1);
}

/* A straight rod through new balls and perhaps a pivot. Returns how many balls there are then. */
static int add_lever(Maker *maker, int balls, bool has_points)
{
    const Vec start = carom_scale(random_in_disc(&maker->random), 2.8);
    const Vec end = carom_scale(random_in_disc(&maker->random), 2.8);
    const int anchors = (int)between(maker, 2, 5);
    const int pivot = (int)between(maker, 0, 2 * anchors);
    const bool is_heavy = chance(maker, 0.6);
    Vec places[4];
    for (int i = 0; i < anchors; i++) {
        places[i] = carom_add_scaled(start, carom_sub(end, start),
                                     (i + between(maker, 0, 0.5)) / (anchors - 0.5));
        if (i != pivot)
            add_ball(maker, places[i], has_points, is_heavy && chance(maker, 0.5));
    }
    buffer_add(maker->text, "rod ");
    for (int i = 0; i < anchors; i++) {
        if (i == pivot)
            add_point(maker, places[i].x, places[i].y);
        else
            buffer_printf(maker->text, "ball%d ", ++balls);
    }
    if (is_heavy)
        add_option(maker, "m", magnitude(maker, -1, 1), 1, 0, 0);
    buffer_add(maker->text, "\n");
    return balls;
}

/* A light knot, between a ball and a fixed point. */
static void add_knot(Maker *maker, int balls, bool has_points)
{
    add_ball(maker, carom_scale(random_in_disc(&maker->random), 2.8), has_points, true);
    for (int i = 0; i < 2; i++) {
        const double kind = between(maker, 0, 3);
        buffer_printf(maker->text, "%s ball%d ",
                      kind < 1 ? "spring" : (kind < 2 ? "rod" : "string"), balls + 1);
        if (i == 0)
            buffer_printf(maker->text, "ball%d", (int)between(maker, 0, balls) + 1);
        else
            add_point_within(maker, 3);
        if (kind < 1)
            add_option(maker, "k", magnitude(maker, 0, 2.5), 1, 0, -2);
        buffer_add(maker->text, "\n");
    }
}

void add_mechanism(Maker *maker, bool is_ideal)
{
    int balls = (int)between(maker, 1, is_ideal ? 4 : 7);
    const bool has_heap = chance(maker, 0.2);
    const bool attracts = !has_heap && chance(maker, 0.15);
    /* Points that attract would fall into each other without limit. */
    const bool has_points = is_ideal && !has_heap && !attracts;
    add_enclosure(maker);
    if (attracts)
        buffer_printf(maker->text, "attraction %.4g\n",
                      magnitude(maker, -1, 1) * pow(maker->length, 3) / maker->mass /
                          square(maker->time));
    for (int i = (int)between(maker, 0, 3.5); i > 0; i--)
        add_obstacle(maker);
    for (int i = 0; i < balls; i++)
        add_ball(maker, carom_scale(random_in_disc(&maker->random), 2.8), has_points, false);
    const int links = (int)between(maker, 0, balls + 2);
    if (is_ideal && chance(maker, 0.7))
        balls = add_lever(maker, balls, has_points);
    for (int i = 0; i < links; i++)
        add_link(maker, balls);
    if (is_ideal && chance(maker, 0.3))
        add_knot(maker, balls, has_points);
    if (has_heap) {
        buffer_printf(maker->text, "fill inside=%s n=%.0f",
                      strstr(buffer_text(maker->text), "box") ? "box1" : "arc1",
                      between(maker, 5, 50));
        add_option(maker, "r", between(maker, 0.15, 0.3), 0, 1, 0);
        add_option(maker, "m", magnitude(maker, -1, 0.5), 1, 0, 0);
        end_ball(maker, 0.5);
    }
}
