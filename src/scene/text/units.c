#include "scene/text/units.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

/* The powers are those of the metre, the kilogram, the second, the coulomb and the kelvin. */
static const struct {
    const char *symbol;
    double size;
    int8_t powers[BASE_UNITS];
    bool takes_prefix;
} UNITS[] = {
    {"m", 1, {1}, true},
    {"g", 1e-3, {0, 1}, true},
    {"s", 1, {0, 0, 1}, true},
    {"N", 1, {1, 1, -2}, true},
    {"J", 1, {2, 1, -2}, true},
    {"W", 1, {2, 1, -3}, true},
    {"Pa", 1, {-1, 1, -2}, true},
    {"K", 1, {0, 0, 0, 0, 1}, true},
    {"Hz", 1, {0, 0, -1}, true},
    {"C", 1, {0, 0, 0, 1}, true},
    {"V", 1, {2, 1, -2, -1}, true},
    {"T", 1, {0, 1, -1, -1}, true},
    {"eV", 1.602176634e-19, {2, 1, -2}, true},
    {"min", 60, {0, 0, 1}, false},
    {"h", 3600, {0, 0, 1}, false},
    {"day", 86400, {0, 0, 1}, false},
    {"yr", 365.25 * 86400, {0, 0, 1}, false},
    {"AU", 149597870700, {1}, false},
    {"ft", 0.3048, {1}, false},
    {"mi", 1609.344, {1}, false},
    {"mph", 0.44704, {1, 0, -1}, false},
    {"lb", 0.45359237, {0, 1}, false},
    {"u", 1.66053906892e-27, {0, 1}, false},
    {"e", 1.602176634e-19, {0, 0, 0, 1}, false},
    {"rad", 1, {0}, false},
    {"rpm", PI / 30, {0, 0, -1}, false},
};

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

static bool find_symbol(Span word, Unit *unit)
{
    for (size_t p = 0; p < COUNT_OF(PREFIXES); p++) {
        const size_t length = strlen(PREFIXES[p].symbol);
        if (length >= word.length || strncmp(word.start, PREFIXES[p].symbol, length) != 0)
            continue;
        for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
            if ((p > 0 && !UNITS[i].takes_prefix) ||
                !span_equals((Span){word.start + length, word.length - length}, UNITS[i].symbol))
                continue;
            unit->factor = PREFIXES[p].size * UNITS[i].size;
            unit->needs_radians = span_equals(word, "rad") || span_equals(word, "rpm");
            for (size_t base = 0; base < BASE_UNITS; base++)
                unit->dimension.halves[base] = (int8_t)(2 * UNITS[i].powers[base]);
            return true;
        }
    }
    return false;
}

/* Like ^2, ^-1 or a raised digit. 1 if there is none. */
static int read_power(Cursor *cursor)
{
    const char *at = cursor->spot.at;
    if (strncmp(at, "\u00b2", 2) == 0 || strncmp(at, "\u00b3", 2) == 0) {
        cursor_step(cursor);
        return at[1] == "\u00b2"[1] ? 2 : 3;
    }
    Cursor ahead = *cursor;
    cursor_step(&ahead);
    const int sign = cursor_peek(&ahead) == '-' ? -1 : 1;
    if (sign < 0)
        cursor_step(&ahead);
    const char digit = cursor_peek(&ahead);
    if (cursor_peek(cursor) != '^' || digit < '1' || digit > '9')
        return 1;
    cursor_step(&ahead);
    *cursor = ahead;
    return sign * (digit - '0');
}

/* Multiplies a unit by the symbol at the cursor, or for a `sign` of -1 divides it. */
static bool read_part(Cursor *cursor, bool has_options, int sign, Unit *unit)
{
    Cursor after = *cursor;
    Unit part;
    if (cursor_peek(cursor) == ' ' || !find_symbol(cursor_name(&after, false), &part))
        return false;
    Cursor next = after;
    const bool is_followed = cursor_peek(&after) == '(' ||
                             (cursor_peek(&after) == '.' && after.spot.at[1] != '.') ||
                             (has_options && cursor_accept(&next, '='));
    const int power = sign * read_power(&after);
    if (is_followed || !dimension_combine(unit->dimension, part.dimension, power, &unit->dimension))
        return false;
    for (int i = 0; i < abs(power); i++)
        unit->factor = power > 0 ? unit->factor * part.factor : unit->factor / part.factor;
    unit->needs_radians |= part.needs_radians;
    *cursor = after;
    return true;
}

bool unit_read(Cursor *cursor, bool has_options, Unit *unit)
{
    Cursor end = *cursor;
    cursor_skip_spaces(&end);
    const char *start = end.spot.at;
    Cursor word = end;
    *unit = (Unit){.factor = 1};
    /* Before a quotation, "as" gives a label and is no attosecond. */
    if (cursor_peek(&end) < 'a' || (cursor_accept_word(&word, "as") && cursor_accept(&word, '"')) ||
        !read_part(&end, has_options, 1, unit))
        return false;
    for (Cursor next = end; cursor_peek(&next) == '*' || cursor_peek(&next) == '/'; end = next) {
        const int sign = cursor_peek(&next) == '*' ? 1 : -1;
        cursor_step(&next);
        if (!read_part(&next, has_options, sign, unit))
            break;
    }
    if (end.spot.at - start < (long)sizeof unit->text)
        snprintf(unit->text, sizeof unit->text, "%.*s", (int)(end.spot.at - start), start);
    *cursor = end;
    return true;
}

Dimension dimension_of(const char *si_unit)
{
    Dimension dimension = {.halves[DEGREE] = strcmp(si_unit, "deg") == 0 ? 2 : 0};
    Cursor cursor = cursor_on(si_unit, NULL, NULL);
    for (Unit unit; unit_read(&cursor, false, &unit);)
        dimension_combine(dimension, unit.dimension, 1, &dimension);
    return dimension;
}

Unit dimension_unit(Dimension dimension)
{
    static const char *const BASES[BASE_UNITS] = {"m", "kg", "s", "C", "K", "deg"};
    Unit unit = {1, dimension, .text = ""};
    Line text = {""};
    for (size_t i = 0; i < BASE_UNITS; i++)
        if (dimension.halves[i] != 0)
            text = line_of(dimension.halves[i] == 2 ? "%s%s%s" : "%s%s%s^%g", text.text,
                           *text.text ? "*" : "", BASES[i], dimension.halves[i] / 2.0);
    for (size_t i = 0; i < COUNT_OF(KINDS) && dimension.halves[DEGREE] == 0; i++)
        if (dimension_equal(dimension, dimension_of(KINDS[i].unit)))
            text = line_of("%s", KINDS[i].unit);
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
    return line_of("measured in %s", dimension_unit(dimension).text);
}
