/* A scene: what a scene file says, as data. It holds the names, colours and notes that a world has
 * no use for, and can build any number of identical worlds. */
#ifndef SCENE_DATA_SCENE_H
#define SCENE_DATA_SCENE_H

#include "base/array.h"
#include "base/text.h"
#include "scene/data/terms.h"

#include <carom/world.h>

enum { SCENE_FORMAT = 4, SCENE_MOST_PARAMETERS = 1000, SCENE_MOST_MARKS = 200 };
#define SCENE_MOST_BYTES ((size_t)256 << 20)

/* A restitution, friction, temperature or length that was not given. */
#define SCENE_UNSET CAROM_FROM_BALL

#define COLOUR_LIST(ROW)                                                                           \
    ROW(COLOUR_UNSET, "")                                                                          \
    ROW(COLOUR_RED, "red")                                                                         \
    ROW(COLOUR_ORANGE, "orange")                                                                   \
    ROW(COLOUR_YELLOW, "yellow")                                                                   \
    ROW(COLOUR_GREEN, "green")                                                                     \
    ROW(COLOUR_CYAN, "cyan")                                                                       \
    ROW(COLOUR_BLUE, "blue")                                                                       \
    ROW(COLOUR_MAGENTA, "magenta")                                                                 \
    ROW(COLOUR_GRAY, "gray")                                                                       \
    ROW(COLOUR_WHITE, "white")                                                                     \
    ROW(COLOUR_BLACK, "black")

typedef enum { COLOUR_LIST(AS_ENUMERATOR) COLOUR_NAME_COUNT } ColourName;

/* A ColourName, or COLOUR_RGB plus 0xRRGGBB. */
typedef uint32_t Colour;
#define COLOUR_RGB ((Colour)1 << 24)
/* Added to a ColourName when it is drawn, to tell it from a neighbour of the same colour. */
#define COLOUR_DARKER ((Colour)1 << 8)

/* The overlays and the panels. Forces are both. */
#define SHOW_LIST(ROW)                                                                             \
    ROW(SHOW_VELOCITY, "velocity")                                                                 \
    ROW(SHOW_MOMENTUM, "momentum")                                                                 \
    ROW(SHOW_ACCELERATION, "acceleration")                                                         \
    ROW(SHOW_TRAILS, "trails")                                                                     \
    ROW(SHOW_STROBE, "strobe")                                                                     \
    ROW(SHOW_CENTRE, "centre")                                                                     \
    ROW(SHOW_AXES, "axes")                                                                         \
    ROW(SHOW_GEOMETRY, "geometry")                                                                 \
    ROW(SHOW_EXACT, "exact")                                                                       \
    ROW(SHOW_BALL, "ball")                                                                         \
    ROW(SHOW_TOTALS, "totals")                                                                     \
    ROW(SHOW_MOMENTA, "momenta")                                                                   \
    ROW(SHOW_PLOT, "plot")                                                                         \
    ROW(SHOW_HISTOGRAM, "histogram")                                                               \
    ROW(SHOW_PRESSURE, "pressure")                                                                 \
    ROW(SHOW_FORCES, "forces")                                                                     \
    ROW(SHOW_ENERGY, "energy")                                                                     \
    ROW(SHOW_MOTION, "motion")                                                                     \
    ROW(SHOW_SLIDERS, "sliders")                                                                   \
    ROW(SHOW_COMPONENTS, "components")                                                             \
    ROW(SHOW_VALUES, "values")                                                                     \
    ROW(SHOW_AREA, "area")                                                                         \
    ROW(SHOW_WELL, "well")

typedef enum { SHOW_LIST(AS_ENUMERATOR) SHOW_COUNT } Show;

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

/* The single words that a plot can be. From x on they are of the ball in focus, and the last two
 * count the balls like it that are past the middle of the scene. */
