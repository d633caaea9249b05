/* Text with expressions in braces, which show their present values. */
#ifndef RENDER_STATE_BRACES_H
#define RENDER_STATE_BRACES_H

#include "render/state/scales.h"
#include "scene/model/model.h"

/* Adds a statement's text. With no model, a number of the usual width stands in for each value. */
void braces_fill(const Statement *statement, const Model *model, const Scales *scales,
                 Buffer *text);

/* With rounding taken for 0. */
double braces_value(const Expression *expression, const Model *model, const Scales *scales);

#endif
