#include "scene/expressions/totals.h"

#include "scene/expressions/quantities.h"

/* Its index, or else their count. */
static size_t find(const RunningTotals *totals, const Term *term)
{
    size_t index = 0;
    while (index < totals->count && !(totals->of[index].quantity == term->quantity &&
                                      reference_equal(totals->of[index].owner, term->owner)))
        index++;
    return index;
}

void running_totals_add(RunningTotals *totals, const Expression *expression)
{
    for (size_t i = 0; i < expression->count && totals->count < COUNT_OF(totals->of); i++) {
        const Term *term = &expression->terms[i];
        if (term->kind == TERM_QUANTITY && quantity_is_sum(term->owner, term->quantity) &&
            term->quantity != QUANTITY_IMPULSE && find(totals, term) == totals->count)
            totals->of[totals->count++] = (RunningTotal){term->owner, .quantity = term->quantity};
    }
}

/* Brings it to the present. In free fall, the centre of mass follows a parabola. */
static void coast(RunningTotal *total, const Model *model)
{
    Sums *sums = &total->sums;
    const Vec gravity = model->scene.settings.gravity;
    const double elapsed = model_time(model) - total->time;
    const Vec mean_momentum = carom_add_scaled(sums->momentum, gravity, sums->mass * elapsed / 2);
    total->time = model_time(model);
    sums->kinetic += carom_dot(gravity, mean_momentum) * elapsed;
    sums->moment = carom_add_scaled(sums->moment, mean_momentum, elapsed);
    sums->momentum = carom_add_scaled(sums->momentum, gravity, sums->mass * elapsed);
}

static double value_of(RunningTotal total, const Model *model)
{
    coast(&total, model);
    const double potential = -carom_dot(model->scene.settings.gravity, total.sums.moment);
    if (total.quantity == QUANTITY_POTENTIAL)
        return total.offset + potential;
    if (total.quantity == QUANTITY_MECHANICAL)
        return total.offset + potential + total.sums.kinetic;
    if (total.quantity >= QUANTITY_LOST && total.quantity <= QUANTITY_HEAT)
        return total.offset +
               readings_of_scene(model, carom_world_booked_totals(model->world)).of[total.quantity];
    return total.offset + sums_read(model, total.sums, total.quantity);
}

bool running_totals_read(const RunningTotals *totals, const Term *term, const Model *model,
                         Evaluation *result)
{
    const size_t index = totals ? find(totals, term) : 0;
    if (!totals || index == totals->count || !totals->of[index].is_kept)
        return false;
    const double value = value_of(totals->of[index], model);
    *result = (Evaluation){value, greater(totals->of[index].scale, fabs(value)), 0};
    return true;
}

static bool falls_freely(const Model *model, size_t ball)
{
    return carom_world_free_since(model->world, index_in_world(&model->scene, ball)) < INFINITY;
}

/* The scene's own totals also take in its links and its carts. */
static bool has_only_balls(const Scene *scene)
{
    for (size_t i = 0; i < scene->walls.count && scene->mover_count > 0; i++)
        if (wall_is_free(&scene->walls.items[i]))
            return false;
    return scene->links.count == 0;
}

static bool can_be_kept(const RunningTotal *total, const Model *model)
{
    const Scene *scene = &model->scene;
    /* Under gravity, a sum of speeds is no polynomial in the time. */
    if (scene->ball_count <= FEW_BALLS || total->balls.count == 0 ||
        (total->quantity == QUANTITY_SPEED && !vec_is_zero(scene->settings.gravity)) ||
        (total->owner.number == 0 && !has_only_balls(scene)))
        return false;
    for (size_t i = 0; i < total->balls.count; i++)
        if (!falls_freely(model, total->balls.first + i))
            return false;
    return true;
}

static void start_afresh(RunningTotal *total, const Model *model)
{
    *total = (RunningTotal){total->owner, total->quantity, .balls = balls_of(model, total->owner),
                            .time = model_time(model)};
    total->is_kept = can_be_kept(total, model);
    if (!total->is_kept)
        return;
    total->sums = sums_over(model, total->balls, true);
    total->scale = fabs(value_of(*total, model));
    total->sums = sums_over(model, total->balls, false);
    if (total->owner.number == 0)
        total->offset =
            quantity_read(model, total->owner, total->quantity) - value_of(*total, model);
}

static void take_deflection(RunningTotal *total, const CaromDeflection *old, const Model *model)
{
    const size_t index = ball_in_scene(&model->scene, old->ball);
    if (index < total->balls.first || index >= total->balls.first + total->balls.count)
        return;
    const CaromBall ball = model_ball(model, index);
    const double mass = total->sums.mass;
    coast(total, model);
    sums_add(&total->sums, -ball.mass, old->offset, old->velocity);
    sums_add(&total->sums, ball.mass, (Vec){0, 0}, ball.velocity);
    total->sums.mass = mass; /* with no rounding */
    if (total->quantity == QUANTITY_PX || total->quantity == QUANTITY_PY)
        total->scale = greater(total->scale, ball.mass * manhattan_length(ball.velocity));
    /* Rounding builds up, so a pass is made as soon as it costs no more than these have. */
    total->is_kept &= ++total->updates < total->balls.count && falls_freely(model, index);
}

uint64_t running_totals_update(RunningTotals *totals, const Model *model)
{
    if (totals->count == 0)
        return 0;
    CaromDeflection deflections[CAROM_MAX_DEFLECTIONS];
    const size_t count = carom_world_deflections(model->world, &totals->seen, deflections);
    uint64_t work = 0;
    for (RunningTotal *total = totals->of; total < totals->of + totals->count; total++) {
        total->is_kept &= count != SIZE_MAX;
        for (size_t i = 0; i < count && total->is_kept; i++)
            take_deflection(total, &deflections[i], model);
        if (!total->is_kept) {
            start_afresh(total, model);
            work += total->is_kept ? total->balls.count : 0;
        }
    }
    return work;
}
