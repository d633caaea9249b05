/* What a scene says about its measurements: which rows count, and what each is compared with. */
#ifndef SCENE_LAB_LAB_H
#define SCENE_LAB_LAB_H

#include "scene/lab/points.h"
#include "scene/lab/table.h"
#include "scene/model/script.h"

/* A `match` statement. An expression that it doesn't have has no terms. */
typedef struct {
    const Statement *statement;
    Expression model, measured, error, until;
    bool is_angle; /* the model's side is an angle, or a sum of angles */
} MatchRule;

/* The `match` statements of one reading of the scene, in which the parameters have their values. */
typedef struct {
    MatchRule comparisons[MOST_MATCHES];
    MatchRule settings[MOST_MATCHES]; /* of a parameter for each row */
    size_t comparison_count, setting_count;
    MatchRule time; /* whose statement is NULL if there is none */
} MatchRules;

/* Where a column that the scene names is in the table, and how to bring it to the scene's units. */
typedef struct {
    size_t index;
    double factor, offset;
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
/* False, having reported why, if they contradict each other or are too many. */
bool lab_rules(const Script *script, MatchRules *rules, Report *report);

/* An expression in columns and t, for a row of the table. NAN if it needs a cell that is a gap. */
double lab_value(const Lab *lab, const Expression *expression, size_t row, double time);
double lab_time(const Lab *lab, const MatchRules *rules, size_t row);

#endif
