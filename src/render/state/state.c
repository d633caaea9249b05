#include "render/state/state.h"

#include "scene/expressions/expression.h"

Camera camera_fit(Rect view, Area area)
{
    /* A cell to spare puts walls at the edge of the view in the middle of the outermost cells. */
    const Vec size = rect_size(view);
    const double across = greater(area.width - 1, 0.5) / greater(size.x, CAROM_SMALLEST);
    const double down = 2 * greater(area.height - 1, 0.5) / greater(size.y, CAROM_SMALLEST);
    return (Camera){area, rect_centre(view), lesser(across, down)};
}

Vec camera_to_world(const Camera *camera, Vec place)
{
    const Vec middle = camera_to_screen(camera, camera->centre);
    return (Vec){camera->centre.x + (place.x - middle.x) / camera->scale,
                 camera->centre.y - 2 * (place.y - middle.y) / camera->scale};
}

Rect camera_view(const Camera *camera, double margin)
{
    const Vec half = {(camera->area.width / 2.0 - margin) / camera->scale,
                      (camera->area.height - 2 * margin) / camera->scale};
    return (Rect){carom_sub(camera->centre, half), carom_add(camera->centre, half)};
}

void camera_set_area(Camera *camera, Area area)
{
    camera->centre = camera_to_world(camera, rect_centre(area_bounds(area)));
    camera->area = area;
}

/* How far a side moves out for a ball that has gone so far beyond it, both in widths of the view.
 * It is a staircase with sloping steps, so that the view mostly holds still. */
static double widening_for(double overshoot)
{
    static const double STEP = 2.5;
    static const double RAMP = 1.35; /* the growth in the size needed over which a step is made */
    if (!(overshoot > 0))
        return 0;
    const double need = 1 + lesser(overshoot, CAROM_LARGEST);
    const double level = pow(STEP, floor(log(need) / log(STEP)));
    const double share = lesser((need / level - 1) / (RAMP - 1), 1);
    return level * (1 + (STEP - 1) * share * (2 - share)) - 1;
}

void camera_widen(Camera *camera, Rect reach)
{
    Rect view = camera_view(camera, 0.5);
    const Vec size = rect_size(view);
    if (!(size.x > 0 && size.y > 0))
        return;
    view.low.x -= size.x * widening_for((view.low.x - reach.low.x) / size.x);
    view.low.y -= size.y * widening_for((view.low.y - reach.low.y) / size.y);
    view.high.x += size.x * widening_for((reach.high.x - view.high.x) / size.x);
    view.high.y += size.y * widening_for((reach.high.y - view.high.y) / size.y);
    if (!vec_equal(rect_size(view), size))
        *camera = camera_fit(view, camera->area);
}

enum { MOST_DECORATED = 100 };

/* The ball's first impact whose outcome is hidden, or NULL. */
static const CaromImpact *hidden_impact(const RenderState *state, size_t ball)
{
    const size_t left = state->hides_outcome ? state->impact_total - state->impact_number : 0;
    for (size_t i = 0; i < left; i++)
        if (impact_involves(&state->impact[i], ball))
            return &state->impact[i];
    return NULL;
}

bool outcome_is_hidden(const RenderState *state, size_t ball)
{
    return hidden_impact(state, ball) != NULL;
}

bool ball_has_overlays(const RenderState *state, size_t ball)
{
    return state->scene->ball_count <= MOST_DECORATED || ball == focus_of(state->selected);
}

CaromBall ball_as_shown(const RenderState *state, size_t index)
{
    CaromBall ball = model_ball(state->model, index);
    const CaromImpact *impact = hidden_impact(state, index);
    if (impact)
        ball.velocity = impact->before[index != impact->ball];
    /* The limit keeps the position of a ball that is tiny beside its scene. */
    ball.position = tidy_vector(ball.position, lesser(state->scales.length, 1e9 * ball.radius));
    ball.velocity = tidy_vector(ball.velocity, state->scales.speed);
    ball.acceleration = tidy_vector(ball.acceleration, state->scales.acceleration);
    return ball;
}

double braces_value(const Expression *expression, const Model *model, const Scales *scales)
{
    static const double ROUNDING = 1e-12; /* of the numbers that went into it */
    const Evaluation result = expression_evaluate(expression, model);
    return fabs(result.value) < ROUNDING * result.scale
               ? 0
               : scales_tidy(scales, result.value, expression->unit.text);
}

void braces_fill(const Statement *statement, const Model *model, const Scales *scales, Buffer *text)
{
    const char *rest = statement->text.start;
    const char *typeset = strstr(rest, "−"); /* a line keeps to one kind of minus sign */
    const char *minus = typeset && typeset < span_end(statement->text) ? "−" : "-";
    for (const Value *braces = statement_braces(statement); braces != ARRAY_END(statement->values);
         braces++) {
        const Expression expression = statement_expression(statement, braces);
        const double value = model ? braces_value(&expression, model, scales) : 1.111;
        buffer_add_bytes(text, rest, (size_t)(braces->text.start - rest));
        if (value < 0 && isfinite(value))
            buffer_add(text, minus);
        buffer_add(text, isfinite(value) ? number_in_powers(fabs(value), 4).text : "-");
        rest = span_end(braces->text);
    }
    buffer_add_bytes(text, rest, (size_t)(span_end(statement->text) - rest));
}
