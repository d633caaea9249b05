#include "render/scenery.h"

/* In columns: how far a solid wall is drawn toward its back, so that balls rest on it and not in
 * it; and half the width of a spring. */
static const double WALL_SETBACK = 0.3;
static const double COIL_WIDTH = 1.1;

enum { COILS = 6, SAG_PIECES = 16, MOST_CHORDS = 720 };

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
                        (Pen){wall->label.colour, STYLE_SHAPE});
    }
}

/* Its back is the side away from `front`. */
static void draw_segment(const Picture *picture, const SceneWall *wall, Vec from, Vec to, Vec front)
{
    Vec back = carom_normalise(carom_perp(carom_sub(to, from)));
    const bool is_set_back = picture->canvas.raster && wall->kind != OBJECT_PISTON;
    back = carom_scale(back, is_set_back ? copysign(WALL_SETBACK / picture->camera->scale,
                                                    carom_dot(back, carom_sub(from, front)))
                                         : 0);
    picture_line(picture, carom_add(from, back), carom_add(to, back),
                 wall->kind == OBJECT_PISTON ? STROKE_PISTON : STROKE_WALL, wall->label.colour);
}

/* In columns. */
static const double ARC_TRIM = 0.02;

static void draw_arc(const Picture *picture, const SceneWall *wall, const Piece *arc)
{
    const double sweep = piece_sweep(arc);
    const double start = atan2(arc->sector.from.y, arc->sector.from.x);
    const int chords =
        (int)clamp(4 * sweep * sqrt(arc->radius * picture->camera->scale), 2, MOST_CHORDS);
    /* A fitted circle just reaches a row, where its one outermost corner would show as a spike. */
    const double radius =
        arc->radius - (picture->canvas.raster ? ARC_TRIM / picture->camera->scale : 0);
    Vec last = carom_add_scaled(arc->start, arc->sector.from, radius);
    for (int i = 1; i <= chords; i++) {
        const Vec next = carom_add_scaled(
            arc->start, (Vec){cos(start + sweep * i / chords), sin(start + sweep * i / chords)},
            radius);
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
        if (picture->canvas.raster || picture->canvas.screen->figure)
            canvas_disc(&picture->canvas, picture_place(picture, piece->start), radius,
                        wall->label.colour != COLOUR_UNSET ? wall->label.colour : COLOUR_GRAY);
        else
            canvas_ring(&picture->canvas, picture_place(picture, piece->start), radius, STROKE_THIN,
                        wall->label.colour);
        break;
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
        const Vec shift = wall_motion(wall, picture->subject->world).displacement;
        /* Balls are inside a closed wall, and above an open one. */
        const Vec front = wall_is_closed(wall)
                              ? carom_add(rect_centre(wall_bounds(scene, wall)), shift)
                              : (Vec){camera->centre.x, camera->centre.y + 1e4 / camera->scale};
        for (size_t i = 0; i < wall->piece_count; i++) {
            const Piece piece = piece_moved(*wall_piece(scene, wall, i), shift);
            draw_piece(picture, wall, &piece, front);
        }
        if (picture->canvas.glyphs == GLYPHS_ASCII)
            mark_square_corners(picture, wall, shift);
    }
}

/* A zigzag with a fixed number of coils, so that it is seen to stretch. Places are on the screen.
 */
static void draw_spring(const Canvas *canvas, Vec from, Vec to, Colour colour)
{
    const Vec span = carom_sub(to, from);
    if (!canvas_has_braille(canvas)) {
        const int steps = (int)lesser(greater(fabs(span.x), fabs(span.y)), SCREEN_MOST_CELLS);
        for (int i = 0; i <= steps; i++) {
            const Vec place = carom_add_scaled(from, span, steps > 0 ? (double)i / steps : 0);
            const uint32_t slant = fmod(floor(place.x), 2) == 0 ? '\\' : '/';
            canvas_mark(canvas, place, fabs(span.x) > fabs(span.y) ? slant : 'Z',
                        (Pen){colour, STYLE_SHAPE});
        }
        return;
    }
    const Vec across =
        in_cells(carom_scale(carom_perp(carom_normalise(as_seen(span))), COIL_WIDTH));
    const int turns = 2 * (int)clamp(carom_length(as_seen(span)) / 2.5, 2, COILS);
    Vec last = from;
    for (int i = 0; i <= turns + 2; i++) {
        const bool is_coil = i > 0 && i <= turns;
        const double share = i == turns + 2 ? 1 : 0.08 + 0.84 * clamp((i - 0.5) / turns, 0, 1);
        const Vec next = carom_add_scaled(carom_add_scaled(from, span, share), across,
                                          is_coil ? 1 - 2 * (i % 2) : 0);
        canvas_line(canvas, last, next, STROKE_THIN, colour);
        last = next;
    }
}

