/* The Lorentz force, q (E + v x B), on a ball whose centre is inside a field.
 *
 * On an edge, a charge feels the fields of one side. If both sides push it back, it feels the blend
 * of the two that keeps it there, which is Filippov's sliding motion. */
#include "physics/forces/formulas.h"

_Static_assert(CAROM_MAX_FIELDS <= 64, "a FieldPlace has a bit for each field");

/* A charge that swings across an edge more slowly than this, in units of sqrt(acceleration *
 * radius), has come to rest there. Its swings reach 5e-8 of its radius. */
static const double CAUGHT_SPEED = 3e-4;
/* In the noise of a place. A ball that has just left an edge may still be caught by it. */
static const double EDGE_WIDTH = 8;

/* A side of a polygon, or a whole circle. */
typedef struct {
    Vec start, end; /* both are a circle's centre */
    double radius;
    double noise; /* of a ball's distance from it */
} Edge;

static size_t edge_count(const ForceField *field)
{
    return field->def.corner_count > 0 ? field->def.corner_count : field->def.radius > 0;
}

static Edge edge_of(const Space *space, const ForceField *field, size_t index, double noise)
{
    const CaromFieldDef *def = &field->def;
    Edge edge = {def->centre, def->centre, def->radius, noise};
    if (def->corner_count > 0) {
        const Vec *corners = field->corners;
        edge = (Edge){corners[index], corners[(index + 1) % def->corner_count], 0, noise};
    }
    edge.noise += PRODUCT_NOISE * (manhattan_length(edge.start) + edge.radius);
    return edge;
}

static Vec normal_of(const Edge *edge, Vec point)
{
    return carom_normalise(edge->radius > 0 ? carom_sub(point, edge->start)
                                            : carom_perp(carom_sub(edge->end, edge->start)));
}

static double noise_of_place(const Expansion *e, Id ball, Vec position, Vec velocity)
{
    return PRODUCT_NOISE * (manhattan_length(position) + body_of(e->space, ball)->radius) +
           4 * DBL_EPSILON * e->space->now * manhattan_length(velocity);
}

/* A bit for each field that holds the point. */
static uint64_t fields_at(const Space *space, Vec point)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < space->fields.count; i++) {
        const ForceField *field = &space->fields.items[i];
        bool is_inside = edge_count(field) == 0;
        for (size_t j = 0; j < edge_count(field); j++) {
            const Edge edge = edge_of(space, field, j, 0);
            const Vec start = carom_sub(edge.start, point);
            is_inside ^= edge.radius > 0 ? carom_length(start) <= edge.radius
                                         : crosses_ray(start, carom_sub(edge.end, point));
        }
        bits |= (uint64_t)is_inside << i;
    }
    return bits;
}

/* False if the point is not on this edge. */
static bool place_on_edge(const Space *space, const Edge *edge, Vec point, FieldPlace *place)
{
    const Vec normal = normal_of(edge, point);
    const double width = EDGE_WIDTH * edge->noise;
    const double distance = carom_dot(carom_sub(point, edge->start), normal) - edge->radius;
    const Vec to_middle = carom_sub(carom_scale(carom_add(edge->start, edge->end), 0.5), point);
    if (fabs(distance) > width ||
        carom_length(to_middle) >
            carom_length(carom_sub(edge->end, edge->start)) / 2 + edge->radius + width)
        return false;
    /* At a corner, the sides are looked at a little way along the edge. */
    const Vec tangent = carom_perp(normal);
    const Vec along =
        carom_add_scaled(point, tangent, copysign(16 * width, carom_dot(to_middle, tangent)));
    *place = (FieldPlace){{fields_at(space, carom_add_scaled(along, normal, -2 * width)),
                           fields_at(space, carom_add_scaled(along, normal, 2 * width))},
                          normal,
                          edge->radius > 0 ? 1 / edge->radius : 0,
                          .share = fabs(distance) <= edge->noise ? NAN : (double)(distance > 0)};
    return true;
}

/* Its share is NaN if rounding leaves the side open. */
static FieldPlace find_place(const Space *space, Vec point, double noise)
{
    FieldPlace place;
    for (const ForceField *field = space->fields.items; field != ARRAY_END(space->fields);
         field++) {
        for (size_t i = 0; i < edge_count(field); i++) {
            const Edge edge = edge_of(space, field, i, noise);
            if (place_on_edge(space, &edge, point, &place))
                return place;
        }
    }
    const uint64_t bits = fields_at(space, point);
    return (FieldPlace){.sides = {bits, bits}};
}

