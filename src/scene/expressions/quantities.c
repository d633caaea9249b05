#include "scene/expressions/quantities.h"

#include "base/number.h"
#include "scene/model/chamber.h"

const QuantityType QUANTITY_TYPES[QUANTITIES] = {QUANTITY_LIST(AS_STRUCT)};

Readings readings_of_scene(const Model *model, CaromTotals totals)
{
    return (Readings){{
        [QUANTITY_T] = model_time(model),
        [QUANTITY_KINETIC] = totals.kinetic,
        [QUANTITY_POTENTIAL] = totals.potential,
        [QUANTITY_MECHANICAL] = totals.kinetic + totals.potential,
        [QUANTITY_LOST] = totals.lost,
        [QUANTITY_WORK] = totals.work,
        [QUANTITY_HEAT] = totals.heat,
        [QUANTITY_PX] = totals.momentum.x,
        [QUANTITY_PY] = totals.momentum.y,
        [QUANTITY_IMPACTS] = (double)totals.impacts,
    }};
}

/* All but the angle, which is slow to compute. */
static Readings plain_readings(CaromBall ball)
{
    return (Readings){{
        [QUANTITY_X] = ball.position.x,
        [QUANTITY_Y] = ball.position.y,
        [QUANTITY_VX] = ball.velocity.x,
        [QUANTITY_VY] = ball.velocity.y,
        [QUANTITY_SPEED] = carom_length(ball.velocity),
        [QUANTITY_AX] = ball.acceleration.x,
        [QUANTITY_AY] = ball.acceleration.y,
        [QUANTITY_ACCELERATION] = carom_length(ball.acceleration),
        [QUANTITY_NET_FORCE] = ball.mass * carom_length(ball.acceleration),
        [QUANTITY_PX] = ball.mass * ball.velocity.x,
        [QUANTITY_PY] = ball.mass * ball.velocity.y,
        [QUANTITY_MOMENTUM] = ball.mass * carom_length(ball.velocity),
        [QUANTITY_KINETIC] = ball.mass * carom_dot(ball.velocity, ball.velocity) / 2,
        [QUANTITY_ANGULAR_MOMENTUM] = ball.mass * carom_cross(ball.position, ball.velocity),
        [QUANTITY_M] = ball.mass,
        [QUANTITY_R] = ball.radius,
    }};
}

Readings readings_of_ball(CaromBall ball)
{
    Readings readings = plain_readings(ball);
    readings.of[QUANTITY_ANGLE] = degrees_of(ball.velocity);
    return readings;
}

void sums_add(Sums *sums, double mass, Vec place, Vec velocity)
{
    sums->count += copysign(1, mass);
    sums->mass += mass;
    sums->speeds += copysign(carom_length(velocity), mass);
    sums->kinetic += mass * carom_dot(velocity, velocity) / 2;
    sums->moment = carom_add_scaled(sums->moment, place, mass);
    sums->momentum = carom_add_scaled(sums->momentum, velocity, mass);
}

Sums sums_over(const Model *model, Range balls, bool are_sizes)
{
    Sums sums = {.count = 0};
    for (size_t i = balls.first; i < balls.first + balls.count; i++) {
        const CaromBall ball = model_ball(model, i);
        const double distance = manhattan_length(ball.position);
        const double speed = manhattan_length(ball.velocity);
        sums_add(&sums, ball.mass, are_sizes ? (Vec){distance, distance} : ball.position,
                 are_sizes ? (Vec){speed, speed} : ball.velocity);
    }
    return sums;
}

