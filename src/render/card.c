#include "render/card.h"

#include "base/number.h"

#include <string.h>

enum { VX, VY, PX, PY, ENERGY, QUANTITIES };
enum { NAME_WIDTH = 6, HEADER_ROWS = 2 };

typedef struct {
    Screen *screen;
    Area area;
    int column_width;
    bool hides_outcome;
} Table;

static void put_cell(const Table *table, int row, int column, const char *text, Pen pen)
{
    const int right = table->area.left + NAME_WIDTH + (column + 1) * table->column_width;
    if (right <= table->area.left + table->area.width)
        screen_text(table->screen, right - (int)strlen(text), table->area.top + row,
                    table->column_width, text, pen);
}

/* As many digits as the column has room for. */
static void put_number(const Table *table, int row, int column, double value)
{
    int digits = 5;
    while (digits > 1 && (int)strlen(number_brief(value, digits).text) >= table->column_width)
        digits--;
    const bool hidden = table->hides_outcome && column >= QUANTITIES;
    put_cell(table, row, column, hidden ? "?" : number_brief(value, digits).text, PLAIN_PEN);
}

static void put_headers(const Table *table)
{
    static const char *const NAMES[QUANTITIES] = {"vx", "vy", "px", "py", "energy"};
    const int half = QUANTITIES * table->column_width;
    for (int side = 0; side < 2; side++) {
        const int left = table->area.left + NAME_WIDTH + side * half + 2;
        screen_fill(table->screen, (Area){left, table->area.top, half - 2, 1}, ' ', REVERSE_PEN);
        screen_text(table->screen, left + 1, table->area.top, half - 3,
                    side ? "after (m/s, kg m/s, J)" : "before (m/s, kg m/s, J)", REVERSE_PEN);
        for (int quantity = 0; quantity < QUANTITIES; quantity++)
            put_cell(table, 1, side * QUANTITIES + quantity, NAMES[quantity], BOLD_PEN);
    }
}

static void put_ball(const Table *table, const Subject *subject, int party, double *sums)
{
    const CaromImpact *impact = subject->impact;
    const size_t index = party ? impact->other : impact->ball;
    const double mass = carom_world_ball(subject->world, index).mass;
    const char *name = scene_string(subject->scene, scene_ball(subject->scene, index)->label.name);
    screen_text(table->screen, table->area.left, table->area.top + HEADER_ROWS + party, NAME_WIDTH,
                *name ? name : line_of("%zu", index + 1).text,
                (Pen){ball_colour(scene_ball(subject->scene, index), index), STYLE_BOLD});
    for (int side = 0; side < 2; side++) {
        const Vec v = side ? impact->after[party] : impact->before[party];
        const double values[QUANTITIES] = {v.x, v.y, mass * v.x, mass * v.y,
                                           mass * carom_dot(v, v) / 2};
        for (int quantity = 0; quantity < QUANTITIES; quantity++) {
            put_number(table, HEADER_ROWS + party, side * QUANTITIES + quantity, values[quantity]);
            sums[side * QUANTITIES + quantity] += values[quantity];
        }
    }
}

static Line title_of(const Subject *subject)
{
    const CaromImpact *impact = subject->impact;
    const Line which = line_of(" %zu of %zu", subject->impact_number + 1, subject->impact_total);
    return line_of("Impact%s at %s s: %.60s and %.60s", subject->impact_total > 1 ? which.text : "",
                   number_brief(impact->time, 6).text,
                   name_of(subject->scene, CAROM_BALL, impact->ball).text,
                   name_of(subject->scene, impact->other_kind, impact->other).text);
}

void card_draw(Screen *screen, Area area, const Subject *subject)
{
    const CaromImpact *impact = subject->impact;
    Table table = {screen, screen_card(screen, area, title_of(subject).text), 0,
                   subject->hides_outcome};
    table.column_width = (int)greater((table.area.width - NAME_WIDTH) / (2.0 * QUANTITIES), 3);
    put_headers(&table);

    double sums[2 * QUANTITIES] = {0};
    put_ball(&table, subject, 0, sums);
    if (impact->other_kind == CAROM_BALL)
        put_ball(&table, subject, 1, sums);
    const int row = HEADER_ROWS + 2;
    screen_text(screen, table.area.left, table.area.top + row, NAME_WIDTH, "sum", BOLD_PEN);
    for (int column = 0; column < 2 * QUANTITIES; column++)
        if (column % QUANTITIES >= PX)
            put_number(&table, row, column, sums[column]);

    const bool hidden = subject->hides_outcome;
    const Line summary =
        line_of("restitution %s  impulse %s N s  lost %s J  normal n (%s, %s)",
                number_brief(impact->restitution, 4).text,
                hidden ? "?" : number_brief(impact->impulse, 4).text,
                hidden ? "?" : number_brief(impact->lost, 4).text,
                number_brief(impact->normal.x, 3).text, number_brief(impact->normal.y, 3).text);
    screen_text(screen, table.area.left, table.area.top + row + 1, table.area.width, summary.text,
                PLAIN_PEN);
}
