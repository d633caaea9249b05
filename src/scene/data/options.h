/* The settings of a scene and the options of its objects. One row for each serves to read it,
 * compare it and write it, and a test checks the manual against the rows. */
#ifndef SCENE_DATA_OPTIONS_H
#define SCENE_DATA_OPTIONS_H

#include "scene/data/scene.h"

#include <stddef.h>

typedef enum {
    VALUE_NUMBER,       /* double: any */
    VALUE_ANGLE,        /* double: in degrees, however it was typed */
    VALUE_SIZE,         /* double: at least CAROM_SMALLEST */
    VALUE_SIZE_OR_ZERO, /* double */
    VALUE_UNSIGNED,     /* double: 0 or more */
    VALUE_SHARE,        /* double: 0 to 1 */
    VALUE_COUNT,        /* double: a whole number of balls */
    VALUE_SEED,         /* uint64_t */
    VALUE_POINT,        /* Vec */
    VALUE_VIEW,         /* Rect */
    VALUE_SWITCH,       /* bool: one of two words */
    VALUE_CHOICE,       /* an enum: one of some words */
    VALUE_SHOW,         /* ShowSet */
    VALUE_COLOUR,       /* Colour */
    VALUE_NAME,         /* StringId */
    VALUE_TEXT,         /* StringId: the rest of the line */
    VALUE_QUOTED,       /* StringId */
    VALUE_PLOT,         /* Plot */
    VALUE_REFERENCE,    /* Reference */
    VALUE_FRAME,        /* Reference: something that has a place */
    VALUE_FORMULA,      /* nothing but the FormulaId, even for a constant */
    VALUE_NOTE,         /* goes to the scene's notes */
    VALUE_FORMAT,       /* is checked, and not stored */
} ValueType;

typedef struct {
    const char *name;
    size_t offset; /* in Settings, or for an object in Draft */
    ValueType type;
    const char *unit;            /* in SI; NULL if any will do */
    unsigned objects, needed_by; /* a bit for each ObjectKind */
    const char *alias;
    const char *const *choices; /* they end in NULL, and an empty one cannot be typed */
    size_t formula_offset;      /* of its FormulaId, if it may be a formula */
    unsigned live;              /* the names that such a formula may use */
    bool may_overlap;           /* a change of it may make things overlap */
    bool can_be_timed;          /* for a setting */
} Option;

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
    SETTING_CORNERS,
    SETTING_OVERLAP,
    SETTING_TOUCHING,
    SETTING_SHOW,
    SETTING_PLOT,
    SETTING_FRAME,
    SETTING_COUNT,
} Setting;

typedef enum {
    WALL_EITHER,
    WALL_ABOVE,
    WALL_BELOW,
    WALL_LEFT,
    WALL_RIGHT,
    WALL_INSIDE,
    WALL_OUTSIDE
} WallSide;

/* on=NAME sets a ball on a wall or a rod, and inside=NAME a fill within a wall. */
typedef struct {
    Reference object, wall;
    Vec given;       /* with at= */
    double distance; /* along the wall; NAN for the place that is nearest to that */
    WallSide side;
    uint32_t line;
} Placement;

/* An object, and the options that only say how to make it. Those are NAN or 0 unless given. */
typedef struct {
    union {
        Label label;
        SceneBall ball;
        SceneWall wall;
        SceneLink link;
        SceneField field;
        SceneMark mark;
    };
    double speed, angle, temperature, count, weight;
    Placement placement;
    StringId in;
} Draft;

/* With every default. */
Draft draft_for(ObjectKind kind);

extern const Option SETTINGS[SETTING_COUNT];
/* These end in one with no name. The offsets of the second are in a Parameter. */
extern const Option OPTIONS[], SLIDER_OPTIONS[];

/* Each is indexed by its enum, and ends in NULL. */
extern const char *const KIND_NAMES[]; /* by CaromKind */
extern const char *const INTEGRATOR_NAMES[];
extern const char *const SHOW_NAMES[];
extern const char *const PLOT_NAMES[];
extern const char *const COLOUR_NAMES[];
extern const char *const SIDE_NAMES[];

static inline bool option_applies(const Option *option, ObjectKind kind)
{
    return (option->objects >> kind & 1) != 0;
}

/* In the object at `base`. */
static inline FormulaId option_formula(const Option *option, const void *base)
{
    return option->live ? *(const FormulaId *)((const char *)base + option->formula_offset) : 0;
}

/* Between two objects, or two sets of settings. */
bool option_differs(const Option *option, const void *a, const void *b);
/* In all but their places and their velocities. */
bool balls_are_alike(const SceneBall *a, const SceneBall *b);

/* The bytes that it takes at its offset. */
size_t value_size(ValueType type);

/* Whether a number suits its type. If not, reports it under this name. */
bool value_check(ValueType type, const char *name, double number, Spot spot, Report *report);

#endif
