#include "support/random_scene.h"

#include "base/random.h"
#include "physics/validate.h"
#include "scene/load.h"
#include "support/overlap.h"

enum { SAMPLES = 60 };
/* Some seconds of work between two samples: beyond this, the engine counts as hung. */
static const uint64_t HUNG = 200000000;

/* The scene is laid out at the scale of a metre and a second, and then stretched by these. */
typedef struct {
    Random random;
    Buffer *text;
    double length, mass, time;
} Maker;

static double between(Maker *maker, double low, double high)
{
    return random_between(&maker->random, low, high);
}

static bool chance(Maker *maker, double probability)
{
    return between(maker, 0, 1) < probability;
}

static double magnitude(Maker *maker, double least_power, double most_power)
{
    return pow(10, between(maker, least_power, most_power));
}

static double any_restitution(Maker *maker)
{
    if (chance(maker, 0.3))
        return chance(maker, 0.5) ? 0 : 1;
    return between(maker, 0, 1);
}

static double any_friction(Maker *maker)
{
    return chance(maker, 0.4) ? 0 : magnitude(maker, -1.5, 0.3);
}

static void add_point(Maker *maker, double x, double y)
{
    buffer_printf(maker->text, "(%.9g, %.9g) ", x * maker->length, y * maker->length);
}

static void add_point_within(Maker *maker, double reach)
{
    const Vec point = carom_scale(random_in_disc(&maker->random), reach);
    add_point(maker, point.x, point.y);
}

static void end_object(Maker *maker)
{
    if (chance(maker, 0.25))
        buffer_printf(maker->text, " restitution=%.3g", any_restitution(maker));
    if (chance(maker, 0.25))
        buffer_printf(maker->text, " friction=%.3g", any_friction(maker));
    buffer_add(maker->text, "\n");
}

static void add_walls(Maker *maker)
{
    if (chance(maker, 0.3)) {
        buffer_add(maker->text, "box ");
        add_point(maker, -2.5, -3);
        add_point(maker, 2.5, 3);
    } else {
        buffer_add(maker->text, "polygon ");
        const int corners = (int)between(maker, 5, 12);
        for (int i = 0; i < corners; i++) {
            const double angle = 2 * PI * (i + between(maker, 0, 0.6)) / corners;
            const double reach = between(maker, 3.6, 6);
            add_point(maker, reach * cos(angle), reach * sin(angle));
        }
    }
    end_object(maker);
    for (int i = (int)between(maker, 0, 4); i > 0; i--) {
        const bool is_peg = chance(maker, 0.4);
        buffer_add(maker->text, is_peg ? "peg at=" : "wall ");
        add_point_within(maker, 3.5);
        if (is_peg)
            buffer_printf(maker->text, "r=%.3g", between(maker, 0.05, 0.7) * maker->length);
        else
            add_point_within(maker, 4);
        if (chance(maker, 0.2))
            buffer_printf(maker->text, " until=%.3g", between(maker, 0, 6) * maker->time);
        end_object(maker);
    }
}

static void add_balls(Maker *maker)
{
    const double speed = maker->length / maker->time;
    for (int i = (int)between(maker, 1, 4); i > 0; i--) {
        const double radius = magnitude(maker, -1.2, -0.25);
        const double count = floor(lesser(magnitude(maker, 0, 1.7), 0.4 / square(radius)));
        buffer_add(maker->text, "fill ");
        add_point(maker, -1.5, -1.5);
        add_point(maker, 1.5, 1.5);
        buffer_printf(maker->text, "n=%.0f r=%.3g", count, radius * maker->length);
        buffer_printf(maker->text, " m=%.3g", magnitude(maker, -1.5, 1.5) * maker->mass);
        if (chance(maker, 0.7))
            buffer_printf(maker->text, " speed=%.3g", magnitude(maker, -1, 1.7) * speed);
        if (chance(maker, 0.1)) {
            const Vec own = carom_scale(random_in_disc(&maker->random), 8 * speed / maker->time);
            buffer_printf(maker->text, " a=(%.3g, %.3g)", own.x, own.y);
        }
        end_object(maker);
    }
}

