#include "render/readouts.h"

#include "base/number.h"
#include "base/unicode.h"
#include "render/charts.h"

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

static void put_vector(Screen *screen, Area *area, const char *label, Vec v, const char *unit)
{
    put_row(screen, area, label, vector(v, unit, area->width - SHORT_LABEL));
}

void readout_ball(Screen *screen, Area frame, const Subject *subject)
{
    if (subject->scene->ball_count == 0) {
        screen_card(screen, frame, "No ball");
        return;
    }
    const size_t index = focus_of(subject->selected);
    const CaromBall ball = subject_ball(subject, index);
    Area area = screen_card(screen, frame, name_of(subject->scene, CAROM_BALL, index).text);
    put_vector(screen, &area, "at", ball.position, "m");
    put_vector(screen, &area, "v", ball.velocity, "m/s");
    if (subject_is_hidden(subject, index)) {
        put_row(screen, &area, "a", line_of("?"));
    } else {
        put_vector(screen, &area, "a", ball.acceleration, "m/s^2");
        put_row(screen, &area, "size of a", scalar(carom_length(ball.acceleration), "m/s^2"));
    }
    put_vector(screen, &area, "p", carom_scale(ball.velocity, ball.mass), "kg m/s");
    put_row(screen, &area, "speed", scalar(carom_length(ball.velocity), "m/s"));
    put_row(screen, &area, "kinetic",
            scalar(ball.mass * carom_dot(ball.velocity, ball.velocity) / 2, "J"));
    put_row(screen, &area, "m",
            line_of("%s   r %s", scalar(ball.mass, "kg").text, scalar(ball.radius, "m").text));
}

void readout_totals(Screen *screen, Area frame, const Subject *subject)
{
    const CaromTotals *totals = &subject->totals;
    Area area = screen_card(screen, frame, "Totals");
    put_row(screen, &area, "kinetic", scalar(totals->kinetic, "J"));
    put_row(screen, &area, "potential", scalar(totals->potential, "J"));
    put_row(screen, &area, "lost", scalar(totals->lost, "J"));
    put_row(screen, &area, "their sum",
            scalar(totals->kinetic + totals->potential + totals->lost, "J"));
    put_vector(screen, &area, "p", totals->momentum, "kg m/s");
    put_row(screen, &area, "impacts", line_of("%.0f", (double)totals->impacts));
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

void readout_pressure(Screen *screen, Area frame, const Subject *subject)
{
    const Vessel vessel = measure_vessel(subject);
    const double now = carom_world_time(subject->world);
    const Sample *oldest = chart_oldest_sample(subject, TRACE_LENGTH);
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
    const double measured = measurable
                                ? (subject->totals.wall_impulse - oldest->totals.wall_impulse) /
                                      (span * vessel.wall_length)
                                : 0;
    put_row(screen, &area, "measured", measurable ? scalar(measured, "N/m") : line_of("not yet"));
    put_row(screen, &area, "ideal gas", scalar(ideal, "N/m"));
    if (measurable && ideal > 0)
        put_row(screen, &area, "ratio", scalar(measured / ideal, ""));
}
