/* Moves through a timeline: playing, stepping, jumping, and searching for impacts. Nothing here
 * takes long. A request only sets a goal, and player_work approaches it in slices. */
#ifndef APP_HISTORY_PLAYER_H
#define APP_HISTORY_PLAYER_H

#include "app/history/timeline.h"
#include "scene/run/search.h"

typedef enum { SEEK_NONE, SEEK_JUMP, SEEK_NEXT_IMPACT, SEEK_PREVIOUS_IMPACT, SEEK_CONDITION } Seek;

/* Why the player did not reach a goal. */
typedef enum { FAILURE_NONE, FAILURE_NO_IMPACT, FAILURE_NEVER_TRUE, FAILURE_STUCK } Failure;

typedef ARRAY(CaromImpact) ImpactList;

/* A time to come back to, with any impact whose card is shown there. */
typedef struct {
    double time;
    size_t impact; /* among those of the instant, from 1; or 0 for no card */
    size_t ball;   /* the number of the ball whose impacts count, or 0 for all */
} Bookmark;

enum { PLAYER_MOST_SPEED = 9 }; /* steps of 1, 2, 5 either side of normal: 1/1000 to 1000 */

typedef struct {
    Timeline timeline;
    Model shown;
    double goal;       /* that `shown` is playing or stepping toward */
    bool is_pending;   /* it has not reached that goal yet */
    bool is_replaying; /* from the start to the time shown, before any seek */
    bool paused;
    double stop_at; /* the time at which playing pauses by itself, or INFINITY */
    int speed;
    double speed_achieved; /* the recent share of the speed asked for that was achieved */
    double requested;      /* the scene time that the last frame was to cover */

    /* Frames are counted from one time, so that a step back exactly undoes a step forward. */
    double step_origin, steps;

    /* A seek runs on a copy, so that the picture holds still and an interruption is free. */
    Seek seek;
    Model seeker;
    double seek_from, seek_goal;
    bool seeks_from_start;
    bool is_announced; /* a seek in a huge world waits until its message has been drawn */
    Bookmark wanted;   /* the impact to find; its time is -INFINITY if any will do */
    ImpactList found;
    Search search;
    bool plays_to_found; /* play to where the condition holds, instead of jumping */

    ImpactList impacts; /* at the instant shown, if an impact was asked for */
    size_t impact_index;
    Failure failure; /* for the app to announce and clear */
    Line failure_message;
} Player;

/* Takes the model over. */
void player_init(Player *player, Model *model, const Framing *framing, size_t history_bytes);
void player_free(Player *player);

/* The scene's seconds that pass in a real one, at normal speed. */
static inline double player_playback(const Player *player)
{
    return trace_playback(&player->timeline.trace, &player->shown.scene);
}

/* The same at the present speed. */
double player_rate(const Player *player);
/* The length of a frame, for stepping by key. */
double player_frame(const Player *player);
/* The time that is shown, or will be once a replay has caught up. */
double player_present_time(const Player *player);
/* How far a seek has got. */
double player_seek_time(const Player *player);

void player_pause(Player *player, bool paused);
/* Cancels any seek, and stays at the moment shown. */
void player_interrupt(Player *player);
/* While playing: moves the goal on by so much real time. What was not reached is given up. */
void player_pass_time(Player *player, double seconds);
/* Pauses, and goes 1 or -1 frames. False at the start. */
bool player_step(Player *player, int direction);
/* Advances the shown model itself, to a later time. A jump advances a copy, to any time. */
void player_run_to(Player *player, double time);
void player_jump(Player *player, double time);
/* Replays from the start to record the trace again, if that is quick and interrupts nothing. */
void player_rebuild_trace(Player *player);
Bookmark player_bookmark(const Player *player);
/* Jumps to the bookmark, and pauses. */
void player_go_to(Player *player, Bookmark bookmark);
/* Seeks the next or the previous impact of the ball with this number, or with 0 of any ball. */
void player_find_impact(Player *player, int direction, size_t ball);
/* Plays on to a time, and pauses there. */
void player_play_until(Player *player, double time);
/* Plays or jumps to where the condition next comes true, and pauses there. */
void player_find_condition(Player *player, const Condition *condition, bool plays);

/* Does a slice of work, and returns whether there is more. */
bool player_work(Player *player);

/* These change the edits, pause, and return to the time shown. Dropping an earlier timed edit
 * returns to the time of that edit instead. */
bool player_edit(Player *player, Edit edit, Report *report);
bool player_set_edits(Player *player, const EditList *edits, Report *report);

/* The index of the ball with this number, or NO_BALL if it is not there at present. */
size_t ball_index(const Scene *scene, size_t number);

#endif
