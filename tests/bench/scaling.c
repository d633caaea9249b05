/* Shows that awkward scenes cost about what a plain gas does, and times loading and drawing. */
#include "base/unicode.h"
#include "bench/contest.h"
#include "scene/files/load.h"
#include "scene/run/run.h"
#include "support/driver.h"
#include "support/hard_scenes.h"

#include <stdio.h>

#define GAS_10K "fill (0,0) (45.8,45.8) n=10000 r=0.1 speed=1.414\n"
#define BOX_10K "box (0,0) (45.8,45.8)\n"

/* Takes the text. */
static Model load(Buffer *text)
{
    Model model;
    Report report = {.count = 0};
    if (!model_load(text, "", &model, &report)) {
        fprintf(stderr, "%s\n", report_headline(&report)->text);
        exit(1);
    }
    return model;
}

/* The best of several stretches, since other work on the machine can only slow one. */
static double microseconds_an_impact(const char *text, double duration)
{
    enum { STRETCHES = 8 };
    Buffer bytes = {0};
    buffer_add(&bytes, text);
    Model model = load(&bytes);
    double least = INFINITY;
    for (int stretch = 1; stretch <= STRETCHES; stretch++) {
        const uint64_t before = carom_world_impact_count(model.world);
        const double start = cpu_seconds();
        carom_world_advance(model.world, duration * stretch / STRETCHES, CAROM_UNLIMITED);
        least = lesser(least, 1e6 * (cpu_seconds() - start) /
                                  (double)(carom_world_impact_count(model.world) - before));
    }
    model_free(&model);
    return least;
}

/* Returns the cost in the plainest gas. */
static double compare_impact_costs(void)
{
    Buffer ring = {0};
    buffer_add(&ring, GAS_10K "polygon");
    for (int i = 0; i < 10000; i++)
        buffer_printf(&ring, " (%.6f,%.6f)", 22.9 + 33 * cos(i * PI / 5000),
                      22.9 + 33 * sin(i * PI / 5000));
    const struct {
        const char *name, *text;
        double duration;
    } cases[] = {
        {"1,000 balls", "box (0,0) (14.5,14.5)\nfill (0,0) (14.5,14.5) n=1000 r=0.1 speed=1.414",
         400},
        {"100 balls", "box (0,0) (4.58,4.58)\nfill (0,0) (4.58,4.58) n=100 r=0.1 speed=1.414",
         3000},
        {"10,000 balls", BOX_10K GAS_10K, 30},
        {"100,000 balls", "box (0,0) (145,145)\nfill (0,0) (145,145) n=100000 r=0.1 speed=1.414",
         4},
        {"10,000 and one 100 times as wide", BOX_10K GAS_10K "ball at=(23,23) r=10 m=1e4", 10},
        {"10,000 and one far away", BOX_10K GAS_10K "ball at=(1e12,1e12) r=0.1 v=(1,0)", 30},
        {"10,000 inside 10,000 segments", buffer_text(&ring), 30},
    };
    double plain = 0;
    printf("%-36s %12s %8s\n", "gas", "us an impact", "ratio");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const double cost = microseconds_an_impact(cases[i].text, cases[i].duration);
        plain = i == 0 ? cost : plain;
        printf("%-36s %12.2f %8.1f\n", cases[i].name, cost, cost / plain);
    }
    buffer_free(&ring);
    return plain;
}

