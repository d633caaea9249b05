#include "physics/collision/narrowphase.h"

/* From further off than so many times their reach, a squared distance would lose the radii. */
static const double FAR = 1000;

static VecPolynomial positions_ahead(const Space *space, Id id, double span)
{
    const Body *body = body_of(space, id);
    return body->curving
               ? path_ahead(path_of(space, id), motion_of(space, id), space->now - body->time, span)
               : parabola_ahead(motion_of(space, id), span);
}

static double time_left(const Space *space, Id body)
{
    return body != NO_ID && body_of(space, body)->curving ? path_of(space, body)->end - space->now
                                                          : INFINITY;
}

/* An edge's line runs on through the centre, where crossing it means nothing. */
static Polynomial edge_of_arc(const Fixture *arc, const Gap *gap, const VecPolynomial *ahead,
                              double tolerance, bool is_start)
{
    const Vec edge = is_start ? arc->sector.from : arc->sector.to;
    const Vec inward = carom_scale(carom_perp(edge), is_start ? 1 : -1);
    const Vec offset = carom_sub(ahead->term[0], arc->start);
    double side = carom_dot(offset, inward);
    if (fabs(side) <= tolerance && carom_dot(offset, edge) > 0)
        side = gap->at_end ? -1 : 1;
    else if (fabs(side) <= tolerance)
        side = carom_dot(ahead->term[1], inward);
    return polynomial_along(ahead, arc->start, carom_scale(inward, copysign(1, side)));
}

size_t curved_region_edges(const Fixture *wall, const Gap *gap, const VecPolynomial *ahead,
                           double tolerance, Polynomial edges[2])
{
    const Vec backward = carom_scale(wall->direction, -1);
    switch (wall->shape) {
    case SHAPE_SEGMENT:
        if (gap->at_end) {
            edges[0] =
                polynomial_along(ahead, gap->centre,
                                 vec_equal(gap->centre, wall->start) ? backward : wall->direction);
            return 1;
        }
        edges[0] = polynomial_along(ahead, wall->start, wall->direction);
        edges[1] = polynomial_along(ahead, wall->end, backward);
        return 2;
    case SHAPE_ARC:
        if (sector_is_whole(wall->sector))
            break;
        edges[0] = edge_of_arc(wall, gap, ahead, tolerance, true);
        edges[1] = edge_of_arc(wall, gap, ahead, tolerance, false);
        return 2;
    case SHAPE_DISC:
        break;
    }
    return 0;
}

/* When a gap closes. One that is closed already must close further, unless it is opening. */
static double closing(Polynomial gap, double tolerance, double opening_noise)
{
    if (gap.term[0] <= tolerance)
        gap.term[0] = greater(gap.term[0], 0) + (gap.term[1] > opening_noise ? 0 : tolerance / 2);
    return polynomial_first_root(&gap);
}

/* The gap from a wall's whole line or circle, which is never more than that from the wall. */
static Polynomial gap_from_outline(const Pair *pair, const VecPolynomial *ahead)
{
    const Fixture *wall = pair->fixture;
    double distance = 0;
    if (wall->shape == SHAPE_SEGMENT) {
        Polynomial gap =
            polynomial_along(ahead, wall->start, line_normal(wall, ahead->term[0], &distance));
        gap.term[0] -= pair->reach;
        return gap;
    }
    const double side =
        carom_length(carom_sub(ahead->term[0], wall->start)) < wall->radius ? -1 : 1;
    return polynomial_from_circle(ahead, wall->start, greater(wall->radius + side * pair->reach, 0),
                                  side);
}

static double closing_on_wall(const Pair *pair, const Gap *gap, const VecPolynomial *ahead,
                              bool is_hidden, double noise)
{
    const Fixture *wall = pair->fixture;
    const Polynomial outline = gap_from_outline(pair, ahead);
    if (!is_hidden && (!gap->at_end || outline.term[0] > pair->tolerance))
        return closing(outline, pair->tolerance, noise);
    double soonest = INFINITY;
    Polynomial edges[2];
    for (size_t i = curved_region_edges(wall, gap, ahead, pair->tolerance, edges); i-- > 0;)
        soonest = lesser(soonest, closing(edges[i], 4 * pair->tolerance, noise));
    Vec ends[] = {gap->centre, gap->centre};
    size_t count = is_hidden ? 0 : 1;
    if (wall->shape == SHAPE_ARC && !is_hidden) {
        ends[0] = carom_add_scaled(wall->start, wall->sector.from, wall->radius);
        ends[count++] = carom_add_scaled(wall->start, wall->sector.to, wall->radius);
    }
    for (size_t i = 0; i < count; i++)
        soonest = lesser(soonest, closing(polynomial_from_circle(ahead, ends[i], pair->reach, 1),
                                          pair->tolerance, noise));
    return soonest;
}

