/* A statement, as the reader leaves it: what it says, with its expressions compiled, its names
 * looked up, and the place of each in its line. Nothing reads its text again. */
#ifndef SCENE_DATA_STATEMENT_H
#define SCENE_DATA_STATEMENT_H

#include "scene/data/names.h"
#include "scene/data/options.h"

#define KEYWORD_LIST(ROW)                                                                          \
    ROW(KEYWORD_UNKNOWN, NULL)                                                                     \
    ROW(KEYWORD_OBJECT, NULL)                                                                      \
    ROW(KEYWORD_SETTING, NULL)                                                                     \
    ROW(KEYWORD_LET, "let")                                                                        \
    ROW(KEYWORD_AT, "at")                                                                          \
    ROW(KEYWORD_WHEN, "when")                                                                      \
    ROW(KEYWORD_WHENEVER, "whenever")                                                              \
    ROW(KEYWORD_FOR, "for")                                                                        \
    ROW(KEYWORD_CHANGE, "change")                                                                  \
    ROW(KEYWORD_REMOVE, "remove")                                                                  \
    ROW(KEYWORD_RESUME, "resume")                                                                  \
    ROW(KEYWORD_DATA, "data") /* these four are about measurements */                              \
    ROW(KEYWORD_ROW, "row")                                                                        \
    ROW(KEYWORD_MATCH, "match")                                                                    \
    ROW(KEYWORD_KEEP, "keep")                                                                      \
    ROW(KEYWORD_STEP, "step") /* from here on they are the lines of a lesson */                    \
    ROW(KEYWORD_DO, "do")                                                                          \
    ROW(KEYWORD_WHY, "why")                                                                        \
    ROW(KEYWORD_CHOICE, "choice")                                                                  \
    ROW(KEYWORD_RIGHT, "right")                                                                    \
    ROW(KEYWORD_GUESS, "guess")                                                                    \
    ROW(KEYWORD_GOAL, "goal")

typedef enum { KEYWORD_LIST(AS_ENUMERATOR) KEYWORD_COUNT } KeywordType;

typedef struct {
    KeywordType type;
    ObjectKind object; /* that it adds, changes or removes */
    Setting setting;
} Keyword;

/* For the types that have one word; otherwise NULL. */
extern const char *const KEYWORD_NAMES[KEYWORD_COUNT];

/* A point, an end of a link, the value of an option, or an expression. */
typedef struct {
    const Option *option; /* or NULL */
    Span text;
    Range parts[2]; /* the terms of a number, or of x and y; none if it is a constant */
    union {
        double number;
        Vec point;
        Rect view;
        uint32_t choice; /* or a colour, a string or a ShowSet */
        Plot plot;
        Reference object;
    };
    bool is_name; /* a point that is given as an object */
    InferredDimension kind;
    Unit unit;
} Value;

enum { MOST_CURVES = 4 };

/* What a plot statement asks for. */
typedef struct Curves {
    size_t count;
    bool is_against; /* one more expression follows the curves, and takes the place of time */
    Expression expressions[MOST_CURVES + 1];
    Line labels[MOST_CURVES + 1]; /* as given with `as`, or as typed */
    bool is_labelled[MOST_CURVES + 1];

    /* A sweep has a point for each run of the scene, and is against a parameter. */
    bool is_sweep;
    size_t parameter;
    Line texts[MOST_CURVES]; /* of the curves, which each run reads with its own parameters */
    Line ending;             /* the condition that ends a run */
} Curves;

/* What a `do` line does. DO_OTHER is a statement, or one of the player's actions. */
typedef enum { DO_OTHER, DO_SHOW, DO_HIDE, DO_GO_TO, DO_PLAY_UNTIL, DO_PLAY } DoKind;

typedef struct Statement {
    Buffer line; /* a copy, which every Span here points into */
    Spot spot;   /* at the keyword */
    Span whole;  /* without its comment */
    Keyword keyword;

    KeywordType timing; /* KEYWORD_AT, KEYWORD_WHEN or KEYWORD_WHENEVER, if one comes first */
    double time;
    bool waits;           /* for everything else at its time to happen first */
    bool is_timed;        /* or typed in the player; otherwise it can read only where balls start */
    bool reads_present;   /* it has quantities that are read as it acts */
    Condition *condition; /* of an event, a goal, a `do`, a match or `keep`; or NULL */

    Reference target; /* of change or remove */
    MarkKind mark;
    DoKind action;
    size_t parameter; /* that a let or a match sets: its index plus one */
    Curves *curves;
    Span text; /* for people, a file's name, a row, or what follows `do` */

    /* Its points or expressions come first, then its options, and then the braces in its text. */
    ARRAY(Value) values;
    size_t point_count;
    ARRAY(Term) terms;
    Mentions mentions;         /* in the order of the line */
    size_t condition_mentions; /* how many of those are in an event's condition */
} Statement;

/* Empties it, but keeps its memory for the next. */
void statement_clear(Statement *statement);
void statement_free(Statement *statement);

static inline bool keyword_is_of_lesson(Keyword keyword)
{
    return keyword.type >= KEYWORD_STEP;
}

static inline bool statement_sets(const Statement *statement, Setting setting)
{
    return statement->keyword.type == KEYWORD_SETTING && statement->keyword.setting == setting;
}

static inline bool statement_adds(const Statement *statement, ObjectKind kind)
{
    return statement->keyword.type == KEYWORD_OBJECT && statement->keyword.object == kind;
}

/* Whether it may follow `at T`. */
bool keyword_can_be_timed(Keyword keyword);

static inline Spot statement_spot(const Statement *statement, const char *at)
{
    Spot spot = statement->spot;
    spot.at = at;
    return spot;
}

/* For a label. */
static inline uint32_t line_of_spot(Spot spot)
{
    return spot.line + (spot.in_override ? OVERRIDE_LINE : 0);
}

static inline Spot spot_of_line(uint32_t line)
{
    return (Spot){line % OVERRIDE_LINE, .in_override = line >= OVERRIDE_LINE};
}

/* The value of the option with this name, or NULL. */
const Value *statement_option(const Statement *statement, const char *name);

/* The first of the braces in its text, which are the last of its values. */
const Value *statement_braces(const Statement *statement);

/* A number has only part 0, and a point has x and y. */
void statement_part(const Statement *statement, const Value *value, size_t part, Expression *out);

static inline Expression statement_expression(const Statement *statement, const Value *value)
{
    Expression expression;
    statement_part(statement, value, 0, &expression);
    return expression;
}

/* The object whose place a point is; or else THE_SCENE. */
Reference statement_owner(const Statement *statement, const Value *point);

/* Whether its names from the `first` on each stand for one object of the scene. If not, and there
 * is a report, it says why. */
bool statement_check_names(const Statement *statement, size_t first, const Scene *scene,
                           Report *report);

#endif
