/* The textbook's ideal things, through the library: point particles, balls with no mass, levers,
 * and rods that have a mass. */
#include "base/random.h"
#include "physics/world/validate.h"
#include "support/check.h"
#include "support/seeds.h"

#include <carom/carom.h>

#define OK(call) assert_int_equal(call, CAROM_OK)
#define EXACT 1e-8

static CaromWorld *world;

static void begin(double gravity)
{
    CaromWorldDef def = carom_world_def();
    def.gravity.y = -gravity;
    carom_world_destroy(world);
    OK(carom_world_create(&def, &world));
}

static CaromBallDef ball_def(double x, double y, double radius, double mass)
{
    CaromBallDef def = carom_ball_def();
    def.position = (Vec){x, y};
    def.radius = radius;
    def.mass = mass;
    return def;
}

static CaromAnchor put(CaromBallDef def)
{
    CaromAnchor anchor = {CAROM_AT_BALL, .index = 0};
    OK(carom_world_insert_ball(world, &def, &anchor.index));
    return anchor;
}

static CaromAnchor ball(double x, double y, double radius, double mass)
{
    return put(ball_def(x, y, radius, mass));
}

static CaromAnchor point(double x, double y)
{
    return (CaromAnchor){CAROM_AT_POINT, .point = {x, y}};
}

/* `value` is a rod's mass, or else a stiffness. */
static CaromStatus tie(CaromLinkKind kind, double value, const CaromAnchor *anchors, size_t count)
{
    CaromLinkDef def = carom_link_def(kind);
    def.anchors = anchors;
    def.anchor_count = count;
    *(kind == CAROM_ROD ? &def.mass : &def.stiffness) = value;
    return carom_world_insert_link(world, &def, NULL);
}

#define TRY_TIE(kind, value, ...)                                                                  \
    tie(kind, value, (CaromAnchor[]){__VA_ARGS__}, COUNT_OF(((CaromAnchor[]){__VA_ARGS__})))
#define TIE(...) OK(TRY_TIE(__VA_ARGS__))

static void wall(Vec from, Vec to, double friction)
{
    CaromWallDef def = carom_wall_def();
    def.friction = friction;
    OK(carom_world_add_wall(world, (Vec[]){from, to}, 2, &def));
}

static void push(CaromAnchor on, Vec force)
{
    CaromForcesDef def = carom_forces_def();
    def.force = force;
    OK(carom_world_set_forces(world, on.index, 1, &def));
}

static double unbooked(void)
{
    const CaromTotals sums = carom_world_totals(world);
    return sums.kinetic + sums.potential + sums.lost - sums.work;
}

static void go_to(double time)
{
    const double before = unbooked();
    OK(carom_world_advance(world, time, 20000000));
    assert_null(world_validate(world));
    assert_int_equal(carom_world_approximation(world).cause, CAROM_NOT_APPROXIMATE);
    assert_near(unbooked(), before, EXACT);
}

static void run(double time)
{
    OK(carom_world_start(world));
    go_to(time);
}

static CaromBall state_of(CaromAnchor anchor)
{
    return carom_world_ball(world, anchor.index);
}

static Vec force_on(CaromAnchor anchor, CaromForceKind kind)
{
    CaromForce forces[16];
    Vec sum = {0, 0};
    for (size_t i = carom_world_forces(world, anchor.index, forces, COUNT_OF(forces)); i-- > 0;)
        sum = carom_add_scaled(sum, forces[i].force, forces[i].kind == kind);
    return sum;
}

TEST(a_point_on_a_ramp_is_pulled_along_it_by_a_pulley_at_its_top)
{
    const Vec top = {5 * sqrt(0.75), 2.5};
    begin(10);
    wall((Vec){0, 0}, top, 0);
    const CaromAnchor block = ball(0.4 * top.x, 1, 0, 4);
    const CaromAnchor weight = ball(top.x, 1.5, 0, 3);
    TIE(CAROM_STRING, 0, block, point(top.x, top.y), weight);
    run(0.5);
    assert_near(state_of(weight).acceleration.y, -10.0 / 7, EXACT);
    assert_near(carom_world_link(world, 0).tension, 180.0 / 7, EXACT);
    assert_near(carom_cross(top, state_of(block).position), 0, 1e-14);
    assert_true(state_of(block).radius == 0 && state_of(block).exists);
    go_to(2.5); /* past the block's stop against the pulley */
}