double curved_time_of_impact(const Space *space, const Pair *pair, const Gap *gap, bool is_hidden,
                             double horizon)
{
    const Id other = body_behind(space, pair->other);
    const double spread = spread_of(space, pair->ball) + spread_of(space, other);
    const double speed = carom_length(pair->motion.velocity);
    const double acceleration = carom_length(pair->motion.acceleration) + spread;
    const double radius = pair->fixture ? pair->fixture->radius : 0;
    /* When a path ends, its ball predicts afresh. */
    horizon = lesser(horizon, lesser(time_left(space, pair->ball), time_left(space, other)));
    if (gap->width > pair->tolerance) {
        const double least =
            pair->fixture && pair->fixture->shape == SHAPE_ARC
                ? time_to_close(gap->width, -speed, -acceleration)
                : time_to_close(gap->width, gap->speed, gap->acceleration - spread);
        if (least >= horizon)
            return INFINITY;
        if (gap->width > FAR * (pair->reach + radius) && !gap->flat)
            return least;
    }
    const double size = gap->flat ? length_scale(space, pair->ball) : pair->reach + radius;
    const double window = time_to_close(4 * (fabs(gap->width) + size), -speed, -acceleration);
    const double span = lesser(horizon, window);
    if (window == INFINITY || span <= 0)
        return INFINITY;

    VecPolynomial ahead = positions_ahead(space, pair->ball, span);
    if (other != NO_ID) {
        const VecPolynomial its = positions_ahead(space, other, span);
        for (size_t k = 0; k < TERMS; k++)
            ahead.term[k] = carom_sub(ahead.term[k], its.term[k]);
    }
    const double noise = pair->speed_noise * span;
    double root = INFINITY;
    if (pair->fixture && !is_peg(pair->fixture))
        root = closing_on_wall(pair, gap, &ahead, is_hidden, noise);
    else if (!is_hidden)
        root = closing(polynomial_from_circle(&ahead, gap->centre, pair->reach, 1), pair->tolerance,
                       noise);
    if (root == INFINITY)
        return window < horizon ? window : INFINITY;
    return root * span;
}

/* A search that has not ended by then resumes at the next check. */
enum { MOST_ADVANCES = 40 };

/* A safe step for a pair that touches and needs nothing done yet. */
static double step_while_touching(const Pair *pair, const Gap *gap)
{
    const double opening = gap->acceleration + gap->centripetal;
    if (gap->speed < 0 && opening > 0 && gap->centripetal > 0)
        return -2 * gap->speed / opening; /* to the far side of a graze */
    if (gap->acceleration >= 0)
        return INFINITY;
    /* Back to the surface or, if the rebound will not clear an overlap, to the top of it. */
    const double depth = gap->width < -pair->tolerance ? -gap->width : 0;
    const double clearance = greater(square(gap->speed) + 2 * gap->acceleration * depth, 0);
    const double flight = (gap->speed + sqrt(clearance)) / -gap->acceleration;
    /* Swinging clear of a curve starts at no speed, so that step must risk the tolerance. */
    const bool is_pressed = opening < -ACCELERATION_NOISE * pair->acceleration_scale;
    return is_pressed ? flight : greater(flight, sqrt(2 * pair->tolerance / -gap->acceleration));
}

/* Segments, pegs and balls are convex, so the motion along the present normal never overstates the
 * gap. Its first root is therefore a safe step: take it, find the new normal, and repeat. On a face
 * one step is exact, and elsewhere the correct digits double with each. */
double time_of_impact(Pair pair, Gap gap, double horizon)
{
    const Motion start = pair.motion;
    double time = 0;
    bool was_apart = false;
    for (int advance = 0; advance < MOST_ADVANCES; advance++) {
        const PairState state = pair_state(&pair, &gap);
        if (state == PAIR_STRIKING && was_apart && gap.width > 0) /* the last digits */
            return time + lesser(gap.width / -gap.speed, time);
        /* A pair in a pile may arrive slowly, and must then be watched as it sinks. */
        if (state == PAIR_STRIKING || state == PAIR_PRESSED || (pair.pile && state != PAIR_APART))
            return time;
        was_apart = state == PAIR_APART;
        time += was_apart ? time_to_close(gap.width, gap.speed, gap.acceleration)
                          : step_while_touching(&pair, &gap);
        if (time >= horizon)
            return INFINITY;
        pair.motion = motion_after(start, time);
        gap = pair_gap(&pair);
    }
    return time;
}

double time_to_sink(const Pair *pair, const Gap *gap)
{
    const double room =
        greater(gap->width + MAX_PENETRATION * pair->size, EXTRA_PENETRATION * pair->size);
    return time_to_close(room, gap->speed, gap->acceleration + 2 * lesser(gap->centripetal, 0));
}
