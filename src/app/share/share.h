/* What a teacher shares, and how a watcher follows it. */
#ifndef APP_SHARE_SHARE_H
#define APP_SHARE_SHARE_H

#include "app/state/app_state.h"

/* formats.c: the text of the teacher's shared file, and of a ballot. */

enum { SHARED_MOST_BYTES = 16 << 20, BALLOT_MOST_BYTES = 200 };

/* The seconds without an update after which the teacher's program counts as stopped. */
#define TEACHER_SILENCE 3.5

/* A stream writes if it has an `out`, and otherwise reads, so one function does both for a file.
 * It checks all that it reads, since that is untrusted. */
typedef struct {
    Buffer *out;
    const char *at;
    bool is_damaged;
} Stream;

/* Writes the value, or returns the one that it reads. */
double stream_number(Stream *stream, double value, double least, double most);
/* A number, or NAN. */
void stream_real(Stream *stream, double *value);
void stream_flag(Stream *stream, bool *flag);
void stream_count(Stream *stream, size_t *count);
/* A whole number of up to 53 bits. */
void stream_id(Stream *stream, uint64_t *id);
/* A word that must be there. */
void stream_word(Stream *stream, const char *word);
/* Any bytes. What is read points into the stream's text. */
void stream_span(Stream *stream, Span *span);
/* These two append what they read. */
void stream_buffer(Stream *stream, Buffer *buffer);
void stream_edits(Stream *stream, EditList *edits);
void stream_view(Stream *stream, View *view);
void stream_showing(Stream *stream, Showing *showing);

/* As model_load, for texts that were read from a stream. */
bool load_from_spans(Span scene, Span overrides, Model *model, Report *report);

static inline Span span_of_buffer(const Buffer *buffer)
{
    return (Span){buffer_text(buffer), buffer->length};
}

typedef enum { SHARED_OK, SHARED_DAMAGED, SHARED_OLDER, SHARED_NEWER } SharedStatus;

/* The parts of the shared file that follow its state. */
typedef struct {
    Span receipts; /* the time of each ballot in the last few polls */
    Span truths;   /* of the guess, if any, of each step that has been revealed */
    Span edits, overrides, scene;
} SharedParts;

/* The file is these two in turn. */
void stream_state(Stream *stream, SharedState *shared);
void stream_parts(Stream *stream, SharedParts *parts);
SharedStatus shared_read(const Buffer *text, SharedState *state, SharedParts *parts);

/* The account is no part of the text, since it is the file's owner. */
void stream_ballot(Stream *stream, uint64_t *poll, Ballot *ballot);

/* teacher.c */

/* What the teacher last wrote. Start with a zeroed one. */
typedef struct {
    Buffer text, overrides; /* of the scene, without its answers or later steps */
    size_t scene, step;     /* that those were made for */
    uint64_t scene_id, lesson_id;
    uint64_t state_hash; /* of the state without its times, to detect changes */
    double stamp;
} Publication;

/* Appends the shared file's text and returns true, if it is due at this wall-clock time. */
bool publish(App *app, Publication *publication, double now, bool has_ended, Buffer *out);

void publication_free(Publication *publication);

/* Counts a ballot, which is untrusted, if its poll is open. Returns whether it was meant for one of
 * this teacher's polls, and so can be deleted. */
bool teacher_take_ballot(App *app, const char *text, uint64_t account);

/* student.c: a watcher simulates for itself, and keeps its clock with the teacher's. */

/* Applies the shared file's text, which is untrusted. */
void follow_read(App *app, const Buffer *text);
/* For a file that cannot be read; with NULL, one that is not there. */
void follow_read_failed(App *app, const char *why);
/* What the student should know of the teacher or of their answer, or nothing. */
const char *follow_notice(const App *app);

/* Keeps the player in step with the teacher at this wall-clock time. Returns whether anything but
 * the time has changed. */
bool follow_clock(App *app, double now);

/* Appends the student's ballot and returns true, if the teacher has yet to count it. A new one is
 * given this time, in microseconds. */
bool student_write_ballot(App *app, uint64_t session, uint64_t now, Buffer *out);

/* A student's notes have all their answers in this lesson, so that they outlast a connection. */
void student_write_notes(App *app, Buffer *out);
/* Reads the notes, which are untrusted, if they are of this class and newer than its own. */
void student_read_notes(App *app, const Buffer *text);

#endif