/* Returns how long to run it for. */
static double make_scene(uint64_t seed, Buffer *text)
{
    Maker maker = {{seed}, text, 1, 1, 1};
    if (chance(&maker, 0.5)) {
        maker.length = magnitude(&maker, -9, 9);
        maker.mass = magnitude(&maker, -25, 25);
        maker.time = magnitude(&maker, -9, 9);
    }
    buffer_printf(text, "seed %.0f\n", floor(between(&maker, 0, 1e6)));
    buffer_printf(text, "restitution %.3g\n", any_restitution(&maker));
    buffer_printf(text, "friction %.3g\n", any_friction(&maker));
    if (chance(&maker, 0.85)) {
        const double gravity = magnitude(&maker, 0.3, 1.5) * maker.length / square(maker.time);
        const double tilt = chance(&maker, 0.6) ? 0 : between(&maker, -PI, PI);
        buffer_printf(text, "gravity (%.4g, %.4g)\n", gravity * sin(tilt), -gravity * cos(tilt));
    }
    add_walls(&maker);
    add_balls(&maker);
    return 8 * maker.time;
}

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

/* The start's kinetic energy, and what gravity could add over a fall across the scene. */
static double energy_scale(const Model *model)
{
    const Scene *scene = &model->scene;
    const double size = carom_length(scene->pieces.items[0].start);
    double energy = carom_world_totals(model->world).kinetic;
    for (size_t i = 0; i < scene->ball_count; i++) {
        const SceneBall *ball = scene_ball(scene, i);
        energy += ball->mass * size *
                  carom_length(carom_add(scene->settings.gravity, ball->acceleration));
    }
    return energy;
}

/* NULL if all is well. */
static const char *broken_law(const Model *model, double start_energy, double scale,
                              double *most_lost)
{
    const Scene *scene = &model->scene;
    const CaromTotals totals = carom_world_totals(model->world);
    const char *fault = world_validate(model->world);
    if (fault)
        return fault;
    if (!(fabs(totals.kinetic + totals.potential + totals.lost - start_energy) <= 1e-9 * scale))
        return "the energy books do not balance";
    *most_lost = greater(*most_lost, totals.lost);
    if (totals.lost < *most_lost - 1e-3 * scale)
        return "it gained energy";
    for (size_t i = 0; i < scene->ball_count; i++)
        if (!is_inside(scene, &scene->walls.items[0], carom_world_ball(model->world, i).position))
            return "a ball escaped";
    if (totals.kinetic == 0 && worst_overlap(model) > 0.01)
        return "an overlap at rest is past 1%";
    return worst_overlap(model) > 0.05 ? "an overlap is past 5%" : NULL;
}

bool random_scene_holds(uint64_t seed, Buffer *verdict)
{
    Model model;
    Report report;
    double duration = 0;
    for (uint64_t attempt = 0;; attempt++) { /* until the fills fit */
        buffer_clear(verdict);
        duration = make_scene(seed + (attempt << 32), verdict);
        report.count = report.errors = 0;
        if (model_load_text(buffer_text(verdict), "", &model, &report))
            break;
    }
    const CaromTotals start = carom_world_totals(model.world);
    const double scale = energy_scale(&model);
    double most_lost = 0;
    const char *law = NULL;
    for (int sample = 1; sample <= SAMPLES && !law; sample++) {
        law = carom_world_advance(model.world, duration * sample / SAMPLES, HUNG) == CAROM_OK
                  ? broken_law(&model, start.kinetic + start.potential, scale, &most_lost)
                  : "it hung";
    }
    if (law)
        buffer_printf(verdict, "# scene %.0f at t=%.17g: %s (overlap %.3g)\n", (double)seed,
                      carom_world_time(model.world), law, worst_overlap(&model));
    model_free(&model);
    return !law;
}
