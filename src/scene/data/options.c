#include "scene/data/options.h"

#include "base/number.h"

const ObjectType OBJECTS[OBJECT_COUNT] = {OBJECT_LIST(AS_STRUCT)};

const char *const KIND_NAMES[] = {
    [CAROM_BALL] = "ball", [CAROM_WALL] = "wall", [CAROM_PEG] = "peg", NULL};

const char *const INTEGRATOR_NAMES[] = {[CAROM_EXACT] = "exact",
                                        [CAROM_SEMI_IMPLICIT] = "semi-implicit",
                                        [CAROM_EULER] = "euler",
                                        NULL};

const char *const SHOW_NAMES[] = {SHOW_LIST(AS_SECOND) NULL};
const char *const PLOT_NAMES[] = {PLOT_LIST(AS_SECOND) NULL};

const char *const COLOUR_NAMES[] = {COLOUR_LIST(AS_SECOND) NULL};

const char *const SIDE_NAMES[] = {"", "above", "below", "left", "right", "inside", "outside", NULL};

static const char *const YES_OR_NO[] = {"no", "yes", NULL};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SET(member) offsetof(Settings, member)
const Option SETTINGS[SETTING_COUNT] = {SETTING_LIST(AS_STRUCT)};

enum {
    BALL = 1U << OBJECT_BALL,
    FILL = 1U << OBJECT_FILL,
    BALLS = BALL | FILL,
    PEG = 1U << OBJECT_PEG,
    ARC = 1U << OBJECT_ARC,
    PISTON = 1U << OBJECT_PISTON,
    CHAIN = 1U << OBJECT_WALL | 1U << OBJECT_POLYGON | 1U << OBJECT_BOX,
    MOVABLE = CHAIN | ARC | PISTON,
    WALLS = MOVABLE | PEG,
    SPRING = 1U << OBJECT_SPRING,
    BUMPER = 1U << OBJECT_BUMPER,
    STRING = 1U << OBJECT_STRING,
    ELASTIC = SPRING | BUMPER | STRING,
    ROD = 1U << OBJECT_ROD,
    FIELD = 1U << OBJECT_FIELD,
    MARK = 1U << OBJECT_MARK,
    ANY = (1U << OBJECT_COUNT) - 1
};

/* The names that a formula may use. */
enum {
    IN_FORCE = LIVE_TIME | LIVE_PLACE | LIVE_MOTION | LIVE_BODY | LIVE_BALLS,
    IN_POTENTIAL = LIVE_PLACE | LIVE_BODY,
    IN_FIELD = LIVE_TIME | LIVE_PLACE
};

#define AT(member) offsetof(Draft, member)
#define FORMULA(names, member) .live = (names), .formula_offset = AT(member)

