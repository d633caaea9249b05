/* The state of the interactive program. */
#ifndef APP_STATE_APP_STATE_H
#define APP_STATE_APP_STATE_H

#include "app/history/player.h"
#include "app/state/input.h"
#include "app/state/polls.h"
#include "app/state/setup.h"
#include "render/state/state.h"
#include "scene/lab/fit.h"
#include "scene/lab/lab.h"
#include "scene/questions/question.h"

#define MOST_ZOOM 1e9

/* The part of the world on view. */
typedef struct {
    Rect home;  /* what fits the scene */
    Vec centre; /* unless it follows the selected ball */
    double zoom;
    bool follows;
} View;

/* What is switched on or selected. A checkpoint restores it, and a teacher shares it. */
typedef struct {
    size_t selected; /* a ball's number, which unlike its index never changes; or 0 */
    ShowSet shown;
    Show panel_priority[SHOW_COUNT];
    Plotted plotted;
    bool plots_recent;
    bool fills_screen; /* with the graph last asked for */
    bool hides_outcome, hides_notes;
    bool shows_answers; /* of the class */
    bool compares;      /* with the earlier run */
    bool wait_failed;   /* what the step waits for never happens, so its text is not shown */
    Line readout;       /* the expression shown in large digits, if any */
} Showing;

/* The moment at which a step's actions ended, and so the one at which the next step starts. */
typedef struct {
    bool is_known, is_paused;
    Bookmark bookmark;
    size_t selected; /* a ball's number */
} StepEnd;

/* A state to come back to: that in which a step was left, or that before several edits. */
typedef struct {
    EditList edits;
    Bookmark bookmark;
    StepEnd end;
    View view;
    Showing showing;
    Trace earlier;
    int speed;
} Checkpoint;

/* The progress through the steps of a lesson. */
typedef struct {
    size_t step;                   /* from 1, or 0 before the first */
    ARRAY(Checkpoint) checkpoints; /* of each step that has been left; none in a watcher */
    size_t next_line;              /* the first of the step's lines that is still to be done */
    bool is_busy;                  /* doing the step's actions */
    bool skips_playing;            /* the actions jump to their moments instead of playing */
    bool has_failed;               /* an action was refused, and the message says why */
    StepEnd step_end;
} Guide;

/* The student's answer to a step's question. */
typedef struct {
    bool is_given;
    double value;  /* the index of a choice, or a guess in the question's unit */
    uint64_t poll; /* the number of the poll that it answers, or 0 */
    double truth;  /* the true value of a guess once revealed, or NAN */
    Buffer asked;  /* the step's text, with the values that it had when the step was left */
} Prediction;

/* The search for the moment at which the present step's goal is met. */
typedef struct {
    size_t step, edits_version; /* it starts again when either changes */
    Search search;              /* its model is empty once it is over */
    double met_at;              /* or INFINITY */
} GoalSearch;

/* All that a teacher shares but the scene and its edits. */
typedef struct {
    double version; /* of the format; 0 if that cannot be read */
    double stamp;   /* the wall-clock time at which it was written */
    Bookmark bookmark;
    double stop_at;
    int speed;
    bool is_playing, has_ended, is_busy;
    size_t step, slider;
    uint64_t lesson;     /* a hash of the text of the steps */
    uint64_t scene;      /* an id that stays the same from step to step */
    uint64_t first_poll; /* also serves as the id of the class */
    uint64_t poll;       /* of this step, or 0 */
    bool is_collecting;  /* that poll is open */
    bool account_is_shared;
    size_t answered;
    Results results; /* empty unless they are on show */
    View view;
    Showing showing;
    Line source;
} SharedState;

typedef enum {
    TEACHER_AWAITED,
    TEACHER_PRESENT,
    TEACHER_SILENT,
    TEACHER_GONE,
    TEACHER_UNREADABLE
} Presence;

/* In the last two cases the teacher does not have the answer. */
typedef enum { ANSWER_NONE, ANSWER_COUNTED, ANSWER_UNCOUNTED, ANSWER_LATE } AnswerStatus;

/* The last answer that the student gave to a poll. */
typedef struct {
    uint64_t poll;
    Ballot ballot; /* its time is 0 until it is sent */
    AnswerStatus status;
} Answer;

/* What a student who watches knows of the teacher. */
typedef struct {
    SharedState shared;
    uint64_t text_hash, edits_hash; /* of what is loaded; text_hash is 0 to force a load */
    uint64_t lesson, scene;         /* the ids of what is loaded */
    Bookmark last_target;           /* the paused moment that it last jumped to */
    Answer answer;
    Presence presence;
    Line error;       /* why the teacher is unreadable */
    bool is_detached; /* the student has stopped following */
    bool needs_file;  /* the shared file must be read again, even if unchanged */
    bool is_stuck;    /* the scene stops with an error before the teacher's time */
} Following;

