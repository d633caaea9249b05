#include "physics/series/hold.h"

#include "physics/forces/laws.h"
#include "physics/series/expand.h"

/* A ball is held again if this share of the resistance that is not yet turned against its motion
 * would stop it. The rest allows for what it drags along. */
static const double AMPLE_SHARE = 0.01;

static const SolverBody *solved_body(const Island *island, Id ball)
{
    return &island->system->bodies.items[traits_of(island->space, ball)->index];
}

bool hold_add_all(Island *island)
{
    const size_t before = island->constraints.count;
    EACH_PARTICLE (particle, &island->series) {
        if (!resistance_holds(&island->series, particle->body, particle->velocity.term[0]))
            continue;
        const Vec way = solved_body(island, particle->body)->velocity;
        Constraint line = {.leg = {particle->body, NO_ID, particle->position.term[0]},
                           .leg_count = 1,
                           .other = NO_ID,
                           .link = NO_LINK,
                           .is_flat = true,
                           .is_two_sided = true,
                           .side = 1,
                           .normal = vec_is_zero(way) ? (Vec){1, 0} : carom_normalise(way)};
        island_add_constraint(island, &line, ROLE_HOLD);
        line.normal = carom_perp(line.normal);
        island_add_constraint(island, &line, ROLE_HOLD_ACROSS);
    }
    return island->constraints.count > before;
}

void hold_remove_all(Island *island)
{
    size_t kept = 0;
    EACH_CONSTRAINT (active, island)
        if (!is_hold(active) && &island->constraints.items[kept++] != active)
            island->constraints.items[kept - 1] = *active;
    island->constraints.count = kept;
}

static void turn(ActiveConstraint *hold, Vec way)
{
    hold[0].constraint.normal = way;
    hold[1].constraint.normal = carom_perp(way);
}

static double force_noise(const Island *island, const ActiveConstraint *hold)
{
    return COMPONENT_NOISE * row_of(island, hold)->high +
           island_noise(island) * traits_of(island->space, hold->constraint.leg.a)->mass;
}

static bool revise(Island *island, ActiveConstraint *hold)
{
    Row *along = row_of(island, hold);
    Row *across = along + 1;
    const Vec heading = hold->constraint.normal;
    const Vec resistance = carom_add_scaled(carom_scale(heading, along->impulse),
                                            carom_perp(heading), across->impulse);
    const bool was_let_go = across->is_settled;
    if (!was_let_go && !is_at_bound(along->state) && !is_at_bound(across->state) &&
        carom_length(resistance) <= along->high + force_noise(island, hold))
        return false;
    across->is_settled = true;
    across->state = ROW_IDLE;
    const SolverBody *ball = solved_body(island, hold->constraint.leg.a);
    const Vec push = carom_sub(carom_div(ball->velocity, ball->inverse_mass), resistance);
    const Vec way = vec_is_zero(push) ? heading : carom_normalise(push);
    if (was_let_go && fabs(carom_cross(way, heading)) <= COMPONENT_NOISE)
        return false;
    turn(hold, way);
    return true;
}

bool hold_revise(Island *island)
{
    bool any = false;
    EACH_CONSTRAINT (active, island)
        if (active->role == ROLE_HOLD)
            any |= revise(island, active);
    return any;
}

bool hold_take_back(Island *island, double least)
{
    bool any = false;
    EACH_CONSTRAINT (hold, island) {
        Row *rows = row_of(island, hold);
        if (hold->role != ROLE_HOLD || !rows[1].is_settled)
            continue;
        const SolverBody *ball = solved_body(island, hold->constraint.leg.a);
        const Vec way = carom_normalise(ball->velocity);
        const double unused = rows->high * (1 - fabs(carom_dot(way, hold->constraint.normal)));
        if (carom_length(ball->velocity) > least + AMPLE_SHARE * unused * ball->inverse_mass)
            continue;
        if (carom_length(ball->velocity) > least)
            turn(hold, way);
        rows[0].state = rows[1].state = ROW_ENFORCED;
        rows[0].is_settled = any = true;
    }
    return any;
}

bool hold_is_possible(const Island *island)
{
    EACH_CONSTRAINT (hold, island) {
        const Row *rows = row_of(island, hold);
        if (hold->role == ROLE_HOLD &&
            carom_length((Vec){rows[0].impulse, rows[1].impulse}) > (1 + AMPLE_SHARE) * rows->high)
            return false;
    }
    return true;
}

void hold_add_switches(Island *island, const ActiveConstraint *hold)
{
    Expansion *series = &island->series;
    const Row *rows = row_of(island, hold);
    if (is_at_bound(rows[0].state)) {
        switch_at_zero(series, expand_speed(island, hold, false).term,
                       rows[0].state == ROW_AT_HIGH ? -1 : 1, series->speed_noise);
    } else {
        Polynomial margin;
        for (size_t k = 0; k < ORDER; k++)
            margin.term[k] = ((k == 0 ? square(rows->high) : 0) -
                              product_term(hold[0].force.term, hold[0].force.term, 0, k) -
                              product_term(hold[1].force.term, hold[1].force.term, 0, k)) /
                             (2 * rows->high);
        switch_past_zero(series, margin.term, 1, force_noise(island, hold));
    }
    for (size_t i = 0; i < 2; i++)
        if (rows[i].state == ROW_IDLE)
            switch_off_zero(series, expand_speed(island, &hold[i], false).term,
                            series->speed_noise);
}
