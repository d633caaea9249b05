/* Cuts a text into cells, and finds the rows of numbers and the headings above them. */
#include "base/unicode.h"

#include "scene/lab/table.h"
#include "scene/text/decode.h"

#include <stdio.h>
#include <strings.h>

typedef enum {
    SEPARATOR_TAB,
    SEPARATOR_SEMICOLON,
    SEPARATOR_BAR,
    SEPARATOR_COMMA,
    SEPARATOR_SPACES, /* any run of them */
    SEPARATOR_SPACE,  /* each one, so that two in a row make an empty cell */
} Separator;

typedef enum { CELL_GAP, CELL_NUMBER, CELL_TEXT } CellKind;

typedef struct {
    Span text; /* without its quotes and padding */
    CellKind kind;
    double value;
    char decimal_mark;     /* '.' or ',', or 0 if it shows neither */
    bool may_be_thousands; /* as in 1,234, which is read as a decimal */
} Cell;

typedef struct {
    Cell cells[TABLE_MOST_COLUMNS];
    size_t count;
    size_t width; /* up to its last cell that is not empty */
    size_t numbers, texts;
    bool is_comment; /* then the cells are those after the comment's sign */
    bool is_too_wide;
} CellRow;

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

static void append_cell(CellRow *row, Span text)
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
        append_cell(row, trimmed(opening + 1, closing));
        return end;
    }
    for (end = at; *end && *end != '\n' && !is_separator(*end, separator);)
        end++;
    append_cell(row, trimmed(at, end));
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

/* Returns the start of the next row. */
static const char *cells_split(const char *line, Separator separator, CellRow *row)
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

/* What a table's first lines are like, if they are cut at one separator. */
typedef struct {
    Separator separator;
    long score;                        /* numbers count for it, and the text among them against */
    long leanings[TABLE_MOST_COLUMNS]; /* the same for each column */
    size_t width;                      /* of the rows of numbers */
    size_t most_numbers;               /* in one row */
} TableLayout;

/* `row` is room to work in. */
static TableLayout layout_with(const char *text, Separator separator, CellRow *row)
{
    enum { SAMPLE_LINES = 2000 };
    TableLayout layout = {separator, .score = 0};
    for (size_t lines = 0; *text && lines < SAMPLE_LINES; lines++) {
        text = cells_split(text, separator, row);
        if (row->is_comment || row->numbers == 0)
            continue;
        layout.score += (long)row->numbers - (long)row->texts;
        for (size_t i = 0; i < row->width; i++)
            layout.leanings[i] +=
                (row->cells[i].kind == CELL_NUMBER) - (row->cells[i].kind == CELL_TEXT);
        if (row->numbers > layout.most_numbers)
            layout.most_numbers = row->numbers;
        if (row->width > layout.width && row->numbers > row->texts)
            layout.width = row->width;
    }
    return layout;
}

/* The earlier separators are less likely to be part of a cell, so a later one must do clearly
 * better. */
static TableLayout find_layout(const char *text, CellRow *row)
{
    TableLayout best = {SEPARATOR_TAB, .score = 0};
    for (Separator separator = SEPARATOR_TAB; separator <= SEPARATOR_SPACE; separator++) {
        const TableLayout layout = layout_with(text, separator, row);
        const bool is_better =
            separator == SEPARATOR_SPACE
                ? best.separator == SEPARATOR_SPACES && layout.width == best.width &&
                      layout.score == best.score
                : best.most_numbers == 0 || layout.score > best.score + labs(best.score) / 2;
        if (layout.most_numbers > 0 && is_better)
            best = layout;
    }
    return best;
}

/* The rows that may head a column: its group, its name and its unit. */
enum { HEADING_ROWS = 3, MOST_WARNINGS = 3 };

typedef struct {
    DataTable *table;
    const uint32_t *lines; /* or NULL */
    Spot spot;
    Report *report;

    TableLayout layout;
    const char *above[HEADING_ROWS]; /* the rows of text before the numbers, the nearest first */
    const char *comment;             /* the last one before the numbers */
    const char *names;               /* the row that has been taken for those, or NULL */
    size_t heading_width;
    uint32_t line;
    size_t warnings;
    CellRow row, other;
} Reader;

