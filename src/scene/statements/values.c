/* Reading each type of value. */
#include "scene/statements/vocabulary.h"

#include "base/number.h"
#include "base/spelling.h"
#include "base/unicode.h"
#include "scene/data/names.h"
#include "scene/expressions/typed.h"
#include "scene/statements/formulas.h"

#include <stdio.h>
#include <string.h>

static const double LARGEST_SEED = 9007199254740992.0; /* every whole number up to here is exact */

/* The complaint about a number that does not suit its type, as a format for its name and value. */
static const char *broken_rule(ValueType type, double number)
{
    const bool whole = number >= 0 && number == floor(number);
    if (type == VALUE_SIZE && number <= 0)
        return "%s must be more than 0, not %s";
    if (type == VALUE_SIZE && number < CAROM_SMALLEST)
        return "%s must be at least the limit of 1e-40, not %s";
    if (type == VALUE_UNSIGNED && number < 0)
        return "%s must be 0 or more, not %s";
    if (type == VALUE_SHARE && (number < 0 || number > 1))
        return "%s must be from 0 to 1, not %s";
    if (type == VALUE_COUNT && number > CAROM_MAX_BALLS)
        return "%s must be within the limit of 1000000 balls, not %s";
    if (type == VALUE_COUNT && !whole)
        return "%s must be a whole number, 0 or more, not %s";
    if (type == VALUE_SEED && (!whole || number > LARGEST_SEED))
        return "%s must be a whole number from 0 to 2^53, not %s";
    if (type == VALUE_FORMAT && (!whole || number < 1))
        return "%s must be a whole number, like 1, not %s";
    return NULL;
}

bool value_check(ValueType type, const char *name, double number, Spot spot, Report *report)
{
    const char *rule = broken_rule(type, number);
    if (rule)
        report_error(report, spot, rule, name, number_exact(number).text);
    return !rule;
}

void report_unknown(const Cursor *start, const char *complaint, const char *const *choices)
{
    Cursor cursor = *start;
    const Word word = cursor_word(&cursor);
    Spelling spelling = {.typed = word.text};
    Line list = {""};
    for (size_t i = 0; choices[i]; i++) {
        spelling_consider(&spelling, choices[i]);
        list = line_of("%s%s%s", list.text, i > 0 ? ", " : "", choices[i]);
    }
    char sentence[160];
    snprintf(sentence, sizeof sentence, complaint, cursor_quote(start).text);
    if (spelling.best)
        report_error(start->report, start->spot, "%s; did you mean '%s'?", sentence, spelling.best);
    else
        report_error(start->report, start->spot, "%s; choose from %s", sentence, list.text);
}

static const char *usual_spelling(const char *word)
{
    static const char *const OTHERS[][2] = {
        {"grey", "gray"}, {"center", "centre"}, {"true", "yes"}, {"false", "no"}};
    for (size_t i = 0; i < COUNT_OF(OTHERS); i++)
        if (strcmp(word, OTHERS[i][0]) == 0)
            return OTHERS[i][1];
    return word;
}

bool value_read_choice(Cursor *cursor, const char *complaint, const char *const *choices,
                       size_t *index)
{
    const Cursor start = *cursor;
    const Word word = cursor_word(cursor);
    for (*index = 0; choices[*index]; ++*index)
        if (*word.text && strcmp(usual_spelling(word.text), choices[*index]) == 0)
            return true;
    report_unknown(&start, complaint, choices);
    return false;
}

static bool read_switch(Cursor *cursor, const char *complaint, const char *off, const char *on,
                        bool *value)
{
    size_t index = 0;
    const bool read =
        value_read_choice(cursor, complaint, (const char *const[]){off, on, NULL}, &index);
    *value = index == 1;
    return read;
}

bool value_read_shows(Cursor *cursor, ShowSet *shown)
{
    *shown = 0;
    while (!cursor_at_end(cursor)) {
        size_t index = 0;
        if (!value_read_choice(cursor, "%s is not something to show", SHOW_NAMES, &index))
            return false;
        *shown |= show_bit((Show)index);
        if (index >= SHOW_FORCES)
            report_needs_format(cursor->report, index >= SHOW_COMPONENTS ? 3 : 2);
        cursor_accept(cursor, ',');
    }
    return true;
}

static bool read_colour(Cursor *cursor, Colour *colour)
{
    const Cursor start = *cursor;
    if (!cursor_accept(cursor, '#')) {
        size_t index = 0;
        const bool read =
            value_read_choice(cursor, "%s is not a colour name or #rrggbb", COLOUR_NAMES, &index);
        *colour = (Colour)index;
        return read;
    }
    const Word digits = cursor_word(cursor);
    if (strlen(digits.text) != 6 || strspn(digits.text, "0123456789abcdef") != 6) {
        report_error(cursor->report, start.spot,
                     "%s is not a colour; write six hexadecimal digits, like #ff8800",
                     cursor_quote(&start).text);
        return false;
    }
    *colour = COLOUR_RGB | (Colour)strtoul(digits.text, NULL, 16);
    return true;
}

