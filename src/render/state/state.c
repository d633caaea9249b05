#include "render/state/state.h"

enum { MOST_DECORATED = 100 };

bool ball_is_in_impact(const RenderState *state, size_t ball)
{
    return state->impact && impact_involves(state->impact, ball);
}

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
