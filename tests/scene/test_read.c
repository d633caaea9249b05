/* Scenes as people type them, and what they are told about mistakes. */
#include "scene/files/save.h"
#include "support/check.h"

static Buffer message;

static const char *outcome_of_bytes(const char *bytes, size_t length, const char *overrides)
{
    Buffer input = {0};
    Model model;
    Report report = {.count = 0};
    buffer_add_bytes(&input, bytes, length);
    buffer_clear(&message);
    if (model_load(&input, overrides, &model, &report))
        scene_write_state(&model, &message);
    else
        report_write(&report, "it", &message);
    model_free(&model);
    return buffer_text(&message);
}

/* The scene written out again, or else the errors. */
static const char *outcome(const char *text)
{
    return outcome_of_bytes(text, strlen(text), "");
}

static const char CLEAN[] =
    "format 4\ngravity (0, -9.5)\ntime 0\nball at=(0.5, 1) r=0.25 m=2 name=Zoë color=#ff8800\n";

TEST(every_way_of_typing_gives_the_clean_result)
{
    static const char *const FORMS[] = {
        CLEAN,
        "\xEF\xBB\xBFGRAVITY(0,-9.5)\r\n\tBall AT = ( .5 , 1E0 ) Radius=1/4 mass=2 name=Zoë "
        "Colour=#FF8800 # hi",
        "gravity (0; −9,5)\rball at=(0,5; 1) r=0,25 m=2,0 name=Zoë color=#ff8800\r",
        "gravity　（０，－９．５）\nball\u00A0at＝（0.5，1） r=2.5e-1 m=+2. name=Zoë "
        "color=#ff8800\n\n",
        "gravity (0, -9.5)\nball at=(0.5, 1) r=0.25 m=2 name=Zo\xEB color=#ff8800\n\x1A",
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        assert_string_equal(outcome(FORMS[i]), CLEAN);
}

TEST(utf16_is_read_in_both_byte_orders)
{
    static const char LITTLE[] = "\xFF\xFEt\0i\0t\0l\0e\0 \0\x0F\x5C\x3D\xD8\x00\xDE\r\0\n\0";
    static const char BIG[] = "\xFE\xFF\0t\0i\0t\0l\0e\0 \x5C\x0F\xD8\x3D\xDE\x00";
    assert_contains(outcome_of_bytes(LITTLE, sizeof LITTLE - 1, ""), "title 小😀\n");
    assert_contains(outcome_of_bytes(BIG, sizeof BIG - 1, ""), "title 小😀\n");
}

TEST(each_mistake_is_named_with_its_place)
{
    static const char *const CASES[][2] = {
        {"gravty (0,1)", "it:1:1: 'gravty' is not a statement; did you mean 'gravity'?"},
        {"ball at=(0,0) colr=red", "it:1:15: 'colr' is not an option here; did you mean 'color'?"},
        {"ball at=(0,0) color=rde", "did you mean 'red'?"},
        {"ball at=(0,0) m=1,000", "it:1:17: '1,000' is ambiguous"},
        {"ball at=(0,5, 1,5)", "it:1:9: this point is ambiguous"},
        {"ball at=(0,0) r=5xm", "it:1:18: 'xm' is not a unit"},
        {"ball at=(0,0) m=1e41", "limit"},
        {"ball at=(0,0) r=1/0", "divides by zero"},
        {"ball at=(0,0) r=-1", "it:1:17: r must be 0 or more, not -1"},
        {"ball at=(0,0) r=1 r=2", "it:1:19: r is given twice"},
        {"ball at=(0,0) name==1+1", "is not a name"},
        {"ball r=1", "it:1:1: this ball needs at="},
        {"dt 1\n\ndt 2", "it:3:1: dt is set twice, on line 1 and line 3"},
        {"wall (0,0) (0,0)", "it:1:12: this point repeats"},
        {"wall (0,0)", "too few points"},
        {"box (0,0) (5,0)", "no area"},
        {"format 5\nwarp 9", "format 5"},
        {"fill (0,0) (9,9) n=1e7", "limit"},
        {"fill (0,0) (3,3) n=50", "it:1:1: 50 balls of radius 0.5 do not fit"},
        {"peg at=(0,0)\nball at=(0.9,0)",
         "it:2:1: the ball of line 2 overlaps the peg of line 1 by 0.1 m"},
        {"ball at=(0,0) r=9\nball at=(1,0) r=0.01\nball at=(20,0) r=0.01",
         "line 2 overlaps the ball of line 1"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(outcome(CASES[i][0]), CASES[i][1]);
    assert_lacks(outcome("format 5\nwarp 9"), "warp");
    assert_contains(outcome_of_bytes("\x7F"
                                     "ELF\0\0\0",
                                     7, ""),
                    "binary");
}

TEST(the_caret_allows_for_wide_characters)
{
    assert_contains(outcome("ball name=小球 r=x"), "it:1:16: ");
    assert_contains(buffer_text(&message), "\n    ball name=小球 r=x\n                     ^\n");
}

TEST(errors_come_all_at_once_up_to_twenty)
{
    assert_contains(outcome("ball at=(0,0) r=-1 m=-1\nball at=(5,0)\nball at=(5,0)\nwal"),
                    "it:1:17:");
    assert_contains(buffer_text(&message), "it:1:22:");
    assert_contains(buffer_text(&message), "it:3:1:");
    assert_contains(buffer_text(&message), "it:4:1:");
    Buffer many = {0};
    for (int i = 0; i < 30; i++)
        buffer_add(&many, "oops\n");
    assert_contains(outcome(buffer_text(&many)), "it:20:1:");
    assert_lacks(buffer_text(&message), "it:21:");
    buffer_free(&many);
}

TEST(a_wall_past_the_limit_is_refused_once)
{
    Buffer wall = {0};
    buffer_add(&wall, "wall");
    for (int i = 0; i < CAROM_MAX_FIXTURES; i++)
        buffer_add(&wall, " (0,0) (1,1)");
    assert_contains(outcome(buffer_text(&wall)), "limit of 100000 segments");
    assert_lacks(buffer_text(&message), "repeats");
    buffer_free(&wall);
}

TEST(control_characters_never_get_through)
{
    assert_lacks(outcome("title a\033[2Jb\nnote \xC2\x9B c"), "\033");
    assert_lacks(buffer_text(&message), "\xC2\x9B");
    assert_lacks(outcome("ball\033]0;x\007"), "\033");
}

TEST(overrides_replace_settings_and_add_objects)
{
    static const char TEXT[] = "gravity (0,-1)\nball at=(0,0)";
    assert_contains(outcome_of_bytes(TEXT, strlen(TEXT), "gravity (1,2)\npeg at=(5,5)"),
                    "gravity (1, 2)\ntime 0\npeg at=(5, 5)");
    assert_contains(outcome_of_bytes(TEXT, strlen(TEXT), "dt 1\nball at=(0,0)"),
                    "--set:2:1: the ball of --set 2 overlaps");
}

TEST(particle_files_are_recognised)
{
    assert_contains(
        outcome("2\r\n  .25 .5  1.0E-2 0 .05 2 255 0 16\r\n0.75 0.5 0 0 0.05 1 0 0 0\r\n\r\n"),
        "box (0, 0) (1, 1)\nball at=(0.25, 0.5) v=(0.01, 0) r=0.05 m=2 color=#ff0010\n");
    assert_contains(buffer_text(&message), "playback 20\n");
    assert_contains(outcome("2\n.5 .5 0 0 .1 1 0 0 0\n"),
                    "it:1:1: the count is 2, but the file ends on line 2 after 1");
    assert_contains(outcome("1\n.2 .5 0 0 .1 1 0 0 0\n.7 .5 0 0 .1 1 0 0 0"),
                    "the first extra one on line 3");
    assert_contains(outcome("1\n.5 .5 0 0 .1 1 0 0\n"), "it:2:19: this row has 8 numbers");
}

TEST(overlapping_particles_get_one_warning)
{
    Model model;
    Report report = {.count = 0};
    assert_true(
        model_load_text("3\n.5 .5 0 0 .1 1 0 0 0\n.52 .5 0 0 .1 1 0 0 0\n.54 .5 0 0 .1 1 0 0 0", "",
                        &model, &report));
    assert_int_equal(report.count, 1);
    assert_true(report.findings[0].is_warning);
    model_free(&model);
}

TEST(a_ball_lost_in_rounding_gets_a_warning)
{
    Model model;
    Report report = {.count = 0};
    assert_true(model_load_text("ball at=(- 1, 0) r=1e-15", "", &model, &report));
    assert_int_equal(report.count, 1);
    assert_contains(report.findings[0].text, "too small");
    model_free(&model);
}

TEST(an_overlap_in_a_huge_file_quotes_the_start_of_its_line)
{
    Buffer text = {0};
    buffer_printf(&text, "#%*s\n\nball at=(0,0)\n", 17 << 20, "");
    buffer_add(&text, "  ball name=小小小小小小小小 at=(0,0.1)\nball at=(0,0.2)");
    const char *errors = outcome(buffer_text(&text));
    buffer_free(&text);
    assert_contains(errors, "it:4:3: the ball of line 4 overlaps the ball of line 3");
    assert_contains(errors, "\n      ball name=小小小小小小...\n      ^\n");
    assert_contains(errors, "\n    ball at=(0,0.2)\n    ^\n");
}

TEST(utf32_and_unmarked_utf16_are_read_too)
{
    static const char WIDE[] = "\0\0\xFE\xFF\0\0\0d\0\0\0t\0\0\0 \0\0\0\x32";
    static const char UNMARKED[] = "t\0i\0t\0l\0e\0 \0\x00\xD8x\0";
    assert_contains(outcome_of_bytes(WIDE, sizeof WIDE - 1, ""), "dt 2\n");
    assert_contains(outcome_of_bytes(UNMARKED, sizeof UNMARKED - 1, ""), "title \uFFFDx\n");
}

TEST(a_file_in_another_encoding_is_told_how_to_become_utf8)
{
    Model model;
    Report report = {.count = 0};
    assert_true(model_load_text("title \xD0\xA1\xC7\xF2 \x81", "", &model, &report));
    assert_contains(report.findings[0].text, "Save As");
    assert_contains(report.findings[0].text, "iconv -f GBK -t UTF-8 old.scene >new.scene");
    model_free(&model);
}

TEST(a_long_text_is_whole_wherever_its_characters_fall)
{
    Buffer text = {0};
    buffer_add(&text, "title ");
    for (int i = 0; i < 9000; i++)
        buffer_add(&text, "小a😀");
    assert_contains(outcome(buffer_text(&text)), buffer_text(&text));
    buffer_free(&text);
}
