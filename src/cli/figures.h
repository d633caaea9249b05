/* draw and record: the frames of an app as text, as an SVG or as an asciicast. */
#ifndef CLI_FIGURES_H
#define CLI_FIGURES_H

#include "cli/options.h"
#include "scene/model/model.h"

/* Takes the model over. */
ExitStatus still_draw(Model *model, const Options *options);

/* Takes the model over. */
ExitStatus recording_make(Model *model, const Options *options);

#endif
