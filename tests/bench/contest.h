/* Shared by the benchmarks: what a run has cost, and the peer to compare it with. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include <carom/world.h>

#include <sys/resource.h>
#include <time.h>

static inline double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static inline double children_cpu_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static inline double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

/* A smooth box with one corner at the origin. */
typedef struct {
    CaromVec2 corner, gravity;
    double restitution;
} PeerBox;

#ifdef __cplusplus
extern "C" {
#endif

/* Runs the balls in the peer, and leaves their last state in `balls`. Returns the CPU seconds that
 * the steps took. */
double peer_run(PeerBox box, CaromBall *balls, size_t count, double duration);

#ifdef __cplusplus
}
#endif

#endif
