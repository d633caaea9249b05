#include "physics/objects/links.h"

#include "physics/impacts/surfaces.h"
#include "physics/islands/gather.h"
#include "physics/objects/levers.h"

CaromStatus links_refuse(CaromWorld *world, CaromStatus status, const Link *link, double distance)
{
    world->problems.count = 0;
    if (status == CAROM_TOO_MANY)
        space_refuse(&world->space, CAROM_MANY_LINKED, NO_ID);
    world->space.refusal.link = link->number;
    const CaromProblem problem = {.status = status,
                                  .ball = public_index(&world->space, link->ends[0]),
                                  .depth = distance,
                                  .link = link->number};
    return ARRAY_TRY_PUSH(world->problems, problem) ? status : CAROM_NO_MEMORY;
}

/* A ball stops against a fixed pulley that its string runs over. */
static bool has_stop(const Space *space, const Leg *leg)
{
    return !is_mover(space, leg->a) && leg->b == NO_ID;
}

double links_pulley_reach(const Space *space, Id ball)
{
    enum { SKINS = 1024 }; /* so that a string along a wall still lies along it there */
    return body_of(space, ball)->radius * (body_of(space, ball)->is_point ? SKINS : 1);
}

static bool is_inside_pulley(const Space *space, const Link *string)
{
    for (size_t i = 0; i < string->leg_count && string->has_pulleys; i++) {
        const Leg *leg = leg_of(space, string, i);
        if (has_stop(space, leg) && carom_length(leg_span(space, leg, space->now).position) <
                                        (1 - TOUCHING_AT_START) * body_of(space, leg->a)->radius)
            return true;
    }
    return false;
}

CaromStatus links_measure(CaromWorld *world, Link *link)
{
    Space *space = &world->space;
    if (link->kind == LINK_JOIN) {
        const Vec anchor = sticking_set_up(space, link);
        space->legs.items[link->first_leg].leg = (Leg){link->ends[0], link->ends[1], anchor};
        return CAROM_OK;
    }
    double offset = 0;
    const Id astray = link_is_lever(link) ? levers_measure(space, link, &offset) : NO_ID;
    if (astray != NO_ID) {
        Link culprit = *link;
        culprit.ends[0] = astray;
        return links_refuse(world, CAROM_NOT_IN_LINE, &culprit, offset);
    }
    const double distance = link_length(space, link, space->now);
    const double radius = length_scale(space, link->ends[0]);
    const bool is_taut_string = link->kind == LINK_STRING && link_is_rigid(link);
    if (is_taut_string && link->length >= 0 && link->length < distance - TOUCHING_AT_START * radius)
        return links_refuse(world, CAROM_TOO_SHORT, link, distance);
    if (link->length < 0 || link->kind == LINK_ROD || (is_taut_string && link->length < distance))
        link->length = distance;
    const bool has_no_direction =
        !link_is_elastic(link) && link->length - link->idle_length < CAROM_SMALLEST;
    return has_no_direction || is_inside_pulley(space, link)
               ? links_refuse(world, CAROM_INVALID, link, 0)
               : CAROM_OK;
}

void links_connect(CaromWorld *world, uint32_t index)
{
    Space *space = &world->space;
    space_attach_link(space, index);

    const Link string = space->links.items[index];
    for (size_t i = 0; i < string.leg_count && string.has_pulleys; i++) {
        const Leg leg = *leg_of(space, &string, i);
        const Leg *before = leg_of(space, &string, i > 0 ? i - 1 : 0);
        if (!has_stop(space, &leg) ||
            (i > 0 && before->a == leg.a && vec_equal(before->anchor, leg.anchor)))
            continue;
        space_add_link(space,
                       (Link){LINK_PULLEY, .ends = {leg.a, NO_ID}, .fixture = NO_ID,
                              .string = index, .length = links_pulley_reach(space, leg.a)},
                       leg.anchor);
    }
}

CaromStatus links_check_island(CaromWorld *world, const Link *link)
{
    const Space *space = &world->space;
    size_t links = 0;
    world->grid.neighbours.count = 0;
    gather_from(&world->island, link->ends[0]);
    if (space->out_of_memory)
        return CAROM_NO_MEMORY;
    EACH_PARTICLE (particle, &world->island.series)
        EACH_LINK (next, space, particle->body)
            links += next->ends[0] == particle->body && next->kind < LINK_JOIN;
    if (links > CAROM_MAX_LINKED)
        return links_refuse(world, CAROM_TOO_MANY, link, 0);
    const uint32_t straight =
        world->island.meets_pile ? NO_LINK : dead_straight_find(&world->island);
    return straight == NO_LINK
               ? CAROM_OK
               : links_refuse(world, CAROM_NO_ANSWER, &space->links.items[straight], 0);
}

