#include "physics/islands/drive.h"

#include "physics/islands/progress.h"
#include "physics/series/step.h"

/* A speed that grows without limit makes the steps shorter than this many ticks. */
static const double FEW_TICKS = 1e5;

typedef struct {
    const Mover *mover;
    bool is_velocity; /* the formula's series are, and otherwise they are the acceleration */
    bool is_soft;     /* only springs feel it, so it may jump */
    Vec position;     /* if that is what the formula gives */
    Vec terms[ORDER], acceleration[ORDER];
} Drive;

static void expand(Expansion *e, Drive *drive)
{
    const CaromMoverDef *def = &drive->mover->def;
    const FormulaUse use = {def->formula, drive->mover->body,
                            .is_derived = def->drive == CAROM_DRIVE_POSITION, .weight = 1};
    e->switches.count = e->formulas.count = e->pad_overrun = 0;
    e->broken = 0;
    for (size_t k = 0; k < ORDER; k++) {
        e->k = k;
        e->pad.count = 0;
        const FormulaTerms terms = formula_expand(e, use);
        drive->position = k == 0 ? terms.result : drive->position;
        drive->terms[k] = terms.acting;
        drive->acceleration[k] = drive->is_velocity ? (Vec){0, 0} : terms.acting;
        if (drive->is_velocity && k > 0)
            drive->acceleration[k - 1] = carom_scale(terms.acting, (double)k / e->span);
    }
}

static SeriesStep find_step(Expansion *e, const Drive *drive, const Body *body)
{
    const double speed = manhattan_length(drive->is_velocity ? drive->terms[0] : body->velocity);
    Accelerations accelerations = {.span = e->span, .speed = speed, .radius = body->radius};
    Polynomial sizes = {{0}};
    for (size_t k = 0; k < ORDER; k++) {
        accelerations.size[k] = manhattan_length(drive->acceleration[k]);
        sizes.term[k] = manhattan_length(drive->terms[k]);
    }
    /* What would move it by its own size within the longest step. */
    const double longest = e->span * MOST_GROWTH;
    const double scale = body->radius / (drive->is_velocity ? longest : square(longest));
    SeriesStep step = {
        step_reach_of(&sizes, TRUNCATION * scale + DBL_MIN, PRODUCT_NOISE, MOST_GROWTH), 1, 0};
    step_fit_switches(e, &step);
    step.reach = step_reach_of_accelerations(&accelerations, step.reach);
    const MotionScales scales = {speed, accelerations.size[0], step_tick(e->space, 0, 0),
                                 drive->is_velocity, drive->is_soft};
    if (step.reach > LEAST_REACH)
        step_shorten(e, &scales, &step);
    return step;
}

/* The energy in the links that end at a body. It is NaN if the body cannot jump, because it carries
 * a wall, or a link would pull without limit. */
static double energy_in_links(const Space *space, const Mover *mover)
{
    double energy = mover->first_fixture == NO_ID ? 0 : NAN;
    for (const Link *link = space->links.items; link != ARRAY_END(space->links); link++)
        if (link_has_body(space, link, mover->body))
            energy += link_is_elastic(link) && link->damping == 0
                          ? spring_state(space, link, space->now).energy
                          : NAN;
    return energy;
}

/* Puts the body where its formula says. The end of a spring may jump, and then does work. */
static void place(Island *island, const Mover *mover, Vec position)
{
    Space *space = island->space;
    const Expansion *e = &island->series;
    Body *body = body_of(space, mover->body);
    const MotionScales scales = {.is_velocity = true};
    const FormulaUse *use = e->formulas.items;
    const bool has_jumped =
        formula_is_jump(e, use, formula_surplus(e, use, 0, body->position.x), &scales) ||
        formula_is_jump(e, use, formula_surplus(e, use, 1, body->position.y), &scales);
    const double before = has_jumped ? energy_in_links(space, mover) : 0;
    if (isnan(before)) {
        space_stop_for_formula(space, mover->def.formula, CAROM_JUMP);
        return;
    }
    body->position = position;
    island->ledger->work += has_jumped ? energy_in_links(space, mover) - before : 0;
}

