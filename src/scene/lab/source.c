#include "scene/lab/source.h"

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
        lines.count == 0 || table_read_rows(text.bytes, lines.items, table, first, report);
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

static bool starts_with_word(Cursor line, const char *word)
{
    return cursor_accept_word(&line, word);
}

void source_leave_out_rows(const char *text, Buffer *out)
{
    Cursor line = cursor_on(text, NULL, NULL);
    do {
        buffer_add_bytes(out, line.spot.at,
                         starts_with_word(line, "row") ? 0 : strcspn(line.spot.at, "\n"));
        buffer_add(out, "\n");
    } while (cursor_next_line(&line));
}

static void write_rows(const Lab *lab, Buffer *out)
{
    bool is_used[TABLE_MOST_COLUMNS] = {false};
    for (size_t i = 0; i < lab->table->columns.count; i++)
        is_used[i] = lab->columns.count == 0 || i == lab->time.index;
    for (size_t i = 0; i < lab->columns.count; i++)
        if (lab->columns.items[i].index != SIZE_MAX)
            is_used[lab->columns.items[i].index] = true;
    table_write_rows(lab->table, is_used, out);
}

void source_carry_rows(const Lab *lab, Buffer *text)
{
    if (!lab->table || !lab->table->name.text[0])
        return;
    Buffer out = {0};
    Cursor line = cursor_on(buffer_text(text), NULL, NULL);
    do {
        const size_t length = strcspn(line.spot.at, "\n");
        if (!starts_with_word(line, "data") && !starts_with_word(line, "row") && *line.spot.at)
            buffer_printf(&out, "%.*s\n", (int)length, line.spot.at);
    } while (cursor_next_line(&line));
    write_rows(lab, &out);
    buffer_free(text);
    *text = out;
}
