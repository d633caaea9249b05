/* The overlays: what a teacher draws behind the balls, and in front of them. */
#include "render/picture/picture.h"
#include "render/state/wording.h"

/* In samples. */
enum { STROBE_PERIOD = TRACE_RATE / 4, SHORTEST_TRAIL = 20, TRAIL_BUDGET = 2400 };

/* A label on a ruler. `indent` is how many columns into the text its tick is. */
static void put_tick(const Canvas *canvas, Vec place, Line text, double indent)
{
    const int width = (int)strlen(text.text);
    if (canvas_holds(canvas, place) && (int)place.x + width <= area_right(canvas->area))
        canvas_label(canvas, (Area){(int)place.x, (int)place.y, width, 1},
                     (Vec){place.x - indent + width / 2.0, place.y}, text.text, GRAY_PEN);
}

/* The rulers go along the left and bottom edges, where they cross nothing. */
static void draw_axes(Picture *picture)
{
    const Canvas *canvas = &picture->canvas;
    const Area area = canvas->area;
    const double bottom = area_bottom(area) - 1;
    const Vec low = camera_to_world(picture->camera, (Vec){area.left + 2, bottom});
    const Rect view = camera_view(picture->camera, 0);
    const double step = number_round_down(16 / picture->scale);
    if (canvas_has_braille(canvas)) { /* in the coarser sets these would look like trails */
        picture_line(picture, (Vec){view.low.x, 0}, (Vec){view.high.x, 0}, STROKE_DOTTED,
                     COLOUR_GRAY);
        picture_line(picture, (Vec){0, view.low.y}, (Vec){0, view.high.y}, STROKE_DOTTED,
                     COLOUR_GRAY);
    }
    for (int i = 0; i < (area.width + 2 * area.height) / 6; i++) {
        const Vec tick = {(ceil(low.x / step) + i) * step, (ceil(low.y / step) + i) * step};
        const Vec place = picture_place(picture, tick);
        if (place.x < area_right(area) - 9)
            put_tick(canvas, (Vec){place.x, bottom + 0.5},
                     line_of("|%s", number_brief(tick.x, 6).text), 0.5);
        if (place.y >= area.top + 1)
            put_tick(canvas, (Vec){area.left, place.y},
                     line_of("%s -", number_brief(tick.y, 6).text), 0);
    }
    canvas_text(canvas, (Vec){area_right(area) - 1, bottom}, "x (m)", GRAY_PEN);
    canvas_text(canvas, (Vec){area.left, area.top}, "y (m)", GRAY_PEN);
}

static void draw_scale_bar(const Picture *picture)
{
    const Canvas *canvas = &picture->canvas;
    const double length = number_round_down(canvas->area.width / 5.0 / picture->scale);
    const double left = canvas->area.left + 1.25;
    const double right = left + length * picture->scale;
    const double y = area_bottom(canvas->area) - 0.4;
    canvas_line(canvas, (Vec){left, y}, (Vec){right, y}, STROKE_TRAIL, COLOUR_GRAY);
    canvas_line(canvas, (Vec){left, y - 0.25}, (Vec){left, y + 0.25}, STROKE_TRAIL, COLOUR_GRAY);
    canvas_line(canvas, (Vec){right, y - 0.25}, (Vec){right, y + 0.25}, STROKE_TRAIL, COLOUR_GRAY);
    canvas_text(canvas, (Vec){right + 2, y}, length_text(length).text,
                (Pen){COLOUR_GRAY, STYLE_ON_TOP});
}

typedef enum { PAST_TRAIL, PAST_STROBE, PAST_EARLIER_RUN } PastKind;

/* Goes back `length` samples. A trail has a budget of distance, so that it does not cross the
 * picture again and again. Several trails soon tangle, so then each sharp turn halves the budget.
 */