static Line place_of(const Reader *reader)
{
    return table_place(reader->table, reader->line);
}

/* A title or a total may have numbers too, but it starts with a word where a number belongs. */
static bool is_data(const Reader *reader)
{
    const CellRow *row = &reader->row;
    size_t first = 0;
    while (first < row->width &&
           (row->cells[first].kind == CELL_GAP || reader->layout.leanings[first] < 0))
        first++;
    const bool is_title = reader->table->lines.count == 0 && row->numbers == 1 &&
                          reader->layout.most_numbers > 1 && row->count == 1;
    return !is_title && first < row->width && row->cells[first].kind == CELL_NUMBER;
}

/* --- Headings --- */

static void join_cell(CellRow *row, size_t index)
{
    Span *before = &row->cells[index - 1].text;
    const Span own = row->cells[index].text;
    before->length = (size_t)(own.start + own.length - before->start);
    memmove(&row->cells[index], &row->cells[index + 1],
            (row->count - index - 1) * sizeof *row->cells);
    row->count--;
    row->width--;
    row->texts -= row->texts > 1;
}

/* Where spaces part the cells, a heading such as "t (s)" or "mean speed" has to be put together
 * again. Returns false if that leaves it unclear which column each belongs to. */
static bool split_heading(Reader *reader, const char *line, Separator separator, CellRow *row)
{
    cells_split(line, separator == SEPARATOR_SPACE ? SEPARATOR_SPACES : separator, row);
    if (separator < SEPARATOR_SPACES)
        return true;
    for (size_t i = row->width; i-- > 1 && row->width > reader->layout.width;) {
        const Span before = row->cells[i - 1].text;
        if (strchr("([/", *row->cells[i].text.start) || span_equals(before, "/"))
            join_cell(row, i);
    }
    const bool is_too_wide = row->width > reader->layout.width;
    for (size_t i = row->width; i-- > 1 && is_too_wide;) {
        const Span before = row->cells[i - 1].text;
        if (before.start + before.length + 1 == row->cells[i].text.start &&
            row->cells[i].text.start[-1] == ' ')
            join_cell(row, i);
    }
    return row->width == reader->layout.width;
}

static bool is_row_of_units(const CellRow *row)
{
    size_t units = 0;
    for (size_t i = 0; i < row->width; i++)
        units += heading_is_unit(row->cells[i].text, &(Unit){.factor = 1});
    return units > 0 && 2 * units >= row->texts;
}

static void widen(DataTable *table, size_t width)
{
    while (table->columns.count < width)
        ARRAY_PUSH(table->columns, (DataColumn){.numbers = 0});
}

/* On one line, and cut between characters. */
static void set_heading(DataColumn *column, Line text)
{
    size_t length = 0;
    for (const char *at = text.text; *at && length + UTF8_MOST_BYTES < sizeof column->heading;) {
        const uint32_t character = utf8_next(&at);
        at += character == '"' && *at == '"';
        length += utf8_encode(character < ' ' || character == 0xA0 ? ' ' : unicode_safe(character),
                              &column->heading[length]);
    }
    column->heading[length] = '\0';
}

static void add_units(DataTable *table, const CellRow *units)
{
    for (size_t i = 0; i < units->width && i < table->columns.count; i++) {
        DataColumn *column = &table->columns.items[i];
        const Span unit = units->cells[i].text;
        if (units->cells[i].kind == CELL_TEXT)
            set_heading(column, line_of(strchr("([", *unit.start) ? "%s %s" : "%s (%s)",
                                        column->heading, span_text(unit).text));
    }
}

/* A name over several columns, such as a track's, stands above the first of them. A row that starts
 * in the first column and has fewer cells than the table is only a title. */
static void add_groups(DataTable *table, const CellRow *groups)
{
    Span group = span_of("");
    if (groups->numbers > 0 || groups->width > table->columns.count ||
        (groups->cells[0].kind == CELL_TEXT &&
         (groups->texts < 2 || groups->count < table->columns.count)))
        return;
    for (size_t i = 0; i < table->columns.count; i++) {
        DataColumn *column = &table->columns.items[i];
        group =
            i < groups->width && groups->cells[i].kind == CELL_TEXT ? groups->cells[i].text : group;
        if (group.length > 0 && column->heading[0] && groups->texts > 1)
            set_heading(column, line_of("%s: %s", span_text(group).text, column->heading));
    }
}

