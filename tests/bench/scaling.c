/* Shows that awkward scenes cost about what a plain gas does, and times loading and drawing. */
#include "base/unicode.h"
#include "bench/contest.h"
#include "scene/load.h"
#include "support/driver.h"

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

static void compare_impact_costs(void)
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
    compare_impact_costs();
    time_drawing();
    time_a_million();
    return 0;
}
