/* The public interface, fills, and the promise that looking changes nothing. */
#include "base/random.h"
#include "physics/world/validate.h"
#include "physics/world/world.h"
#include "support/check.h"
#include "support/overlap.h"

static const char BUSY[] =
    "gravity (0,-9.81)\nrestitution 0.6\nfriction 0.2\npolygon (0,1) (2,0) (4,1) (4,6) (0,6)\n"
    "peg at=(2,2) r=0.3\nwall (0,3) (1.5,2.7) until=1.5\nfill (0,3) (4,6) n=80 r=0.12 speed=2";

static const char MECHANISM[] =
    "gravity (0,-9.81)\nrestitution 0.6\nfriction 0.2\nbox (0,0) (6,6) round=1 temperature=1e23\n"
    "arc at=(4,3) r=1 from=180 to=340\npiston (0,5.5) (6,5.5) m=1 force=(0,11)\nwall (1,1) (1,2) "
    "v=(0.1,0)\n"
    "ball at=(2,4) r=0.2 drag2=0.1\nball at=(3,4.5) r=0.2 sticky=yes\nball at=(4.5,4) r=0.2 "
    "resistance=1\n"
    "rod ball1 ball2\nstring ball2 (3,5) ball3\nspring ball1 (1,5) k=20\nfill (2,0) (5,2) n=12 "
    "r=0.15 speed=2";

TEST(bad_values_and_calls_out_of_order_are_refused)
{
    CaromWorldDef def = carom_world_def();
    CaromWorld *world = NULL;
    def.gravity.x = NAN;
    assert_int_equal(carom_world_create(&def, &world), CAROM_INVALID);
    def.gravity.x = 0;
    assert_int_equal(carom_world_create(&def, &world), CAROM_OK);

    CaromFillDef fill = carom_fill_def();
    const CaromWallDef wall = carom_wall_def();
    fill.count = CAROM_MAX_BALLS + 1;
    assert_int_equal(carom_world_add_fill(world, &fill), CAROM_TOO_MANY);
    fill.ball.radius = -1;
    assert_int_equal(carom_world_add_ball(world, &fill.ball), CAROM_INVALID);
    assert_int_equal(carom_world_add_box(world, (Vec){1, 1}, (Vec){1, 5}, &wall), CAROM_INVALID);
    assert_int_equal(carom_world_advance(world, 1, CAROM_UNLIMITED), CAROM_INVALID);
    assert_int_equal(carom_world_start(world), CAROM_OK);
    assert_int_equal(carom_world_add_peg(world, (Vec){0, 0}, 1, &wall), CAROM_OK);
    assert_int_equal(carom_world_advance(world, 1, CAROM_UNLIMITED), CAROM_OK);
    assert_int_equal(carom_world_advance(world, 0.5, CAROM_UNLIMITED), CAROM_INVALID);
    carom_world_destroy(world);
}

TEST(an_impact_is_reported_as_data)
{
    const Model *model =
        open_scene("restitution 0.5\nball at=(4,0)\nball at=(0,0) v=(3,0) m=2", "");
    const CaromImpact *impact = NULL;
    assert_int_equal(carom_world_advance_to_impact(model->world, 9, CAROM_UNLIMITED), CAROM_IMPACT);
    assert_int_equal(carom_world_impacts(model->world, &impact), 1);
    assert_near(carom_world_time(model->world), 1, 1e-15);
    assert_true(impact->ball == 0 && impact->other == 1 && impact->other_kind == CAROM_BALL);
    assert_vec(impact->point, 3.5, 0, 1e-15);
    assert_vec(impact->normal, 1, 0, 0);
    assert_near(impact->impulse, 3, 1e-15);
    assert_near(impact->lost, 2.25, 1e-15);
    assert_int_equal(carom_world_advance_to_impact(model->world, 9, CAROM_UNLIMITED), CAROM_OK);
}

static void assert_looking_changes_nothing(const char *scene)
{
    const uint64_t wanted = state_hash(play(scene, 3)->world);
    const double lost = totals().lost;
    Model *model = open_scene(scene, "");
    Random random = {7};
    while (carom_world_time(model->world) < 3) {
        const double until =
            lesser(carom_world_time(model->world) + random_between(&random, 0, 0.02), 3);
        const uint64_t choice = random_bits(&random);
        (choice % 2 ? carom_world_advance : carom_world_advance_to_impact)(model->world, until,
                                                                           choice % 5000);
        CaromWorld *copy = NULL;
        assert_int_equal(carom_world_clone(model->world, &copy), CAROM_OK);
        carom_world_destroy(model->world);
        model->world = copy;
    }
    advance_to(3);
    assert_true(state_hash(model->world) == wanted);
    assert_true(totals().lost == lost);
}

