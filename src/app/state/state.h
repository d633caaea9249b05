/* The inside of the app, shared by its files. */
#ifndef APP_STATE_STATE_H
#define APP_STATE_STATE_H

#include "app/history/bookmark.h"
#include "app/history/player.h"
#include "app/state/input.h"
#include "app/state/setup.h"
#include "render/subject.h"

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
    Rect home;  /* what fits the scene */
    Vec centre; /* unless it follows the selected ball */
    double zoom;
    bool follows;
} View;

/* What is switched on. */
typedef struct {
    ShowSet shown;
    Show panel_priority[SHOW_COUNT];
    Plotted plotted;
    bool plots_recent;
    bool fills_screen; /* with the graph last asked for */
    bool hides_outcome, hides_notes;
    bool compares;     /* with the earlier run */
    bool lacks_moment; /* that the step waited for, so that its text would be false */
    Line readout;      /* the expression shown in large digits, if any */
} Showing;

/* Where a step's actions left the clock standing, and so where the next step starts. */
typedef struct {
    bool is_known, is_paused;
    Bookmark bookmark;
} StepEnd;

/* How things stood when a step was left. */
typedef struct {
    Bookmark bookmark;
    StepEnd end;
    View view;
    Showing showing;
    Trace earlier;
    size_t selected; /* a ball's number */
    int speed;
} Checkpoint;

/* Where a guided lesson has got to. */
typedef struct {
    size_t step;            /* from 1, or 0 before the first */
    ARRAY(Checkpoint) left; /* one for each step, except in a watcher */
    size_t cue, end;        /* the step's actions that are still to be done */
    bool is_busy;           /* with those */
    bool hurries;           /* through them, without playing */
    size_t reselects;       /* a ball's number, once a step back has arrived */
    StepEnd step_end;
} Guide;

/* All that a teacher shares but the scene and its edits. */
typedef struct {
    double stamp; /* when it was taken, by the calendar's clock */
    double time, stop_at;
    int speed;
    bool is_playing, has_ended, is_busy;
    size_t step, selected, slider;
    size_t impact, impact_ball; /* on the card, and that was asked for: from 1, or 0 for none */
    View view;
    Showing showing;
    Line source;
} Pose;

typedef enum {
    TEACHER_AWAITED,
    TEACHER_PRESENT,
    TEACHER_SILENT,
    TEACHER_GONE,
    TEACHER_UNREADABLE
} Presence;

/* How a watcher stands with the teacher. */
typedef struct {
    Pose pose;
    Buffer scene, edits; /* as last loaded, to be compared with the next */
    Presence presence;
    Line trouble;    /* why the teacher is unreadable */
    bool is_alone;   /* the student has taken over */
    bool is_hungry;  /* for the file, even if that has not changed */
    bool is_stuck;   /* short of the teacher's time, which it cannot reach */
    bool has_sought; /* the impact on the teacher's card */
} Following;

/* The scene under the cursor of the lesson menu. */
typedef struct {
    const Lesson *lesson;
    Model model; /* empty if it has errors */
    Rect view;
} Preview;

/* The start of a stepped world, run on the exact engine. */
typedef struct {
    CaromWorld *world;
    Scene source;
    bool is_ready;
} ExactRun;

typedef struct {
    bool active, throws, has_moved;
    bool slides; /* a slider, and holds no ball */
    bool scrubs; /* the time bar, and holds no ball */
    Vec grip;    /* from the pointer to the ball's centre */
    Vec pointer;
} Grab;

/* Acts on the text. To refuse it, says why and returns false; the prompt then stays open. */
typedef bool Answer(App *app, const char *text);

/* The two ways to take an answer, between which Tab switches. */
typedef struct {
    const char *explanations[2];
} Alternatives;

/* A row of the list above a prompt. */
typedef struct {
    Line name, help;
} Choice;

/* Gives the rows in turn, and false past the last. */
typedef bool Choices(const App *app, size_t index, Choice *choice);

typedef struct {
    const char *label;
    Choices *choices;                 /* or NULL */
    size_t choice;                    /* among those that match */
    bool takes_lines;                 /* from a paste */
    bool takes_several;               /* of them, with semicolons between */
    const Alternatives *alternatives; /* or NULL */
    bool is_switched;
    Answer *answer;
    char text[EDIT_MOST_TEXT];
    size_t cursor;       /* in bytes */
    bool has_overflowed; /* so that some text was lost */
    bool is_suggestion;  /* untouched, so typing replaces it */
    int argument;        /* of the action that asked */
    bool numbers_walls, shows_axes;
} Prompt;

struct App {
    Display display;
    AppSetup setup;
    bool (*check)(const Model *model, Report *report); /* app_check, which is in a later layer */
    Line source;          /* the file or lesson now open; empty for standard input */
    const Lesson *lesson; /* that is open, or NULL */
    Player player;
    ExactRun reference;

    Trace earlier; /* of the run before a parameter was changed */
    Guide guide;
    Following following;
    size_t scenes_opened;

    View view;
    Showing showing;
    Scales scales;
    size_t selected;
    size_t slider;      /* the parameter in hand */
    size_t slider_edit; /* the serial of the edit that it last made */
    bool has_own_glyphs;
    Glyphs own_glyphs;

    UiMode mode;
    size_t lesson_cursor;
    Preview preview;
    int help_column; /* the first on view */
    Prompt prompt;
    Line question;
    void (*on_yes)(App *app);
    Grab grab;
    Line message;
    double message_age; /* in seconds of play */

    double halts_told; /* the time of the last wall that was said to have halted */
    size_t saved_edit; /* the serial of the last edit that the file has */
    bool is_pasting;
    bool has_quit;
};

static inline const Scene *app_scene(const App *app)
{
    return &app->player.shown.scene;
}

static inline const CaromWorld *app_world(const App *app)
{
    return app->player.shown.world;
}

static inline bool app_is_paused(const App *app)
{
    return app->player.paused || app->mode != UI_WATCHING;
}

static inline bool app_is_following(const App *app)
{
    return app->setup.watches && !app->following.is_alone;
}

static inline Glyphs app_glyphs(const App *app)
{
    return app->has_own_glyphs ? app->own_glyphs : app->display.glyphs;
}

static inline bool app_has_unsaved_edits(const App *app)
{
    const Timeline *timeline = &app->player.timeline;
    return timeline_last_serial(timeline) != app->saved_edit;
}

/* Shows a message until the next key, or for a few seconds of play. */
void app_say(App *app, Line message);

/* Replaces the scene. Takes the model over; on failure the old scene stays. */
bool app_open(App *app, Model *model);
/* The selected ball's number, or 0. Unlike its index, that lasts when other balls go. */
size_t app_selected_number(const App *app);
/* Selects none if there is no such ball at present. */
void app_select_number(App *app, size_t number);
/* Shows what the scene says that the plot should. */
void app_reset_plot(App *app);
/* Fits the view to the scene as it now is. */
void app_fit_view(App *app);

/* The menu has the teacher's own lessons, and then those that are built in. */
static inline size_t app_lesson_count(const App *app)
{
    return app->setup.own_lesson_count + LESSON_COUNT;
}

static inline const Lesson *app_lesson(const App *app, size_t index)
{
    const size_t own = app->setup.own_lesson_count;
    return index < own ? &app->setup.own_lessons[index] : &LESSONS[index - own];
}

void checkpoint_free(Checkpoint *checkpoint);
void guide_free(Guide *guide);
void reference_free(ExactRun *reference);

#endif
