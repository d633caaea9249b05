/* The C library's elementary functions differ in their last bit between systems. These use only
 * what IEEE 754 defines exactly, so that a scene gives the same bits everywhere. They work with
 * extra digits and round once, which is why sin 30 is 0.5 and 10^3 is 1000. */
#include "physics/core/operations.h"

#include <assert.h>

/* Double-double arithmetic (Dekker): a number is the sum of a double and its rounding error. */
typedef struct {
    double high, low;
} Wide;

static const Wide LN_2 = {0.6931471805599453, 2.3190468138462996e-17};
static const Wide DEGREE = {0.017453292519943295, 2.9486522708701687e-19};
static const double RIGHT_ANGLE[] = {1.5707963267948966, 6.123233995736766e-17,
                                     -1.4973849048591698e-33};

static Wide wide(double x)
{
    return (Wide){x, 0};
}

static Wide negated(Wide a)
{
    return (Wide){-a.high, -a.low};
}

static Wide renormalised(double large, double small)
{
    const double sum = large + small;
    return (Wide){sum, small - (sum - large)};
}

static Wide plus(Wide a, Wide b)
{
    const double sum = a.high + b.high;
    const double part = sum - a.high;
    return renormalised(sum, (a.high - (sum - part)) + (b.high - part) + (a.low + b.low));
}

static Wide times(Wide a, Wide b)
{
    const double product = a.high * b.high;
    return renormalised(product, fma(a.high, b.high, -product) + (a.high * b.low + a.low * b.high));
}

static Wide over(Wide a, Wide b)
{
    const double quotient = a.high / b.high;
    return renormalised(quotient,
                        (fma(-quotient, b.high, a.high) + a.low - quotient * b.low) / b.high);
}

/* The sum of z^n / denominators[n * stride]. Only its first terms need the extra digits. */
static Wide power_series(Wide z, const double *denominators, size_t stride, size_t count)
{
    enum { WIDE_TERMS = 3 };
    Wide sum = {0, 0};
    for (size_t n = count; n-- > WIDE_TERMS;)
        sum.high = sum.high * z.high + 1 / denominators[n * stride];
    for (size_t n = WIDE_TERMS; n-- > 0;)
        sum = plus(times(sum, z), over(wide(1), wide(denominators[n * stride])));
    return sum;
}

/* clang-format off */
static const double FACTORIALS[] = {
    1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800, 39916800, 479001600, 6227020800,
    87178291200, 1307674368000, 20922789888000, 355687428096000, 6402373705728000,
    121645100408832000.0};
/* clang-format on */
static const double ODD_NUMBERS[] = {1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25};

static double exponential(Wide x)
{
    if (!(fabs(x.high) < 750))
        return x.high < 0 ? 0 : x.high * INFINITY;
    const double doublings = round(x.high / LN_2.high);
    const Wide rest = plus(x, times(LN_2, wide(-doublings)));
    return ldexp(power_series(rest, FACTORIALS, 1, 16).high, (int)doublings);
}

/* Of a finite x above zero. It sums 2 atanh((m - 1) / (m + 1)) for a mantissa m near 1. */
static Wide logarithm(double x)
{
    int exponent = 0;
    double mantissa = frexp(x, &exponent);
    if (square(mantissa) < 0.5) {
        mantissa *= 2;
        exponent--;
    }
    const Wide ratio = over(wide(mantissa - 1), plus(wide(mantissa), wide(1)));
    const Wide sum = power_series(times(ratio, ratio), ODD_NUMBERS, 1, 13);
    return plus(times(LN_2, wide(exponent)), times(plus(ratio, ratio), sum));
}

static double power(double base, double exponent)
{
    if (isnan(base) || isnan(exponent) || (base < 0 && exponent != floor(exponent)))
        return NAN;
    if (exponent == 0 || exponent == 2)
        return exponent == 0 ? 1 : square(base);
    const double size = fabs(base);
    if (exponent > 0 && exponent <= 8 && exponent == floor(exponent) && size > 1e-30 &&
        size < 1e30) {
        Wide product = wide(base);
        for (int n = 1; n < (int)exponent; n++)
            product = times(product, wide(base));
        return product.high;
    }
    const double sign = base < 0 && fabs(fmod(exponent, 2)) == 1 ? -1 : 1;
    if (size == 1)
        return sign;
    if (size == 0 || isinf(size) || fabs(exponent) > 1e100)
        return sign * ((size > 1) == (exponent > 0) ? INFINITY : 0);
    return sign * exponential(times(logarithm(size), wide(exponent)));
}

