/* The draw command: one screen, as text or as an SVG figure. */
#ifndef CLI_STILL_H
#define CLI_STILL_H

#include "cli/options.h"
#include "scene/model/model.h"

/* Takes the model over. */
ExitStatus still_draw(Model *model, const Options *options);

#endif
