#include "render/state/preview.h"

#include "physics/core/ball_forces.h"
#include "render/state/wording.h"
#include "scene/data/walls.h"
#include "scene/expressions/expression.h"
#include "scene/run/run.h"

enum { MOST_CHECKPOINTS = 700, MOST_WORK = 200000, MOST_BALLS = 2000, MOST_FOLLOWED = 32 };

/* In seconds of watching. An action of an everyday length plays in real time, and any other is
 * made to take the usual time. */
static const Interval EVERYDAY = {0.3, 90};
static const double USUAL_SECONDS = 6;
/* In m/s. Motion that never changes course plays in real time up to the speed of sound. */
static const double EVERYDAY_SPEED = 340;

/* A summary of the motion from the start up to one time. */
typedef struct {
    double time;            /* from the start */
    Rect reach;             /* of the balls */
    double turning;         /* of the ball whose course has turned most, in radians */
    double distance, speed; /* the greatest of any ball */
} Checkpoint;

typedef struct {
    Vec start, latest, heading;
    Rect reach;
    double turning, top_speed;
} Trajectory;

typedef struct {
    Rect apparatus;
    double size;       /* the longer side of that */
    bool has_fixtures; /* and not only balls */
    Trajectory paths[MOST_FOLLOWED];
    Checkpoint checkpoints[MOST_CHECKPOINTS];
    size_t count;
    double last_inside;   /* the last time at which a moving ball was near the apparatus */
    double last_airborne; /* at which a thrown ball was above its start */
    double last_change;   /* at which there was a change or an impact */
    uint64_t events;      /* changes and impacts so far */
    bool is_complete;     /* the motion has repeated itself, or stopped */
    bool is_coasting;     /* no force acts any longer */
} Preview;

static Rect bounds_of_balls(const Model *model)
{
    Rect bounds = RECT_OF_NOTHING;
    for (size_t i = 0; i < model->scene.ball_count; i++) {
        const CaromBall ball = model_ball(model, i);
        rect_take_in(&bounds, ball.position, ball.radius);
    }
    return bounds;
}

/* Adds the walls to the view. Returns whether one of them encloses all that was in it before. */
static bool take_in_walls(Rect *view, const Scene *scene)
{
    const Rect balls = *view;
    bool holds = false;
    for (const SceneWall *wall = scene->walls.items; wall != ARRAY_END(scene->walls); wall++) {
        const Rect bounds = wall_bounds(scene, wall);
        rect_take_in_rect(view, bounds, 0);
        holds |= wall_is_closed(wall) && !wall_is_cart(wall) && wall->def.until == INFINITY &&
                 bounds.low.x <= balls.low.x && bounds.low.y <= balls.low.y &&
                 bounds.high.x >= balls.high.x && bounds.high.y >= balls.high.y;
    }
    return holds;
}

/* The points of links and marks, and the fields. */
static void take_in_fixed_points(Rect *view, const Model *model)
{
    const Scene *scene = &model->scene;
    for (const SceneLink *link = scene->links.items; link != ARRAY_END(scene->links); link++)
        for (size_t i = 0; i < link->anchor_count; i++)
            if (link_anchor(scene, link, i)->object.number == 0)
                rect_take_in(view, anchor_place(model, link_anchor(scene, link, i)), 0);
    for (const SceneField *field = scene->fields.items; field != ARRAY_END(scene->fields);
         field++) {
        for (size_t i = 0; i < field->point_count; i++)
            rect_take_in(view, scene->points.items[field->first_point + i], 0);
        if (field->def.radius > 0)
            rect_take_in(view, field->def.centre, field->def.radius);
    }
    for (size_t m = 0; m < scene->marks.count; m++) {
        const MarkPoints points = mark_points(model, &scene->marks.items[m]);
        for (size_t i = 0; i < points.count; i++)
            if (isfinite(manhattan_length(points.at[i])))
                rect_take_in(view, points.at[i], scene->marks.items[m].radius);
    }
}

