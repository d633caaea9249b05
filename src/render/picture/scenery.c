#include "render/picture/scenery.h"

#include "base/degrees.h"
#include "render/canvas/ascii.h"

/* In columns: how far a solid wall is drawn toward its back, so that balls rest on it and not in
 * it; and the spacing of the signs that a belt is moving. */
static const double WALL_SETBACK = 0.4;
static const double CHEVRON_SPACING = 10;

enum { MOST_CHORDS = 720 };

/* Fixed walls are lighter than anything that moves freely. */
static Colour colour_of(const SceneWall *wall)
{
    if (wall->label.colour != COLOUR_UNSET)
        return wall->label.colour;
    return wall_is_cart(wall) ? COLOUR_YELLOW : COLOUR_GRAY;
}

static void mark_square_corners(const Picture *picture, const SceneWall *wall, Vec shift)
{
    const Scene *scene = picture->subject->scene;
    for (size_t i = 0; i + !wall_is_closed(wall) < wall->piece_count; i++) {
        const Piece *piece = wall_piece(scene, wall, i);
        const Piece *next = wall_piece(scene, wall, i + 1 < wall->piece_count ? i + 1 : 0);
        const Vec in = carom_sub(piece->end, piece->start);
        if (piece->shape == SHAPE_SEGMENT && next->shape == SHAPE_SEGMENT && in.x * in.y == 0 &&
            carom_dot(in, carom_sub(next->end, piece->end)) == 0)
            canvas_mark(&picture->canvas, picture_place(picture, carom_add(piece->end, shift)), '+',
                        (Pen){colour_of(wall), STYLE_SHAPE});
    }
}

/* Its back is the side away from `front`. */
static void draw_segment(const Picture *picture, const SceneWall *wall, Vec from, Vec to, Vec front)
{
    Vec back = carom_normalise(carom_perp(carom_sub(to, from)));
    const bool is_set_back = canvas_has_braille(&picture->canvas) && wall->kind != OBJECT_PISTON;
    back = carom_scale(back, is_set_back ? copysign(WALL_SETBACK / picture->camera->scale,
                                                    carom_dot(back, carom_sub(from, front)))
                                         : 0);
    picture_line(picture, carom_add(from, back), carom_add(to, back),
                 wall->kind == OBJECT_PISTON ? STROKE_PISTON : STROKE_WALL, colour_of(wall));
}

static void draw_arc(const Picture *picture, const SceneWall *wall, const Piece *arc)
{
    const double sweep = piece_sweep(arc);
    const double start = atan2(arc->sector.from.y, arc->sector.from.x);
    const int chords =
        (int)clamp(4 * sweep * sqrt(arc->radius * picture->camera->scale), 2, MOST_CHORDS);
    Vec last = carom_add_scaled(arc->start, arc->sector.from, arc->radius);
    for (int i = 1; i <= chords; i++) {
        const Vec next = carom_add_scaled(
            arc->start, (Vec){cos(start + sweep * i / chords), sin(start + sweep * i / chords)},
            arc->radius);
        const bool is_hill = !wall_is_closed(wall) &&
                             piece_middle(arc).y > arc->start.y + arc->radius / 2 && sweep < PI;
        draw_segment(picture, wall, last, next,
                     is_hill ? carom_sub(carom_scale(next, 2), arc->start) : arc->start);
        last = next;
    }
}

static void draw_piece(const Picture *picture, const SceneWall *wall, const Piece *piece, Vec front)
{
    const double radius = piece->radius * picture->camera->scale;
    switch (piece->shape) {
    case SHAPE_SEGMENT:
        draw_segment(picture, wall, piece->start, piece->end, front);
        break;
    case SHAPE_ARC:
        draw_arc(picture, wall, piece);
        break;
    case SHAPE_DISC:
        if (picture->canvas.raster)
            canvas_disc(&picture->canvas, picture_place(picture, piece->start), radius,
                        colour_of(wall));
        else
            canvas_ring(&picture->canvas, picture_place(picture, piece->start), radius, STROKE_THIN,
                        colour_of(wall));
        break;
    }
}

