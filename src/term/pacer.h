/* Keeps frames from queueing up in a slow link.
 *
 * sshd will buffer a megabyte, and nothing local reveals it. So each piece of output ends by asking
 * the terminal where its cursor is, and the replies show what has arrived and how fast. A terminal
 * that does not reply gets a budget of bytes instead. Times are passed in, and are never negative.
 */
#ifndef TERM_PACER_H
#define TERM_PACER_H

#include <stdbool.h>
#include <stddef.h>

enum { PACER_MOST_IN_FLIGHT = 128 };

typedef struct {
    double time;
    double bytes;
} Packet;

/* The first reply may have queued behind other output, such as a login message, which would inflate
 * the round trip for good. So once a link proves slow it is left to drain, and is timed again. */
typedef enum { RETIMING_NOT_NEEDED, RETIMING_DUE, RETIMING_ASKED, RETIMING_DONE } Retiming;

/* Start with only the first three set. Rates are in bytes a second. */
typedef struct {
    double limit;    /* never exceeded; INFINITY if there is none */
    double fallback; /* for a terminal that does not reply */
    bool can_ask;

    Packet packets[PACER_MOST_IN_FLIGHT]; /* a ring, by the number of each one's query */
    size_t asked, answered;               /* queries so far */
    size_t probes, probe_covers; /* that are unanswered, and the queries that went before them */
    double probed_at;
    bool has_replied;
    bool has_given_up; /* on the replies that are owed, which may still come */
    Retiming retiming;
    double round_trip;    /* the least seen */
    double last_reply;    /* its time */
    double delivered;     /* bytes, since the start */
    double carried, busy; /* recent bytes delivered, and the seconds that the link spent on them */
    double link_free;     /* when all that was sent will have gone, as measured */
    double budget_free;   /* and by the budget */
} Pacer;

/* Whether output should end with a query. */
bool pacer_asks(const Pacer *pacer);

/* Whether a query should go now, with nothing else. */
bool pacer_wants_lone_query(const Pacer *pacer);

void pacer_sent(Pacer *pacer, double now, size_t bytes);
void pacer_replied(Pacer *pacer, double now);

/* A late reply may be queued or lost. A probe, which is a query of another kind, tells which: once
 * it is back, no earlier reply is still to come. pacer_probe_at gives when one should go, or
 * INFINITY. */
double pacer_probe_at(const Pacer *pacer);
void pacer_probed(Pacer *pacer, double now);
void pacer_probe_returned(Pacer *pacer, double now);

/* The time from which more may be sent, unless a reply comes first. */
double pacer_ready_at(Pacer *pacer, double now);

/* The best guess at what the link carries. */
double pacer_rate(const Pacer *pacer);

/* The size for the next piece of a screen, so that the answer to a key can follow it soon. */
size_t pacer_packet_bytes(const Pacer *pacer);

/* Replies that have been asked for and have not come. */
static inline size_t pacer_owed(const Pacer *pacer)
{
    return pacer->asked - pacer->answered;
}

typedef enum { QUALITY_FULL, QUALITY_ASCII, QUALITY_PLAIN_ASCII } QualityLevel;

/* Start with only the first three set. */
typedef struct {
    double fps;                  /* that the user asked for */
    bool has_detail, has_colour; /* to give up */

    QualityLevel level;
    double frame_bytes; /* a running mean at this level */
    int frames;         /* since the last full redraw */
    double changed_at;
    double lacked_room_at; /* when the level above would last not have fitted */
    int failed_rises;      /* each doubles the wait before the next */
    bool has_just_risen;
} Quality;

/* Reports a whole frame of moving picture, and the link's bytes a second. */
void quality_observe(Quality *quality, double now, double frame_bytes, double rate);

#endif
