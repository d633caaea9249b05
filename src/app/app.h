/* The interactive program without its terminal: input and elapsed time go in, and a screen comes
 * out. */
#ifndef APP_APP_H
#define APP_APP_H

#include "app/state/step_text.h"
#include "app/ui/ui.h"

/* Takes the model over. */
App *app_create(Model *model, const AppSetup *setup);
/* Accepts NULL. */
void app_destroy(App *app);

void app_input(App *app, Input input);
/* Tells the app how much real time has gone by since the last call. */
void app_pass_time(App *app, double seconds);
/* Does about a millisecond of whatever is due, and returns whether there is more. */
bool app_work(App *app);

/* The default is 80x24 in ASCII. */
void app_set_display(App *app, Display display);
/* Call it once a frame is on the screen. Slow work waits for that, so that its message is seen. */
void app_was_seen(App *app);

/* Skips to the end of a step of the lesson. False, having reported why, if an action fails or it
 * takes too many calls of app_work. */
bool app_go_to_step(App *app, size_t step, size_t most_slices, Report *report);
/* Draws only this panel from now on. */
void app_show_alone(App *app, Show panel);

#endif
