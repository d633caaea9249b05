/* The panels that are drawings. */
#include "base/unicode.h"
#include "render/canvas/canvas.h"
#include "render/panels/panels.h"
#include "render/state/state.h"
#include "render/state/vectors.h"
#include "render/state/wording.h"

enum { MOST_MOMENTA = 12, MOST_BINS = 64 };

/* The two ends of the axis and, if there is room between them, the mean. */
static void label_axis(Screen *screen, Area row, NumberText right, double mean)
{
    const Line middle = line_of("mean %s", number_in_powers(mean, 3).text);
    const int after_left = screen_text(screen, row.left, row.top, row.width, "0", PLAIN_PEN);
    const int spare = row.width - after_left -
                      screen_text_right(screen, row, right.text, PLAIN_PEN) -
                      utf8_width(middle.text);
    if (spare >= 2 && !isnan(mean))
        screen_text(screen, row.left + after_left + spare / 2, row.top, row.width, middle.text,
                    BOLD_PEN);
}

static Vec momentum_of(const RenderState *state, size_t index)
{
    const CaromBall ball = ball_as_shown(state, index);
    return carom_scale(ball.velocity, ball.mass);
}

void draw_momenta(Screen *screen, Area frame, const RenderState *state)
{
    Area area = screen_card(screen, frame, "Momenta, tip to tail");
    area.height--;
    const size_t count = state->scene->ball_count;
    Rect bounds = {{0, 0}, {0, 0}};
    Vec sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        sum = carom_add(sum, momentum_of(state, i));
        rect_take_in(&bounds, sum, 0);
    }
    const Line total =
        line_of("sum (%s, %s) kg m/s",
                number_in_powers(scales_tidy(&state->scales, sum.x, "kg m/s"), 3).text,
                number_in_powers(scales_tidy(&state->scales, sum.y, "kg m/s"), 3).text);
    screen_text(screen, area.left, area.top + area.height, area.width, total.text, PLAIN_PEN);

    const Canvas canvas = canvas_of(screen, area, state->glyphs);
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
        const Vec tip = carom_add(tail, momentum_of(state, i));
        const Vec from = camera_to_screen(&camera, tail);
        const Vec to = camera_to_screen(&camera, tip);
        const SceneBall *entry = scene_ball(state->scene, i);
        if (count > MOST_MOMENTA) {
            canvas_dot(&canvas, to, COLOUR_CYAN);
        } else if (!vec_equal(tail, tip)) {
            canvas_arrow(&canvas, from, to, ball_colour(entry, i));
            tags_add(&tags, short_name_of(state->scene, i).text,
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

static Histogram count_speeds(const RenderState *state, int bins, double k_t)
{
    const size_t count = state->scene->ball_count;
    double mean_square = 0; /* of the speed in equilibrium, which holds still while they mix */
    for (size_t i = 0; i < count; i++)
        mean_square += 2 * k_t / model_ball(state->model, i).mass / (double)count;
    Histogram histogram = {.bins = bins, .width = 2.5 * sqrt(mean_square) / bins};
    size_t alike = 0;
    for (size_t i = 0; i < count; i++) {
        const CaromBall ball = model_ball(state->model, i);
        histogram.counted[(int)clamp(carom_length(ball.velocity) / histogram.width, 0, bins - 1)]++;
        histogram.mean += carom_length(ball.velocity) / (double)count;
        alike++;
        if (model_ball(state->model, i + 1).mass != ball.mass) {
            expect_maxwell(&histogram, ball.mass, (double)alike, k_t);
            alike = 0;
        }
    }
    return histogram;
}

void draw_histogram(Screen *screen, Area frame, const RenderState *state)
{
    Area area = screen_card(screen, frame, "Speeds, and Maxwell's curve");
    const int bins = (int)lesser(area.width / 2.0, MOST_BINS);
    if (state->totals.kinetic <= 0 || bins < 1) {
        screen_paragraph(screen, area, "Nothing is moving.", PLAIN_PEN);
        return;
    }
    const Histogram histogram =
        count_speeds(state, bins, state->totals.kinetic / (double)state->scene->ball_count);
    const int floor_row = area.top + --area.height;
    label_axis(screen, (Area){area.left, floor_row, area.width, 1},
               number_with_unit(bins * histogram.width, 3, "m/s"), histogram.mean);

    double tallest = 0;
    for (int bin = 0; bin < bins; bin++)
        tallest = greater(tallest, 1.4 * histogram.expected[bin]);
    Canvas canvas = canvas_begin(screen, area, state->glyphs);
    for (int bin = 0; bin < bins; bin++) {
        const Vec corner = {area.left + 2 * bin,
                            floor_row - lesser(histogram.counted[bin] / tallest, 1) * area.height};
        canvas_rectangle(&canvas, (Rect){corner, {corner.x + 2, floor_row}}, COLOUR_CYAN);
    }
    Vec last = {area.left, floor_row};
    for (int bin = 0; bin < bins; bin++) {
        const Vec next = {area.left + 2 * bin + 1,
                          floor_row - 0.01 - histogram.expected[bin] / tallest * area.height};
        if (canvas.glyphs == GLYPHS_ASCII)
            canvas_mark(&canvas, next, 'o', (Pen){COLOUR_ORANGE, STYLE_BOLD | STYLE_ON_TOP});
        else if (canvas.raster && !canvas.figure) /* a line would be lost behind the bars */
            canvas_ball(&canvas, next, 0, COLOUR_ORANGE);
        else
            canvas_line(&canvas, last, next, STROKE_CURVE, COLOUR_ORANGE);
        last = next;
    }
    canvas_finish(&canvas);
}

enum { NAME_WIDTH = 10, VALUE_WIDTH = 10, MOST_BARS = 9 };

typedef struct {
    const char *name;
    double value;
    Colour colour;
    bool is_shown;
} Bar;

/* Which bars there are follows from the scene, so that they hold still. Returns how many. */
static size_t list_bars(const RenderState *state, Bar shown[static MOST_BARS])
{
    const CaromTotals *totals = &state->totals;
    const Scene *scene = state->scene;
    bool has_gravity = !vec_is_zero(scene->settings.gravity) || scene->settings.attraction > 0;
    bool has_springs = false;
    bool has_charges = false;
    bool has_potentials = false;
    for (size_t i = 0; i < scene->links.count; i++)
        has_springs |= scene->links.items[i].def.stiffness > 0;
    for (size_t i = 0; i < scene->balls.count; i++) {
        has_gravity |= !vec_is_zero(scene->balls.items[i].def.acceleration);
        has_charges |= scene->balls.items[i].forces.charge != 0 && scene->settings.coulomb > 0;
        has_potentials |= scene->balls.items[i].forces.potential_formula != 0;
    }
    /* The thermal energy of a gas between hot walls is the kinetic energy of its balls. */
    const bool is_gas = state->trace->has_heat && totals->lost == 0;
    const Bar bars[MOST_BARS] = {
        {"kinetic", totals->kinetic, COLOUR_GREEN, true},
        {"gravity", gravity_energy(totals), COLOUR_BLUE, has_gravity},
        {"elastic", totals->elastic, COLOUR_YELLOW, has_springs},
        {"electric", totals->electric, COLOUR_CYAN, has_charges},
        {"potential", totals->formula, COLOUR_CYAN, has_potentials},
        {"thermal", totals->lost, COLOUR_RED, !is_gas},
        {"total", totals->kinetic + totals->potential + totals->lost, COLOUR_GRAY, true},
        {"work in", totals->work, COLOUR_MAGENTA, state->trace->has_work},
        {"heat in", totals->heat, COLOUR_ORANGE, state->trace->has_heat},
    };
    size_t count = 0;
    for (size_t i = 0; i < MOST_BARS; i++)
        if (bars[i].is_shown)
            shown[count++] = bars[i];
    return count;
}

int energy_rows(const RenderState *state)
{
    Bar bars[MOST_BARS];
    return 2 + (int)list_bars(state, bars);
}

/* Its scale takes in all that the run has had, so that the bars can be compared from moment to
 * moment. */
void draw_energy(Screen *screen, Area frame, const RenderState *state)
{
    Bar bars[MOST_BARS];
    const size_t count = list_bars(state, bars);
    const Area area = screen_card(screen, frame, "Energy");
    double low = state->trace->least_energy;
    double high = state->trace->most_energy;
    for (size_t i = 0; i < count; i++) {
        low = lesser(low, bars[i].value);
        high = greater(high, bars[i].value);
    }
    Canvas canvas = canvas_begin(screen,
                                 (Area){area.left + NAME_WIDTH, area.top,
                                        area.width - NAME_WIDTH - VALUE_WIDTH, area.height},
                                 state->glyphs);
    const double scale = high > low ? (canvas.area.width - (low < 0)) / (high - low) : 0;
    const double zero = ceil(canvas.area.left - low * scale - 0.01);
    const double gap = canvas.figure ? 0.15 : 0;
    for (int i = 0; i < (int)count && i < area.height; i++) {
        const NumberText text = scales_text(&state->scales, bars[i].value, 4, "J");
        const int row = area.top + i;
        screen_text(
            screen, area.left, row, NAME_WIDTH, bars[i].name,
            (Pen){bars[i].colour == COLOUR_GRAY ? COLOUR_UNSET : bars[i].colour, STYLE_BOLD});
        canvas_rectangle(&canvas,
                         rect_between((Vec){zero, row + gap},
                                      (Vec){zero + bars[i].value * scale, row + 1 - gap}),
                         bars[i].colour);
        screen_text_right(screen, (Area){area.left, row, area.width, 1}, text.text, PLAIN_PEN);
    }
    canvas_finish(&canvas);
}

/* Its scale is 0 if there is no room. */
static Camera fit_diagram(Area area, const FreeBody *body)
{
    Rect bounds = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < body->count; i++)
        rect_take_in(&bounds, body->forces[i].force, 0);
    if (area.width <= 6 || area.height < 6)
        return (Camera){.scale = 0};
    return camera_fit(bounds, (Area){area.left + 3, area.top + 1, area.width - 6, area.height - 2});
}

/* The arrows start at the rim of the dot, which is the middle of a cell. */
static void draw_diagram(Canvas canvas, const FreeBody *body)
{
    const Camera camera = fit_diagram(canvas.area, body);
    const Vec origin = camera_to_screen(&camera, (Vec){0, 0});
    const Vec centre = {floor(origin.x) + 0.5, floor(origin.y) + 0.5};
    Tags tags = {.count = 0};
    for (const ShownForce *force = body->forces; force < body->forces + body->count; force++) {
        const Vec way = carom_normalise((Vec){force->force.x, -force->force.y});
        const double aside = (canvas.figure ? 1 : 2 + 2 * fabs(way.x)) *
                             free_body_offset(body, (size_t)(force - body->forces));
        const Vec tail =
            carom_add_scaled(carom_add_scaled(centre, in_cells(carom_perp(way)), aside),
                             in_cells(way), canvas.figure ? 0.5 : 0.5 + 0.5 * fabs(way.y));
        const Vec head =
            carom_add(tail, carom_sub(camera_to_screen(&camera, force->force), origin));
        canvas_arrow(&canvas, tail, head, force->colour);
        tags_add(&tags, force->symbol, (Pen){force->colour, STYLE_BOLD}, head, way, 0.5);
    }
    canvas_point(&canvas, centre, 0.5, screen_glyph(canvas.screen, U'●', 'O'), COLOUR_UNSET);
    tags_draw(&tags, &canvas);
}

static void put_size(Screen *screen, Area row, Line label, Pen pen, double force)
{
    const int used =
        screen_text_right(screen, row, number_with_unit(force, 4, "N").text, PLAIN_PEN);
    screen_text(screen, row.left, row.top, row.width - used - 1, label.text, pen);
}

/* It leaves room for three, so that it holds still as forces come and go. */
int forces_rows(const RenderState *state)
{
    const size_t count =
        state->scene->ball_count > 0 ? forces_on(state, focus_of(state->selected)).count : 0;
    return 3 + (int)greater((double)count, 3);
}

/* Like "net, up", if the force is along an axis. */
static Line net_label(Vec net)
{
    static const char *const LABELS[2][2] = {{"net, right", "net, left"}, {"net, up", "net, down"}};
    const bool is_upright = fabs(net.y) > fabs(net.x);
    const bool is_along_axis = lesser(fabs(net.x), fabs(net.y)) < 1e-3 * manhattan_length(net);
    return line_of("  %s",
                   is_along_axis ? LABELS[is_upright][(is_upright ? net.y : net.x) < 0] : "net");
}

void draw_forces(Screen *screen, Area frame, const RenderState *state)
{
    enum { LIST_WIDTH = 22 };
    const size_t ball = focus_of(state->selected);
    const FreeBody body = forces_on(state, ball);
    const Area area = screen_card(
        screen, frame, line_of("Forces on %s", name_of(state->scene, CAROM_BALL, ball).text).text);
    /* The list goes under the diagram or beside it, whichever makes the arrows longer. */
    const int rows = (int)lesser((double)body.count + 1, area.height);
    const Area above = {area.left, area.top, area.width, area.height - rows};
    const Area beside = {area.left + LIST_WIDTH + 1, area.top, area.width - LIST_WIDTH - 1,
                         area.height};
    const bool is_under = fit_diagram(above, &body).scale > fit_diagram(beside, &body).scale;
    const Area diagram = is_under ? above : beside;
    const bool has_diagram = fit_diagram(diagram, &body).scale > 0;
    Area row = is_under ? (Area){area.left, area.top + area.height - rows,
                                 (int)lesser(area.width, 2 * LIST_WIDTH), 1}
                        : (Area){area.left, area.top, has_diagram ? LIST_WIDTH : area.width, 1};
    if (has_diagram)
        draw_diagram(canvas_of(screen, diagram, state->glyphs), &body);
    for (const ShownForce *force = body.forces; force < body.forces + rows - 1; force++, row.top++)
        put_size(screen, row, line_of("%s %s", force->symbol, force->name),
                 (Pen){force->colour, STYLE_BOLD}, carom_length(force->force));
    const Vec net = carom_length(body.net) < 5e-5 * body.largest ? (Vec){0, 0} : body.net;
    put_size(screen, row, net_label(net), BOLD_PEN, carom_length(net));
}
