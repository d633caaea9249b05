#include "scene/scene.h"

#include <string.h>

#define EACH_ARRAY(DO, scene)                                                                      \
    DO((scene)->notes);                                                                            \
    DO((scene)->balls);                                                                            \
    DO((scene)->fills);                                                                            \
    DO((scene)->walls);                                                                            \
    DO((scene)->points);                                                                           \
    DO((scene)->pieces);                                                                           \
    DO((scene)->parameters);                                                                       \
    DO((scene)->names);                                                                            \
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
    if (!scene->users || --*scene->users == 0) {
        EACH_ARRAY(ARRAY_FREE, scene);
        free(scene->users);
    }
    *scene = scene_empty();
}

bool scene_copy(const Scene *scene, Scene *copy)
{
    *copy = *scene;
    copy->users = NULL;
    bool copied = true;
#define UNSHARE(array) copied &= ARRAY_UNSHARE(array)
    EACH_ARRAY(UNSHARE, copy);
    if (!copied)
        scene_free(copy);
    return copied;
}

bool scene_make_shareable(Scene *scene)
{
    scene->users = malloc(sizeof *scene->users);
    if (scene->users)
        *scene->users = 1;
    return scene->users != NULL;
}

Scene scene_share(const Scene *scene)
{
    ++*scene->users;
    return *scene;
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

static size_t balls_in(const Scene *scene, const SceneBall *entry)
{
    return entry->fill ? (size_t)scene->fills.items[entry->fill - 1].count : 1;
}

static void count_balls(Scene *scene, SceneBall *entry)
{
    entry->first = (uint32_t)scene->ball_count;
    scene->ball_count += balls_in(scene, entry);
    scene->named_count += !entry->fill && entry->label.name != 0;
}

bool scene_add_ball(Scene *scene, SceneBall ball, const SceneFill *fill)
{
    ball.label.number = scene->last_number[OBJECT_BALL] + 1;
    if (!ARRAY_RESERVE(scene->balls, scene->balls.count + 1) ||
        (fill && !ARRAY_PUSH(scene->fills, *fill)))
        return false;
    ball.fill = fill ? (uint32_t)scene->fills.count : 0;
    if (fill) {
        SceneFill *added = &scene->fills.items[ball.fill - 1];
        added->label = ball.label;
        added->label.number = ++scene->last_number[OBJECT_FILL];
        added->first_number = ball.label.number;
    }
    scene->last_number[OBJECT_BALL] += (uint32_t)balls_in(scene, &ball);
    count_balls(scene, &ball);
    if (balls_in(scene, &ball) > 0)
        scene->balls.items[scene->balls.count++] = ball;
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

static bool outline(const Scene *scene, const SceneWall *wall, PieceList *pieces)
{
    const Vec *points = wall->point_count > 0 ? &scene->points.items[wall->first_point] : NULL;
    return OBJECTS[wall->kind].outline(
        (Geometry){points, wall->point_count, wall->centre, wall->radius}, pieces);
}

bool scene_add_wall(Scene *scene, SceneWall wall)
{
    wall.first_point = (uint32_t)scene->points.count - wall.point_count;
    wall.first_piece = (uint32_t)scene->pieces.count;
    if (!outline(scene, &wall, &scene->pieces))
        return false;
    wall.piece_count = (uint32_t)scene->pieces.count - wall.first_piece;
    wall.label.number = ++scene->last_number[wall.kind];
    if (!ARRAY_PUSH(scene->walls, wall))
        return false;
    number_wall(scene, &scene->walls.items[scene->walls.count - 1]);
    return true;
}

void scene_reshape_wall(Scene *scene, size_t wall)
{
    PieceList in_place = scene->pieces;
    in_place.count = scene->walls.items[wall].first_piece;
    outline(scene, &scene->walls.items[wall], &in_place);
}

void scene_remove_balls(Scene *scene, size_t entry, size_t count)
{
    scene->balls.count -= count;
    scene->ball_count = scene->named_count = 0;
    for (size_t i = 0; i < scene->balls.count; i++) {
        scene->balls.items[i] = scene->balls.items[i < entry ? i : i + count];
        count_balls(scene, &scene->balls.items[i]);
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

size_t scene_entry(const Scene *scene, size_t ball)
{
    return scene->balls.count != scene->ball_count ? find_entry(scene, CAROM_BALL, ball) : ball;
}

const SceneBall *scene_ball(const Scene *scene, size_t ball)
{
    return &scene->balls.items[scene_entry(scene, ball)];
}

size_t scene_ball_number(const Scene *scene, size_t ball)
{
    const SceneBall *entry = scene_ball(scene, ball);
    return entry->label.number + ball - entry->first;
}

size_t scene_ball_from(const Scene *scene, size_t number)
{
    size_t low = 0;
    for (size_t high = scene->ball_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (scene_ball_number(scene, middle) < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Label scene_label(const Scene *scene, CaromKind kind, size_t index)
{
    if (kind == CAROM_BALL)
        return scene_ball(scene, index)->label;
    return scene->walls.items[find_entry(scene, kind, index)].label;
}
