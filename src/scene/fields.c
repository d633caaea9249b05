#include "scene/fields.h"

#define SETTING(name, type, member)                                                                \
    {                                                                                              \
        name, NULL, offsetof(Settings, member), type, 0, false                                     \
    }

const Field SETTINGS[SETTING_COUNT] = {
    [SETTING_FORMAT] = {"format", NULL, 0, VALUE_FORMAT, 0, false},
    [SETTING_TITLE] = SETTING("title", VALUE_TEXT, title),
    [SETTING_NOTE] = {"note", NULL, 0, VALUE_NOTE, 0, false},
    [SETTING_GRAVITY] = SETTING("gravity", VALUE_POINT, gravity),
    [SETTING_RESTITUTION] = SETTING("restitution", VALUE_SHARE, restitution),
    [SETTING_FRICTION] = SETTING("friction", VALUE_UNSIGNED, friction),
    [SETTING_INTEGRATOR] = SETTING("integrator", VALUE_INTEGRATOR, integrator),
    [SETTING_DT] = SETTING("dt", VALUE_SIZE, dt),
    [SETTING_TIME] = SETTING("time", VALUE_NUMBER, time),
    [SETTING_PLAYBACK] = SETTING("playback", VALUE_SIZE, playback),
    [SETTING_VIEW] = SETTING("view", VALUE_VIEW, view),
    [SETTING_SEED] = SETTING("seed", VALUE_SEED, seed),
    [SETTING_OVERLAP] = SETTING("overlap", VALUE_OVERLAP, allow_overlap),
    [SETTING_SHOW] = SETTING("show", VALUE_SHOW, shown),
    [SETTING_PLOT] = SETTING("plot", VALUE_PLOT, plot),
};

enum {
    BALL = 1U << OBJECT_BALL,
    FILL = 1U << OBJECT_FILL,
    PEG = 1U << OBJECT_PEG,
    FIXED = 1U << OBJECT_WALL | 1U << OBJECT_POLYGON | 1U << OBJECT_BOX | PEG,
};

const Field OPTIONS[OPTION_COUNT] = {
    {"at", NULL, offsetof(Draft, ball.position), VALUE_POINT, BALL, true},
    {"n", NULL, offsetof(Draft, fill.count), VALUE_COUNT, FILL, true},
    {"speed", NULL, offsetof(Draft, speed), VALUE_UNSIGNED, BALL | FILL, false},
    {"angle", NULL, offsetof(Draft, angle), VALUE_NUMBER, BALL | FILL, false},
    {"on", NULL, offsetof(Draft, on), VALUE_REFERENCE, BALL, false},
    {"in", NULL, offsetof(Draft, in), VALUE_REFERENCE, BALL, false},
    {"v", "velocity", offsetof(Draft, ball.velocity), VALUE_POINT, BALL | FILL, false},
    {"a", "acceleration", offsetof(Draft, ball.acceleration), VALUE_POINT, BALL | FILL, false},
    {"r", "radius", offsetof(Draft, ball.radius), VALUE_SIZE, BALL | FILL, false},
    {"m", "mass", offsetof(Draft, ball.mass), VALUE_SIZE, BALL | FILL, false},
    {"restitution", NULL, offsetof(Draft, ball.restitution), VALUE_SHARE, BALL | FILL, false},
    {"friction", NULL, offsetof(Draft, ball.friction), VALUE_UNSIGNED, BALL | FILL, false},
    {"name", NULL, offsetof(Draft, ball.label.name), VALUE_NAME, BALL | FILL, false},
    {"color", "colour", offsetof(Draft, ball.label.colour), VALUE_COLOUR, BALL | FILL, false},
    {"ghost", NULL, offsetof(Draft, ball.ghost), VALUE_YES_NO, BALL | FILL, false},
    {"at", NULL, offsetof(Draft, wall.centre), VALUE_POINT, PEG, true},
    {"r", "radius", offsetof(Draft, wall.radius), VALUE_SIZE, PEG, false},
    {"restitution", NULL, offsetof(Draft, wall.restitution), VALUE_SHARE, FIXED, false},
    {"friction", NULL, offsetof(Draft, wall.friction), VALUE_UNSIGNED, FIXED, false},
    {"name", NULL, offsetof(Draft, wall.label.name), VALUE_NAME, FIXED, false},
    {"color", "colour", offsetof(Draft, wall.label.colour), VALUE_COLOUR, FIXED, false},
    {"until", NULL, offsetof(Draft, wall.until), VALUE_NUMBER, FIXED, false},
};

