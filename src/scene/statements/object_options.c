#include "scene/statements/object_options.h"

#include <string.h>

static bool is_about_spin(const char *word)
{
    static const char *const WORDS[] = {"spin",  "rolling", "roll",  "rolls",
                                        "omega", "inertia", "torque"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (strcmp(word, WORDS[i]) == 0)
            return true;
    return false;
}

static const Attribute *read_option_name(ObjectKind kind, Cursor *cursor)
{
    const Cursor start = *cursor;
    const Word word = cursor_word(cursor);
    const char *names[2 * OPTION_COUNT + 1];
    size_t count = 0;
    for (const Attribute *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (!option_applies(option, kind))
            continue;
        if (strcmp(word.text, option->name) == 0 ||
            (option->alias && strcmp(word.text, option->alias) == 0))
            return option;
        names[count++] = option->name;
        if (option->alias)
            names[count++] = option->alias;
    }
    names[count] = NULL;
    if (is_about_spin(word.text))
        report_error(
            start.report, start.spot,
            "there is no %s, because Carom's balls are point masses, which slide and never spin",
            word.text);
    else
        report_unknown(&start, "%s is not an option here", names);
    return NULL;
}

static void read_option(ObjectKind kind, Cursor *cursor, Scene *scene, Draft *draft,
                        OptionSet *given)
{
    const Spot start = cursor->spot;
    const Attribute *option = read_option_name(kind, cursor);
    const bool has_equals = cursor_accept(cursor, '=');
    const Cursor value = *cursor;
    const bool is_first = option && !given->has[option - OPTIONS];
    if (is_first) {
        given->has[option - OPTIONS] = true;
        given->count++;
    }
    if (option && !has_equals)
        report_error(cursor->report, cursor->spot, "expected '=' after %s, but found %s",
                     option->name, cursor_quote(cursor).text);
    else if (option && !is_first)
        report_error(cursor->report, start, "%s is given twice on this line; keep one",
                     option->name);
    else if (option && value_read(option, draft, cursor, scene))
        return;
    *cursor = value;
    if (option || has_equals || cursor->spot.at == start.at)
        cursor_skip_value(cursor);
    /* The rest of a faulty expression would only give more errors. */
    while (option && !cursor_at_end(cursor) && strchr("+-*/^)(.0123456789", cursor_peek(cursor))) {
        const bool is_operator = strchr("+-*/^", cursor_peek(cursor)) != NULL;
        if (is_operator)
            cursor_step(cursor);
        cursor_skip_value(cursor);
    }
}

OptionSet object_options_read(ObjectKind kind, Cursor *cursor, Scene *scene, Draft *draft)
{
    OptionSet given = {.count = 0};
    while (!cursor_at_end(cursor) && !(kind == OBJECT_MARK && cursor_is_at_quote(cursor)) &&
           cursor->report->errors <= REPORT_MOST_ERRORS) {
        read_option(kind, cursor, scene, draft, &given);
        cursor_accept(cursor, ',');
    }
    if (kind == OBJECT_BALL && !isnan(draft->speed))
        report_needs_format(cursor->report, 2);
    return given;
}

bool object_options_have(OptionSet given, size_t offset)
{
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (given.has[i] && OPTIONS[i].offset == offset)
            return true;
    return false;
}

void object_options_copy(OptionSet given, const Draft *from, Draft *to)
{
    for (const Attribute *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (!given.has[option - OPTIONS])
            continue;
        memcpy((char *)to + option->offset, (const char *)from + option->offset,
               value_size(option->type));
        attribute_set_formula(option, to, attribute_formula(option, from));
    }
}