static bool is_heading(Reader *reader, const char *line, Separator separator)
{
    const CellRow *row = &reader->other;
    return line && split_heading(reader, line, separator, &reader->other) &&
           (row->texts + row->numbers > 1 || reader->layout.width <= 1 ||
            (row->count >= reader->layout.width && row->cells[0].kind == CELL_GAP &&
             reader->layout.width == 2));
}

/* Leaves the row of names in `other`. Returns how far above the numbers it is, or SIZE_MAX. */
static size_t find_names(Reader *reader)
{
    const Separator separator = reader->layout.separator;
    if (reader->above[0]) {
        cells_split(reader->above[0], separator, &reader->other);
        const size_t units = is_row_of_units(&reader->other) ? reader->other.texts : SIZE_MAX;
        if (is_heading(reader, reader->above[1], separator) && reader->other.texts >= units)
            return 1;
    }
    if (is_heading(reader, reader->above[0], separator))
        return 0;
    const bool is_in_comment = (is_heading(reader, reader->comment, separator) &&
                                reader->other.width == reader->layout.width) ||
                               is_heading(reader, reader->comment, SEPARATOR_SPACES);
    reader->above[0] = reader->comment;
    reader->above[1] = NULL;
    return is_in_comment && reader->other.numbers == 0 ? 0 : SIZE_MAX;
}

static void read_headings(Reader *reader)
{
    DataTable *table = reader->table;
    CellRow *row = &reader->other;
    const size_t names = find_names(reader);
    if (names == SIZE_MAX)
        return;
    widen(table, row->width);
    reader->names = reader->above[names];
    reader->heading_width = row->count;
    for (size_t i = 0; i < row->width; i++)
        set_heading(&table->columns.items[i], span_text(row->cells[i].text));
    if (names == 1 && split_heading(reader, reader->above[0], reader->layout.separator, row))
        add_units(table, row);
    if (reader->above[names + 1] &&
        split_heading(reader, reader->above[names + 1], reader->layout.separator, row))
        add_groups(table, row);
}

/* --- The table --- */

static void note_example(Example *example, const Reader *reader, Span text)
{
    enum { LONGEST = 14 };
    if (example->line > 0)
        return;
    Line shown = line_cut(span_text(text).text, LONGEST);
    shown.text[strcspn(shown.text, "\n\t")] = '\0';
    example->line = reader->line;
    snprintf(example->text.text, sizeof example->text.text, "%.*s", utf8_fit(shown.text, LONGEST),
             shown.text);
}

static void add_cell(Reader *reader, DataColumn *column, const Cell *cell)
{
    if (cell->kind == CELL_TEXT)
        note_example(&column->text, reader, cell->text);
    if (cell->kind != CELL_NUMBER)
        return;
    if (cell->decimal_mark) {
        note_example(&column->marks[cell->decimal_mark == ','], reader, cell->text);
        column->is_certain[cell->decimal_mark == ','] |= !cell->may_be_thousands;
    }
    while (column->values.count < reader->table->lines.count)
        ARRAY_PUSH(column->values, NAN);
    column->numbers++;
    ARRAY_PUSH(column->values, cell->value);
}

static bool row_fits(const Reader *reader)
{
    const CellRow *row = &reader->row;
    const DataTable *table = reader->table;
    size_t width = row->width;
    while (row->cells[width - 1].kind != CELL_NUMBER)
        width--;
    if (row->is_too_wide)
        report_error(reader->report, reader->spot, "%s passes the limit of %d columns",
                     place_of(reader).text, TABLE_MOST_COLUMNS);
    else if (table->lines.count == TABLE_MOST_ROWS ||
             table->lines.count * table->columns.count > TABLE_MOST_CELLS)
        report_error(reader->report, reader->spot,
                     "%s passes the limit of a table, which is 1,000,000 rows and 30,000,000 cells",
                     place_of(reader).text);
    else if (reader->names && width > reader->heading_width)
        report_error(reader->report, reader->spot,
                     reader->layout.separator == SEPARATOR_COMMA
                         ? "%s has %zu cells under %zu headings; if its commas are decimal marks, "
                           "save it with semicolons or tabs between the cells"
                         : "%s has %zu cells under %zu headings; give each column a heading",
                     place_of(reader).text, width, reader->heading_width);
    else if (reader->layout.separator == SEPARATOR_SPACES && row->width < reader->layout.width)
        report_error(reader->report, reader->spot,
                     "%s has %zu of the %zu cells, and spaces cannot show which are missing; write "
                     "NaN in each gap",
                     place_of(reader).text, row->width, reader->layout.width);
    else
        return true;
    return false;
}

