#include "physics/broadphase/footprint.h"

/* In cells: how near a ball's centre can be to something that it touches. */
static const double REACH = 0.5;

static Region region_around(const Grid *grid, Vec start, Vec end, double radius, double margin)
{
    return (Region){start, end, radius + margin, grid->solid ? 0 : greater(radius - margin, 0)};
}

Region region_of_fixture(const Grid *grid, const Fixture *fixture, double side)
{
    return region_around(grid, carom_div(carom_sub(fixture->start, grid->origin), side),
                         carom_div(carom_sub(fixture->end, grid->origin), side),
                         fixture->radius / side, REACH);
}

Region region_of_ball(const Grid *grid, Id ball, double side)
{
    const Body *body = body_of(grid->space, ball);
    const Vec centre =
        carom_div(grid_motion(grid, body, motion_of(grid->space, ball)).position, side);
    return region_around(grid, centre, centre, body->radius / side, REACH + FOOTPRINT_LEEWAY);
}

double footprint_size(Region region)
{
    if (greater(manhattan_length(region.start), manhattan_length(region.end)) + 2 * region.outer >=
        GRID_RIM)
        return INFINITY;
    return 2 * manhattan_length(carom_sub(region.end, region.start)) +
           PI * (square(region.outer + 0.7) - square(greater(region.inner - 0.7, 0)));
}

bool footprint_is_too_large(const Grid *grid, double size)
{
    return size > (double)grid->levels[0].buckets.count / 2;
}

static void list_span(Grid *grid, int32_t row, int32_t first, int32_t last)
{
    for (int32_t column = first; column <= last; column++)
        SPACE_PUSH(grid->space, grid->footprint, (Cell){column, row});
}

static void list_ring_row(Grid *grid, Region ring, int32_t row)
{
    const double from_middle = fabs(row + 0.5 - ring.start.y);
    const double chord =
        sqrt(greater(square(ring.outer) - square(greater(from_middle - 0.5, 0)), 0));
    const double hole = sqrt(greater(square(ring.inner) - square(from_middle + 0.5), 0));
    const int32_t left_end = grid_index(ring.start.x - hole);
    const int32_t right_start = grid_index(ring.start.x + hole);
    list_span(grid, row, grid_index(ring.start.x - chord), left_end);
    list_span(grid, row, right_start > left_end ? right_start : left_end + 1,
              grid_index(ring.start.x + chord));
}

static void list_segment_row(Grid *grid, Region segment, int32_t row)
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
    list_span(grid, row, grid_index(lesser(a, b) - segment.outer),
              grid_index(greater(a, b) + segment.outer));
}

bool footprint_list(Grid *grid, Region region)
{
    grid->footprint.count = 0;
    if (footprint_is_too_large(grid, footprint_size(region)))
        return false;
    const int32_t last = grid_index(greater(region.start.y, region.end.y) + region.outer);
    for (int32_t row = grid_index(lesser(region.start.y, region.end.y) - region.outer); row <= last;
         row++) {
        if (vec_equal(region.start, region.end))
            list_ring_row(grid, region, row);
        else
            list_segment_row(grid, region, row);
    }
    grid->space->cost += grid->footprint.count;
    return true;
}
