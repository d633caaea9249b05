/* Scenes of the kinds that are hard for an engine, at any size. Each appends its text. */
#ifndef SUPPORT_HARD_SCENES_H
#define SUPPORT_HARD_SCENES_H

#include "base/text.h"

typedef void HardScene(Buffer *text, int size);

/* Of so many balls. A column stands at rest, and a dropped one starts with gaps. */
HardScene hard_column, hard_dropped_column, hard_silo, hard_train, hard_pushed_row, hard_cloud;
/* Of so many segments. */
HardScene hard_dome, hard_bowl, hard_stacked_walls;
/* With a mass of ten to that power, or a radius of its inverse. */
HardScene hard_heavy_on_stack, hard_boulder, hard_speck;
/* So many of each, apart or mingled. */
HardScene hard_sizes_apart, hard_sizes_mingled;

#endif
