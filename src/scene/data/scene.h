/* A scene: what a scene file says, as data. It holds the names, colours and notes that a world has
 * no use for, and can build any number of identical worlds. */
#ifndef SCENE_DATA_SCENE_H
#define SCENE_DATA_SCENE_H

#include "base/array.h"
#include "base/buffer.h"
#include "scene/data/terms.h"

#include <carom/world.h>

enum { SCENE_FORMAT = 3, SCENE_MOST_PARAMETERS = 1000, SCENE_MOST_MARKS = 200 };
#define SCENE_MOST_BYTES ((size_t)256 << 20)

/* A restitution, friction, temperature or length that was not given. */
#define SCENE_UNSET CAROM_FROM_BALL

typedef enum {
    COLOUR_UNSET,
    COLOUR_RED,
    COLOUR_ORANGE,
    COLOUR_YELLOW,
    COLOUR_GREEN,
    COLOUR_CYAN,
    COLOUR_BLUE,
    COLOUR_MAGENTA,
    COLOUR_GRAY,
    COLOUR_WHITE,
    COLOUR_BLACK,
    COLOUR_NAME_COUNT,
} ColourName;

/* A ColourName, or COLOUR_RGB plus 0xRRGGBB. */
typedef uint32_t Colour;
#define COLOUR_RGB ((Colour)1 << 24)
/* Added to a ColourName when it is drawn, to tell it from a neighbour of the same colour. */
#define COLOUR_DARKER ((Colour)1 << 8)

/* The overlays and the panels. */
typedef enum {
    SHOW_VELOCITY,
    SHOW_MOMENTUM,
    SHOW_ACCELERATION,
    SHOW_TRAILS,
    SHOW_STROBE,
    SHOW_CENTRE,
    SHOW_AXES,
    SHOW_GEOMETRY,
    SHOW_EXACT,
    SHOW_BALL,
    SHOW_TOTALS,
    SHOW_MOMENTA,
    SHOW_PLOT,
    SHOW_HISTOGRAM,
    SHOW_PRESSURE,
    SHOW_FORCES, /* both an overlay and a panel; it and those after it are not in format 1 */
    SHOW_ENERGY,
    SHOW_MOTION,
    SHOW_SLIDERS,
    SHOW_COMPONENTS, /* from here on they are not in format 2 */
    SHOW_VALUES,
    SHOW_AREA,
    SHOW_WELL,
    SHOW_COUNT,
} Show;

/* One bit for each Show. */
typedef uint32_t ShowSet;

static inline ShowSet show_bit(Show show)
{
    return (ShowSet)1 << show;
}

static inline bool is_shown(ShowSet set, Show show)
{
    return (set & show_bit(show)) != 0;
}

/* The quantities that the plot can show. */
typedef enum {
    PLOT_KINETIC,
    PLOT_POTENTIAL,
    PLOT_MECHANICAL,
    PLOT_LOST,
    PLOT_PX,
    PLOT_PY,
    PLOT_X, /* from here on, of the ball in focus */
    PLOT_Y,
    PLOT_VX,
    PLOT_VY,
    PLOT_SPEED,
    PLOT_ENERGY,
    PLOT_RIGHT, /* how many balls like it are past the middle of the scene */
    PLOT_BELOW,
    PLOT_COUNT,
    PLOT_CURVES = PLOT_COUNT, /* the scene's own, which have no name */
} Plotted;

/* Added to a line's number when it counts the --set statements. */
#define OVERRIDE_LINE ((uint32_t)1 << 31)

/* Where a string starts in the scene's `strings`. 0 is the empty string. */
typedef uint32_t StringId;

/* An index in the scene's `formulas` plus one, or 0 for a value that is constant. */
typedef uint32_t FormulaId;

/* Its terms leave one value for a number, or two for a vector. */
typedef struct {
    uint32_t first, count; /* in the scene's `terms` */
    uint32_t line;
} SceneFormula;

typedef struct {
    Plotted plotted;
    StringId curves; /* as written; if there are any, they are shown instead */
} Plot;

typedef struct {
    StringId name;
    StringId caption; /* what the screen calls it, in place of its name */
    Colour colour;
    uint32_t line;   /* in the source, or 0 */
    uint32_t number; /* from 1, among those of its keyword; it never changes */
} Label;

/* Users number the plain segments, and after them the arcs and pistons; and apart, the pegs. */
typedef enum { NUMBERING_SEGMENTS, NUMBERING_ARCS, NUMBERING_PEGS, NUMBERING_COUNT } Numbering;

