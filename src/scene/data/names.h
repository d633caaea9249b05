/* What names stand for: those given with name=, and those like ball2 that every object has. */
#ifndef SCENE_DATA_NAMES_H
#define SCENE_DATA_NAMES_H

#include "scene/data/scene.h"

StringId symbols_add_string(Symbols *symbols, Span text);
/* Gives its index, and adds it if it is new. */
uint32_t symbols_add_name(Symbols *symbols, Span name);
/* Says that some line gives this name to an object of this kind. */
void symbols_declare(Symbols *symbols, Span name, ObjectKind kind);
void symbols_free(Symbols *symbols);

/* Gives an object a name. Does nothing for the empty one. */
void names_bind(Scene *scene, StringId name, Reference object);

/* The id that a name has in this scene. One that has none yet is returned as it is. */
Reference names_resolve(const Scene *scene, Reference object);

static inline bool reference_is_name(Reference object)
{
    return object.number >= BY_NAME && !reference_equal(object, THE_BALL_ITSELF);
}

typedef enum { NAME_UNKNOWN, NAME_GIVEN, NAME_NUMBERED, NAME_SHARED } NameMeaning;

/* What a name means in this scene now. */
NameMeaning names_find(const Scene *scene, Span name, Reference *object);

/* The same for a statement, which may name what a later line makes. */
bool names_know(const Scene *scene, Span name, Reference *object);

/* Where a statement names an object. */
typedef struct {
    Span name;
    Reference object;
    bool needs_pivot; /* it is a rod whose pivot's force is read */
} Mention;

typedef struct Mentions {
    Mention *items;
    size_t count, capacity;
} Mentions;

/* Looks up a name at the cursor, and reports one that is unknown. It may be `centre`. */
bool names_mention(const Cursor *cursor, Span name, Reference *object);

/* Whether it stands for one object of this scene. If not, it is reported at the spot. */
bool names_check(const Scene *scene, Mention mention, Spot spot, Report *report);

/* NULL if there is none. */
const Parameter *names_find_parameter(const Scene *scene, Span name);

/* Like ball2. It leaves out a given name, which may be shared. */
Line names_numbered(Reference object);

/* For a message: its given name, or else that. */
Line names_called(const Scene *scene, const Label *label);
/* The same for one that may not be there. */
Line names_of(const Scene *scene, Reference object);
/* The same for what a ball, a segment or a peg belongs to. */
Line names_of_index(const Scene *scene, CaromKind kind, size_t index);

/* For a statement: its given name, if that is its alone, or else its numbered one. */
Line names_unambiguous(const Scene *scene, const char *name, Reference object);

/* Which of the balls it is, or which of the other objects of its family. The range is empty if it
 * is not there at present. */
Range names_locate(const Scene *scene, Reference object);

#endif
