/* What a textbook draws and cannot be touched: the scene's marks, and the symbols of its fields. */
#include "render/picture/picture.h"
#include "render/state/wording.h"
#include "scene/data/names.h"
#include "scene/expressions/expression.h"

/* In columns. */
static const double BAR_HALF_WIDTH = 1.1;
static const double ARC_RADIUS = 8;
static const double RIGHT_ANGLE_SIDE = 2.5;

enum { MOST_CORNERS = TRACE_LENGTH + TRACE_SPARSE + 2 }; /* of a swept area */

/* The anchor of a mark's text, and its preferred direction from there. */
typedef struct {
    Vec point, direction;
} TextPlace;

/* Above a line, or to the right of an upright one. */
static TextPlace beside(Vec from, Vec to)
{
    const Vec side = carom_normalise(carom_perp(carom_sub(to, from)));
    return (TextPlace){carom_scale(carom_add(from, to), 0.5),
                       carom_scale(side, copysign(1, side.y + 0.2 * side.x))};
}

static TextPlace draw_span(const Picture *picture, const Vec *at, Stroke stroke, Colour colour)
{
    const TextPlace middle = beside(at[0], at[1]);
    const Vec bar = carom_scale(middle.direction, BAR_HALF_WIDTH / picture->scale);
    picture_line(picture, at[0], at[1], stroke, colour);
    for (size_t end = 0; end < 2; end++) {
        if (picture->canvas.glyphs == GLYPHS_ASCII)
            canvas_mark(&picture->canvas, picture_place(picture, at[end]), '+',
                        (Pen){colour, STYLE_SHAPE});
        else
            picture_line(picture, carom_sub(at[end], bar), carom_add(at[end], bar), STROKE_TRAIL,
                         colour);
    }
    return middle;
}

static TextPlace draw_angle(const Picture *picture, const Vec *at, Colour colour)
{
    const Vec arms[] = {carom_sub(at[0], at[1]), carom_sub(at[2], at[1])};
    const double start = atan2(arms[0].y, arms[0].x);
    const double sweep = atan2(carom_cross(arms[0], arms[1]), carom_dot(arms[0], arms[1]));
    const bool is_right = fabs(fabs(sweep) - PI / 2) < 1e-3;
    const double columns =
        is_right ? RIGHT_ANGLE_SIDE : ARC_RADIUS / sqrt(clamp(fabs(sweep), 0.3, 2));
    const double radius = lesser(columns / picture->scale,
                                 0.8 * lesser(carom_length(arms[0]), carom_length(arms[1])));
    const Stroke stroke = picture->canvas.glyphs == GLYPHS_ASCII ? STROKE_DOTTED : STROKE_TRAIL;
    picture_path(picture, at, 3, false, STROKE_DASHED, colour);
    if (is_right)
        picture_right_angle(picture, at[1], carom_scale(direction_at(start), radius),
                            carom_scale(direction_at(start + sweep), radius), stroke, colour);
    else
        canvas_arc(&picture->canvas, picture_place(picture, at[1]), radius * picture->scale, start,
                   sweep, stroke, colour);
    const Vec middle = direction_at(start + sweep / 2);
    return (TextPlace){carom_add_scaled(at[1], middle, radius), middle};
}

/* Shades a polygon, whose text goes at its centroid. */
static TextPlace draw_shaded(const Picture *picture, const Vec *corners, size_t count,
                             Stroke stroke, Colour colour)
{
    Vec places[MOST_CORNERS];
    Vec moment = {0, 0};
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        const Vec a = carom_sub(corners[i], corners[0]);
        const Vec b = carom_sub(corners[(i + 1) % count], corners[0]);
        moment = carom_add_scaled(moment, carom_add(a, b), carom_cross(a, b) / 3);
        area += carom_cross(a, b);
        places[i] = picture_place(picture, corners[i]);
    }
    canvas_shade(&picture->canvas, places, count, colour);
    if (canvas_has_braille(&picture->canvas))
        picture_path(picture, corners, count, true, stroke, colour);
    return (TextPlace){carom_add(corners[0], carom_div(moment, area)), {0, 0}};
}

static TextPlace draw_swept(const Picture *picture, const SceneMark *mark, const MarkPoints *points,
                            Stroke stroke)
{
    const Trace *trace = picture->state->trace;
    const double now = model_time(picture->model);
    const double first = greater(trace_index(trace, greater(mark->since, trace->start)), 0);
    const size_t ball = names_locate(picture->scene, points->owners[1]).first;
    Vec corners[MOST_CORNERS] = {points->at[0]};
    size_t count = 1;
    EACH_INDEX (index, trace, first, trace_index(trace, lesser(now, mark->until))) {
        corners[count] = picture_past(picture, trace, index, ball);
        count += !isnan(corners[count].x) && count + 1 < COUNT_OF(corners);
    }
    if (now <= mark->until)
        corners[count++] = points->at[1];
    return draw_shaded(picture, corners, count, stroke, mark->label.colour);
}

