#include "physics/solver/system.h"

/* The first lets a wall squeeze a ball out of a wedge of half a degree. */
static const double STALL_IF_EXACT = 1e4;
static const double STALL = 30;

void system_begin(System *system, size_t bodies, size_t rows)
{
    Space *space = system->space;
    system->bodies.count = system->rows.count = system->terms.count = system->massless.count = 0;
    system->is_limited = system->has_lever = false;
    bodies += 1 + space->movers.count;
    SPACE_RESERVE(space, system->bodies, bodies);
    SPACE_RESERVE(space, system->owners, bodies);
    SPACE_RESERVE(space, system->rows, rows + 1);
    SPACE_RESERVE(space, system->terms, rows + 1);
    system->bodies.items[system->bodies.count++] = (SolverBody){.inverse_mass = 0};
    system->owners.items[GROUND] = NO_ID;
}

void system_aim(System *system, const Row *row, const Constraint *constraint, double time)
{
    JacobianTerm *terms = &system->terms.items[row->first_term];
    terms[0].direction = constraint->normal;
    for (size_t i = 1; i < row->term_count; i++) {
        const Leg *leg = constraint_leg(system->space, constraint, i);
        terms[i].direction =
            constraint_direction(constraint, i, leg_span(system->space, leg, time).position);
    }
}

Row *system_add_constraint(System *system, const Constraint *constraint, double time)
{
    const size_t rows_to_come = system->rows.capacity - system->rows.count;
    if (constraint->leg_count > 1)
        SPACE_RESERVE(system->space, system->terms,
                      system->terms.count + rows_to_come + constraint->leg_count);
    assert(rows_to_come > 0);
    Row *row = &system->rows.items[system->rows.count++];
    *row = (Row){(uint32_t)system->terms.count, constraint->leg_count,
                 .low = constraint->is_two_sided ? -INFINITY : 0, .high = INFINITY};
    row->is_of_lever =
        constraint->link != NO_LINK && link_is_lever(&system->space->links.items[constraint->link]);
    system->has_lever |= row->is_of_lever;
    for (size_t i = 0; i < row->term_count; i++) {
        const Leg *leg = constraint_leg(system->space, constraint, i);
        JacobianTerm *term = &system->terms.items[system->terms.count++];
        term->a = system_index(system, leg->a);
        term->b = system_index(system, leg->b);
    }
    system_aim(system, row, constraint, time);
    return row;
}

double system_response(const System *system, const Row *row)
{
    const SolverBody *bodies = system->bodies.items;
    double response = 0;
    EACH_TERM (p, system, row)
        EACH_TERM (q, system, row)
            response += carom_dot(p->direction, q->direction) *
                        (((p->a == q->a) - (p->a == q->b)) * bodies[p->a].inverse_mass +
                         ((p->b == q->b) - (p->b == q->a)) * bodies[p->b].inverse_mass);
    return response;
}

bool system_acts_on_massless(const System *system, const Row *row)
{
    for (size_t i = 0; i < system->massless.count; i++)
        EACH_TERM (term, system, row)
            if (term->a == system->massless.items[i].body ||
                term->b == system->massless.items[i].body)
                return true;
    return false;
}

double system_impulse_for(const System *system, const Row *row, double speed)
{
    return speed / system_response(system, row) /
           (system_acts_on_massless(system, row) ? STAND_IN_SHARE : 1);
}

double system_fastest(const System *system)
{
    double fastest = 0;
    for (size_t i = 0; i < system->bodies.count; i++)
        fastest = greater(fastest, manhattan_length(system->bodies.items[i].velocity));
    return fastest;
}

double system_squeezing_mass(const System *system)
{
    double least = INFINITY; /* of the inverse masses */
    double second = INFINITY;
    for (size_t i = 0; i < system->terms.count && least > 0; i++)
        least = system->bodies.items[system->terms.items[i].b].inverse_mass == 0 ? 0 : least;
    for (size_t i = 0; i < system->bodies.count; i++) {
        const double inverse_mass = system->bodies.items[i].inverse_mass;
        if (inverse_mass > 0) {
            second = lesser(second, greater(least, inverse_mass));
            least = lesser(least, inverse_mass);
        }
    }
    return 1 / second;
}

bool system_limit_masses(System *system)
{
    const double least = LEAST_MASS_SHARE * system_squeezing_mass(system);
    for (size_t i = 1; i < system->bodies.count; i++) {
        /* The effect of a stand-in mass is taken out again, so it needs only not to vanish. */
        const bool stands_in =
            system->has_lever && is_massless(system->space, system->owners.items[i]);
        const double most = 1 / (stands_in ? least * LEAST_LINKED_SHARE / LEAST_MASS_SHARE : least);
        system->is_limited |= system->bodies.items[i].inverse_mass > most;
        system->bodies.items[i].inverse_mass = lesser(system->bodies.items[i].inverse_mass, most);
    }
    return system->is_limited;
}

/* The impulse that a driven wall gives along its own motion. `pushed` gets a body that takes it. */
static double impulse_from(const System *system, uint32_t wall, Id *pushed)
{
    const Vec heading = carom_normalise(system->bodies.items[wall].velocity);
    double sum = 0;
    double most = 0;
    EACH_ROW (row, system) {
        EACH_TERM (term, system, row) {
            const double part =
                term->b == wall
                    ? carom_dot(term_impulse(term, row->impulse, row->friction_impulse), heading)
                    : 0;
            *pushed = part > most ? system->owners.items[term->a] : *pushed;
            most = greater(most, part);
            sum += part;
        }
    }
    return sum;
}

bool system_mark_stalled(System *system, double momentum, bool is_exact)
{
    const SolverBody *bodies = system->bodies.items;
    double mass = 0;
    for (size_t i = 0; i < system->bodies.count; i++)
        mass += bodies[i].inverse_mass > 0 ? 1 / bodies[i].inverse_mass : 0;
    bool any = false;
    for (uint32_t i = GROUND + 1; i < system->bodies.count; i++) {
        Id pushed = NO_ID;
        if (bodies[i].inverse_mass > 0 ||
            impulse_from(system, i, &pushed) <=
                (is_exact ? STALL_IF_EXACT : STALL) *
                    (momentum + mass * carom_length(bodies[i].velocity)))
            continue;
        mover_of(system->space, system->owners.items[i])->crushed = pushed;
        any = system->space->is_crushing = true;
    }
    return any;
}
