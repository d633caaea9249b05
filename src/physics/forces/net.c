#include "physics/forces/net.h"

#include "physics/forces/attraction.h"
#include "physics/forces/drag.h"
#include "physics/forces/spring.h"

/* Of what belongs to a link as a whole. */
static double share_of(const Link *link)
{
    return link->ends[1] == NO_ID ? 1 : 0.5;
}

Vec net_force_at_a_distance(const Space *space, Id ball, double time, double ahead)
{
    Vec force = attraction_on(space, ball, time, ahead).force;
    EACH_LINK (i, space, ball) {
        const Link *link = &space->links.items[i];
        if (!link_is_elastic(link))
            continue;
        Motion span = link_span(space, link, time);
        span.position = carom_add_scaled(span.position, span.velocity, ahead);
        force = carom_add_scaled(force, carom_normalise(span.position),
                                 (link->ends[0] == ball ? -1 : 1) * spring_tension(link, span));
    }
    return force;
}

StoredEnergy net_stored_energy(const Space *space, Id ball, double time)
{
    StoredEnergy energy = {0, attraction_on(space, ball, time, 0).energy};
    EACH_LINK (i, space, ball) {
        const Link *link = &space->links.items[i];
        if (link_is_elastic(link))
            energy.elastic +=
                share_of(link) * spring_energy(link, link_span(space, link, time).position);
    }
    return energy;
}

double net_dissipation(const Space *space, Id ball)
{
    const Vec velocity = motion_of(space, ball).velocity;
    double power = -carom_dot(drag_force(extras_of(space, ball), velocity), velocity);
    EACH_LINK (i, space, ball) {
        const Link *link = &space->links.items[i];
        if (!link_is_elastic(link))
            continue;
        const Motion span = link_span(space, link, space->now);
        const double damped =
            spring_tension(link, span) - spring_tension(link, (Motion){.position = span.position});
        power += share_of(link) * damped * carom_dot(carom_normalise(span.position), span.velocity);
    }
    return power;
}

double net_time_scale(const Space *space, Id ball)
{
    const double mass = traits_of(space, ball)->mass;
    double stiffness = rough_length(attraction_on(space, ball, space->now, 0).force) /
                       body_of(space, ball)->radius;
    double damping = 0;
    EACH_LINK (i, space, ball) {
        stiffness += space->links.items[i].stiffness / share_of(&space->links.items[i]);
        damping += space->links.items[i].damping / share_of(&space->links.items[i]);
    }
    return stiffness + damping > 0 ? 1 / (sqrt(stiffness / mass) + damping / mass) : INFINITY;
}

bool net_reserve(Expansion *e)
{
    size_t forces = 0;
    size_t pairs = 0;
    for (size_t i = 1; i < e->particles.count; i++) {
        forces++;
        pairs += attraction_pairs(e->space);
        EACH_LINK (link, e->space, e->particles.items[i].body)
            forces += link_is_elastic(&e->space->links.items[link]);
    }
    e->numbers.count = e->vectors.count = 0;
    return ARRAY_RESERVE(e->numbers, SLOTS_FOR_A_FORCE * forces + 2 * pairs) &&
           ARRAY_RESERVE(e->vectors, SLOTS_FOR_A_FORCE * forces + pairs);
}

void net_expand(Expansion *e)
{
    Space *space = e->space;
    Particle *const end = e->particles.items + e->particles.count;
    e->numbers.count = e->vectors.count = 0;
    e->loss.term[e->k] = 0;
    for (Particle *particle = e->particles.items; particle < end; particle++) {
        particle->force = (Vec){0, 0};
        particle->gross = particle->rounding = 0;
    }
    for (Particle *particle = &e->particles.items[1]; particle < end; particle++) {
        if (particle->inverse_mass == 0 || !body_of(space, particle->body)->needs_path)
            continue;
        drag_expand(e, particle);
        attraction_expand(e, particle);
        EACH_LINK (i, space, particle->body)
            if (space->links.items[i].ends[0] == particle->body &&
                link_is_elastic(&space->links.items[i]))
                spring_expand(e, &space->links.items[i]);
    }
    space->work += (e->numbers.count + e->vectors.count) / 4;
}