static bool keep_string(Cursor *cursor, const char *start, const char *end, Scene *scene,
                        StringId *id)
{
    if (scene_add_string(scene, start, (size_t)(end - start), id))
        return true;
    report_out_of_memory(cursor->report);
    return false;
}

static bool is_accent(uint32_t character)
{
    return character >= 0x300 && character <= 0x36F;
}

/* With no scene, it only steps past the name. */
static bool read_name(Cursor *cursor, Scene *scene, StringId *name)
{
    const Cursor start = *cursor;
    const char *text = start.spot.at;
    const uint32_t first = utf8_next(&text);
    cursor_word(cursor);
    for (const char *rest = text; rest < cursor->spot.at;)
        if (unicode_is_subscript(utf8_next(&rest)))
            report_needs_format(cursor->report, 2);
    if (unicode_is_letter(first) && !is_accent(first) && strchr(" #", cursor_peek(cursor)))
        return !scene || keep_string(cursor, start.spot.at, cursor->spot.at, scene, name);
    report_error(cursor->report, start.spot,
                 "%s is not a name; start with a letter, and use only letters, digits, _ and -",
                 cursor_quote(&start).text);
    return false;
}

static bool uses_parameter(Cursor cursor, const char *end)
{
    while (cursor.spot.at < end) {
        const Span name = cursor_name(&cursor, false);
        if (names_find_parameter(cursor.scene, name))
            return true;
        if (name.length == 0)
            cursor_step(&cursor);
    }
    return false;
}

/* If the cursor is at a constant in braces that uses a parameter, steps past it. */
static bool read_braces(Cursor *cursor, double *value)
{
    if (cursor->scene->parameters.count == 0 || cursor_peek(cursor) != '{')
        return false;
    Report ignored = {.count = 0};
    Cursor inside = {cursor->spot, &ignored, .scene = cursor->scene};
    Expression constant;
    cursor_step(&inside);
    if (!parse_shown(&inside, 0, &constant) || !cursor_accept(&inside, '}') ||
        !uses_parameter(*cursor, inside.spot.at))
        return false;
    *value = constant.terms[0].number;
    cursor->spot = inside.spot;
    report_needs_format(cursor->report, ignored.format);
    return true;
}

static bool read_text(Cursor *cursor, Scene *scene, StringId *id)
{
    Buffer text = {0};
    size_t length = 0; /* without the spaces at its end */
    while (cursor_peek(cursor) != '\0') {
        const Cursor start = *cursor;
        double value = 0;
        if (read_braces(cursor, &value)) {
            buffer_add(&text, number_brief(value, 6).text);
        } else {
            cursor_step(cursor);
            buffer_add_bytes(&text, start.spot.at, (size_t)(cursor->spot.at - start.spot.at));
        }
        length = cursor_peek(&start) == ' ' ? length : text.length;
    }
    if (text.failed)
        report_out_of_memory(cursor->report);
    const bool kept = !text.failed && keep_string(cursor, buffer_text(&text),
                                                  buffer_text(&text) + length, scene, id);
    buffer_free(&text);
    return kept;
}

static bool read_note(Cursor *cursor, Scene *scene)
{
    StringId note = 0;
    if (!read_text(cursor, scene, &note))
        return false;
    if (ARRAY_PUSH(scene->notes, note))
        return true;
    report_out_of_memory(cursor->report);
    return false;
}

/* Curves are only kept here, since they may name objects that are still to be read. */
static bool read_plot(Cursor *cursor, Scene *scene, Plot *plot)
{
    *plot = (Plot){0};
    for (; plot->plotted < PLOT_COUNT; plot->plotted++) {
        Cursor ahead = *cursor;
        if (cursor_accept_word(&ahead, PLOT_NAMES[plot->plotted]) && cursor_at_end(&ahead)) {
            *cursor = ahead;
            return true;
        }
    }
    const char *start = cursor->spot.at;
    const char *end = cursor->spot.at = cursor_end_of_statement(*cursor);
    plot->plotted = PLOT_KINETIC;
    report_needs_format(cursor->report, 2);
    return keep_string(cursor, start, end, scene, &plot->curves);
}

static bool read_view(Cursor *cursor, Rect *view)
{
    const Spot start = cursor->spot;
    Vec corner;
    Vec opposite;
    if (!parse_point(cursor, &corner) || !parse_point(cursor, &opposite))
        return false;
    *view = rect_between(corner, opposite);
    if (lesser(rect_size(*view).x, rect_size(*view).y) >= CAROM_SMALLEST)
        return true;
    report_error(cursor->report, start, "this view has no area; give two opposite corners");
    return false;
}

