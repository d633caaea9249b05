/* Inserting, changing and removing walls, pegs and movers. */
#include "physics/broadphase/neighbours.h"
#include "physics/changes/build.h"
#include "physics/changes/change.h"
#include "physics/collision/initial_gap.h"
#include "physics/islands/drive.h"
#include "physics/islands/mode.h"
#include "physics/objects/arcs.h"
#include "physics/objects/links.h"
#include "physics/objects/movers.h"
#include "physics/objects/overlaps.h"
#include "physics/objects/sources.h"
#include "physics/world/stepped.h"

/* Goes through the one or two fixtures that share an index. */
#define EACH_HALF(id, space, first)                                                                \
    for (Id id = (first); (id) != NO_ID; (id) = fixture_of(space, id)->other_half)

static Fixture *fixture_to_change(Space *space, Id id)
{
    return &space->fixtures.items[id - FIRST_FIXTURE];
}

static Mover *mover_for(const CaromWorld *world, const CaromWallDef *def)
{
    return def->mover > 0 ? &world->space.movers.items[def->mover - 1] : NULL;
}

/* Takes all that depends on a fixture: before it changes, and again afterwards. */
static void take_dependants(CaromWorld *world, Id id)
{
    const Space *space = &world->space;
    const Fixture *fixture = fixture_of(space, id);
    if ((fixture->mass > 0 && space->masses.constant > 0) || fixture->charge != 0)
        change_take_all(world);
    change_take_near(world, id);
    change_take(world, fixture->carrier);
    for (size_t i = 0; i < space->movers.count; i++)
        if (movers_meets(space, &space->movers.items[i], fixture))
            change_take(world, space->movers.items[i].body);
}

/* Has the balls that are near look out for a fixture in its new place. */
static void announce(CaromWorld *world, Id id)
{
    Space *space = &world->space;
    take_dependants(world, id); /* which leaves them in `nearby` */
    for (size_t i = 0;
         i < world->nearby.count && !fixture_of(space, id)->gone && !space->out_of_memory; i++) {
        const Id ball = world->nearby.items[i];
        if (dynamics_of(space, ball)->participant != 0 && !is_in_pile(space, ball))
            initial_gap_seat(space, ball, id, neighbours_find_afresh(&world->grid, ball));
        else if (is_exact(world) && body_of(space, ball)->mode != MODE_ASLEEP)
            predict_after_crossing(&world->scheduler, ball,
                                   (Block){body_of(space, ball)->cell, body_of(space, ball)->cell});
    }
}

/* `first` to `last` are the fixtures that have changed, apart from their other halves. */
static CaromStatus finish(CaromWorld *world, Id first, Id last, bool has_moved)
{
    Space *space = &world->space;
    bool moves = false;
    /* What covered a redundant wall may be what has changed. */
    for (Fixture *fixture = space->fixtures.items; fixture != ARRAY_END(space->fixtures); fixture++)
        fixture->gone = fixture->is_removed;
    const uint64_t work = space->cost;
    arcs_halve(space, world->largest_radius);
    space_remove_vanished(space, space->now);
    grid_relist_fixtures(&world->grid);
    for (Id changed = first; changed <= last && !space->out_of_memory; changed++) {
        EACH_HALF (id, space, changed) {
            moves |= fixture_of(space, id)->moves;
            if (has_moved)
                announce(world, id);
        }
    }
    for (size_t i = 0; i < world->touched.count; i++)
        if (is_mover(space, world->touched.items[i].body))
            movers_guide(space, mover_of(space, world->touched.items[i].body));
    if (fixture_of(space, first)->mass > 0 || fixture_of(space, first)->charge != 0)
        sources_list(space);
    if (moves && has_moved)
        change_predict_all(world);
    space->cost = work;
    return change_finish(world);
}