static void time_hard_scenes(double plain)
{
    static const struct {
        const char *name;
        HardScene *make;
        int sizes[2];
        double duration;
    } CASES[] = {
        {"column, balls", hard_column, {200, 2000}, 20},
        {"dropped column, balls", hard_dropped_column, {200, 2000}, 30},
        {"silo, balls", hard_silo, {300, 3000}, 30},
        {"inelastic train, balls", hard_train, {100, 1000}, 1e6},
        {"pushed row, balls", hard_pushed_row, {21, 210}, 100},
        {"falling cloud, balls", hard_cloud, {1000, 10000}, 3000},
        {"heavy on a stack, log mass", hard_heavy_on_stack, {3, 30}, 10},
        {"boulder on a heap, log mass", hard_boulder, {3, 30}, 20},
        {"speck, -log radius", hard_speck, {3, 9}, 1e5},
        {"dome, segments", hard_dome, {180, 1800}, 3},
        {"bowl, segments", hard_bowl, {2000, 20000}, 10},
        {"stacked walls, segments", hard_stacked_walls, {400, 4000}, 200},
        {"tiny apart from huge, balls", hard_sizes_apart, {1000, 10000}, 100},
        {"tiny among huge, balls", hard_sizes_mingled, {1000, 10000}, 500},
    };
    printf("%-28s %7s %8s %10s %9s\n", "hard scene", "size", "CPU s", "impacts", "cost each");
    for (size_t i = 0; i < 2 * COUNT_OF(CASES); i++) {
        Buffer text = {0};
        CASES[i / 2].make(&text, CASES[i / 2].sizes[i % 2]);
        Model model = load(&text);
        const double start = cpu_seconds();
        carom_world_advance(model.world, CASES[i / 2].duration, CAROM_UNLIMITED);
        const double taken = cpu_seconds() - start;
        const double impacts = (double)carom_world_impact_count(model.world);
        printf("%-28s %7d %8.2f %10.0f %9.1f\n", CASES[i / 2].name, CASES[i / 2].sizes[i % 2],
               taken, impacts, impacts > 0 ? 1e6 * taken / impacts / plain : 0);
        fflush(stdout);
        model_free(&model);
    }
}

static double times_real_time(const char *scene, double duration)
{
    Buffer text = {0};
    buffer_add(&text, scene);
    Model model = load(&text);
    const double start = cpu_seconds();
    carom_world_advance(model.world, duration, CAROM_UNLIMITED);
    const double ratio = duration / (cpu_seconds() - start);
    model_free(&model);
    return ratio;
}

#define OSCILLATOR "angles radians\nball at=(1,0) r=0.1\nspring (-9,0) ball1 k=4 length=9\n"

static void time_forces(double plain)
{
    Buffer chain = {0};
    buffer_add(&chain, "gravity (0,-10)\nrod ball1 (0,0)\nball at=(0.1,0) r=0.02\n");
    for (int i = 2; i <= 20; i++)
        buffer_printf(&chain, "ball at=(%d/10,0) r=0.02\nrod ball%d ball%d\n", i, i - 1, i);
    const struct {
        const char *name, *text;
        double duration;
    } cases[] = {
        {"double pendulum",
         "gravity (0,-10)\nball at=(1,0) r=0.1\nball at=(1,1) r=0.1\nrod ball1 (0,0)\nrod ball1 "
         "ball2",
         2000},
        {"chain of 20 rods", buffer_text(&chain), 20},
        {"10,000 balls with drag",
         BOX_10K "fill (0,0) (45.8,45.8) n=10000 r=0.1 speed=1.414 drag=0.1", 5},
        {"10,000 ghosts in a field",
         BOX_10K "field magnetic=1 electric=(0,-1)\nfill (0,0) (45.8,45.8) n=10000 r=0.1 "
                 "speed=1.414 q=1 ghost=yes",
         5},
        {"64 charges", "coulomb 1\nbox (0,0) (9,9)\nfill (0,0) (9,9) n=64 r=0.1 speed=1 q=1", 20},
    };
    printf("%-36s %12s\n", "forces", "x real time");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        printf("%-36s %12.1f\n", cases[i].name, times_real_time(cases[i].text, cases[i].duration));
    printf("a driven oscillator costs %.1f times a plain one\n",
           times_real_time(OSCILLATOR, 2e4) /
               times_real_time(OSCILLATOR "change ball1 force=(cos(3*t),0)", 2e4));
    buffer_free(&chain);
    printf("an impact among 1,000 balls under a piston costs %.1f times as much\n",
           microseconds_an_impact(
               "box (0,0) (14.5,30)\npiston (0,14.5) (14.5,14.5) m=1000 force=(0,-95)\n"
               "fill (0,0) (14.5,14.5) n=1000 r=0.1 speed=1.414",
               400) /
               plain);
}

static double seconds_to_run(Buffer *text, double duration)
{
    Model model = load(text);
    const double start = cpu_seconds();
    if (model_advance(&model, duration, CAROM_UNLIMITED) != CAROM_OK)
        exit(1);
    const double taken = cpu_seconds() - start;
    model_free(&model);
    return taken;
}

