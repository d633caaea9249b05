/* From records back to scene text. What the user typed is written as it was typed. */
#ifndef SCENE_FILES_WRITE_H
#define SCENE_FILES_WRITE_H

#include "scene/model/script.h"

/* Appends the script's text, with its overrides written into it. A setting or a let takes the place
 * of the old value, and all else goes at the end. */
void script_write(const Script *script, Buffer *out);

/* Appends the line of each parameter, with its present value. */
void script_write_parameters(const Script *script, Buffer *out);

/* Appends "at T ", for the change with this index. */
void script_write_time(const Script *script, size_t change, Buffer *out);

#endif
