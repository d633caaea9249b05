#include "physics/solver/sweeps.h"

/* Neighbouring rows share a ball, so each would wait for the one before. Taking every STRIDEth row
 * lets the processor work on several at once. */
enum { STRIDE = 8 };

/* The share by which balancing may raise the impulses, and the least by which it lowers those of a
 * finished answer. */
static const double MOST_BALANCING = 0.1;
static const double LEAST_BALANCING = 0.003;

static bool is_plain(const Row *row)
{
    return row->term_count == 1 && row->low == 0 && row->high == INFINITY;
}

static bool can_pair(const System *system, const Row *first, const Row *second)
{
    const JacobianTerm *p = &system->terms.items[first->first_term];
    const JacobianTerm *q = &system->terms.items[second->first_term];
    return is_plain(second) && p->a != q->a && p->a != q->b && p->b != q->a &&
           (p->b != q->b || p->b == GROUND);
}

/* Returns the lesser mass of the two. */
static double add_pair(Sweeps *sweeps, uint32_t first, uint32_t second, bool is_rough)
{
    static const Row NO_ROW = {.target = 0};
    static const JacobianTerm NO_TERM = {GROUND, GROUND, {0, 0}};
    const System *system = sweeps->system;
    const SolverBody *bodies = system->bodies.items;
    const Row *p = &system->rows.items[first];
    const Row *q = second != NO_ID ? &system->rows.items[second] : &NO_ROW;
    const JacobianTerm *s = &system->terms.items[p->first_term];
    const JacobianTerm *t = second != NO_ID ? &system->terms.items[q->first_term] : &NO_TERM;
    const Lanes response = {bodies[s->a].inverse_mass + bodies[s->b].inverse_mass,
                            bodies[t->a].inverse_mass + bodies[t->b].inverse_mass};
    const Lanes mass = 1 / (Lanes){response[0], second != NO_ID ? response[1] : INFINITY};
    const size_t index = sweeps->pairs.count++;
    const Lanes zero = {0, 0};
    sweeps->pairs.items[index] = (RowPair){.a = {s->a, t->a},
                                           .b = {s->b, t->b},
                                           .normal = lane_vec(s->direction, t->direction),
                                           .target = {p->target, q->target},
                                           .mass = mass,
                                           .impulse = {{p->impulse, q->impulse}, zero, zero}};
    sweeps->paired_rows.items[LANES * index] = first;
    sweeps->paired_rows.items[LANES * index + 1] = second;
    if (is_rough)
        sweeps->friction_pairs.items[sweeps->friction_pairs.count++] = (FrictionPair){
            {p->friction, q->friction}, {{p->friction_impulse, q->friction_impulse}, zero, zero}};
    return second != NO_ID ? lesser(mass[0], mass[1]) : mass[0];
}

/* Returns the least mass that a row has to move. */
static double prepare(Sweeps *sweeps)
{
    System *system = sweeps->system;
    const uint32_t count = (uint32_t)system->rows.count;
    bool is_rough = false;
    EACH_ROW (row, system)
        is_rough |= row->friction > 0;
    sweeps->pairs.count = sweeps->friction_pairs.count = sweeps->general_rows.count = 0;
    SPACE_RESERVE(system->space, sweeps->swept_bodies, system->bodies.count);
    SPACE_RESERVE(system->space, sweeps->pairs, count);
    SPACE_RESERVE(system->space, sweeps->paired_rows, (size_t)LANES * count);
    if (is_rough)
        SPACE_RESERVE(system->space, sweeps->friction_pairs, count);
    double lightest = INFINITY;
    for (uint32_t start = 0; start < STRIDE; start++) {
        for (uint32_t i = start; i < count; i += STRIDE) {
            Row *row = &system->rows.items[i];
            if (is_plain(row)) {
                const bool fits = i + STRIDE < count && can_pair(system, row, &row[STRIDE]);
                lightest =
                    lesser(lightest, add_pair(sweeps, i, fits ? i + STRIDE : NO_ID, is_rough));
                i += fits ? STRIDE : 0;
            } else if (system_response(system, row) > 0) {
                const GeneralRow general = {row, 1 / system_response(system, row),
                                            .impulse.value = {row->impulse, row->friction_impulse}};
                SPACE_PUSH(system->space, sweeps->general_rows, general);
                lightest = lesser(lightest, general.mass);
            }
        }
    }
    return lightest;
}

