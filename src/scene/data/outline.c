#include "scene/data/outline.h"

#include "physics/core/tolerances.h"

/* Arcs that are meant to meet, as at the end of a stadium, must do so in spite of rounding. */
static const double EXACT_FIT = 1e-9;

static Vec span_of_segment(Outline outline, size_t i)
{
    return carom_sub(outline.points[(i + 1) % outline.count], outline.points[i % outline.count]);
}

static size_t segments_in(Outline outline)
{
    return outline.count - !outline.is_closed;
}

typedef struct {
    Vec in, out;
    double setback; /* of the arc's ends from the corner; 0 if there is no arc */
} Corner;

static Corner corner_at(Outline outline, size_t i)
{
    if (outline.round == 0 || (!outline.is_closed && (i == 0 || i + 1 == outline.count)))
        return (Corner){.setback = 0};
    Corner corner = {carom_normalise(span_of_segment(outline, i + outline.count - 1)),
                     carom_normalise(span_of_segment(outline, i)), 0};
    const double chord = carom_length(carom_sub(corner.out, corner.in));
    if (chord > SAME_DIRECTION) /* the radius times the tangent of half the turn */
        corner.setback = outline.round * chord / carom_length(carom_add(corner.out, corner.in));
    return corner;
}

/* The share of a segment that stays straight. */
static double straight_share(Outline outline, size_t i)
{
    return 1 - (corner_at(outline, i).setback + corner_at(outline, i + 1).setback) /
                   carom_length(span_of_segment(outline, i));
}

bool outline_fits(Outline outline)
{
    for (size_t i = 0; i < segments_in(outline); i++)
        if (!(straight_share(outline, i) >= -EXACT_FIT))
            return false;
    return true;
}

static Piece arc_of(Corner corner, Vec arrival, double radius)
{
    const double side = copysign(1, carom_cross(corner.in, corner.out));
    const Vec first = carom_scale(carom_perp(corner.in), -side);
    const Vec last = carom_scale(carom_perp(corner.out), -side);
    const Vec centre = carom_add_scaled(arrival, first, -radius);
    return (Piece){SHAPE_ARC, centre, centre, radius,
                   .sector = side > 0 ? (Sector){first, last} : (Sector){last, first}};
}

bool outline_add_pieces(Outline outline, PieceList *pieces)
{
    for (size_t i = 0; i < segments_in(outline); i++) {
        const Corner before = corner_at(outline, i);
        const Corner after = corner_at(outline, i + 1);
        const Vec start = carom_add_scaled(outline.points[i], before.out, before.setback);
        const Vec end =
            carom_add_scaled(outline.points[(i + 1) % outline.count], after.in, -after.setback);
        if (straight_share(outline, i) > EXACT_FIT &&
            !ARRAY_PUSH(*pieces, (Piece){SHAPE_SEGMENT, start, .end = end}))
            return false;
        if (after.setback > 0 && !ARRAY_PUSH(*pieces, arc_of(after, end, outline.round)))
            return false;
    }
    return true;
}
