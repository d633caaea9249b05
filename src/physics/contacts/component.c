#include "physics/contacts/component.h"

#include "physics/collision/narrowphase.h"
#include "physics/forces/expansion.h"

/* The error in a link's length that is mended, as a share of the smaller radius. */
static const double STRETCHED = 5e-4;

void component_visit_links(const Component *component, LinkVisitor *visit, void *context)
{
    const Space *space = component->ledger->space;
    for (uint32_t i = space->links.count > 0 ? component->root : NO_MEMBER; i != NO_MEMBER;
         i = component->nodes[i].next) {
        const Id body = component->nodes[i].body;
        EACH_LINK (link, space, body) {
            for (size_t part = 0;
                 link->ends[0] == body && part < link_constraint_count(space, link); part++) {
                const Constraint constraint = link_constraint(space, link, part, space->now);
                visit(component, link, &constraint, context);
            }
        }
    }
}

static void survey_link(const Component *component, Link *link, const Constraint *constraint,
                        void *context)
{
    Component *survey = context;
    survey->link_rows++;
    survey->is_stretched |= (constraint->is_two_sided ? fabs(constraint->gap) : -constraint->gap) >
                            STRETCHED * constraint->size;
    if (is_driving(component->ledger->space, constraint->leg.b))
        survey->driven = constraint->leg.a;
}

void component_survey(Component *component)
{
    const Space *space = component->ledger->space;
    const Vec down = component->down = carom_normalise(
        dynamics_of(space, component->nodes[component->root].body)->free_acceleration);
    double top = INFINITY;
    double bottom = -INFINITY;
    double diameters = 0;
    component->driven = NO_ID;
    EACH_MEMBER (i, component) {
        const Member *member = member_of(component, i);
        const Body *body = body_of(space, member->body);
        if (!body->is_mover) {
            top = lesser(top, carom_dot(body->position, down));
            bottom = greater(bottom, carom_dot(body->position, down));
            diameters += 2 * body->radius;
        }
        component->size++;
        component->resistances +=
            body->needs_path && forcing_of(space, member->body)->forces.resistance > 0;
        component->contacts += member->contact_count;
        component->is_branched |= component->nodes[i].touches > 2;
        component->is_sunk |= component->nodes[i].sunk;
        EACH_CONTACT (contact, component->pile, member) {
            const Id other = contact->other;
            component->between_balls += !is_fixture(other);
            if (is_fixture(other) && is_driving(space, body_behind(space, other)))
                component->driven = member->body;
        }
    }
    component_visit_links(component, survey_link, component);
    component->depth = diameters > 0 ? (bottom - top) / diameters * (double)component->size : 0;
}

/* In full steps: how long a pile must be still to sleep, and how long if it is stuck with a deep
 * overlap. */
static const double SLEEP_DELAY = 40;
static const double STUCK_DELAY = 2400;

/* Shares of the natural speed. A few balls may be balanced and about to topple, so they must be
 * stiller than many. The last is the solver's own noise. */
static const double LARGE_STILL = 1e-3;
static const double SMALL_STILL = 1e-5;
static const double NOISE = 1e-8;

/* Whether it is moving, or is pushed to move, as a whole in a way that no wall opposes, as a heap
 * on a floor can. However slow that is, it would not die out. */
static bool glides(const Component *component)
{
    const Space *space = component->ledger->space;
    Vec momentum = {0, 0};
    Vec weight = {0, 0};
    Vec support = {0, 0};
    double mass = 0;
    double grip = 0;
    EACH_MEMBER (i, component) {
        const Member *member = member_of(component, i);
        const Dynamics *dynamics = dynamics_of(space, member->body);
        momentum =
            carom_add_scaled(momentum, body_of(space, member->body)->velocity, dynamics->mass);
        weight = carom_add_scaled(weight, dynamics->free_acceleration, dynamics->mass);
        mass += dynamics->mass;
        EACH_CONTACT (contact, component->pile, member) {
            if (!is_fixture(contact->other) || contact->normal_force == 0)
                continue;
            if (fabs(carom_cross(support, contact->normal)) > SAME_DIRECTION)
                return false;
            support = contact->normal;
            grip += friction_limit(contact->friction, contact->normal_force);
        }
    }
    const double noise = mass * NOISE * pile_natural_speed(component->pile);
    if (vec_is_zero(support))
        return carom_length(momentum) + carom_length(weight) * component->pile->full_step > noise;
    return fabs(carom_cross(support, momentum)) > noise + grip * component->pile->step ||
           fabs(carom_cross(support, weight)) >
               grip + ACCELERATION_NOISE * manhattan_length(weight);
}

