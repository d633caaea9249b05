/* Adding, changing and removing walls, pegs and movers. */
#include "physics/changes/change.h"
#include "physics/islands/drive.h"
#include "physics/objects/links.h"
#include "physics/objects/movers.h"
#include "physics/objects/placing.h"

CaromWallDef carom_wall_def(void)
{
    return (CaromWallDef){.restitution = CAROM_FROM_BALL,
                          .friction = CAROM_FROM_BALL,
                          .until = INFINITY,
                          .static_friction = CAROM_FROM_BALL,
                          .temperature = -1};
}

CaromMoverDef carom_mover_def(void)
{
    return (CaromMoverDef){.mass = INFINITY};
}

/* These two give a fixture only its shape. */

static Fixture segment_between(Vec start, Vec end)
{
    const Vec span = carom_sub(end, start);
    return (Fixture){start,
                     end,
                     carom_normalise(span),
                     carom_length(span),
                     .shape = SHAPE_SEGMENT,
                     .carrier = NO_ID,
                     .other_half = NO_ID};
}

static Fixture round_fixture(Shape shape, Vec centre, double radius, Sector sector)
{
    return (Fixture){centre,           centre,           .radius = radius,   .shape = shape,
                     .sector = sector, .carrier = NO_ID, .other_half = NO_ID};
}

/* Checks the numbers, and makes unit vectors of an arc's directions. */
static bool check_shape(Fixture *fixture)
{
    const Sector given = fixture->sector;
    fixture->sector = (Sector){carom_normalise(given.from), carom_normalise(given.to)};
    return vec_is_valid(fixture->start) && vec_is_valid(fixture->end) &&
           (fixture->shape == SHAPE_SEGMENT ? fixture->length >= CAROM_SMALLEST
                                            : size_is_valid(fixture->radius)) &&
           (fixture->shape != SHAPE_ARC ||
            (size_is_valid(carom_length(given.from)) && size_is_valid(carom_length(given.to))));
}

static bool surface_is_valid(const CaromWorld *world, const CaromWallDef *def)
{
    return !isnan(def->until) && def->temperature <= CAROM_LARGEST &&
           def->mover <= world->space.movers.count &&
           (def->mover == 0 || !world->space.movers.items[def->mover - 1].is_removed) &&
           (def->static_friction == CAROM_FROM_BALL || is_non_negative(def->static_friction)) &&
           (def->restitution == CAROM_FROM_BALL || within(def->restitution, 0, 1)) &&
           (def->friction == CAROM_FROM_BALL || is_non_negative(def->friction));
}

/* All but its mover. */
static void define_surface(const CaromWorld *world, Fixture *fixture, const CaromWallDef *def)
{
    fixture->restitution = def->restitution;
    fixture->friction = def->friction;
    fixture->static_friction = def->static_friction;
    fixture->until = def->until - world->def.time;
    fixture->temperature = def->temperature;
    fixture->sticky = def->sticky;
}

static Mover *mover_for(const CaromWorld *world, const CaromWallDef *def)
{
    return def->mover > 0 ? &world->space.movers.items[def->mover - 1] : NULL;
}

/* Whether a fixture can have this surface, and be one of so many that go onto a new mover. */
static CaromStatus check_surface(CaromWorld *world, const Fixture *fixture, const Mover *new_mover,
                                 size_t count)
{
    const CaromKind kind = shape_kind(fixture->shape);
    const bool is_plain = fixture->shape != SHAPE_ARC && !fixture->sticky &&
                          fixture->temperature < 0 && fixture->static_friction <= 0;
    if (!is_exact(world) && (new_mover || !is_plain))
        return world_refuse_for(world, new_mover ? CAROM_STEPPED_MOVER : CAROM_STEPPED_WALL, kind,
                                fixture->number);
    if (new_mover && !movers_can_carry(new_mover, fixture, count))
        return CAROM_INVALID;
    return new_mover && !fixture_moves(fixture) &&
                   world->space.moving_fixtures.count + count > CAROM_MAX_MOVING
               ? world_refuse_for(world, CAROM_MANY_MOVING, kind, fixture->number)
               : CAROM_OK;
}