static CaromStatus check_new(CaromWorld *world, const Fixture *fixture, const CaromWallDef *def,
                             size_t count)
{
    const Mover *mover = mover_for(world, def);
    if (!is_exact(world) && !stepped_takes_fixture(fixture))
        return space_refuse(&world->space, CAROM_STEPPED_WALL, NO_ID);
    if (mover &&
        (!movers_can_carry(mover, fixture) || (has_mass(mover) && !is_cart(mover) && count > 1)))
        return CAROM_INVALID;
    if (mover && world->space.moving_fixtures.count + count > CAROM_MAX_MOVING)
        return space_refuse(&world->space, CAROM_MANY_MOVING, NO_ID);
    return fixture->until <= world->space.now ? CAROM_OK : overlaps_refuse_fixture(world, fixture);
}

static void load(CaromWorld *world, Mover *mover, Id id)
{
    const bool is_new = mover->first_fixture == NO_ID;
    movers_load(world, mover, id);
    if (is_new)
        change_take_new(world, mover->body);
}

/* For so many fixtures that stand, with only their shapes, past the end of the world's. */
static CaromStatus insert(CaromWorld *world, size_t count, const CaromWallDef *def, size_t *index)
{
    Space *space = &world->space;
    const bool is_running = change_begin(world);
    const Id first = FIRST_FIXTURE + (Id)space->fixtures.count;
    Fixture *added = &space->fixtures.items[space->fixtures.count];
    uint32_t *total = is_peg(added) ? &world->peg_count : &world->segment_count;
    CaromStatus status =
        (is_running || world->stage == STAGE_BUILDING) && build_surface_is_valid(world, def)
            ? CAROM_OK
            : CAROM_INVALID;
    for (uint32_t i = 0; i < count && status == CAROM_OK; i++) {
        build_surface(world, &added[i], def);
        added[i].number = *total + i;
        added[i].carrier = is_running ? NO_ID : def->mover - 1;
        status = is_running ? check_new(world, &added[i], def, count) : CAROM_OK;
    }
    if (give_index(status, *total, index) != CAROM_OK)
        return status;
    if (is_running && fixture_needs_forcing(added) && !world_give_forcing(world))
        return CAROM_NO_MEMORY;
    if (is_running)
        change_drop_frame(world);
    *total += (uint32_t)count;
    space->fixtures.count += count;
    for (Id i = 0; i < count && is_running && def->mover > 0; i++)
        load(world, mover_for(world, def), first + i);
    return is_running ? finish(world, first, first + (Id)count - 1, true) : CAROM_OK;
}

static CaromStatus reserve(CaromWorld *world, size_t count)
{
    if (count > CAROM_MAX_FIXTURES - world->segment_count - world->peg_count)
        return space_refuse(&world->space, CAROM_MANY_FIXTURES, NO_ID);
    return ARRAY_TRY_RESERVE(world->space.fixtures, world->space.fixtures.count + count)
               ? CAROM_OK
               : CAROM_NO_MEMORY;
}

static CaromStatus insert_chain(CaromWorld *world, const Vec *points, size_t count, size_t segments,
                                const CaromWallDef *def, size_t *index)
{
    const CaromStatus status = reserve(world, segments);
    for (size_t i = 0; i < segments && status == CAROM_OK; i++)
        if (!build_segment(points[i], points[(i + 1) % count],
                           &world->space.fixtures.items[world->space.fixtures.count + i]))
            return CAROM_INVALID;
    return status == CAROM_OK ? insert(world, segments, def, index) : status;
}

static CaromStatus insert_one(CaromWorld *world, const Fixture *fixture, const CaromWallDef *def,
                              size_t *index)
{
    const CaromStatus status = reserve(world, 1);
    if (status != CAROM_OK)
        return status;
    world->space.fixtures.items[world->space.fixtures.count] = *fixture;
    return insert(world, 1, def, index);
}

CaromStatus carom_world_insert_wall(CaromWorld *world, const CaromVec2 *points, size_t count,
                                    const CaromWallDef *def, size_t *index)
{
    return count >= 2 ? insert_chain(world, points, count, count - 1, def, index) : CAROM_INVALID;
}