/* In two dimensions an ideal gas has p A = N k T, which is its kinetic energy. */
double sums_read(const Model *model, Sums sums, Quantity quantity)
{
    const Vec centre = carom_div(sums.moment, sums.mass);
    if (quantity >= QUANTITY_AREA && quantity <= QUANTITY_WALL_PRESSURE) {
        const Chamber chamber = chamber_around(&model->scene, model->world, centre);
        if (quantity == QUANTITY_WALL_PRESSURE)
            return chamber_impulse(&model->scene, model->world, centre) / chamber.perimeter /
                   (model_time(model) - model->script->start.settings.time);
        return quantity == QUANTITY_AREA ? chamber.area : sums.kinetic / chamber.area;
    }
    const Readings readings = {{
        [QUANTITY_COUNT] = sums.count,
        [QUANTITY_KINETIC] = sums.kinetic,
        [QUANTITY_PX] = sums.momentum.x,
        [QUANTITY_PY] = sums.momentum.y,
        [QUANTITY_X] = centre.x,
        [QUANTITY_Y] = centre.y,
        [QUANTITY_VX] = sums.momentum.x / sums.mass,
        [QUANTITY_VY] = sums.momentum.y / sums.mass,
        [QUANTITY_SPEED] = sums.speeds / sums.count,
        [QUANTITY_TEMPERATURE] = sums.kinetic / sums.count / BOLTZMANN,
    }};
    return readings.of[quantity];
}

static double between(const Settings *settings, const SceneBall *ball, double mass, double charge,
                      Vec offset)
{
    const double strength = settings->coulomb * ball->forces.charge * charge -
                            settings->attraction * ball->def.mass * mass;
    return strength != 0 ? strength / carom_length(offset) : 0;
}

double ball_potential(const Model *model, size_t index, Vec place)
{
    const Scene *scene = &model->scene;
    const Settings *settings = &scene->settings;
    const SceneBall *ball = scene_ball(scene, index);
    const FormulaId formula = ball->forces.potential_formula;
    double energy = formula ? formula_value(model, formula, place, ball).x : 0;
    energy -=
        ball->def.mass * carom_dot(carom_add(settings->gravity, ball->def.acceleration), place);
    if (settings->attraction == 0 && settings->coulomb * ball->forces.charge == 0)
        return energy;
    for (const SceneWall *peg = scene->walls.items; peg != ARRAY_END(scene->walls); peg++)
        if (peg->label.kind == OBJECT_PEG && wall_stands(peg, model_time(model)))
            energy += between(settings, ball, peg->motion.mass, peg->charge,
                              carom_sub(place, peg->centre));
    for (size_t i = 0; i < scene->ball_count && !ball->def.ghost; i++) {
        const SceneBall *other = scene_ball(scene, i);
        if (i != index && !other->def.ghost)
            energy += between(settings, ball, other->def.mass, other->forces.charge,
                              carom_sub(place, model_ball(model, i).position));
    }
    return energy;
}

/* Whether a force is that of a link, or of a contact or a join with a ball or a wall. */
static bool comes_from(const Scene *scene, const CaromForce *force, Family family, size_t index)
{
    if (family == FAMILY_LINK)
        return force->kind == CAROM_LINK && force->link == scene->links.items[index].index;
    if (force->other == 0 || (force->other_kind == CAROM_BALL) != (family == FAMILY_BALL))
        return false;
    return family == FAMILY_BALL ? force->other == CAROM_REST_OF_PILE ||
                                       force->other - 1 == index_in_world(scene, index)
                                 : scene_wall(scene, force->other_kind, force->other - 1) ==
                                       &scene->walls.items[index];
}

/* The attraction and the electric force on a ball from another ball or a peg. */
static Vec force_at_a_distance(const Model *model, size_t index, Reference source)
{
    const Scene *scene = &model->scene;
    const SceneBall *ball = scene_ball(scene, index);
    const size_t other = names_locate(scene, source).first;
    const Vec place = source.kind == OBJECT_PEG ? scene->walls.items[other].centre
                                                : model_ball(model, other).position;
    const Vec offset = carom_sub(model_ball(model, index).position, place);
    double energy = 0;
    if (source.kind == OBJECT_PEG)
        energy = between(&scene->settings, ball, scene->walls.items[other].motion.mass,
                         scene->walls.items[other].charge, offset);
    else if (other != index && !ball->def.ghost && !scene_ball(scene, other)->def.ghost)
        energy = between(&scene->settings, ball, scene_ball(scene, other)->def.mass,
                         scene_ball(scene, other)->forces.charge, offset);
    return carom_scale(offset, energy != 0 ? energy / carom_dot(offset, offset) : 0);
}

