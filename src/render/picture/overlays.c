#include "render/picture/overlays.h"

#include "base/number.h"
#include "render/picture/backdrop.h"
#include "render/picture/markers.h"

static Line strobe_legend(const Scene *scene, const Trace *trace)
{
    return line_of("Showing strobe: a mark every %s s.",
                   number_brief(backdrop_strobe_interval(trace), 3).text);
}

static Line exact_legend(const Scene *scene, const Trace *trace)
{
    return line_of(scene->settings.integrator == CAROM_EXACT
                       ? "This is the exact engine already; i picks a stepped one."
                       : "Showing exact: E is the exact motion.");
}

static Line area_legend(const Scene *scene, const Trace *trace)
{
    return line_of("Showing area: it is shaded under the first curve of the plot, and under the "
                   "velocity in the motion graphs.");
}

static Line values_legend(const Scene *scene, const Trace *trace)
{
    return line_of("Showing values: each arrow has its size beside it.");
}

static void draw_axes(Picture *picture)
{
    backdrop_origin_lines(picture);
    backdrop_rulers(picture);
}

/* At one depth, later rows lie over earlier ones. Those with nothing to draw here are read where
 * the arrows and the graphs are made. */
static const Overlay OVERLAYS[] = {
    {SHOW_AXES, .draw[DEPTH_BEHIND] = draw_axes},
    {SHOW_TRAILS, .uses_trace = true, .draw[DEPTH_BEHIND] = backdrop_trails},
    {SHOW_STROBE, .uses_trace = true, .draw[DEPTH_BEHIND] = backdrop_strobe,
     .legend = strobe_legend},
    {.show = SHOW_ACCELERATION},
    {.show = SHOW_VELOCITY},
    {.show = SHOW_MOMENTUM},
    {.show = SHOW_FORCES},
    {.show = SHOW_COMPONENTS},
    {SHOW_VALUES, .legend = values_legend},
    {SHOW_AREA, .legend = area_legend},
    {SHOW_CENTRE, .draw[DEPTH_IN_FRONT] = marker_centre_of_mass},
    {SHOW_GEOMETRY, .draw[DEPTH_IN_FRONT] = marker_collision_test},
    {SHOW_EXACT, .draw[DEPTH_IN_FRONT] = marker_exact_motion, .legend = exact_legend},
};

const Overlay *overlay_find(Show show)
{
    for (size_t i = 0; i < COUNT_OF(OVERLAYS); i++)
        if (OVERLAYS[i].show == show)
            return &OVERLAYS[i];
    return NULL;
}

void overlays_draw(Picture *picture, Depth depth)
{
    if (depth == DEPTH_IN_FRONT && picture->subject->scene->ball_count == 0)
        return; /* these are about a ball */
    for (size_t i = 0; i < COUNT_OF(OVERLAYS); i++)
        if (OVERLAYS[i].draw[depth] && is_shown(picture->subject->shown, OVERLAYS[i].show))
            OVERLAYS[i].draw[depth](picture);
}
