/* The record command: it plays a scene, or gives its lesson, in front of a film. */
#ifndef CLI_RECORDING_H
#define CLI_RECORDING_H

#include "cli/options.h"
#include "scene/model/model.h"

/* Takes the model over. */
ExitStatus recording_make(Model *model, const Options *options);

#endif
