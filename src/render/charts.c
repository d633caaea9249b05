#include "render/charts.h"

#include "base/number.h"
#include "base/unicode.h"
#include "render/camera.h"
#include "render/shapes.h"

enum { MOST_MOMENTA = 12, MOST_BINS = 64 };

void chart_label_axis(Screen *screen, Area row, Line left, Line right, double mean)
{
    const Line middle = line_of("mean %s", number_brief(mean, 3).text);
    const int after_left = row.left + utf8_width(left.text);
    const int before_right = (int)greater(row.left + row.width - utf8_width(right.text), row.left);
    const int spare = before_right - after_left - utf8_width(middle.text);
    screen_text(screen, row.left, row.top, row.width, left.text, PLAIN_PEN);
    screen_text(screen, before_right, row.top, row.width, right.text, PLAIN_PEN);
    if (spare >= 2 && !isnan(mean))
        screen_text(screen, after_left + spare / 2, row.top, row.width, middle.text, BOLD_PEN);
}

static Vec momentum_of(const Subject *subject, size_t index)
{
    const CaromBall ball = subject_ball(subject, index);
    return carom_scale(ball.velocity, ball.mass);
}

void chart_momenta(Screen *screen, Area frame, const Subject *subject)
{
    Area area = screen_card(screen, frame, "Momenta, tip to tail");
    area.height--;
    const size_t count = subject->scene->ball_count;
    Rect bounds = {{0, 0}, {0, 0}};
    Vec sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        sum = carom_add(sum, momentum_of(subject, i));
        bounds = (Rect){rect_between(bounds.low, sum).low, rect_between(bounds.high, sum).high};
    }
    screen_text(
        screen, area.left, area.top + area.height, area.width,
        line_of("S (%s, %s) kg m/s", number_brief(sum.x, 3).text, number_brief(sum.y, 3).text).text,
        PLAIN_PEN);

    const Canvas canvas = {screen, area, subject->glyphs};
    const Camera camera =
        camera_fit(bounds, (Area){area.left + 2, area.top, area.width - 4, area.height - 1});
    /* The sum runs a row lower, so that it shows when all the momenta lie along one line. */
    const Vec lower = {0, 1};
    const Vec sum_tip = carom_add(camera_to_screen(&camera, sum), lower);
    canvas_line(&canvas, carom_add(camera_to_screen(&camera, (Vec){0, 0}), lower), sum_tip,
                STROKE_DOTTED, COLOUR_UNSET);
    canvas_mark(&canvas, sum_tip, 'S', BOLD_PEN);
    Vec tail = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const Vec tip = carom_add(tail, momentum_of(subject, i));
        const Vec from = camera_to_screen(&camera, tail);
        const Vec to = camera_to_screen(&camera, tip);
        const SceneBall *entry = scene_ball(subject->scene, i);
        if (count > MOST_MOMENTA) {
            canvas_dot(&canvas, to, COLOUR_CYAN);
        } else if (!vec_equal(tail, tip)) {
            canvas_arrow(&canvas, from, to, '\0', ball_colour(entry, i));
            canvas_text(&canvas, rect_centre(rect_between(from, to)),
                        short_name_of(subject->scene, i).text,
                        (Pen){ball_colour(entry, i), STYLE_BOLD});
        }
        tail = tip;
    }
}

typedef struct {
    int bins;
    double width; /* of a bin, in m/s */
    double mean;
    double counted[MOST_BINS], expected[MOST_BINS];
} Histogram;

/* In two dimensions, the share of balls faster than v is exp(-m v^2 / 2 k T). */
static void expect_maxwell(Histogram *histogram, double mass, double count, double k_t)
{
    for (int bin = 0; bin < histogram->bins; bin++)
        histogram->expected[bin] +=
            count * (exp(-mass * square(bin * histogram->width) / (2 * k_t)) -
                     exp(-mass * square((bin + 1) * histogram->width) / (2 * k_t)));
}

static Histogram count_speeds(const Subject *subject, int bins, double k_t)
{
    const size_t count = subject->scene->ball_count;
    double mean_square = 0; /* of the speed in equilibrium, which holds still while they mix */
    for (size_t i = 0; i < count; i++)
        mean_square += 2 * k_t / carom_world_ball(subject->world, i).mass / (double)count;
    Histogram histogram = {.bins = bins, .width = 2.5 * sqrt(mean_square) / bins};
    size_t alike = 0;
    for (size_t i = 0; i < count; i++) {
        const CaromBall ball = carom_world_ball(subject->world, i);
        histogram.counted[(int)clamp(carom_length(ball.velocity) / histogram.width, 0, bins - 1)]++;
        histogram.mean += carom_length(ball.velocity) / (double)count;
        alike++;
        if (carom_world_ball(subject->world, i + 1).mass != ball.mass) {
            expect_maxwell(&histogram, ball.mass, (double)alike, k_t);
            alike = 0;
        }
    }
    return histogram;
}

void chart_histogram(Screen *screen, Area frame, const Subject *subject)
{
    Area area = screen_card(screen, frame, "Speeds; o is Maxwell's law");
    const int bins = (int)lesser(area.width / 2.0, MOST_BINS);
    if (subject->totals.kinetic <= 0 || bins < 1) {
        screen_paragraph(screen, area, "Nothing is moving.", PLAIN_PEN);
        return;
    }
    const Histogram histogram =
        count_speeds(subject, bins, subject->totals.kinetic / (double)subject->scene->ball_count);
    const int floor_row = area.top + --area.height;
    chart_label_axis(screen, (Area){area.left, floor_row, area.width, 1}, (Line){"0"},
                     line_of("%s m/s", number_brief(bins * histogram.width, 3).text),
                     histogram.mean);

    double tallest = 0;
    for (int bin = 0; bin < bins; bin++)
        tallest = greater(tallest, 1.4 * histogram.expected[bin]);
    const Canvas canvas = {screen, area, subject->glyphs};
    const Pen pen = {COLOUR_CYAN, STYLE_PLAIN};
    for (int bin = 0; bin < bins; bin++) {
        const double left = area.left + 2 * bin;
        const double height = lesser(histogram.counted[bin] / tallest, 1) * area.height;
        for (int quarter = 0; quarter < 4 * height; quarter++) {
            for (int half = 0; half < 3; half++) {
                const Vec place = {left + 0.25 + 0.5 * half, floor_row - 0.125 - 0.25 * quarter};
                if (subject->glyphs == GLYPHS_ASCII)
                    canvas_mark(&canvas, place, quarter % 4 < 2 ? '.' : '#', pen);
                else
                    canvas_dot(&canvas, place, pen.colour);
            }
        }
        canvas_mark(
            &canvas,
            (Vec){left + 1, floor_row - 0.01 - histogram.expected[bin] / tallest * area.height},
            'o', (Pen){COLOUR_ORANGE, STYLE_BOLD});
    }
}
