/* Times each feature at its usual size and at ten times that, through the library, the command line
 * and the player. A ratio far above 10 is a cliff. Then it times `carom check` on every lesson.
 * An argument picks the cases whose names start so. */
#include "base/random.h"
#include "base/unicode.h"
#include "bench/contest.h"
#include "cli/files.h"
#include "cli/recovery.h"
#include "scene/files/load.h"
#include "support/driver.h"

#include <stdio.h>
#include <unistd.h>

enum { HISTORY_BYTES = 64 << 20, FPS = 30 };

/* A feature at one size. */
typedef struct {
    int size;
    double duration;
    Buffer scene;
    Line command, keys;
} Workload;

/* Returns CPU seconds, or NAN if the feature failed. */
typedef double Timer(const Workload *load);

typedef enum { BY_LIBRARY, BY_COMMAND, BY_PLAYER, WAYS } Way;

typedef struct {
    const char *name;
    int size;            /* the scene's parameter n */
    double duration;     /* 0 for n seconds */
    Timer *timers[WAYS]; /* NULL for a way that lacks the feature */
    const char *scene;
    void (*add_lines)(int size, Buffer *scene); /* that `for` cannot make; or NULL */
    const char *command, *keys;                 /* in each, %g stands for the duration */
} Feature;

/* Makes so many changes of velocity on the way, at equal intervals. */
static double time_world(const Workload *load, int changes)
{
    Model model;
    if (!model_load_text(buffer_text(&load->scene), "", &model, &(Report){.count = 0}))
        return NAN;
    const double start = cpu_seconds();
    bool is_sound = true;
    for (int i = 0; i < changes; i++) {
        const double time = load->duration * i / changes;
        is_sound &= carom_world_advance(model.world, time, CAROM_UNLIMITED) == CAROM_OK &&
                    carom_world_set_velocity(model.world, (size_t)i, (Vec){1, 1}) == CAROM_OK;
    }
    is_sound &= carom_world_advance(model.world, load->duration, CAROM_UNLIMITED) == CAROM_OK;
    const double taken = cpu_seconds() - start;
    model_free(&model);
    return is_sound ? taken : NAN;
}

static double time_motion(const Workload *load)
{
    return time_world(load, 0);
}

static double time_changes(const Workload *load)
{
    return time_world(load, load->size);
}

static double time_carom(const char *arguments, int wanted_status)
{
    const double start = children_cpu_seconds();
    const Line command =
        line_of("\"$CAROM\" %s >/dev/null 2>&1; test $? = %d", arguments, wanted_status);
    /* NOLINTNEXTLINE(cert-env33-c): a shell is the point */
    return system(command.text) == 0 ? children_cpu_seconds() - start : NAN;
}

static double time_command(const Workload *load)
{
    return time_carom(load->command.text, EXIT_SUCCESS);
}

static double time_refusal(const Workload *load)
{
    return time_carom(load->command.text, EXIT_FAILURE);
}

/* Every frame is drawn. */
static double time_playing(const Workload *load)
{
    const double start = cpu_seconds();
    if (!driver_open(buffer_text(&load->scene), HISTORY_BYTES))
        return NAN;
    press(" ");
    for (long frame = lround(load->duration * FPS); frame > 0; frame--) {
        let_play(1.0 / FPS);
        look();
    }
    return app_is_playing(driver.app) ? cpu_seconds() - start : NAN;
}

/* A prompt that has refused its answer stays open. */
static double time_keys(const Workload *load)
{
    const double start = cpu_seconds();
    if (!driver_open(buffer_text(&load->scene), HISTORY_BYTES))
        return NAN;
    look();
    let_play(1.0 / FPS); /* slow work starts once the screen has been seen */
    press(load->keys.text);
    look();
    return driver.app->mode == UI_NORMAL ? cpu_seconds() - start : NAN;
}

