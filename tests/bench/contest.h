/* Shared by the benchmarks: what a run has cost, and the peer to compare it with. */
#ifndef BENCH_CONTEST_H
#define BENCH_CONTEST_H

#include "scene/model/model.h"

#include <sys/resource.h>
#include <time.h>

static inline double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static inline double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

/* Runs a scene that is balls in one box, from the state in `balls`, and leaves the last state
 * there. Returns the CPU seconds that the steps took. */
double chipmunk_run(const Scene *scene, CaromBall *balls, double duration);

#endif