TEST(a_point_keeps_its_side_of_a_loop)
{
    for (int side = -1; side <= 1; side += 2) {
        begin(10);
        const CaromWallDef surface = carom_wall_def();
        OK(carom_world_add_arc(world, (Vec){0, 0}, 4, (Vec){1, 0}, (Vec){1, 0}, &surface));
        CaromBallDef def = ball_def(0, 4, 0, 2);
        def.velocity.x = side < 0 ? -8 : -2;
        def.side.y = side;
        const CaromAnchor car = put(def);
        run(0);
        assert_vec(state_of(car).position, 0, 4, 0);
        assert_near(force_on(car, CAROM_NORMAL).y, 2 * (10 - square(def.velocity.x) / 4), EXACT);
        go_to(side < 0 ? 50 : 0.1);
        def = carom_world_ball_def(world, car.index);
        assert_near(carom_length(def.position), 4, 1e-14);
        assert_near(carom_dot(def.side, def.position), 4 * side, EXACT);
    }
}

TEST(points_bounce_and_collide_on_a_floor)
{
    begin(10);
    wall((Vec){-9, 0}, (Vec){9, 0}, 0);
    CaromBallDef def = ball_def(-8, 5, 0, 1);
    def.restitution = 0.5;
    const CaromAnchor dropped = put(def);
    def = ball_def(0, 0, 0, 1);
    def.velocity.x = 2;
    const CaromAnchor first = put(def);
    const CaromAnchor second = ball(2, 0, 0, 3);
    run(1.5);
    assert_near(state_of(dropped).position.y, 1.25, EXACT);
    go_to(4);
    assert_vec(state_of(dropped).position, -8, 0, 0);
    assert_vec(state_of(first).position, -1, 0, EXACT);
    assert_vec(state_of(second).position, 5, 0, EXACT);
}

TEST(a_light_pulley_makes_a_double_atwood_machine)
{
    begin(10);
    const CaromAnchor hanging = ball(-1, 2, 0.1, 4);
    const CaromAnchor pulley = ball(1, 3, 0.1, 0);
    CaromBallDef def = ball_def(1, 1, 0.1, 1);
    def.ghost = true;
    const CaromAnchor light = put(def);
    const CaromAnchor heavy = ball(1, 0, 0.1, 3);
    TIE(CAROM_STRING, 0, hanging, point(-1, 6), point(1, 6), pulley);
    TIE(CAROM_STRING, 0, light, pulley, heavy);
    run(0.3);
    assert_near(state_of(hanging).acceleration.y, -10.0 / 7, 1e-12);
    assert_near(state_of(light).acceleration.y, 50.0 / 7, 1e-12);
    assert_vec(force_on(pulley, CAROM_LINK), 0, 0, 1e-11);
}

TEST(springs_in_series_act_as_one)
{
    begin(0);
    CaromBallDef def = ball_def(4, 0, 0.1, 2);
    def.velocity.x = 1;
    const CaromAnchor block = put(def);
    const CaromAnchor knot = ball(1, 0, 0.1, 0);
    TIE(CAROM_SPRING, 12, point(0, 0), knot);
    TIE(CAROM_SPRING, 24, knot, block);
    run(10);
    assert_near(state_of(block).position.x, 4 + sin(20) / 2, 1e-10);
    assert_near(state_of(knot).position.x, 1 + sin(20) / 3, 1e-10);
    assert_near(state_of(knot).acceleration.x, -4 * sin(20) / 3, 1e-9);
    assert_at_most((double)carom_world_work(world), 1e6);
}

TEST(a_knot_leaves_a_pendulum_as_it_was)
{
    Vec ends[2];
    for (int has_knot = 0; has_knot <= 1; has_knot++) {
        begin(10);
        const CaromAnchor bob = ball(3, -4, 0.1, 2);
        const CaromAnchor top = has_knot ? ball(1.2, -1.6, 0, 0) : point(0, 0);
        TIE(CAROM_STRING, 0, top, bob);
        if (has_knot)
            TIE(CAROM_STRING, 0, point(0, 0), top);
        run(20);
        ends[has_knot] = state_of(bob).position;
    }
    assert_vec(ends[1], ends[0].x, ends[0].y, EXACT);
}

TEST(a_light_pulley_finds_its_place_on_a_rope)
{
    begin(10);
    const CaromAnchor pulley = ball(1, -2, 0.1, 0);
    const CaromAnchor load = ball(1, -3, 0.1, 2);
    TIE(CAROM_STRING, 0, point(-3, 0), pulley, point(3, 0));
    TIE(CAROM_STRING, 0, pulley, load);
    run(2);
    const double lost = carom_world_totals(world).lost;
    go_to(9);
    assert_vec(force_on(pulley, CAROM_LINK), 0, 0, EXACT);
    assert_near(carom_world_totals(world).lost, lost, EXACT);
}