/* So many right angles, and a rest in radians that is within about half of one. */
typedef struct {
    double quadrant;
    Wide rest;
} Angle;

static Angle in_radians(double x)
{
    Angle angle = {0, wide(x)};
    while (fabs(angle.rest.high) > 0.8) {
        const double turns = round(angle.rest.high / RIGHT_ANGLE[0]);
        angle.quadrant += fmod(turns, 4);
        for (size_t i = 0; i < 3; i++)
            angle.rest = plus(angle.rest, times(wide(-turns), wide(RIGHT_ANGLE[i])));
    }
    return angle;
}

static Angle in_degrees(double x)
{
    const double within_turn = fmod(x, 360);
    const double quadrant = round(within_turn / 90);
    return (Angle){quadrant, times(wide(within_turn - 90 * quadrant), DEGREE)};
}

static Wide sine(Angle angle)
{
    const double quadrant = angle.quadrant - 4 * floor(angle.quadrant / 4);
    const Wide z = negated(times(angle.rest, angle.rest));
    const Wide size = quadrant == 1 || quadrant == 3
                          ? power_series(z, FACTORIALS, 2, 10)
                          : times(angle.rest, power_series(z, &FACTORIALS[1], 2, 10));
    return quadrant >= 2 && size.high != 0 ? negated(size) : size;
}

static Wide cosine(Angle angle)
{
    return sine((Angle){angle.quadrant + 1, angle.rest});
}

static double tangent(Angle angle)
{
    const Wide across = cosine(angle);
    return across.high == 0 ? sine(angle).high * INFINITY : over(sine(angle), across).high;
}

/* The direction of (x, y), for y >= 0: a guess, and Gregory's series for what is left. */
static Wide direction(Wide x, Wide y)
{
    if (isnan(x.high + y.high))
        return wide(NAN);
    const double guess = RIGHT_ANGLE[0] * (1 - x.high / (fabs(x.high) + y.high));
    const Wide sin_guess = sine(in_radians(guess));
    const Wide cos_guess = cosine(in_radians(guess));
    const Wide slope = over(plus(times(y, cos_guess), negated(times(x, sin_guess))),
                            plus(times(x, cos_guess), times(y, sin_guess)));
    const Wide sum = power_series(negated(times(slope, slope)), ODD_NUMBERS, 1, 9);
    return plus(wide(guess), times(slope, sum));
}

/* sqrt(1 - x^2) */
static Wide other_side(double x)
{
    const Wide area = times(plus(wide(1), wide(-x)), plus(wide(1), wide(x)));
    const double root = sqrt(area.high);
    return root == 0 ? wide(0)
                     : renormalised(root, (fma(-root, root, area.high) + area.low) / (2 * root));
}

/* `operation` is the one in radians, and `unit` is that of the result. */
static double inverse_trigonometry(CaromOperation operation, double x, Wide unit)
{
    if (operation == CAROM_OP_ACOS)
        return over(direction(wide(x), other_side(x)), unit).high;
    const Wide across = operation == CAROM_OP_ASIN ? other_side(x) : wide(1);
    return copysign(over(direction(across, wide(lesser(1e100, fabs(x)))), unit).high, x);
}

static double trigonometry(CaromOperation operation, double x, bool is_in_degrees)
{
    if (operation >= CAROM_OP_ASIN)
        return inverse_trigonometry(operation, x, is_in_degrees ? DEGREE : wide(1));
    if (!isfinite(x))
        return NAN;
    const Angle angle = is_in_degrees ? in_degrees(x) : in_radians(x);
    if (operation == CAROM_OP_TAN)
        return tangent(angle);
    return (operation == CAROM_OP_SIN ? sine(angle) : cosine(angle)).high;
}

static double compare(bool holds, double left, double right)
{
    return isnan(left) || isnan(right) ? NAN : (double)holds;
}

