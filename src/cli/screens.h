/* The two commands that show the app's screen. Both take the model over, and leave it empty. */
#ifndef CLI_SCREENS_H
#define CLI_SCREENS_H

#include "app/app.h"
#include "cli/runner.h"
#include "scene/model.h"
#include "scene/report.h"

/* In the terminal. The report's warning, if it has one, is shown there. */
ExitStatus screens_play(Model *model, const Options *options, const Report *report);

/* Once, as text on standard output. */
ExitStatus screens_draw(Model *model, const Options *options);

/* Takes the model over. NULL when memory runs out. */
App *screens_create_app(Model *model, const Options *options);
/* The app does the advancing, so that it collects its trails on the way. False, having said why, if
 * it cannot get there. */
bool screens_advance(App *app, Runner *runner, double time);

#endif
