/* A scene indexes the balls and the pieces that are there in order, and so does a world at its
 * start. After a change a world's indices have gaps, and each object remembers its own. */
#ifndef SCENE_DATA_INDICES_H
#define SCENE_DATA_INDICES_H

#include "scene/data/scene.h"

/* For a world that is about to be built from it. */
void scene_index_afresh(Scene *scene);

/* From the scene's index of a ball to the world's. SIZE_MAX past the last ball. */
static inline size_t index_in_world(const Scene *scene, size_t ball)
{
    if (ball >= scene->ball_count || scene->ball_numbers.count == 0)
        return ball < scene->ball_count ? ball : SIZE_MAX;
    const SceneBall *entry = scene_ball(scene, ball);
    return entry->in_world + ball - entry->first;
}

/* From the world's index of anything that is there to the scene's. */
size_t index_in_scene(const Scene *scene, CaromKind kind, size_t index);

/* Call it before the first ball is added to the world or taken from it, and again for each entry
 * that is added. False when memory runs out. */
bool scene_note_numbers(Scene *scene, const SceneBall *added);

/* The ball with this index in the scene, as it is in the world. All zero past the last. */
static inline CaromBall scene_read_ball(const Scene *scene, const CaromWorld *world, size_t ball)
{
    return carom_world_ball(world, index_in_world(scene, ball));
}

#endif
