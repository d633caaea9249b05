/* A bounding volume hierarchy over the fixtures, for where there are too many to list. Its volumes
 * are capsules, which hug a finely divided curve far more closely than boxes would. */
#ifndef PHYSICS_BROADPHASE_FIXTURE_TREE_H
#define PHYSICS_BROADPHASE_FIXTURE_TREE_H

#include "physics/core/space.h"

typedef struct {
    Vec start, end;
    double radius;
    uint32_t first, count; /* of its fixtures, in the order that building sorts them into */
    uint32_t children;     /* the first of two */
    Id fixture;            /* of a leaf; otherwise NO_ID */
} TreeNode;

typedef struct {
    double key;
    Id id;
} SortEntry;

/* By key, and then by id. */
void sort_entries(SortEntry *entries, size_t count);

typedef ARRAY(TreeNode) FixtureTree;

/* A search for what a ball might touch. Start it with `tree`, `motion` and `reach`, and depth 1. */
typedef struct {
    const FixtureTree *tree;
    Motion motion;
    double reach;
    double spread; /* of its acceleration, if it is on a path */
    size_t depth;
    struct {
        uint32_t node;
        double wait;
    } stack[24];
} TreeSearch;

/* Does nothing if it is built already. */
void fixture_tree_build(FixtureTree *tree, Space *space);

/* The next fixture that the ball might come within reach of in so long, roughly the soonest first;
 * NO_ID when there are no more. The horizon may shrink from call to call. */
Id fixture_tree_next(TreeSearch *search, double horizon);

/* Removes each fixture that lies wholly on earlier ones with the same surface. No ball could ever
 * be said to strike it. */
void redundant_fixtures_remove(Space *space);

#endif