/* The time in which a ball goes so far, to within a small factor. */
static double time_to_cross(CaromBall ball, double distance)
{
    return lesser(distance / carom_length(ball.velocity),
                  sqrt(2 * distance / carom_length(ball.acceleration)));
}

/* The shortest and the longest time in which a ball crosses the scene or changes course. */
static Interval first_time_scales(const Model *model, double size)
{
    Interval scales = {INFINITY, 0};
    for (size_t i = 0; i < model->scene.ball_count; i++) {
        const CaromBall ball = model_ball(model, i);
        const double times[] = {time_to_cross(ball, size),
                                carom_length(ball.velocity) / carom_length(ball.acceleration)};
        for (size_t k = 0; k < COUNT_OF(times); k++)
            if (times[k] > 0 && times[k] < INFINITY)
                scales = interval_with(scales, times[k]);
    }
    return scales.high > 0 ? scales : (Interval){1, 1};
}

/* Returns the longest step after which no ball's course will have turned far. */
static double add_checkpoint(Preview *preview, const Model *model, double time)
{
    static const double REST = 1e-3; /* of the top speed */
    static const double TWO_LAPS = 4 * PI;
    Checkpoint now = preview->count > 0 ? preview->checkpoints[preview->count - 1]
                                        : (Checkpoint){.reach = RECT_OF_NOTHING};
    double step = INFINITY;
    double least_turning = INFINITY;
    const uint64_t events =
        carom_world_impact_count(model->world) + model->changes_made + model->responses_made;
    preview->last_change = events > preview->events ? time : preview->last_change;
    preview->events = events;
    now.time = time;
    rect_take_in_rect(&now.reach, bounds_of_balls(model), 0);
    preview->is_coasting = true;
    for (size_t i = 0; i < model->scene.ball_count && i < MOST_FOLLOWED; i++) {
        const CaromBall ball = model_ball(model, i);
        const double speed = carom_length(ball.velocity);
        const double acceleration = carom_length(ball.acceleration);
        Trajectory *path = &preview->paths[i];
        path->start = path->top_speed > 0 ? path->start : ball.position;
        path->latest = ball.position;
        path->reach = preview->count > 0 ? path->reach : RECT_OF_NOTHING;
        rect_take_in(&path->reach, ball.position, ball.radius);
        path->top_speed = greater(path->top_speed, speed);
        now.speed = greater(now.speed, speed);
        if (speed + acceleration * time / 16 <= REST * now.speed)
            continue;
        if (speed > REST * now.speed) {
            if (!vec_is_zero(path->heading))
                path->turning += fabs(atan2(carom_cross(path->heading, ball.velocity),
                                            carom_dot(path->heading, ball.velocity)));
            path->heading = ball.velocity;
        }
        if (rect_holds(preview->apparatus, ball.position))
            preview->last_inside = time;
        if (vec_equal(ball.acceleration, model->scene.settings.gravity) &&
            carom_dot(carom_sub(ball.position, path->start), ball.acceleration) < 0)
            preview->last_airborne = time;
        least_turning = lesser(least_turning, path->turning);
        now.turning = greater(now.turning, path->turning);
        now.distance = greater(now.distance, carom_length(carom_sub(ball.position, path->start)));
        step = lesser(step, 0.2 * greater(speed, 0.3 * path->top_speed) / acceleration);
        preview->is_coasting &= acceleration == 0;
    }
    preview->is_complete = now.speed > 0 && model_next_change(model) == INFINITY &&
                           (least_turning >= TWO_LAPS || now.turning >= 8 * TWO_LAPS);
    preview->checkpoints[preview->count++] = now;
    return step;
}

