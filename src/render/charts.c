#include "render/charts.h"

#include "base/number.h"
#include "base/unicode.h"
#include "render/camera.h"
#include "render/captions.h"
#include "render/shapes.h"
#include "render/tags.h"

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
                line_of("S (%s, %s) kg m/s",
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

/* Two cells wide, from the foot of the canvas. */
static void draw_column(const Canvas *canvas, double left, double height)
{
    const double foot = canvas->area.top + canvas->area.height;
    const bool has_blocks = canvas->glyphs != GLYPHS_ASCII && canvas->screen->line_drawing;
    if (canvas->screen->figure)
        figure_add(canvas->screen->figure, area_bounds(canvas->area),
                   (FigureShape){FIGURE_BAR,
                                 STROKE_THIN,
                                 COLOUR_CYAN,
                                 {left + 0.1, foot - height},
                                 .to = {left + 1.9, foot}});
    for (int row = 0; row < height; row++) {
        const uint32_t eighths = (uint32_t)clamp(8 * (height - row) + 0.5, 1, 8);
        const uint32_t plain = eighths < 4 ? '.' : '#';
        for (int half = 0; half < 2; half++)
            canvas_mark(canvas, (Vec){left + half, foot - row - 0.5},
                        has_blocks ? UPPER_BLOCK + eighths : plain,
                        (Pen){COLOUR_CYAN, STYLE_SHAPE});
    }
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
    label_axis(screen, (Area){area.left, floor_row, area.width, 1}, (Line){"0"},
               line_of("%s", number_with_unit(bins * histogram.width, 3, "m/s").text),
               histogram.mean);

    double tallest = 0;
    for (int bin = 0; bin < bins; bin++)
        tallest = greater(tallest, 1.4 * histogram.expected[bin]);
    const Canvas canvas = canvas_of(screen, area, subject->glyphs);
    for (int bin = 0; bin < bins; bin++) {
        const double left = area.left + 2 * bin;
        draw_column(&canvas, left, lesser(histogram.counted[bin] / tallest, 1) * area.height);
        canvas_mark(
            &canvas,
            (Vec){left + 1, floor_row - 0.01 - histogram.expected[bin] / tallest * area.height},
            'o', (Pen){COLOUR_ORANGE, STYLE_BOLD});
    }
}

typedef struct {
    const char *name;
    double value;
    Colour colour;
    bool is_shown;
} Bar;

/* Its scale takes in all that the run has had, so that the bars can be compared from moment to
 * moment. */
void chart_energy(Screen *screen, Area frame, const Subject *subject)
{
    enum { NAME_WIDTH = 8, VALUE_WIDTH = 9 };
    const CaromTotals *totals = &subject->totals;
    const Scene *scene = subject->scene;
    const double uniform = totals->potential - totals->elastic - totals->attraction;
    bool has_springs = false;
    for (size_t i = 0; i < scene->links.count; i++)
        has_springs |= scene->links.items[i].stiffness > 0;
    const Bar bars[] = {
        {"kinetic", totals->kinetic, COLOUR_GREEN, true},
        {"height", uniform, COLOUR_BLUE, uniform != 0 || !vec_is_zero(scene->settings.gravity)},
        {"springs", totals->elastic, COLOUR_YELLOW, has_springs},
        {"attract", totals->attraction, COLOUR_CYAN, scene->settings.attraction > 0},
        {"lost", totals->lost, COLOUR_RED, true},
        {"work", totals->work, COLOUR_MAGENTA, true},
        {"heat", totals->heat, COLOUR_ORANGE, totals->heat != 0},
    };
    Area area = screen_card(screen, frame, "Energy");
    double low = subject->trace->least_energy;
    double high = subject->trace->most_energy;
    for (const Bar *bar = bars; bar < bars + COUNT_OF(bars); bar++) {
        low = lesser(low, bar->value);
        high = greater(high, bar->value);
    }
    const Canvas canvas = canvas_of(screen,
                                    (Area){area.left + NAME_WIDTH, area.top,
                                           area.width - NAME_WIDTH - VALUE_WIDTH, area.height},
                                    subject->glyphs);
    const double scale = high > low ? canvas.area.width / (high - low) : 0;
    const double zero = round(canvas.area.left - low * scale);
    for (const Bar *bar = bars; bar < bars + COUNT_OF(bars) && area.height > 0; bar++) {
        if (!bar->is_shown)
            continue;
        const NumberText text = scales_text(&subject->scales, bar->value, 4, "J");
        screen_text(screen, area.left, area.top, NAME_WIDTH, bar->name,
                    (Pen){bar->colour, STYLE_BOLD});
        canvas_bar(&canvas, area.top, zero, zero + bar->value * scale, bar->colour);
        screen_text(screen, area.left + area.width - utf8_width(text.text), area.top++, area.width,
                    text.text, PLAIN_PEN);
        area.height--;
    }
}
