/* The settings of a scene and the options of its objects. One row for each serves to read it,
 * compare it and write it, and a test checks the manual against the rows. */
#ifndef SCENE_DATA_OPTIONS_H
#define SCENE_DATA_OPTIONS_H

#include "scene/data/scene.h"

#include <stddef.h>

/* Each with the bytes that it takes at its option's offset. */
#define VALUE_LIST(ROW)                                                                            \
    ROW(VALUE_NUMBER, sizeof(double)) /* any */                                                    \
    ROW(VALUE_ANGLE, sizeof(double))  /* in degrees, however it was typed */                       \
    ROW(VALUE_SIZE, sizeof(double))   /* at least CAROM_SMALLEST */                                \
    ROW(VALUE_SIZE_OR_ZERO, sizeof(double))                                                        \
    ROW(VALUE_UNSIGNED, sizeof(double)) /* 0 or more */                                            \
    ROW(VALUE_SHARE, sizeof(double))    /* 0 to 1 */                                               \
    ROW(VALUE_COUNT, sizeof(double))    /* a whole number of balls */                              \
    ROW(VALUE_SEED, sizeof(uint64_t))                                                              \
    ROW(VALUE_POINT, sizeof(Vec))                                                                  \
    ROW(VALUE_VIEW, sizeof(Rect))                                                                  \
    ROW(VALUE_SWITCH, sizeof(bool))     /* one of two words */                                     \
    ROW(VALUE_CHOICE, sizeof(uint32_t)) /* an enum: one of some words */                           \
    ROW(VALUE_SHOW, sizeof(ShowSet))                                                               \
    ROW(VALUE_COLOUR, sizeof(Colour))                                                              \
    ROW(VALUE_NAME, sizeof(StringId))                                                              \
    ROW(VALUE_TEXT, sizeof(StringId)) /* the rest of the line */                                   \
    ROW(VALUE_QUOTED, sizeof(StringId))                                                            \
    ROW(VALUE_PLOT, sizeof(Plot))                                                                  \
    ROW(VALUE_REFERENCE, sizeof(Reference))                                                        \
    ROW(VALUE_FRAME, sizeof(Reference)) /* something that has a place */                           \
    ROW(VALUE_FORMULA, 0)               /* nothing but the FormulaId, even for a constant */       \
    ROW(VALUE_NOTE, 0)                  /* goes to the scene's notes */                            \
    ROW(VALUE_FORMAT, 0)                /* is checked, and not stored */

typedef enum { VALUE_LIST(AS_ENUMERATOR) } ValueType;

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

/* Each row has the members of an Option. SET gives the offset of a member of Settings. */
#define SETTING_LIST(ROW)                                                                          \
    ROW(SETTING_FORMAT, "format", .type = VALUE_FORMAT, .unit = "")                                \
    ROW(SETTING_TITLE, "title", SET(title), .type = VALUE_TEXT)                                    \
    ROW(SETTING_NOTE, "note", .type = VALUE_NOTE)                                                  \
    ROW(SETTING_ANGLES, "angles", SET(angles), VALUE_CHOICE,                                       \
        .choices = WORDS("", "degrees", "radians"))                                                \
    ROW(SETTING_GRAVITY, "gravity", SET(gravity), VALUE_POINT, "m/s^2", .can_be_timed = true)      \
    ROW(SETTING_RESTITUTION, "restitution", SET(restitution), VALUE_SHARE, "",                     \
        .can_be_timed = true)                                                                      \
    ROW(SETTING_FRICTION, "friction", SET(friction), VALUE_UNSIGNED, "", .can_be_timed = true)     \
    ROW(SETTING_STATIC, "static", SET(static_friction), VALUE_UNSIGNED, "", .can_be_timed = true)  \
    ROW(SETTING_ATTRACTION, "attraction", SET(attraction), VALUE_UNSIGNED, "N*m^2/kg^2",           \
        .can_be_timed = true)                                                                      \
    ROW(SETTING_COULOMB, "coulomb", SET(coulomb), VALUE_UNSIGNED, "N*m^2/C^2",                     \
        .can_be_timed = true)                                                                      \
    ROW(SETTING_INTEGRATOR, "integrator", SET(integrator), VALUE_CHOICE,                           \
        .choices = INTEGRATOR_NAMES)                                                               \
    ROW(SETTING_DT, "dt", SET(dt), VALUE_SIZE, .unit = "s")                                        \
    ROW(SETTING_TIME, "time", SET(time), VALUE_NUMBER, .unit = "s")                                \
    ROW(SETTING_PLAYBACK, "playback", SET(playback), VALUE_SIZE, .unit = "s")                      \
    ROW(SETTING_VIEW, "view", SET(view), VALUE_VIEW, .unit = "m")                                  \
    ROW(SETTING_SEED, "seed", SET(seed), VALUE_SEED, .unit = "")                                   \
    ROW(SETTING_CORNERS, "corners", SET(corners), VALUE_CHOICE,                                    \
        .choices = WORDS("", "sharp", "smooth"))                                                   \
    ROW(SETTING_OVERLAP, "overlap", SET(allow_overlap), VALUE_SWITCH,                              \
        .choices = WORDS("refuse", "allow"))                                                       \
    ROW(SETTING_TOUCHING, "touching", SET(exact_touching), VALUE_SWITCH,                           \
        .choices = WORDS("typed", "exact"))                                                        \
    ROW(SETTING_SHOW, "show", SET(shown), .type = VALUE_SHOW)                                      \
    ROW(SETTING_PLOT, "plot", SET(plot), .type = VALUE_PLOT)                                       \
    ROW(SETTING_FRAME, "frame", SET(frame), .type = VALUE_FRAME)

typedef enum { SETTING_LIST(AS_ENUMERATOR) SETTING_COUNT } Setting;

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

size_t value_size(ValueType type);

/* Whether a number suits its type. If not, reports it under this name. */
bool value_check(ValueType type, const char *name, double number, Spot spot, Report *report);

#endif
