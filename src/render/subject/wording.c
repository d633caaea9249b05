#include "render/subject/wording.h"

#include "base/number.h"
#include "scene/expressions/quantities.h"
#include "scene/statements/vocabulary.h"

#include <ctype.h>

Line name_of(const Scene *scene, CaromKind kind, size_t index)
{
    const char *name = scene_name(scene, kind, index);
    return *name ? line_of("%s", name)
                 : line_of("%s %zu", KIND_NAMES[kind],
                           kind == CAROM_BALL ? scene_ball_number(scene, index) : index + 1);
}

Line short_name_of(const Scene *scene, size_t ball)
{
    const char *name = scene_name(scene, CAROM_BALL, ball);
    return *name ? line_of("%s", name) : line_of("%zu", scene_ball_number(scene, ball));
}

Colour ball_colour(const SceneBall *ball, size_t index)
{
    /* Neighbours in this order differ under every common kind of colour blindness. */
    static const Colour CYCLE[] = {COLOUR_CYAN,   COLOUR_ORANGE, COLOUR_GREEN, COLOUR_MAGENTA,
                                   COLOUR_YELLOW, COLOUR_BLUE,   COLOUR_RED};
    return ball->label.colour != COLOUR_UNSET
               ? ball->label.colour
               : CYCLE[(ball->label.number - 1 + index - ball->first) % COUNT_OF(CYCLE)];
}

Line time_text(double time, double dt)
{
    double decimals = greater(3, ceil(-log10(dt) - 1e-9));
    if (time != 0 && fabs(time) < 0.5 * pow(10, -decimals))
        decimals = ceil(-log10(fabs(time))) + 1;
    if (decimals > 7 || fabs(time) >= 1e9)
        return line_of("%.4e", time);
    return line_of("%.*f", (int)decimals, time);
}

Line angle_text(const Screen *screen, double angle)
{
    return line_of(screen->line_drawing ? "%s\u00b0" : "%sdeg",
                   number_brief(round(10 * angle) / 10, 4).text);
}

Line quantity_words(Quantity quantity)
{
    static const char *const WORDS[QUANTITIES] = {[QUANTITY_T] = "time",
                                                  [QUANTITY_KINETIC] = "kinetic energy",
                                                  [QUANTITY_POTENTIAL] = "potential energy",
                                                  [QUANTITY_MECHANICAL] =
                                                      "kinetic + potential energy",
                                                  [QUANTITY_LOST] = "energy lost",
                                                  [QUANTITY_PX] = "momentum px",
                                                  [QUANTITY_PY] = "momentum py",
                                                  [QUANTITY_X] = "position x",
                                                  [QUANTITY_Y] = "position y",
                                                  [QUANTITY_VX] = "velocity vx",
                                                  [QUANTITY_VY] = "velocity vy",
                                                  [QUANTITY_AX] = "acceleration ax",
                                                  [QUANTITY_AY] = "acceleration ay",
                                                  [QUANTITY_M] = "mass",
                                                  [QUANTITY_R] = "radius",
                                                  [QUANTITY_ENERGY] = "stored energy"};
    Line words = line_of("%s", WORDS[quantity] ? WORDS[quantity] : QUANTITY_TYPES[quantity].name);
    for (char *next = strchr(words.text, '_'); next; next = strchr(next, '_'))
        *next = ' ';
    words.text[0] = (char)toupper(words.text[0]);
    return words;
}