size_t operation_arity(CaromOperation operation)
{
    if (operation < CAROM_OP_NEGATE)
        return 0;
    return operation >= CAROM_OP_ADD && operation <= CAROM_OP_AT_LEAST ? 2 : 1;
}

double operation_apply(CaromOperation operation, double left, double right)
{
    assert(operation_arity(operation) > 0);
    switch (operation) {
    case CAROM_OP_NEGATE:
        return -left;
    case CAROM_OP_SQRT:
        return sqrt(left);
    case CAROM_OP_ABS:
        return fabs(left);
    case CAROM_OP_EXP:
        return exponential(wide(left));
    case CAROM_OP_LN:
        if (left > 0)
            return isinf(left) ? left : logarithm(left).high;
        return left == 0 ? -INFINITY : NAN;
    case CAROM_OP_ADD:
        return left + right;
    case CAROM_OP_SUBTRACT:
        return left - right;
    case CAROM_OP_MULTIPLY:
        return left == 0 || right == 0 ? 0 : left * right;
    case CAROM_OP_DIVIDE:
        return left == 0 && right != 0 ? 0 : left / right;
    case CAROM_OP_POWER:
        return power(left, right);
    case CAROM_OP_LESS:
        return compare(left < right, left, right);
    case CAROM_OP_AT_MOST:
        return compare(left <= right, left, right);
    case CAROM_OP_GREATER:
        return compare(left > right, left, right);
    case CAROM_OP_AT_LEAST:
        return compare(left >= right, left, right);
    default:
        return trigonometry(operation_in_radians(operation), left,
                            operation >= CAROM_OP_SIN_DEGREES);
    }
}

static Interval taking_in(Interval bounds, double value)
{
    return isnan(value) ? ALL_NUMBERS
                        : (Interval){lesser(bounds.low, value), greater(bounds.high, value)};
}

/* Adds what a sine, a cosine or a tangent does at the right angles within an interval. */
static Interval with_turning_points(CaromOperation operation, Interval angles, Interval bounds)
{
    const CaromOperation plain = operation_in_radians(operation);
    const double right_angle = plain == operation ? RIGHT_ANGLE[0] : 90;
    const double first = ceil(angles.low / right_angle);
    if (!(angles.high - angles.low < 4 * right_angle))
        return plain == CAROM_OP_TAN ? ALL_NUMBERS : (Interval){-1, 1};
    for (int i = 0; i < 4 && (first + i) * right_angle <= angles.high; i++) {
        const double value = trigonometry(plain, 90 * (first + i), true);
        bounds = taking_in(bounds, isinf(value) ? NAN : value);
    }
    return bounds;
}

/* Each operation is monotonic in each operand, except at zero and at right angles. */
Interval operation_bounds(CaromOperation operation, Interval left, Interval right)
{
    const CaromOperation plain = operation_in_radians(operation);
    const bool is_power = operation == CAROM_OP_POWER;
    const bool is_whole = right.low == right.high && right.low == floor(right.low);
    if (operation == CAROM_OP_SQRT || operation == CAROM_OP_LN || (is_power && !is_whole))
        left = (Interval){greater(left.low, 0), greater(left.high, 0)};
    if (plain == CAROM_OP_ASIN || plain == CAROM_OP_ACOS)
        left = (Interval){clamp(left.low, -1, 1), clamp(left.high, -1, 1)};
    const bool holds_zero = left.low <= 0 && left.high >= 0;
    const Interval divisor = is_power && right.low < 0 ? left : right;
    if ((operation == CAROM_OP_DIVIDE || (is_power && right.low < 0)) && divisor.low < 0 &&
        divisor.high >= 0)
        return ALL_NUMBERS;

    Interval bounds = {INFINITY, -INFINITY};
    for (int corner = 0; corner < (right.low == right.high ? 2 : 4); corner++)
        bounds = taking_in(bounds, operation_apply(operation, corner % 2 ? left.high : left.low,
                                                   (corner / 2 ? right.high : right.low) + 0));
    if (holds_zero && (is_power || operation == CAROM_OP_ABS))
        bounds = taking_in(bounds, operation_apply(operation, 0, right.low));
    return plain >= CAROM_OP_SIN && plain <= CAROM_OP_TAN
               ? with_turning_points(operation, left, bounds)
               : bounds;
}
