/* The two clocks, in seconds. */
#ifndef TERM_CLOCK_H
#define TERM_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline double clock_read(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* For intervals, since it never jumps. */
static inline double clock_now(void)
{
    return clock_read(CLOCK_MONOTONIC);
}

/* For comparing times between processes. */
static inline double clock_calendar(void)
{
    return clock_read(CLOCK_REALTIME);
}

/* The calendar in microseconds, which makes a number that no earlier session had. */
static inline uint64_t clock_microseconds(void)
{
    return (uint64_t)(1e6 * clock_calendar());
}

#endif
