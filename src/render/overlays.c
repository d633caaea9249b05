#include "render/overlays.h"

#include "base/number.h"
#include "render/arrows.h"
#include "render/backdrop.h"
#include "render/markers.h"

static Line strobe_legend(const Scene *scene, const Trace *trace)
{
    return line_of("Showing strobe: a + every %s s.",
                   number_brief(backdrop_strobe_interval(trace), 3).text);
}

static Line centre_legend(const Scene *scene, const Trace *trace)
{
    return line_of("Showing centre: C is the centre of mass.");
}

static Line exact_legend(const Scene *scene, const Trace *trace)
{
    return line_of(scene->settings.integrator == CAROM_EXACT
                       ? "This is the exact engine already; i picks a stepped one."
                       : "Showing exact: E is the exact motion.");
}

/* At one depth, later rows lie over earlier ones. */
static const Overlay OVERLAYS[] = {
    {SHOW_AXES,
     .draw =
         {[DEPTH_BEHIND_WALLS] = backdrop_origin_lines, [DEPTH_BEHIND_BALLS] = backdrop_rulers}},
    {SHOW_TRAILS, .uses_trace = true, .draw[DEPTH_BEHIND_WALLS] = backdrop_trails},
    {SHOW_STROBE, .uses_trace = true, .draw[DEPTH_BEHIND_WALLS] = backdrop_strobe,
     .legend = strobe_legend},
    {SHOW_ACCELERATION, .draw[DEPTH_BEHIND_BALLS] = arrows_acceleration},
    {SHOW_VELOCITY, .draw[DEPTH_BEHIND_BALLS] = arrows_velocity},
    {SHOW_MOMENTUM, .draw[DEPTH_BEHIND_BALLS] = arrows_momentum},
    {SHOW_FORCES, .draw[DEPTH_BEHIND_BALLS] = arrows_forces},
    {SHOW_CENTRE, .draw[DEPTH_IN_FRONT] = marker_centre_of_mass, .legend = centre_legend},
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
