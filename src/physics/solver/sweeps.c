#include "physics/solver/sweeps.h"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

/* Rows of one colour have no ball in common, so none has to wait for another. For the same reason
 * the rows on walls take turns among several copies of the ground. */
enum { COLOURS = 16, GROUNDS = 64 };

/* The share by which balancing may raise the impulses, and the least by which it lowers those of a
 * finished answer. */
static const double MOST_BALANCING = 0.1;
static const double LEAST_BALANCING = 0.003;

/* Floats serve until the energy of the changes has fallen to this share of the first. */
static const double FLOAT_NOISE = 1e-8;
/* In the sweeps' units. Anything larger is as good as infinite, and must not overflow. */
static const double HUGE_FLOAT = 1e15;

typedef int32_t FloatBits __attribute__((vector_size(sizeof(Floats))));
typedef int64_t TwoGains __attribute__((vector_size(sizeof(Floats))));

static inline Floats floats_greater(Floats a, Floats b)
{
#ifdef __SSE2__ /* gcc does not find the instruction by itself */
    return _mm_max_ps(a, b);
#else
    return (Floats)(((FloatBits)a & (a > b)) | ((FloatBits)b & ~(a > b)));
#endif
}

static inline float *gain_of(Floats *gains, uint32_t body)
{
    return (float *)gains + 2 * (size_t)body;
}

/* Of two bodies, as x, y, x, y. */
static inline Floats load_gains(Floats *gains, const uint32_t *bodies)
{
    int64_t both[2];
    memcpy(&both[0], gain_of(gains, bodies[0]), sizeof both[0]);
    memcpy(&both[1], gain_of(gains, bodies[1]), sizeof both[1]);
    return (Floats)(TwoGains){both[0], both[1]};
}

static inline void store_gains(Floats *gains, const uint32_t *bodies, Floats values)
{
    const int64_t both[2] = {((TwoGains)values)[0], ((TwoGains)values)[1]};
    memcpy(gain_of(gains, bodies[0]), &both[0], sizeof both[0]);
    memcpy(gain_of(gains, bodies[1]), &both[1], sizeof both[1]);
}

static double most_inverse_mass(const System *system)
{
    double most = 0;
    for (size_t i = 0; i < system->bodies.count; i++)
        most = greater(most, system->bodies.items[i].inverse_mass);
    return most;
}

static bool is_plain(const Row *row)
{
    return row->term_count == 1 && row->low == 0 && row->high == INFINITY;
}

/* Gives each plain row the first colour that no other row of its bodies has, and then a lane among
 * that colour's batches. A row that finds no colour left has no lane. Returns the batches needed.
 */
static size_t choose_lanes(Sweeps *sweeps)
{
    const System *system = sweeps->system;
    uint32_t *taken = sweeps->colours.items;
    Id *lanes = sweeps->lanes.items;
    uint32_t counts[COLOURS + 1] = {0};
    for (size_t i = 0; i < system->rows.count; i++) {
        const Row *row = &system->rows.items[i];
        const JacobianTerm *term = &system->terms.items[row->first_term];
        const Id colour =
            is_plain(row) ? (Id)__builtin_ctz(~(taken[term->a] | taken[term->b])) : COLOURS;
        const uint32_t bit = (1U << colour) % (1U << COLOURS);
        taken[term->a] |= bit;
        taken[term->b] |= term->b != GROUND ? bit : 0;
        counts[lanes[i] = colour]++;
    }
    Id next[COLOURS + 1] = {0};
    for (size_t colour = 0; colour < COLOURS; colour++)
        next[colour + 1] = next[colour] + (counts[colour] + BATCH - 1) / BATCH * BATCH;
    for (size_t i = 0; i < system->rows.count; i++)
        lanes[i] = lanes[i] < COLOURS ? next[lanes[i]]++ : NO_ID;
    return next[COLOURS] / BATCH;
}