/* Runs a copy of the model. The steps grow with the time, so that a few hundred span any scale. */
static void run(Preview *preview, const Model *start, double first_step, double horizon)
{
    Model model;
    double step = add_checkpoint(preview, start, 0);
    if (start->scene.ball_count > MOST_BALLS || !model_clone(start, &model))
        return;
    uint64_t work = 0;
    for (double time = 0;
         time < horizon && !preview->is_complete && preview->count < MOST_CHECKPOINTS;) {
        const double usual = greater(first_step, time / 16);
        time = lesser(time + clamp(step, usual / 16, usual), horizon);
        /* A scene that outlasts an everyday time needs a rate, and is worth more work. */
        const uint64_t budget = time > EVERYDAY.high ? 3 * MOST_WORK : MOST_WORK;
        CaromStatus status = CAROM_PENDING;
        for (; status == CAROM_PENDING && work < budget;
             work += model.work + model.scene.ball_count + 1)
            status = model_advance(&model, model_time(start) + time, MOST_WORK / 20);
        if (status != CAROM_OK)
            break;
        step = add_checkpoint(preview, &model, time);
    }
    model_free(&model);
}

static const Checkpoint *checkpoint_at(const Preview *preview, double time)
{
    const Checkpoint *point = preview->checkpoints;
    while (point + 1 < preview->checkpoints + preview->count && point->time < time)
        point++;
    return point;
}

/* For endless motion in a straight line: a few seconds at an everyday speed, and otherwise long
 * enough to go some way. */
static double duration_of_drift(const Preview *preview)
{
    const Checkpoint *point = checkpoint_at(preview, USUAL_SECONDS);
    const Checkpoint *last = &preview->checkpoints[preview->count - 1];
    if (point->speed <= EVERYDAY_SPEED && point->distance >= preview->size / 4)
        return USUAL_SECONDS;
    for (point = preview->checkpoints; point < last && point->distance < 30 * preview->size;)
        point++;
    return point->time;
}

/* The action lasts until the motion repeats or stops, or else until the balls have left the
 * apparatus and made their turn. */
static double duration_of_action(const Preview *preview, const Scene *scene)
{
    static const double LEAST_TURN = 0.02;
    const Checkpoint *last = &preview->checkpoints[preview->count - 1];
    if (last->speed == 0)
        return USUAL_SECONDS;
    if (preview->is_complete)
        return last->time;
    const Checkpoint *halfway = preview->checkpoints;
    while (last->turning > LEAST_TURN && halfway->turning < last->turning / 2)
        halfway++;
    const bool has_apparatus = scene->ball_count > 1 || preview->has_fixtures;
    const double interaction =
        greater(has_apparatus ? preview->last_inside : 0, preview->last_change);
    /* A fall from the end of a track is no part of the action. */
    if (scene->shape_counts[SHAPE_SEGMENT] > 0 && interaction > halfway->time / 4)
        return interaction;
    const bool is_thrown = preview->last_airborne > halfway->time / 2;
    const double flight = is_thrown ? 1.07 * preview->last_airborne : 2 * halfway->time;
    const double duration = greater(1.5 * interaction, flight);
    const bool drifts = (halfway->time == 0 && !preview->has_fixtures) || duration == 0;
    return drifts ? greater(duration, duration_of_drift(preview)) : duration;
}

/* A crowd's action is to cross the scene a couple of times. */
static double duration_for_crowd(const Model *model, double size)
{
    double rate = 0;
    for (size_t i = 0; i < model->scene.ball_count; i++)
        rate += 1 / time_to_cross(model_ball(model, i), size);
    return rate > 0 ? 2 * (double)model->scene.ball_count / rate : USUAL_SECONDS;
}

static double playback_for(const Scene *scene, double duration)
{
    if (scene->settings.has_playback || scene->settings.integrator != CAROM_EXACT ||
        (duration >= EVERYDAY.low && duration <= EVERYDAY.high))
        return scene->settings.playback;
    return time_round_up(clamp(duration / USUAL_SECONDS / 2, CAROM_SMALLEST, CAROM_LARGEST));
}

