/* From the bytes of a scene or particle file to a running model. */
#ifndef SCENE_FILES_LOAD_H
#define SCENE_FILES_LOAD_H

#include "scene/model/model.h"

/* Frees `bytes` as soon as it can, since a file may be large. `overrides` is statements, one a
 * line, that replace settings or add objects. On failure the model is empty and the report says
 * why; after success it may hold warnings. */
bool model_load(Buffer *bytes, const char *overrides, Model *model, Report *report);

/* The same for text in memory. */
bool model_load_text(const char *text, const char *overrides, Model *model, Report *report);

/* Reads the script's text, one statement a line. The overrides are read as if they stood at its
 * end, except that they may replace a setting or a parameter. */
void script_read(Script *script, Report *report);

/* Tries every change and response, and so makes the script's final scene. Call it whenever the
 * changes are altered. */
bool script_try_changes(Script *script, Report *report);

#endif