static void draw_past_of(const Picture *picture, size_t ball, int length, PastKind kind)
{
    const bool is_earlier = kind == PAST_EARLIER_RUN;
    const Trace *trace = is_earlier ? picture->state->earlier : picture->state->trace;
    const size_t count = picture->scene->ball_count;
    const double latest =
        is_earlier ? trace->furthest : trace_index(trace, model_time(picture->model));
    const Colour colour =
        is_earlier ? COLOUR_GRAY : ball_colour(scene_ball(picture->scene, ball), ball);
    const bool is_dotted = is_earlier || !canvas_has_braille(&picture->canvas);
    double budget = 2.4 * (picture->canvas.area.width + 2 * picture->canvas.area.height) /
                    picture->scale / sqrt(count > TRACE_BALLS ? 1 : (double)count);
    Vec later = is_earlier ? (Vec){NAN, NAN} : model_ball(picture->model, ball).position;
    Vec last_step = {0, 0};
    for (int age = 0; age < length && budget > 0; age++) {
        const Vec position = picture_past(picture, trace, latest - age, ball);
        if (isnan(position.x))
            continue;
        later = isnan(later.x) ? position : later;
        if (kind != PAST_STROBE)
            picture_line(picture, position, later, is_dotted ? STROKE_DOTTED : STROKE_TRAIL,
                         colour);
        else if (fmod(latest - age, STROBE_PERIOD) == 0)
            canvas_spot(&picture->canvas, picture_place(picture, position), colour);
        const Vec step = carom_sub(position, later);
        const bool turns =
            carom_dot(step, last_step) < 0.9 * carom_length(step) * carom_length(last_step);
        budget = (budget - carom_length(step)) / (turns && count > 2 ? 2 : 1);
        last_step = step;
        later = position;
    }
}

/* Many long trails would be a tangle, so in a crowd only the ball in focus has one. */
static void draw_past(const Picture *picture, PastKind kind)
{
    const size_t count = picture->scene->ball_count;
    const double shares = count > 5 ? square((double)count) : 5;
    const bool is_full = count <= 2 || kind == PAST_EARLIER_RUN;
    const int length = is_full ? TRACE_LENGTH : (int)greater(TRAIL_BUDGET / shares, SHORTEST_TRAIL);
    if (count > TRACE_BALLS)
        draw_past_of(picture, focus_of(picture->state->selected), TRACE_LENGTH, kind);
    else
        for (size_t ball = 0; ball < count; ball++)
            draw_past_of(picture, ball, length, kind);
}

static void draw_trails(Picture *picture)
{
    if (picture->state->earlier)
        draw_past(picture, PAST_EARLIER_RUN);
    draw_past(picture, PAST_TRAIL);
}

static void draw_strobe(Picture *picture)
{
    draw_past(picture, PAST_STROBE);
}

/* A point that shows even on a ball, and its name beside it. */
static void mark_point(Picture *picture, Vec point, const char *name, Vec direction)
{
    const Canvas *canvas = &picture->canvas;
    const Vec place = picture_place(picture, point);
    canvas_point(canvas, place, 0.35, '+', COLOUR_UNSET);
    if (canvas->raster)
        raster_glyph(canvas->raster, place, '+', COLOUR_UNSET);
    picture_tag(picture, name, BOLD_PEN, point, direction, 0);
}

static void draw_centre_of_mass(Picture *picture)
{
    mark_point(picture, quantity_place(picture->model, THE_CENTRE), "centre of mass", (Vec){0, -1});
}

/* Gives a piece of another shape if no segment is standing. */
static Piece nearest_segment(const RenderState *state, Vec point)
{
    const Scene *scene = state->scene;
    Piece nearest = {.shape = SHAPE_DISC};
    double least = INFINITY;
    for (const SceneWall *wall = scene->walls.items; wall != ARRAY_END(scene->walls); wall++) {
        if (!wall_stands(wall, model_time(state->model)))
            continue;
        const Vec shift = wall_motion(wall, state->world).displacement;
        for (size_t i = 0; i < wall->piece_count; i++) {
            const Piece piece = piece_moved(*wall_piece(scene, wall, i), shift);
            if (piece.shape == SHAPE_SEGMENT && piece_distance(&piece, point) < least) {
                least = piece_distance(&piece, point);
                nearest = piece;
            }
        }
    }
    return nearest;
}