/* Returns the speed that a unit impulse gives the row. */
static double fill_lane(Sweeps *sweeps, size_t place, const Row *row, double per_speed)
{
    const System *system = sweeps->system;
    const JacobianTerm *term = &system->terms.items[row->first_term];
    const SolverBody *a = &system->bodies.items[term->a];
    const SolverBody *b = &system->bodies.items[term->b];
    const Vec relative = carom_sub(a->velocity, b->velocity);
    const double response = a->inverse_mass + b->inverse_mass;
    const double mass = 1 / response;
    const size_t lane = place % BATCH;
    Batch *batch = &sweeps->batches.items[place / BATCH];
    batch->a[lane] = term->a;
    batch->b[lane] =
        term->b != GROUND ? term->b : (uint32_t)(system->bodies.count + place % GROUNDS);
    batch->normal_x[lane] = (float)term->direction.x;
    batch->normal_y[lane] = (float)term->direction.y;
    batch->shortfall[lane] = (float)greater(
        (row->target - carom_dot(relative, term->direction)) * per_speed, -HUGE_FLOAT);
    batch->least[lane] = (float)greater(-row->impulse * response * per_speed, -HUGE_FLOAT);
    batch->share_a[lane] = (float)(a->inverse_mass * mass);
    batch->share_b[lane] = (float)(-b->inverse_mass * mass);
    batch->mass[lane] = (float)lesser(mass * sweeps->inverse_mass, HUGE_FLOAT);
    if (sweeps->friction_batches.count > 0) {
        FrictionBatch *friction = &sweeps->friction_batches.items[place / BATCH];
        friction->friction[lane] = (float)lesser(row->friction, HUGE_FLOAT);
        friction->slip[lane] = (float)(carom_cross(term->direction, relative) * per_speed);
        friction->given[lane] =
            (float)clamp(row->friction_impulse * response * per_speed, -HUGE_FLOAT, HUGE_FLOAT);
    }
    return response;
}

#define ZERO_FILL(space, array, wanted)                                                            \
    (SPACE_RESIZE(space, array, wanted),                                                           \
     (array).count > 0 ? memset((array).items, 0, ARRAY_BYTES(array)) : NULL)

static void make_room(Sweeps *sweeps, bool is_rough)
{
    const System *system = sweeps->system;
    const size_t gains = (2 * (system->bodies.count + GROUNDS) + BATCH - 1) / BATCH;
    ZERO_FILL(system->space, sweeps->colours, system->bodies.count);
    SPACE_RESERVE(system->space, sweeps->lanes, system->rows.count);
    const size_t batches = choose_lanes(sweeps);
    sweeps->general_rows.count = 0;
    ZERO_FILL(system->space, sweeps->batches, batches);
    ZERO_FILL(system->space, sweeps->friction_batches, is_rough ? batches : 0);
    ZERO_FILL(system->space, sweeps->gains, gains);
    ZERO_FILL(system->space, sweeps->earlier_gains, gains);
    ZERO_FILL(system->space, sweeps->directions, gains);
}

/* Returns the energy that a change of speed by `tolerance` has in the lightest row. */
static double prepare(Sweeps *sweeps, double tolerance)
{
    System *system = sweeps->system;
    bool is_rough = false;
    sweeps->speed = greater(system_fastest(system) + tolerance, UNDERFLOW_SPEED);
    sweeps->inverse_mass = most_inverse_mass(system);
    EACH_ROW (row, system) {
        is_rough |= row->friction > 0;
        sweeps->speed = greater(sweeps->speed, row->low < 0 ? fabs(row->target) : row->target);
    }
    const double per_speed = 1 / sweeps->speed;
    make_room(sweeps, is_rough);
    double most_response = 0;
    for (size_t i = 0; i < system->rows.count; i++) {
        Row *row = &system->rows.items[i];
        const Id lane = sweeps->lanes.items[i];
        const double response =
            lane != NO_ID ? fill_lane(sweeps, lane, row, per_speed) : system_response(system, row);
        if (lane == NO_ID && response > 0)
            SPACE_PUSH(system->space, sweeps->general_rows,
                       (GeneralRow){row, 1 / response, .speeds = system_speeds(system, row)});
        most_response = greater(most_response, response);
    }
    return most_response > 0 ? square(tolerance * per_speed) * sweeps->inverse_mass / most_response
                             : 0;
}

