#include "scene/text/units.h"

#include "base/array.h"

#include <stdio.h>

typedef struct {
    const char *symbol, *name;
    double size;
    int8_t powers[BASE_UNITS]; /* in the order of BaseUnit */
    bool takes_prefix;
} UnitType;

static const UnitType UNITS[] = {
    {"m", "metre", 1, {1}, true},
    {"g", "gram", 1e-3, {0, 1}, true},
    {"s", "second", 1, {0, 0, 1}, true},
    {"N", "newton", 1, {1, 1, -2}, true},
    {"J", "joule", 1, {2, 1, -2}, true},
    {"W", "watt", 1, {2, 1, -3}, true},
    {"Pa", "pascal", 1, {-1, 1, -2}, true},
    {"K", "kelvin", 1, {[KELVIN] = 1}, true},
    {"Hz", "hertz", 1, {[SECOND] = -1, [TURN] = 1}, true},
    {"C", "coulomb", 1, {[COULOMB] = 1}, true},
    {"V", "volt", 1, {2, 1, -2, -1}, true},
    {"T", "tesla", 1, {0, 1, -1, -1}, true},
    {"eV", "electronvolt", 1.602176634e-19, {2, 1, -2}, true},
    {"Wh", "watt hour", 3600, {2, 1, -2}, true},
    {"cal", "calorie", 4.184, {2, 1, -2}, true},
    {"min", "minute", 60, {0, 0, 1}, false},
    {"h", "hour", 3600, {0, 0, 1}, false},
    {"hr", "hour", 3600, {0, 0, 1}, false},
    {"day", "day", 86400, {0, 0, 1}, false},
    {"yr", "year", 365.25 * 86400, {0, 0, 1}, false},
    {"AU", "astronomical unit", 149597870700, {1}, false},
    {"ly", "light year", 9460730472580800.0, {1}, false},
    {"inch", "inch", 0.0254, {1}, false},
    {"ft", "foot", 0.3048, {1}, false},
    {"mi", "mile", 1609.344, {1}, false},
    {"mph", "mile per hour", 0.44704, {1, 0, -1}, false},
    {"kph", "kilometre per hour", 1000.0 / 3600, {1, 0, -1}, false},
    {"lb", "pound", 0.45359237, {0, 1}, false},
    {"lbf", "pound-force", 4.4482216152605, {1, 1, -2}, false},
    {"hp", "horsepower", 745.69987158227022, {2, 1, -3}, false},
    {"tonne", "tonne", 1000, {0, 1}, false},
    {"u", "atomic mass unit", 1.66053906892e-27, {0, 1}, false},
    {"e", "elementary charge", 1.602176634e-19, {[COULOMB] = 1}, false},
    {"deg", "degree", 1, {[DEGREE] = 1}, false},
    {"°", "degree", 1, {[DEGREE] = 1}, false},
    {"º", "degree", 1, {[DEGREE] = 1}, false},
    {"rad", "radian", 1, {[RADIAN] = 1}, false},
    {"rev", "revolution", 2 * PI, {[RADIAN] = 1}, false},
    {"rpm", "turn per minute", PI / 30, {[SECOND] = -1, [RADIAN] = 1}, false},
};

static const double ZERO_CELSIUS = 273.15;

static const struct {
    const char *symbol;
    double size;
} PREFIXES[] = {{"", 1},          {"q", 1e-30},     {"r", 1e-27}, {"y", 1e-24}, {"z", 1e-21},
                {"a", 1e-18},     {"f", 1e-15},     {"p", 1e-12}, {"n", 1e-9},  {"u", 1e-6},
                {"\u00b5", 1e-6}, {"\u03bc", 1e-6}, {"m", 1e-3},  {"c", 1e-2},  {"d", 1e-1},
                {"da", 1e1},      {"h", 1e2},       {"k", 1e3},   {"M", 1e6},   {"G", 1e9},
                {"T", 1e12},      {"P", 1e15},      {"E", 1e18},  {"Z", 1e21},  {"Y", 1e24},
                {"R", 1e27},      {"Q", 1e30}};

static const struct {
    const char *unit, *name;
} KINDS[] = {
    {"", "a pure number"},
    {"m", "a length"},
    {"kg", "a mass"},
    {"s", "a time"},
    {"m/s", "a speed"},
    {"m/s^2", "an acceleration"},
    {"N", "a force"},
    {"J", "an energy"},
    {"W", "a power"},
    {"Pa", "a pressure"},
    {"K", "a temperature"},
    {"Hz", "a frequency"},
    {"C", "a charge"},
    {"V", "a voltage"},
    {"T", "a magnetic field"},
    {"V/m", "an electric field"},
    {"N/m", "a stiffness"},
    {"kg m/s", "a momentum"},
    {"m^2", "an area"},
    {"kg/s", "a force for each unit of speed"},
    {"kg m^2/s", "an angular momentum"},
    {"kg m^2", "a moment of inertia"},
};

