/* Chooses how each island moves, from its own members alone. Nothing else sets a body's mode.
 *
 *   A lone ball with constant forces follows a parabola, flying or sliding.
 *   Any other island follows a Taylor series, which is as exact.
 *   But one with too many contacts, or with masses too unequal, or that has jammed, is a pile.
 *   A pile takes contact steps, and sleeps once it has come to rest. */
#ifndef PHYSICS_ISLANDS_MODE_H
#define PHYSICS_ISLANDS_MODE_H

#include "physics/contacts/component.h"
#include "physics/islands/gather.h"

static inline bool mode_is_pile(IslandSize size)
{
    return size.loose > MOST_LOOSE ||
           (size.contacts > MOST_CONTACTS && size.contacts > CONTACTS_FOR_EACH * size.loose) ||
           size.has_extreme_mass_ratio;
}

/* A heap costs far more to follow than a row or a stack, since its balls roll over each other and
 * strike again and again. It is exact while it is quiet, but once it rattles it stays a pile. */
static inline bool mode_is_heap(IslandSize size)
{
    return mode_is_pile(size) || (size.loose > FEW_LOOSE && size.is_branched);
}

/* Whether a body needs mode_choose before the clock can move. */
static inline bool mode_is_due(const Space *space, Id id)
{
    const Body *body = body_of(space, id);
    if (body->mode == MODE_SERIES)
        return !path_of(space, id)->is_current;
    return body->needs_path && !is_in_pile(space, id);
}

/* Gathers this body's island, and gives it its motion until its next event. Its members are then
 * the island's particles, and must all be predicted again. */
void mode_choose(Island *island, Id seed);
/* The same before the first event, so that the forces can be read. It leaves every place and
 * velocity as given, and makes no pile. */
void mode_preview(Island *island, Id seed);
/* The short way, for a ball that is taken to lean on nothing but fixed, straight walls. */
void mode_choose_alone(Ledger *ledger, Id ball, Neighbours neighbours);

/* Puts a body, with all that is linked to it, in the same pile as another. That may be NO_ID.
 * Sleepers wake, and two piles become one. */
void mode_join_pile(Ledger *ledger, Id body, Id other);
/* The same for a body that has jammed. It stays until its backlog is cleared, at this natural rate.
 */
void mode_jam(Ledger *ledger, Id body, Id other, double rate);

/* After a pile's step: lets a component sleep, or lets members go that no longer need the pile.
 * Returns whether what is left is large enough to be a pile by itself. */
bool mode_review(const Component *component);

/* For a component whose forces hold it still. */
void mode_sleep(const Component *component);

/* Takes a body that is awake out of its pile or its series, which must have been dissolved, and
 * lets it fly until its next check. */
void mode_release(Ledger *ledger, Id body);
/* For a body that flies, is driven or is absent: puts it into the world or takes it out. */
void mode_set_placed(Space *space, Id body, bool is_placed);

/* For a body of a small island that has jammed. A pile would lend a light ball a mass, and so make
 * up an answer where there is none. The world stops instead, unless the ball is on a lever. */
void mode_stop_if_light(Space *space, Id body);

#endif
