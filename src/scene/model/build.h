/* From a scene to a world: the whole of it at the start, or one object later on. */
#ifndef SCENE_MODEL_BUILD_H
#define SCENE_MODEL_BUILD_H

#include "scene/data/statement.h"
#include "scene/data/walls.h"

#include <carom/changes.h>

/* Gives its objects the indices that a new world will. */
void scene_index_afresh(Scene *scene);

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

/* Why the engine would not start a scene or change it, apart from overlaps and fills that do not
 * fit. `world` may be NULL. The error has the line of the object at fault, unless `spot` has one.
 */
void report_refusal(const Scene *scene, const CaromWorld *world, CaromStatus status, Spot spot,
                    Report *report);

/* The normal impulse so far on the scene's wall with this index. */
double scene_impulse_on(const Scene *scene, const CaromWorld *world, size_t index);

/* The time of the state that the world shows: for a stepped one, that of its last whole frame. */
double scene_state_time(const Scene *scene, const CaromWorld *world);

#endif
