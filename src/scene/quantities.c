#include "scene/quantities.h"

#include "base/degrees.h"
#include "scene/names.h"

static const double BOLTZMANN = 1.380649e-23;

const QuantityType QUANTITY_TYPES[QUANTITIES] = {
    [QUANTITY_T] = {"t", "s", OF_SCENE},
    [QUANTITY_KINETIC] = {"kinetic", "J", OF_SCENE | OF_BALL | OF_FILL},
    [QUANTITY_POTENTIAL] = {"potential", "J", OF_SCENE},
    [QUANTITY_MECHANICAL] = {"mechanical", "J", OF_SCENE},
    [QUANTITY_LOST] = {"lost", "J", OF_SCENE},
    [QUANTITY_WORK] = {"work", "J", OF_SCENE},
    [QUANTITY_HEAT] = {"heat", "J", OF_SCENE},
    [QUANTITY_PX] = {"px", "kg m/s", OF_SCENE | OF_BALL | OF_FILL},
    [QUANTITY_PY] = {"py", "kg m/s", OF_SCENE | OF_BALL | OF_FILL},
    [QUANTITY_IMPACTS] = {"impacts", "", OF_SCENE},
    [QUANTITY_X] = {"x", "m", OF_BALL | OF_FILL},
    [QUANTITY_Y] = {"y", "m", OF_BALL | OF_FILL},
    [QUANTITY_VX] = {"vx", "m/s", OF_BALL},
    [QUANTITY_VY] = {"vy", "m/s", OF_BALL},
    [QUANTITY_SPEED] = {"speed", "m/s", OF_BALL},
    [QUANTITY_ANGLE] = {"angle", "deg", OF_BALL},
    [QUANTITY_AX] = {"ax", "m/s^2", OF_BALL},
    [QUANTITY_AY] = {"ay", "m/s^2", OF_BALL},
    [QUANTITY_ACCELERATION] = {"acceleration", "m/s^2", OF_BALL},
    [QUANTITY_MOMENTUM] = {"momentum", "kg m/s", OF_BALL},
    [QUANTITY_M] = {"m", "kg", OF_BALL},
    [QUANTITY_R] = {"r", "m", OF_BALL},
    [QUANTITY_COUNT] = {"count", "", OF_FILL},
    [QUANTITY_TEMPERATURE] = {"temperature", "K", OF_FILL},
    [QUANTITY_IMPULSE] = {"impulse", "N s", OF_WALL},
};

Readings readings_of_scene(const Model *model, CaromTotals totals)
{
    return (Readings){{
        [QUANTITY_T] = model_time(model),
        [QUANTITY_KINETIC] = totals.kinetic,
        [QUANTITY_POTENTIAL] = totals.potential,
        [QUANTITY_MECHANICAL] = totals.kinetic + totals.potential,
        [QUANTITY_LOST] = totals.lost,
        [QUANTITY_WORK] = model->carried.work,
        [QUANTITY_PX] = totals.momentum.x,
        [QUANTITY_PY] = totals.momentum.y,
        [QUANTITY_IMPACTS] = (double)totals.impacts,
    }};
}

/* All but the angle, which is dear. */
static Readings plain_readings(CaromBall ball)
{
    return (Readings){{
        [QUANTITY_X] = ball.position.x,
        [QUANTITY_Y] = ball.position.y,
        [QUANTITY_VX] = ball.velocity.x,
        [QUANTITY_VY] = ball.velocity.y,
        [QUANTITY_SPEED] = carom_length(ball.velocity),
        [QUANTITY_AX] = ball.acceleration.x,
        [QUANTITY_AY] = ball.acceleration.y,
        [QUANTITY_ACCELERATION] = carom_length(ball.acceleration),
        [QUANTITY_PX] = ball.mass * ball.velocity.x,
        [QUANTITY_PY] = ball.mass * ball.velocity.y,
        [QUANTITY_MOMENTUM] = ball.mass * carom_length(ball.velocity),
        [QUANTITY_KINETIC] = ball.mass * carom_dot(ball.velocity, ball.velocity) / 2,
        [QUANTITY_M] = ball.mass,
        [QUANTITY_R] = ball.radius,
    }};
}

Readings readings_of_ball(CaromBall ball)
{
    Readings readings = plain_readings(ball);
    readings.of[QUANTITY_ANGLE] = degrees_of(ball.velocity);
    return readings;
}

static Readings readings_of_fill(const CaromWorld *world, Range balls)
{
    double mass = 0;
    double kinetic = 0;
    Vec moment = {0, 0};
    Vec momentum = {0, 0};
    for (size_t i = balls.first; i < balls.first + balls.count; i++) {
        const CaromBall ball = carom_world_ball(world, i);
        mass += ball.mass;
        kinetic += ball.mass * carom_dot(ball.velocity, ball.velocity) / 2;
        moment = carom_add_scaled(moment, ball.position, ball.mass);
        momentum = carom_add_scaled(momentum, ball.velocity, ball.mass);
    }
    return (Readings){{
        [QUANTITY_COUNT] = (double)balls.count,
        [QUANTITY_KINETIC] = kinetic,
        [QUANTITY_PX] = momentum.x,
        [QUANTITY_PY] = momentum.y,
        [QUANTITY_X] = moment.x / mass,
        [QUANTITY_Y] = moment.y / mass,
        [QUANTITY_TEMPERATURE] = kinetic / (double)balls.count / BOLTZMANN, /* in two dimensions */
    }};
}

static double impulse_on(const Model *model, size_t wall)
{
    double *impulses = scene_impulses(&model->scene, model->world);
    const double impulse = impulses ? impulses[wall] : NAN;
    free(impulses);
    return impulse;
}

double quantity_read(const Model *model, Reference owner, Quantity quantity)
{
    if (owner.number == 0 && quantity == QUANTITY_T)
        return model_time(model);
    if (owner.number == 0 && quantity == QUANTITY_IMPACTS)
        return (double)(model->carried.impacts + carom_world_impact_count(model->world));
    if (owner.number == 0)
        return readings_of_scene(model, model_totals(model)).of[quantity];
    const Range range = names_locate(&model->scene, owner);
    if (range.count == 0)
        return NAN;
    switch (OBJECTS[owner.kind].family) {
    case FAMILY_BALL:
        return (quantity == QUANTITY_ANGLE ? readings_of_ball : plain_readings)(
                   carom_world_ball(model->world, range.first))
            .of[quantity];
    case FAMILY_FILL:
        return readings_of_fill(model->world, range).of[quantity];
    case FAMILY_WALL:
        break;
    }
    return wall_stands(&model->scene.walls.items[range.first], model_time(model))
               ? impulse_on(model, range.first)
               : NAN;
}

double quantity_parts(const Model *model, Reference owner, Quantity quantity)
{
    if (quantity == QUANTITY_MECHANICAL)
        return model_totals(model).kinetic;
    if ((quantity != QUANTITY_PX && quantity != QUANTITY_PY) || !quantity_is_sum(owner, quantity))
        return 0;
    const Range balls = owner.number == 0 ? (Range){0, model->scene.ball_count}
                                          : names_locate(&model->scene, owner);
    double sum = 0;
    for (size_t i = balls.first; i < balls.first + balls.count; i++)
        sum += plain_readings(carom_world_ball(model->world, i)).of[QUANTITY_MOMENTUM];
    return sum;
}

bool quantity_is_sum(Reference owner, Quantity quantity)
{
    return owner.number == 0 ? quantity != QUANTITY_T && quantity != QUANTITY_IMPACTS
                             : owner.kind != OBJECT_BALL;
}
