#include "support/check.h"
#include "term/keys.h"
#include "term/palette.h"

static KeyReader reader;
static Input last;

/* Keys as themselves, special keys as *, and replies as !. */
static const char *hear(const char *bytes)
{
    static char heard[40];
    size_t count = 0;
    while (*bytes) {
        bool again = false;
        const Heard what = keys_take(&reader, *bytes, &last, &again);
        if (what == HEARD_REPLY)
            heard[count++] = '!';
        else if (what == HEARD_INPUT)
            heard[count++] = (char)(last.key < 0x80 ? last.key : '*');
        bytes += !again;
    }
    heard[count] = '\0';
    return heard;
}

TEST(keys_replies_and_strays_are_told_apart)
{
    assert_string_equal(hear("a\033[12;80R b\033[?1;2c\033[[A\033OP\033[200~c"), "a! bc");
    assert_string_equal(hear("\033\033[1;1R"), "\033!");
    assert_string_equal(hear("\033OA"), "*");
    assert_int_equal(last.key, INPUT_UP);
    assert_string_equal(hear("小"), "*");
    assert_int_equal(last.key, 0x5C0F);
    assert_string_equal(hear("\xE5q"), "q");
}

TEST(a_reply_split_by_a_long_wait_is_no_key)
{
    assert_string_equal(hear("\033"), "");
    assert_true(keys_holds_escape(&reader));
    keys_release_escape(&reader);
    assert_string_equal(hear("[24;"), "");
    assert_string_equal(hear("1Rq"), "!q");
}

TEST(both_forms_of_mouse_report_are_read)
{
    hear("\033[<32;120;7M");
    assert_true(last.key == INPUT_DRAG && last.column == 119 && last.row == 6);
    assert_string_equal(hear("\033[M qq"), "*");
    assert_true(last.key == INPUT_PRESS && last.column == 80);
}

TEST(black_and_white_take_the_terminal_s_own_ink)
{
    static const Colour EXTREMES[] = {COLOUR_BLACK, COLOUR_WHITE, COLOUR_RGB, COLOUR_RGB | 0x323232,
                                      COLOUR_RGB | 0xFFFFFF};
    for (size_t i = 0; i < COUNT_OF(EXTREMES); i++) {
        assert_true(palette_number(EXTREMES[i], 8) == PALETTE_DEFAULT);
        assert_true(palette_number(EXTREMES[i], 256) == PALETTE_DEFAULT);
    }
    assert_int_equal(palette_number(COLOUR_RGB | 0xFF0000, 256), 196);
    assert_int_equal(palette_number(COLOUR_RGB | 0x00C0C0, 8), 6);
}

RUN_TESTS(CASE(keys_replies_and_strays_are_told_apart),
          CASE(a_reply_split_by_a_long_wait_is_no_key), CASE(both_forms_of_mouse_report_are_read),
          CASE(black_and_white_take_the_terminal_s_own_ink))
