/* From a scene to a world: all of it at the start, or one object later on. */
#ifndef SCENE_MODEL_BUILD_H
#define SCENE_MODEL_BUILD_H

#include "scene/data/indices.h"
#include "scene/data/walls.h"

#include <carom/changes.h>

/* Builds and starts a world, for a scene that has been indexed afresh. If the start refuses it, it
 * is still there, to be asked for its problems. The caller destroys it in any case. */
CaromStatus scene_build(const Scene *scene, CaromWorld **world);

CaromBallDef build_ball_def(const Scene *scene, const SceneBall *ball);

CaromWallDef build_wall_def(const SceneWall *wall);

CaromLinkDef build_link_def(const SceneLink *link);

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

/* Its balls, and any that its formulas name, must be in the world. */
CaromStatus build_set_forces(const Scene *scene, const SceneBall *ball, CaromWorld *world);

#endif
