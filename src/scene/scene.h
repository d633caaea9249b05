/* A scene: what a scene file says, as data. It holds the names, colours and notes that a world has
 * no use for, and can build any number of identical worlds. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "base/array.h"
#include "base/buffer.h"
#include "scene/objects.h"

#include <carom/world.h>

enum { SCENE_FORMAT = 1 };
#define SCENE_MOST_BYTES ((size_t)256 << 20)

/* A restitution or friction that was not given. */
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
} Plotted;

/* Where a string starts in the scene's `strings`. 0 is the empty string. */
typedef uint32_t StringId;

typedef struct {
    StringId name;
    Colour colour;
    uint32_t line; /* in the source, or 0 */
} Label;

/* One ball, or all the balls of a fill. */
typedef struct {
    Vec position, velocity, acceleration;
    double radius, mass, restitution, friction;
    Label label;
    uint32_t first; /* the index of its first ball */
    uint32_t fill;  /* an index in `fills` plus one, or 0 */
    bool ghost;
} SceneBall;

typedef struct {
    Rect area;
    double speed;
    double count;
} SceneFill;

typedef struct {
    ObjectKind kind;
    uint32_t first_point, point_count; /* as written */
    uint32_t first_piece, piece_count;
    uint32_t segments_before, pegs_before;
    Vec centre;
    double radius, restitution, friction, until;
    Label label;
} SceneWall;

typedef struct {
    StringId title;
    Vec gravity;
    double restitution, friction, dt, time, playback;
    uint64_t seed;
    CaromIntegrator integrator;
    bool allow_overlap;
    Rect view; /* empty if the scene gives none */
    ShowSet shown;
    Plotted plotted;
} Settings;

typedef struct {
    Settings settings;
    ARRAY(StringId) notes;
    ARRAY(SceneBall) balls;
    ARRAY(SceneFill) fills;
    ARRAY(SceneWall) walls;
    ARRAY(Vec) points;
    PieceList pieces;
    ARRAY(char) strings;
    size_t ball_count, segment_count, peg_count;
    size_t named_count; /* balls with a name of their own, which leaves out those of fills */
    bool from_particles;
} Scene;

Scene scene_empty(void);
void scene_free(Scene *scene);
/* On failure the copy is empty. */
bool scene_copy(const Scene *scene, Scene *copy);
size_t scene_bytes(const Scene *scene);

SceneBall scene_default_ball(void);
SceneWall scene_default_wall(ObjectKind kind);

/* These return false when memory runs out. */
bool scene_add_string(Scene *scene, const char *text, size_t length, StringId *id);
/* `fill` may be NULL. */
bool scene_add_ball(Scene *scene, SceneBall ball, const SceneFill *fill);
/* The wall's points are the last `point_count` of the scene's. */
bool scene_add_wall(Scene *scene, SceneWall wall);

/* For a scene with no fills. */
void scene_remove_ball(Scene *scene, size_t ball);
void scene_remove_wall(Scene *scene, size_t wall);

static inline const char *scene_string(const Scene *scene, StringId id)
{
    return id > 0 ? &scene->strings.items[id] : "";
}

static inline bool scene_has_view(const Scene *scene)
{
    return scene->settings.view.high.x > scene->settings.view.low.x;
}

/* The entry that a world's ball came from. */
const SceneBall *scene_ball(const Scene *scene, size_t ball);
/* The label of a world's ball, segment or peg. */
Label scene_label(const Scene *scene, CaromKind kind, size_t index);

/* Empty if it has none. */
static inline const char *scene_name(const Scene *scene, CaromKind kind, size_t index)
{
    return scene_string(scene, scene_label(scene, kind, index).name);
}

static inline bool wall_stands(const SceneWall *wall, double time)
{
    return wall->until > time;
}

static inline bool wall_is_closed(const SceneWall *wall)
{
    return OBJECTS[wall->kind].is_closed;
}

static inline const Piece *wall_piece(const Scene *scene, const SceneWall *wall, size_t index)
{
    return &scene->pieces.items[wall->first_piece + index];
}

#endif
