/* Cuts a text into cells, and finds the rows of numbers and the headings above them. */
#include "scene/lab/table.h"

#include "base/unicode.h"
#include "scene/text/decode.h"

#include <ctype.h>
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

static const char DIGITS[] = "0123456789";

/* \v stands for the spaces that never part cells, such as the no-break space. */
static uint32_t plain_twin(uint32_t character, char next)
{
    if (character >= 0xFF01 && character <= 0xFF5E) /* the wide forms of East Asian keyboards */
        return character - 0xFF01 + '!';
    if (character == 0xA0 || character == 0x2009 || character == 0x200B || character == 0x202F ||
        character == 0x3000)
        return '\v';
    if (!strchr(".,0123456789", next) || next == '\0')
        return character;
    return character == 0x2212 || character == 0x2013 ? '-'
           : character == 0x2019                      ? '\''
                                                      : character;
}

/* So that every number is in ASCII. */
static void make_plain(Buffer *text)
{
    char *out = text->bytes;
    for (const char *at = out; at && *at;) {
        if ((unsigned char)*at < 0x80) {
            *out++ = *at++;
        } else {
            const uint32_t character = utf8_next(&at);
            out += utf8_encode(plain_twin(character, *at), out);
        }
    }
    buffer_shorten(text, out ? (size_t)(out - text->bytes) : 0);
}

static bool is_space(char character)
{
    return character == ' ' || character == '\t' || character == '\v';
}

static Span trimmed(const char *start, const char *end)
{
    while (start < end && is_space(*start))
        start++;
    while (start < end && is_space(end[-1]))
        end--;
    return (Span){start, (size_t)(end - start)};
}

/* --- Numbers --- */

static bool is_decimal_mark(char character)
{
    return character == '.' || character == ',';
}

/* Of a start like 12,345,678 or 1 234, with its marks of thousands; or else 0. */
static size_t grouped_length(const char *at)
{
    const size_t first = strspn(at, DIGITS);
    const char mark = at[first];
    size_t length = first;
    if (first < 1 || first > 3 || *at == '0' ||
        !(is_decimal_mark(mark) || is_space(mark) || mark == '\''))
        return 0;
    while (at[length] == mark && strspn(at + length + 1, DIGITS) == 3)
        length += 4;
    return length > first ? length : 0;
}

