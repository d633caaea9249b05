#include "physics/islands/drive.h"

#include "physics/forces/formula_series.h"
#include "physics/islands/progress.h"
#include "physics/series/step_size.h"

/* The series of the formula's x and y. Returns how far they hold, as a share of the span. */
static double expand(Expansion *e, CaromFormula formula, double scale, Polynomial values[2])
{
    e->switches.count = e->pad_overrun = 0;
    e->broken = 0;
    for (e->k = 0; e->k < TERMS; e->k++) {
        e->pad.count = 0;
        const FormulaTerms terms = formula_expand(e, formula, NO_ID, false);
        values[0].term[e->k] = terms.of[0];
        values[1].term[e->k] = terms.of[1];
    }
    double reach = MOST_GROWTH;
    const double size = DBL_MIN + fabs(values[0].term[0]) + fabs(values[1].term[0]) + scale;
    for (size_t i = 0; i < 2; i++)
        reach = step_reach_of(&values[i], TRUNCATION * size, TRUNCATION, reach);
    for (size_t i = 0; i < e->switches.count; i++)
        reach = step_reach_of(&e->switches.items[i].value, e->switches.items[i].noise + DBL_MIN,
                              SWITCH_TRUNCATION, reach);
    return reach;
}

/* Takes what the formula gives, and differentiates it down to the acceleration. */
static void store(Body *body, Path *path, CaromDrive drive, const Polynomial values[2])
{
    Vec terms[TERMS];
    for (size_t k = 0; k < TERMS; k++)
        terms[k] = (Vec){values[0].term[k], values[1].term[k]};
    for (; drive > CAROM_DRIVE_ACCELERATION; drive--) {
        *(drive == CAROM_DRIVE_POSITION ? &body->position : &body->velocity) = terms[0];
        for (size_t k = 1; k < TERMS; k++)
            terms[k - 1] = carom_scale(terms[k], (double)k / path->span);
    }
    path->spread = 0;
    for (size_t k = 0; k < ORDER; k++) {
        path->acceleration[k] = terms[k];
        path->spread += k > 0 ? 2 * manhattan_length(terms[k]) : 0;
    }
    body->curving = path->spread > 0;
    path->acceleration_scale = manhattan_length(terms[0]) + path->spread;
    path->speed_scale = manhattan_length(body->velocity) +
                        (body->curving ? path->acceleration_scale * path->span : 0);
}

/* The value of the formula that would move the body by its own size within a span. */
static double scale_for(const Body *body, CaromDrive drive, double span)
{
    double scale = body->radius;
    for (; drive < CAROM_DRIVE_POSITION; drive++)
        scale /= span * MOST_GROWTH;
    return scale;
}

static double reach_of_path(const Body *body, const Path *path, double reach)
{
    Accelerations accelerations = {
        .span = path->span, .speed = manhattan_length(body->velocity), .radius = body->radius};
    for (size_t k = 0; k < ORDER; k++)
        accelerations.size[k] = manhattan_length(path->acceleration[k]);
    return step_reach_of_accelerations(&accelerations, reach);
}

static void follow(Island *island, const Mover *mover)
{
    Space *space = island->space;
    Expansion *e = &island->series;
    Body *body = body_of(space, mover->body);
    Path *path = path_of(space, mover->body);
    Polynomial values[2];
    double reach = NAN;
    e->span = path->span;
    for (int tries = 0; tries < MOST_RESCALINGS && !(reach > LEAST_REACH); tries++) {
        e->span *= tries > 0 ? LEAST_REACH : 1;
        reach = expand(e, mover->def.formula, scale_for(body, mover->def.drive, e->span), values);
    }
    space->cost += 30 + formula_of(space, mover->def.formula)->count;
    if (e->broken != 0 || !(reach > LEAST_REACH) || e->span * reach < DBL_EPSILON * space->now) {
        space_blame(space, mover->def.formula, CAROM_NOT_FINITE);
        path->end = space->now;
        return;
    }
    /* Once over the trial span, to see the accelerations, and again over the step. */
    path->span = e->span;
    store(body, path, mover->def.drive, values);
    reach = reach_of_path(body, path, reach);
    path->span = lesser(e->span * reach, CAROM_LARGEST);
    path->end =
        space->now + time_after_rounding(space->now, path->span * step_first_switch(e, reach));
    for (size_t i = 0; i < 2; i++)
        polynomial_stretch(&values[i], path->span / e->span);
    store(body, path, mover->def.drive, values);
    traits_of(space, mover->body)->acceleration = traits_of(space, mover->body)->free_acceleration =
        path->acceleration[0];
    const double rate =
        (path->speed_scale + sqrt(path->acceleration_scale * body->radius)) / body->radius;
    if (progress_add_debt(space, mover->body, 1, rate))
        space_blame(space, mover->def.formula, CAROM_TOO_STIFF);
}

void drive_renew(Island *island, const Mover *mover)
{
    Space *space = island->space;
    Body *body = body_of(space, mover->body);
    const bool follows = mover->def.formula != 0 && !has_mass(mover) && !mover->is_removed;
    if (has_mass(mover))
        return;
    body->curving = body->falling = false;
    if (follows && !body->follows_formula) {
        const uint32_t index = space_new_path(space);
        if (index == NO_ID)
            return;
        traits_of(space, mover->body)->path = index;
        space->paths.items[index] =
            (Path){.span = greater(space->now, 1), .first_reaction = NO_LOAD};
    }
    body->follows_formula = follows;
    island->series.pad.count = 0;
    if (follows &&
        space_check(space,
                    ARRAY_RESERVE(island->series.pad,
                                  (size_t)TERMS * formula_of(space, mover->def.formula)->count)))
        follow(island, mover);
    space_check(space, !island->series.out_of_memory);
    space->next_drive = INFINITY;
    for (size_t i = 0; i < space->movers.count; i++)
        if (space->movers.items[i].body != NO_ID &&
            body_of(space, space->movers.items[i].body)->follows_formula)
            space->next_drive =
                lesser(space->next_drive, path_of(space, space->movers.items[i].body)->end);
}
