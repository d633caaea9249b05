#include "physics/start.h"

/* In radii of the largest ball, with room for a pile's contacts. */
static const double NARROW_MOUTH = 2.2;

static Vec middle_of(Sector sector)
{
    return carom_perp(carom_normalise(carom_sub(sector.from, sector.to)));
}

static void halve(Space *space, size_t index)
{
    const Id added = FIRST_FIXTURE + (Id)space->fixtures.count;
    Fixture half = space->fixtures.items[index];
    half.sector.from = middle_of(half.sector);
    if (!SPACE_PUSH(space, space->fixtures, half))
        return;
    space->fixtures.items[index].sector.to = half.sector.from;
    if (half.moves)
        SPACE_PUSH(space, space->moving_fixtures, added);
    for (size_t i = 0; i < space->links.count; i++) {
        Link *join = &space->links.items[i];
        const Vec place = body_of(space, join->ends[0])->position;
        if (join->fixture == FIRST_FIXTURE + index &&
            fixture_distance(&half, place) < fixture_distance(&space->fixtures.items[index], place))
            join->fixture = added;
    }
}

void start_arcs(Space *space)
{
    double largest = 0;
    for (Id ball = 0; ball < space->ball_count; ball++)
        largest = greater(largest, body_of(space, ball)->radius);
    for (size_t i = space->fixtures.count; i-- > 0;) {
        const Fixture *arc = &space->fixtures.items[i];
        const Sector sector = arc->sector;
        const double mouth = arc->radius * carom_length(carom_sub(sector.from, sector.to));
        if (arc->shape == SHAPE_ARC && mouth > CAROM_SMALLEST && mouth < NARROW_MOUTH * largest)
            halve(space, i);
    }
}
