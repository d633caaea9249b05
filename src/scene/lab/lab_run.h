/* Works out the model's value for each measurement, a slice at a time. One run of the scene serves
 * all the rows, unless each sets a parameter or ends in its own way. */
#ifndef SCENE_LAB_LAB_RUN_H
#define SCENE_LAB_LAB_RUN_H

#include "scene/lab/lab.h"
#include "scene/questions/trial.h"

/* Every `stride`th of the first `count` rows. */
typedef struct {
    size_t count, stride;
    bool wants_curves;
} RowChoice;

/* A zeroed one may be begun or freed. */
typedef struct {
    Lab *lab;
    const Experiment *experiment;
    Values values;
    RowChoice choice;
    double work, most_work;

    Model start; /* of the run in hand */
    MatchRules *rules;
    Search search;
    bool is_under_way, is_searching;
    ARRAY(DataRow) order; /* each row's time, and its index among the lab's rows */
    size_t done;          /* of those */
    size_t curve_done;    /* of the points of the curves */
    size_t match;         /* that is in hand, for a row with runs of its own */

    /* The first point that the model gives no value for. */
    size_t missing_row, missing_match; /* the first is SIZE_MAX if there is none */
    Line fault;                        /* why the scene cannot be run, or nothing */
    Line approximation;                /* as model_approximation gives it */
} LabRun;

/* The experiment has the scene's text, and the values are those of its unknowns. Both it and the
 * lab must outlast the run. It gives up after `most_work`. */
void lab_run_begin(LabRun *run, Lab *lab, const Experiment *experiment, Values values,
                   RowChoice choice, double most_work);
/* Fills in the lab's points. TRIAL_FAILED comes with a `fault`. */
TrialStatus lab_run_work(LabRun *run, uint64_t budget);
void lab_run_free(LabRun *run);

static inline RowChoice lab_all_rows(const Lab *lab, bool wants_curves)
{
    return (RowChoice){lab->measurements.rows.count, 1, wants_curves};
}

#endif
