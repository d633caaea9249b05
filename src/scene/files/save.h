/* From records back to scene text. What the user typed is written as it was typed. */
#ifndef SCENE_FILES_SAVE_H
#define SCENE_FILES_SAVE_H

#include "scene/model/model.h"

/* Appends the script's text, with its overrides written into it. A setting or a let takes the place
 * of the old value, and all else goes at the end. */
void script_write(const Script *script, Buffer *out);
/* The same for its lets alone. */
void script_write_lets(const Script *script, Buffer *out);

/* Appends "at T ", for the change with this index. */
void script_write_time(const Script *script, size_t change, Buffer *out);

/* A statement that gives a parameter this value in SI, written in its own unit. */
Line parameter_statement(const Scene *scene, const Parameter *parameter, double value);

/* The world's present state as a scene of its own, with its fills written out. */
void scene_capture(const Scene *scene, const CaromWorld *world, Scene *state);

/* Appends a scene that opens at the model's present, with every number exact. It has the changes
 * that are still to come, and its events go on as they would have. It has no steps. */
CaromStatus scene_write_state(const Model *model, Buffer *out);

#endif
