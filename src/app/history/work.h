/* Approaches the player's goal, a slice at a time. */
#ifndef APP_HISTORY_WORK_H
#define APP_HISTORY_WORK_H

#include "app/history/player.h"

/* Does a slice of work, and returns whether there is more. */
bool player_work(Player *player);

#endif
