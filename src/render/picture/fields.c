#include "render/picture/fields.h"

#include "render/canvas/ascii.h"

/* In columns. A region that is narrower than the spacing still gets a row of symbols. */
static const double SPACING = 5;
static const double ARROW_LENGTH = 3.5;
static const double SYMBOL_RADIUS = 0.4;

static bool holds(const Scene *scene, const SceneField *field, Vec point)
{
    Vec corners[CAROM_MAX_FIELD_CORNERS];
    const size_t count = field_corners(scene, field, corners);
    bool is_inside = count == 0 && (field->radius == 0 ||
                                    carom_length(carom_sub(point, field->centre)) < field->radius);
    for (size_t i = 0; i < count; i++) {
        const Vec a = carom_sub(corners[i], point);
        const Vec b = carom_sub(corners[(i + 1) % count], point);
        is_inside ^= crosses_ray(a, b);
    }
    return is_inside;
}

static Colour colour_of(const SceneField *field)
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
    const Model *model = picture->subject->model;
    const Scene *scene = &model->scene;
    Vec sum = {0, 0};
    const SceneField *last = NULL;
    for (const SceneField *field = scene->fields.items; field != ARRAY_END(scene->fields);
         field++) {
        const FormulaId formula = is_electric ? field->electric_formula : field->magnetic_formula;
        const Vec constant = is_electric ? field->electric : (Vec){field->magnetic, 0};
        if ((!formula && vec_is_zero(constant)) || !holds(scene, field, point))
            continue;
        sum = carom_add(sum, formula ? formula_value(model, formula, point, NULL) : constant);
        last = field;
    }
    if (last == own && is_electric && manhattan_length(sum) > 0 && isfinite(manhattan_length(sum)))
        draw_electric(&picture->canvas, picture_place(picture, point), sum, colour_of(own));
    else if (last == own && !is_electric && fabs(sum.x) > 0)
        draw_magnetic(&picture->canvas, picture_place(picture, point), sum.x, colour_of(own));
}

/* Returns its bounds, which for one that is everywhere are nothing. */
static Rect draw_outline(const Picture *picture, const SceneField *field)
{
    Vec corners[CAROM_MAX_FIELD_CORNERS];
    const size_t count = field_corners(picture->subject->scene, field, corners);
    Rect bounds = RECT_OF_NOTHING;
    for (size_t i = 0; i < count; i++) {
        picture_line(picture, corners[i], corners[(i + 1) % count], STROKE_DOTTED,
                     colour_of(field));
        rect_take_in(&bounds, corners[i], 0);
    }
    if (field->radius > 0) {
        canvas_ring(&picture->canvas, picture_place(picture, field->centre),
                    field->radius * picture->camera->scale, STROKE_DOTTED, colour_of(field));
        rect_take_in(&bounds, field->centre, field->radius);
    }
    return bounds;
}

/* The symbols are fixed to the world, on a grid through the middle of the field. */
static void draw_field(const Picture *picture, const SceneField *field)
{
    const Area area = picture->canvas.area;
    const Rect bounds = draw_outline(picture, field);
    const Vec middle = bounds.low.x <= bounds.high.x ? rect_centre(bounds) : (Vec){0, 0};
    const Vec step = {(SPACING + 1) / picture->camera->scale,
                      (SPACING - 1) / picture->camera->scale};
    const Vec corner = carom_sub(
        camera_to_world(picture->camera, (Vec){area.left, area.top + area.height}), middle);
    const bool has_both = (field->electric_formula || !vec_is_zero(field->electric)) &&
                          (field->magnetic_formula || field->magnetic != 0);
    for (int row = 0; row <= 2 * area.height / (SPACING - 1) + 1; row++) {
        for (int column = 0; column <= area.width / SPACING + 1; column++) {
            const Vec point = {middle.x + (floor(corner.x / step.x) + column) * step.x,
                               middle.y + (floor(corner.y / step.y) + row) * step.y};
            draw_point(picture, field, point, true);
            draw_point(picture, field, (Vec){point.x + has_both * step.x / 2, point.y}, false);
        }
    }
}

void fields_draw(const Picture *picture)
{
    for (size_t i = 0; i < picture->subject->scene->fields.count; i++)
        draw_field(picture, &picture->subject->scene->fields.items[i]);
}
