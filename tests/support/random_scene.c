#include "support/random_scene.h"

#include "physics/world/validate.h"
#include "scene/files/load.h"
#include "scene/files/save.h"
#include "support/overlap.h"
#include "support/symmetry.h"

enum { SAMPLES = 60 };
/* Some seconds of work between two samples: beyond this, the engine counts as hung. */
static const uint64_t HUNG = 200000000;

/* An enclosure that has arcs is convex, so a ball is inside if it is behind the nearest part. */
static bool is_inside(const Scene *scene, const SceneWall *wall, Vec point)
{
    if (wall->label.kind == OBJECT_ARC || wall->round > 0) {
        const Vec nearest = piece_nearest(wall_nearest_piece(scene, wall, point), point);
        return carom_dot(carom_sub(nearest, point),
                         carom_sub(nearest, rect_centre(wall_bounds(scene, wall)))) > 0;
    }
    bool inside = false;
    for (size_t i = 0; i < wall->piece_count; i++) {
        const Vec a = wall_piece(scene, wall, i)->start;
        const Vec b = wall_piece(scene, wall, i)->end;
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
    const CaromTotals totals = carom_world_totals(model->world);
    double energy = totals.kinetic + totals.elastic - totals.attraction;
    /* A scene at rest has none, and is measured against a slight stretch of its springs. */
    for (size_t i = 0; i < scene->links.count; i++) {
        const CaromLinkDef *link = &scene->links.items[i].def;
        const double length = carom_world_link(model->world, i).length;
        energy += link->stiffness * square(1e-9 * length) +
                  link->mass * carom_length(scene->settings.gravity) * length;
    }
    for (size_t i = 0; i < scene->ball_count; i++) {
        const CaromBall ball = carom_world_ball(model->world, i);
        const Vec acceleration =
            carom_add(scene->settings.gravity, scene_ball(scene, i)->def.acceleration);
        double gain = carom_length(acceleration) * ball.radius;
        for (size_t p = 0; p < scene->walls.items[0].piece_count; p++)
            gain = greater(gain, carom_dot(acceleration,
                                           carom_sub(scene->pieces.items[p].start, ball.position)));
        if (scene->walls.items[0].label.kind == OBJECT_ARC)
            gain += carom_length(acceleration) * scene->walls.items[0].radius;
        energy += ball.mass * gain;
    }
    return energy;
}

static const char *broken_link(const CaromWorld *world, double width)
{
    for (size_t i = 0; i < carom_world_link_count(world); i++) {
        const CaromLink link = carom_world_link(world, i);
        const double stretch = (link.length - link.natural_length) /
                               greater(carom_world_ball(world, link.ends[0]).radius, 0.01 * width);
        if ((link.kind == CAROM_ROD && fabs(stretch) > 0.05) ||
            (link.kind == CAROM_STRING && (stretch > 0.05 || link.tension < 0)))
            return "a link is stretched";
    }
    return NULL;
}

static bool forces_add_up(const CaromWorld *world, size_t index, double least)
{
    CaromForce forces[64];
    const CaromBall ball = carom_world_ball(world, index);
    const size_t count = carom_world_forces(world, index, forces, COUNT_OF(forces));
    Vec rest = carom_scale(ball.acceleration, ball.mass);
    double gross = least;
    for (size_t i = 0; i < count && i < COUNT_OF(forces); i++) {
        rest = carom_sub(rest, forces[i].force);
        gross += manhattan_length(forces[i].force);
    }
    return manhattan_length(rest) <= 1e-6 * gross;
}

typedef struct {
    double start; /* kinetic and potential */
    double least; /* of that, less what has been put in */
    double scale; /* which grows with the energy that is put in */
    double peak;  /* the same, but only with what the balls have had as motion */
} Books;

/* NULL if all is well. */
static const char *broken_law(const Model *model, Books *books)
{
    const Scene *scene = &model->scene;
    const CaromTotals totals = carom_world_totals(model->world);
    const double own = totals.kinetic + totals.potential - totals.work - totals.heat;
    const double width = rect_size(wall_bounds(scene, &scene->walls.items[0])).x;
    const char *fault = world_validate(model->world);
    if (fault || (fault = broken_link(model->world, width)))
        return fault;
    books->scale = greater(books->scale, fabs(totals.work) + fabs(totals.heat) - totals.attraction);
    if (!(fabs(own + totals.lost - books->start) <=
          1e-9 * greater(books->scale, totals.kinetic + totals.lost)))
        return "the energy books do not balance";
    books->least = lesser(books->least, own);
    if (own >
        books->least +
            1e-3 * greater(books->scale, scene->mover_count > 0 ? totals.kinetic + totals.lost : 0))
        return "its energy rose";
    books->peak = greater(books->peak, totals.kinetic);
    double small_force = 1e-3 * books->peak / width;
    for (size_t i = 0; i < scene->links.count; i++) /* a spring magnifies the rounding of a place */
        small_force += 1e-7 * width * scene->links.items[i].def.stiffness;
    for (size_t i = 0; i < scene->ball_count; i++) {
        const CaromBall ball = carom_world_ball(model->world, i);
        /* A point particle runs on the wall itself. */
        const Vec place = carom_scale(ball.position, ball.radius > 0 ? 1 : 1 - 1e-9);
        if (wall_is_closed(&scene->walls.items[0]) &&
            !is_inside(scene, &scene->walls.items[0], place))
            return "a ball escaped";
        if (!forces_add_up(model->world, i, small_force))
            return "the forces on a ball do not add up";
    }
    if (totals.kinetic == 0 && worst_overlap(model) > 0.01 && scene->mover_count == 0)
        return "an overlap at rest is past 1%";
    return worst_overlap(model) > 0.05 ? "an overlap is past 5%" : NULL;
}

static const char *broken_save(const Model *model)
{
    Buffer text = {0};
    Model again = {0};
    const double width = rect_size(wall_bounds(&model->scene, &model->scene.walls.items[0])).x;
    const bool opens = scene_write_state(model, &text) == CAROM_OK &&
                       model_load_text(buffer_text(&text), "", &again, &(Report){.count = 0});
    bool is_same =
        opens && carom_world_link_count(again.world) == carom_world_link_count(model->world);
    for (size_t i = 0; i < model->scene.ball_count && is_same; i++) {
        const CaromBall balls[] = {carom_world_ball(model->world, i),
                                   carom_world_ball(again.world, i)};
        /* A point is saved without its skin, and a light ball finds its balance afresh. */
        const double slack = balls[0].radius == 0 || balls[0].mass == 0 ? 1e-8 * width : 0;
        is_same = carom_length(carom_sub(balls[0].position, balls[1].position)) <= slack &&
                  (balls[0].mass == 0 || vec_equal(balls[0].velocity, balls[1].velocity));
    }
    model_free(&again);
    buffer_free(&text);
    return is_same ? NULL
                   : (opens ? "its saved state opens as another" : "its saved state does not open");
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
    Books books = {start.kinetic + start.potential, start.kinetic + start.potential,
                   energy_scale(&model), energy_scale(&model)};

    /* A symmetric group that strikes again is balanced on a knife edge, and rounding decides. */
    const int instants = kind == MAKE_SYMMETRIC ? 1 : 4;
    const char *law = kind >= MAKE_MECHANISM || symmetry_holds(&model, instants, duration, seed)
                          ? NULL
                          : "its mirror image differs";
    for (int sample = 1; sample <= SAMPLES && !law; sample++) {
        const CaromStatus status =
            carom_world_advance(model.world, duration * sample / SAMPLES, HUNG);
        if (kind == MAKE_IDEAL && (status == CAROM_UNBALANCED || status == CAROM_POINT_IN_PILE))
            break; /* the manual lists these as limits */
        law = status == CAROM_OK ? broken_law(&model, &books) : carom_status_text(status);
    }
    if (!law && carom_world_fault(model.world, NULL) == CAROM_OK)
        law = broken_save(&model);
    if (law)
        buffer_printf(verdict, "# kind %d, seed %.0f, at t=%.17g: %s (overlap %.3g)\n", (int)kind,
                      (double)seed, carom_world_time(model.world), law, worst_overlap(&model));
    model_free(&model);
    return !law;
}
