/* Setting the forces on balls, formulas, fields, and the laws of a world. */
#include "base/hash.h"
#include "physics/changes/change.h"
#include "physics/objects/links.h"

CaromForcesDef carom_forces_def(void)
{
    return (CaromForcesDef){.sticky = false};
}

CaromFieldDef carom_field_def(void)
{
    return (CaromFieldDef){.corners = NULL};
}

CaromStatus carom_world_insert_formula(CaromWorld *world, const CaromTerm *terms, size_t count,
                                       CaromFormula *formula)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    const uint64_t hash = hash_bytes((const char *)terms, count * sizeof *terms);
    for (*formula = (CaromFormula)space->formulas.count; *formula > 0; --*formula)
        if (formula_of(space, *formula)->hash == hash)
            return CAROM_OK;
    if (space->formulas.count == CAROM_MAX_FORMULAS)
        return world_refuse_for(world, CAROM_MANY_FORMULAS, CAROM_BALL, SIZE_MAX);
    SPACE_RESERVE(space, space->formulas, space->formulas.count + 1);
    SPACE_RESERVE(space, space->tape, space->tape.count + MOST_NODES);
    Formula *added = &space->formulas.items[space->formulas.count];
    const CaromStatus status = tape_compile(terms, count, &space->tape, added);
    added->hash = hash;
    if (status == CAROM_OK)
        *formula = (CaromFormula)++space->formulas.count;
    return status;
}

/* The forces on a ball */

static CaromStatus check_forces(CaromWorld *world, size_t first, size_t count,
                                const CaromForcesDef *def)
{
    Space *space = &world->space;
    if (!change_begin(world) || first > space->ball_count || count > space->ball_count - first ||
        !forces_are_in_range(def) ||
        !space_formula_suits(space, def->force_formula, true, READS_ANYTHING) ||
        !space_formula_suits(space, def->acceleration_formula, true, READS_ANYTHING) ||
        !space_formula_suits(space, def->potential_formula, false, READS_PLACE | READS_BODY))
        return CAROM_INVALID;
    size_t new_charges = 0;
    for (size_t i = first; i < first + count; i++) {
        const Id ball = world_ball(world, i);
        if (ball == NO_ID)
            return CAROM_INVALID;
        if (!is_exact(world) && (def->resistance > 0 || def->sticky ||
                                 def->static_friction > dynamics_of(space, ball)->friction))
            return world_refuse_for(world, CAROM_STEPPED_BALL, CAROM_BALL, i);
        new_charges += def->charge != 0 && !body_of(space, ball)->ghost &&
                       forcing_of(space, ball)->forces.charge == 0;
        if (!sources_make_room(space, &space->charges, new_charges, 0))
            return world_refuse_for(world, CAROM_MANY_CHARGES, CAROM_BALL, i);
    }
    return links_check_names(world, first, count, def);
}

CaromStatus carom_world_set_forces(CaromWorld *world, size_t first, size_t count,
                                   const CaromForcesDef *def)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    const CaromStatus status = check_forces(world, first, count, def);
    if (status != CAROM_OK)
        return status;
    bool has_new_sources = false;
    for (size_t i = first; i < first + count; i++) {
        const Id ball = world_ball(world, i);
        const CaromForcesDef old = forcing_of(space, ball)->forces;
        if (forces_equal(&old, def))
            continue;
        Forcing *forcing = forcing_to_change(space, ball);
        change_wake(world, ball);
        if (old.charge != def->charge && !body_of(space, ball)->ghost) {
            change_wake_sources(world);
            has_new_sources = true;
        }
        for (size_t n = 0; n < world->named.count; n++)
            change_wake(world, world->named.items[n]);
        forcing->forces = *def;
        space->has_charges |= def->charge != 0;
        body_of(space, ball)->sticky = def->sticky;
        links_tie_to_named(world, ball);
        world_refresh_body(world, ball);
    }
    if (has_new_sources)
        sources_list(space);
    return change_finish(world);
}

/* Gravity, and the inverse-square laws */

CaromStatus carom_world_set_gravity(CaromWorld *world, CaromVec2 gravity)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    if (!vec_is_valid(gravity) || !change_begin_running(world))
        return CAROM_INVALID;
    if (vec_equal(gravity, space->gravity))
        return CAROM_OK;
    change_wake_all(world);
    for (Id body = 0; body < space->bodies.count; body++)
        body_of(space, body)->falling = false;
    space->gravity = gravity;
    return change_finish(world);
}

static CaromReason reason_for(const Sources *sources)
{
    return sources->is_electric ? CAROM_MANY_CHARGES : CAROM_MANY_MASSES;
}

