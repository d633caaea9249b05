/* The panels that are numbers, and the card with an impact's velocities before and after. */
#include "base/unicode.h"
#include "render/panels/panels.h"
#include "render/state/wording.h"
#include "scene/model/chamber.h"

/* The cells for a short label and for any other, and the digits of a value. */
enum { SHORT_LABEL = 3, LONG_LABEL = 10, DIGITS = 4 };

/* Writes one row, and takes it off the top of the area. */
static void put_row(Screen *screen, Area *area, const char *label, const char *value)
{
    const int width = utf8_width(label) < SHORT_LABEL ? SHORT_LABEL : LONG_LABEL;
    if (area->height-- > 0)
        screen_text(screen, area->left, area->top++, area->width,
                    line_of("%s%s", line_in_cells(label, width).text, value).text, PLAIN_PEN);
}

/* With as many digits as there is room for. */
static void put_vector(Screen *screen, Area *area, const char *label, Vec vector, const char *unit)
{
    int digits = DIGITS;
    while (digits > 1 &&
           utf8_width(vector_text(vector, digits, unit).text) > area->width - SHORT_LABEL)
        digits--;
    put_row(screen, area, label, vector_text(vector, digits, unit).text);
}

static NumberText amount(double value, const char *unit)
{
    return number_with_unit(value, DIGITS, unit);
}

static Line direction_text(const Screen *screen, Vec vector)
{
    return line_of(screen->line_drawing ? "%s°" : "%sdeg",
                   number_brief(round(10 * degrees_of(vector)) / 10, 4).text);
}

void draw_ball_panel(Screen *screen, Area frame, const RenderState *state)
{
    const size_t index = focus_of(state->selected);
    const CaromBall ball = ball_as_shown(state, index);
    const double speed = carom_length(ball.velocity);
    Area area = screen_card(screen, frame, name_of(state->scene, CAROM_BALL, index).text);
    put_vector(screen, &area, "at", ball.position, "m");
    put_vector(screen, &area, "v", ball.velocity, "m/s");
    if (outcome_is_hidden(state, index)) {
        put_row(screen, &area, "a", "?");
    } else {
        put_vector(screen, &area, "a", ball.acceleration, "m/s^2");
        put_row(screen, &area, "size of a", amount(carom_length(ball.acceleration), "m/s^2").text);
    }
    put_vector(screen, &area, "p", carom_scale(ball.velocity, ball.mass), "kg m/s");
    const Line angle = direction_text(screen, ball.velocity);
    put_row(screen, &area, "speed",
            line_of(speed == 0 ? "%s" : "%s  %s", amount(speed, "m/s").text, angle.text).text);
    put_row(screen, &area, "kinetic", amount(ball.mass * square(speed) / 2, "J").text);
    put_row(screen, &area, "m",
            line_of("%s   r %s", amount(ball.mass, "kg").text, amount(ball.radius, "m").text).text);
}

int totals_rows(const RenderState *state)
{
    return 8 + (scales_tidy(&state->scales, state->totals.work, "J") != 0) +
           (scales_tidy(&state->scales, state->totals.heat, "J") != 0);
}

void draw_totals(Screen *screen, Area frame, const RenderState *state)
{
    enum { ALWAYS_SHOWN = 4 };
    static const char *const LABELS[] = {"kinetic",   "potential", "lost",
                                         "their sum", "work",      "heat"};
    const Readings readings = readings_of_scene(state->model, state->totals);
    const double *of = readings.of;
    const double sum = of[QUANTITY_MECHANICAL] + of[QUANTITY_LOST];
    const double energies[] = {of[QUANTITY_KINETIC], of[QUANTITY_POTENTIAL], of[QUANTITY_LOST], sum,
                               of[QUANTITY_WORK],    of[QUANTITY_HEAT]};
    const Vec momentum = {scales_tidy(&state->scales, of[QUANTITY_PX], "kg m/s"),
                          scales_tidy(&state->scales, of[QUANTITY_PY], "kg m/s")};
    Area area = screen_card(screen, frame, "Totals");
    for (size_t i = 0; i < COUNT_OF(LABELS); i++)
        if (i < ALWAYS_SHOWN || scales_tidy(&state->scales, energies[i], "J") != 0)
            put_row(screen, &area, LABELS[i],
                    scales_text(&state->scales, energies[i], DIGITS, "J").text);
    put_vector(screen, &area, "p", momentum, "kg m/s");
    put_row(screen, &area, "impacts", line_of("%.0f", of[QUANTITY_IMPACTS]).text);
}

static double fill_quantity(const RenderState *state, uint32_t number, Quantity quantity)
{
    return quantity_read(state->model, (Reference){OBJECT_FILL, number}, quantity);
}