static void rope(double length, double restitution, CaromAnchor a, CaromAnchor b, CaromAnchor c)
{
    CaromLinkDef def = carom_link_def(CAROM_STRING);
    def.anchors = (CaromAnchor[]){a, b, c};
    def.anchor_count = 3;
    def.length = length;
    def.restitution = restitution;
    OK(carom_world_insert_link(world, &def, NULL));
}

static CaromAnchor thrown(Vec from, Vec velocity, double mass)
{
    CaromBallDef def = ball_def(from.x, from.y, 0.1, mass);
    def.velocity = velocity;
    return put(def);
}

/* The least length of a string from a to b over a pulley that hangs 2 below (1, 4), by ternary
 * search over the pulley's angle. */
static double least_length(Vec a, Vec b, Vec *pulley)
{
    double ends[] = {-1, 1};
    double lengths[2] = {0, 0};
    for (int step = 0; step < 100; step++) {
        const double third = (ends[1] - ends[0]) / 3;
        for (int i = 0; i < 2; i++) {
            const double angle = ends[0] + (i + 1) * third;
            *pulley = (Vec){1 + 2 * sin(angle), 4 - 2 * cos(angle)};
            lengths[i] = carom_length(carom_sub(a, *pulley)) + carom_length(carom_sub(b, *pulley));
        }
        ends[lengths[0] < lengths[1]] += lengths[0] < lengths[1] ? -third : third;
    }
    return lengths[0];
}

TEST(a_light_pulley_swings_into_line_before_its_string_snaps_taut)
{
    Vec pulley = {0, 0};
    double times[] = {0, 0.3};
    for (int step = 0; step < 60; step++) {
        const double middle = (times[0] + times[1]) / 2;
        times[least_length((Vec){0, -middle}, (Vec){2, 0}, &pulley) > 4.6] = middle;
    }
    const double closing = carom_normalise(carom_sub(pulley, (Vec){0, -times[0]})).y;
    for (int halves = 0; halves <= 2; halves++) {
        const double restitution = halves / 2.0;
        begin(0);
        const CaromAnchor first = thrown((Vec){0, 0}, (Vec){0, -1}, 1);
        const CaromAnchor second = ball(2, 0, 0.1, 1);
        const CaromAnchor light = ball(1, 2, 0.1, 0);
        rope(4.6, restitution, first, light, second);
        TIE(CAROM_STRING, 0, point(1, 4), light);
        run(times[0] - 1e-9);
        assert_vec(state_of(first).position, 0, 1e-9 - times[0], 1e-14);
        assert_vec(state_of(second).position, 2, 0, 1e-14);
        go_to(times[0] + 1e-9);
        assert_near(carom_length(state_of(second).velocity), (1 + restitution) * closing / 2, 1e-7);
        go_to(0.3);
    }
}

TEST(a_light_pulley_on_a_spring_takes_up_its_string_with_no_loss)
{
    for (int halves = 0; halves <= 2; halves++) {
        begin(10);
        const CaromAnchor first = thrown((Vec){0, 0}, (Vec){0, 1}, 1);
        const CaromAnchor light = ball(1, 2, 0.1, 0);
        rope(-1, halves / 2.0, first, light, ball(2, 0, 0.1, 1));
        TIE(CAROM_SPRING, 30, point(1, 4), light);
        run(0.09);
        assert_vec(state_of(first).position, 0, 0.09 - 5 * square(0.09), 1e-14);
        go_to(2);
        assert_near(carom_world_totals(world).lost, 0, EXACT);
    }
}

TEST(a_string_that_bounces_on_a_light_pulley_keeps_its_length)
{
    begin(10);
    const CaromAnchor load = thrown((Vec){0, 2}, (Vec){-1.045, -1.557}, 1);
    const CaromAnchor light = ball(1, 4, 0.1, 0);
    rope(-1, 0.5, point(-2, 6), light, point(4, 6));
    CaromLinkDef def = carom_link_def(CAROM_STRING);
    def.anchors = (CaromAnchor[]){light, load};
    def.anchor_count = 2;
    def.restitution = 0.5;
    OK(carom_world_insert_link(world, &def, NULL));
    run(0);
    for (int step = 1; step <= 150; step++) {
        go_to(step / 100.0);
        assert_at_most(carom_length(carom_sub(state_of(load).position, state_of(light).position)),
                       sqrt(5) + 1e-10);
    }
}

