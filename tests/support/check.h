/* What nearly every test needs: cmocka, checks on doubles, and scenes from text. */
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include "base/unicode.h"
#include "scene/files/load.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

/* A test puts itself on the list that support/main.c runs. */
#define TEST_BETWEEN(name, setup, teardown)                                                        \
    static void name(void **state);                                                                \
    __attribute__((constructor)) static void list_##name(void)                                     \
    {                                                                                              \
        list_test((struct CMUnitTest)cmocka_unit_test_setup_teardown(name, setup, teardown));      \
    }                                                                                              \
    static void name(void **state)
#define TEST(name) TEST_BETWEEN(name, NULL, NULL)

void list_test(struct CMUnitTest test);

/* Unlike cmocka's own, these keep all of a double, and fail on NaN. */
#define assert_near(got, wanted, tolerance)                                                        \
    check_near(got, wanted, tolerance, #got, __FILE__, __LINE__)
#define assert_at_most(got, most) check_at_most(got, most, #got, __FILE__, __LINE__)
#define assert_vec(got, wanted_x, wanted_y, tolerance)                                             \
    (assert_near((got).x, wanted_x, tolerance), assert_near((got).y, wanted_y, tolerance))
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)

void check_near(double got, double wanted, double tolerance, const char *what, const char *file,
                int line);
void check_at_most(double got, double most, const char *what, const char *file, int line);
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

/* Most tests need one model at a time. These keep it, and free the one before. */

/* Fails the test if the scene has errors. */
Model *open_scene(const char *text, const char *overrides);
/* Opens a scene and advances it. */
Model *play(const char *text, double until);
void advance_to(double time);
/* To where a condition such as A.vy = 0 next comes true. Returns that time. */
double advance_until(const char *condition);
/* Balls are numbered from 1 here, as in a scene file. */
Vec position(size_t ball);
Vec velocity(size_t ball);
CaromTotals totals(void);
/* An expression such as A.speed. */
double measure(const char *text);
/* What loading reports, for a file named "it". */
const char *errors_in(const char *text, const char *overrides);
/* Kinetic plus potential plus lost. */
double books(void);
double fastest(void);

/* Of every bit of every ball's position and velocity. */
uint64_t state_hash(const CaromWorld *world);

/* Appends a whole file, or fails the test. */
void read_file(const char *path, Buffer *text);

#endif
