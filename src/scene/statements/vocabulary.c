#include "scene/statements/vocabulary.h"

#include "scene/expressions/operands.h"

#define SETTING(name, type, member, format, si_unit)                                               \
    {                                                                                              \
        name, NULL, offsetof(Settings, member), type, 0, false, format, .unit = (si_unit)          \
    }

const Attribute SETTINGS[SETTING_COUNT] = {
    [SETTING_FORMAT] = {"format", .type = VALUE_FORMAT, .unit = ""},
    [SETTING_TITLE] = SETTING("title", VALUE_TEXT, title, 1, NULL),
    [SETTING_NOTE] = {"note", .type = VALUE_NOTE},
    [SETTING_ANGLES] = SETTING("angles", VALUE_ANGLES, angles, 3, NULL),
    [SETTING_GRAVITY] = SETTING("gravity", VALUE_POINT, gravity, 1, "m/s^2"),
    [SETTING_RESTITUTION] = SETTING("restitution", VALUE_SHARE, restitution, 1, ""),
    [SETTING_FRICTION] = SETTING("friction", VALUE_UNSIGNED, friction, 1, ""),
    [SETTING_STATIC] = SETTING("static", VALUE_UNSIGNED, static_friction, 2, ""),
    [SETTING_ATTRACTION] = SETTING("attraction", VALUE_UNSIGNED, attraction, 2, "N*m^2/kg^2"),
    [SETTING_COULOMB] = SETTING("coulomb", VALUE_UNSIGNED, coulomb, 3, "N*m^2/C^2"),
    [SETTING_INTEGRATOR] = SETTING("integrator", VALUE_INTEGRATOR, integrator, 1, NULL),
    [SETTING_DT] = SETTING("dt", VALUE_SIZE, dt, 1, "s"),
    [SETTING_TIME] = SETTING("time", VALUE_NUMBER, time, 1, "s"),
    [SETTING_PLAYBACK] = SETTING("playback", VALUE_SIZE, playback, 1, "s"),
    [SETTING_VIEW] = SETTING("view", VALUE_VIEW, view, 1, "m"),
    [SETTING_SEED] = SETTING("seed", VALUE_SEED, seed, 1, ""),
    [SETTING_OVERLAP] = SETTING("overlap", VALUE_OVERLAP, allow_overlap, 1, NULL),
    [SETTING_TOUCHING] = SETTING("touching", VALUE_TOUCHING, exact_touching, 3, NULL),
    [SETTING_SHOW] = SETTING("show", VALUE_SHOW, shown, 1, NULL),
    [SETTING_PLOT] = SETTING("plot", VALUE_PLOT, plot, 1, NULL),
    [SETTING_FRAME] = SETTING("frame", VALUE_NAME, frame, 3, NULL),
};

enum {
    BALL = 1U << OBJECT_BALL,
    FILL = 1U << OBJECT_FILL,
    BALLS = BALL | FILL,
    PEG = 1U << OBJECT_PEG,
    ARC = 1U << OBJECT_ARC,
    PISTON = 1U << OBJECT_PISTON,
    CHAIN = 1U << OBJECT_WALL | 1U << OBJECT_POLYGON | 1U << OBJECT_BOX,
    WALLS = CHAIN | PEG | ARC | PISTON,
    SPRING = 1U << OBJECT_SPRING,
    BUMPER = 1U << OBJECT_BUMPER,
    STRING = 1U << OBJECT_STRING,
    LINKS = SPRING | BUMPER | STRING | 1U << OBJECT_ROD | 1U << OBJECT_JOIN,
    FIELD = 1U << OBJECT_FIELD,
    MARK = 1U << OBJECT_MARK,
};

/* The names that a formula may use. */
enum {
    IN_FORCE = LIVE_TIME | LIVE_PLACE | LIVE_MOTION | LIVE_BODY | LIVE_BALLS,
    IN_POTENTIAL = LIVE_PLACE | LIVE_BODY,
    IN_FIELD = LIVE_TIME | LIVE_PLACE
};

#define AT(member) offsetof(Draft, member)

