#include "scene/model.h"

#include "base/degrees.h"
#include "base/number.h"

static CaromStatus add_balls(const Scene *scene, const SceneBall *ball, CaromWorld *world)
{
    CaromFillDef def = carom_fill_def();
    def.ball.position = ball->position;
    def.ball.velocity = ball->velocity;
    def.ball.acceleration = ball->acceleration;
    def.ball.radius = ball->radius;
    def.ball.mass = ball->mass;
    def.ball.restitution =
        ball->restitution == SCENE_UNSET ? scene->settings.restitution : ball->restitution;
    def.ball.friction = ball->friction == SCENE_UNSET ? scene->settings.friction : ball->friction;
    def.ball.ghost = ball->ghost;
    if (ball->fill == 0)
        return carom_world_add_ball(world, &def.ball);
    const SceneFill *fill = &scene->fills.items[ball->fill - 1];
    def.corner = fill->area.low;
    def.opposite = fill->area.high;
    def.count = (size_t)fill->count;
    if (isnan(fill->angle))
        def.speed = fill->speed;
    else
        def.ball.velocity = carom_add(ball->velocity, degrees_vector(fill->speed, fill->angle));
    return carom_world_add_fill(world, &def);
}

static CaromStatus add_wall(const Scene *scene, const SceneWall *wall, CaromWorld *world)
{
    CaromWallDef def = carom_wall_def();
    def.restitution = wall->restitution;
    def.friction = wall->friction;
    def.until = wall->until;
    CaromStatus status = CAROM_OK;
    for (size_t i = 0; i < wall->piece_count && status == CAROM_OK; i++) {
        const Piece *piece = wall_piece(scene, wall, i);
        switch (piece->shape) {
        case SHAPE_SEGMENT:
            status = carom_world_add_wall(world, (Vec[]){piece->start, piece->end}, 2, &def);
            break;
        case SHAPE_DISC:
            status = carom_world_add_peg(world, piece->start, piece->radius, &def);
            break;
        }
    }
    return status;
}

CaromStatus scene_build(const Scene *scene, CaromWorld **world)
{
    const Settings *settings = &scene->settings;
    CaromWorldDef def = carom_world_def();
    def.gravity = settings->gravity;
    def.time = settings->time;
    def.dt = settings->dt;
    def.seed = settings->seed;
    def.integrator = settings->integrator;
    def.allow_overlap = settings->allow_overlap;
    CaromStatus status = carom_world_create(&def, world);
    for (size_t i = 0; i < scene->balls.count && status == CAROM_OK; i++)
        status = add_balls(scene, &scene->balls.items[i], *world);
    for (size_t i = 0; i < scene->walls.count && status == CAROM_OK; i++)
        status = add_wall(scene, &scene->walls.items[i], *world);
    return status == CAROM_OK ? carom_world_start(*world) : status;
}

CaromStatus scene_resume(const Scene *state, CaromWorld **world)
{
    Scene lenient = *state;
    lenient.settings.allow_overlap = true;
    return scene_build(&lenient, world);
}

double scene_state_time(const Scene *scene, const CaromWorld *world)
{
    const Settings *settings = &scene->settings;
    const double time = carom_world_time(world);
    if (settings->integrator == CAROM_EXACT)
        return time;
    const double frames = floor((time - settings->time) / settings->dt + 1e-9);
    return lesser(number_tidy(settings->time + frames * settings->dt), time);
}

double *scene_impulses(const Scene *scene, const CaromWorld *world)
{
    double *impulses =
        calloc(scene->walls.count + scene->segment_count + scene->peg_count + 1, sizeof *impulses);
    if (!impulses)
        return NULL;
    double *on_segments = impulses + scene->walls.count;
    double *on_pegs = on_segments + scene->segment_count;
    carom_world_impulses(world, CAROM_WALL, on_segments);
    carom_world_impulses(world, CAROM_PEG, on_pegs);
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        impulses[w] = wall->earlier_impulse;
        for (size_t i = 0; i < wall->piece_count; i++)
            impulses[w] += shape_kind(wall_piece(scene, wall, i)->shape) == CAROM_PEG
                               ? *on_pegs++
                               : *on_segments++;
    }
    return impulses;
}

bool scene_capture(const Scene *scene, const CaromWorld *world, Scene *state)
{
    Scene rest = *scene;
    rest.balls.count = rest.named_count = 0;
    double *impulses = scene_impulses(scene, world);
    if (!scene_copy(&rest, state) || !impulses || !ARRAY_RESIZE(state->balls, scene->ball_count)) {
        scene_free(state);
        free(impulses);
        return false;
    }
    for (size_t i = 0; i < scene->walls.count; i++)
        state->walls.items[i].earlier_impulse = impulses[i];
    free(impulses);
    state->settings.time = scene_state_time(scene, world);
    for (size_t i = 0; i < scene->ball_count; i++) {
        const CaromBall now = carom_world_ball(world, i);
        SceneBall *ball = &state->balls.items[i];
        *ball = *scene_ball(scene, i);
        ball->position = now.position;
        ball->velocity = now.velocity;
        ball->label.number += (uint32_t)i - ball->first;
        ball->first = (uint32_t)i;
        ball->fill = 0;
        state->named_count += ball->label.name != 0;
    }
    return true;
}

CaromStatus scene_allow_own_overlaps(Scene *state)
{
    CaromWorld *world = NULL;
    const CaromStatus status = scene_build(state, &world);
    carom_world_destroy(world);
    state->settings.allow_overlap |= status == CAROM_OVERLAP;
    return status == CAROM_OVERLAP ? CAROM_OK : status;
}

const char *scene_state_refusal(CaromStatus status)
{
    return status == CAROM_INVALID ? "one of its numbers has passed the limit of 1e40"
                                   : carom_status_text(status);
}

bool model_start(Script *script, Model *model)
{
    *model = (Model){.scene = scene_share(&script->start), .script = script};
    script->users++;
    if (scene_build(&model->scene, &model->world) == CAROM_OK)
        return true;
    model_free(model);
    return false;
}

bool model_clone(const Model *model, Model *copy)
{
    *copy = *model;
    copy->scene = scene_share(&model->scene);
    copy->script->users++;
    if (carom_world_clone(model->world, &copy->world) == CAROM_OK)
        return true;
    model_free(copy);
    return false;
}

CaromTotals model_totals(const Model *model)
{
    CaromTotals totals = carom_world_totals(model->world);
    totals.lost += model->carried.lost;
    totals.wall_impulse += model->carried.wall_impulse;
    totals.impacts += model->carried.impacts;
    return totals;
}

void model_free(Model *model)
{
    scene_free(&model->scene);
    carom_world_destroy(model->world);
    script_release(model->script);
    *model = (Model){0};
}
