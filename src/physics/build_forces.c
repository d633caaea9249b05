#include "physics/build.h"
#include "physics/links.h"

CaromForcesDef carom_forces_def(void)
{
    return (CaromForcesDef){.sticky = false};
}

CaromLinkDef carom_link_def(CaromLinkKind kind)
{
    return (CaromLinkDef){kind, CAROM_BALL, {0, CAROM_FIXED_POINT}, .length = -1};
}

CaromMoverDef carom_mover_def(void)
{
    return (CaromMoverDef){.mass = INFINITY};
}

typedef struct {
    const CaromWorld *world;
    bool are_all_there;
} NamedBallCheck;

static void check_ball_exists(void *context, Id ball)
{
    NamedBallCheck *check = context;
    check->are_all_there &= ball != NO_ID && (check->world->stage == STAGE_BUILDING ||
                                              is_ball(&check->world->space, ball));
}

bool build_forces_are_valid(const CaromWorld *world, const CaromForcesDef *def)
{
    const Space *space = &world->space;
    NamedBallCheck check = {world, true};
    if (!space_formula_suits(space, def->force_formula, true, READS_ANYTHING) ||
        !space_formula_suits(space, def->acceleration_formula, true, READS_ANYTHING) ||
        !space_formula_suits(space, def->potential_formula, false, READS_PLACE | READS_BODY))
        return false;
    links_visit_named(space, def, check_ball_exists, &check);
    return check.are_all_there && forces_are_in_range(def);
}

void build_forces(Space *space, Id ball, const CaromForcesDef *def)
{
    space->extras.items[ball].forces = *def;
    space->has_charges |= def->charge != 0;
    body_of(space, ball)->sticky = def->sticky;
}

bool build_mover_is_valid(const Space *space, const CaromMoverDef *def)
{
    return vec_is_valid(def->velocity) && vec_is_valid(def->acceleration) &&
           vec_is_valid(def->force) && (size_is_valid(def->mass) || def->mass == INFINITY) &&
           vec_is_valid(def->track) && is_non_negative(def->track_friction) &&
           space_formula_suits(space, def->formula, true, READS_TIME) &&
           (unsigned)def->drive <= CAROM_DRIVE_POSITION &&
           (def->formula == 0 || (def->drive == CAROM_DRIVE_FORCE) == (def->mass < INFINITY));
}
