#include "scene/capture.h"

#include "base/number.h"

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
    double *impulses = calloc(scene->walls.count + walls_piece_count(scene) + 1, sizeof *impulses);
    if (!impulses)
        return NULL;
    double *on_pegs = impulses + scene->walls.count;
    double *on_walls = on_pegs + scene->piece_counts[NUMBERING_PEGS];
    carom_world_impulses(world, CAROM_WALL, on_walls);
    carom_world_impulses(world, CAROM_PEG, on_pegs);
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        impulses[w] = wall->earlier_impulse;
        for (size_t i = 0; i < wall->piece_count; i++) {
            const Piece *piece = wall_piece(scene, wall, i);
            impulses[w] +=
                (piece->shape == SHAPE_DISC ? on_pegs
                                            : on_walls)[wall_piece_index(scene, wall, piece)];
        }
    }
    return impulses;
}

static bool capture_walls(const Scene *scene, const CaromWorld *world, Scene *state)
{
    double *impulses = scene_impulses(scene, world);
    bool captured = impulses != NULL;
    for (size_t i = 0; i < scene->walls.count && captured; i++) {
        SceneWall *wall = &state->walls.items[i];
        wall->earlier_impulse = impulses[i];
        if (!wall_moves(wall))
            continue;
        const CaromMover now = wall_motion(&scene->walls.items[i], world);
        for (size_t p = wall->first_point; p < wall->first_point + wall->point_count; p++)
            state->points.items[p] = carom_add(state->points.items[p], now.displacement);
        wall->centre =
            wall->point_count == 0 ? carom_add(wall->centre, now.displacement) : wall->centre;
        wall->velocity = now.velocity;
        wall->acceleration = now.halted_at < INFINITY ? (Vec){0, 0} : wall->acceleration;
        wall->halted_at = now.halted_at;
        captured = walls_reshape(state, i);
    }
    free(impulses);
    return captured;
}

static bool capture_balls(const Scene *scene, const CaromWorld *world, Scene *state)
{
    if (!ARRAY_RESIZE(state->balls, scene->ball_count))
        return false;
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

static Reference reference_to(const Scene *scene, CaromKind kind, size_t index)
{
    if (kind == CAROM_BALL)
        return (Reference){OBJECT_BALL, (uint32_t)scene_ball_number(scene, index)};
    const SceneWall *wall = scene_wall(scene, kind, index);
    return (Reference){wall->kind, wall->label.number};
}

/* A rod needs nothing, as it keeps the distance that it finds. In a pile a string may be a little
 * stretched, and keeps that. */
static bool capture_links(const Scene *scene, const CaromWorld *world, Scene *state)
{
    for (size_t i = 0; i < carom_world_link_count(world); i++) {
        const CaromLink now = carom_world_link(world, i);
        if (i >= scene->links.count) {
            SceneLink join = link_default(OBJECT_JOIN);
            join.ends[0] = reference_to(scene, CAROM_BALL, now.ends[0]);
            join.ends[1] = reference_to(scene, now.other_kind, now.ends[1]);
            if (!ARRAY_PUSH(state->links, join))
                return false;
        } else if (now.kind != CAROM_ROD && now.kind != CAROM_JOIN) {
            const bool is_stretched =
                now.kind == CAROM_STRING && now.length > now.natural_length * (1 + 1e-9);
            state->links.items[i].length = is_stretched ? now.length : now.natural_length;
        }
    }
    return true;
}

bool scene_capture(const Scene *scene, const CaromWorld *world, Scene *state)
{
    Scene rest = *scene;
    rest.balls.count = rest.named_count = 0;
    if (!scene_copy(&rest, state) || !capture_walls(scene, world, state) ||
        !capture_balls(scene, world, state) || !capture_links(scene, world, state)) {
        scene_free(state);
        return false;
    }
    state->settings.time = scene_state_time(scene, world);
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
