#include "physics/core/constraint.h"

void constraint_measure(const Space *space, Constraint *constraint, double time)
{
    const Motion a = motion_at(space, constraint->a, time);
    const Motion b = motion_or_ground(space, constraint->b, time);
    const Vec span = carom_sub(carom_sub(a.position, b.position), constraint->anchors[0]);
    const Vec legs[] = {carom_sub(constraint->anchors[0], a.position),
                        carom_sub(constraint->anchors[1], b.position)};
    switch (constraint->shape) {
    case CONSTRAINT_LINE:
        constraint->gap = carom_dot(constraint->on_a, span) - constraint->length;
        constraint->on_b = carom_scale(constraint->on_a, -1);
        break;
    case CONSTRAINT_CIRCLE:
        constraint->gap = constraint->side * (carom_length(span) - constraint->length);
        constraint->on_a = carom_scale(carom_normalise(span), constraint->side);
        constraint->on_b = carom_scale(constraint->on_a, -1);
        break;
    case CONSTRAINT_PULLEY:
        constraint->gap = constraint->length - carom_length(legs[0]) - carom_length(legs[1]);
        constraint->on_a = carom_normalise(legs[0]);
        constraint->on_b = carom_normalise(legs[1]);
        break;
    }
    constraint->speed =
        carom_dot(constraint->on_a, a.velocity) + carom_dot(constraint->on_b, b.velocity);
}

double constraint_size(const Space *space, const Constraint *constraint)
{
    return lesser(body_of(space, constraint->a)->radius,
                  constraint->b != NO_ID ? body_of(space, constraint->b)->radius : INFINITY);
}

static double speed_scale_of(const Space *space, Id id)
{
    if (id == NO_ID)
        return 0;
    const Body *body = body_of(space, id);
    return rough_length(body->velocity) +
           (body->mode == MODE_ON_PATH ? path_of(space, id)->speed_scale : 0);
}

double constraint_tolerance(const Space *space, const Constraint *constraint)
{
    const double place = rough_length(body_of(space, constraint->a)->position) +
                         rough_length(constraint->anchors[0]) + fabs(constraint->length);
    const double speed =
        speed_scale_of(space, constraint->a) + speed_scale_of(space, constraint->b);
    return GAP_NOISE * constraint_size(space, constraint) + PRODUCT_NOISE * place +
           4 * DBL_EPSILON * speed * space->now;
}

double constraint_speed_noise(const Space *space, const Constraint *constraint)
{
    return PATH_SPEED_NOISE *
           (speed_scale_of(space, constraint->a) + speed_scale_of(space, constraint->b));
}

double acceleration_scale_of(const Space *space, Id body)
{
    if (body == NO_ID)
        return 0;
    return rough_length(traits_of(space, body)->free_acceleration) +
           (body_of(space, body)->mode == MODE_ON_PATH ? path_of(space, body)->acceleration_scale
                                                       : 0);
}

double constraint_resting_speed(const Space *space, const Constraint *constraint, double share)
{
    const double acceleration =
        acceleration_scale_of(space, constraint->a) + acceleration_scale_of(space, constraint->b);
    return share * sqrt(acceleration * constraint_size(space, constraint)) +
           constraint_speed_noise(space, constraint) + 8 * DBL_EPSILON * space->now * acceleration;
}

/* The length, and then each ball against its pulley. */
static size_t constraints_of_string(const Space *space, const Link *link, Constraint *constraints)
{
    const Constraint plain = constraints[0];
    constraints[0].length = link->length - link->idle_length;
    constraints[0].restitution = link->restitution;
    if (!link->has_pulleys)
        return 1;
    constraints[0].shape = link->ends[1] == NO_ID ? CONSTRAINT_CIRCLE : CONSTRAINT_PULLEY;
    size_t count = 1;
    for (size_t end = 0; end < 2 && link->ends[end] != NO_ID; end++) {
        constraints[0].anchors[end] = link->pulleys[end];
        Constraint *stop = &constraints[count++];
        *stop = plain;
        stop->a = link->ends[end];
        stop->b = NO_ID;
        stop->anchors[0] = link->pulleys[end];
        stop->length = body_of(space, stop->a)->radius;
        stop->side = 1;
    }
    return count;
}

size_t constraints_of_link(const Space *space, uint32_t index, double time,
                           Constraint constraints[MOST_LINK_CONSTRAINTS])
{
    const Link *link = &space->links.items[index];
    if (link_is_elastic(link) || (link->fixture != NO_ID && fixture_of(space, link->fixture)->gone))
        return 0;
    constraints[0] = (Constraint){
        .shape = link->kind == LINK_ROD || link->kind == LINK_STRING ? CONSTRAINT_CIRCLE
                                                                     : CONSTRAINT_LINE,
        .a = link->ends[0],
        .b = link->ends[1],
        .other = link->kind == LINK_JOIN ? link->fixture : NO_ID,
        .link = index,
        .is_two_sided = link->kind != LINK_STRING && link->kind != LINK_STOP,
        .anchors = {link->anchor},
        .length = link->length,
        .side = -1, /* so that the force is the tension */
        .on_a = link->normal};
    size_t count = 1;
    if (link->kind == LINK_STRING) {
        count = constraints_of_string(space, link, constraints);
    } else if (link->kind == LINK_JOIN) {
        constraints[count++] = constraints[0];
        constraints[1].on_a = carom_perp(link->normal);
        constraints[1].other = NO_ID; /* only the normal impulse on a wall is booked */
    }
    for (uint32_t i = 0; i < count; i++) {
        constraints[i].part = i;
        constraint_measure(space, &constraints[i], time);
    }
    return count;
}