#define PLOT_LIST(ROW)                                                                             \
    ROW(PLOT_KINETIC, "kinetic")                                                                   \
    ROW(PLOT_POTENTIAL, "potential")                                                               \
    ROW(PLOT_MECHANICAL, "mechanical")                                                             \
    ROW(PLOT_LOST, "lost")                                                                         \
    ROW(PLOT_PX, "px")                                                                             \
    ROW(PLOT_PY, "py")                                                                             \
    ROW(PLOT_X, "x")                                                                               \
    ROW(PLOT_Y, "y")                                                                               \
    ROW(PLOT_VX, "vx")                                                                             \
    ROW(PLOT_VY, "vy")                                                                             \
    ROW(PLOT_SPEED, "speed")                                                                       \
    ROW(PLOT_ENERGY, "energy")                                                                     \
    ROW(PLOT_RIGHT, "right")                                                                       \
    ROW(PLOT_BELOW, "below")

typedef enum {
    PLOT_LIST(AS_ENUMERATOR) PLOT_COUNT,
    PLOT_CURVES = PLOT_COUNT, /* the scene's own, which have no name */
} Plotted;

/* Added to a line's number when it counts the --set statements. */
#define OVERRIDE_LINE ((uint32_t)1 << 31)

/* Where a string starts in the symbols' `strings`. 0 is the empty string. */
typedef uint32_t StringId;

/* An index in the scene's `formulas` plus one, or 0 for a value that is constant. */
typedef CaromFormula FormulaId;

/* Its terms leave one value for a number, or two for a vector. */
typedef struct {
    uint32_t first, count; /* in the scene's `terms` */
    uint32_t line;
} SceneFormula;

/* Some items of an array. */
typedef struct {
    size_t first, count;
} Range;

/* The first member of every kind of object. */
typedef struct {
    ObjectKind kind;
    uint32_t number; /* with the kind, its id; a join that came about by itself has none */
    StringId name;
    StringId caption; /* what the screen calls it, in place of its name */
    Colour colour;
    uint32_t line; /* in the source, or 0 */
} Label;

static inline Reference label_id(const Label *label)
{
    return (Reference){label->kind, label->number};
}

/* Each object holds the library's own definition of it. A FormulaId stands for each formula there,
 * and `index` is what the world has given it. */

/* One ball, or a run of like balls of a fill. */
typedef struct {
    Label label;
    CaromBallDef def; /* its restitution and its frictions may be SCENE_UNSET */
    CaromForcesDef forces;
    uint32_t first, count; /* of its balls, among those that are there */
    uint32_t index;        /* of the first, which the others follow */
    uint32_t fill;         /* an index in `fills` plus one, or 0 */
    bool is_group;         /* it stands for a fill's balls, whose places only a world knows */
    bool is_block;
} SceneBall;

typedef struct {
    Label label;
    Rect area;
    double speed, angle; /* NAN for random directions */
    double count, temperature;
    Reference inside;      /* a wall, unless its number is 0 */
    uint32_t first_number; /* of its balls, which follow in order */
} SceneFill;

/* A wall is built, drawn and measured by its pieces. Each is a segment; or a disc or an arc, with
 * its centre for both ends. */
typedef struct {
    Shape shape;
    Vec start, end;
    double radius;
    Sector sector;  /* of an arc */
    uint32_t index; /* in the world; users number it from 1 */
} Piece;

typedef struct {
    Label label;
    CaromWallDef def;
    CaromMoverDef motion; /* its mass is 0 unless it was given, and may be a peg's */
    FormulaId velocity_formula, acceleration_formula, force_formula;
    double along;                      /* the angle of a cart's track */
    double charge;                     /* of a peg */
    uint32_t first_point, point_count; /* as written */
    uint32_t first_piece, piece_count;
    Vec centre;
    double radius, from, to, round;
    Vec moved;              /* how far its mover had gone when it was where the scene has it */
    double earlier_impulse; /* on pieces that it no longer has */
    bool is_anchor;         /* a link ends on it, so it needs a mover even while it stands still */
    bool has_fillet;        /* which `corners smooth` has fitted to it where it stands */
} SceneWall;

/* An end of a link, or a pulley on a string. */
typedef struct {
    Reference object; /* its number is 0 for a point */
    Vec point;
    FormulaId formula; /* of a point that moves */
} Anchor;

typedef struct {
    Label label;
    CaromLinkDef def;
    uint32_t first_anchor, anchor_count;
    uint32_t index;
} SceneLink;

/* With no points and no radius it is everywhere. Two points are opposite corners. */
typedef struct {
    Label label;
    CaromFieldDef def;
    uint32_t first_point, point_count;
    uint32_t index;
} SceneField;

