#include "support/typed_scene.h"

#include "base/array.h"
#include "base/random.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_LINES = 24, LINE = 200 };

typedef struct {
    char text[LINE];
} TextLine;

typedef struct {
    Vec position, velocity;
    double mass;
} TypedBall;

typedef struct {
    Random random;
    TypedForm form;
    TypedScene scene;
    TypedBall balls[TYPED_MOST_BALLS];
    TextLine lines[MOST_LINES];
    size_t count;
} Writer;

static size_t below(Writer *w, size_t bound)
{
    assert(bound > 0);
    return random_bits(&w->random) % bound;
}

#define ONE_OF(w, ...)                                                                             \
    ((const double[]){__VA_ARGS__})[below(w, COUNT_OF(((const double[]){__VA_ARGS__})))]

__attribute__((format(printf, 2, 3))) static void line(Writer *w, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(w->lines[w->count++].text, LINE, format, arguments);
    va_end(arguments);
}

#define POINT "(%.17g, %.17g)"
#define AT(w, px, py) (px) + (w)->form.offset.x, (py) + (w)->form.offset.y

/* Returns the left edge of the floor that is free. */
static double write_walls(Writer *w)
{
    char moving[80] = "";
    if (!vec_is_zero(w->form.velocity))
        snprintf(moving, sizeof moving, " v=" POINT, w->form.velocity.x, w->form.velocity.y);
    line(w, "box " POINT " " POINT "%s", AT(w, 0, 0), AT(w, TYPED_SIZE, TYPED_SIZE), moving);
    switch (below(w, 8)) {
    case 0:
        line(w, "wall " POINT " " POINT "%s", AT(w, 0, 3), AT(w, 4, 0), moving);
        return 4;
    case 1:
        line(w, "arc at=" POINT " r=5%s", AT(w, 5, 5), moving);
        return 3;
    case 2:
        line(w, "peg at=" POINT " r=1", AT(w, 1, 1));
        w->scene.is_anchored = true;
        return 2;
    case 3:
        if (!w->form.is_lossless) /* its stops do not rebound */
            line(w, "piston " POINT " " POINT " m=5", AT(w, 0, 8), AT(w, TYPED_SIZE, 8));
        w->scene.is_anchored = true;
        return 0;
    default:
        return 0;
    }
}

static void place(Writer *w, TypedBall ball, double left)
{
    bool is_clear = w->scene.balls < TYPED_MOST_BALLS && ball.position.y >= 0.5 &&
                    ball.position.y <= 7.5 && ball.position.x >= left + 0.5 &&
                    ball.position.x <= TYPED_SIZE - (left == 3 ? left : 0) - 0.5 &&
                    (left != 3 || ball.position.y >= 1.5);
    for (size_t i = 0; i < w->scene.balls; i++)
        is_clear &= carom_length(carom_sub(ball.position, w->balls[i].position)) > 0.999;
    if (is_clear)
        w->balls[w->scene.balls++] = ball;
}

static void choose_balls(Writer *w, double left)
{
    static const Vec BESIDE[] = {{1, 0}, {-1, 0}, {0, 1}, {0.6, 0.8}, {-0.8, 0.6}, {2, 0}, {0, 2}};
    const bool is_mirrored = below(w, 4) == 0;
    const size_t wanted = 2 + below(w, 4);
    while (w->scene.balls < wanted) {
        TypedBall ball = {.mass = ONE_OF(w, 1, 1, 1, 2, 3, 5)};
        ball.position.x = 0.5 * (double)below(w, 20);
        ball.position.y = ONE_OF(w, 0.5, 0.5, 0.5, 1.5, 2, 3, 5);
        if (w->scene.balls > 0 && below(w, 2)) {
            const Vec other = w->balls[below(w, w->scene.balls)].position;
            ball.position = carom_add(other, BESIDE[below(w, COUNT_OF(BESIDE))]);
        }
        ball.velocity.x = ONE_OF(w, 0, 0, 0, 1, -1, 2, -3, 4);
        ball.velocity.y = ONE_OF(w, 0, 0, 0, 0, 0, 2, -1, -3);
        place(w, ball, left);
        ball.position.x = TYPED_SIZE - ball.position.x;
        ball.velocity.x *= -1;
        if (is_mirrored)
            place(w, ball, left);
    }
}

/* Whether a row of touching balls runs from one to the other, or they touch opposite walls. A link
 * between them would leave them no room to rebound into. */
static bool is_packed(const Writer *w, size_t a, size_t b)
{
    const Vec from = w->balls[a].position;
    const Vec to = w->balls[b].position;
    double room = carom_length(carom_sub(to, from)) + 1;
    for (size_t i = 0; i < w->scene.balls; i++) {
        const Vec centre = w->balls[i].position;
        room -= carom_length(carom_sub(centre, carom_nearest_on_segment(centre, from, to))) < 0.01;
    }
    return room < 0.01 || fabs(to.x - from.x) == TYPED_SIZE - 1;
}

