/* Projected Gauss-Seidel: mend each contact in turn, over and over. Alone that passes news down a
 * deep pile too slowly, so each sweep also carries on in the direction of the earlier ones: the
 * nonsmooth nonlinear conjugate gradient method of Silcowitz-Hansen, Niebe and Erleben (2010). */
#include "physics/solver/solver.h"

/* Neighbouring rows share a ball, so each would wait for the one before. Taking every STRIDEth row
 * lets the processor work on several at once. */
enum { STRIDE = 4 };

/* The share by which balancing may raise the impulses, and the least by which it lowers those of a
 * finished answer. */
static const double MOST_BALANCING = 0.1;
static const double LEAST_BALANCING = 0.003;

bool solver_begin(Solver *solver, size_t bodies, size_t rows)
{
    solver->bodies.count = solver->rows.count = solver->ties.count = solver->row_pairs.count = 0;
    return ARRAY_RESERVE(solver->bodies, bodies + 1) && ARRAY_RESERVE(solver->drifts, bodies + 1) &&
           ARRAY_RESERVE(solver->rows, rows) && ARRAY_RESERVE(solver->row_pairs, rows) &&
           ARRAY_RESERVE(solver->friction_pairs, rows) && ARRAY_RESERVE(solver->directions, rows) &&
           ARRAY_PUSH(solver->bodies, (SolverBody){0});
}

static void apply_tie(Solver *solver, const Tie *tie, double impulse)
{
    SolverBody *a = &solver->bodies.items[tie->a];
    SolverBody *b = &solver->bodies.items[tie->b];
    a->velocity = carom_add_scaled(a->velocity, tie->on_a, impulse * a->inverse_mass);
    b->velocity = carom_add_scaled(b->velocity, tie->on_b, impulse * b->inverse_mass);
}

bool solver_add_tie(Solver *solver, Tie tie)
{
    apply_tie(solver, &tie, tie.impulse);
    return ARRAY_PUSH(solver->ties, tie);
}

bool solver_is_general(const Solver *solver)
{
    for (size_t i = SOLVER_GROUND + 1; i < solver->bodies.count; i++)
        if (solver->bodies.items[i].inverse_mass == 0)
            return true;
    return solver->ties.count > 0;
}

static double response_of(const Solver *solver, const Tie *tie)
{
    return solver->bodies.items[tie->a].inverse_mass + solver->bodies.items[tie->b].inverse_mass;
}

static bool involves(const Row *row, uint32_t body)
{
    return body != SOLVER_GROUND && (row->a == body || row->b == body);
}

static void add_row_pair(Solver *solver, Row *first, Row *second)
{
    const Row other = second ? *second : (Row){.a = SOLVER_GROUND, .b = SOLVER_GROUND};
    const SolverBody *bodies = solver->bodies.items;
    const Lanes inverse_mass = {bodies[first->a].inverse_mass + bodies[first->b].inverse_mass,
                                second ? bodies[other.a].inverse_mass + bodies[other.b].inverse_mass
                                       : INFINITY};
    const Lanes zero = {0, 0};
    solver->friction_pairs.items[solver->row_pairs.count] = (FrictionPair){
        .friction = {first->friction, other.friction},
        .tangent_impulse = {{first->tangent_impulse, other.tangent_impulse}, zero, zero},
        .rows = {first, second},
    };
    solver->row_pairs.items[solver->row_pairs.count++] = (RowPair){
        .a = {first->a, other.a},
        .b = {first->b, other.b},
        .normal = lane_vec(first->normal, other.normal),
        .target = {first->target, other.target},
        .mass = 1 / inverse_mass,
        .normal_impulse = {{first->normal_impulse, other.normal_impulse}, zero, zero},
    };
}

static void pair_rows(Solver *solver)
{
    solver->row_pairs.count = 0;
    const size_t count = solver->rows.count;
    for (size_t start = 0; start < STRIDE; start++) {
        for (size_t i = start; i < count; i += STRIDE) {
            Row *row = &solver->rows.items[i];
            const bool fits = i + STRIDE < count && !involves(&row[STRIDE], row->a) &&
                              !involves(&row[STRIDE], row->b);
            add_row_pair(solver, row, fits ? &row[STRIDE] : NULL);
            i += fits ? STRIDE : 0;
        }
    }
}

static void report_to_rows(const Solver *solver)
{
    for (size_t i = 0; i < solver->row_pairs.count; i++) {
        const FrictionPair *friction_pair = &solver->friction_pairs.items[i];
        for (size_t lane = 0; lane < LANES && friction_pair->rows[lane]; lane++) {
            friction_pair->rows[lane]->normal_impulse =
                solver->row_pairs.items[i].normal_impulse.value[lane];
            friction_pair->rows[lane]->tangent_impulse = friction_pair->tangent_impulse.value[lane];
        }
    }
}

