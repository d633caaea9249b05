#include "scene/data/names.h"

#include "base/spelling.h"

#include "base/hash.h"
#include <ctype.h>

uint32_t names_hash(Span name)
{
    return (uint32_t)hash_bytes(name.start, name.length);
}

bool names_find_hashed(const Scene *scene, uint32_t hash, Reference *reference)
{
    for (size_t place = hash; scene->names.count > 0; place++) {
        const Name *slot = &scene->names.items[place % scene->names.count];
        *reference = slot->reference;
        if (slot->text == 0 || names_hash(span_of(scene_string(scene, slot->text))) == hash)
            return slot->text != 0;
    }
    return false;
}

/* The name's slot, or the empty one where it would go. */
static Name *slot_for(const Scene *scene, Span name)
{
    for (size_t hash = names_hash(name);; hash++) {
        Name *slot = &scene->names.items[hash % scene->names.count];
        if (slot->text == 0 || span_equals(name, scene_string(scene, slot->text)))
            return slot;
    }
}

static bool grow(Scene *scene)
{
    Scene grown = *scene;
    grown.names.count = grown.names.capacity = 2 * scene->names.count + 15;
    grown.names.items = calloc(grown.names.count, sizeof(Name));
    if (!grown.names.items)
        return false;
    for (size_t i = 0; i < scene->names.count; i++)
        if (scene->names.items[i].text != 0)
            *slot_for(&grown, span_of(scene_string(scene, scene->names.items[i].text))) =
                scene->names.items[i];
    ARRAY_FREE(scene->names);
    *scene = grown;
    return true;
}

bool names_add(Scene *scene, StringId name, Reference reference)
{
    if (name == 0)
        return true;
    if (2 * scene->name_count >= scene->names.count && !grow(scene))
        return false;
    Name *slot = slot_for(scene, span_of(scene_string(scene, name)));
    if (slot->text == 0) {
        *slot = (Name){name, reference, false};
        scene->name_count++;
    }
    slot->is_shared |= !reference_equal(slot->reference, reference);
    return true;
}

static bool is_numbered(const Scene *scene, Span name, Reference *reference)
{
    for (ObjectKind kind = 0; kind < OBJECT_COUNT; kind++) {
        const char *keyword = OBJECTS[kind].name;
        size_t length = 0;
        while (length < name.length && keyword[length] &&
               tolower((unsigned char)name.start[length]) == keyword[length])
            length++;
        uint64_t number = 0;
        for (size_t i = length; i < name.length && number <= UINT32_MAX; i++)
            number = isdigit((unsigned char)name.start[i])
                         ? 10 * number + (uint64_t)(name.start[i] - '0')
                         : UINT64_MAX;
        *reference = (Reference){kind, (uint32_t)number};
        if (!keyword[length] && number >= 1 && number <= scene->last_number[kind])
            return true;
    }
    return false;
}

NameMeaning names_find(const Scene *scene, Span name, Reference *reference)
{
    const Name *slot = scene->names.count > 0 ? slot_for(scene, name) : NULL;
    if (!slot || slot->text == 0)
        return is_numbered(scene, name, reference) ? NAME_NUMBERED : NAME_UNKNOWN;
    *reference = slot->reference;
    return slot->is_shared ? NAME_SHARED : NAME_GIVEN;
}

Line names_numbered(Reference reference)
{
    return line_of("%s%u", OBJECTS[reference.kind].name, reference.number);
}

Line names_called(const Scene *scene, ObjectKind kind, Label label)
{
    return label.name ? span_text(span_of(scene_string(scene, label.name)))
                      : names_numbered((Reference){kind, label.number});
}

Line names_unambiguous(const Scene *scene, const char *name, Reference reference)
{
    Reference named;
    return names_find(scene, span_of(name), &named) == NAME_GIVEN &&
                   reference_equal(named, reference)
               ? line_of("%s", name)
               : names_numbered(reference);
}

static void report_unknown_name(const Cursor *cursor, Span name)
{
    const Scene *scene = cursor->scene;
    const Line typed = span_text(name);
    Spelling spelling = {.typed = typed.text};
    Line last_of[OBJECT_COUNT];
    for (size_t i = 0; i < scene->names.count; i++)
        if (scene->names.items[i].text != 0)
            spelling_consider(&spelling, scene_string(scene, scene->names.items[i].text));
    for (ObjectKind kind = 0; kind < OBJECT_COUNT; kind++) {
        last_of[kind] = names_numbered((Reference){kind, scene->last_number[kind]});
        if (scene->last_number[kind] > 0)
            spelling_consider(&spelling, last_of[kind].text);
    }
    if (spelling.best)
        report_error(cursor->report, cursor->spot, "nothing is named '%s'; did you mean '%s'?",
                     typed.text, spelling.best);
    else
        report_error(cursor->report, cursor->spot,
                     "nothing is named '%s'; give a name with name=, or write one like ball1",
                     typed.text);
}

bool names_resolve(const Cursor *cursor, Span name, Reference *reference)
{
    const NameMeaning meaning = names_find(cursor->scene, name, reference);
    /* An object with a fault has a name and no number. Its own error says enough. */
    if (meaning == NAME_GIVEN && reference->number == 0) {
        if (cursor->report->errors == 0)
            report_unknown_name(cursor, name);
        return false;
    }
    if (name.length == 0)
        report_error(cursor->report, cursor->spot, "expected a name, but found %s",
                     cursor_quote(cursor).text);
    else if (meaning == NAME_UNKNOWN)
        report_unknown_name(cursor, name);
    else if (meaning == NAME_SHARED)
        report_error(cursor->report, cursor->spot,
                     "two objects share the name '%s'; rename one, or write %s for the first",
                     span_text(name).text, names_numbered(*reference).text);
    return meaning == NAME_GIVEN || meaning == NAME_NUMBERED;
}

const Parameter *names_find_parameter(const Scene *scene, Span name)
{
    for (size_t i = 0; i < scene->parameters.count; i++)
        if (span_equals(name, scene_string(scene, scene->parameters.items[i].name)))
            return &scene->parameters.items[i];
    return NULL;
}

static Range balls_numbered(const Scene *scene, size_t first, size_t count)
{
    const size_t start = scene_ball_from(scene, first);
    return (Range){start, scene_ball_from(scene, first + count) - start};
}

Range names_locate(const Scene *scene, Reference reference)
{
    const Family family = OBJECTS[reference.kind].family;
    if (family == FAMILY_BALL)
        return balls_numbered(scene, reference.number, 1);
    if (family == FAMILY_FILL && reference.number <= scene->fills.count)
        return balls_numbered(scene, scene->fills.items[reference.number - 1].first_number,
                              (size_t)scene->fills.items[reference.number - 1].count);
    for (size_t i = 0; i < scene_listed_count(scene, family); i++)
        if (reference_equal(scene_listed(scene, family, i).reference, reference))
            return (Range){i, 1};
    return (Range){0, 0};
}

Line names_of_index(const Scene *scene, CaromKind kind, size_t index)
{
    if (kind != CAROM_BALL)
        return names_called(scene, scene_wall(scene, kind, index)->kind,
                            scene_label(scene, kind, index));
    const SceneBall *ball = scene_ball(scene, index);
    return names_called(scene, OBJECT_BALL,
                        (Label){ball->fill ? 0 : ball->label.name,
                                .number = (uint32_t)scene_ball_number(scene, index)});
}
