#include "scene/expressions/unit_doubt.h"

#include <string.h>

/* Where the unit could be cut, with the rest read as parameters; or an empty span. A time after a
 * stroke, as in m/s or km/h, is too familiar to be meant as anything else. */
static Span find_parameter(Cursor cursor, const char *end, const UnitUse *use)
{
    Span found = {NULL, 0};
    for (char joint = ' '; cursor.spot.at < end;) {
        const bool is_joined = cursor.spot.at == use->end;
        const Span word = cursor_name(&cursor, false);
        const bool is_name = names_find_parameter(cursor.scene, word) ||
                             (use->live & LIVE_BODY && is_joined && span_equals(word, "m"));
        const bool is_rate = joint == '/' && (span_equals(word, "s") || span_equals(word, "h"));
        if (word.length > 0 && word.start[0] > '9' && (!is_name || is_rate || !found.start))
            found = is_name && !is_rate ? word : (Span){NULL, 0};
        joint = cursor_peek(&cursor);
        cursor_step(&cursor);
    }
    return found;
}

static bool is_multiplied(Cursor cursor)
{
    return cursor_accept(&cursor, '*') || cursor_accept(&cursor, '/') ||
           cursor_accept(&cursor, '^');
}

/* Whether a unit that is spelled like a parameter stands in a calculation. One by itself is a unit,
 * and so is one that a space sets apart, as in M + 50 g or 250 g * g. */
static bool is_in_calculation(const Cursor *after, const UnitUse *use, Span word)
{
    Cursor next = *after;
    Cursor first = cursor_at(*after, use->end);
    const bool is_spaced = cursor_peek(&first) == ' ';
    const bool is_confirmed =
        use->wanted && dimension_equal(dimension_of(use->wanted), use->unit->dimension);
    cursor_skip_spaces(&next);
    cursor_skip_spaces(&first);
    const bool in_sum = use->in_sum || (cursor_peek(&next) && strchr("+-<>", cursor_peek(&next)));
    if (use->in_product || (use->in_brackets && !in_sum))
        return true;
    if (is_multiplied(next))
        return cursor_peek(after) != ' ' || !is_spaced || !use->literal || use->is_run;
    /* As in 2 kg*g. Nobody multiplies by a unit such as the gram or the hour. */
    if (word.start > first.spot.at && word.start[-1] != '/' && !span_equals(word, "m") &&
        !span_equals(word, "s"))
        return !is_confirmed;
    /* As in 2 m g, where both are parameters. */
    if (span_end(word) < after->spot.at && *span_end(word) == ' ' && after->spot.at[-1] != 's' &&
        after->spot.at[-1] > '9' && !is_confirmed)
        return true;
    return !is_confirmed && (!use->literal || (in_sum && !is_spaced));
}

/* Whether a rare unit is also several parameters run together, as mg is beside m and g. */
static bool is_product(const Scene *scene, Span word)
{
    bool is = word.length > 1 && !strstr("kg km cm mm ms", span_text(word).text);
    for (size_t i = 0; i < word.length; i++)
        is &= names_find_parameter(scene, (Span){word.start + i, 1}) != NULL;
    return is;
}

/* For a unit by itself, whose kind nothing bears out. With a space, these three are too common to
 * be meant as anything else. */
static bool is_doubtful(const UnitUse *use, Span word)
{
    const bool is_common =
        span_equals(word, "m") || span_equals(word, "g") || span_equals(word, "s");
    return !use->wanted && !(is_common && word.start > use->end);
}

static bool check_parameter(const Cursor *after, const UnitUse *use)
{
    Cursor first = cursor_at(*after, use->end);
    const Span word = find_parameter(first, after->spot.at, use);
    cursor_skip_spaces(&first);
    const Span whole = span_trimmed(first.spot.at, after->spot.at);
    if (!use->wanted && is_product(after->scene, whole))
        report_warning(
            after->report, first.spot,
            "%s is read as a unit here; for a product of parameters, write * between them",
            span_text(whole).text);
    if (!word.start)
        return true;
    const Line name = span_text(word);
    const Spot spot = cursor_at(*after, word.start).spot;
    const char *start = use->literal ? use->literal : use->end;
    Line other = word.start == first.spot.at
                     ? line_of("%s*%s", span_text(span_trimmed(start, use->end)).text, name.text)
                     : line_of("%s %c %s", span_text(span_trimmed(start, word.start - 1)).text,
                               word.start[-1] == '/' ? '/' : '*', name.text);
    if (use->in_product)
        other = line_of("(%s)", other.text);
    Cursor factor = *after;
    if (is_in_calculation(after, use, word)) {
        report_error(
            after->report, spot,
            "%s could be the unit %s or the parameter %s here; for the parameter write %s, "
            "and for the unit give that value a let of its own",
            name.text, unit_name(word), name.text, other.text);
        return false;
    }
    const bool is_factor =
        cursor_accept(&factor, '*') && !span_equals(cursor_name(&factor, false), name.text);
    if (word.length == whole.length && (is_factor || is_doubtful(use, word)))
        report_warning(after->report, spot,
                       "%s is read as the unit %s here; for the parameter write %s", name.text,
                       unit_name(word), other.text);
    return true;
}

bool unit_is_clear(const Cursor *after, const UnitUse *use)
{
    Cursor first = cursor_at(*after, use->end);
    cursor_skip_spaces(&first);
    Cursor second = first;
    if (span_equals(cursor_name(&second, false), "e") && cursor_accept(&second, '^')) {
        report_error(
            first.report, first.spot,
            "e is the elementary charge; a power of Euler's number is written like 5*exp(-t)");
        return false;
    }
    if (use->unit->offset != 0 && (use->in_product || use->in_sum)) {
        report_error(
            first.report, first.spot,
            "this could be a temperature or a change of one; in a calculation, write it in K");
        return false;
    }
    return check_parameter(after, use);
}

void unit_refuse(const Cursor *at, Span word)
{
    const Word nearest = unit_nearest(word);
    if (*nearest.text)
        report_error(at->report, at->spot, "'%s' is not a unit; did you mean '%s'?",
                     span_text(word).text, nearest.text);
    else
        report_error(at->report, at->spot,
                     "'%s' is not a unit, and cannot follow a number; write * for a product, or = "
                     "after an option",
                     span_text(word).text);
}