bool dimension_combine(Dimension a, Dimension b, double power, Dimension *product)
{
    bool is_whole = true;
    for (size_t i = 0; i < BASE_UNITS; i++) {
        const double halves = a.halves[i] + power * b.halves[i];
        is_whole &= halves == floor(halves) && fabs(halves) <= INT8_MAX;
        product->halves[i] = (int8_t)(is_whole ? halves : 0);
    }
    return is_whole;
}

bool dimension_equal(Dimension a, Dimension b)
{
    return memcmp(a.halves, b.halves, DEGREE) == 0;
}

/* NULL if there is none. */
static const UnitType *find_symbol(Span word, double *prefix)
{
    for (size_t p = 0; p < COUNT_OF(PREFIXES) && word.length > 0; p++) {
        const size_t length = strlen(PREFIXES[p].symbol);
        if (length >= word.length || strncmp(word.start, PREFIXES[p].symbol, length) != 0)
            continue;
        *prefix = PREFIXES[p].size;
        for (const UnitType *type = UNITS; type < UNITS + COUNT_OF(UNITS); type++)
            if ((p == 0 || type->takes_prefix) &&
                span_equals((Span){word.start + length, word.length - length}, type->symbol))
                return type;
    }
    return NULL;
}

const char *unit_name(Span symbol)
{
    const UnitType *type = find_symbol(symbol, &(double){1});
    return type ? type->name : NULL;
}

Word unit_nearest(Span word)
{
    static const char *const COMMON[][2] = {
        {"kg", "kilogram"},   {"km", "kilometre"}, {"cm", "centimetre"}, {"mm", "millimetre"},
        {"kN", "kilonewton"}, {"kJ", "kilojoule"}, {"kW", "kilowatt"},   {"ms", "millisecond"},
        {"m", "meter"},       {"ft", "feet"},      {"N m", "Nm"},        {"N s", "Ns"},
        {"kg m", "kgm"},      {"km/h", "kmh"},     {"m/s", "mps"}};
    const Line typed = span_text(word);
    Spelling spelling = {.typed = typed.text};
    Word nearest = {""};
    for (size_t i = 0; i < COUNT_OF(COMMON) + COUNT_OF(UNITS); i++) {
        const bool is_common = i < COUNT_OF(COMMON);
        const char *symbol = is_common ? COMMON[i][0] : UNITS[i - COUNT_OF(COMMON)].symbol;
        const char *before = spelling.best;
        spelling_consider(&spelling, is_common ? COMMON[i][1] : UNITS[i - COUNT_OF(COMMON)].name);
        spelling_consider(&spelling, symbol);
        /* Any very short word is near to some symbol. */
        if (spelling.best != before && (spelling.distance == 0 || word.length >= 3))
            snprintf(nearest.text, sizeof nearest.text, "%s", symbol);
    }
    return nearest;
}

/* Like ^2, ^-1 or ⁻². 1 if there is none. */
static int read_power(Cursor *cursor)
{
    int power = 1;
    Cursor ahead = *cursor;
    if (cursor_accept_raised(cursor, &power) || cursor_peek(cursor) != '^')
        return power;
    cursor_step(&ahead);
    const int sign = cursor_peek(&ahead) == '-' ? -1 : 1;
    if (sign < 0)
        cursor_step(&ahead);
    const char digit = cursor_peek(&ahead);
    if (digit < '1' || digit > '9')
        return 1;
    cursor_step(&ahead);
    *cursor = ahead;
    return sign * (digit - '0');
}

