/* Reads scene text, one statement a line. */
#ifndef SCENE_STATEMENTS_H
#define SCENE_STATEMENTS_H

#include "scene/fields.h"

/* One bit for each Setting. */
typedef uint32_t SettingSet;

/* Added to a label's line when it counts the --set statements. */
#define OVERRIDE_LINE ((uint32_t)1 << 31)

/* Reads from the cursor to the end of its text. Overrides may replace what is already set. Returns
 * the settings that it names. */
SettingSet statements_read(Cursor cursor, Scene *scene);

#endif
