#include "scene/lab/headings.h"

#include "base/array.h"

#include <strings.h>

enum { LONGEST_UNIT = 40 };

/* Each may also end in s. */
static const char *const WORDS[][2] = {
    {"second", "s"},      {"sec", "s"},          {"millisecond", "ms"}, {"msec", "ms"},
    {"milli", "ms"},      {"microsecond", "us"}, {"minute", "min"},     {"hour", "h"},
    {"metre", "m"},       {"meter", "m"},        {"centimetre", "cm"},  {"centimeter", "cm"},
    {"millimetre", "mm"}, {"millimeter", "mm"},  {"kilometre", "km"},   {"kilometer", "km"},
    {"feet", "ft"},       {"gram", "g"},         {"kilogram", "kg"},    {"newton", "N"},
    {"joule", "J"},       {"watt", "W"},         {"volt", "V"},         {"hertz", "Hz"},
    {"kelvin", "K"},      {"degree", "deg"},     {"radian", "rad"}};

static bool is_letter(char character)
{
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

static Span without_spaces(const char *start, const char *end)
{
    while (start < end && *start == ' ')
        start++;
    return span_trimmed(start, end);
}

static Span symbol_for(Span word)
{
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        const size_t length = strlen(WORDS[i][0]);
        const bool is_plural = word.length == length + 1 && (word.start[length] | 0x20) == 's';
        if ((word.length == length || is_plural) &&
            strncasecmp(word.start, WORDS[i][0], length) == 0)
            return span_of(WORDS[i][1]);
    }
    return word;
}

/* As a scene would write it, so that "meters / sec2" becomes "m/s^2". */
static Line in_symbols(Span text)
{
    const char *const end = text.start + text.length;
    Line symbols = {""};
    for (const char *at = text.start; at < end;) {
        Span part = {at, 1};
        while (is_letter(*at) && at + part.length < end && is_letter(at[part.length]))
            part.length++;
        const bool is_power = at > text.start && is_letter(at[-1]) && *at >= '2' && *at <= '4';
        const bool is_idle = *at == ' ' && (at[1] == '/' || (at > text.start && at[-1] == '/'));
        at += part.length;
        part = symbol_for(part);
        if (!is_idle)
            symbols = line_of("%s%s%.*s", symbols.text, is_power ? "^" : "", (int)part.length,
                              part.start);
    }
    return symbols;
}

static char closing_bracket(char opening)
{
    return (char)(opening == '(' ? ')' : opening == '[' ? ']' : opening == '{' ? '}' : '\0');
}

bool heading_is_unit(Span text, Unit *unit)
{
    if (text.length >= 2 && closing_bracket(*text.start) == text.start[text.length - 1])
        text = without_spaces(text.start + 1, text.start + text.length - 1);
    if (text.length == 0 || text.length > LONGEST_UNIT)
        return false;
    const Line symbols = in_symbols(text);
    Cursor cursor = cursor_on(symbols.text, NULL, NULL);
    return unit_read(&cursor, false, unit) && *cursor.spot.at == '\0' && unit->text[0];
}

/* Returns where the name ends. */
static const char *read_unit(const char *text, Heading *heading)
{
    const char *const end = text + strlen(text);
    const char *name_end = end;
    for (const char *at = text; at < end; at++) {
        const char *closing = closing_bracket(*at) ? strchr(at, closing_bracket(*at)) : NULL;
        const bool is_in = at > text && strncmp(at, " in ", 4) == 0;
        /* A derivative, such as dv/ds, has no unit in it. */
        const bool is_stroke =
            at > text && *at == '/' && !(at[1] == 'd' && *text == 'd' && at - text == 2);
        if (!closing && !is_in && !is_stroke)
            continue;
        const Span inside = without_spaces(at + (is_in ? 4 : 1), closing ? closing : end);
        name_end = closing && at < name_end ? at : name_end;
        Unit unit;
        if (heading_is_unit(inside, &unit)) {
            heading->unit = unit;
            heading->odd_unit = span_of("");
            return at < name_end ? at : name_end;
        }
        if (closing && inside.length > 0 && is_letter(*inside.start) &&
            !memchr(inside.start, ' ', inside.length))
            heading->odd_unit = inside;
        at = closing ? closing : at;
    }
    return name_end;
}

Heading heading_read(const char *text)
{
    Heading heading = {.unit.factor = 1, .odd_unit = span_of("")};
    const char *const end = read_unit(text, &heading);
    const char *name = end;
    while (name > text && name[-1] != ':')
        name--;
    heading.group = without_spaces(text, name > text ? name - 1 : text);
    heading.name = without_spaces(name, end);
    return heading;
}

/* In lower case, and without spaces and colons. */
static Line squeezed(Span text)
{
    Line result = {""};
    size_t length = 0;
    for (size_t i = 0; i < text.length && length + 1 < sizeof result.text; i++)
        if (text.start[i] != ' ' && text.start[i] != ':')
            result.text[length++] =
                (char)(is_letter(text.start[i]) ? text.start[i] | 0x20 : text.start[i]);
    return result;
}

HeadingFit heading_fit(const char *text, const char *typed)
{
    const Heading heading = heading_read(text);
    const Span names[] = {heading.name,
                          heading.group,
                          span_of(text),
                          {text, (size_t)(heading.name.start + heading.name.length - text)}};
    const Line wanted = squeezed(span_of(typed));
    HeadingFit fit = wanted.text[0] && strstr(squeezed(span_of(text)).text, wanted.text)
                         ? FITS_A_PART
                         : FITS_NOT;
    for (size_t i = 0; i < COUNT_OF(names) && fit != FITS_NOT; i++) {
        if (span_equals(names[i], typed))
            return FITS_WHOLLY;
        fit = strcmp(squeezed(names[i]).text, wanted.text) == 0 ? FITS_IN_ANY_CASE : fit;
    }
    return fit;
}