static void load(CaromWorld *world, Mover *mover, Id id)
{
    const bool is_new = mover->first_fixture == NO_ID;
    movers_load(world, mover, id);
    if (is_new)
        change_wake_new(world, mover->body);
}

/* `moved` is a fixture that is in a new place, or NO_ID. */
static CaromStatus finish(CaromWorld *world, Id moved)
{
    world->waiting.has_changed_walls = true;
    if (moved != NO_ID)
        SPACE_PUSH(&world->space, world->waiting.moved_fixtures, moved);
    return change_finish(world);
}

/* Inserts the segments that join each of so many points to the next, or else one peg or arc. */
static CaromStatus insert(CaromWorld *world, const Vec *points, size_t point_count, size_t count,
                          const Fixture *round, const CaromWallDef *def, size_t *index)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    uint32_t *counts = world->fixture_counts;
    if (!change_begin(world) || !surface_is_valid(world, def))
        return CAROM_INVALID;
    if (count > CAROM_MAX_FIXTURES - counts[CAROM_WALL] - counts[CAROM_PEG])
        return world_refuse_for(world, CAROM_MANY_FIXTURES, CAROM_WALL, SIZE_MAX);
    SPACE_RESERVE(space, space->fixtures, space->fixtures.count + count);
    SPACE_RESERVE(space, space->moving_fixtures,
                  def->mover > 0 ? space->moving_fixtures.count + count : 0);

    /* They stand past the end of the world's fixtures until all are known to have room. */
    const Id first = FIRST_FIXTURE + (Id)space->fixtures.count;
    uint32_t *total = &counts[round ? shape_kind(round->shape) : CAROM_WALL];
    CaromStatus status = CAROM_OK;
    for (uint32_t i = 0; i < count && status == CAROM_OK; i++) {
        Fixture *added = &space->fixtures.items[space->fixtures.count + i];
        *added = round ? *round : segment_between(points[i], points[(i + 1) % point_count]);
        define_surface(world, added, def);
        added->number = *total + i;
        status = check_shape(added) ? check_surface(world, added, mover_for(world, def), count)
                                    : CAROM_INVALID;
        status = status == CAROM_OK ? overlaps_refuse_fixture(world, added) : status;
    }
    if (give_index(status, *total, index) != CAROM_OK)
        return status;
    *total += (uint32_t)count;
    space->fixtures.count += count;
    for (Id id = first; id < first + count; id++) {
        if (def->mover > 0)
            load(world, mover_for(world, def), id);
        if (is_running(world))
            SPACE_PUSH(space, world->waiting.moved_fixtures, id);
    }
    return finish(world, NO_ID);
}

CaromStatus carom_world_insert_wall(CaromWorld *world, const CaromVec2 *points, size_t count,
                                    const CaromWallDef *def, size_t *index)
{
    return count >= 2 ? insert(world, points, count, count - 1, NULL, def, index) : CAROM_INVALID;
}

CaromStatus carom_world_insert_polygon(CaromWorld *world, const CaromVec2 *points, size_t count,
                                       const CaromWallDef *def, size_t *index)
{
    return count >= 3 ? insert(world, points, count, count, NULL, def, index) : CAROM_INVALID;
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
    const Fixture peg = round_fixture(SHAPE_DISC, centre, radius, (Sector){.from = {0, 0}});
    return insert(world, NULL, 0, 1, &peg, def, index);
}

CaromStatus carom_world_insert_arc(CaromWorld *world, CaromVec2 centre, double radius,
                                   CaromVec2 from, CaromVec2 to, const CaromWallDef *def,
                                   size_t *index)
{
    const Fixture arc = round_fixture(SHAPE_ARC, centre, radius, (Sector){from, to});
    return insert(world, NULL, 0, 1, &arc, def, index);
}

