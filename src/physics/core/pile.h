/* A pile: an island with too many contacts to follow exactly. Its forces are solved afresh in
 * regular steps, and within a step each ball follows a parabola like any other. */
#ifndef PHYSICS_CORE_PILE_H
#define PHYSICS_CORE_PILE_H

#include "physics/core/body.h"

#define NO_PILE UINT32_MAX

/* A member and something near it. Of two members, the later keeps the contact. */
typedef struct {
    Id other;
    bool flat;
    Vec normal;
    double target; /* the least speed along the normal at the end of the step */
    double excess; /* of the overlap over what is left alone, in metres; may be negative */
    double friction;
    double normal_force, friction_force; /* the next step's warm start */
} Contact;

typedef ARRAY(Contact) ContactList;

typedef struct {
    Id body;
    uint32_t first_contact, contact_count;
    double stays_until;    /* when it joined, or after a jam a time to come */
    double last_needed;    /* when it last bore a load from another ball or a curved wall */
    double last_moved;     /* when it last moved too fast to sleep */
    double earlier_energy; /* kinetic, when sleep was last considered */
    double load;           /* the sum of the forces that press on it */
    Vec resistance;        /* the next step's warm start */
} Member;

typedef struct {
    ARRAY(Member) members; /* the first one's event in the queue stands for the next step too */
    ContactList contacts, old_contacts;
    double next_step;
    double next_sleep; /* when sleep is next considered */
    double next_probe; /* when moving walls are next asked whether they leave it room */
    double full_step;  /* the longest that suits every member */
    double step;       /* the length in use */
    double least_radius;
    double threshold;     /* slower approaches between members do not rebound */
    double sweep_factor;  /* rises while deep overlaps persist */
    uint32_t corrections; /* in a row that were cut short */
    uint32_t next_spare;  /* while it has no members */
    bool is_stepping;
    bool is_in_hollow; /* a member touched a hollow wall at the last step */
    bool was_asleep;   /* when it was saved, and has taken no step since */
} Pile;

/* A small pile is cheap, so it gets finer steps, and a new one whenever it is disturbed. */
enum { SMALL_PILE = 16 };

static inline bool pile_is_small(const Pile *pile)
{
    return pile->members.count <= SMALL_PILE;
}

#endif