TEST(a_weight_that_jams_in_a_light_pulley_stops_the_world)
{
    begin(10);
    CaromBallDef def = ball_def(0, 2, 0.2, 1);
    def.velocity = (Vec){-0.3277, -2.817};
    const CaromAnchor weight = put(def);
    const CaromAnchor light = ball(1, 4, 0.1, 0);
    rope(-1, 0.5, weight, light, ball(2, 1.215, 0.2, 2.503));
    TIE(CAROM_SPRING, 35.92, point(1, 6), light);
    run(1.2);
    assert_int_equal(carom_world_advance(world, 2, 200000000), CAROM_UNBALANCED);
    assert_int_equal(carom_world_fault_ball(world), light.index);
    assert_near(carom_length(carom_sub(state_of(weight).position, state_of(light).position)), 0.3,
                EXACT);
}

/* The limit of a very light pulley, which is approached as the root of its mass. */
TEST(a_weight_runs_into_a_light_pulley_and_leaves_it)
{
    Vec ends[2];
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        play(line_of("gravity (0,-10)\nrestitution 0\nball at=(0.75,3) r=0.2 name=A\n"
                     "ball at=(1,4) r=0.2 m=%g name=P\nball at=(1.3,1.5) r=0.2 m=3 name=B\n"
                     "string A P B restitution=0\nspring (1,6) P k=400",
                     1e-7 * (double)i)
                 .text,
             1.1);
        ends[i] = position(1);
    }
    assert_vec(ends[0], ends[1].x, ends[1].y, 1e-3);
}

TEST(a_light_ball_does_not_settle_where_it_is_unstable)
{
    play("ball at=(1,0.1) r=0.1 m=0 name=K\nball at=(2,0) r=0.1 name=A\n"
         "spring (0,0) K k=10 length=1.5\nspring K A k=10 length=1.5",
         1);
    assert_vec(position(1), 1, sqrt(1.25), EXACT);
    play("ball at=(0.6,0.8) r=0.1 m=0 name=K\nball at=(0,-3) r=0.1 m=1e20 name=A\n"
         "rod (0,0) K\nspring K A k=10 length=1",
         1);
    assert_vec(position(1), 0, -1, EXACT);
}

TEST(a_light_ball_goes_to_its_balance_only_if_nothing_is_in_the_way)
{
    static const char *const OBSTACLES[] = {"wall (1.5,-1) (1.5,1)", "ball at=(1,0) m=1e20",
                                            "string (3,0) E length=1"};
    for (size_t i = 0; i < COUNT_OF(OBSTACLES); i++) {
        play(line_of("ball at=(2.5,0) m=0 name=E\nball at=(-9,0) m=1e20 name=A\n"
                     "spring A E k=2 length=1\n%s",
                     OBSTACLES[i])
                 .text,
             1);
        assert_vec(position(1), 2, 0, EXACT);
        assert_near(totals().lost, square(10.5) - square(10), EXACT);
    }
}

TEST(a_block_compresses_a_light_spring_on_another)
{
    begin(0);
    CaromBallDef def = ball_def(0, 0, 0.5, 1);
    def.velocity.x = 2;
    const CaromAnchor first = put(def);
    const CaromAnchor end = ball(1.5, 0, 0, 0);
    const CaromAnchor second = ball(4, 0, 0.5, 1);
    TIE(CAROM_SPRING, 50, end, second);
    run(0.5 + PI / 20);
    assert_near(carom_world_link(world, 0).length, 2.3, EXACT);
    go_to(3);
    assert_near(state_of(first).velocity.x, 0, EXACT);
    assert_near(state_of(second).velocity.x, 2, EXACT);
}

TEST(a_light_ball_needs_a_mass_and_a_balance)
{
    const CaromProblem *problems = NULL;
    begin(10);
    ball(5, 5, 0.1, 1);
    TIE(CAROM_SPRING, 5, point(0, 0), ball(1, 0, 0.1, 0));
    assert_int_equal(carom_world_start(world), CAROM_NO_MASS);
    assert_int_equal(carom_world_problems(world, &problems), 1);
    assert_int_equal(problems->ball, 1);

    begin(0);
    const CaromAnchor block = ball(0, 0, 0.1, 2);
    const CaromAnchor end = ball(1, 0, 0, 0);
    TIE(CAROM_STRING, 0, block, end);
    push(end, (Vec){6, 0});
    run(1);
    assert_near(state_of(block).position.x, 1.5, EXACT);
    push(end, (Vec){-6, 0});
    assert_int_equal(carom_world_advance(world, 2, CAROM_UNLIMITED), CAROM_UNBALANCED);
    assert_int_equal(carom_world_fault_ball(world), end.index);
    OK(carom_world_remove_link(world, 0));
    assert_int_equal(carom_world_advance(world, 2, CAROM_UNLIMITED), CAROM_NO_MASS);
    OK(carom_world_remove_ball(world, end.index));
    go_to(2);
    assert_near(state_of(block).position.x, 4.5, EXACT);
}