/* The step ends when the ball reaches an edge, or has left the one that it is on. */
static void watch_edges(Expansion *e, const Particle *ball)
{
    const Space *space = e->space;
    VecPolynomial position = ball->position;
    position.term[TERMS - 1] = (Vec){0, 0}; /* which is not known yet */
    const double noise = noise_of_place(e, ball->body, position.term[0], ball->velocity.term[0]);
    for (const ForceField *field = space->fields.items; field != ARRAY_END(space->fields);
         field++) {
        for (size_t i = 0; i < edge_count(field); i++) {
            const Edge edge = edge_of(space, field, i, noise);
            const Polynomial distance =
                edge.radius > 0
                    ? polynomial_from_circle(&position, edge.start, edge.radius, 1)
                    : polynomial_along(&position, edge.start, normal_of(&edge, position.term[0]));
            if (fabs(distance.term[0]) <= (ball->place.is_caught ? EDGE_WIDTH : 1) * edge.noise)
                switch_off_zero(e, distance.term, edge.noise);
            else
                switch_at_zero(e, distance.term, copysign(1, distance.term[0]), edge.noise);
        }
    }
}

/* The present terms of the fields' strengths, times the charge. */
typedef struct {
    Vec electric;
    double magnetic;
    bool is_electric; /* it may be, in any term */
} Strength;

static Strength strength_of(Expansion *e, const Particle *ball, VecSeries velocity, uint64_t bits)
{
    const double charge = forcing_of(e->space, ball->body)->forces.charge;
    const double weight = fabs(charge) * ball->inverse_mass;
    const double speed = manhattan_length(velocity[0]) + manhattan_length(velocity[e->k > 0]);
    Strength sum = {{0, 0}, 0, false};
    for (size_t i = 0; i < e->space->fields.count; i++) {
        const CaromFieldDef *def = &e->space->fields.items[i].def;
        if (!(bits >> i & 1))
            continue;
        const FormulaUse electric = {def->electric_formula, ball->body, .weight = weight};
        const FormulaUse magnetic = {def->magnetic_formula, ball->body, .weight = weight * speed};
        sum.electric = carom_add_scaled(sum.electric, def->electric, series_constant(e, 1));
        sum.magnetic += series_constant(e, def->magnetic);
        sum.is_electric |= electric.formula != 0 || !vec_is_zero(def->electric);
        if (electric.formula != 0)
            sum.electric = carom_add(sum.electric, formula_expand(e, electric).result);
        if (magnetic.formula != 0)
            sum.magnetic += formula_expand(e, magnetic).result.x;
    }
    return (Strength){carom_scale(sum.electric, charge), sum.magnetic * charge, sum.is_electric};
}

static Vec magnetic_force(const Expansion *e, VecSeries velocity, Series strength)
{
    return carom_scale(carom_perp(series_scale(e, velocity, strength)), -1);
}

/* `across` is the acceleration across the edge with each side's force. An edge belongs to a field
 * that has none beside it, so that a charge can be let go at a plate. */
static void choose_side(const Expansion *e, Particle *ball, double speed, const double across[2])
{
    FieldPlace *place = &ball->place;
    const double least = lesser(across[0], -across[1]);
    place->is_caught = least > 0 && square(speed) <= square(CAUGHT_SPEED) * least *
                                                         body_of(e->space, ball->body)->radius;
    if (place->is_caught || !isnan(place->share))
        return;
    const uint64_t shared = place->sides[0] & place->sides[1];
    if (fabs(speed) > e->speed_noise)
        place->share = speed > 0;
    else if (place->sides[0] == shared || place->sides[1] == shared)
        place->share = place->sides[0] == shared;
    else
        place->share = across[0] + across[1] > 0;
}

