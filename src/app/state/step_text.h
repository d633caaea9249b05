/* What the present step of a lesson says, or else the scene's notes, paragraph by paragraph. */
#ifndef APP_STATE_STEP_TEXT_H
#define APP_STATE_STEP_TEXT_H

#include "app/state/app_state.h"

typedef enum {
    PART_RIGHT, /* the answer, or a goal that has been met */
    PART_WRONG, /* the answer, when the student gave another */
    PART_TEXT,
    PART_NOTE, /* of the scene, before any step */
    PART_WORKING,
    PART_CHOICE,
    PART_CHOSEN,
    PART_ADVICE,
} PartKind;

typedef struct {
    PartKind kind;
    size_t start; /* in the text */
    size_t choice;
    int top, rows; /* where it is drawn */
} StepPart;

typedef struct {
    Buffer text; /* each part ends in a NUL */
    StepPart parts[32];
    size_t count;
    int rows;
    bool is_cut;
    bool is_estimate; /* its braces have no values yet */
} StepText;

/* In columns. */
int part_indent(PartKind kind);

static inline const char *part_text(const StepText *text, const StepPart *part)
{
    return &text->text.bytes[part->start];
}

/* With the values in its braces, and in at most so many rows. While a step's actions run, the step
 * before stays on view. The caller frees the text. */
StepText step_text(const App *app, int width, int most_rows);

/* Appends the same, with a line for each part. */
void step_write_text(const App *app, Buffer *out);

/* The longest text that a step can have, for planning the layout. */
StepText step_text_longest(const App *app, size_t number);
/* The rows that all of a text needs. */
int step_text_rows(const StepText *text, int width);

/* What a step asks to be guessed. It has no terms if the step asks for no guess. */
Expression step_guess(const Script *script, const Step *step);

/* Appends the text of one of a step's lines, with the present values. */
void step_add_line(const App *app, size_t index, Buffer *text);

/* Keeps the present step's text as it reads now, to stay on view while the answer is played. */
void step_remember(App *app);

#endif
