/* Writes seeded random scenes, at any scale and with any gravity and surfaces. */
#ifndef SUPPORT_SCENE_MAKER_H
#define SUPPORT_SCENE_MAKER_H

#include "base/text.h"

typedef enum {
    MAKE_MIXED,     /* any sizes, masses, speeds and wall angles */
    MAKE_DEEP,      /* a narrow silo, or a column */
    MAKE_OPEN,      /* the only kind whose first wall does not enclose the balls */
    MAKE_CURVED,    /* walls of many short segments */
    MAKE_EXTREME,   /* specks and boulders */
    MAKE_SYMMETRIC, /* a touching group, struck from both sides at once */
    MAKE_MECHANISM, /* every kind of force, link and wall, with a few balls or a heap */
    MAKE_IDEAL,     /* the same, with levers, heavy rods, point particles and light balls */
    MAKE_COUNT,
} SceneKind;

/* Returns how long to run it for. */
double make_scene(SceneKind kind, uint64_t seed, Buffer *text);

#endif
