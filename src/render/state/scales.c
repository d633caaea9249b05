#include "render/state/scales.h"

#include "physics/core/ball_forces.h"
#include "scene/data/scene.h"
#include "scene/expressions/expression.h"

#include <string.h>

/* Of a scale: for the motion of one ball, and for a sum over them all. */
static const double NOISE = 1e-12;
static const double SUM_NOISE = 1e-14;

enum { MOST_PREVIEWED = 100, SAMPLES = 60, SAMPLE_WORK = 10000, MOST_WORK = 200000 };

/* Shows `look` the moments of the action, as far as a small budget goes. */
static void preview(const CaromWorld *world, double duration,
                    void (*look)(const CaromWorld *, void *), void *context)
{
    CaromWorld *copy = NULL;
    if (carom_world_clone(world, &copy) != CAROM_OK)
        return;
    uint64_t work = 0;
    for (int i = 0; i <= SAMPLES && work < MOST_WORK; i++) {
        carom_world_advance(copy, carom_world_time(world) + duration * i / SAMPLES, SAMPLE_WORK);
        work += carom_world_work(copy);
        look(copy, context);
    }
    carom_world_destroy(copy);
}

/* Whether anything but gravity and impacts can change the motion. */
static bool has_forces(const Scene *scene)
{
    bool has = scene->links.count + scene->mover_count + scene->shape_counts[SHAPE_ARC] > 0 ||
               scene->settings.attraction > 0 || scene->formulas.count > 0;
    for (size_t i = 0; i < scene->balls.count && !has; i++) {
        const CaromForcesDef *forces = &scene->balls.items[i].forces;
        has = forces_vary(forces) || !vec_is_zero(forces->force);
    }
    return has;
}

/* `context` is the Scales. */
static void take_in_motion(const CaromWorld *world, void *context)
{
    Scales *scales = context;
    for (size_t i = 0; i < carom_world_link_count(world); i++)
        scales->force = greater(scales->force, carom_length(carom_world_rod(world, i).pivot_force));
    for (size_t i = 0; i < carom_world_ball_count(world); i++) {
        const CaromBall ball = carom_world_ball(world, i);
        CaromForce forces[8];
        const size_t count = carom_world_forces(world, i, forces, COUNT_OF(forces));
        scales->speed = greater(scales->speed, carom_length(ball.velocity));
        scales->momentum = greater(scales->momentum, carom_length(ball.velocity) * ball.mass);
        scales->acceleration = greater(scales->acceleration, carom_length(ball.acceleration));
        for (size_t f = 0; f < count && f < COUNT_OF(forces); f++)
            scales->force = greater(scales->force, carom_length(forces[f].force));
    }
}

double scales_arrow(const Scales *scales, ArrowKind kind, double largest)
{
    static const double SHARES[ARROW_KINDS] = {1, 0.8, 0.7, 1.1};
    /* A speed that is only an estimate may be passed by a little. */
    const double sizes[ARROW_KINDS] = {
        greater(scales->speed, largest / 1.5), greater(scales->momentum, largest / 1.5),
        greater(scales->acceleration, largest), greater(scales->force, largest)};
    return sizes[kind] > 0 ? SHARES[kind] * scales->arrow / sizes[kind] : 0;
}

typedef struct {
    Scales *scales;
    Rect view;
} Reach;

static void take_in_tip(Scales *scales, ArrowKind kind, CaromBall ball, Vec vector)
{
    const double size = carom_length(vector);
    const double length = size * scales_arrow(scales, kind, size);
    if (length > 1e-3 * scales->arrow)
        rect_take_in(&scales->reach[kind],
                     carom_add_scaled(ball.position, vector, (ball.radius + length) / size), 0);
}

static void take_in_arrows(const CaromWorld *world, void *context)
{
    const Reach *reach = context;
    for (size_t i = 0; i < carom_world_link_count(world); i++) {
        const CaromRod rod = carom_world_rod(world, i);
        take_in_tip(reach->scales, ARROW_FORCE, (CaromBall){.position = rod.pivot},
                    rod.mass > 0 || !(vec_equal(rod.pivot, rod.ends[0]) ||
                                      vec_equal(rod.pivot, rod.ends[1]))
                        ? rod.pivot_force
                        : (Vec){0, 0});
    }
    for (size_t i = 0; i < carom_world_ball_count(world); i++) {
        const CaromBall ball = carom_world_ball(world, i);
        CaromForce forces[8];
        if (!rect_holds(reach->view, ball.position))
            continue;
        const size_t count = carom_world_forces(world, i, forces, COUNT_OF(forces));
        take_in_tip(reach->scales, ARROW_VELOCITY, ball, ball.velocity);
        take_in_tip(reach->scales, ARROW_MOMENTUM, ball, carom_scale(ball.velocity, ball.mass));
        take_in_tip(reach->scales, ARROW_ACCELERATION, ball, ball.acceleration);
        for (size_t f = 0; f < count && f < COUNT_OF(forces); f++)
            take_in_tip(reach->scales, ARROW_FORCE, ball, forces[f].force);
    }
}

