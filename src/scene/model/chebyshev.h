/* A polynomial over -1 to 1, as a Chebyshev series. Its last terms show how well it fits. */
#ifndef SCENE_MODEL_CHEBYSHEV_H
#define SCENE_MODEL_CHEBYSHEV_H

#include <stddef.h>

enum { CHEBYSHEV_DEGREE = 16 };

typedef struct {
    double terms[CHEBYSHEV_DEGREE + 2]; /* with room for an integral */
    size_t degree;
} Chebyshev;

/* The places to sample, which rise from -1 at index 0 to 1 at CHEBYSHEV_DEGREE. */
double chebyshev_node(size_t index);
/* Through every `stride`th of the values at the nodes. The stride divides CHEBYSHEV_DEGREE. */
Chebyshev chebyshev_through(const double values[static CHEBYSHEV_DEGREE + 1], size_t stride);

double chebyshev_value(const Chebyshev *series, double x);
/* From -1 to x. */
double chebyshev_integral(const Chebyshev *series, double x);
Chebyshev chebyshev_derivative(const Chebyshev *series);

/* Lists in order where the series turns, leaving out the terms that are no larger than `noise`.
 * Returns how many such places there are. */
size_t chebyshev_turns(const Chebyshev *series, double noise,
                       double turns[static CHEBYSHEV_DEGREE]);

#endif
