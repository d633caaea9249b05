#include "scene/model.h"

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
    def.speed = fill->speed;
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

bool scene_capture(const Scene *scene, const CaromWorld *world, Scene *state)
{
    Scene rest = *scene;
    rest.balls.count = rest.fills.count = rest.named_count = 0;
    if (!scene_copy(&rest, state) || !ARRAY_RESIZE(state->balls, scene->ball_count)) {
        scene_free(state);
        return false;
    }
    state->settings.time = scene_state_time(scene, world);
    for (size_t i = 0; i < scene->ball_count; i++) {
        const CaromBall now = carom_world_ball(world, i);
        SceneBall *ball = &state->balls.items[i];
        *ball = *scene_ball(scene, i);
        ball->position = now.position;
        ball->velocity = now.velocity;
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

void model_free(Model *model)
{
    scene_free(&model->scene);
    carom_world_destroy(model->world);
    model->world = NULL;
}
