#include "physics/forces/expansion.h"

void series_push(Expansion *e, Id body, Vec force)
{
    Probe *probe = e->probe;
    if (!probe) {
        particle_push(particle_of(e, body), e->k, force);
    } else if (body == e->particles.items[1].body && !vec_is_zero(force)) {
        probe->force = carom_add(probe->force, force);
        e->entry.force = force;
        if (probe->count < probe->capacity)
            probe->list[probe->count] = e->entry;
        probe->count++;
    }
}

void series_apply(Expansion *e, Id body, Vec force)
{
    const VecSeries series = series_of_vector(e, force);
    series_push(e, body, force);
    e->work.term[e->k] += series_dot(e, series, series_velocity(e, body));
    if (e->probe)
        e->probe->applied = carom_add(e->probe->applied, force);
}

void series_note_stiffness(Expansion *e, const Particle *particle, double stiffness, double damping)
{
    const double decay_rate = damping * particle->inverse_mass;
    e->decay_rate = greater(e->decay_rate, decay_rate);
    e->rate = greater(e->rate, sqrt(stiffness * particle->inverse_mass) + decay_rate);
}

Polar series_polar(Expansion *e, VecSeries v, Vec heading, double noise)
{
    double *length = series_room(e, 1);
    Vec *direction = series_vector_room(e);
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
        switch_off_zero(e, stray, noise);
    }
    return (Polar){length, direction};
}

Series series_speed(Expansion *e, VecSeries v)
{
    const size_t k = e->k;
    if (carom_length(v[0]) > e->speed_noise || k == 0 || carom_length(v[1]) <= e->speed_noise)
        return series_polar(e, v, v[k > 0], e->speed_noise).length;
    /* From rest it is the time, times the length of a series that does not start at zero. This
     * takes the same room as the other way did for term 0. */
    double *speed = series_room(e, 1);
    polar_term(v + 1, k - 1, speed + 1, series_vector_room(e));
    series_room(e, 1);
    if (series_is_complete(e))
        switch_at_zero(e, speed, 1, e->speed_noise);
    return speed;
}

Switch *switch_at_level(Expansion *e, Series s, double sign, double level, double noise)
{
    SPACE_RESERVE(e->space, e->switches, e->switches.count + 1);
    Switch *added = &e->switches.items[e->switches.count++];
    for (size_t k = 0; k < TERMS; k++)
        added->value.term[k] = k < ORDER ? sign * s[k] : 0;
    added->value.term[0] -= level;
    added->noise = noise;
    added->formula = 0;
    added->tie = NULL;
    return added;
}

void switch_past_zero(Expansion *e, Series s, double sign, double noise)
{
    switch_at_level(e, s, sign, lesser(sign * s[0], 0) - 2 * noise, noise);
}

void switch_at_zero(Expansion *e, Series s, double sign, double noise)
{
    if (sign * s[0] > noise || sign * s[1] > noise)
        switch_at_level(e, s, sign, lesser(sign * s[0], 0), noise);
    else
        switch_past_zero(e, s, sign, noise);
}

void switch_off_zero(Expansion *e, Series s, double noise)
{
    switch_past_zero(e, s, 1, noise);
    switch_past_zero(e, s, -1, noise);
}

Expansion *probe_begin(ProbeSpace *room, const Space *space, Id body, double time, Probe *probe)
{
    room->particles[1].body = body;
    room->particles[1].inverse_mass = 1 / mass_scale(space, body);
    room->e = (Expansion){.space = space,
                          .particles = {room->particles, .count = COUNT_OF(room->particles)},
                          .pad = {room->pad, .capacity = COUNT_OF(room->pad)},
                          .speed_noise = UNDERFLOW_SPEED,
                          .probe = probe,
                          .time = time};
    return &room->e;
}
