#include "support/hard_scenes.h"

#include "base/numeric.h"

static void add_column(Buffer *text, int count, double gap)
{
    buffer_add(text, "gravity (0,-10)\nrestitution 0.5\nwall (-3,0) (3,0)\n");
    for (int i = 0; i < count; i++)
        buffer_printf(text, "ball at=(0,%.9g)\n", (i + 1) * (1 + gap) - 0.5);
}

void hard_column(Buffer *text, int size)
{
    add_column(text, size, 0);
}

void hard_dropped_column(Buffer *text, int size)
{
    add_column(text, size, 0.1);
}

void hard_heavy_on_stack(Buffer *text, int size)
{
    add_column(text, 10, 0.1);
    buffer_printf(text, "ball at=(0,11.6) m=1e%d\n", size);
}

void hard_silo(Buffer *text, int size)
{
    const double height = 0.063 * size;
    buffer_printf(
        text,
        "gravity (0,-9.81)\nrestitution 0.3\nbox (0,0) (1,%g)\nfill (0,0) (1,%g) n=%d r=0.1\n",
        height, height, size);
}

void hard_boulder(Buffer *text, int size)
{
    buffer_printf(text,
                  "gravity (0,-10)\nrestitution 0.5\nfriction 0.6\nbox (0,0) (4,10)\nfill (0,0) "
                  "(4,3) n=20 r=0.25\nball at=(2,8) r=1 m=1e%d\n",
                  size);
}

void hard_train(Buffer *text, int size)
{
    buffer_add(text, "restitution 0\nball at=(-2,0) v=(3,0)\n");
    for (int i = 0; i < size - 1; i++)
        buffer_printf(text, "ball at=(%.9g,0)\n", 1.2 * i);
}

/* Each could just slide alone, but for the last, which the others push. */
void hard_pushed_row(Buffer *text, int size)
{
    buffer_add(text, "gravity (1.05,-10)\nrestitution 0\nwall (-9,0) (9000,0) friction=0.1\n");
    for (int i = 0; i < size; i++)
        buffer_printf(text, "ball at=(%d,0.5) a=(%g,0)\n", i, i == size - 1 ? -0.5 : 0);
}

/* Beside it one ball stays on a shelf. */
void hard_cloud(Buffer *text, int size)
{
    const double side = sqrt(size / 10.0);
    buffer_printf(text,
                  "gravity (0,-10)\nfill (0,0) (%g,%g) n=%d r=0.1\nwall (-3,0) (-1,0)\nball "
                  "at=(-2,0.1) r=0.1\n",
                  side, side, size);
}

static void add_half_circle(Buffer *text, int segments, double radius)
{
    buffer_add(text, "gravity (0,-10)\nwall");
    for (int i = 0; i <= segments; i++)
        buffer_printf(text, " (%.12f,%.12f)", radius * cos(PI * i / segments),
                      radius * sin(PI * i / segments));
}

void hard_dome(Buffer *text, int size)
{
    add_half_circle(text, size, 0.25);
    buffer_add(text, "\nball at=(0,0.75) v=(0.1,0)\n");
}

void hard_bowl(Buffer *text, int size)
{
    add_half_circle(text, size, -5);
    buffer_add(text, "\nrestitution 0.5\nball at=(-3.5,-2)\n");
}

void hard_stacked_walls(Buffer *text, int size)
{
    for (int i = 0; i < size / 4; i++)
        buffer_add(text, "box (0,0) (14.5,14.5)\n");
    buffer_add(text, "fill (0,0) (14.5,14.5) n=1000 r=0.1 speed=1.414\n");
}

void hard_speck(Buffer *text, int size)
{
    buffer_printf(text, "box (-1,-1) (1,1)\npeg at=(0,0)\nball at=(0.8,0.1) v=(0.6,0.8) r=1e-%d\n",
                  size);
}

static void add_gas(Buffer *text, double left, double side, int count, double radius)
{
    buffer_printf(text, "fill (%g,0) (%g,%g) n=%d r=%g speed=1.4\n", left, left + side, side, count,
                  radius);
}

void hard_sizes_apart(Buffer *text, int size)
{
    const double side = 0.458 * sqrt(size);
    buffer_printf(text, "box (0,0) (%g,%g)\nbox (%g,0) (0,%g)\n", side, side, -100 * side,
                  100 * side);
    add_gas(text, 0, side, size, 0.1);
    add_gas(text, -100 * side, 100 * side, size, 10);
}

void hard_sizes_mingled(Buffer *text, int size)
{
    const double side = 4.58 * sqrt(size);
    buffer_printf(text, "box (0,0) (%g,%g)\n", side, side);
    add_gas(text, 0, side, size, 1);
    add_gas(text, 0, side, size, 0.01);
}
