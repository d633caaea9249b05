/* Inserting, changing and removing links. */
#include "physics/changes/build.h"
#include "physics/changes/change.h"
#include "physics/objects/links.h"

typedef struct {
    size_t links;
    bool has_tie; /* a link that is not elastic */
} Group;

static void list(void *context, Id body)
{
    CaromWorld *world = context;
    if (is_dynamic(&world->space, body) && dynamics_of(&world->space, body)->participant == 0 &&
        SPACE_PUSH(&world->space, world->nearby, body))
        dynamics_of(&world->space, body)->participant = 1;
}

/* What a link is connected to, or would be. */
static Group group_of(CaromWorld *world, const Link *link)
{
    const Space *space = &world->space;
    Group group = {0, false};
    world->nearby.count = 0;
    for (size_t i = 0; i < link_body_count(link); i++)
        list(world, link_body(space, link, i));
    for (size_t i = 0; i < world->nearby.count; i++) {
        space_visit_partners(space, world->nearby.items[i], list, world);
        EACH_LINK (next, space, world->nearby.items[i]) {
            group.links += next->ends[0] == world->nearby.items[i] && next->kind < LINK_JOIN;
            group.has_tie |= link_is_rigid(next);
        }
    }
    for (size_t i = 0; i < world->nearby.count; i++)
        dynamics_of(space, world->nearby.items[i])->participant = 0;
    return group;
}

static void take_bodies(CaromWorld *world, const Link *link)
{
    for (size_t i = 0; i < link_body_count(link); i++)
        change_take(world, link_body(&world->space, link, i));
}

static CaromStatus prepare(CaromWorld *world, const CaromLinkDef *def, Link *link)
{
    const CaromStatus status = build_link(world, def, link);
    return status == CAROM_OK ? links_measure(world, link) : status;
}

static CaromStatus connect(CaromWorld *world, const Link *link)
{
    if (!world_give_forcing(world))
        return CAROM_NO_MEMORY;
    take_bodies(world, link);
    const uint32_t index = build_keep_link(&world->space, link);
    links_connect(world, index);
    if (link->mass > 0)
        change_rod_mass(world, index);
    return change_finish(world);
}

static CaromStatus connect_and_check(CaromWorld *world, const void *def)
{
    Link link;
    CaromStatus status = prepare(world, def, &link);
    status = status == CAROM_OK ? connect(world, &link) : status;
    return status == CAROM_OK ? change_check_links(world, &link) : status;
}

static CaromStatus insert(CaromWorld *world, const CaromLinkDef *def)
{
    Link link;
    const CaromStatus status = prepare(world, def, &link);
    if (status != CAROM_OK)
        return status;
    if (!is_exact(world) && !link_is_elastic(&link))
        return space_refuse(&world->space, CAROM_STEPPED_LINK, NO_ID);
    const Group group = group_of(world, &link);
    if (link.kind != LINK_JOIN && group.links >= CAROM_MAX_LINKED)
        return links_refuse(world, CAROM_TOO_MANY, &link, 0);
    /* One link alone cannot lie dead straight. */
    return group.has_tie && !link_is_elastic(&link) ? change_on_trial(world, connect_and_check, def)
                                                    : connect(world, &link);
}

CaromStatus carom_world_insert_link(CaromWorld *world, const CaromLinkDef *def, size_t *index)
{
    const size_t number = world->space.public_links.count;
    if (world->stage != STAGE_BUILDING)
        return change_begin(world) ? give_index(insert(world, def), number, index) : CAROM_INVALID;
    Link link;
    const CaromStatus status = build_link(world, def, &link);
    if (status == CAROM_OK)
        build_keep_link(&world->space, &link);
    return give_index(status, number, index);
}

/* NO_LINK if there is no such link in a world that runs. */
static uint32_t link_to_change(CaromWorld *world, size_t index)
{
    return index < world->space.public_links.count && change_begin(world)
               ? world->space.public_links.items[index]
               : NO_LINK;
}

CaromStatus carom_world_remove_link(CaromWorld *world, size_t index)
{
    const uint32_t link = link_to_change(world, index);
    if (link == NO_LINK)
        return CAROM_INVALID;
    take_bodies(world, &world->space.links.items[link]);
    space_remove_link(&world->space, link);
    return change_finish(world);
}

typedef struct {
    uint32_t index;
    Link link;
} LinkChange;

static CaromStatus change_link(CaromWorld *world, const void *context)
{
    const LinkChange *change = context;
    take_bodies(world, &change->link);
    world->space.links.items[change->index] = change->link;
    return change_finish(world);
}

static CaromStatus change_and_check(CaromWorld *world, const void *context)
{
    const CaromStatus status = change_link(world, context);
    return status == CAROM_OK ? change_check_links(world, &((const LinkChange *)context)->link)
                              : status;
}

static CaromStatus set_rod_mass(CaromWorld *world, uint32_t index, double mass)
{
    Link *rod = &world->space.links.items[index];
    if (mass != 0 && !size_is_valid(mass))
        return CAROM_INVALID;
    if (rod->mass == 0 && world->space.movers.count + 2 > CAROM_MAX_MOVING)
        return space_refuse(&world->space, CAROM_MANY_MOVING, NO_ID);
    take_bodies(world, rod);
    rod->mass = mass;
    change_rod_mass(world, index);
    return change_finish(world);
}

CaromStatus carom_world_set_link(CaromWorld *world, size_t index, const CaromLinkDef *def)
{
    LinkChange change = {.index = link_to_change(world, index)};
    if (change.index == NO_LINK || !(def->length <= CAROM_LARGEST) ||
        !is_non_negative(def->stiffness) || !is_non_negative(def->damping) ||
        !within(def->restitution, 0, 1))
        return CAROM_INVALID;
    Link *old = &world->space.links.items[change.index];
    Link *link = &change.link;
    *link = *old;
    if (link->kind == LINK_ROD && def->mass != old->mass)
        return set_rod_mass(world, change.index, def->mass);
    if (link->kind == LINK_ROD || link->kind == LINK_JOIN)
        return CAROM_OK;
    link->length = def->length < 0 ? link->length : def->length;
    link->restitution = link->kind == LINK_STRING ? def->restitution : 0;
    link->stiffness = def->stiffness;
    link->damping = def->damping;
    if (!is_exact(world) && !link_is_elastic(link))
        return space_refuse(&world->space, CAROM_STEPPED_LINK, NO_ID);
    if (link->length == old->length && link->stiffness == old->stiffness &&
        link->damping == old->damping) {
        old->restitution = link->restitution;
        return CAROM_OK;
    }
    const CaromStatus status = links_measure(world, link);
    if (status != CAROM_OK)
        return status;
    return (link->length < old->length || link_is_elastic(old)) && !link_is_elastic(link)
               ? change_on_trial(world, change_and_check, &change)
               : change_link(world, &change);
}
