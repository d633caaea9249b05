#include "render/picture/arrows.h"

#include "render/subject/vectors.h"

/* In columns. */
static const double SHORTEST = 0.25;

/* From the ball's rim, so that a short arrow is not lost inside it. A ball that is about to strike
 * has something in front of it, so its arrow comes up from behind. */
static void draw_arrow(Picture *picture, const Arrow *arrow)
{
    const CaromBall ball = model_ball(picture->subject->model, arrow->ball);
    const Vec way = carom_normalise(arrow->span);
    const bool is_in_view = canvas_locate(&picture->canvas, picture_place(picture, ball.position),
                                          &(int){0}, &(int){0});
    const bool is_drawn = carom_length(arrow->span) * picture->camera->scale >= SHORTEST;
    const double gap = picture->canvas.figure ? 0.1 : 0.3 + 0.5 * fabs(way.y);
    const Vec to_rim = carom_scale(way, greater(ball.radius, 0.5 / picture->camera->scale) +
                                            gap / picture->camera->scale);
    const double aside = arrow->is_component
                             ? 0
                             : arrow->offset * (picture->canvas.figure ? 1 : 2 + 2 * fabs(way.x)) /
                                   picture->camera->scale;
    const Vec tail =
        subject_is_hidden(picture->subject, arrow->ball)
            ? carom_sub(ball.position, carom_add(to_rim, arrow->span))
            : carom_add_scaled(carom_add(ball.position, to_rim), carom_perp(way), -aside);
    if (!is_drawn)
        return;
    const Vec head = picture_place(picture, carom_add(tail, arrow->span));
    canvas_styled_arrow(&picture->canvas, picture_place(picture, tail), head,
                        arrow->is_component ? STROKE_DASHED : STROKE_THIN, arrow->colour);
    const Rect bounds = area_bounds(picture->canvas.area);
    const Vec in_view = {clamp(head.x, bounds.low.x, bounds.high.x - 0.5),
                         clamp(head.y, bounds.low.y, bounds.high.y - 0.5)};
    if (*arrow->label && is_in_view)
        tags_add(&picture->tags, arrow->label,
                 (Pen){arrow->colour, arrow->is_component ? STYLE_PLAIN : STYLE_BOLD}, in_view,
                 (Vec){way.x, -way.y}, 0.5);
}

void arrows_draw(Picture *picture)
{
    ArrowList list;
    vectors_list(picture->subject, &list);
    for (size_t i = 0; i < list.count; i++)
        draw_arrow(picture, &list.items[i]);
}
