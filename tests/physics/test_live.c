/* Changing a world while it runs, through the library and through a scene's lines. */
#include "base/random.h"
#include "physics/world/validate.h"
#include "scene/files/save.h"
#include "scene/run/run.h"
#include "support/check.h"
#include "support/seeds.h"
#include "support/typed_scene.h"

#define HOT_BOX "box (0,0) (4,4) temperature=7e22\nball at=(2,2) v=(1,0.3) r=0.2 name=A\n"
#define HEAP                                                                                       \
    "gravity (0,-10)\nrestitution 0.3\nfriction 0.4\nbox (0,0) (3,9)\nfill (0,0) (3,4) n=40 "      \
    "r=0.2 name=heap\n"

static double unbooked(void)
{
    return books() - totals().work - totals().heat;
}

TEST(an_impulse_changes_the_velocity_and_is_booked_as_work)
{
    const Model *model = play("gravity (0,-10)\nball at=(0,0) v=(3,0) m=2", 1);
    assert_int_equal(carom_world_apply_impulse(model->world, 0, (Vec){0, 40}), CAROM_OK);
    advance_to(3);
    assert_vec(position(1), 9, -5, 1e-12);
    assert_vec(velocity(1), 3, -10, 1e-12);
    assert_near(totals().work, 0, 1e-12); /* it went from 10 m/s down to 10 m/s up */
    assert_int_equal(carom_world_set_velocity(model->world, 0, (Vec){0, 0}), CAROM_OK);
    assert_near(totals().work, -109, 1e-12);
}

TEST(a_clone_with_a_light_ball_goes_on)
{
    CaromWorld *copy = NULL;
    const Model *model = play("ball at=(0,0) name=A\nball at=(0,2) m=0 name=P\nrod A P", 0);
    assert_int_equal(carom_world_clone(model->world, &copy), CAROM_OK);
    assert_int_equal(carom_world_set_velocity(copy, 0, (Vec){2, 0}), CAROM_OK);
    assert_int_equal(carom_world_advance(copy, 1, CAROM_UNLIMITED), CAROM_OK);
    assert_near(carom_world_ball(copy, 0).position.x, 2, 1e-9);
    carom_world_destroy(copy);
}

TEST(the_others_keep_their_indices)
{
    CaromWorld *world = play("ball at=(0,0)\nball at=(2,0)\nball at=(4,0) v=(-1,0)", 0.5)->world;
    CaromBallDef def = carom_ball_def();
    size_t index = 0;
    assert_int_equal(carom_world_add_ball(world, &def), CAROM_OVERLAP);
    assert_int_equal(carom_world_remove_ball(world, 1), CAROM_OK);
    assert_int_equal(carom_world_remove_ball(world, 1), CAROM_INVALID);
    assert_int_equal(carom_world_insert_ball(world, &def, &index), CAROM_OVERLAP);
    def.position = (Vec){-2, 0};
    assert_int_equal(carom_world_insert_ball(world, &def, &index), CAROM_OK);
    assert_int_equal(carom_world_advance(world, 5, CAROM_UNLIMITED), CAROM_OK);
    assert_near(carom_world_ball(world, 2).position.x, 1, 1e-12);
    assert_near(carom_world_ball(world, 0).position.x, -1, 1e-12);
    assert_near(carom_world_ball(world, index).position.x, -3, 1e-12);
}

