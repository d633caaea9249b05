/* Finds the parameters that fit a scene to its measurements, a slice at a time. */
#ifndef SCENE_LAB_FIT_H
#define SCENE_LAB_FIT_H

#include "scene/lab/lab.h"

/* A zeroed one may be freed. It must not be moved once it has begun. */
typedef struct {
    Experiment experiment; /* the scene's text, and the parameters to fit */
    Lab lab;
    LabRun run;
    bool is_running;
    size_t runs;
    double most_work; /* for one run */

    LeastSquares solver;
    ARRAY(double) residuals;
    double weights[MOST_MATCHES]; /* of the matches that give no error */
    RowChoice choice;
    size_t attempt; /* at finding the deepest minimum; past the last, it refines the best */
    size_t checked_steps;
    double checked_cost; /* of the attempt, after those */
    size_t reweightings;
    double least_cost;

    Values values, errors;
    Line remarks[1 + MOST_UNKNOWNS + MOST_MATCHES]; /* warnings; or after a failure, why */
    size_t remark_count;
} Fit;

/* Call it once the experiment has been filled in. The table must outlast the fit. */
bool fit_begin(Fit *fit, const Script *script, const DataTable *table, Report *report);
WorkStatus fit_work(Fit *fit, uint64_t budget);
void fit_free(Fit *fit);

/* Like "g = 9.07 ± 0.12 m/s²; u = 3.1 ± 0.2", in the units that the scene's parameters have. */
Line fit_result(const Fit *fit, const Scene *scene);

#endif
