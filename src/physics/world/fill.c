/* Places the balls of a fill. A seed must keep its layout in every release, so the order in which
 * this file draws its random numbers is part of the scene format. */
#include "physics/core/maxwell.h"
#include "physics/islands/mode.h"
#include "physics/world/world.h"

/* Random placement jams at 55% of the area and crawls well before that. */
static const double MOST_RANDOM_COVER = 0.45;
static const double DENSEST_COVER = 0.9069;
static const double ROW_HEIGHT = 0.8660254037844386; /* of a triangular lattice */
/* Sizes that people choose to fit exactly must do so in spite of rounding. */
static const double EXACT_FIT = 1e-12;
static const double SITE_ROUNDING = 1e-9;
static const double ROW_ROUNDING = 1e-13;
enum { TRIES_FOR_EACH = 30, SPARE_TRIES = 2000 };

typedef struct {
    Rect centres;
    double spacing;
    size_t rows;
} Lattice;

/* For the even-odd rule: how many times a ray from the point crosses a wall. The ray slants, so
 * that it seldom meets a corner. */
static size_t crossings(const Fixture *wall, Vec point)
{
    static const Vec RAY = {0.7986355100472928, 0.6018150231520483};
    const Vec start = carom_sub(wall->start, point);
    if (wall->shape == SHAPE_SEGMENT) {
        const Vec end = carom_sub(wall->end, point);
        const bool rises = carom_cross(RAY, end) > 0;
        return (carom_cross(RAY, start) > 0) != rises && (carom_cross(start, end) > 0) == rises;
    }
    const double half_chord = sqrt(square(wall->radius) - square(carom_cross(RAY, start)));
    size_t count = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        const double along = carom_dot(RAY, start) + sign * half_chord;
        count += along > 0 && sector_holds(wall->sector, carom_sub(carom_scale(RAY, along), start));
    }
    return count;
}

/* Moves a ball that is not in the grid to a position, and returns whether it has room there. */
static bool is_clear(CaromWorld *world, const Fill *fill, Id ball, Vec position)
{
    const Space *space = &world->space;
    Body *body = body_of(space, ball);
    body->position = position;
    grid_locate(&world->grid, ball);
    const Neighbours neighbours = neighbours_find_afresh(&world->grid, ball);
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        const Fixture *fixture = is_fixture(other) ? fixture_of(space, other) : NULL;
        const Vec seen = fixture ? seen_from(space, fixture, position) : position;
        const Vec offset = carom_sub(seen, fixture ? fixture_nearest(fixture, seen)
                                                   : motion_of(space, other).position);
        const double radius =
            fixture ? is_peg(fixture) * fixture->radius : body_of(space, other)->radius;
        if (carom_dot(offset, offset) < square(body->radius + radius) * (1 - EXACT_FIT))
            return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < fill->wall_count; i++) {
        const Fixture *wall =
            fixture_of(space, world->waiting.enclosures.items[fill->first_wall + i]);
        count += crossings(wall, seen_from(space, wall, position));
    }
    return fill->wall_count == 0 || count % 2 == 1;
}

static void put_down(CaromWorld *world, Id ball)
{
    mode_set_placed(&world->space, ball, true);
    grid_insert(&world->grid, ball);
}

static void pick_up(CaromWorld *world, Id ball)
{
    grid_remove(&world->grid, ball);
    mode_set_placed(&world->space, ball, false);
}

static bool scatter(CaromWorld *world, const Fill *fill, Rect centres, Random *random)
{
    uint32_t placed = 0;
    for (size_t tries = (size_t)fill->count * TRIES_FOR_EACH + SPARE_TRIES;
         tries > 0 && placed < fill->count; tries--)
        if (is_clear(world, fill, fill->first + placed, random_point(random, centres)))
            put_down(world, fill->first + placed++);
    if (placed == fill->count)
        return true;
    while (placed > 0)
        pick_up(world, fill->first + --placed);
    return false;
}

static double sites_in_row(const Lattice *lattice, size_t row)
{
    const double width = rect_size(lattice->centres).x / lattice->spacing - (row % 2 ? 0.5 : 0);
    return floor(width + SITE_ROUNDING) + 1;
}

/* Counts the clear sites. Told that there are `clear` of them, it also puts the balls on a random
 * choice of them. */
