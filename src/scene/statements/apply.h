/* What a statement does to a scene: adds, changes or removes an object, or makes a setting. */
#ifndef SCENE_STATEMENTS_APPLY_H
#define SCENE_STATEMENTS_APPLY_H

#include "scene/model/model.h"
#include "scene/statements/placement.h"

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
