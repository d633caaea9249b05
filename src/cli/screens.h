/* What the commands that show the app's screen have in common. */
#ifndef CLI_SCREENS_H
#define CLI_SCREENS_H

#include "app/app.h"
#include "cli/runner.h"
#include "scene/model/model.h"

/* Takes the model over. NULL when memory runs out. */
App *screens_create_app(Model *model, const Options *options);
/* The app does the advancing, so that it collects its trails on the way. False, having said why, if
 * it cannot get there. */
bool screens_advance(App *app, Runner *runner, double time);

/* To the end of the step that the options name. False, having said why, if it cannot. */
bool screens_go_to_step(App *app, const Options *options);

#endif
