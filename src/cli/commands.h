/* The commands that work on a scene. Each exits if it fails. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/arguments.h"
#include "scene/lab/lab.h"
#include "scene/model/model.h"

/* These take the model over. The report's warning, if it has one, is shown on the screen. */
void play_in_terminal(Model *model, const Options *options, const Report *report);
void draw_figure(Model *model, const Options *options);
void draw_worksheet(Model *model, const Options *options);
void record_animation(Model *model, const Options *options);

void print_table(Model *model, const Options *options);
void print_residuals(Lab *lab, const Model *model);

/* For --solve and --sweep. Under run it prints their rows, and otherwise it replaces the model by
 * one that has the first solution. */
void answer_question(Model *model, const Options *options);
/* Prints the result if that is what was asked for, and otherwise replaces the model by the fitted
 * one. Returns the result as a line for people. */
Line fit_model(Model *model, const DataTable *table, const Options *options);

#endif
