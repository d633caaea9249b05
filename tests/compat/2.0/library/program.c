/* A program for release 2.0. It is built with 2.0's headers, which stand beside it, calls every
 * function that 2.0 added, and runs against today's shared library. */
#include "carom/carom.h"

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) require(condition, #condition, __LINE__)

static void require(bool holds, const char *condition, int line)
{
    if (holds)
        return;
    printf("line %d: not so: %s\n", line, condition);
    exit(1);
}

static bool near(double got, double wanted)
{
    return fabs(got - wanted) <= 1e-8;
}

static CaromWorld *create(double gravity, double attraction)
{
    CaromWorldDef def = carom_world_def();
    def.gravity = carom_vec2(0, gravity);
    def.attraction = attraction;
    CaromWorld *world = NULL;
    REQUIRE(carom_world_create(&def, &world) == CAROM_OK);
    return world;
}

static void add_ball(CaromWorld *world, CaromVec2 position, CaromVec2 velocity, double mass)
{
    CaromBallDef ball = carom_ball_def();
    ball.position = position;
    ball.velocity = velocity;
    ball.mass = mass;
    REQUIRE(carom_world_add_ball(world, &ball) == CAROM_OK);
}

static void run(CaromWorld *world, double until)
{
    REQUIRE(carom_world_start(world) == CAROM_OK);
    REQUIRE(carom_world_advance(world, until, CAROM_UNLIMITED) == CAROM_OK);
}

/* Masses of 1 kg and 3 kg gain g/2 each second, under a tension of 15 N. */
static void atwood_machine(void)
{
    CaromWorld *world = create(-10, 0);
    add_ball(world, carom_vec2(-1, 0), carom_vec2(0, 0), 1);
    add_ball(world, carom_vec2(1, 0), carom_vec2(0, 0), 3);
    const CaromVec2 pulleys[] = {{-1, 9}, {1, 9}};
    CaromLinkDef string = carom_link_def(CAROM_STRING);
    string.ends[1] = 1;
    string.pulleys = pulleys;
    string.pulley_count = 2;
    REQUIRE(carom_world_add_link(world, &string) == CAROM_OK);
    run(world, 1);
    REQUIRE(carom_world_link_count(world) == 1);
    const CaromLink link = carom_world_link(world, 0);
    REQUIRE(link.kind == CAROM_STRING && link.ends[1] == 1);
    REQUIRE(near(link.tension, 15) && near(link.length, 20) && near(link.natural_length, 20));
    CaromForce forces[4];
    REQUIRE(carom_world_forces(world, 0, forces, 4) == 2);
    REQUIRE(forces[0].kind == CAROM_WEIGHT && near(forces[0].force.y, -10));
    REQUIRE(forces[1].kind == CAROM_LINK && forces[1].link == 0 && near(forces[1].force.y, 15));
    carom_world_destroy(world);
}

static void spring_and_drag(void)
{
    CaromWorld *world = create(0, 0);
    add_ball(world, carom_vec2(3, 0), carom_vec2(0, 0), 1);
    add_ball(world, carom_vec2(0, 50), carom_vec2(0, 0), 1);
    CaromLinkDef spring = carom_link_def(CAROM_SPRING);
    spring.length = 2;
    spring.stiffness = 4;
    REQUIRE(carom_world_add_link(world, &spring) == CAROM_OK);
    CaromForcesDef forces = carom_forces_def();
    forces.force = carom_vec2(2, 0);
    forces.drag = 1;
    REQUIRE(carom_world_set_forces(world, 1, 1, &forces) == CAROM_OK);
    run(world, 1);
    REQUIRE(near(carom_world_ball(world, 0).position.x, 2 + cos(2)));
    REQUIRE(near(carom_world_ball(world, 1).velocity.x, 2 * (1 - exp(-1))));
    const CaromTotals totals = carom_world_totals(world);
    REQUIRE(near(totals.elastic, 2 * cos(2) * cos(2)) && near(totals.work, 4 * exp(-1)));
    carom_world_destroy(world);
}

static void orbit(void)
{
    CaromWorld *world = create(0, 1);
    const CaromWallDef surface = carom_wall_def();
    REQUIRE(carom_world_add_peg(world, carom_vec2(0, 0), 1, &surface) == CAROM_OK);
    REQUIRE(carom_world_set_peg_mass(world, 0, 100) == CAROM_OK);
    add_ball(world, carom_vec2(4, 0), carom_vec2(0, 5), 1);
    run(world, 2);
    REQUIRE(near(carom_world_ball(world, 0).position.y, 4 * sin(2.5)));
    REQUIRE(near(carom_world_totals(world).attraction, -25));
    carom_world_destroy(world);
}

/* A wall at 1 m/s strikes a ball at 1.5 s, and another ball lies in a bowl. */
static void moving_wall_and_arc(void)
{
    CaromWorld *world = create(0, 0);
    CaromMoverDef mover = carom_mover_def();
    mover.velocity = carom_vec2(1, 0);
    REQUIRE(carom_world_add_mover(world, &mover) == CAROM_OK);
    CaromWallDef wall = carom_wall_def();
    REQUIRE(carom_world_add_arc(world, carom_vec2(0, 50), 2.5, carom_vec2(1, 0), carom_vec2(1, 0),
                                &wall) == CAROM_OK);
    wall.mover = 1;
    const CaromVec2 points[] = {{0, -1}, {0, 1}};
    REQUIRE(carom_world_add_wall(world, points, 2, &wall) == CAROM_OK);
    add_ball(world, carom_vec2(2, 0), carom_vec2(0, 0), 1);
    add_ball(world, carom_vec2(2, 50), carom_vec2(0, 2), 1);
    run(world, 2);
    REQUIRE(near(carom_world_mover(world, 0).displacement.x, 2));
    REQUIRE(carom_world_mover(world, 0).halted_at == INFINITY);
    REQUIRE(near(carom_world_ball(world, 0).position.x, 3));
    REQUIRE(near(carom_world_ball(world, 1).position.x, 2 * cos(2)));
    double impulses[2];
    carom_world_impulses(world, CAROM_WALL, impulses);
    REQUIRE(near(impulses[0], 4) && near(impulses[1], 2));
    REQUIRE(carom_world_impact_count(world) == 1);
    carom_world_destroy(world);
}

/* A ball in free flight can be read at any time up to its next event, and back again. */
static void coasting(void)
{
    CaromWorld *world = create(0, 0);
    add_ball(world, carom_vec2(0, 0), carom_vec2(1, 0), 1);
    run(world, 0);
    const double later = fmin(carom_world_next_event(world), 1);
    REQUIRE(later > 0 && carom_world_coast(world, later) == CAROM_OK);
    REQUIRE(near(carom_world_ball(world, 0).position.x, later));
    REQUIRE(carom_world_coast(world, 0) == CAROM_OK && carom_world_work(world) < 1000);
    carom_world_destroy(world);
}

int main(void)
{
    puts("[ RUN      ] a_program_for_release_2_0");
    atwood_machine();
    spring_and_drag();
    orbit();
    moving_wall_and_arc();
    coasting();
    puts("[       OK ] a_program_for_release_2_0");
    return 0;
}
