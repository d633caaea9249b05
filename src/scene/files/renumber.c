#include "scene/files/renumber.h"

#include "scene/data/names.h"
#include "scene/expressions/operands.h"
#include "scene/statements/statement.h"

#include <string.h>

/* How many of its kind are there now, up to and including this number. */
static uint32_t count_present(const Scene *scene, ObjectKind kind, uint32_t last)
{
    uint32_t count = 0;
    switch (OBJECTS[kind].family) {
    case FAMILY_BALL:
        return (uint32_t)scene_ball_from(scene, (size_t)last + 1);
    case FAMILY_FILL:
        for (uint32_t number = 1; number <= last && number <= scene->fills.count; number++)
            count += names_locate(scene, (Reference){kind, number}).count > 0;
        break;
    case FAMILY_WALL:
    case FAMILY_LINK:
    case FAMILY_FIELD:
    case FAMILY_MARK:
        for (size_t i = 0; i < scene_listed_count(scene, OBJECTS[kind].family); i++) {
            const Reference other = scene_listed(scene, OBJECTS[kind].family, i).reference;
            count += other.kind == kind && other.number <= last;
        }
        break;
    }
    return count;
}

Line renumber_fill(const Scene *scene, size_t fill)
{
    const Label label = scene->fills.items[fill].label;
    Reference known;
    if (label.name != 0 &&
        names_find(scene, span_of(scene_string(scene, label.name)), &known) == NAME_GIVEN)
        return line_of("%s", scene_string(scene, label.name));
    return names_numbered(
        (Reference){OBJECT_FILL, count_present(scene, OBJECT_FILL, label.number)});
}

static Label label_of(const Scene *scene, Reference object, size_t index)
{
    return object.kind == OBJECT_BALL
               ? scene_ball(scene, index)->label
               : scene_listed(scene, OBJECTS[object.kind].family, index).label;
}

Line renumber_object(const Scene *scene, Reference object)
{
    const char *name =
        scene_string(scene, label_of(scene, object, names_locate(scene, object).first).name);
    Reference known;
    if (*name && names_find(scene, span_of(name), &known) == NAME_GIVEN &&
        reference_equal(known, object) && strlen(name) < sizeof(Line))
        return line_of("%s", name);
    return names_numbered(
        (Reference){object.kind, count_present(scene, object.kind, object.number)});
}

/* Empty if the object is gone. One that is still to come keeps the name that it will be given. */
static Line new_name(const Scene *scene, Span name, NameMeaning meaning, Reference object)
{
    const uint32_t last = scene->last_number[object.kind];
    const bool is_to_come = object.number > last;
    const Range range = names_locate(scene, object);
    if (!is_to_come && range.count == 0)
        return (Line){""};
    Reference known;
    if (meaning == NAME_GIVEN && names_find(scene, name, &known) != NAME_GIVEN)
        return line_of("%.*s", (int)name.length, name.start);
    if (object.kind == OBJECT_FILL && !is_to_come)
        return renumber_fill(scene, object.number - 1);
    if (meaning == NAME_GIVEN && !is_to_come) {
        const Label label = label_of(scene, object, range.first);
        if (span_equals(name, scene_string(scene, label.name)))
            return line_of("%s", scene_string(scene, label.name));
    }
    return names_numbered(
        (Reference){object.kind, count_present(scene, object.kind, object.number) +
                                     (is_to_come ? object.number - last : 0)});
}

/* Whether the cursor is at an end of a link or a point of a mark: a name outside brackets, before
 * the options. */
static bool is_at_link_end(Cursor line, const char *at)
{
    Keyword keyword = keyword_read(&line);
    if (keyword.type == KEYWORD_WHEN || keyword.type == KEYWORD_WHENEVER) {
        line.spot.at += strcspn(line.spot.at, ":\n");
        cursor_step(&line);
        keyword = keyword_read(&line);
    }
    const bool is_mark = keyword.type == KEYWORD_OBJECT && keyword.object == OBJECT_MARK;
    if (is_mark)
        cursor_word(&line);
    if (keyword.type != KEYWORD_OBJECT ||
        (OBJECTS[keyword.object].family != FAMILY_LINK && !is_mark) || at < line.spot.at)
        return false;
    int depth = 0;
    for (; line.spot.at < at; cursor_step(&line)) {
        if (depth == 0 && (cursor_peek(&line) == '=' || cursor_is_at_quote(&line)))
            return false;
        depth += (cursor_peek(&line) == '(') - (cursor_peek(&line) == ')');
    }
    cursor_name(&line, true);
    return depth == 0 && !cursor_accept(&line, '=');
}

bool renumber_line(const Model *model, Cursor cursor, Buffer *out)
{
    const Cursor line = cursor;
    bool is_whole = true;
    bool name_follows = false;
    while (cursor_peek(&cursor) != '\0') {
        const Cursor start = cursor;
        Cursor ahead = cursor;
        const bool is_end = cursor_peek(&cursor) != ' ' && is_at_link_end(line, start.spot.at);
        Span name = cursor_name(&ahead, name_follows || is_end);
        if (cursor_peek(&cursor) == ' ' || name.length == 0) {
            cursor_step(&cursor);
            buffer_add_bytes(out, start.spot.at, (size_t)(cursor.spot.at - start.spot.at));
            continue;
        }
        Span whole = name;
        const bool is_object = name_follows || is_end || operand_names_object(start, &whole);
        name = is_object ? whole : name;
        Reference object;
        const NameMeaning meaning =
            is_object ? names_find(cursor.scene, name, &object) : NAME_UNKNOWN;
        if (meaning == NAME_GIVEN || meaning == NAME_NUMBERED) {
            const Line renamed = new_name(&model->scene, name, meaning, object);
            is_whole &= renamed.text[0] != '\0';
            buffer_add(out, renamed.text);
        } else {
            buffer_add_bytes(out, name.start, name.length);
        }
        cursor.spot.at += name.length;
        ahead = start;
        name_follows =
            !is_object &&
            (cursor_accept_word(&ahead, "change") || cursor_accept_word(&ahead, "frame") ||
             cursor_accept_word(&ahead, "remove") ||
             ((cursor_accept_word(&ahead, "on") || cursor_accept_word(&ahead, "inside")) &&
              cursor_accept(&ahead, '=')));
    }
    return is_whole;
}
