#include "scene/model/capture.h"

#include "base/number.h"
#include "scene/data/options.h"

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
    const size_t pegs = carom_world_fixture_count(world, CAROM_PEG);
    double *impulses =
        calloc(scene->walls.count + pegs + carom_world_fixture_count(world, CAROM_WALL) + 1,
               sizeof *impulses);
    if (!impulses)
        return NULL;
    double *on_pegs = impulses + scene->walls.count;
    double *on_walls = on_pegs + pegs;
    carom_world_impulses(world, CAROM_WALL, on_walls);
    carom_world_impulses(world, CAROM_PEG, on_pegs);
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        impulses[w] = wall->earlier_impulse;
        for (size_t i = 0; i < wall->piece_count; i++) {
            const Piece *piece = wall_piece(scene, wall, i);
            impulses[w] += (piece->shape == SHAPE_DISC ? on_pegs : on_walls)[piece->index];
        }
    }
    return impulses;
}

void scene_catch_up_walls(Scene *scene, const CaromWorld *world)
{
    for (size_t w = 0; w < scene->walls.count && scene->mover_count > 0; w++) {
        SceneWall *wall = &scene->walls.items[w];
        if (wall->def.mover == 0)
            continue;
        const CaromMover now = wall_motion(wall, world);
        for (size_t i = wall->first_point; i < wall->first_point + wall->point_count; i++)
            scene->points.items[i] = carom_add(scene->points.items[i], now.displacement);
        for (size_t i = wall->first_piece; i < wall->first_piece + wall->piece_count; i++)
            scene->pieces.items[i] = piece_moved(scene->pieces.items[i], now.displacement);
        wall->centre =
            wall->point_count == 0 ? carom_add(wall->centre, now.displacement) : wall->centre;
        wall->moved = carom_world_mover(world, wall->def.mover - 1).displacement;
        wall->motion.velocity = now.velocity;
        if (now.halted_at < INFINITY) {
            wall->motion.acceleration = (Vec){0, 0};
            wall->velocity_formula = wall->acceleration_formula = 0;
        }
    }
}

void scene_catch_up_ball(SceneBall *ball, const CaromWorld *world)
{
    const CaromBall now = carom_world_ball(world, ball->index);
    ball->def.position = now.position;
    ball->def.velocity = now.velocity;
    if (now.radius == 0)
        ball->def.side = carom_world_ball_def(world, ball->index).side;
}

static bool capture_balls(const CaromWorld *world, Scene *state)
{
    if (scene_split_balls(state, (Range){0, state->ball_count}) == SIZE_MAX)
        return false;
    for (size_t i = 0; i < state->balls.count; i++) {
        SceneBall *ball = &state->balls.items[i];
        const CaromBall now = carom_world_ball(world, ball->index);
        scene_catch_up_ball(ball, world);
        ball->def.is_seated = now.is_seated;
        ball->def.is_asleep = now.is_asleep;
        ball->fill = 0;
    }
    scene_count_balls(state);
    return true;
}

static Reference reference_to(const Scene *scene, CaromKind kind, size_t index)
{
    return kind == CAROM_BALL
               ? (Reference){OBJECT_BALL,
                             (uint32_t)scene_ball_number(scene, ball_in_scene(scene, index))}
               : label_id(&scene_wall(scene, kind, index)->label);
}

/* A rod needs nothing, as it keeps the distance that it finds. In a pile a string may be a little
 * stretched, and keeps that. The scene's links are in the world's order, less the joins that have
 * come about by themselves. */
static bool capture_links(const Scene *scene, const CaromWorld *world, Scene *state)
{
    size_t known = 0;
    for (size_t i = 0; i < carom_world_link_count(world); i++) {
        const CaromLink now = carom_world_link(world, i);
        if (known < scene->links.count && scene->links.items[known].index == i) {
            SceneLink *link = &state->links.items[known++];
            const bool is_stretched = now.kind == CAROM_STRING && link->def.stiffness == 0 &&
                                      now.length > now.natural_length * (1 + 1e-9);
            if (now.kind != CAROM_ROD && now.kind != CAROM_JOIN)
                link->def.length = is_stretched ? now.length : now.natural_length;
        } else if (now.kind == CAROM_JOIN && now.ends[0] != CAROM_FIXED_POINT) {
            SceneLink join = draft_for(OBJECT_JOIN).link;
            join.first_anchor = (uint32_t)state->anchors.count;
            join.anchor_count = 2;
            if (!ARRAY_PUSH(state->anchors,
                            (Anchor){.object = reference_to(scene, CAROM_BALL, now.ends[0])}) ||
                !ARRAY_PUSH(state->anchors,
                            (Anchor){.object = reference_to(scene, now.other_kind, now.ends[1])}) ||
                !ARRAY_PUSH(state->links, join))
                return false;
        }
    }
    return true;
}

bool scene_capture(const Scene *scene, const CaromWorld *world, Scene *state)
{
    if (!scene_copy(scene, state) || !capture_balls(world, state) ||
        !capture_links(scene, world, state)) {
        scene_free(state);
        return false;
    }
    scene_catch_up_walls(state, world);
    state->settings.time = scene_state_time(scene, world);
    if (scene_index_afresh(state))
        return true;
    scene_free(state);
    return false;
}

CaromStatus scene_settle_state(Scene *state)
{
    Settings *settings = &state->settings;
    CaromWorld *world = NULL;
    settings->exact_touching = false;
    CaromStatus status = scene_build(state, &world);
    if (status == CAROM_OVERLAP && !settings->allow_overlap) {
        settings->allow_overlap = true;
        carom_world_destroy(world);
        status = scene_build(state, &world);
    }
    for (size_t i = 0; i < state->balls.count && status == CAROM_OK; i++)
        settings->exact_touching |=
            carom_world_ball(world, i).is_seated && !state->balls.items[i].def.is_seated;
    for (size_t i = 0; i < state->balls.count; i++)
        state->balls.items[i].def.is_seated &= settings->exact_touching;
    carom_world_destroy(world);
    return status;
}
