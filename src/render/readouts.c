#include "render/readouts.h"

#include "base/number.h"
#include "base/unicode.h"
#include "scene/chamber.h"
#include "scene/names.h"

enum { SHORT_LABEL = 3, LONG_LABEL = 10, DIGITS = 4 };

/* Writes one row, and takes it off the top of the area. */
static void put_row(Screen *screen, Area *area, const char *label, Line value)
{
    const int width = utf8_width(label) < SHORT_LABEL ? SHORT_LABEL : LONG_LABEL;
    if (area->height-- > 0)
        screen_text(screen, area->left, area->top++, area->width,
                    line_of("%s%s", line_in_cells(label, width).text, value.text).text, PLAIN_PEN);
}

static Line scalar(double value, const char *unit)
{
    return line_of("%s", number_with_unit(value, DIGITS, unit).text);
}

static Line vector(Vec v, const char *unit, int room)
{
    for (int digits = DIGITS;; digits--) {
        const Line line = line_of("(%s, %s) %s", number_brief(v.x, digits).text,
                                  number_brief(v.y, digits).text, unit);
        if (digits == 1 || utf8_width(line.text) <= room)
            return line;
    }
}

static Line reading(const Readings *readings, Quantity quantity)
{
    return scalar(readings->of[quantity], QUANTITY_TYPES[quantity].unit);
}

static void put_reading(Screen *screen, Area *area, const Readings *readings, Quantity quantity)
{
    put_row(screen, area, QUANTITY_TYPES[quantity].name, reading(readings, quantity));
}

static void put_vector(Screen *screen, Area *area, const char *label, const Readings *readings,
                       Quantity x, Quantity y)
{
    const Vec v = {readings->of[x], readings->of[y]};
    put_row(screen, area, label, vector(v, QUANTITY_TYPES[x].unit, area->width - SHORT_LABEL));
}

void readout_ball(Screen *screen, Area frame, const Subject *subject)
{
    if (subject->scene->ball_count == 0) {
        screen_card(screen, frame, "No ball");
        return;
    }
    const size_t index = focus_of(subject->selected);
    const Readings ball = readings_of_ball(subject_ball(subject, index));
    Area area = screen_card(screen, frame, name_of(subject->scene, CAROM_BALL, index).text);
    put_vector(screen, &area, "at", &ball, QUANTITY_X, QUANTITY_Y);
    put_vector(screen, &area, "v", &ball, QUANTITY_VX, QUANTITY_VY);
    if (subject_is_hidden(subject, index)) {
        put_row(screen, &area, "a", line_of("?"));
    } else {
        put_vector(screen, &area, "a", &ball, QUANTITY_AX, QUANTITY_AY);
        put_row(screen, &area, "size of a", reading(&ball, QUANTITY_ACCELERATION));
    }
    put_vector(screen, &area, "p", &ball, QUANTITY_PX, QUANTITY_PY);
    put_row(screen, &area, "speed",
            ball.of[QUANTITY_SPEED] == 0
                ? reading(&ball, QUANTITY_SPEED)
                : line_of("%s  %s", reading(&ball, QUANTITY_SPEED).text,
                          angle_text(screen, ball.of[QUANTITY_ANGLE]).text));
    put_reading(screen, &area, &ball, QUANTITY_KINETIC);
    put_row(screen, &area, "m",
            line_of("%s   r %s", reading(&ball, QUANTITY_M).text, reading(&ball, QUANTITY_R).text));
}

