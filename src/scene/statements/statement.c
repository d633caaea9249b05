#include "scene/statements/statement.h"

#include "scene/statements/read_object.h"

#include "scene/data/names.h"
#include <string.h>

const char *const KEYWORD_NAMES[KEYWORD_COUNT] = {
    [KEYWORD_LET] = "let",           [KEYWORD_AT] = "at",         [KEYWORD_WHEN] = "when",
    [KEYWORD_WHENEVER] = "whenever", [KEYWORD_FOR] = "for",       [KEYWORD_CHANGE] = "change",
    [KEYWORD_REMOVE] = "remove",     [KEYWORD_STEP] = "step",     [KEYWORD_DO] = "do",
    [KEYWORD_WHY] = "why",           [KEYWORD_CHOICE] = "choice", [KEYWORD_RIGHT] = "right",
    [KEYWORD_GUESS] = "guess",       [KEYWORD_GOAL] = "goal"};

Keyword keyword_read(Cursor *cursor)
{
    cursor_skip_spaces(cursor);
    const Spot spot = cursor->spot;
    const Word word = cursor_word(cursor);
    for (ObjectKind kind = 0; kind < OBJECT_COUNT; kind++)
        if (strcmp(word.text, OBJECTS[kind].name) == 0)
            return (Keyword){KEYWORD_OBJECT, .object = kind, .spot = spot};
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        if (strcmp(word.text, SETTINGS[setting].name) == 0)
            return (Keyword){KEYWORD_SETTING, .setting = setting, .spot = spot};
    for (KeywordType type = 0; type < KEYWORD_COUNT; type++)
        if (KEYWORD_NAMES[type] && strcmp(word.text, KEYWORD_NAMES[type]) == 0)
            return (Keyword){type, .spot = spot};
    return (Keyword){KEYWORD_UNKNOWN, .spot = spot};
}

bool keyword_can_be_timed(Keyword keyword)
{
    if (keyword.type == KEYWORD_SETTING)
        return keyword.setting == SETTING_GRAVITY || keyword.setting == SETTING_RESTITUTION ||
               keyword.setting == SETTING_FRICTION || keyword.setting == SETTING_STATIC ||
               keyword.setting == SETTING_ATTRACTION || keyword.setting == SETTING_COULOMB;
    return keyword.type == KEYWORD_UNKNOWN || keyword.type == KEYWORD_OBJECT ||
           keyword.type == KEYWORD_CHANGE || keyword.type == KEYWORD_REMOVE;
}

bool keyword_takes_text(Keyword keyword)
{
    return keyword.type == KEYWORD_STEP || keyword.type == KEYWORD_WHY ||
           keyword.type == KEYWORD_CHOICE || keyword.type == KEYWORD_RIGHT ||
           (keyword.type == KEYWORD_SETTING &&
            (keyword.setting == SETTING_TITLE || keyword.setting == SETTING_NOTE));
}

static void report_unknown_keyword(const Cursor *start)
{
    const char *keywords[(size_t)OBJECT_COUNT + SETTING_COUNT + KEYWORD_COUNT] = {NULL};
    size_t count = 0;
    for (size_t i = 0; i < OBJECT_COUNT; i++)
        keywords[count++] = OBJECTS[i].name;
    for (size_t i = 0; i < SETTING_COUNT; i++)
        keywords[count++] = SETTINGS[i].name;
    for (size_t i = 0; i < KEYWORD_COUNT; i++)
        if (KEYWORD_NAMES[i])
            keywords[count++] = KEYWORD_NAMES[i];
    Cursor ahead = *start;
    cursor_skip_spaces(&ahead);
    const Span name = cursor_name(&ahead, false);
    if (start->scene && names_find_parameter(start->scene, name))
        report_error(start->report, start->spot,
                     "'%s' is a parameter; set it with let, like let %s = 1", span_text(name).text,
                     span_text(name).text);
    else
        report_unknown(start, "%s is not a statement", keywords);
}

static void read_setting(const Attribute *setting, Cursor *cursor, Scene *scene)
{
    if (setting->type != VALUE_TEXT && setting->type != VALUE_NOTE)
        cursor_accept(cursor, '=');
    Settings settings = scene->settings;
    if (!value_read(setting, &settings, cursor, scene))
        return;
    if (cursor_at_end(cursor))
        scene->settings = settings;
    else
        report_error(cursor->report, cursor->spot,
                     "expected nothing more after the value of %s, but found %s; write one "
                     "statement a line",
                     setting->name, cursor_quote(cursor).text);
}

Amendment statement_apply(Keyword keyword, Cursor *cursor, Scene *scene, PlacementList *seats)
{
    switch (keyword.type) {
    case KEYWORD_OBJECT:
        return (Amendment){object_read(keyword.object, cursor, keyword.spot, scene, seats),
                           .needs_room = true};
    case KEYWORD_CHANGE:
        return amend_change(cursor, scene, seats);
    case KEYWORD_REMOVE:
        return amend_remove(cursor, scene);
    case KEYWORD_SETTING:
        read_setting(&SETTINGS[keyword.setting], cursor, scene);
        break;
    case KEYWORD_UNKNOWN:
        report_unknown_keyword(&(Cursor){keyword.spot, cursor->report, .scene = scene});
        break;
    case KEYWORD_LET:
    case KEYWORD_AT:
    case KEYWORD_WHEN:
    case KEYWORD_WHENEVER:
    case KEYWORD_FOR:
    case KEYWORD_STEP:
    case KEYWORD_DO:
    case KEYWORD_WHY:
    case KEYWORD_CHOICE:
    case KEYWORD_RIGHT:
    case KEYWORD_GUESS:
    case KEYWORD_GOAL:
    case KEYWORD_COUNT:
        break;
    }
    return (Amendment){.needs_room = false};
}
