/* A force, an acceleration or a potential that the user has given as a formula. */
#include "physics/forces/formulas.h"

/* Nothing is known of its stiffness, so a pile takes it to double within a radius. */
static void note_size(Expansion *e, const Particle *particle, Vec force)
{
    if (e->probe)
        series_note_stiffness(
            e, particle, manhattan_length(force) / body_of(e->space, particle->body)->radius, 0);
}

static void apply(Expansion *e, const Particle *particle, CaromFormula formula, double factor)
{
    if (formula == 0)
        return;
    const FormulaUse use = {formula, particle->body, .weight = factor * particle->inverse_mass};
    const Vec force = carom_scale(formula_expand(e, use).result, factor);
    series_apply(e, particle->body, force);
    note_size(e, particle, force);
}

bool law_of_formulas(Expansion *e)
{
    bool acts = false;
    if (e->space->formulas.count == 0)
        return false;
    EACH_PARTICLE (particle, e) {
        const Forcing *forcing = forcing_of(e->space, particle->body);
        acts |= (forcing->forces.force_formula | forcing->forces.acceleration_formula |
                 forcing->forces.potential_formula) != 0;
        e->entry.kind = CAROM_APPLIED;
        apply(e, particle, forcing->forces.force_formula, 1);
        apply(e, particle, forcing->forces.acceleration_formula,
              dynamics_of(e->space, particle->body)->mass);
        if (forcing->forces.potential_formula == 0)
            continue;
        const FormulaUse use = {forcing->forces.potential_formula, particle->body,
                                .is_derived = true, .weight = particle->inverse_mass};
        const FormulaTerms potential = formula_expand(e, use);
        const Vec force = carom_scale(potential.acting, -1);
        e->entry.kind = CAROM_POTENTIAL;
        series_push(e, particle->body, force);
        note_size(e, particle, force);
        if (e->probe)
            e->probe->formula += potential.result.x;
    }
    return acts;
}

/* The change in a potential over a move, less what its slopes explain. */
static double unexplained(FormulaTerms from, FormulaTerms to, Vec move)
{
    return fabs(to.result.x - from.result.x -
                carom_dot(carom_add(from.acting, to.acting), move) / 2);
}

static FormulaTerms potential_at(Expansion *e, FormulaUse use, Vec shift)
{
    e->shift = shift;
    return formula_expand(e, use);
}

/* Halving the move leaves a jump as large as it was, and makes anything else negligible. */
CaromFormula forces_jump_in_move(const Space *space, Id ball, Vec move)
{
    enum { HALVINGS = 40 };
    const FormulaUse use = {forcing_of(space, ball)->forces.potential_formula, ball,
                            .is_derived = true, .weight = 1 / mass_scale(space, ball)};
    if (use.formula == 0 || !formula_of(space, use.formula)->has_switches)
        return 0;
    ProbeSpace room;
    Expansion *e = probe_begin(&room, space, ball, space->now, &(Probe){.count = 0});
    MotionScales scales = {.speed = carom_length(motion_of(space, ball).velocity)};
    Vec start = carom_scale(move, -1);
    FormulaTerms ends[] = {potential_at(e, use, start), potential_at(e, use, (Vec){0, 0})};
    for (int i = 0; i < HALVINGS; i++) {
        scales.acceleration =
            use.weight * (manhattan_length(ends[0].acting) + manhattan_length(ends[1].acting));
        const Rounded surplus = {unexplained(ends[0], ends[1], move),
                                 PRODUCT_NOISE * fabs(ends[0].result.x)};
        if (!formula_is_jump(e, &use, surplus, &scales))
            return 0;
        move = carom_scale(move, 0.5);
        const FormulaTerms middle = potential_at(e, use, carom_add(start, move));
        const bool is_later =
            unexplained(middle, ends[1], move) > unexplained(ends[0], middle, move);
        ends[!is_later] = middle;
        start = carom_add_scaled(start, move, is_later);
    }
    return use.formula;
}
