/* Times each feature at its usual size and at ten times that: in the engine alone, on the command
 * line and in the player. A ratio far above 10 is a cliff. An argument picks the cases that start
 * so. */
#include "base/random.h"
#include "base/unicode.h"
#include "bench/contest.h"
#include "scene/files/load.h"
#include "support/driver.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    int size;        /* the scene's parameter n, and its number of rows if it has a match */
    double duration; /* 0 for n seconds */
    const char *scene;
    const char *flags; /* of `carom run`, besides --until */
    const char *keys;  /* for the player, where %g is the duration; NULL to go to that time */
} Feature;

#define GRAVITY "gravity (0,-9.7)\n"
#define GAS "let w = sqrt(n)/2\nbox (0,0) (w,w)\nfill (0,0) (w,w) n=n r=0.1 speed=1.3 name=gas\n"
#define OSCILLATOR                                                                                 \
    "let k = 6.5\nlet b = 0.1\nlet a = 0.17\nball at=(a,0) r=0.01 drag=b name=A\n"                 \
    "spring (-5,0) A k=k length=5\n"

static const Feature FEATURES[] = {
    {"levers", 5, 40,
     .scene = GRAVITY "for i = 1..n: ball at=(5*i - 1,0) r=0.1 m=2.3 name=a{i}\n"
                      "for i = 1..n: ball at=(5*i + 1.7,0) r=0.1 name=b{i}\n"
                      "for i = 1..n: rod a{i} (5*i,0) b{i} m=0.4"},
    {"heavy rods in a chain", 3, 2,
     .scene = GRAVITY "for i = 1..n: ball at=(3*i/n,0) r=0 m=0.2 ghost=yes name=a{i}\n"
                      "rod (0,0) a1 m=1\nfor i = 2..n: rod a{i-1} a{i} m=1"},
    {"light pulleys", 3, 10,
     .scene = GRAVITY "for i = 1..n: ball at=(5*i,-2) r=0.1 m=0 name=p{i}\n"
                      "for i = 1..n: ball at=(5*i,-3) r=0.1 m=2 name=l{i}\n"
                      "for i = 1..n: ball at=(5*i + 2,-2) r=0.1 name=w{i}\n"
                      "for i = 1..n: string (5*i,5) p{i} (5*i,5) (5*i + 2,5) w{i}\n"
                      "for i = 1..n: spring p{i} l{i} k=40"},
    {"point particles in a gas", 100, 20,
     .scene = GAS "for i = 1..n: ball at=(w*(i - 0.5)/n,0.001) v=polar(2,10 + 160*i/n) r=0"},
    {"resistance in a gas", 150, 20, .scene = "restitution 0.93\n" GAS "change gas resistance=0.1"},
    {"resistance in a chain", 3, 5,
     .scene = "for i = 1..n: ball at=(i,0.2*cos(180*i)) r=0.1 resistance=0.3 name=a{i}\n"
              "change a1 force=polar(0.4*n,(40 deg)*t + 100)\nfor i = 2..n: rod a{i-1} a{i}"},
    {"readouts, seconds", 20, 0,
     .scene = GRAVITY
     "ball at=(0.9,0.3) r=0.05 name=A\nball at=(1.2,1.1) r=0.05 name=B\n"
     "rod (0,0) A name=R\nrod A B\nmark label (0,2) \"{max(B.speed)} {mean(R.tension)}\"",
     "--measure 'max(B.speed)' --measure 'mean(R.tension)'"},
    {"a readout of a whole gas", 100, 5, .scene = GAS "mark label (0,2) \"{max(gas.x)}\"",
     "--measure 'max(gas.x)'"},
    {"a condition on the energy", 100, 2,
     .scene = GRAVITY GAS "when kinetic < 0.1: change ball1 color=red"},
    {"a condition on each ball", 20, 5,
     .scene = GAS "for i = 1..n: whenever ball{i}.x > w/2: change ball{i} color=red"},
    {"solving, seconds", 3, 0, .scene = OSCILLATOR, "--solve k --goal 'A.x = 0.05'",
     "Uk: A.x = 0.05 until %g\n"},
    {"reading a table, rows", 10000, 12, .scene = OSCILLATOR "show plot\nmatch A.x = [x]",
     "--table residuals"},
    {"fitting, rows", 5000, 12, .scene = OSCILLATOR "match A.x = [x]", "--fit k --fit b --fit a",
     "~k, b, a\n"},
};

