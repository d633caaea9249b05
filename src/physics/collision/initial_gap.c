#include "physics/collision/initial_gap.h"

#include "physics/collision/narrowphase.h"

#include <string.h>

double initial_gap_for(const Pair *pair, const Gap *gap, bool allow_overlap)
{
    const double typed = TOUCHING_AT_START * pair->size + pair->tolerance;
    const double deepest =
        allow_overlap ? TOUCHING_IF_ALLOWED * pair->size + pair->tolerance : typed;
    if (gap->width < -deepest)
        return GAP_IGNORED;
    if (fabs(gap->width) <= pair->tolerance || gap->width > typed)
        return 0;
    if (!pair->fixture)
        return gap->width < 0 && vec_is_zero(pair->motion.velocity) ? gap->width : 0;
    const bool pressed = gap->acceleration < -ACCELERATION_NOISE * pair->acceleration_scale;
    return pressed && fabs(gap->speed) <= pair_typed_speed(pair) ? gap->width : 0;
}

bool initial_gap_counts(const Space *space, const Pair *pair, const Gap *gap, Neighbours neighbours)
{
    return gap->flat || !pair_is_hidden(space, pair, gap, neighbours);
}

static void set_entry(Space *space, InitialGap wanted)
{
    size_t index = space->initial_gaps.count > 0
                       ? (size_t)(initial_gap_first(space, wanted.ball) - space->initial_gaps.items)
                       : 0;
    const size_t first = index;
    InitialGap *spare = NULL;
    for (;
         index < space->initial_gaps.count && space->initial_gaps.items[index].ball == wanted.ball;
         index++) {
        InitialGap *entry = &space->initial_gaps.items[index];
        entry->gap = entry->other == wanted.other ? 0 : entry->gap;
        if (entry->other == wanted.other || (entry->gap == 0 && !spare))
            spare = entry; /* a pair never has two */
    }
    if (wanted.gap == 0 || (!spare && !SPACE_PUSH(space, space->initial_gaps, wanted)))
        return;
    if (!spare) {
        spare = &space->initial_gaps.items[index];
        memmove(spare + 1, spare, (space->initial_gaps.count - ++index) * sizeof *spare);
    }
    *spare = wanted;
    qsort(&space->initial_gaps.items[first], index - first, sizeof wanted, initial_gap_order);
    body_of(space, wanted.ball)->has_initial_gap = true;
}

void initial_gap_seat(Space *space, Id ball, Id other, Neighbours neighbours)
{
    const Pair pair = pair_as_drawn(space, ball, other);
    const Gap gap = pair_gap(&pair);
    const double initial_gap = initial_gap_for(&pair, &gap, true);
    const double kept =
        initial_gap == GAP_IGNORED || initial_gap_counts(space, &pair, &gap, neighbours)
            ? initial_gap
            : 0;
    set_entry(space, (InitialGap){ball, other, kept});
    if (!is_fixture(other))
        set_entry(space, (InitialGap){other, ball, kept});
    space->last_placing = kept != 0 ? space->now : space->last_placing;
}

bool initial_gap_seats(const Space *space, Id ball)
{
    if (!body_of(space, ball)->has_initial_gap)
        return false;
    for (const InitialGap *entry = initial_gap_first(space, ball);
         initial_gap_belongs(space, entry, ball); entry++)
        if (entry->gap != 0 && entry->gap != GAP_IGNORED)
            return true;
    return false;
}

static bool has_parted(const Space *space, const InitialGap *entry)
{
    Pair pair = pair_as_drawn(space, entry->ball, entry->other);
    if (entry->gap == GAP_IGNORED)
        return pair_gap(&pair).width >= 0;
    if (is_segment(space, entry->other)) {
        /* Only leaving the segment's line counts, since the next segment may continue it. */
        const Fixture *segment = pair.fixture;
        const Vec offset = carom_sub(pair.motion.position, segment->start);
        const double to_middle = segment->length / 2 - carom_dot(offset, segment->direction);
        pair.motion.position =
            carom_add_scaled(pair.motion.position, segment->direction, to_middle);
    }
    const Gap gap = pair_gap(&pair);
    /* A small gap counts as none only while the ball lies there. Once it has risen, it is like any
     * other ball at that height, and a saved moment can say all that there is to say about it. */
    if (entry->gap > 0 && !is_in_pile(space, entry->ball) && space->now > space->last_placing)
        return gap.width - entry->gap > pair.tolerance ||
               gap.speed > pair_resting_speed(&pair, pair.acceleration_scale) ||
               gap.acceleration + gap.centripetal > ACCELERATION_NOISE * pair.acceleration_scale;
    const double room = TOUCHING_AT_START * pair.size;
    return gap.width - entry->gap > room ||
           (gap.speed > pair.speed_noise && square(gap.speed) > 2 * room * pair.acceleration_scale);
}

static void end_mirror_entry(const Space *space, const InitialGap *ended)
{
    InitialGap *entry = initial_gap_from(space, ended->other, ended->ball);
    if (initial_gap_belongs(space, entry, ended->other) && entry->other == ended->ball)
        entry->gap = 0;
}

void initial_gap_forget(Space *space, Id ball)
{
    if (!body_of(space, ball)->has_initial_gap)
        return;
    for (InitialGap *entry = initial_gap_first(space, ball);
         initial_gap_belongs(space, entry, ball); entry++) {
        entry->gap = 0;
        end_mirror_entry(space, entry);
    }
    body_of(space, ball)->has_initial_gap = false;
}

void initial_gap_review(Space *space, Id ball)
{
    bool any_left = false;
    for (InitialGap *entry = initial_gap_first(space, ball);
         initial_gap_belongs(space, entry, ball); entry++) {
        if (entry->gap != 0 && has_parted(space, entry)) {
            entry->gap = 0;
            end_mirror_entry(space, entry);
        }
        any_left |= entry->gap != 0;
    }
    body_of(space, ball)->has_initial_gap = any_left;
}
