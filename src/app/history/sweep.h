/* The runs behind a graph: those of a plot against a parameter, and those that compare the scene
 * with its measurements. They are done between frames. */
#ifndef APP_HISTORY_SWEEP_H
#define APP_HISTORY_SWEEP_H

#include "app/history/timeline.h"
#include "scene/lab/fit.h"
#include "scene/lab/source.h"
#include "scene/questions/question.h"

typedef struct {
    DataTable table;
    bool has_table; /* it has been read, or has failed to be, since the scene was opened */
    Lab lab;
    Experiment experiment;
    LabRun run;
    bool is_busy;
    size_t edits_version; /* when it was last looked at */
    Fit *fit;             /* that is under way, or NULL */
} LabWork;

typedef struct {
    Question question;
    bool is_busy;
    size_t edits_version; /* when it was last looked at */
    Buffer source;        /* all that its results depend on */
    LabWork lab;
} Sweep;

static inline const Measurements *sweep_measurements(const Sweep *sweep)
{
    return &sweep->lab.lab.measurements;
}

/* Starts afresh if the scene has changed, and does a slice. Returns whether there is more. */
bool sweep_work(Sweep *sweep, Timeline *timeline);
void sweep_free(Sweep *sweep);

/* Appends the scene as it stands, edits included, to an experiment. */
bool sweep_write_scene(Timeline *timeline, Experiment *experiment, Report *report);

/* Finds the measurements again if the scene has changed. Reports what is wrong with them. */
void lab_work_refresh(LabWork *work, Timeline *timeline, TableFiles files, Report *report);
/* Does a slice of the comparison. TRIAL_DONE if there is none to do. */
TrialStatus lab_work_compare(LabWork *work);
void lab_work_end_fit(LabWork *work);

#endif
