/* The stretch is halved until, on each piece, a Chebyshev series fits every part of the expression
 * to rounding. Samples alone could step over a narrow feature, such as the short time for which a
 * comparison holds. But that needs some argument to turn back between two samples, so every series
 * is also checked wherever any of them turns. */
#include "scene/model/sampling.h"

#include "base/numeric.h"
#include "scene/model/chebyshev.h"

#include <float.h>
#include <stdint.h>

/* Every fourth node is tried first, and those are enough for a parabola. */
enum { LAST_NODE = CHEBYSHEV_DEGREE, COARSE = 4, MOST_HALVINGS = 200 };

/* A quantity is showing its rounding if it jumps this often within one stretch; or if so many
 * pieces in a row miss their fit by less than so many times, since halving soon cures any other
 * near miss. */
enum { JUMPS_OF_NOISE = 4, NEAR_MISSES_OF_NOISE = 20, NEAR_MISS = 100 };

/* As shares of a value's scale, and of the time. */
static const double FIT = 1e-13;
static const double CLOCK_ROUNDING = 8 * DBL_EPSILON;
/* A smaller value has no square, and so no scale. A larger one would overflow in a series, and so
 * counts as having overflowed already. */
static const double SMALLEST_PART = 1e-150;
static const double LARGEST_PART = 1e290;

typedef struct {
    double values[LAST_NODE + 1];
    double scale;
    Chebyshev series;
    double low, high, noise;
    double misfit; /* the size of its last terms; NAN if it has a value for only some of the time */
    size_t near_misses;
    double largest; /* that it has been in the stretch so far, in the direction that matters */
} PartFit;

typedef struct {
    const Sampler *sampler;
    Interval times;
    Evaluation first, last; /* of the whole, at those times */
    Subexpressions parts;   /* as last evaluated */
    PartFit fits[MOST_PARTS];
    size_t index, jumps;
} PieceFit;

typedef enum { PIECE_SMOOTH, PIECE_JUMPS, PIECE_UNRESOLVED } Smoothness;

double sample_tolerance(const CurvePoint *sample)
{
    return TOUCH * sample->at.scale + CLOCK_ROUNDING * fabs(sample->time) * sample->slope;
}

bool sample_wraps(const CurvePoint *sample, const CurvePoint *before)
{
    return sample->is_jump && fabs(sample->at.angles - before->at.angles) > 180 * (1 + TOUCH);
}

static double length_of(const PieceFit *piece)
{
    return piece->times.high - piece->times.low;
}

static double time_at(const PieceFit *piece, double x)
{
    return x >= 1 ? piece->times.high : piece->times.low + length_of(piece) * (x + 1) / 2;
}

static Evaluation evaluate(PieceFit *piece, double time)
{
    const Evaluation whole =
        piece->sampler->evaluate(piece->sampler->expression, time, &piece->parts);
    for (Subexpression *part = piece->parts.of; part < piece->parts.of + piece->parts.count; part++)
        part->value = fabs(part->value) <= LARGEST_PART ? part->value : NAN;
    return whole;
}

static Evaluation take_node(PieceFit *piece, size_t node)
{
    const Evaluation whole = evaluate(piece, time_at(piece, chebyshev_node(node)));
    for (size_t i = 0; i < piece->parts.count; i++) {
        PartFit *fit = &piece->fits[i];
        fit->values[node] = piece->parts.of[i].value;
        /* An angle's rounding soars at one instant, which must not excuse a poor fit elsewhere. */
        const double scale = piece->parts.of[i].scale;
        fit->scale =
            node == 0
                ? greater(scale, 0)
                : (piece->parts.of[i].role == PART_ANGLE ? lesser : greater)(scale, fit->scale);
    }
    return whole;
}

static double last_terms(const Chebyshev *series)
{
    return fabs(series->terms[series->degree - 1]) + fabs(series->terms[series->degree]);
}

/* A high power near its zero, or the tail of an exponential, would take very many pieces. So detail
 * is passed over where it is lost beside the largest value. That is never so for what goes into a
 * function, which may magnify any of it. */
static double negligible_size(PartFit *fit, const PieceFit *piece)
{
    const size_t index = (size_t)(fit - piece->fits);
    const bool is_whole = index + 1 == piece->parts.count;
    const SamplingAim aim = is_whole ? piece->sampler->aim : AIM_SHAPE;
    if (aim == AIM_SIGN || (!is_whole && piece->parts.of[index].role != PART_RESULT))
        return 0;
    fit->largest = piece->index > 0 ? fit->largest : 0;
    fit->largest = greater(aim == AIM_MINIMUM ? 0 : fit->high, fit->largest);
    fit->largest = greater(aim == AIM_MAXIMUM ? 0 : -fit->low, fit->largest);
    return FIT * fit->largest;
}

