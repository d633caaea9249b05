#include "render/overlays.h"

#include "base/number.h"

/* In a scene of more, only the ball in focus gets arrows or an exact twin. */
enum { MOST_DECORATED = 100 };

static bool is_decorated(const Subject *subject, size_t ball)
{
    return subject->scene->ball_count <= MOST_DECORATED || ball == focus_of(subject->selected);
}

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

void overlays_draw_arrows(const Picture *picture)
{
    const Subject *subject = picture->subject;
    const bool velocity = is_shown(subject->shown, SHOW_VELOCITY);
    const bool momentum = is_shown(subject->shown, SHOW_MOMENTUM);
    const bool acceleration = is_shown(subject->shown, SHOW_ACCELERATION);
    for (size_t i = 0; i < subject->scene->ball_count && (velocity || momentum || acceleration);
         i++) {
        if (!is_decorated(subject, i))
            continue;
        const CaromBall ball = subject_ball(subject, i);
        if (acceleration && !subject_is_hidden(subject, i))
            draw_arrow(picture, i, carom_scale(ball.acceleration, subject->arrows.acceleration),
                       'a', COLOUR_MAGENTA);
        if (velocity)
            draw_arrow(picture, i, carom_scale(ball.velocity, subject->arrows.velocity),
                       momentum || acceleration ? 'v' : '\0', COLOUR_GREEN);
        if (momentum)
            draw_arrow(picture, i, carom_scale(ball.velocity, ball.mass * subject->arrows.momentum),
                       'p', COLOUR_YELLOW);
    }
}

static void draw_centre_of_mass(const Picture *picture)
{
    Vec moment = {0, 0};
    double mass = 0;
    for (size_t i = 0; i < picture->subject->scene->ball_count; i++) {
        const CaromBall ball = carom_world_ball(picture->subject->world, i);
        moment = carom_add_scaled(moment, ball.position, ball.mass);
        mass += ball.mass;
    }
    canvas_mark(&picture->canvas, picture_place(picture, carom_div(moment, mass)), 'C',
                REVERSE_PEN);
}

/* False if no segment is standing. */
static bool find_nearest_segment(const Subject *subject, Vec point, Vec *start, Vec *end)
{
    const Scene *scene = subject->scene;
    double least = INFINITY;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        for (size_t i = 0; i < wall_segment_count(wall); i++) {
            const Vec a = wall_point(scene, wall, i);
            const Vec b = wall_point(scene, wall, i + 1);
            const double distance =
                carom_length(carom_sub(point, carom_nearest_on_segment(point, a, b)));
            if (distance < least && wall_stands(wall, carom_world_time(subject->world))) {
                least = distance;
                *start = a;
                *end = b;
            }
        }
    }
    return least < INFINITY;
}

static void draw_collision_test(Picture *picture)
{
    const Subject *subject = picture->subject;
    const CaromBall ball = carom_world_ball(subject->world, focus_of(subject->selected));
    Vec start = {0, 0};
    Vec end = {0, 0};
    if (!find_nearest_segment(subject, ball.position, &start, &end)) {
        picture_caption(picture, line_of("There is no wall to test against."));
        return;
    }
    const double along = carom_projection(ball.position, start, end);
    const bool inside = along >= 0 && along <= 1;
    const Vec projection = carom_add_scaled(start, carom_sub(end, start), along);
    const Vec nearest = carom_nearest_on_segment(ball.position, start, end);
    picture_line(picture, nearest, projection, STROKE_DOTTED, COLOUR_GRAY);
    picture_line(picture, ball.position, projection, STROKE_DOTTED, COLOUR_GRAY);
    picture_line(picture, ball.position, nearest, STROKE_SOLID, COLOUR_YELLOW);
    canvas_mark(&picture->canvas, picture_place(picture, projection), 'P', REVERSE_PEN);
    canvas_mark(&picture->canvas, picture_place(picture, nearest), 'N', REVERSE_PEN);

    const double distance = carom_length(carom_sub(ball.position, nearest));
    const char *sign = distance > ball.radius ? ">" : "<";
    const char *verdict = distance > ball.radius ? "clear" : "overlapping";
    if (fabs(distance - ball.radius) <= 1e-9 * ball.radius) {
        sign = "=";
        verdict = "touching";
    }
    picture_caption(picture,
                    line_of("Projection P at %s of the segment: %s", number_brief(along, 3).text,
                            inside ? "inside, so N, the nearest, is P"
                                   : "outside, so N, the nearest, is an end"));
    picture_caption(picture,
                    line_of("Distance to N %s m %s radius %s m: %s", number_brief(distance, 4).text,
                            sign, number_brief(ball.radius, 4).text, verdict));
}

/* In words, if it is nearly along an axis. */
static const char *direction_of(Vec v)
{
    if (fabs(v.y) > 10 * fabs(v.x))
        return v.y > 0 ? ", upward" : ", downward";
    if (fabs(v.x) > 10 * fabs(v.y))
        return v.x > 0 ? ", to the right" : ", to the left";
    return "";
}

static void draw_exact_motion(Picture *picture)
{
    const Subject *subject = picture->subject;
    Vec error = {0, 0};
    for (size_t i = 0; i < subject->scene->ball_count; i++) {
        const CaromBall exact = carom_world_ball(subject->exact, i);
        const Vec stepped = carom_world_ball(subject->world, i).position;
        if (i == focus_of(subject->selected))
            error = carom_sub(stepped, exact.position);
        if (!is_decorated(subject, i))
            continue;
        const Vec place = picture_place(picture, exact.position);
        canvas_ring(&picture->canvas, place, exact.radius * picture->camera->scale, STROKE_DOTTED,
                    COLOUR_UNSET);
        canvas_mark(&picture->canvas, place, 'E', BOLD_PEN);
    }
    picture_caption(picture,
                    line_of("E is the exact motion. The error of %s is %s m%s.",
                            name_of(subject->scene, CAROM_BALL, focus_of(subject->selected)).text,
                            number_brief(carom_length(error), 4).text, direction_of(error)));
}

void overlays_draw_in_front(Picture *picture)
{
    const Subject *subject = picture->subject;
    if (subject->scene->ball_count == 0)
        return;
    if (is_shown(subject->shown, SHOW_CENTRE))
        draw_centre_of_mass(picture);
    if (is_shown(subject->shown, SHOW_GEOMETRY))
        draw_collision_test(picture);
    if (subject->exact)
        draw_exact_motion(picture);
}

void overlays_mark_impact(Picture *picture)
{
    const CaromImpact *impact = picture->subject->impact;
    if (!impact)
        return;
    const double radius = carom_world_ball(picture->subject->world, impact->ball).radius;
    const double reach = 2 * radius + 4.5 / picture->camera->scale;
    const Vec contact = picture_place(picture, impact->point);
    const Vec tip = carom_add_scaled(impact->point, impact->normal, reach);
    picture_line(
        picture,
        carom_add_scaled(impact->point, impact->normal, reach - 3 / picture->camera->scale), tip,
        STROKE_DOTTED, COLOUR_UNSET);
    canvas_mark(&picture->canvas, picture_place(picture, tip), 'n', BOLD_PEN);
    canvas_mark(&picture->canvas, contact, 'X', REVERSE_PEN);
}
