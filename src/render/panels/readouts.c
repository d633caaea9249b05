/* The panels that are numbers, and the card with an impact's velocities before and after. */
#include "base/unicode.h"
#include "render/panels/panels.h"
#include "render/state/wording.h"
#include "scene/model/chamber.h"

/* The cells for a short label and for any other, and the digits of a value. */
enum { ROW_SHORT_LABEL = 3, ROW_LONG_LABEL = 10, ROW_DIGITS = 4 };

/* Writes one row, and takes it off the top of the area. */
static void row_put(Screen *screen, Area *area, const char *label, Line value)
{
    const int width = utf8_width(label) < ROW_SHORT_LABEL ? ROW_SHORT_LABEL : ROW_LONG_LABEL;
    if (area->height-- > 0)
        screen_text(screen, area->left, area->top++, area->width,
                    line_of("%s%s", line_in_cells(label, width).text, value.text).text, PLAIN_PEN);
}

static Line row_scalar(double value, const char *unit)
{
    return line_of("%s", number_with_unit(value, ROW_DIGITS, unit).text);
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
    Line pair = {""};
    for (int digits = ROW_DIGITS; digits > 0; digits--) {
        pair = line_of("(%s, %s) %s", number_in_powers(readings->of[x], digits).text,
                       number_in_powers(readings->of[y], digits).text, QUANTITY_TYPES[x].unit);
        if (utf8_width(pair.text) <= area->width - ROW_SHORT_LABEL)
            break;
    }
    row_put(screen, area, label, pair);
}

void draw_ball_panel(Screen *screen, Area frame, const RenderState *state)
{
    const size_t index = focus_of(state->selected);
    const Readings ball = readings_of_ball(ball_as_shown(state, index));
    Area area = screen_card(screen, frame, name_of(state->scene, CAROM_BALL, index).text);
    put_vector(screen, &area, "at", &ball, QUANTITY_X, QUANTITY_Y);
    put_vector(screen, &area, "v", &ball, QUANTITY_VX, QUANTITY_VY);
    if (outcome_is_hidden(state, index)) {
        row_put(screen, &area, "a", line_of("?"));
    } else {
        put_vector(screen, &area, "a", &ball, QUANTITY_AX, QUANTITY_AY);
        row_put(screen, &area, "size of a", reading(&ball, QUANTITY_ACCELERATION));
    }
    put_vector(screen, &area, "p", &ball, QUANTITY_PX, QUANTITY_PY);
    row_put(screen, &area, "speed",
            line_of(ball.of[QUANTITY_SPEED] == 0 ? "%s" : "%s  %s",
                    reading(&ball, QUANTITY_SPEED).text,
                    angle_text(screen, ball.of[QUANTITY_ANGLE]).text));
    put_reading(screen, &area, &ball, QUANTITY_KINETIC);
    row_put(screen, &area, "m",
            line_of("%s   r %s", reading(&ball, QUANTITY_M).text, reading(&ball, QUANTITY_R).text));
}

int totals_rows(const RenderState *state)
{
    return 8 + (scales_tidy(&state->scales, state->totals.work, "J") != 0) +
           (scales_tidy(&state->scales, state->totals.heat, "J") != 0);
}

void draw_totals(Screen *screen, Area frame, const RenderState *state)
{
    Readings tidy = state->readings;
    for (size_t i = 0; i < QUANTITIES; i++)
        tidy.of[i] = scales_tidy(&state->scales, tidy.of[i], QUANTITY_TYPES[i].unit);
    const Readings *scene = &tidy;
    Area area = screen_card(screen, frame, "Totals");
    put_reading(screen, &area, scene, QUANTITY_KINETIC);
    put_reading(screen, &area, scene, QUANTITY_POTENTIAL);
    put_reading(screen, &area, scene, QUANTITY_LOST);
    const double sum = scene->of[QUANTITY_MECHANICAL] + scene->of[QUANTITY_LOST];
    row_put(screen, &area, "their sum", row_scalar(scales_tidy(&state->scales, sum, "J"), "J"));
    if (scene->of[QUANTITY_WORK] != 0)
        put_reading(screen, &area, scene, QUANTITY_WORK);
    if (scene->of[QUANTITY_HEAT] != 0)
        put_reading(screen, &area, scene, QUANTITY_HEAT);
    put_vector(screen, &area, "p", scene, QUANTITY_PX, QUANTITY_PY);
    row_put(screen, &area, "impacts", line_of("%.0f", scene->of[QUANTITY_IMPACTS]));
}

static Chamber measure_chamber(const RenderState *state)
{
    Vec centre = {0, 0};
    for (size_t i = 0; i < state->scene->ball_count; i++)
        centre = carom_add_scaled(centre, model_ball(state->model, i).position,
                                  1 / (double)state->scene->ball_count);
    return chamber_around(state->scene, state->world, centre);
}

