/* Reads scene text, one statement a line, into a script. */
#ifndef SCENE_FILES_READ_SCRIPT_H
#define SCENE_FILES_READ_SCRIPT_H

#include "scene/model/script.h"

/* Each cursor is at the start of its text. The overrides are read as if they stood at the end of
 * the file, except that they may replace a setting or a parameter. */
void script_read(Cursor file, Cursor overrides, Script *script);

/* Tries every change and response, and so makes the script's catalogue. Call it whenever the
 * changes are altered. */
bool script_try_changes(Script *script, Report *report);

/* A statement that gives a parameter this value in SI, written in its own unit. */
Line parameter_statement(const Scene *scene, const Parameter *parameter, double value);

#endif
