/* The vocabulary of the scene format. The reader, the writer and the editor all work from these
 * tables, and a test checks the manual against them. */
#ifndef SCENE_STATEMENTS_FIELDS_H
#define SCENE_STATEMENTS_FIELDS_H

#include "scene/data/walls.h"
#include "scene/text/cursor.h"

typedef enum {
    VALUE_NUMBER,     /* double: any */
    VALUE_ANGLE,      /* double: in degrees, however it was typed */
    VALUE_SIZE,       /* double: at least CAROM_SMALLEST */
    VALUE_UNSIGNED,   /* double: 0 or more */
    VALUE_SHARE,      /* double: 0 to 1 */
    VALUE_COUNT,      /* double: a whole number of balls */
    VALUE_SEED,       /* uint64_t */
    VALUE_POINT,      /* Vec */
    VALUE_VIEW,       /* Rect */
    VALUE_YES_NO,     /* bool */
    VALUE_OVERLAP,    /* bool */
    VALUE_TOUCHING,   /* bool */
    VALUE_INTEGRATOR, /* CaromIntegrator */
    VALUE_ANGLES,     /* Angles */
    VALUE_SHOW,       /* ShowSet */
    VALUE_PLOT,       /* Plot */
    VALUE_REFERENCE,  /* const char *: where a name stands, to be looked up later */
    VALUE_COLOUR,     /* Colour */
    VALUE_NAME,       /* StringId */
    VALUE_TEXT,       /* StringId: the rest of the line */
    VALUE_NOTE,       /* goes to the scene's notes */
    VALUE_FORMAT,     /* is checked, and not stored */
} ValueType;

/* Everything that an object's options can set. */
typedef struct {
    SceneBall ball;
    SceneFill fill;
    SceneWall wall;
    SceneLink link;
    double speed, angle;          /* NAN unless given */
    const char *on, *in, *inside; /* NULL unless given */
} Draft;

typedef struct {
    const char *name, *alias;
    size_t offset; /* in Settings, or for an option in Draft */
    ValueType type;
    unsigned objects; /* for an option: a bit for each ObjectKind that takes it */
    bool needed;
    int format;       /* the first that has it; 0 stands for 1 */
    const char *unit; /* in SI; NULL if any will do */
} Field;

typedef enum {
    SETTING_FORMAT,
    SETTING_TITLE,
    SETTING_NOTE,
    SETTING_ANGLES,
    SETTING_GRAVITY,
    SETTING_RESTITUTION,
    SETTING_FRICTION,
    SETTING_STATIC,
    SETTING_ATTRACTION,
    SETTING_INTEGRATOR,
    SETTING_DT,
    SETTING_TIME,
    SETTING_PLAYBACK,
    SETTING_VIEW,
    SETTING_SEED,
    SETTING_OVERLAP,
    SETTING_TOUCHING,
    SETTING_SHOW,
    SETTING_PLOT,
    SETTING_COUNT,
} Setting;

enum { OPTION_COUNT = 51 };
extern const Field SETTINGS[SETTING_COUNT];
extern const Field OPTIONS[OPTION_COUNT];

/* Each is indexed by its enum, and ends in NULL. An empty name cannot be typed. */
extern const char *const KIND_NAMES[]; /* by CaromKind */
extern const char *const INTEGRATOR_NAMES[];
extern const char *const SHOW_NAMES[];
extern const char *const PLOT_NAMES[];
extern const char *const COLOUR_NAMES[];

static inline bool option_applies(const Field *option, ObjectKind kind)
{
    return (option->objects >> kind & 1) != 0;
}

/* The bytes that a field of this type takes, if it is kept in the scene; otherwise 0. */
size_t value_size(ValueType type);

/* The one that its kind uses. */
Label *draft_label(Draft *draft, ObjectKind kind);

/* With every default. */
Draft draft_for(ObjectKind kind);

/* Whether a number suits its type. If not, reports it under this name. */
bool value_check(ValueType type, const char *name, double number, Spot spot, Report *report);

/* Reads a field's value into the Settings or Draft at `base`. */
bool value_read(const Field *field, void *base, Cursor *cursor, Scene *scene);

/* Reports a word that is none of the choices, with the nearest one or else the whole list.
 * `complaint` is a format for the word. */
void report_unknown(const Cursor *start, const char *complaint, const char *const *choices);

/* Overlays and panels, to the end of the statement. */
bool value_read_shows(Cursor *cursor, ShowSet *shown);

#endif