/* Each ball has one link at most to an earlier one or to the ceiling, so none lie dead straight. */
static void write_links(Writer *w)
{
    static const char *const KINDS[] = {"rod", "string", "spring"};
    size_t groups[TYPED_MOST_BALLS]; /* of the balls that are linked together */
    for (size_t i = 0; i < w->scene.balls; i++)
        groups[i] = i;
    for (size_t i = below(w, 2) ? w->scene.balls : 1; i < w->scene.balls; i++) {
        const size_t kind = below(w, 2 * COUNT_OF(KINDS));
        const size_t other = below(w, i);
        const bool hangs = below(w, 4) == 0;
        bool has_room = true;
        for (size_t j = 0; j < i && w->form.is_lossless; j++)
            has_room &= groups[j] != groups[other] || !is_packed(w, i, j);
        if (kind >= COUNT_OF(KINDS) || !has_room)
            continue;
        groups[i] = groups[other];
        const char *options = kind == 2 ? " k=20" : "";
        if (kind == 1 && w->form.is_lossless)
            options = " restitution=1";
        if (kind == 0 && w->form.is_lossless) /* or the rod would begin with a jerk */
            w->balls[i].velocity = hangs ? (Vec){0, 0} : w->balls[other].velocity;
        w->scene.is_anchored |= hangs;
        if (hangs)
            line(w, "%s " POINT " b%zu%s", KINDS[kind], AT(w, 5, 9), i, options);
        else
            line(w, "%s b%zu b%zu%s", KINDS[kind], other, i, options);
    }
}

/* A formula, some charges, a cart, a cord or a movable pulley, in a third of the scenes. */
static void write_law(Writer *w)
{
    const size_t kind = below(w, 24);
    const size_t ball = below(w, w->scene.balls);
    const size_t other = (ball + 1) % w->scene.balls;
    w->scene.is_anchored |= kind >= 4 && kind < 8;
    if (kind == 0)
        line(w, "change b%zu force=(3*sin(180*t), 2*t)", ball);
    else if (kind == 1)
        line(w, "change b%zu a=(b%zu.x - x, (b%zu.vy - vy)*(t > 1))", ball, other, other);
    else if (kind == 2)
        line(w, "change b%zu q=3e-5\nchange b%zu q=%g", ball, other, ONE_OF(w, 2e-5, -2e-5));
    else if (kind == 3)
        line(w, "string b%zu b%zu k=50", ball, other);
    else if (kind == 4)
        line(w, "field " POINT " " POINT " electric=(2, 1) magnetic=1\nchange b%zu q=2",
             AT(w, 2.2, -1), AT(w, 7.7, 6.1), ball);
    else if (kind == 5)
        line(w, "change b%zu potential=(x - %.17g)^4/50", ball, w->form.offset.x + 5);
    else if (kind == 6)
        line(w, "string " POINT " b%zu " POINT " b%zu restitution=%d", AT(w, 3, 9.5), ball,
             AT(w, 7, 9.5), other, w->form.is_lossless);
    else if (kind == 7)
        line(w, "wall " POINT " " POINT " m=3 v=(0, %g) along=90 force=(0, 25)", AT(w, 1, 8.5),
             AT(w, 9, 9), ONE_OF(w, 0, -3));
}

static void shuffle(Writer *w, size_t first, size_t end)
{
    for (size_t i = end; i > first + 1 && w->form.is_shuffled; i--) {
        const size_t other = first + below(w, i - first);
        const TextLine kept = w->lines[i - 1];
        w->lines[i - 1] = w->lines[other];
        w->lines[other] = kept;
    }
}

TypedScene typed_scene_write(uint64_t seed, TypedForm form, Buffer *text)
{
    Writer w = {{seed}, .form = form};
    const double gravity = ONE_OF(&w, 10, 10, 10, 0);
    const double restitution = ONE_OF(&w, 0, 0.5, 0.5, 0.8, 1);
    const double friction = ONE_OF(&w, 0, 0, 0.2, 0.5);
    buffer_printf(text, "angles degrees\ngravity " POINT "\nrestitution %g\nfriction %g\n",
                  gravity * form.nudge, -gravity, form.is_lossless ? 1 : restitution,
                  form.is_lossless ? 0 : friction);
    choose_balls(&w, write_walls(&w));
    const size_t walls = w.count;
    w.count += w.scene.balls;
    write_links(&w);
    write_law(&w);
    const size_t end = w.count;
    w.count = walls;
    for (size_t i = 0; i < w.scene.balls; i++) {
        const TypedBall *ball = &w.balls[i];
        const Vec velocity =
            carom_add_scaled(form.velocity, ball->velocity, 1 + form.nudge * (double)(i + 1));
        line(&w, "ball at=" POINT " v=" POINT " m=%g name=b%zu",
             AT(&w, ball->position.x, ball->position.y), velocity.x, velocity.y, ball->mass, i);
    }
    shuffle(&w, 0, walls + w.scene.balls);
    shuffle(&w, walls + w.scene.balls, end);
    for (size_t i = 0; i < end; i++)
        buffer_printf(text, "%s\n", w.lines[i].text);
    if (form.has_company)
        buffer_add(text, "box (100, 0) (102, 4)\nfill (100, 0) (102, 4) n=20 r=0.2 speed=1\n"
                         "arc at=(-1000, 0) r=9\nball at=(-1000, 5) r=2 drag=1 name=far\n"
                         "spring (-1000, 0) far k=3\nwall (0, 500) (1, 500) v=(0, 1)\n");
    return w.scene;
}