CaromStatus carom_world_add_wall(CaromWorld *world, const CaromVec2 *points, size_t count,
                                 const CaromWallDef *def)
{
    return carom_world_insert_wall(world, points, count, def, NULL);
}

CaromStatus carom_world_add_polygon(CaromWorld *world, const CaromVec2 *points, size_t count,
                                    const CaromWallDef *def)
{
    return carom_world_insert_polygon(world, points, count, def, NULL);
}

CaromStatus carom_world_add_box(CaromWorld *world, CaromVec2 corner, CaromVec2 opposite,
                                const CaromWallDef *def)
{
    return carom_world_insert_box(world, corner, opposite, def, NULL);
}

CaromStatus carom_world_add_peg(CaromWorld *world, CaromVec2 centre, double radius,
                                const CaromWallDef *def)
{
    return carom_world_insert_peg(world, centre, radius, def, NULL);
}

CaromStatus carom_world_add_arc(CaromWorld *world, CaromVec2 centre, double radius, CaromVec2 from,
                                CaromVec2 to, const CaromWallDef *def)
{
    return carom_world_insert_arc(world, centre, radius, from, to, def, NULL);
}

/* NO_ID if there is no such fixture in a world that runs. */
static Id find(CaromWorld *world, CaromKind kind, size_t index)
{
    return change_begin_running(world) ? world_fixture(world, kind, index) : NO_ID;
}

static void remove_links_to(Space *space, Id fixture)
{
    for (uint32_t i = 0; i < space->links.count; i++)
        if (space->links.items[i].fixture == fixture)
            space_remove_link(space, i);
}

static void remove_piece(CaromWorld *world, Id id)
{
    Space *space = &world->space;
    change_wake_near(world, id);
    remove_links_to(space, id);
    movers_unload(space, id);
    fixture_of(space, id)->is_removed = fixture_of(space, id)->gone = true;
}

static CaromStatus remove_fixture(CaromWorld *world, CaromKind kind, size_t index)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    const Id first = find(world, kind, index);
    if (first == NO_ID)
        return CAROM_INVALID;
    const Id carrier = fixture_of(space, first)->carrier;
    if (is_dynamic(space, carrier)) /* a cart or a piston goes as a whole */
        return carom_world_remove_mover(world, public_index(space, carrier));
    EACH_HALF (id, space, first)
        remove_piece(world, id);
    sources_list(space);
    return finish(world, NO_ID);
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
    movers_unload(space, id);
    if (mover)
        load(world, mover, id);
    for (uint32_t i = 0; i < space->links.count; i++) {
        const Link *join = &space->links.items[i];
        if (join->fixture == id && join->kind == LINK_JOIN &&
            space->public_links.items[join->number] != NO_LINK) {
            space_detach_link(space, i);
            links_connect(world, i);
        }
    }
}

CaromStatus carom_world_set_surface(CaromWorld *world, CaromKind kind, size_t index,
                                    const CaromWallDef *def)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    const Id first = find(world, kind, index);
    if (first == NO_ID || !surface_is_valid(world, def))
        return CAROM_INVALID;
    const Fixture old = *fixture_of(space, first);
    Mover *mover = mover_for(world, def);
    Fixture wanted = old;
    define_surface(world, &wanted, def);
    const bool changes_mover = (mover ? mover->body : NO_ID) != old.carrier;
    const bool returns = old.until <= space->now && wanted.until > space->now;
    CaromStatus status = changes_mover && is_dynamic(space, old.carrier)
                             ? CAROM_INVALID
                             : check_surface(world, &wanted, changes_mover ? mover : NULL, 1);
    EACH_HALF (id, space, first) {
        Fixture present = fixture_now(space, fixture_of(space, id));
        present.until = wanted.until;
        status = status == CAROM_OK && returns ? overlaps_refuse_fixture(world, &present) : status;
    }
    if (status != CAROM_OK)
        return status;
    /* Only an impact reads the rest. */
    const bool disturbs = changes_mover || old.until != wanted.until ||
                          old.friction != wanted.friction ||
                          old.static_friction != wanted.static_friction;
    EACH_HALF (id, space, first) {
        if (disturbs)
            change_wake_near(world, id);
        define_surface(world, fixture_of(space, id), def);
        if (changes_mover)
            change_mover(world, id, mover);
    }
    const bool is_same = !disturbs && old.restitution == wanted.restitution &&
                         old.temperature == wanted.temperature && old.sticky == wanted.sticky;
    return is_same ? CAROM_OK : finish(world, changes_mover || returns ? first : NO_ID);
}