static TextPlace draw_mark(const Picture *picture, const SceneMark *mark, MarkPoints points)
{
    const Vec *at = points.at;
    const Colour colour = mark->label.colour;
    const Stroke stroke = mark->is_dashed ? STROKE_DASHED : STROKE_THIN;
    const Stroke light = mark->is_dashed ? STROKE_DASHED : STROKE_TRAIL;
    switch (mark->kind) {
    case MARK_LINE:
        picture_path(picture, at, points.count, false, stroke, colour);
        return beside(at[(points.count - 1) / 2], at[(points.count + 1) / 2]);
    case MARK_CIRCLE:
        picture_ring(picture, at[0], mark->radius, stroke, colour);
        return (TextPlace){carom_add_scaled(at[0], (Vec){0.6, 0.8}, mark->radius), {0.6, 0.8}};
    case MARK_ARROW:
        canvas_arrow(&picture->canvas, picture_place(picture, at[0]), picture_place(picture, at[1]),
                     stroke, colour);
        return beside(at[0], at[1]);
    case MARK_SPAN:
        return draw_span(picture, at, light, colour);
    case MARK_ANGLE:
        return draw_angle(picture, at, colour);
    case MARK_AREA:
        return draw_shaded(picture, points.at, points.count, light, colour);
    case MARK_SWEPT:
        return draw_swept(picture, mark, &points, light);
    case MARK_LABEL:
    case MARK_COUNT:
        break;
    }
    return (TextPlace){at[0], {0, points.owners[0].number > 0}};
}

void marks_draw(Picture *picture, MarkLayer layer)
{
    static const MarkLayer LAYERS[MARK_COUNT] = {
        [MARK_ARROW] = MARKS_ARROWS, [MARK_AREA] = MARKS_SHADED, [MARK_SWEPT] = MARKS_SHADED};
    const Scene *scene = picture->scene;
    for (const SceneMark *mark = scene->marks.items; mark != ARRAY_END(scene->marks); mark++) {
        if (LAYERS[mark->kind] != layer)
            continue;
        const MarkPoints points = mark_points(picture->model, mark);
        bool is_defined = points.count > 0;
        for (size_t i = 0; i < points.count; i++)
            is_defined &= isfinite(points.at[i].x + points.at[i].y);
        if (!is_defined)
            continue;
        const TextPlace place = draw_mark(picture, mark, points);
        const Reference owner = points.owners[0];
        const bool is_on_ball =
            mark->kind == MARK_LABEL && owner.kind == OBJECT_BALL && owner.number > 0;
        const double radius = is_on_ball ? quantity_read(picture->model, owner, QUANTITY_R) : 0;
        /* Among the dots of a shaded area, a text needs weight and a margin. */
        const bool is_among_dots = layer == MARKS_SHADED && !picture->canvas.is_figure;
        const Pen pen = {mark->label.colour, is_among_dots ? STYLE_BOLD : STYLE_PLAIN};
        Buffer text = {0};
        if (mark->statement->text.length > 0)
            braces_fill(mark->statement, picture->model, &picture->state->scales, &text);
        if (text.length > 0)
            picture_tag(picture, line_of(is_among_dots ? " %s " : "%s", text.bytes).text, pen,
                        place.point, place.direction, radius);
        buffer_free(&text);
    }
}

/* In columns. A region that is narrower than the spacing still gets a row of symbols. */
static const double SPACING = 5;
static const double ARROW_LENGTH = 3.5;

static bool field_holds(const Scene *scene, const SceneField *field, Vec point)
{
    Vec corners[CAROM_MAX_FIELD_CORNERS];
    const size_t count = field_corners(scene, field, corners);
    bool is_inside =
        count == 0 && (field->def.radius == 0 ||
                       carom_length(carom_sub(point, field->def.centre)) < field->def.radius);
    for (size_t i = 0; i < count; i++)
        is_inside ^=
            crosses_ray(carom_sub(corners[i], point), carom_sub(corners[(i + 1) % count], point));
    return is_inside;
}

