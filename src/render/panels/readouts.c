#include "render/panels/readouts.h"

#include "base/number.h"
#include "base/unicode.h"
#include "render/panels/rows.h"
#include "render/subject/wording.h"

static Line vector(Vec v, const char *unit, int room)
{
    for (int digits = ROW_DIGITS;; digits--) {
        const Line line = line_of("(%s, %s) %s", number_brief(v.x, digits).text,
                                  number_brief(v.y, digits).text, unit);
        if (digits == 1 || utf8_width(line.text) <= room)
            return line;
    }
}

static Line reading(const Readings *readings, Quantity quantity)
{
    return row_scalar(readings->of[quantity], QUANTITY_TYPES[quantity].unit);
}

static void put_reading(Screen *screen, Area *area, const Readings *readings, Quantity quantity)
{
    row_put(screen, area, QUANTITY_TYPES[quantity].name, reading(readings, quantity));
}

static void put_vector(Screen *screen, Area *area, const char *label, const Readings *readings,
                       Quantity x, Quantity y)
{
    const Vec v = {readings->of[x], readings->of[y]};
    row_put(screen, area, label, vector(v, QUANTITY_TYPES[x].unit, area->width - ROW_SHORT_LABEL));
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
        row_put(screen, &area, "a", line_of("?"));
    } else {
        put_vector(screen, &area, "a", &ball, QUANTITY_AX, QUANTITY_AY);
        row_put(screen, &area, "size of a", reading(&ball, QUANTITY_ACCELERATION));
    }
    put_vector(screen, &area, "p", &ball, QUANTITY_PX, QUANTITY_PY);
    row_put(screen, &area, "speed",
            ball.of[QUANTITY_SPEED] == 0
                ? reading(&ball, QUANTITY_SPEED)
                : line_of("%s  %s", reading(&ball, QUANTITY_SPEED).text,
                          angle_text(screen, ball.of[QUANTITY_ANGLE]).text));
    put_reading(screen, &area, &ball, QUANTITY_KINETIC);
    row_put(screen, &area, "m",
            line_of("%s   r %s", reading(&ball, QUANTITY_M).text, reading(&ball, QUANTITY_R).text));
}

int readout_totals_rows(const Subject *subject)
{
    return 8 + (scales_tidy(&subject->scales, subject->totals.work, "J") != 0) +
           (scales_tidy(&subject->scales, subject->totals.heat, "J") != 0);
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
    row_put(screen, &area, "their sum",
            row_scalar(scales_tidy(&subject->scales,
                                   scene->of[QUANTITY_MECHANICAL] + scene->of[QUANTITY_LOST], "J"),
                       "J"));
    if (scene->of[QUANTITY_WORK] != 0)
        put_reading(screen, &area, scene, QUANTITY_WORK);
    if (scene->of[QUANTITY_HEAT] != 0)
        put_reading(screen, &area, scene, QUANTITY_HEAT);
    put_vector(screen, &area, "p", scene, QUANTITY_PX, QUANTITY_PY);
    row_put(screen, &area, "impacts", line_of("%.0f", scene->of[QUANTITY_IMPACTS]));
}
