/* Projected Gauss-Seidel: mend each contact in turn, over and over. Alone that passes news down a
 * deep pile too slowly, so each sweep also carries on in the direction of the earlier ones: the
 * nonsmooth nonlinear conjugate gradient method of Silcowitz-Hansen, Niebe and Erleben (2010). */
#include "physics/solver.h"

/* Neighbouring rows share a ball, so each would wait for the one before. Taking every STRIDEth row
 * lets the processor work on several at once. */
enum { STRIDE = 4 };

bool solver_begin(Solver *solver, size_t bodies, size_t rows)
{
    solver->bodies.count = solver->rows.count = solver->couples.count = 0;
    return ARRAY_RESERVE(solver->bodies, bodies + 1) && ARRAY_RESERVE(solver->drifts, bodies + 1) &&
           ARRAY_RESERVE(solver->rows, rows) && ARRAY_RESERVE(solver->couples, rows) &&
           ARRAY_RESERVE(solver->grips, rows) && ARRAY_RESERVE(solver->directions, rows) &&
           ARRAY_PUSH(solver->bodies, (SolverBody){0});
}

static bool involves(const Row *row, uint32_t body)
{
    return body != SOLVER_GROUND && (row->a == body || row->b == body);
}

static void add_couple(Solver *solver, Row *first, Row *second)
{
    const Row other = second ? *second : (Row){.a = SOLVER_GROUND, .b = SOLVER_GROUND};
    const SolverBody *bodies = solver->bodies.items;
    const Lanes inverse_mass = {bodies[first->a].inverse_mass + bodies[first->b].inverse_mass,
                                second ? bodies[other.a].inverse_mass + bodies[other.b].inverse_mass
                                       : INFINITY};
    const Lanes zero = {0, 0};
    solver->grips.items[solver->couples.count] = (Grip){
        .friction = {first->friction, other.friction},
        .drag = {{first->drag, other.drag}, zero, zero},
        .rows = {first, second},
    };
    solver->couples.items[solver->couples.count++] = (Couple){
        .a = {first->a, other.a},
        .b = {first->b, other.b},
        .normal = lane_vec(first->normal, other.normal),
        .target = {first->target, other.target},
        .mass = 1 / inverse_mass,
        .push = {{first->push, other.push}, zero, zero},
    };
}

static void make_couples(Solver *solver)
{
    solver->couples.count = 0;
    const size_t count = solver->rows.count;
    for (size_t start = 0; start < STRIDE; start++) {
        for (size_t i = start; i < count; i += STRIDE) {
            Row *row = &solver->rows.items[i];
            const bool fits = i + STRIDE < count && !involves(&row[STRIDE], row->a) &&
                              !involves(&row[STRIDE], row->b);
            add_couple(solver, row, fits ? &row[STRIDE] : NULL);
            i += fits ? STRIDE : 0;
        }
    }
}

static void report_to_rows(const Solver *solver)
{
    for (size_t i = 0; i < solver->couples.count; i++) {
        const Grip *grip = &solver->grips.items[i];
        for (size_t lane = 0; lane < LANES && grip->rows[lane]; lane++) {
            grip->rows[lane]->push = solver->couples.items[i].push.value[lane];
            grip->rows[lane]->drag = grip->drag.value[lane];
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

static inline Lanes mend_push(Couple *couple, LaneVec relative, double carry)
{
    const Lanes push = follow_trend(&couple->push, carry);
    const Lanes wanted = couple->mass * (couple->target - lane_vec_dot(relative, couple->normal));
    const Lanes change = lanes_greater(wanted, -push); /* a contact never pulls */
    couple->push.value = push + change;
    return couple->push.change = change;
}

static inline Lanes mend_drag(const Couple *couple, Grip *grip, LaneVec relative, double carry)
{
    const Lanes drag = follow_trend(&grip->drag, carry);
    const Lanes most = grip->friction * couple->push.value;
    const Lanes wanted = drag - couple->mass * lane_vec_cross(couple->normal, relative);
    const Lanes change = lanes_lesser(lanes_greater(wanted, -most), most) - drag;
    grip->drag.value = drag + change;
    return grip->drag.change = change;
}

/* Returns the energy of the changes, which measures how far the answer still is. */
static inline double sweep(Solver *solver, Unknowns unknowns, double carry)
{
    SolverBody *bodies = solver->bodies.items;
    Couple *couples = solver->couples.items;
    Grip *grips = solver->grips.items;
    const size_t count = solver->couples.count;
    Lanes energy = {0, 0};
    for (size_t i = 0; i < count; i++) {
        Couple *couple = &couples[i];
        SolverBody *a[LANES] = {&bodies[couple->a[0]], &bodies[couple->a[1]]};
        SolverBody *b[LANES] = {&bodies[couple->b[0]], &bodies[couple->b[1]]};
        const LaneVec of_a = lane_vec(a[0]->velocity, a[1]->velocity);
        const LaneVec of_b = lane_vec(b[0]->velocity, b[1]->velocity);
        const Lanes yield_a = {a[0]->inverse_mass, a[1]->inverse_mass};
        const Lanes yield_b = {b[0]->inverse_mass, b[1]->inverse_mass};
        const LaneVec relative = lane_vec_sub(of_a, of_b);
        const LaneVec normal = couple->normal;

        const Lanes push =
            unknowns == SOLVE_DRAG ? lanes_of(0) : mend_push(couple, relative, carry);
        LaneVec impulse = {normal.x * push, normal.y * push};
        Lanes size = push * push;
        if (unknowns != SOLVE_PUSH) {
            const Lanes drag = mend_drag(couple, &grips[i], relative, carry);
            impulse = lane_vec_add_scaled(impulse, (LaneVec){-normal.y, normal.x}, drag);
            size += drag * drag;
        }
        energy += size * (yield_a + yield_b);
        lane_vec_store(lane_vec_add_scaled(of_a, impulse, yield_a), &a[0]->velocity,
                       &a[1]->velocity);
        lane_vec_store(lane_vec_add_scaled(of_b, impulse, -yield_b), &b[0]->velocity,
                       &b[1]->velocity);
    }
    return energy[0] + energy[1];
}

static size_t converge(Solver *solver, Unknowns unknowns, double enough, size_t most)
{
    for (size_t i = 0; i < solver->bodies.count; i++)
        solver->drifts.items[i] = (Drift){.before = solver->bodies.items[i].velocity};
    double carry = 0;
    double last_energy = 0;
    for (size_t sweeps = 1;; sweeps++) {
        /* Naming the commonest case has the compiler make a leaner loop for it. */
        const double energy = unknowns == SOLVE_PUSH ? sweep(solver, SOLVE_PUSH, carry)
                                                     : sweep(solver, unknowns, carry);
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
    if (solver->rows.count == 0)
        return 0;
    make_couples(solver);
    double lightest = INFINITY;
    for (size_t i = 0; i < solver->couples.count; i++) {
        const Lanes mass = solver->couples.items[i].mass;
        lightest = lesser(lightest, mass[1] > 0 ? lesser(mass[0], mass[1]) : mass[0]);
    }
    const size_t sweeps = converge(solver, unknowns, lightest * square(tolerance), most);
    report_to_rows(solver);
    return sweeps;
}
