#include "render/panels/pressure.h"

#include "base/number.h"
#include "render/panels/rows.h"
#include "render/screen/paragraph.h"
#include "render/subject/wording.h"
#include "scene/data/names.h"
#include "scene/model/chamber.h"

static Chamber measure_chamber(const Subject *subject)
{
    Vec centre = {0, 0};
    for (size_t i = 0; i < subject->scene->ball_count; i++)
        centre = carom_add_scaled(centre, model_ball(subject->model, i).position,
                                  1 / (double)subject->scene->ball_count);
    return chamber_around(subject->scene, subject->world, centre);
}

/* Whether the first two fills have chambers of their own, which then fit in the vessel together. */
static bool are_apart(const Subject *subject)
{
    return quantity_read(subject->model, (Reference){OBJECT_FILL, 1}, QUANTITY_AREA) +
               quantity_read(subject->model, (Reference){OBJECT_FILL, 2}, QUANTITY_AREA) <=
           1.001 * chamber_of_vessel(subject->scene, subject->world).area;
}

/* The oldest of the last `length` samples that the trace has, or NULL. */
static const Sample *oldest_sample(const Subject *subject, int length)
{
    const double latest = trace_index(subject->trace, carom_world_time(subject->world));
    const Sample *oldest = NULL;
    for (int age = length - 1; age >= 0 && !oldest; age--)
        oldest = trace_sample(subject->trace, latest - age);
    return oldest;
}

/* A gas on each side of a piston has its own, which the walls' impulses cannot tell apart. */
static void put_chambers(Screen *screen, Area frame, const Subject *subject)
{
    const Scene *scene = subject->scene;
    Area area = screen_card(screen, frame, "Pressure and area");
    for (size_t i = 0; i < scene->fills.count && area.height > 0; i++) {
        const Reference fill = {OBJECT_FILL, scene->fills.items[i].label.number};
        const double size = quantity_read(subject->model, fill, QUANTITY_AREA);
        const Line name =
            line_in_cells(names_called(scene, OBJECT_FILL, scene->fills.items[i].label).text, 6);
        screen_text(screen, area.left, area.top++, area.width,
                    (isnan(size) ? line_of("%s is not enclosed", name.text)
                                 : line_of("%s%s  %s", name.text,
                                           number_with_unit(quantity_read(subject->model, fill,
                                                                          QUANTITY_PRESSURE),
                                                            3, "N/m")
                                               .text,
                                           number_with_unit(size, 3, "m^2").text))
                        .text,
                    (Pen){scene->fills.items[i].label.colour, STYLE_PLAIN});
        area.height--;
    }
}

void pressure_draw(Screen *screen, Area frame, const Subject *subject)
{
    const Scene *scene = subject->scene;
    if (scene->fills.count > 1 && (scene->mover_count > 0 || are_apart(subject))) {
        put_chambers(screen, frame, subject);
        return;
    }
    const Chamber vessel = scene->mover_count + scene->piece_counts[NUMBERING_ARCS] > 0
                               ? measure_chamber(subject)
                               : chamber_of_vessel(subject->scene, subject->world);
    const double now = carom_world_time(subject->world);
    const Sample *oldest =
        oldest_sample(subject, scene->mover_count > 0 ? 2 * TRACE_RATE : TRACE_LENGTH);
    const double span = oldest ? now - trace_time(subject->trace, oldest->index) : 0;
    Area area = screen_card(
        screen, frame, line_of("Pressure over %s", time_brief(number_round(span, 2)).text).text);
    if (!(vessel.area > 0)) {
        screen_paragraph(screen, area, "It needs a box or a polygon around the balls.", PLAIN_PEN);
        return;
    }
    /* In two dimensions the kinetic energy is N k T. */
    const double ideal =
        (scene->fills.count == 1 && scene->mover_count > 0
             ? quantity_read(subject->model, (Reference){OBJECT_FILL, 1}, QUANTITY_KINETIC)
             : subject->totals.kinetic) /
        vessel.area;
    const bool measurable = oldest && span > 0;
    const double measured = measurable ? (subject->totals.wall_impulse - oldest->wall_impulse) /
                                             (span * vessel.perimeter)
                                       : 0;
    row_put(screen, &area, "measured",
            measurable ? row_scalar(measured, "N/m") : line_of("not yet"));
    row_put(screen, &area, "ideal gas", row_scalar(ideal, "N/m"));
    if (measurable && ideal > 0)
        row_put(screen, &area, "ratio", row_scalar(measured / ideal, ""));
}