/* The sum of the forces on a ball that a quantity takes in, from one source or from THE_SCENE. In a
 * pile, the force from one other ball is not known. */
static Vec sum_forces(const Model *model, size_t ball, Quantity quantity, Reference source)
{
    static const unsigned KINDS[QUANTITIES] = {
        [QUANTITY_WEIGHT] = 1U << CAROM_WEIGHT | 1U << CAROM_ATTRACTION,
        [QUANTITY_NORMAL_FORCE] = 1U << CAROM_NORMAL,
        [QUANTITY_FRICTION_FORCE] = 1U << CAROM_FRICTION,
        [QUANTITY_DRAG_FORCE] = 1U << CAROM_DRAG,
        [QUANTITY_ELECTRIC_FORCE] = 1U << CAROM_ELECTRIC,
        [QUANTITY_MAGNETIC_FORCE] = 1U << CAROM_MAGNETIC,
        [QUANTITY_POWER] = 1U << CAROM_APPLIED,
        [QUANTITY_GRAVITY_POWER] = 1U << CAROM_WEIGHT | 1U << CAROM_ATTRACTION,
        [QUANTITY_FRICTION_POWER] = 1U << CAROM_FRICTION,
        [QUANTITY_DRAG_POWER] = 1U << CAROM_DRAG};
    const bool takes_all = source.number > 0 && quantity >= QUANTITY_FORCE_FROM;
    const Range from = names_locate(&model->scene, source);
    const size_t index = index_in_world(&model->scene, ball);
    if (source.number > 0 && from.count == 0)
        return (Vec){NAN, NAN};
    CaromForce few[16];
    const size_t count = carom_world_forces(model->world, index, few, COUNT_OF(few));
    CaromForce *many = count > COUNT_OF(few) ? xcalloc(count, sizeof *many) : NULL;
    if (many)
        carom_world_forces(model->world, index, many, count);
    Vec sum = takes_all && (source.kind == OBJECT_BALL || source.kind == OBJECT_PEG)
                  ? force_at_a_distance(model, ball, source)
                  : (Vec){0, 0};
    for (size_t i = 0; i < count; i++) {
        const CaromForce *force = many ? &many[i] : &few[i];
        if ((takes_all || KINDS[quantity] >> force->kind & 1) &&
            (source.number == 0 || comes_from(&model->scene, force, family_of(source), from.first)))
            sum =
                carom_add_scaled(sum, force->force,
                                 source.number > 0 && force->other == CAROM_REST_OF_PILE ? NAN : 1);
    }
    free(many);
    return sum;
}

static double read_ball(const Model *model, size_t ball, Quantity quantity, Reference source)
{
    if (quantity >= QUANTITY_FX && quantity <= QUANTITY_TORQUE) {
        const CaromBall now = model_ball(model, ball);
        const Vec force = source.number > 0 ? sum_forces(model, ball, quantity, source)
                                            : carom_scale(now.acceleration, now.mass);
        if (quantity == QUANTITY_TORQUE)
            return carom_cross(now.position, force);
        return quantity == QUANTITY_FX ? force.x : force.y;
    }
    if (quantity >= QUANTITY_WEIGHT && quantity <= QUANTITY_FORCE_FROM &&
        quantity != QUANTITY_NET_FORCE)
        return carom_length(sum_forces(model, ball, quantity, source));
    if (quantity == QUANTITY_CHARGE)
        return scene_ball(&model->scene, ball)->forces.charge;
    const CaromBall now = model_ball(model, ball);
    if (quantity >= QUANTITY_POWER && quantity <= QUANTITY_DRAG_POWER)
        return carom_dot(sum_forces(model, ball, quantity, source), now.velocity);
    if (quantity == QUANTITY_POTENTIAL)
        return ball_potential(model, ball, now.position);
    return (quantity == QUANTITY_ANGLE ? readings_of_ball : plain_readings)(now).of[quantity];
}

