/* The classical method of Runge and Kutta for one ball, as a reference that shares nothing with the
 * engine. */
#ifndef SUPPORT_RUNGE_KUTTA_H
#define SUPPORT_RUNGE_KUTTA_H

#include "base/numeric.h"

typedef struct {
    Vec position, velocity;
} State;

/* Gives the acceleration. */
typedef Vec Law(const void *context, double t, State state);

static inline State state_moved(State state, State rate, double h)
{
    return (State){carom_add_scaled(state.position, rate.position, h),
                   carom_add_scaled(state.velocity, rate.velocity, h)};
}

static inline State runge_kutta_step(Law *law, const void *context, double t, State state, double h)
{
    static const double AHEAD[] = {0, 0.5, 0.5, 1};
    static const double WEIGHT[] = {1, 2, 2, 1};
    State rate = {{0, 0}, {0, 0}};
    State next = state;
    for (int i = 0; i < 4; i++) {
        const State trial = state_moved(state, rate, AHEAD[i] * h);
        rate = (State){trial.velocity, law(context, t + AHEAD[i] * h, trial)};
        next = state_moved(next, rate, WEIGHT[i] * h / 6);
    }
    return next;
}

#endif