TEST(looking_changes_nothing)
{
    assert_looking_changes_nothing(BUSY);
    assert_looking_changes_nothing(MECHANISM);
}

/* Stored values, which only guard against change. The first two may change with the engine, but
 * must be the same under every compiler. The layouts must never change. */
TEST(results_are_the_same_under_every_compiler)
{
    assert_int_equal(state_hash(play(BUSY, 3)->world), 0x392a70cceb6f3364);
    assert_int_equal(state_hash(play(MECHANISM, 3)->world), 0x1d9931af5f0b6479);
}

TEST(a_seed_keeps_its_layout)
{
    assert_int_equal(
        state_hash(open_scene("seed 5\nfill (0,0) (9,9) n=30 speed=1 r=0.2", "")->world),
        0x2248aaab6b7dfe47);
    assert_int_equal(state_hash(open_scene("seed 5\nfill (0,0) (9,9) n=60 speed=1", "")->world),
                     0x7b86b8dfabebf537);
}

TEST(a_fill_reaches_65_percent_and_keeps_clear)
{
    const Model *model =
        open_scene("box (0,0) (20,20)\nfill (0,0) (20,20) n=332 v=(1,0) speed=2", "");
    assert_at_most(worst_overlap(model), 1e-9);
    for (size_t ball = 1; ball <= 332; ball++)
        assert_near(carom_length(carom_sub(velocity(ball), (Vec){1, 0})), 2, 1e-12);
    model = open_scene(
        "fill (0,0) (20,20) n=900 r=0.2\nball at=(9,9) r=6\nwall (0,0) (20,3)\npeg at=(17,17) r=2",
        "");
    assert_at_most(worst_overlap(model), 1e-9);
}

TEST(deep_overlaps_are_ignored_until_they_part)
{
    /* They pass through each other, and then meet properly after the wall. */
    play("overlap allow\nwall (3.5,-1) (3.5,1)\nball at=(0,0) v=(1,0)\nball at=(0.5,0)", 5);
    assert_vec(position(1), 1.5, 0, 1e-12);
    assert_vec(velocity(2), -1, 0, 1e-12);
}

TEST(balls_set_out_in_rows_start_with_few_neighbours)
{
    const double spacing = 0.5;
    Buffer text = {0};
    for (int row = 0; row < 50; row++)
        for (int column = 0; column < 50; column++)
            buffer_printf(&text, "ball at=(%g,%g) r=0.1\n", spacing * column, spacing * row);
    const double side = open_scene(buffer_text(&text), "")->world->grid.levels[0].side;
    buffer_free(&text);
    assert_at_most(9 * square(side / spacing), 50);
}

/* Few enough impacts for each ball that chaos has no time to part the two. */
TEST(the_fast_path_agrees_with_the_general_one)
{
    static const char GAS[] = "box (0,0) (9,9)\nfill (0,0) (9,9) n=200 r=0.1 speed=2\nfill (0,0) "
                              "(9,9) n=50 r=0.15 m=3 speed=1";
    static const char *const GRAVITIES[] = {"", "gravity (1,-3)"};
    for (size_t i = 0; i < COUNT_OF(GRAVITIES); i++) {
        CaromWorld *general = NULL;
        assert_int_equal(carom_world_clone(open_scene(GAS, GRAVITIES[i])->world, &general),
                         CAROM_OK);
        general->skips_fast_path = true;
        assert_int_equal(carom_world_advance(general, 1, CAROM_UNLIMITED), CAROM_OK);
        advance_to(1);
        assert_true(totals().impacts > 250);
        assert_int_equal(carom_world_impact_count(general), totals().impacts);
        for (size_t ball = 0; ball < carom_world_ball_count(general); ball++)
            assert_vec(carom_world_ball(general, ball).velocity, velocity(ball + 1).x,
                       velocity(ball + 1).y, 1e-7);
        carom_world_destroy(general);
    }
}

TEST(the_validator_finds_a_damaged_world)
{
    CaromWorld *world = play(BUSY, 0.5)->world;
    world->space.bodies.items[3].cell.x++;
    assert_contains(world_validate(world), "wrong bucket");
    world->space.bodies.items[3].velocity.x = NAN;
    assert_contains(world_validate(world), "not finite");
}
