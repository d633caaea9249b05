#include "render/panels/charts.h"

#include "base/number.h"
#include "base/unicode.h"
#include "render/canvas/shapes.h"
#include "render/canvas/tags.h"
#include "render/screen/paragraph.h"
#include "render/subject/camera.h"
#include "render/subject/wording.h"

enum { MOST_MOMENTA = 12, MOST_BINS = 64 };

/* The two ends of the axis and, if there is room between them, the mean. */
static void label_axis(Screen *screen, Area row, Line left, Line right, double mean)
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
    screen_text(screen, area.left, area.top + area.height, area.width,
                line_of("sum (%s, %s) kg m/s",
                        number_brief(scales_tidy(&subject->scales, sum.x, "kg m/s"), 3).text,
                        number_brief(scales_tidy(&subject->scales, sum.y, "kg m/s"), 3).text)
                    .text,
                PLAIN_PEN);

    const Canvas canvas = canvas_of(screen, area, subject->glyphs);
    Tags tags = {.count = 0};
    const Camera camera =
        camera_fit(bounds, (Area){area.left + 2, area.top, area.width - 4, area.height - 1});
    /* The sum runs a row lower, so that it shows when all the momenta lie along one line. */
    const Vec lower = {0, 1};
    const Vec sum_tip = carom_add(camera_to_screen(&camera, sum), lower);
    canvas_line(&canvas, carom_add(camera_to_screen(&camera, (Vec){0, 0}), lower), sum_tip,
                STROKE_DOTTED, COLOUR_UNSET);
    tags_add(&tags, "sum", BOLD_PEN, sum_tip, (Vec){0, 1}, 0);
    Vec tail = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const Vec tip = carom_add(tail, momentum_of(subject, i));
        const Vec from = camera_to_screen(&camera, tail);
        const Vec to = camera_to_screen(&camera, tip);
        const SceneBall *entry = scene_ball(subject->scene, i);
        if (count > MOST_MOMENTA) {
            canvas_dot(&canvas, to, COLOUR_CYAN);
        } else if (!vec_equal(tail, tip)) {
            canvas_arrow(&canvas, from, to, ball_colour(entry, i));
            tags_add(&tags, short_name_of(subject->scene, i).text,
                     (Pen){ball_colour(entry, i), STYLE_BOLD}, rect_centre(rect_between(from, to)),
                     (Vec){0, -1}, 0);
        }
        tail = tip;
    }
    tags_draw(&tags, &canvas);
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
        mean_square += 2 * k_t / model_ball(subject->model, i).mass / (double)count;
    Histogram histogram = {.bins = bins, .width = 2.5 * sqrt(mean_square) / bins};
    size_t alike = 0;
    for (size_t i = 0; i < count; i++) {
        const CaromBall ball = model_ball(subject->model, i);
        histogram.counted[(int)clamp(carom_length(ball.velocity) / histogram.width, 0, bins - 1)]++;
        histogram.mean += carom_length(ball.velocity) / (double)count;
        alike++;
        if (model_ball(subject->model, i + 1).mass != ball.mass) {
            expect_maxwell(&histogram, ball.mass, (double)alike, k_t);
            alike = 0;
        }
    }
    return histogram;
}

void chart_histogram(Screen *screen, Area frame, const Subject *subject)
{
    Area area = screen_card(screen, frame, "Speeds, and Maxwell's curve");
    const int bins = (int)lesser(area.width / 2.0, MOST_BINS);
    if (subject->totals.kinetic <= 0 || bins < 1) {
        screen_paragraph(screen, area, "Nothing is moving.", PLAIN_PEN);
        return;
    }
    const Histogram histogram =
        count_speeds(subject, bins, subject->totals.kinetic / (double)subject->scene->ball_count);
    const int floor_row = area.top + --area.height;
    label_axis(screen, (Area){area.left, floor_row, area.width, 1}, (Line){"0"},
               line_of("%s", number_with_unit(bins * histogram.width, 3, "m/s").text),
               histogram.mean);

    double tallest = 0;
    for (int bin = 0; bin < bins; bin++)
        tallest = greater(tallest, 1.4 * histogram.expected[bin]);
    Canvas canvas = canvas_begin(screen, area, subject->glyphs);
    for (int bin = 0; bin < bins; bin++)
        canvas_rectangle(
            &canvas,
            (Rect){{area.left + 2 * bin,
                    floor_row - lesser(histogram.counted[bin] / tallest, 1) * area.height},
                   {area.left + 2 * bin + 2, floor_row}},
            COLOUR_CYAN);
    canvas_finish(&canvas);
    Vec last = {area.left, floor_row};
    for (int bin = 0; bin < bins; bin++) {
        const Vec next = {area.left + 2 * bin + 1,
                          floor_row - 0.01 - histogram.expected[bin] / tallest * area.height};
        if (canvas.glyphs == GLYPHS_ASCII)
            canvas_mark(&canvas, next, 'o', (Pen){COLOUR_ORANGE, STYLE_BOLD | STYLE_ON_TOP});
        else
            canvas_line(&canvas, last, next, STROKE_WALL, COLOUR_ORANGE);
        last = next;
    }
}
