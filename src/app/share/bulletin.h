/* The text of a shared file: a demonstration, its clock, and what is on view. */
#ifndef APP_SHARE_BULLETIN_H
#define APP_SHARE_BULLETIN_H

#include "app/state/state.h"

enum { BULLETIN_MOST_BYTES = 16 << 20 };

/* The seconds without a word after which a teacher is taken to have gone. */
#define TEACHER_SILENCE 3.5

typedef enum { BULLETIN_SOUND, BULLETIN_DAMAGED, BULLETIN_OLDER, BULLETIN_NEWER } BulletinStatus;

/* The parts of the text that are large. They point into it. */
typedef struct {
    Span edits, overrides, scene;
} Demonstration;

/* These append the two halves of the text. The second changes only with an edit or a new scene. */
void bulletin_write_shared(const SharedState *shared, Buffer *out);
void bulletin_write_demonstration(App *app, Buffer *out);

/* The text may be anything. */
BulletinStatus bulletin_read(const Buffer *text, SharedState *shared, Demonstration *demonstration);
/* False if they are damaged, or memory runs out. */
bool bulletin_read_edits(Span text, EditList *edits);

#endif