/* The bounds of the balls that stay near the walls and links. Empty unless some others leave. */
static Rect reach_of_balls_that_stay(const Preview *preview, const Scene *scene)
{
    Rect near = preview->apparatus;
    Rect reach = RECT_OF_NOTHING;
    bool has_any_left = false;
    rect_take_in_rect(&near, near, 2 * preview->size);
    for (size_t i = 0; i < scene->ball_count && i < MOST_FOLLOWED; i++) {
        const bool stays = rect_holds(near, preview->paths[i].latest);
        has_any_left |= !stays;
        if (stays)
            rect_take_in_rect(&reach, preview->paths[i].reach, 0);
    }
    const bool has_apparatus = scene->links.count + scene->shape_counts[SHAPE_SEGMENT] > 0;
    return has_any_left && has_apparatus ? reach : RECT_OF_NOTHING;
}

/* Looks ahead, and sets the playback and the duration. */
static void find_pace(Preview *preview, const Model *model, Framing *framing)
{
    const Scene *scene = &model->scene;
    if (scene->ball_count > MOST_FOLLOWED) {
        framing->playback = playback_for(scene, duration_for_crowd(model, preview->size));
        framing->duration = 10 * framing->playback;
        run(preview, model, framing->playback / 8, framing->is_open ? 2.5 * framing->playback : 0);
        return;
    }
    const Interval scales = first_time_scales(model, preview->size);
    /* With the view settled, a scene that starts at an everyday pace needs no closer look. */
    if (!framing->is_open && scales.low >= EVERYDAY.low / 10 && scales.high <= EVERYDAY.high / 6)
        return;
    const double change = model_next_change(model) - model_time(model);
    run(preview, model, scales.low / 16,
        greater(3000 * scales.high, change < INFINITY ? 10 * change : 0));
    framing->duration = duration_of_action(preview, scene);
    framing->playback = playback_for(scene, framing->duration);
    framing->duration = lesser(framing->duration, EVERYDAY.high * framing->playback);
    if (preview->is_coasting && scene->walls.count == 0)
        framing->duration = greater(framing->duration, 3 * framing->playback);
}

Framing preview_framing(const Model *model, double duration)
{
    const Scene *scene = &model->scene;
    Framing framing = {scene->settings.playback, 10 * scene->settings.playback,
                       bounds_of_balls(model), false};
    framing.is_open = !take_in_walls(&framing.view, scene) && !scene_has_view(scene);
    take_in_fixed_points(&framing.view, model);
    if (scene_has_view(scene))
        framing.view = scene->settings.view;
    else if (framing.view.low.x > framing.view.high.x)
        framing.view = (Rect){{-8, -4.5}, {8, 4.5}};
    if (scene->ball_count == 0 || (scene->settings.has_playback && !framing.is_open))
        return framing;

    const double size = greater(rect_size(framing.view).x, rect_size(framing.view).y);
    const Vec balls = rect_size(bounds_of_balls(model));
    Preview preview = {framing.view, size > 0 ? size : 1,
                       .has_fixtures = scene->walls.count + scene->links.count > 0 ||
                                       !vec_equal(balls, rect_size(framing.view))};
    rect_take_in_rect(&preview.apparatus, framing.view, 0.1 * size);
    find_pace(&preview, model, &framing);
    if (framing.is_open) {
        const Rect staying = reach_of_balls_that_stay(&preview, scene);
        framing.is_open = staying.low.x > staying.high.x;
        const Checkpoint *end = checkpoint_at(&preview, duration > 0 ? duration : framing.duration);
        rect_take_in_rect(&framing.view, framing.is_open ? end->reach : staying, 0);
        const double extent = greater(rect_size(framing.view).x, rect_size(framing.view).y);
        rect_take_in_rect(&framing.view, framing.view, extent > 0 ? 0.04 * extent : 1);
    }
    return framing;
}

/* Rounding errors, relative to the scale of the scene: for one ball, and for a sum over all. */
static const double NOISE = 1e-12;
static const double SUM_NOISE = 1e-14;

enum { MOST_PREVIEWED = 100 };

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

