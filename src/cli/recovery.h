/* Keeps a session's unsaved work in a file, and offers it when the same scene is next opened. Each
 * session has a file of its own, which passes to whichever session goes on with it. */
#ifndef CLI_RECOVERY_H
#define CLI_RECOVERY_H

#include "app/state/setup.h"
#include "base/text.h"

/* The start of a file. It is offered for the scene that was open, and the one that was opened
 * first. */
typedef struct {
    uint64_t session, first_scene, scene;
    size_t process;
} RecoveryLabel;

typedef struct {
    Line folder; /* empty if nothing is to be kept */
    Line path;   /* of this session's file */
    RecoveryLabel label;
    size_t scenes_opened; /* when the label was made */
    Line offered;         /* the file that the user is being asked about, if any */
    bool was_in_menu;     /* before that */
    Line kept;            /* a summary of what the file has; empty if there is no file */
    double period;        /* the longest that recovery_poll may be left, in seconds */
    double checked_at;
    bool was_taken_over;
} Recovery;

/* Makes the offer, if there is one to make. */
void recovery_begin(Recovery *recovery, App *app);
/* Makes an offer for a newly opened scene, acts on the reply, and quits if another session has gone
 * on with this one's work. Returns whether it has changed the app. */
bool recovery_poll(Recovery *recovery, App *app);
/* Brings the file up to date. A failure is no error. */
void recovery_keep(Recovery *recovery, App *app);
/* Removes the file if the user has chosen to quit, and otherwise leaves it up to date. */
void recovery_end(Recovery *recovery, App *app);

/* False while an offer is open, and once another session has taken over. */
bool recovery_is_settled(const Recovery *recovery);

#endif
