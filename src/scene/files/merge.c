#include "scene/files/merge.h"

#include "scene/statements/statement.h"

#include <string.h>

/* What a line sets. Two lines with the same key cannot both stay. */
typedef struct {
    Keyword keyword;
    Span parameter;
    Cursor value;
} Key;

static Key key_of(Cursor cursor)
{
    Key key = {.keyword = keyword_read(&cursor)};
    if (key.keyword.type == KEYWORD_LET)
        key.parameter = cursor_name(&cursor, false);
    key.value = cursor;
    return key;
}

static bool is_setting(Key key, Setting setting)
{
    return key.keyword.type == KEYWORD_SETTING && key.keyword.setting == setting;
}

/* The last line from the cursor on that has the same key. */
static bool find(Key key, Cursor cursor, Key *found)
{
    if (key.keyword.type != KEYWORD_SETTING && key.keyword.type != KEYWORD_LET)
        return false;
    bool has_found = false;
    do {
        const Key other = key_of(cursor);
        if (key.keyword.type == KEYWORD_SETTING
                ? is_setting(other, key.keyword.setting)
                : other.keyword.type == KEYWORD_LET &&
                      other.parameter.length == key.parameter.length &&
                      memcmp(other.parameter.start, key.parameter.start, key.parameter.length) ==
                          0) {
            *found = other;
            has_found = true;
        }
    } while (cursor_next_line(&cursor));
    return has_found;
}

static void add_line(const char *start, Buffer *out)
{
    buffer_add_bytes(out, start, strcspn(start, "\n"));
    buffer_add(out, "\n");
}

/* Where a line's value ends, and its range or its comment begins. */
static const char *end_of_value(Key key)
{
    Cursor cursor = key.value;
    const bool is_text = is_setting(key, SETTING_TITLE);
    const char *end = cursor.spot.at;
    cursor_accept(&cursor, '=');
    while (is_text ? cursor_peek(&cursor) != '\0' : !cursor_at_end(&cursor)) {
        Cursor ahead = cursor;
        const bool is_word = cursor_name(&ahead, false).length > 0;
        if (key.keyword.type == KEYWORD_LET && is_word && cursor_accept(&ahead, '='))
            break;
        cursor_step(&cursor);
        end = cursor.spot.at;
    }
    return end;
}

/* The new value, the old range and any new one after that, and the old comment. */
static void add_replacement(Key old, Key new, Buffer *out)
{
    const char *const starts[] = {new.keyword.spot.at, end_of_value(old), end_of_value(new)};
    buffer_add_bytes(out, starts[0], (size_t)(starts[2] - starts[0]));
    const size_t old_range = strcspn(starts[1], "#\n");
    buffer_add_bytes(out, starts[1], old_range);
    buffer_add_bytes(out, starts[2], strcspn(starts[2], "#\n"));
    add_line(starts[1] + old_range, out);
}

void merge_overrides(const char *text, const char *overrides, int format, Buffer *out)
{
    const Cursor file = cursor_on(text, NULL, NULL);
    const Cursor given = cursor_on(overrides, NULL, NULL);
    Key other;
    buffer_printf(out, "%s %d\n", SETTINGS[SETTING_FORMAT].name, format);
    Cursor line = file;
    do {
        const Key key = key_of(line);
        if (is_setting(key, SETTING_FORMAT))
            continue;
        if (!find(key, given, &other))
            add_line(line.spot.at, out);
        else if (!is_setting(key, SETTING_NOTE))
            add_replacement(key, other, out);
    } while (cursor_next_line(&line));
    line = given;
    do {
        const Key key = key_of(line);
        const bool is_last =
            !find(key, line, &other) || other.keyword.spot.at == key.keyword.spot.at;
        const bool is_new = is_last && !find(key, file, &other) && !is_setting(key, SETTING_FORMAT);
        if (cursor_peek(&line) != '\0' && (is_new || is_setting(key, SETTING_NOTE)))
            add_line(line.spot.at, out);
    } while (cursor_next_line(&line));
}