CaromStatus carom_world_insert_polygon(CaromWorld *world, const CaromVec2 *points, size_t count,
                                       const CaromWallDef *def, size_t *index)
{
    return count >= 3 ? insert_chain(world, points, count, count, def, index) : CAROM_INVALID;
}

CaromStatus carom_world_insert_box(CaromWorld *world, CaromVec2 corner, CaromVec2 opposite,
                                   const CaromWallDef *def, size_t *index)
{
    if (!vec_is_valid(corner) || !vec_is_valid(opposite))
        return CAROM_INVALID;
    Vec points[4];
    rect_corners(rect_between(corner, opposite), points);
    return carom_world_insert_polygon(world, points, COUNT_OF(points), def, index);
}

CaromStatus carom_world_insert_peg(CaromWorld *world, CaromVec2 centre, double radius,
                                   const CaromWallDef *def, size_t *index)
{
    Fixture peg;
    return build_disc(centre, radius, &peg) ? insert_one(world, &peg, def, index) : CAROM_INVALID;
}

CaromStatus carom_world_insert_arc(CaromWorld *world, CaromVec2 centre, double radius,
                                   CaromVec2 from, CaromVec2 to, const CaromWallDef *def,
                                   size_t *index)
{
    Fixture arc;
    return build_arc(centre, radius, from, to, &arc) ? insert_one(world, &arc, def, index)
                                                     : CAROM_INVALID;
}

/* NO_ID if there is no such fixture in a world that runs. */
static Id find(CaromWorld *world, CaromKind kind, size_t index)
{
    return change_begin(world) ? build_find_fixture(world, kind, index) : NO_ID;
}

static void remove_links_to(Space *space, Id fixture)
{
    for (uint32_t i = 0; i < space->links.count; i++)
        if (space->links.items[i].fixture == fixture)
            space_remove_link(space, i);
}

static void take_away(CaromWorld *world, Id id)
{
    Space *space = &world->space;
    take_dependants(world, id);
    remove_links_to(space, id);
    if (fixture_of(space, id)->moves)
        movers_unload(space, id);
    fixture_to_change(space, id)->is_removed = fixture_to_change(space, id)->gone = true;
}

static CaromStatus remove_fixture(CaromWorld *world, CaromKind kind, size_t index)
{
    const Space *space = &world->space;
    const Id first = find(world, kind, index);
    if (first == NO_ID)
        return CAROM_INVALID;
    const Id carrier = fixture_of(space, first)->carrier;
    if (is_dynamic(space, carrier)) /* a cart or a piston goes as a whole */
        return carom_world_remove_mover(world, public_index(space, carrier));
    EACH_HALF (id, space, first)
        take_away(world, id);
    return finish(world, first, first, false);
}

CaromStatus carom_world_remove_wall(CaromWorld *world, size_t index)
{
    return remove_fixture(world, CAROM_WALL, index);
}

CaromStatus carom_world_remove_peg(CaromWorld *world, size_t index)
{
    return remove_fixture(world, CAROM_PEG, index);
}

/* Its joins keep their balls where they are. */
static void change_mover(CaromWorld *world, Id id, Mover *mover)
{
    Space *space = &world->space;
    if (fixture_of(space, id)->moves)
        movers_unload(space, id);
    if (mover)
        load(world, mover, id);
    for (uint32_t i = 0; i < space->links.count; i++) {
        Link *join = &space->links.items[i];
        if (join->fixture != id || join->kind != LINK_JOIN ||
            space->public_links.items[join->number] == NO_LINK)
            continue;
        space_remove_link(space, i);
        links_measure(world, join);
        space->public_links.items[join->number] = i;
        space_attach_link(space, i);
    }
}

