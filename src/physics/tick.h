/* One tick of the crowd: find its contacts, solve them island by island, and predict again. */
#ifndef PHYSICS_TICK_H
#define PHYSICS_TICK_H

#include "physics/crowd.h"

#define NO_MEMBER UINT32_MAX

/* What a tick knows about the member with the same index. */
typedef struct {
    Neighbours neighbours;
    uint32_t leader; /* leads, by way of others, to the first member of its island */
    uint32_t next;   /* in its island, or NO_MEMBER */
    uint32_t solver_index;
    bool sunk;    /* it overlaps something too deeply to sleep */
    bool exposed; /* it has a neighbour outside the crowd, or an allowance */
    bool leaving; /* the crowd, awake */
} Place;

typedef struct {
    ARRAY(Place) places;
    ContactList old_contacts;
} Tick;

void tick_take(CaromWorld *world);

#endif
