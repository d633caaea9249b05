/* A scene's measurements beside its model: which rows count, and what each is compared with. */
#ifndef SCENE_LAB_LAB_H
#define SCENE_LAB_LAB_H

#include "scene/lab/table.h"
#include "scene/questions/question.h"

enum { MOST_MATCHES = 8 };

/* Values are in the units that the match's own expression gives. */
typedef struct {
    double time;
    double measured; /* NAN for a gap */
    double error;    /* its standard deviation, or NAN if the scene gives none */
    double model;    /* NAN if it has no value, or has not been worked out yet */
} DataPoint;

typedef struct {
    Line label;            /* the model's side, as typed; it is the user's text */
    Expression expression; /* which gives the model's curve; it has no terms if there is no model */
    ARRAY(DataPoint) points; /* one for each of the rows */
    ARRAY(Vec) curve; /* the model against time, where the rows are too few to show its shape */
    double rms;       /* of measured less model; NAN until every row has been worked out */
} MatchedData;

typedef struct {
    double across; /* its time, or its parameter's value */
    size_t index;  /* in the table */
} DataRow;

/* A zeroed one has no matches, and then there is nothing to draw. */
typedef struct {
    MatchedData matches[MOST_MATCHES];
    size_t match_count;
    ARRAY(DataRow) rows; /* those that are kept, in order of `across` */
    Line across_label;   /* such as t; it is the user's text */
    Unit across_unit;
    bool has_run_for_each_row; /* so the model's curve is the line through the points' `model` */
    Line result;               /* of the last fit, like g = 9.07 ± 0.12 m/s², while that holds */
} Measurements;

/* Where a column that the scene names is in the table. The unit's factor brings it to the scene's.
 */
typedef struct {
    size_t index;
    Unit unit;
} ColumnUse;

/* A zeroed lab is empty. */
typedef struct {
    const DataTable *table;
    ARRAY(ColumnUse) columns; /* one for each of the script's */
    ColumnUse time; /* if no match gives the time; its index is SIZE_MAX if there is none */
    Measurements measurements;
} Lab;

/* Finds the columns and the rows, and leaves the model's values to a LabRun. The table must outlast
 * the lab, but the script need not. Free the lab either way. */
bool lab_open(Lab *lab, const Script *script, const DataTable *table, Report *report);
void lab_free(Lab *lab);

/* Whether a match gives this parameter a value for each row. */
bool lab_sets_parameter(const Script *script, const char *name);

/* The `match` statements of one reading of the scene, in which the parameters have their values. */
typedef struct {
    const Statement *comparisons[MOST_MATCHES];
    const Statement *settings[MOST_MATCHES]; /* of a parameter for each row */
    size_t comparison_count, setting_count;
    const Statement *time; /* or NULL */
} Matches;

/* Every `stride`th of the first `count` rows. */
typedef struct {
    size_t count, stride;
    bool wants_curves;
} RowChoice;

static inline RowChoice lab_all_rows(const Lab *lab, bool wants_curves)
{
    return (RowChoice){lab->measurements.rows.count, 1, wants_curves};
}

/* Works out the model's value for each measurement, a slice at a time. One run of the scene serves
 * all the rows, unless each sets a parameter or ends in its own way. A zeroed one may be begun or
 * freed. */
typedef struct {
    Lab *lab;
    const Experiment *experiment;
    Values values;
    RowChoice choice;
    double work, most_work;

    Model start; /* of the run in hand */
    Matches matches;
    Search search;
    ARRAY(DataRow) order; /* times to stop at, with the index of a row or SIZE_MAX for a curve */
    size_t done;          /* of those */
    size_t match;         /* that is in hand, in the next */

    /* The first point that the model gives no value for. */
    size_t missing_row, missing_match; /* the first is SIZE_MAX if there is none */
    Line fault;                        /* why the scene cannot be run, or nothing */
    Line approximation;                /* as model_approximation gives it */
} LabRun;

/* The experiment has the scene's text, and the values are those of its unknowns. Both it and the
 * lab must outlast the run. It fails after `most_work`. */
void lab_run_begin(LabRun *run, Lab *lab, const Experiment *experiment, Values values,
                   RowChoice choice, double most_work);
/* Fills in the lab's points. */
WorkStatus lab_run_work(LabRun *run, uint64_t budget);
void lab_run_free(LabRun *run);

/* Replaces any `data` lines in a scene's text by the lab's rows, so that it needs no file. */
void source_carry_rows(const Lab *lab, Buffer *text);
/* Appends a scene's text with its `row` lines left blank, so that it is quick to read again. */
void source_leave_out_rows(const char *text, Buffer *out);

#endif