CaromStatus carom_world_set_surface(CaromWorld *world, CaromKind kind, size_t index,
                                    const CaromWallDef *def)
{
    Space *space = &world->space;
    const Id first = find(world, kind, index);
    if (first == NO_ID || !build_surface_is_valid(world, def))
        return CAROM_INVALID;
    const Fixture old = *fixture_of(space, first);
    Mover *mover = mover_for(world, def);
    Fixture wanted = old;
    build_surface(world, &wanted, def);
    const bool changes_mover = (mover ? mover->body : NO_ID) != old.carrier;
    const bool returns = old.until <= space->now && wanted.until > space->now;
    if (!is_exact(world) && !stepped_takes_fixture(&wanted))
        return space_refuse(space, CAROM_STEPPED_WALL, NO_ID);
    if (changes_mover &&
        (is_dynamic(space, old.carrier) || (mover && !movers_can_carry(mover, &old))))
        return CAROM_INVALID;
    if (changes_mover && !old.moves && space->moving_fixtures.count >= CAROM_MAX_MOVING)
        return space_refuse(&world->space, CAROM_MANY_MOVING, NO_ID);
    EACH_HALF (id, space, returns ? first : NO_ID) {
        Fixture present = *fixture_of(space, id);
        present.start = carom_add(present.start, fixture_shift(space, &old));
        present.end = carom_add(present.end, fixture_shift(space, &old));
        present.gone = false;
        const CaromStatus status = overlaps_refuse_fixture(world, &present);
        if (status != CAROM_OK)
            return status;
    }
    if (fixture_needs_forcing(&wanted) && !world_give_forcing(world))
        return CAROM_NO_MEMORY;
    /* Only an impact reads the rest. */
    const bool disturbs = changes_mover || old.until != wanted.until ||
                          old.friction != wanted.friction ||
                          old.static_friction != wanted.static_friction;
    if (changes_mover || returns)
        change_drop_frame(world);
    EACH_HALF (id, space, first) {
        if (disturbs)
            take_dependants(world, id);
        build_surface(world, fixture_to_change(space, id), def);
        if (changes_mover)
            change_mover(world, id, mover);
    }
    const bool is_same = !disturbs && old.restitution == wanted.restitution &&
                         old.temperature == wanted.temperature && old.sticky == wanted.sticky;
    return is_same ? CAROM_OK : finish(world, first, first, changes_mover || returns);
}

/* `shape` is where the peg or the arc is to stand now. */
static CaromStatus reshape(CaromWorld *world, size_t index, Fixture shape)
{
    Space *space = &world->space;
    const Id first = find(world, shape_kind(shape.shape), index);
    if (first == NO_ID || fixture_of(space, first)->shape != shape.shape)
        return CAROM_INVALID;
    Fixture *fixture = fixture_to_change(space, first);
    const Id half = fixture->other_half;
    const Vec shift = fixture_shift(space, fixture);
    if (vec_equal(carom_add(fixture->start, shift), shape.start) &&
        fixture->radius == shape.radius && vec_equal(fixture->sector.from, shape.sector.from) &&
        vec_equal(fixture_of(space, half != NO_ID ? half : first)->sector.to, shape.sector.to))
        return CAROM_OK;
    shape.number = fixture->number;
    shape.gone = fixture->until <= space->now;
    const CaromStatus status = overlaps_refuse_fixture(world, &shape);
    if (status != CAROM_OK)
        return status;
    change_drop_frame(world);
    take_dependants(world, first);
    remove_links_to(space, first);
    if (half != NO_ID)
        take_away(world, half);
    fixture->start = fixture->end = carom_sub(shape.start, shift);
    fixture->radius = shape.radius;
    fixture->sector = shape.sector;
    fixture->other_half = NO_ID;
    fixture->is_half = false;
    return finish(world, first, first, true);
}

CaromStatus carom_world_set_peg(CaromWorld *world, size_t index, CaromVec2 centre, double radius)
{
    Fixture peg;
    return build_disc(centre, radius, &peg) ? reshape(world, index, peg) : CAROM_INVALID;
}

CaromStatus carom_world_set_arc(CaromWorld *world, size_t index, CaromVec2 centre, double radius,
                                CaromVec2 from, CaromVec2 to)
{
    Fixture arc;
    return build_arc(centre, radius, from, to, &arc) ? reshape(world, index, arc) : CAROM_INVALID;
}

