/* Seeded small scenes as people type them: round numbers, balls that touch, mirror images, and
 * sometimes links, formulas, charges or a cart. Each can be written in several forms that must move
 * alike. */
#ifndef SUPPORT_TYPED_SCENE_H
#define SUPPORT_TYPED_SCENE_H

#include "base/numeric.h"
#include "base/text.h"

#include <stdint.h>

#define TYPED_SIZE 10.0 /* of the box that holds them */

enum { TYPED_MOST_BALLS = 8 };

typedef struct {
    Vec offset;       /* of everything */
    Vec velocity;     /* of the box, and so of everything */
    double nudge;     /* of gravity and of each velocity, as a share */
    bool is_shuffled; /* its lines */
    bool has_company; /* a heap, a gas and a pendulum, far away */
    bool is_lossless;
    bool is_recoloured, is_reopened; /* on the way, which is left to whoever runs it */
} TypedForm;

typedef struct {
    size_t balls;     /* named b0, b1 and so on */
    bool is_anchored; /* it has a peg, a piston or a fixed point, which cannot move with the box */
} TypedScene;

TypedScene typed_scene_write(uint64_t seed, TypedForm form, Buffer *text);

#endif
