#include "physics/solver/pivoting.h"

#include <string.h>

/* As shares of an equation's diagonal: a pivot below the first is what rounding leaves of zero, and
 * one below the second costs so many digits that the answer is refined. */
static const double LEAST_PIVOT = 1e-11;
static const double SURE_PIVOT = 1e-3;
/* Equations that say the same are made to yield by this share of the least true pivot. Each pass of
 * refinement then gains five digits. */
static const double COMPLIANCE = 1e-5;
/* An equation that brings the least pivot down to this share of what it was says next to nothing
 * new, and would give forces of any size. */
static const double REDUNDANT = 1e-3;
/* A row cannot be met if it misses its target by this share of the most that any row asked for. */
static const double CONTRADICTION = 1e-3;

/* Units of work for one search: a few hundredths of a second. */
enum { MOST_WORK = 1500000, FLOPS_IN_A_UNIT = 12 };

static uint32_t last_place(const Pivoting *pivoting, const Row *row)
{
    const Id *place = pivoting->ordering.place.items;
    uint32_t last = 0;
    EACH_TERM (term, pivoting->system, row) {
        last = place[term->a] != NO_ID && place[term->a] > last ? place[term->a] : last;
        last = place[term->b] != NO_ID && place[term->b] > last ? place[term->b] : last;
    }
    return last;
}

/* A counting sort of the rows by their bodies' places. A few rows are not worth sorting. */
void pivoting_plan(Pivoting *pivoting)
{
    enum { FEW = 8 };
    const System *system = pivoting->system;
    const size_t rows = system->rows.count;
    const size_t bodies = system->bodies.count;
    SPACE_RESIZE(system->space, pivoting->row_order, rows);
    SPACE_RESERVE(system->space, pivoting->tallies, bodies + 1);
    SPACE_RESERVE(system->space, pivoting->equations, 2 * rows);
    SPACE_RESERVE(system->space, pivoting->unknowns, 2 * rows);
    SPACE_RESERVE(system->space, pivoting->entries, 4 * system->terms.count);
    SPACE_RESERVE(system->space, pivoting->last_entries, bodies);
    SPACE_RESERVE(system->space, pivoting->free_velocities, bodies);
    for (uint32_t i = 0; i < rows; i++)
        pivoting->row_order.items[i] = i;
    if (rows <= FEW)
        return;
    ordering_find(&pivoting->ordering, system);
    Id *starts = pivoting->tallies.items;
    memset(starts, 0, (bodies + 1) * sizeof *starts);
    EACH_ROW (row, system)
        starts[last_place(pivoting, row) + 1]++;
    for (size_t i = 0; i < bodies; i++)
        starts[i + 1] += starts[i];
    for (uint32_t i = 0; i < rows; i++)
        pivoting->row_order.items[starts[last_place(pivoting, &system->rows.items[i])]++] = i;
}

static void add_entry(Pivoting *pivoting, Equation *equation, uint32_t body, Vec gradient)
{
    if (body == GROUND)
        return;
    const double inverse_mass = pivoting->system->bodies.items[body].inverse_mass;
    const Vec push = carom_add_scaled(gradient, carom_perp(gradient), equation->lean);
    const uint32_t index = (uint32_t)pivoting->entries.count++;
    Id *last = &pivoting->last_entries.items[body];
    pivoting->entries.items[index] = (Entry){(uint32_t)pivoting->equations.count - 1, body, *last,
                                             gradient, carom_scale(push, inverse_mass)};
    if (inverse_mass == 0)
        return;
    Id *first = &pivoting->tallies.items[body];
    *first = *last == NO_ID ? (Id)pivoting->equations.count - 1 : *first;
    equation->first = *first < equation->first ? *first : equation->first;
    *last = index;
}

