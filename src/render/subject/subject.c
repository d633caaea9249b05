#include "render/subject/subject.h"

enum { MOST_DECORATED = 100 };

bool subject_is_in_impact(const Subject *subject, size_t ball)
{
    return subject->impact && impact_involves(subject->impact, ball);
}

/* The ball's first impact of those whose outcome is hidden, or NULL. */
static const CaromImpact *hidden_impact(const Subject *subject, size_t ball)
{
    for (size_t i = 0; subject->impact && subject->hides_outcome &&
                       i < subject->impact_total - subject->impact_number;
         i++)
        if (impact_involves(&subject->impact[i], ball))
            return &subject->impact[i];
    return NULL;
}

bool subject_is_hidden(const Subject *subject, size_t ball)
{
    return hidden_impact(subject, ball) != NULL;
}

bool subject_decorates(const Subject *subject, size_t ball)
{
    return subject->scene->ball_count <= MOST_DECORATED || ball == focus_of(subject->selected);
}

CaromBall subject_ball(const Subject *subject, size_t index)
{
    CaromBall ball = model_ball(subject->model, index);
    const CaromImpact *impact = hidden_impact(subject, index);
    if (impact)
        ball.velocity = impact->before[index != impact->ball];
    return scales_tidy_ball(&subject->scales, ball);
}