/* An arrow of dots, or else one character. */
static void draw_electric(const Canvas *canvas, Vec place, Vec strength, Colour colour)
{
    const Vec direction = carom_normalise(flip_y(strength));
    const Vec half = carom_scale(in_cells(direction), ARROW_LENGTH / 2);
    const bool is_along_axis = fabs(direction.x * direction.y) < 0.05;
    const bool has_arrows =
        is_along_axis && canvas->glyphs != GLYPHS_ASCII && canvas->screen->line_drawing;
    const uint32_t arrow =
        fabs(direction.x) > fabs(direction.y) ? U"←→"[direction.x > 0] : U"↑↓"[direction.y > 0];
    if (canvas->is_figure || (canvas_has_braille(canvas) && !is_along_axis))
        canvas_arrow(canvas, carom_sub(place, half), carom_add(place, half), STROKE_FAINT, colour);
    else
        canvas_mark(canvas, place, has_arrows ? arrow : ascii_pointer(direction),
                    (Pen){colour, STYLE_SHAPE});
}

/* A dot for out of the page, and a cross for into it. */
static void draw_magnetic(const Canvas *canvas, Vec place, bool is_out, Colour colour)
{
    figure_text(canvas_figure(canvas), place, is_out ? "•" : "×", colour, TEXT_PLAIN);
    canvas_mark(canvas, place,
                screen_glyph(canvas->screen, is_out ? U'•' : U'×', is_out ? '.' : 'x'),
                (Pen){colour, STYLE_SHAPE});
}

/* Fields add up, so only the last that holds a point draws a symbol there, for their sum. */
static void draw_symbol(const Picture *picture, const SceneField *field, Vec point,
                        bool is_electric)
{
    const Scene *scene = picture->scene;
    Vec sum = {0, 0};
    const SceneField *last = NULL;
    for (size_t i = 0; i < scene->fields.count; i++) {
        const CaromFieldDef *def = &scene->fields.items[i].def;
        const FormulaId formula = is_electric ? def->electric_formula : def->magnetic_formula;
        const Vec constant = is_electric ? def->electric : (Vec){def->magnetic, 0};
        if ((!formula && vec_is_zero(constant)) ||
            !field_holds(scene, &scene->fields.items[i], point))
            continue;
        sum = carom_add(sum,
                        formula ? formula_value(picture->model, formula, point, NULL) : constant);
        last = &scene->fields.items[i];
    }
    const Vec place = picture_place(picture, point);
    const Colour colour = colour_or(field->label.colour, COLOUR_GRAY);
    if (last == field && is_electric && manhattan_length(sum) > 0 &&
        isfinite(manhattan_length(sum)))
        draw_electric(&picture->canvas, place, sum, colour);
    else if (last == field && !is_electric && fabs(sum.x) > 0)
        draw_magnetic(&picture->canvas, place, sum.x > 0, colour);
}

/* Returns the middle of the field, which is the origin if the field has no bounds. */
static Vec draw_outline(const Picture *picture, const SceneField *field, Colour colour)
{
    if (field->def.radius > 0) {
        picture_ring(picture, field->def.centre, field->def.radius, STROKE_DOTTED, colour);
        return field->def.centre;
    }
    Vec corners[CAROM_MAX_FIELD_CORNERS];
    const size_t count = field_corners(picture->scene, field, corners);
    picture_path(picture, corners, count, true, STROKE_DOTTED, colour);
    return count > 0 ? rect_centre(bounds_of(corners, count)) : (Vec){0, 0};
}

/* The symbols are fixed to the world, on a grid through the middle of the field. */
void field_draw(Picture *picture, const SceneField *field)
{
    const Area area = picture->canvas.area;
    const Colour colour = colour_or(field->label.colour, COLOUR_GRAY);
    const Vec middle = draw_outline(picture, field, colour);
    if (field->label.caption)
        picture_tag(picture, scene_string(picture->scene, field->label.caption),
                    (Pen){colour, STYLE_BOLD}, middle, (Vec){0, 0}, 0);
    const Vec step = {(SPACING + 1) / picture->scale, (SPACING - 1) / picture->scale};
    const Vec corner = carom_sub(camera_view(picture->camera, 0).low, middle);
    const bool has_both = (field->def.electric_formula || !vec_is_zero(field->def.electric)) &&
                          (field->def.magnetic_formula || field->def.magnetic != 0);
    for (int row = 0; row <= 2 * area.height / (SPACING - 1) + 1; row++) {
        for (int column = 0; column <= area.width / SPACING + 1; column++) {
            const Vec point = {middle.x + (floor(corner.x / step.x) + column) * step.x,
                               middle.y + (floor(corner.y / step.y) + row) * step.y};
            draw_symbol(picture, field, point, true);
            draw_symbol(picture, field, (Vec){point.x + has_both * step.x / 2, point.y}, false);
        }
    }
}