static void fit_part(PartFit *fit, const PieceFit *piece, size_t stride)
{
    size_t missing = 0;
    fit->low = INFINITY;
    fit->high = -INFINITY;
    for (size_t node = 0; node <= LAST_NODE; node += stride) {
        missing += isnan(fit->values[node]) != 0;
        fit->low = lesser(fit->values[node], fit->low);
        fit->high = greater(fit->values[node], fit->high);
    }
    /* A step, however short the piece, must not pass for the rounding of the clock. */
    fit->noise = FIT * fit->scale + SMALLEST_PART +
                 greater(fit->high - fit->low, 0) *
                     lesser(CLOCK_ROUNDING * fabs(piece->times.high) / length_of(piece), 1e-4);
    fit->noise += negligible_size(fit, piece);
    fit->near_misses = piece->index > 0 ? fit->near_misses : 0;
    if (fit->high <= fit->low || missing > 0) {
        fit->series = (Chebyshev){{missing > 0 ? NAN : fit->low}, 0};
        fit->misfit = missing > 0 && missing <= LAST_NODE / stride ? NAN : 0;
        return;
    }
    fit->series = chebyshev_through(fit->values, stride);
    fit->misfit = last_terms(&fit->series);
}

/* A shorter piece shows no more of a function whose arguments hardly change, nor of the angle of a
 * vector that is lost in rounding. */
static Smoothness cause_of_misfit(const PieceFit *piece, size_t index)
{
    const PartRole role = piece->parts.of[index].role;
    if (role == PART_ANGLE && piece->fits[index - 1].high <= TOUCH * piece->fits[index - 1].scale)
        return PIECE_JUMPS;
    if (role != PART_RESULT)
        return PIECE_UNRESOLVED;
    for (; index > 0 && piece->parts.of[index - 1].role == PART_ARGUMENT; index--)
        if (piece->fits[index - 1].high - piece->fits[index - 1].low > piece->fits[index - 1].noise)
            return PIECE_UNRESOLVED;
    return PIECE_JUMPS;
}

/* Near a multiple root, a product is known far better than the series can show. */
static bool hides_sign(const PieceFit *piece, Evaluation whole)
{
    return piece->sampler->aim == AIM_SIGN && fabs(whole.value) > TOUCH * whole.scale &&
           fabs(whole.value) <= piece->fits[piece->parts.count - 1].noise;
}

static Smoothness check_at(PieceFit *piece, double x)
{
    const Evaluation whole = evaluate(piece, time_at(piece, x));
    for (size_t i = 0; i < piece->parts.count; i++) {
        const double value = piece->parts.of[i].value;
        const double fitted = chebyshev_value(&piece->fits[i].series, x);
        if (isnan(value) != isnan(fitted) || fabs(value - fitted) > 10 * piece->fits[i].noise)
            return cause_of_misfit(piece, i);
    }
    return hides_sign(piece, whole) ? PIECE_UNRESOLVED : PIECE_SMOOTH;
}

static Smoothness fit_piece(PieceFit *piece, size_t stride)
{
    Smoothness smoothness = PIECE_SMOOTH;
    for (size_t i = 0; i < piece->parts.count; i++) {
        PartFit *fit = &piece->fits[i];
        fit_part(fit, piece, stride);
        /* A quantity that has died away to the size of rounding is still worth all the nodes. */
        const bool is_rough = stride == COARSE && piece->parts.of[i].role == PART_QUANTITY &&
                              fit->misfit > TOUCH * greater(fit->high, -fit->low) &&
                              fit->misfit > 0;
        if (smoothness == PIECE_SMOOTH && (is_rough || !(fit->misfit <= fit->noise)))
            smoothness = cause_of_misfit(piece, i);
    }
    if (smoothness == PIECE_SMOOTH &&
        (hides_sign(piece, piece->first) || hides_sign(piece, piece->last)))
        return PIECE_UNRESOLVED;
    for (size_t i = 0; i < piece->parts.count && smoothness == PIECE_SMOOTH; i++) {
        double turns[CHEBYSHEV_DEGREE];
        size_t count = chebyshev_turns(&piece->fits[i].series, piece->fits[i].noise / 10, turns);
        while (count > 0 && smoothness == PIECE_SMOOTH)
            smoothness = check_at(piece, turns[--count]);
    }
    return smoothness;
}

static Smoothness sample_piece(PieceFit *piece)
{
    piece->first = take_node(piece, 0);
    for (size_t node = COARSE; node <= LAST_NODE; node += COARSE)
        piece->last = take_node(piece, node);
    if (fit_piece(piece, COARSE) == PIECE_SMOOTH)
        return PIECE_SMOOTH;
    for (size_t node = 1; node < LAST_NODE; node++)
        if (node % COARSE != 0)
            take_node(piece, node);
    return fit_piece(piece, 1);
}

/* A magnitude has a corner where it passes through zero, which halving is slow to close in on. But
 * its square is smooth, and has a minimum there. Returns that place, or else the middle. */