TEST(a_seesaw_turns_by_its_moments)
{
    begin(10);
    const CaromAnchor left = ball(-1, 0, 0.1, 3);
    const CaromAnchor right = ball(2, 0, 0.1, 1);
    TIE(CAROM_ROD, 0, left, point(0, 0), right);
    run(0);
    const CaromRod rod = carom_world_rod(world, 0);
    assert_near(state_of(left).acceleration.y, -10.0 / 7, 1e-12);
    assert_near(state_of(right).acceleration.y, 20.0 / 7, 1e-12);
    assert_vec(rod.pivot_force, 0, 40 - 10.0 / 7, 1e-12);
    assert_near(rod.inertia, 7, 1e-12);
    assert_near(carom_world_link(world, 0).length, 3, 1e-12);
    go_to(20);
    assert_near(7 * square(carom_world_link(world, 0).angular_velocity) / 2,
                carom_world_totals(world).kinetic, 1e-10);
}

TEST(a_lever_must_be_in_line)
{
    const CaromProblem *problems = NULL;
    begin(10);
    TIE(CAROM_ROD, 0, ball(0.866, 0.5, 0.1, 1), point(0, 0), ball(-1.732, -1.001, 0.1, 1));
    run(3);
    const CaromAnchor ends[] = {ball(5, 0, 0.1, 1), ball(6, 0.02, 0.1, 1), ball(8, 0, 0.1, 1)};
    assert_int_equal(tie(CAROM_ROD, 0, ends, 3), CAROM_NOT_IN_LINE);
    assert_int_equal(carom_world_problems(world, &problems), 1);
    assert_int_equal(problems->ball, ends[1].index);
    assert_near(problems->depth, 0.02, 1e-12);
    assert_int_equal(TRY_TIE(CAROM_ROD, 0, point(4, 0), ends[0], point(7, 0)), CAROM_INVALID);
}

TEST(a_beam_shares_its_load_between_two_ropes)
{
    begin(10);
    const CaromAnchor near = ball(0, 0, 0, 0);
    const CaromAnchor far = ball(4, 0, 0, 0);
    TIE(CAROM_ROD, 10, near, ball(1, 0, 0.2, 6), far);
    TIE(CAROM_STRING, 0, point(0, 3), near);
    TIE(CAROM_STRING, 0, point(4, 3), far);
    run(1);
    assert_near(carom_world_link(world, 1).tension, 95, 1e-10);
    assert_near(carom_world_link(world, 2).tension, 65, 1e-10);
    assert_near(carom_world_rod(world, 0).inertia, 160.0 / 12 + 60.0 / 16, 1e-10);
    OK(carom_world_remove_link(world, 2));
    go_to(3);
}

TEST(a_uniform_rod_swings_and_can_be_changed)
{
    begin(10);
    const CaromAnchor tip = ball(2, 0, 0, 0);
    TIE(CAROM_ROD, 3, point(0, 0), tip);
    run(0);
    assert_near(state_of(tip).acceleration.y, -15, 1e-11);
    assert_vec(carom_world_rod(world, 0).pivot_force, 0, 7.5, 1e-11);
    assert_near(carom_world_rod(world, 0).inertia, 4, 1e-12);
    go_to(0.6);
    assert_near(carom_world_totals(world).kinetic, -15 * state_of(tip).position.y, 1e-10);

    const double books = unbooked();
    CaromLinkDef heavier = carom_link_def(CAROM_ROD);
    heavier.mass = 6;
    OK(carom_world_set_link(world, 0, &heavier));
    OK(carom_world_set_position(world, tip.index, (Vec){0, -1}));
    OK(carom_world_set_velocity(world, tip.index, (Vec){0, 0}));
    OK(carom_world_apply_impulse(world, tip.index, (Vec){4, 0}));
    go_to(0.6);
    assert_near(state_of(tip).velocity.x, 2, 1e-10);
    assert_near(carom_world_totals(world).potential, -30, 1e-10);
    OK(carom_world_remove_ball(world, tip.index));
    go_to(1);
    assert_near(carom_world_totals(world).potential, 0, 0);
    assert_near(unbooked(), books, 1e-10);
}

