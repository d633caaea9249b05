#include "scene/data/piece.h"

double piece_sweep(const Piece *arc)
{
    const double angle = atan2(carom_cross(arc->sector.from, arc->sector.to),
                               carom_dot(arc->sector.from, arc->sector.to));
    return angle > 0 ? angle : angle + 2 * PI;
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