static double place_to_cut(const PieceFit *piece)
{
    for (const PartFit *fit = piece->fits; fit < piece->fits + piece->parts.count; fit++) {
        if (fit->low < 0 || !(fit->misfit > fit->noise))
            continue;
        double squares[LAST_NODE + 1];
        double turns[CHEBYSHEV_DEGREE];
        for (size_t node = 0; node <= LAST_NODE; node++)
            squares[node] = square(fit->values[node]);
        const Chebyshev series = chebyshev_through(squares, 1);
        const double noise = fit->noise * fit->high;
        const bool is_smooth = last_terms(&series) <= noise;
        for (size_t i = is_smooth ? chebyshev_turns(&series, noise / 100, turns) : 0; i-- > 0;)
            if (chebyshev_value(&series, turns[i]) <= 10 * noise && fabs(turns[i]) < 0.9)
                return turns[i];
    }
    return 0;
}

/* For an unresolved piece. A quantity in which large numbers cancel is rougher than its own size
 * suggests, and would otherwise be halved without end. */
static void estimate_noise(PieceFit *piece, bool is_least)
{
    for (size_t i = 0; i < piece->parts.count; i++) {
        const Subexpression *part = &piece->parts.of[i];
        PartFit *fit = &piece->fits[i];
        const double roughness = is_least ? fit->high - fit->low : fit->misfit;
        const bool is_continuous =
            part->role == PART_QUANTITY || (part->role == PART_ANGLE && roughness < 1);
        if (!is_continuous || !(roughness > fit->noise))
            continue;
        fit->near_misses = roughness < NEAR_MISS * fit->noise ? fit->near_misses + 1 : 0;
        if (is_least ? ++piece->jumps >= JUMPS_OF_NOISE : fit->near_misses >= NEAR_MISSES_OF_NOISE)
            *part->size = greater(*part->size, 4 * roughness / FIT);
    }
}

static double curvature_at(const PieceFit *piece, double x)
{
    const Chebyshev slope = chebyshev_derivative(&piece->fits[piece->parts.count - 1].series);
    const Chebyshev curvature = chebyshev_derivative(&slope);
    return chebyshev_value(&curvature, x) / square(length_of(piece) / 2);
}

static void visit(const PieceFit *piece, CurvePoint sample)
{
    piece->sampler->visit(piece->sampler->visitor, &sample);
}

/* `slope` is that of the last smooth piece, since a step's would make any value look like
 * rounding. */
static void visit_piece(PieceFit *piece, Smoothness smoothness, Interval stretch, double *slope)
{
    const PartFit *whole = &piece->fits[piece->parts.count - 1];
    const bool is_smooth = smoothness == PIECE_SMOOTH;
    double places[CHEBYSHEV_DEGREE + 1];
    const size_t turns = is_smooth ? chebyshev_turns(&whole->series, whole->noise / 10, places) : 0;
    places[turns] = 1;
    *slope = is_smooth ? greater(whole->high - whole->low, 0) / length_of(piece) : *slope;
    if (piece->times.low == stretch.low)
        visit(piece, (CurvePoint){stretch.low, piece->first, *slope, curvature_at(piece, -1),
                                  .is_jump = true});
    double last_time = piece->times.low;
    double last_area = 0;
    for (size_t i = 0; i <= turns; i++) {
        const double time = time_at(piece, places[i]);
        const double area = chebyshev_integral(&whole->series, places[i]) * length_of(piece) / 2;
        visit(piece, (CurvePoint){time, i < turns ? evaluate(piece, time) : piece->last, *slope,
                                  time == stretch.high ? curvature_at(piece, 1) : 0,
                                  isnan(area) ? 0 : time - last_time,
                                  isnan(area) ? 0 : area - last_area, !is_smooth});
        last_time = time;
        last_area = area;
    }
}

bool sample_stretch(const Sampler *sampler, double start, double end)
{
    PieceFit piece; /* too large to clear for each of a gas's events */
    piece.sampler = sampler;
    piece.jumps = 0;
    if (end <= start) {
        visit(&piece, (CurvePoint){start, evaluate(&piece, start), .is_jump = true});
        return true;
    }
    double ends[MOST_HALVINGS]; /* of the pieces still to do, with the next on top */
    size_t depth = 1;
    double slope = 0;
    ends[0] = end;
    piece.times.low = start;
    for (piece.index = 0; depth > 0 && piece.index < sampler->most_pieces; piece.index++) {
        piece.times.high = ends[depth - 1];
        const Smoothness smoothness = sample_piece(&piece);
        const bool is_least = depth == MOST_HALVINGS ||
                              length_of(&piece) <= 8 * CLOCK_ROUNDING * fabs(piece.times.high);
        if (smoothness == PIECE_UNRESOLVED)
            estimate_noise(&piece, is_least);
        if (smoothness == PIECE_UNRESOLVED && !is_least) {
            ends[depth++] = time_at(&piece, place_to_cut(&piece));
            continue;
        }
        visit_piece(&piece, is_least ? PIECE_JUMPS : smoothness, (Interval){start, end}, &slope);
        piece.times.low = ends[--depth];
    }
    return depth == 0;
}
