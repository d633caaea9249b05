/* Remembers a place in the history, and goes back to it. */
#ifndef APP_HISTORY_BOOKMARK_H
#define APP_HISTORY_BOOKMARK_H

#include "app/history/player.h"

/* A time, with the edits that led to it and any impacts on the card. */
typedef struct {
    EditList edits;
    ImpactList impacts;
    size_t impact_index, wanted_ball;
    double time;
} Bookmark;

/* False when memory runs out. Free it either way. */
bool player_mark(const Player *player, Bookmark *bookmark);
bool player_return(Player *player, const Bookmark *bookmark, Report *report);
void bookmark_free(Bookmark *bookmark);

#endif
