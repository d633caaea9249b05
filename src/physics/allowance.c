#include "physics/allowance.h"

#include "physics/pair.h"

static Allowance *first_entry(const CaromWorld *world, Id ball)
{
    size_t low = 0;
    size_t high = world->allowances.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (world->allowances.items[middle].ball < ball)
            low = middle + 1;
        else
            high = middle;
    }
    return &world->allowances.items[low];
}

static bool belongs_to(const CaromWorld *world, const Allowance *entry, Id ball)
{
    return entry < world->allowances.items + world->allowances.count && entry->ball == ball;
}

/* A ball that rests just above a floor must cross its joints at that height. */
static bool in_line(const CaromWorld *world, Id a, Id b)
{
    if (!is_segment(world, a) || !is_segment(world, b))
        return false;
    const Fixture *first = fixture_of(world, a);
    const Fixture *second = fixture_of(world, b);
    const Vec offset = carom_sub(second->start, first->start);
    return fabs(carom_cross(first->direction, second->direction)) <= 1e-9 &&
           fabs(carom_cross(first->direction, offset)) <= 1e-9 * rough_length(offset);
}

double allowance_of(const CaromWorld *world, Id ball, Id other)
{
    double gap = 0;
    for (const Allowance *entry = first_entry(world, ball); belongs_to(world, entry, ball);
         entry++) {
        if (entry->other == other && entry->gap != 0)
            return entry->gap;
        if (entry->gap != 0 && entry->gap != ALLOWANCE_IGNORED &&
            in_line(world, entry->other, other))
            gap = entry->gap;
    }
    return gap;
}

static bool has_parted(const CaromWorld *world, const Allowance *entry)
{
    Pair pair = pair_as_drawn(world, entry->ball, entry->other);
    if (entry->gap == ALLOWANCE_IGNORED)
        return pair_gap(&pair).width >= 0;
    if (is_segment(world, entry->other)) {
        /* Only leaving the segment's line counts, since the next segment may continue it. */
        const Fixture *segment = pair.fixture;
        const Vec offset = carom_sub(pair.motion.position, segment->start);
        const double to_middle = segment->length / 2 - carom_dot(offset, segment->direction);
        pair.motion.position =
            carom_add_scaled(pair.motion.position, segment->direction, to_middle);
    }
    const Gap gap = pair_gap(&pair);
    const double room = TOUCHING_AT_START * pair.size;
    return gap.width - entry->gap > room ||
           (gap.speed > pair.speed_noise && square(gap.speed) > 2 * room * pair.pull);
}

static void end_mirror_entry(const CaromWorld *world, const Allowance *ended)
{
    for (Allowance *entry = first_entry(world, ended->other);
         belongs_to(world, entry, ended->other); entry++)
        if (entry->other == ended->ball)
            entry->gap = 0;
}

void allowance_review(CaromWorld *world, Id ball)
{
    bool any_left = false;
    for (Allowance *entry = first_entry(world, ball); belongs_to(world, entry, ball); entry++) {
        if (entry->gap != 0 && has_parted(world, entry)) {
            entry->gap = 0;
            end_mirror_entry(world, entry);
        }
        any_left |= entry->gap != 0;
    }
    body_of(world, ball)->has_allowance = any_left;
}