enum { MOST_MARK_POINTS = 32 };

/* Each with the least and the most points that it takes, and an example. */
#define MARK_LIST(ROW)                                                                             \
    ROW(MARK_LABEL, "label", 1, 1, "mark label A \"start\"")                                       \
    ROW(MARK_LINE, "line", 2, MOST_MARK_POINTS, "mark line (0, 0) A style=dashed")                 \
    ROW(MARK_CIRCLE, "circle", 1, 1, "mark circle (0, 0) r=2")                                     \
    ROW(MARK_ARROW, "arrow", 2, 2, "mark arrow (0, 0) (3, 4) \"d\"")                               \
    ROW(MARK_SPAN, "span", 2, 2, "mark span (0, 0) (0, A.y) \"{A.y} m\"")                          \
    ROW(MARK_ANGLE, "angle", 3, 3, "mark angle (4, 0) (0, 0) (4, 3)")                              \
    ROW(MARK_AREA, "area", 3, MOST_MARK_POINTS, "mark area (0, 0) (4, 0) (4, 3)")                  \
    ROW(MARK_SWEPT, "swept", 2, 2, "mark swept (0, 0) A")

typedef enum { MARK_LIST(AS_ENUMERATOR) MARK_COUNT } MarkKind;

typedef struct {
    Label label;
    MarkKind kind;
    const struct Statement *statement; /* that made it, and has its points and its text */
    double radius;
    double since, until; /* for a swept area: when it was added, and when it stops growing */
    bool is_dashed;
} SceneMark;

typedef enum { ANGLES_UNSET, ANGLES_DEGREES, ANGLES_RADIANS } Angles;

typedef enum { CORNERS_UNSET, CORNERS_SHARP, CORNERS_SMOOTH } Corners;

typedef struct {
    Plotted plotted;
    const struct Curves *curves; /* if there are any, they are shown instead */
} Plot;

typedef struct {
    StringId title;
    Vec gravity;
    double restitution, friction, static_friction, attraction, coulomb, dt, time, playback;
    uint64_t seed;
    CaromIntegrator integrator;
    Angles angles;
    Corners corners; /* unset again once the fillets have been made */
    bool allow_overlap, exact_touching;
    bool has_playback; /* the scene gives it */
    Rect view;         /* empty if the scene gives none */
    ShowSet shown;
    Plot plot;
    Reference frame; /* what the picture is seen from; THE_SCENE is the ground */
} Settings;

typedef struct {
    StringId name;
    uint32_t line;
    double value;
    double own_value;      /* that the file gives it */
    double min, max, step; /* NAN unless given */
    InferredDimension kind;
    Unit unit;                /* that it was given in; the numbers above are in SI all the same */
    const char *implied_unit; /* of an option that it is the whole value of; or NULL */
} Parameter;

typedef struct {
    double min, max, step;
} SliderRange;

/* What the parameter gives, and round figures about its own value for the rest. */
SliderRange slider_range(const Parameter *parameter);

typedef struct {
    StringId text;
    ObjectKind kind;
    bool is_declared; /* some line of the file gives it to an object */
} Name;

/* A column of the table of measurements, as it is typed in square brackets. */
typedef struct {
    StringId heading;
    Unit unit; /* that follows the brackets; otherwise its text is empty */
} Column;

/* What statements refer to by index. It only grows, and all the scenes of a script share it. */
typedef struct {
    ARRAY(char) strings;
    ARRAY(Name) names;
    ARRAY(uint32_t) slots; /* a hash table of the names' indices plus one */
    ReadoutList readouts;
    ARRAY(Column) columns;
} Symbols;

/* The object that has a name. */
typedef struct {
    Reference object; /* the first that was given it; its number is 0 until then */
    bool is_shared;
} Binding;

typedef struct Scene {
    size_t *users; /* how many share its arrays; NULL until it is made shareable */
    Symbols *symbols;
    Settings settings;
    ARRAY(StringId) notes;
    ARRAY(Parameter) parameters;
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
    ARRAY(Piece) pieces;
    ARRAY(uint32_t) owners[2]; /* the wall of each of the world's segments and arcs; and pegs */
    ARRAY(Binding) bindings;   /* by the index of the name */
    uint32_t last_number[OBJECT_COUNT];
    size_t ball_count, mover_count, piece_count;
    size_t shape_counts[3]; /* of the pieces, by their Shape */
    size_t named_count;     /* balls with a name of their own, which leaves out those of fills */
    bool from_particles;
} Scene;