/* `shape` is where the peg or the arc is to stand now. */
static CaromStatus reshape(CaromWorld *world, size_t index, Fixture shape)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    const Id first = find(world, shape_kind(shape.shape), index);
    if (first == NO_ID || !check_shape(&shape) || fixture_of(space, first)->shape != shape.shape)
        return CAROM_INVALID;
    Fixture *fixture = fixture_of(space, first);
    const Id half = fixture->other_half;
    if (vec_equal(fixture_now(space, fixture).start, shape.start) &&
        fixture->radius == shape.radius && vec_equal(fixture->sector.from, shape.sector.from) &&
        vec_equal(fixture_of(space, half != NO_ID ? half : first)->sector.to, shape.sector.to))
        return CAROM_OK;
    shape.number = fixture->number;
    shape.until = fixture->until;
    const CaromStatus status = overlaps_refuse_fixture(world, &shape);
    if (status != CAROM_OK)
        return status;
    change_wake_near(world, first);
    remove_links_to(space, first);
    if (half != NO_ID)
        remove_piece(world, half);
    fixture->start = fixture->end = seen_from(space, fixture, shape.start);
    fixture->radius = shape.radius;
    fixture->sector = shape.sector;
    fixture->other_half = NO_ID;
    fixture->is_half = false;
    return finish(world, first);
}

CaromStatus carom_world_set_peg(CaromWorld *world, size_t index, CaromVec2 centre, double radius)
{
    return reshape(world, index,
                   round_fixture(SHAPE_DISC, centre, radius, (Sector){.from = {0, 0}}));
}

CaromStatus carom_world_set_arc(CaromWorld *world, size_t index, CaromVec2 centre, double radius,
                                CaromVec2 from, CaromVec2 to)
{
    return reshape(world, index, round_fixture(SHAPE_ARC, centre, radius, (Sector){from, to}));
}

/* Movers */

static bool mover_is_valid(const Space *space, const CaromMoverDef *def)
{
    return vec_is_valid(def->velocity) && vec_is_valid(def->acceleration) &&
           vec_is_valid(def->force) && (size_is_valid(def->mass) || def->mass == INFINITY) &&
           vec_is_valid(def->track) && is_non_negative(def->track_friction) &&
           space_formula_suits(space, def->formula, true, READS_TIME) &&
           (unsigned)def->drive <= CAROM_DRIVE_POSITION &&
           (def->formula == 0 || (def->drive == CAROM_DRIVE_FORCE) == (def->mass < INFINITY));
}

CaromStatus carom_world_insert_mover(CaromWorld *world, const CaromMoverDef *def, size_t *index)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    const size_t number = world->space.movers.count;
    if (!change_begin(world) || !mover_is_valid(&world->space, def))
        return CAROM_INVALID;
    if (number == CAROM_MAX_MOVING)
        return world_refuse_for(world, CAROM_MANY_MOVING, CAROM_WALL, SIZE_MAX);
    /* It is absent until it carries a wall, so there is no more to do. */
    movers_add(world, def);
    return give_index(CAROM_OK, number, index);
}

CaromStatus carom_world_add_mover(CaromWorld *world, const CaromMoverDef *def)
{
    return carom_world_insert_mover(world, def, NULL);
}