Scales scales_for(const Model *model, const Framing *framing)
{
    const Scene *scene = &model->scene;
    const CaromWorld *world = model->world;
    const Rect view = framing->view;
    /* What is linked or in orbit comes back, and is worth waiting for. */
    const bool returns = scene->links.count + scene->fields.count + scene->formulas.count > 0 ||
                         scene->settings.attraction > 0;
    const double duration = lesser(framing->duration, (returns ? 10 : 2.5) * framing->playback);
    const Vec size = rect_size(view);
    Scales scales = {scales_arrow_for(view), .length = manhattan_length(size)};
    for (size_t i = 0; i < scene->ball_count; i++) {
        const CaromBall ball = scene_read_ball(scene, world, i);
        const double acceleration = carom_length(
            carom_add(scene->settings.gravity, scene_ball(scene, i)->def.acceleration));
        const double speed = greater(carom_length(ball.velocity), sqrt(acceleration * size.y));
        scales.speed = greater(scales.speed, speed);
        scales.momentum = greater(scales.momentum, speed * ball.mass);
        scales.acceleration = greater(scales.acceleration, acceleration);
        scales.force = greater(scales.force, acceleration * ball.mass);
        scales.mass += ball.mass;
    }
    if (scene->ball_count <= MOST_PREVIEWED && has_forces(scene))
        preview(world, duration, take_in_motion, &scales);
    if (scales.speed == 0) /* all at rest: go by what would cross the view in a few seconds */
        scales.speed = scales.momentum = scales.arrow / framing->playback;
    for (ArrowKind kind = 0; kind < ARROW_KINDS; kind++)
        scales.reach[kind] = RECT_OF_NOTHING;
    if (scene->ball_count <= FEW_BODIES)
        preview(world, duration, take_in_arrows, &(Reach){&scales, view});
    return scales;
}

double scales_tidy(const Scales *scales, double value, const char *unit)
{
    const struct {
        const char *unit;
        double noise;
    } units[] = {
        {"m", NOISE * scales->length},
        {"m/s", NOISE * scales->speed},
        {"m/s^2", NOISE * scales->acceleration},
        {"deg", NOISE * 180},
        {"N", NOISE * scales->force},
        {"kg m/s", SUM_NOISE * scales->mass * scales->speed},
        {"J", SUM_NOISE * scales->mass * square(scales->speed)},
    };
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(unit, units[i].unit) == 0)
            return zero_if_below(value, units[i].noise);
    return value;
}

static Vec tidy_vector(Vec v, double noise)
{
    noise = greater(noise, NOISE * manhattan_length(v));
    return (Vec){zero_if_below(v.x, noise), zero_if_below(v.y, noise)};
}

CaromBall scales_tidy_ball(const Scales *scales, CaromBall ball)
{
    /* A molecule among boulders is still placed to a share of its own size. */
    ball.position = tidy_vector(ball.position, lesser(NOISE * scales->length, 1e-3 * ball.radius));
    ball.velocity = tidy_vector(ball.velocity, NOISE * scales->speed);
    ball.acceleration = tidy_vector(ball.acceleration, NOISE * scales->acceleration);
    return ball;
}

enum { DIGITS = 4 };

double braces_value(const Expression *expression, const Model *model, const Scales *scales)
{
    static const double ROUNDING = 1e-12; /* of the numbers that went into it */
    const Evaluation result = expression_evaluate(expression, model);
    return fabs(result.value) < ROUNDING * result.scale
               ? 0
               : scales_tidy(scales, result.value, expression->unit.text);
}

void braces_fill(const Statement *statement, const Model *model, const Scales *scales, Buffer *text)
{
    const char *rest = statement->text.start;
    const char *typeset = strstr(rest, "−"); /* a line keeps to one kind of minus sign */
    const char *minus = typeset && typeset < span_end(statement->text) ? "−" : "-";
    for (const Value *braces = statement_braces(statement); braces != ARRAY_END(statement->values);
         braces++) {
        const Expression expression = statement_expression(statement, braces);
        const double value = model ? braces_value(&expression, model, scales) : 1.111;
        buffer_add_bytes(text, rest, (size_t)(braces->text.start - rest));
        if (value < 0 && isfinite(value))
            buffer_add(text, minus);
        buffer_add(text, isfinite(value) ? number_in_powers(fabs(value), DIGITS).text : "-");
        rest = span_end(braces->text);
    }
    buffer_add_bytes(text, rest, (size_t)(span_end(statement->text) - rest));
}
