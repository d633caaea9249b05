/* Compares the engine with one that has no grid or queue, and tests every pair each time. */
#include "base/random.h"
#include "physics/core/queue.h"
#include "support/check.h"

enum { MOST_BALLS = 48, SCENES = 60, IMPACTS = 200 };

typedef struct {
    CaromBall balls[MOST_BALLS];
    size_t count;
    const Scene *scene;
} Simple;

typedef struct {
    double wait;
    size_t ball, other; /* `other` is `count` for a wall */
    Vec normal;         /* of a wall */
} Meeting;

static void try_balls(const Simple *simple, size_t i, size_t j, Meeting *first)
{
    const Vec offset = carom_sub(simple->balls[i].position, simple->balls[j].position);
    const Vec relative = carom_sub(simple->balls[i].velocity, simple->balls[j].velocity);
    const double a = carom_dot(relative, relative);
    const double b = carom_dot(offset, relative);
    const double c =
        carom_dot(offset, offset) - square(simple->balls[i].radius + simple->balls[j].radius);
    const double wait = (-b - sqrt(b * b - a * c)) / a;
    if (b < 0 && wait < first->wait)
        *first = (Meeting){wait, i, j, {0, 0}};
}

/* The walls make a convex polygon, counterclockwise, so only their lines matter. */
static void try_walls(const Simple *simple, size_t i, Meeting *first)
{
    const Scene *scene = simple->scene;
    const SceneWall *wall = &scene->walls.items[0];
    for (size_t side = 0; side < wall->piece_count; side++) {
        const Vec start = wall_piece(scene, wall, side)->start;
        const Vec normal =
            carom_perp(carom_normalise(carom_sub(wall_piece(scene, wall, side)->end, start)));
        const double gap = carom_dot(carom_sub(simple->balls[i].position, start), normal) -
                           simple->balls[i].radius;
        const double speed = carom_dot(simple->balls[i].velocity, normal);
        const double pull = carom_dot(scene->settings.gravity, normal);
        const double wait =
            pull == 0 ? -gap / speed : (-speed - sqrt(speed * speed - 2 * pull * gap)) / pull;
        if (wait > 0 && speed + pull * wait < 0 && wait < first->wait)
            *first = (Meeting){wait, i, simple->count, normal};
    }
}

static Meeting take_impact(Simple *simple)
{
    Meeting first = {.wait = INFINITY};
    for (size_t i = 0; i < simple->count; i++) {
        try_walls(simple, i, &first);
        for (size_t j = i + 1; j < simple->count; j++)
            try_balls(simple, i, j, &first);
    }
    const Settings *settings = &simple->scene->settings;
    for (CaromBall *ball = simple->balls; ball < simple->balls + simple->count; ball++) {
        ball->position = carom_add_scaled(
            ball->position, carom_add_scaled(ball->velocity, settings->gravity, first.wait / 2),
            first.wait);
        ball->velocity = carom_add_scaled(ball->velocity, settings->gravity, first.wait);
    }
    CaromBall wall = {.mass = INFINITY};
    CaromBall *a = &simple->balls[first.ball];
    CaromBall *b = first.other < simple->count ? &simple->balls[first.other] : &wall;
    const Vec normal =
        b == &wall ? first.normal : carom_normalise(carom_sub(a->position, b->position));
    const double impulse = -(1 + settings->restitution) *
                           carom_dot(carom_sub(a->velocity, b->velocity), normal) /
                           (1 / a->mass + 1 / b->mass);
    a->velocity = carom_add_scaled(a->velocity, normal, impulse / a->mass);
    b->velocity = carom_add_scaled(b->velocity, normal, -impulse / b->mass);
    return first;
}