static void add_equation(Pivoting *pivoting, uint32_t index, bool is_friction)
{
    const Row *row = &pivoting->system->rows.items[index];
    const double slip = (row->friction_state == ROW_AT_HIGH) - (row->friction_state == ROW_AT_LOW);
    const uint32_t own = (uint32_t)pivoting->equations.count++;
    Equation *equation = &pivoting->equations.items[own];
    *equation = (Equation){index, is_friction, slip * row->friction,
                           is_friction ? row->compliance : 0, .first = own};
    EACH_TERM (term, pivoting->system, row) {
        const Vec gradient = is_friction ? carom_perp(term->direction) : term->direction;
        add_entry(pivoting, equation, term->a, gradient);
        add_entry(pivoting, equation, term->b, carom_scale(gradient, -1));
    }
    equation->offset = pivoting->lower.count;
    pivoting->lower.count += own - equation->first;
}

/* Whether the row has any say in its slip. */
static bool grips(const Row *row)
{
    return row->is_disc || (row->friction > 0 && row->state == ROW_ENFORCED);
}

/* Returns the multiplications that a factoring will take. */
static uint64_t list_equations(Pivoting *pivoting)
{
    const System *system = pivoting->system;
    pivoting->equations.count = pivoting->entries.count = pivoting->lower.count = 0;
    for (size_t i = 0; i < system->bodies.count; i++)
        pivoting->last_entries.items[i] = NO_ID;
    for (size_t i = 0; i < system->rows.count; i++) {
        const uint32_t index = pivoting->row_order.items[i];
        const Row *row = &system->rows.items[index];
        if (row->state == ROW_ENFORCED)
            add_equation(pivoting, index, false);
        if (grips(row) && row->friction_state == ROW_ENFORCED)
            add_equation(pivoting, index, true);
    }
    uint64_t cost = 0;
    for (uint64_t i = 0; i < pivoting->equations.count; i++) {
        const uint64_t width = i - pivoting->equations.items[i].first + 6;
        cost += width * width;
    }
    return cost;
}

/* Entry (i, j) is the speed that a unit impulse in equation j gives to equation i. */
static void fill_matrix(Pivoting *pivoting)
{
    const Entry *entries = pivoting->entries.items;
    memset(pivoting->lower.items, 0, ARRAY_BYTES(pivoting->lower));
    memset(pivoting->upper.items, 0, ARRAY_BYTES(pivoting->lower));
    for (size_t i = 0; i < pivoting->equations.count; i++)
        pivoting->equations.items[i].diagonal = pivoting->equations.items[i].compliance;
    for (const Entry *own = entries; own != ARRAY_END(pivoting->entries); own++) {
        Equation *equation = &pivoting->equations.items[own->equation];
        equation->diagonal += carom_dot(own->gradient, own->gain);
        for (uint32_t i = own->earlier; i != NO_ID; i = entries[i].earlier) {
            const double below = carom_dot(own->gradient, entries[i].gain);
            const double above = carom_dot(entries[i].gradient, own->gain);
            if (entries[i].equation == own->equation) {
                equation->diagonal += below + above;
            } else {
                const size_t at = equation->offset + entries[i].equation - equation->first;
                pivoting->lower.items[at] += below;
                pivoting->upper.items[at] += above;
            }
        }
    }
}

