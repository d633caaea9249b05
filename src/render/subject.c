#include "render/subject.h"

#include "scene/fields.h"

enum { MOST_DECORATED = 100 };

static bool involves(const CaromImpact *impact, size_t ball)
{
    return ball == impact->ball || (impact->other_kind == CAROM_BALL && ball == impact->other);
}

bool subject_is_in_impact(const Subject *subject, size_t ball)
{
    return subject->impact && involves(subject->impact, ball);
}

/* The ball's first impact of those whose outcome is hidden, or NULL. */
static const CaromImpact *hidden_impact(const Subject *subject, size_t ball)
{
    for (size_t i = 0; subject->impact && subject->hides_outcome &&
                       i < subject->impact_total - subject->impact_number;
         i++)
        if (involves(&subject->impact[i], ball))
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
    CaromBall ball = carom_world_ball(subject->world, index);
    const CaromImpact *impact = hidden_impact(subject, index);
    if (impact)
        ball.velocity = impact->before[index != impact->ball];
    return scales_tidy_ball(&subject->scales, ball);
}

Line name_of(const Scene *scene, CaromKind kind, size_t index)
{
    const char *name = scene_name(scene, kind, index);
    return *name ? line_of("%s", name)
                 : line_of("%s %zu", KIND_NAMES[kind],
                           kind == CAROM_BALL ? scene_ball_number(scene, index) : index + 1);
}

Line short_name_of(const Scene *scene, size_t ball)
{
    const char *name = scene_name(scene, CAROM_BALL, ball);
    return *name ? line_of("%s", name) : line_of("%zu", scene_ball_number(scene, ball));
}

Colour ball_colour(const SceneBall *ball, size_t index)
{
    /* Neighbours in this order differ under every common kind of colour blindness. */
    static const Colour CYCLE[] = {COLOUR_CYAN,   COLOUR_ORANGE, COLOUR_GREEN, COLOUR_MAGENTA,
                                   COLOUR_YELLOW, COLOUR_BLUE,   COLOUR_RED};
    return ball->label.colour != COLOUR_UNSET
               ? ball->label.colour
               : CYCLE[(ball->label.number - 1 + index - ball->first) % COUNT_OF(CYCLE)];
}

Line time_text(double time, double dt)
{
    double decimals = greater(3, ceil(-log10(dt) - 1e-9));
    if (time != 0 && fabs(time) < 0.5 * pow(10, -decimals))
        decimals = ceil(-log10(fabs(time))) + 1;
    if (decimals > 7 || fabs(time) >= 1e9)
        return line_of("%.4e", time);
    return line_of("%.*f", (int)decimals, time);
}

Line angle_text(const Screen *screen, double angle)
{
    return line_of(screen->line_drawing ? "%s\u00b0" : "%sdeg",
                   number_brief(round(10 * angle) / 10, 4).text);
}