/* What is slow but gains energy is not held by its forces: it has only just started. */
static bool gathers_speed(const Component *component)
{
    const Space *space = component->ledger->space;
    const double noise = square(NOISE * pile_natural_speed(component->pile));
    double gain = 0;
    EACH_MEMBER (i, component) {
        Member *member = member_of(component, i);
        const Vec velocity = body_of(space, member->body)->velocity;
        const double mass = dynamics_of(space, member->body)->mass;
        const double energy = mass * carom_dot(velocity, velocity) / 2;
        gain += energy - greater(member->earlier_energy, mass * noise);
        member->earlier_energy = energy;
    }
    return gain > 0;
}

static bool is_timed(const Component *component)
{
    EACH_MEMBER (i, component)
        if (forces_are_timed(component->ledger->space, component->nodes[i].body))
            return true;
    return false;
}

bool sleep_is_due(const Component *component)
{
    const Space *space = component->ledger->space;
    const double sleep_speed = (component->size > SMALL_PILE ? LARGE_STILL : SMALL_STILL) *
                               pile_natural_speed(component->pile);
    double last_moved = -INFINITY;
    EACH_MEMBER (i, component) {
        Member *member = member_of(component, i);
        const Vec velocity = body_of(space, member->body)->velocity;
        if (carom_dot(velocity, velocity) > square(sleep_speed))
            member->last_moved = space->now;
        last_moved = greater(last_moved, member->last_moved);
    }
    const double delay =
        (component->is_sunk ? STUCK_DELAY : SLEEP_DELAY) * component->pile->full_step;
    return component->driven == NO_ID && space->now >= component->pile->next_sleep &&
           !gathers_speed(component) && space->now - last_moved > delay && !glides(component) &&
           !is_timed(component);
}

/* The share of an overlap that one step removes. */
static const double CORRECTION_SHARE = 0.7;
/* In radii: the most that a step moves a ball, a move too small to do harm, and how closely the
 * moves are found. */
static const double MOST_CORRECTION = 0.2;
static const double HARMLESS_CORRECTION = 0.006;
static const double CORRECTION_TOLERANCE = 1e-3;
static const double WIDTHS_TO_DIE_AWAY = 2;

/* Steps at one instant, each of which has moved a ball as far as it may. */
enum { MOST_AT_ONCE = 16 };

/* Whatever is not in the system stands still. */
static uint32_t index_or_ground(const System *system, Id id)
{
    const Id body = body_behind(system->space, id);
    return body != NO_ID && system_has(system, body) ? dynamics_of(system->space, body)->index
                                                     : GROUND;
}

static Vec shift_of(const System *system, Id id)
{
    return system->bodies.items[index_or_ground(system, id)].velocity;
}

/* Whether a shift of one ball against another brings them any closer. */
static bool may_close(const Space *space, Id ball, Id other, Vec shift)
{
    return carom_dot(shift, carom_sub(body_of(space, ball)->position,
                                      motion_of(space, other).position)) < 0;
}

