/* The peer: Chipmunk2D at 240 steps a second, default solver and index, and no rotation. */
#include "bench/contest.h"

#include <chipmunk/chipmunk.h>

enum { STEPS_A_SECOND = 240 };

static cpVect to_peer(Vec v)
{
    return cpv(v.x, v.y);
}

/* Thick walls outside the box, which no ball can step through. */
static void add_box(cpSpace *space, const Scene *scene, double elasticity)
{
    const double thickness = 1;
    const SceneWall *box = &scene->walls.items[0];
    for (size_t i = 0; i < box->piece_count; i++) {
        const Vec a = wall_piece(scene, box, i)->start;
        const Vec b = wall_piece(scene, box, i)->end;
        const Vec outward = carom_scale(carom_perp(carom_normalise(carom_sub(a, b))), thickness);
        cpShape *wall =
            cpSegmentShapeNew(cpSpaceGetStaticBody(space), to_peer(carom_add(a, outward)),
                              to_peer(carom_add(b, outward)), thickness);
        cpShapeSetElasticity(cpSpaceAddShape(space, wall), elasticity);
    }
}

/* The space is not freed: each run has a process of its own. */
double chipmunk_run(const Scene *scene, CaromBall *balls, double duration)
{
    const double elasticity = sqrt(scene->settings.restitution); /* it multiplies the two */
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, to_peer(scene->settings.gravity));
    cpSpaceSetCollisionSlop(space, 0.005 * balls[0].radius); /* the default is meant for pixels */
    add_box(space, scene, elasticity);
    cpBody **bodies = calloc(scene->ball_count, sizeof(cpBody *));
    if (!bodies)
        return NAN;
    for (size_t i = 0; i < scene->ball_count; i++) {
        bodies[i] = cpSpaceAddBody(space, cpBodyNew(balls[i].mass, INFINITY));
        cpBodySetPosition(bodies[i], to_peer(balls[i].position));
        cpBodySetVelocity(bodies[i], to_peer(balls[i].velocity));
        cpShape *disc = cpCircleShapeNew(bodies[i], balls[i].radius, cpvzero);
        cpShapeSetElasticity(cpSpaceAddShape(space, disc), elasticity);
    }

    const double start = cpu_seconds();
    for (long step = lround(duration * STEPS_A_SECOND); step > 0; step--)
        cpSpaceStep(space, 1.0 / STEPS_A_SECOND);
    const double taken = cpu_seconds() - start;

    for (size_t i = 0; i < scene->ball_count; i++) {
        const cpVect position = cpBodyGetPosition(bodies[i]);
        const cpVect velocity = cpBodyGetVelocity(bodies[i]);
        balls[i].position = (Vec){position.x, position.y};
        balls[i].velocity = (Vec){velocity.x, velocity.y};
    }
    free(bodies);
    return taken;
}
