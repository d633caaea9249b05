#include "physics/series/paths.h"

#include "physics/forces/formulas.h"
#include "physics/series/expand.h"

static bool nothing_moves(const Island *island)
{
    EACH_PARTICLE (particle, &island->series)
        if (body_of(island->space, particle->body)->follows_formula ||
            !vec_is_zero(particle->velocity.term[0]) || !vec_is_zero(particle->acceleration[0]))
            return false;
    return !island->series.is_timed;
}

static Polynomial stretched(const Polynomial *series, double reach)
{
    Polynomial polynomial = *series;
    for (size_t k = ORDER; k < TERMS; k++)
        polynomial.term[k] = 0;
    polynomial_stretch(&polynomial, reach);
    return polynomial;
}

/* Across the last constraint that bears on a particle. */
static Vec track_of(const Island *island, const Particle *particle)
{
    const size_t index = (size_t)(particle - island->series.particles.items);
    Vec track = {0, 0};
    EACH_CONSTRAINT (active, island) {
        if (active->role == ROLE_RESISTANCE || !is_closed(island, active))
            continue;
        EACH_TERM (term, island->system, row_of(island, active))
            track = term->a == index || term->b == index ? carom_perp(term->direction) : track;
    }
    return track;
}

/* A formula may stop a ball one way while it moves on in the other. What is left of that speed
 * would one day count, and its root might have no value. */
static double without_remnant(const Island *island, double speed, double acceleration)
{
    const bool has_stopped = island->series.formulas.count > 0 && acceleration == 0;
    return has_stopped && fabs(speed) <= island->series.speed_noise ? 0 : speed;
}

static void store_motion(const Island *island, const Particle *particle, SeriesStep step,
                         Path *path)
{
    double power = 1;
    double share = 1;
    double variation = 0;
    for (size_t k = 0; k < ORDER; k++) {
        path->acceleration[k] = carom_scale(particle->acceleration[k], power);
        variation += k > 0 ? manhattan_length(path->acceleration[k]) * share : 0;
        power *= step.reach;
        share *= step.used;
    }
    Vec *velocity = &body_of(island->space, particle->body)->velocity;
    *velocity = (Vec){without_remnant(island, velocity->x, path->acceleration[0].x),
                      without_remnant(island, velocity->y, path->acceleration[0].y)};
    path->span = island->series.span * step.reach;
    path->spread = 2 * variation;
    path->speed_scale = island->speed_scale;
    path->acceleration_scale = island->acceleration_scale;

    path->track = island->space->fields.count > 0 ? track_of(island, particle) : (Vec){0, 0};
    path->limiter = step.limiter;
    path->watched = (Interval){INFINITY, INFINITY};
    path->is_current = true;
    body_of(island->space, particle->body)->curving = variation > 0;
    dynamics_of(island->space, particle->body)->acceleration = path->acceleration[0];
}

/* Friction and resistance lose the power of their force on the slip. */
static void add_loss(Island *island, const ActiveConstraint *active)
{
    const Row *row = row_of(island, active);
    const bool resists = is_resistance(active) && is_at_bound(row->state);
    const bool rubs = row->friction > 0 && is_at_bound(row->friction_state);
    if (!resists && !rubs)
        return;
    const Polynomial slip = island_speed(island, active, true);
    const Polynomial speed = resists ? island_speed(island, active, false) : (Polynomial){{0}};
    for (size_t k = 0; k < ORDER; k++)
        island->series.loss.term[k] -= product_term(active->friction.term, slip.term, 0, k) +
                                       product_term(active->force.term, speed.term, 0, k);
}

static void store_reactions(Island *island, Id leader, double reach)
{
    EACH_CONSTRAINT (active, island) {
        Reaction *reaction = is_closed(island, active)
                                 ? ledger_add_reaction(island->ledger, &active->constraint)
                                 : NULL;
        if (!reaction)
            continue;
        reaction->force = stretched(&active->force, reach);
        reaction->friction = stretched(&active->friction, reach);
        add_loss(island, active);
    }
    /* A driven wall works against the forces on it. */
    Polynomial work = island->series.work;
    EACH_PARTICLE (wall, &island->series)
        for (size_t k = 0; k < ORDER && wall->inverse_mass == 0; k++)
            work.term[k] -= dot_term(wall->force, wall->velocity.term, 0, k);
    path_of(island->space, leader)->loss = stretched(&island->series.loss, reach);
    path_of(island->space, leader)->work = stretched(&work, reach);
}

/* So that the next step can tell whether one has jumped. */
static void store_potentials(const Island *island, double reach)
{
    const Expansion *e = &island->series;
    for (const FormulaUse *use = e->formulas.items; use != ARRAY_END(e->formulas); use++) {
        const Formula *formula = formula_of(e->space, use->formula);
        if (!use->is_derived)
            continue;
        const FormulaSeries series = formula_series(e, use);
        Path *path = path_of(e->space, use->body);
        for (size_t k = 0; k < ORDER; k++)
            path->potential.term[k] = series_at(&series, formula->results[0])[k];
        polynomial_stretch(&path->potential, reach);
        path->watched = (Interval){e->space->now, path->end};
    }
}

void paths_store(Island *island, SeriesStep step)
{
    const Space *space = island->space;
    const Id leader = island->series.particles.items[1].body;
    const double wait = island->series.span * step.reach * step.used;
    double end =
        nothing_moves(island) ? INFINITY : space->now + time_after_rounding(space->now, wait);
    EACH_PARTICLE (driven, &island->series)
        if (body_of(space, driven->body)->follows_formula)
            end = lesser(end, greater(path_of(space, driven->body)->end, space->now));
    Id last = leader;
    EACH_PARTICLE (particle, &island->series) {
        if (particle->inverse_mass == 0)
            continue;
        Path *path = path_of(space, particle->body);
        store_motion(island, particle, step, path);
        path->end = end;
        path->leader = path->next = leader;
        path_of(space, last)->next = particle->body;
        last = particle->body;
    }
    store_reactions(island, leader, step.reach);
    store_potentials(island, step.reach);
}
