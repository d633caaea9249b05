#include "render/picture/marks.h"

#include "render/state/wording.h"
#include "scene/data/names.h"
#include "scene/expressions/expression.h"

/* In columns. */
static const double BAR_HALF_WIDTH = 1.1;
static const double ARC_RADIUS = 8;
static const double RIGHT_ANGLE_SIDE = 2.5;

enum { ARC_CHORDS = 16 };

typedef struct {
    Picture *picture;
    const SceneMark *mark;
    MarkPoints points;
    Stroke stroke;
    Colour colour;
} Drawing;

/* Where its text would best be. */
typedef struct {
    Vec point, way;
} Anchorage;

static void line(const Drawing *d, Vec from, Vec to)
{
    picture_line(d->picture, from, to, d->stroke, d->colour);
}

/* Above a line, or to the right of an upright one. */
static Anchorage beside(Vec from, Vec to)
{
    const Vec side = carom_normalise(carom_perp(carom_sub(to, from)));
    return (Anchorage){carom_scale(carom_add(from, to), 0.5),
                       carom_scale(side, copysign(1, side.y + 0.2 * side.x))};
}

static Anchorage draw_label(const Drawing *d)
{
    return (Anchorage){d->points.at[0], {0, d->points.owners[0].number > 0}};
}

static Anchorage draw_line(const Drawing *d)
{
    const Vec *at = d->points.at;
    for (size_t i = 1; i < d->points.count; i++)
        line(d, at[i - 1], at[i]);
    return beside(at[(d->points.count - 1) / 2], at[(d->points.count + 1) / 2]);
}

static Anchorage draw_circle(const Drawing *d)
{
    canvas_ring(&d->picture->canvas, picture_place(d->picture, d->points.at[0]),
                d->mark->radius * d->picture->camera->scale, d->stroke, d->colour);
    return (Anchorage){carom_add_scaled(d->points.at[0], (Vec){0.6, 0.8}, d->mark->radius),
                       {0.6, 0.8}};
}

static Anchorage draw_arrow(const Drawing *d)
{
    const Vec *at = d->points.at;
    canvas_styled_arrow(&d->picture->canvas, picture_place(d->picture, at[0]),
                        picture_place(d->picture, at[1]), d->stroke, d->colour);
    return beside(at[0], at[1]);
}

static Anchorage draw_span(const Drawing *d)
{
    const Vec *at = d->points.at;
    const Anchorage middle = beside(at[0], at[1]);
    const Vec bar = carom_scale(middle.way, BAR_HALF_WIDTH / d->picture->camera->scale);
    const Stroke stroke = d->mark->is_dashed ? STROKE_DASHED : STROKE_TRAIL;
    picture_line(d->picture, at[0], at[1], stroke, d->colour);
    for (size_t end = 0; end < 2; end++) {
        if (d->picture->canvas.glyphs == GLYPHS_ASCII)
            canvas_mark(&d->picture->canvas, picture_place(d->picture, at[end]), '+',
                        (Pen){d->colour, STYLE_SHAPE});
        else
            picture_line(d->picture, carom_sub(at[end], bar), carom_add(at[end], bar), STROKE_TRAIL,
                         d->colour);
    }
    return middle;
}

static Anchorage draw_angle(const Drawing *d)
{
    const Vec *at = d->points.at;
    const Vec arms[] = {carom_sub(at[0], at[1]), carom_sub(at[2], at[1])};
    const double start = atan2(arms[0].y, arms[0].x);
    const double sweep = atan2(carom_cross(arms[0], arms[1]), carom_dot(arms[0], arms[1]));
    const bool is_right = fabs(fabs(sweep) - PI / 2) < 1e-3;
    const double radius =
        lesser((is_right ? RIGHT_ANGLE_SIDE : ARC_RADIUS / sqrt(clamp(fabs(sweep), 0.3, 2))) /
                   d->picture->camera->scale,
               0.8 * lesser(carom_length(arms[0]), carom_length(arms[1])));
    Vec last = carom_add_scaled(at[1], carom_normalise(arms[0]), radius);
    picture_line(d->picture, at[1], at[0], STROKE_DASHED, d->colour);
    picture_line(d->picture, at[1], at[2], STROKE_DASHED, d->colour);
    for (int i = 1; i <= ARC_CHORDS; i++) {
        const double angle = start + sweep * i / ARC_CHORDS;
        const double to_square = greater(cos(angle - start), fabs(sin(angle - start)));
        const Vec next = carom_add_scaled(at[1], (Vec){cos(angle), sin(angle)},
                                          is_right ? radius / to_square : radius);
        picture_line(d->picture, last, next,
                     d->picture->canvas.glyphs == GLYPHS_ASCII ? STROKE_DOTTED : STROKE_TRAIL,
                     d->colour);
        last = next;
    }
    const Vec middle = {cos(start + sweep / 2), sin(start + sweep / 2)};
    return (Anchorage){carom_add_scaled(at[1], middle, radius), middle};
}