static double read_wall(const Model *model, size_t index, Quantity quantity)
{
    const SceneWall *wall = &model->scene.walls.items[index];
    if (!wall_stands(wall, model_time(model)))
        return NAN;
    if (quantity == QUANTITY_IMPULSE)
        return scene_impulse_on(&model->scene, model->world, index);
    const CaromMover now = wall_motion(wall, model->world);
    const Vec middle = wall_middle(&model->scene, wall);
    return plain_readings((CaromBall){carom_add(middle, now.displacement), .velocity = now.velocity,
                                      .acceleration = now.acceleration})
        .of[quantity];
}

static Vec acceleration_of(const Model *model, const Anchor *end)
{
    const Range range = names_locate(&model->scene, end->object);
    if (range.count == 0)
        return (Vec){0, 0};
    return end->object.kind == OBJECT_BALL
               ? model_ball(model, range.first).acceleration
               : wall_motion(&model->scene.walls.items[range.first], model->world).acceleration;
}

/* From two of its ends that are well apart. Nothing tells that of a point that is a formula, so
 * with only one other end it is NAN. */
static double angular_acceleration(const Model *model, const SceneLink *rod)
{
    const Anchor *first = NULL;
    Vec span = {0, 0};
    Vec gain = {0, 0};
    for (const Anchor *end = link_anchor(&model->scene, rod, 0);
         end <= link_anchor(&model->scene, rod, rod->anchor_count - 1); end++) {
        if (end->formula)
            continue;
        first = first ? first : end;
        const Vec offset = carom_sub(anchor_place(model, end), anchor_place(model, first));
        if (carom_length(offset) > carom_length(span)) {
            span = offset;
            gain = carom_sub(acceleration_of(model, end), acceleration_of(model, first));
        }
    }
    return carom_cross(span, gain) / carom_dot(span, span);
}

static double read_link(const Model *model, size_t index, Quantity quantity)
{
    const SceneLink *link = &model->scene.links.items[index];
    const Anchor *ends = link_anchor(&model->scene, link, 0);
    const size_t ahead = link->label.kind == OBJECT_ROD ? link->anchor_count - 1 : 1;
    if (quantity == QUANTITY_ANGLE)
        return degrees_of(carom_sub(anchor_place(model, &ends[ahead]), anchor_place(model, ends)));
    if (quantity == QUANTITY_ANGULAR_ACCELERATION)
        return angular_acceleration(model, link);
    if (quantity == QUANTITY_TORQUE)
        return carom_world_rod(model->world, link->index).inertia *
               angular_acceleration(model, link);
    if (quantity >= QUANTITY_PIVOT_FORCE && quantity <= QUANTITY_INERTIA) {
        const CaromRod rod = carom_world_rod(model->world, link->index);
        return (Readings){{[QUANTITY_PIVOT_FORCE] = carom_length(rod.pivot_force),
                           [QUANTITY_PIVOT_FX] = rod.pivot_force.x,
                           [QUANTITY_PIVOT_FY] = rod.pivot_force.y,
                           [QUANTITY_INERTIA] = rod.inertia}}
            .of[quantity];
    }
    const CaromLink now = model_link(model, index);

    return (Readings){{[QUANTITY_LENGTH] = now.length,
                       [QUANTITY_EXTENSION] = now.length - now.natural_length,
                       [QUANTITY_ANGULAR_VELOCITY] = now.angular_velocity,
                       [QUANTITY_TENSION] = now.tension,
                       [QUANTITY_ENERGY] = now.energy}}
        .of[quantity];
}

