/* What a watcher knows of the teacher. */
#ifndef APP_STATE_FOLLOWING_H
#define APP_STATE_FOLLOWING_H

#include "app/state/polls.h"
#include "app/state/showing.h"

/* All that a teacher shares but the scene and its edits. */
typedef struct {
    double stamp; /* when it was taken, by the calendar's clock */
    double time, stop_at;
    int speed;
    bool is_playing, has_ended, is_busy;
    size_t step, selected, slider;
    size_t impact, impact_ball; /* on the card, and that was asked for: from 1, or 0 for none */
    uint64_t lesson;            /* tells one lesson's steps from another's */
    uint64_t scene;             /* stays the same while its steps are revealed */
    uint64_t first_poll;        /* tells one class from another */
    uint64_t poll;              /* of this step, or 0 */
    bool is_collecting;         /* answers to that */
    bool account_is_shared;
    size_t answered;
    Results results; /* empty unless they are on show */
    View view;
    Showing showing;
    Line source;
} SharedState;

typedef enum {
    TEACHER_AWAITED,
    TEACHER_PRESENT,
    TEACHER_SILENT,
    TEACHER_GONE,
    TEACHER_UNREADABLE
} Presence;

typedef enum { ANSWER_NONE, ANSWER_UNCOUNTED, ANSWER_COUNTED, ANSWER_LATE } AnswerStatus;

/* The last answer that the student gave to a poll. */
typedef struct {
    uint64_t poll;
    Ballot ballot; /* its time is 0 until it is sent */
    AnswerStatus status;
    const char *news; /* what the student was last told of it, or NULL */
} Answer;

/* How a watcher stands with the teacher. */
typedef struct {
    SharedState shared;
    Buffer scene, edits;       /* as last loaded, to be compared with the next */
    uint64_t lesson, scene_id; /* likewise */
    Answer answer;
    Presence presence;
    Line trouble;    /* why the teacher is unreadable */
    bool is_alone;   /* the student has taken over */
    bool needs_file; /* again, even if it has not changed */
    bool is_stuck;   /* short of the teacher's time, which it cannot reach */
    bool has_sought; /* the impact on the teacher's card */
} Following;

#endif
