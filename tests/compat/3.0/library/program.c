/* A program for release 3.0. It is built with 3.0's headers, which stand beside it, calls every
 * function of changes.h and formulas.h, and runs against today's shared library. */
#include "carom/carom.h"

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) require(condition, #condition, __LINE__)
#define OK(call) REQUIRE((call) == CAROM_OK)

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

static CaromWorld *started_world(void)
{
    const CaromWorldDef def = carom_world_def();
    CaromWorld *world = NULL;
    OK(carom_world_create(&def, &world));
    OK(carom_world_start(world));
    return world;
}

static size_t insert_ball(CaromWorld *world, double x, double y)
{
    CaromBallDef ball = carom_ball_def();
    size_t index = 0;
    ball.position = carom_vec2(x, y);
    OK(carom_world_insert_ball(world, &ball, &index));
    return index;
}

static CaromBall ball_at_time(CaromWorld *world, size_t ball, double time)
{
    OK(carom_world_advance(world, time, CAROM_UNLIMITED));
    return carom_world_ball(world, ball);
}

static void changed_balls(void)
{
    CaromWorld *world = started_world();
    const size_t ball = insert_ball(world, 5, 5);
    OK(carom_world_set_position(world, ball, carom_vec2(0, 0)));
    OK(carom_world_set_velocity(world, ball, carom_vec2(1, 0)));
    CaromBallDef def = carom_world_ball_def(world, ball);
    def.mass = 2;
    OK(carom_world_set_ball(world, ball, &def));
    OK(carom_world_apply_impulse(world, ball, carom_vec2(4, 0)));
    REQUIRE(near(ball_at_time(world, ball, 1).position.x, 3));
    REQUIRE(near(carom_world_totals(world).work, 9));
    OK(carom_world_set_gravity(world, carom_vec2(0, -10)));
    REQUIRE(near(ball_at_time(world, ball, 2).position.y, -5));
    OK(carom_world_remove_ball(world, ball));
    REQUIRE(carom_world_ball(world, ball).radius == 0);

    CaromFillDef fill = carom_fill_def();
    size_t first = 0;
    fill.opposite = carom_vec2(20, 20);
    fill.count = 2;
    fill.ball.mass = 1e-20;
    OK(carom_world_insert_fill(world, &fill, &first));
    OK(carom_world_set_temperature(world, (const size_t[]){first, first + 1}, 2, 300));
    REQUIRE(near(carom_world_totals(world).kinetic / (2 * 1.380649e-23), 300));
    carom_world_destroy(world);
}

static void changed_walls(void)
{
    CaromWorld *world = started_world();
    CaromWallDef def = carom_wall_def();
    const CaromVec2 points[] = {{2, -1}, {2, 1}, {3, 0}};
    const CaromVec2 east = {1, 0};
    size_t wall = 0;
    size_t peg = 0;
    size_t arc = 0;
    OK(carom_world_insert_wall(world, points, 2, &def, &wall));
    OK(carom_world_insert_box(world, carom_vec2(50, 50), carom_vec2(51, 51), &def, NULL));
    OK(carom_world_insert_peg(world, carom_vec2(-9, 9), 1, &def, &peg));
    OK(carom_world_insert_arc(world, carom_vec2(0, 30), 1, east, east, &def, &arc));
    OK(carom_world_set_arc(world, arc, carom_vec2(0, 40), 2, east, east));
    OK(carom_world_set_peg(world, peg, carom_vec2(-3, 0), 1.5));
    def.restitution = 0.5;
    OK(carom_world_set_surface(world, CAROM_WALL, wall, &def));
    const size_t ball = insert_ball(world, 0, 0);
    OK(carom_world_set_velocity(world, ball, carom_vec2(1.5, 0)));
    REQUIRE(near(ball_at_time(world, ball, 2).velocity.x, -0.75));
    REQUIRE(near(ball_at_time(world, ball, 5).velocity.x, 0.75));
    OK(carom_world_remove_wall(world, wall));
    OK(carom_world_remove_peg(world, peg));
    REQUIRE(near(ball_at_time(world, ball, 15).velocity.x, 0.75));
    OK(carom_world_insert_polygon(world, points, 3, &def, NULL));
    REQUIRE(carom_world_fixture_count(world, CAROM_WALL) == 9);

    CaromMoverDef drive = carom_mover_def();
    size_t mover = 0;
    OK(carom_world_insert_mover(world, &drive, &mover));
    def.mover = (uint32_t)mover + 1;
    OK(carom_world_insert_box(world, carom_vec2(70, 0), carom_vec2(71, 1), &def, NULL));
    drive.velocity = carom_vec2(0, 2);
    OK(carom_world_set_mover(world, mover, &drive));
    ball_at_time(world, ball, 16);
    REQUIRE(near(carom_world_mover(world, mover).displacement.y, 2));
    OK(carom_world_remove_mover(world, mover));
    carom_world_destroy(world);
}

static void changed_links(void)
{
    CaromWorld *world = started_world();
    const size_t ball = insert_ball(world, 3, 0);
    CaromLinkDef spring = carom_link_def(CAROM_SPRING);
    size_t link = 0;
    spring.ends[0] = ball;
    spring.ends[1] = CAROM_FIXED_POINT;
    spring.length = 2;
    spring.stiffness = 1;
    OK(carom_world_insert_link(world, &spring, &link));
    spring.stiffness = 4;
    OK(carom_world_set_link(world, link, &spring));
    REQUIRE(near(ball_at_time(world, ball, 1).position.x, 2 + cos(2)));
    OK(carom_world_remove_link(world, link));
    REQUIRE(near(ball_at_time(world, ball, 2).velocity.x, -2 * sin(2)));
    OK(carom_world_set_attraction(world, 1));
    carom_world_destroy(world);
}

static void formulas(void)
{
    static const CaromTerm HOOKE[] = {
        {CAROM_OP_X, 0, 0}, {CAROM_OP_NEGATE, 0, 0}, {CAROM_OP_NUMBER, 0, 0}};
    static const CaromTerm ROOT[] = {{CAROM_OP_NUMBER, 0, 2},
                                     {CAROM_OP_TIME, 0, 0},
                                     {CAROM_OP_SUBTRACT, 0, 0},
                                     {CAROM_OP_LN, 0, 0},
                                     {CAROM_OP_NUMBER, 0, 0}};
    CaromWorld *world = started_world();
    const size_t ball = insert_ball(world, 1, 0);
    CaromForcesDef forces = carom_forces_def();
    CaromFormula faulty = 0;
    OK(carom_world_insert_formula(world, HOOKE, 3, &forces.force_formula));
    OK(carom_world_set_forces(world, ball, 1, &forces));
    REQUIRE(near(ball_at_time(world, ball, 1).position.x, cos(1)));
    OK(carom_world_fault(world, NULL));
    OK(carom_world_insert_formula(world, ROOT, 5, &forces.force_formula));
    OK(carom_world_set_forces(world, ball, 1, &forces));
    REQUIRE(carom_world_advance(world, 3, CAROM_UNLIMITED) != CAROM_OK);
    REQUIRE(carom_world_fault(world, &faulty) != CAROM_OK && faulty == forces.force_formula);
    carom_world_destroy(world);
}

static void fields_and_charges(void)
{
    CaromWorld *world = started_world();
    const size_t ball = insert_ball(world, 0, 0);
    const CaromWallDef surface = carom_wall_def();
    CaromForcesDef forces = carom_forces_def();
    CaromFieldDef def = carom_field_def();
    size_t field = 0;
    size_t peg = 0;
    forces.charge = 2;
    OK(carom_world_set_forces(world, ball, 1, &forces));
    OK(carom_world_insert_field(world, &def, &field));
    def.electric = carom_vec2(3, 0);
    OK(carom_world_set_field(world, field, &def));
    REQUIRE(near(ball_at_time(world, ball, 1).position.x, 3));
    OK(carom_world_remove_field(world, field));
    OK(carom_world_set_coulomb(world, 1));
    OK(carom_world_insert_peg(world, carom_vec2(5, 0), 0.5, &surface, &peg));
    OK(carom_world_set_peg_charge(world, peg, 4));
    REQUIRE(near(ball_at_time(world, ball, 1).acceleration.x, -2));
    carom_world_destroy(world);
}

int main(void)
{
    puts("[ RUN      ] a_program_for_release_3_0");
    changed_balls();
    changed_walls();
    changed_links();
    formulas();
    fields_and_charges();
    puts("[       OK ] a_program_for_release_3_0");
    return 0;
}
