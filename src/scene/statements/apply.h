/* What a statement does to a scene: adds, changes or removes an object, or makes a setting. */
#ifndef SCENE_STATEMENTS_APPLY_H
#define SCENE_STATEMENTS_APPLY_H

#include "scene/model/model.h"

/* on=NAME sets a ball on a wall or a rod, and inside=NAME a fill within one. That has to wait,
 * since the wall may stand further down the file, or be changed there. */
typedef struct {
    Reference object, wall;
    double distance; /* along the wall; NAN for the nearest place */
    WallSide side;
    uint32_t line;
} Placement;

typedef ARRAY(Placement) Placements;

void placement_make(const Placement *placement, Scene *scene, Report *report);
/* For the start of a scene. It sees to the corners between its walls too, and frees the list. */
void placements_make(Placements *placements, Scene *scene, Report *report);

/* Where a ball will start, as far as the lines so far tell; or else NAN. */
Vec placement_start(const Placements *placements, Scene *scene, Reference ball);

/* The index of the standing wall or peg whose surface is nearest, or SIZE_MAX if there is none. */
size_t placement_nearest_wall(const Scene *scene, const CaromWorld *world, Vec point);

typedef struct {
    Scene *scene;
    const Model *present;   /* that quantities are read from; NULL if it is only being tried */
    Placements *placements; /* gains those that must wait for the walls; NULL to make them now */
    Report *report;
} Target;

typedef struct {
    Reference object;
    bool needs_room;   /* it is new, or has moved or grown */
    bool needs_places; /* it is one ball of a fill that is yet to be placed, so nothing was done */
} Outcome;

/* Its names must have been checked, apart from those in formulas. Other kinds of statement do
 * nothing. After an error the scene is fit only for finding more. A mark points to its statement.
 */
Outcome statement_apply(const Statement *statement, Target target);

/* Checks its names first. Returns whether it was made. */
bool statement_try(const Statement *statement, Target target, Outcome *outcome);

#endif