static CaromStatus set_constant(CaromWorld *world, Sources *sources, double constant)
{
    if (setjmp(world->storage.escape))
        return change_end(world, CAROM_NO_MEMORY);
    Space *space = &world->space;
    if (!is_non_negative(sources->is_electric ? -constant : constant) ||
        !change_begin_running(world))
        return CAROM_INVALID;
    if (constant == sources->constant)
        return CAROM_OK;
    change_back_up(world);
    space_add_bodies(space, 0, true);
    change_wake_all(world);
    sources->constant = constant;
    sources_list(space);
    if (sources->peg_count > CAROM_MAX_ATTRACTING ||
        sources->list.count - sources->peg_count > CAROM_MAX_ATTRACTING)
        return change_end(world,
                          world_refuse_for(world, reason_for(sources), CAROM_BALL, SIZE_MAX));
    return change_finish(world);
}

CaromStatus carom_world_set_attraction(CaromWorld *world, double attraction)
{
    return set_constant(world, &world->space.masses, attraction);
}

CaromStatus carom_world_set_coulomb(CaromWorld *world, double constant)
{
    return set_constant(world, &world->space.charges, -constant);
}

static CaromStatus set_strength(CaromWorld *world, size_t peg, Sources *sources, double strength)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    const Id id = world_fixture(world, CAROM_PEG, peg);
    if (!change_begin(world) || id == NO_ID ||
        (strength != 0 && (!size_is_valid(sources->is_electric ? fabs(strength) : strength) ||
                           fixture_moves(fixture_of(space, id)))))
        return CAROM_INVALID;
    Fixture *fixture = fixture_of(space, id);
    double *own = sources->is_electric ? &fixture->charge : &fixture->mass;
    if (*own == strength)
        return CAROM_OK;
    if (!sources_make_room(space, sources, 0, *own == 0))
        return world_refuse_for(world, reason_for(sources), CAROM_PEG, peg);
    if (sources->constant != 0)
        change_wake_all(world);
    *own = strength;
    space->has_charges |= fixture->charge != 0;
    sources_list(space);
    return change_finish(world);
}

CaromStatus carom_world_set_peg_mass(CaromWorld *world, size_t peg, double mass)
{
    return set_strength(world, peg, &world->space.masses, mass);
}

CaromStatus carom_world_set_peg_charge(CaromWorld *world, size_t peg, double charge)
{
    return set_strength(world, peg, &world->space.charges, charge);
}

/* Fields */

static bool field_is_valid(const Space *space, const CaromFieldDef *def)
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

static bool is_same(const ForceField *field, const CaromFieldDef *def)
{
    const CaromFieldDef *old = &field->def;
    bool has_corners = old->corner_count == def->corner_count;
    for (size_t i = 0; i < def->corner_count && has_corners; i++)
        has_corners = vec_equal(field->corners[i], def->corners[i]);
    return has_corners && vec_equal(old->centre, def->centre) && old->radius == def->radius &&
           vec_equal(old->electric, def->electric) && old->magnetic == def->magnetic &&
           old->electric_formula == def->electric_formula &&
           old->magnetic_formula == def->magnetic_formula;
}

static void wake_charged(CaromWorld *world)
{
    for (Id ball = 0; ball < world->space.forcing.count; ball++)
        if (forcing_of(&world->space, ball)->forces.charge != 0)
            change_wake(world, ball);
}

static CaromStatus define_field(CaromWorld *world, ForceField *field, const CaromFieldDef *def)
{
    field->def = *def;
    field->def.corners = NULL;
    for (size_t i = 0; i < def->corner_count; i++)
        field->corners[i] = def->corners[i];
    return change_finish(world);
}

CaromStatus carom_world_insert_field(CaromWorld *world, const CaromFieldDef *def, size_t *index)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    if (space->fields.count == CAROM_MAX_FIELDS)
        return world_refuse_for(world, CAROM_MANY_FIELDS, CAROM_BALL, SIZE_MAX);
    if (!field_is_valid(space, def) || !change_begin(world))
        return CAROM_INVALID;
    wake_charged(world);
    SPACE_PUSH(space, space->fields, (ForceField){.number = space->fields_made});
    const CaromStatus status =
        define_field(world, &space->fields.items[space->fields.count - 1], def);
    return give_index(status, space->fields_made++, index);
}

/* NULL if there is none. */
static ForceField *find_field(const Space *space, size_t index)
{
    for (size_t i = 0; i < space->fields.count; i++)
        if (space->fields.items[i].number == index)
            return &space->fields.items[i];
    return NULL;
}

CaromStatus carom_world_set_field(CaromWorld *world, size_t index, const CaromFieldDef *def)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    ForceField *field = find_field(&world->space, index);
    if (!field || !field_is_valid(&world->space, def) || !change_begin(world))
        return CAROM_INVALID;
    if (is_same(field, def))
        return CAROM_OK;
    wake_charged(world);
    return define_field(world, field, def);
}

CaromStatus carom_world_remove_field(CaromWorld *world, size_t index)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    const ForceField *field = find_field(space, index);
    if (!field || !change_begin(world))
        return CAROM_INVALID;
    wake_charged(world);
    ARRAY_REMOVE(space->fields, (size_t)(field - space->fields.items));
    return change_finish(world);
}