/* One session makes n edits and is cut off, and the next goes on with them. */
static double time_recovery(const Workload *load)
{
    const double start = cpu_seconds();
    if (!driver_open(buffer_text(&load->scene), HISTORY_BYTES))
        return NAN;
    recovery_begin(driver.app);
    for (int i = 1; i <= load->size; i++) {
        press(line_of(".:change ball%d v=(1,%d/%d)\r", 1 + i % 100, i, load->size).text);
        recovery_keep(driver.app);
    }
    recovery_end(driver.app);

    driver_open(buffer_text(&load->scene), HISTORY_BYTES);
    recovery_begin(driver.app);
    press("y");
    const bool is_back = driver.app->player.timeline.edits.count == (size_t)load->size;
    press("qy");
    recovery_end(driver.app);
    return is_back ? cpu_seconds() - start : NAN;
}

static void add_rows(int size, Buffer *scene)
{
    Random random = {1};
    buffer_add(scene, "row t,x\n");
    for (int i = 0; i < size; i++) {
        const double t = 12.0 * i / size;
        buffer_printf(scene, "row %.5f,%.5f\n", t,
                      0.2 * exp(-0.04 * t) * cos(2.7 * t) + random_between(&random, -3e-3, 3e-3));
    }
}

static void add_questions(int size, Buffer *scene)
{
    for (int i = 1; i <= size; i++)
        buffer_printf(scene, "step Where next?\nguess A.x\nstep At {A.x} m.\ndo play until %d\n",
                      i);
}

#define GRAVITY "gravity (0,-9.7)\n"
#define BOX "let w = sqrt(n)/2\nbox (0,0) (w,w)\n"
#define GAS BOX "fill (0,0) (w,w) n=n r=0.1 speed=1.3 name=gas"
#define OSCILLATOR                                                                                 \
    "let k = 6.5\nlet b = 0.1\nlet a = 0.17\nball at=(a,0) r=0.01 drag=b name=A\n"                 \
    "spring (-5,0) A k=k length=5\n"

#define RUN "run it.scene --until %g"
#define MOTION .timers = {time_motion, time_command, time_playing}, .command = RUN
#define PLAYED .timers = {NULL, time_command, time_playing}
#define ASKED .timers = {NULL, time_command, time_keys}

