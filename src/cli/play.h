/* The commands that run in the terminal: playing a scene, and watching a teacher. */
#ifndef CLI_PLAY_H
#define CLI_PLAY_H

#include "cli/options.h"
#include "scene/model/model.h"

/* Takes the model over. The report's warning, if it has one, is shown on the screen. */
ExitStatus play_in_terminal(Model *model, const Options *options, const Report *report);

#endif
