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
/* Tells it how much real time has gone by since the last call. */
void app_pass_time(App *app, double seconds);
/* Sets a time to advance to while paused. */
void app_run_to(App *app, double time);
/* Does about a millisecond of whatever is due, and returns whether there is more. */
bool app_work(App *app);
/* Shows a warning about the scene. */
void app_warn(App *app, uint32_t line, const char *text);

/* Until it is told otherwise, it takes the screen to be 80x24 and ASCII. */
void app_set_display(App *app, Display display);
/* Tells it that the user has seen what it drew, so that slow work may start. */
void app_was_seen(App *app);

/* Hurries to the end of a step of the lesson. False, having reported why, if an action fails or it
 * takes too many calls of app_work. */
bool app_go_to_step(App *app, size_t step, size_t most_slices, Report *report);
/* From now on it draws that panel and nothing else. */
void app_show_alone(App *app, Show panel);

/* Of a guided lesson. */
typedef struct {
    size_t step, step_count;
    bool is_busy;   /* with the step's actions */
    bool is_asking; /* a prompt or the like waits for a key */
} Progress;

/* `text`, unless NULL, gets what the step says. */
Progress app_progress(const App *app, Buffer *text);

bool app_has_quit(const App *app);
/* Whether the user has picked a glyph set by key. */
bool app_has_own_glyphs(const App *app);
/* The scene's seconds that pass in a real one: its own rate, or else one that suits its motion. */
double app_playback(const App *app);

#endif