/* As it swings through the bottom, the lower half of the rod and the bob hang on its middle. */
TEST(a_heavy_rod_s_tension_is_that_at_its_middle_whichever_end_is_first)
{
    for (int is_reversed = 0; is_reversed <= 1; is_reversed++) {
        begin(10);
        const CaromAnchor ends[] = {ball(0, 0, 0.1, 0), thrown((Vec){0, -2}, (Vec){6, 0}, 1)};
        TIE(CAROM_ROD, 4, ends[is_reversed], ends[!is_reversed]);
        TIE(CAROM_ROD, 0, point(0, 1), ends[0]);
        TIE(CAROM_ROD, 0, point(1, 0), ends[0]);
        run(0);
        assert_near(carom_world_link(world, 0).tension, 1 * (10 + 9 * 2) + 2 * (10 + 9 * 1.5),
                    EXACT);
    }
}

/* Moments about each foot give the force at the hinge of this stepladder. */
TEST(a_force_can_be_read_by_what_it_comes_from)
{
    play("gravity (0,-10)\nwall (-3,5) (-3,0) name=house\nwall (-3,0) (9,0) friction=1 name=floor\n"
         "ball at=(-3,0) r=0 m=0 name=A\nball at=(0,4) r=0 m=0 name=H\nball at=(3,0) r=0 m=0 "
         "name=B\n"
         "rod A H m=4 name=L\nrod B H m=12 name=R",
         1);
    assert_near(measure("H.fx(R)"), -30, EXACT);
    assert_near(measure("H.fy(R)"), -20, EXACT);
    assert_near(measure("H.force_from(L)"), sqrt(1300), EXACT);
    assert_near(measure("A.normal_force(house)"), 30, EXACT);
    assert_near(measure("A.normal_force(floor)"), 60, EXACT);
    assert_near(measure("B.friction_force(floor)"), 30, EXACT);
    assert_near(measure("B.force_from(house)"), 0, 0);
    assert_contains(
        errors_in("plot R.pivot_force\nball at=(0,0)\nball at=(2,0)\nrod ball1 ball2 name=R", ""),
        "like ball1.force_from(R)");

    play("gravity (0,-10)\nball at=(4,0) r=0 m=0 name=E\nrod (0,0) E m=6 name=R\nstring (0,3) E",
         1);
    assert_near(measure("R.pivot_fx"), 40, EXACT);
    assert_near(measure("R.pivot_fy"), 30, EXACT);

    play("attraction 8\nball at=(0,0) name=A\nball at=(2,0) m=3 name=B\npeg at=(0,4) m=4 name=P",
         0);
    assert_near(measure("A.fx(B)"), 6, EXACT);
    assert_near(measure("A.fy(P)"), 2, EXACT);
    play("ball at=(0,0) force=(8,0) name=A\nball at=(1,0) m=3 name=B", 1);
    assert_near(measure("A.fx(B)"), -6, EXACT);
    assert_near(measure("B.fx(A)"), 6, EXACT);
}

/* Equal springs under a rigid beam bear loads that are linear in their places. */
TEST(three_supports_share_a_beam_as_equal_springs_would)
{
    const double places[] = {0, 1, 4};
    const int orders[][3] = {{0, 1, 2}, {1, 0, 2}, {2, 1, 0}};
    for (size_t i = 0; i < 2 * COUNT_OF(orders); i++) {
        begin(10);
        CaromAnchor feet[3];
        for (size_t k = 0; k < COUNT_OF(feet); k++)
            feet[k] = ball(places[k], 0, 0, 0);
        TIE(CAROM_ROD, 13, feet[orders[i / 2][0]], feet[orders[i / 2][1]], feet[orders[i / 2][2]]);
        for (size_t k = 0; k < COUNT_OF(feet) && i % 2; k++)
            TIE(CAROM_STRING, 0, point(places[k], 1 + places[k]), feet[k]);
        if (i % 2 == 0)
            wall((Vec){-1, 0}, (Vec){5, 0}, 0);
        run(1);
        for (size_t k = 0; k < COUNT_OF(feet); k++)
            assert_near(i % 2 ? carom_world_link(world, k + 1).tension
                              : force_on(feet[k], CAROM_NORMAL).y,
                        35 + 5 * places[k], EXACT);
    }
    play("gravity (0,-10)\nwall (0,0) (4,0) name=floor\nball on=floor s=0 r=0.2 m=0 name=L\n"
         "ball on=floor s=2 r=0.2 m=3 name=M\nball on=floor s=4 r=0.2 m=0 name=R\n"
         "rod L M R name=beam\nball on=beam s=1 r=0 m=12",
         1);
    assert_near(measure("L.normal_force"), 80, EXACT);
    assert_near(measure("M.normal_force"), 50, EXACT);
}