TEST(what_changes_nothing_changes_no_bit)
{
    static const char *const CASES[][2] = {
        {HOT_BOX, "at 3 change A color=red name=B"},
        {HOT_BOX, "at 3 change A m=1 r=0.2\nat 4 change box1 temperature=7e22"},
        {HEAP, "at 0.4 change heap color=red\nat 0.5 friction 0.4\nat 6 gravity (0,-10)"},
        {"gravity (0,-10)\nball at=(1,0)\nball at=(1,2)\nrod ball1 (0,0)\nspring ball1 ball2 k=9",
         "at 1 change spring1 k=9\nat 2 change rod1 color=red"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const uint64_t wanted = state_hash(play(CASES[i][0], 9)->world);
        const Model *model = open_scene(CASES[i][0], CASES[i][1]);
        advance_to(9);
        assert_true(state_hash(model->world) == wanted);
    }
}

TEST(a_change_disturbs_only_its_own_island)
{
    play(HEAP "ball at=(50,0)", 2);
    const Vec wanted = position(7);
    play(HEAP "ball at=(50,0) name=far\nat 0.6 change far v=(1,1) m=4\nat 0.9 remove far", 2);
    assert_vec(position(7), wanted.x, wanted.y, 0);
}

TEST(a_gas_at_absolute_zero_can_be_warmed)
{
    play("box (0,0) (1e-8,1e-8)\nfill (0,0) (1e-8,1e-8) n=50 r=1e-10 m=3e-26 temperature=75 "
         "name=gas\nat 5e-11 change gas temperature=0\nat 1e-10 change gas temperature=300",
         2e-10);
    assert_near(measure("gas.temperature"), 300, 1e-9);
    assert_near(totals().work / (50 * BOLTZMANN), 225, 1e-9);
}

TEST(a_pile_that_was_saved_asleep_stays_as_it_lies)
{
    Buffer saved = {0};
    assert_int_equal(scene_write_state(play(HEAP, 12), &saved), CAROM_OK);
    assert_near(fastest(), 0, 0);
    const uint64_t wanted = state_hash(play(buffer_text(&saved), 12)->world);
    assert_true(state_hash(play(buffer_text(&saved), 20)->world) == wanted);
    buffer_free(&saved);
}

/* Each line of these comes at time 0 in the second form, once an empty world has started. */
TEST(a_world_runs_alike_whether_it_is_built_before_its_start_or_after)
{
    static const char *const SCENES[][7] = {
        {"box (0,0) (4,4) round=1 temperature=1e23", "fill (1,1) (3,3) n=3 r=0.2 speed=1"},
        {"wall (0,0) (3,0) friction=0.2", "ball at=(1,0) r=0", "ball at=(3,-1) r=0",
         "string ball1 (3,0) ball2"},
        {"ball at=(-1,0) r=0 m=0", "ball at=(2,0) r=0.1", "rod ball1 (0,0) ball2 m=2",
         "spring ball1 (-1,2+sin(90*t)) k=9"},
        {"wall (0,0) (4,3) m=2", "ball at=(2,2) r=0.4", "piston (0,-2) (1,-2) m=1",
         "wall (0,-3) (1,-3) v=(0,1)"},
        {"peg at=(0,0) r=0.1 charge=1e-4", "ball at=(1,2) charge=-1e-5",
         "ball at=(3,0) force=(ball1.x,0)"},
    };
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Vec ends[2];
        for (int is_late = 0; is_late <= 1; is_late++) {
            Buffer text = {0};
            buffer_add(&text, "gravity (0,-10)\n");
            for (const char *const *line = SCENES[i]; *line; line++)
                buffer_printf(&text, "%s%s\n", is_late ? "at 0 " : "", *line);
            const size_t last = carom_world_ball_count(play(buffer_text(&text), 0.6)->world);
            ends[is_late] = carom_add(position(1), position(last));
            buffer_free(&text);
        }
        assert_vec(ends[1], ends[0].x, ends[0].y, 1e-8);
    }
}

static Vec any_point(Random *random)
{
    return (Vec){(double)(random_bits(random) % 19 + 1) / 2,
                 (double)(random_bits(random) % 19 + 1) / 2};
}

