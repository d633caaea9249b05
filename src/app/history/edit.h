/* An edit: a small record of one change, which gives the same result every time it is replayed. */
#ifndef APP_HISTORY_EDIT_H
#define APP_HISTORY_EDIT_H

#include "base/line.h"
#include "scene/model.h"
#include "scene/statements.h"

enum { EDIT_MOST_TEXT = 200 };

typedef enum {
    EDIT_POSITION,
    EDIT_VELOCITY,
    EDIT_MASS,
    EDIT_RADIUS,
    EDIT_DELETE_BALL,
    EDIT_DELETE_WALL,
    EDIT_STATEMENT, /* of the scene format: a setting, or a new object */
} EditKind;

typedef struct {
    EditKind kind;
    bool is_minor; /* nobody would want to be asked about saving it */
    size_t index;  /* of the ball, or of the wall in the scene */
    Vec vector;
    double number;
    char statement[EDIT_MOST_TEXT + 20];
} Edit;

/* The settings that it names. */
SettingSet edit_settings(const Edit *edit);

/* Makes a new model from the present state of an old one, with the edit applied. If the edit is
 * refused, `why` says why and there is nothing to free. */
bool edit_apply(const Edit *edit, const Scene *scene, const CaromWorld *world, Model *edited,
                Line *why);

#endif
