/* The interactive program without its terminal: input and elapsed time go in, and a screen comes
 * out. */
#ifndef APP_APP_H
#define APP_APP_H

#include "app/input.h"
#include "app/storage.h"
#include "render/screen.h"
#include "scene/model.h"

typedef struct App App;

/* The pointers must outlast the app. */
typedef struct {
    const Storage *storage; /* NULL in a kiosk */
    const char *source;     /* the scene's file or lesson; NULL if it came from standard input */
    bool source_is_lesson;
    const char *overrides; /* applied again when the file is reloaded */
    size_t history_bytes;
    bool paused;
} AppSetup;

/* What the terminal offers at present. */
typedef struct {
    Glyphs glyphs;         /* unless the user has chosen others */
    bool has_unicode;      /* so that there are others to choose */
    const char *link_note; /* for the status line, or NULL */
} Display;

/* Takes the model over. NULL when memory runs out. */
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
/* Shows a message until the next key, or for a few seconds of play. */
void app_say(App *app, Line message);

/* Draws on a blank screen of any size. */
void app_draw(App *app, Screen *screen, const Display *display);

bool app_is_paused(const App *app);
bool app_has_quit(const App *app);
/* Whether the user has picked a glyph set by key. */
bool app_has_own_glyphs(const App *app);
const CaromWorld *app_world(const App *app);

/* The row that has the status line, on a screen of this height. */
static inline int app_status_row(int height)
{
    return height >= 6 ? height - 2 : height - 1;
}

#endif