Scene scene_empty(void);
void scene_free(Scene *scene);
void scene_copy(const Scene *scene, Scene *copy);
/* After this the scene must not be changed. */
void scene_make_shareable(Scene *scene);
/* The same scene in the same memory, to be freed like any other. */
Scene scene_share(const Scene *scene);
size_t scene_bytes(const Scene *scene);

static inline const char *scene_string(const Scene *scene, StringId id)
{
    return id > 0 ? &scene->symbols->strings.items[id] : "";
}

static inline bool scene_is_in_radians(const Scene *scene)
{
    return scene->settings.angles == ANGLES_RADIANS;
}

static inline bool scene_has_view(const Scene *scene)
{
    return scene->settings.view.high.x > scene->settings.view.low.x;
}

/* An object's own value, unless it has none. */
static inline double own_or_setting(double own, double setting)
{
    return own == SCENE_UNSET ? setting : own;
}

/* The entries of one family, as an array of any type. Those of a fill are among the balls'. */
typedef struct {
    char *items;
    size_t count, item_size;
} ObjectList;

ObjectList scene_objects(const Scene *scene, Family family);

static inline Label *object_at(ObjectList list, size_t index)
{
    return (Label *)(void *)(list.items + index * list.item_size);
}

/* Appends a wall, a link, a field or a mark, and gives it its number. */
void scene_add(Scene *scene, const Label *object);
/* Removes so many entries. */
void scene_remove(Scene *scene, Family family, Range entries);

/* Balls. A `ball` counts from 0 among those that are there. */

/* It gives the ball its number. `fill` may be NULL. */
void scene_add_ball(Scene *scene, SceneBall ball, const SceneFill *fill);
/* Gives each of these balls an entry of its own, which is no group. Returns the first of those. */
size_t scene_split_balls(Scene *scene, Range balls);
/* Makes one group of each run of a fill's balls that `are_alike`. */
void scene_merge_balls(Scene *scene, bool (*are_alike)(const SceneBall *, const SceneBall *));
/* After entries have gained or lost a name, or been removed. */
void scene_count_balls(Scene *scene);

/* The index of its entry in `balls`. */
size_t scene_entry(const Scene *scene, size_t ball);

static inline const SceneBall *scene_ball(const Scene *scene, size_t ball)
{
    return &scene->balls.items[scene_entry(scene, ball)];
}

/* The number by which users know it. */
size_t scene_ball_number(const Scene *scene, size_t ball);
/* The first ball with at least this number, or else the count of balls. */
size_t scene_ball_from(const Scene *scene, size_t number);

/* The world leaves a gap where a ball is removed, and may put a new one there. */
static inline size_t index_in_world(const Scene *scene, size_t ball)
{
    const SceneBall *entry = ball < scene->ball_count ? scene_ball(scene, ball) : NULL;
    return entry ? entry->index + ball - entry->first : SIZE_MAX;
}

/* The reverse of that. For one that has gone, it gives the count of balls. */
size_t ball_in_scene(const Scene *scene, size_t index);

/* All zero past the last ball. */
static inline CaromBall scene_read_ball(const Scene *scene, const CaromWorld *world, size_t ball)
{
    return carom_world_ball(world, index_in_world(scene, ball));
}

/* The wall that a segment, an arc or a peg belongs to, by the world's index. */
static inline const SceneWall *scene_wall(const Scene *scene, CaromKind kind, size_t index)
{
    return &scene->walls.items[scene->owners[kind == CAROM_PEG].items[index]];
}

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

static inline bool points_coincide(Vec a, Vec b)
{
    return carom_length(carom_sub(a, b)) < CAROM_SMALLEST;
}

/* Those of a polygon; there are none if it is round, or everywhere. Returns how many. */
size_t field_corners(const Scene *scene, const SceneField *field,
                     Vec corners[static CAROM_MAX_FIELD_CORNERS]);

#endif
