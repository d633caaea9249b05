/* Making edits, and taking them back. */
#ifndef APP_HISTORY_REVISE_H
#define APP_HISTORY_REVISE_H

#include "app/history/timeline.h"

/* Each of these alters the history, and makes the model part of the new one, at the same time
 * or earlier. If refused, they change nothing, and the report says why. */

/* A timed edit is made at the model's time, and discards those that came later. */
bool timeline_edit(Timeline *timeline, Model *model, Edit edit, Report *report);
/* Takes back the last edit, of which there must be one. */
bool timeline_undo(Timeline *timeline, Model *model, Report *report);
bool timeline_move_edits_to_start(Timeline *timeline, Model *model, Report *report);
/* Makes these, which it once had, its only edits. */
bool timeline_restore_edits(Timeline *timeline, Model *model, const EditList *edits,
                            Report *report);

#endif
