/* The stretch is halved until a Chebyshev series fits each piece to rounding. The series gives the
 * piece's turning points, and its integral by the rule of Clenshaw and Curtis. */
#include "scene/model/survey.h"

#include "base/numeric.h"

#include <float.h>
#include <stddef.h>

/* Every third sample is tried first, and is enough for a parabola. */
enum { DEGREE = 12, COARSE = 3, MOST_HALVINGS = 60, MOST_PIECES = 3000 };

/* As shares of a value's scale. */
static const double FIT = 1e-13;
static const double TOUCH = 1e-11;
static const double CLOCK_ROUNDING = 8 * DBL_EPSILON;

typedef struct {
    double start, end;
    int halvings;
} Stretch;

typedef struct {
    Stretch stretch;
    Evaluation at[DEGREE + 1];
    double terms[DEGREE + 2]; /* of the series, over -1 to 1 */
    double slope, noise;
    size_t missing;
} ChebyshevFit;

double knot_tolerance(const SurveyPoint *point)
{
    return TOUCH * point->at.scale + CLOCK_ROUNDING * fabs(point->time) * point->slope;
}

/* Of so many times 180 / DEGREE degrees. */
static double cosine(size_t steps)
{
    static const double QUARTER[] = {
        1, 0.9659258262890683, 0.8660254037844386, 0.7071067811865476, 0.5, 0.25881904510252074, 0};
    steps %= (size_t)2 * DEGREE;
    steps = steps > DEGREE ? (size_t)2 * DEGREE - steps : steps;
    return 2 * steps <= DEGREE ? QUARTER[steps] : -QUARTER[DEGREE - steps];
}

static double time_at(Stretch stretch, double x)
{
    return x >= 1 ? stretch.end : stretch.start + (stretch.end - stretch.start) * (x + 1) / 2;
}

/* Takes every `stride`th sample. Returns whether the series through those is right to rounding. */
static bool fit(const Survey *survey, ChebyshevFit *piece, size_t stride)
{
    const Stretch stretch = piece->stretch;
    const size_t degree = DEGREE / stride;
    double low = INFINITY;
    double high = -INFINITY;
    double scale = 0;
    piece->missing = 0;
    for (size_t j = 0; j <= DEGREE; j += stride) {
        if (j > 0 && (stride == COARSE || j % COARSE != 0))
            piece->at[j] = survey->evaluate(survey->context, time_at(stretch, -cosine(j)));
        piece->missing += isnan(piece->at[j].value) != 0;
        low = lesser(piece->at[j].value, low);
        high = greater(piece->at[j].value, high);
        scale = greater(piece->at[j].scale, scale);
    }
    piece->slope = high > low ? (high - low) / (stretch.end - stretch.start) : 0;
    /* A step, however short the piece, must not pass for the rounding of the clock. */
    piece->noise = FIT * scale + lesser(CLOCK_ROUNDING * fabs(stretch.end) * piece->slope,
                                        high > low ? 1e-4 * (high - low) : 0);
    for (size_t k = 0; k <= DEGREE + 1; k++) {
        double sum = 0;
        for (size_t j = 0; j <= DEGREE && k <= degree; j += stride)
            sum += (j % DEGREE == 0 ? 1 : 2) * piece->at[DEGREE - j].value * cosine(j * k);
        piece->terms[k] = sum / (double)degree / (k % degree == 0 ? 2 : 1);
    }
    return piece->missing == degree + 1 ||
           fabs(piece->terms[degree - 1]) + fabs(piece->terms[degree]) <= piece->noise;
}

/* Clenshaw's recurrence, for the derivative of the series. */
static double slope_at(const ChebyshevFit *piece, double x)
{
    double next = 0;
    double after = 0;
    for (size_t k = DEGREE; k > 0; k--) {
        const double sum = (double)k * piece->terms[k] + 2 * x * next - after;
        after = next;
        next = sum;
    }
    return next;
}

static bool may_turn(const ChebyshevFit *piece)
{
    double bend = 0;
    for (size_t k = 2; k <= DEGREE; k++)
        bend += (double)(k * k) * fabs(piece->terms[k]);
    return bend > fabs(piece->terms[1]) && bend > piece->noise;
}

static void visit_turns(const Survey *survey, const ChebyshevFit *piece)
{
    enum { STRIPS = 2 * DEGREE };
    for (int i = 0; i < STRIPS; i++) {
        double low = -1 + 2.0 * i / STRIPS;
        double high = -1 + 2.0 * (i + 1) / STRIPS;
        const bool rises = slope_at(piece, low) > 0;
        if (rises == (slope_at(piece, high) > 0))
            continue;
        for (int step = 0; step < DBL_MANT_DIG; step++)
            *((slope_at(piece, (low + high) / 2) > 0) == rises ? &low : &high) = (low + high) / 2;
        const double time = time_at(piece->stretch, low);
        survey->visit(survey->context, &(SurveyPoint){time, survey->evaluate(survey->context, time),
                                                      .slope = piece->slope});
    }
}

static double area_of(const ChebyshevFit *piece)
{
    double mean = 0;
    for (size_t k = 0; k <= DEGREE; k += 2)
        mean += piece->terms[k] / (1 - (double)(k * k));
    return piece->missing > 0 ? 0 : mean * (piece->stretch.end - piece->stretch.start);
}

void survey_run(const Survey *survey, double start, double end)
{
    Stretch stack[MOST_HALVINGS + 2] = {{start, end, 0}};
    ChebyshevFit piece = {.at[0] = survey->evaluate(survey->context, start)};
    bool has_begun = false;
    double slope = 0;
    for (size_t depth = end > start, pieces = 0; depth > 0; pieces++) {
        const Stretch stretch = piece.stretch = stack[--depth];
        const bool is_least = stretch.halvings == MOST_HALVINGS ||
                              stretch.end - stretch.start <= 8 * CLOCK_ROUNDING * fabs(stretch.end);
        const bool fits =
            fit(survey, &piece, COARSE) || (piece.missing == 0 && fit(survey, &piece, 1));
        if (!fits && !is_least && pieces < MOST_PIECES) {
            stack[depth++] = (Stretch){time_at(stretch, 0), stretch.end, stretch.halvings + 1};
            stack[depth++] = (Stretch){stretch.start, time_at(stretch, 0), stretch.halvings + 1};
            continue;
        }
        /* The slope of a step would make any value look like rounding. */
        slope = is_least ? slope : piece.slope;
        if (!has_begun)
            survey->visit(survey->context,
                          &(SurveyPoint){start, piece.at[0], slope, .is_jump = true});
        has_begun = true;
        if (!is_least && piece.missing == 0 && may_turn(&piece))
            visit_turns(survey, &piece);
        survey->visit(survey->context, &(SurveyPoint){stretch.end, piece.at[DEGREE], slope,
                                                      area_of(&piece), is_least});
        piece.at[0] = piece.at[DEGREE];
    }
    if (!has_begun)
        survey->visit(survey->context, &(SurveyPoint){start, piece.at[0], .is_jump = true});
}