static inline double dot_of(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Doolittle's method. With no compliance, it passes over each equation that says nothing new.
 * Returns the least of the other pivots, as a share of its diagonal. */
static double decompose(Pivoting *pivoting, double compliance)
{
    double least = 1;
    fill_matrix(pivoting);
    for (uint32_t i = 0; i < pivoting->equations.count; i++) {
        Equation *own = &pivoting->equations.items[i];
        double *lower = &pivoting->lower.items[own->offset];
        double *upper = &pivoting->upper.items[own->offset];
        double noise = 0; /* of the pivot; a small pivot before it magnifies that */
        for (uint32_t j = own->first; j < i; j++) {
            const Equation *earlier = &pivoting->equations.items[j];
            const uint32_t from = earlier->first > own->first ? earlier->first : own->first;
            const size_t its = earlier->offset + from - earlier->first;
            const size_t at = j - own->first;
            upper[at] -= dot_of(&pivoting->lower.items[its], &upper[from - own->first], j - from);
            lower[at] -= dot_of(&lower[from - own->first], &pivoting->upper.items[its], j - from);
            lower[at] *= earlier->inverse_pivot;
            noise += fabs(lower[at] * upper[at] * earlier->diagonal * earlier->inverse_pivot);
        }
        const double pivot =
            own->diagonal * (1 + compliance) - dot_of(lower, upper, i - own->first);
        const double share = fabs(pivot / own->diagonal);
        /* Between two contacts that are all but parallel, friction can make the pivot negative, and
         * the search would then let go of the wrong one. */
        own->is_redundant =
            !(share > SURE_PIVOT || (share > LEAST_PIVOT && fabs(pivot) > PRODUCT_NOISE * noise));
        const bool is_new = !own->is_redundant && (share > SURE_PIVOT || pivot / own->diagonal > 0);
        own->inverse_pivot = is_new || (compliance > 0 && share > 0) ? 1 / pivot : 0;
        least = is_new ? lesser(least, share) : least;
        pivoting->redundant += !is_new && compliance == 0;
    }
    return least;
}

static inline void substitute_back(const Pivoting *pivoting, double *x)
{
    for (uint32_t i = (uint32_t)pivoting->equations.count; i-- > 0;) {
        const Equation *own = &pivoting->equations.items[i];
        const double *upper = &pivoting->upper.items[own->offset];
        const double value = x[i] *= own->inverse_pivot;
        for (uint32_t j = own->first; j < i; j++)
            x[j] -= upper[j - own->first] * value;
    }
}

static Row *row_for(const Pivoting *pivoting, size_t equation)
{
    return &pivoting->system->rows.items[pivoting->equations.items[equation].row];
}

/* A lever is rigid, and all that holds it is equally stiff. */
static double dot_in_supports(const Pivoting *pivoting, const double *a, const double *b)
{
    double sum = 0;
    for (size_t i = 0; i < pivoting->equations.count; i++)
        sum += row_for(pivoting, i)->is_of_lever ? 0 : a[i] * b[i];
    return sum;
}

/* For an equation that says nothing new, a unit impulse and those that cancel it. It is made
 * orthonormal to the earlier ones, by Gram and Schmidt's method. */
static void add_self_stress(Pivoting *pivoting, uint32_t index)
{
    const Equation *own = &pivoting->equations.items[index];
    const size_t count = pivoting->equations.count;
    const size_t end = pivoting->self_stresses.count;
    SPACE_RESERVE(pivoting->system->space, pivoting->self_stresses, end + count);
    double *stress = memset(&pivoting->self_stresses.items[end], 0, count * sizeof *stress);
    for (uint32_t j = own->first; j < index; j++)
        stress[j] = -pivoting->upper.items[own->offset + j - own->first];
    substitute_back(pivoting, stress);
    stress[index] = 1;
    for (const double *other = pivoting->self_stresses.items; other < stress; other += count) {
        const double part = dot_in_supports(pivoting, stress, other);
        for (size_t i = 0; i < count; i++)
            stress[i] -= part * other[i];
    }
    const double size = sqrt(dot_in_supports(pivoting, stress, stress));
    for (size_t i = 0; i < count; i++)
        stress[i] /= size;
    pivoting->self_stresses.count += size > SURE_PIVOT ? count : 0;
}

/* None is known beyond an equation that was passed over for its negative pivot. */
static void find_self_stresses(Pivoting *pivoting)
{
    for (uint32_t i = 0; i < pivoting->equations.count; i++) {
        if (pivoting->equations.items[i].is_redundant)
            add_self_stress(pivoting, i);
        else if (pivoting->equations.items[i].inverse_pivot == 0)
            return;
    }
}

bool pivoting_factor(Pivoting *pivoting)
{
    Space *space = pivoting->system->space;
    const uint64_t work = list_equations(pivoting) / FLOPS_IN_A_UNIT;
    const size_t size = pivoting->lower.count;
    pivoting->lower.count = 0;
    if (work > MOST_WORK / 2)
        return false;
    SPACE_RESERVE(space, pivoting->lower, size + 1);
    SPACE_RESERVE(space, pivoting->upper, size + 1);
    pivoting->lower.count = size;
    pivoting->redundant = 0;
    const double least = pivoting->least_pivot = decompose(pivoting, 0);
    pivoting->is_singular = pivoting->redundant > 0;
    pivoting->passes = 1 + (least < SURE_PIVOT);
    pivoting->self_stresses.count = 0;
    if (pivoting->is_singular) {
        if (pivoting->system->has_lever)
            find_self_stresses(pivoting);
        decompose(pivoting, greater(COMPLIANCE * least, PRODUCT_NOISE));
        pivoting->passes = 4;
    }
    space->cost += work << pivoting->is_singular;
    return true;
}

bool pivoting_engage(Pivoting *pivoting, uint8_t *state, bool may_be_weak)
{
    const double least_pivot = pivoting->least_pivot;
    const size_t redundant = pivoting->redundant;
    if (*state != ROW_IDLE)
        return false;
    *state = ROW_ENFORCED;
    if (pivoting_factor(pivoting) && pivoting->redundant <= redundant &&
        (may_be_weak || pivoting->least_pivot >= REDUNDANT * least_pivot))
        return true;
    *state = ROW_IDLE;
    pivoting_factor(pivoting);
    return false;
}

/* Gives the equations these further impulses. */
static void apply(const Pivoting *pivoting, const double *x)
{
    SolverBody *bodies = pivoting->system->bodies.items;
    for (const Entry *entry = pivoting->entries.items; entry != ARRAY_END(pivoting->entries);
         entry++)
        bodies[entry->body].velocity =
            carom_add_scaled(bodies[entry->body].velocity, entry->gain, x[entry->equation]);
    for (size_t i = 0; i < pivoting->equations.count; i++) {
        const Equation *own = &pivoting->equations.items[i];
        Row *row = row_for(pivoting, i);
        row->impulse += own->is_friction ? 0 : x[i];
        row->friction_impulse += own->is_friction ? x[i] : own->lean * x[i];
    }
}

/* How far each equation is from its target. It lasts until the next call. */
static double *find_shortfalls(const Pivoting *pivoting)
{
    const SolverBody *bodies = pivoting->system->bodies.items;
    double *x = pivoting->unknowns.items;
    for (size_t i = 0; i < pivoting->equations.count; i++) {
        const Row *row = row_for(pivoting, i);
        x[i] = pivoting->equations.items[i].is_friction
                   ? row->slip_target - row->compliance * row->friction_impulse
                   : row->target;
    }
    for (const Entry *entry = pivoting->entries.items; entry != ARRAY_END(pivoting->entries);
         entry++)
        x[entry->equation] -= carom_dot(entry->gradient, bodies[entry->body].velocity);
    return x;
}

/* Takes a self-stress out of the impulses, which leaves the least energy in the supports. If the
 * targets contradict each other, it is left, since it then shows which support must let go. */
static void relax(const Pivoting *pivoting, const double *stress, double speed)
{
    const size_t count = pivoting->equations.count;
    double *x = find_shortfalls(pivoting);
    if (fabs(dot_of(stress, x, count)) > ACCELERATION_NOISE * speed)
        return;
    for (size_t i = 0; i < count; i++)
        x[i] = pivoting->equations.items[i].is_friction ? row_for(pivoting, i)->friction_impulse
                                                        : row_for(pivoting, i)->impulse;
    const double part = dot_in_supports(pivoting, stress, x);
    for (size_t i = 0; i < count; i++)
        x[i] = -part * stress[i];
    apply(pivoting, x);
}

/* Adds the impulses that take the equations from their present speeds to their targets. */
static void correct(const Pivoting *pivoting)
{
    const size_t count = pivoting->equations.count;
    const double speed = pivoting->self_stresses.count > 0 ? system_fastest(pivoting->system) : 0;
    for (int pass = 0; pass < pivoting->passes; pass++) {
        double *x = find_shortfalls(pivoting);
        for (uint32_t i = 0; i < count; i++) {
            const Equation *own = &pivoting->equations.items[i];
            x[i] -= dot_of(&pivoting->lower.items[own->offset], &x[own->first], i - own->first);
        }
        substitute_back(pivoting, x);
        apply(pivoting, x);
    }
    for (size_t at = 0; at < pivoting->self_stresses.count; at += count)
        relax(pivoting, &pivoting->self_stresses.items[at],
              greater(speed, system_fastest(pivoting->system)));
}

/* The impulses on a body with no mass must sum to nothing. What they sum to has changed its
 * velocity, so it is given that once more and the rows take it up, until no more is left or they
 * cannot. This is the method of multipliers, and each pass gains about five digits. */
static void cancel_stand_ins(const Pivoting *pivoting)
{
    const System *system = pivoting->system;
    Massless *const end = ARRAY_END(system->massless);
    for (double before = INFINITY;;) {
        double change = 0;
        double size = 0;
        for (const Massless *light = system->massless.items; light != end; light++) {
            const Vec velocity = system->bodies.items[light->body].velocity;
            change += manhattan_length(carom_sub(velocity, light->last));
            size += manhattan_length(velocity);
        }
        if (!(change < before / 2 && change > DBL_EPSILON * size))
            return;
        before = change;
        for (Massless *light = system->massless.items; light != end; light++) {
            Vec *velocity = &system->bodies.items[light->body].velocity;
            const Vec gain = carom_sub(*velocity, light->last);
            light->last = *velocity;
            *velocity = carom_add(*velocity, gain);
        }
        correct(pivoting);
        system->space->cost += pivoting->equations.count;
    }
}

void pivoting_solve(Pivoting *pivoting, bool with_bounds)
{
    EACH_ROW (row, pivoting->system)
        row->impulse = row->friction_impulse = 0;
    pivoting_improve(pivoting, with_bounds);
}

void pivoting_improve(Pivoting *pivoting, bool with_bounds)
{
    System *system = pivoting->system;
    for (Massless *light = system->massless.items; light != ARRAY_END(system->massless); light++)
        light->last = carom_add_scaled(system->bodies.items[light->body].velocity, light->gain,
                                       with_bounds ? -1 : 0);
    EACH_ROW (row, system) {
        if (with_bounds && is_at_bound(row->state)) {
            row->impulse = row->state == ROW_AT_LOW ? row->low : row->high;
            row->friction_impulse += row->given_friction;
        }
        if (row->impulse != 0 || row->friction_impulse != 0)
            system_push(system, row, row->impulse, row->friction_impulse);
    }
    correct(pivoting);
    if (system->massless.count > 0)
        cancel_stand_ins(pivoting);
    system->space->cost += (uint64_t)pivoting->passes *
                           (pivoting->equations.count + pivoting->lower.count / FLOPS_IN_A_UNIT);
}

/* The state that an impulse between two bounds asks for. `surplus` is of its speed over the target,
 * and each of the two has its own rounding. */
static RowState wanted_state(RowState state, double impulse, Vec bounds, double surplus, Vec noise)
{
    switch (state) {
    case ROW_ENFORCED:
        if (impulse < bounds.x - noise.x)
            return ROW_AT_LOW;
        return impulse > bounds.y + noise.x ? ROW_AT_HIGH : state;
    case ROW_IDLE:
        return fabs(surplus) > noise.y ? ROW_ENFORCED : state;
    case ROW_AT_LOW:
        return surplus < -noise.y ? ROW_ENFORCED : state;
    case ROW_AT_HIGH:
        return surplus > noise.y ? ROW_ENFORCED : state;
    }
    return state;
}

/* The row with the states that the last solution calls for. */
static Row revised(const System *system, Row row, double speed_noise, double impulse_noise)
{
    const Vec speeds = system_speeds(system, &row);
    const Vec noise = {system_impulse_for(system, &row, speed_noise) + impulse_noise, speed_noise};
    const double grip =
        row.is_disc ? INFINITY : friction_limit(row.friction, greater(row.impulse, 0));
    const bool has_let_go = !row.is_disc && row.impulse < -noise.x;
    if (grips(&row) && !row.friction_is_settled)
        row.friction_state =
            (uint8_t)wanted_state(row.friction_state, row.friction_impulse, (Vec){-grip, grip},
                                  has_let_go ? 0 : speeds.y - row.slip_target, noise);
    if (!row.is_settled)
        row.state = (uint8_t)wanted_state(row.state, row.impulse, (Vec){row.low, row.high},
                                          speeds.x - row.target, noise);
    return row;
}

/* Changes the states of the last so many rows that are wrong. Returns how many are wrong in all.
 * With `crosses`, a resistance that must leave one bound goes straight to the other. */
static size_t revise(System *system, double noise, size_t most, bool crosses)
{
    double largest = 0;
    EACH_ROW (row, system)
        largest = greater(largest, fabs(row->impulse));
    size_t wrong = 0;
    for (size_t i = system->rows.count; i-- > 0;) {
        Row *row = &system->rows.items[i];
        Row better = revised(system, *row, noise, 4 * DBL_EPSILON * largest);
        if (crosses && row->is_disc && is_at_bound(row->state) && better.state != row->state)
            better.state = row->state == ROW_AT_LOW ? ROW_AT_HIGH : ROW_AT_LOW;
        if ((better.state != row->state || better.friction_state != row->friction_state) &&
            wrong++ < most)
            *row = better;
    }
    system->space->cost += 2 * system->rows.count;
    return wrong;
}

bool pivoting_states_hold(const Pivoting *pivoting, double noise)
{
    return revise(pivoting->system, noise, 0, false) == 0;
}

/* Before a solution: the most by which a row must change its speed. The speeds themselves count for
 * little, since a slight touch is as real in a scene that moves fast. */
static double most_asked(const System *system)
{
    double most = ACCELERATION_NOISE / CONTRADICTION * system_fastest(system);
    EACH_ROW (row, system) {
        const Vec lack =
            carom_sub((Vec){row->target, row->slip_target}, system_speeds(system, row));
        most = greater(most, fabs(lack.x) + (grips(row) ? fabs(lack.y) : 0));
    }
    return most;
}

static bool misses_a_target(const Pivoting *pivoting, double speed)
{
    const double *shortfalls = find_shortfalls(pivoting);
    for (size_t i = 0; i < pivoting->equations.count; i++)
        if (!(fabs(shortfalls[i]) <= CONTRADICTION * speed))
            return true;
    return false;
}

/* Changing every wrong guess at once is quick, but may go in circles. When that stops helping, it
 * changes only the last, which cannot unless friction makes the problem ill posed (Murty, 1974).
 * Friction elsewhere can make a row give way against its own force, so now and then one crosses. */
PivotingResult pivoting_search(Pivoting *pivoting, double noise)
{
    enum { PATIENCE = 6 };
    System *system = pivoting->system;
    const uint64_t last_work = system->space->cost + MOST_WORK;
    const double speed = most_asked(system);
    size_t fewest = SIZE_MAX;
    int patience = PATIENCE;
    for (size_t i = 0; i < system->bodies.count; i++)
        pivoting->free_velocities.items[i] = system->bodies.items[i].velocity;
    for (size_t tries = 20 + 6 * system->rows.count;
         tries > 0 && system->space->cost < last_work && pivoting_factor(pivoting); tries--) {
        pivoting_solve(pivoting, true);
        const size_t wrong =
            revise(system, noise, patience > 0 ? SIZE_MAX : 1, patience < 0 && patience % 5 == 0);
        if (wrong == 0)
            return pivoting->is_singular && misses_a_target(pivoting, speed)
                       ? PIVOTING_CONTRADICTION
                       : PIVOTING_SOLVED;
        patience = wrong < fewest ? PATIENCE : patience - 1;
        fewest = wrong < fewest ? wrong : fewest;
        for (size_t i = 0; i < system->bodies.count; i++)
            system->bodies.items[i].velocity = pivoting->free_velocities.items[i];
    }
    EACH_ROW (row, system)
        row->impulse = row->friction_impulse = 0;
    return PIVOTING_FAILED;
}
