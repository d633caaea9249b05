/* The reader of tables. Whatever it reads must be written as rows that give the same numbers. */
#include "scene/lab/table.h"
#include "fuzz/fuzz.h"

static DataTable table;
static DataTable again;
static bool is_used[TABLE_MOST_COLUMNS];

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void read_back(Report *report)
{
    Buffer rows = {0};
    Buffer text = {0};
    table_write_rows(&table, is_used, &rows);
    for (const char *line = buffer_text(&rows); *line; line += strcspn(line, "\n") + 1)
        buffer_add_bytes(&text, line + strlen("row "), strcspn(line, "\n") + 1 - strlen("row "));
    require(table_read_file(&text, "again", &again, (Spot){0}, report));
    for (size_t i = 0; i < table.columns.count; i++)
        require(!is_used[i] || again.columns.items[i].numbers == table.columns.items[i].numbers);
    table_free(&again);
    buffer_free(&rows);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Report report = {.count = 0};
    Buffer bytes = {0};
    size_t used = 0;
    buffer_add_bytes(&bytes, (const char *)data, size);
    const bool is_read = table_read_file(&bytes, "it", &table, (Spot){0}, &report);
    for (size_t i = 0; i < table.columns.count && is_read; i++) {
        table_find(&table, line_of("%.8s", table.columns.items[i].heading).text, (Spot){0},
                   &(Report){.count = 0});
        is_used[i] = table_find(&table, line_of("%zu", i + 1).text, (Spot){0}, &report) == i;
        used += is_used[i];
    }
    for (size_t i = 0; i < report.count; i++)
        for (const char *at = report.findings[i].text; *at; at++)
            require((unsigned char)*at >= ' ');
    if (used > 0)
        read_back(&report);
    table_free(&table);
    buffer_free(&bytes);
    return 0;
}
