/* The steps of a guided lesson, and the lines that belong to each. */
#ifndef SCENE_MODEL_CUES_H
#define SCENE_MODEL_CUES_H

#include "scene/model/script.h"

enum { MOST_CHOICES = 8, MOST_WHYS = 16 };

/* A step's lines, as indices of cues. Cue 0 is always a step, so elsewhere 0 stands for none. */
typedef struct {
    size_t text, end, why_count;
    size_t choices[MOST_CHOICES], choice_count;
    unsigned right; /* a bit for each choice */
    size_t guess, goal;
} Step;

static inline bool step_asks(const Step *step)
{
    return step->choice_count > 0 || step->guess != 0;
}

/* Steps count from 1. One that the script does not have is empty. */
Step script_step(const Script *script, size_t number);

/* The cursor is just past the keyword. Reports what is wrong. */
void script_add_cue(Script *script, CueKind kind, Cursor cursor);

/* At that cue's text. */
Cursor script_cue(const Script *script, size_t index, const Scene *scene, Report *report);

#endif
