#include "physics/forces/series.h"

Series series_inverse_cube_of_root(Expansion *e, Series s)
{
    double *power = series_slot(e);
    const size_t k = e->k;
    if (k == 0) {
        power[0] = 1 / (s[0] * sqrt(s[0]));
        return power;
    }
    /* From s p' = -3/2 s' p. */
    double sum = 0;
    for (size_t j = 1; j <= k; j++)
        sum -= ((double)k + (double)j / 2) * s[j] * power[k - j];
    power[k] = sum * RECIPROCAL[k] / s[0];
    return power;
}

Polar series_polar(Expansion *e, VecSeries v, Vec heading, double noise)
{
    double *length = series_slot(e);
    Vec *direction = series_vector_slot(e);
    if (carom_length(v[0]) > noise) {
        polar_term(v, e->k, length, direction);
        if (series_is_complete(e))
            switch_at_zero(e, length, 1, noise);
        return (Polar){length, direction};
    }
    heading = vec_is_zero(heading) ? (Vec){1, 0} : carom_normalise(heading);
    direction[e->k] = (Vec){0, 0};
    direction[0] = heading;
    length[e->k] = carom_dot(v[e->k], heading);
    const Series stray = series_of(e, carom_cross(heading, v[e->k]));
    if (series_is_complete(e)) {
        switch_past_zero(e, length, 1, noise);
        switch_past_zero(e, stray, 1, noise);
        switch_past_zero(e, stray, -1, noise);
    }
    return (Polar){length, direction};
}

static void add_switch(Expansion *e, Series s, double sign, double level, double noise)
{
    if (!space_check(e->space, ARRAY_RESERVE(e->switches, e->switches.count + 1)))
        return;
    Switch *added = &e->switches.items[e->switches.count++];
    for (size_t k = 0; k < TERMS; k++)
        added->value.term[k] = k < ORDER ? sign * s[k] : 0;
    added->value.term[0] -= level;
    added->noise = noise;
}

void switch_past_zero(Expansion *e, Series s, double sign, double noise)
{
    add_switch(e, s, sign, lesser(sign * s[0], 0) - 2 * noise, noise);
}

void switch_at_zero(Expansion *e, Series s, double sign, double noise)
{
    if (sign * s[0] > noise || sign * s[1] > noise)
        add_switch(e, s, sign, lesser(sign * s[0], 0), noise);
    else
        switch_past_zero(e, s, sign, noise);
}
