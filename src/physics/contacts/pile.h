/* Keeps the piles: their members, and the length of their steps. */
#ifndef PHYSICS_CONTACTS_PILE_H
#define PHYSICS_CONTACTS_PILE_H

#include "physics/core/ledger.h"

/* A pile with no members yet. */
uint32_t pile_create(Space *space);
/* For one whose members have all gone. */
void pile_destroy(Space *space, uint32_t index);

/* Adds a body that is up to date. */
void pile_add(Space *space, uint32_t index, Id body);
/* Takes a member out. The rest of its pile takes a step at once. */
void pile_remove(Space *space, Id body);
/* Copies a member of another pile, with the forces on its contacts. */
void pile_adopt(Space *space, uint32_t index, const Pile *from, Member member);
/* Moves all the members of the second pile to the first. */
void pile_merge(Ledger *ledger, uint32_t index, uint32_t other);

/* Brings the next step forward to this time. */
void pile_step_by(Space *space, Pile *pile, double time);
/* Brings it forward to the present, if a change in this member's velocity calls for that. */
void pile_disturb(Space *space, Id member);
/* Sets the length of the step from the members as they are now. */
void pile_choose_step(const Space *space, Pile *pile);

/* How much speed the forces on a member could give it in one step. They act until the next step
 * whatever happens, so a slower rebound would be fed by them, and might never die out. */
double pile_squeeze(const Space *space, Id id);

/* The least radius for each full step. */
static inline double pile_natural_speed(const Pile *pile)
{
    return pile->least_radius / pile->full_step;
}

/* The gap that may close in the coming step. A small pile brakes evenly through the step, so what
 * counts there is the gap half a step ahead. */
static inline double pile_room(const Pile *pile, double gap, double speed)
{
    return pile_is_small(pile) ? gap + speed * pile->step / 2 : gap;
}

#define EACH_CONTACT(contact, pile, member)                                                        \
    for (Contact * (contact) = first_contact(pile, member), *const last_ =                         \
                                                                (contact)                          \
                                                                    ? (contact) +                  \
                                                                          (member)->contact_count  \
                                                                    : NULL;                        \
         (contact) != last_; (contact)++)

/* NULL if it has none. */
static inline Contact *first_contact(const Pile *pile, const Member *member)
{
    return member->contact_count > 0 ? &pile->contacts.items[member->first_contact] : NULL;
}

#endif