/* A parabola of about the length that there is. With no gravity it is only dashed. */
static void draw_slack(const Picture *picture, Vec from, Vec to, double slack, Colour colour)
{
    const Vec span = carom_sub(to, from);
    const Vec down = carom_normalise(picture->subject->scene->settings.gravity);
    const double sag = sqrt(3 * carom_length(span) * slack / 8 + square(slack) / 4);
    Vec last = from;
    for (int i = 1; i <= SAG_PIECES; i++) {
        const double share = (double)i / SAG_PIECES;
        const Vec next = carom_add_scaled(carom_add_scaled(from, span, share), down,
                                          4 * sag * share * (1 - share));
        picture_line(picture, last, next, STROKE_DASHED, colour);
        last = next;
    }
}

static Vec point_of(const Picture *picture, const SceneLink *link, size_t index)
{
    return anchor_place(picture->subject->model, link_anchor(picture->subject->scene, link, index));
}

static double radius_at(const Picture *picture, const SceneLink *link, size_t index)
{
    const Scene *scene = picture->subject->scene;
    const Reference end = link_anchor(scene, link, index)->object;
    return end.number > 0 && end.kind == OBJECT_BALL
               ? scene_ball(scene, scene_ball_from(scene, end.number))->radius
               : 0;
}

/* It runs between the balls' rims. A bumper is fixed at its first end, and has its own length. */
static void draw_elastic(const Picture *picture, const SceneLink *link, CaromLink now)
{
    const size_t base = link->kind == OBJECT_BUMPER &&
                        link_anchor(picture->subject->scene, link, 1)->object.number == 0;
    const Vec from = point_of(picture, link, base);
    const Vec way = carom_normalise(carom_sub(point_of(picture, link, 1 - base), from));
    const double length =
        link->kind == OBJECT_BUMPER ? lesser(now.length, now.natural_length) : now.length;
    const double start = radius_at(picture, link, base);
    const double end = greater(length - radius_at(picture, link, 1 - base), start);
    draw_spring(&picture->canvas, picture_place(picture, carom_add_scaled(from, way, start)),
                picture_place(picture, carom_add_scaled(from, way, end)), link->label.colour);
}

static void draw_link(const Picture *picture, const SceneLink *link, CaromLink now)
{
    const double slack = link->kind == OBJECT_STRING ? now.natural_length - now.length : 0;
    if (link->kind == OBJECT_SPRING || link->kind == OBJECT_BUMPER)
        draw_elastic(picture, link, now);
    for (size_t i = 1;
         i < link->anchor_count && (link->kind == OBJECT_ROD || link->kind == OBJECT_STRING); i++) {
        const Vec ends[] = {point_of(picture, link, i - 1), point_of(picture, link, i)};
        if (slack > 1e-3 * now.natural_length)
            draw_slack(picture, ends[0], ends[1],
                       slack * carom_length(carom_sub(ends[1], ends[0])) /
                           greater(now.length, CAROM_SMALLEST),
                       link->label.colour);
        else
            picture_line(picture, ends[0], ends[1],
                         link->kind == OBJECT_ROD ? STROKE_THICK : STROKE_THIN, link->label.colour);
    }
    for (size_t index = 0; index < link->anchor_count; index++) {
        if (link_anchor(picture->subject->scene, link, index)->object.number > 0)
            continue;
        const bool is_pulley = index > 0 && index + 1 < link->anchor_count;
        const Screen *screen = picture->canvas.screen;
        const Vec place = picture_place(picture, point_of(picture, link, index));
        if (screen->figure)
            canvas_disc(&picture->canvas, place, is_pulley ? 0.6 : 0.4, link->label.colour);
        else
            canvas_mark(&picture->canvas, place,
                        is_pulley ? screen_glyph(screen, 0x25C9, '@')
                                  : screen_glyph(screen, 0x25A0, '#'),
                        (Pen){link->label.colour, STYLE_BOLD | STYLE_ON_TOP});
    }
}

void scenery_draw_links(const Picture *picture)
{
    const Scene *scene = picture->subject->scene;
    for (size_t i = 0; i < scene->links.count; i++)
        if (scene->links.items[i].kind != OBJECT_JOIN)
            draw_link(picture, &scene->links.items[i], model_link(picture->subject->model, i));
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
            wall
                ? carom_add(piece_middle(wall_piece(scene, wall, 0)),
                            wall_motion(wall, picture->subject->world).displacement)
                : rect_centre(rect_between(point_of(picture, link, 0), point_of(picture, link, 1)));
        canvas_text(&picture->canvas, picture_place(picture, middle), line_of("%zu", i + 1).text,
                    REVERSE_PEN);
    }
}
