#include "physics/events/predict.h"

#include "physics/contacts/slide.h"
#include "physics/islands/mode.h"

/* How far a pair that is ignored, or hidden at a joint, may move between checks, in radii. */
static const double UNCHECKED_TRAVEL = 0.02;

static bool presses_on(const Ledger *ledger, Id ball, Id other)
{
    if (is_fixture(ball) || body_of(ledger->space, ball)->mode != MODE_SERIES)
        return false;
    EACH_REACTION (reaction, ledger, ball)
        if (reaction->constraint.other == other)
            return true;
    return false;
}

bool predict_is_held(const Scheduler *scheduler, Id ball, Id other)
{
    return body_of(scheduler->space, ball)->mode == MODE_SERIES &&
           (are_fastened(scheduler->space, ball, other) ||
            presses_on(scheduler->ledger, ball, other) ||
            presses_on(scheduler->ledger, other, ball));
}

static double when_pair_meets(const Scheduler *scheduler, Id ball, Id other, Neighbours neighbours,
                              double before)
{
    const Space *space = scheduler->space;
    if (predict_is_held(scheduler, ball, other))
        return INFINITY;
    const Pair pair = pair_of(space, ball, other);
    const Gap gap = pair_gap(&pair);
    const PairState state = pair_state(&pair, &gap);
    const bool is_curved = pair.on_path || (pair.fixture && pair.fixture->shape == SHAPE_ARC);

    if (pair.ignored || (state != PAIR_APART && pair_is_hidden(space, &pair, &gap, neighbours))) {
        const double depth = pair.ignored ? greater(-gap.width, 0) : 0;
        const double spread = spread_of(space, ball) + spread_of(space, body_behind(space, other));
        const double size = gap.flat && !pair.ignored ? length_scale(space, ball) : pair.size;
        const double wait =
            time_to_close(depth + UNCHECKED_TRAVEL * size, -carom_length(pair.motion.velocity),
                          -carom_length(pair.motion.acceleration) - spread);
        return after_now(space,
                         is_curved && !pair.ignored && !pair.pile
                             ? lesser(wait, curved_time_of_impact(space, &pair, &gap, true, wait))
                             : wait);
    }
    /* A series has judged its pairs already. If one does press, it will soon be seen to sink. */
    if (state == PAIR_STRIKING || (state == PAIR_PRESSED && !pair.on_path))
        return space->now;
    if (pair.pile && (state == PAIR_TOUCHING || (gap.speed >= -pair.pile->threshold && !is_curved)))
        return after_now(space, time_to_sink(&pair, &gap));
    return after_now(
        space, is_curved ? curved_time_of_impact(space, &pair, &gap, false, before - space->now)
                         : time_of_impact(pair, gap, before - space->now));
}

/* The same as stay_clear, where either is on a path. */
static bool paths_stay_clear(const Space *space, Id ball, Id other, Motion relative, double span)
{
    const double distance = carom_length(relative.position);
    const double gap =
        distance - PAIR_NEAR * (body_of(space, ball)->radius + body_of(space, other)->radius);
    return gap > 0 && time_to_close(gap, carom_dot(relative.velocity, relative.position) / distance,
                                    carom_dot(relative.acceleration, relative.position) / distance -
                                        spread_of(space, ball) - spread_of(space, other)) >= span;
}

/* Whether two balls surely need no check within `span`: the commonest answer in a pile. Only the
 * motion along the line of their centres can close the gap. */
static inline bool stay_clear(const Space *space, Id ball, Id other_ball, Motion relative,
                              double span)
{
    const Body *body = body_of(space, ball);
    const Body *other = body_of(space, other_ball);
    const Pile *pile = pile_of(space, ball);
    const double distance = carom_length(relative.position);
    /* Each of these is multiplied by the distance, which saves dividing. */
    const double closing = greater(-carom_dot(relative.velocity, relative.position), 0);
    const double pressing = greater(-carom_dot(relative.acceleration, relative.position), 0);
    const double travel = (closing + pressing * span / 2) * span;
    double limit = body->radius + other->radius;
    if (pile && pile == pile_of(space, other_ball) && closing <= pile->threshold * distance)
        limit -= MAX_PENETRATION * lesser(body->radius, other->radius);
    else
        limit *= PAIR_NEAR;
    return (distance - limit) * distance > travel;
}