/* Moves the velocities on by `carry` of their trend. */
static void carry_on(Solver *solver, double carry)
{
    for (size_t i = 0; i < solver->bodies.count; i++) {
        Vec *velocity = &solver->bodies.items[i].velocity;
        Drift *drift = &solver->drifts.items[i];
        const Vec step = carom_scale(drift->trend, carry);
        const Drift next = {.before = carom_add(*velocity, step),
                            .trend = carom_add(step, carom_sub(*velocity, drift->before))};
        *velocity = next.before;
        *drift = next;
    }
}

/* The same for an impulse, which waits until the next sweep comes to it. Returns its value. */
static inline Lanes follow_trend(Unknown *impulse, double carry)
{
    const Lanes step = carry * impulse->trend;
    impulse->trend = step + impulse->change;
    return impulse->value + step;
}

static inline Lanes solve_normal(RowPair *row_pair, LaneVec relative, double carry)
{
    const Lanes normal_impulse = follow_trend(&row_pair->normal_impulse, carry);
    const Lanes wanted =
        row_pair->mass * (row_pair->target - lane_vec_dot(relative, row_pair->normal));
    const Lanes change = lanes_greater(wanted, -normal_impulse); /* a contact never pulls */
    row_pair->normal_impulse.value = normal_impulse + change;
    return row_pair->normal_impulse.change = change;
}

static inline Lanes solve_tangent(const RowPair *row_pair, FrictionPair *friction_pair,
                                  LaneVec relative, double carry)
{
    const Lanes tangent_impulse = follow_trend(&friction_pair->tangent_impulse, carry);
    const Lanes most = friction_pair->friction * row_pair->normal_impulse.value;
    const Lanes wanted =
        tangent_impulse - row_pair->mass * lane_vec_cross(row_pair->normal, relative);
    const Lanes change = lanes_lesser(lanes_greater(wanted, -most), most) - tangent_impulse;
    friction_pair->tangent_impulse.value = tangent_impulse + change;
    return friction_pair->tangent_impulse.change = change;
}

/* Returns the energy of the changes, which measures how far the answer still is. */
static inline double sweep(Solver *solver, Unknowns unknowns, double carry)
{
    SolverBody *bodies = solver->bodies.items;
    RowPair *row_pairs = solver->row_pairs.items;
    FrictionPair *friction_pairs = solver->friction_pairs.items;
    const size_t count = solver->row_pairs.count;
    Lanes energy = {0, 0};
    for (size_t i = 0; i < count; i++) {
        RowPair *row_pair = &row_pairs[i];
        SolverBody *a[LANES] = {&bodies[row_pair->a[0]], &bodies[row_pair->a[1]]};
        SolverBody *b[LANES] = {&bodies[row_pair->b[0]], &bodies[row_pair->b[1]]};
        const LaneVec of_a = lane_vec(a[0]->velocity, a[1]->velocity);
        const LaneVec of_b = lane_vec(b[0]->velocity, b[1]->velocity);
        const Lanes yield_a = {a[0]->inverse_mass, a[1]->inverse_mass};
        const Lanes yield_b = {b[0]->inverse_mass, b[1]->inverse_mass};
        const LaneVec relative = lane_vec_sub(of_a, of_b);
        const LaneVec normal = row_pair->normal;

        const Lanes normal_impulse =
            unknowns == SOLVE_TANGENT ? lanes_of(0) : solve_normal(row_pair, relative, carry);
        LaneVec impulse = {normal.x * normal_impulse, normal.y * normal_impulse};
        Lanes size = normal_impulse * normal_impulse;
        if (unknowns != SOLVE_NORMAL) {
            const Lanes tangent_impulse =
                solve_tangent(row_pair, &friction_pairs[i], relative, carry);
            impulse = lane_vec_add_scaled(impulse, (LaneVec){-normal.y, normal.x}, tangent_impulse);
            size += tangent_impulse * tangent_impulse;
        }
        energy += size * (yield_a + yield_b);
        lane_vec_store(lane_vec_add_scaled(of_a, impulse, yield_a), &a[0]->velocity,
                       &a[1]->velocity);
        lane_vec_store(lane_vec_add_scaled(of_b, impulse, -yield_b), &b[0]->velocity,
                       &b[1]->velocity);
    }
    return energy[0] + energy[1];
}

