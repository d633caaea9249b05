/* Fails the Nth allocation, for every N, through load, run, rewind, edit and save. The linker sends
 * the allocation functions here. */
#include "scene/run/changes.h"
#include "support/check.h"
#include "support/driver.h"

static long until_failure; /* 0 when none is to fail */
static long live;
static bool has_failed;

static bool fails_now(void)
{
    const bool fails = until_failure > 0 && --until_failure == 0;
    has_failed |= fails;
    return fails;
}

static void *counted(void *memory)
{
    live += memory != NULL;
    return memory;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's own names */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_aligned_alloc(size_t unit, size_t size),
    *__wrap_aligned_alloc(size_t unit, size_t size);
void *__real_realloc(void *memory, size_t size), *__wrap_realloc(void *memory, size_t size);
void __real_free(void *memory), __wrap_free(void *memory);

void *__wrap_malloc(size_t size)
{
    return fails_now() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails_now() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_aligned_alloc(size_t unit, size_t size)
{
    return fails_now() ? NULL : counted(__real_aligned_alloc(unit, size));
}

void *__wrap_realloc(void *memory, size_t size)
{
    if (fails_now())
        return NULL;
    return memory ? __real_realloc(memory, size) : counted(__real_realloc(memory, size));
}

void __wrap_free(void *memory)
{
    live -= memory != NULL;
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static const char SCENE[] =
    "title Heap\nnote Hi\ngravity (0,-10)\nrestitution 0.2\nbox (0,0) (4,6)\npeg at=(3,4) "
    "name=pin\n"
    "ball at=(1,0.503)\nball at=(1,1.5)\nball at=(3,1.2) r=0.9\nfill (0,2) (2,4) n=12 r=0.1\nlet k "
    "= 2\nplot ball1.x; pin.impulse\nat 0.3 change ball2 m=k\nat 0.3 ball at=(3,5.5) r=0.1 "
    "on=pin\nat 0.8 remove ball4";

static const char MECHANISM[] =
    "gravity (0,-10)\nrestitution 0.2\nfriction 0.1\nattraction 0.1\nbox (0,0) (4,6) "
    "round=1\npiston (0,5) (4,5) m=1\n"
    "wall (3.5,1) (3.5,3) v=(1,0)\npeg at=(3,4) r=0.2 m=1\nball at=(1,1) r=0.2 sticky=yes "
    "drag=1\nball at=(1,2) r=0.2 resistance=11\n"
    "ball at=(3.75,2) r=0.2 a=(0,10)\nball at=(2,3) r=0.2\nstring ball4 (2,4) (1,4) ball2\nspring "
    "ball1 (2,1) k=1\n"
    "fill inside=box1 n=6 r=0.2 temperature=1e23\nat 0.5 rod ball4 (0,3)";

static void assert_right_answer_or_error(const char *scene)
{
    const uint64_t wanted = state_hash(play(scene, 1)->world);
    const long baseline = live;
    long n = 0;
    do {
        Model model;
        Report report = {.count = 0};
        has_failed = false;
        until_failure = ++n;
        const bool loaded = model_load_text(scene, "dt 1", &model, &report);
        const CaromStatus status =
            loaded ? model_advance(&model, 1, CAROM_UNLIMITED) : CAROM_NO_MEMORY;
        until_failure = 0;
        if (!loaded)
            assert_contains(report_headline(&report)->text, "out of memory");
        assert_int_equal(status, has_failed ? CAROM_NO_MEMORY : CAROM_OK);
        assert_true(has_failed || state_hash(model.world) == wanted);
        model_free(&model);
        assert_int_equal(live, baseline);
    } while (has_failed);
    assert_true(n > 30);
}

TEST(the_engine_gives_the_right_answer_or_an_error)
{
    assert_right_answer_or_error(SCENE);
    assert_right_answer_or_error(MECHANISM);
}

TEST(the_app_neither_crashes_nor_leaks)
{
    const long baseline = live;
    long n = 0;
    do {
        has_failed = false;
        until_failure = n += 1 + n / 300; /* every one at first, and then a sample */
        if (driver_open(SCENE, 1 << 20)) {
            press("t0.6\r,n\tM2\r.,,bS\ryuiTS\t\ryt t=0.9\rO");
            look();
        }
        until_failure = 0;
        driver_close();
        assert_int_equal(live, baseline);
    } while (has_failed);
    assert_true(n > 100);
}