static double when_balls_meet(const Scheduler *scheduler, Id ball, Motion motion, Id other,
                              double before)
{
    const Space *space = scheduler->space;
    const Body *body = body_of(space, ball);
    const Body *other_body = body_of(space, other);
    const Motion relative = motion_relative(motion, motion_of(space, other));
    const double radii = body->radius + other_body->radius;
    if (body->mode == MODE_SERIES || other_body->mode == MODE_SERIES) {
        if (paths_stay_clear(space, ball, other, relative, before - space->now))
            return INFINITY;
    } else if (!vec_is_zero(relative.acceleration)) {
        if (stay_clear(space, ball, other, relative, before - space->now))
            return INFINITY;
    } else if (!will_meet_straight(relative.position, relative.velocity, radii)) {
        return INFINITY;
    } else if (!balls_are_near(relative.position, radii)) {
        return after_now(space, time_to_meet_straight(relative.position, relative.velocity, radii));
    }
    return when_pair_meets(scheduler, ball, other, (Neighbours){.list = NULL}, before);
}

static double when_tree_is_met(const Scheduler *scheduler, Id ball, Motion motion,
                               Neighbours neighbours, double soonest)
{
    Space *space = scheduler->space;
    const Body *body = body_of(space, ball);
    const double reach =
        body->radius * (1 + (body->has_initial_gap ? TOUCHING_AT_START : GAP_NOISE));
    TreeSearch search = {&scheduler->grid->tree, motion, reach, spread_of(space, ball), .depth = 1};
    for (Id other = 0; (other = fixture_tree_next(&search, soonest - space->now)) != NO_ID;
         space->cost += 8) {
        const double time = fixture_of(space, other)->gone
                                ? INFINITY
                                : when_pair_meets(scheduler, ball, other, neighbours, soonest);
        if (time < soonest) {
            soonest = time;
            dynamics_of(space, ball)->partner = other;
        }
    }
    return soonest;
}

/* The earliest time before `soonest` at which the ball may meet one of these; else `soonest`. */
static double when_any_meets(const Scheduler *scheduler, Id ball, Motion motion,
                             Neighbours neighbours, double soonest)
{
    const Space *space = scheduler->space;
    const bool has_initial_gap = body_of(space, ball)->has_initial_gap;
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (neighbours.uses_tree && is_fixture(other) && !fixture_moves(fixture_of(space, other)))
            continue;
        const double time = is_fixture(other) || has_initial_gap
                                ? when_pair_meets(scheduler, ball, other, neighbours, soonest)
                                : when_balls_meet(scheduler, ball, motion, other, soonest);
        if (time < soonest) {
            soonest = time;
            dynamics_of(space, ball)->partner = other;
        }
    }
    return neighbours.uses_tree ? when_tree_is_met(scheduler, ball, motion, neighbours, soonest)
                                : soonest;
}

/* The next step predicts for every member of a pile anyway. */
static double horizon_of(const Space *space, Id body)
{
    return pile_of(space, body) ? pile_of(space, body)->next_step : INFINITY;
}

static void enqueue(Space *space, Id body, double time)
{
    const double horizon = horizon_of(space, body);
    if (time >= horizon)
        time = horizon < INFINITY && dynamics_of(space, body)->member == 0 ? horizon : INFINITY;
    queue_set(&space->queue, body, time);
}

void predict_schedule(Scheduler *scheduler, Id ball, Motion motion, double check_time)
{
    Space *space = scheduler->space;
    Body *body = body_of(space, ball);
    const double crossing =
        body->is_mover ? INFINITY : space->now + grid_time_to_exit(scheduler->grid, body, motion);
    assert(lesser(check_time, crossing) >= space->now);
    dynamics_of(space, ball)->check_time = check_time;
    enqueue(space, ball, lesser(check_time, crossing));
}

