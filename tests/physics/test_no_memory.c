/* Fails the library's Nth allocation, for every N, while a world is built, started, changed, cloned
 * and advanced. The linker sends the allocation functions here. */
#include "support/check.h"

#include <carom/carom.h>

static long until_failure; /* 0 when none is to fail */
static long live;
static bool has_failed, has_retried, is_started;

static bool fails_now(void)
{
    const bool fails = until_failure > 0 && --until_failure == 0;
    has_failed |= fails;
    return fails;
}

static void *counted(void *memory)
{
    live += memory != NULL;
    return memory;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's own names */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_aligned_alloc(size_t unit, size_t size),
    *__wrap_aligned_alloc(size_t unit, size_t size);
void *__real_realloc(void *memory, size_t size), *__wrap_realloc(void *memory, size_t size);
void __real_free(void *memory), __wrap_free(void *memory);

void *__wrap_malloc(size_t size)
{
    return fails_now() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails_now() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_aligned_alloc(size_t unit, size_t size)
{
    return fails_now() ? NULL : counted(__real_aligned_alloc(unit, size));
}

void *__wrap_realloc(void *memory, size_t size)
{
    if (fails_now())
        return NULL;
    return memory ? __real_realloc(memory, size) : counted(__real_realloc(memory, size));
}

void __wrap_free(void *memory)
{
    live -= memory != NULL;
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static CaromWorld *world;
static CaromStatus status;

/* Nothing more is called after the first failure. But a world that has not been started can go on,
 * so what is added to that is tried again. */
#define CALL(call) (status = status == CAROM_OK ? (call) : status)
#define ADD(call) (CALL(call), is_retried() ? CALL(call) : status)

static bool is_retried(void)
{
    if (status != CAROM_NO_MEMORY || !world || is_started)
        return false;
    status = CAROM_OK;
    return has_retried = true;
}

static void start(void)
{
    is_started = true;
    CALL(carom_world_start(world));
}

/* A player may draw one more frame before it gives up. */
static void read_all(void)
{
    CaromForce forces[8];
    for (size_t i = 0; world && i < carom_world_ball_count(world); i++) {
        (void)carom_world_ball(world, i);
        (void)carom_world_forces(world, i, forces, COUNT_OF(forces));
        (void)carom_world_link(world, i);
        (void)carom_world_totals(world);
    }
}

static void begin(double attraction)
{
    CaromWorldDef def = carom_world_def();
    def.gravity = (Vec){0, -10};
    def.attraction = attraction;
    const CaromWallDef wall = carom_wall_def();
    is_started = false;
    status = carom_world_create(&def, &world);
    ADD(carom_world_add_box(world, (Vec){0, 0}, (Vec){4, 6}, &wall));
    ADD(carom_world_add_peg(world, (Vec){3, 4}, 0.2, &wall));
}

static void add_ball(double x, double y, double radius, double mass)
{
    const CaromBallDef def = {
        {x, y}, .radius = radius, .mass = mass, .restitution = 0.2, .friction = 0.1};
    ADD(carom_world_add_ball(world, &def));
}

static void add_fill(Vec corner, Vec opposite, size_t count)
{
    const CaromFillDef def = {{.radius = 0.1, .mass = 1, .restitution = 0.2},
                              corner,
                              opposite,
                              count,
                              .temperature = 1e22,
                              .inside = (size_t[]){0, 1, 2, 3},
                              .inside_count = 4};
    ADD(carom_world_add_fill(world, &def));
}

static CaromAnchor ball(size_t index)
{
    return (CaromAnchor){CAROM_AT_BALL, .index = index};
}

static CaromAnchor point(double x, double y)
{
    return (CaromAnchor){CAROM_AT_POINT, .point = {x, y}};
}

static void add_link(CaromLinkKind kind, double mass, size_t count, const CaromAnchor *anchors)
{
    CaromLinkDef def = carom_link_def(kind);
    def.anchors = anchors;
    def.anchor_count = count;
    def.stiffness = kind == CAROM_SPRING;
    def.mass = mass;
    ADD(carom_world_add_link(world, &def));
}

static void add_mover(CaromMoverDef def, Vec start, Vec end)
{
    CaromWallDef wall = carom_wall_def();
    size_t index = 0;
    ADD(carom_world_insert_mover(world, &def, &index));
    wall.mover = (uint32_t)index + 1;
    ADD(carom_world_add_wall(world, (Vec[]){start, end}, 2, &wall));
}

static void go_on_in_a_clone(double until)
{
    CaromWorld *copy = NULL;
    CALL(carom_world_clone(world, &copy));
    carom_world_destroy(world);
    world = copy;
    CALL(carom_world_advance(world, until, CAROM_UNLIMITED));
}

static void run_heap(void)
{
    begin(0);
    add_ball(1, 0.503, 0.5, 1);
    add_ball(1, 1.5, 0.5, 1);
    add_ball(3, 1.2, 0.9, 1);
    add_fill((Vec){0, 2}, (Vec){2, 4}, 12);
    start();
    go_on_in_a_clone(0.3);
    add_ball(3, 5.5, 0.1, 2);
    add_fill((Vec){0, 4}, (Vec){2, 6}, 4);
    CALL(carom_world_set_peg(world, 0, (Vec){3, 4.5}, 0.1));
    CALL(carom_world_set_temperature(world, (size_t[]){3, 4}, 2, 1e22));
    go_on_in_a_clone(0.8);
    CALL(carom_world_remove_ball(world, 3));
    CALL(carom_world_set_gravity(world, (Vec){1, -10}));
    CALL(carom_world_set_position(world, 4, (Vec){1, 5.5}));
    CALL(carom_world_remove_peg(world, 0));
    go_on_in_a_clone(1);
}

static void run_mechanism(void)
{
    const CaromWallDef wall = carom_wall_def();
    begin(0.1);
    ADD(carom_world_set_peg_mass(world, 0, 1));
    ADD(carom_world_add_arc(world, (Vec){1, 0.5}, 0.4, (Vec){-1, 0}, (Vec){1, 0}, &wall));
    add_mover((CaromMoverDef){.mass = 1}, (Vec){0, 5}, (Vec){4, 5});
    add_mover((CaromMoverDef){{1, 0}, .mass = INFINITY}, (Vec){3.5, 1}, (Vec){3.5, 3});
    add_ball(1, 1, 0.2, 1);
    add_ball(1, 2, 0.2, 1);
    add_ball(3.75, 2, 0.2, 1);
    add_ball(2, 3, 0.2, 1);
    ADD(carom_world_set_forces(world, 0, 1, &(CaromForcesDef){.sticky = true, .drag = 1}));
    ADD(carom_world_set_forces(world, 1, 1, &(CaromForcesDef){.resistance = 11}));
    add_link(CAROM_STRING, 0, 4, (CaromAnchor[]){ball(3), point(2, 4), point(1, 4), ball(1)});
    add_link(CAROM_SPRING, 0, 2, (CaromAnchor[]){ball(0), point(2, 1)});
    start();
    go_on_in_a_clone(0.5);
    add_link(CAROM_ROD, 0, 2, (CaromAnchor[]){ball(3), point(0, 3)});
    go_on_in_a_clone(0.7);
    CALL(carom_world_remove_mover(world, 0));
    CALL(carom_world_remove_link(world, 0));
    go_on_in_a_clone(1);
}

static void run_lever(void)
{
    static const CaromTerm PULL[] = {{CAROM_OP_X, .ball = 1}, {.operation = CAROM_OP_TIME}};
    CaromForcesDef forces = {.charge = 1e-9};
    const CaromFieldDef field = {(Vec[]){{0, 0}, {4, 0}, {2, 6}}, 3, .magnetic = 1e9};
    begin(0);
    add_ball(1, 2, 0, 1);
    add_ball(3, 2, 0.1, 0);
    add_ball(3, 1, 0.1, 1);
    add_link(CAROM_ROD, 1, 3, (CaromAnchor[]){ball(0), point(2, 2), ball(1)});
    add_link(CAROM_STRING, 0, 2, (CaromAnchor[]){ball(1), ball(2)});
    start();
    go_on_in_a_clone(0.1);
    CALL(carom_world_insert_formula(world, PULL, COUNT_OF(PULL), &forces.force_formula));
    CALL(carom_world_set_forces(world, 2, 1, &forces));
    CALL(carom_world_insert_field(world, &field, NULL));
    CALL(carom_world_apply_impulse(world, 1, (Vec){0, 0.1}));
    add_ball(1, 5, 0, 1);
    add_link(CAROM_ROD, 2, 2, (CaromAnchor[]){ball(3), point(0.5, 5)});
    CALL(carom_world_set_link(world, 0, &(CaromLinkDef){.length = -1}));
    go_on_in_a_clone(0.5);
}

static void assert_right_answer_or_no_memory(void (*run)(void))
{
    run();
    assert_int_equal(status, CAROM_OK);
    const uint64_t wanted = state_hash(world);
    carom_world_destroy(world);
    const long baseline = live;
    long n = 0;
    do {
        has_failed = has_retried = false;
        until_failure = ++n;
        run();
        until_failure = 0;
        assert_int_equal(status, has_failed && !has_retried ? CAROM_NO_MEMORY : CAROM_OK);
        read_all();
        assert_true(status != CAROM_OK || state_hash(world) == wanted);
        carom_world_destroy(world);
        assert_int_equal(live, baseline);
    } while (has_failed);
    assert_true(n > 30);
}

TEST(a_heap_gives_the_right_answer_or_no_memory)
{
    assert_right_answer_or_no_memory(run_heap);
}

TEST(a_mechanism_gives_the_right_answer_or_no_memory)
{
    assert_right_answer_or_no_memory(run_mechanism);
}

TEST(a_lever_gives_the_right_answer_or_no_memory)
{
    assert_right_answer_or_no_memory(run_lever);
}