static size_t visit_sites(CaromWorld *world, const Fill *fill, const Lattice *lattice, size_t clear,
                          Random *random)
{
    const double rise =
        lattice->rows > 1 ? rect_size(lattice->centres).y / (double)(lattice->rows - 1) : 0;
    size_t seen = 0;
    uint32_t placed = 0;
    for (size_t row = 0; row < lattice->rows; row++) {
        const size_t sites = (size_t)sites_in_row(lattice, row);
        for (size_t site = 0; site < sites && placed < fill->count; site++) {
            const Vec offset = {((double)site + (row % 2 ? 0.5 : 0)) * lattice->spacing,
                                (double)row * rise};
            if (!is_clear(world, fill, fill->first + placed,
                          carom_add(lattice->centres.low, offset)))
                continue;
            if (clear > seen && random_bits(random) % (clear - seen) < fill->count - placed)
                put_down(world, fill->first + placed++);
            seen++;
        }
    }
    return clear > 0 ? placed : seen;
}

static void shake(CaromWorld *world, const Fill *fill, Rect centres, double reach, Random *random)
{
    enum { PASSES = 3 };
    for (size_t i = 0; i < (size_t)PASSES * fill->count; i++) {
        const Id ball = fill->first + (Id)(i % fill->count);
        const Vec old = body_of(&world->space, ball)->position;
        const Vec moved = carom_add_scaled(old, random_in_disc(random), reach);
        pick_up(world, ball);
        if (!is_clear(world, fill, ball,
                      (Vec){clamp(moved.x, centres.low.x, centres.high.x),
                            clamp(moved.y, centres.low.y, centres.high.y)})) {
            body_of(&world->space, ball)->position = old;
            grid_locate(&world->grid, ball);
        }
        put_down(world, ball);
    }
}

/* Tries ever tighter lattices until one has enough clear sites. */
static bool arrange(CaromWorld *world, const Fill *fill, Rect centres, Random *random)
{
    const double diameter = 2 * body_of(&world->space, fill->first)->radius;
    const Vec size = rect_size(centres);
    const double most_sites = 8.0 * fill->count + 10000;
    double spacing = sqrt((size.x + diameter) * (size.y + diameter) / ROW_HEIGHT / fill->count);
    for (bool tightest = false; !tightest;) {
        tightest = spacing <= diameter;
        Lattice lattice = {centres, greater(spacing, diameter), 0};
        const double rows = floor(size.y / (ROW_HEIGHT * lattice.spacing) + ROW_ROUNDING) + 1;
        const double sites = rows * sites_in_row(&lattice, 0);
        if (sites > most_sites)
            return false;
        lattice.rows = (size_t)rows;
        const size_t clear =
            sites < fill->count ? 0 : visit_sites(world, fill, &lattice, 0, random);
        if (clear >= fill->count) {
            const bool placed = visit_sites(world, fill, &lattice, clear, random) == fill->count;
            if (placed)
                shake(world, fill, centres, lattice.spacing - diameter, random);
            return placed;
        }
        spacing *=
            clamp(sqrt((double)(clear ? clear : (size_t)sites / 2) / fill->count), 0.7, 0.98);
    }
    return false;
}

bool fill_place(CaromWorld *world, const Fill *fill, Random *random)
{
    Body *first = body_of(&world->space, fill->first);
    const double radius = first->radius;
    const Vec size = rect_size(fill->area);
    const double cover = first->ghost ? 0 : fill->count * PI * square(radius) / (size.x * size.y);
    if (lesser(size.x, size.y) < 2 * radius * (1 - EXACT_FIT) || cover > DENSEST_COVER)
        return false;
    const Vec margin = {lesser(radius, size.x / 2), lesser(radius, size.y / 2)};
    const Rect centres =
        rect_between(carom_add(fill->area.low, margin), carom_sub(fill->area.high, margin));
    if (!(cover <= MOST_RANDOM_COVER && scatter(world, fill, centres, random)) &&
        !arrange(world, fill, centres, random))
        return false;

    for (Body *body = first; body < first + fill->count; body++) {
        const Vec direction = carom_normalise(random_in_disc(random));
        body->velocity = carom_add_scaled(body->velocity, direction, fill->speed);
    }
    MaxwellSample sample = maxwell_sample(random, fill->temperature > 0 ? fill->count : 0);
    const double energy_per_mass =
        BOLTZMANN * fill->temperature / dynamics_of(&world->space, fill->first)->mass;
    for (Body *body = first; body < first + fill->count && fill->temperature > 0; body++)
        body->velocity = carom_add(body->velocity, maxwell_sample_next(&sample, energy_per_mass));
    return true;
}
