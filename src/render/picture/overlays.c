#include "render/picture/overlays.h"

#include "render/picture/backdrop.h"
#include "render/picture/markers.h"
#include "render/subject/wording.h"

static Line strobe_legend(const Scene *scene, const Trace *trace)
{
    return line_of("A strobe mark is left every %s.",
                   time_brief(backdrop_strobe_interval(trace)).text);
}

static Line exact_legend(const Scene *scene, const Trace *trace)
{
    return line_of(scene->settings.integrator == CAROM_EXACT
                       ? "This is the exact engine already; i picks a stepped one."
                       : "E is the exact motion.");
}

static void draw_axes(Picture *picture)
{
    backdrop_origin_lines(picture);
    backdrop_rulers(picture);
}

/* At one depth, later rows lie over earlier ones. Those with nothing to draw here are read where
 * the arrows and the graphs are made. */
static const Overlay OVERLAYS[] = {
    {SHOW_AXES, .text = "The axes are shown.", .draw[DEPTH_BEHIND] = draw_axes},
    {SHOW_TRAILS, .text = "The balls leave trails.", .uses_trace = true,
     .draw[DEPTH_BEHIND] = backdrop_trails},
    {SHOW_STROBE, .uses_trace = true, .draw[DEPTH_BEHIND] = backdrop_strobe,
     .legend = strobe_legend},
    {SHOW_ACCELERATION, .text = "The arrows marked a show acceleration."},
    {SHOW_VELOCITY, .text = "The arrows marked v show velocity."},
    {SHOW_MOMENTUM, .text = "The arrows marked p show momentum."},
    {SHOW_FORCES, .text = "The forces are shown."},
    {SHOW_COMPONENTS, .text = "The forces are resolved into components."},
    {SHOW_VALUES, .text = "Each arrow has its size beside it."},
    {SHOW_AREA,
     .text = "The area is shaded under the plot's first curve, and under the velocity graph."},
    {SHOW_CENTRE, .text = "The cross marks the centre of mass.",
     .draw[DEPTH_IN_FRONT] = marker_centre_of_mass},
    {SHOW_GEOMETRY, .text = "The collision test is shown.",
     .draw[DEPTH_IN_FRONT] = marker_collision_test},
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
