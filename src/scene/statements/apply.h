/* What a statement does to a scene: adds, changes or removes an object, or makes a setting. */
#ifndef SCENE_STATEMENTS_APPLY_H
#define SCENE_STATEMENTS_APPLY_H

#include "scene/model/model.h"

/* At the start of a scene a placement has to wait, since its wall may stand further down the file,
 * or be changed there. Meanwhile its ball is where the lines so far put it, or else at NAN. */
typedef ARRAY(Placement) Placements;

/* With no list, it is made at once. */
void placements_add(Placements *placements, Placement placement, Scene *scene, Report *report);
/* Puts the ball back where it was given. */
void placements_cancel(Placements *placements, Reference ball, Scene *scene);
/* It sees to the corners between the scene's walls too, and frees the list. */
void placements_make(Placements *placements, Scene *scene, Report *report);

/* NAN for what is no ball, or has no place yet. */
Vec ball_start(const Scene *scene, Reference ball);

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
