#include "scene/scene.h"

#include <string.h>

#define EACH_ARRAY(DO, scene)                                                                      \
    DO((scene)->notes);                                                                            \
    DO((scene)->balls);                                                                            \
    DO((scene)->fills);                                                                            \
    DO((scene)->walls);                                                                            \
    DO((scene)->points);                                                                           \
    DO((scene)->pieces);                                                                           \
    DO((scene)->strings)

Scene scene_empty(void)
{
    const CaromWorldDef world = carom_world_def();
    const CaromBallDef ball = carom_ball_def();
    return (Scene){.settings = {.restitution = ball.restitution,
                                .friction = ball.friction,
                                .dt = world.dt,
                                .playback = 1,
                                .seed = world.seed,
                                .integrator = world.integrator}};
}

void scene_free(Scene *scene)
{
    EACH_ARRAY(ARRAY_FREE, scene);
    *scene = scene_empty();
}

bool scene_copy(const Scene *scene, Scene *copy)
{
    *copy = *scene;
    bool copied = true;
#define UNSHARE(array) copied &= ARRAY_UNSHARE(array)
    EACH_ARRAY(UNSHARE, copy);
    if (!copied)
        scene_free(copy);
    return copied;
}

size_t scene_bytes(const Scene *scene)
{
    size_t bytes = sizeof *scene;
#define ADD_BYTES(array) bytes += ARRAY_BYTES(array)
    EACH_ARRAY(ADD_BYTES, scene);
    return bytes;
}

SceneBall scene_default_ball(void)
{
    const CaromBallDef ball = carom_ball_def();
    return (SceneBall){.radius = ball.radius,
                       .mass = ball.mass,
                       .restitution = SCENE_UNSET,
                       .friction = SCENE_UNSET};
}

SceneWall scene_default_wall(ObjectKind kind)
{
    return (SceneWall){.kind = kind,
                       .radius = carom_ball_def().radius,
                       .restitution = SCENE_UNSET,
                       .friction = SCENE_UNSET,
                       .until = INFINITY};
}

bool scene_add_string(Scene *scene, const char *text, size_t length, StringId *id)
{
    const size_t start = scene->strings.count > 0 ? scene->strings.count : 1;
    if (!ARRAY_RESIZE(scene->strings, start + length + 1))
        return false;
    scene->strings.items[0] = scene->strings.items[start + length] = '\0';
    memcpy(&scene->strings.items[start], text, length);
    *id = (StringId)start;
    return true;
}

bool scene_add_ball(Scene *scene, SceneBall ball, const SceneFill *fill)
{
    if (fill && !ARRAY_PUSH(scene->fills, *fill))
        return false;
    ball.first = (uint32_t)scene->ball_count;
    ball.fill = fill ? (uint32_t)scene->fills.count : 0;
    if (!ARRAY_PUSH(scene->balls, ball))
        return false;
    scene->ball_count += fill ? (size_t)fill->count : 1;
    scene->named_count += !fill && ball.label.name != 0;
    return true;
}

static void number_wall(Scene *scene, SceneWall *wall)
{
    wall->segments_before = (uint32_t)scene->segment_count;
    wall->pegs_before = (uint32_t)scene->peg_count;
    for (size_t i = 0; i < wall->piece_count; i++) {
        const CaromKind kind = shape_kind(wall_piece(scene, wall, i)->shape);
        scene->segment_count += kind == CAROM_WALL;
        scene->peg_count += kind == CAROM_PEG;
    }
}

bool scene_add_wall(Scene *scene, SceneWall wall)
{
    wall.first_point = (uint32_t)scene->points.count - wall.point_count;
    wall.first_piece = (uint32_t)scene->pieces.count;
    const Geometry geometry = {wall.point_count > 0 ? &scene->points.items[wall.first_point] : NULL,
                               wall.point_count, wall.centre, wall.radius};
    if (!OBJECTS[wall.kind].outline(geometry, &scene->pieces))
        return false;
    wall.piece_count = (uint32_t)scene->pieces.count - wall.first_piece;
    if (!ARRAY_PUSH(scene->walls, wall))
        return false;
    number_wall(scene, &scene->walls.items[scene->walls.count - 1]);
    return true;
}

void scene_remove_ball(Scene *scene, size_t ball)
{
    scene->named_count -= scene->balls.items[ball].label.name != 0;
    scene->ball_count = --scene->balls.count;
    for (size_t i = ball; i < scene->balls.count; i++) {
        scene->balls.items[i] = scene->balls.items[i + 1];
        scene->balls.items[i].first--;
    }
}

void scene_remove_wall(Scene *scene, size_t wall)
{
    scene->walls.count--;
    scene->segment_count = scene->peg_count = 0;
    for (size_t i = 0; i < scene->walls.count; i++) {
        scene->walls.items[i] = scene->walls.items[i + (i >= wall)];
        number_wall(scene, &scene->walls.items[i]);
    }
}

static size_t first_index(const Scene *scene, CaromKind kind, size_t entry)
{
    if (kind == CAROM_BALL)
        return scene->balls.items[entry].first;
    const SceneWall *wall = &scene->walls.items[entry];
    return kind == CAROM_WALL ? wall->segments_before : wall->pegs_before;
}

/* The last entry that starts at or before the index. */
static size_t find_entry(const Scene *scene, CaromKind kind, size_t index)
{
    size_t low = 0;
    size_t high = kind == CAROM_BALL ? scene->balls.count : scene->walls.count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (first_index(scene, kind, middle) <= index)
            low = middle;
        else
            high = middle;
    }
    return low;
}

const SceneBall *scene_ball(const Scene *scene, size_t ball)
{
    return &scene->balls.items[scene->fills.count > 0 ? find_entry(scene, CAROM_BALL, ball) : ball];
}

Label scene_label(const Scene *scene, CaromKind kind, size_t index)
{
    if (kind == CAROM_BALL)
        return scene_ball(scene, index)->label;
    return scene->walls.items[find_entry(scene, kind, index)].label;
}
