#include "physics/collision/initial_gap.h"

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
    const double room = TOUCHING_AT_START * pair.size;
    return gap.width - entry->gap > room ||
           (gap.speed > pair.speed_noise && square(gap.speed) > 2 * room * pair.acceleration_scale);
}

static void end_mirror_entry(const Space *space, const InitialGap *ended)
{
    for (InitialGap *entry = initial_gap_first(space, ended->other);
         initial_gap_belongs(space, entry, ended->other); entry++)
        if (entry->other == ended->ball)
            entry->gap = 0;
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
