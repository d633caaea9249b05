/* The panels that are drawings. */
#include "base/unicode.h"
#include "render/canvas/canvas.h"
#include "render/panels/panels.h"
#include "render/state/vectors.h"
#include "render/state/wording.h"

enum { MOST_MOMENTA = 12, MOST_BINS = 64 };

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
    const double noise = scales_noise(&state->scales, "kg m/s");
    const Vec total = {zero_if_below(sum.x, noise), zero_if_below(sum.y, noise)};
    screen_text(screen, area.left, area_bottom(area), area.width,
                line_of("sum %s", vector_text(total, 3, "kg m/s").text).text, PLAIN_PEN);

    const Canvas canvas = canvas_of(screen, area, state->glyphs);
    Tags tags = {.count = 0};
    const Camera camera =
        camera_fit(bounds, (Area){area.left + 2, area.top, area.width - 4, area.height - 1});
    /* The sum runs a row lower, so that it shows when all the momenta lie along one line. */
    Vec tail = camera_to_screen(&camera, (Vec){0, 0});
    const Vec sum_tip = carom_add(camera_to_screen(&camera, sum), (Vec){0, 1});
    canvas_line(&canvas, (Vec){tail.x, tail.y + 1}, sum_tip, STROKE_DOTTED, COLOUR_UNSET);
    tags_add(&tags, "sum", BOLD_PEN, sum_tip, (Vec){0, 1}, 0);
    for (size_t i = 0; i < count; i++) {
        const Vec tip = carom_add(tail, camera_span(&camera, momentum_of(state, i)));
        const Pen pen = {ball_colour(scene_ball(state->scene, i), i), STYLE_BOLD};
        if (count > MOST_MOMENTA) {
            canvas_dot(&canvas, tip, COLOUR_CYAN);
        } else if (!vec_equal(tail, tip)) {
            canvas_arrow(&canvas, tail, tip, STROKE_THIN, pen.colour);
            tags_add(&tags, short_name_of(state->scene, i).text, pen,
                     rect_centre(rect_between(tail, tip)), (Vec){0, -1}, 0);
        }
        tail = tip;
    }
    tags_draw(&tags, &canvas);
}

typedef struct {
    double width; /* of a bin, in m/s */
    double mean;
    double counted[MOST_BINS], expected[MOST_BINS];
} Histogram;