static void set_impulses(System *system, Row *row, Vec impulse)
{
    system_push(system, row, impulse.x - row->impulse, impulse.y - row->friction_impulse);
    row->impulse = impulse.x;
    row->friction_impulse = impulse.y;
}

/* The nearest that its bounds allow. */
static Vec within_bounds(const Row *row, Vec impulse)
{
    if (row->is_disc)
        return friction_in_plane(impulse, row->high);
    const double along = clamp(impulse.x, row->low, row->high);
    return (Vec){along, friction_on_line(impulse.y, row->friction, along)};
}

static Vec impulse_with(const Row *row, double unit, double along, double across)
{
    return (Vec){row->impulse + unit * along, row->friction_impulse + unit * across};
}

/* The bodies get the impulses, and not the gains, so that momentum is kept to a double's digits. */
static void add_to_system(const Sweeps *sweeps)
{
    System *system = sweeps->system;
    EACH_ROW (row, system) {
        const size_t i = sweeps->lanes.items[row - system->rows.items];
        if (i == NO_ID)
            continue;
        const JacobianTerm *term = &system->terms.items[row->first_term];
        const Batch *batch = &sweeps->batches.items[i / BATCH];
        const size_t lane = i % BATCH;
        const double unit = sweeps->speed / (system->bodies.items[term->a].inverse_mass +
                                             system->bodies.items[term->b].inverse_mass);
        const float along = batch->impulse.value[lane];
        const float across = sweeps->friction_batches.count > 0
                                 ? sweeps->friction_batches.items[i / BATCH].impulse.value[lane]
                                 : 0;
        const bool has_opened = along <= batch->least[lane] && along < 0; /* leave no rounding */
        set_impulses(system, row,
                     has_opened ? (Vec){0, 0}
                                : within_bounds(row, impulse_with(row, unit, along, across)));
    }
    for (size_t i = 0; i < sweeps->general_rows.count; i++) {
        const GeneralRow *general = &sweeps->general_rows.items[i];
        const Floats added = general->impulse.value;
        set_impulses(
            system, general->row,
            within_bounds(general->row, impulse_with(general->row, sweeps->speed * general->mass,
                                                     added[0], added[1])));
    }
}

/* Moves the gains on by `beta` times their search direction. */
static void carry_on(const Sweeps *sweeps, float beta)
{
    Floats *gains = sweeps->gains.items;
    Floats *earlier = sweeps->earlier_gains.items;
    Floats *directions = sweeps->directions.items;
    for (size_t i = 0, count = sweeps->gains.count; i < count; i++) {
        const Floats step = beta * directions[i];
        directions[i] = step + (gains[i] - earlier[i]);
        earlier[i] = gains[i] += step;
    }
}

/* The same for an impulse, which waits until the next sweep comes to it. Returns its value. */
static inline Floats follow_direction(Unknown *impulse, float beta)
{
    const Floats step = beta * impulse->direction;
    impulse->direction = step + impulse->change;
    return impulse->value + step;
}

/* Changes an impulse from `old` by what is wanted, but not to below `least`. Returns the change. */
static inline Floats change_impulse(Unknown *impulse, Floats old, Floats wanted, Floats least)
{
    impulse->value = floats_greater(old + wanted, least);
    return impulse->change = floats_greater(wanted, least - old);
}

/* As friction_on_line. */
static inline Floats solve_friction(const Batch *batch, FrictionBatch *friction, Floats slip,
                                    float beta)
{
    const Floats old = follow_direction(&friction->impulse, beta);
    const Floats most = friction->friction * (batch->impulse.value - batch->least);
    const Floats wanted = -floats_greater(friction->slip + slip, friction->given + old - most);
    return change_impulse(&friction->impulse, old, wanted, -most - friction->given);
}

