#include "support/check.h"

TEST(arithmetic)
{
    const Vec a = {3, 4};
    const Vec b = {-1, 2};
    assert_vec(carom_add(a, b), 2, 6, 0);
    assert_vec(carom_sub(a, b), 4, 2, 0);
    assert_vec(carom_scale(a, 2), 6, 8, 0);
    assert_vec(carom_div(a, 2), 1.5, 2, 0);
    assert_near(carom_dot(a, b), 5, 0);
    assert_near(carom_cross(a, b), 10, 0);
    assert_near(carom_length(a), 5, 0);
    assert_vec(carom_normalise(a), 0.6, 0.8, 0);
    assert_vec(carom_normalise((Vec){0, 0}), 0, 0, 0);
}

TEST(the_nearest_point_is_the_projection_or_an_end)
{
    const Vec a = {0, 0};
    assert_vec(carom_nearest_on_segment((Vec){0, 2}, a, (Vec){4, 4}), 1, 1, 0);
    assert_vec(carom_nearest_on_segment((Vec){-3, 1}, a, (Vec){4, 4}), 0, 0, 0);
    assert_vec(carom_nearest_on_segment((Vec){9, 5}, a, (Vec){4, 4}), 4, 4, 0);
    assert_vec(carom_nearest_on_segment((Vec){7, 1}, a, (Vec){0, 4}), 0, 1, 0);
    assert_vec(carom_nearest_on_segment((Vec){7, 1}, a, a), 0, 0, 0);
}
