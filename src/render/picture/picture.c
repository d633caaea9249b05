#include "render/picture/picture.h"

void picture_line(const Picture *picture, Vec from, Vec to, Stroke stroke, Colour colour)
{
    canvas_line(&picture->canvas, picture_place(picture, from), picture_place(picture, to), stroke,
                colour);
}

void picture_path(const Picture *picture, const Vec *points, size_t count, bool is_closed,
                  Stroke stroke, Colour colour)
{
    for (size_t i = 0; i + !is_closed < count; i++)
        picture_line(picture, points[i], points[(i + 1) % count], stroke, colour);
}

void picture_right_angle(const Picture *picture, Vec corner, Vec a, Vec b, Stroke stroke,
                         Colour colour)
{
    const Vec points[] = {carom_add(corner, a), carom_add(corner, carom_add(a, b)),
                          carom_add(corner, b)};
    picture_path(picture, points, COUNT_OF(points), false, stroke, colour);
}

void picture_ring(const Picture *picture, Vec centre, double radius, Stroke stroke, Colour colour)
{
    canvas_ring(&picture->canvas, picture_place(picture, centre), radius * picture->scale, stroke,
                colour);
}

void picture_tag(Picture *picture, const char *text, Pen pen, Vec point, Vec direction,
                 double radius)
{
    tags_add(&picture->tags, text, pen, picture_place(picture, point), flip_y(direction),
             radius * picture->scale);
}

Vec picture_past(const Picture *picture, const Trace *trace, double index, size_t ball)
{
    const Scene *scene = picture->scene;
    const Sample *sample = trace_sample(trace, index);
    const bool has_all = sample && sample->ball_count <= TRACE_BALLS;
    /* Only if balls have been added since, and none removed, do the others keep their indices. */
    if (!sample || ball >= sample->ball_count || (!has_all && sample->focus != ball) ||
        scene->ball_count - sample->ball_count !=
            scene->last_number[OBJECT_BALL] - sample->last_number)
        return (Vec){NAN, NAN};
    const Vec in_focus = {sample->values[PLOT_X], sample->values[PLOT_Y]};
    return carom_add(has_all ? sample->positions[ball] : in_focus,
                     carom_sub(picture->origin, sample->origin));
}

static void draw_arrows(Picture *picture)
{
    marks_draw(picture, MARKS_ARROWS);
    balls_draw_arrows(picture);
}

/* From the back to the front. Only a solid body can have an arrow on it and keep its shape. */
static void draw_shapes(Picture *picture)
{
    const Scene *scene = picture->scene;
    const bool is_solid = picture->canvas.raster != NULL;
    marks_draw(picture, MARKS_SHADED);
    for (size_t i = 0; i < scene->fields.count; i++)
        field_draw(picture, &scene->fields.items[i]);
    marks_draw(picture, MARKS_LINES);
    overlays_draw(picture, false);
    balls_draw(picture, true); /* the specks, which would otherwise recolour the walls */
    for (size_t i = 0; i < scene->links.count; i++)
        link_draw(picture, &scene->links.items[i]);
    if (!is_solid)
        draw_arrows(picture);
    for (size_t i = 0; i < scene->walls.count; i++)
        if (wall_stands(&scene->walls.items[i], model_time(picture->model)))
            wall_draw(picture, &scene->walls.items[i]);
    balls_draw(picture, false);
    overlays_draw(picture, true);
    canvas_finish(&picture->canvas);
    if (is_solid)
        draw_arrows(picture);
}

void picture_draw(Screen *screen, const Camera *camera, const RenderState *state)
{
    const Area area = camera->area;
    if (area.width <= 0 || area.height <= 0)
        return;
    Picture picture = {state, state->model, state->scene, camera, .scale = camera->scale};
    picture.canvas = canvas_begin(screen, area, state->glyphs);
    picture.origin = trace_origin(state->trace, state->model);
    balls_add_labels(&picture);
    apparatus_add_labels(&picture);
    draw_shapes(&picture);
    Area room = {area.left + 6, area.top, area.width - 6, area.height}; /* clear of the y axis */
    for (const Line *line = picture.captions.items; line != ARRAY_END(picture.captions); line++) {
        const int rows =
            screen_paragraph(screen, room, line->text, (Pen){COLOUR_UNSET, STYLE_ON_TOP});
        room.top += rows;
        room.height -= rows;
    }
    ARRAY_FREE(picture.captions);
    tags_draw(&picture.tags, &picture.canvas);
    if (state->numbers_walls)
        apparatus_draw_numbers(&picture);
}
