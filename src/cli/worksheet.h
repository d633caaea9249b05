/* A lesson's questions and their key, as one HTML page to print. */
#ifndef CLI_WORKSHEET_H
#define CLI_WORKSHEET_H

#include "cli/options.h"
#include "scene/model/model.h"

/* Takes the model over. */
ExitStatus worksheet_make(Model *model, const Options *options);

#endif
