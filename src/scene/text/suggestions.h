/* The words that could have stood where an unknown one was typed. */
#ifndef SCENE_TEXT_SUGGESTIONS_H
#define SCENE_TEXT_SUGGESTIONS_H

#include "scene/text/cursor.h"

/* Start with only `spelling.typed` set. */
typedef struct {
    Spelling spelling;
    Line list;
} Suggestions;

/* Offers a word, which wins if what was typed is another name that people have for it. */
void suggest(Suggestions *suggestions, const char *word);
/* Each format takes what was typed, and then the nearest word, or else the whole list. */
bool suggestions_report(const Cursor *at, const Suggestions *suggestions, const char *if_near,
                        const char *otherwise);

#endif
