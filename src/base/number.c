#include "base/number.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Like %g, but with 1e-7 and 1e20 for 1e-07 and 1e+20, and no negative zero. */
static NumberText with_digits(double value, int digits)
{
    NumberText number;
    snprintf(number.text, sizeof number.text, "%.*g", digits, value == 0 ? 0 : value);
    char *exponent = strchr(number.text, 'e');
    if (exponent) {
        char *kept = exponent + (exponent[1] == '-' ? 2 : 1);
        const char *rest = kept + strspn(kept, "+0");
        memmove(kept, rest, strlen(rest) + 1);
    }
    return number;
}

NumberText number_exact(double value)
{
    /* If fewer than 15 digits will do, %.15g finds them, as it drops trailing zeros. */
    for (int digits = fabs(value) < DBL_MIN ? 1 : DBL_DIG; digits < DBL_DECIMAL_DIG; digits++) {
        const NumberText number = with_digits(value, digits);
        if (strtod(number.text, NULL) == value)
            return number;
    }
    return with_digits(value, DBL_DECIMAL_DIG);
}

NumberText number_brief(double value, int digits)
{
    /* 12346 is easier to read than 1.235e4. */
    if (fabs(value) >= pow(10, digits) - 0.5 && fabs(value) < 999999.5)
        return with_digits(round(value), 6);
    return with_digits(value, digits);
}

NumberText number_in_powers(double value, int digits)
{
    static const char *const SUPERSCRIPTS[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    const NumberText brief = number_brief(value, digits);
    const char *exponent = strchr(brief.text, 'e');
    if (!exponent)
        return brief;
    NumberText number;
    const int length = (int)(exponent - brief.text);
    int used = strncmp(brief.text, "1e", 2) == 0
                   ? snprintf(number.text, sizeof number.text, "10")
                   : snprintf(number.text, sizeof number.text, "%.*s × 10", length, brief.text);
    for (const char *next = exponent + 1; *next; next++)
        used += snprintf(&number.text[used], sizeof number.text - (size_t)used, "%s",
                         *next == '-' ? "⁻" : SUPERSCRIPTS[*next - '0']);
    return number;
}

double number_round(double value, int digits)
{
    return strtod(with_digits(value, digits).text, NULL);
}

double number_tidy(double value)
{
    return number_round(value, DBL_DIG);
}

double zero_if_below(double value, double noise)
{
    return fabs(value) < noise ? 0 : value;
}

double number_round_down(double value)
{
    enum { EXACT_POWERS = 22 }; /* of ten, that a double can hold */
    const double exponent = floor(log10(value) + 1e-9);
    const double power = pow(10, exponent);
    const double leading = value / power + 1e-9;
    const double digit = leading >= 5 ? 5 : 1 + (leading >= 2);
    if (!(fabs(exponent) <= EXACT_POWERS))
        return number_tidy(digit * power); /* which is slow, since it goes through text */
    return exponent < 0 ? digit / pow(10, -exponent) : digit * power;
}

double number_round_up(double value)
{
    const double below = number_round_down(value);
    return below >= value * (1 - 1e-12) ? below : number_round_down(2.6 * below);
}

const char *number_prefix(int thousands, const char *unit)
{
    static const char *const PREFIXES[] = {"n", "\u00b5", "m", "", "k", "M", "G"};
    static const char PLAIN_UNITS[] = " m s N J W Pa Hz C V T m/s m/s^2 N/m V/m N s ";
    enum { NO_PREFIX = 3 };
    char word[32];
    snprintf(word, sizeof word, " %s ", unit);
    const bool takes_prefix = abs(thousands) <= NO_PREFIX && strstr(PLAIN_UNITS, word);
    return thousands == 0 || takes_prefix ? PREFIXES[NO_PREFIX + thousands] : NULL;
}

NumberText number_with_unit(double value, int digits, const char *unit)
{
    const double size = fabs(number_round(value, digits));
    const bool wants_prefix = size > 0 && isfinite(size) && (size < 1e-3 || size >= 1e5);
    const int thousands = wants_prefix ? (int)floor(log10(size) / 3 + 1e-9) : 0;
    const char *prefix = number_prefix(thousands, unit);
    NumberText text;
    snprintf(text.text, sizeof text.text, "%.27s%s%.2s%.17s",
             number_in_powers(prefix ? value / pow(1000, thousands) : value, digits).text,
             *unit && strcmp(unit, "\u00b0") != 0 ? " " : "", prefix ? prefix : "", unit);
    return text;
}

NumberText number_unit(const char *unit)
{
    NumberText shown;
    snprintf(shown.text, sizeof shown.text, "%s", unit);
    for (char *power = strstr(shown.text, "^2"); power; power = strstr(power + 2, "^2"))
        if (!power[2] || power[2] == '/' || power[2] == ' ')
            memcpy(power, (char[]){'\xC2', '\xB2'}, 2);
    return shown;
}

/* In degrees. Long doubles make the rounded result nearly always the correct one. */
static const long double RADIAN = 57.295779513082320876798154814105L;

static long double sine_of(long double angle)
{
    angle = remainderl(angle, 360);
    if (fabsl(angle) > 90)
        angle = copysignl(180, angle) - angle;
    return fabsl(angle) == 30 ? copysignl(0.5L, angle) : sinl(angle / RADIAN);
}

static long double cosine_of(long double angle)
{
    return sine_of(90 - fabsl(remainderl(angle, 360)));
}

Vec degrees_vector(double length, double angle)
{
    return (Vec){length * (double)cosine_of(angle) + 0, length * (double)sine_of(angle) + 0};
}

double degrees_of(Vec v)
{
    const double angle = vec_is_zero(v) ? 0 : (double)(atan2l(v.y, v.x) * RADIAN);
    return angle <= -180 ? 180 : angle + 0;
}