static void draw_collision_test(Picture *picture)
{
    static const double TOUCHING = 1e-9; /* of the radius: a smaller gap is rounding */
    const CaromBall ball = model_ball(picture->model, focus_of(picture->state->selected));
    const Piece wall = nearest_segment(picture->state, ball.position);
    if (wall.shape != SHAPE_SEGMENT) {
        ARRAY_PUSH(picture->captions, line_of("There is no wall to test against."));
        return;
    }
    const double along = carom_projection(ball.position, wall.start, wall.end);
    const bool inside = along >= 0 && along <= 1;
    const Vec projection = carom_add_scaled(wall.start, carom_sub(wall.end, wall.start), along);
    const Vec nearest = piece_nearest(&wall, ball.position);
    picture_line(picture, nearest, projection, STROKE_DOTTED, COLOUR_GRAY);
    picture_line(picture, ball.position, projection, STROKE_DOTTED, COLOUR_GRAY);
    picture_line(picture, ball.position, nearest, STROKE_THIN, COLOUR_YELLOW);
    if (!inside)
        mark_point(picture, projection, "P", carom_sub(projection, ball.position));
    mark_point(picture, nearest, "N", carom_sub(nearest, ball.position));

    const double distance = carom_length(carom_sub(ball.position, nearest));
    const char *verdict = distance > ball.radius
                              ? "N is %s m away, more than the radius of %s m, so they are apart."
                              : "N is %s m away, less than the radius of %s m, so they overlap.";
    if (fabs(distance - ball.radius) <= TOUCHING * ball.radius)
        verdict = "N is %s m away, and the radius is %s m, so they touch.";
    const char *where = inside ? "The projection P is at %s of the wall, so P itself is nearest."
                               : "The projection P is at %s of the wall, so an end, N, is nearest.";
    ARRAY_PUSH(picture->captions, line_of(where, number_brief(along, 3).text));
    ARRAY_PUSH(picture->captions,
               line_of(verdict, number_brief(distance, 4).text, number_brief(ball.radius, 4).text));
}

/* A format for the ball and the distance, with the direction if that is nearly along an axis. */
static const char *error_caption(Vec error)
{
    if (fabs(error.y) > 10 * fabs(error.x))
        return error.y > 0 ? "E is the exact motion. The error of %s is %s m, upward."
                           : "E is the exact motion. The error of %s is %s m, downward.";
    if (fabs(error.x) > 10 * fabs(error.y))
        return error.x > 0 ? "E is the exact motion. The error of %s is %s m, to the right."
                           : "E is the exact motion. The error of %s is %s m, to the left.";
    return "E is the exact motion. The error of %s is %s m.";
}

static void draw_exact_motion(Picture *picture)
{
    const RenderState *state = picture->state;
    if (!state->exact)
        return;
    for (size_t i = 0; i < state->scene->ball_count; i++) {
        if (!ball_has_overlays(state, i))
            continue;
        const CaromBall exact = model_ball(state->exact, i);
        const Vec error = carom_sub(model_ball(state->model, i).position, exact.position);
        picture_ring(picture, exact.position, exact.radius, STROKE_DOTTED, COLOUR_UNSET);
        picture_tag(picture, "E", BOLD_PEN, exact.position, (Vec){0, -1}, exact.radius);
        if (i == focus_of(state->selected))
            ARRAY_PUSH(picture->captions,
                       line_of(error_caption(error), name_of(state->scene, CAROM_BALL, i).text,
                               number_brief(carom_length(error), 4).text));
    }
}

/* The point of contact and the normal. */
static void draw_impact(Picture *picture, const CaromImpact *impact)
{
    const double reach = 2 * model_ball(picture->model, impact->ball).radius + 6 / picture->scale;
    const Vec tip = carom_add_scaled(impact->point, impact->normal, reach);
    const bool is_level = fabs(impact->normal.y) < 0.5;
    picture_line(picture, impact->point, tip, STROKE_DASHED, COLOUR_GRAY);
    picture_tag(picture, "normal", (Pen){COLOUR_GRAY, STYLE_BOLD}, tip,
                is_level ? (Vec){0, 1} : impact->normal, 0);
    mark_point(picture, impact->point, "contact",
               is_level ? (Vec){0, -1} : carom_perp(impact->normal));
}

/* The match whose expression is just this quantity, or NULL. */
static const MatchedData *match_of(const Measurements *measurements, Quantity quantity,
                                   Reference owner)
{
    for (size_t i = 0; i < measurements->match_count; i++) {
        const Expression *expression = &measurements->matches[i].expression;
        if (expression->count == 1 && expression->terms[0].kind == TERM_QUANTITY &&
            expression->terms[0].quantity == quantity &&
            reference_equal(expression->terms[0].owner, owner))
            return &measurements->matches[i];
    }
    return NULL;
}

