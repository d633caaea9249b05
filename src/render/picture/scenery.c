#include "render/picture/scenery.h"

#include "base/number.h"
#include "render/canvas/canvas.h"
#include "render/state/wording.h"

/* In columns: how far a solid wall is drawn toward its back, so that balls rest on it and not in
 * it; and the spacing of the signs that a belt is moving. */
static const double WALL_SETBACK = 0.25;
static const double CHEVRON_SPACING = 10;

enum { MOST_CHORDS = 720, FEW_PEGS = 12 };

/* Fixed walls are lighter than anything that moves freely. */
static Colour colour_of(const SceneWall *wall)
{
    if (wall->label.colour != COLOUR_UNSET)
        return wall->label.colour;
    return wall_is_cart(wall) ? COLOUR_YELLOW : COLOUR_GRAY;
}

static void mark_square_corners(const Picture *picture, const SceneWall *wall, Vec shift)
{
    const Scene *scene = picture->state->scene;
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
    const bool is_set_back = canvas_has_braille(&picture->canvas) && !picture->canvas.figure &&
                             wall->label.kind != OBJECT_PISTON;
    back = carom_scale(back, is_set_back ? copysign(WALL_SETBACK / picture->camera->scale,
                                                    carom_dot(back, carom_sub(from, front)))
                                         : 0);
    picture_line(picture, carom_add(from, back), carom_add(to, back),
                 wall->label.kind == OBJECT_PISTON ? STROKE_PISTON : STROKE_WALL, colour_of(wall));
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
        if (picture->canvas.raster || (picture->canvas.glyphs == GLYPHS_ASCII && radius >= 1))
            (picture->state->scene->shape_counts[SHAPE_DISC] <= FEW_PEGS ? canvas_ball
                                                                         : canvas_disc)(
                &picture->canvas, picture_place(picture, piece->start), radius, colour_of(wall));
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
    const Rect bounds = wall_bounds(picture->state->scene, cart);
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
    const Scene *scene = picture->state->scene;
    const Camera *camera = picture->camera;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        if (!wall_stands(wall, carom_world_time(picture->state->world)))
            continue;
        const CaromMover motion = wall_motion(wall, picture->state->world);
        const Vec shift = motion.displacement;
        if (wall_is_cart(wall))
            draw_track(picture, wall, shift);
        /* Balls are inside a closed wall, and above an open one. */
        const Vec front =
            wall_is_closed(wall) && (wall->label.kind != OBJECT_POLYGON || !wall_is_cart(wall))
                ? carom_add(rect_centre(wall_bounds(scene, wall)), shift)
                : (Vec){camera->centre.x, camera->centre.y + 1e4 / camera->scale};
        for (size_t i = 0; i < wall->piece_count; i++) {
            const Piece piece = piece_moved(*wall_piece(scene, wall, i), shift);
            draw_piece(picture, wall, &piece, front);
            if (piece.shape == SHAPE_SEGMENT && wall->def.mover > 0)
                draw_chevrons(picture, wall, &piece, motion.velocity);
        }
        if (picture->canvas.glyphs == GLYPHS_ASCII)
            mark_square_corners(picture, wall, shift);
    }
}

/* Of a wall, or after those a link. It is NAN for one that is not to be seen. */
static Vec middle_of(const Picture *picture, size_t index)
{
    const Scene *scene = picture->state->scene;
    const Model *model = picture->state->model;
    if (index < scene->walls.count) {
        const SceneWall *wall = &scene->walls.items[index];
        const Vec middle = wall->label.kind == OBJECT_PEG
                               ? wall->centre
                               : piece_middle(wall_piece(scene, wall, 0));
        return wall_stands(wall, model_time(model))
                   ? carom_add(middle, wall_motion(wall, model->world).displacement)
                   : (Vec){NAN, NAN};
    }
    const SceneLink *link = &scene->links.items[index - scene->walls.count];
    return link->label.kind == OBJECT_JOIN
               ? (Vec){NAN, NAN}
               : rect_centre(rect_between(anchor_place(model, link_anchor(scene, link, 0)),
                                          anchor_place(model, link_anchor(scene, link, 1))));
}

