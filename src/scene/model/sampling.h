/* Follows an expression through a stretch of smooth motion, and gives its true shape as a run of
 * samples: between each and the next it only rises or only falls. Extremes, integrals and the
 * moments of conditions all come from these. */
#ifndef SCENE_MODEL_SAMPLING_H
#define SCENE_MODEL_SAMPLING_H

#include <stdbool.h>
#include <stddef.h>

/* Values that differ by this share of their scale are equal, as far as rounding can tell. */
#define TOUCH 1e-11

typedef struct {
    double value; /* NAN if it has none at present */
    double scale; /* of the numbers that went into it, which bounds its rounding */
    /* The sum of the angles that it read, in degrees, which shows a wrap at 180. NAN if one is
     * that of a vector so short that it could point anywhere. */
    double angles;
} Evaluation;

/* The largest that each quantity in an expression has been, which sets its rounding. */
typedef struct {
    double of[24]; /* the last serves for any more */
    double whole;  /* the least scale of the expression, from before the run was saved */
} Sizes;

typedef enum {
    PART_QUANTITY, /* which is continuous */
    PART_ANGLE,    /* of the vector whose length is the part before */
    PART_ARGUMENT,
    PART_RESULT /* a function of the arguments just before it, which may jump or have no value */
} PartRole;

/* A value on the way to an expression's own. */
typedef struct {
    PartRole role;
    double value, scale;
    double *size; /* of a quantity: its entry in Sizes */
} Subexpression;

enum { MOST_PARTS = 260 };

/* The parts of an expression are the same at any time, and only their values differ. */
typedef struct {
    Subexpression of[MOST_PARTS];
    size_t count;
} Subexpressions;

typedef struct {
    double time;
    Evaluation at;
    double slope;         /* about the size of its rate of change */
    double curvature;     /* its second derivative, at the first sample and the last */
    double elapsed, area; /* the time and the integral since the sample before */
    bool is_jump;         /* it need not join up with the sample before */
} CurvePoint;

/* What the samples are for, which says how small a value may be passed over. */
typedef enum { AIM_SHAPE, AIM_MAXIMUM, AIM_MINIMUM, AIM_SIGN } SamplingAim;

typedef struct {
    /* Also lists the parts, of which the last is the whole. */
    Evaluation (*evaluate)(void *context, double time, Subexpressions *parts);
    void *expression;
    void (*visit)(void *context, const CurvePoint *sample);
    void *visitor;
    size_t most_pieces;
    SamplingAim aim;
} Sampler;

/* The first sample is at the start and the last at the end, which may be the same time. Returns
 * false, having stopped short, if the stretch has to be cut into too many pieces. */
bool sample_stretch(const Sampler *sampler, double start, double end);

/* A value this near to zero is zero, as far as rounding can tell. */
double sample_tolerance(const CurvePoint *sample);

/* Whether an angle has jumped between 180 and -180 degrees since the sample before. */
bool sample_wraps(const CurvePoint *sample, const CurvePoint *before);

#endif
