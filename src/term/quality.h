/* Decides how much detail and colour a link can afford. They go before the frame rate does. */
#ifndef TERM_QUALITY_H
#define TERM_QUALITY_H

#include <stdbool.h>

typedef enum { QUALITY_FULL, QUALITY_ASCII, QUALITY_PLAIN_ASCII } QualityLevel;

typedef struct {
    bool has_detail, has_colour; /* to give up */
    double wanted_fps;
    QualityLevel level;
    double frame_bytes; /* a running mean at this level */
    int frames;         /* at this level */
    double changed_at;
    double roomy_since; /* the level above would have fitted ever since then */
    double patience;    /* how long that must last; it doubles when a rise does not hold */
    bool has_just_risen;
} Quality;

void quality_init(Quality *quality, double fps, bool has_detail, bool has_colour);

/* Reports a whole frame of moving picture, and the link's bytes a second. */
void quality_observe(Quality *quality, double now, double frame_bytes, double rate);

/* The next frame redraws everything, so it says nothing about the cost of the others. */
void quality_skip_frame(Quality *quality);

#endif