static Strength strength_on_edge(Expansion *e, Particle *ball, VecSeries velocity)
{
    const size_t k = e->k;
    const FieldPlace *place = &ball->place;
    const Strength sides[] = {strength_of(e, ball, velocity, place->sides[0]),
                              strength_of(e, ball, velocity, place->sides[1])};
    const VecSeries normal = series_of_vector(
        e, k == 0 ? place->normal : carom_scale(ball->position.term[k], place->curvature));
    const Vec others = e->probe ? e->probe->force : ball->force[k];
    const Vec given =
        carom_scale(dynamics_of(e->space, ball->body)->free_acceleration, series_constant(e, 1));
    Series across[2];
    for (size_t i = 0; i < 2; i++) {
        const Vec force = carom_add(carom_add(others, sides[i].electric),
                                    magnetic_force(e, velocity, series_of(e, sides[i].magnetic)));
        const VecSeries acceleration =
            series_of_vector(e, carom_add_scaled(given, force, ball->inverse_mass));
        across[i] = series_of(e, series_dot(e, normal, acceleration) +
                                     place->curvature * series_dot(e, velocity, velocity));
    }
    if (k == 0)
        choose_side(e, ball, carom_dot(velocity[0], place->normal),
                    (double[]){across[0][0], across[1][0]});

    const Series drop = series_of(e, across[0][k] - across[1][k]);
    double *share = series_room(e, 1);
    share[k] = place->is_caught ? (across[0][k] - product_term(drop, share, 1, k)) / drop[0]
                                : series_constant(e, place->share);
    if (place->is_caught && series_is_complete(e)) {
        switch_past_zero(e, across[0], 1, ACCELERATION_NOISE * drop[0]);
        switch_past_zero(e, across[1], -1, ACCELERATION_NOISE * drop[0]);
    }
    const VecSeries electric = series_of_vector(e, carom_sub(sides[1].electric, sides[0].electric));
    const Series magnetic = series_of(e, sides[1].magnetic - sides[0].magnetic);
    return (Strength){carom_add(sides[0].electric, series_scale(e, electric, share)),
                      sides[0].magnetic + series_times(e, magnetic, share), true};
}

/* A ball on a track stays on an edge by not moving along that track. */
static void follow_track(const Space *space, Id ball, FieldPlace *place)
{
    if (body_of(space, ball)->mode != MODE_SERIES)
        return;
    const Vec track = path_of(space, ball)->track;
    const double along = carom_dot(track, place->normal);
    if (fabs(along) > SAME_DIRECTION && fabs(carom_cross(track, place->normal)) > SAME_DIRECTION) {
        place->normal = carom_scale(track, copysign(1, along));
        place->curvature = 0;
    }
}

static void push(Expansion *e, Particle *ball)
{
    const VecSeries velocity = series_velocity(e, ball->body);
    if (e->k == 0) {
        const Vec position = series_position(e, ball->body)[0];
        ball->place =
            find_place(e->space, position, noise_of_place(e, ball->body, position, velocity[0]));
        follow_track(e->space, ball->body, &ball->place);
    }
    const uint64_t *sides = ball->place.sides;
    const Strength strength = sides[0] == sides[1] ? strength_of(e, ball, velocity, sides[0])
                                                   : strength_on_edge(e, ball, velocity);
    const Vec turning = magnetic_force(e, velocity, series_of(e, strength.magnetic));
    e->entry.kind = CAROM_ELECTRIC;
    if (strength.is_electric)
        series_apply(e, ball->body, strength.electric);
    e->entry.kind = CAROM_MAGNETIC;
    series_push(e, ball->body, turning);
    if (e->k == 0)
        series_note_stiffness(e, ball, square(strength.magnetic) * ball->inverse_mass, 0);
    if (e->probe) {
        series_note_stiffness(
            e, ball, manhattan_length(strength.electric) / body_of(e->space, ball->body)->radius,
            0);
        e->probe->magnetic = carom_add(e->probe->magnetic, turning);
        e->probe->turn_rate += strength.magnetic * ball->inverse_mass;
    }
    if (series_is_complete(e))
        watch_edges(e, ball);
}

bool law_of_fields(Expansion *e)
{
    bool acts = false;
    if (e->space->fields.count == 0)
        return false;
    EACH_PARTICLE (ball, e) {
        const bool is_charged = forcing_of(e->space, ball->body)->forces.charge != 0;
        if (is_charged)
            push(e, ball);
        else
            ball->place.is_caught = false;
        acts |= is_charged;
    }
    return acts;
}