static void predict_for_wall(Scheduler *scheduler, Id mover, Id face)
{
    Space *space = scheduler->space;
    const Fixture *wall = fixture_of(space, face);
    const Neighbours moving_walls = {&space->moving_fixtures,
                                     .count = (uint32_t)space->moving_fixtures.count};
    const Motion own = motion_of(space, mover);
    const double spread = spread_of(space, mover);
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        const Body *body = body_of(space, ball);
        if (!is_ball(space, ball))
            continue;
        /* A ball predicts for the wall again when it changes cell, unless it is on a curve. */
        const double known = lesser(body->curving ? dynamics_of(space, ball)->check_time
                                                  : queue_time(&space->queue, ball),
                                    horizon_of(space, ball));
        const Motion motion = motion_of(space, ball);
        const Motion relative = motion_relative(motion, own);
        double distance = 0;
        const Vec normal = line_normal(wall, relative.position, &distance);
        const double span = known - space->now;
        const double approach =
            greater(-carom_dot(relative.velocity, normal), 0) +
            greater(spread + spread_of(space, ball) - carom_dot(relative.acceleration, normal), 0) *
                span / 2;
        if (wall->shape == SHAPE_SEGMENT &&
            distance - (1 + TOUCHING_AT_START) * body->radius > approach * span)
            continue;
        const double time = when_pair_meets(scheduler, ball, face, moving_walls, known);
        if (time < known)
            predict_schedule(scheduler, ball, motion, time);
    }
    space->cost += space->ball_count / 4;
}

void predict_for_mover(Scheduler *scheduler, Id mover)
{
    EACH_CARRIED (wall, scheduler->space, mover)
        predict_for_wall(scheduler, mover, wall);
}

void predict(Scheduler *scheduler, Id ball, Neighbours neighbours)
{
    Space *space = scheduler->space;
    const Body *body = body_of(space, ball);
    initial_gap_review(space, ball, false);
    double soonest = horizon_of(space, ball);
    if (body->mode == MODE_SLIDING)
        soonest = after_now(space, slide_duration(space, ball));
    else if (mode_is_due(space, ball))
        soonest = space->now;
    else if (body->mode == MODE_SERIES)
        soonest = path_of(space, ball)->end;
    if (body->is_mover)
        predict_for_mover(scheduler, ball);
    const Motion motion = motion_of(space, ball);
    predict_schedule(scheduler, ball, motion,
                     when_any_meets(scheduler, ball, motion, neighbours, soonest));
}

/* For a member of a pile, up to date, that is known to meet nothing before the next step. */
static void predict_nothing(Scheduler *scheduler, Id ball)
{
    const Body *body = body_of(scheduler->space, ball);
    Dynamics *dynamics = dynamics_of(scheduler->space, ball);
    const Motion motion = {body->position, body->velocity, dynamics->acceleration};
    const Pile *pile = pile_of(scheduler->space, ball);
    const double step = pile->step;
    const double travel =
        (manhattan_length(motion.velocity) + manhattan_length(motion.acceleration) * step) * step;
    if (!scheduler->grid->frame.is_in_use && grid_room_in_cell(scheduler->grid, body) > travel) {
        dynamics->check_time = pile->next_step;
        enqueue(scheduler->space, ball, INFINITY);
    } else {
        predict_schedule(scheduler, ball, motion, pile->next_step);
    }
}

/* Other balls predict their impacts on a sleeper, but a wall that moves does not. */
static void predict_for_sleeper(Scheduler *scheduler, Id sleeper)
{
    const Space *space = scheduler->space;
    double soonest = INFINITY;
    for (size_t i = 0; i < space->moving_fixtures.count && !is_mover(space, sleeper); i++) {
        const Id wall = space->moving_fixtures.items[i];
        if (!fixture_of(space, wall)->gone &&
            body_of(space, fixture_of(space, wall)->carrier)->mode != MODE_ASLEEP)
            soonest = lesser(soonest, when_pair_meets(scheduler, sleeper, wall,
                                                      (Neighbours){.list = NULL}, soonest));
    }
    dynamics_of(space, sleeper)->check_time = soonest;
    queue_set(&scheduler->space->queue, sleeper, soonest);
}

