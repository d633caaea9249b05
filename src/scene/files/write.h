/* Writing a scene. */
#ifndef SCENE_FILES_WRITE_H
#define SCENE_FILES_WRITE_H

#include "scene/data/statement.h"
#include "scene/model/script.h"

/* From records back to scene text. What the user typed is written as it was typed. */

/* Appends the script's text, with its overrides written into it. A setting or a let takes the place
 * of the old value, and all else goes at the end. */
void script_write(const Script *script, Buffer *out);

/* Appends the line of each parameter, with its present value. */
void script_write_parameters(const Script *script, Buffer *out);

/* Appends "at T ", for the change with this index. */
void script_write_time(const Script *script, size_t change, Buffer *out);

/* Writes what no user has typed: names as a saved moment has them, formulas, and values. Such a
 * moment numbers its objects afresh. */

/* False, having written nothing, if it has gone. */
bool print_name(const Scene *scene, Reference object, Buffer *out);

/* Two values come out as a point. `readouts` has the text of each that the terms use. */
void print_terms(const Scene *scene, const Term *terms, size_t count, const Buffer *readouts,
                 Buffer *out);
void print_formula(const Scene *scene, FormulaId id, Buffer *out);

void print_point(Vec point, Buffer *out);

/* Of an option or a setting, in the object at `base`. */
void print_value(const Scene *scene, const Option *option, const void *base, Buffer *out);

#endif