static double value_of(const char *digits, size_t count, long exponent)
{
    static const double POWERS[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (count > 15 || exponent > 0 || exponent < -15)
        return strtod(line_of("%.*se%ld", (int)count, digits, exponent).text, NULL);
    /* Both numbers are exact, so one division rounds correctly, and is far quicker. */
    double whole = 0;
    for (size_t i = 0; i < count; i++)
        whole = 10 * whole + (digits[i] - '0');
    return whole / POWERS[-exponent];
}

static bool read_number(Cell *cell)
{
    char text[LONGEST_NUMBER + 1] = "";
    memcpy(text, cell->text.start,
           cell->text.length < LONGEST_NUMBER ? cell->text.length : LONGEST_NUMBER);
    char *at = text + (*text == '\''); /* which tells a spreadsheet to keep it as typed */
    const double sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';

    /* A single mark before three digits is read as a decimal mark, but the doubt is noted. */
    const size_t first = strspn(at, DIGITS);
    const size_t grouped = grouped_length(at);
    cell->may_be_thousands =
        grouped == first + 4 && is_decimal_mark(at[first]) && !is_decimal_mark(at[grouped]);
    const size_t whole = grouped > 0 && !cell->may_be_thousands ? grouped : first;
    if (whole > first && is_decimal_mark(at[first]))
        cell->decimal_mark = at[first] == '.' ? ',' : '.';
    const bool has_fraction =
        is_decimal_mark(at[whole]) && (whole == first || at[whole] != at[first]);
    const size_t decimals = has_fraction ? strspn(at + whole + 1, DIGITS) : 0;
    if (has_fraction)
        cell->decimal_mark = at[whole];

    char digits[LONGEST_NUMBER];
    size_t count = 0;
    for (const char *end = at + whole + has_fraction + decimals; at < end; at++)
        if (isdigit((unsigned char)*at))
            digits[count++] = *at;
    long exponent = 0;
    if ((*at == 'e' || *at == 'E') &&
        isdigit((unsigned char)at[1 + (at[1] == '-' || at[1] == '+')])) {
        exponent = (long)clamp((double)strtol(at + 1, &at, 10), -9999, 9999);
        cell->may_be_thousands = false;
    }
    cell->value = sign * value_of(digits, count, exponent - (long)decimals);
    const Span rest = trimmed(cell->text.start + (at - text), span_end(cell->text));
    return count > 0 && (rest.length == 0 || *rest.start == '#') &&
           fabs(cell->value) <= CAROM_LARGEST;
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
    static const char *const ENDS[] = {"\t\n", ";\n", "|\n", ",\n", " \t\n", " \n"};
    while (is_space(*at) && !strchr(ENDS[separator], *at))
        at++;
    const char *const opening = at + (at[0] == '=' && at[1] == '"');
    const char *const closing = *opening == '"' ? closing_quote(opening) : NULL;
    const char *end = closing ? closing + strcspn(closing, ENDS[separator]) : NULL;
    const bool is_quoted = closing && trimmed(closing + 1, end).length == 0;
    /* A quotation is never cut within its line, or its words might pass for a row of numbers. */
    if (!is_quoted && !(closing && closing < at + strcspn(at, "\n")))
        end = at + strcspn(at, ENDS[separator]);
    append_cell(row, is_quoted ? trimmed(opening + 1, closing) : trimmed(at, end));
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

static bool starts_comment(const char *at)
{
    return *at == '#' && strncmp(at, "#N/A", 4) != 0;
}

/* Returns the start of the next row. */
static const char *cells_split(const char *line, Separator separator, CellRow *row)
{
    line = after_time_stamp(line);
    const char *at = line + strspn(line, " ");
    row->count = row->width = row->numbers = row->texts = 0;
    row->is_too_wide = false;
    row->is_comment = starts_comment(at) || *at == '%' || strncmp(at, "//", 2) == 0;
    at = row->is_comment ? at + strspn(at, "#%/ ") : line;
    for (;; at++) {
        at += separator == SEPARATOR_SPACES ? strspn(at, " \t") : 0;
        if (separator >= SEPARATOR_SPACES && row->numbers > 0 && starts_comment(at))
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
    Spot spot;
    Report *report;

    TableLayout layout;
    const char *above[HEADING_ROWS]; /* the rows of text before the numbers, the nearest first */
    const char *comment;             /* the last one before the numbers */
    size_t heading_width;            /* or 0 if there are no headings */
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
    before->length = (size_t)(span_end(row->cells[index].text) - before->start);
    memmove(&row->cells[index], &row->cells[index + 1], (--row->count - index) * sizeof(Cell));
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
    for (size_t i = row->width; i-- > 1 && row->width > reader->layout.width;)
        if (strchr("([/", *row->cells[i].text.start) || span_equals(row->cells[i - 1].text, "/"))
            join_cell(row, i);
    const bool is_too_wide = row->width > reader->layout.width;
    for (size_t i = row->width; i-- > 1 && is_too_wide;) {
        const char *gap = span_end(row->cells[i - 1].text);
        if (*gap == ' ' && gap + 1 == row->cells[i].text.start)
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
        length +=
            utf8_encode(character < ' ' ? ' ' : unicode_safe(character), &column->heading[length]);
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
    for (char *space = shown.text; (space = strchr(space, '\v'));)
        *space = ' ';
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

static bool add_row(Reader *reader)
{
    DataTable *table = reader->table;
    const CellRow *row = &reader->row;
    Report *report = reader->report;
    size_t width = row->width; /* up to its last number */
    while (row->cells[width - 1].kind != CELL_NUMBER)
        width--;
    if (table->lines.count == 0)
        read_headings(reader);
    if (row->is_too_wide)
        return report_error(report, reader->spot, "%s passes the limit of %d columns",
                            place_of(reader).text, TABLE_MOST_COLUMNS);
    if (table->lines.count == TABLE_MOST_ROWS ||
        table->lines.count * table->columns.count > TABLE_MOST_CELLS)
        return report_error(
            report, reader->spot,
            "%s passes the limit of a table, which is 1,000,000 rows and 30,000,000 cells",
            place_of(reader).text);
    if (reader->heading_width > 0 && width > reader->heading_width)
        return report_error(
            report, reader->spot,
            table->has_commas_between
                ? "%s has %zu cells under %zu headings; if its commas are decimal marks, "
                  "save it with semicolons or tabs between the cells"
                : "%s has %zu cells under %zu headings; give each column a heading",
            place_of(reader).text, width, reader->heading_width);
    if (reader->layout.separator == SEPARATOR_SPACES && row->width < reader->layout.width)
        return report_error(
            report, reader->spot,
            "%s has %zu of the %zu cells, and spaces cannot show which are missing; write "
            "NaN in each gap",
            place_of(reader).text, row->width, reader->layout.width);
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
    if (has_other_headings && is_above_data)
        return report_error(
            reader->report, reader->spot,
            "%s starts a second table, with other headings; put each table in a file of its own",
            place_of(reader).text);
    if (reader->warnings++ < MOST_WARNINGS)
        report_warning(reader->report, reader->spot, "%s is no row of numbers, so it is left out",
                       place_of(reader).text);
    return true;
}

/* `lines` has the scene's line for each line of the text, or is NULL for a file. */
static bool read_text(Buffer *whole, const uint32_t *lines, DataTable *table, Spot spot,
                      Report *report)
{
    Reader reader = {table, spot, .report = report};
    const CellRow *row = &reader.row;
    bool is_sound = true;
    make_plain(whole);
    const char *text = buffer_text(whole);
    reader.layout = find_layout(text, &reader.row);
    table->has_commas_between = reader.layout.separator == SEPARATOR_COMMA;
    for (uint32_t index = 0; *text && is_sound;) {
        const char *const next = cells_split(text, reader.layout.separator, &reader.row);
        reader.line = lines ? lines[index] : index + 1;
        if (row->is_comment && table->lines.count == 0 && row->texts > 0)
            reader.comment = text;
        else if (!row->is_comment && is_data(&reader))
            is_sound = add_row(&reader);
        else if (!row->is_comment && row->numbers + row->texts > 0)
            is_sound = skip_text(&reader, text, next);
        for (; text < next; text++)
            index += *text == '\n';
    }
    if (reader.warnings > MOST_WARNINGS)
        report_warning(report, spot, "in all, %zu lines among the numbers are left out",
                       reader.warnings);
    if (is_sound && table->lines.count == 0)
        return report_error(
            report, spot,
            lines ? "the table has no rows of plain numbers; put tabs, semicolons, commas "
                    "or spaces between the cells, and the units in the headings"
                  : "%s has no rows of plain numbers; put tabs, semicolons, commas or "
                    "spaces between the cells, and the units in the headings",
            table->name.text);
    return is_sound;
}

bool table_read_file(const Buffer *bytes, const char *name, DataTable *table, Spot spot,
                     Report *report)
{
    Buffer text = {0};
    bool is_read = false;
    table->name = line_cut(name, 120);
    if (bytes->length > TABLE_MOST_BYTES)
        report_error(report, spot, "%s passes the limit of 256 MiB for a table", table->name.text);
    else if (strncmp(buffer_text(bytes), "PK\3\4", 4) == 0 ||
             decode_text(bytes, &text) == DECODE_BINARY)
        report_error(report, spot,
                     "%s is no text; if it is a workbook, save the sheet as CSV, and if it is a "
                     "zip, unpack the table from it",
                     table->name.text);
    else
        is_read = read_text(&text, NULL, table, spot, report);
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
        buffer_printf(&text, "%.*s\n", (int)row->text.length, row->text.start);
        ARRAY_PUSH(lines, row->spot.line);
    }
    const bool is_read = lines.count == 0 || read_text(&text, lines.items, table, first, report);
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