/* One ball, or a run of like balls of a fill. */
typedef struct {
    Vec position, velocity, acceleration;
    Vec force;
    double radius, mass, restitution, friction, static_friction;
    double drag, drag2, resistance;
    double charge;
    FormulaId force_formula, acceleration_formula, potential;
    Label label;
    uint32_t first, count; /* of its balls */
    uint32_t in_world;     /* the index there of the first, which the others follow */
    uint32_t fill;         /* an index in `fills` plus one, or 0 */
    bool is_group;         /* it stands for a fill's balls, whose places only a world knows */
    bool ghost, sticky, is_block;
    bool is_seated, is_asleep;
    bool awaits_seat; /* on= has yet to move it */
} SceneBall;

typedef struct {
    Rect area;
    double speed, angle; /* NAN for random directions */
    double count, temperature;
    Reference inside; /* a wall, unless its number is 0 */
    Label label;
    uint32_t first_number; /* of its balls, which follow in order */
} SceneFill;

typedef struct {
    ObjectKind kind;
    uint32_t first_point, point_count; /* as written */
    uint32_t first_piece, piece_count;
    uint32_t before[NUMBERING_COUNT]; /* pieces in the walls before it */
    uint32_t mover;                   /* its index in the world plus one, or 0 */
    Vec moved; /* how far that had gone when the wall was where the scene has it */
    Vec centre, velocity, acceleration, force;
    double radius, from, to, round;
    double restitution, friction, static_friction, temperature, until;
    double mass;                  /* or 0 */
    double charge;                /* of a peg */
    double along, track_friction; /* of a cart */
    FormulaId velocity_formula, acceleration_formula, force_formula;
    bool sticky;
    double earlier_impulse; /* on pieces that it no longer has */
    Label label;
} SceneWall;

/* An end of a link, or a pulley on a string. */
typedef struct {
    Reference object; /* its number is 0 for a point */
    Vec point;
    FormulaId formula; /* of a point that moves */
} Anchor;

typedef struct {
    ObjectKind kind;
    uint32_t first_anchor, anchor_count;
    double stiffness, length, damping, restitution;
    uint32_t in_world;
    Label label; /* a join that came about by itself has no number */
} SceneLink;

static inline SceneLink link_default(ObjectKind kind)
{
    return (SceneLink){.kind = kind, .length = SCENE_UNSET};
}

/* With no points and no radius it is everywhere. Two points are opposite corners. */
typedef struct {
    uint32_t first_point, point_count;
    Vec centre, electric;
    double radius, magnetic;
    FormulaId electric_formula, magnetic_formula;
    uint32_t in_world;
    Label label;
} SceneField;

typedef enum {
    MARK_LABEL,
    MARK_LINE,
    MARK_CIRCLE,
    MARK_ARROW,
    MARK_SPAN,
    MARK_ANGLE,
    MARK_AREA,
    MARK_SWEPT,
    MARK_COUNT
} MarkKind;

/* Its points and its text are kept as they were written, and are read whenever it is drawn. */
typedef struct {
    MarkKind kind;
    StringId points, text;
    double radius;
    double since,
        until; /* for an area that is swept: when it was added, and when it stops growing */
    bool is_dashed;
    Label label;
} SceneMark;

typedef enum { ANGLES_UNSET, ANGLES_DEGREES, ANGLES_RADIANS } Angles;

typedef struct {
    StringId title;
    Vec gravity;
    double restitution, friction, static_friction, attraction, coulomb, dt, time, playback;
    uint64_t seed;
    CaromIntegrator integrator;
    Angles angles;
    bool allow_overlap, exact_touching;
    Rect view; /* empty if the scene gives none */
    ShowSet shown;
    Plot plot;
    StringId frame; /* the name of what the picture is seen from */
} Settings;

typedef struct {
    StringId text; /* 0 in an empty slot */
    Reference reference;
    bool is_shared;
} Name;

typedef struct {
    StringId name;
    uint32_t line;
    double value;
    double min, max, step; /* NAN unless given */
    InferredDimension kind;
    Unit unit; /* that it was given in; the numbers above are in SI all the same */
} Parameter;

typedef struct {
    double min, max, step;
} SliderRange;

/* What the parameter gives, and round figures about its value for the rest. */
SliderRange slider_range(const Parameter *parameter);