/* Gives a batch's bodies on one side these gains, on top of those that they had. */
static inline void push(Floats *gains, const uint32_t *bodies, const Floats *had, Floats x,
                        Floats y)
{
    store_gains(gains, &bodies[0], had[0] + (Floats){x[0], y[0], x[1], y[1]});
    store_gains(gains, &bodies[2], had[1] + (Floats){x[2], y[2], x[3], y[3]});
}

/* These two return the energy of the changes, which measures how far the answer still is. */
static ALWAYS_INLINE double sweep_batches(const Sweeps *sweeps, bool is_rough, float beta)
{
    Floats *gains = sweeps->gains.items;
    Batch *batches = sweeps->batches.items;
    FrictionBatch *friction_batches = sweeps->friction_batches.items;
    Floats energy = {0};
    for (size_t i = 0, count = sweeps->batches.count; i < count; i++) {
        Batch *batch = &batches[i];
        const uint32_t a[BATCH] = {batch->a[0], batch->a[1], batch->a[2], batch->a[3]};
        const uint32_t b[BATCH] = {batch->b[0], batch->b[1], batch->b[2], batch->b[3]};
        const Floats of_a[] = {load_gains(gains, &a[0]), load_gains(gains, &a[2])};
        const Floats of_b[] = {load_gains(gains, &b[0]), load_gains(gains, &b[2])};
        const Floats first = of_a[0] - of_b[0];
        const Floats second = of_a[1] - of_b[1];
        const Floats relative_x = {first[0], first[2], second[0], second[2]};
        const Floats relative_y = {first[1], first[3], second[1], second[3]};

        const Floats old = follow_direction(&batch->impulse, beta);
        const Floats speed = relative_x * batch->normal_x + relative_y * batch->normal_y;
        const Floats along =
            change_impulse(&batch->impulse, old, batch->shortfall - speed, batch->least);
        Floats x = batch->normal_x * along;
        Floats y = batch->normal_y * along;
        Floats size = along * along;
        if (is_rough) {
            const Floats slip = batch->normal_x * relative_y - batch->normal_y * relative_x;
            const Floats across = solve_friction(batch, &friction_batches[i], slip, beta);
            x -= batch->normal_y * across;
            y += batch->normal_x * across;
            size += across * across;
        }
        energy += size * batch->mass;
        push(gains, a, of_a, x * batch->share_a, y * batch->share_a);
        push(gains, b, of_b, x * batch->share_b, y * batch->share_b);
    }
    return (energy[0] + energy[1]) + (energy[2] + energy[3]);
}

static double sweep_general_rows(const Sweeps *sweeps, float beta)
{
    const System *system = sweeps->system;
    double energy = 0;
    for (size_t i = 0; i < sweeps->general_rows.count; i++) {
        GeneralRow *general = &sweeps->general_rows.items[i];
        const Row *row = general->row;
        const Floats old = follow_direction(&general->impulse, beta);
        const double unit = sweeps->speed * general->mass;
        Vec wanted = impulse_with(row, unit, old[0], old[1]);
        wanted = carom_add_scaled(
            wanted, (Vec){row->target - general->speeds.x, -general->speeds.y}, general->mass);
        EACH_TERM (term, system, row) {
            const float *a = gain_of(sweeps->gains.items, term->a);
            const float *b = gain_of(sweeps->gains.items, term->b);
            const Vec relative = {a[0] - b[0], a[1] - b[1]};
            wanted.x -= unit * carom_dot(term->direction, relative);
            wanted.y -= unit * carom_cross(term->direction, relative);
        }
        const Vec added = carom_div(
            carom_sub(within_bounds(row, wanted), (Vec){row->impulse, row->friction_impulse}),
            unit);
        general->impulse.value = (Floats){(float)added.x, (float)added.y};
        const Floats change = general->impulse.change = general->impulse.value - old;
        EACH_TERM (term, system, row) {
            const Vec impulse =
                carom_scale(term_impulse(term, change[0], change[1]), general->mass);
            float *a = gain_of(sweeps->gains.items, term->a);
            float *b = gain_of(sweeps->gains.items, term->b);
            a[0] += (float)(impulse.x * system->bodies.items[term->a].inverse_mass);
            a[1] += (float)(impulse.y * system->bodies.items[term->a].inverse_mass);
            b[0] -= (float)(impulse.x * system->bodies.items[term->b].inverse_mass);
            b[1] -= (float)(impulse.y * system->bodies.items[term->b].inverse_mass);
        }
        energy += (square(change[0]) + square(change[1])) * general->mass * sweeps->inverse_mass;
    }
    return energy;
}

