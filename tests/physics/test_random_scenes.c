/* CAROM_SCENES=10000 runs that many scenes in place of the usual quick slice. */
#include "support/check.h"
#include "support/random_scene.h"

static size_t count_failures(SceneKind kind, uint64_t seed)
{
    Buffer verdict = {0};
    const bool holds = random_scene_holds(kind, seed, &verdict);
    if (!holds)
        fputs(buffer_text(&verdict), stderr);
    buffer_free(&verdict);
    return !holds;
}

TEST(random_scenes_keep_the_laws)
{
    const char *asked = getenv("CAROM_SCENES");
    const uint64_t count = asked ? strtoull(asked, NULL, 10) : 120;
    size_t failures = 0;
    for (uint64_t seed = 0; seed < count; seed++)
        failures += count_failures((SceneKind)(seed % MAKE_COUNT), seed);
    assert_int_equal(failures, 0);
}

/* Scenes that reach rare paths: a sleeper that is about to be struck, underflow in a still crowd,
 * stale forces under heavy balls, rough elastic heaps, and chatter in a wedge. */
TEST(hard_scenes_keep_the_laws)
{
    static const uint64_t SEEDS[] = {115,  156,  189,  228,  263,  850,  1508, 2947,
                                     3467, 3555, 5291, 5648, 5988, 7217, 7375};
    for (size_t i = 0; i < COUNT_OF(SEEDS); i++)
        assert_int_equal(count_failures(MAKE_MIXED, SEEDS[i]), 0);
}

TEST(a_silo_and_crushed_specks_keep_the_laws)
{
    assert_int_equal(count_failures(MAKE_DEEP, 1861), 0);
    assert_int_equal(count_failures(MAKE_DEEP, 4677), 0);
    assert_int_equal(count_failures(MAKE_EXTREME, 2202), 0);
    assert_int_equal(count_failures(MAKE_EXTREME, 3560), 0);
}

/* Friction that gives way, jams or would give energy; walls that crush; a rod at its dead point; a
 * spring against a string; a ball in the mouth of an arc; and resistances at their limits. */
TEST(hard_mechanisms_keep_the_laws)
{
    static const uint64_t SEEDS[] = {212,   1521,  4755,  5232,  5342,  5818,  7664,
                                     8602,  9398,  9525,  13216, 13400, 16061, 20515,
                                     22158, 31189, 32004, 34411, 36655, 40571, 59128};
    for (size_t i = 0; i < COUNT_OF(SEEDS); i++)
        assert_int_equal(count_failures(MAKE_MECHANISM, SEEDS[i]), 0);
}

RUN_TESTS(CASE(random_scenes_keep_the_laws), CASE(hard_scenes_keep_the_laws),
          CASE(a_silo_and_crushed_specks_keep_the_laws), CASE(hard_mechanisms_keep_the_laws))
