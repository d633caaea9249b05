#include "render/readouts.h"

#include "base/number.h"
#include "base/unicode.h"

enum { SHORT_LABEL = 3, LONG_LABEL = 10, DIGITS = 4 };

/* Writes one row, and takes it off the top of the area. */
static void put_row(Screen *screen, Area *area, const char *label, Line value)
{
    const int width = utf8_width(label) < SHORT_LABEL ? SHORT_LABEL : LONG_LABEL;
    screen_text(screen, area->left, area->top++, area->width,
                line_of("%s%s", line_in_cells(label, width).text, value.text).text, PLAIN_PEN);
}

static Line scalar(double value, const char *unit)
{
    return line_of("%s %s", number_brief(value, DIGITS).text, unit);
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
    put_reading(screen, &area, &ball, QUANTITY_SPEED);
    put_reading(screen, &area, &ball, QUANTITY_KINETIC);
    put_row(screen, &area, "m",
            line_of("%s   r %s", reading(&ball, QUANTITY_M).text, reading(&ball, QUANTITY_R).text));
}

void readout_totals(Screen *screen, Area frame, const Subject *subject)
{
    const Readings *scene = &subject->readings;
    const double work = scene->of[QUANTITY_WORK];
    Area area = screen_card(screen, frame, "Totals");
    put_reading(screen, &area, scene, QUANTITY_KINETIC);
    put_reading(screen, &area, scene, QUANTITY_POTENTIAL);
    put_reading(screen, &area, scene, QUANTITY_LOST);
    put_row(screen, &area, "their sum",
            scalar(scene->of[QUANTITY_MECHANICAL] + scene->of[QUANTITY_LOST], "J"));
    if (work != 0)
        put_reading(screen, &area, scene, QUANTITY_WORK);
    put_vector(screen, &area, "p", scene, QUANTITY_PX, QUANTITY_PY);
    if (area.top < frame.top + frame.height - 1)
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

/* The oldest of the last `length` samples that the trace has, or NULL. */
static const Sample *oldest_sample(const Subject *subject, int length)
{
    const double latest = trace_index(subject->trace, carom_world_time(subject->world));
    const Sample *oldest = NULL;
    for (int age = length - 1; age >= 0 && !oldest; age--)
        oldest = trace_sample(subject->trace, latest - age);
    return oldest;
}

void readout_pressure(Screen *screen, Area frame, const Subject *subject)
{
    const Vessel vessel = measure_vessel(subject);
    const double now = carom_world_time(subject->world);
    const Sample *oldest = oldest_sample(subject, TRACE_LENGTH);
    const double span = oldest ? now - trace_time(subject->trace, oldest->index) : 0;
    Area area =
        screen_card(screen, frame, line_of("Pressure over %s s", number_brief(span, 2).text).text);
    if (vessel.area == 0) {
        screen_paragraph(screen, area, "It needs a box or a polygon around the balls.", PLAIN_PEN);
        return;
    }
    /* In two dimensions the kinetic energy is N k T. */
    const double ideal = subject->totals.kinetic / vessel.area;
    const bool measurable = oldest && span > 0;
    const double measured = measurable ? (subject->totals.wall_impulse - oldest->wall_impulse) /
                                             (span * vessel.wall_length)
                                       : 0;
    put_row(screen, &area, "measured", measurable ? scalar(measured, "N/m") : line_of("not yet"));
    put_row(screen, &area, "ideal gas", scalar(ideal, "N/m"));
    if (measurable && ideal > 0)
        put_row(screen, &area, "ratio", scalar(measured / ideal, ""));
}
