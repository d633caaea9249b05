#include "scene/data/names.h"

#include "base/hash.h"

#include <strings.h>

StringId symbols_add_string(Symbols *symbols, Span text)
{
    const size_t start = symbols->strings.count > 0 ? symbols->strings.count : 1;
    ARRAY_RESIZE(symbols->strings, start + text.length + 1);
    symbols->strings.items[0] = symbols->strings.items[start + text.length] = '\0';
    memcpy(&symbols->strings.items[start], text.start, text.length);
    return (StringId)start;
}

static const char *text_of(const Symbols *symbols, size_t name)
{
    return &symbols->strings.items[symbols->names.items[name].text];
}

/* The name's slot, or the empty one where it would go. */
static uint32_t *slot_for(const Symbols *symbols, Span name)
{
    for (size_t hash = (size_t)hash_bytes(name.start, name.length);; hash++) {
        uint32_t *slot = &symbols->slots.items[hash % symbols->slots.count];
        if (*slot == 0 || span_equals(name, text_of(symbols, *slot - 1)))
            return slot;
    }
}

/* Its index plus one, or 0. */
static uint32_t look_up(const Symbols *symbols, Span name)
{
    return symbols && symbols->slots.count > 0 ? *slot_for(symbols, name) : 0;
}

uint32_t symbols_add_name(Symbols *symbols, Span name)
{
    if (2 * symbols->names.count >= symbols->slots.count) {
        const size_t count = 2 * symbols->slots.count + 15;
        ARRAY_RESIZE(symbols->slots, count);
        memset(symbols->slots.items, 0, ARRAY_BYTES(symbols->slots));
        for (uint32_t i = 0; i < symbols->names.count; i++)
            *slot_for(symbols, span_of(text_of(symbols, i))) = i + 1;
    }
    uint32_t *slot = slot_for(symbols, name);
    if (*slot == 0) {
        ARRAY_PUSH(symbols->names, (Name){.text = symbols_add_string(symbols, name)});
        *slot = (uint32_t)symbols->names.count;
    }
    return *slot - 1;
}

void symbols_declare(Symbols *symbols, Span name, ObjectKind kind)
{
    const uint32_t index = symbols_add_name(symbols, name);
    symbols->names.items[index].kind = kind;
    symbols->names.items[index].is_declared = true;
}

void symbols_free(Symbols *symbols)
{
    ARRAY_FREE(symbols->strings);
    ARRAY_FREE(symbols->names);
    ARRAY_FREE(symbols->slots);
    ARRAY_FREE(symbols->readouts);
    ARRAY_FREE(symbols->columns);
}

void names_bind(Scene *scene, StringId name, Reference object)
{
    const size_t known = name ? look_up(scene->symbols, span_of(scene_string(scene, name))) : 0;
    while (scene->bindings.count < known)
        ARRAY_PUSH(scene->bindings, (Binding){.is_shared = false});
    if (known == 0)
        return;
    Binding *binding = &scene->bindings.items[known - 1];
    binding->object = binding->object.number == 0 ? object : binding->object;
    binding->is_shared |= !reference_equal(binding->object, object);
}

static Binding binding_of(const Scene *scene, size_t name)
{
    return name < scene->bindings.count ? scene->bindings.items[name]
                                        : (Binding){.is_shared = false};
}

/* Whether it is like ball2, however many there are. */
static bool is_numbered(Span name, Reference *object)
{
    size_t letters = name.length;
    while (letters > 0 && isdigit((unsigned char)name.start[letters - 1]))
        letters--;
    const unsigned long number =
        letters < name.length ? strtoul(&name.start[letters], NULL, 10) : 0;
    for (ObjectKind kind = 0; kind < OBJECT_COUNT && number > 0 && number < BY_NAME; kind++) {
        if (strlen(OBJECTS[kind].name) == letters &&
            strncasecmp(name.start, OBJECTS[kind].name, letters) == 0) {
            *object = (Reference){kind, (uint32_t)number};
            return true;
        }
    }
    return false;
}

Reference names_resolve(const Scene *scene, Reference object)
{
    if (!reference_is_name(object))
        return object;
    Reference bound = binding_of(scene, object.number - BY_NAME).object;
    if (bound.number == 0) /* until it is given away, a name like ball2 has its usual meaning */
        is_numbered(span_of(text_of(scene->symbols, object.number - BY_NAME)), &bound);
    return bound.number > 0 && bound.kind == object.kind ? bound : object;
}

NameMeaning names_find(const Scene *scene, Span name, Reference *object)
{
    const Binding binding = binding_of(scene, (size_t)look_up(scene->symbols, name) - 1);
    *object = binding.object;
    if (binding.object.number > 0)
        return binding.is_shared ? NAME_SHARED : NAME_GIVEN;
    return is_numbered(name, object) && object->number <= scene->last_number[object->kind]
               ? NAME_NUMBERED
               : NAME_UNKNOWN;
}

bool names_know(const Scene *scene, Span name, Reference *object)
{
    const uint32_t known = look_up(scene->symbols, name);
    const Reference bound = binding_of(scene, (size_t)known - 1).object;
    if (known == 0 || (bound.number == 0 && !scene->symbols->names.items[known - 1].is_declared))
        return is_numbered(name, object);
    *object =
        (Reference){bound.number > 0 ? bound.kind : scene->symbols->names.items[known - 1].kind,
                    BY_NAME + known - 1};
    return true;
}

