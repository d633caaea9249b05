#include "physics/objects/arcs.h"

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
    half.impulse = 0;
    half.is_half = space->fixtures.items[index].is_half = true;
    if (!SPACE_PUSH(space, space->fixtures, half))
        return;
    space->fixtures.items[index].sector.to = half.sector.from;
    space->fixtures.items[index].other_half = added;
    if (half.moves)
        SPACE_PUSH(space, space->moving_fixtures, added);
    for (size_t i = 0; i < space->links.count; i++) {
        Link *join = &space->links.items[i];
        const Vec place =
            carom_sub(motion_of(space, join->ends[0]).position, fixture_shift(space, &half));
        if (join->fixture == FIRST_FIXTURE + index &&
            fixture_distance(&half, place) < fixture_distance(&space->fixtures.items[index], place))
            join->fixture = added;
    }
}

bool arcs_halve(Space *space, double radius)
{
    const size_t count = space->fixtures.count;
    for (size_t i = count; i-- > 0;) {
        const Fixture *arc = &space->fixtures.items[i];
        if (arc->shape != SHAPE_ARC || arc->is_half || arc->is_removed)
            continue;
        const double mouth =
            arc->radius * carom_length(carom_sub(arc->sector.from, arc->sector.to));
        if (mouth > CAROM_SMALLEST && mouth < NARROW_MOUTH * radius)
            halve(space, i);
    }
    return space->fixtures.count > count;
}