/* How much of its shift a member can make without running into something. */
static double safe_share(const System *system, const Node *node)
{
    const Vec shift = shift_of(system, node->body);
    const double radii = manhattan_length(shift) / body_of(system->space, node->body)->radius;
    double share = MOST_CORRECTION / greater(radii, MOST_CORRECTION);
    for (size_t i = 0; i < node->neighbours.count && radii > HARMLESS_CORRECTION; i++) {
        const Id other = neighbour(node->neighbours, i);
        const Vec relative = carom_sub(shift, shift_of(system, other));
        if (!is_fixture(other) && !may_close(system->space, node->body, other, relative))
            continue;
        const Pair pair = pair_of(system->space, node->body, other);
        if (pair.ignored || manhattan_length(relative) <= HARMLESS_CORRECTION * pair.size)
            continue;
        const Gap gap = pair_gap(&pair);
        const double room =
            greater(gap.width + MAX_PENETRATION * pair.size, HARMLESS_CORRECTION / 2 * pair.size);
        share = lesser(share, room / greater(-carom_dot(relative, gap.normal), room));
    }
    return share;
}

static void add_link_row(const Component *component, Link *link, const Constraint *constraint,
                         void *context)
{
    System *system = &component->solver->system;
    const bool has_room = !constraint->is_two_sided && constraint->gap > 0;
    system_add_constraint(system, constraint, system->space->now)->target =
        -(has_room ? 1 : CORRECTION_SHARE) * constraint->gap;
}

/* Easing an overlap lifts all that lies above it, but what it does below dies away within a few
 * times the pile's width. This is Saint-Venant's principle. Returns the level of that, along
 * `down`.
 */
static double lowest_to_move(const Component *component)
{
    const Space *space = component->ledger->space;
    const double width = (double)component->size / greater(component->depth, 1);
    double level = component->link_rows + space->movers.count > 0 ? INFINITY : -INFINITY;
    EACH_MEMBER (i, component) {
        const Body *body = body_of(space, component->nodes[i].body);
        if (component->nodes[i].sunk)
            level = greater(level, carom_dot(body->position, component->down) +
                                       WIDTHS_TO_DIE_AWAY * width * 2 * body->radius);
    }
    return level;
}

static void load_overlaps(const Component *component)
{
    System *system = &component->solver->system;
    const double level = lowest_to_move(component);
    EACH_MEMBER (i, component) {
        const Id body = component->nodes[i].body;
        if (carom_dot(body_of(system->space, body)->position, component->down) <= level)
            system_add_body(system, body, (Vec){0, 0}, dynamics_of(system->space, body)->mass);
    }
    EACH_MEMBER (i, component) {
        const uint32_t own = index_or_ground(system, component->nodes[i].body);
        EACH_CONTACT (contact, component->pile, member_of(component, i)) {
            JacobianTerm term = {own, index_or_ground(system, contact->other), contact->normal};
            if (own == GROUND)
                term = (JacobianTerm){term.b, GROUND, carom_scale(contact->normal, -1)};
            if (term.a != GROUND)
                system_add_contact(system, term)->target =
                    lesser(contact->excess, CORRECTION_SHARE * contact->excess);
        }
    }
    component_visit_links(component, add_link_row, NULL);
    system_limit_masses(system);
    for (size_t i = 0; i < system->bodies.count; i++) /* a link may have added a driven wall */
        system->bodies.items[i].velocity = (Vec){0, 0};
}

void correct_overlaps(const Component *component, double sweeps)
{
    System *system = &component->solver->system;
    Pile *pile = component->pile;
    system_begin(system, component->size, component->contacts + component->link_rows);
    load_overlaps(component);
    solver_approximate(component->solver, CORRECTION_TOLERANCE * pile->least_radius, sweeps);
    double share = 1;
    bool is_cut_short = false;
    EACH_MEMBER (i, component)
        share = lesser(share, safe_share(system, &component->nodes[i]));
    EACH_MEMBER (i, component) {
        Node *node = &component->nodes[i];
        const Vec shift = carom_scale(shift_of(system, node->body), share);
        ledger_displace(component->ledger, node->body, shift);
        is_cut_short |= manhattan_length(shift) >
                        0.99 * MOST_CORRECTION * body_of(system->space, node->body)->radius;
        node->shifted = manhattan_length(shift) > EXTRA_PENETRATION * pile->least_radius;
    }
    /* A deep column that a blow has sunk is lifted at once, not seen to rise. */
    pile->corrections = is_cut_short ? pile->corrections + 1 : 0;
    if (pile->corrections % MOST_AT_ONCE != 0)
        pile->next_step = system->space->now;
}