static CaromStatus change_at_random(CaromWorld *world, Random *random, bool may_remove)
{
    const size_t ball = random_bits(random) % (carom_world_ball_count(world) + 1);
    const Vec points[] = {any_point(random), any_point(random)};
    CaromWallDef wall = carom_wall_def();
    CaromBallDef def = carom_world_ball_def(world, ball);
    CaromLinkDef link = carom_link_def((CaromLinkKind)(random_bits(random) % CAROM_JOIN));
    CaromForcesDef forces = carom_forces_def();
    switch (random_bits(random) % 17) {
    case 0:
        def = carom_ball_def();
        def.position = points[0];
        return carom_world_insert_ball(world, &def, NULL);
    case 1:
        return may_remove ? carom_world_remove_ball(world, ball) : CAROM_INVALID;
    case 2:
        return carom_world_set_position(world, ball, points[0]);
    case 3:
        return carom_world_apply_impulse(world, ball, carom_sub(points[0], points[1]));
    case 4:
        def.mass = points[0].x;
        def.radius = points[0].y / 10;
        return carom_world_set_ball(world, ball, &def);
    case 5:
        return carom_world_insert_wall(world, points, 2, &wall, NULL);
    case 6:
        return carom_world_insert_peg(world, points[0], 0.5, &wall, NULL);
    case 7:
        return carom_world_remove_wall(world, 4 + ball);
    case 8:
        link.ends[0] = ball;
        link.ends[1] = points[1].x < 5 ? (size_t)points[1].y : CAROM_FIXED_POINT;
        link.point = points[0];
        link.stiffness = link.kind == CAROM_STRING && points[1].y < 5 ? 0 : 20;
        link.mass = link.kind == CAROM_ROD && points[1].y < 5;
        return carom_world_insert_link(world, &link, NULL);
    case 9:
        return carom_world_remove_link(world, ball);
    case 10:
        forces.force = carom_sub(points[0], points[1]);
        forces.drag = points[0].x < 5;
        return carom_world_set_forces(world, ball, 1, &forces);
    case 11:
        link.length = points[0].x;
        link.stiffness = points[1].x < 5 ? 0 : 20;
        link.mass = points[1].y < 5;
        return carom_world_set_link(world, ball, &link);
    case 12:
        return carom_world_insert_fill(
            world, &(CaromFillDef){carom_ball_def(), points[0], points[1], .count = 2}, NULL);
    case 13:
        return carom_world_insert_mover(world, &(CaromMoverDef){.mass = 2, .track = {1, 0}}, NULL);
    case 14:
        wall.mover = (uint32_t)ball;
        return carom_world_insert_arc(world, points[0], 0.6, (Vec){-1, 1}, points[1], &wall, NULL);
    case 15:
        return carom_world_remove_mover(world, ball);
    default:
        return carom_world_set_gravity(world, (Vec){0, -points[0].y});
    }
}

/* A twin takes only the changes that were not refused, and must keep the same bits. */
TEST(random_changes_keep_the_books_and_refusals_leave_no_trace)
{
    const Seeds seeds = seeds_to_try(60);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        Buffer text = {0};
        Random random = {seed};
        typed_scene_write(seed, (TypedForm){.nudge = 0}, &text);
        CaromWorld *world = open_scene(buffer_text(&text), "")->world;
        CaromWorld *twin = NULL;
        const double start = unbooked();
        /* A formula would lose its value with a ball that it names. */
        const bool may_remove = !strstr(buffer_text(&text), ".x");
        assert_int_equal(carom_world_clone(world, &twin), CAROM_OK);
        for (int change = 1; change <= 30; change++) {
            Random same = random;
            if (change_at_random(world, &random, may_remove) == CAROM_OK)
                assert_int_equal(change_at_random(twin, &same, may_remove), CAROM_OK);
            advance_to(change / 16.0);
            assert_int_equal(carom_world_advance(twin, change / 16.0, CAROM_UNLIMITED), CAROM_OK);
            if (state_hash(twin) != state_hash(world) || fabs(unbooked() - start) > 1e-5)
                fail_msg("seed %.0f, change %d: the books are out by %g", (double)seed, change,
                         unbooked() - start);
        }
        carom_world_destroy(twin);
        buffer_free(&text);
    }
}

TEST(a_temperature_is_the_mean_kinetic_energy_over_k)
{
    CaromWorld *world = play("ball at=(0,0) v=(3,0)\nball at=(0,9) v=(0,4)", 1)->world;
    assert_int_equal(carom_world_set_temperature(world, (size_t[]){0, 1}, 2, 25 / 1.380649e-23),
                     CAROM_OK);
    assert_vec(velocity(1), 6, 0, 1e-12);
    assert_vec(velocity(2), 0, 8, 1e-12);
    assert_near(totals().work + totals().heat, 37.5, 1e-12);
}