/* Sweeps until it has finished, has used up those that are `left`, or has run out of digits. */
static bool refine(Sweeps *sweeps, double tolerance, size_t *left)
{
    const System *system = sweeps->system;
    const double enough = prepare(sweeps, tolerance);
    float beta = 0;
    double last_energy = 0;
    double noise = 0;
    for (;;) {
        /* Naming each case has the compiler make a lean loop for it. */
        double energy = sweeps->friction_batches.count > 0 ? sweep_batches(sweeps, true, beta)
                                                           : sweep_batches(sweeps, false, beta);
        energy += sweep_general_rows(sweeps, beta);
        system->space->cost += system->rows.count;
        noise = greater(noise, FLOAT_NOISE * energy);
        if (--*left == 0 || energy <= greater(enough, noise)) {
            add_to_system(sweeps);
            return greater(energy, noise) <= enough;
        }
        beta = energy < last_energy ? (float)(energy / last_energy) : 0;
        last_energy = energy;
        carry_on(sweeps, beta);
    }
}

bool sweeps_run(Sweeps *sweeps, double tolerance, size_t most)
{
    bool is_finished = sweeps->system->rows.count == 0;
    for (size_t left = most; !is_finished && left > 0;)
        is_finished = refine(sweeps, tolerance, &left);
    return is_finished;
}

double sweeps_for_masses(const System *system)
{
    return greater(sqrt(system_squeezing_mass(system) * most_inverse_mass(system)) / 2, 1);
}

void sweeps_balance(Sweeps *sweeps, bool is_finished)
{
    System *system = sweeps->system;
    SolverBody *bodies = system->bodies.items;
    SPACE_RESERVE(system->space, sweeps->totals, system->bodies.count);
    Vec *totals = sweeps->totals.items;
    for (size_t i = 0; i < system->bodies.count; i++)
        totals[i] = (Vec){0, 0};
    double shortfall = 0;
    EACH_ROW (row, system) {
        EACH_TERM (term, system, row) {
            const Vec impulse = term_impulse(term, row->impulse, row->friction_impulse);
            totals[term->a] = carom_add(totals[term->a], impulse);
            totals[term->b] = carom_sub(totals[term->b], impulse);
        }
        /* Friction may rightly take energy, but it must not give any. */
        const Vec speeds = system_speeds(system, row);
        const double along = row->impulse * (row->target - speeds.x);
        shortfall += (row->is_disc ? lesser(along, 0) : along) -
                     greater(row->friction_impulse * speeds.y, 0);
    }
    double response = 0;
    for (size_t i = 0; i < system->bodies.count; i++)
        response += carom_dot(totals[i], totals[i]) * bodies[i].inverse_mass;
    const double change = response > 0 ? clamp(shortfall / response, -1, MOST_BALANCING) : 0;
    if (is_finished && change > -LEAST_BALANCING)
        return;
    for (size_t i = 0; i < system->bodies.count; i++)
        bodies[i].velocity =
            carom_add_scaled(bodies[i].velocity, totals[i], change * bodies[i].inverse_mass);
    EACH_ROW (row, system) {
        row->impulse *= 1 + change;
        row->friction_impulse *= 1 + change;
    }
}
