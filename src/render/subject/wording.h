/* How things, times and angles are named on the screen. */
#ifndef RENDER_SUBJECT_WORDING_H
#define RENDER_SUBJECT_WORDING_H

#include "base/line.h"
#include "render/screen/screen.h"
#include "scene/data/scene.h"

/* Its name, or else "ball 3", "wall 2" or "peg 1". */
Line name_of(const Scene *scene, CaromKind kind, size_t index);
/* A ball's name, or else its bare number. */
Line short_name_of(const Scene *scene, size_t ball);
Colour ball_colour(const SceneBall *ball, size_t index);

/* A direction, in degrees. */
Line angle_text(const Screen *screen, double angle);

/* Like "1.250", with as many decimals as it takes to tell frames apart. */
Line time_text(double time, double dt);

/* Like "Kinetic energy". */
Line quantity_words(Quantity quantity);

#endif
