/* Adding formulas, and inserting, changing and removing fields. */
#include "base/hash.h"
#include "physics/changes/change.h"

CaromStatus carom_world_insert_formula(CaromWorld *world, const CaromTerm *terms, size_t count,
                                       CaromFormula *formula)
{
    Space *space = &world->space;
    const uint64_t hash = hash_bytes((const char *)terms, count * sizeof *terms);
    for (*formula = (CaromFormula)space->formulas.count; *formula > 0; --*formula)
        if (formula_of(space, *formula)->hash == hash)
            return CAROM_OK;
    if (space->formulas.count == CAROM_MAX_FORMULAS)
        return space_refuse(space, CAROM_MANY_FORMULAS, NO_ID);
    if (!ARRAY_TRY_RESERVE(space->formulas, space->formulas.count + 1))
        return CAROM_NO_MEMORY;
    Formula *added = &space->formulas.items[space->formulas.count];
    const CaromStatus status = tape_compile(terms, count, &space->tape, added);
    added->hash = hash;
    if (status == CAROM_OK)
        *formula = (CaromFormula)++space->formulas.count;
    return status;
}

CaromStatus carom_world_fault(const CaromWorld *world, CaromFormula *formula)
{
    if (formula)
        *formula = world->space.fault != CAROM_OK ? world->space.culprit : 0;
    return world->space.fault;
}

CaromFieldDef carom_field_def(void)
{
    return (CaromFieldDef){.corners = NULL};
}

static bool is_valid(const Space *space, const CaromFieldDef *def)
{
    for (size_t i = 0; i < def->corner_count; i++)
        if (def->corner_count < 3 || def->corner_count > CAROM_MAX_FIELD_CORNERS ||
            !vec_is_valid(def->corners[i]))
            return false;
    return vec_is_valid(def->centre) && is_non_negative(def->radius) &&
           vec_is_valid(def->electric) && is_non_negative(fabs(def->magnetic)) &&
           space_formula_suits(space, def->electric_formula, true, READS_TIME | READS_PLACE) &&
           space_formula_suits(space, def->magnetic_formula, false, READS_TIME | READS_PLACE);
}

static bool has_corners(const Space *space, const ForceField *field, const CaromFieldDef *def)
{
    bool is_same = field->def.corner_count == def->corner_count;
    for (size_t i = 0; i < def->corner_count && is_same; i++)
        is_same = vec_equal(space->field_corners.items[field->first_corner + i], def->corners[i]);
    return is_same;
}

static bool is_same(const Space *space, const ForceField *field, const CaromFieldDef *def)
{
    const CaromFieldDef *old = &field->def;
    return has_corners(space, field, def) && vec_equal(old->centre, def->centre) &&
           old->radius == def->radius && vec_equal(old->electric, def->electric) &&
           old->magnetic == def->magnetic && old->electric_formula == def->electric_formula &&
           old->magnetic_formula == def->magnetic_formula;
}

/* Returns whether the world is running. */
static bool take_charged(CaromWorld *world)
{
    const bool is_running = change_begin(world);
    for (Id ball = 0; ball < world->space.forcing.count && is_running; ball++)
        if (forcing_of(&world->space, ball)->forces.charge != 0)
            change_take(world, ball);
    return is_running;
}

/* For a field that is there, or for the place just past the last. */
static CaromStatus define(CaromWorld *world, ForceField *field, const CaromFieldDef *def)
{
    Space *space = &world->space;
    if (!is_valid(space, def) || world->stage == STAGE_REFUSED)
        return CAROM_INVALID;
    if (!ARRAY_TRY_RESERVE(space->field_corners, space->field_corners.count + def->corner_count))
        return CAROM_NO_MEMORY;
    const bool is_running = take_charged(world);
    if (!has_corners(space, field, def)) {
        field->first_corner = (uint32_t)space->field_corners.count;
        for (size_t i = 0; i < def->corner_count; i++)
            space->field_corners.items[space->field_corners.count++] = def->corners[i];
    }
    field->def = *def;
    field->def.corners = NULL;
    space->fields.count += field == &space->fields.items[space->fields.count];
    return is_running ? change_finish(world) : CAROM_OK;
}

CaromStatus carom_world_insert_field(CaromWorld *world, const CaromFieldDef *def, size_t *index)
{
    Space *space = &world->space;
    if (space->fields.count == CAROM_MAX_FIELDS)
        return space_refuse(space, CAROM_MANY_FIELDS, NO_ID);
    if (!ARRAY_TRY_RESERVE(space->fields, space->fields.count + 1))
        return CAROM_NO_MEMORY;
    ForceField *field = &space->fields.items[space->fields.count];
    *field = (ForceField){.number = space->fields_made};
    const CaromStatus status = define(world, field, def);
    space->fields_made += status == CAROM_OK;
    return give_index(status, field->number, index);
}

/* NULL if there is none. */
static ForceField *find(const Space *space, size_t index)
{
    for (size_t i = 0; i < space->fields.count; i++)
        if (space->fields.items[i].number == index)
            return &space->fields.items[i];
    return NULL;
}

CaromStatus carom_world_set_field(CaromWorld *world, size_t index, const CaromFieldDef *def)
{
    ForceField *field = find(&world->space, index);
    if (!field)
        return CAROM_INVALID;
    return is_same(&world->space, field, def) ? CAROM_OK : define(world, field, def);
}

CaromStatus carom_world_remove_field(CaromWorld *world, size_t index)
{
    Space *space = &world->space;
    ForceField *field = find(space, index);
    if (!field)
        return CAROM_INVALID;
    const bool is_running = take_charged(world);
    for (space->fields.count--; field != ARRAY_END(space->fields); field++)
        field[0] = field[1];
    return is_running ? change_finish(world) : CAROM_OK;
}