/* The light ball makes it an island that is solved by pivoting. */
TEST(a_point_with_a_light_ball_in_tow_flies_off_the_end_of_a_rough_table)
{
    begin(10);
    wall((Vec){0, 0}, (Vec){3, 0}, 0.2);
    CaromBallDef def = ball_def(0, 0, 0, 1);
    def.velocity.x = 4;
    const CaromAnchor block = put(def);
    TIE(CAROM_STRING, 0, block, ball(0, 5, 0.1, 0));
    run(1.2);
    assert_vec(state_of(block).velocity, 2, -2, EXACT);
}

/* It holds if the coefficient is at least 1 / (2 tan A). A smooth one leaves the wall at two thirds
 * of its height, and its centre then keeps its speed along the floor. */
TEST(a_ladder_stands_or_slips)
{
    const double frictions[] = {0.3751, 0.3749, 0};
    for (size_t i = 0; i < COUNT_OF(frictions); i++) {
        begin(10);
        wall((Vec){0, 0}, (Vec){-20, 0}, frictions[i]);
        wall((Vec){0, 0}, (Vec){0, 9}, 0);
        const CaromAnchor foot = ball(-3, 0, 0, 0);
        const CaromAnchor top = ball(0, 4, 0, 0);
        TIE(CAROM_ROD, 8, foot, top);
        run(0.9);
        assert_int_equal(state_of(top).position.y<4 - EXACT, i> 0);
        if (i == 0) {
            assert_vec(force_on(top, CAROM_NORMAL), -30, 0, EXACT);
            assert_vec(force_on(foot, CAROM_FRICTION), 30, 0, EXACT);
        }
        go_to(4);
        if (i == 2)
            assert_near(carom_world_rod(world, 0).velocity.x, -sqrt(1.6) * 4 / 3, EXACT);
    }
}

/* A ball strikes the end of a free rod of four times its mass, and stops dead. */
TEST(a_ball_strikes_the_end_of_a_rod)
{
    begin(0);
    TIE(CAROM_ROD, 4, ball(0, 1, 0, 0), ball(0, -1, 0, 0));
    CaromBallDef def = ball_def(-1, 1, 0.25, 1);
    def.velocity.x = 3;
    const CaromAnchor bullet = put(def);
    run(0.3);
    assert_vec(state_of(bullet).velocity, 0, 0, EXACT);
    assert_vec(carom_world_totals(world).momentum, 3, 0, EXACT);
    assert_near(carom_world_link(world, 0).angular_velocity, -2.25, EXACT);
}

#define ONE_OF(random, ...)                                                                        \
    ((const double[]){__VA_ARGS__})[random_bits(random) % COUNT_OF(((const double[]){__VA_ARGS__}))]

/* A rod with things on it, in a box. In the second form its mass is put on balls, a sixth at each
 * end and two thirds in the middle, and so its ends are never light. They are a little
 * larger too, as is the box, so that they are never points and the middle ball touches nothing. */
static CaromAnchor make_rod_in_box(uint64_t seed, bool has_own_mass, double nudge)
{
    Random r = {seed};
    begin(ONE_OF(&r, 10, 10, 0) * (1 + nudge));
    const Vec along = {ONE_OF(&r, 1, 0.6, -0.8, 0), 0};
    const Vec span = {2 * along.x, 2 * sqrt(1 - square(along.x))};
    const double radius = ONE_OF(&r, 0, 0, 0.25);
    const Vec start = {ONE_OF(&r, 0, 2), ONE_OF(&r, radius, 1, 2)};
    const double mass = ONE_OF(&r, 1, 3, 12);
    CaromWallDef surface = carom_wall_def();
    surface.friction = ONE_OF(&r, 0, 0, 0.2, 0.5);
    surface.restitution = ONE_OF(&r, 0, 0.5, 1);
    const double more = has_own_mass ? 0 : 1e-8 + nudge;
    OK(carom_world_add_box(world, (Vec){-5 - more, -more}, (Vec){5 + more, 9 + more}, &surface));
    CaromAnchor anchors[4];
    size_t count = 0;
    for (int end = 0; end <= 1; end++)
        anchors[count++] = ball(start.x + end * span.x, start.y + end * span.y, radius + more,
                                ONE_OF(&r, 0, 0, 2) + (has_own_mass ? 0 : mass / 6));
    const double kind = ONE_OF(&r, 0, 1, 2, 3, 4);
    if (kind == 1 && start.y > 1)
        anchors[count++] = point(start.x + span.x / 4, start.y + span.y / 4);
    if (!has_own_mass) {
        CaromBallDef middle = ball_def(start.x + span.x / 2, start.y + span.y / 2, 0, 2 * mass / 3);
        middle.ghost = true;
        anchors[count++] = put(middle);
    }
    OK(tie(CAROM_ROD, has_own_mass ? mass : 0, anchors, count));
    /* Wedged between a string and a rough floor, an end could either stick or lift. */
    if (kind == 2 || (kind > 2 && (surface.friction == 0 || start.y > radius)))
        TIE(kind == 2 ? CAROM_SPRING : CAROM_STRING, kind == 2 ? 20 : 0, point(1, 6),
            anchors[kind == 3]);
    push(anchors[1], (Vec){ONE_OF(&r, 0, 3, -5) * (1 - nudge), 0});
    CaromBallDef other = ball_def(-4, start.y + 0.35, 0.3, 1);
    other.velocity = (Vec){ONE_OF(&r, 0, 4, 9) * (1 + nudge), -0.4};
    other.restitution = surface.restitution;
    other.ghost = radius == 0; /* on the floor, it would only graze a point */
    put(other);
    OK(carom_world_start(world));
    return anchors[1];
}

