#include "scene/lab/table.h"

#include "base/number.h"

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
        const bool is_idle = *at == '{' || *at == '}' ||
                             (*at == ' ' && (at[1] == '/' || (at > text.start && at[-1] == '/')));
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
    return (char)(opening == '(' ? ')' : opening == '[' ? ']' : '\0');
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

/* In lower case, and without spaces, colons or the marks of a subscript, as in Tracker's v_{x}. */
static Line squeezed(Span text)
{
    Line result = {""};
    size_t length = 0;
    for (size_t i = 0; i < text.length && length + 1 < sizeof result.text; i++)
        if (!strchr(" :_{}", text.start[i]))
            result.text[length++] =
                (char)(is_letter(text.start[i]) ? text.start[i] | 0x20 : text.start[i]);
    return result;
}

typedef enum { FITS_NOT, FITS_A_PART, FITS_IN_ANY_CASE, FITS_WHOLLY } HeadingFit;

/* How well a name that the user has typed fits a heading. */
static HeadingFit heading_fit(const char *text, const char *typed)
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

void table_free(DataTable *table)
{
    for (size_t i = 0; i < table->columns.count; i++)
        ARRAY_FREE(table->columns.items[i].values);
    ARRAY_FREE(table->columns);
    ARRAY_FREE(table->lines);
}

Line table_place(const DataTable *table, uint32_t line)
{
    return line_of(table->name.text[0] ? "line %u of %s" : "line %u", line, table->name.text);
}

/* Those that fit the name at least so well. */
static Line list_columns(const DataTable *table, const char *typed, HeadingFit least)
{
    enum { LONGEST_LIST = 260, LONGEST_HEADING = 40 };
    Line list = {""};
    for (size_t i = 0; i < table->columns.count; i++) {
        const DataColumn *column = &table->columns.items[i];
        if (heading_fit(column->heading, typed) < least ||
            (column->numbers == 0 && !column->heading[0]))
            continue;
        if (strlen(list.text) > LONGEST_LIST)
            return line_of("%s, ...", list.text);
        list =
            line_of("%s%s[%zu]%s%s", list.text, list.text[0] ? ", " : "", i + 1,
                    column->heading[0] ? " " : "", line_cut(column->heading, LONGEST_HEADING).text);
    }
    return list;
}

Line table_list_columns(const DataTable *table)
{
    return list_columns(table, "", FITS_NOT);
}

static size_t find_column(const DataTable *table, const char *typed, Spot spot, Report *report)
{
    const bool is_number = typed[0] && !typed[strspn(typed, "0123456789")];
    const size_t number = is_number ? strtoul(typed, NULL, 10) : 0;
    if (number >= 1 && number <= table->columns.count)
        return number - 1;
    HeadingFit best = FITS_A_PART;
    size_t found = SIZE_MAX;
    size_t count = 0;
    for (size_t i = 0; i < table->columns.count && !is_number; i++) {
        const HeadingFit fit = heading_fit(table->columns.items[i].heading, typed);
        count = fit > best ? 1 : count + (fit == best);
        found = fit >= best ? i : found;
        best = fit > best ? fit : best;
    }
    if (count == 0)
        report_error(report, spot, "the table has no column [%s]; its columns are %s", typed,
                     table_list_columns(table).text);
    if (count > 1)
        report_error(report, spot,
                     "[%s] fits more than one column, so give the number of one of these: %s",
                     typed, list_columns(table, typed, best).text);
    return count == 1 ? found : SIZE_MAX;
}

/* A mark that only ever has three digits after it might mark thousands. The other columns decide,
 * and failing that a point is a decimal mark, as is a comma unless commas part the cells. */
static bool mark_is_doubtful(const DataTable *table, const DataColumn *column, size_t mark)
{
    bool is_certain[2] = {false, false};
    for (size_t i = 0; i < 2 * table->columns.count; i++)
        is_certain[i % 2] |= table->columns.items[i / 2].is_certain[i % 2];
    return column->marks[mark].line > 0 && !column->is_certain[mark] &&
           (is_certain[1 - mark] || (mark == 1 && table->has_commas_between && !is_certain[1]));
}

size_t table_find(const DataTable *table, const char *typed, Spot spot, Report *report)
{
    const size_t index = find_column(table, typed, spot, report);
    if (index == SIZE_MAX)
        return SIZE_MAX;
    const DataColumn *column = &table->columns.items[index];
    const Example *marks = column->marks;
    const size_t mark = marks[1].line > 0;
    if (column->text.line > 0)
        report_error(report, spot,
                     "column [%s] has '%s' on %s, which is no plain number; correct that cell or "
                     "empty it, and put any unit in the heading",
                     typed, column->text.text.text, table_place(table, column->text.line).text);
    else if (column->numbers == 0)
        report_error(report, spot, "column [%s] has no numbers; the columns are %s", typed,
                     table_list_columns(table).text);
    else if (marks[0].line > 0 && marks[1].line > 0)
        report_error(report, spot,
                     "column [%s] has '%s' on line %u but '%s' on %s; write one decimal mark "
                     "throughout, and no marks of thousands",
                     typed, marks[0].text.text, marks[0].line, marks[1].text.text,
                     table_place(table, marks[1].line).text);
    else if (mark_is_doubtful(table, column, mark))
        report_error(report, spot,
                     "column [%s] has '%s' on %s, which could have a decimal mark or a mark of "
                     "thousands; save the table with decimal points, and no marks of thousands",
                     typed, marks[mark].text.text, table_place(table, marks[mark].line).text);
    else
        return index;
    return SIZE_MAX;
}

bool table_trusts(const DataTable *table, size_t index, Spot spot, Report *report)
{
    return table_find(table, line_of("%zu", index + 1).text, spot, report) == index;
}

static bool is_time(Span name)
{
    return span_equals(name, "t") || (name.length == 4 && strncasecmp(name.start, "time", 4) == 0);
}

size_t table_time_column(const DataTable *table)
{
    size_t found = SIZE_MAX;
    size_t count = 0;
    for (size_t i = 0; i < table->columns.count; i++) {
        const Heading heading = heading_read(table->columns.items[i].heading);
        if (is_time(heading.name) || is_time(heading.group)) {
            found = i;
            count++;
        }
    }
    return count == 1 ? found : SIZE_MAX;
}

/* Quotes keep each heading a plain text. With semicolons between the cells, a point is always read
 * as a decimal mark. */
void table_write_rows(const DataTable *table, const bool *is_used, Buffer *out)
{
    size_t width = table->columns.count;
    while (width > 2 && !is_used[width - 1])
        width--;
    buffer_add(out, "row ");
    for (size_t i = 0; i < table->columns.count; i++) {
        buffer_add(out, i > 0 ? "; \"" : "\"");
        const char *at = table->columns.items[i].heading;
        buffer_add(out,
                   *at && strchr("0123456789+-.,' \xe2", *at) ? ": " : ""); /* so it is no number */
        for (; *at; at++)
            buffer_add_bytes(out, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
        buffer_add(out, "\"");
    }
    for (size_t row = 0; row < table->lines.count; row++) {
        buffer_add(out, "\nrow ");
        for (size_t i = 0; i < width; i++) {
            const double value = is_used[i] ? table_cell(table, row, i) : NAN;
            buffer_add(out, isnan(value) ? "" : number_exact(value).text);
            buffer_add(out, i + 1 < width ? ";" : "");
        }
    }
    buffer_add(out, "\n");
}
