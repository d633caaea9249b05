/* In a pile, what is lost and the pushes between balls are worked out as remainders, so they add up
 * even if a force is wrong. These checks go by momentum instead: the balls' pushes on each other
 * must cancel, and leave only the forces from outside, whose impulses are known. */
#include "base/random.h"
#include "physics/world/world.h"
#include "support/check.h"
#include "support/seeds.h"

/* Momentum is exact only at the end of a step. Within one it may be off by half of what gravity
 * gives in that time, which for these balls is this many m/s. */
#define A_STEP 0.02

typedef struct {
    const Model *model;
    double mass;
} Heap;

/* A few dozen balls of two kinds, some of them tied in pairs, that fall together. */
static Heap drop_heap(uint64_t seed, const char *surroundings, const char *for_each_kilogram)
{
    Random random = {seed};
    Buffer text = {0};
    buffer_printf(&text, "seed %.0f\nrestitution %.1f\n%s\n", (double)seed,
                  random_between(&random, 0, 0.5), surroundings);
    const int counts[] = {20 + (int)(random_bits(&random) % 20), 10};
    for (int mass = 1; mass <= 2; mass++)
        buffer_printf(&text, "fill (0,0) (2,3) r=0.1%d n=%d m=%d v=(3,0) %s*%d\n", 3 * mass - 3,
                      counts[mass - 1], mass, for_each_kilogram, mass);
    buffer_printf(&text, "ball at=(0.5,3.2) r=0.1 v=(3,0) name=A %s\n", for_each_kilogram);
    buffer_printf(&text, "ball at=(0.9,3.2) r=0.1 v=(3,0) name=B %s\n", for_each_kilogram);
    buffer_add(&text, seed % 2 ? "rod A B" : "spring A B k=50 damping=1");
    const Heap heap = {open_scene(buffer_text(&text), ""), counts[0] + 2 * counts[1] + 2};
    buffer_free(&text);
    return heap;
}

/* A landing's impulse on a wall is booked evenly over its step, and is whole only at its end. */
static double advance_to_end_of_step(const Model *model, double time)
{
    const Space *space = &model->world->space;
    for (;;) {
        advance_to(time);
        const Pile *largest = NULL;
        for (size_t i = 0; i < space->piles.count; i++)
            if (space->piles.items[i].members.count > (largest ? largest->members.count : 0))
                largest = &space->piles.items[i];
        if (!largest || largest->next_step - time < 1e-9)
            return time;
        time = largest->next_step - 1e-10;
    }
}

TEST(smooth_walls_and_weight_account_for_the_momentum)
{
    const Seeds seeds = seeds_to_try(20);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        const Heap heap =
            drop_heap(seed, "gravity (1,-10)\nfriction 0.3\nbox (0,0) (2,4) friction=0", "drag=0");
        for (int quarter = 1; quarter <= 6; quarter++) {
            const double time = advance_to_end_of_step(heap.model, quarter / 4.0);
            double walls[4]; /* bottom, right, top and left */
            carom_world_impulses(heap.model->world, CAROM_WALL, walls);
            assert_vec(totals().momentum, heap.mass * (3 + time) + walls[3] - walls[1],
                       -heap.mass * 10 * time + walls[0] - walls[2], A_STEP * heap.mass);
        }
    }
}

TEST(a_heap_glides_down_a_smooth_slope_as_one_ball_would)
{
    const Seeds seeds = seeds_to_try(6);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        const Heap heap = drop_heap(
            seed, "gravity (2,-10)\nfriction 0.8\nwall (-99,0) (99,0) friction=0", "drag=0");
        advance_to(2);
        assert_near(totals().momentum.x / heap.mass, 3 + 2 * 2, A_STEP);
    }
}

TEST(a_rough_floor_takes_its_share_of_the_normal_impulse)
{
    const Seeds seeds = seeds_to_try(6);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        const Heap heap = drop_heap(
            seed, "gravity (20,-10)\nfriction 0.8\nwall (-99,0) (99,0) friction=0.1", "drag=0");
        advance_to(2);
        assert_near(totals().momentum.x, heap.mass * (3 + 20 * 2) - 0.1 * totals().wall_impulse,
                    A_STEP * heap.mass);
    }
}

TEST(drag_slows_a_heap_exponentially)
{
    const Seeds seeds = seeds_to_try(6);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        const Heap heap = drop_heap(
            seed, "gravity (0,-10)\nfriction 0.8\nwall (-99,0) (99,0) friction=0", "drag=0.5");
        advance_to(2);
        assert_near(totals().momentum.x / heap.mass, 3 * exp(-1), A_STEP);
    }
}