static bool add_row(Reader *reader)
{
    DataTable *table = reader->table;
    const CellRow *row = &reader->row;
    if (table->lines.count == 0)
        read_headings(reader);
    if (!row_fits(reader))
        return false;
    widen(table, row->width);
    for (size_t i = 0; i < row->width; i++)
        add_cell(reader, &table->columns.items[i], &row->cells[i]);
    ARRAY_PUSH(table->lines, reader->line);
    return true;
}

static bool repeats_heading(const Reader *reader, const char *line)
{
    const size_t length = strcspn(line, "\n");
    for (size_t i = 0; i < HEADING_ROWS; i++)
        if (reader->above[i] && strncmp(reader->above[i], line, length + 1) == 0)
            return true;
    return false;
}

/* `next` is the row after it. Returns false if it heads another table. */
static bool skip_text(Reader *reader, const char *line, const char *next)
{
    const CellRow *row = &reader->row;
    const bool is_under_heading =
        reader->above[0] && row->numbers > 0 && row->width == reader->layout.width &&
        split_heading(reader, reader->above[0], reader->layout.separator, &reader->other) &&
        reader->other.texts >= reader->layout.width;
    const bool has_other_headings =
        row->numbers == 0 && row->texts > 1 && !repeats_heading(reader, line) &&
        (reader->layout.separator < SEPARATOR_SPACES || row->width == reader->layout.width);
    cells_split(next, reader->layout.separator, &reader->row);
    const bool is_above_data = !row->is_comment && is_data(reader);
    if (reader->table->lines.count == 0 && !(is_under_heading && is_above_data)) {
        memmove(reader->above + 1, reader->above, (HEADING_ROWS - 1) * sizeof *reader->above);
        reader->above[0] = line;
        return true;
    }
    if (has_other_headings && is_above_data) {
        report_error(
            reader->report, reader->spot,
            "%s starts a second table, with other headings; put each table in a file of its own",
            place_of(reader).text);
        return false;
    }
    if (reader->warnings++ < MOST_WARNINGS)
        report_warning(reader->report, reader->spot, "%s is no row of numbers, so it is left out",
                       place_of(reader).text);
    return true;
}

static bool read_rows(Reader *reader, const char *text)
{
    const CellRow *row = &reader->row;
    bool is_sound = true;
    reader->layout = find_layout(text, &reader->row);
    for (uint32_t index = 0; *text && is_sound;) {
        const char *const next = cells_split(text, reader->layout.separator, &reader->row);
        reader->line = reader->lines ? reader->lines[index] : index + 1;
        if (row->is_comment && reader->table->lines.count == 0 && row->texts > 0)
            reader->comment = text;
        else if (!row->is_comment && is_data(reader))
            is_sound = add_row(reader);
        else if (!row->is_comment && row->numbers + row->texts > 0)
            is_sound = skip_text(reader, text, next);
        for (; text < next; text++)
            index += *text == '\n';
    }
    if (reader->warnings > MOST_WARNINGS)
        report_warning(reader->report, reader->spot,
                       "in all, %zu lines among the numbers are left out", reader->warnings);
    if (is_sound && reader->table->lines.count == 0)
        report_error(reader->report, reader->spot,
                     reader->lines
                         ? "the table has no rows of plain numbers; put tabs, semicolons, commas "
                           "or spaces between the cells, and the units in the headings"
                         : "%s has no rows of plain numbers; put tabs, semicolons, commas or "
                           "spaces between the cells, and the units in the headings",
                     reader->table->name.text);
    reader->table->has_commas_between = reader->layout.separator == SEPARATOR_COMMA;
    return is_sound && reader->table->lines.count > 0;
}

