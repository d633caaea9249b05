#include "scene/lab/cells.h"

#include "base/array.h"

#include <carom/world.h>

#include <strings.h>

/* A quotation may run over a line's end, as a spreadsheet's heading does, but not for long. */
enum { LONGEST_QUOTATION = 2000, LONGEST_NUMBER = 100 };

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static size_t length_of_any(const char *at, const char *const *choices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (*at == *choices[i] && strncmp(at, choices[i], strlen(choices[i])) == 0)
            return strlen(choices[i]);
    return 0;
}

static size_t space_length(const char *at)
{
    static const char *const SPACES[] = {"\u00a0", "\u202f", "\u2009", "\u3000", "\u200b"};
    if (*at == ' ' || *at == '\t')
        return 1;
    return (unsigned char)*at < 0x80 ? 0 : length_of_any(at, SPACES, COUNT_OF(SPACES));
}

static size_t minus_length(const char *at)
{
    static const char *const SIGNS[] = {"-", "\u2212", "\u2013"};
    return length_of_any(at, SIGNS, COUNT_OF(SIGNS));
}

static Span trimmed(const char *start, const char *end)
{
    while (start < end && space_length(start) > 0)
        start += space_length(start);
    for (size_t length = 1; length <= 3 && (size_t)(end - start) >= length; length++) {
        if (space_length(end - length) == length) {
            end -= length;
            length = 0;
        }
    }
    return (Span){start, start < end ? (size_t)(end - start) : 0};
}

/* --- Numbers --- */

/* The digits of a number, and the marks between them. */
typedef struct {
    char digits[LONGEST_NUMBER + 2];
    size_t count;
    char marks[LONGEST_NUMBER];
    size_t places[LONGEST_NUMBER]; /* how many digits come before each */
    size_t mark_count;
} Mantissa;

/* A space or an apostrophe between digits, which can only mark thousands, becomes a space. */
static const char *read_mantissa(const char *at, const char *end, Mantissa *mantissa)
{
    static const char *const APOSTROPHES[] = {"'", "\u2019"};
    mantissa->count = mantissa->mark_count = 0;
    while (at < end) {
        if (is_digit(*at)) {
            mantissa->digits[mantissa->count++] = *at++;
            continue;
        }
        const bool is_mark = *at == '.' || *at == ',';
        const size_t length = is_mark ? 1 : space_length(at) + length_of_any(at, APOSTROPHES, 2);
        if (length == 0 || (!is_mark && (mantissa->count == 0 || !is_digit(at[length]))))
            break;
        mantissa->marks[mantissa->mark_count] = (char)(is_mark ? *at : ' ');
        mantissa->places[mantissa->mark_count++] = mantissa->count;
        at += length;
    }
    return at;
}

/* Whether the first so many marks are alike, and part the digits before `end` into threes. */
static bool marks_thousands(const Mantissa *mantissa, size_t count, size_t end)
{
    for (size_t i = 0; i < count; i++)
        if (mantissa->marks[i] != mantissa->marks[0] ||
            mantissa->places[i] + 3 * (count - i) != end)
            return false;
    return count == 0 ||
           (mantissa->places[0] >= 1 && mantissa->places[0] <= 3 && mantissa->digits[0] != '0');
}

/* Returns how many digits come before the decimal mark, or SIZE_MAX if the marks make no sense. */
static size_t read_marks(const Mantissa *mantissa, Cell *cell)
{
    const size_t count = mantissa->mark_count;
    if (count == 0)
        return mantissa->count;
    const char last = mantissa->marks[count - 1];
    const bool is_grouped = marks_thousands(mantissa, count, mantissa->count);
    if (is_grouped && (count > 1 || last == ' ')) {
        cell->decimal_mark = (char)(last == ' ' ? 0 : '.' + ',' - last);
        return mantissa->count;
    }
    cell->decimal_mark = last;
    cell->may_be_thousands = is_grouped;
    const bool is_sound = last != ' ' && (count == 1 || mantissa->marks[0] != last) &&
                          marks_thousands(mantissa, count - 1, mantissa->places[count - 1]);
    return is_sound ? mantissa->places[count - 1] : SIZE_MAX;
}

/* Leaves `at` where it is if no exponent comes next. */
static long read_exponent(const char **at, const char *end)
{
    if (*at + 1 >= end || (**at != 'e' && **at != 'E'))
        return 0;
    const char *next = *at + 1;
    const long sign = minus_length(next) > 0 ? -1 : 1;
    next += minus_length(next) + (*next == '+');
    long exponent = 0;
    for (; next < end && is_digit(*next) && exponent < 1000; *at = ++next)
        exponent = 10 * exponent + (*next - '0');
    return sign * exponent;
}