/* Among moving or curved walls, it is the space around the middle of the balls. */
static Chamber measure_chamber(const RenderState *state)
{
    const Scene *scene = state->scene;
    if (scene->mover_count + scene->shape_counts[SHAPE_ARC] == 0)
        return chamber_of_vessel(scene, state->world);
    Vec sum = {0, 0};
    for (size_t i = 0; i < scene->ball_count; i++)
        sum = carom_add(sum, model_ball(state->model, i).position);
    return chamber_around(scene, state->world,
                          carom_div(sum, greater((double)scene->ball_count, 1)));
}

/* A gas on each side of a piston has its own, which the walls' impulses cannot tell apart. */
static void put_chambers(Screen *screen, Area area, const RenderState *state)
{
    for (int i = 0; i < (int)state->scene->fills.count && i < area.height; i++) {
        const Label *fill = &state->scene->fills.items[i].label;
        const double size = fill_quantity(state, fill->number, QUANTITY_AREA);
        const double pressure = fill_quantity(state, fill->number, QUANTITY_PRESSURE);
        const Line name = line_in_cells(object_name(state->scene, label_id(fill)).text, 6);
        const Line row = line_of(isnan(size) ? "%s is not enclosed" : "%s%s  %s", name.text,
                                 number_with_unit(pressure, 3, "N/m").text,
                                 number_with_unit(size, 3, "m²").text);
        screen_text(screen, area.left, area.top + i, area.width, row.text,
                    (Pen){fill->colour, STYLE_PLAIN});
    }
}

