/* The forces that vary, taken together. */
#include "physics/forces/expansion.h"

static const struct {
    ForceLaw *expand;
    CaromForceKind kind; /* in a free-body diagram */
} LAWS[] = {
    {law_of_attraction, CAROM_ATTRACTION},
    {law_of_drag, CAROM_DRAG},
    {law_of_springs, CAROM_LINK},
    {law_of_charges, CAROM_ELECTRIC},
    {law_of_formulas, CAROM_APPLIED},
    {law_of_fields, CAROM_ELECTRIC}, /* last: on an edge, it needs the sum of the others */
};

static void apply_laws(Expansion *e)
{
    e->pad.count = e->pad_overrun = 0;
    e->loss.term[e->k] = e->work.term[e->k] = 0;
    for (size_t i = 0; i < COUNT_OF(LAWS); i++) {
        e->entry = (CaromForce){.kind = LAWS[i].kind};
        if (e->k == 0)
            e->laws = (e->laws & ~(1U << i)) | (unsigned)LAWS[i].expand(e) << i;
        else if (e->laws >> i & 1)
            LAWS[i].expand(e);
    }
}

void forces_expand(Expansion *e)
{
    size_t wanted = sizeof(ProbeSpace) / sizeof(double);
    do {
        e->pad.count = 0;
        SPACE_RESERVE(e->space, e->pad, wanted);
        if (e->k == 0) {
            e->switches.count = e->formulas.count = 0;
            e->rate = e->decay_rate = e->force_rounding = e->acceleration_rounding = 0;
            e->broken = 0;
            e->is_timed = false;
        }
        for (size_t i = 0; i < e->particles.count; i++) {
            Particle *particle = &e->particles.items[i];
            particle->force[e->k] = (Vec){0, 0};
            particle->gross = 0;
        }
        apply_laws(e);
        assert(e->k == 0 || e->pad_overrun == 0);
        wanted = e->pad.count + e->pad_overrun;
    } while (e->pad_overrun > 0);
}

Probe forces_probe(const Space *space, Id body, ProbeRequest request)
{
    Probe probe = {.list = request.list, .capacity = request.capacity};
    if (!body_of(space, body)->needs_path)
        return probe;
    ProbeSpace room;
    Expansion *e = probe_begin(&room, space, body, request.time, &probe);
    e->ahead = request.ahead;
    apply_laws(e);
    probe.loss = e->loss.term[0];
    probe.rate = e->rate;
    probe.broken = e->broken;
    if (request.ahead > 0)
        probe.jumped = forces_jump_in_move(
            space, body, carom_scale(motion_of(space, body).velocity, 2 * request.ahead));
    return probe;
}

static bool is_timed(const Space *space, CaromFormula formula)
{
    return formula != 0 &&
           (formula_of(space, formula)->reads & (1U << CAROM_OP_TIME | READS_OTHERS)) != 0;
}

bool forces_are_timed(const Space *space, Id body)
{
    const Forcing *forcing = forcing_of(space, body);
    bool any = is_timed(space, forcing->forces.force_formula) ||
               is_timed(space, forcing->forces.acceleration_formula);
    for (size_t i = 0; i < space->fields.count && forcing->forces.charge != 0; i++)
        any |= is_timed(space, space->fields.items[i].def.electric_formula);
    EACH_LINK (link, space, body)
        for (size_t i = 0; i < link_body_count(link); i++)
            any |= is_driving(space, link_body(space, link, i));
    return any;
}
