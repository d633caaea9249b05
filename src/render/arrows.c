#include "render/arrows.h"

/* From the ball's rim, so that a short arrow is not lost inside it. A ball that is about to strike
 * has something in front of it, so its arrow comes up from behind. */
static void draw_arrow(const Picture *picture, size_t index, Vec arrow, char letter, Colour colour)
{
    if (carom_length(arrow) * picture->camera->scale < 0.25)
        return;
    const CaromBall ball = carom_world_ball(picture->subject->world, index);
    const Vec to_rim =
        carom_scale(carom_normalise(arrow), ball.radius + 0.5 / picture->camera->scale);
    const Vec tail = subject_is_hidden(picture->subject, index)
                         ? carom_sub(ball.position, carom_add(to_rim, arrow))
                         : carom_add(ball.position, to_rim);
    canvas_arrow(&picture->canvas, picture_place(picture, tail),
                 picture_place(picture, carom_add(tail, arrow)), letter, colour);
}

static void draw_arrows(const Picture *picture, Vec (*arrow_of)(const Subject *, size_t),
                        char letter, Colour colour)
{
    for (size_t i = 0; i < picture->subject->scene->ball_count; i++)
        if (subject_decorates(picture->subject, i))
            draw_arrow(picture, i, arrow_of(picture->subject, i), letter, colour);
}

static Vec velocity_arrow(const Subject *subject, size_t ball)
{
    return carom_scale(subject_ball(subject, ball).velocity, subject->arrows.velocity);
}

static Vec momentum_arrow(const Subject *subject, size_t index)
{
    const CaromBall ball = subject_ball(subject, index);
    return carom_scale(ball.velocity, ball.mass * subject->arrows.momentum);
}

static Vec acceleration_arrow(const Subject *subject, size_t ball)
{
    const double scale = subject_is_hidden(subject, ball) ? 0 : subject->arrows.acceleration;
    return carom_scale(subject_ball(subject, ball).acceleration, scale);
}

void arrows_velocity(Picture *picture)
{
    const bool has_others =
        (picture->subject->shown & (show_bit(SHOW_MOMENTUM) | show_bit(SHOW_ACCELERATION))) != 0;
    draw_arrows(picture, velocity_arrow, has_others ? 'v' : '\0', COLOUR_GREEN);
}

void arrows_momentum(Picture *picture)
{
    draw_arrows(picture, momentum_arrow, 'p', COLOUR_YELLOW);
}

void arrows_acceleration(Picture *picture)
{
    draw_arrows(picture, acceleration_arrow, 'a', COLOUR_MAGENTA);
}
