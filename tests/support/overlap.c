#include "support/overlap.h"

/* Against the smaller radius, unless that is a point's. */
static double share_of(double depth, double radius, double other)
{
    const double size = lesser(radius, other) > 0 ? lesser(radius, other) : greater(radius, other);
    return size > 0 ? depth / size : 0;
}

static double left_edge(const CaromBall *ball)
{
    return ball->position.x - ball->radius;
}

static int compare_left_edges(const void *a, const void *b)
{
    return (left_edge(a) > left_edge(b)) - (left_edge(a) < left_edge(b));
}

double worst_overlap_among(CaromBall *balls, size_t count)
{
    qsort(balls, count, sizeof *balls, compare_left_edges);
    double worst = 0;
    for (const CaromBall *a = balls; a < balls + count; a++) {
        for (const CaromBall *b = a + 1;
             b < balls + count && left_edge(b) < a->position.x + a->radius; b++) {
            const double distance = carom_length(carom_sub(a->position, b->position));
            worst =
                greater(worst, share_of(a->radius + b->radius - distance, a->radius, b->radius));
        }
    }
    return worst;
}

static double overlap_with_wall(const Scene *scene, const SceneWall *wall, Vec displacement,
                                const CaromBall *ball)
{
    double worst = 0;
    for (size_t i = 0; i < wall->piece_count; i++) {
        const Piece *piece = wall_piece(scene, wall, i);
        const double depth =
            ball->radius - piece_distance(piece, carom_sub(ball->position, displacement));
        worst = greater(
            worst, share_of(depth, ball->radius, piece->shape == SHAPE_DISC ? piece->radius : 0));
    }
    return worst;
}

double worst_overlap(const Model *model)
{
    const Scene *scene = &model->scene;
    CaromBall *balls = calloc(scene->ball_count + 1, sizeof *balls);
    if (!balls)
        return INFINITY;
    double worst = 0;
    size_t solid = 0;
    for (size_t i = 0; i < scene->ball_count; i++) {
        const CaromBall ball = carom_world_ball(model->world, i);
        if (!scene_ball(scene, i)->def.ghost)
            balls[solid++] = ball;
        for (size_t w = 0; w < scene->walls.count; w++)
            if (scene->walls.items[w].def.until > carom_world_time(model->world))
                worst = greater(worst,
                                overlap_with_wall(
                                    scene, &scene->walls.items[w],
                                    wall_motion(&scene->walls.items[w], model->world).displacement,
                                    &ball));
    }
    worst = greater(worst, worst_overlap_among(balls, solid));
    free(balls);
    return worst;
}
