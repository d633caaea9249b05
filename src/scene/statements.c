#include "scene/statements.h"

#include "scene/read_object.h"

#include <string.h>

typedef struct {
    Cursor cursor;
    Scene *scene;
    uint32_t set_on_line[SETTING_COUNT];
    bool is_unreadable; /* in a newer format, so further errors would only mislead */
} Reading;

static void read_setting(Reading *reading, const Field *setting, Spot keyword)
{
    Cursor *cursor = &reading->cursor;
    uint32_t *earlier = &reading->set_on_line[setting - SETTINGS];
    const bool is_text = setting->type == VALUE_TEXT || setting->type == VALUE_NOTE;
    if (setting->type == VALUE_NOTE && keyword.in_override && *earlier == 0)
        reading->scene->notes.count = 0;
    if (*earlier != 0 && setting->type != VALUE_NOTE && !keyword.in_override) {
        report_error(cursor->report, keyword, "%s is set twice, on line %u and line %u; keep one",
                     setting->name, *earlier, keyword.line);
        return;
    }
    *earlier = keyword.line;
    if (!is_text)
        cursor_accept(cursor, '=');

    Settings settings = reading->scene->settings;
    if (!value_read(setting, &settings, cursor, reading->scene))
        reading->is_unreadable = setting->type == VALUE_FORMAT;
    else if (cursor_at_end(cursor))
        reading->scene->settings = settings;
    else
        report_error(cursor->report, cursor->spot,
                     "expected nothing more after the value of %s, but found %s; write one "
                     "statement a line, with no units",
                     setting->name, cursor_quote(cursor).text);
}

static void read_statement(Reading *reading)
{
    Cursor *cursor = &reading->cursor;
    const Cursor start = *cursor;
    const Word word = cursor_word(cursor);
    const char *keywords[OBJECT_COUNT + SETTING_COUNT + 1] = {NULL};
    for (size_t i = 0; i < OBJECT_COUNT; i++) {
        keywords[i] = OBJECTS[i].name;
        if (strcmp(word.text, OBJECTS[i].name) == 0) {
            const uint32_t line = start.spot.line + (start.spot.in_override ? OVERRIDE_LINE : 0);
            object_read((ObjectKind)i, cursor, start.spot, line, reading->scene);
            return;
        }
    }
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        keywords[OBJECT_COUNT + i] = SETTINGS[i].name;
        if (strcmp(word.text, SETTINGS[i].name) == 0) {
            read_setting(reading, &SETTINGS[i], start.spot);
            return;
        }
    }
    report_unknown(&start, "%s is not a statement", keywords);
}

SettingSet statements_read(Cursor cursor, Scene *scene)
{
    Reading reading = {.cursor = cursor, .scene = scene};
    do {
        if (!cursor_at_end(&reading.cursor))
            read_statement(&reading);
    } while (!reading.is_unreadable && cursor.report->errors <= REPORT_MOST_ERRORS &&
             cursor_next_line(&reading.cursor));
    SettingSet given = 0;
    for (size_t i = 0; i < SETTING_COUNT; i++)
        given |= (SettingSet)(reading.set_on_line[i] != 0) << i;
    return given;
}