static void report_to_rows(const Sweeps *sweeps)
{
    for (size_t i = 0; i < LANES * sweeps->pairs.count; i++) {
        if (sweeps->paired_rows.items[i] == NO_ID)
            continue;
        Row *row = &sweeps->system->rows.items[sweeps->paired_rows.items[i]];
        row->impulse = sweeps->pairs.items[i / LANES].impulse.value[i % LANES];
        if (sweeps->friction_pairs.count > 0)
            row->friction_impulse =
                sweeps->friction_pairs.items[i / LANES].impulse.value[i % LANES];
    }
    for (size_t i = 0; i < sweeps->general_rows.count; i++) {
        const GeneralRow *general = &sweeps->general_rows.items[i];
        general->row->impulse = general->impulse.value[0];
        general->row->friction_impulse = general->impulse.value[1];
    }
}

/* Moves the velocities on by `beta` times their search direction. */
static void carry_on(const Sweeps *sweeps, double beta)
{
    for (size_t i = 0; i < sweeps->system->bodies.count; i++) {
        Vec *velocity = &sweeps->system->bodies.items[i].velocity;
        SweptBody *body = &sweeps->swept_bodies.items[i];
        const Vec step = carom_scale(body->direction, beta);
        const SweptBody next = {.before = carom_add(*velocity, step),
                                .direction = carom_add(step, carom_sub(*velocity, body->before))};
        *velocity = next.before;
        *body = next;
    }
}

/* The same for an impulse, which waits until the next sweep comes to it. Returns its value. */
static inline Lanes follow_direction(Unknown *impulse, double beta)
{
    const Lanes step = beta * impulse->direction;
    impulse->direction = step + impulse->change;
    return impulse->value + step;
}

static inline Lanes solve_normal(RowPair *pair, LaneVec relative, double beta)
{
    const Lanes impulse = follow_direction(&pair->impulse, beta);
    const Lanes wanted = pair->mass * (pair->target - lane_vec_dot(relative, pair->normal));
    const Lanes change = lanes_greater(wanted, -impulse); /* a contact never pulls */
    pair->impulse.value = impulse + change;
    return pair->impulse.change = change;
}

static inline Lanes solve_friction(const RowPair *pair, FrictionPair *friction, LaneVec relative,
                                   double beta)
{
    const Lanes impulse = follow_direction(&friction->impulse, beta);
    const Lanes most = friction->friction * pair->impulse.value;
    const Lanes wanted = impulse - pair->mass * lane_vec_cross(pair->normal, relative);
    const Lanes change = lanes_lesser(lanes_greater(wanted, -most), most) - impulse;
    friction->impulse.value = impulse + change;
    return friction->impulse.change = change;
}

/* These two return the energy of the changes, which measures how far the answer still is. */
static ALWAYS_INLINE double sweep_pairs(const Sweeps *sweeps, bool is_rough, double beta)
{
    SolverBody *bodies = sweeps->system->bodies.items;
    RowPair *pairs = sweeps->pairs.items;
    FrictionPair *friction_pairs = sweeps->friction_pairs.items;
    const size_t count = sweeps->pairs.count;
    Lanes energy = {0, 0};
    for (size_t i = 0; i < count; i++) {
        RowPair *pair = &pairs[i];
        SolverBody *a[LANES] = {&bodies[pair->a[0]], &bodies[pair->a[1]]};
        SolverBody *b[LANES] = {&bodies[pair->b[0]], &bodies[pair->b[1]]};
        const LaneVec of_a = lane_vec(a[0]->velocity, a[1]->velocity);
        const LaneVec of_b = lane_vec(b[0]->velocity, b[1]->velocity);
        const Lanes yield_a = {a[0]->inverse_mass, a[1]->inverse_mass};
        const Lanes yield_b = {b[0]->inverse_mass, b[1]->inverse_mass};
        const LaneVec relative = lane_vec_sub(of_a, of_b);
        const LaneVec normal = pair->normal;

        const Lanes along = solve_normal(pair, relative, beta);
        LaneVec impulse = {normal.x * along, normal.y * along};
        Lanes size = along * along;
        if (is_rough) {
            const Lanes across = solve_friction(pair, &friction_pairs[i], relative, beta);
            impulse = lane_vec_add_scaled(impulse, (LaneVec){-normal.y, normal.x}, across);
            size += across * across;
        }
        energy += size * (yield_a + yield_b);
        lane_vec_store(lane_vec_add_scaled(of_a, impulse, yield_a), &a[0]->velocity,
                       &a[1]->velocity);
        lane_vec_store(lane_vec_add_scaled(of_b, impulse, -yield_b), &b[0]->velocity,
                       &b[1]->velocity);
    }
    return energy[0] + energy[1];
}