const Option OPTIONS[] = {
    {"at", AT(ball.def.position), VALUE_POINT, "m", BALL, .needed_by = BALL, .may_overlap = true},
    {"n", AT(count), VALUE_COUNT, "", FILL, .needed_by = FILL},
    {"speed", AT(speed), VALUE_UNSIGNED, "m/s", .objects = BALLS},
    {"angle", AT(angle), VALUE_ANGLE, "deg", .objects = BALLS},
    {"temperature", AT(temperature), VALUE_UNSIGNED, "K", .objects = FILL},
    {"inside", AT(placement.wall), VALUE_REFERENCE, .objects = FILL},
    {"on", AT(placement.wall), VALUE_REFERENCE, .objects = BALL, .may_overlap = true},
    {"s", AT(placement.distance), VALUE_UNSIGNED, "m", .objects = BALL},
    {"side", AT(placement.side), VALUE_CHOICE, .objects = BALL, .choices = SIDE_NAMES},
    {"in", AT(in), VALUE_NAME, .objects = BALL},
    {"v", AT(ball.def.velocity), VALUE_POINT, "m/s", BALLS, .alias = "velocity"},
    {"a", AT(ball.def.acceleration), VALUE_POINT, "m/s^2", BALLS, .alias = "acceleration",
     FORMULA(IN_FORCE, ball.forces.acceleration_formula)},
    {"r", AT(ball.def.radius), VALUE_SIZE_OR_ZERO, "m", BALL, .alias = "radius",
     .may_overlap = true},
    {"r", AT(ball.def.radius), VALUE_SIZE, "m", FILL, .alias = "radius", .may_overlap = true},
    {"m", AT(ball.def.mass), VALUE_SIZE_OR_ZERO, "kg", BALL, .alias = "mass"},
    {"m", AT(ball.def.mass), VALUE_SIZE, "kg", FILL, .alias = "mass"},
    {"weight", AT(weight), VALUE_SIZE, "N", .objects = BALLS | ROD},
    {"restitution", AT(ball.def.restitution), VALUE_SHARE, "", .objects = BALLS},
    {"friction", AT(ball.def.friction), VALUE_UNSIGNED, "", .objects = BALLS},
    {"static", AT(ball.forces.static_friction), VALUE_UNSIGNED, "", .objects = BALLS},
    {"force", AT(ball.forces.force), VALUE_POINT, "N", BALLS,
     FORMULA(IN_FORCE, ball.forces.force_formula)},
    {"potential", .type = VALUE_FORMULA, "J", BALLS,
     FORMULA(IN_POTENTIAL, ball.forces.potential_formula)},
    {"charge", AT(ball.forces.charge), VALUE_NUMBER, "C", BALLS, .alias = "q"},
    {"shape", AT(ball.is_block), VALUE_SWITCH, .objects = BALLS, .choices = WORDS("ball", "block")},
    {"drag", AT(ball.forces.drag), VALUE_UNSIGNED, "kg/s", .objects = BALLS},
    {"drag2", AT(ball.forces.drag2), VALUE_UNSIGNED, "kg/m", .objects = BALLS},
    {"resistance", AT(ball.forces.resistance), VALUE_UNSIGNED, "N", .objects = BALLS},
    {"sticky", AT(ball.forces.sticky), VALUE_SWITCH, .objects = BALLS, .choices = YES_OR_NO},
    {"ghost", AT(ball.def.ghost), VALUE_SWITCH, .objects = BALLS, .choices = YES_OR_NO,
     .may_overlap = true},
    {"seated", AT(ball.def.is_seated), VALUE_SWITCH, .objects = BALL, .choices = YES_OR_NO},
    {"asleep", AT(ball.def.is_asleep), VALUE_SWITCH, .objects = BALL, .choices = YES_OR_NO},
    {"normal", AT(ball.def.side), VALUE_POINT, "", .objects = BALL},

    {"at", AT(wall.centre), VALUE_POINT, "m", PEG | ARC, .needed_by = PEG | ARC,
     .may_overlap = true},
    {"r", AT(wall.radius), VALUE_SIZE, "m", PEG | ARC, .needed_by = ARC, .alias = "radius",
     .may_overlap = true},
    {"from", AT(wall.from), VALUE_ANGLE, "deg", ARC, .may_overlap = true},
    {"to", AT(wall.to), VALUE_ANGLE, "deg", ARC, .may_overlap = true},
    {"m", AT(wall.motion.mass), VALUE_SIZE, "kg", WALLS, .needed_by = PISTON, .alias = "mass"},
    {"along", AT(wall.along), VALUE_ANGLE, "deg", .objects = CHAIN | ARC},
    {"track_friction", AT(wall.motion.track_friction), VALUE_UNSIGNED, "", .objects = CHAIN | ARC},
    {"charge", AT(wall.charge), VALUE_NUMBER, "C", PEG, .alias = "q"},
    {"round", AT(wall.round), VALUE_UNSIGNED, "m", CHAIN, .may_overlap = true},
    {"v", AT(wall.motion.velocity), VALUE_POINT, "m/s", MOVABLE, .alias = "velocity",
     FORMULA(LIVE_TIME, wall.velocity_formula)},
    {"a", AT(wall.motion.acceleration), VALUE_POINT, "m/s^2", CHAIN | ARC, .alias = "acceleration",
     FORMULA(LIVE_TIME, wall.acceleration_formula)},
    {"force", AT(wall.motion.force), VALUE_POINT, "N", MOVABLE,
     FORMULA(LIVE_TIME, wall.force_formula)},
    {"restitution", AT(wall.def.restitution), VALUE_SHARE, "", .objects = WALLS},
    {"friction", AT(wall.def.friction), VALUE_UNSIGNED, "", .objects = WALLS},
    {"static", AT(wall.def.static_friction), VALUE_UNSIGNED, "", .objects = WALLS},
    {"sticky", AT(wall.def.sticky), VALUE_SWITCH, .objects = WALLS, .choices = YES_OR_NO},
    {"temperature", AT(wall.def.temperature), VALUE_UNSIGNED, "K", .objects = WALLS},
    {"until", AT(wall.def.until), VALUE_NUMBER, "s", WALLS, .may_overlap = true},

    {"k", AT(link.def.stiffness), VALUE_UNSIGNED, "N/m", ELASTIC, .needed_by = SPRING | BUMPER},
    {"length", AT(link.def.length), VALUE_UNSIGNED, "m", ELASTIC, .needed_by = BUMPER},
    {"damping", AT(link.def.damping), VALUE_UNSIGNED, "kg/s", .objects = ELASTIC},
    {"restitution", AT(link.def.restitution), VALUE_SHARE, "", .objects = STRING},
    {"m", AT(link.def.mass), VALUE_SIZE_OR_ZERO, "kg", ROD, .alias = "mass"},

    {"at", AT(field.def.centre), VALUE_POINT, "m", .objects = FIELD},
    {"r", AT(field.def.radius), VALUE_SIZE, "m", FIELD, .alias = "radius"},
    {"electric", AT(field.def.electric), VALUE_POINT, "V/m", FIELD,
     FORMULA(IN_FIELD, field.def.electric_formula)},
    {"magnetic", AT(field.def.magnetic), VALUE_NUMBER, "T", FIELD,
     FORMULA(IN_FIELD, field.def.magnetic_formula)},

    {"r", AT(mark.radius), VALUE_SIZE, "m", MARK, .alias = "radius"},
    {"until", AT(mark.until), VALUE_NUMBER, "s", .objects = MARK},
    {"style", AT(mark.is_dashed), VALUE_SWITCH, .objects = MARK,
     .choices = WORDS("solid", "dashed")},

    {"name", AT(label.name), VALUE_NAME, .objects = ANY},
    {"label", AT(label.caption), VALUE_QUOTED, .objects = ANY},
    {"color", AT(label.colour), VALUE_COLOUR, .objects = ANY, .alias = "colour"},
    {.name = NULL},
};

