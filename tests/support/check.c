#include "support/check.h"

#include "physics/world/validate.h"
#include "scene/expressions/parser.h"
#include "scene/run/run.h"
#include "scene/run/search.h"

static Model current;

void check_near(double got, double wanted, double tolerance, const char *what, const char *file,
                int line)
{
    if (fabs(got - wanted) <= tolerance)
        return;
    print_error("%s is %.17g, not %.17g within %g\n", what, got, wanted, tolerance);
    _fail(file, line);
}

void check_at_most(double got, double most, const char *what, const char *file, int line)
{
    if (got <= most)
        return;
    print_error("%s is %.17g, more than %.17g\n", what, got, most);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == wanted)
        return;
    fprintf(stderr, "'%s' is %s:\n%s\n", part, wanted ? "missing from" : "in", text);
    _fail(file, line);
}

Model *open_scene(const char *text, const char *overrides)
{
    Report report = {.count = 0};
    model_free(&current);
    if (!model_load_text(text, overrides, &current, &report))
        fail_msg("line %u: %s", report_headline(&report)->line, report_headline(&report)->text);
    return &current;
}

static CaromStatus advance_within(double time, uint64_t budget)
{
    CaromStatus status = CAROM_PENDING;
    for (size_t made = SIZE_MAX;
         status == CAROM_PENDING && made != current.changes_made + current.responses_made;) {
        made = current.changes_made + current.responses_made;
        status = model_advance(&current, time, budget);
    }
    return status;
}

void advance_to(double time)
{
    const uint64_t hung = 4000000000U;
    assert_int_equal(advance_within(time, hung), CAROM_OK);
    const char *fault = world_validate(current.world);
    if (fault)
        fail_msg("%s", fault);
}

double advance_until(const char *condition)
{
    Condition sought;
    Report report = {.count = 0};
    Search search;
    if (!typed_condition(condition, &current.script->final_scene, &sought, &report))
        fail_msg("%s", report_headline(&report)->text);
    assert_true(search_begin(&search, &current, &sought, model_time(&current) + 1000));
    assert_int_equal(search_work(&search, CAROM_UNLIMITED), SEARCH_FOUND);
    const double time = model_time(&search.model);
    search_free(&search);
    advance_to(time);
    return time;
}

Model *play(const char *text, double until)
{
    open_scene(text, "");
    advance_to(until);
    return &current;
}

Vec position(size_t ball)
{
    return model_ball(&current, ball - 1).position;
}

Vec velocity(size_t ball)
{
    return model_ball(&current, ball - 1).velocity;
}

CaromTotals totals(void)
{
    return model_totals(&current);
}

double measure(const char *text)
{
    Expression expression;
    Report report = {.count = 0};
    if (!typed_expression(text, &current.script->final_scene, &expression, &report))
        fail_msg("%s", report_headline(&report)->text);
    return expression_evaluate(&expression, &current).value;
}

const char *errors_in(const char *text, const char *overrides)
{
    static Buffer errors;
    Model model;
    Report report = {.count = 0};
    buffer_clear(&errors);
    model_load_text(text, overrides, &model, &report);
    model_free(&model);
    report_write(&report, "it", &errors);
    return buffer_text(&errors);
}

double books(void)
{
    return totals().kinetic + totals().potential + totals().lost;
}

double fastest(void)
{
    double most = 0;
    for (size_t ball = 1; ball <= current.scene.ball_count; ball++)
        most = greater(most, carom_length(velocity(ball)));
    return most;
}

uint64_t state_hash(const CaromWorld *world)
{
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a, a word at a time */
    for (size_t i = 0; i < carom_world_ball_count(world); i++) {
        const CaromBall ball = carom_world_ball(world, i);
        /* Adding zero turns -0 into 0. */
        const double values[] = {ball.position.x + 0, ball.position.y + 0, ball.velocity.x + 0,
                                 ball.velocity.y + 0};
        for (size_t v = 0; v < COUNT_OF(values); v++) {
            uint64_t bits = 0;
            memcpy(&bits, &values[v], sizeof bits);
            hash = (hash ^ bits ^ bits >> 32) * 0x100000001b3U;
        }
    }
    return hash;
}

void read_file(const char *path, Buffer *text)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    char chunk[4096];
    for (size_t count = 0; (count = fread(chunk, 1, sizeof chunk, file)) > 0;)
        buffer_add_bytes(text, chunk, count);
    fclose(file);
}
