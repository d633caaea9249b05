/* Reads one statement, and does what it says to a scene. */
#ifndef SCENE_STATEMENTS_STATEMENT_H
#define SCENE_STATEMENTS_STATEMENT_H

#include "scene/statements/amend.h"
#include "scene/statements/vocabulary.h"

typedef enum {
    KEYWORD_UNKNOWN,
    KEYWORD_OBJECT,
    KEYWORD_SETTING,
    KEYWORD_LET,
    KEYWORD_AT,
    KEYWORD_WHEN,
    KEYWORD_WHENEVER,
    KEYWORD_FOR,
    KEYWORD_CHANGE,
    KEYWORD_REMOVE,
    KEYWORD_STEP, /* from here on they are in the order of CueKind */
    KEYWORD_DO,
    KEYWORD_WHY,
    KEYWORD_CHOICE,
    KEYWORD_RIGHT,
    KEYWORD_GUESS,
    KEYWORD_GOAL,
    KEYWORD_COUNT
} KeywordType;

/* For the types that have one word; otherwise NULL. */
extern const char *const KEYWORD_NAMES[KEYWORD_COUNT];

typedef struct {
    KeywordType type;
    ObjectKind object;
    Setting setting;
    Spot spot;
} Keyword;

/* Steps past it, and reports nothing. */
Keyword keyword_read(Cursor *cursor);

/* Whether it starts a step, or a line that belongs to one. */
static inline bool keyword_is_cue(Keyword keyword)
{
    return keyword.type >= KEYWORD_STEP;
}

/* Whether it may follow `at T`. */
bool keyword_can_be_timed(Keyword keyword);

/* The cursor is just past the keyword. Those that cannot be timed, apart from settings, are left to
 * whoever reads whole scripts. */
Amendment statement_apply(Keyword keyword, Cursor *cursor, Scene *scene, PlacementList *seats);

/* Whether the rest of its line is text for people, in which a # is no comment. */
bool keyword_takes_text(Keyword keyword);

#endif
