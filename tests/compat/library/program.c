/* A program for release 1.0. It is built with 1.0's headers, which stand beside it, calls every
 * function in them, and runs against today's shared library. */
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
    return fabs(got - wanted) <= 1e-9;
}

/* A 2 kg ball falls 5 m onto a floor, far from one of everything else. */
static CaromWorld *build(void)
{
    CaromWorldDef def = carom_world_def();
    REQUIRE(def.integrator == CAROM_EXACT && def.seed == 1 && def.dt == 1.0 / 60);
    def.gravity = carom_vec2(0, -10);
    CaromWorld *world = NULL;
    REQUIRE(carom_world_create(&def, &world) == CAROM_OK);

    CaromBallDef ball = carom_ball_def();
    ball.position = carom_vec2(0, 5.5);
    ball.mass = 2;
    ball.restitution = 0.5;
    REQUIRE(carom_world_add_ball(world, &ball) == CAROM_OK);
    CaromFillDef fill = carom_fill_def();
    fill.corner = carom_vec2(20, 0);
    fill.opposite = carom_vec2(30, 10);
    fill.count = 3;
    fill.ball.acceleration = carom_vec2(0, 10);
    REQUIRE(carom_world_add_fill(world, &fill) == CAROM_OK);

    const CaromWallDef wall = carom_wall_def();
    const CaromVec2 floor[] = {{-1, 0}, {1, 0}};
    const CaromVec2 triangle[] = {{-9, 0}, {-8, 0}, {-8, 1}};
    REQUIRE(wall.restitution == CAROM_FROM_BALL && wall.until == INFINITY);
    REQUIRE(carom_world_add_box(world, fill.corner, fill.opposite, &wall) == CAROM_OK);
    REQUIRE(carom_world_add_polygon(world, triangle, 3, &wall) == CAROM_OK);
    REQUIRE(carom_world_add_wall(world, floor, 2, &wall) == CAROM_OK);
    REQUIRE(carom_world_add_peg(world, carom_vec2(9, 0), 1, &wall) == CAROM_OK);
    REQUIRE(carom_world_start(world) == CAROM_OK);
    return world;
}

static void a_world_runs_and_is_read(void)
{
    CaromWorld *world = build();
    REQUIRE(carom_world_ball_count(world) == 4 && carom_world_bytes(world) > 0);
    REQUIRE(carom_world_advance_to_impact(world, 9, CAROM_UNLIMITED) == CAROM_IMPACT);
    const CaromImpact *impact = NULL;
    REQUIRE(carom_world_impacts(world, &impact) == 1);
    REQUIRE(near(impact->time, 1) && near(carom_world_time(world), 1));
    REQUIRE(impact->ball == 0 && impact->other == 7 && impact->other_kind == CAROM_WALL);
    REQUIRE(near(impact->point.y, 0) && near(impact->normal.y, 1) && impact->restitution == 0.5);
    REQUIRE(near(impact->impulse, 30) && near(impact->lost, 75));
    REQUIRE(near(impact->before[0].y, -10) && near(impact->after[0].y, 5));

    CaromWorld *copy = NULL;
    REQUIRE(carom_world_clone(world, &copy) == CAROM_OK);
    carom_world_destroy(world);
    REQUIRE(carom_world_advance(copy, 1.5, CAROM_UNLIMITED) == CAROM_OK);
    const CaromBall ball = carom_world_ball(copy, 0);
    REQUIRE(near(ball.position.y, 1.75) && near(ball.velocity.y, 0));
    REQUIRE(ball.acceleration.y == -10 && ball.radius == 0.5 && ball.mass == 2);
    const CaromTotals totals = carom_world_totals(copy);
    REQUIRE(near(totals.kinetic, 0) && near(totals.potential, 35) && near(totals.lost, 75));
    REQUIRE(near(totals.momentum.y, 0) && near(totals.wall_impulse, 30) && totals.impacts == 1);
    REQUIRE(carom_world_impact_count(copy) == 1);
    REQUIRE(carom_world_advance(copy, 9, 0) == CAROM_PENDING);
    carom_world_destroy(copy);
}

static void problems_are_reported(void)
{
    const CaromWorldDef def = carom_world_def();
    CaromBallDef ball = carom_ball_def();
    CaromWorld *world = NULL;
    REQUIRE(carom_world_create(&def, &world) == CAROM_OK);
    REQUIRE(carom_world_add_ball(world, &ball) == CAROM_OK);
    ball.position.x = 0.75;
    REQUIRE(carom_world_add_ball(world, &ball) == CAROM_OK);
    REQUIRE(carom_world_start(world) == CAROM_OVERLAP);
    const CaromProblem *problem = NULL;
    REQUIRE(carom_world_problems(world, &problem) == 1);
    REQUIRE(problem->status == CAROM_OVERLAP && problem->other_kind == CAROM_BALL);
    REQUIRE(problem->ball == 1 && problem->other == 0 && near(problem->depth, 0.25));
    REQUIRE(carom_status_text(CAROM_NO_MEMORY)[0] != '\0');
    carom_world_destroy(world);
}

int main(void)
{
    /* Reported as cmocka does, so that tests/run counts it. */
    puts("[ RUN      ] a_program_for_release_1_0_still_runs");
    a_world_runs_and_is_read();
    problems_are_reported();
    puts("[       OK ] a_program_for_release_1_0_still_runs");
    return 0;
}