static double value_of(Mantissa *mantissa, long exponent)
{
    static const double POWERS[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    /* Both are then exact, so that one division rounds correctly. */
    if (mantissa->count <= 15 && exponent <= 0 && exponent >= -15) {
        double whole = 0;
        for (size_t i = 0; i < mantissa->count; i++)
            whole = 10 * whole + (mantissa->digits[i] - '0');
        return whole / POWERS[-exponent];
    }
    return strtod(line_of("%.*se%ld", (int)mantissa->count, mantissa->digits, exponent).text, NULL);
}

static bool read_number(Cell *cell)
{
    const char *at = cell->text.start;
    const char *const end =
        at + (cell->text.length < LONGEST_NUMBER ? cell->text.length : LONGEST_NUMBER);
    at += *at == '\''; /* which tells a spreadsheet to keep it as typed */
    const double sign = minus_length(at) > 0 ? -1 : 1;
    Mantissa mantissa;
    at = read_mantissa(at + minus_length(at) + (*at == '+'), end, &mantissa);
    const char *const end_of_digits = at;
    const size_t whole = mantissa.count > 0 ? read_marks(&mantissa, cell) : SIZE_MAX;
    if (whole == SIZE_MAX)
        return false;
    const long exponent = read_exponent(&at, end);
    cell->may_be_thousands &= at == end_of_digits;
    cell->value = sign * value_of(&mantissa, exponent - (long)(mantissa.count - whole));
    const Span rest = trimmed(at, cell->text.start + cell->text.length);
    return (rest.length == 0 || *rest.start == '#') && fabs(cell->value) <= CAROM_LARGEST;
}

static bool is_gap(Span text)
{
    static const char *const GAPS[] = {"",     "NaN", "-NaN", "NA",  "N/A",    "#N/A",   "null",
                                       "None", "-",   "--",   "---", "\u2013", "\u2014", "\ufffd"};
    for (size_t i = 0; i < COUNT_OF(GAPS); i++)
        if (text.length == strlen(GAPS[i]) && strncasecmp(text.start, GAPS[i], text.length) == 0)
            return true;
    return false;
}

static void add_cell(CellRow *row, Span text)
{
    row->is_too_wide |= row->count == TABLE_MOST_COLUMNS && text.length > 0;
    if (row->count == TABLE_MOST_COLUMNS)
        return;
    Cell *cell = &row->cells[row->count++];
    *cell = (Cell){text, .kind = CELL_NUMBER};
    if (text.length == 0 || !read_number(cell))
        *cell = (Cell){text, is_gap(text) ? CELL_GAP : CELL_TEXT, .value = NAN};
    row->numbers += cell->kind == CELL_NUMBER;
    row->texts += cell->kind == CELL_TEXT;
    row->width = text.length > 0 ? row->count : row->width;
}

/* --- Rows --- */

static bool is_separator(char character, Separator separator)
{
    return character == "\t;|,  "[separator] ||
           (separator == SEPARATOR_SPACES && character == '\t');
}

/* NULL if there is none. Two quotes in a row stand for one. */
static const char *closing_quote(const char *opening)
{
    for (const char *at = opening + 1; *at && at < opening + LONGEST_QUOTATION; at++)
        if (*at == '"' && *++at != '"')
            return at - 1;
    return NULL;
}

/* Returns where the cell ends. */
static const char *split_cell(const char *at, Separator separator, CellRow *row)
{
    while (space_length(at) > 0 && !is_separator(*at, separator))
        at += space_length(at);
    const char *const opening = at + (at[0] == '=' && at[1] == '"');
    const char *const closing = *opening == '"' ? closing_quote(opening) : NULL;
    const char *end = closing ? closing + 1 : at;
    while (*end && *end != '\n' && !is_separator(*end, separator))
        end++;
    if (closing && trimmed(closing + 1, end).length == 0) {
        add_cell(row, trimmed(opening + 1, closing));
        return end;
    }
    for (end = at; *end && *end != '\n' && !is_separator(*end, separator);)
        end++;
    add_cell(row, trimmed(at, end));
    return end;
}

/* An Arduino's serial monitor may start each line like "14:05:09.317 -> ". */
static const char *after_time_stamp(const char *line)
{
    const size_t length = strspn(line, "0123456789:.");
    return length >= 8 && line[2] == ':' && strncmp(line + length, " -> ", 4) == 0
               ? line + length + 4
               : line;
}

const char *cells_split(const char *line, Separator separator, CellRow *row)
{
    line = after_time_stamp(line);
    const char *at = line + strspn(line, " ");
    row->count = row->width = row->numbers = row->texts = 0;
    row->is_too_wide = false;
    row->is_comment =
        (*at == '#' && strncmp(at, "#N/A", 4) != 0) || *at == '%' || strncmp(at, "//", 2) == 0;
    at = row->is_comment ? at + strspn(at, "#%/ ") : line;
    for (;; at++) {
        at += separator == SEPARATOR_SPACES ? strspn(at, " \t") : 0;
        if (separator >= SEPARATOR_SPACES && row->numbers > 0 && *at == '#' &&
            strncmp(at, "#N/A", 4) != 0)
            at += strcspn(at, "\n");
        at = split_cell(at, separator, row);
        if (!*at || *at == '\n')
            return at + (*at == '\n');
    }
}

typedef struct {
    long score; /* numbers count for it, and the text among them against */
    size_t width;
} Evidence;

static Evidence evidence_for(const char *text, Separator separator, CellRow *row)
{
    Evidence evidence = {0, 0};
    for (size_t lines = 0; *text && lines < SAMPLE_LINES; lines++) {
        text = cells_split(text, separator, row);
        if (row->numbers > 0 && !row->is_comment) {
            evidence.score += (long)row->numbers - (long)row->texts;
            evidence.width = row->width > evidence.width && row->numbers > row->texts
                                 ? row->width
                                 : evidence.width;
            evidence.width += evidence.width == 0;
        }
    }
    return evidence;
}

/* The earlier ones are less likely to be part of a cell, so a later one must do clearly better. */
Separator cells_separator(const char *text, CellRow *row)
{
    Separator chosen = SEPARATOR_TAB;
    Evidence best = {0, 0};
    for (Separator separator = SEPARATOR_TAB; separator <= SEPARATOR_SPACES; separator++) {
        const Evidence evidence = evidence_for(text, separator, row);
        if (evidence.width > 0 &&
            (best.width == 0 || evidence.score > best.score + labs(best.score) / 2)) {
            chosen = separator;
            best = evidence;
        }
    }
    if (chosen != SEPARATOR_SPACES)
        return chosen;
    const Evidence single = evidence_for(text, SEPARATOR_SPACE, row);
    return single.width == best.width && single.score == best.score ? SEPARATOR_SPACE : chosen;
}
