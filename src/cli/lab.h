/* --data, --fit and --table residuals; and a table that is opened by itself. */
#ifndef CLI_LAB_H
#define CLI_LAB_H

#include "cli/options.h"
#include "scene/lab/source.h"
#include "scene/model/model.h"

/* A zeroed one is empty. It must not be moved. */
typedef struct {
    DataTable table;
    Lab lab;
} LabData;

/* If the bytes are a table and no scene, replaces them by a scene that shows the table, and returns
 * true. */
bool lab_stand_in_for_table(const char *name, Buffer *bytes);
/* Appends the statement that --data stands for. False, having said why, if it cannot. */
bool lab_add_override(const char *path, Buffer *overrides);

/* Reads the scene's table, if it has one, and finds its columns. */
bool lab_load(LabData *data, const Model *model, const Options *options, Report *report);
void lab_unload(LabData *data);

ExitStatus lab_print_residuals(LabData *data, const Model *model, const Options *options);

/* Prints the result if that is what was asked for. Otherwise it replaces the model by the fitted
 * one, and gives the result as a line for people. */
ExitStatus lab_fit(LabData *data, Model *model, const Options *options, Line *result);

#endif