static double sweep_ties(Solver *solver, double carry)
{
    const SolverBody *bodies = solver->bodies.items;
    double energy = 0;
    for (size_t i = 0; i < solver->ties.count; i++) {
        Tie *tie = &solver->ties.items[i];
        const double step = carry * tie->trend;
        const double impulse = tie->impulse + step;
        const double shortfall =
            tie->target - tie_speed(tie, bodies[tie->a].velocity, bodies[tie->b].velocity);
        tie->trend = step + tie->change;
        tie->impulse = clamp(impulse + shortfall / response_of(solver, tie), tie->low, tie->high);
        tie->change = tie->impulse - impulse;
        apply_tie(solver, tie, tie->change);
        energy += square(tie->change) * response_of(solver, tie);
    }
    return energy;
}

static size_t converge(Solver *solver, Unknowns unknowns, double enough, size_t most)
{
    for (size_t i = 0; i < solver->bodies.count; i++)
        solver->drifts.items[i] = (Drift){.before = solver->bodies.items[i].velocity};
    double carry = 0;
    double last_energy = 0;
    for (size_t sweeps = 1;; sweeps++) {
        /* Naming the commonest case has the compiler make a leaner loop for it. */
        double energy = unknowns == SOLVE_NORMAL ? sweep(solver, SOLVE_NORMAL, carry)
                                                 : sweep(solver, unknowns, carry);
        energy += sweep_ties(solver, carry);
        if (energy <= enough)
            return sweeps;
        if (sweeps >= most)
            return most + 1;
        carry = energy < last_energy ? energy / last_energy : 0;
        last_energy = energy;
        carry_on(solver, carry);
    }
}

size_t solver_run(Solver *solver, Unknowns unknowns, double tolerance, size_t most)
{
    if (solver->rows.count + solver->ties.count == 0)
        return 0;
    pair_rows(solver);
    double lightest = INFINITY;
    for (size_t i = 0; i < solver->row_pairs.count; i++) {
        const Lanes mass = solver->row_pairs.items[i].mass;
        lightest = lesser(lightest, mass[1] > 0 ? lesser(mass[0], mass[1]) : mass[0]);
    }
    for (size_t i = 0; i < solver->ties.count; i++) {
        solver->ties.items[i].change = solver->ties.items[i].trend = 0;
        lightest = lesser(lightest, 1 / response_of(solver, &solver->ties.items[i]));
    }
    const size_t sweeps = converge(solver, unknowns, lightest * square(tolerance), most);
    report_to_rows(solver);
    return sweeps;
}

void solver_balance(Solver *solver, bool is_finished)
{
    SolverBody *bodies = solver->bodies.items;
    Drift *drifts = solver->drifts.items;
    Row *rows = solver->rows.items;
    for (size_t i = 0; i < solver->bodies.count; i++)
        drifts[i].trend = (Vec){0, 0};
    double shortfall = 0;
    for (const Row *row = rows; row < rows + solver->rows.count; row++) {
        const Vec impulse = row_impulse(row);
        const Vec relative = carom_sub(bodies[row->a].velocity, bodies[row->b].velocity);
        drifts[row->a].trend = carom_add(drifts[row->a].trend, impulse);
        drifts[row->b].trend = carom_sub(drifts[row->b].trend, impulse);
        /* Friction may rightly take energy, but it must not give any. */
        shortfall += row->normal_impulse * (row->target - carom_dot(relative, row->normal)) -
                     greater(row->tangent_impulse * carom_cross(row->normal, relative), 0);
    }
    for (size_t i = 0; i < solver->ties.count; i++) {
        const Tie *tie = &solver->ties.items[i];
        drifts[tie->a].trend = carom_add_scaled(drifts[tie->a].trend, tie->on_a, tie->impulse);
        drifts[tie->b].trend = carom_add_scaled(drifts[tie->b].trend, tie->on_b, tie->impulse);
        shortfall += tie->impulse * (tie->target - tie_speed(tie, bodies[tie->a].velocity,
                                                             bodies[tie->b].velocity));
    }
    double response = 0;
    for (size_t i = 0; i < solver->bodies.count; i++)
        response += carom_dot(drifts[i].trend, drifts[i].trend) * bodies[i].inverse_mass;
    const double change = response > 0 ? clamp(shortfall / response, -1, MOST_BALANCING) : 0;
    if (is_finished && change > -LEAST_BALANCING)
        return;
    for (size_t i = 0; i < solver->bodies.count; i++)
        bodies[i].velocity =
            carom_add_scaled(bodies[i].velocity, drifts[i].trend, change * bodies[i].inverse_mass);
    for (Row *row = rows; row < rows + solver->rows.count; row++) {
        row->normal_impulse *= 1 + change;
        row->tangent_impulse *= 1 + change;
    }
    for (size_t i = 0; i < solver->ties.count; i++)
        solver->ties.items[i].impulse *= 1 + change;
}
