#include "render/arrows.h"

#include "render/forces.h"

/* From the ball's rim, so that a short arrow is not lost inside it. A ball that is about to strike
 * has something in front of it, so its arrow comes up from behind. */
static void draw_arrow(Picture *picture, size_t index, Vec arrow, const char *label, Colour colour)
{
    if (carom_length(arrow) * picture->camera->scale < 0.25)
        return;
    const CaromBall ball = model_ball(picture->subject->model, index);
    const Vec way = carom_normalise(arrow);
    const Vec to_rim =
        carom_scale(way, ball.radius + (0.6 + 0.6 * fabs(way.y)) / picture->camera->scale);
    const Vec tail = subject_is_hidden(picture->subject, index)
                         ? carom_sub(ball.position, carom_add(to_rim, arrow))
                         : carom_add(ball.position, to_rim);
    const Vec head = canvas_arrow(&picture->canvas, picture_place(picture, tail),
                                  picture_place(picture, carom_add(tail, arrow)), colour);
    const Rect bounds = area_bounds(picture->canvas.area);
    const Vec in_view = {clamp(head.x, bounds.low.x, bounds.high.x - 0.5),
                         clamp(head.y, bounds.low.y, bounds.high.y - 0.5)};
    if (*label && canvas_locate(&picture->canvas, picture_place(picture, ball.position), &(int){0},
                                &(int){0}))
        tags_add(&picture->tags, label, (Pen){colour, STYLE_BOLD}, in_view, (Vec){way.x, -way.y},
                 0.5);
}

static void draw_arrows(Picture *picture, Vec (*arrow_of)(const Subject *, size_t),
                        const char *label, Colour colour)
{
    for (size_t i = 0; i < picture->subject->scene->ball_count; i++)
        if (subject_decorates(picture->subject, i))
            draw_arrow(picture, i, arrow_of(picture->subject, i), label, colour);
}

static Vec velocity_arrow(const Subject *subject, size_t ball)
{
    return carom_scale(subject_ball(subject, ball).velocity,
                       scales_velocity_arrow(&subject->scales));
}

static Vec momentum_arrow(const Subject *subject, size_t index)
{
    const CaromBall ball = subject_ball(subject, index);
    return carom_scale(ball.velocity,
                       0.8 * ball.mass * subject->scales.arrow / subject->scales.momentum);
}

static Vec acceleration_arrow(const Subject *subject, size_t ball)
{
    const bool is_drawn = !subject_is_hidden(subject, ball) && subject->scales.acceleration > 0;
    return carom_scale(subject_ball(subject, ball).acceleration,
                       is_drawn ? 0.6 * subject->scales.arrow / subject->scales.acceleration : 0);
}

void arrows_velocity(Picture *picture)
{
    const ShowSet others =
        show_bit(SHOW_MOMENTUM) | show_bit(SHOW_ACCELERATION) | show_bit(SHOW_FORCES);
    draw_arrows(picture, velocity_arrow, picture->subject->shown & others ? "v" : "", COLOUR_GREEN);
}

void arrows_momentum(Picture *picture)
{
    draw_arrows(picture, momentum_arrow, "p", COLOUR_YELLOW);
}

void arrows_acceleration(Picture *picture)
{
    draw_arrows(picture, acceleration_arrow, "a", COLOUR_MAGENTA);
}

/* Among a few balls each has its forces, unless one is selected. They share one scale, which gives
 * way only to a force that is larger than the scene led one to expect. */
void arrows_forces(Picture *picture)
{
    enum { FEW_BALLS = 4 };
    const Subject *subject = picture->subject;
    const bool draws_all = subject->selected == NO_BALL && subject->scene->ball_count <= FEW_BALLS;
    const size_t first = focus_of(subject->selected);
    const size_t count = draws_all ? subject->scene->ball_count : subject->scene->ball_count > 0;
    FreeBody bodies[FEW_BALLS];
    double largest = subject->scales.force;
    for (size_t i = 0; i < count; i++) {
        bodies[i] = forces_on(subject, first + i);
        largest = greater(largest, bodies[i].largest);
    }
    for (size_t i = 0; i < count; i++)
        for (const ShownForce *force = bodies[i].forces;
             force < bodies[i].forces + bodies[i].count && !subject_is_hidden(subject, first + i);
             force++)
            draw_arrow(picture, first + i,
                       carom_scale(force->force, 0.75 * subject->scales.arrow / largest),
                       force->symbol, force->colour);
}