static double sweep_general_rows(const Sweeps *sweeps, double beta)
{
    double energy = 0;
    for (size_t i = 0; i < sweeps->general_rows.count; i++) {
        GeneralRow *general = &sweeps->general_rows.items[i];
        const Row *row = general->row;
        const Lanes old = follow_direction(&general->impulse, beta);
        const Vec speeds = system_speeds(sweeps->system, row);
        Vec impulse = {old[0] + general->mass * (row->target - speeds.x),
                       old[1] - general->mass * speeds.y};
        if (row->is_disc) {
            impulse = friction_in_plane(impulse, row->high);
        } else {
            impulse.x = clamp(impulse.x, row->low, row->high);
            impulse.y = friction_on_line(impulse.y, row->friction, impulse.x);
        }
        general->impulse.value = (Lanes){impulse.x, impulse.y};
        const Lanes change = general->impulse.change = general->impulse.value - old;
        system_push(sweeps->system, row, change[0], change[1]);
        energy += (square(change[0]) + square(change[1])) / general->mass;
    }
    return energy;
}

bool sweeps_run(Sweeps *sweeps, double tolerance, size_t most)
{
    const System *system = sweeps->system;
    const double enough = prepare(sweeps) * square(tolerance);
    if (system->rows.count == 0)
        return true;
    for (size_t i = 0; i < system->bodies.count; i++)
        sweeps->swept_bodies.items[i] = (SweptBody){.before = system->bodies.items[i].velocity};
    double beta = 0;
    double last_energy = 0;
    for (size_t done = 1;; done++) {
        /* Naming each case has the compiler make a lean loop for it. */
        double energy = sweeps->friction_pairs.count > 0 ? sweep_pairs(sweeps, true, beta)
                                                         : sweep_pairs(sweeps, false, beta);
        energy += sweep_general_rows(sweeps, beta);
        if (energy <= enough || done >= most) {
            report_to_rows(sweeps);
            system->space->cost += done * system->rows.count;
            return energy <= enough;
        }
        beta = energy < last_energy ? energy / last_energy : 0;
        last_energy = energy;
        carry_on(sweeps, beta);
    }
}

double sweeps_for_masses(const System *system)
{
    double most_inverse_mass = 0;
    for (size_t i = 0; i < system->bodies.count; i++)
        most_inverse_mass = greater(most_inverse_mass, system->bodies.items[i].inverse_mass);
    return greater(sqrt(system_squeezing_mass(system) * most_inverse_mass) / 2, 1);
}

void sweeps_balance(Sweeps *sweeps, bool is_finished)
{
    System *system = sweeps->system;
    SolverBody *bodies = system->bodies.items;
    SPACE_RESERVE(system->space, sweeps->swept_bodies, system->bodies.count);
    SweptBody *totals =
        sweeps->swept_bodies.items; /* each direction is the whole impulse on its body */
    for (size_t i = 0; i < system->bodies.count; i++)
        totals[i].direction = (Vec){0, 0};
    double shortfall = 0;
    EACH_ROW (row, system) {
        EACH_TERM (term, system, row) {
            const Vec impulse = term_impulse(term, row->impulse, row->friction_impulse);
            totals[term->a].direction = carom_add(totals[term->a].direction, impulse);
            totals[term->b].direction = carom_sub(totals[term->b].direction, impulse);
        }
        /* Friction may rightly take energy, but it must not give any. */
        const Vec speeds = system_speeds(system, row);
        const double along = row->impulse * (row->target - speeds.x);
        shortfall += (row->is_disc ? lesser(along, 0) : along) -
                     greater(row->friction_impulse * speeds.y, 0);
    }
    double response = 0;
    for (size_t i = 0; i < system->bodies.count; i++)
        response += carom_dot(totals[i].direction, totals[i].direction) * bodies[i].inverse_mass;
    const double change = response > 0 ? clamp(shortfall / response, -1, MOST_BALANCING) : 0;
    if (is_finished && change > -LEAST_BALANCING)
        return;
    for (size_t i = 0; i < system->bodies.count; i++)
        bodies[i].velocity = carom_add_scaled(bodies[i].velocity, totals[i].direction,
                                              change * bodies[i].inverse_mass);
    EACH_ROW (row, system) {
        row->impulse *= 1 + change;
        row->friction_impulse *= 1 + change;
    }
}
