#include "base/random.h"
#include "physics/broadphase/grid.h"
#include "support/check.h"

enum { BALLS = 3 * BUCKET_SLOTS };

TEST(a_bucket_lists_exactly_what_was_added_and_not_removed)
{
    Body bodies[BALLS] = {0};
    Bucket bucket = {0};
    unsigned present = 0; /* a bit for each ball */
    Random random = {1};
    for (int change = 0; change < 10000; change++) {
        const Id ball = (Id)(random_bits(&random) % BALLS);
        (present >> ball & 1 ? bucket_remove : bucket_add)(&bucket, bodies, ball);
        present ^= 1U << ball;

        Id list[BALLS + BUCKET_SLOTS];
        unsigned listed = 0;
        for (const Id *end = bucket_copy(&bucket, bodies, list); end > list;)
            listed += 1U << *--end;
        assert_int_equal(listed, present);
    }
}
