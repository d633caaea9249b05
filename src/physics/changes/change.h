/* A world has one life cycle. Every call that adds to it or alters it goes through these steps:
 *
 *   1. change_begin, and then check that it can be made, altering nothing while doing so.
 *   2. change_wake each body that it touches, which brings that body's island up to date.
 *   3. Record the change, and list what is to be put in place in the world's `waiting`.
 *   4. change_finish, which puts that in place, books the energy, and has those islands choose
 *      their motion afresh.
 *
 * Before the start there is nothing to wake, and the last step is put off. So all the calls until
 * then make one change, which carom_world_start finishes. */
#ifndef PHYSICS_CHANGES_CHANGE_H
#define PHYSICS_CHANGES_CHANGE_H

#include "physics/world/world.h"

/* Brings the engine's present up to the clock, which alters no motion. False for a world that has
 * failed to start or has run out of memory. */
bool change_begin(CaromWorld *world);
/* The same for a change that needs things to have their places. False before the start too. */
bool change_begin_running(CaromWorld *world);

/* Accepts NO_ID, and bodies that are driven or have been woken already. */
void change_wake(CaromWorld *world, Id body);
/* For one that has just come into the world, and so had no energy. */
void change_wake_new(CaromWorld *world, Id body);
void change_wake_all(CaromWorld *world);
/* The balls that act on each other at a distance. */
void change_wake_sources(CaromWorld *world);
/* All that rests on a fixture, is joined to it, feels it or may run into it. */
void change_wake_near(CaromWorld *world, Id id);
void change_wake_link(CaromWorld *world, const Link *link);

/* Takes a body that has been woken out of its pile too, before it is moved or removed. */
void change_release(CaromWorld *world, Id body);
/* Takes a body that has been released out of the world, and books the work done on it. */
void change_remove_body(CaromWorld *world, Id body);
/* After a change that any ball may have to allow for. */
void change_predict_all(CaromWorld *world);
/* Gives a rod that is connected this mass, spread along it as it now lies. */
CaromStatus change_rod_mass(CaromWorld *world, uint32_t index, double mass);

/* Before a change that change_finish may refuse. Once the world runs, it costs a clone. */
void change_back_up(CaromWorld *world);
/* It refuses a fill that does not fit and a link that cannot hold. */
CaromStatus change_finish(CaromWorld *world);
/* Ends a change with this status. If that is a failure, the world goes back to any backup. */
CaromStatus change_end(CaromWorld *world, CaromStatus status);

/* The changes that an advance makes: see change_walls.c. */
void change_remove_vanished(CaromWorld *world);
void change_halt_stalled(CaromWorld *world);

static inline CaromStatus give_index(CaromStatus status, size_t value, size_t *index)
{
    if (status == CAROM_OK && index)
        *index = value;
    return status;
}

#endif
