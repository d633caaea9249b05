/* The peer: Box2D as its manual recommends, with no rotation. It has only a C++ interface. */
#include "bench/contest.h"

#include <box2d/box2d.h>

#include <cmath>
#include <vector>

enum { STEPS_A_SECOND = 60, VELOCITY_ITERATIONS = 8, POSITION_ITERATIONS = 3 };

static b2Vec2 to_peer(CaromVec2 v)
{
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

static void attach(b2Body *body, const b2Shape &shape, double restitution)
{
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.restitution = static_cast<float>(restitution);
    if (restitution == 1)
        fixture.restitutionThreshold = 0; /* or a gas would cool */
    body->CreateFixture(&fixture);
}

double peer_run(PeerBox box, CaromBall *balls, size_t count, double duration)
{
    b2World world(to_peer(box.gravity));
    b2BodyDef def;
    const b2Vec2 far = to_peer(box.corner);
    const b2Vec2 corners[] = {{0, 0}, {0, far.y}, far, {far.x, 0}};
    b2ChainShape walls;
    walls.CreateLoop(corners, 4);
    attach(world.CreateBody(&def), walls, box.restitution);

    def.type = b2_dynamicBody;
    def.fixedRotation = true;
    std::vector<b2Body *> bodies;
    for (size_t i = 0; i < count; i++) {
        def.position = to_peer(balls[i].position);
        def.linearVelocity = to_peer(balls[i].velocity);
        bodies.push_back(world.CreateBody(&def));
        b2CircleShape disc;
        disc.m_radius = static_cast<float>(balls[i].radius);
        attach(bodies[i], disc, box.restitution);
    }

    world.Step(0, 0, 0); /* finds the first pairs, which is part of loading */
    const double start = cpu_seconds();
    for (long step = std::lround(duration * STEPS_A_SECOND); step > 0; step--)
        world.Step(1.0F / STEPS_A_SECOND, VELOCITY_ITERATIONS, POSITION_ITERATIONS);
    const double taken = cpu_seconds() - start;

    for (size_t i = 0; i < count; i++) {
        balls[i].position = {bodies[i]->GetPosition().x, bodies[i]->GetPosition().y};
        balls[i].velocity = {bodies[i]->GetLinearVelocity().x, bodies[i]->GetLinearVelocity().y};
    }
    return taken;
}
