/* The resting set: the balls of piles. Their forces keep changing,
 * so they are solved again in regular steps; within a step each follows a parabola like any other.
 */
#ifndef PHYSICS_CONTACTS_RESTING_H
#define PHYSICS_CONTACTS_RESTING_H

#include "physics/core/ledger.h"

#define MOST_SWEEP_FACTOR 4

/* A resting ball and something near it. Of two members, the later keeps the contact. */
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
    Id ball;
    uint32_t first_contact, contact_count;
    double last_needed; /* when it last bore a load that only the solver can handle */
    double joined_at;
    double last_moved;     /* when it last moved too fast to sleep */
    double earlier_energy; /* kinetic, when sleep was last considered */
    double load;           /* the sum of the forces that press on it */
} Member;

typedef struct {
    Space *space;
    Ledger *ledger;
    ARRAY(Member) members;
    ContactList contacts;
    double next_step;
    double next_sleep;   /* when sleep is next considered */
    double full_step;    /* the longest that suits every member */
    double step;         /* the length in use */
    double least_radius; /* among the members */
    double sweep_factor; /* rises from 0 to MOST_SWEEP_FACTOR while deep overlaps persist */
    size_t easings;      /* in a row that were cut short */
    double detention;    /* in steps, of the last group that jammed */
    double detained_until;
} RestingSet;

static inline RestingSet resting_empty(void)
{
    return (RestingSet){.next_step = INFINITY, .full_step = INFINITY, .least_radius = INFINITY};
}

/* A small set is cheap, so it gets finer steps, and a new one whenever it is disturbed. */
static inline bool resting_is_small(const RestingSet *resting)
{
    return resting->members.count <= 16;
}

/* The gap that may close in the coming step. A small set brakes evenly through the step, so what
 * counts there is the gap half a step ahead. */
static inline double resting_room(const RestingSet *resting, double gap, double speed)
{
    return resting_is_small(resting) ? gap + speed * resting->step / 2 : gap;
}

/* Which bodies in lasting contact are a pile, and which are few enough to follow exactly. */
typedef struct {
    size_t linked, loose, contacts;
} GroupSize;

static inline void group_size_count(GroupSize *size, const Space *space, Id body)
{
    const bool is_linked = extras_of(space, body)->first_link != NO_LINK ||
                           (space->attracting.count > 1 && !body_of(space, body)->ghost);
    *(is_linked ? &size->linked : &size->loose) += 1;
}

static inline bool group_size_is_pile(GroupSize size, const Space *space)
{
    enum { MOST_CONTACTS = 64, MOST_LOOSE = 8, SMALL_SCENE = 16 };
    const bool is_mechanism =
        size.linked > 0 || (space->extras.count > 0 && space->ball_count <= SMALL_SCENE);
    return size.contacts > MOST_CONTACTS || size.loose > (is_mechanism ? MOST_LOOSE : 1);
}

/* Keeps a member in the set for a while, whether or not it bears a load. */
void resting_detain(RestingSet *resting, Id ball);
/* Settles the books for a member that is about to leave. */
void resting_release(RestingSet *resting, Id ball);

/* Makes the ball a member, along with all that it is linked to, and wakes it if need be. */
void resting_join(RestingSet *resting, Id ball);
/* Wakes the whole group that a sleeping ball belongs to. */
void resting_wake(RestingSet *resting, Id ball);
/* Brings the next step forward if a change in the member's velocity calls for it. */
void resting_disturb(RestingSet *resting, Id ball);
/* How much speed the forces on a member could give it in one step. They act until the next step
 * whatever happens, so a slower rebound would be fed by them, and might never die out. */
double resting_squeeze(const RestingSet *resting, Id id);
/* Sets the length of the step from the members as they are now. */
void resting_choose_step(RestingSet *resting);

#endif
