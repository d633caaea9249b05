#include "support/symmetry.h"

#include "scene/files/save.h"

#include "base/random.h"
#include "physics/world/world.h"

enum { BUDGET = 100000000 };

static void swap_balls(Scene *scene, size_t a, size_t b)
{
    const SceneBall spare = scene->balls.items[a];
    scene->balls.items[a] = scene->balls.items[b];
    scene->balls.items[b] = spare;
}

/* Each ball's `first` still tells which it was. */
static void mirror_and_shuffle(Scene *scene, Random *random)
{
    scene->settings.gravity.x *= -1;
    for (size_t i = 0; i < scene->pieces.count; i++) {
        scene->pieces.items[i].start.x *= -1;
        scene->pieces.items[i].end.x *= -1;
    }
    for (size_t i = 0; i < scene->walls.count / 2; i++) {
        const SceneWall spare = scene->walls.items[i];
        scene->walls.items[i] = scene->walls.items[scene->walls.count - 1 - i];
        scene->walls.items[scene->walls.count - 1 - i] = spare;
    }
    for (size_t i = 0; i < scene->balls.count; i++) {
        SceneBall *ball = &scene->balls.items[i];
        ball->def.position.x *= -1;
        ball->def.velocity.x *= -1;
        ball->def.acceleration.x *= -1;
        swap_balls(scene, i, random_bits(random) % (i + 1));
    }
}

/* A time just after the first few impacts, and before any approximate contact. */
static double time_to_compare(const CaromWorld *start, int instants, double duration)
{
    CaromWorld *world = NULL;
    double times[2] = {0, 0};
    carom_world_clone(start, &world);
    for (int i = 0; i <= instants && world->space.piles.count == 0; i++) {
        carom_world_advance_to_impact(world, duration, BUDGET);
        if (carom_world_time(world) > times[1] + 1e-9 * duration) {
            times[0] = times[1];
            times[1] = carom_world_time(world);
        }
    }
    carom_world_destroy(world);
    return times[0] + 1e-3 * (times[1] - times[0]);
}

bool symmetry_holds(const Model *model, int instants, double duration, uint64_t seed)
{
    const double time = time_to_compare(model->world, instants, duration);
    Model image = {0};
    CaromWorld *world = NULL;
    scene_capture(&model->scene, model->world, &image.scene);
    if (carom_world_clone(model->world, &world) != CAROM_OK)
        abort();
    mirror_and_shuffle(&image.scene, &(Random){seed});
    const bool ran = scene_build(&image.scene, &image.world) == CAROM_OK &&
                     carom_world_advance(image.world, time, BUDGET) == CAROM_OK &&
                     carom_world_advance(world, time, BUDGET) == CAROM_OK;
    double fastest = 0;
    double worst = 0;
    for (size_t i = 0; i < image.scene.balls.count && ran; i++) {
        const Vec own = carom_world_ball(world, image.scene.balls.items[i].first).velocity;
        const Vec seen = carom_world_ball(image.world, i).velocity;
        fastest = greater(fastest, manhattan_length(own) +
                                       manhattan_length(image.scene.balls.items[i].def.velocity));
        worst = greater(worst, manhattan_length((Vec){own.x + seen.x, own.y - seen.y}));
    }
    carom_world_destroy(world);
    model_free(&image);
    return ran && worst <= 1e-6 * fastest;
}
