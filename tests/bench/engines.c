/* Times Carom against Box2D on gases and piles. An argument picks the scenes that start so. */
#include "bench/contest.h"
#include "scene/files/load.h"
#include "support/overlap.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *name, *text;
    double duration, peer_duration; /* a gas is steady, so the peer may run a shorter stretch */
    int rounds;
} Contest;

#define GAS(side, count)                                                                           \
    "box (0,0) (" side "," side ")\nfill (0,0) (" side "," side ") r=0.1 speed=1.414 n=" count
#define PILE(corner, count)                                                                        \
    "gravity (0,-9.81)\nrestitution 0.3\nbox (0,0) " corner "\nfill (0,0) " corner " r=0.1 "       \
    "n=" count

static const Contest CONTESTS[] = {
    {"gas-1k", GAS("14.5", "1000"), 200, 6, 5},
    {"gas-10k", GAS("45.8", "10000"), 20, 1, 3},
    {"pile-1k", PILE("(7,12)", "1000"), 10, 10, 3},
    {"pile-5k", PILE("(16,26)", "5000"), 10, 10, 1},
};

typedef struct {
    double speed; /* simulated seconds for each CPU second */
    double drift; /* of kinetic plus potential plus booked loss, as a share; NAN if unknown */
    double overlap, megabytes, microseconds_an_impact;
} Result;

static double energy_of(const Scene *scene, const CaromBall *balls)
{
    double energy = 0;
    for (size_t i = 0; i < scene->ball_count; i++)
        energy += balls[i].mass * (carom_dot(balls[i].velocity, balls[i].velocity) / 2 -
                                   carom_dot(scene->settings.gravity, balls[i].position));
    return energy;
}

static CaromBall *read_balls(const Model *model)
{
    CaromBall *balls = calloc(model->scene.ball_count, sizeof *balls);
    if (!balls)
        _exit(1);
    for (size_t i = 0; i < model->scene.ball_count; i++)
        balls[i] = carom_world_ball(model->world, i);
    return balls;
}

static Result run_carom(const Contest *contest, Model *model)
{
    const CaromTotals before = carom_world_totals(model->world);
    const double start = cpu_seconds();
    carom_world_advance(model->world, contest->duration, CAROM_UNLIMITED);
    const double taken = cpu_seconds() - start;
    const CaromTotals after = carom_world_totals(model->world);
    Result result = {
        .speed = contest->duration / taken,
        .drift =
            (after.kinetic + after.potential + after.lost) / (before.kinetic + before.potential) -
            1,
        .megabytes = peak_megabytes(),
        .microseconds_an_impact = 1e6 * taken / (double)after.impacts,
    };
    result.overlap = worst_overlap(model);
    return result;
}

static Result run_peer(const Contest *contest, Model *model)
{
    const Scene *scene = &model->scene;
    CaromBall *balls = read_balls(model);
    carom_world_destroy(model->world);
    const double energy = energy_of(scene, balls);
    Result result = {.speed = NAN};
#ifdef HAVE_BOX2D
    const PeerBox box = {wall_piece(scene, &scene->walls.items[0], 2)->start,
                         scene->settings.gravity, scene->settings.restitution};
    result.speed =
        contest->peer_duration / peer_run(box, balls, scene->ball_count, contest->peer_duration);
#else
    (void)contest;
#endif
    result.megabytes = peak_megabytes();
    result.drift = scene->settings.restitution == 1 ? energy_of(scene, balls) / energy - 1 : NAN;
    result.overlap = worst_overlap_among(balls, scene->ball_count);
    free(balls);
    return result;
}

/* In a process of its own, so that its memory is its own. */
static Result run_apart(const Contest *contest, Result (*run)(const Contest *, Model *))
{
    Result result = {.speed = NAN};
    int channel[2];
    fflush(stdout);
    if (pipe(channel) != 0)
        return result;
    const pid_t child = fork();
    if (child == 0) {
        Model model;
        Report report = {.count = 0};
        if (!model_load_text(contest->text, "", &model, &report))
            _exit(1);
        result = run(contest, &model);
        _exit(write(channel[1], &result, sizeof result) != sizeof result);
    }
    close(channel[1]);
    if (read(channel[0], &result, sizeof result) != sizeof result)
        result.speed = NAN;
    close(channel[0]);
    waitpid(child, NULL, 0);
    return result;
}

/* Other work on the machine can only slow a run, so the fastest is the truest. The two engines take
 * turns, so that both meet the same conditions. */
static void run_both(const Contest *contest, Result *own, Result *peer)
{
    for (int round = 0; round < contest->rounds; round++) {
        const Result theirs = run_apart(contest, run_peer);
        const Result ours = run_apart(contest, run_carom);
        *peer = round == 0 || theirs.speed > peer->speed ? theirs : *peer;
        *own = round == 0 || ours.speed > own->speed ? ours : *own;
    }
}

static void print_result(const Contest *contest, const char *engine, Result result)
{
    printf("%-9s %-11s %9.3g ", contest->name, engine, result.speed);
    if (isnan(result.drift))
        printf("%13s", "unknown");
    else
        printf("%13.2g", result.drift);
    printf(" %9.2g%% %7.1f", 100 * result.overlap, result.megabytes);
}

int main(int count, char **arguments)
{
    printf("%-9s %-11s %9s %13s %10s %7s\n", "scene", "engine", "sim s/CPU s", "energy drift",
           "overlap", "MB");
    for (const Contest *contest = CONTESTS; contest < CONTESTS + COUNT_OF(CONTESTS); contest++) {
        if (count > 1 && strncmp(contest->name, arguments[1], strlen(arguments[1])) != 0)
            continue;
        Result own = {.speed = NAN};
        Result peer = own;
        run_both(contest, &own, &peer);
        if (isnan(own.speed))
            return 1;
        print_result(contest, "Carom", own);
        if (contest->duration != contest->peer_duration)
            printf("   %.2f us an impact", own.microseconds_an_impact);
        printf("\n");
        if (!isnan(peer.speed)) {
            print_result(contest, "Box2D", peer);
            printf("   Carom is %.1f times as fast\n", own.speed / peer.speed);
        }
    }
    puts("Box2D books no losses, so a pile's drift is unknown.");
    return 0;
}
