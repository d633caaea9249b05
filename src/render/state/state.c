#include "render/state/state.h"

#include "scene/expressions/expression.h"

enum { MOST_DECORATED = 100 };

/* The ball's first impact of those whose outcome is hidden, or NULL. */
static const CaromImpact *hidden_impact(const RenderState *state, size_t ball)
{
    for (size_t i = 0;
         state->impact && state->hides_outcome && i < state->impact_total - state->impact_number;
         i++)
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
    return scales_tidy_ball(&state->scales, ball);
}

enum { DIGITS = 4 };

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
        buffer_add(text, isfinite(value) ? number_in_powers(fabs(value), DIGITS).text : "-");
        rest = span_end(braces->text);
    }
    buffer_add_bytes(text, rest, (size_t)(span_end(statement->text) - rest));
}