static const Feature FEATURES[] = {
    {"levers", 5, 20, MOTION,
     .scene = GRAVITY "for i = 1..n: ball at=(5*i - 1,0) r=0.1 m=2.3 name=a{i}\n"
                      "for i = 1..n: ball at=(5*i + 1.7,0) r=0.1 name=b{i}\n"
                      "for i = 1..n: rod a{i} (5*i,0) b{i} m=0.4"},
    {"heavy rods in a chain", 3, 2, MOTION,
     .scene = GRAVITY "for i = 1..n: ball at=(3*i/n,0) r=0 m=0.2 ghost=yes name=a{i}\n"
                      "rod (0,0) a1 m=1\nfor i = 2..n: rod a{i-1} a{i} m=1"},
    {"light pulleys", 3, 10, MOTION,
     .scene = GRAVITY "for i = 1..n: ball at=(5*i,-2) r=0.1 m=0 name=p{i}\n"
                      "for i = 1..n: ball at=(5*i,-3) r=0.1 m=2 name=l{i}\n"
                      "for i = 1..n: ball at=(5*i + 2,-2) r=0.1 name=w{i}\n"
                      "for i = 1..n: string (5*i,5) p{i} (5*i,5) (5*i + 2,5) w{i}\n"
                      "for i = 1..n: spring p{i} l{i} k=40"},
    {"point particles in a gas", 100, 10, MOTION,
     .scene = GAS "\nfor i = 1..n: ball at=(w*(i - 0.5)/n,0.001) v=polar(2,10 + 160*i/n) r=0"},
    {"point particles on tracks", 5, 10, MOTION,
     .scene = GRAVITY "corners smooth\n"
                      "for i = 1..n: wall (9*i,3) (9*i + 3,0) (9*i + 5,0) (9*i + 8,3) name=w{i}\n"
                      "for i = 1..n: ball on=w{i} s=1 + i/n r=0"},
    {"formulas on lone balls", 10, 10, MOTION,
     .scene = "angles radians\nfor i = 1..n: ball at=(1,i) r=0.1 force=(-x - x^3 + cos(3*t),0)"},
    {"formulas in a gas", 50, 3, MOTION,
     .scene = GAS " force=(-0.1*speed*vx,-0.1*speed*vy - sqrt(y + 1))"},
    {"formulas in a ring", 12, 5, MOTION,
     .scene = "for i = 0..n: ball at=(cos(50*i),i) r=0.1 name=a{i}\n"
              "for i = 1..n: change a{i} force=(a{i-1}.x - x,0)\nchange a0 force=(a{n}.x - x,0)"},
    {"a ring that is refused", 300, 1, .timers = {NULL, time_refusal}, .command = "check it.scene",
     .scene = "for i = 0..n: ball at=(cos(50*i),i) r=0.1 name=a{i}\n"
              "for i = 1..n: change a{i} force=(a{i-1}.x - x,0)\nchange a0 force=(a{n}.x - x,0)"},
    {"resistance in a gas", 100, 10, MOTION, .scene = "restitution 0.93\n" GAS " resistance=0.1"},
    {"resistance in a chain", 3, 3, MOTION,
     .scene = "for i = 1..n: ball at=(i,0.2*cos(180*i)) r=0.1 resistance=0.3 name=a{i}\n"
              "change a1 force=polar(0.4*n,(40 deg)*t + 100)\nfor i = 2..n: rod a{i-1} a{i}"},
    {"changes", 100, 5, .timers = {time_changes, time_command, time_playing}, .command = RUN,
     .scene = GAS "\nfor i = 1..n: at 5*i/n change ball{i} v=(1,1)"},
    {"readouts, seconds", 10, 0, PLAYED,
     .command = RUN " --measure 'max(B.speed)' --measure 'mean(R.tension)'",
     .scene = GRAVITY "ball at=(0.9,0.3) r=0.05 name=A\nball at=(1.2,1.1) r=0.05 name=B\n"
                      "rod (0,0) A name=R\nrod A B\n"
                      "mark label (0,2) \"{max(B.speed)} {mean(R.tension)}\""},
    {"a readout of a whole gas", 100, 3, PLAYED, .command = RUN " --measure 'max(gas.x)'",
     .scene = GAS "\nmark label (0,2) \"{max(gas.x)}\""},
    {"a condition on the energy", 100, 2, PLAYED, .command = RUN,
     .scene = GRAVITY GAS "\nwhen kinetic < 0.1: change ball1 color=red"},
    {"a condition on each ball", 20, 5, PLAYED, .command = RUN,
     .scene = GAS "\nfor i = 1..n: whenever ball{i}.x > w/2: change ball{i} color=red"},
    {"solving, seconds", 3, 0, ASKED, .command = RUN " --solve k --goal 'A.x = 0.05'",
     .keys = "Uk: A.x = 0.05 until %g\r", .scene = OSCILLATOR},
    {"sweeping, seconds", 20, 0, ASKED, .command = RUN " --sweep k=1..9 --measure 'max(A.vx)'",
     .scene = OSCILLATOR "show plot\nplot max(A.vx) against k when t = n"},
    {"printing a table, seconds", 50, 0, .timers = {NULL, time_command},
     .command = RUN " --every 0.01", .scene = OSCILLATOR},
    {"reading a table, rows", 10000, 12, ASKED, .command = "run it.scene --table residuals",
     .scene = OSCILLATOR "show plot\nmatch A.x = [x]", .add_lines = add_rows},
    {"fitting, rows", 2000, 12, ASKED, .command = "run it.scene --fit k --fit b --fit a",
     .keys = "~k, b, a\r", .scene = OSCILLATOR "match A.x = [x]", .add_lines = add_rows},
    {"drawing a figure", 200, 5, .timers = {NULL, time_command},
     .command = "draw it.scene --at %g --output it.svg", .scene = GAS "\nshow histogram"},
    {"a worksheet, questions", 5, 0, .timers = {NULL, time_command},
     .command = "draw it.scene --output it.html", .scene = OSCILLATOR "show plot",
     .add_lines = add_questions},
    {"recovery, edits", 30, 0, .timers = {NULL, NULL, time_recovery},
     .scene = "box (0,0) (5,5)\nfill (0,0) (5,5) n=100 r=0.1 speed=1.3"},
};

