/* Reads scene text, one statement a line, into a script. */
#ifndef SCENE_FILES_READ_SCRIPT_H
#define SCENE_FILES_READ_SCRIPT_H

#include "scene/model/script.h"

/* Each cursor is at the start of its text. Overrides may replace what is already set. */
void script_read(Cursor file, Cursor overrides, Script *script);

#endif
