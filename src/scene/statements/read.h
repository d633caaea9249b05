/* The reader: from one line of text to a statement. */
#ifndef SCENE_STATEMENTS_READ_H
#define SCENE_STATEMENTS_READ_H

#include "scene/data/statement.h"

/* Steps past it, and reports nothing. */
Keyword keyword_read(Cursor *cursor);

/* Whether the rest of its line is text, in which a # is no comment. */
bool keyword_takes_text(Keyword keyword);

/* Replaces what `statement` held with the line at the cursor, which must have no `for` left in it.
 * If that is unsound, it reports why, and only the keyword can be relied on. */
bool statement_read(Cursor source, Statement *statement);

/* The same for a line that is typed in the player, which may read the present. */
bool statement_read_typed(const char *text, const Scene *scene, Statement *statement,
                          Report *report);

/* Appends the lines that the one at the cursor stands for, with its `for` and the {...} in its
 * names worked out. False if it stands for itself. After an error it appends nothing. `count` is of
 * the lines that have been made so in the whole scene. */
bool repeats_expand(Cursor line, size_t *count, Buffer *out);

/* No statement starts with a digit, and every particle file does. */
bool particles_recognise(Cursor cursor);
void particles_read(Cursor cursor, Scene *scene);

#endif