/* The command line finds the scene in it.scene. */
static double time_feature(const Feature *feature, Way way, int size)
{
    const double duration = feature->duration > 0 ? feature->duration : size;
    Workload load = {size, duration,
                     .command = line_of(feature->command ? feature->command : "", duration),
                     .keys = line_of(feature->keys ? feature->keys : "", duration)};
    buffer_printf(&load.scene, "playback 1\nlet n = %d\n%s\n", size, feature->scene);
    if (feature->add_lines)
        feature->add_lines(size, &load.scene);
    files_save("it.scene", &load.scene, SAVE_QUICKLY);
    const double taken = feature->timers[way](&load);
    buffer_free(&load.scene);
    driver_close();
    return taken;
}

/* These two return whether all that they timed has worked. */

static bool print_feature(const Feature *feature)
{
    bool has_worked = true;
    printf("%-26s %5d", feature->name, feature->size);
    for (Way way = 0; way < WAYS; way++) {
        if (!feature->timers[way]) {
            printf(" %9s %6s", "-", "-");
            continue;
        }
        const double usual = time_feature(feature, way, feature->size);
        const double ratio = time_feature(feature, way, 10 * feature->size) / usual;
        printf(" %9.1f %6.1f", 1e3 * usual, ratio);
        has_worked &= !isnan(ratio);
    }
    printf("\n");
    fflush(stdout);
    return has_worked;
}

static bool print_lessons(void)
{
    double total = 0;
    printf("\nms to check each lesson\n");
    for (size_t i = 0; i < LESSON_COUNT; i++) {
        const double taken = time_carom(line_of("check %s", LESSONS[i].name).text, EXIT_SUCCESS);
        printf("%-14s %5.0f%s", LESSONS[i].name, 1e3 * taken, i % 4 == 3 ? "\n" : "    ");
        total += taken;
    }
    printf("%-14s %5.0f\n", "in all", 1e3 * total);
    return !isnan(total);
}

int main(int count, char **arguments)
{
    const char *wanted = count > 1 ? arguments[1] : "";
    char folder[] = "/tmp/carom-bench-XXXXXX";
    if (!unicode_start() || !mkdtemp(folder) || chdir(folder) != 0)
        return EXIT_FAILURE;
    setenv("XDG_STATE_HOME", folder, 1);

    bool has_worked = true;
    printf("%-26s %5s %16s %16s %16s\n", "ms, and the ratio at 10 n", "n", "library",
           "command line", "player");
    for (size_t i = 0; i < COUNT_OF(FEATURES); i++)
        if (strncmp(FEATURES[i].name, wanted, strlen(wanted)) == 0)
            has_worked &= print_feature(&FEATURES[i]);
    if (strncmp("lessons", wanted, strlen(wanted)) == 0)
        has_worked &= print_lessons();

    const char *const made[] = {"it.scene", "it.svg", "it.html", "carom", folder};
    for (size_t i = 0; i < COUNT_OF(made); i++)
        remove(made[i]);
    return has_worked ? EXIT_SUCCESS : EXIT_FAILURE;
}
