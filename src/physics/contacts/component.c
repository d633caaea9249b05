#include "physics/contacts/component.h"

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
    const Vec down = carom_normalise(
        traits_of(space, component->nodes[component->root].body)->free_acceleration);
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
            body->needs_path && extras_of(space, member->body)->forces.resistance > 0;
        component->contacts += member->contact_count;
        component->is_branched |= component->nodes[i].touches > 2;
        component->is_sunk |= component->nodes[i].sunk;
        for (size_t c = 0; c < member->contact_count; c++) {
            const Id other = contact_of(component->pile, member, c)->other;
            component->between_balls += !is_fixture(other);
            if (is_fixture(other) && is_driving(space, body_behind(space, other)))
                component->driven = member->body;
        }
    }
    component_visit_links(component, survey_link, component);
    component->depth = diameters > 0 ? (bottom - top) / diameters * (double)component->size : 0;
}

void component_add_contacts(const Component *component)
{
    const Space *space = component->ledger->space;
    System *system = &component->solver->system;
    EACH_MEMBER (i, component) {
        const Member *member = member_of(component, i);
        const uint32_t own = traits_of(space, member->body)->index;
        for (size_t c = 0; c < member->contact_count; c++) {
            const Contact *contact = contact_of(component->pile, member, c);
            const uint32_t other = is_fixture(contact->other)
                                       ? system_index(system, body_behind(space, contact->other))
                                       : traits_of(space, contact->other)->index;
            system_add_contact(system, (JacobianTerm){own, other, contact->normal});
        }
    }
}
