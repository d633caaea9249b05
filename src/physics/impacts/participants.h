/* Gathers what takes part in an instant: bodies, their touches, and their links. */
#ifndef PHYSICS_IMPACTS_PARTICIPANTS_H
#define PHYSICS_IMPACTS_PARTICIPANTS_H

#include "physics/impacts/instant.h"

/* Starts afresh from one body. A gap within `margin` radii counts as a touch. */
void participants_begin(Instant *instant, Id body, double margin);

/* Adds a ball or a piston, along with its island. Does nothing for NO_ID or a driven wall. */
void participants_admit(Instant *instant, Id body);

/* Adds the balls that touch the pistons among them. */
void participants_search_pistons(Instant *instant);

/* Lists those of a link's constraints that are at their limits. */
void participants_add_link(Instant *instant, const Link *link);

/* Adds a body whose motion has been changed without an impact, so that it is predicted again. */
void participants_add_bystander(Instant *instant, Id body);

/* Empties the system, for rows that are made of touches. False when memory runs out. */
bool participants_begin_rows(Instant *instant);
Row *participants_add_row(Instant *instant, const Touch *touch);

static inline Touch *touch_of(const Instant *instant, const Row *row)
{
    return &instant->touches.items[instant->chosen.items[row - instant->solver->system.rows.items]];
}

/* Clears the marks on the bodies. The lists stay. */
void participants_end(Instant *instant);

#endif
