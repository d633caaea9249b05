/* Lists the readouts that expressions use, so that a model can follow them from its start. */
#ifndef SCENE_EXPRESSIONS_READOUTS_H
#define SCENE_EXPRESSIONS_READOUTS_H

#include "scene/data/scene.h"

/* Gives the term that reads the summary of these terms. False, having reported why, past the
 * limits. */
bool readouts_add(const Cursor *at, Summary summary, const Term *terms, size_t count,
                  Term *readout);

/* If the term is a ball's distance or work, makes it the integral that it stands for. */
bool readouts_expand(const Cursor *at, Term *term);

InferredDimension readouts_kind(Summary summary, InferredDimension kind);

#endif
