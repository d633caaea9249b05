#include "render/panels/energy.h"

#include "render/canvas/shapes.h"

enum { NAME_WIDTH = 10, VALUE_WIDTH = 10, MOST_BARS = 9 };

typedef struct {
    const char *name;
    double value;
    Colour colour;
    bool is_shown;
} Bar;

/* Which bars there are follows from the scene, so that they hold still. Returns how many. */
static size_t list_bars(const Subject *subject, Bar shown[static MOST_BARS])
{
    const CaromTotals *totals = &subject->totals;
    const Scene *scene = subject->scene;
    bool has_gravity = !vec_is_zero(scene->settings.gravity) || scene->settings.attraction > 0;
    bool has_springs = false;
    bool has_charges = false;
    bool has_potentials = false;
    for (size_t i = 0; i < scene->links.count; i++)
        has_springs |= scene->links.items[i].stiffness > 0;
    for (size_t i = 0; i < scene->balls.count; i++) {
        has_gravity |= !vec_is_zero(scene->balls.items[i].acceleration);
        has_charges |= scene->balls.items[i].charge != 0 && scene->settings.coulomb > 0;
        has_potentials |= scene->balls.items[i].potential != 0;
    }
    /* The thermal energy of a gas between hot walls is the kinetic energy of its balls. */
    const bool is_gas = subject->trace->has_heat && totals->lost == 0;
    const Bar bars[MOST_BARS] = {
        {"kinetic", totals->kinetic, COLOUR_GREEN, true},
        {"gravity", gravity_energy(totals), COLOUR_BLUE, has_gravity},
        {"elastic", totals->elastic, COLOUR_YELLOW, has_springs},
        {"electric", totals->electric, COLOUR_CYAN, has_charges},
        {"potential", totals->formula, COLOUR_CYAN, has_potentials},
        {"thermal", totals->lost, COLOUR_RED, !is_gas},
        {"total", totals->kinetic + totals->potential + totals->lost, COLOUR_GRAY, true},
        {"work in", totals->work, COLOUR_MAGENTA, subject->trace->has_work},
        {"heat in", totals->heat, COLOUR_ORANGE, subject->trace->has_heat},
    };
    size_t count = 0;
    for (size_t i = 0; i < MOST_BARS; i++)
        if (bars[i].is_shown)
            shown[count++] = bars[i];
    return count;
}

int energy_rows(const Subject *subject)
{
    Bar bars[MOST_BARS];
    return 2 + (int)list_bars(subject, bars);
}

/* Its scale takes in all that the run has had, so that the bars can be compared from moment to
 * moment. */
void energy_draw(Screen *screen, Area frame, const Subject *subject)
{
    Bar bars[MOST_BARS];
    const size_t count = list_bars(subject, bars);
    const Area area = screen_card(screen, frame, "Energy");
    double low = subject->trace->least_energy;
    double high = subject->trace->most_energy;
    for (size_t i = 0; i < count; i++) {
        low = lesser(low, bars[i].value);
        high = greater(high, bars[i].value);
    }
    Canvas canvas = canvas_begin(screen,
                                 (Area){area.left + NAME_WIDTH, area.top,
                                        area.width - NAME_WIDTH - VALUE_WIDTH, area.height},
                                 subject->glyphs);
    const double scale = high > low ? (canvas.area.width - (low < 0)) / (high - low) : 0;
    const double zero = ceil(canvas.area.left - low * scale - 0.01);
    const double gap = canvas.figure ? 0.15 : 0;
    for (int i = 0; i < (int)count && i < area.height; i++) {
        const NumberText text = scales_text(&subject->scales, bars[i].value, 4, "J");
        const int row = area.top + i;
        screen_text(
            screen, area.left, row, NAME_WIDTH, bars[i].name,
            (Pen){bars[i].colour == COLOUR_GRAY ? COLOUR_UNSET : bars[i].colour, STYLE_BOLD});
        canvas_rectangle(&canvas,
                         rect_between((Vec){zero, row + gap},
                                      (Vec){zero + bars[i].value * scale, row + 1 - gap}),
                         bars[i].colour);
        screen_text(screen, area.left + area.width - screen_width_of(screen, text.text), row,
                    area.width, text.text, PLAIN_PEN);
    }
    canvas_finish(&canvas);
}
