#include "scene/fields.h"

#define SETTING(name, type, member)                                                                \
    {                                                                                              \
        name, NULL, offsetof(Settings, member), type, 0, false                                     \
    }

const Field SETTINGS[SETTING_COUNT] = {
    {"format", NULL, 0, VALUE_FORMAT, 0, false},
    SETTING("title", VALUE_TEXT, title),
    {"note", NULL, 0, VALUE_NOTE, 0, false},
    SETTING("gravity", VALUE_POINT, gravity),
    SETTING("restitution", VALUE_SHARE, restitution),
    SETTING("friction", VALUE_UNSIGNED, friction),
    SETTING("integrator", VALUE_INTEGRATOR, integrator),
    SETTING("dt", VALUE_SIZE, dt),
    SETTING("time", VALUE_NUMBER, time),
    SETTING("playback", VALUE_SIZE, playback),
    SETTING("view", VALUE_VIEW, view),
    SETTING("seed", VALUE_SEED, seed),
    SETTING("overlap", VALUE_OVERLAP, allow_overlap),
    SETTING("show", VALUE_SHOW, shown),
    SETTING("plot", VALUE_PLOT, plotted),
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
    {"speed", NULL, offsetof(Draft, fill.speed), VALUE_UNSIGNED, FILL, false},
    {"v", "velocity", offsetof(Draft, ball.velocity), VALUE_POINT, BALL | FILL, false},
    {"a", "acceleration", offsetof(Draft, ball.acceleration), VALUE_POINT, BALL | FILL, false},
    {"r", "radius", offsetof(Draft, ball.radius), VALUE_SIZE, BALL | FILL, false},
    {"m", "mass", offsetof(Draft, ball.mass), VALUE_SIZE, BALL | FILL, false},
    {"restitution", NULL, offsetof(Draft, ball.restitution), VALUE_SHARE, BALL | FILL, false},
    {"friction", NULL, offsetof(Draft, ball.friction), VALUE_UNSIGNED, BALL | FILL, false},
    {"name", NULL, offsetof(Draft, ball.label.name), VALUE_NAME, BALL | FILL, false},
    {"color", "colour", offsetof(Draft, ball.label.colour), VALUE_COLOUR, BALL | FILL, false},
    {"ghost", NULL, offsetof(Draft, ball.ghost), VALUE_YES_NO, BALL | FILL, false},
    {"at", NULL, offsetof(Draft, centre), VALUE_POINT, PEG, true},
    {"r", "radius", offsetof(Draft, wall.radius), VALUE_SIZE, PEG, false},
    {"restitution", NULL, offsetof(Draft, wall.restitution), VALUE_SHARE, FIXED, false},
    {"friction", NULL, offsetof(Draft, wall.friction), VALUE_UNSIGNED, FIXED, false},
    {"name", NULL, offsetof(Draft, wall.label.name), VALUE_NAME, FIXED, false},
    {"color", "colour", offsetof(Draft, wall.label.colour), VALUE_COLOUR, FIXED, false},
    {"until", NULL, offsetof(Draft, wall.until), VALUE_NUMBER, FIXED, false},
};

const char *const OBJECT_NAMES[] = {"ball", "fill", "wall", "polygon", "box", "peg", NULL};

const char *const KIND_NAMES[] = {"ball", "wall", "peg", NULL};

const char *const INTEGRATOR_NAMES[] = {"exact", "semi-implicit", "euler", NULL};

const char *const SHOW_NAMES[] = {"velocity", "momentum",  "acceleration", "trails",
                                  "strobe",   "centre",    "axes",         "geometry",
                                  "exact",    "ball",      "totals",       "momenta",
                                  "plot",     "histogram", "pressure",     NULL};

const char *const PLOT_NAMES[] = {"kinetic", "potential", "mechanical", "lost",  "px",
                                  "py",      "x",         "y",          "vx",    "vy",
                                  "speed",   "energy",    "right",      "below", NULL};

const char *const COLOUR_NAMES[] = {"red",     "orange", "yellow", "green", "cyan", "blue",
                                    "magenta", "gray",   "white",  "black", NULL};
