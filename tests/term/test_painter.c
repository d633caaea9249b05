/* Screens are cut into parcels of the size that the link asks for. */
#include "support/check.h"
#include "term/painter.h"

enum { WIDTH = 80, HEIGHT = 24, PARCEL_BYTES = 200, MOST_ROW_BYTES = WIDTH + 20 };

TEST(every_parcel_but_the_last_is_full_and_at_most_a_row_over)
{
    const char *why = NULL;
    Painter *painter = painter_create("xterm", false, &why);
    assert_non_null(painter);
    Screen screen = {0};
    screen_reset(&screen, WIDTH, HEIGHT);
    for (int row = 0; row < HEIGHT; row++)
        screen_text(&screen, row, row, WIDTH - row, "plain text takes one byte a cell", PLAIN_PEN);

    Buffer out = {0};
    painter_enter(painter, WIDTH, HEIGHT, &out);
    int parcels = 0;
    for (bool is_last = false; !is_last; parcels++) {
        buffer_clear(&out);
        is_last = painter_paint(painter, &screen, false, HEIGHT - 2, PARCEL_BYTES, &out);
        assert_true(is_last || out.length >= PARCEL_BYTES);
        assert_true(out.length <= PARCEL_BYTES + MOST_ROW_BYTES);
    }
    assert_true(parcels >= 3);

    buffer_free(&out);
    screen_free(&screen);
    painter_destroy(painter);
}