CaromStatus carom_world_insert_mover(CaromWorld *world, const CaromMoverDef *def, size_t *index)
{
    const bool is_running = change_begin(world);
    if (!build_mover_is_valid(&world->space, def) ||
        (!is_running && world->stage != STAGE_BUILDING))
        return CAROM_INVALID;
    if (is_running && !is_exact(world))
        return space_refuse(&world->space, CAROM_STEPPED_MOVER, NO_ID);
    return movers_insert(world, def, index);
}

/* NULL if there is no such mover in a world that runs. */
static Mover *find_mover(CaromWorld *world, size_t index)
{
    const Space *space = &world->space;
    return index < space->movers.count && !space->movers.items[index].is_removed &&
                   change_begin(world)
               ? &space->movers.items[index]
               : NULL;
}

static void take_carried(CaromWorld *world, const Mover *mover)
{
    EACH_CARRIED (fixture, &world->space, mover->body)
        take_dependants(world, fixture);
    change_take(world, mover->body);
    for (size_t i = 0; i < world->space.links.count; i++)
        if (link_has_body(&world->space, &world->space.links.items[i], mover->body))
            change_take(world, world->space.links.items[i].ends[0]);
}

CaromStatus carom_world_set_mover(CaromWorld *world, size_t index, const CaromMoverDef *def)
{
    const Space *space = &world->space;
    Mover *mover = find_mover(world, index);
    if (!mover || !build_mover_is_valid(space, def) || has_mass(mover) != (def->mass < INFINITY) ||
        is_cart(mover) != is_cart(&(Mover){.def = *def}))
        return CAROM_INVALID;
    if (mover->first_fixture == NO_ID) {
        mover->def = *def;
        return CAROM_OK;
    }
    const bool is_same =
        has_mass(mover)
            ? def->mass == mover->def.mass && vec_equal(def->force, mover->def.force)
            : vec_equal(def->acceleration, forcing_of(space, mover->body)->acceleration);
    const bool has_same_track =
        vec_equal(def->track, mover->def.track) && def->track_friction == mover->def.track_friction;
    if (is_same && has_same_track && def->formula == mover->def.formula &&
        def->drive == mover->def.drive &&
        (def->drive >= CAROM_DRIVE_VELOCITY ||
         vec_equal(def->velocity, carom_world_mover(world, index).velocity)))
        return CAROM_OK;
    take_carried(world, mover);
    ledger_catch_up(&world->ledger, mover->body);
    mover->def = *def;
    mover->halted_at = INFINITY;
    movers_set_motion(world, mover);
    if (!has_same_track)
        movers_guide(&world->space, mover);
    change_predict_all(world);
    return change_finish(world);
}

CaromStatus carom_world_remove_mover(CaromWorld *world, size_t index)
{
    Space *space = &world->space;
    Mover *mover = find_mover(world, index);
    if (!mover)
        return CAROM_INVALID;
    mover->is_removed = true;
    if (mover->first_fixture == NO_ID)
        return CAROM_OK;
    take_carried(world, mover);
    if (space->out_of_memory)
        return CAROM_NO_MEMORY;
    change_release(world, mover->body);
    for (size_t i = space->moving_fixtures.count; i-- > 0;)
        if (fixture_of(space, space->moving_fixtures.items[i])->carrier == mover->body)
            take_away(world, space->moving_fixtures.items[i]);
    for (uint32_t i = 0; i < space->links.count; i++)
        if (link_has_body(space, &space->links.items[i], mover->body))
            space_remove_link(space, i);
    ledger_catch_up(&world->ledger, mover->body);
    drive_renew(&world->island, mover);
    world->ledger.work += forcing_of(space, mover->body)->work;
    mode_set_placed(space, mover->body, false);
    queue_set(&space->queue, mover->body, INFINITY);
    return finish(world, mover->first_fixture, mover->first_fixture, false);
}