void draw_pressure(Screen *screen, Area frame, const RenderState *state)
{
    const Scene *scene = state->scene;
    const bool has_piston = scene->mover_count > 0;
    /* Two fills have chambers of their own if those fit in the vessel together. */
    if (scene->fills.count > 1 &&
        (has_piston ||
         fill_quantity(state, 1, QUANTITY_AREA) + fill_quantity(state, 2, QUANTITY_AREA) <=
             1.001 * chamber_of_vessel(scene, state->world).area)) {
        put_chambers(screen, screen_card(screen, frame, "Pressure and area"), state);
        return;
    }
    const Chamber vessel = measure_chamber(state);
    const double now = model_time(state->model);
    const Sample *oldest = NULL;
    for (int age = has_piston ? 2 * TRACE_RATE : TRACE_LENGTH; age-- > 0 && !oldest;)
        oldest = trace_sample(state->trace, trace_index(state->trace, now) - age);
    const double span = oldest ? now - trace_time(state->trace, oldest->index) : 0;
    const Line title = line_of("Pressure over %s", time_brief(number_round(span, 2)).text);
    Area area = screen_card(screen, frame, title.text);
    if (!(vessel.area > 0)) {
        screen_paragraph(screen, area, "It needs a box or a polygon around the balls.", PLAIN_PEN);
        return;
    }
    /* In two dimensions the kinetic energy is N k T. */
    const double kinetic = scene->fills.count == 1 && has_piston
                               ? fill_quantity(state, 1, QUANTITY_KINETIC)
                               : state->totals.kinetic;
    const double impulse = oldest ? state->totals.wall_impulse - oldest->wall_impulse : 0;
    const double measured = impulse / (span * vessel.perimeter);
    put_row(screen, &area, "measured", span > 0 ? amount(measured, "N/m").text : "not yet");
    put_row(screen, &area, "ideal gas", amount(kinetic / vessel.area, "N/m").text);
    if (span > 0 && kinetic > 0)
        put_row(screen, &area, "ratio", amount(measured * vessel.area / kinetic, "").text);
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

/* A dot of the font is half a cell, or two cells if `stretch` is 2. */
static void draw_character(Screen *screen, Area area, char character, int stretch)
{
    for (int row = 0; row < area.height; row++) {
        for (int column = 0; column < FONT_WIDTH * stretch; column++) {
            const int halves = has_dot(character, column / stretch, 2 * row / stretch) +
                               2 * has_dot(character, column / stretch, (2 * row + 1) / stretch);
            if (halves != 0)
                screen_put(screen, area.left + column, area.top + row,
                           screen_glyph(screen, U" ▀▄█"[halves], '#'),
                           (Pen){COLOUR_CYAN, STYLE_PLAIN});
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
        draw_character(screen, area, *next, stretch);
    screen_text(screen, area.left - 1, middle, area.width, unit, BOLD_PEN);
}

enum { VX, VY, PX, PY, ENERGY, COLUMNS };
enum { NAME_WIDTH = 6, LEAST_COLUMN_WIDTH = 6 };
enum { HEADINGS_ROW = 1, BALLS_ROW, SUM_ROW = BALLS_ROW + 2, SPEEDS_ROW, SUMMARY_ROW };

/* The half of the card for before the impact, or for after it. A narrow one gives up the momenta
 * and then the energy, since too few digits would mislead. */
typedef struct {
    Screen *screen;
    Area area;
    int columns, column_width;
    bool is_after, is_hidden;
} Half;

/* A row of the table, from the column `first` on. With no values it puts the headings. */
static void put_cells(const Half *half, int row, int first, const double *values)
{
    const int width = half->column_width;
    const char *const names[] = {"vx", "vy", "px", "py",
                                 width > LEAST_COLUMN_WIDTH ? "energy" : "KE"};
    for (int column = first; column < half->columns && (column + 1) * width <= half->area.width;
         column++) {
        const int quantity = column > VY && half->columns < COLUMNS ? ENERGY : column;
        const double value = values ? values[quantity] : 0;
        int digits = 5;
        while (digits > 1 && utf8_width(number_brief(value, digits).text) >= width)
            digits--;
        const NumberText number = half->is_hidden ? (NumberText){"?"} : number_brief(value, digits);
        const Area cell = {half->area.left + column * width, half->area.top + row, width, 1};
        screen_text_right(half->screen, cell, values ? number.text : names[quantity],
                          values ? PLAIN_PEN : BOLD_PEN);
    }
}

static void draw_half(const Half *half, const RenderState *state)
{
    static const char *const TITLES[2][2] = {{"before", "after"},
                                             {"before (m/s, kg m/s, J)", "after (m/s, kg m/s, J)"}};
    const CaromImpact *impact = state->impact;
    const Area area = half->area;
    const int width = half->columns * half->column_width;
    screen_fill(half->screen, (Area){area.left + 2, area.top, width - 2, 1}, ' ', REVERSE_PEN);
    screen_text(half->screen, area.left + 3, area.top, width - 3,
                TITLES[half->columns == COLUMNS][half->is_after], REVERSE_PEN);
    put_cells(half, HEADINGS_ROW, VX, NULL);

    double sums[COLUMNS] = {0};
    int used = 2; /* of the row of speeds */
    for (int side = 0; side < 1 + (impact->other_kind == CAROM_BALL); side++) {
        const size_t index = side ? impact->other : impact->ball;
        const Line name = short_name_of(state->scene, index);
        const Colour colour = ball_colour(scene_ball(state->scene, index), index);
        const Vec v = tidy_vector((half->is_after ? impact->after : impact->before)[side],
                                  state->scales.speed);
        const double mass = model_ball(state->model, index).mass;
        const double values[] = {v.x, v.y, mass * v.x, mass * v.y, mass * carom_dot(v, v) / 2};
        if (!half->is_after)
            screen_text(half->screen, area.left - NAME_WIDTH, area.top + BALLS_ROW + side,
                        NAME_WIDTH, name.text, (Pen){colour, STYLE_BOLD});
        put_cells(half, BALLS_ROW + side, VX, values);
        /* What is left when the two all but cancel is rounding. */
        for (int i = PX; i < COLUMNS; i++)
            sums[i] = zero_if_below(sums[i] + values[i], 1e-12 * fabs(values[i]));
        const Line speed = line_of(vec_is_zero(v) || half->is_hidden ? "%s %s" : "%s %s, %s",
                                   line_cut(name.text, 4).text,
                                   half->is_hidden ? "?" : number_brief(carom_length(v), 4).text,
                                   direction_text(half->screen, v).text);
        if (used + utf8_width(speed.text) <= width + 1)
            used += 2 + screen_text(half->screen, area.left + used, area.top + SPEEDS_ROW, width,
                                    speed.text, (Pen){colour, STYLE_PLAIN});
    }
    put_cells(half, SUM_ROW, PX, sums);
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

/* The last line of the card, in the fullest form that fits. */
static Line summary_of(const RenderState *state, int room)
{
    const CaromImpact *impact = state->impact;
    const NumberText restitution = number_brief(impact->restitution, 4);
    NumberText impulse = number_brief(scales_tidy(&state->scales, impact->impulse, "kg m/s"), 4);
    NumberText lost = scales_text(&state->scales, impact->lost, 4, "J");
    if (state->hides_outcome)
        impulse = lost = (NumberText){"?"};
    const Vec normal = {zero_if_below(impact->normal.x, 1e-6),
                        zero_if_below(impact->normal.y, 1e-6)};
    const Line forms[] = {
        line_of("restitution %s  impulse %s N s  lost %s  normal n %s", restitution.text,
                impulse.text, lost.text, vector_text(normal, 3, "").text),
        line_of("restitution %s  impulse %s N s  lost %s", restitution.text, impulse.text,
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
