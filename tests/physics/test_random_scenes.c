/* CAROM_SCENES=3000 tries that many scenes, and CAROM_SEED=7 starts from that seed. */
#include "support/check.h"
#include "support/random_scene.h"
#include "support/seeds.h"

TEST(random_scenes_keep_the_laws)
{
    const Seeds seeds = seeds_to_try(140);
    size_t failures = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        Buffer verdict = {0};
        if (!random_scene_holds((SceneKind)(seed % MAKE_COUNT), seed, &verdict)) {
            fputs(buffer_text(&verdict), stderr);
            failures++;
        }
        buffer_free(&verdict);
    }
    assert_int_equal(failures, 0);
}