/* Takes the corners from the world to the screen. */
static Anchorage shade(const Drawing *d, Vec *corners, size_t count)
{
    Vec moment = {0, 0};
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        const double part =
            carom_cross(carom_sub(corners[i - 1], corners[0]), carom_sub(corners[i], corners[0]));
        moment = carom_add_scaled(
            moment, carom_add(corners[0], carom_add(corners[i - 1], corners[i])), part / 3);
        area += part;
    }
    for (size_t i = 0; i < count; i++)
        corners[i] = picture_place(d->picture, corners[i]);
    canvas_shade(&d->picture->canvas, corners, count, d->colour);
    for (size_t i = 0; i < count && canvas_has_braille(&d->picture->canvas); i++)
        canvas_line(&d->picture->canvas, corners[i], corners[(i + 1) % count],
                    d->mark->is_dashed ? STROKE_DASHED : STROKE_TRAIL, d->colour);
    return (Anchorage){carom_div(moment, area), {0, 0}};
}

static Anchorage draw_area(const Drawing *d)
{
    MarkPoints corners = d->points;
    return shade(d, corners.at, corners.count);
}

static Anchorage draw_swept(const Drawing *d)
{
    const RenderState *state = d->picture->state;
    const Trace *trace = state->trace;
    const double now = model_time(state->model);
    const double first = greater(trace_index(trace, greater(d->mark->since, trace->start)), 0);
    const double last = trace_index(trace, lesser(now, d->mark->until));
    const size_t ball = names_locate(state->scene, d->points.owners[1]).first;
    Vec corners[TRACE_LENGTH + TRACE_SPARSE + 2] = {d->points.at[0]};
    size_t count = 1;
    EACH_INDEX (index, trace, first, last)
        if (count + 1 < COUNT_OF(corners))
            count += picture_past(d->picture, trace, index, ball, &corners[count]);
    if (now <= d->mark->until)
        corners[count++] = d->points.at[1];
    return shade(d, corners, count);
}

static const struct {
    Anchorage (*draw)(const Drawing *d);
    MarkLayer layer;
} KINDS[MARK_COUNT] = {
    [MARK_LABEL] = {draw_label, MARKS_LINES},   [MARK_LINE] = {draw_line, MARKS_LINES},
    [MARK_CIRCLE] = {draw_circle, MARKS_LINES}, [MARK_ARROW] = {draw_arrow, MARKS_ARROWS},
    [MARK_SPAN] = {draw_span, MARKS_LINES},     [MARK_ANGLE] = {draw_angle, MARKS_LINES},
    [MARK_AREA] = {draw_area, MARKS_SHADED},    [MARK_SWEPT] = {draw_swept, MARKS_SHADED},
};

static void add_text(const Drawing *d, Anchorage place)
{
    const RenderState *state = d->picture->state;
    Buffer text = {0};
    braces_fill(d->mark->statement, state->model, &state->scales, &text);
    const Reference owner = d->points.owners[0];
    const bool is_on_ball =
        d->mark->kind == MARK_LABEL && owner.kind == OBJECT_BALL && owner.number > 0;
    const double clearance =
        is_on_ball ? quantity_read(state->model, owner, QUANTITY_R) * d->picture->camera->scale : 0;
    tags_add(&d->picture->tags, buffer_text(&text), (Pen){d->colour, STYLE_PLAIN},
             picture_place(d->picture, place.point), (Vec){place.way.x, -place.way.y}, clearance);
    buffer_free(&text);
}

void marks_draw(Picture *picture, MarkLayer layer)
{
    const Scene *scene = picture->state->scene;
    for (size_t m = 0; m < scene->marks.count; m++) {
        const SceneMark *mark = &scene->marks.items[m];
        if (KINDS[mark->kind].layer != layer)
            continue;
        const Drawing drawing = {picture, mark, mark_points(picture->state->model, mark),
                                 mark->is_dashed ? STROKE_DASHED : STROKE_THIN, mark->label.colour};
        bool is_there = drawing.points.count > 0;
        for (size_t i = 0; i < drawing.points.count; i++)
            is_there &= isfinite(drawing.points.at[i].x + drawing.points.at[i].y);
        if (!is_there)
            continue;
        const Anchorage place = KINDS[mark->kind].draw(&drawing);
        if (mark->statement->text.length > 0)
            add_text(&drawing, place);
    }
}
