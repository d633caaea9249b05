#include "physics/broadphase/redundant.h"

enum { KEYS = 10 };

/* Fixtures with equal keys lie on one line, and act alike. */
typedef struct {
    double keys[KEYS];
    double from, to; /* along that line */
    size_t index;
} Stretch;

static int compare_keys(const Stretch *a, const Stretch *b)
{
    for (size_t i = 0; i < KEYS; i++)
        if (a->keys[i] != b->keys[i])
            return a->keys[i] < b->keys[i] ? -1 : 1;
    return 0;
}

static int compare_stretches(const void *first, const void *second)
{
    const Stretch *a = first;
    const Stretch *b = second;
    return compare_keys(a, b) ? compare_keys(a, b) : (a->index > b->index) - (a->index < b->index);
}

static Stretch stretch_of(const Fixture *fixture, size_t index)
{
    const bool is_reversed =
        fixture->direction.x != 0 ? fixture->direction.x < 0 : fixture->direction.y < 0;
    const Vec along = carom_scale(fixture->direction, is_reversed ? -1 : 1);
    const Vec first = is_reversed ? fixture->end : fixture->start;
    const Vec last = is_reversed ? fixture->start : fixture->end;
    const Vec line = is_peg(fixture) ? first : along;
    const bool is_unique = fixture->moves || fixture->sticky || fixture->shape == SHAPE_ARC ||
                           fixture->mass > 0 || fixture->charge != 0;
    return (Stretch){{line.x, line.y, carom_cross(along, first), fixture->radius,
                      fixture->restitution, fixture->friction, fixture->until,
                      fixture->static_friction, fixture->temperature,
                      is_unique ? (double)index : -1},
                     carom_dot(along, first),
                     carom_dot(along, last),
                     index};
}

void redundant_fixtures_remove(Space *space)
{
    ARRAY(Stretch) stretches = {0};
    if (space->fixtures.count < 2 ||
        !space_check(space, ARRAY_RESIZE(stretches, space->fixtures.count)))
        return;
    for (size_t i = 0; i < stretches.count; i++)
        stretches.items[i] = stretch_of(&space->fixtures.items[i], i);
    qsort(stretches.items, stretches.count, sizeof(Stretch), compare_stretches);
    Stretch covered = stretches.items[0];
    for (const Stretch *next = &stretches.items[1]; next < ARRAY_END(stretches); next++) {
        if (compare_keys(next, &covered) != 0 || next->from > covered.to || next->to < covered.from)
            covered = *next;
        else if (next->from >= covered.from && next->to <= covered.to)
            space->fixtures.items[next->index].gone = true;
        covered.from = lesser(covered.from, next->from);
        covered.to = greater(covered.to, next->to);
    }
    ARRAY_FREE(stretches);
}