/* It runs just under the cart, right across the picture. */
static void draw_track(const Picture *picture, const SceneWall *cart, Vec shift)
{
    const Vec along = degrees_vector(1, cart->along);
    const Vec down = carom_scale(carom_perp(along), along.x < 0 ? 1 : -1);
    const Rect bounds = wall_bounds(picture->subject->scene, cart);
    double depth = -INFINITY;
    for (size_t corner = 0; corner < 4; corner++)
        depth = greater(
            depth,
            carom_dot(down, carom_add(shift, (Vec){corner % 2 ? bounds.low.x : bounds.high.x,
                                                   corner / 2 ? bounds.low.y : bounds.high.y})));
    const Vec centre = picture->camera->centre;
    const Vec middle = carom_add_scaled(
        centre, down, depth - carom_dot(centre, down) + 1.5 / picture->camera->scale);
    const Vec reach = carom_scale(along, SCREEN_MOST_CELLS / picture->camera->scale);
    picture_line(picture, carom_sub(middle, reach), carom_add(middle, reach), STROKE_DASHED,
                 COLOUR_GRAY);
}

/* A wall that slides along itself would look as if it stood still. */
static void draw_chevrons(const Picture *picture, const SceneWall *wall, const Piece *piece,
                          Vec velocity)
{
    const Vec along = carom_normalise(carom_sub(piece->end, piece->start));
    const double step = CHEVRON_SPACING / picture->camera->scale;
    const double first =
        greater(floor(carom_dot(carom_sub(picture->camera->centre, piece->start), along) / step) -
                    20,
                0) +
        0.5;
    if (wall_is_free(wall) || wall->piece_count > 1 ||
        !(fabs(carom_dot(velocity, along)) > 0.99 * carom_length(velocity)))
        return;
    for (int i = 0;
         i < 40 && (first + i) * step < carom_length(carom_sub(piece->end, piece->start)); i++) {
        const Vec place = carom_add(
            picture_place(picture, carom_add_scaled(piece->start, along, (first + i) * step)),
            (Vec){0, 1.2});
        canvas_mark(&picture->canvas, place, ascii_pointer((Vec){velocity.x, -velocity.y}),
                    (Pen){colour_of(wall), STYLE_BOLD});
    }
}

void scenery_draw_walls(const Picture *picture)
{
    const Scene *scene = picture->subject->scene;
    const Camera *camera = picture->camera;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        if (!wall_stands(wall, carom_world_time(picture->subject->world)))
            continue;
        const CaromMover motion = wall_motion(wall, picture->subject->world);
        const Vec shift = motion.displacement;
        if (wall_is_cart(wall))
            draw_track(picture, wall, shift);
        /* Balls are inside a closed wall, and above an open one. */
        const Vec front =
            wall_is_closed(wall) && (wall->kind != OBJECT_POLYGON || !wall_is_cart(wall))
                ? carom_add(rect_centre(wall_bounds(scene, wall)), shift)
                : (Vec){camera->centre.x, camera->centre.y + 1e4 / camera->scale};
        for (size_t i = 0; i < wall->piece_count; i++) {
            const Piece piece = piece_moved(*wall_piece(scene, wall, i), shift);
            draw_piece(picture, wall, &piece, front);
            if (piece.shape == SHAPE_SEGMENT && wall->mover > 0)
                draw_chevrons(picture, wall, &piece, motion.velocity);
        }
        if (picture->canvas.glyphs == GLYPHS_ASCII)
            mark_square_corners(picture, wall, shift);
    }
}

void scenery_draw_numbers(const Picture *picture)
{
    const Scene *scene = picture->subject->scene;
    for (size_t i = 0; i < scene->walls.count + scene->links.count; i++) {
        const SceneWall *wall = i < scene->walls.count ? &scene->walls.items[i] : NULL;
        const SceneLink *link = wall ? NULL : &scene->links.items[i - scene->walls.count];
        if (wall ? !wall_stands(wall, carom_world_time(picture->subject->world))
                 : link->kind == OBJECT_JOIN)
            continue;
        const Vec middle =
            wall ? carom_add(piece_middle(wall_piece(scene, wall, 0)),
                             wall_motion(wall, picture->subject->world).displacement)
                 : rect_centre(rect_between(
                       anchor_place(picture->subject->model, link_anchor(scene, link, 0)),
                       anchor_place(picture->subject->model, link_anchor(scene, link, 1))));
        canvas_text(&picture->canvas, picture_place(picture, middle), line_of("%zu", i + 1).text,
                    REVERSE_PEN);
    }
}
