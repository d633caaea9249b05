/* What a plot statement asks for. */
#ifndef SCENE_EXPRESSIONS_CURVES_H
#define SCENE_EXPRESSIONS_CURVES_H

#include "scene/expressions/typed.h"

enum { MOST_CURVES = 4 };

typedef struct {
    size_t count;
    bool is_against; /* one more expression follows the curves, and takes the place of time */
    Expression expressions[MOST_CURVES + 1];
    Line labels[MOST_CURVES + 1]; /* as given with `as`, or as typed */
    bool is_labelled[MOST_CURVES + 1];

    /* A sweep has a point for each run of the scene, and is against a parameter. */
    bool is_sweep;
    size_t parameter;
    Line texts[MOST_CURVES]; /* of the curves, which each run reads afresh */
    Line ending;             /* the condition that ends a run */
} Curves;

bool curves_parse(Cursor *cursor, Curves *curves);

/* Reads text in double quotes, in which a # is no comment. */
bool parse_quoted(Cursor *cursor, Span *text);

#endif