const char *const KIND_NAMES[] = {
    [CAROM_BALL] = "ball", [CAROM_WALL] = "wall", [CAROM_PEG] = "peg", NULL};

const char *const INTEGRATOR_NAMES[] = {[CAROM_EXACT] = "exact",
                                        [CAROM_SEMI_IMPLICIT] = "semi-implicit",
                                        [CAROM_EULER] = "euler",
                                        NULL};

const char *const SHOW_NAMES[] = {[SHOW_VELOCITY] = "velocity",
                                  [SHOW_MOMENTUM] = "momentum",
                                  [SHOW_ACCELERATION] = "acceleration",
                                  [SHOW_TRAILS] = "trails",
                                  [SHOW_STROBE] = "strobe",
                                  [SHOW_CENTRE] = "centre",
                                  [SHOW_AXES] = "axes",
                                  [SHOW_GEOMETRY] = "geometry",
                                  [SHOW_EXACT] = "exact",
                                  [SHOW_BALL] = "ball",
                                  [SHOW_TOTALS] = "totals",
                                  [SHOW_MOMENTA] = "momenta",
                                  [SHOW_PLOT] = "plot",
                                  [SHOW_HISTOGRAM] = "histogram",
                                  [SHOW_PRESSURE] = "pressure",
                                  [SHOW_COUNT] = NULL};

const char *const PLOT_NAMES[] = {[PLOT_KINETIC] = "kinetic",
                                  [PLOT_POTENTIAL] = "potential",
                                  [PLOT_MECHANICAL] = "mechanical",
                                  [PLOT_LOST] = "lost",
                                  [PLOT_PX] = "px",
                                  [PLOT_PY] = "py",
                                  [PLOT_X] = "x",
                                  [PLOT_Y] = "y",
                                  [PLOT_VX] = "vx",
                                  [PLOT_VY] = "vy",
                                  [PLOT_SPEED] = "speed",
                                  [PLOT_ENERGY] = "energy",
                                  [PLOT_RIGHT] = "right",
                                  [PLOT_BELOW] = "below",
                                  [PLOT_COUNT] = NULL};

const char *const COLOUR_NAMES[] = {
    [COLOUR_UNSET] = "",        [COLOUR_RED] = "red",         [COLOUR_ORANGE] = "orange",
    [COLOUR_YELLOW] = "yellow", [COLOUR_GREEN] = "green",     [COLOUR_CYAN] = "cyan",
    [COLOUR_BLUE] = "blue",     [COLOUR_MAGENTA] = "magenta", [COLOUR_GRAY] = "gray",
    [COLOUR_WHITE] = "white",   [COLOUR_BLACK] = "black",     [COLOUR_NAME_COUNT] = NULL};

size_t value_size(ValueType type)
{
    switch (type) {
    case VALUE_POINT:
        return sizeof(Vec);
    case VALUE_VIEW:
        return sizeof(Rect);
    case VALUE_YES_NO:
    case VALUE_OVERLAP:
        return sizeof(bool);
    case VALUE_INTEGRATOR:
        return sizeof(CaromIntegrator);
    case VALUE_PLOT:
        return sizeof(Plot);
    case VALUE_SHOW:
    case VALUE_COLOUR:
    case VALUE_NAME:
    case VALUE_TEXT:
        return sizeof(uint32_t);
    case VALUE_SEED:
        return sizeof(uint64_t);
    case VALUE_NUMBER:
    case VALUE_SIZE:
    case VALUE_UNSIGNED:
    case VALUE_SHARE:
    case VALUE_COUNT:
        return sizeof(double);
    case VALUE_REFERENCE:
    case VALUE_NOTE:
    case VALUE_FORMAT:
        break;
    }
    return 0;
}

Draft draft_for(ObjectKind kind)
{
    return (Draft){scene_default_ball(), .wall = scene_default_wall(kind), .speed = NAN,
                   .angle = NAN};
}
