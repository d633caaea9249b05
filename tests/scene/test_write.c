#include "base/number.h"
#include "base/random.h"
#include "scene/files/save.h"
#include "support/check.h"

static void assert_reads_back(const Model *model)
{
    Buffer saved = {0};
    Buffer again = {0};
    const uint64_t hash = state_hash(model->world);
    const double time = carom_world_time(model->world);
    assert_int_equal(scene_write_state(model, &saved), CAROM_OK);
    model = play(buffer_text(&saved), time);
    assert_true(state_hash(model->world) == hash);
    assert_int_equal(scene_write_state(model, &again), CAROM_OK);
    assert_string_equal(buffer_text(&again), buffer_text(&saved));
    buffer_free(&saved);
    buffer_free(&again);
}

TEST(numbers_take_the_fewest_digits_that_read_back)
{
    assert_string_equal(number_exact(0.3).text, "0.3");
    assert_string_equal(number_exact(0.1 + 0.2).text, "0.30000000000000004");
    assert_string_equal(number_exact(-0.0).text, "0");
    assert_string_equal(number_exact(1e-7).text, "1e-7");
    assert_string_equal(number_brief(3e-19, 3).text, "3e-19");
    Random random = {3};
    for (int i = 0; i < 2000; i++) {
        const double value = ldexp(random_between(&random, -1, 1), i % 260 - 130);
        assert_true(strtod(number_exact(value).text, NULL) == value);
    }
}

TEST(a_pile_saved_in_mid_fall_reads_back_exactly)
{
    const Model *model = play(
        "gravity (0,-9.81)\nrestitution 0.3\nbox (0,0) (3,8)\nfill (0,0) (3,8) n=300 r=0.1", 0.9);
    assert_reads_back(model);
    assert_true(model->scene.settings.allow_overlap);
    advance_to(12);
    assert_true(fastest() == 0);
}

/* format-1.scene stands for people's files: it must open, unchanged, in every release. */
TEST(format_1_opens_whole)
{
    static const char *const OBJECTS_OF_1[] = {"\nball ",    "\nfill ", "\nwall ",
                                               "\npolygon ", "\nbox ",  "\npeg "};
    static const Show SHOWN_IN_1[] = {
        SHOW_VELOCITY, SHOW_MOMENTUM, SHOW_ACCELERATION, SHOW_TRAILS,    SHOW_STROBE,
        SHOW_CENTRE,   SHOW_AXES,     SHOW_GEOMETRY,     SHOW_EXACT,     SHOW_BALL,
        SHOW_TOTALS,   SHOW_MOMENTA,  SHOW_PLOT,         SHOW_HISTOGRAM, SHOW_PRESSURE};
    Buffer text = {0};
    read_file(SOURCE_ROOT "/tests/compat/format-1.scene", &text);
    for (size_t i = 0; i < COUNT_OF(OBJECTS_OF_1); i++)
        assert_contains(buffer_text(&text), OBJECTS_OF_1[i]);
    const Model *model = open_scene(buffer_text(&text), "");
    buffer_free(&text);

    const Scene *scene = &model->scene;
    const Settings *settings = &scene->settings;
    assert_string_equal(scene_string(scene, settings->title), "Every statement # of format 1");
    assert_int_equal(scene->notes.count, 2);
    assert_vec(settings->gravity, 0.5, -9.81, 0);
    assert_vec(settings->view.high, 21, 11, 0);
    assert_true(settings->restitution == 0.75 && settings->friction == 0.125 &&
                settings->dt == 0.02);
    assert_true(settings->time == 3 && settings->playback == 0.5 && settings->seed == 42);
    assert_true(settings->integrator == CAROM_EXACT && settings->allow_overlap);
    ShowSet shown = 0;
    for (size_t i = 0; i < COUNT_OF(SHOWN_IN_1); i++)
        shown |= show_bit(SHOWN_IN_1[i]);
    assert_int_equal(settings->shown, shown);
    assert_true(scene->ball_count == 7 && scene->shape_counts[SHAPE_SEGMENT] == 9 &&
                scene->shape_counts[SHAPE_DISC] == 1);

    const SceneBall *ball = scene_ball(scene, 0);
    assert_true(ball->def.radius == 0.25 && ball->def.mass == 2 && ball->def.restitution == 0.5 &&
                ball->def.friction == 0.25);
    assert_true(ball->label.colour == COLOUR_RED && scene_ball(scene, 1)->def.ghost);
    assert_vec(ball->def.acceleration, 0, 1, 0);
    assert_string_equal(scene_string(scene, scene_label(scene, CAROM_WALL, 5).name), "ramp");
    assert_string_equal(scene_string(scene, scene_label(scene, CAROM_PEG, 0).name), "pin");
    assert_true(scene->walls.items[1].def.until == 5);
    advance_to(4);
    assert_reads_back(model);
}