/* `lines` has the scene's line for each line of the text, or is NULL for a file. */
static bool read_text(const char *text, const uint32_t *lines, DataTable *table, Spot spot,
                      Report *report)
{
    Reader reader = {table, lines, spot, .report = report};
    return read_rows(&reader, text);
}

/* East Asian keyboards give wide forms of digits, commas and brackets. */
static void narrow_wide_forms(Buffer *text)
{
    enum { FIRST = 0xFF01, LAST = 0xFF5E };
    char *out = text->bytes ? strchr(text->bytes, '\xef') : NULL;
    for (const char *at = out; at && *at;) {
        const uint32_t character = utf8_next(&at);
        out += utf8_encode(
            character >= FIRST && character <= LAST ? character - FIRST + '!' : character, out);
    }
    if (out)
        buffer_shorten(text, (size_t)(out - text->bytes));
}

bool table_read_file(const Buffer *bytes, const char *name, DataTable *table, Spot spot,
                     Report *report)
{
    Buffer text = {0};
    bool is_read = false;
    table->name = line_cut(name, 120);
    if (bytes->length > TABLE_MOST_BYTES) {
        report_error(report, spot, "%s passes the limit of 256 MiB for a table", table->name.text);
        return false;
    }
    const DecodeResult result =
        strncmp(buffer_text(bytes), "PK\3\4", 4) == 0 ? DECODE_BINARY : decode_text(bytes, &text);
    narrow_wide_forms(&text);
    if (result == DECODE_BINARY)
        report_error(report, spot,
                     "%s is no text; if it is a workbook, save the sheet as CSV, and if it is a "
                     "zip, unpack the table from it",
                     table->name.text);
    else
        is_read = read_text(buffer_text(&text), NULL, table, spot, report);
    buffer_free(&text);
    return is_read;
}

const Statement *source_statement(const Script *script)
{
    const Statement *last = NULL;
    for (size_t i = 0; i < script->lab.count; i++)
        if (script->lab.items[i]->keyword.type == KEYWORD_DATA)
            last = script->lab.items[i];
    return last;
}

static bool read_typed_rows(const Script *script, DataTable *table, Report *report)
{
    Buffer text = {0};
    ARRAY(uint32_t) lines = {0};
    Spot first = {0};
    for (size_t i = 0; i < script->lab.count; i++) {
        const Statement *row = script->lab.items[i];
        if (row->keyword.type != KEYWORD_ROW)
            continue;
        first = lines.count == 0 ? row->spot : first;
        buffer_add_bytes(&text, row->text.start, row->text.length);
        buffer_add(&text, "\n");
        ARRAY_PUSH(lines, row->spot.line);
    }
    const bool is_read =
        lines.count == 0 || read_text(text.bytes, lines.items, table, first, report);
    buffer_free(&text);
    ARRAY_FREE(lines);
    return is_read;
}

static bool read_file(const Statement *data, TableFiles files, DataTable *table, Report *report)
{
    const Line name = span_text(data->text);
    const char *stroke = strrchr(files.scene_path, '/');
    Buffer path = {0};
    Buffer bytes = {0};
    Buffer why = {0};
    bool is_read = false;
    if (name.text[0] != '/')
        buffer_add_bytes(&path, stroke ? files.scene_path : "./",
                         stroke ? (size_t)(stroke + 1 - files.scene_path) : 2);
    buffer_add_bytes(&path, data->text.start, data->text.length);
    const char *own_name = strrchr(name.text, '/') ? strrchr(name.text, '/') + 1 : name.text;
    if (!files.exists(path.bytes))
        report_error(report, data->spot,
                     "there is no file %s; a table's path starts from the scene's folder",
                     path.bytes);
    else if (!files.read(path.bytes, &bytes, &why))
        report_error(report, data->spot, "the table cannot be read: %s", buffer_text(&why));
    else
        is_read = table_read_file(&bytes, own_name, table, data->spot, report);
    buffer_free(&path);
    buffer_free(&bytes);
    buffer_free(&why);
    return is_read;
}

bool source_read(const Script *script, TableFiles files, DataTable *table, Report *report)
{
    const Statement *data = source_statement(script);
    table_free(table);
    table->name = (Line){""};
    return data && files.read ? read_file(data, files, table, report)
                              : read_typed_rows(script, table, report);
}
