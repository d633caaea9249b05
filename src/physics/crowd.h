/* The crowd: the balls in lasting contact with something curved. Their forces keep changing, so
 * they are solved again at regular ticks; between ticks each follows a parabola like any other. */
#ifndef PHYSICS_CROWD_H
#define PHYSICS_CROWD_H

#include "physics/body.h"

#include <carom/world.h>

/* As shares of the smaller radius: the overlap at which a crowded pair gets an impact whatever the
 * ticks have decided, and how much deeper it may sink before each further look. */
#define CROWD_CORE 0.025
#define CROWD_GIVE 0.001
/* An impact at this overlap also brings on a tick. */
#define CROWD_ALARM 0.032
/* The share of the gentle speed at which a pair may still approach at the core. */
#define CROWD_CREEP 0.02

#define CROWD_MOST_STRAIN 4

/* A crowded ball and something near it. Of two members, the later keeps the contact. */
typedef struct {
    Id other;
    bool flat;
    Vec normal;
    double target; /* the least speed along the normal at the end of the tick */
    double friction;
    double push, drag; /* forces; the next tick starts from them */
} Contact;

typedef ARRAY(Contact) ContactList;

typedef struct {
    Id ball;
    uint32_t first_contact, contact_count;
    double last_needed; /* when it last bore a load that only the crowd can handle */
    double last_stir;   /* when it last moved too fast to sleep */
    double load;        /* the sum of the forces that press on it */
} Member;

typedef struct {
    ARRAY(Member) members;
    ContactList contacts;
    double next_tick;
    double pace;         /* the longest tick that suits every member */
    double tick;         /* the length in use */
    double least_radius; /* among the members */
    double gentle_speed; /* slower approaches between members do not rebound */
    double strain;       /* rises from 0 to CROWD_MOST_STRAIN while deep overlaps persist */
    double slack; /* how much work forces gone stale may yet do before this tick is cut short */
    bool is_alarmed, was_alarmed; /* an overlap is past CROWD_ALARM, in this tick and the last */
} Crowd;

static inline Crowd crowd_empty(void)
{
    return (Crowd){.next_tick = INFINITY, .pace = INFINITY, .least_radius = INFINITY};
}

/* A small crowd is cheap, so it gets finer ticks, and a new one whenever it is disturbed. */
static inline bool crowd_is_small(const Crowd *crowd)
{
    return crowd->members.count <= 16;
}

/* Makes the ball a member, and wakes it if need be. */
void crowd_join(CaromWorld *world, Id ball);
/* Wakes the whole group that a sleeping ball belongs to. */
void crowd_wake(CaromWorld *world, Id ball);
/* Brings the next tick forward if a change in the member's velocity calls for it. */
void crowd_disturb(CaromWorld *world, Id ball, Vec change);
/* How much speed the forces on a member could give it in one tick. They act until the next tick
 * whatever happens, so a slower rebound would be fed by them, and might never die out. */
double crowd_squeeze(const CaromWorld *world, Id id);
/* Sets the length of the tick from the members as they are now. */
void crowd_set_pace(CaromWorld *world);

#endif
