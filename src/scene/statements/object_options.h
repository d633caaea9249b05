/* Reads the NAME=VALUE options of an object. */
#ifndef SCENE_STATEMENTS_OBJECT_OPTIONS_H
#define SCENE_STATEMENTS_OBJECT_OPTIONS_H

#include "scene/statements/vocabulary.h"

typedef struct {
    bool has[OPTION_COUNT];
    size_t count;
} OptionSet;

/* Reads to the end of the line, or to a mark's text. Returns the options that it names, sound or
 * not. */
OptionSet object_options_read(ObjectKind kind, Cursor *cursor, Scene *scene, Draft *draft);

/* Whether they include the one that is kept at this offset in a Draft. */
bool object_options_have(OptionSet given, size_t offset);

/* Copies their values. */
void object_options_copy(OptionSet given, const Draft *from, Draft *to);

#endif
