#include "support/working.h"

#include "base/text.h"
#include "scene/expressions/parser.h"

#include <ctype.h>
#include <string.h>

/* Numbers are shown to four digits. An "about equal" allows three standard deviations of a small
 * gas. */
static const double EQUAL = 1e-3;
static const double ABOUT = 0.15;

static bool agree(double a, double b, double tolerance)
{
    return fabs(a - b) <= tolerance * greater(fabs(a), fabs(b)) + 1e-9;
}

static Line replaced(Line text, const char *old, const char *new)
{
    for (const char *found = strstr(text.text, old); found; found = strstr(text.text, old))
        text = line_of("%.*s%s%s", (int)(found - text.text), text.text, new, found + strlen(old));
    return text;
}

/* NAN unless it is arithmetic, which a unit or words may follow. */
static double value_of(Line side)
{
    const Scene nothing = scene_empty();
    double value = NAN;
    char *text = side.text + strspn(side.text, " ");
    for (char *space = strchr(text, ' '); space; space = strchr(space + 1, ' '))
        if ((isalnum((unsigned char)space[-1]) || space[-1] == ')') &&
            isalpha((unsigned char)space[1]))
            *space = '\0';
    if (strchr(text, 'T'))
        return NAN; /* such as 2T, which is no number of teslas */
    return typed_number(text, &nothing, &value, &(Report){.count = 0}) ? value : NAN;
}

static bool chain_holds(const char *chain, size_t length, Figures *figures)
{
    double last = NAN;
    double tolerance = EQUAL;
    for (const char *side = chain; side < chain + length; side++) {
        const size_t size =
            (size_t)lesser((double)strcspn(side, "=~"), (double)(chain + length - side));
        const double value = value_of(line_of("%.*s", (int)size, side));
        if (!isnan(value + last) && !agree(value, last, tolerance))
            return false;
        if (!isnan(value) && figures->count < COUNT_OF(figures->values))
            figures->values[figures->count++] = value;
        tolerance = isnan(value) ? tolerance : EQUAL;
        last = isnan(value) ? last : value;
        side += size;
        tolerance = *side == '~' ? ABOUT : tolerance;
        figures->tolerance = greater(figures->tolerance, tolerance);
    }
    return true;
}

bool working_holds(const char *text, Figures *figures)
{
    static const char *const SPELLINGS[][2] = {{" x ", " * "},   {" deg", ""},    {"2pi", "2*pi"},
                                               {": ", ";"},      {", ", ";"},     {". ", ";"},
                                               {" and ", ";"},   {" is ", ";"},   {" still ", ";"},
                                               {" takes ", ";"}, {" after ", ";"}};
    Buffer plain = {0};
    buffer_add_plain(&plain, text);
    Line line = line_of("%s ", buffer_text(&plain));
    buffer_free(&plain);
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++)
        line = replaced(line, SPELLINGS[i][0], SPELLINGS[i][1]);
    for (const char *chain = line.text; *chain; chain += *chain == ';') {
        if (!chain_holds(chain, strcspn(chain, ";"), figures))
            return false;
        chain += strcspn(chain, ";");
    }
    return true;
}

bool figures_have(const Figures *figures, double value)
{
    for (size_t i = 0; i < figures->count; i++)
        if (agree(figures->values[i], value, greater(figures->tolerance, EQUAL)))
            return true;
    return false;
}
