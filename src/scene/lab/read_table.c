/* Finds the rows of numbers in a text, and the headings above them. */
#include "base/unicode.h"
#include "scene/lab/cells.h"
#include "scene/lab/table.h"
#include "scene/text/decode.h"

#include <stdio.h>

/* The rows that may head a column: its group, its name and its unit. */
enum { HEADING_ROWS = 3, MOST_WARNINGS = 3 };

typedef struct {
    DataTable *table;
    const uint32_t *lines; /* or NULL */
    Spot spot;
    Report *report;

    Separator separator;
    size_t width;                      /* of the rows of numbers */
    long leanings[TABLE_MOST_COLUMNS]; /* negative for a column that is mostly text */
    size_t most_numbers;               /* in one row */
    const char *above[HEADING_ROWS];   /* the rows of text before the numbers, the nearest first */
    const char *comment;               /* the last one before the numbers */
    const char *names;                 /* the row that has been taken for those, or NULL */
    size_t heading_width;
    uint32_t line;
    size_t warnings;
    CellRow row, other;
} Reader;

static Line place_of(const Reader *reader)
{
    return table_place(reader->table, reader->line);
}

static void study(Reader *reader, const char *text)
{
    const CellRow *row = &reader->row;
    reader->separator = cells_separator(text, &reader->row);
    for (size_t lines = 0; *text && lines < SAMPLE_LINES; lines++) {
        text = cells_split(text, reader->separator, &reader->row);
        if (row->is_comment || row->numbers == 0)
            continue;
        for (size_t i = 0; i < row->width; i++)
            reader->leanings[i] +=
                (row->cells[i].kind == CELL_NUMBER) - (row->cells[i].kind == CELL_TEXT);
        reader->most_numbers =
            row->numbers > reader->most_numbers ? row->numbers : reader->most_numbers;
        reader->width =
            row->width > reader->width && row->numbers > row->texts ? row->width : reader->width;
    }
}

/* A title or a total may have numbers too, but it starts with a word where a number belongs. */
static bool is_data(const Reader *reader)
{
    const CellRow *row = &reader->row;
    size_t first = 0;
    while (first < row->width &&
           (row->cells[first].kind == CELL_GAP || reader->leanings[first] < 0))
        first++;
    const bool is_title = reader->table->lines.count == 0 && row->numbers == 1 &&
                          reader->most_numbers > 1 && row->count == 1;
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
    for (size_t i = row->width; i-- > 1 && row->width > reader->width;) {
        const Span before = row->cells[i - 1].text;
        if (strchr("([/", *row->cells[i].text.start) || span_equals(before, "/"))
            join_cell(row, i);
    }
    const bool is_too_wide = row->width > reader->width;
    for (size_t i = row->width; i-- > 1 && is_too_wide;) {
        const Span before = row->cells[i - 1].text;
        if (before.start + before.length + 1 == row->cells[i].text.start &&
            row->cells[i].text.start[-1] == ' ')
            join_cell(row, i);
    }
    return row->width == reader->width;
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
           (row->texts + row->numbers > 1 || reader->width <= 1 ||
            (row->count >= reader->width && row->cells[0].kind == CELL_GAP && reader->width == 2));
}

/* Leaves the row of names in `other`. Returns how far above the numbers it is, or SIZE_MAX. */
static size_t find_names(Reader *reader)
{
    const Separator separator = reader->separator;
    if (reader->above[0]) {
        cells_split(reader->above[0], separator, &reader->other);
        const size_t units = is_row_of_units(&reader->other) ? reader->other.texts : SIZE_MAX;
        if (is_heading(reader, reader->above[1], separator) && reader->other.texts >= units)
            return 1;
    }
    if (is_heading(reader, reader->above[0], separator))
        return 0;
    const bool is_in_comment =
        (is_heading(reader, reader->comment, separator) && reader->other.width == reader->width) ||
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
    if (names == 1 && split_heading(reader, reader->above[0], reader->separator, row))
        add_units(table, row);
    if (reader->above[names + 1] &&
        split_heading(reader, reader->above[names + 1], reader->separator, row))
        add_groups(table, row);
}

/* --- Numbers --- */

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
                     reader->separator == SEPARATOR_COMMA
                         ? "%s has %zu cells under %zu headings; if its commas are decimal marks, "
                           "save it with semicolons or tabs between the cells"
                         : "%s has %zu cells under %zu headings; give each column a heading",
                     place_of(reader).text, width, reader->heading_width);
    else if (reader->separator == SEPARATOR_SPACES && row->width < reader->width)
        report_error(reader->report, reader->spot,
                     "%s has %zu of the %zu cells, and spaces cannot show which are missing; write "
                     "NaN in each gap",
                     place_of(reader).text, row->width, reader->width);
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
        reader->above[0] && row->numbers > 0 && row->width == reader->width &&
        split_heading(reader, reader->above[0], reader->separator, &reader->other) &&
        reader->other.texts >= reader->width;
    const bool has_other_headings =
        row->numbers == 0 && row->texts > 1 && !repeats_heading(reader, line) &&
        (reader->separator < SEPARATOR_SPACES || row->width == reader->width);
    cells_split(next, reader->separator, &reader->row);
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
    study(reader, text);
    for (uint32_t index = 0; *text && is_sound;) {
        const char *const next = cells_split(text, reader->separator, &reader->row);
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
                     "%s has no rows of plain numbers; put tabs, semicolons, commas or spaces "
                     "between the cells, and the units in the headings",
                     reader->lines ? "the table" : reader->table->name.text);
    reader->table->has_commas_between = reader->separator == SEPARATOR_COMMA;
    return is_sound && reader->table->lines.count > 0;
}

bool table_read_rows(const char *text, const uint32_t *lines, DataTable *table, Spot spot,
                     Report *report)
{
    Reader *reader = xcalloc(1, sizeof *reader);
    reader->table = table;
    reader->lines = lines;
    reader->spot = spot;
    reader->report = report;
    const bool is_read = read_rows(reader, text);
    free(reader);
    return is_read;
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
        is_read = table_read_rows(buffer_text(&text), NULL, table, spot, report);
    buffer_free(&text);
    return is_read;
}