/* Of the balls, the carts and the rods. */
static Sums sums_of_all(const Model *model)
{
    const Scene *scene = &model->scene;
    Sums sums = sums_over(model, (Range){0, scene->ball_count}, false);
    for (size_t i = 0; i < scene->walls.count && scene->mover_count > 0; i++) {
        const SceneWall *wall = &scene->walls.items[i];
        const CaromMover now = wall_motion(wall, model->world);
        if (wall_is_free(wall))
            sums_add(&sums, wall->motion.mass,
                     carom_add(wall_centroid(scene, wall), now.displacement), now.velocity);
    }
    for (const SceneLink *link = scene->links.items; link != ARRAY_END(scene->links); link++) {
        if (link->def.mass > 0) {
            const CaromRod rod = carom_world_rod(model->world, link->index);
            sums_add(&sums, rod.mass, rod.centre, rod.velocity);
        }
    }
    return sums;
}

unsigned quantity_owner_bit(Reference owner)
{
    if (owner.number > 0)
        return 1U << OBJECTS[owner.kind].family | (owner.kind == OBJECT_ROD ? OF_ROD : 0) |
               (owner.kind == OBJECT_BALL ? OF_PAIR : 0);
    return reference_equal(owner, THE_CENTRE) ? OF_CENTRE : OF_SCENE;
}

double quantity_of_term(const Model *model, const Term *term)
{
    const Reference owner = term->owner;
    const Quantity quantity = term->quantity;
    if (reference_equal(owner, THE_CENTRE))
        return sums_read(model, sums_of_all(model), quantity);
    if (owner.number == 0 && quantity == QUANTITY_T)
        return model_time(model);
    if (owner.number == 0 && quantity == QUANTITY_IMPACTS)
        return (double)(carom_world_impact_count(model->world) + model->script->earlier.impacts);
    if (owner.number == 0)
        return readings_of_scene(model, model_totals(model)).of[quantity];
    const Range range = names_locate(&model->scene, owner);
    if (range.count == 0)
        return NAN;
    switch (OBJECTS[owner.kind].family) {
    case FAMILY_BALL:
        return read_ball(model, range.first, quantity, term->source);
    case FAMILY_FILL:
        return sums_read(model, sums_over(model, range, false), quantity);
    case FAMILY_WALL:
        return read_wall(model, range.first, quantity);
    case FAMILY_LINK:
        return read_link(model, range.first, quantity);
    case FAMILY_FIELD:
    case FAMILY_MARK:
        break;
    }
    return NAN;
}

Range balls_of(const Model *model, Reference owner)
{
    return owner.number == 0 ? (Range){0, model->scene.ball_count}
                             : names_locate(&model->scene, owner);
}

double quantity_parts(const Model *model, Reference owner, Quantity quantity)
{
    if (quantity == QUANTITY_MECHANICAL)
        return model_totals(model).kinetic;
    if (reference_equal(owner, THE_CENTRE))
        return model->scene.ball_count > 0 ? fabs(plain_readings(model_ball(model, 0)).of[quantity])
                                           : 0;
    if ((quantity != QUANTITY_PX && quantity != QUANTITY_PY) || !quantity_is_sum(owner, quantity))
        return 0;
    return sums_over(model, balls_of(model, owner), true).momentum.x;
}

double quantity_skin_scale(const Model *model, Reference owner, Quantity quantity)
{
    const double skin = carom_world_skin(model->world);
    const bool is_of_point = skin > 0 && (quantity == QUANTITY_X || quantity == QUANTITY_Y) &&
                             owner.kind == OBJECT_BALL &&
                             quantity_read(model, owner, QUANTITY_R) == 0;
    return is_of_point ? 3 * skin / TOUCH : 0;
}

bool quantity_is_sum(Reference owner, Quantity quantity)
{
    return owner.number == 0 ? quantity != QUANTITY_T && quantity != QUANTITY_IMPACTS
                             : owner.kind == OBJECT_FILL || quantity == QUANTITY_IMPULSE;
}
