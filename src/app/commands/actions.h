/* The actions, and what the files that carry them out offer each other. */
#ifndef APP_COMMANDS_ACTIONS_H
#define APP_COMMANDS_ACTIONS_H

#include "app/state/layout.h"
#include "app/state/prompt.h"

typedef void Handler(App *app, int argument);

/* actions.c: the one table of actions. It drives the keyboard, the prompts, the help screen and a
 * lesson's `do` lines, and a test checks the manual against it. */

enum {
    USER_ONLY = 1, /* a `do` line may not run it, since a scene may come from anyone */
    PASSIVE = 2    /* a student can do it and still follow the teacher */
};

/* A row with no handler is only for the help screen, and is a heading if it has no label either.
 * Any other row with no label is a variant of the one before it. A key of 0 is none. */
typedef struct {
    const char *name;
    uint32_t key;
    int argument;
    Handler *run;
    const char *label, *help;
    unsigned flags;
} Action;

extern const Action ACTIONS[];
extern const size_t ACTION_COUNT;

/* These give NULL if there is none. */
const Action *action_named(const char *name);
const Action *action_for(const App *app, uint32_t key);

void ask_lesson(App *app);

/* viewing.c: what is on view, and at what time. Where an action goes two ways, its argument is 1 or
 * -1. */

Handler view_toggle; /* a Show */
Handler view_pan;    /* an arrow key */
Handler view_zoom, view_follow, view_fit, view_ask_frame, view_next_glyphs, view_hide_outcome,
    view_hide_notes, view_blank, view_help;
Handler select_next, select_none, select_ask;
Handler time_pause, time_step, time_find_impact, time_change_speed, time_ask, time_restart;
Handler graph_next_plot, graph_ask_curves, graph_ask_readout, graph_toggle_recent,
    graph_fill_screen;

/* Selects the first ball if none is. False, having said so, if there are no balls. */
bool select_some_ball(App *app);
/* A unit vector, or zero if the key is no arrow. */
Vec arrow_direction(uint32_t key);

/* editing.c: changing the world, to ask "what if?" */

typedef enum {
    ASK_POSITION,
    ASK_VELOCITY,
    ASK_MASS,
    ASK_RADIUS,
    ASK_GRAVITY,
    ASK_RESTITUTION,
    ASK_FRICTION
} ValuePrompt;

Handler edit_ask_value; /* an ValuePrompt */
Handler edit_scale_dt;  /* the power of two */
Handler edit_undo, edit_from_start, edit_delete_ball, edit_ask_wall_to_erase, edit_next_integrator;

/* Pauses and makes the edit, or says why not. It holds from the start if that is asked for, or if
 * the statement cannot be timed. */
bool edit_make(App *app, Edit edit);
/* The same for a prompt's answer, which it also acknowledges. */
bool edit_answer(App *app, Line statement);
/* The same for several lines, which make one edit: all of them, or none. */
bool edit_lines(App *app, const char *text);
/* Opens a prompt whose answer is an edit. */
void edit_ask(App *app, const char *label, const char *suggestion, PromptHandler *answer);
/* Returns to a checkpoint, or says why it cannot. */
bool checkpoint_restore(App *app, const Checkpoint *checkpoint);

/* The name that a statement can use for an object, or for the selected ball. */
Line label_name(const Scene *scene, const Label *label);
Line selected_name(const App *app);
Line point_text(Vec point, int digits);

/* building.c: adding, moving and throwing things, by key or with the mouse. */

Handler build_ask; /* an ObjectKind: a ball, a wall, or a rod for any link */
Handler grab_ball;

/* The statement that the open prompt would make, or nothing. */
Line build_statement(const App *app);
/* What to try next in a new scene, or nothing. */
const char *build_advice(const App *app);
/* False if the key lets go of the ball, and is still to be acted on. */
bool grab_key(App *app, uint32_t key);
void scene_mouse(App *app, Input input);

/* parameters.c: moving the sliders, and the runs that try other values: to solve, fit or sweep. */

Handler slider_move, slider_next, solve_ask, fit_ask;

/* Sets the chosen parameter as near to a value as its slider goes. */
void slider_set(App *app, double value);
/* These do a slice, and return whether there is more. The first also compares the scene with its
 * measurements. */
bool solving_work(App *app);
bool sweep_work(App *app);
/* Puts the result of a fit that has been done already on the graph, until the scene changes. */
void solving_show_fit(App *app, Line result);
/* Copies the rows of the scene's table of measurements into its text. */
void embed_measurements(App *app, Buffer *text);

/* open_and_save.c: none of these may lose an edit unasked. */

Handler file_ask_save, file_ask_save_answers, file_reopen, file_new_scene, file_list_lessons,
    file_quit;

void file_open_lesson(App *app, size_t index);
/* The file that the scene came from, or was last saved in whole; or an empty path. */
const char *scene_file(const App *app);

/* steps.c: moving between the steps of a lesson, and carrying out their `do` lines. */

Handler steps_next, steps_previous;

/* Goes to the first step, if the scene has steps. */
void steps_begin(App *app);
/* These do a slice, and return whether there is more. */
bool steps_work(App *app);
bool goal_work(App *app);
/* Looks through the steps for one layout that serves them all. */
LessonLayout steps_plan_layout(const App *app);
/* Reports what the loader cannot: the faults in a lesson's steps. False if there are errors. */
bool app_check(const Model *model, Report *report);

/* answers.c: a student's predictions, and the polls of a class. */

Handler answer_ask, class_toggle_answers, class_ask_again, class_rejoin;

/* While a choice is being picked. */
void answer_key(App *app, uint32_t key);
/* Handles a key or a click that answers a question, and blocks those that could reveal the answer
 * to a student. Returns whether the input was used up. */
bool answer_intercept(App *app, Input input);
/* False, having said so, unless this is a teacher to whom answers come in. */
bool require_answers(App *app);
/* Opens a poll for the present step's question, if answers come in and it has none yet. */
void class_work(App *app);

#endif
