#include "physics/core/path.h"

Motion path_motion(const Path *path, const Body *body, double time)
{
    const double dt = time - body->time;
    if (dt == 0)
        return (Motion){body->position, body->velocity, path->acceleration[0]};
    const double x = dt / path->span;
    Vec acceleration = {0, 0};
    Vec gain = {0, 0};
    Vec bend = {0, 0};
    for (size_t k = ORDER; k-- > 0;) {
        const Vec once = carom_scale(path->acceleration[k], RECIPROCAL[k + 1]);
        acceleration = carom_add_scaled(path->acceleration[k], acceleration, x);
        gain = carom_add_scaled(once, gain, x);
        bend = carom_add_scaled(carom_scale(once, RECIPROCAL[k + 2]), bend, x);
    }
    return (Motion){
        carom_add_scaled(body->position, carom_add_scaled(body->velocity, bend, dt), dt),
        carom_add_scaled(body->velocity, gain, dt), acceleration};
}

VecPolynomial path_ahead(const Path *path, Motion present, double age, double span)
{
    VecPolynomial ahead = parabola_ahead(present, span);
    Vec *terms = &ahead.term[2];
    for (size_t k = 0; k < ORDER; k++)
        terms[k] = path->acceleration[k];
    const double x = age / path->span;
    for (size_t done = 0; done + 1 < ORDER && x > 0; done++)
        for (size_t k = ORDER - 1; k > done; k--)
            terms[k - 1] = carom_add_scaled(terms[k - 1], terms[k], x);
    double power = span * span;
    for (size_t k = 0; k < ORDER; k++) {
        terms[k] = carom_scale(terms[k], power * RECIPROCAL[k + 1] * RECIPROCAL[k + 2]);
        power *= span / path->span;
    }
    return ahead;
}
