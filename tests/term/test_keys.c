#include "support/check.h"
#include "term/keys.h"
#include "term/painter.h"
#include "term/palette.h"

static Keys keys;
static Input last;
static Buffer heard;

/* Keys as themselves, special keys as *, and replies as !. */
static void note(void *context, Input input)
{
    last = input;
    const uint32_t key = input.key < 0x80 ? input.key : '*';
    buffer_add_char(&heard, input.key < REPLY_CURSOR ? key : '!');
}

static void use_terminal(const char *name)
{
    if (keys.listener)
        painter_close();
    assert_null(painter_open(name, &(Abilities){.wants_colour = false}));
    keys = (Keys){.listener = note};
    keys_set_keypad(true);
}

static const char *hear(const char *bytes)
{
    buffer_clear(&heard);
    for (; *bytes; bytes++) /* as a slow link gives them */
        keys_take(&keys, *bytes);
    return buffer_text(&heard);
}

TEST(keys_replies_and_strays_are_told_apart)
{
    use_terminal("xterm");
    assert_string_equal(hear("a\033[12;80R b\033[?1;2c\033[[A\033OP\033[99~c"), "a! b!c");
    assert_string_equal(hear("\033\033[1;1R\033[1;2R"), "\033!!");
    assert_string_equal(hear("\033OA\033[A"), "**");
    assert_int_equal(last.key, INPUT_UP);
    assert_string_equal(hear("小"), "*");
    assert_int_equal(last.key, 0x5C0F);
    assert_string_equal(hear("\xE5q"), "q");
    assert_string_equal(hear("\033[3$q\033[q"), "qq");
    assert_string_equal(hear("\033]11;rgb:ffff/ffff/ffff\033\\a\033]11;rgb:0/0/0\ab\033]c"),
                        "!a!bc");
}

TEST(each_terminal_s_own_arrows_are_read)
{
    static const char *const UP_AND_DOWN[][3] = {{"vt52", "\033A", "\033B"},
                                                 {"hp2621", "\033A", "\033B"},
                                                 {"wy50", "\013", "\n"},
                                                 {"linux", "\033[A", "\033[B"}};
    for (size_t i = 0; i < COUNT_OF(UP_AND_DOWN); i++) {
        use_terminal(UP_AND_DOWN[i][0]);
        assert_string_equal(hear(UP_AND_DOWN[i][1]), "*");
        assert_int_equal(last.key, INPUT_UP);
        assert_string_equal(hear(UP_AND_DOWN[i][2]), "*");
        assert_int_equal(last.key, INPUT_DOWN);
    }
}

TEST(a_sequence_may_have_a_control_character_in_it)
{
    use_terminal("linux");
    assert_string_equal(hear("\033\t"), "*");
    assert_int_equal(last.key, INPUT_BACK_TAB);
}

TEST(a_reply_split_by_a_long_wait_is_no_key)
{
    use_terminal("xterm");
    assert_string_equal(hear("\033"), "");
    assert_true(keys_hold_escape(&keys));
    keys_release_escape(&keys);
    assert_string_equal(hear("[24;"), "");
    assert_string_equal(hear("1Rq"), "!q");
}

TEST(a_key_after_esc_or_after_a_sequence_of_any_length_is_heard)
{
    use_terminal("xterm");
    assert_string_equal(hear("\033q\033\r\033\033[B"), "\033q\033\r\033*");
    assert_string_equal(hear(line_of("\033[%0200d~q\033]4;%0200d\aq", 1, 1).text), "qq");
    assert_string_equal(hear("\177\b\n\033[200~a\033[201~"), "\177\177\r*a*");
    hear("\033");
    keys_release_escape(&keys);
    assert_string_equal(hear("Oq"), "Oq");
}

TEST(both_forms_of_mouse_report_are_read)
{
    use_terminal("xterm-256color");
    assert_string_equal(hear("\033[<66;5;5M\033[<67;5;5M"), ""); /* the sideways wheel */
    hear("\033[<0;100;7M\033[<32;120;7M");
    assert_true(last.key == INPUT_DRAG && last.column == 119 && last.row == 6);
    hear("\033[<0;120;7m");
    assert_int_equal(last.key, INPUT_RELEASE);
    hear("\033[<65;5;5M");
    assert_int_equal(last.key, INPUT_WHEEL_DOWN);
    use_terminal("screen");
    assert_string_equal(hear("\033[M qq"), "*");
    assert_true(last.key == INPUT_PRESS && last.column == 80);
}

TEST(direct_colours_are_those_of_the_256)
{
    assert_int_equal(palette_rgb(208), 0xFF8700);
    assert_int_equal(palette_rgb(244), 0x808080);
}

TEST(black_and_white_take_the_terminal_s_own_ink)
{
    static const Colour EXTREMES[] = {COLOUR_BLACK, COLOUR_WHITE, COLOUR_RGB, COLOUR_RGB | 0x323232,
                                      COLOUR_RGB | 0xFFFFFF};
    for (size_t i = 0; i < COUNT_OF(EXTREMES); i++) {
        assert_true(palette_number(&(Palette){.colours = 8}, EXTREMES[i]) == PALETTE_DEFAULT);
        assert_true(palette_number(&(Palette){.colours = 256}, EXTREMES[i]) == PALETTE_DEFAULT);
    }
    assert_int_equal(palette_number(&(Palette){.colours = 256}, COLOUR_RGB | 0xFF0000), 196);
    assert_int_equal(palette_number(&(Palette){.colours = 8}, COLOUR_RGB | 0x00C0C0), 6);
}

TEST(every_colour_stands_out_from_the_background)
{
    static const int BACKGROUNDS[] = {0, 0xFFFFFF, 0x002B36, 0xFDF6E3, 0x300A24, 0xAAAAAA};
    assert_near(palette_contrast(0x767676, 0xFFFFFF), 4.54, 0.005); /* the standard's own gray */
    for (size_t i = 0; i < COUNT_OF(BACKGROUNDS); i++) {
        Palette palette = {.colours = 256};
        palette_set_background(&palette, BACKGROUNDS[i]);
        for (Colour k = 0; k < 500; k++) {
            const int number =
                palette_number(&palette, k < COLOUR_NAME_COUNT ? k : COLOUR_RGB | k * 33331);
            assert_true(number == PALETTE_DEFAULT ||
                        palette_contrast(palette_rgb(number), BACKGROUNDS[i]) >= 4.5);
        }
    }
    for (Colour name = 0; name < COLOUR_NAME_COUNT; name++) {
        const int number = palette_number(&(Palette){.colours = 256}, name);
        for (int paper = 0; paper <= 0xFFFFFF && number != PALETTE_DEFAULT; paper += 0xFFFFFF)
            assert_true(round(10 * palette_contrast(palette_rgb(number), paper)) >= 45);
    }
    hear("\033]11;rgb:fdfd/f6/e3e3\033\\");
    assert_int_equal(last.column, 0xFDF6E3);
}

TEST(the_keypad_gives_digits_in_application_mode)
{
    use_terminal("putty");
    assert_string_equal(hear("\033Oq\033On\033Oy"), "1.9");
    use_terminal("xterm");
    assert_string_equal(hear("\033Oq\033On\033Oy"), "1.9");
}
