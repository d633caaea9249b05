/* What a plot statement asks for. */
#ifndef SCENE_EXPRESSIONS_CURVES_H
#define SCENE_EXPRESSIONS_CURVES_H

#include "scene/expressions/parser.h"

enum { MOST_CURVES = 4 };

typedef struct {
    size_t count;
    bool is_against; /* there are two, and the second takes the place of time */
    Expression expressions[MOST_CURVES];
    Line labels[MOST_CURVES];
} Curves;

bool curves_parse(Cursor *cursor, Curves *curves);

#endif
