/* Text with expressions in braces, which show their present values. */
#ifndef RENDER_STATE_BRACES_H
#define RENDER_STATE_BRACES_H

#include "render/state/scales.h"
#include "scene/model/model.h"

/* Adds the rest of the cursor's line. */
void braces_fill(Cursor cursor, const Model *model, const Scales *scales, Buffer *text);

/* With rounding taken for 0. */
double braces_value(const Expression *expression, const Model *model, const Scales *scales);

#endif
