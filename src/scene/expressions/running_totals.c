#include "scene/expressions/running_totals.h"

#include "scene/model/chamber.h"

/* As a share of a total's scale. */
static const double AGREEMENT = 1e-12;

static void add_velocity(Sums *sums, double mass, Vec velocity, double sign)
{
    sums->kinetic += sign * mass * carom_dot(velocity, velocity) / 2;
    sums->speeds += sign * carom_length(velocity);
    sums->momentum = carom_add_scaled(sums->momentum, velocity, sign * mass);
}

/* In free flight, the centre of mass follows a parabola. */
static Sums sums_now(Sums sums, const Model *model)
{
    const Vec gravity = model->scene.settings.gravity;
    const double elapsed = model_time(model) - sums.time;
    const Vec mean_momentum = carom_add_scaled(sums.momentum, gravity, sums.mass * elapsed / 2);
    sums.time = model_time(model);
    sums.kinetic += carom_dot(gravity, mean_momentum) * elapsed;
    sums.moment = carom_add_scaled(sums.moment, mean_momentum, elapsed);
    sums.momentum = carom_add_scaled(sums.momentum, gravity, sums.mass * elapsed);
    return sums;
}

static double value_of(const RunningTotal *total, Sums sums, const Model *model)
{
    const double count = (double)total->balls.count;
    const double potential = -carom_dot(model->scene.settings.gravity, sums.moment);
    const Vec centre = carom_div(sums.moment, sums.mass);
    if (total->quantity == QUANTITY_AREA || total->quantity == QUANTITY_PRESSURE) {
        const double area = chamber_around(&model->scene, model->world, centre).area;
        return total->quantity == QUANTITY_AREA ? area : sums.kinetic / area;
    }
    const Readings readings = {{
        [QUANTITY_KINETIC] = sums.kinetic,
        [QUANTITY_POTENTIAL] = potential,
        [QUANTITY_MECHANICAL] = sums.kinetic + potential,
        [QUANTITY_LOST] = sums.lost,
        [QUANTITY_WORK] = sums.gained + sums.lost,
        [QUANTITY_HEAT] = sums.gained + sums.lost,
        [QUANTITY_TEMPERATURE] = sums.kinetic / count / BOLTZMANN,
        [QUANTITY_SPEED] = sums.speeds / count,
        [QUANTITY_X] = centre.x,
        [QUANTITY_Y] = centre.y,
        [QUANTITY_VX] = sums.momentum.x / sums.mass,
        [QUANTITY_VY] = sums.momentum.y / sums.mass,
        [QUANTITY_PX] = sums.momentum.x,
        [QUANTITY_PY] = sums.momentum.y,
    }};
    return readings.of[total->quantity];
}

static RunningTotal total_of(const Term *term, const Model *model)
{
    const Range balls = term->owner.number == 0 ? (Range){0, model->scene.ball_count}
                                                : names_locate(&model->scene, term->owner);
    RunningTotal total = {term->owner, term->quantity, balls, .sums.time = model_time(model)};
    Sums sizes = {.mass = 0}; /* the same sums with nothing cancelling, which set the rounding */
    for (size_t i = balls.first; i < balls.first + balls.count; i++) {
        const CaromBall ball = model_ball(model, i);
        const double distance = manhattan_length(ball.position);
        const double speed = manhattan_length(ball.velocity);
        total.sums.mass += ball.mass;
        total.sums.moment = carom_add_scaled(total.sums.moment, ball.position, ball.mass);
        add_velocity(&total.sums, ball.mass, ball.velocity, 1);
        sizes.moment = carom_add_scaled(sizes.moment, (Vec){distance, distance}, ball.mass);
        add_velocity(&sizes, ball.mass, (Vec){speed, speed}, 1);
    }
    sizes.mass = total.sums.mass;
    sizes.lost = total.sums.kinetic;
    const double value = quantity_read(model, term->owner, term->quantity);
    total.offset = value - value_of(&total, total.sums, model);
    total.scale = greater(fabs(value_of(&total, sizes, model)), fabs(value));
    return total;
}

RunningTotals running_totals_begin(const Expression *expression, const Model *model)
{
    RunningTotals totals = {.count = 0};
    for (size_t i = 0; i < expression->count && totals.count < COUNT_OF(totals.of); i++) {
        const Term *term = &expression->terms[i];
        if (term->kind == TERM_QUANTITY && quantity_is_sum(term->owner, term->quantity) &&
            term->quantity != QUANTITY_IMPULSE)
            totals.of[totals.count++] = total_of(term, model);
    }
    return totals;
}

static void take_impact(RunningTotal *total, const CaromImpact *impact, const Model *model)
{
    const size_t balls[] = {impact->ball,
                            impact->other_kind == CAROM_BALL ? impact->other : SIZE_MAX};
    Sums *sums = &total->sums;
    *sums = sums_now(*sums, model);
    sums->gained -= sums->kinetic;
    for (size_t i = 0; i < COUNT_OF(balls); i++) {
        if (balls[i] < total->balls.first || balls[i] >= total->balls.first + total->balls.count)
            continue;
        const double mass = model_ball(model, balls[i]).mass;
        add_velocity(sums, mass, impact->before[i], -1);
        add_velocity(sums, mass, impact->after[i], 1);
    }
    sums->gained += sums->kinetic;
    sums->lost += impact->lost;
}

void running_totals_take_impacts(RunningTotals *totals, const Model *model)
{
    for (size_t index = 0; index < model_impact_count(model); index++) {
        const CaromImpact impact = model_impact(model, index);
        for (size_t i = 0; i < totals->count; i++)
            take_impact(&totals->of[i], &impact, model);
    }
}

static Evaluation read_total(const RunningTotal *total, const Model *model)
{
    const double value = total->offset + value_of(total, sums_now(total->sums, model), model);
    return (Evaluation){value, greater(total->scale, fabs(value)), 0};
}

bool running_totals_read(const RunningTotals *totals, const Term *term, const Model *model,
                         Evaluation *result)
{
    for (const RunningTotal *total = totals->of; total < totals->of + totals->count; total++) {
        if (total->quantity == term->quantity && reference_equal(total->owner, term->owner)) {
            *result = read_total(total, model);
            return true;
        }
    }
    return false;
}

bool running_totals_are_right(const RunningTotals *totals, const Model *model)
{
    for (const RunningTotal *total = totals->of; total < totals->of + totals->count; total++) {
        const Evaluation kept = read_total(total, model);
        const double value = quantity_read(model, total->owner, total->quantity);
        if (!(fabs(value - kept.value) <= AGREEMENT * kept.scale))
            return false;
    }
    return true;
}
