/* Expressions, parameters, names, and the options that save working things out by hand. */
#include "support/check.h"

TEST(expressions_have_the_usual_meaning)
{
    static const struct {
        const char *text;
        double value;
    } CASES[] = {{"1 + 2 * 3", 7},  {"-2^2", -4},          {"2^3^2", 512},      {"2^-1", 0.5},
                 {"8/4/2", 1},      {"1-2-3", -4},         {"(1+2)*3", 9},      {"sin(30)", 0.5},
                 {"cos(90°)", 0},   {"cos(-420)", 0.5},    {"tan(45)", 1},      {"asin(0,5)", 30},
                 {"acos(0.5)", 60}, {"atan(-1)", -45},     {"SQRT(2,25)", 1.5}, {"abs(-3)", 3},
                 {"ln(exp(2))", 2}, {"２×（１－４）", -6}, {"2*pi", 2 * PI},    {"sqrt(4)^3", 8}};
    open_scene("", "");
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_near(measure(CASES[i].text), CASES[i].value, 0);
}

TEST(parameters_serve_anywhere_and_can_be_replaced)
{
    static const char SCENE[] =
        "title {M} kg, {2*M} and {x} {1+1}\nball at=(sqrt(2,25), T) m=m₁ name=my-ball\nlet M = 3 "
        "min=1 max=4\nlet m₁ = M + 1\nlet T = 7\nlet m = 2";
    const Model *model = open_scene(SCENE, "let M = 5");
    assert_string_equal(scene_string(&model->scene, model->scene.settings.title),
                        "5 kg, 10 and {x} {1+1}");
    assert_vec(position(1), 1.5, 7, 0);
    assert_near(measure("my-ball.m-m + T + t"), 11, 0);
    assert_near(measure("m-ball1.m"), -4, 0);
    assert_near(model->scene.parameters.items[0].max, 4, 0);
}

TEST(a_velocity_is_given_by_size_and_direction)
{
    open_scene("ball at=(0,0) v=(1,0) speed=2 angle=90 name=A\nball at=(5,0) v=(0,3) name=B\nball "
               "at=(9,0) speed=4\nfill (0,5) (9,9) n=3 speed=2 angle=180",
               "change B speed=5\nchange ball3 angle=-90");
    assert_vec(velocity(1), 1, 2, 0);
    assert_vec(velocity(2), 0, 5, 0);
    assert_vec(velocity(3), 0, -4, 0);
    assert_near(measure("fill1.px"), -6, 0);
}

TEST(a_ball_is_set_on_a_wall_or_a_peg)
{
    open_scene("ball at=(4,3) on=hill\nball at=(8,-9) on=hill\nball at=(20,1) on=wall2\nball "
               "at=(33,4) on=peg1\nball at=(49.9,0.1) on=wall3\nwall (8,6) (0,0) name=hill\nwall "
               "(20,5) (20,0)\npeg at=(30,0) r=2\nwall (40,0) (50,0) (50,9)",
               "change ball1 r=1");
    assert_vec(position(1), 4 - 0.6, 3 + 0.8, 1e-14);
    assert_vec(position(2), 0.8 + 0.3, 0.6 - 0.4, 1e-14);
    assert_vec(position(3), 20.5, 1, 0);
    assert_vec(position(4), 31.5, 2, 1e-14);
    assert_vec(position(5), 49.5, 0.5, 1e-13);
}

TEST(every_owner_has_its_quantities)
{
    play("gravity (0,-10)\nwall (-9,0) (9,0) name=floor\npeg at=(20,0) name=P\nball at=(0,0.5) "
         "v=(-1,0) m=2 name=A\nball at=(20,1) m=3\nfill (30,0) (39,9) n=4 v=(3,4) a=(0,10) m=1e-23 "
         "name=gas",
         2);
    assert_near(measure("floor.impulse"), 40, 1e-12);
    assert_near(measure("P.impulse"), 60, 1e-9);
    assert_near(measure("A.angle + A.momentum + A.acceleration"), 182, 0);
    assert_near(measure("gas.temperature"), 12.5e-23 / 1.380649e-23, 1e-12);
    assert_near(measure("gas.count + t"), 6, 0);
}

TEST(mistakes_are_named_with_their_place)
{
    static const char *const CASES[][2] = {
        {"let speed0 = 1\nball at=(0,0) m=sped0",
         "it:2:17: 'sped0' is not a number or a known name; did you mean 'speed0'?"},
        {"let a = b\nlet b = 1", "it:1:9: 'b' has no value yet"},
        {"let a = 1\nlet a = 2", "it:2:5: a is set twice"},
        {"let t = 1", "already has a meaning"},
        {"let my-m = 1", "not a name for a parameter"},
        {"ball at=(1/(2-2), 0)", "it:1:11: this divides by zero"},
        {"dt sqrt(-1)", "it:1:4: this has no finite value"},
        {"dt tan(90)", "no finite value"},
        {"dt (1", "expected ')'"},
        {"ball at=(t, 0)", "it:1:10: 't' is a quantity"},
        {"ball at=(0,0) name=A\nchange A m=A.m", "it:2:12: 'A.m' is a quantity"},
        {"ball at=(0,0) name=A\nball at=(2,0) name=A\nremove A",
         "it:3:8: two objects share the name 'A'"},
        {"ball at=(0,0) name=A\nat 2 change A m=2\nat 1 remove A", "it:2:13: 'A' has been removed"},
        {"ball at=(0,0) name=A\nplot A.vz", "it:2:8: this ball has no quantity 'vz'; did you mean"},
        {"ball at=(0,0) on=ball1", "not a wall"},
        {"plot t; t; t; t; t", "at most 4 curves"},
        {"at 1 dt 2", "cannot be timed"},
        {"arc (0,0) at=(0,0) r=1", "this arc has too many points"},
        {"time 3\nat 1 friction 0", "before the scene starts"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(errors_in(CASES[i][0], ""), CASES[i][1]);
}

TEST(limits_are_refused_once)
{
    static const char *const CASES[][3] = {{"dt ", "(", "nesting"},
                                           {"plot t", "+t", "128 terms"},
                                           {"", "at 1 friction 0\n", "10000 changes"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Buffer text = {0};
        buffer_add(&text, CASES[i][0]);
        for (int n = 0; n < 100000; n++)
            buffer_add(&text, CASES[i][1]);
        const char *errors = errors_in(buffer_text(&text), "");
        assert_contains(errors, CASES[i][2]);
        assert_lacks(errors + 1, "it:");
        buffer_free(&text);
    }
}

TEST(a_table_or_json_gets_one_line)
{
    static const char *const FILES[] = {"t,x,y\n0,1,2\n1,2,3\n", "time;x\n0;1\n", "0,1,2\n3,4,5\n",
                                        "{\n \"a\": [1,2]\n}\n"};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const char *errors = errors_in(FILES[i], "");
        assert_contains(errors, "no scene");
        assert_string_equal(strchr(errors, '\n'), "\n");
    }
}

TEST(curly_quotes_are_quotes)
{
    assert_string_equal(errors_in("ball at=(0,0) name=A\nmark label A “{A.x} m, # 1”", ""), "");
}

TEST(a_weight_goes_by_the_gravity_that_the_scene_ends_up_with)
{
    open_scene("gravity (0,-10)\nball at=(0,0) weight=20 name=A", "gravity (0,-5)");
    assert_near(measure("A.m"), 4, 1e-15);
    open_scene("ball at=(0,0) weight=20 name=A\ngravity (0,-10)", "");
    assert_near(measure("A.m"), 2, 1e-15);
}
