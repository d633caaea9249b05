/* Screens are cut into packets of the size that the link asks for. */
#include "support/check.h"
#include "term/painter.h"

enum { WIDTH = 80, HEIGHT = 24, PACKET_BYTES = 200, MOST_ROW_BYTES = WIDTH + 20 };

TEST(every_packet_but_the_last_is_full_and_at_most_a_row_over)
{
    assert_null(painter_open("xterm", &(Abilities){.wants_colour = false}));
    Screen screen = {0};
    screen_reset(&screen, WIDTH, HEIGHT);
    for (int row = 0; row < HEIGHT; row++)
        screen_text(&screen, row, row, WIDTH - row, "plain text takes one byte a cell", PLAIN_PEN);

    Buffer out = {0};
    painter_enter(WIDTH, HEIGHT, &out);
    int packets = 0;
    for (int row = 0; row < HEIGHT - 2; packets++) {
        buffer_clear(&out);
        row = painter_paint(&screen, row, HEIGHT - 2, PACKET_BYTES, &out);
        assert_true(row == HEIGHT - 2 || out.length >= PACKET_BYTES);
        assert_true(out.length <= PACKET_BYTES + MOST_ROW_BYTES);
    }
    assert_true(packets >= 3);

    buffer_free(&out);
    screen_free(&screen);
    painter_close();
}
