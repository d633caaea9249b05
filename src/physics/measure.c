/* Reading a world. Nothing here writes to it. */
#include "physics/collision/initial_gap.h"
#include "physics/forces/table.h"
#include "physics/points.h"

double carom_world_time(const CaromWorld *world)
{
    return world->clock;
}

size_t carom_world_ball_count(const CaromWorld *world)
{
    return world->space.ball_count;
}

size_t carom_world_fixture_count(const CaromWorld *world, CaromKind kind)
{
    return kind == CAROM_BALL ? 0
                              : *(kind == CAROM_PEG ? &world->peg_count : &world->segment_count);
}

uint64_t carom_world_impact_count(const CaromWorld *world)
{
    return world->ledger.impact_count;
}

CaromApproximation carom_world_approximation(const CaromWorld *world)
{
    return world->space.approximation;
}

size_t carom_world_fault_ball(const CaromWorld *world)
{
    return world->space.fault_ball;
}

CaromBall carom_world_ball(const CaromWorld *world, size_t index)
{
    const Space *space = &world->space;
    const Id id = world_ball(world, index);
    if (id == NO_ID)
        return (CaromBall){0};
    const Motion motion = motion_at(space, id, reading_time(world));
    const bool is_point = body_of(space, id)->is_point;
    Vec side;
    return (CaromBall){
        .position = is_point ? points_read(space, id, reading_time(world), &side) : motion.position,
        .velocity = motion.velocity,
        .acceleration = motion.acceleration,
        .radius = is_point ? 0 : body_of(space, id)->radius,
        .mass = traits_of(space, id)->mass,
        .is_seated = body_of(space, id)->has_initial_gap && initial_gap_seats(space, id),
        .is_asleep = body_of(space, id)->mode == MODE_ASLEEP,
        .exists = true};
}

CaromBallDef carom_world_ball_def(const CaromWorld *world, size_t ball)
{
    const Space *space = &world->space;
    const Id id = world_ball(world, ball);
    if (id == NO_ID)
        return (CaromBallDef){.radius = 0};
    const CaromBall now = carom_world_ball(world, ball);
    Vec side = {0, 0};
    if (body_of(space, id)->is_point)
        points_read(space, id, reading_time(world), &side);
    return (CaromBallDef){now.position,
                          now.velocity,
                          extras_of(space, id)->acceleration,
                          now.radius,
                          now.mass,
                          traits_of(space, id)->restitution,
                          traits_of(space, id)->friction,
                          .ghost = body_of(space, id)->ghost,
                          .side = side};
}

/* A sum that keeps what rounding drops from each addition (Knuth's two-sum). */
typedef struct {
    double total, dropped;
} Sum;

static void sum_add(Sum *sum, double term)
{
    const double total = sum->total + term;
    const double taken = total - sum->total;
    sum->dropped += (sum->total - (total - taken)) + (term - taken);
    sum->total = total;
}

static double sum_value(Sum sum)
{
    return sum.total + sum.dropped;
}

static double add_impulse(const Space *space, Id other, CaromKind kind, double impulse,
                          double *impulses)
{
    if (other == NO_ID || kind_of(space, other) != kind)
        return 0;
    if (impulses)
        impulses[public_index(space, other)] += impulse;
    return impulse;
}

/* Adds what a body's contacts have given each fixture of a kind since its own time, to `impulses`
 * if that is not NULL. Returns their sum. */
static double add_pending_impulses(const CaromWorld *world, Id body, CaromKind kind,
                                   double *impulses)
{
    const Space *space = &world->space;
    const double time = reading_time(world);
    double sum = 0;
    EACH_LOAD (load, &world->ledger, body)
        sum += add_impulse(space, load->fixture, kind,
                           load->force * (time - body_of(space, body)->time), impulses);
    if (body_of(space, body)->mode != MODE_SERIES)
        return sum;
    EACH_REACTION (reaction, &world->ledger, body)
        sum += add_impulse(space, reaction->constraint.other, kind,
                           ledger_pending_impulse(&world->ledger, reaction, time), impulses);
    return sum;
}

void carom_world_impulses(const CaromWorld *world, CaromKind kind, double *impulses)
{
    const Space *space = &world->space;
    if (kind == CAROM_BALL)
        return;
    for (size_t i = 0; i < carom_world_fixture_count(world, kind); i++)
        impulses[i] = 0;
    for (Id i = 0; i < space->fixtures.count; i++) /* the halves of an arc share a number */
        add_impulse(space, FIRST_FIXTURE + i, kind, space->fixtures.items[i].impulse, impulses);
    for (Id body = 0; body < space->bodies.count; body++)
        add_pending_impulses(world, body, kind, impulses);
}

static void add_extras(const CaromWorld *world, Id body, Vec position, CaromTotals *totals)
{
    const Extras *extras = extras_of(&world->space, body);
    const Probe stored =
        forces_probe(&world->space, body, (ProbeRequest){.time = reading_time(world)});
    totals->work +=
        extras->work + carom_dot(extras->forces.force, carom_sub(position, extras->origin));
    totals->elastic += stored.elastic;
    totals->attraction += stored.attraction;
    totals->electric += stored.electric;
    totals->formula += stored.formula;
    if (is_in_pile(&world->space, body))
        totals->lost -= probe_energy(&stored);
}

CaromTotals carom_world_totals(const CaromWorld *world)
{
    const Space *space = &world->space;
    const double time = reading_time(world);
    CaromTotals totals = {.lost = world->ledger.lost,
                          .wall_impulse = world->ledger.wall_impulse,
                          .impacts = world->ledger.impact_count,
                          .work = world->ledger.work,
                          .heat = world->ledger.heat};
    Sum kinetic = {0, 0};
    Sum potential = {0, 0};
    Sum momentum_x = {0, 0};
    Sum momentum_y = {0, 0};
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        if (!is_dynamic(space, ball))
            continue;
        const Traits *traits = traits_of(space, ball);
        const Motion motion = motion_at(space, ball, time);
        sum_add(&kinetic, traits->mass * carom_dot(motion.velocity, motion.velocity) / 2);
        sum_add(&potential, space_potential(space, ball, motion.position));
        sum_add(&momentum_x, traits->mass * motion.velocity.x);
        sum_add(&momentum_y, traits->mass * motion.velocity.y);
        if (space->extras.count > 0 && world->stage == STAGE_RUNNING)
            add_extras(world, ball, motion.position, &totals);
        if (body_of(space, ball)->mode != MODE_FLYING) {
            const Pending pending = ledger_pending(&world->ledger, ball, time);
            totals.lost += pending.lost;
            totals.work += pending.work;
            totals.wall_impulse += add_pending_impulses(world, ball, CAROM_WALL, NULL);
        }
    }
    totals.kinetic = sum_value(kinetic);
    totals.potential = sum_value(potential) + totals.elastic + totals.attraction + totals.electric +
                       totals.formula;
    totals.momentum = (Vec){sum_value(momentum_x), sum_value(momentum_y)};
    return totals;
}
