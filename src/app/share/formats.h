/* The text of the files that a class passes around: the teacher's shared file, and a ballot. */
#ifndef APP_SHARE_FORMATS_H
#define APP_SHARE_FORMATS_H

#include "app/state/state.h"

enum { SHARED_MOST_BYTES = 16 << 20, BALLOT_MOST_BYTES = 200 };

/* The seconds without a word after which a teacher is taken to have gone. */
#define TEACHER_SILENCE 3.5

/* One list of a file's fields serves both ways: a stream writes if it has an `out`, and otherwise
 * reads. What it reads may be anything. */
typedef struct {
    Buffer *out;
    const char *at;
    bool is_damaged;
} Stream;

/* Writes the value, or returns the one that it reads. */
double stream_number(Stream *stream, double value, double least, double most);
/* It may be NAN. */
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

static inline Span span_of_buffer(const Buffer *buffer)
{
    return (Span){buffer_text(buffer), buffer->length};
}

typedef enum { SHARED_SOUND, SHARED_DAMAGED, SHARED_OLDER, SHARED_NEWER } SharedStatus;

/* The parts of the shared file that follow its state. */
typedef struct {
    Span truths;   /* of the guess, if any, of each step that has been revealed */
    Span receipts; /* for each of the last polls: its number, its count, and each ballot's time */
    Span edits, overrides, scene;
} SharedParts;

/* The file is these two in turn. */
void shared_write_state(SharedState state, Buffer *out);
void shared_write_parts(SharedParts parts, Buffer *out);
SharedStatus shared_read(const Buffer *text, SharedState *state, SharedParts *parts);

/* The account is no part of the text, since it is the file's owner. */
void stream_ballot(Stream *stream, uint64_t *poll, Ballot *ballot);

#endif
