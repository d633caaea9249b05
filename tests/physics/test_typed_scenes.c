/* A ball's motion depends only on what touches it, and not on how the scene is written down.
 * CAROM_SCENES=3000 tries that many scenes, and CAROM_SEED=7 starts from that seed. */
#include "scene/files/save.h"
#include "support/check.h"
#include "support/seeds.h"
#include "support/typed_scene.h"

#define DURATION 2.0
#define HUNG 50000000 /* units of work */
#define ALIKE (1e-5 * TYPED_SIZE)

typedef struct {
    TypedScene scene;
    Vec places[TYPED_MOST_BALLS]; /* as seen from the box */
    CaromApproximationCause cause;
} Outcome;

static Outcome outcome_of(uint64_t seed, TypedForm form)
{
    Buffer text = {0};
    Outcome outcome = {.scene = typed_scene_write(seed, form, &text)};
    if (form.is_recoloured)
        buffer_add(&text, "at 0.5 change b0 color=red\nat 0.7 change box1 color=red\n");
    const Model *model = play(buffer_text(&text), form.is_reopened ? 0.37 * DURATION : DURATION);
    outcome.cause = carom_world_approximation(model->world).cause;
    if (form.is_reopened) {
        buffer_clear(&text);
        assert_int_equal(scene_write_state(model, &text), CAROM_OK);
        play(buffer_text(&text), DURATION);
    }
    for (size_t i = 0; i < outcome.scene.balls; i++) {
        char x[16];
        char y[16];
        snprintf(x, sizeof x, "b%zu.x", i);
        snprintf(y, sizeof y, "b%zu.y", i);
        outcome.places[i] = carom_sub((Vec){measure(x), measure(y)},
                                      carom_add_scaled(form.offset, form.velocity, DURATION));
    }
    buffer_free(&text);
    return outcome;
}

static double difference(const Outcome *a, const Outcome *b)
{
    double most = 0;
    for (size_t i = 0; i < a->scene.balls; i++)
        most = greater(most, carom_length(carom_sub(a->places[i], b->places[i])));
    return most;
}

static void show_scene(uint64_t seed, TypedForm form, const char *fault, double size)
{
    Buffer text = {0};
    typed_scene_write(seed, form, &text);
    printf("%s# seed %.0f: %s by %.3g\n\n", buffer_text(&text), (double)seed, fault, size);
    buffer_free(&text);
}

static bool is_chaotic(uint64_t seed, const Outcome *plain)
{
    const Outcome up = outcome_of(seed, (TypedForm){.nudge = 1e-10});
    const Outcome down = outcome_of(seed, (TypedForm){.nudge = -1e-10});
    return greater(difference(plain, &up), difference(plain, &down)) > ALIKE / 10;
}

/* Two standard deviations above the count that is expected, which matters only in a quick run. */
static double most_by_chance(double expected)
{
    return expected + 2 * sqrt(expected);
}

TEST(every_form_of_a_scene_moves_alike)
{
    static const struct {
        const char *name;
        TypedForm form;
        double most; /* the share of scenes that may differ */
    } FORMS[] = {
        {"beside distant things", {.has_company = true}, 0},
        {"shuffled", {.is_shuffled = true}, 0.01},
        {"moved 10 km", {.offset = {6000, 8000}}, 0.01},
        {"in a moving box", {.velocity = {3, 1}}, 0.01},
        {"recoloured", {.is_recoloured = true}, 0},
        {"saved and reopened", {.is_reopened = true}, 0.01},
    };
    const Seeds seeds = seeds_to_try(100);
    size_t tried[COUNT_OF(FORMS)] = {0};
    size_t differ[COUNT_OF(FORMS)] = {0};
    size_t chaotic = 0;
    size_t approximate = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        const Outcome plain = outcome_of(seed, (TypedForm){.nudge = 0});
        const bool is_skipped = is_chaotic(seed, &plain);
        chaotic += is_skipped;
        approximate += plain.cause != CAROM_NOT_APPROXIMATE;
        for (size_t i = 0; i < COUNT_OF(FORMS) && !is_skipped; i++) {
            if (plain.scene.is_anchored && !vec_is_zero(FORMS[i].form.velocity))
                continue;
            const Outcome other = outcome_of(seed, FORMS[i].form);
            tried[i]++;
            if (difference(&plain, &other) <= ALIKE)
                continue;
            differ[i]++;
            show_scene(seed, FORMS[i].form, FORMS[i].name, difference(&plain, &other));
        }
    }
    printf("%zu scenes are chaotic, and %zu say that they are approximate\n", chaotic, approximate);
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        printf("%s, %zu of %zu differ\n", FORMS[i].name, differ[i], tried[i]);
    for (size_t i = 0; i < COUNT_OF(FORMS); i++)
        assert_at_most((double)differ[i], most_by_chance(FORMS[i].most * (double)tried[i]));
    assert_at_most((double)approximate, most_by_chance(0.02 * (double)(seeds.end - seeds.first)));
    assert_at_most((double)chaotic, (double)(seeds.end - seeds.first) / 4);
}

/* By its kinetic and potential energy, and not by what the engine says that it has lost. */
TEST(a_lossless_scene_loses_nothing)
{
    const Seeds seeds = seeds_to_try(100);
    size_t failures = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        const TypedForm form = {.is_lossless = true};
        Buffer text = {0};
        typed_scene_write(seed, form, &text);
        const Model *model = open_scene(buffer_text(&text), "");
        const double start = totals().kinetic + totals().potential;
        const bool hangs = carom_world_advance(model->world, DURATION, HUNG) != CAROM_OK;
        const double loss = start + totals().work - totals().kinetic - totals().potential;
        if (hangs || fabs(loss) > 1e-8 * (fabs(start) + totals().kinetic + fabs(totals().work))) {
            show_scene(seed, form, hangs ? "it hangs" : "its energy has changed", loss / start);
            failures++;
        }
        buffer_free(&text);
    }
    assert_int_equal(failures, 0);
}
