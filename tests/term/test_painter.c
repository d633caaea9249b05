/* Screens are cut into parcels of the size that the link asks for. */
#include "support/check.h"
#include "term/painter.h"

enum { WIDTH = 80, HEIGHT = 24, PARCEL_BYTES = 200, MOST_ROW_BYTES = WIDTH + 20 };

TEST(every_parcel_but_the_last_is_full_and_at_most_a_row_over)
{
    assert_null(painter_open("xterm", false));
    Screen screen = {0};
    screen_reset(&screen, WIDTH, HEIGHT);
    for (int row = 0; row < HEIGHT; row++)
        screen_text(&screen, row, row, WIDTH - row, "plain text takes one byte a cell", PLAIN_PEN);

    Buffer out = {0};
    painter_enter(WIDTH, HEIGHT, &out);
    int parcels = 0;
    for (int row = 0; row < HEIGHT - 2; parcels++) {
        buffer_clear(&out);
        row = painter_paint(&screen, row, HEIGHT - 2, PARCEL_BYTES, &out);
        assert_true(row == HEIGHT - 2 || out.length >= PARCEL_BYTES);
        assert_true(out.length <= PARCEL_BYTES + MOST_ROW_BYTES);
    }
    assert_true(parcels >= 3);

    buffer_free(&out);
    screen_free(&screen);
    painter_close();
}
