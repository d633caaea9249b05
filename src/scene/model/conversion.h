/* From a scene to a world, and back. */
#ifndef SCENE_MODEL_CONVERSION_H
#define SCENE_MODEL_CONVERSION_H

#include "base/line.h"
#include "scene/data/scene.h"
#include "scene/data/walls.h"

#include <carom/changes.h>

/* A world is built whole at the start, or given one object later on. */

/* Gives its objects the indices that a new world will. */
bool scene_index_afresh(Scene *scene);

/* Builds and starts a world, for a scene that has been indexed afresh. If it is refused, the world
 * is still there, to be asked for its problems. The caller destroys it in any case. */
CaromStatus scene_build(const Scene *scene, CaromWorld **world);

CaromBallDef build_ball_def(const Scene *scene, const SceneBall *ball);
/* Its balls, and any that its formulas name, must be in the world. */
CaromStatus build_set_forces(const Scene *scene, const SceneBall *ball, CaromWorld *world);

/* Each of these puts something into a world, and gives its index there. */
CaromStatus build_insert_balls(const Scene *scene, const SceneBall *ball, CaromWorld *world,
                               size_t *index);
CaromStatus build_insert_piece(const SceneWall *wall, const Piece *piece, CaromWorld *world,
                               size_t *index);
CaromStatus build_insert_link(const Scene *scene, const SceneLink *link, CaromWorld *world,
                              size_t *index);

/* With no index to give, these two change the one that the world already has. */
CaromStatus build_mover(const Scene *scene, const SceneWall *wall, CaromWorld *world,
                        size_t *index);
CaromStatus build_field(const Scene *scene, const SceneField *field, CaromWorld *world,
                        size_t *index);

/* The line of the scene's formula that has stopped the world, or 0. */
uint32_t build_faulty_line(const Scene *scene, CaromWorld *world);

/* Puts into words why the engine would not start a scene or change it, apart from overlaps and
 * fills that do not fit. */

typedef struct {
    Line reason;
    uint32_t line; /* of the object at fault, or 0 */
} Refusal;

/* `world` is what scene_build left, and may be NULL. */
Refusal refusal_of(const Scene *scene, const CaromWorld *world, CaromStatus status);

/* From a running world back to a scene. */

/* The normal impulse so far on each of the scene's walls, which the caller frees. */
double *scene_impulses(const Scene *scene, const CaromWorld *world);

/* The world's present state as a scene of its own, with its fills written out. */
bool scene_capture(const Scene *scene, const CaromWorld *world, Scene *state);

/* For an entry of one ball. */
void scene_catch_up_ball(SceneBall *ball, const CaromWorld *world);

/* Brings the scene's moving walls to where the world has them. */
void scene_catch_up_walls(Scene *scene, const CaromWorld *world);

/* Gives a captured state the settings that it needs to open as it is, and no others. */
CaromStatus scene_settle_state(Scene *state);

/* The time of the state that the world shows: for a stepped one, that of its last whole frame. */
double scene_state_time(const Scene *scene, const CaromWorld *world);

#endif