/* Whether the first two fills have chambers of their own, which then fit in the vessel together. */
static bool are_apart(const RenderState *state)
{
    return quantity_read(state->model, (Reference){OBJECT_FILL, 1}, QUANTITY_AREA) +
               quantity_read(state->model, (Reference){OBJECT_FILL, 2}, QUANTITY_AREA) <=
           1.001 * chamber_of_vessel(state->scene, state->world).area;
}

/* A gas on each side of a piston has its own, which the walls' impulses cannot tell apart. */
static void put_chambers(Screen *screen, Area frame, const RenderState *state)
{
    const Scene *scene = state->scene;
    Area area = screen_card(screen, frame, "Pressure and area");
    for (size_t i = 0; i < scene->fills.count && area.height > 0; i++) {
        const Reference fill = {OBJECT_FILL, scene->fills.items[i].label.number};
        const double size = quantity_read(state->model, fill, QUANTITY_AREA);
        const Line name = line_in_cells(called(scene, fill).text, 6);
        const double pressure = quantity_read(state->model, fill, QUANTITY_PRESSURE);
        const Line row = line_of(isnan(size) ? "%s is not enclosed" : "%s%s  %s", name.text,
                                 number_with_unit(pressure, 3, "N/m").text,
                                 number_with_unit(size, 3, "m^2").text);
        screen_text(screen, area.left, area.top++, area.width, row.text,
                    (Pen){scene->fills.items[i].label.colour, STYLE_PLAIN});
        area.height--;
    }
}

void draw_pressure(Screen *screen, Area frame, const RenderState *state)
{
    const Scene *scene = state->scene;
    if (scene->fills.count > 1 && (scene->mover_count > 0 || are_apart(state))) {
        put_chambers(screen, frame, state);
        return;
    }
    const Chamber vessel = scene->mover_count + scene->shape_counts[SHAPE_ARC] > 0
                               ? measure_chamber(state)
                               : chamber_of_vessel(state->scene, state->world);
    const double now = carom_world_time(state->world);
    const Sample *oldest = NULL;
    for (int age = scene->mover_count > 0 ? 2 * TRACE_RATE : TRACE_LENGTH; age-- > 0 && !oldest;)
        oldest = trace_sample(state->trace, trace_index(state->trace, now) - age);
    const double span = oldest ? now - trace_time(state->trace, oldest->index) : 0;
    Area area = screen_card(
        screen, frame, line_of("Pressure over %s", time_brief(number_round(span, 2)).text).text);
    if (!(vessel.area > 0)) {
        screen_paragraph(screen, area, "It needs a box or a polygon around the balls.", PLAIN_PEN);
        return;
    }
    /* In two dimensions the kinetic energy is N k T. */
    const double ideal =
        (scene->fills.count == 1 && scene->mover_count > 0
             ? quantity_read(state->model, (Reference){OBJECT_FILL, 1}, QUANTITY_KINETIC)
             : state->totals.kinetic) /
        vessel.area;
    const bool measurable = oldest && span > 0;
    const double measured =
        measurable ? (state->totals.wall_impulse - oldest->wall_impulse) / (span * vessel.perimeter)
                   : 0;
    row_put(screen, &area, "measured",
            measurable ? row_scalar(measured, "N/m") : line_of("not yet"));
    row_put(screen, &area, "ideal gas", row_scalar(ideal, "N/m"));
    if (measurable && ideal > 0)
        row_put(screen, &area, "ratio", row_scalar(measured / ideal, ""));
}

enum { FONT_HEIGHT = 5, FONT_WIDTH = 3, TALL_SCREEN = 34 };

/* Each octal digit is one row of three dots, from the top down. */
static const char CHARACTERS[] = "0123456789.-e";
static const unsigned FONT[] = {075557, 026227, 071747, 071317, 055711, 074717, 074757,
                                071111, 075757, 075717, 000004, 000700, 007743};

int large_digits_height(int screen_height, Glyphs glyphs)
{
    return screen_height >= TALL_SCREEN || glyphs == GLYPHS_ASCII ? FONT_HEIGHT + 1
                                                                  : (FONT_HEIGHT + 1) / 2;
}

static bool has_dot(char character, int x, int y)
{
    const char *found = strchr(CHARACTERS, character);
    return found && y < FONT_HEIGHT &&
           (FONT[found - CHARACTERS] >> (FONT_WIDTH * (FONT_HEIGHT - y) - 1 - x) & 1);
}

static int width_of(char character)
{
    return character == '.' ? 2 : FONT_WIDTH + 1;
}

