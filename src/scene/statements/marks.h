/* The mark statement: lines, angles and words that are drawn, and have no physics. */
#ifndef SCENE_STATEMENTS_MARKS_H
#define SCENE_STATEMENTS_MARKS_H

#include "scene/model/model.h"

enum { MOST_MARK_POINTS = 32 };

typedef struct {
    Vec at[MOST_MARK_POINTS];           /* NAN where a point has no value at present */
    Reference owners[MOST_MARK_POINTS]; /* of those that are given by name */
    size_t count;
} MarkPoints;

/* The first reads its kind and its points, and the second what follows its options. */
bool mark_read_points(Cursor *cursor, Spot keyword, Scene *scene, SceneMark *mark);
void mark_read_text(Cursor *cursor, Spot keyword, Scene *scene, SceneMark *mark);

MarkPoints mark_points(const Model *model, const SceneMark *mark);

/* Reads the name of a ball, a fill, a wall, `centre`, or `ground`, which gives THE_SCENE. */
bool frame_read(Cursor *cursor, Reference *owner);

#endif
