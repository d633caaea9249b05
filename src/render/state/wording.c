#include "render/state/wording.h"

#include "base/number.h"
#include "scene/data/names.h"
#include "scene/data/options.h"
#include "scene/expressions/expression.h"

#include <ctype.h>

const char *caption_of(const Scene *scene, Label label)
{
    return scene_string(scene, label.caption ? label.caption : label.name);
}

Line name_of(const Scene *scene, CaromKind kind, size_t index)
{
    const char *name = caption_of(scene, scene_label(scene, kind, index));
    if (*name)
        return line_of("%s", name);
    if (kind != CAROM_BALL)
        return line_of("%s %zu", KIND_NAMES[kind], index + 1);
    return line_of(scene_ball(scene, index)->is_block ? "block %zu" : "ball %zu",
                   scene_ball_number(scene, index));
}

Line object_name(const Scene *scene, Reference object)
{
    const Reference id = names_resolve(scene, object);
    const Range found = names_locate(scene, id);
    const ObjectList list = scene_objects(scene, OBJECTS[id.kind].family);
    if (found.count > 0 && id.kind == OBJECT_BALL)
        return name_of(scene, CAROM_BALL, found.first);
    for (size_t i = 0; i < list.count; i++)
        if (object_at(list, i)->caption && reference_equal(label_id(object_at(list, i)), id))
            return line_of("%s", caption_of(scene, *object_at(list, i)));
    return names_of(scene, object);
}

const char *charge_sign(double charge)
{
    if (charge == 0)
        return "";
    return charge > 0 ? "+" : "−";
}

Line short_name_of(const Scene *scene, size_t ball)
{
    const char *name = caption_of(scene, scene_ball(scene, ball)->label);
    return *name ? line_of("%s", name) : line_of("%zu", scene_ball_number(scene, ball));
}

Colour ball_colour(const SceneBall *ball, size_t index)
{
    /* Neighbours in this order differ under every common kind of colour blindness. */
    static const Colour CYCLE[] = {COLOUR_CYAN,   COLOUR_ORANGE, COLOUR_GREEN, COLOUR_MAGENTA,
                                   COLOUR_YELLOW, COLOUR_BLUE,   COLOUR_RED};
    return colour_or(ball->label.colour,
                     CYCLE[(ball->label.number - 1 + index - ball->first) % COUNT_OF(CYCLE)]);
}

TimeUnit time_unit(double time)
{
    static const TimeUnit UNITS[] = {
        {31557600, "years", 2}, {86400, "days", 2}, {3600, "h", 1},  {60, "min", 10},
        {1, "s", 0.01},         {1e-3, "ms", 1},    {1e-6, "µs", 1}, {1e-9, "ns", 1},
        {1e-12, "ps", 1},       {1e-15, "fs", 1},
    };
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (fabs(time) >= UNITS[i].least * UNITS[i].size * (1 - 1e-9))
            return UNITS[i];
    return (TimeUnit){1, "s", 0};
}

double time_round_up(double time)
{
    const double size = time_unit(time).size;
    return size * number_round_up(time / size);
}

Line time_brief(double time)
{
    const TimeUnit unit = time_unit(time);
    return line_of("%s %s", number_in_powers(time / unit.size, 3).text, unit.name);
}

Line time_text(double time, double frame)
{
    /* A clock that is stepped in fractions of a second stays in seconds, however long it runs. */
    const double size = greater(fabs(time), 60 * frame);
    const TimeUnit unit = time_unit(frame < 1 ? lesser(size, 1) : size);
    const double value = time / unit.size;
    double decimals =
        greater(unit.size == 1 && frame < 1 ? 3 : 0, ceil(-log10(frame / unit.size) - 1e-9));
    if (time != 0 && fabs(value) < 0.5 * pow(10, -decimals))
        decimals = ceil(-log10(fabs(value))) + 1;
    if (decimals > 7 || fabs(value) >= 1e9)
        return line_of("%s %s", number_in_powers(value, 4).text, unit.name);
    return line_of("%.*f %s", (int)decimals, value, unit.name);
}

Line length_text(double length)
{
    if (length >= 1e3)
        return line_of("%s km", number_in_powers(length / 1e3, 3).text);
    if (length >= 0.01 && length < 1)
        return line_of("%s cm", number_brief(100 * length, 3).text);
    const int thousands = length < 1 ? (int)floor(log10(length) / 3 + 1e-9) : 0;
    const char *prefix = number_prefix(thousands, "m");
    if (!prefix)
        return line_of("%s m", number_in_powers(length, 3).text);
    return line_of("%s %sm", number_in_powers(length / pow(1000, thousands), 3).text, prefix);
}

const char *parameter_text(const char *name)
{
    static const char *const LETTERS[][2] = {
        {"alpha", "α"}, {"beta", "β"}, {"gamma", "γ"}, {"theta", "θ"}, {"lambda", "λ"},
        {"mu", "μ"},    {"rho", "ρ"},  {"tau", "τ"},   {"phi", "φ"},   {"omega", "ω"}};
    for (size_t i = 0; i < COUNT_OF(LETTERS); i++)
        if (strcmp(name, LETTERS[i][0]) == 0)
            return LETTERS[i][1];
    return name;
}

Line vector_text(Vec vector, int digits, const char *unit)
{
    return line_of(*unit ? "(%s, %s) %s" : "(%s, %s)", number_in_powers(vector.x, digits).text,
                   number_in_powers(vector.y, digits).text, unit);
}

Line quantity_words(Quantity quantity)
{
    static const char *const WORDS[QUANTITIES] = {
        [QUANTITY_T] = "time",
        [QUANTITY_KINETIC] = "kinetic energy",
        [QUANTITY_POTENTIAL] = "potential energy",
        [QUANTITY_MECHANICAL] = "kinetic + potential energy",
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
        [QUANTITY_ENERGY] = "stored energy",
    };
    Line words = line_of("%s", WORDS[quantity] ? WORDS[quantity] : QUANTITY_TYPES[quantity].name);
    for (char *next = strchr(words.text, '_'); next; next = strchr(next, '_'))
        *next = ' ';
    words.text[0] = (char)toupper(words.text[0]);
    return words;
}
