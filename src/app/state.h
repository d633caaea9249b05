/* The inside of the app, shared by its files. */
#ifndef APP_STATE_H
#define APP_STATE_H

#include "app/app.h"
#include "app/player.h"
#include "app/prompt.h"
#include "render/camera.h"
#include "render/panels.h"

/* Who gets the keys. */
typedef enum {
    UI_WATCHING,
    UI_HELP,
    UI_LESSONS,
    UI_PROMPT,
    UI_QUESTION,
    UI_MOVING,
    UI_THROWING
} UiMode;

/* The part of the world on view. */
typedef struct {
    Rect home; /* what fits the scene */
    Vec centre;
    double zoom;
    bool follows;
    Camera camera; /* as last drawn */
} View;

/* The start of a stepped world, run on the exact engine. */
typedef struct {
    CaromWorld *world;
    SharedScene *source;
    bool is_ready;
} Twin;

typedef struct {
    bool active, throws, has_moved;
    Vec grip; /* from the pointer to the ball's centre */
    Vec pointer;
} Drag;

struct App {
    AppSetup setup;
    Line source; /* the file or lesson now open; empty for standard input */
    bool source_is_lesson;
    Player player;
    Twin twin;

    View view;
    ShowSet shown;
    Show panel_priority[PANEL_COUNT];
    Plotted plotted;
    ArrowScales arrows;
    size_t selected;
    bool hides_outcome, hides_notes;
    bool has_own_glyphs;
    Glyphs glyphs; /* as last drawn, or as chosen */
    bool has_unicode;

    UiMode mode;
    size_t menu_position; /* the lesson under the cursor, or the first column of the help */
    Prompt prompt;
    Line question;
    void (*on_yes)(App *app);
    Drag drag;
    Line message;
    double message_age; /* in seconds of play */

    bool has_unsaved_edits, has_quit;
};

static inline const Scene *app_scene(const App *app)
{
    return moment_scene(&app->player.shown);
}

/* Replaces the scene. Takes the model over; on failure the old scene stays. */
bool app_open(App *app, Model *model);

#endif
