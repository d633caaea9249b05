#include "render/subject/preview.h"

/* In seconds as played, and in work: the first frame must not wait for a long preview. */
static const double INTERVAL = 0.125;
enum { PLAIN_SAMPLES = 20, SAMPLES_WITH_FORCES = 80, MOST_SAMPLES = 1000 };
enum { SAMPLE_WORK = 10000, MOST_WORK = 400000, MOST_BALLS = 2000 };

bool preview_has_forces(const Scene *scene)
{
    bool has = scene->links.count + scene->mover_count + scene->piece_counts[NUMBERING_ARCS] > 0 ||
               scene->settings.attraction > 0 || scene->formulas.count > 0;
    for (size_t i = 0; i < scene->balls.count && !has; i++) {
        const SceneBall *ball = &scene->balls.items[i];
        has = ball->drag + ball->drag2 + ball->resistance + manhattan_length(ball->force) +
                  fabs(ball->charge) >
              0;
    }
    return has;
}

void preview_run(const Scene *scene, const CaromWorld *world, Previewer *look, void *context)
{
    CaromWorld *copy = NULL;
    if (scene->ball_count > MOST_BALLS || carom_world_clone(world, &copy) != CAROM_OK)
        return;
    /* What is linked or in orbit comes back, and is worth waiting for. */
    const int samples = scene->links.count + scene->fields.count + scene->formulas.count > 0 ||
                                scene->settings.attraction > 0
                            ? SAMPLES_WITH_FORCES
                            : PLAIN_SAMPLES;
    uint64_t work = 0;
    bool wants_more = false;
    for (int i = 0; (i <= samples || wants_more) && i <= MOST_SAMPLES && work < MOST_WORK; i++) {
        carom_world_advance(copy, carom_world_time(world) + i * INTERVAL * scene->settings.playback,
                            SAMPLE_WORK);
        work += carom_world_work(copy) + scene->ball_count;
        wants_more = look(copy, context);
    }
    carom_world_destroy(copy);
}