/* The runs behind a plot against a parameter. They are done between frames. */
typedef struct {
    Question question;
    bool is_busy;
    uint64_t edits_hash; /* of the edits that affect the results; 0 before it starts */
} Sweep;

/* The runs that compare the scene with its measurements. */
typedef struct {
    DataTable table; /* it is read once, when the scene is opened */
    Lab lab;
    Experiment experiment;
    LabRun run;
    bool is_busy, was_shown;
    size_t edits_version; /* that the run was started with, or 0 */
} LabWork;

typedef enum { SOLVING_NOTHING, SOLVING_GOALS, SOLVING_FIT } Solving;

/* The exact motion, beside that of a stepped integrator. */
typedef struct {
    Model model;
    size_t edits_version; /* that it was started with */
    bool is_ready;        /* it has got to the time shown */
} ExactRun;

/* Acts on a prompt's answer. To refuse it, a handler says or reports why and returns false. */
typedef bool PromptHandler(App *app, const char *text, Report *report);

/* A row of the list above a prompt. */
typedef struct {
    Line name, help;
    const char *other_words; /* extra search terms, or NULL */
} Choice;

typedef ARRAY(Choice) ChoiceList;

typedef struct {
    Line label;
    ChoiceList choices; /* Enter answers with the one chosen, or if none matches, with the text */
    size_t choice;      /* among those that match */
    bool takes_lines;   /* a paste may have several */
    bool takes_several; /* choices may be joined by semicolons */
    const char *const *alternatives; /* the two captions that Tab switches between, or NULL */
    bool is_switched;                /* to the second of those */
    PromptHandler *answer;
    char text[EDIT_MOST_TEXT];
    size_t cursor;         /* in bytes */
    bool has_overflowed;   /* so that some text was lost */
    Line other_suggestion; /* for the other alternative; or empty */
    bool is_suggestion;    /* the text is selected, so typing replaces it */
    int argument;          /* of the action that asked */
    bool numbers_walls, shows_axes;
} Prompt;

/* The mode decides which function handles the keys. */
typedef enum {
    UI_NORMAL,
    UI_HELP,
    UI_LESSONS,
    UI_PROMPT,
    UI_CONFIRMING,
    UI_CHOOSING,
    UI_MOVING,
    UI_THROWING,
    UI_MODES
} UiMode;

/* The scene under the cursor of the lesson menu. */
typedef struct {
    const Lesson *lesson;
    Model model; /* empty if it has errors */
    Rect view;
} Preview;

typedef enum { DRAG_NONE, DRAG_BALL, DRAG_THROW, DRAG_SLIDER, DRAG_TIME, DRAG_BUILD } DragKind;

/* What the mouse is dragging. */
typedef struct {
    DragKind kind;
    bool carries_ball; /* once it has moved */
    Vec grip;          /* from the pointer to the ball's centre; or where building began */
    Vec pointer;       /* in the world */
} Drag;

/* How the screen is split between the text, the panels and the picture. */
typedef struct {
    bool has_text_beside, has_panels_under;
    int text, panels; /* the columns or the rows that each takes */
    double scale;     /* of the picture; 0 if they do not all fit */
} Split;

/* The one split that suits every step of the lesson, on the present display. */
typedef struct {
    bool is_made;
    Split split;
    ShowSet shown; /* in any step */
} LessonLayout;

struct App {
    Display display;
    AppSetup setup;
    Line source;          /* the file or lesson now open; empty for standard input */
    const Lesson *lesson; /* that is open, or NULL */
    size_t scenes_opened;
    uint64_t saved_hash; /* of what was last saved in the scene's own file, or 0 */
    size_t saved_edit;   /* the serial number of the last edit that was saved */
    bool is_building;    /* it is a new scene, whose edits hold from the start */

    Player player;
    ExactRun exact;
    Trace earlier; /* of the run before a parameter was changed */
    Sweep sweep;
    LabWork lab_work;
    Solving solving;
    Question solve;
    Fit fit;

    Guide guide;
    ARRAY(Prediction) predictions; /* by the number of the step, so the first is unused */
    GoalSearch goal;
    PollList polls;
    Following following;

    Framing framing;
    LessonLayout lesson_layout;
    View view;
    Showing showing;
    Show sole_panel; /* the only thing that a figure shows, or SHOW_COUNT */
    Scales scales;
    size_t slider;      /* the parameter that the keys move */
    size_t slider_edit; /* the version of the edits after it last moved, or 0 */
    bool has_own_glyphs;
    Glyphs own_glyphs;