/* NULL if there is no such mover in a world that runs. */
static Mover *find_mover(CaromWorld *world, size_t index)
{
    const Space *space = &world->space;
    return index < space->movers.count && !space->movers.items[index].is_removed &&
                   change_begin_running(world)
               ? &space->movers.items[index]
               : NULL;
}

static void wake_around_mover(CaromWorld *world, const Mover *mover)
{
    EACH_CARRIED (fixture, &world->space, mover->body)
        change_wake_near(world, fixture);
    change_wake(world, mover->body);
    for (size_t i = 0; i < world->space.links.count; i++)
        if (link_has_body(&world->space, &world->space.links.items[i], mover->body))
            change_wake(world, world->space.links.items[i].ends[0]);
    ledger_catch_up(&world->ledger, mover->body);
}

CaromStatus carom_world_set_mover(CaromWorld *world, size_t index, const CaromMoverDef *def)
{
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    const Space *space = &world->space;
    Mover *mover = find_mover(world, index);
    if (!mover || !mover_is_valid(space, def) || has_mass(mover) != (def->mass < INFINITY) ||
        is_cart(mover) != is_cart(&(Mover){.def = *def}))
        return CAROM_INVALID;
    if (mover->first_fixture == NO_ID) {
        mover->def = *def;
        return CAROM_OK;
    }
    const bool is_same =
        has_mass(mover) ? def->mass == mover->def.mass && vec_equal(def->force, mover->def.force)
                        : vec_equal(def->acceleration, mover->def.acceleration);
    const bool has_same_track =
        vec_equal(def->track, mover->def.track) && def->track_friction == mover->def.track_friction;
    if (is_same && has_same_track && def->formula == mover->def.formula &&
        def->drive == mover->def.drive &&
        (def->drive >= CAROM_DRIVE_VELOCITY ||
         vec_equal(def->velocity, carom_world_mover(world, index).velocity)))
        return CAROM_OK;
    wake_around_mover(world, mover);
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
    if (setjmp(world->storage.escape))
        return CAROM_NO_MEMORY;
    Space *space = &world->space;
    Mover *mover = find_mover(world, index);
    if (!mover)
        return CAROM_INVALID;
    mover->is_removed = true;
    if (mover->first_fixture == NO_ID)
        return CAROM_OK;
    wake_around_mover(world, mover);
    change_release(world, mover->body);
    for (size_t i = space->moving_fixtures.count; i-- > 0;)
        if (fixture_of(space, space->moving_fixtures.items[i])->carrier == mover->body)
            remove_piece(world, space->moving_fixtures.items[i]);
    for (uint32_t i = 0; i < space->links.count; i++)
        if (link_has_body(space, &space->links.items[i], mover->body))
            space_remove_link(space, i);
    drive_renew(&world->island, mover);
    change_remove_body(world, mover->body);
    return finish(world, NO_ID);
}

/* A peg that vanishes takes its potential with it, which counts as work. */
void change_remove_vanished(CaromWorld *world)
{
    Space *space = &world->space;
    for (Id id = FIRST_FIXTURE; id < FIRST_FIXTURE + space->fixtures.count; id++)
        if (!fixture_of(space, id)->gone && fixture_of(space, id)->until <= space->now)
            change_wake_near(world, id);
    space_remove_vanished(space, space->now);
    change_finish(world);
}

/* The balls stop too, or they would bounce for ever in the tiny gap that is left. */
void change_halt_stalled(CaromWorld *world)
{
    Id crushed = NO_ID;
    world->space.is_crushing = false;
    EACH_MOVER (mover, &world->space) {
        if (mover->crushed == NO_ID)
            continue;
        wake_around_mover(world, mover);
        crushed = mover->crushed;
        mover->crushed = NO_ID;
        mover->def = carom_mover_def();
        mover->halted_at = world->space.now;
        movers_set_motion(world, mover);
    }
    change_finish(world);
    if (crushed != NO_ID)
        instant_stop(&world->instant, crushed);
    change_predict_all(world);
}
