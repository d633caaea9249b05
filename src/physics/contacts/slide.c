#include "physics/contacts/slide.h"

#include "physics/collision/narrowphase.h"
#include "physics/core/friction.h"

/* A ball that lies against more faces than this is left to a series. */
enum { MOST_FACES = 4 };

typedef struct {
    Id id;
    Vec normal;
    double friction, static_friction;
} Face;

typedef struct {
    Face items[MOST_FACES];
    size_t count;
} Faces;

/* The faces that the ball touches and is not leaving. */
static Faces find_faces(const Space *space, Id ball, Neighbours neighbours)
{
    const Vec free_acceleration = dynamics_of(space, ball)->free_acceleration;
    Faces faces = {.count = 0};
    for (size_t i = 0; i < neighbours.count && faces.count < MOST_FACES; i++) {
        const Id other = neighbour(neighbours, i);
        if (!is_segment(space, other) || fixture_moves(fixture_of(space, other)))
            continue;
        const Pair pair = pair_of(space, ball, other);
        const Gap gap = pair_gap(&pair);
        if (gap.flat && pair_touches(&pair, &gap) &&
            fabs(gap.speed) <= pair_resting_speed(&pair, carom_length(free_acceleration)) &&
            !pair_is_hidden(space, &pair, &gap, neighbours))
            faces.items[faces.count++] = (Face){other, gap.normal, pair.surface.friction,
                                                pair_static_friction(space, ball, other)};
    }
    return faces;
}

static bool presses_on_any(const Faces *faces, Vec acceleration, Vec free_acceleration)
{
    for (size_t i = 0; i < faces->count; i++)
        if (carom_dot(acceleration, faces->items[i].normal) <
            -COMPONENT_NOISE * manhattan_length(free_acceleration))
            return true;
    return false;
}

/* The ramp of the textbook. Returns false if the ball cannot move this way on this face. */
static bool slide_on(Ledger *ledger, Id ball, const Face *face, const Faces *faces)
{
    Dynamics *dynamics = dynamics_of(ledger->space, ball);
    const double support = -carom_dot(dynamics->free_acceleration, face->normal);
    if (support <= 0)
        return false;
    const Vec along = carom_perp(face->normal);
    const double slope = carom_dot(dynamics->free_acceleration, along);
    const double downhill = fabs(slope) > 4 * DBL_EPSILON * support ? slope : 0;
    const double grip = friction_limit(face->friction, support);
    const Motion motion = motion_of(ledger->space, ball);
    double slip = carom_dot(motion.velocity, along);
    if (fabs(slip) <=
        8 * DBL_EPSILON * ledger->space->now * greater(manhattan_length(motion.acceleration), grip))
        slip = 0; /* it has just stopped */

    /* A slip would take any force to stop at once. */
    const double needed = slip != 0 ? copysign(INFINITY, -slip) : -downhill;
    const bool sticks =
        fabs(needed) <= friction_limit(face->static_friction, support) * (1 + COMPONENT_NOISE);
    const double gain = sticks ? 0 : downhill + friction_on_line(needed, face->friction, support);
    const Vec acceleration = carom_scale(along, gain);
    if (presses_on_any(faces, acceleration, dynamics->free_acceleration))
        return false;

    ledger_add_fixture_impulse(ledger, face->id,
                               -dynamics->mass * carom_dot(motion.velocity, face->normal));
    ledger_trim_velocity(ledger, ball, carom_scale(along, slip));
    ledger_set_acceleration(ledger, ball, acceleration);
    ledger_clear_loads(ledger, ball);
    ledger_add_load(ledger, ball,
                    (Load){face->id, NO_ID, .is_contact = true, .force = dynamics->mass * support,
                           .friction = dynamics->mass * (gain - downhill), .normal = face->normal});
    dynamics->support = face->id;
    return true;
}

bool slide_find_support(Ledger *ledger, Id ball, Neighbours neighbours)
{
    const Vec free_acceleration = dynamics_of(ledger->space, ball)->free_acceleration;
    const Faces faces = find_faces(ledger->space, ball, neighbours);
    if (!presses_on_any(&faces, free_acceleration, free_acceleration))
        return false;
    for (size_t i = 0; i < faces.count; i++)
        if (slide_on(ledger, ball, &faces.items[i], &faces))
            return true;
    return false;
}

double slide_duration(const Space *space, Id ball)
{
    assert(body_of(space, ball)->mode == MODE_SLIDING);
    const Fixture *segment = fixture_of(space, dynamics_of(space, ball)->support);
    const Motion motion = motion_of(space, ball);
    const double along = carom_dot(carom_sub(motion.position, segment->start), segment->direction);
    const double speed = carom_dot(motion.velocity, segment->direction);
    const double gain = carom_dot(motion.acceleration, segment->direction);
    const double to_stop = speed * gain < 0 ? -speed / gain : INFINITY;
    /* At a joint it may be left on a face that it has no more of, and must still get across. */
    const double least = 2 * pair_of(space, ball, dynamics_of(space, ball)->support).tolerance;
    return lesser(to_stop,
                  lesser(time_to_close(greater(along, least), speed, gain),
                         time_to_close(greater(segment->length - along, least), -speed, -gain)));
}
