/* The work is done with extra digits, so that the rounded result is nearly always the true one. */
#include "base/degrees.h"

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
