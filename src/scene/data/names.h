/* What names stand for: those given with name=, and those like ball2 that every object has. */
#ifndef SCENE_DATA_NAMES_H
#define SCENE_DATA_NAMES_H

#include "scene/data/scene.h"
#include "scene/text/cursor.h"

typedef enum { NAME_UNKNOWN, NAME_GIVEN, NAME_NUMBERED, NAME_SHARED } NameMeaning;

/* Does nothing for the empty name. False when memory runs out. */
bool names_add(Scene *scene, StringId name, Reference reference);

NameMeaning names_find(const Scene *scene, Span name, Reference *reference);

/* For a given name that has this hash. */
bool names_find_hashed(const Scene *scene, uint32_t hash, Reference *reference);
uint32_t names_hash(Span name);

/* The same as names_find for a name at the cursor, with an error if it stands for no one object. */
bool names_resolve(const Cursor *cursor, Span name, Reference *reference);

/* NULL if there is none. */
const Parameter *names_find_parameter(const Scene *scene, Span name);

/* Like ball2. It leaves out a given name, which may be shared. */
Line names_numbered(Reference reference);

/* For a message: its given name, or else that. */
Line names_called(const Scene *scene, ObjectKind kind, Label label);

/* For a statement: its given name, if that is its alone, or else its numbered one. */
Line names_unambiguous(const Scene *scene, const char *name, Reference reference);

/* Indices of balls, or of other objects among those of their family. */
typedef struct {
    size_t first, count;
} Range;

/* Empty if the object is not there at present. */
Range names_locate(const Scene *scene, Reference reference);

/* For a message: what the ball, the segment or the peg with this index belongs to. */
Line names_of_index(const Scene *scene, CaromKind kind, size_t index);

static inline bool names_is_centre(Span name)
{
    return span_equals(name, "centre") || span_equals(name, "center");
}

#endif