static Purpose purpose_of(const Attribute *attribute)
{
    return (Purpose){attribute->name, attribute->unit, attribute->live};
}

static bool read_number(const Attribute *attribute, void *value, Cursor *cursor)
{
    const Spot start = cursor->spot;
    double number = 0;
    if (!parse_value(cursor, purpose_of(attribute), &number) ||
        !value_check(attribute->type, attribute->name, number, start, cursor->report))
        return false;
    if (attribute->type == VALUE_SEED) {
        *(uint64_t *)value = (uint64_t)number;
    } else if (attribute->type == VALUE_ANGLE && scene_is_in_radians(cursor->scene)) {
        *(double *)value = number_tidy(number * 180 / PI);
    } else if (attribute->type != VALUE_FORMAT) {
        *(double *)value = number;
    } else if (number > SCENE_FORMAT) {
        report_error(cursor->report, start,
                     "this scene is in format %s, and this Carom reads up to format %d; use a "
                     "newer Carom",
                     number_exact(number).text, SCENE_FORMAT);
        return false;
    }
    return true;
}

/* A formula leaves the constant 0, and a constant leaves no formula. */
static bool read_varying(const Attribute *attribute, void *base, Cursor *cursor, Scene *scene)
{
    void *value = (char *)base + attribute->offset;
    const bool is_vector = attribute->type == VALUE_POINT;
    const Cursor start = *cursor;
    Expression parts[2];
    FormulaId formula = 0;
    if (!(is_vector ? parse_formulas(cursor, purpose_of(attribute), true, parts)
                    : parse_formula(cursor, purpose_of(attribute), parts)))
        return false;
    const bool is_constant = formulas_are_constant(parts, 1 + is_vector) &&
                             (attribute->type != VALUE_FORMULA || parts[0].terms[0].number == 0);
    if (!is_constant && !formulas_keep(&start, parts, 1 + is_vector, scene, &formula))
        return false;
    if (is_vector)
        *(Vec *)value =
            is_constant ? (Vec){parts[0].terms[0].number, parts[1].terms[0].number} : (Vec){0, 0};
    else if (attribute->type == VALUE_NUMBER)
        *(double *)value = is_constant ? parts[0].terms[0].number : 0;
    attribute_set_formula(attribute, base, formula);
    return true;
}

bool value_read(const Attribute *attribute, void *base, Cursor *cursor, Scene *scene)
{
    void *value = (char *)base + attribute->offset;
    size_t index = 0;
    cursor_skip_spaces(cursor);
    report_needs_format(cursor->report, attribute->format);
    if (attribute->live)
        return read_varying(attribute, base, cursor, scene);
    switch (attribute->type) {
    case VALUE_POINT:
        return parse_vector(cursor, purpose_of(attribute), value);
    case VALUE_VIEW:
        return read_view(cursor, value);
    case VALUE_YES_NO:
        return read_switch(cursor, "%s is not yes or no", "no", "yes", value);
    case VALUE_SHAPE:
        return read_switch(cursor, "%s is not a shape", "ball", "block", value);
    case VALUE_STYLE:
        return read_switch(cursor, "%s is not a style", "solid", "dashed", value);
    case VALUE_OVERLAP:
        return read_switch(cursor, "%s is not a rule for overlaps", "refuse", "allow", value);
    case VALUE_TOUCHING:
        return read_switch(cursor, "%s is not a rule for touching", "typed", "exact", value);
    case VALUE_INTEGRATOR:
        if (!value_read_choice(cursor, "%s is not an integrator", INTEGRATOR_NAMES, &index))
            return false;
        *(CaromIntegrator *)value = (CaromIntegrator)index;
        return true;
    case VALUE_ANGLES:
        if (!value_read_choice(cursor, "%s is not a unit for angles",
                               (const char *const[]){"degrees", "radians", NULL}, &index))
            return false;
        *(Angles *)value = (Angles)(ANGLES_DEGREES + index);
        return true;
    case VALUE_PLOT:
        return read_plot(cursor, scene, value);
    case VALUE_REFERENCE:
        *(const char **)value = cursor->spot.at;
        return read_name(cursor, NULL, NULL);
    case VALUE_SHOW:
        return value_read_shows(cursor, value);
    case VALUE_COLOUR:
        return read_colour(cursor, value);
    case VALUE_NAME:
        return read_name(cursor, scene, value);
    case VALUE_TEXT:
        return read_text(cursor, scene, value);
    case VALUE_NOTE:
        return read_note(cursor, scene);
    case VALUE_FORMULA:
    case VALUE_NUMBER:
    case VALUE_ANGLE:
    case VALUE_SIZE:
    case VALUE_UNSIGNED:
    case VALUE_SHARE:
    case VALUE_COUNT:
    case VALUE_SEED:
    case VALUE_FORMAT:
        break;
    }
    return read_number(attribute, value, cursor);
}
