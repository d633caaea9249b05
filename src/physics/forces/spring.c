/* Hooke's law, with damping along the spring. A bumper is a spring that only pushes, and a cord is
 * one that only pulls. */
#include "physics/forces/expansion.h"

typedef struct {
    Series stretch, rate;
    VecSeries directions[CAROM_MAX_LEGS];
    double noise; /* of the stretch */
} Strain;

static Strain strain_of(Expansion *e, const Link *spring)
{
    Strain strain = {.noise = 0};
    double length = series_constant(e, spring->idle_length - spring->length);
    double rate = 0;
    assert(spring->leg_count <= CAROM_MAX_LEGS);
    for (size_t i = 0; i < spring->leg_count; i++) {
        const Leg *leg = leg_of(e->space, spring, i);
        const VecSeries position = series_position(e, leg->a);
        const VecSeries span =
            series_difference(e, position, series_position(e, leg->b), leg->anchor);
        const VecSeries velocity = series_difference(e, series_velocity(e, leg->a),
                                                     series_velocity(e, leg->b), (Vec){0, 0});
        const double noise = PRODUCT_NOISE * (spring->length + body_of(e->space, leg->a)->radius +
                                              manhattan_length(position[0])) +
                             4 * DBL_EPSILON * e->space->now * manhattan_length(velocity[0]);
        const Polar polar = series_polar(e, span, velocity[0], noise);
        length += polar.length[e->k];
        rate += series_dot(e, polar.direction, velocity);
        strain.directions[i] = polar.direction;
        strain.noise += noise;
    }
    strain.stretch = series_of(e, length);
    strain.rate = series_of(e, rate);
    return strain;
}

/* Whether a bumper, for a `side` of -1, or a cord acts in this step. */
static bool acts_one_way(Expansion *e, const Link *link, const Strain *strain, Series tension,
                         double share)
{
    const double side = link->kind == LINK_BUMPER ? -1 : 1;
    const bool is_strained = side * strain->stretch[0] > 0;
    const bool acts = side * tension[0] > 0;
    if (series_is_complete(e)) {
        switch_past_zero(e, strain->stretch, is_strained ? side : -side, strain->noise);
        if (is_strained && link->damping > 0)
            switch_past_zero(e, tension, acts ? side : -side,
                             link->stiffness * strain->noise + link->damping * e->speed_noise);
    }
    /* A damped one may be left behind, and then loses what it still holds. */
    if (is_strained && !acts)
        e->loss.term[e->k] -=
            share * link->stiffness * series_times(e, strain->stretch, strain->rate);
    return is_strained && acts;
}

/* How many bodies give way to it. */
static double count_ends(const Space *space, const Link *link)
{
    double count = 0;
    for (size_t i = 0; i < link_body_count(link); i++) {
        size_t first = 0;
        while (link_body(space, link, first) != link_body(space, link, i))
            first++;
        count += first == i && is_dynamic(space, link_body(space, link, i));
    }
    return count;
}

static void pull(Expansion *e, const Leg *leg, Vec force_on_b)
{
    series_push(e, leg->a, carom_scale(force_on_b, -1));
    series_push(e, leg->b, force_on_b);
}

/* `share` is how much of its loss to count. */
static SpringState expand(Expansion *e, const Link *spring, double share)
{
    const Leg *leg = leg_of(e->space, spring, 0);
    /* With no length of its own it is linear, and can pass smoothly through its anchor. */
    if (spring->kind == LINK_SPRING && spring->length == 0 && spring->damping == 0 && !e->probe) {
        const VecSeries span = series_difference(e, series_position(e, leg->a),
                                                 series_position(e, leg->b), leg->anchor);
        pull(e, leg, carom_scale(span[e->k], spring->stiffness));
        return (SpringState){0, 0};
    }
    const Strain strain = strain_of(e, spring);
    const Series tension = series_of(e, spring->stiffness * strain.stretch[e->k] +
                                            spring->damping * strain.rate[e->k]);
    const double energy = spring->stiffness * square(strain.stretch[0]) / 2;
    if (spring->kind != LINK_SPRING && !acts_one_way(e, spring, &strain, tension, share))
        return (SpringState){0,
                             (strain.stretch[0] < 0) == (spring->kind == LINK_BUMPER) ? energy : 0};
    for (size_t i = 0; i < spring->leg_count; i++)
        pull(e, leg_of(e->space, spring, i), series_scale(e, strain.directions[i], tension));
    if (spring->damping > 0)
        e->loss.term[e->k] += share * spring->damping * series_times(e, strain.rate, strain.rate);
    return (SpringState){tension[0], energy};
}

bool law_of_springs(Expansion *e)
{
    bool acts = false;
    EACH_PARTICLE (particle, e) {
        double stiffness = 0;
        double damping = 0;
        double rounding = 0;
        EACH_LINK (link, e->space, particle->body) {
            if (!link_is_elastic(link))
                continue;
            const double ends = e->k == 0 ? count_ends(e->space, link) : 1;
            e->entry.link = link->number;
            if (e->probe)
                e->probe->elastic += expand(e, link, 1 / ends).energy / ends;
            else if (link->ends[0] == particle->body)
                expand(e, link, 1);
            if (e->k == 0 && !e->probe)
                rounding += 2 * DBL_EPSILON * link->stiffness *
                            (link->length + manhattan_length(particle->position.term[0]));
            stiffness += ends * link->stiffness;
            damping += ends * link->damping;
            acts = true;
        }
        if (e->k > 0)
            continue;
        series_note_stiffness(e, particle, stiffness, damping);
        series_note_rounding(e, particle, rounding);
    }
    return acts;
}

SpringState spring_state(const Space *space, const Link *spring, double time)
{
    Probe probe = {.count = 0};
    ProbeSpace room;
    return expand(probe_begin(&room, space, spring->ends[0], time, &probe), spring, 0);
}
