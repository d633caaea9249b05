/* The teacher's side of sharing. */
#ifndef APP_SHARE_PUBLISH_H
#define APP_SHARE_PUBLISH_H

#include "app/state/setup.h"

/* What has been written so far. A zeroed one is ready. */
typedef struct {
    Buffer demonstration, shared; /* the second without its clock, to show what else has changed */
    size_t scene, edits_version;  /* of the first */
    double stamp;
} Publication;

/* Appends the shared file's text and returns true, if it is due. Times are by the calendar's clock.
 */
bool publish(App *app, Publication *publication, double now, bool has_ended, Buffer *out);

void publication_free(Publication *publication);

#endif