void scenery_draw_numbers(const Picture *picture)
{
    const Scene *scene = picture->state->scene;
    for (size_t i = 0; i < scene->walls.count + scene->links.count; i++)
        canvas_text(&picture->canvas, picture_place(picture, middle_of(picture, i)),
                    line_of("%zu", i + 1).text, REVERSE_PEN);
}

void scenery_add_labels(Picture *picture)
{
    const Scene *scene = picture->state->scene;
    for (size_t i = 0; i < scene->walls.count + scene->links.count; i++) {
        const bool is_wall = i < scene->walls.count;
        const SceneWall *wall = is_wall ? &scene->walls.items[i] : NULL;
        const Label label =
            is_wall ? wall->label : scene->links.items[i - scene->walls.count].label;
        const bool is_peg = is_wall && label.kind == OBJECT_PEG;
        const char *text = label.caption ? scene_string(scene, label.caption)
                                         : charge_sign(is_peg ? wall->charge : 0);
        const double radius = is_peg ? wall->radius * picture->camera->scale : 0;
        if (*text)
            tags_add(&picture->tags, text,
                     (Pen){is_wall ? colour_of(wall) : label.colour, STYLE_PLAIN},
                     picture_place(picture, middle_of(picture, i)),
                     (Vec){0, tag_fits_in(&picture->canvas, text, radius) ? 0 : 1}, radius);
    }
}

/* In columns. A region that is narrower than the spacing still gets a row of symbols. */
static const double SPACING = 5;
static const double ARROW_LENGTH = 3.5;
static const double SYMBOL_RADIUS = 0.4;

static bool holds(const Scene *scene, const SceneField *field, Vec point)
{
    Vec corners[CAROM_MAX_FIELD_CORNERS];
    const size_t count = field_corners(scene, field, corners);
    bool is_inside =
        count == 0 && (field->def.radius == 0 ||
                       carom_length(carom_sub(point, field->def.centre)) < field->def.radius);
    for (size_t i = 0; i < count; i++) {
        const Vec a = carom_sub(corners[i], point);
        const Vec b = carom_sub(corners[(i + 1) % count], point);
        is_inside ^= crosses_ray(a, b);
    }
    return is_inside;
}

static Colour colour_of_field(const SceneField *field)
{
    return field->label.colour != COLOUR_UNSET ? field->label.colour : COLOUR_GRAY;
}

static void draw_electric(const Canvas *canvas, Vec place, Vec strength, Colour colour)
{
    const Vec way = carom_normalise((Vec){strength.x, -strength.y});
    const Vec tip = carom_add_scaled(place, in_cells(way), ARROW_LENGTH / 2);
    const bool is_along_axis = fabs(way.x * way.y) < 0.05;
    if (!canvas->figure && (is_along_axis || !canvas_has_braille(canvas))) {
        const uint32_t arrow =
            fabs(way.x) > fabs(way.y) ? (way.x > 0 ? U'→' : U'←') : (way.y > 0 ? U'↓' : U'↑');
        const uint32_t plain = ascii_pointer(way);
        canvas_mark(canvas, place,
                    is_along_axis && canvas->glyphs != GLYPHS_ASCII
                        ? screen_glyph(canvas->screen, arrow, (char)plain)
                        : plain,
                    (Pen){colour, STYLE_SHAPE});
        return;
    }
    canvas_line(canvas, carom_add_scaled(place, in_cells(way), -ARROW_LENGTH / 2), tip,
                STROKE_FAINT, colour);
    for (int side = -1; side <= 1; side += 2)
        canvas_line(canvas, tip,
                    carom_sub(tip, in_cells(carom_add_scaled(way, carom_perp(way), 0.8 * side))),
                    STROKE_FAINT, colour);
}

static void draw_magnetic(const Canvas *canvas, Vec place, double strength, Colour colour)
{
    const Vec arm = in_cells((Vec){SYMBOL_RADIUS, SYMBOL_RADIUS});
    if (strength > 0)
        canvas_record(canvas, (FigureShape){FIGURE_DISC, STROKE_THIN, colour, place,
                                            .radius = SYMBOL_RADIUS / 2});
    for (int side = -1; side <= 1 && strength < 0; side += 2)
        canvas_record(canvas, (FigureShape){FIGURE_LINE,
                                            STROKE_FAINT,
                                            colour,
                                            {place.x - arm.x, place.y - side * arm.y},
                                            .to = {place.x + arm.x, place.y + side * arm.y}});
    canvas_mark(canvas, place,
                strength > 0 ? screen_glyph(canvas->screen, 0x2022, '.')
                             : screen_glyph(canvas->screen, 0xD7, 'x'),
                (Pen){colour, STYLE_SHAPE});
}