/* Draws the measured points, and a ring that moves along them in time. */
static void draw_measured_path(Picture *picture, const MatchedData *x, const MatchedData *y)
{
    enum { MOST_DRAWN = 400, MANY_POINTS = 60 };
    const double now = model_time(picture->model);
    const size_t stride = 1 + x->points.count / MOST_DRAWN;
    const double radius = 1.5 / picture->scale;
    const Pen pen = {COLOUR_ORANGE, STYLE_PLAIN};
    Vec last = {NAN, NAN};
    double then = NAN;
    for (size_t i = 0; i < x->points.count; i += stride) {
        const Vec point = {x->points.items[i].measured, y->points.items[i].measured};
        const double time = x->points.items[i].time;
        if (isnan(point.x + point.y))
            continue;
        if (x->points.count > MANY_POINTS)
            canvas_dot(&picture->canvas, picture_place(picture, point), COLOUR_UNSET);
        else
            canvas_spot(&picture->canvas, picture_place(picture, point), COLOUR_UNSET);
        if (now == time || (then < now && now < time)) {
            const Vec back =
                now == time ? (Vec){0, 0} : carom_div(carom_sub(last, point), time - then);
            const Vec place = carom_add_scaled(point, back, time - now);
            picture_ring(picture, place, radius, STROKE_THIN, pen.colour);
            picture_tag(picture, "measured", pen, place, (Vec){0, -1}, radius);
        }
        last = point;
        then = time;
    }
}

static void draw_measurements(Picture *picture, const Measurements *measurements)
{
    for (size_t i = 0; !measurements->has_run_for_each_row && i < measurements->match_count; i++) {
        const MatchedData *x = &measurements->matches[i];
        const Reference owner = x->expression.terms[0].owner;
        const MatchedData *y = match_of(measurements, QUANTITY_Y, owner);
        if (y && x == match_of(measurements, QUANTITY_X, owner))
            draw_measured_path(picture, x, y);
    }
}

/* Later rows lie over earlier ones. Those with no function are drawn with the arrows or graphs. */
static const Overlay OVERLAYS[] = {
    {SHOW_AXES, .text = "The axes are shown.", .draw = draw_axes},
    {SHOW_TRAILS, .text = "The balls leave trails.", draw_trails, .uses_trace = true},
    {SHOW_STROBE, .text = "A strobe mark is left every %s.", draw_strobe, .uses_trace = true},
    {SHOW_ACCELERATION, .text = "The arrows marked a show acceleration."},
    {SHOW_VELOCITY, .text = "The arrows marked v show velocity."},
    {SHOW_MOMENTUM, .text = "The arrows marked p show momentum."},
    {SHOW_FORCES, .text = "The forces are shown."},
    {SHOW_COMPONENTS, .text = "The forces are resolved into components."},
    {SHOW_VALUES, .text = "Each arrow has its size beside it."},
    {SHOW_AREA,
     .text = "The area is shaded under the plot's first curve, and under the velocity graph."},
    {SHOW_CENTRE, .text = "The cross marks the centre of mass.", draw_centre_of_mass,
     .is_in_front = true},
    {SHOW_GEOMETRY, .text = "The collision test is shown.", draw_collision_test,
     .is_in_front = true},
    {SHOW_EXACT, .text = "E is the exact motion.", draw_exact_motion, .is_in_front = true},
};

const Overlay *overlay_find(Show show)
{
    for (size_t i = 0; i < COUNT_OF(OVERLAYS); i++)
        if (OVERLAYS[i].show == show)
            return &OVERLAYS[i];
    return NULL;
}

Line overlay_message(const Overlay *overlay, const Scene *scene, const Trace *trace)
{
    if (overlay->show == SHOW_EXACT && scene->settings.integrator == CAROM_EXACT)
        return line_of("This is the exact engine already; i picks a stepped one.");
    return line_of(overlay->text, time_brief(STROBE_PERIOD * trace->interval).text);
}

void overlays_draw(Picture *picture, bool in_front)
{
    const RenderState *state = picture->state;
    if (in_front && picture->scene->ball_count == 0)
        return; /* these are about a ball */
    for (const Overlay *overlay = OVERLAYS; overlay < OVERLAYS + COUNT_OF(OVERLAYS); overlay++)
        if (overlay->draw && overlay->is_in_front == in_front &&
            is_shown(state->shown, overlay->show))
            overlay->draw(picture);
    if (!in_front && state->has_scale_bar)
        draw_scale_bar(picture);
    if (!in_front && state->measurements)
        draw_measurements(picture, state->measurements);
    if (in_front && state->impact)
        draw_impact(picture, state->impact);
}