static Histogram count_speeds(const RenderState *state, int bins)
{
    const Scene *scene = state->scene;
    const double count = (double)scene->ball_count;
    const double k_t = state->totals.kinetic / count;
    double mean_square = 0; /* of the speed in equilibrium, which holds still while they mix */
    for (const SceneBall *entry = scene->balls.items; entry != ARRAY_END(scene->balls); entry++)
        mean_square += 2 * k_t / entry->def.mass * entry->count / count;
    Histogram histogram = {.width = 2.5 * sqrt(mean_square) / bins};
    for (size_t i = 0; i < scene->ball_count; i++) {
        const double speed = carom_length(model_ball(state->model, i).velocity);
        histogram.counted[(int)clamp(speed / histogram.width, 0, bins - 1)]++;
        histogram.mean += speed / count;
    }
    /* In two dimensions, the share of balls faster than v is exp(-m v^2 / 2 k T). */
    double alike = 0; /* balls of one mass in a row, which are added together */
    for (const SceneBall *entry = scene->balls.items; entry != ARRAY_END(scene->balls); entry++) {
        const double rate = -entry->def.mass * square(histogram.width) / (2 * k_t);
        alike += entry->count;
        if (entry + 1 != ARRAY_END(scene->balls) && entry[1].def.mass == entry->def.mass)
            continue;
        for (int bin = 0; bin < bins; bin++)
            histogram.expected[bin] +=
                alike * (exp(rate * square(bin)) - exp(rate * square(bin + 1)));
        alike = 0;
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
    /* The axis has its two ends and, if there is room between them, the mean. */
    const Histogram histogram = count_speeds(state, bins);
    const int floor_row = area.top + --area.height;
    const Line mean = line_of("mean %s", number_in_powers(histogram.mean, 3).text);
    const NumberText end = number_with_unit(bins * histogram.width, 3, "m/s");
    const int spare = area.width - screen_text(screen, area.left, floor_row, 1, "0", PLAIN_PEN) -
                      screen_text_right(screen, area_row(area, area.height), end.text, PLAIN_PEN) -
                      utf8_width(mean.text);
    if (spare >= 2)
        screen_text(screen, area.left + 1 + spare / 2, floor_row, area.width, mean.text, BOLD_PEN);

    double tallest = 0;
    for (int bin = 0; bin < bins; bin++)
        tallest = greater(tallest, 1.4 * histogram.expected[bin]);
    Canvas canvas = canvas_begin(screen, area, state->glyphs);
    for (int bin = 0; bin < bins; bin++) {
        const double left = area.left + 2 * bin;
        const double top = floor_row - lesser(histogram.counted[bin] / tallest, 1) * area.height;
        canvas_rectangle(&canvas, (Rect){{left, top}, {left + 2, floor_row}}, COLOUR_CYAN);
    }
    Vec last = {area.left, floor_row};
    for (int bin = 0; bin < bins; bin++) {
        const Vec next = {area.left + 2 * bin + 1,
                          floor_row - 0.01 - histogram.expected[bin] / tallest * area.height};
        if (canvas.glyphs == GLYPHS_ASCII)
            canvas_mark(&canvas, next, 'o', (Pen){COLOUR_ORANGE, STYLE_BOLD | STYLE_ON_TOP});
        else if (canvas.raster && !canvas.is_figure) /* a line would be lost behind the bars */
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
static int list_bars(const RenderState *state, Bar shown[static MOST_BARS])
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
    const Bar bars[MOST_BARS] = {
        {"kinetic", totals->kinetic, COLOUR_GREEN, true},
        {"gravity", gravity_energy(totals), COLOUR_BLUE, has_gravity},
        {"elastic", totals->elastic, COLOUR_YELLOW, has_springs},
        {"electric", totals->electric, COLOUR_CYAN, has_charges},
        {"potential", totals->formula, COLOUR_CYAN, has_potentials},
        {"thermal", totals->lost, COLOUR_RED, !state->trace->has_heat || totals->lost != 0},
        {"total", totals->kinetic + totals->potential + totals->lost, COLOUR_GRAY, true},
        {"work in", totals->work, COLOUR_MAGENTA, state->trace->has_work},
        {"heat in", totals->heat, COLOUR_ORANGE, state->trace->has_heat},
    };
    int count = 0;
    for (size_t i = 0; i < MOST_BARS; i++)
        if (bars[i].is_shown)
            shown[count++] = bars[i];
    return count;
}

int energy_rows(const RenderState *state)
{
    return 2 + list_bars(state, (Bar[MOST_BARS]){0});
}

/* The scale covers every energy that the run has had, so that moments can be compared. */
void draw_energy(Screen *screen, Area frame, const RenderState *state)
{
    const Area area = screen_card(screen, frame, "Energy");
    Bar bars[MOST_BARS];
    const int count = list_bars(state, bars);
    Interval range = state->trace->energies;
    for (int i = 0; i < count; i++)
        range = interval_with(range, bars[i].value);
    const int width = area.width - NAME_WIDTH - VALUE_WIDTH;
    Canvas canvas = canvas_begin(
        screen, (Area){area.left + NAME_WIDTH, area.top, width, area.height}, state->glyphs);
    const double scale =
        range.high > range.low ? (width - (range.low < 0)) / (range.high - range.low) : 0;
    const double zero = ceil(canvas.area.left - range.low * scale - 0.01);
    const double gap = canvas.is_figure ? 0.15 : 0;
    for (int i = 0; i < count && i < area.height; i++) {
        const Bar bar = bars[i];
        const int row = area.top + i;
        const Vec tip = {zero + bar.value * scale, row + 1 - gap};
        const Pen pen = {bar.colour == COLOUR_GRAY ? COLOUR_UNSET : bar.colour, STYLE_BOLD};
        screen_text(screen, area.left, row, NAME_WIDTH, bar.name, pen);
        canvas_rectangle(&canvas, rect_between((Vec){zero, row + gap}, tip), bar.colour);
        screen_text_right(screen, area_row(area, i),
                          scales_text(&state->scales, bar.value, 4, "J").text, PLAIN_PEN);
    }
    canvas_finish(&canvas);
}

/* The scale is 0 if there is no room. */
static Camera fit_diagram(Area area, const FreeBody *body)
{
    Rect bounds = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < body->count; i++)
        rect_take_in(&bounds, body->forces[i].vector, 0);
    const bool has_room = area.width > 6 && area.height >= 6;
    return has_room ? camera_fit(bounds, area_inset(area, 3, 1)) : (Camera){.scale = 0};
}

/* The arrows start at the rim of the dot, which is the middle of a cell. */
static void draw_diagram(Canvas canvas, const FreeBody *body)
{
    const Camera camera = fit_diagram(canvas.area, body);
    const Vec origin = camera_to_screen(&camera, (Vec){0, 0});
    const Vec centre = {floor(origin.x) + 0.5, floor(origin.y) + 0.5};
    Tags tags = {.count = 0};
    for (const Arrow *force = body->forces; force < body->forces + body->count; force++) {
        const Vec direction = carom_normalise(flip_y(force->vector));
        const double aside = (canvas.is_figure ? 1 : 2 + 2 * fabs(direction.x)) * force->offset;
        const Vec to_rim =
            carom_scale(direction, canvas.is_figure ? 0.5 : 0.5 + 0.5 * fabs(direction.y));
        const Vec tail =
            carom_add(centre, in_cells(carom_add_scaled(to_rim, carom_perp(direction), aside)));
        const Vec head = carom_add(tail, camera_span(&camera, force->vector));
        canvas_arrow(&canvas, tail, head, STROKE_THIN, force->colour);
        tags_add(&tags, force->symbol, (Pen){force->colour, STYLE_BOLD}, head, direction, 0.5);
    }
    canvas_point(&canvas, centre, 0.5, screen_glyph(canvas.screen, U'●', 'O'), COLOUR_UNSET);
    tags_draw(&tags, &canvas);
}

static void put_size(Screen *screen, Area row, Line label, Pen pen, Vec force)
{
    const NumberText size = number_with_unit(carom_length(force), 4, "N");
    const int used = screen_text_right(screen, row, size.text, PLAIN_PEN);
    screen_text(screen, row.left, row.top, row.width - used - 1, label.text, pen);
}

/* The list has room for at least three, so that it holds still as forces come and go. */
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
    const Line title = line_of("Forces on %s", name_of(state->scene, CAROM_BALL, ball).text);
    const Area area = screen_card(screen, frame, title.text);
    /* The list goes under the diagram or beside it, whichever makes the arrows longer. */
    const int rows = (int)lesser((double)body.count + 1, area.height);
    const Area above = {area.left, area.top, area.width, area.height - rows};
    const Area beside = {area.left + LIST_WIDTH + 1, area.top, area.width - LIST_WIDTH - 1,
                         area.height};
    const bool is_under = fit_diagram(above, &body).scale > fit_diagram(beside, &body).scale;
    const Area diagram = is_under ? above : beside;
    const bool has_diagram = fit_diagram(diagram, &body).scale > 0;
    Area row = is_under ? (Area){area.left, area_bottom(area) - rows,
                                 (int)lesser(area.width, 2 * LIST_WIDTH), 1}
                        : (Area){area.left, area.top, has_diagram ? LIST_WIDTH : area.width, 1};
    if (has_diagram)
        draw_diagram(canvas_of(screen, diagram, state->glyphs), &body);
    double largest = 0;
    for (const Arrow *force = body.forces; force < body.forces + rows - 1; force++, row.top++) {
        put_size(screen, row, line_of("%s %s", force->symbol, force->name),
                 (Pen){force->colour, STYLE_BOLD}, force->vector);
        largest = greater(largest, carom_length(force->vector));
    }
    const Vec net = carom_length(body.net) < 5e-5 * largest ? (Vec){0, 0} : body.net;
    put_size(screen, row, net_label(net), BOLD_PEN, net);
}
