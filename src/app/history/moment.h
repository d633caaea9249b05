/* A moment: the world at one time in its history, with the scene that describes it there. */
#ifndef APP_HISTORY_MOMENT_H
#define APP_HISTORY_MOMENT_H

#include "scene/model.h"

/* A scene that many moments share. */
typedef struct {
    Scene scene;
    size_t users;
} SharedScene;

/* A zeroed moment is empty. */
typedef struct {
    SharedScene *shared;
    CaromWorld *world;
    size_t edits_applied;
    CaromTotals carried; /* the running totals of the worlds before the last edit */
} Moment;

/* Takes the model over, whether or not it succeeds. */
bool moment_from_model(Model *model, Moment *moment);
/* The start of a scene, built afresh. */
bool moment_from_scene(SharedScene *shared, Moment *moment);
bool moment_clone(const Moment *moment, Moment *copy);
/* Leaves it empty. */
void moment_free(Moment *moment);
void shared_scene_release(SharedScene *shared);

static inline double moment_time(const Moment *moment)
{
    return carom_world_time(moment->world);
}

static inline const Scene *moment_scene(const Moment *moment)
{
    return &moment->shared->scene;
}

/* With the loss, wall impulse and impacts counted from the very start. */
CaromTotals moment_totals(const Moment *moment);

#endif
