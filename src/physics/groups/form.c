#include "physics/groups/form.h"

#include "physics/contacts/slide.h"
#include "physics/groups/expand.h"
#include "physics/groups/gather.h"
#include "physics/groups/paths.h"
#include "physics/groups/project.h"
#include "physics/groups/reactions.h"
#include "physics/groups/switches.h"

enum { MOST_PROJECTIONS = 10, MOST_RESCALINGS = 20 };

/* A series whose span is this much too long is near to overflowing, and is worked out again. */
static const double LEAST_REACH = 1e-6;

/* Of the speed that a group has had, this share is remembered from each step to the next. */
static const double SPEED_MEMORY = 0.9;
/* A speed below this share of sqrt(acceleration * radius) counts as rest. */
static const double AS_GOOD_AS_STILL = 1e-13;

/* A long run of short steps is a jam. A step is short below a share of the group's natural time:
 * the first if a switch has ended it early, or a resistance or quadratic drag acts on a ball that
 * barely creeps; and otherwise the second. A switch counts as several, and so short a wait for the
 * next event counts too. A longer step cancels a share of those that would fit into it. */
static const double SHORT = 1e-4;
static const double VERY_SHORT = 1e-8;
static const double CANCELLING = 0.1;
static const double EARLY_SWITCH = 0.01;
enum { MOST_SHORT_STEPS = 5000, SWITCH_WEIGHT = 8 };

/* What the members' earlier paths tell of the group. */
typedef struct {
    double radius, natural_time;
    double last_span; /* of a curve, or INFINITY */
    double age;       /* of the youngest path, or INFINITY */
    uint32_t short_steps;
    bool has_resistance;
} Past;

static Past recall(Group *group)
{
    const Space *space = group->space;
    Past past = {.radius = INFINITY, .last_span = INFINITY, .age = INFINITY};
    double speed = 0;
    double acceleration = 0;
    EACH_IN_GROUP (particle, group) {
        const Body *body = body_of(space, particle->body);
        const Motion motion = motion_of(space, particle->body);
        past.radius = lesser(past.radius, body->radius);
        speed = greater(speed, rough_length(motion.velocity));
        acceleration = greater(acceleration, acceleration_scale_of(space, particle->body) +
                                                 extras_of(space, particle->body)->resistance *
                                                     particle->inverse_mass);
        past.has_resistance |= extras_of(space, particle->body)->resistance > 0 ||
                               extras_of(space, particle->body)->drag2 > 0;
        if (body->mode != MODE_ON_PATH)
            continue;
        const Path *path = path_of(space, particle->body);
        speed = greater(speed, SPEED_MEMORY * path->speed_scale);
        past.last_span = lesser(past.last_span, path->spread > 0 ? path->span : INFINITY);
        past.age = lesser(past.age, space->now - path->formed_at);
        past.short_steps =
            path->short_steps > past.short_steps ? path->short_steps : past.short_steps;
    }
    const double natural_speed = sqrt(acceleration * past.radius);
    past.natural_time = speed + natural_speed > 0
                            ? lesser(past.radius / (speed + natural_speed), CAROM_LARGEST)
                            : 1;
    group->speed_scale = speed;
    group->series.speed_noise = PATH_SPEED_NOISE * speed + AS_GOOD_AS_STILL * natural_speed +
                                8 * DBL_EPSILON * space->now * acceleration + UNDERFLOW_SPEED;
    group->series.span =
        past.last_span < INFINITY ? past.last_span : greater(past.natural_time, space->now);
    return past;
}

static bool find_contacts(Group *group, Past *past)
{
    do {
        *past = recall(group);
        if (group->space->out_of_memory || gather_is_pile(group) || !reactions_find(group))
            return false;
    } while (gather_pressing(group));
    return true;
}

static bool is_plain(const Group *group)
{
    for (size_t i = 0; i < group->actives.count; i++)
        if (group->actives.items[i].constraint.shape != CONSTRAINT_LINE)
            return false;
    return group->series.particles.count == 2 &&
           !body_of(group->space, group->series.particles.items[1].body)->needs_path;
}

static bool project(Group *group)
{
    for (int tries = 0; tries < MOST_PROJECTIONS; tries++) {
        Projection projection =
            group->actives.count > 0 ? project_positions(group) : PROJECTION_DONE;
        projection = projection == PROJECTION_DONE ? project_velocities(group) : projection;
        if (projection != PROJECTION_LARGE)
            return projection == PROJECTION_DONE;
        if (!reactions_find(group))
            return false;
    }
    return false;
}

static bool take_step(Group *group, Past past)
{
    GroupStep step = {NAN, 1, 0};
    expand_begin(group);
    for (int tries = 0; tries < MOST_RESCALINGS && !(step.reach > LEAST_REACH); tries++) {
        group->series.span *= tries > 0 ? LEAST_REACH : 1;
        expand_all(group);
        switches_add(group, paths_are_parabolas(group));
        step.reach = switches_reach(group);
    }
    /* The clock must be able to take so short a step. */
    if (!(step.reach > LEAST_REACH) ||
        group->series.span * step.reach < 2 * DBL_EPSILON * group->space->now)
        return false;
    step.used = switches_first(group, step.reach);
    const double length = group->series.span * step.reach * step.used;
    const bool ends_early = step.used < EARLY_SWITCH;
    const double shortest = ends_early || past.has_resistance ? SHORT : VERY_SHORT;
    const bool was_cut_short = past.age < VERY_SHORT * past.natural_time;
    if (was_cut_short ||
        length < shortest * past.natural_time + 100 * DBL_EPSILON * group->space->now)
        step.short_steps = past.short_steps + (ends_early ? SWITCH_WEIGHT : 1);
    else
        step.short_steps = (uint32_t)greater(
            past.short_steps - CANCELLING * length / (shortest * past.natural_time), 0);
    if (step.short_steps > MOST_SHORT_STEPS)
        return false;
    EACH_IN_GROUP (particle, group)
        if (particle->inverse_mass > 0 && !ledger_enter_path(group->ledger, particle->body))
            return false;
    paths_store(group, step);
    return true;
}

static void hand_to_pile(Group *group)
{
    const bool is_jam = !gather_is_pile(group);
    EACH_IN_GROUP (particle, group) {
        if (particle->inverse_mass == 0)
            continue;
        resting_join(group->resting, particle->body);
        if (is_jam)
            resting_detain(group->resting, particle->body);
    }
}

void group_form(Group *group, Id seed)
{
    Past past;
    group->system->work = 0;
    gather_from(group, seed);
    if (group->series.particles.count == 0)
        return;
    const bool is_found = find_contacts(group, &past);
    if (group->is_preview) {
        if (is_found && !is_plain(group))
            take_step(group, past);
    } else if (is_found && is_plain(group)) {
        if (body_of(group->space, seed)->mode == MODE_ON_PATH)
            ledger_leave_path(group->ledger, seed);
        slide_settle(group->ledger, seed, neighbours_find(group->grid, seed));
    } else if (!is_found || !project(group) || !take_step(group, past)) {
        hand_to_pile(group);
    }
    group->space->work += group->system->work;
    gather_finish(group);
}