const Option SLIDER_OPTIONS[] = {
    {"min", offsetof(Parameter, min), VALUE_NUMBER, .objects = ANY},
    {"max", offsetof(Parameter, max), VALUE_NUMBER, .objects = ANY},
    {"step", offsetof(Parameter, step), VALUE_SIZE, .objects = ANY},
    {.name = NULL},
};

size_t value_size(ValueType type)
{
    _Static_assert(sizeof(WallSide) == sizeof(uint32_t), "a choice is kept in an enum");
    static const size_t SIZES[] = {VALUE_LIST(AS_SECOND)};
    return SIZES[type];
}

/* The complaint about a number that does not suit its type, as a format for its name and value. */
static const char *broken_rule(ValueType type, double number)
{
    static const double LARGEST_SEED = 0x1p53; /* every whole number up to here is exact */
    const bool whole = number >= 0 && number == floor(number);
    if (type == VALUE_SIZE && number <= 0)
        return "%s must be more than 0, not %s";
    if ((type == VALUE_UNSIGNED || type == VALUE_SIZE_OR_ZERO) && number < 0)
        return "%s must be 0 or more, not %s";
    if ((type == VALUE_SIZE || type == VALUE_SIZE_OR_ZERO) && number > 0 && number < CAROM_SMALLEST)
        return "%s must be at least the limit of 1e-40, not %s";
    if (type == VALUE_SHARE && (number < 0 || number > 1))
        return "%s must be from 0 to 1, not %s";
    if (type == VALUE_COUNT && number > CAROM_MAX_BALLS)
        return "%s must be within the limit of 1000000 balls, not %s";
    if (type == VALUE_COUNT && !whole)
        return "%s must be a whole number, 0 or more, not %s";
    if (type == VALUE_SEED && (!whole || number > LARGEST_SEED))
        return "%s must be a whole number from 0 to 2^53, not %s";
    if (type == VALUE_FORMAT && (!whole || number < 1))
        return "%s must be a whole number, like 1, not %s";
    return fabs(number) > CAROM_LARGEST ? "%s must be within the limit of 1e40, not %s" : NULL;
}

bool value_check(ValueType type, const char *name, double number, Spot spot, Report *report)
{
    const char *rule = broken_rule(type, number);
    return !rule || report_error(report, spot, rule, name, number_exact(number).text);
}

bool option_differs(const Option *option, const void *a, const void *b)
{
    return option_formula(option, a) != option_formula(option, b) ||
           memcmp((const char *)a + option->offset, (const char *)b + option->offset,
                  value_size(option->type)) != 0;
}

bool balls_are_alike(const SceneBall *a, const SceneBall *b)
{
    for (const Option *option = OPTIONS; option->name; option++)
        if (option_applies(option, OBJECT_FILL) && option->offset < sizeof *a &&
            option->offset != AT(ball.def.velocity) && option_differs(option, a, b))
            return false;
    return true;
}

Draft draft_for(ObjectKind kind)
{
    Draft draft = {.speed = NAN, NAN, NAN, NAN, NAN, .placement.distance = NAN};
    switch (OBJECTS[kind].family) {
    case FAMILY_BALL:
    case FAMILY_FILL:
        draft.ball = (SceneBall){.def = carom_ball_def(), .forces = carom_forces_def()};
        draft.ball.def.restitution = draft.ball.def.friction = SCENE_UNSET;
        draft.ball.forces.static_friction = SCENE_UNSET;
        break;
    case FAMILY_WALL:
        draft.wall =
            (SceneWall){.def = carom_wall_def(), .radius = carom_ball_def().radius, .to = 360};
        break;
    case FAMILY_LINK:
        draft.link = (SceneLink){.def = carom_link_def(OBJECTS[kind].link_kind)};
        break;
    case FAMILY_FIELD:
        draft.field = (SceneField){.def = carom_field_def()};
        break;
    case FAMILY_MARK:
        draft.mark = (SceneMark){.until = INFINITY};
        break;
    }
    draft.label.kind = kind;
    return draft;
}