/* A dot is half a cell if the area is low, and otherwise two cells. */
static void draw_character(Screen *screen, Area area, char character)
{
    static const uint32_t HALVES[] = {' ', UPPER_BLOCK, LOWER_BLOCK, FULL_BLOCK};
    const bool is_low = area.height <= FONT_HEIGHT;
    const int stretch = is_low ? 1 : 2;
    for (int row = 0; row < area.height; row++) {
        for (int column = 0; column < FONT_WIDTH * stretch; column++) {
            const int x = column / stretch;
            const uint32_t block = is_low ? HALVES[has_dot(character, x, 2 * row) +
                                                   2 * has_dot(character, x, 2 * row + 1)]
                                          : HALVES[has_dot(character, x, row) ? 3 : 0];
            if (block != ' ')
                screen_put(screen, area.left + column, area.top + row,
                           screen_glyph(screen, block, '#'), (Pen){COLOUR_CYAN, STYLE_PLAIN});
        }
    }
}

void large_digits_draw(Screen *screen, Area area, const char *name, const char *number_and_unit)
{
    const int stretch = area.height <= FONT_HEIGHT ? 1 : 2;
    const char *unit = number_and_unit + strcspn(number_and_unit, " ");
    const int middle = area.top + (area.height - 1) / 2;
    int width = utf8_width(name) + 3 + utf8_width(unit);
    for (const char *next = number_and_unit; next < unit; next++)
        width += width_of(*next) * stretch;
    if (width > area.width) {
        screen_text(screen, area.left, middle, area.width,
                    line_of("%s = %s", name, number_and_unit).text, BOLD_PEN);
        return;
    }
    area.left += (area.width - width) / 2;
    area.left +=
        screen_text(screen, area.left, middle, area.width, line_of("%s = ", name).text, BOLD_PEN);
    for (const char *next = number_and_unit; next < unit; area.left += width_of(*next++) * stretch)
        draw_character(screen, area, *next);
    screen_text(screen, area.left - 1, middle, area.width, unit, BOLD_PEN);
}

enum { VX, VY, PX, PY, ENERGY, COLUMNS };
enum {
    NAME_WIDTH = 6,
    LEAST_COLUMN_WIDTH = 6,
    BALLS_ROW = 2,
    SUM_ROW = 4,
    SPEEDS_ROW,
    SUMMARY_ROW
};

/* The half of the card for before the impact, or for after it. A narrow one gives up the momenta
 * and then the energy, since too few digits would mislead. */
typedef struct {
    Screen *screen;
    Area area;
    int columns, column_width;
    bool is_after, is_hidden;
} Half;

static void put_cell(const Half *half, int row, int quantity, const char *text, Pen pen)
{
    const int place = quantity == ENERGY ? half->columns - 1 : quantity;
    const bool is_kept =
        quantity <= VY || half->columns == COLUMNS || (quantity == ENERGY && place > VY);
    const int left = place * half->column_width;
    if (is_kept && left + half->column_width <= half->area.width)
        screen_text_right(
            half->screen,
            (Area){half->area.left + left, half->area.top + row, half->column_width, 1}, text, pen);
}

/* As many digits as the column has room for. */
static void put_number(const Half *half, int row, int quantity, double value)
{
    int digits = 5;
    while (digits > 1 && utf8_width(number_brief(value, digits).text) >= half->column_width)
        digits--;
    put_cell(half, row, quantity, half->is_hidden ? "?" : number_brief(value, digits).text,
             PLAIN_PEN);
}

static void put_headings(const Half *half)
{
    static const char *const TIMES[2][2] = {{"before", "after"},
                                            {"before (m/s, kg m/s, J)", "after (m/s, kg m/s, J)"}};
    const char *const names[COLUMNS] = {"vx", "vy", "px", "py",
                                        half->column_width > LEAST_COLUMN_WIDTH ? "energy" : "KE"};
    const Area bar = {half->area.left + 2, half->area.top, half->columns * half->column_width - 2,
                      1};
    screen_fill(half->screen, bar, ' ', REVERSE_PEN);
    screen_text(half->screen, bar.left + 1, bar.top, bar.width - 1,
                TIMES[half->columns == COLUMNS][half->is_after], REVERSE_PEN);
    for (int quantity = 0; quantity < COLUMNS; quantity++)
        put_cell(half, 1, quantity, names[quantity], BOLD_PEN);
}

