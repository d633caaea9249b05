/* Checks the arithmetic in a lesson's working, as a student with a calculator would. */
#ifndef SUPPORT_WORKING_H
#define SUPPORT_WORKING_H

#include "base/text.h"

typedef struct {
    double values[64];
    size_t count;
    double tolerance; /* a share */
} Figures;

/* Whether each chain of equals signs in the text joins equal numbers. Words and symbols between the
 * signs are passed over. Adds the numbers that it could work out to `figures`. */
bool working_holds(const char *text, Figures *figures);

bool figures_have(const Figures *figures, double value);

#endif