/* After the objects come whether it is needed, the first format that has it, and its unit. One that
 * may be a formula goes on with the names that it may use, and its place. */
const Attribute OPTIONS[OPTION_COUNT] = {
    {"at", NULL, AT(ball.position), VALUE_POINT, BALL, true, 1, .unit = "m"},
    {"n", NULL, AT(fill.count), VALUE_COUNT, FILL, true, 1, .unit = ""},
    {"speed", NULL, AT(speed), VALUE_UNSIGNED, BALLS, false, 1, .unit = "m/s"},
    {"angle", NULL, AT(angle), VALUE_ANGLE, BALLS, false, 2, .unit = "deg"},
    {"temperature", NULL, AT(fill.temperature), VALUE_UNSIGNED, FILL, false, 2, .unit = "K"},
    {"inside", NULL, AT(inside), VALUE_REFERENCE, FILL, false, 2, .unit = NULL},
    {"on", NULL, AT(on), VALUE_REFERENCE, BALL, false, 2, .unit = NULL},
    {"in", NULL, AT(in), VALUE_REFERENCE, BALL, false, 2, .unit = NULL},
    {"v", "velocity", AT(ball.velocity), VALUE_POINT, BALLS, false, 1, .unit = "m/s"},
    {"a", "acceleration", AT(ball.acceleration), VALUE_POINT, BALLS, false, 1, "m/s^2", IN_FORCE,
     AT(ball.acceleration_formula)},
    {"r", "radius", AT(ball.radius), VALUE_SIZE, BALLS, false, 1, .unit = "m"},
    {"m", "mass", AT(ball.mass), VALUE_SIZE, BALLS, false, 1, .unit = "kg"},
    {"restitution", NULL, AT(ball.restitution), VALUE_SHARE, BALLS, false, 1, .unit = ""},
    {"friction", NULL, AT(ball.friction), VALUE_UNSIGNED, BALLS, false, 1, .unit = ""},
    {"static", NULL, AT(ball.static_friction), VALUE_UNSIGNED, BALLS, false, 2, .unit = ""},
    {"force", NULL, AT(ball.force), VALUE_POINT, BALLS, false, 2, "N", IN_FORCE,
     AT(ball.force_formula)},
    {"potential", NULL, AT(ball.potential), VALUE_FORMULA, BALLS, false, 3, "J", IN_POTENTIAL,
     AT(ball.potential)},
    {"charge", "q", AT(ball.charge), VALUE_NUMBER, BALLS, false, 3, .unit = "C"},
    {"shape", NULL, AT(ball.is_block), VALUE_SHAPE, BALLS, false, 3, .unit = NULL},
    {"drag", NULL, AT(ball.drag), VALUE_UNSIGNED, BALLS, false, 2, .unit = "kg/s"},
    {"drag2", NULL, AT(ball.drag2), VALUE_UNSIGNED, BALLS, false, 2, .unit = "kg/m"},
    {"resistance", NULL, AT(ball.resistance), VALUE_UNSIGNED, BALLS, false, 2, .unit = "N"},
    {"sticky", NULL, AT(ball.sticky), VALUE_YES_NO, BALLS, false, 2, .unit = NULL},
    {"name", NULL, AT(ball.label.name), VALUE_NAME, BALLS, false, 1, .unit = NULL},
    {"color", "colour", AT(ball.label.colour), VALUE_COLOUR, BALLS, false, 1, .unit = NULL},
    {"ghost", NULL, AT(ball.ghost), VALUE_YES_NO, BALLS, false, 1, .unit = NULL},
    {"seated", NULL, AT(ball.is_seated), VALUE_YES_NO, BALL, false, 3, .unit = NULL},
    {"asleep", NULL, AT(ball.is_asleep), VALUE_YES_NO, BALL, false, 3, .unit = NULL},
    {"at", NULL, AT(wall.centre), VALUE_POINT, PEG | ARC, true, 1, .unit = "m"},
    {"r", "radius", AT(wall.radius), VALUE_SIZE, PEG, false, 1, .unit = "m"},
    {"r", "radius", AT(wall.radius), VALUE_SIZE, ARC, true, 2, .unit = "m"},
    {"from", NULL, AT(wall.from), VALUE_ANGLE, ARC, false, 2, .unit = "deg"},
    {"to", NULL, AT(wall.to), VALUE_ANGLE, ARC, false, 2, .unit = "deg"},
    {"m", "mass", AT(wall.mass), VALUE_SIZE, PEG, false, 2, .unit = "kg"},
    {"m", "mass", AT(wall.mass), VALUE_SIZE, PISTON, true, 2, .unit = "kg"},
    {"m", "mass", AT(wall.mass), VALUE_SIZE, CHAIN | ARC, false, 3, .unit = "kg"},
    {"along", NULL, AT(wall.along), VALUE_ANGLE, CHAIN | ARC, false, 3, .unit = "deg"},
    {"track_friction", NULL, AT(wall.track_friction), VALUE_UNSIGNED, CHAIN | ARC, false, 3,
     .unit = ""},
    {"charge", "q", AT(wall.charge), VALUE_NUMBER, PEG, false, 3, .unit = "C"},
    {"round", NULL, AT(wall.round), VALUE_UNSIGNED, CHAIN, false, 2, .unit = "m"},
    {"v", "velocity", AT(wall.velocity), VALUE_POINT, CHAIN | ARC | PISTON, false, 2, "m/s",
     LIVE_TIME, AT(wall.velocity_formula)},
    {"a", "acceleration", AT(wall.acceleration), VALUE_POINT, CHAIN | ARC, false, 2, "m/s^2",
     LIVE_TIME, AT(wall.acceleration_formula)},
    {"force", NULL, AT(wall.force), VALUE_POINT, PISTON, false, 2, "N", LIVE_TIME,
     AT(wall.force_formula)},
    {"force", NULL, AT(wall.force), VALUE_POINT, CHAIN | ARC, false, 3, "N", LIVE_TIME,
     AT(wall.force_formula)},
    {"restitution", NULL, AT(wall.restitution), VALUE_SHARE, WALLS, false, 1, .unit = ""},
    {"friction", NULL, AT(wall.friction), VALUE_UNSIGNED, WALLS, false, 1, .unit = ""},
    {"static", NULL, AT(wall.static_friction), VALUE_UNSIGNED, WALLS, false, 2, .unit = ""},
    {"sticky", NULL, AT(wall.sticky), VALUE_YES_NO, WALLS, false, 2, .unit = NULL},
    {"temperature", NULL, AT(wall.temperature), VALUE_UNSIGNED, WALLS, false, 2, .unit = "K"},
    {"name", NULL, AT(wall.label.name), VALUE_NAME, WALLS, false, 1, .unit = NULL},
    {"color", "colour", AT(wall.label.colour), VALUE_COLOUR, WALLS, false, 1, .unit = NULL},
    {"until", NULL, AT(wall.until), VALUE_NUMBER, WALLS, false, 1, .unit = "s"},
    {"k", NULL, AT(link.stiffness), VALUE_UNSIGNED, SPRING | BUMPER, true, 2, .unit = "N/m"},
    {"length", NULL, AT(link.length), VALUE_UNSIGNED, SPRING | STRING, false, 2, .unit = "m"},
    {"length", NULL, AT(link.length), VALUE_UNSIGNED, BUMPER, true, 2, .unit = "m"},
    {"damping", NULL, AT(link.damping), VALUE_UNSIGNED, SPRING | BUMPER, false, 2, .unit = "kg/s"},
    {"k", NULL, AT(link.stiffness), VALUE_UNSIGNED, STRING, false, 3, .unit = "N/m"},
    {"damping", NULL, AT(link.damping), VALUE_UNSIGNED, STRING, false, 3, .unit = "kg/s"},
    {"restitution", NULL, AT(link.restitution), VALUE_SHARE, STRING, false, 2, .unit = ""},
    {"name", NULL, AT(link.label.name), VALUE_NAME, LINKS, false, 2, .unit = NULL},
    {"color", "colour", AT(link.label.colour), VALUE_COLOUR, LINKS, false, 2, .unit = NULL},
    {"at", NULL, AT(field.centre), VALUE_POINT, FIELD, false, 3, .unit = "m"},
    {"r", "radius", AT(field.radius), VALUE_SIZE, FIELD, false, 3, .unit = "m"},
    {"electric", NULL, AT(field.electric), VALUE_POINT, FIELD, false, 3, "V/m", IN_FIELD,
     AT(field.electric_formula)},
    {"magnetic", NULL, AT(field.magnetic), VALUE_NUMBER, FIELD, false, 3, "T", IN_FIELD,
     AT(field.magnetic_formula)},
    {"name", NULL, AT(field.label.name), VALUE_NAME, FIELD, false, 3, .unit = NULL},
    {"color", "colour", AT(field.label.colour), VALUE_COLOUR, FIELD, false, 3, .unit = NULL},
    {"r", "radius", AT(mark.radius), VALUE_SIZE, MARK, false, 3, .unit = "m"},
    {"until", NULL, AT(mark.until), VALUE_NUMBER, MARK, false, 3, .unit = "s"},
    {"style", NULL, AT(mark.is_dashed), VALUE_STYLE, MARK, false, 3, .unit = NULL},
    {"name", NULL, AT(mark.label.name), VALUE_NAME, MARK, false, 3, .unit = NULL},
    {"color", "colour", AT(mark.label.colour), VALUE_COLOUR, MARK, false, 3, .unit = NULL},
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
                                  [SHOW_FORCES] = "forces",
                                  [SHOW_ENERGY] = "energy",
                                  [SHOW_MOTION] = "motion",
                                  [SHOW_SLIDERS] = "sliders",
                                  [SHOW_COMPONENTS] = "components",
                                  [SHOW_VALUES] = "values",
                                  [SHOW_AREA] = "area",
                                  [SHOW_WELL] = "well",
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

const char *const MARK_NAMES[] = {
    [MARK_LABEL] = "label", [MARK_LINE] = "line",   [MARK_CIRCLE] = "circle",
    [MARK_ARROW] = "arrow", [MARK_SPAN] = "span",   [MARK_ANGLE] = "angle",
    [MARK_AREA] = "area",   [MARK_SWEPT] = "swept", [MARK_COUNT] = NULL};

size_t value_size(ValueType type)
{
    switch (type) {
    case VALUE_POINT:
        return sizeof(Vec);
    case VALUE_VIEW:
        return sizeof(Rect);
    case VALUE_YES_NO:
    case VALUE_SHAPE:
    case VALUE_STYLE:
    case VALUE_OVERLAP:
    case VALUE_TOUCHING:
        return sizeof(bool);
    case VALUE_INTEGRATOR:
        return sizeof(CaromIntegrator);
    case VALUE_ANGLES:
        return sizeof(Angles);
    case VALUE_PLOT:
        return sizeof(Plot);
    case VALUE_FORMULA:
    case VALUE_SHOW:
    case VALUE_COLOUR:
    case VALUE_NAME:
    case VALUE_TEXT:
        return sizeof(uint32_t);
    case VALUE_SEED:
        return sizeof(uint64_t);
    case VALUE_NUMBER:
    case VALUE_ANGLE:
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

Label *draft_label(Draft *draft, ObjectKind kind)
{
    switch (OBJECTS[kind].family) {
    case FAMILY_BALL:
    case FAMILY_FILL:
        break;
    case FAMILY_WALL:
        return &draft->wall.label;
    case FAMILY_LINK:
        return &draft->link.label;
    case FAMILY_FIELD:
        return &draft->field.label;
    case FAMILY_MARK:
        return &draft->mark.label;
    }
    return &draft->ball.label;
}

Draft draft_for(ObjectKind kind)
{
    return (Draft){scene_default_ball(),
                   .wall = wall_default(kind),
                   .link = link_default(kind),
                   .mark.until = INFINITY,
                   .speed = NAN,
                   .angle = NAN};
}