/* Fields add up, and the last that holds a point draws their sum there. */
static void draw_point(const Picture *picture, const SceneField *own, Vec point, bool is_electric)
{
    const Model *model = picture->state->model;
    const Scene *scene = &model->scene;
    Vec sum = {0, 0};
    const SceneField *last = NULL;
    for (const SceneField *field = scene->fields.items; field != ARRAY_END(scene->fields);
         field++) {
        const FormulaId formula =
            is_electric ? field->def.electric_formula : field->def.magnetic_formula;
        const Vec constant = is_electric ? field->def.electric : (Vec){field->def.magnetic, 0};
        if ((!formula && vec_is_zero(constant)) || !holds(scene, field, point))
            continue;
        sum = carom_add(sum, formula ? formula_value(model, formula, point, NULL) : constant);
        last = field;
    }
    if (last == own && is_electric && manhattan_length(sum) > 0 && isfinite(manhattan_length(sum)))
        draw_electric(&picture->canvas, picture_place(picture, point), sum, colour_of_field(own));
    else if (last == own && !is_electric && fabs(sum.x) > 0)
        draw_magnetic(&picture->canvas, picture_place(picture, point), sum.x, colour_of_field(own));
}

/* Returns its bounds, which for one that is everywhere are nothing. */
static Rect draw_outline(const Picture *picture, const SceneField *field)
{
    Vec corners[CAROM_MAX_FIELD_CORNERS];
    const size_t count = field_corners(picture->state->scene, field, corners);
    Rect bounds = RECT_OF_NOTHING;
    for (size_t i = 0; i < count; i++) {
        picture_line(picture, corners[i], corners[(i + 1) % count], STROKE_DOTTED,
                     colour_of_field(field));
        rect_take_in(&bounds, corners[i], 0);
    }
    if (field->def.radius > 0) {
        canvas_ring(&picture->canvas, picture_place(picture, field->def.centre),
                    field->def.radius * picture->camera->scale, STROKE_DOTTED,
                    colour_of_field(field));
        rect_take_in(&bounds, field->def.centre, field->def.radius);
    }
    return bounds;
}

/* The symbols are fixed to the world, on a grid through the middle of the field. */
static void draw_field(Picture *picture, const SceneField *field)
{
    const Area area = picture->canvas.area;
    const Rect bounds = draw_outline(picture, field);
    const Vec middle = bounds.low.x <= bounds.high.x ? rect_centre(bounds) : (Vec){0, 0};
    if (field->label.caption)
        picture_tag(picture, scene_string(picture->state->scene, field->label.caption),
                    colour_of_field(field), middle, (Vec){0, 0});
    const Vec step = {(SPACING + 1) / picture->camera->scale,
                      (SPACING - 1) / picture->camera->scale};
    const Vec corner = carom_sub(
        camera_to_world(picture->camera, (Vec){area.left, area.top + area.height}), middle);
    const bool has_both = (field->def.electric_formula || !vec_is_zero(field->def.electric)) &&
                          (field->def.magnetic_formula || field->def.magnetic != 0);
    for (int row = 0; row <= 2 * area.height / (SPACING - 1) + 1; row++) {
        for (int column = 0; column <= area.width / SPACING + 1; column++) {
            const Vec point = {middle.x + (floor(corner.x / step.x) + column) * step.x,
                               middle.y + (floor(corner.y / step.y) + row) * step.y};
            draw_point(picture, field, point, true);
            draw_point(picture, field, (Vec){point.x + has_both * step.x / 2, point.y}, false);
        }
    }
}

void fields_draw(Picture *picture)
{
    for (size_t i = 0; i < picture->state->scene->fields.count; i++)
        draw_field(picture, &picture->state->scene->fields.items[i]);
}
