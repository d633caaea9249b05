/* Writes a script as it was typed. */
#include "scene/files/save.h"

#include "base/number.h"

static bool define_the_same(const Statement *a, const Statement *b)
{
    return a->keyword.type == b->keyword.type && a->keyword.setting == b->keyword.setting &&
           a->parameter == b->parameter;
}

/* The value that a definition ends up with, or that of one of its options. NULL if it has none. */
static const Value *last_value(const Script *script, const Statement *definition,
                               const Option *option)
{
    for (size_t i = script->definitions.count; i-- > 0;) {
        const Statement *other = script->definitions.items[i];
        const Value *value = option ? statement_option(other, option->name) : other->values.items;
        if (value && define_the_same(definition, other))
            return value;
    }
    return NULL;
}

/* Its own line, with the values that later ones give it. */
static void write_definition(const Script *script, const Statement *definition, Buffer *out)
{
    const char *rest = buffer_text(&definition->line);
    for (size_t i = 0; i < definition->values.count; i++) {
        const Value *own = &definition->values.items[i];
        const Span text = last_value(script, definition, i > 0 ? own->option : NULL)->text;
        buffer_add_bytes(out, rest, (size_t)(own->text.start - rest));
        buffer_add(
            out, own->text.length == 0 && text.length > 0 && own->text.start[-1] != ' ' ? " " : "");
        if (statement_sets(definition, SETTING_FORMAT))
            buffer_printf(out, "%d", SCENE_FORMAT);
        else
            buffer_add_bytes(out, text.start, text.length);
        rest = span_end(own->text);
    }
    for (const Option *option = SLIDER_OPTIONS; option->name && definition->parameter > 0;
         option++) {
        const Value *added = statement_option(definition, option->name)
                                 ? NULL
                                 : last_value(script, definition, option);
        if (added)
            buffer_printf(out, " %s=%.*s", option->name, (int)added->text.length,
                          added->text.start);
    }
    buffer_add(out, rest);
}

static bool is_first_of_its_kind(const Script *script, const Statement *definition)
{
    size_t first = 0;
    while (!define_the_same(script->definitions.items[first], definition))
        first++;
    return script->definitions.items[first] == definition;
}

/* `definition` is what the line holds, or NULL. Returns whether there was anything to write. */
static bool write_line(const Script *script, Span line, const Statement *definition,
                       bool has_new_notes, Buffer *out)
{
    const bool is_note = definition && statement_sets(definition, SETTING_NOTE);
    if (is_note ? definition->spot.in_override != has_new_notes
                : definition && !is_first_of_its_kind(script, definition))
        return false;
    if (definition && !is_note)
        write_definition(script, definition, out);
    else
        buffer_add_bytes(out, line.start, line.length);
    return true;
}

static int by_line(const void *a, const void *b)
{
    const uint32_t first = line_of_spot((*(const Statement *const *)a)->spot);
    const uint32_t second = line_of_spot((*(const Statement *const *)b)->spot);
    return (first > second) - (first < second);
}

void script_write(const Script *script, Buffer *out)
{
    const char *const ending = script->has_returns ? "\r\n" : "\n";
    const char *const texts[] = {buffer_text(&script->text), buffer_text(&script->overrides)};
    StatementList sorted = script->definitions;
    bool has_format = false;
    bool has_new_notes = false;
    ARRAY_UNSHARE(sorted);
    if (sorted.count > 0)
        qsort(sorted.items, sorted.count, sizeof(const Statement *), by_line);
    for (size_t i = 0; i < sorted.count; i++) {
        has_format |= statement_sets(sorted.items[i], SETTING_FORMAT);
        has_new_notes |=
            statement_sets(sorted.items[i], SETTING_NOTE) && sorted.items[i]->spot.in_override;
    }
    buffer_add(out, script->has_mark ? "\uFEFF" : "");
    if (!has_format)
        buffer_printf(out, "%s %d%s", SETTINGS[SETTING_FORMAT].name, SCENE_FORMAT, ending);
    size_t next = 0;
    for (uint32_t i = 0; i < COUNT_OF(texts); i++) {
        Span line = {texts[i], 0};
        for (uint32_t number = 1 + i * OVERRIDE_LINE; *line.start;
             number++, line.start += line.length + 1) {
            const Statement *definition = NULL;
            line.length = strcspn(line.start, "\n");
            while (next < sorted.count && line_of_spot(sorted.items[next]->spot) == number)
                definition = sorted.items[next++];
            if ((i == 0 || line.length > 0) &&
                write_line(script, line, definition, has_new_notes, out))
                buffer_add(out, ending);
        }
    }
    ARRAY_FREE(sorted);
}

void script_write_lets(const Script *script, Buffer *out)
{
    for (size_t i = 0; i < script->definitions.count; i++) {
        const Statement *let = script->definitions.items[i];
        if (let->parameter > 0 && is_first_of_its_kind(script, let)) {
            write_definition(script, let, out);
            buffer_add(out, "\n");
        }
    }
}

void script_write_time(const Script *script, size_t change, Buffer *out)
{
    const Change *own = &script->changes.items[change];
    buffer_printf(out, "%s %s %s", KEYWORD_NAMES[KEYWORD_AT], number_exact(own->time).text,
                  own->waits && change > 0 && own[-1].time == own->time ? "then " : "");
}

Line parameter_statement(const Scene *scene, const Parameter *parameter, double value)
{
    const Unit *unit = &parameter->unit;
    const bool has_unit =
        *unit->text && unit_read(&(Cursor){.spot.at = unit->text}, false, &(Unit){.factor = 1}) &&
        !strchr(unit->text, '.');
    const double shown =
        has_unit && unit->factor != 1 ? number_round(value / unit->factor, 14) : value;
    return line_of("let %s = %s%s%s", scene_string(scene, parameter->name),
                   number_exact(shown).text,
                   has_unit && unit->text[0] >= 'A' && unit->text[0] <= 'z' ? " " : "",
                   has_unit ? unit->text : "");
}