static const Model *open_random_scene(Random *random)
{
    Buffer text = {0};
    buffer_printf(&text, "seed %d\n", (int)random_between(random, 0, 1e6));
    buffer_printf(&text, "restitution %g\n", lesser(random_between(random, 0.7, 1.3), 1));
    buffer_printf(&text, "gravity (0, %g)\n", lesser(random_between(random, -2, 2), 0));
    buffer_printf(&text, "polygon (-6,-5) (5,-6) (8,0) (5,6) (-5,%g)\n",
                  random_between(random, 5, 7));
    buffer_printf(&text, "fill (-4,-4) (4,4) n=1 speed=2 m=9 r=%g\n",
                  random_between(random, 0.2, 2.5));
    buffer_printf(&text, "fill (-4,-4) (4,4) n=7 speed=3 m=2 r=%g\n",
                  random_between(random, 0.1, 0.5));
    buffer_printf(&text, "fill (-4,-4) (4,4) n=40 speed=5 r=%g\n",
                  random_between(random, 0.03, 0.2));
    const Model *model = open_scene(buffer_text(&text), "");
    buffer_free(&text);
    return model;
}

TEST(both_find_the_same_impacts_at_the_same_times)
{
    Random random = {1};
    for (int scene = 0; scene < SCENES; scene++) {
        const Model *model = open_random_scene(&random);
        Simple simple = {.count = model->scene.ball_count, .scene = &model->scene};
        /* Chaos would soon part the two, so the simple one is reset at each impact. */
        for (int impact = 0; impact < IMPACTS; impact++) {
            const double now = carom_world_time(model->world);
            for (size_t i = 0; i < simple.count; i++)
                simple.balls[i] = carom_world_ball(model->world, i);
            const Meeting meeting = take_impact(&simple);
            assert_int_equal(carom_world_advance_to_impact(model->world, 1e9, CAROM_UNLIMITED),
                             CAROM_IMPACT);
            assert_near(carom_world_time(model->world), now + meeting.wait, 1e-9);
            const Vec wanted = simple.balls[meeting.ball].velocity;
            assert_vec(velocity(meeting.ball + 1), wanted.x, wanted.y, 1e-7);
        }
    }
}

/* Many of the times are equal, or differ only in the bits that a key gives to its ball. */
TEST(the_queue_gives_the_earliest_time_however_close_the_next_is)
{
    enum { BALLS = 150 };
    double times[BALLS];
    Queue queue = {0};
    Random random = {1};
    for (Id count = 1; count <= BALLS; count++) {
        queue_reserve(&(Storage){.count = 0}, &queue, count);
        times[count - 1] = INFINITY;
        for (int change = 0; change < 200; change++) {
            const Id ball = change % 2 ? queue_first(&queue).ball : (Id)change % count;
            const double steps = floor(random_between(&random, 0, 600));
            times[ball] = steps < 500 ? 1 + steps * DBL_EPSILON : INFINITY;
            queue_set(&queue, ball, times[ball]);
            Id first = 0;
            for (Id other = 1; other < count; other++)
                first = times[other] < times[first] ? other : first;
            assert_int_equal(queue_first(&queue).ball, first);
        }
    }
    ARRAY_FREE(queue);
}

/* A small ball may be well outside its cell, and furthest so at a corner. */
TEST(small_balls_in_large_cells_strike_each_peg_at_its_surface)
{
    const Model *model = open_scene("box (0,0) (12,12)\n"
                                    "for i = 0..8: peg at=(1.3*i + 0.8, 6 + 4*sin(100*i)) r=0.4\n"
                                    "fill (0,0) (12,12) n=300 r=0.001 speed=1",
                                    "");
    for (int impact = 0; impact < 20000; impact++) {
        const CaromImpact *found = NULL;
        assert_int_equal(carom_world_advance_to_impact(model->world, 1e9, CAROM_UNLIMITED),
                         CAROM_IMPACT);
        carom_world_impacts(model->world, &found);
        const double i = (double)found->other;
        const Vec centre = {1.3 * i + 0.8, 6 + 4 * sin(100 * i * PI / 180)};
        if (found->other_kind == CAROM_PEG)
            assert_near(carom_length(carom_sub(found->point, centre)), 0.4, 1e-9);
    }
}
