/* A force, an acceleration or a potential that the user has given as a formula. */
#include "physics/forces/formula_series.h"
#include "physics/forces/laws.h"

/* Nothing is known of how stiff it is, so a pile takes it as one that could double within a radius.
 */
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
    const FormulaTerms terms = formula_expand(e, formula, particle->body, false);
    const Vec force = {factor * terms.of[0], factor * terms.of[1]};
    series_apply(e, particle->body, force);
    note_size(e, particle, force);
}

bool law_of_formulas(Expansion *e)
{
    if (e->space->formulas.count == 0)
        return false;
    EACH_PARTICLE (particle, e) {
        const Extras *extras = extras_of(e->space, particle->body);
        e->entry.kind = CAROM_APPLIED;
        apply(e, particle, extras->force_formula, 1);
        apply(e, particle, extras->acceleration_formula, traits_of(e->space, particle->body)->mass);
        if (extras->potential_formula == 0)
            continue;
        const FormulaTerms potential =
            formula_expand(e, extras->potential_formula, particle->body, true);
        const Vec force = {potential.of[1], potential.of[2]};
        e->entry.kind = CAROM_POTENTIAL;
        series_push(e, particle->body, force);
        note_size(e, particle, force);
        if (e->probe)
            e->probe->formula += potential.of[0];
    }
    return e->formula != 0;
}
