/* The inside of the app, shared by its files. */
#ifndef APP_STATE_STATE_H
#define APP_STATE_STATE_H

#include "app/history/player.h"
#include "app/history/sweep.h"
#include "app/history/timeline.h"
#include "app/state/following.h"
#include "app/state/input.h"
#include "app/state/lesson.h"
#include "app/state/prompt_state.h"
#include "app/state/setup.h"
#include "render/state/state.h"

/* Who gets the keys. */
typedef enum {
    UI_NORMAL,
    UI_HELP,
    UI_LESSONS,
    UI_PROMPT,
    UI_CONFIRMING,
    UI_CHOOSING,
    UI_MOVING,
    UI_THROWING
} UiMode;

/* The scene under the cursor of the lesson menu. */
typedef struct {
    const Lesson *lesson;
    Model model; /* empty if it has errors */
    Rect view;
} Preview;

typedef struct {
    bool active, throws, has_moved;
    bool slides; /* a slider, and holds no ball */
    bool scrubs; /* the time bar, and holds no ball */
    bool builds; /* it was pressed on empty space, at `grip` */
    Vec grip;    /* from the pointer to the ball's centre */
    Vec pointer;
} Grab;

/* How the screen is divided between the text, the panels and the stage. */
typedef struct {
    bool has_text_beside, has_panels_under;
    int text, panels; /* the columns or the rows that each takes */
} Division;

/* The one division that suits every step of the lesson, on the present display. */
typedef struct {
    bool is_made, fits;
    Division division;
    ShowSet shown; /* in any step */
} Plan;

struct App {
    Display display;
    AppSetup setup;
    bool (*check)(const Model *model, Report *report); /* app_check, which is in a later layer */
    Line source;          /* the file or lesson now open; empty for standard input */
    const Lesson *lesson; /* that is open, or NULL */
    Line file;            /* that reopening reads, unless it is a lesson; or empty */
    Player player;
    ExactRun reference;

    Trace earlier; /* of the run before a parameter was changed */
    Sweep sweep;
    Question solve;
    Guide guide;
    Quiz quiz;
    PollList polls;
    Following following;
    size_t scenes_opened;

    Framing framing;
    Plan plan;
    View view;
    Showing showing;
    Show sole_panel; /* of a figure; or SHOW_COUNT */
    Scales scales;
    size_t selected;
    size_t slider;      /* the parameter in hand */
    size_t slider_edit; /* the serial of the edit that it last made */
    bool has_own_glyphs;
    Glyphs own_glyphs;

    UiMode mode;
    int help_column; /* the first on view */
    size_t lesson_cursor, choice_cursor;
    Preview preview;
    Prompt prompt;
    Line question;
    void (*on_yes)(App *app);
    Grab grab;
    Line message;
    Line refusal;       /* the bare reason why the last edit was refused, until the next message */
    double message_age; /* in seconds of play */

    double halts_told;   /* the time of the last wall that was said to have halted */
    uint64_t saved_hash; /* of what was last saved in the scene's own file, or 0 */
    size_t saved_edit;   /* the serial of the last edit that the file has */
    bool is_approximate; /* the motion, as the user has been told */
    bool is_building;    /* a new scene, so that edits hold from the start */
    bool is_solving;
    bool has_shown_measurements;
    bool accepts_recovery; /* the reply to the offer of unsaved work */
    bool is_pasting, is_blank;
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
    return app->player.paused || app->mode != UI_NORMAL;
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

static inline const char *app_title(const App *app)
{
    const char *title = scene_string(app_scene(app), app_scene(app)->settings.title);
    if (*title)
        return title;
    return app->source.text[0] ? app->source.text : "Carom";
}

static inline Step app_step(const App *app, size_t number)
{
    return script_step(app->player.timeline.script, number);
}

/* Whether the present step waits for a prediction. */
static inline bool app_is_asking(const App *app)
{
    const Step step = app_step(app, app->guide.step);
    return !app->guide.is_busy && step_asks(&step);
}

/* The student's, for a step. */
static inline Prediction *app_prediction(const App *app, size_t step)
{
    return &app->quiz.predictions.items[step];
}

/* The teacher's poll that is taking answers, or NULL. */
Poll *app_current_poll(const App *app);
/* Its number, which a watcher knows too; or 0. */
uint64_t app_poll_number(const App *app);
/* Of the present step's question, or else of the one that it reveals. */
Results app_results(const App *app);

/* Whether the arrow keys move sliders, and not the view. */
static inline bool app_has_sliders(const App *app)
{
    return is_shown(app->showing.shown, SHOW_SLIDERS) && app_scene(app)->parameters.count > 0;
}

/* What the picture and the panels are drawn from, without the totals. */
RenderState app_render_state(const App *app);

/* Shows a message until the next key, or for a few seconds of play. */
void app_say(App *app, Line message);
/* Says why what was typed at a prompt is not taken. */
void app_reject(App *app, const Report *report);

#define NO_MEMORY "Memory has run out."
#define NO_PARAMETERS "This scene has no parameters. A line like 'let k = 1' makes one."

/* Replaces the scene. Takes the model over; on failure the old scene stays. */
bool app_open(App *app, Model *model);
/* The selected ball's number, or 0. Unlike its index, that lasts when other balls go. */
size_t app_selected_number(const App *app);
/* Selects none if there is no such ball at present. */
void app_select_number(App *app, size_t number);
/* Shows what the scene says that the plot should. */
void app_reset_plot(App *app);
/* Fits the view to so many seconds of a model's motion, or with 0 to all of its action. */
void app_fit_view_to(App *app, const Model *model, double duration);

static inline void app_fit_view(App *app)
{
    app_fit_view_to(app, &app->player.shown, 0);
}

/* Gives a scale to the kinds of arrow that had none, as after a first force is added. */
void app_complete_scales(App *app);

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

#endif
