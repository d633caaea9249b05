/* Makes an app for the command line, and plays it in a terminal or takes it to a moment. */
#ifndef CLI_PLAY_H
#define CLI_PLAY_H

#include "app/app.h"
#include "cli/options.h"
#include "cli/runner.h"
#include "scene/model/model.h"

/* Takes the model over. NULL when memory runs out. */
App *screens_create_app(Model *model, const Options *options);
/* The app does the advancing, so that it collects its trails on the way. False, having said why, if
 * it cannot get there. */
bool screens_advance(App *app, Runner *runner, double time);

/* To the end of the step that the options name. False, having said why, if it cannot. */
bool screens_go_to_step(App *app, const Options *options);

/* Takes the model over. The report's warning, if it has one, is shown on the screen. */
ExitStatus play_in_terminal(Model *model, const Options *options, const Report *report);

#endif