/* NAN if a point is caught in a jam, or the motion is approximate. */
static Vec end_of_rod(uint64_t seed, bool has_own_mass, double nudge)
{
    const CaromAnchor end = make_rod_in_box(seed, has_own_mass, nudge);
    const double books = unbooked();
    CaromStatus status = carom_world_advance(world, 0.7, 20000000);
    CaromWorld *copy = NULL;
    OK(carom_world_clone(world, &copy));
    carom_world_destroy(world);
    world = copy;
    status = status == CAROM_OK ? carom_world_advance(world, 1.5, 20000000) : status;
    const bool is_exact = carom_world_approximation(world).cause == CAROM_NOT_APPROXIMATE;
    if (status == CAROM_OK && is_exact && !world_validate(world) &&
        fabs(unbooked() - books) <= 1e-7)
        return state_of(end).position;
    printf("seed %.0f form %d: %s; %s at %g; books off by %g\n", (double)seed, has_own_mass,
           carom_status_text(status),
           carom_approximation_text(carom_world_approximation(world).cause),
           carom_world_time(world), unbooked() - books);
    return (Vec){NAN, NAN};
}

TEST(a_rod_s_mass_moves_as_three_balls_would)
{
    const Seeds seeds = seeds_to_try(150);
    size_t failures = 0;
    size_t hopping = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        const Vec wanted = end_of_rod(seed, false, 0);
        const double chaos = carom_length(carom_sub(end_of_rod(seed, false, 1e-9), wanted));
        const double error = carom_length(carom_sub(end_of_rod(seed, true, 0), wanted));
        if (error <= 1e-6 + 100 * chaos)
            continue;
        /* On an elastic floor the reference's minute ends go on with hops that a point gives up, at
         * 3e-5 sqrt(g r). They may even take millions of them, and not finish. */
        if (isnan(chaos) || error <= 3e-5) {
            hopping++;
            continue;
        }
        printf("seed %.0f is off by %g, and a nudge makes %g\n", (double)seed, error, chaos);
        failures++;
    }
    assert_int_equal(failures, 0);
    assert_true(200 * hopping <= seeds.end - seeds.first);
    carom_world_destroy(world);
    world = NULL;
}

TEST(a_point_that_is_typed_on_a_wall_rests_on_the_side_that_it_is_pushed_from)
{
    static const char *const SCENES[] = {
        "wall (-5,0) (5,0)\nball at=(0,0) r=0 force=(0,-8) name=A",
        "wall (-5,0) (5,0)\nball at=(0,0) r=0 force=(0,8 + x) name=A",
        "wall (-5,0) (5,0)\nball at=(0,0) r=0 name=A\nspring A (0,2) k=8 length=1",
        "wall (-5,0) (5,0)\nball at=(0,0) r=0 name=A\nspring A (0,-2) k=8 length=1",
        "wall (-5,0) (5,0)\nball at=(0,0) r=0 name=A\nbumper A (0,2) k=8 length=3",
        "gravity (0,-1)\nwall (0,-5) (0,5) friction=1\nball at=(0,0) r=0 force=(8,0) name=A",
        "gravity (0,-1)\nwall (0,-5) (0,5) friction=1\nball at=(0,0) r=0 force=(-8,0) name=A"};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        play(SCENES[i], 1);
        assert_near(measure("A.normal_force"), 8, EXACT);
    }
}