void readout_totals(Screen *screen, Area frame, const Subject *subject)
{
    Readings tidy = subject->readings;
    for (size_t i = 0; i < QUANTITIES; i++)
        tidy.of[i] = scales_tidy(&subject->scales, tidy.of[i], QUANTITY_TYPES[i].unit);
    const Readings *scene = &tidy;
    Area area = screen_card(screen, frame, "Totals");
    put_reading(screen, &area, scene, QUANTITY_KINETIC);
    put_reading(screen, &area, scene, QUANTITY_POTENTIAL);
    put_reading(screen, &area, scene, QUANTITY_LOST);
    put_row(screen, &area, "their sum",
            scalar(scales_tidy(&subject->scales,
                               scene->of[QUANTITY_MECHANICAL] + scene->of[QUANTITY_LOST], "J"),
                   "J"));
    if (scene->of[QUANTITY_WORK] != 0)
        put_reading(screen, &area, scene, QUANTITY_WORK);
    if (scene->of[QUANTITY_HEAT] != 0)
        put_reading(screen, &area, scene, QUANTITY_HEAT);
    put_vector(screen, &area, "p", scene, QUANTITY_PX, QUANTITY_PY);
    put_row(screen, &area, "impacts", line_of("%.0f", scene->of[QUANTITY_IMPACTS]));
}

typedef struct {
    double area;        /* of the largest closed wall */
    double wall_length; /* that the gas presses on: both sides of any other wall */
} Vessel;

static Vessel measure_vessel(const Subject *subject)
{
    const Scene *scene = subject->scene;
    double perimeter = 0;
    Vessel vessel = {0, 0};
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        const Vec first = wall_piece(scene, wall, 0)->start;
        double length = 0;
        double area = 0;
        for (size_t i = 0;
             i < wall->piece_count && wall_stands(wall, carom_world_time(subject->world)); i++) {
            const Vec a = carom_sub(wall_piece(scene, wall, i)->start, first);
            const Vec b = carom_sub(wall_piece(scene, wall, i)->end, first);
            length += carom_length(carom_sub(b, a));
            area += carom_cross(a, b) / 2;
        }
        vessel.wall_length += 2 * length;
        if (wall_is_closed(wall) && fabs(area) > vessel.area) {
            vessel.area = fabs(area);
            perimeter = length;
        }
    }
    vessel.wall_length -= perimeter;
    return vessel;
}

static Vessel measure_chamber(const Subject *subject)
{
    Vec centre = {0, 0};
    for (size_t i = 0; i < subject->scene->ball_count; i++)
        centre = carom_add_scaled(centre, carom_world_ball(subject->world, i).position,
                                  1 / (double)subject->scene->ball_count);
    const Chamber chamber = chamber_around(subject->scene, subject->world, centre);
    return (Vessel){chamber.area, chamber.perimeter};
}

/* Whether the first two fills have chambers of their own, which then fit in the vessel together. */
static bool are_apart(const Subject *subject)
{
    return quantity_read(subject->model, (Reference){OBJECT_FILL, 1}, QUANTITY_AREA) +
               quantity_read(subject->model, (Reference){OBJECT_FILL, 2}, QUANTITY_AREA) <=
           1.001 * measure_vessel(subject).area;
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

void readout_pressure(Screen *screen, Area frame, const Subject *subject)
{
    const Scene *scene = subject->scene;
    if (scene->fills.count > 1 && (scene->mover_count > 0 || are_apart(subject))) {
        put_chambers(screen, frame, subject);
        return;
    }
    const Vessel vessel = scene->mover_count + scene->piece_counts[NUMBERING_ARCS] > 0
                              ? measure_chamber(subject)
                              : measure_vessel(subject);
    const double now = carom_world_time(subject->world);
    const Sample *oldest =
        oldest_sample(subject, scene->mover_count > 0 ? 2 * TRACE_RATE : TRACE_LENGTH);
    const double span = oldest ? now - trace_time(subject->trace, oldest->index) : 0;
    Area area =
        screen_card(screen, frame, line_of("Pressure over %s s", number_brief(span, 2).text).text);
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
                                             (span * vessel.wall_length)
                                       : 0;
    put_row(screen, &area, "measured", measurable ? scalar(measured, "N/m") : line_of("not yet"));
    put_row(screen, &area, "ideal gas", scalar(ideal, "N/m"));
    if (measurable && ideal > 0)
        put_row(screen, &area, "ratio", scalar(measured / ideal, ""));
}
