/* Lists the readouts that expressions use, so that a model can follow them from its start. */
#ifndef SCENE_EXPRESSIONS_READOUTS_H
#define SCENE_EXPRESSIONS_READOUTS_H

#include "scene/data/scene.h"

/* Replaces an expression's terms from `first` on by one that reads their summary. False, having
 * reported why, past the limits. */
bool readouts_wrap(const Cursor *at, Summary summary, size_t first, Expression *expression);

/* If the last term is a ball's distance or work, makes it the integral that it stands for. */
bool readouts_expand(const Cursor *at, Expression *expression);

InferredDimension readouts_kind(Summary summary, InferredDimension kind);

#endif