typedef struct Scene {
    size_t *users; /* how many share its arrays; NULL until it is made shareable */
    Settings settings;
    ReadoutList *readouts; /* its script's, which gains each one that is read; or NULL */
    ARRAY(StringId) notes;
    ARRAY(SceneBall) balls;
    ARRAY(SceneFill) fills;
    ARRAY(SceneWall) walls;
    ARRAY(SceneLink) links;
    ARRAY(SceneField) fields;
    ARRAY(SceneMark) marks;
    ARRAY(Anchor) anchors;
    ARRAY(SceneFormula) formulas;
    ARRAY(Term) terms;
    ARRAY(Vec) points;
    PieceList pieces;
    ARRAY(char) strings;
    ARRAY(uint32_t) ball_numbers; /* by index in the world; empty while the indices agree */
    ARRAY(Parameter) parameters;
    ARRAY(Name) names; /* a hash table of every name that was ever given: see names.h */
    size_t name_count;
    uint32_t last_number[OBJECT_COUNT];
    size_t ball_count, mover_count;
    size_t piece_counts[NUMBERING_COUNT];
    size_t named_count; /* balls with a name of their own, which leaves out those of fills */
    bool has_new_walls; /* since its world was built, or has lost some */
    bool from_particles;
} Scene;

Scene scene_empty(void);
void scene_free(Scene *scene);
/* On failure the copy is empty. */
bool scene_copy(const Scene *scene, Scene *copy);
/* After this the scene must not be changed. False when memory runs out. */
bool scene_make_shareable(Scene *scene);
/* The same scene in the same memory, to be freed like any other. */
Scene scene_share(const Scene *scene);
size_t scene_bytes(const Scene *scene);

SceneBall scene_default_ball(void);

/* An entry with the numbers of a later ball of its group. */
static inline SceneBall ball_of_group(SceneBall group, uint32_t index)
{
    group.first += index;
    group.in_world += index;
    group.label.number += index;
    return group;
}

/* These return false when memory runs out. */
bool scene_add_string(Scene *scene, const char *text, size_t length, StringId *id);
/* It gives the ball its number. `fill` may be NULL. */
bool scene_add_ball(Scene *scene, SceneBall ball, const SceneFill *fill);

/* Gives each of these balls an entry of its own, which is no group. Returns the first of those, or
 * SIZE_MAX when memory runs out. */
size_t scene_split_balls(Scene *scene, size_t first, size_t count);
/* Makes groups again of a fill's balls that are alike. */
void scene_merge_balls(Scene *scene);
/* Removes so many entries of `balls`. */
void scene_remove_balls(Scene *scene, size_t entry, size_t count);

static inline const char *scene_string(const Scene *scene, StringId id)
{
    return id > 0 ? &scene->strings.items[id] : "";
}

static inline bool scene_is_in_radians(const Scene *scene)
{
    return scene->settings.angles == ANGLES_RADIANS;
}

static inline bool scene_has_view(const Scene *scene)
{
    return scene->settings.view.high.x > scene->settings.view.low.x;
}

/* The entry for the ball with this index. Those that are there are indexed in order from 0. */
const SceneBall *scene_ball(const Scene *scene, size_t ball);
/* Its index in `balls`. */
size_t scene_entry(const Scene *scene, size_t ball);
/* The number by which users know it. */
size_t scene_ball_number(const Scene *scene, size_t ball);
/* The index of the first ball with at least this number, or else the count of balls. */
size_t scene_ball_from(const Scene *scene, size_t number);
/* The wall that a segment, an arc or a peg belongs to. */
const SceneWall *scene_wall(const Scene *scene, CaromKind kind, size_t index);

static inline Label scene_label(const Scene *scene, CaromKind kind, size_t index)
{
    return kind == CAROM_BALL ? scene_ball(scene, index)->label
                              : scene_wall(scene, kind, index)->label;
}

/* Empty if it has none. */
static inline const char *scene_name(const Scene *scene, CaromKind kind, size_t index)
{
    return scene_string(scene, scene_label(scene, kind, index).name);
}

static inline const Anchor *link_anchor(const Scene *scene, const SceneLink *link, size_t index)
{
    return &scene->anchors.items[link->first_anchor + index];
}

/* The object with this index among the walls, the links, the fields or the marks. */
typedef struct {
    Reference reference;
    Label label;
} Listed;

size_t scene_listed_count(const Scene *scene, Family family);
Listed scene_listed(const Scene *scene, Family family, size_t index);

/* Those of a polygon; there are none if it is round, or everywhere. Returns how many. */
size_t field_corners(const Scene *scene, const SceneField *field,
                     Vec corners[static CAROM_MAX_FIELD_CORNERS]);

/* What is wrong with its shape, or NULL. */
const char *field_fault_of(const Scene *scene, const SceneField *field);

/* An object's own value, unless it has none. */
static inline double own_or_setting(double own, double setting)
{
    return own == SCENE_UNSET ? setting : own;
}

#endif
