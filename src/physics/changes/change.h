/* What every change to a running world goes through:
 *
 *   1. Check that it can be made, and change nothing while doing so.
 *   2. change_take each body that it touches, which brings that body's island up to date.
 *   3. Make the change.
 *   4. change_finish, which books the energy, and has those islands choose their motion afresh. */
#ifndef PHYSICS_CHANGES_CHANGE_H
#define PHYSICS_CHANGES_CHANGE_H

#include "physics/world/world.h"

/* Brings the engine's present up to the clock, which alters no motion. False unless it runs. */
bool change_begin(CaromWorld *world);

/* Accepts NO_ID, and bodies that are driven or have been taken already. */
void change_take(CaromWorld *world, Id body);
/* For one that has just come into the world, and so had no energy. */
void change_take_new(CaromWorld *world, Id body);
void change_take_all(CaromWorld *world);
/* The balls that act on each other at a distance. */
void change_take_sources(CaromWorld *world);
/* What rests on a fixture, or is linked to it. */
void change_take_near(CaromWorld *world, Id id);

/* Takes a body that has been taken out of its pile too, before it is moved or removed. */
void change_release(CaromWorld *world, Id body);

/* For a rod whose bodies have been taken: puts its own mass where it now belongs. */
void change_rod_mass(CaromWorld *world, uint32_t index);

CaromStatus change_finish(CaromWorld *world);

/* Afterwards, in a trial: whether the island of a rod or a string has an answer. */
CaromStatus change_check_links(CaromWorld *world, const Link *link);

/* Makes the grid afresh, for balls that have outgrown it in size or in number. */
void change_regrid(CaromWorld *world);
/* Before something is put down where the grid's moving frame may not expect it. */
void change_drop_frame(CaromWorld *world);
/* After a change that any ball may have to allow for. */
void change_predict_all(CaromWorld *world);

/* For a change whose refusal shows only once it has been made. It is tried on a copy, which then
 * takes the world's place, so it costs as much as a clone. */
typedef CaromStatus Trial(CaromWorld *world, const void *context);
CaromStatus change_on_trial(CaromWorld *world, Trial *make, const void *context);

static inline CaromStatus give_index(CaromStatus status, size_t value, size_t *index)
{
    if (status == CAROM_OK && index)
        *index = value;
    return status;
}

#endif
