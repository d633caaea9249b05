#include "render/picture/compose.h"

#include "render/picture/balls.h"
#include "render/picture/links.h"
#include "render/picture/marks.h"
#include "render/picture/overlays.h"
#include "render/picture/scenery.h"

static void draw_arrows(Picture *picture)
{
    marks_draw(picture, MARKS_ARROWS);
    arrows_draw(picture);
}

/* From the back to the front. Only a solid body can have an arrow on it and keep its shape. */
static void draw_shapes(Picture *picture)
{
    const bool is_solid = picture->canvas.raster != NULL;
    marks_draw(picture, MARKS_SHADED);
    fields_draw(picture);
    marks_draw(picture, MARKS_LINES);
    overlays_draw(picture, DEPTH_BEHIND);
    if (picture->state->has_scale_bar)
        backdrop_scale_bar(picture);
    backdrop_measurements(picture);
    const bool is_crowded = balls_draw_crowd(picture);
    links_draw(picture);
    if (!is_solid)
        draw_arrows(picture);
    /* A cell has one colour, and the specks of a gas would dye its walls. */
    if (!is_crowded)
        balls_draw_specks(picture);
    scenery_draw_walls(picture);
    balls_draw(picture);
    overlays_draw(picture, DEPTH_IN_FRONT);
    marker_impact(picture);
    canvas_finish(&picture->canvas);
    if (is_solid)
        draw_arrows(picture);
}

static void draw_text(Picture *picture)
{
    const Area area = picture->canvas.area;
    for (size_t i = 0; i < picture->caption_count; i++)
        canvas_text(&picture->canvas, (Vec){area.left + 6, area.top + (double)i},
                    line_of(" %s ", picture->captions[i].text).text,
                    (Pen){COLOUR_UNSET, STYLE_ON_TOP});
    tags_draw(&picture->tags, &picture->canvas);
    if (picture->state->numbers_walls)
        scenery_draw_numbers(picture);
}

void picture_draw(Screen *screen, const Camera *camera, const RenderState *state)
{
    if (camera->area.width <= 0 || camera->area.height <= 0)
        return;
    Picture picture = {state, camera, canvas_begin(screen, camera->area, state->glyphs),
                       .origin = trace_origin(state->trace, state->model)};
    labels_add(&picture);
    scenery_add_labels(&picture);
    draw_shapes(&picture);
    draw_text(&picture);
}