/* Makes a stalled step one tick, with the formula held. False if it grows without limit. */
static bool make_passable(const Expansion *e, Drive *drive, SeriesStep *step)
{
    const Space *space = e->space;
    const Mover *mover = drive->mover;
    const double radius = body_of(space, mover->body)->radius;
    const double tick = step_tick(space, 0, 0);
    const double size = manhattan_length(drive->terms[0]);
    const double scale = drive->is_velocity
                             ? radius
                             : path_of(space, mover->body)->speed_scale + sqrt(size * radius);
    const bool may_be_fast = drive->is_soft && drive->is_velocity;
    const bool is_bounded = size * tick <= (may_be_fast ? NO_ROOM : MOST_GAIN_IN_A_TICK) * scale;
    if (step_is_stalled(e, *step)) {
        *step = (SeriesStep){tick / e->span, 1, 0};
        for (size_t k = drive->is_velocity ? 0 : 1; k < ORDER; k++)
            drive->acceleration[k] = (Vec){0, 0};
        return is_bounded && (!drive->is_velocity || drive->is_soft ||
                              !formula_is_unbounded(e, e->formulas.items, tick));
    }
    const double time = e->span * step->reach;
    const bool may_be_at_root =
        formula_of(space, mover->def.formula)->has_switches && time < FEW_TICKS * tick;
    return step->reach > LEAST_REACH && time >= DBL_EPSILON * space->now &&
           (is_bounded || !may_be_at_root);
}

static void store(Space *space, const Drive *drive, double span, SeriesStep step)
{
    const Id id = drive->mover->body;
    Body *body = body_of(space, id);
    Path *path = path_of(space, id);
    path_set(path, drive->acceleration, span, lesser(step.reach, CAROM_LARGEST / span), 1);
    body->velocity = drive->is_velocity ? drive->terms[0] : body->velocity;
    body->curving = path->spread > 0;
    path->acceleration_scale = manhattan_length(path->acceleration[0]) + path->spread;
    path->speed_scale = manhattan_length(body->velocity) +
                        (body->curving ? path->acceleration_scale * path->span : 0);
    path->limiter = drive->mover->def.formula;
    path->end = space->now + time_after_rounding(space->now, path->span * step.used);
    dynamics_of(space, id)->acceleration = dynamics_of(space, id)->free_acceleration =
        path->acceleration[0];
    const double rate =
        (path->speed_scale + sqrt(path->acceleration_scale * body->radius)) / body->radius;
    if (progress_add_backlog(space, id, 1, rate))
        space_stop_for_formula(space, path->limiter, CAROM_TOO_STIFF);
}

static void follow(Island *island, const Mover *mover)
{
    Space *space = island->space;
    Expansion *e = &island->series;
    Body *body = body_of(space, mover->body);
    Path *path = path_of(space, mover->body);
    const CaromFormula formula = mover->def.formula;
    Drive drive = {mover, .is_velocity = mover->def.drive != CAROM_DRIVE_ACCELERATION,
                   .is_soft = formula_of(space, formula)->has_switches &&
                              !isnan(energy_in_links(space, mover))};
    SeriesStep step = {.reach = NAN};
    e->pad.count = 0;
    SPACE_RESERVE(space, e->pad, formula_pad_size(formula_of(space, formula)));
    e->span = path->span;
    for (int tries = 0; tries < MOST_RESCALINGS && !(step.reach > LEAST_REACH); tries++) {
        e->span *= tries > 0 ? LEAST_REACH : 1;
        expand(e, &drive);
        step = find_step(e, &drive, body);
    }
    const bool goes_on = path->limiter == formula;
    if (!goes_on && mover->def.drive == CAROM_DRIVE_POSITION && e->broken == 0)
        body->position = drive.position;
    space->cost += 30 + formula_of(space, formula)->count;
    if (e->broken != 0 || !make_passable(e, &drive, &step))
        space_stop_for_formula(space, formula, CAROM_NOT_FINITE);
    else if (goes_on && mover->def.drive == CAROM_DRIVE_POSITION)
        place(island, mover, drive.position);
    const bool has_stopped = space->fault != CAROM_OK && space->fault_formula == formula;
    if (!has_stopped)
        store(space, &drive, e->span, step);
    /* A soft one's links may be yet to come, so it looks again at once. */
    if (has_stopped || (!goes_on && drive.is_soft))
        path->end = space->now;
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
        dynamics_of(space, mover->body)->path = index;
        space->paths.items[index] =
            (Path){.span = greater(space->now, 1), .first_reaction = NO_LOAD};
    }
    body->follows_formula = follows;
    if (follows)
        follow(island, mover);
    space->next_drive = INFINITY;
    for (size_t i = 0; i < space->movers.count; i++)
        if (space->movers.items[i].body != NO_ID &&
            body_of(space, space->movers.items[i].body)->follows_formula)
            space->next_drive =
                lesser(space->next_drive, path_of(space, space->movers.items[i].body)->end);
}
