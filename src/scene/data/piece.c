#include "scene/data/piece.h"

#include "physics/core/tolerances.h"

double piece_sweep(const Piece *arc)
{
    const double angle = atan2(carom_cross(arc->sector.from, arc->sector.to),
                               carom_dot(arc->sector.from, arc->sector.to));
    return angle > 0 ? angle : angle + 2 * PI;
}

double piece_length(const Piece *piece)
{
    return piece->shape == SHAPE_ARC ? piece->radius * piece_sweep(piece)
                                     : carom_length(carom_sub(piece->end, piece->start));
}

Vec piece_middle(const Piece *piece)
{
    if (piece->shape != SHAPE_ARC)
        return carom_scale(carom_add(piece->start, piece->end), 0.5);
    const Vec chord = carom_sub(piece->sector.from, piece->sector.to);
    const Vec direction = vec_is_zero(chord) ? carom_scale(piece->sector.from, -1)
                                             : carom_normalise(carom_perp(chord));
    return carom_add_scaled(piece->start, direction, piece->radius);
}

void piece_take_in(Rect *rect, const Piece *piece)
{
    if (piece->shape != SHAPE_ARC) {
        rect_take_in(rect, piece->start, piece->radius);
        rect_take_in(rect, piece->end, piece->radius);
        return;
    }
    const Vec extremes[] = {piece->sector.from, piece->sector.to, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(extremes); i++)
        if (sector_holds(piece->sector, extremes[i]))
            rect_take_in(rect, carom_add_scaled(piece->start, extremes[i], piece->radius), 0);
}

/* Arcs that are meant to meet, as at the end of a stadium, must do so in spite of rounding. */
static const double EXACT_FIT = 1e-9;

static Vec span_of_segment(Chain chain, size_t i)
{
    return carom_sub(chain.points[(i + 1) % chain.count], chain.points[i % chain.count]);
}

static size_t segments_in(Chain chain)
{
    return chain.count - !chain.is_closed;
}

typedef struct {
    Vec in, out;
    double setback; /* of the arc's ends from the corner; 0 if there is no arc */
} Corner;

static Corner corner_at(Chain chain, size_t i)
{
    if (chain.round == 0 || (!chain.is_closed && (i == 0 || i + 1 == chain.count)))
        return (Corner){.setback = 0};
    Corner corner = {carom_normalise(span_of_segment(chain, i + chain.count - 1)),
                     carom_normalise(span_of_segment(chain, i)), 0};
    const double chord = carom_length(carom_sub(corner.out, corner.in));
    if (chord > SAME_DIRECTION) /* the radius times the tangent of half the turn */
        corner.setback = chain.round * chord / carom_length(carom_add(corner.out, corner.in));
    return corner;
}

/* The share of a segment that stays straight. */
static double straight_share(Chain chain, size_t i)
{
    return 1 - (corner_at(chain, i).setback + corner_at(chain, i + 1).setback) /
                   carom_length(span_of_segment(chain, i));
}

bool chain_fits(Chain chain)
{
    for (size_t i = 0; i < segments_in(chain); i++)
        if (!(straight_share(chain, i) >= -EXACT_FIT))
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

bool chain_add_pieces(Chain chain, PieceList *pieces)
{
    for (size_t i = 0; i < segments_in(chain); i++) {
        const Corner before = corner_at(chain, i);
        const Corner after = corner_at(chain, i + 1);
        const Vec start = carom_add_scaled(chain.points[i], before.out, before.setback);
        const Vec end =
            carom_add_scaled(chain.points[(i + 1) % chain.count], after.in, -after.setback);
        if (straight_share(chain, i) > EXACT_FIT &&
            !ARRAY_PUSH(*pieces, (Piece){SHAPE_SEGMENT, start, .end = end}))
            return false;
        if (after.setback > 0 && !ARRAY_PUSH(*pieces, arc_of(after, end, chain.round)))
            return false;
    }
    return true;
}
