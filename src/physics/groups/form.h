/* Forms a group, and gives it its motion until its next event. */
#ifndef PHYSICS_GROUPS_FORM_H
#define PHYSICS_GROUPS_FORM_H

#include "physics/groups/group.h"

/* For this body and whatever it depends on, all of which must then be predicted again: they are the
 * group's particles. A pile goes to the resting set instead, and a plain ball that needs no group
 * is left to fly or slide. */
void group_form(Group *group, Id seed);

/* Whether a body needs that before the clock can move. */
static inline bool group_is_due(const Space *space, Id id)
{
    const Body *body = body_of(space, id);
    if (body->mode == MODE_ON_PATH)
        return !path_of(space, id)->is_current;
    return body->needs_path && !is_in_pile(space, id);
}

#endif
