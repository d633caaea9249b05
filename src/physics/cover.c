#include "physics/cover.h"

#include "physics/world.h"

/* In cells: how near a small ball's centre can be to something that it touches, and how far a
 * ball's centre can be from the middle of its cell. */
static const double SMALL_REACH = 0.5;
static const double FROM_MIDDLE = 0.72;

/* The points within `outer` of a segment and not within `inner` of it, in cells. */
typedef struct {
    Vec start, end;
    double outer, inner;
} Shape;

static Shape shape_of(const CaromWorld *world, Id id, double side)
{
    const Grid *grid = &world->grid;
    Shape shape;
    double radius;
    double margin = SMALL_REACH;
    if (is_fixture(id)) {
        const Fixture *fixture = fixture_of(world, id);
        shape.start = carom_div(carom_sub(fixture->start, grid->origin), side);
        shape.end = carom_div(carom_sub(fixture->end, grid->origin), side);
        radius = fixture->radius / side;
    } else {
        const Body *body = body_of(world, id);
        shape.start = shape.end = (Vec){body->cell.x + 0.5, body->cell.y + 0.5};
        radius = body->radius / side;
        margin += FROM_MIDDLE;
    }
    shape.outer = radius + margin;
    shape.inner = grid->solid ? 0 : greater(radius - margin, 0);
    return shape;
}

static double size_of(Shape shape)
{
    if (greater(rough_length(shape.start), rough_length(shape.end)) + 2 * shape.outer >= GRID_RIM)
        return INFINITY;
    return 2 * rough_length(carom_sub(shape.end, shape.start)) +
           PI * (square(shape.outer + 0.7) - square(greater(shape.inner - 0.7, 0)));
}

double cover_size(const CaromWorld *world, Id id, double side)
{
    return size_of(shape_of(world, id, side));
}

bool cover_is_too_large(const Grid *grid, double size)
{
    return size > (double)grid->buckets.count / 2;
}

static void list_span(CaromWorld *world, int32_t row, int32_t first, int32_t last)
{
    for (int32_t column = first; column <= last; column++)
        WORLD_PUSH(world, world->scratch.cover, (Cell){column, row});
}

static void list_ring_row(CaromWorld *world, Shape ring, int32_t row)
{
    const double from_middle = fabs(row + 0.5 - ring.start.y);
    const double chord =
        sqrt(greater(square(ring.outer) - square(greater(from_middle - 0.5, 0)), 0));
    const double hole = sqrt(greater(square(ring.inner) - square(from_middle + 0.5), 0));
    const int32_t left_end = grid_index(ring.start.x - hole);
    const int32_t right_start = grid_index(ring.start.x + hole);
    list_span(world, row, grid_index(ring.start.x - chord), left_end);
    list_span(world, row, right_start > left_end ? right_start : left_end + 1,
              grid_index(ring.start.x + chord));
}

static void list_segment_row(CaromWorld *world, Shape segment, int32_t row)
{
    const Vec span = carom_sub(segment.end, segment.start);
    double enter = 0;
    double leave = 1;
    if (span.y != 0) {
        enter = clamp((row - segment.outer - segment.start.y) / span.y, 0, 1);
        leave = clamp((row + 1 + segment.outer - segment.start.y) / span.y, 0, 1);
    }
    const double a = segment.start.x + span.x * enter;
    const double b = segment.start.x + span.x * leave;
    list_span(world, row, grid_index(lesser(a, b) - segment.outer),
              grid_index(greater(a, b) + segment.outer));
}

bool cover_list(CaromWorld *world, Id id)
{
    const Shape shape = shape_of(world, id, world->grid.side);
    world->scratch.cover.count = 0;
    if (cover_is_too_large(&world->grid, size_of(shape)))
        return false;
    const int32_t last = grid_index(greater(shape.start.y, shape.end.y) + shape.outer);
    for (int32_t row = grid_index(lesser(shape.start.y, shape.end.y) - shape.outer); row <= last;
         row++) {
        if (vec_equal(shape.start, shape.end))
            list_ring_row(world, shape, row);
        else
            list_segment_row(world, shape, row);
    }
    world->work += world->scratch.cover.count;
    return true;
}
