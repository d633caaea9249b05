#include "support/random_scene.h"

#include "physics/validate.h"
#include "scene/load.h"
#include "support/overlap.h"
#include "support/symmetry.h"

enum { SAMPLES = 60 };
/* Some seconds of work between two samples: beyond this, the engine counts as hung. */
static const uint64_t HUNG = 200000000;

static bool is_inside(const Scene *scene, const SceneWall *polygon, Vec point)
{
    bool inside = false;
    for (size_t i = 0; i < polygon->piece_count; i++) {
        const Vec a = wall_piece(scene, polygon, i)->start;
        const Vec b = wall_piece(scene, polygon, i)->end;
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

/* The start's kinetic energy, and what each ball would gain in falling as far as the first wall
 * goes. */
static double energy_scale(const Model *model)
{
    const Scene *scene = &model->scene;
    double energy = carom_world_totals(model->world).kinetic;
    for (size_t i = 0; i < scene->ball_count; i++) {
        const CaromBall ball = carom_world_ball(model->world, i);
        const Vec acceleration =
            carom_add(scene->settings.gravity, scene_ball(scene, i)->acceleration);
        double gain = carom_length(acceleration) * ball.radius;
        for (size_t p = 0; p < scene->walls.items[0].piece_count; p++)
            gain = greater(gain, carom_dot(acceleration,
                                           carom_sub(scene->pieces.items[p].start, ball.position)));
        energy += ball.mass * gain;
    }
    return energy;
}

/* NULL if all is well. */
static const char *broken_law(const Model *model, double start_energy, double scale,
                              double *least_energy)
{
    const Scene *scene = &model->scene;
    const CaromTotals totals = carom_world_totals(model->world);
    const char *fault = world_validate(model->world);
    if (fault)
        return fault;
    if (!(fabs(totals.kinetic + totals.potential + totals.lost - start_energy) <=
          1e-9 * greater(scale, totals.kinetic)))
        return "the energy books do not balance";
    *least_energy = lesser(*least_energy, totals.kinetic + totals.potential);
    if (totals.kinetic + totals.potential > *least_energy + 1e-3 * scale)
        return "its energy rose";
    for (size_t i = 0; i < scene->ball_count && wall_is_closed(&scene->walls.items[0]); i++)
        if (!is_inside(scene, &scene->walls.items[0], carom_world_ball(model->world, i).position))
            return "a ball escaped";
    if (totals.kinetic == 0 && worst_overlap(model) > 0.01)
        return "an overlap at rest is past 1%";
    return worst_overlap(model) > 0.05 ? "an overlap is past 5%" : NULL;
}

bool random_scene_holds(SceneKind kind, uint64_t seed, Buffer *verdict)
{
    Model model;
    double duration = 0;
    for (uint64_t attempt = 0;; attempt++) { /* until the fills fit */
        buffer_clear(verdict);
        duration = make_scene(kind, seed + (attempt << 32), verdict);
        if (model_load_text(buffer_text(verdict), "", &model, &(Report){.count = 0}))
            break;
    }
    const CaromTotals start = carom_world_totals(model.world);
    const double scale = energy_scale(&model);
    double least_energy = start.kinetic + start.potential;
    /* A symmetric group that strikes again is balanced on a knife edge, and rounding decides. */
    const int instants = kind == MAKE_SYMMETRIC ? 1 : 4;
    const char *law =
        symmetry_holds(&model, instants, duration, seed) ? NULL : "its mirror image differs";
    for (int sample = 1; sample <= SAMPLES && !law; sample++) {
        law = carom_world_advance(model.world, duration * sample / SAMPLES, HUNG) == CAROM_OK
                  ? broken_law(&model, start.kinetic + start.potential, scale, &least_energy)
                  : "it hung";
    }
    if (law)
        buffer_printf(verdict, "# kind %d, seed %.0f, at t=%.17g: %s (overlap %.3g)\n", (int)kind,
                      (double)seed, carom_world_time(model.world), law, worst_overlap(&model));
    model_free(&model);
    return !law;
}
