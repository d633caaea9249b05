#include "render/panels/card.h"

#include "base/degrees.h"
#include "base/number.h"
#include "base/unicode.h"
#include "render/state/wording.h"

enum { VX, VY, PX, PY, ENERGY, COLUMNS };
enum { NAME_WIDTH = 6, HEADER_ROWS = 2, LEAST_COLUMN_WIDTH = 6 };

/* A narrow card gives up quantities, since too few digits would mislead. Each row has the places of
 * the quantities among those that are left, or -1. */
static const int PLACES[][COLUMNS] = {{0, 1, 2, 3, 4}, {0, 1, -1, -1, 2}, {0, 1, -1, -1, -1}};
static const int KEPT[] = {5, 3, 2};

typedef struct {
    Screen *screen;
    Area area;
    size_t layout; /* a row of PLACES */
    int column_width;
    bool hides_outcome;
} Table;

static void put_cell(const Table *table, int row, int column, const char *text, Pen pen)
{
    const int place = PLACES[table->layout][column % COLUMNS];
    const int before = column / COLUMNS * KEPT[table->layout];
    const int right = table->area.left + NAME_WIDTH + (before + place + 1) * table->column_width;
    if (place >= 0 && right <= table->area.left + table->area.width)
        screen_text(table->screen, right - utf8_width(text), table->area.top + row,
                    table->column_width, text, pen);
}

/* As many digits as the column has room for. */
static void put_number(const Table *table, int row, int column, double value)
{
    int digits = 5;
    while (digits > 1 && utf8_width(number_brief(value, digits).text) >= table->column_width)
        digits--;
    const bool hidden = table->hides_outcome && column >= COLUMNS;
    put_cell(table, row, column, hidden ? "?" : number_brief(value, digits).text, PLAIN_PEN);
}

static void put_headers(const Table *table)
{
    const char *const names[COLUMNS] = {"vx", "vy", "px", "py",
                                        table->column_width > LEAST_COLUMN_WIDTH ? "energy" : "KE"};
    const int half = KEPT[table->layout] * table->column_width;
    const char *units = table->layout == 0 ? " (m/s, kg m/s, J)" : "";
    for (int side = 0; side < 2; side++) {
        const int left = table->area.left + NAME_WIDTH + side * half + 2;
        screen_fill(table->screen, (Area){left, table->area.top, half - 2, 1}, ' ', REVERSE_PEN);
        screen_text(table->screen, left + 1, table->area.top, half - 3,
                    line_of("%s%s", side ? "after" : "before", units).text, REVERSE_PEN);
        for (int quantity = 0; quantity < COLUMNS; quantity++)
            put_cell(table, 1, side * COLUMNS + quantity, names[quantity], BOLD_PEN);
    }
}

static Vec velocity_in(const RenderState *state, int party, int side)
{
    const CaromBall ball = {.velocity =
                                side ? state->impact->after[party] : state->impact->before[party]};
    return scales_tidy_ball(&state->scales, ball).velocity;
}

/* Each ball's speed and direction, under the half of the table that they belong to. */
static void put_speeds(const Table *table, const RenderState *state, int row)
{
    const int half = KEPT[table->layout] * table->column_width;
    screen_text(table->screen, table->area.left, row, NAME_WIDTH, "speed", BOLD_PEN);
    for (int side = 0; side < 2; side++) {
        int used = 2;
        for (int party = 0; party < 1 + (state->impact->other_kind == CAROM_BALL); party++) {
            const size_t index = party ? state->impact->other : state->impact->ball;
            const Vec v = velocity_in(state, party, side);
            Line text =
                line_of("%s %s", line_cut(short_name_of(state->scene, index).text, 4).text,
                        side && table->hides_outcome ? "?" : number_brief(carom_length(v), 4).text);
            if (!vec_is_zero(v) && !(side && table->hides_outcome))
                text = line_of("%s, %s", text.text, angle_text(table->screen, degrees_of(v)).text);
            if (used + utf8_width(text.text) <= half + 1)
                used += 2 + screen_text(table->screen,
                                        table->area.left + NAME_WIDTH + side * half + used, row,
                                        half, text.text,
                                        (Pen){ball_colour(scene_ball(state->scene, index), index),
                                              STYLE_PLAIN});
        }
    }
}

static void put_ball(const Table *table, const RenderState *state, int party, double *sums)
{
    const CaromImpact *impact = state->impact;
    const size_t index = party ? impact->other : impact->ball;
    const double mass = model_ball(state->model, index).mass;
    screen_text(table->screen, table->area.left, table->area.top + HEADER_ROWS + party, NAME_WIDTH,
                short_name_of(state->scene, index).text,
                (Pen){ball_colour(scene_ball(state->scene, index), index), STYLE_BOLD});
    for (int side = 0; side < 2; side++) {
        const Vec v = velocity_in(state, party, side);
        const double values[COLUMNS] = {v.x, v.y, mass * v.x, mass * v.y,
                                        mass * carom_dot(v, v) / 2};
        for (int quantity = 0; quantity < COLUMNS; quantity++) {
            put_number(table, HEADER_ROWS + party, side * COLUMNS + quantity, values[quantity]);
            sums[side * COLUMNS + quantity] += values[quantity];
        }
    }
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
    const NumberText unknown = {"?"};
    const NumberText restitution = number_brief(impact->restitution, 4);
    const NumberText impulse = state->hides_outcome ? unknown : number_brief(impact->impulse, 4);
    const NumberText lost = state->hides_outcome
                                ? unknown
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

void card_draw(Screen *screen, Area area, const RenderState *state)
{
    const CaromImpact *impact = state->impact;
    Table table = {.screen = screen,
                   .area = screen_card(screen, area, title_of(state).text),
                   .hides_outcome = state->hides_outcome};
    const int half = (table.area.width - NAME_WIDTH) / 2;
    while (table.layout + 1 < COUNT_OF(KEPT) && half < KEPT[table.layout] * LEAST_COLUMN_WIDTH)
        table.layout++;
    table.column_width = half > KEPT[table.layout] * LEAST_COLUMN_WIDTH ? half / KEPT[table.layout]
                                                                        : LEAST_COLUMN_WIDTH;
    put_headers(&table);

    double sums[2 * COLUMNS] = {0};
    put_ball(&table, state, 0, sums);
    if (impact->other_kind == CAROM_BALL)
        put_ball(&table, state, 1, sums);
    const int row = HEADER_ROWS + 2;
    screen_text(screen, table.area.left, table.area.top + row, NAME_WIDTH, "sum", BOLD_PEN);
    for (int column = 0; column < 2 * COLUMNS; column++)
        if (column % COLUMNS >= PX)
            put_number(&table, row, column,
                       scales_tidy(&state->scales, sums[column],
                                   column % COLUMNS == ENERGY ? "J" : "kg m/s"));
    put_speeds(&table, state, table.area.top + row + 1);

    screen_text(screen, table.area.left, table.area.top + row + 2, table.area.width,
                summary_of(state, table.area.width).text, PLAIN_PEN);
}