/* Multiplies a unit by the symbol at the cursor, or for a `sign` of -1 divides it. */
static bool read_part(Cursor *cursor, bool has_options, int sign, Unit *unit)
{
    Cursor after = *cursor;
    const bool is_sign = cursor_accept_text(&after, "°") || cursor_accept_text(&after, "º");
    if (!is_sign && cursor_peek(cursor) < 'a')
        return false;
    Span word = is_sign ? span_trimmed(cursor->spot.at, after.spot.at) : cursor_name(&after, false);
    double size = 1;
    Cursor next = after;
    /* Books print m s^-1 with no space, and never mean a power of milliseconds by it. */
    if (word.length > 1 && strncmp(span_end(word) - 2, "ms", 2) == 0 && read_power(&next) < 0)
        after = cursor_at(after, word.start + --word.length);
    const UnitType *type = find_symbol(word, &size);
    next = after;
    /* Before a quotation, "as" gives a label and is no attosecond. */
    if (!type || (span_equals(word, "as") && cursor_accept(&next, '"')) ||
        (!is_sign &&
         (cursor_peek(&after) == '(' || (cursor_peek(&after) == '.' && after.spot.at[1] != '.') ||
          (has_options && cursor_accept(&next, '=')))))
        return false;
    const int power = sign * (is_sign ? 1 : read_power(&after));
    Dimension part;
    for (size_t base = 0; base < BASE_UNITS; base++)
        part.halves[base] = (int8_t)(2 * type->powers[base]);
    if (!dimension_combine(unit->dimension, part, power, &unit->dimension))
        return false;
    size *= type->size;
    for (int i = 0; i < abs(power); i++)
        unit->factor = power > 0 ? unit->factor * size : unit->factor / size;
    *cursor = after;
    return true;
}

/* A space joins two parts, as in kg m/s, but not after a stroke: J/kg K could mean two things. */
static void read_more_parts(Cursor *cursor, bool has_options, Unit *unit)
{
    bool has_stroke = false;
    for (Cursor next = *cursor;; *cursor = next) {
        const char joint = cursor_peek(&next);
        has_stroke |= joint == '/';
        const bool is_joined = joint == 's' && next.spot.at[-1] == 'm';
        if (!is_joined)
            cursor_step(&next);
        if (!(is_joined || joint == '*' || joint == '/' || (joint == ' ' && !has_stroke)) ||
            !read_part(&next, has_options, joint == '/' ? -1 : 1, unit))
            return;
    }
}

bool unit_read(Cursor *cursor, bool has_options, Unit *unit)
{
    Cursor end = *cursor;
    cursor_skip_spaces(&end);
    const char *start = end.spot.at;
    *unit = (Unit){.factor = 1};
    if (cursor_accept_text(&end, "°C") || cursor_accept_text(&end, "ºC") ||
        cursor_accept_text(&end, "℃"))
        *unit = (Unit){1, {{[KELVIN] = 2}}, .offset = ZERO_CELSIUS};
    else if (read_part(&end, has_options, 1, unit))
        read_more_parts(&end, has_options, unit);
    else
        return false;
    if (end.spot.at - start < (long)sizeof unit->text)
        snprintf(unit->text, sizeof unit->text, "%.*s", (int)(end.spot.at - start), start);
    *cursor = end;
    return true;
}

bool unit_read_tonne(Cursor *cursor, Unit *unit)
{
    Cursor after = *cursor;
    if (!span_equals(cursor_name(&after, false), "t") || cursor_sees(after, "^=\x7F"))
        return false;
    *unit = (Unit){1000, {{[KILOGRAM] = 2}}, .text = "tonne"};
    *cursor = after;
    return true;
}

Dimension dimension_of(const char *si_unit)
{
    Cursor cursor = cursor_on(si_unit, NULL, NULL);
    Unit unit;
    unit_read(&cursor, false, &unit);
    return unit.dimension;
}

Unit dimension_unit(Dimension dimension)
{
    static const char *const BASES[RADIAN] = {"m", "kg", "s", "C", "K", "deg"};
    Unit unit = {1, dimension, .text = ""};
    Line text = {""};
    for (size_t i = 0; i < COUNT_OF(BASES); i++)
        if (dimension.halves[i] != 0)
            text = line_of(dimension.halves[i] == 2 ? "%s%s%s" : "%s%s%s^%g", text.text,
                           *text.text ? "*" : "", BASES[i], dimension.halves[i] / 2.0);
    for (size_t i = 0; i < COUNT_OF(KINDS) && dimension.halves[DEGREE] == 0; i++)
        if (dimension_equal(dimension, dimension_of(KINDS[i].unit)))
            text = line_of("%s", KINDS[i].unit);
    if (dimension.halves[RADIAN] == 2 && dimension.halves[TURN] == 0 && !strcmp(text.text, "Hz"))
        text = (Line){"rad/s"};
    if (strlen(text.text) < sizeof unit.text)
        memcpy(unit.text, text.text, strlen(text.text) + 1);
    return unit;
}

Line dimension_name(Dimension dimension)
{
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (dimension_equal(dimension, dimension_of(KINDS[i].unit)))
            return line_of("%s",
                           dimension.halves[DEGREE] != 0 && i == 0 ? "an angle" : KINDS[i].name);
    return line_of("a quantity in %s", dimension_unit(dimension).text);
}