static bool refuse_name(const Cursor *at, Span name)
{
    const Scene *scene = at->scene;
    const Line typed = span_text(name);
    Spelling spelling = {.typed = typed.text};
    Line last_of[OBJECT_COUNT];
    Reference object;
    for (size_t i = 0; scene->symbols && i < scene->symbols->names.count; i++)
        if (names_know(scene, span_of(text_of(scene->symbols, i)), &object))
            spelling_consider(&spelling, text_of(scene->symbols, i));
    for (ObjectKind kind = 0; kind < OBJECT_COUNT; kind++) {
        last_of[kind] = names_numbered((Reference){kind, scene->last_number[kind]});
        if (scene->last_number[kind] > 0)
            spelling_consider(&spelling, last_of[kind].text);
    }
    if (spelling.best && span_equals(name, spelling.best))
        return cursor_error(at, "nothing is named '%s' yet; the line that makes it acts later",
                            typed.text);
    if (spelling.best)
        return cursor_error(at, "nothing is named '%s'; did you mean '%s'?", typed.text,
                            spelling.best);
    return cursor_error(
        at, "nothing is named '%s'; give a name with name=, or write one like ball1", typed.text);
}

static bool check_pivot(const Cursor *at, Mention mention)
{
    const Scene *scene = at->scene;
    const Range range = names_locate(scene, mention.object);
    if (range.count == 0)
        return true;
    const SceneLink *rod = &scene->links.items[range.first];
    const Anchor *ends = link_anchor(scene, rod, 0);
    for (size_t i = 0; i < rod->anchor_count; i++)
        if (ends[i].object.number == 0 || ends[i].object.kind != OBJECT_BALL)
            return true;
    const Line name = span_text(mention.name);
    return cursor_error(
        at,
        "%s has no fixed pivot; for the force at a hinge, name its ball, like %s.force_from(%s)",
        name.text, names_of_index(scene, CAROM_BALL, names_locate(scene, ends->object).first).text,
        name.text);
}

bool names_check(const Scene *scene, Mention mention, Spot spot, Report *report)
{
    const Reference object = names_resolve(scene, mention.object);
    const Cursor at = cursor_at((Cursor){spot, report, .scene = scene}, mention.name.start);
    /* A line with an error makes no object, and that error says enough. */
    if (object.number > scene->last_number[object.kind])
        return (!report || report->errors == 0 || !reference_is_name(object)) &&
               refuse_name(&at, mention.name);
    if (reference_is_name(mention.object) &&
        binding_of(scene, mention.object.number - BY_NAME).is_shared)
        return cursor_error(
            &at, "two objects share the name '%s'; rename one, or write %s for the first",
            span_text(mention.name).text, names_numbered(object).text);
    return !mention.needs_pivot || check_pivot(&at, mention);
}

bool names_mention(const Cursor *cursor, Span name, Reference *object)
{
    if (names_know(cursor->scene, name, object)) {
        const Mention mention = {.name = name, .object = *object};
        if (!cursor->mentions)
            return names_check(cursor->scene, mention, cursor->spot, cursor->report);
        ARRAY_PUSH(*cursor->mentions, mention);
        return true;
    }
    *object = THE_CENTRE;
    if (name.length == 0)
        return cursor_error(cursor, "expected a name, but found %s", cursor_quote(cursor).text);
    return span_equals(name, "centre") || span_equals(name, "center") || refuse_name(cursor, name);
}

const Parameter *names_find_parameter(const Scene *scene, Span name)
{
    for (size_t i = 0; i < scene->parameters.count; i++)
        if (span_equals(name, scene_string(scene, scene->parameters.items[i].name)))
            return &scene->parameters.items[i];
    return NULL;
}

Line names_numbered(Reference object)
{
    return line_of("%s%u", OBJECTS[object.kind].name, object.number);
}

Line names_called(const Scene *scene, const Label *label)
{
    return label->name ? span_text(span_of(scene_string(scene, label->name)))
                       : names_numbered(label_id(label));
}

Line names_of(const Scene *scene, Reference object)
{
    return reference_is_name(object)
               ? span_text(span_of(text_of(scene->symbols, object.number - BY_NAME)))
               : names_numbered(object);
}

Line names_of_index(const Scene *scene, CaromKind kind, size_t index)
{
    Label label = scene_label(scene, kind, index);
    if (kind == CAROM_BALL) {
        label.name = scene_ball(scene, index)->fill ? 0 : label.name;
        label.number = (uint32_t)scene_ball_number(scene, index);
    }
    return names_called(scene, &label);
}

Line names_unambiguous(const Scene *scene, const char *name, Reference object)
{
    Reference named;
    return names_find(scene, span_of(name), &named) == NAME_GIVEN &&
                   reference_equal(named, object) && strlen(name) < sizeof(Line) / 4
               ? line_of("%s", name)
               : names_numbered(object);
}

static Range balls_numbered(const Scene *scene, size_t first, size_t count)
{
    const size_t start = scene_ball_from(scene, first);
    return (Range){start, scene_ball_from(scene, first + count) - start};
}

Range names_locate(const Scene *scene, Reference object)
{
    object = names_resolve(scene, object);
    if (object.number == 0 || object.number > scene->last_number[object.kind])
        return (Range){0, 0};
    if (object.kind == OBJECT_BALL)
        return balls_numbered(scene, object.number, 1);
    if (object.kind == OBJECT_FILL)
        return balls_numbered(scene, scene->fills.items[object.number - 1].first_number,
                              (size_t)scene->fills.items[object.number - 1].count);
    const ObjectList list = scene_objects(scene, family_of(object));
    for (size_t i = list.count; i-- > 0;)
        if (reference_equal(label_id(object_at(list, i)), object))
            return (Range){i, 1};
    return (Range){0, 0};
}
