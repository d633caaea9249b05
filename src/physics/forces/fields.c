/* The Lorentz force, q (E + v x B), on a ball whose centre is inside a field. */
#include "physics/forces/formulas.h"
#include "physics/forces/laws.h"

/* The edge belongs to the field, so that a charge can be let go at a plate. */
static bool is_inside(const Space *space, const ForceField *field, Vec point)
{
    const size_t count = field->def.corner_count;
    if (count == 0)
        return field->def.radius == 0 ||
               carom_length(carom_sub(point, field->def.centre)) <= field->def.radius;
    const Vec *corners = &space->field_corners.items[field->first_corner];
    bool is_within = false;
    for (size_t i = 0; i < count; i++) {
        const Vec a = carom_sub(corners[i], point);
        const Vec b = carom_sub(corners[(i + 1) % count], point);
        if (carom_dot(a, b) <= 0 &&
            fabs(carom_cross(a, b)) <= DBL_EPSILON * manhattan_length(a) * manhattan_length(b))
            return true;
        is_within ^= crosses_ray(a, b);
    }
    return is_within;
}

/* On an edge it is not known which side was taken, so the step ends as soon as the ball has left
 * it. */
static void watch_edge(Expansion *e, Polynomial distance, double noise)
{
    if (fabs(distance.term[0]) <= noise)
        switch_off_zero(e, distance.term, noise);
    else
        switch_past_zero(e, distance.term, copysign(1, distance.term[0]), noise);
}

static void watch_edges(Expansion *e, const ForceField *field, const Particle *ball)
{
    const size_t count = field->def.corner_count;
    VecPolynomial position = ball->position;
    position.term[TERMS - 1] = (Vec){0, 0}; /* which is not known yet */
    const double noise = PRODUCT_NOISE * (manhattan_length(position.term[0]) +
                                          body_of(e->space, ball->body)->radius) +
                         4 * DBL_EPSILON * e->space->now * manhattan_length(ball->velocity.term[0]);
    if (count == 0 && field->def.radius > 0)
        watch_edge(e, polynomial_from_circle(&position, field->def.centre, field->def.radius, 1),
                   noise + PRODUCT_NOISE * field->def.radius);
    for (size_t i = 0; i < count; i++) {
        const Vec *corners = &e->space->field_corners.items[field->first_corner];
        const Vec normal =
            carom_perp(carom_normalise(carom_sub(corners[(i + 1) % count], corners[i])));
        watch_edge(e, polynomial_along(&position, corners[i], normal),
                   noise + PRODUCT_NOISE * manhattan_length(corners[i]));
    }
}

static void push_electrically(Expansion *e, const CaromFieldDef *field, const Particle *ball,
                              double charge)
{
    Vec strength = e->k == 0 ? field->electric : (Vec){0, 0};
    if (field->electric_formula != 0) {
        const FormulaUse use = {field->electric_formula, ball->body,
                                .weight = fabs(charge) * ball->inverse_mass};
        strength = carom_add(strength, formula_expand(e, use).result);
    }
    e->entry.kind = CAROM_ELECTRIC;
    series_apply(e, ball->body, carom_scale(strength, charge));
    if (e->probe)
        series_note_stiffness(
            e, ball,
            fabs(charge) * manhattan_length(strength) / body_of(e->space, ball->body)->radius, 0);
}

static void push_magnetically(Expansion *e, const CaromFieldDef *field, const Particle *ball,
                              double charge)
{
    const VecSeries velocity = series_velocity(e, ball->body);
    const double speed = manhattan_length(velocity[0]) + manhattan_length(velocity[e->k > 0]);
    const FormulaUse use = {field->magnetic_formula, ball->body,
                            .weight = fabs(charge) * speed * ball->inverse_mass};
    const double varying = use.formula != 0 ? formula_expand(e, use).result.x : 0;
    const Series strength = series_of(e, charge * (series_constant(e, field->magnetic) + varying));
    const Vec force = carom_scale(carom_perp(series_scale(e, velocity, strength)), -1);
    e->entry.kind = CAROM_MAGNETIC;
    series_push(e, ball->body, force);
    if (e->k == 0)
        series_note_stiffness(e, ball, square(strength[0]) * ball->inverse_mass, 0);
    if (e->probe) {
        e->probe->magnetic = carom_add(e->probe->magnetic, force);
        e->probe->turn_rate += strength[0] * ball->inverse_mass;
    }
}

bool law_of_fields(Expansion *e)
{
    const Space *space = e->space;
    bool acts = false;
    EACH_PARTICLE (ball, e) {
        const double charge = space->fields.count > 0 ? extras_of(space, ball->body)->charge : 0;
        for (size_t i = 0; i < space->fields.count && charge != 0; i++) {
            const ForceField *field = &space->fields.items[i];
            acts = true;
            if (series_is_complete(e))
                watch_edges(e, field, ball);
            if (!is_inside(space, field, series_position(e, ball->body)[0]))
                continue;
            if (field->def.electric_formula != 0 || !vec_is_zero(field->def.electric))
                push_electrically(e, &field->def, ball, charge);
            if (field->def.magnetic_formula != 0 || field->def.magnetic != 0)
                push_magnetically(e, &field->def, ball, charge);
        }
    }
    return acts;
}
