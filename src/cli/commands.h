/* The commands that work on a scene. Each exits if it fails. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "app/app.h"
#include "cli/arguments.h"
#include "cli/output.h"

/* These take the model over. The report's warning, if it has one, is shown on the screen. */
void play_in_terminal(Model *model, const Report *report);
void draw_figure(Model *model);
void draw_worksheet(Model *model);
void record_animation(Model *model);

void print_table(Model *model);
void print_residuals(Lab *lab, const Model *model);

/* For --solve and --sweep. Under run it prints their rows, and otherwise it replaces the model by
 * one that has the first solution. */
void answer_question(Model *model);
/* Prints the result if that is what was asked for, and otherwise replaces the model by the fitted
 * one. Returns the result as a line for people. */
Line fit_model(Model *model, const DataTable *table);

/* measures.c has the columns of --measure. */

/* Replaces each one that is a point by its two components. */
void measures_split_points(const Scene *scene);
/* One for each column. The caller frees them. */
Expression *measures_read(const Model *model);
/* Warns of each that jumps at this time, where --when stops, with no impact or change to explain
 * it. It runs a copy of the model, which may have got as far as measures_just_before. */
void measures_warn_of_jumps(const Model *model, const Expression *measures, double time);
double measures_just_before(const Model *model, double time);

/* tables.c writes CSV to standard output. */

/* Several cells, which are given with commas between them. */
void csv_cells(const char *list);
void csv_text(const char *text);
/* As --digits and --decimal-comma ask. NAN is an empty cell. */
void csv_number(double number);
/* An expression, as the user typed it. */
void csv_heading(const char *text);
void csv_end_row(void);

/* runner.c takes a model or an app to the moment that the options name, with no terminal. It warns
 * and shows progress on the way, and exits if it cannot get there within the limits. */

enum { RUNNER_SLICE = 200000 };

/* Gives the run's span on the scene's clock. It ends where the options' condition comes true, or
 * else at their time, or else at its start. */
Interval runner_begin(const Model *model);
/* Returns whether it has stopped early, at an impact. */
bool runner_advance(Model *model, double until, bool stops_at_impact);
/* The app does the advancing, so that it collects its trails on the way. */
void runner_advance_app(App *app, double until);
/* For whoever advances the model itself, to call now and then. */
void runner_watch(const Model *model);

/* Takes the model over. The app starts at the end of the step that --step names, if any. */
App *create_app(Model *model);
/* Runs to the end of a step of the lesson. */
void go_to_step(App *app, size_t step);

#endif