void predict_all(Scheduler *scheduler, bool keeps_due)
{
    const Space *space = scheduler->space;
    for (Id ball = 0; ball < space->bodies.count; ball++) {
        prefetch_in_order(scheduler->grid, ball);
        const bool is_due = keeps_due && !is_in_pile(space, ball) &&
                            dynamics_of(space, ball)->check_time <= space->now;
        if (body_of(space, ball)->mode == MODE_ASLEEP)
            predict_for_sleeper(scheduler, ball);
        else if (is_dynamic(space, ball))
            predict(scheduler, ball, neighbours_find_afresh(scheduler->grid, ball));
        if (is_due && is_dynamic(space, ball))
            predict_check_now(scheduler, ball);
    }
}

void predict_after_crossing(Scheduler *scheduler, Id ball, Block ahead)
{
    scheduler->grid->neighbours.count = 0;
    const Neighbours newcomers = neighbours_in(scheduler->grid, ball, ahead);
    const Motion motion = motion_of(scheduler->space, ball);
    predict_schedule(scheduler, ball, motion,
                     when_any_meets(scheduler, ball, motion, newcomers,
                                    dynamics_of(scheduler->space, ball)->check_time));
}

/* A sleeper has no event, so those who might strike it must predict that for themselves. */
static void predict_after_falling_asleep(Scheduler *scheduler, Id sleeper, Neighbours neighbours)
{
    predict_for_sleeper(scheduler, sleeper);
    if (is_mover(scheduler->space, sleeper))
        predict_for_mover(scheduler, sleeper);
    for (size_t i = 0; i < neighbours.count; i++) {
        const Id other = neighbour(neighbours, i);
        if (!is_fixture(other) && body_of(scheduler->space, other)->mode != MODE_ASLEEP)
            predict_check_now(scheduler, other);
    }
}

/* Only one of a pair need predict their impact. So this leaves out of a node's neighbours those
 * that have just been predicted, each of which has the place of its own node in its `index`. */
static Neighbours not_yet_predicted(Scheduler *scheduler, const Node *nodes, uint32_t place)
{
    const Space *space = scheduler->space;
    Neighbours neighbours = nodes[place].neighbours;
    Id *others = &scheduler->grid->neighbours.items[neighbours.first];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < neighbours.count; i++) {
        const Id other = others[kept] = others[i];
        const uint32_t its = is_fixture(other) ? NO_ID : dynamics_of(space, other)->index;
        kept += its >= place || nodes[its].body != other;
    }
    neighbours.count = kept;
    return neighbours;
}

void predict_after_step(Scheduler *scheduler, const PileStep *step)
{
    const Space *space = scheduler->space;
    const Node *const end = ARRAY_END(step->nodes);
    for (uint32_t i = 0; i < step->nodes.count; i++) {
        const Node *node = &step->nodes.items[i];
        dynamics_of(space, node->body)->index = NO_ID;
        if (pile_step_is_calm(space, node)) {
            predict_nothing(scheduler, node->body);
        } else if (pile_of(space, node->body)) {
            predict(scheduler, node->body, not_yet_predicted(scheduler, step->nodes.items, i));
            dynamics_of(space, node->body)->index = i;
        } else if (body_of(space, node->body)->mode != MODE_ASLEEP) {
            predict(scheduler, node->body, node->neighbours);
        }
    }
    for (const Node *node = step->nodes.items; node < end; node++)
        if (body_of(scheduler->space, node->body)->mode == MODE_ASLEEP)
            predict_after_falling_asleep(scheduler, node->body, node->neighbours);
}
