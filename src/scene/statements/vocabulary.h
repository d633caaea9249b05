/* The vocabulary of the scene format. The reader, the writer and the editor all work from these
 * tables, and a test checks the manual against them. */
#ifndef SCENE_STATEMENTS_VOCABULARY_H
#define SCENE_STATEMENTS_VOCABULARY_H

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
    VALUE_FORMULA,    /* nothing but the FormulaId, even for a constant */
    VALUE_YES_NO,     /* bool */
    VALUE_SHAPE,      /* bool */
    VALUE_STYLE,      /* bool */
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
    SceneField field;
    SceneMark mark;
    double speed, angle;          /* NAN unless given */
    const char *on, *in, *inside; /* NULL unless given */
} Draft;

typedef struct {
    const char *name, *alias;
    size_t offset; /* in Settings, or for an option in Draft */
    ValueType type;
    unsigned objects; /* for an option: a bit for each ObjectKind that takes it */
    bool needed;
    int format;            /* the first that has it; 0 stands for 1 */
    const char *unit;      /* in SI; NULL if any will do */
    unsigned live;         /* the names that it may use as a formula */
    size_t formula_offset; /* of that formula's FormulaId */
} Attribute;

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
    SETTING_COULOMB,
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
    SETTING_FRAME,
    SETTING_COUNT,
} Setting;

enum { OPTION_COUNT = 72 };
extern const Attribute SETTINGS[SETTING_COUNT];
extern const Attribute OPTIONS[OPTION_COUNT];

/* Each is indexed by its enum, and ends in NULL. An empty name cannot be typed. */
extern const char *const KIND_NAMES[]; /* by CaromKind */
extern const char *const INTEGRATOR_NAMES[];
extern const char *const SHOW_NAMES[];
extern const char *const PLOT_NAMES[];
extern const char *const COLOUR_NAMES[];
extern const char *const MARK_NAMES[];

static inline bool option_applies(const Attribute *option, ObjectKind kind)
{
    return (option->objects >> kind & 1) != 0;
}

/* In the Draft at `base`, for an attribute that may be a formula. */
static inline FormulaId attribute_formula(const Attribute *attribute, const void *base)
{
    return attribute->live ? *(const FormulaId *)((const char *)base + attribute->formula_offset)
                           : 0;
}

static inline void attribute_set_formula(const Attribute *attribute, void *base, FormulaId formula)
{
    if (attribute->live)
        *(FormulaId *)((char *)base + attribute->formula_offset) = formula;
}

/* The bytes that an attribute of this type takes, if it is kept in the scene; otherwise 0. */
size_t value_size(ValueType type);

/* The one that its kind uses. */
Label *draft_label(Draft *draft, ObjectKind kind);

/* With every default. */
Draft draft_for(ObjectKind kind);

/* Whether a number suits its type. If not, reports it under this name. */
bool value_check(ValueType type, const char *name, double number, Spot spot, Report *report);

/* Reads an attribute's value into the Settings or Draft at `base`. */
bool value_read(const Attribute *attribute, void *base, Cursor *cursor, Scene *scene);

/* Reports a word that is none of the choices, with the nearest one or else the whole list.
 * `complaint` is a format for the word. */
void report_unknown(const Cursor *start, const char *complaint, const char *const *choices);

/* Gives the index of the word at the cursor. */
bool value_read_choice(Cursor *cursor, const char *complaint, const char *const *choices,
                       size_t *index);

/* Overlays and panels, to the end of the statement. */
bool value_read_shows(Cursor *cursor, ShowSet *shown);

#endif