    UiMode mode;
    size_t
        cursor; /* the lesson or the choice that is marked, or the first column of help on view */
    Preview preview;
    Prompt prompt;
    Line question;
    void (*on_yes)(App *app);
    Drag drag;
    Line message;
    Line refusal;          /* why the last edit was refused; the next message clears it */
    double message_age;    /* in seconds of play */
    double last_halt_time; /* of the last halted wall that the user was told of */
    bool is_approximate;   /* the user has been told that the motion is approximate */
    bool is_pasting, is_blank, has_quit;
};

static inline const Model *app_model(const App *app)
{
    return &app->player.shown;
}

static inline const Scene *app_scene(const App *app)
{
    return &app->player.shown.scene;
}

static inline const CaromWorld *app_world(const App *app)
{
    return app->player.shown.world;
}

static inline double app_time(const App *app)
{
    return model_time(&app->player.shown);
}

static inline double app_start(const App *app)
{
    return timeline_start(&app->player.timeline);
}

static inline const EditList *app_edits(const App *app)
{
    return &app->player.timeline.edits;
}

/* The index of the selected ball, or NO_BALL. */
static inline size_t app_selected(const App *app)
{
    return ball_index(app_scene(app), app->showing.selected);
}

static inline Script *app_script(const App *app)
{
    return app->player.timeline.script;
}

/* The script as it was opened, with no edits. */
static inline const Script *app_original(const App *app)
{
    return app->player.timeline.original.script;
}

static inline bool app_is_playing(const App *app)
{
    return !app->player.paused && app->mode == UI_NORMAL;
}

static inline bool app_is_following(const App *app)
{
    return app->setup.watches && !app->following.is_detached;
}

/* Whether the arrow keys move or throw the selected ball. */
static inline bool app_is_grabbing(const App *app)
{
    return app->mode == UI_MOVING || app->mode == UI_THROWING;
}

static inline Glyphs app_glyphs(const App *app)
{
    return app->has_own_glyphs ? app->own_glyphs : app->display.glyphs;
}

static inline bool app_has_unsaved_edits(const App *app)
{
    return timeline_last_serial(&app->player.timeline) != app->saved_edit;
}

/* Whether the arrow keys move sliders, and not the view. */
static inline bool app_has_sliders(const App *app)
{
    return is_shown(app->showing.shown, SHOW_SLIDERS) && app_scene(app)->parameters.count > 0;
}

static inline const Measurements *app_measurements(const App *app)
{
    return &app->lab_work.lab.measurements;
}

static inline Step app_step(const App *app, size_t number)
{
    return script_step(app_script(app), number);
}

/* One of the lines that a Step refers to. */
static inline const Statement *app_line(const App *app, size_t index)
{
    return app_script(app)->lesson_lines.items[index];
}

static inline Prediction *app_prediction(const App *app, size_t step)
{
    return &app->predictions.items[step];
}

/* The menu has the teacher's own lessons, and then those that are built in. */
static inline size_t app_lesson_count(const App *app)
{
    return app->setup.own_lesson_count + LESSON_COUNT;
}

const Lesson *app_lesson(const App *app, size_t index);
const char *app_title(const App *app);

/* Replaces the scene, and takes the model over. */
void app_open(App *app, Model *model);
/* Frees all that belongs to the scene, but for the predictions. */
void app_close(App *app);
void app_forget_predictions(App *app);

Checkpoint checkpoint_of(const App *app);
void checkpoint_free(Checkpoint *checkpoint);

/* These show a message until the next key, or for a few seconds of play. */
void app_tell(App *app, Line message);
#define say(app, ...) app_tell(app, line_of(__VA_ARGS__))
/* The same, but it evaluates to false. */
#define refuse(app, ...) (say(app, __VA_ARGS__), false)

/* Selects a ball by its index, or none with NO_BALL. */
void app_select(App *app, size_t ball);
/* Whether the user has selected a ball other than the one that the step did. */
bool app_has_own_selection(const App *app);

/* Switches an overlay or a panel on, and gives it the highest priority. */
void app_show(App *app, Show show);
/* Plots what the scene's own plot line asks for. */
void app_reset_plot(App *app);
/* Fits the view to so many seconds of a model's motion, or with 0 to all of its action. */
void app_fit_view(App *app, const Model *model, double duration);
/* What the picture and the panels are drawn from, without the totals. */
RenderState app_render_state(const App *app);

/* Whether the present step waits for a prediction. */
bool app_is_asking(const App *app);
/* The teacher's poll that is taking answers, or NULL. */
Poll *app_current_poll(const App *app);
/* The number of that poll, or 0. It works in a watcher too. */
uint64_t app_poll_number(const App *app);
/* The class's answers to this step's question, or else to the one that this step reveals. */
Results app_results(const App *app);

#endif
