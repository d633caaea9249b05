/* Writes what no user has typed: names as a saved moment has them, formulas, and values. Such a
 * moment numbers its objects afresh. */
#ifndef SCENE_FILES_PRINT_H
#define SCENE_FILES_PRINT_H

#include "scene/data/statement.h"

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
