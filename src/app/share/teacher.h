/* The teacher's side of sharing. */
#ifndef APP_SHARE_TEACHER_H
#define APP_SHARE_TEACHER_H

#include "app/state/polls.h"
#include "app/state/setup.h"

/* What has been written so far. A zeroed one is ready. */
typedef struct {
    Buffer text, overrides; /* of the scene, without its secrets */
    size_t scene, step;     /* that those were made for */
    uint64_t scene_id;
    size_t edits_version, polls_version;
    Buffer state; /* without its clock, to show what else has changed */
    double stamp;
} Publication;

/* Appends the shared file's text and returns true, if it is due. Times are by the calendar's clock.
 */
bool publish(App *app, Publication *publication, double now, bool has_ended, Buffer *out);

void publication_free(Publication *publication);

/* Counts a ballot if its poll is open. The text may be anything. Returns whether it was meant for
 * one of this teacher's polls, and so is finished with. */
bool teacher_take_ballot(App *app, const char *text, uint64_t account);

#endif
