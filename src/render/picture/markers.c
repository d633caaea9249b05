#include "render/picture/markers.h"

#include "base/number.h"
#include "render/subject/wording.h"

/* A gap below this share of the radius is rounding. */
static const double TOUCHING = 1e-9;

/* A point that shows even on a ball, and its name beside it. */
static void mark_point(Picture *picture, Vec point, const char *name, Vec way)
{
    const Canvas *canvas = &picture->canvas;
    const Vec place = picture_place(picture, point);
    canvas_record(canvas,
                  (FigureShape){FIGURE_DISC, STROKE_THIN, COLOUR_UNSET, place, .radius = 0.35});
    if (canvas->raster)
        raster_glyph(canvas->raster, place, '+', COLOUR_UNSET);
    else
        canvas_mark(canvas, place, '+',
                    (Pen){COLOUR_UNSET, STYLE_BOLD | STYLE_SHAPE | STYLE_ON_TOP});
    picture_tag(picture, name, COLOUR_UNSET, point, way);
}

void marker_centre_of_mass(Picture *picture)
{
    mark_point(picture, quantity_place(picture->subject->model, THE_CENTRE), "centre of mass",
               (Vec){0, -1});
}

/* False if no segment is standing. */
static bool find_nearest_segment(const Subject *subject, Vec point, Vec *start, Vec *end)
{
    const Scene *scene = subject->scene;
    double least = INFINITY;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        for (size_t i = 0; i < wall->piece_count; i++) {
            const Piece piece = piece_moved(*wall_piece(scene, wall, i),
                                            wall_motion(wall, subject->world).displacement);
            const double distance = piece_distance(&piece, point);
            if (piece.shape == SHAPE_SEGMENT && distance < least &&
                wall_stands(wall, carom_world_time(subject->world))) {
                least = distance;
                *start = piece.start;
                *end = piece.end;
            }
        }
    }
    return least < INFINITY;
}

void marker_collision_test(Picture *picture)
{
    const Subject *subject = picture->subject;
    const CaromBall ball = model_ball(subject->model, focus_of(subject->selected));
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
    picture_caption(
        picture,
        line_of(inside ? "The projection P is at %s of the wall, so P itself is nearest."
                       : "The projection P is at %s of the wall, so an end, N, is nearest.",
                number_brief(along, 3).text));
    picture_caption(picture, line_of(verdict, number_brief(distance, 4).text,
                                     number_brief(ball.radius, 4).text));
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

void marker_exact_motion(Picture *picture)
{
    const Subject *subject = picture->subject;
    if (!subject->exact)
        return;
    Vec error = {0, 0};
    for (size_t i = 0; i < subject->scene->ball_count; i++) {
        const CaromBall exact = model_ball(subject->exact, i);
        const Vec stepped = model_ball(subject->model, i).position;
        if (i == focus_of(subject->selected))
            error = carom_sub(stepped, exact.position);
        if (!subject_decorates(subject, i))
            continue;
        const Vec place = picture_place(picture, exact.position);
        canvas_ring(&picture->canvas, place, exact.radius * picture->camera->scale, STROKE_DOTTED,
                    COLOUR_UNSET);
        tags_add(&picture->tags, "E", BOLD_PEN, place, (Vec){0, 1},
                 exact.radius * picture->camera->scale);
    }
    picture_caption(picture,
                    line_of(error_caption(error),
                            name_of(subject->scene, CAROM_BALL, focus_of(subject->selected)).text,
                            number_brief(carom_length(error), 4).text));
}

void marker_impact(Picture *picture)
{
    const CaromImpact *impact = picture->subject->impact;
    if (!impact)
        return;
    const double reach =
        2 * model_ball(picture->subject->model, impact->ball).radius + 6 / picture->camera->scale;
    const Vec tip = carom_add_scaled(impact->point, impact->normal, reach);
    const bool is_level = fabs(impact->normal.y) < 0.5;
    picture_line(picture, impact->point, tip, STROKE_DASHED, COLOUR_GRAY);
    picture_tag(picture, "normal", COLOUR_GRAY, tip, is_level ? (Vec){0, 1} : impact->normal);
    mark_point(picture, impact->point, "contact",
               is_level ? (Vec){0, -1} : carom_perp(impact->normal));
}