static void draw_half(const Half *half, const RenderState *state)
{
    const CaromImpact *impact = state->impact;
    const Area area = half->area;
    const int width = half->columns * half->column_width;
    double sums[COLUMNS] = {0};
    int used = 2; /* of the row of speeds */
    put_headings(half);
    for (int party = 0; party < 1 + (impact->other_kind == CAROM_BALL); party++) {
        const size_t index = party ? impact->other : impact->ball;
        const Line name = short_name_of(state->scene, index);
        const Colour colour = ball_colour(scene_ball(state->scene, index), index);
        const CaromBall ball = {.velocity =
                                    (half->is_after ? impact->after : impact->before)[party]};
        const Vec v = scales_tidy_ball(&state->scales, ball).velocity;
        const double mass = model_ball(state->model, index).mass;
        const double values[COLUMNS] = {v.x, v.y, mass * v.x, mass * v.y,
                                        mass * carom_dot(v, v) / 2};
        if (!half->is_after)
            screen_text(half->screen, area.left - NAME_WIDTH, area.top + BALLS_ROW + party,
                        NAME_WIDTH, name.text, (Pen){colour, STYLE_BOLD});
        for (int quantity = 0; quantity < COLUMNS; quantity++) {
            put_number(half, BALLS_ROW + party, quantity, values[quantity]);
            sums[quantity] += values[quantity];
        }
        const Line speed = line_of(vec_is_zero(v) || half->is_hidden ? "%s %s" : "%s %s, %s",
                                   line_cut(name.text, 4).text,
                                   half->is_hidden ? "?" : number_brief(carom_length(v), 4).text,
                                   angle_text(half->screen, degrees_of(v)).text);
        if (used + utf8_width(speed.text) <= width + 1)
            used += 2 + screen_text(half->screen, area.left + used, area.top + SPEEDS_ROW, width,
                                    speed.text, (Pen){colour, STYLE_PLAIN});
    }
    for (int quantity = PX; quantity < COLUMNS; quantity++)
        put_number(
            half, SUM_ROW, quantity,
            scales_tidy(&state->scales, sums[quantity], quantity == ENERGY ? "J" : "kg m/s"));
}

static Line title_of(const RenderState *state)
{
    const CaromImpact *impact = state->impact;
    const TimeUnit unit = time_unit(lesser(impact->time, 60 * TRACE_RATE * state->trace->interval));
    const Line time =
        line_of("%s %s", number_in_powers(impact->time / unit.size, 6).text, unit.name);
    const Line ball = line_cut(name_of(state->scene, CAROM_BALL, impact->ball).text, 30);
    const Line other = line_cut(name_of(state->scene, impact->other_kind, impact->other).text, 30);
    if (state->impact_total == 1)
        return line_of("Impact at %s: %s and %s", time.text, ball.text, other.text);
    return line_of("Impact %zu of %zu at %s: %s and %s", state->impact_number + 1,
                   state->impact_total, time.text, ball.text, other.text);
}

/* The fullest form that fits. */
static Line summary_of(const RenderState *state, int room)
{
    const CaromImpact *impact = state->impact;
    const NumberText restitution = number_brief(impact->restitution, 4);
    const NumberText impulse =
        state->hides_outcome ? (NumberText){"?"} : number_brief(impact->impulse, 4);
    const NumberText lost = state->hides_outcome
                                ? (NumberText){"?"}
                                : number_brief(scales_tidy(&state->scales, impact->lost, "J"), 4);
    const Line forms[] = {
        line_of("restitution %s  impulse %s N s  lost %s J  normal n (%s, %s)", restitution.text,
                impulse.text, lost.text, number_brief(round(1e6 * impact->normal.x) / 1e6, 3).text,
                number_brief(round(1e6 * impact->normal.y) / 1e6, 3).text),
        line_of("restitution %s  impulse %s N s  lost %s J", restitution.text, impulse.text,
                lost.text),
        line_of("e %s  impulse %s N s", restitution.text, impulse.text),
    };
    size_t form = 0;
    while (form + 1 < COUNT_OF(forms) && utf8_width(forms[form].text) > room)
        form++;
    return forms[form];
}

void card_draw(Screen *screen, Area frame, const RenderState *state)
{
    const Area area = screen_card(screen, frame, title_of(state).text);
    const int room = (area.width - NAME_WIDTH) / 2;
    const int most = room / LEAST_COLUMN_WIDTH;
    const int columns = most >= COLUMNS ? COLUMNS : (int)clamp(most, 2, 3);
    const int width = (int)greater(floor((double)room / columns), LEAST_COLUMN_WIDTH);
    for (int side = 0; side < 2; side++) {
        const int indent = NAME_WIDTH + side * columns * width;
        const Area half = {area.left + indent, area.top, area.width - indent, area.height};
        draw_half(&(Half){screen, half, columns, width, side, side && state->hides_outcome}, state);
    }
    screen_text(screen, area.left, area.top + SUM_ROW, NAME_WIDTH, "sum", BOLD_PEN);
    screen_text(screen, area.left, area.top + SPEEDS_ROW, NAME_WIDTH, "speed", BOLD_PEN);
    screen_text(screen, area.left, area.top + SUMMARY_ROW, area.width,
                summary_of(state, area.width).text, PLAIN_PEN);
}