double scales_arrow(const Scales *scales, ArrowKind kind, double largest)
{
    static const double SHARES[ARROW_KINDS] = {1, 0.8, 0.7, 1.1};
    /* A speed that is only an estimate may be passed by a little. */
    const double sizes[ARROW_KINDS] = {
        greater(scales->speed, largest / 1.5), greater(scales->momentum, largest / 1.5),
        greater(scales->acceleration, largest), greater(scales->force, largest)};
    return sizes[kind] > 0 ? SHARES[kind] * scales->arrow / sizes[kind] : 0;
}

/* There are two passes. The first has no view, and finds the largest vector of each kind. The
 * second finds how far the arrows of the balls in view reach at that scale. */
static void take_in_vector(Scales *scales, const Rect *view, ArrowKind kind, CaromBall ball,
                           Vec vector)
{
    double *const largest[] = {&scales->speed, &scales->momentum, &scales->acceleration,
                               &scales->force};
    const double size = carom_length(vector);
    const double length = size * scales_arrow(scales, kind, size);
    if (!view)
        *largest[kind] = greater(*largest[kind], size);
    else if (rect_holds(*view, ball.position) && length > 1e-3 * scales->arrow)
        rect_take_in(&scales->reach[kind],
                     carom_add_scaled(ball.position, vector, (ball.radius + length) / size), 0);
}

static void take_in_vectors(Scales *scales, const Rect *view, const CaromWorld *world)
{
    for (size_t i = 0; i < carom_world_link_count(world); i++) {
        const CaromRod rod = carom_world_rod(world, i);
        if (rod.mass > 0 ||
            !(vec_equal(rod.pivot, rod.ends[0]) || vec_equal(rod.pivot, rod.ends[1])))
            take_in_vector(scales, view, ARROW_FORCE, (CaromBall){.position = rod.pivot},
                           rod.pivot_force);
    }
    for (size_t i = 0; i < carom_world_ball_count(world); i++) {
        const CaromBall ball = carom_world_ball(world, i);
        CaromForce forces[8];
        const size_t count = carom_world_forces(world, i, forces, COUNT_OF(forces));
        take_in_vector(scales, view, ARROW_VELOCITY, ball, ball.velocity);
        take_in_vector(scales, view, ARROW_MOMENTUM, ball, carom_scale(ball.velocity, ball.mass));
        take_in_vector(scales, view, ARROW_ACCELERATION, ball, ball.acceleration);
        for (size_t f = 0; f < count && f < COUNT_OF(forces); f++)
            take_in_vector(scales, view, ARROW_FORCE, ball, forces[f].force);
    }
}

/* Runs a copy of the world, as far as a small budget goes. */
static void take_in_action(Scales *scales, const Rect *view, const CaromWorld *world,
                           double duration)
{
    enum { SAMPLES = 60 };
    CaromWorld *copy = NULL;
    if (carom_world_clone(world, &copy) != CAROM_OK)
        return;
    uint64_t work = 0;
    for (int i = 0; i <= SAMPLES && work < MOST_WORK; i++) {
        carom_world_advance(copy, carom_world_time(world) + duration * i / SAMPLES, MOST_WORK / 20);
        work += carom_world_work(copy);
        take_in_vectors(scales, view, copy);
    }
    carom_world_destroy(copy);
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
        take_in_action(&scales, NULL, world, duration);
    if (scales.speed == 0) /* all at rest: go by what would cross the view in a few seconds */
        scales.speed = scales.momentum = scales.arrow / framing->playback;
    for (ArrowKind kind = 0; kind < ARROW_KINDS; kind++)
        scales.reach[kind] = RECT_OF_NOTHING;
    if (scene->ball_count <= FEW_BODIES)
        take_in_action(&scales, &view, world, duration);
    return scales;
}

double scales_noise(const Scales *scales, const char *unit)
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
            return units[i].noise;
    return 0;
}

Vec tidy_vector(Vec vector, double usual_size)
{
    const double noise = NOISE * greater(usual_size, manhattan_length(vector));
    return (Vec){zero_if_below(vector.x, noise), zero_if_below(vector.y, noise)};
}
