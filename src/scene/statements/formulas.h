/* Stores the values that are formulas rather than constants, and finds the balls that they name. */
#ifndef SCENE_STATEMENTS_FORMULAS_H
#define SCENE_STATEMENTS_FORMULAS_H

#include "scene/data/names.h"

/* There is one part for a number, and there are two for a vector. */
bool formulas_are_constant(const Expression *parts, size_t count);
/* The cursor is where they were read. False, having reported it, if there is no room. */
bool formulas_keep(const Cursor *at, const Expression *parts, size_t count, Scene *scene,
                   FormulaId *id);

/* Whether a term from this one on names a ball that was yet to be read. */
bool formulas_look_ahead(const Scene *scene, size_t first_term);
/* Finds those balls, for the terms that came from the line at the cursor. */
void formulas_resolve(Cursor line, Range terms, Scene *scene);

/* The entry of a ball whose force names one of these balls, and is not among them; or NULL. */
const SceneBall *formulas_reader_of(const Scene *scene, Range balls);

#endif
