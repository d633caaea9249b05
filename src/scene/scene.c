#include "scene/scene.h"

#include <string.h>

#define EACH_ARRAY(DO, scene)                                                                      \
    DO((scene)->notes);                                                                            \
    DO((scene)->balls);                                                                            \
    DO((scene)->fills);                                                                            \
    DO((scene)->walls);                                                                            \
    DO((scene)->links);                                                                            \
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
                                .static_friction = SCENE_UNSET,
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
                       .friction = SCENE_UNSET,
                       .static_friction = SCENE_UNSET};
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

void scene_remove_balls(Scene *scene, size_t entry, size_t count)
{
    scene->balls.count -= count;
    scene->ball_count = scene->named_count = 0;
    for (size_t i = 0; i < scene->balls.count; i++) {
        scene->balls.items[i] = scene->balls.items[i < entry ? i : i + count];
        count_balls(scene, &scene->balls.items[i]);
    }
}

/* This and the next find the last entry that starts at or before an index. */
size_t scene_entry(const Scene *scene, size_t ball)
{
    if (scene->balls.count == scene->ball_count)
        return ball;
    size_t low = 0;
    for (size_t high = scene->balls.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(scene->balls.items[middle].first <= ball ? &low : &high) = middle;
    }
    return low;
}

const SceneWall *scene_wall(const Scene *scene, CaromKind kind, size_t index)
{
    const size_t segments = scene->piece_counts[NUMBERING_SEGMENTS];
    Numbering numbering = kind == CAROM_PEG ? NUMBERING_PEGS : NUMBERING_SEGMENTS;
    if (numbering == NUMBERING_SEGMENTS && index >= segments) {
        numbering = NUMBERING_ARCS;
        index -= segments;
    }
    size_t low = 0;
    for (size_t high = scene->walls.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(scene->walls.items[middle].before[numbering] <= index ? &low : &high) = middle;
    }
    return &scene->walls.items[low];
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
