#include "physics/core/constraint.h"

Vec constraint_gradient(const Space *space, const Constraint *constraint, Id body, double time)
{
    Vec gradient = {0, 0};
    for (size_t i = 0; i < constraint->leg_count; i++) {
        const Leg *leg = constraint_leg(space, constraint, i);
        const Vec span = leg_span(space, leg, time).position;
        gradient = carom_add_scaled(gradient, constraint_direction(constraint, i, span),
                                    (leg->a == body) - (leg->b == body));
    }
    return gradient;
}

void constraint_measure(const Space *space, Constraint *constraint, double time)
{
    double distance = 0;
    constraint->speed = 0;
    for (size_t i = constraint->leg_count; i-- > 0;) {
        const Motion span = leg_span(space, constraint_leg(space, constraint, i), time);
        const Vec direction = constraint_direction(constraint, i, span.position);
        distance +=
            constraint->is_flat ? carom_dot(direction, span.position) : carom_length(span.position);
        constraint->speed += carom_dot(direction, span.velocity);
        constraint->normal = i == 0 ? direction : constraint->normal;
    }
    constraint->gap = constraint->side * (distance - constraint->length);
}

static double speed_scale_of(const Space *space, Id id)
{
    const Body *body = body_of(space, id);
    return manhattan_length(body->velocity) + (body->mode == MODE_SERIES || body->follows_formula
                                                   ? path_of(space, id)->speed_scale
                                                   : 0);
}

double acceleration_scale_of(const Space *space, Id body)
{
    if (body == NO_ID)
        return 0;
    return manhattan_length(dynamics_of(space, body)->free_acceleration) +
           (body_of(space, body)->mode == MODE_SERIES ? path_of(space, body)->acceleration_scale
                                                      : 0);
}

double constraint_resting_speed(const Space *space, const Constraint *constraint, double share)
{
    double acceleration = 0;
    for (size_t i = 0; i < constraint->leg_count; i++)
        acceleration += acceleration_scale_of(space, constraint_leg(space, constraint, i)->a) +
                        acceleration_scale_of(space, constraint_leg(space, constraint, i)->b);
    return resting_speed(share, acceleration, constraint->size, constraint->tolerance) +
           constraint->speed_noise + 8 * DBL_EPSILON * space->now * acceleration;
}

size_t link_constraint_count(const Space *space, const Link *link)
{
    if (!link_is_rigid(link) || (link->fixture != NO_ID && fixture_of(space, link->fixture)->gone))
        return 0;
    if (link_is_lever(link))
        return (size_t)2 * link->leg_count - 1;
    return link->kind == LINK_JOIN || link->friction > 0 ? 2 : 1;
}

LinkLeg *link_leg_of_part(const Space *space, const Link *link, size_t part)
{
    return &space->legs.items[link->first_leg + (link_is_lever(link) ? (part + 1) / 2 : 0)];
}

static void set_tolerances(const Space *space, const Link *link, Constraint *constraint)
{
    double place = manhattan_length(constraint->leg.anchor) + constraint->length;
    double speed = 0;
    constraint->size = INFINITY;
    EACH_END (body, space, link) {
        place += manhattan_length(body_of(space, body)->position);
        speed += speed_scale_of(space, body);
        constraint->size = lesser(constraint->size, length_scale(space, body));
    }
    constraint->tolerance = GAP_NOISE * (link_is_elastic(link) ? link->length : constraint->size) +
                            PRODUCT_NOISE * place + 4 * DBL_EPSILON * speed * space->now;
    constraint->speed_noise =
        speed *
        (PATH_SPEED_NOISE + (constraint->is_flat ? 0 : direction_noise(place, constraint->length)));
}

static void make_pin(const Link *lever, const LinkLeg *leg, Constraint *pin)
{
    pin->leg = leg->leg;
    pin->ratio = leg->ratio;
    pin->second_leg = lever->first_leg;
    pin->leg_count = 2;
    pin->is_flat = true;
    pin->length = 0;
    pin->side = 1;
    pin->normal = pin->part % 2 ? (Vec){1, 0} : (Vec){0, 1};
}

Constraint link_constraint(const Space *space, const Link *link, size_t part, double time)
{
    assert(part < link_constraint_count(space, link) || link_is_elastic(link));
    const bool pulls =
        link->kind == LINK_ROD || link->kind == LINK_STRING || link->kind == LINK_SPRING;
    Constraint constraint = {
        .leg = *leg_of(space, link, 0),
        .second_leg = link->first_leg + 1,
        .leg_count = link_is_lever(link) ? 1 : link->leg_count,
        /* Only the normal impulse on a wall is booked. */
        .other = link->kind == LINK_JOIN && part == 0 ? link->fixture : NO_ID,
        .link = link_index(space, link),
        .part = (uint8_t)part,
        .is_flat = !pulls && link->kind != LINK_PULLEY && link->kind != LINK_BUMPER,
        .is_two_sided = link->kind == LINK_ROD || link->kind == LINK_JOIN ||
                        link->kind == LINK_SPRING ||
                        (link->kind == LINK_GUIDE && link->friction == 0),
        .length = link->length - link->idle_length,
        .side = pulls ? -1 : 1, /* so that the force is the tension */
        .restitution =
            (link->kind == LINK_PULLEY ? &space->links.items[link->string] : link)->restitution,
        .friction = link->friction,
        .static_friction = link->friction,
        .normal = link->normal};
    if (link_is_lever(link) && part > 0)
        make_pin(link, link_leg_of_part(space, link, part), &constraint);
    else if (part == 1)
        constraint.normal =
            link->kind == LINK_JOIN ? carom_perp(link->normal) : carom_scale(link->normal, -1);
    set_tolerances(space, link, &constraint);
    constraint_measure(space, &constraint, time);
    return constraint;
}
