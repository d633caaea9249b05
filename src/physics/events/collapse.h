/* Counts impacts that follow each other with next to no flight between, to catch a run of them that
 * would never end. */
#ifndef PHYSICS_EVENTS_COLLAPSE_H
#define PHYSICS_EVENTS_COLLAPSE_H

#include "physics/events/instant.h"

/* So many in a row send a ball to the resting set. */
enum { COLLAPSE_RAPID_IMPACTS = 32 };

/* Flight shorter than this share of a radius makes an impact on a ball a rapid one. */
#define COLLAPSE_TRAVEL 0.01

/* For a pair that is striking. `is_first` if it has not yet done so in this instant. */
void collapse_watch(Instant *instant, const Pair *pair, const Gap *gap, bool is_lossy,
                    bool is_first);

#endif