static void write_scene(const Feature *feature, int size, Buffer *text)
{
    Random random = {1};
    buffer_printf(text, "let n = %d\n%s\n", size, feature->scene);
    if (!strstr(feature->scene, "match"))
        return;
    buffer_add(text, "row t,x\n");
    for (int i = 0; i < size; i++) {
        const double t = 12.0 * i / size;
        buffer_printf(text, "row %.5f,%.5f\n", t,
                      0.2 * exp(-0.04 * t) * cos(2.7 * t) + random_between(&random, -3e-3, 3e-3));
    }
}

static void require(bool holds, const Feature *feature, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "%s: %s\n", feature->name, what);
    exit(1);
}

static double duration_of(const Feature *feature, int size)
{
    return feature->duration > 0 ? feature->duration : size;
}

/* Only the motion, with nothing read. */
static double time_engine(const Feature *feature, const char *scene, int size)
{
    Model model;
    Report report = {.count = 0};
    require(model_load_text(scene, "", &model, &report), feature, "the scene has an error");
    const double start = cpu_seconds();
    const CaromStatus status =
        carom_world_advance(model.world, duration_of(feature, size), CAROM_UNLIMITED);
    const double taken = cpu_seconds() - start;
    require(status == CAROM_OK, feature, "the engine stopped");
    model_free(&model);
    return taken;
}

static double time_command(const Feature *feature, const char *scene, int size)
{
    const double start = children_cpu_seconds();
    const Line until = line_of("--until %g", duration_of(feature, size));
    const Line command =
        line_of("\"$CAROM\" run - %s %s >/dev/null", feature->flags ? feature->flags : "",
                strstr(scene, "match") ? "" : until.text);
    FILE *input = popen(command.text, "w"); /* NOLINT(cert-env33-c) */
    require(input && fputs(scene, input) >= 0 && pclose(input) == 0, feature, "the command failed");
    return children_cpu_seconds() - start;
}

static double time_player(const Feature *feature, const char *scene, int size)
{
    const double start = cpu_seconds();
    require(driver_open(scene, (size_t)64 << 20), feature, "the player did not open");
    press(line_of(feature->keys ? feature->keys : "t%g\n", duration_of(feature, size)).text);
    if (getenv("SHOW"))
        puts(look());
    look();
    driver_close();
    return cpu_seconds() - start;
}

int main(int count, char **arguments)
{
    static double (*const WAYS[])(const Feature *, const char *, int) = {time_engine, time_command,
                                                                         time_player};
    unicode_start();
    printf("%-26s %5s %16s %16s %16s\n", "ms, and the ratio at 10 n", "n", "engine", "command line",
           "player");
    for (const Feature *feature = FEATURES; feature < FEATURES + COUNT_OF(FEATURES); feature++) {
        if (count > 1 && strncmp(feature->name, arguments[1], strlen(arguments[1])) != 0)
            continue;
        Buffer usual = {0};
        Buffer large = {0};
        write_scene(feature, feature->size, &usual);
        write_scene(feature, 10 * feature->size, &large);
        printf("%-26s %5d", feature->name, feature->size);
        for (size_t way = 0; way < COUNT_OF(WAYS); way++) {
            const double taken = WAYS[way](feature, buffer_text(&usual), feature->size);
            printf(" %9.1f %6.1f", 1e3 * taken,
                   WAYS[way](feature, buffer_text(&large), 10 * feature->size) / taken);
        }
        printf("\n");
        fflush(stdout);
        buffer_free(&usual);
        buffer_free(&large);
    }
    return 0;
}
