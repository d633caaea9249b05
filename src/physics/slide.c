#include "physics/slide.h"

#include "physics/books.h"

#include <float.h>

/* A ball that lies against more faces than this is left to the crowd. */
enum { MOST_FACES = 4 };

typedef struct {
    Id id;
    Vec normal;
    double friction;
} Face;

typedef struct {
    Face items[MOST_FACES];
    size_t count;
} Faces;

/* The faces that the ball touches and is not leaving. */
static Faces find_faces(const CaromWorld *world, Id ball, Neighbours neighbours)
{
    const Vec pull = traits_of(world, ball)->pull;
    Faces faces = {.count = 0};
    for (size_t i = 0; i < neighbours.count && faces.count < MOST_FACES; i++) {
        const Id other = neighbour(world, neighbours, i);
        if (!is_segment(world, other))
            continue;
        const Pair pair = pair_of(world, ball, other);
        const Gap gap = pair_gap(&pair);
        if (gap.flat && pair_touches(&pair, &gap) &&
            fabs(gap.speed) <= pair_resting_speed(&pair, &gap, carom_length(pull)) &&
            !pair_is_hidden(world, &pair, &gap, neighbours))
            faces.items[faces.count++] = (Face){other, gap.normal, pair.surface.friction};
    }
    return faces;
}

static bool presses_on_any(const Faces *faces, Vec acceleration, Vec pull)
{
    for (size_t i = 0; i < faces->count; i++)
        if (carom_dot(acceleration, faces->items[i].normal) < -1e-12 * rough_length(pull))
            return true;
    return false;
}

/* The ramp of the textbook. Returns false if the ball cannot move this way on this face. */
static bool slide_on(CaromWorld *world, Id ball, const Face *face, const Faces *faces)
{
    Traits *traits = traits_of(world, ball);
    const double support = -carom_dot(traits->pull, face->normal);
    if (support <= 0)
        return false;
    const Vec along = carom_perp(face->normal);
    const double slope = carom_dot(traits->pull, along);
    const double downhill = fabs(slope) > 4 * DBL_EPSILON * support ? slope : 0;
    const double grip = face->friction * support;
    const Motion motion = motion_of(world, ball);
    double slip = carom_dot(motion.velocity, along);
    if (fabs(slip) <=
        8 * DBL_EPSILON * world->now * greater(rough_length(motion.acceleration), grip))
        slip = 0; /* it has just stopped */

    double gain = downhill - copysign(grip, slip != 0 ? slip : downhill);
    if (slip == 0 && fabs(downhill) <= grip * (1 + 1e-12))
        gain = 0; /* static friction holds it */
    const Vec acceleration = carom_scale(along, gain);
    if (presses_on_any(faces, acceleration, traits->pull))
        return false;

    books_trim_velocity(world, ball, carom_scale(along, slip));
    books_set_forces(world, ball, acceleration, traits->mass * support);
    traits->link = face->id;
    return true;
}

/* The sum of the normal forces, for each unit of mass, that hold a ball between two faces. */
static double wedge_support(const Faces *faces, Vec pull)
{
    double least = INFINITY;
    for (size_t i = 0; i < faces->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const Vec a = faces->items[i].normal;
            const Vec b = faces->items[j].normal;
            if (carom_cross(a, b) == 0)
                continue;
            const double on_a = carom_cross(b, pull) / carom_cross(a, b);
            const double on_b = carom_cross(pull, a) / carom_cross(a, b);
            if (on_a >= 0 && on_b >= 0)
                least = lesser(least, on_a + on_b);
        }
    }
    return least;
}

static bool wedge(CaromWorld *world, Id ball, const Faces *faces)
{
    Traits *traits = traits_of(world, ball);
    const double support = wedge_support(faces, traits->pull);
    if (support == INFINITY)
        return false;
    books_trim_velocity(world, ball, (Vec){0, 0});
    books_set_forces(world, ball, (Vec){0, 0}, traits->mass * support);
    traits->link = faces->items[0].id;
    return true;
}

static bool find_support(CaromWorld *world, Id ball, Neighbours neighbours)
{
    const Vec pull = traits_of(world, ball)->pull;
    const Faces faces = find_faces(world, ball, neighbours);
    if (!presses_on_any(&faces, pull, pull))
        return false;
    for (size_t i = 0; i < faces.count; i++)
        if (slide_on(world, ball, &faces.items[i], &faces))
            return true;
    return wedge(world, ball, &faces);
}

void slide_settle(CaromWorld *world, Id ball, Neighbours neighbours)
{
    Body *body = body_of(world, ball);
    const Vec pull = traits_of(world, ball)->pull;
    if (!vec_is_zero(pull) && find_support(world, ball, neighbours)) {
        body->mode = MODE_SLIDING;
    } else if (body->mode != MODE_FLYING) {
        books_set_forces(world, ball, pull, 0);
        body->mode = MODE_FLYING;
    }
}

double slide_duration(const CaromWorld *world, Id ball)
{
    const Fixture *segment = fixture_of(world, traits_of(world, ball)->link);
    const Motion motion = motion_of(world, ball);
    const double along = carom_dot(carom_sub(motion.position, segment->start), segment->direction);
    const double speed = carom_dot(motion.velocity, segment->direction);
    const double gain = carom_dot(motion.acceleration, segment->direction);
    const double to_stop = speed * gain < 0 ? -speed / gain : INFINITY;
    /* At a joint it may be left on a face that it has no more of, and must still get across. */
    const double least = 2 * pair_of(world, ball, traits_of(world, ball)->link).tolerance;
    return lesser(to_stop,
                  lesser(time_to_close(greater(along, least), speed, gain),
                         time_to_close(greater(segment->length - along, least), -speed, -gain)));
}