static void time_changes(void)
{
    enum { CHANGES = 1000, SECONDS = 10 };
    Buffer text = {0};
    buffer_add(&text, BOX_10K GAS_10K);
    const double alone = seconds_to_run(&text, SECONDS);
    buffer_add(&text, BOX_10K GAS_10K);
    for (int i = 0; i < CHANGES; i++) {
        static const char *const KINDS[] = {"change ball%d v=(1,1)", "change ball%d m=2",
                                            "remove ball%d", "ball at=(%d,-9)"};
        buffer_printf(&text, "at %d*%d/%d ", i, SECONDS, CHANGES);
        buffer_printf(&text, KINDS[(size_t)i % COUNT_OF(KINDS)], 7 * i + 1);
        buffer_add(&text, "\n");
    }
    printf("%d changes make a gas of 10,000 cost %.2f times as much over %d s\n", CHANGES,
           seconds_to_run(&text, SECONDS) / alone, SECONDS);
}

/* It must come first, since memory is the peak so far. */
static void measure_history(void)
{
    enum { MEBIBYTES = 64 };
    if (!driver_open("box (0,0) (79,79)\nfill (0,0) (79,79) n=30000 r=0.1 speed=1.414",
                     (size_t)MEBIBYTES << 20))
        exit(1);
    const double before = peak_megabytes();
    press(" ");
    let_play(30);
    printf("a history of %d MiB for 30,000 balls takes %.2f times that\n", MEBIBYTES,
           (peak_megabytes() - before) * 1e6 / (MEBIBYTES << 20));
    driver_close();
}

static void time_drawing(void)
{
    enum { FRAMES = 100 };
    if (!driver_open("box (0,0) (145,145)\nfill (0,0) (145,145) n=100000 r=0.1 speed=1.414", 0))
        exit(1);
    driver.width = 200;
    driver.height = 50;
    driver.glyphs = GLYPHS_BRAILLE;
    const double start = cpu_seconds();
    for (int frame = 0; frame < FRAMES; frame++)
        look();
    printf("drawing 100,000 balls at 200x50: %.1f ms a frame\n",
           1e3 * (cpu_seconds() - start) / FRAMES);
    driver_close();
}

/* Takes the text. Memory is the peak so far, so smaller cases must come first. */
static void time_loading(const char *name, Buffer *text)
{
    const double start = cpu_seconds();
    Model model = load(text);
    const double loading = cpu_seconds() - start;
    carom_world_advance(model.world, 0.2, CAROM_UNLIMITED);
    printf("%s: loaded in %.1f s, run in %.0f MB\n", name, loading, peak_megabytes());
    model_free(&model);
}

static void time_clumps(void)
{
    enum { CLUMPS = 8, EACH = 1000 };
    Buffer text = {0};
    buffer_add(&text, "overlap allow\n");
    for (int i = 0; i < CLUMPS * EACH; i++)
        buffer_printf(&text, "ball at=(%.6f,%.6f)\n", 10 * (i % CLUMPS) + 0.2 * cos(i),
                      0.2 * sin(i));
    const double start = cpu_seconds();
    Model model = load(&text);
    printf("eight clumps of 1,000 balls that all overlap: loaded in %.1f s\n",
           cpu_seconds() - start);
    model_free(&model);
}

static void time_a_million(void)
{
    enum { SIDE = 1000, SHUFFLE = 618033 }; /* which shares no factor with SIDE */
    Buffer text = {0};
    buffer_add(&text, "box (0,0) (458,458)\nfill (0,0) (458,458) n=1000000 r=0.1 speed=1.414");
    time_loading("a million balls in a fill", &text);

    /* As a saved gas is written: in no order, and with every digit. */
    buffer_add(&text, "box (0,0) (458,458)\n");
    for (uint64_t i = 0; i < (uint64_t)SIDE * SIDE; i++) {
        const uint64_t column = i * SHUFFLE % SIDE;
        const uint64_t row = i * SHUFFLE / SIDE % SIDE;
        const Vec heading = {cos((double)i), sin((double)i)};
        buffer_printf(&text, "ball at=(%.17g, %.17g) v=(%.17g, %.17g) r=0.1\n",
                      0.458 * ((double)column + 0.5), 0.458 * ((double)row + 0.5), heading.x,
                      heading.y);
    }
    time_loading("a million balls, a line each", &text);
}

int main(void)
{
    unicode_start();
    measure_history();
    const double plain = compare_impact_costs();
    time_changes();
    time_forces(plain);
    time_hard_scenes(plain);
    time_drawing();
    time_a_million();
    time_clumps();
    return 0;
}