void links_visit_named(const Space *space, const CaromForcesDef *def,
                       void (*visit)(void *context, Id ball), void *context)
{
    const CaromFormula formulas[] = {def->force_formula, def->acceleration_formula};
    for (size_t f = 0; f < COUNT_OF(formulas); f++) {
        const Formula *formula = formulas[f] != 0 ? formula_of(space, formulas[f]) : NULL;
        for (size_t i = 0; formula && i < formula->count; i++)
            if (space->tape.items[formula->first + i].ball != 0)
                visit(context,
                      ball_with_index(space, space->tape.items[formula->first + i].ball - 1));
    }
}

/* Its members are marked in their `participant`. */
typedef struct {
    Space *space;
    IdList members;
} Group;

static void add_member(void *context, Id ball)
{
    Group *group = context;
    if (ball != NO_ID && dynamics_of(group->space, ball)->participant == 0 &&
        SPACE_PUSH(group->space, group->members, ball))
        dynamics_of(group->space, ball)->participant = 1;
}

bool links_have_room_for_names(CaromWorld *world, size_t first, size_t count,
                               const CaromForcesDef *def)
{
    Space *space = &world->space;
    if (space_formula_suits(space, def->force_formula, true, ~(unsigned)READS_OTHERS) &&
        space_formula_suits(space, def->acceleration_formula, true, ~(unsigned)READS_OTHERS))
        return true;
    Group group = {.space = space};
    for (size_t i = first; i < first + count; i++)
        add_member(&group, world_ball(world, i));
    links_visit_named(space, def, add_member, &group);
    size_t readers = 0;
    for (size_t i = 0; i < group.members.count; i++) {
        bool reads = i < count;
        EACH_LINK (link, space, group.members.items[i]) {
            reads |= link->kind == LINK_READS && link->ends[0] == group.members.items[i];
            for (size_t end = 0; end < 2 && link->kind == LINK_READS; end++)
                add_member(&group, link->ends[end]);
        }
        readers += reads;
    }
    for (size_t i = 0; i < group.members.count; i++)
        dynamics_of(space, group.members.items[i])->participant = 0;
    ARRAY_FREE(group.members);
    return readers <= CAROM_MAX_LINKED;
}

typedef struct {
    Space *space;
    Id ball;
} Reader;

static void tie(void *context, Id named)
{
    const Reader *reader = context;
    bool is_tied = named == reader->ball;
    EACH_LINK (link, reader->space, reader->ball)
        is_tied |= link->kind == LINK_READS && link->ends[1] == named;
    if (!is_tied)
        space_add_link(reader->space,
                       (Link){LINK_READS, .ends = {reader->ball, named}, .fixture = NO_ID},
                       (Vec){0, 0});
}

void links_tie_to_named(Space *space, Id ball)
{
    const CaromForcesDef def = forcing_of(space, ball)->forces;
    EACH_LINK (link, space, ball)
        if (link->kind == LINK_READS && link->ends[0] == ball)
            space_remove_link(space, (uint32_t)(link - space->links.items));
    links_visit_named(space, &def, tie, &(Reader){space, ball});
}

/* Bodies are marked in their `participant`, which is free between events. */
static void list(CaromWorld *world, Id body)
{
    Space *space = &world->space;
    if (is_dynamic(space, body) && dynamics_of(space, body)->participant == 0 &&
        SPACE_PUSH(space, world->nearby, body))
        dynamics_of(space, body)->participant = 1;
}

/* Lists the ball's group, and returns its least mass. */
static double list_group(CaromWorld *world, Id ball)
{
    const Space *space = &world->space;
    double least = INFINITY;
    size_t next = world->nearby.count;
    for (list(world, ball); next < world->nearby.count; next++) {
        const Id body = world->nearby.items[next];
        least = is_massless(space, body) ? least : lesser(least, dynamics_of(space, body)->mass);
        EACH_LINK (link, space, body)
            for (size_t i = 0; i < link_body_count(link) && link->kind != LINK_READS; i++)
                list(world, link_body(space, link, i));
    }
    return least;
}

Id massless_find_scales(CaromWorld *world)
{
    Space *space = &world->space;
    Id lone = NO_ID;
    world->nearby.count = 0;
    for (Id ball = 0; ball < space->forcing.count && space->has_massless; ball++) {
        const size_t first = world->nearby.count;
        const double least = is_massless(space, ball) ? list_group(world, ball) : INFINITY;
        for (size_t i = first; i < world->nearby.count; i++)
            space->forcing.items[world->nearby.items[i]].typical_mass =
                least < INFINITY ? least : 1;
        lone = lone == NO_ID && world->nearby.count > first && least == INFINITY ? ball : lone;
    }
    for (size_t i = 0; i < world->nearby.count; i++)
        dynamics_of(space, world->nearby.items[i])->participant = 0;
    return lone;
}
