/* The columns that --measure asks for. */
#include "base/number.h"
#include "cli/commands.h"
#include "scene/expressions/expression.h"
#include "scene/expressions/parser.h"
#include "scene/run/run.h"

static bool is_number(const char *text, const Scene *scene)
{
    return typed_expression(text, scene, &(Expression){.count = 0}, &(Report){.count = 0});
}

/* Like A.velocity.x, or (A.velocity - B.velocity).x in km/h. NULL unless the text is a point. */
static char *component_of(const char *text, char axis, const Scene *scene)
{
    Report report = {.count = 0};
    Cursor cursor = cursor_on(text, scene, &report);
    Purpose purpose = FOR_A_MEASURE;
    Expression parts[2];
    const char *start = cursor_skip_spaces(&cursor).spot.at;
    purpose.is_point = true;
    if (is_number(text, scene) || !parse_parts(&cursor, purpose, parts))
        return NULL;
    const Span point = span_trimmed(start, cursor.spot.at);
    const char *rest = point.start + point.length;
    Buffer component = {0};
    buffer_printf(&component, "%.*s.%c%s", (int)point.length, point.start, axis, rest);
    if (!is_number(component.bytes, scene)) {
        buffer_clear(&component);
        buffer_printf(&component, "(%.*s).%c%s", (int)point.length, point.start, axis, rest);
    }
    return component.bytes;
}

void measures_split_points(const Scene *scene)
{
    Argument typed = options.measure;
    options.measure = (Argument){typed.name, .given = typed.given};
    for (size_t i = 0; i < typed.values.count; i++) {
        const char *text = typed.values.items[i];
        const char *x = component_of(text, 'x', scene);
        ARRAY_PUSH(options.measure.values, x ? x : text);
        if (x)
            ARRAY_PUSH(options.measure.values, component_of(text, 'y', scene));
    }
    ARRAY_FREE(typed.values);
}

Expression *measures_read(const Model *model)
{
    Expression *measures = xcalloc(options.measure.values.count, sizeof *measures);
    Report report = {.count = 0};
    for (size_t i = 0; i < options.measure.values.count; i++)
        typed_expression(options.measure.values.items[i], &model->script->final_scene, &measures[i],
                         &report);
    require_no_errors(&report, options.measure.name);
    return measures;
}

/* --- Jumps --- */

double measures_just_before(const Model *model, double time)
{
    /* As a share of the run. It is well outside the nine digits to which a moment is found. */
    static const double MOMENT = 1e-7;
    return greater(model_time(model), time - MOMENT * (time - model->script->start.settings.time));
}

/* What the user expects things to jump at. */
static uint64_t impacts_and_changes(const Model *model)
{
    return carom_world_impact_count(model->world) + model->changes_made + model->responses_made;
}

/* Whether the condition is about this measure, or the measure has before() or counts cycles. */
static bool is_meant_to_jump(const char *text, const Expression *measure, const Script *script)
{
    for (const Term *term = measure->terms; term < measure->terms + measure->count; term++)
        if (term->kind == TERM_READOUT &&
            script->symbols.readouts.items[term->index].summary >= READOUT_PERIOD)
            return true;
    return strstr(options.when.given, text);
}

/* A value that should be zero has no size of its own to judge its rounding by. So it is judged by 1
 * in SI units, or by the balls' mass if that is less, as the forces on particles are tiny too. */
static double least_scale(const Model *model)
{
    return lesser(sums_over(model, balls_of(model, THE_SCENE), false).mass, 1);
}

/* The first two values give the smooth trend. The third, from the last instant before the row, must
 * still be on it, or else the change was only quick, as it is round a smooth corner. */
static void warn_of_jump(const Model *model, const char *text, const Evaluation values[static 4])
{
    static const double ABRUPT = 1000;
    static const double ROUNDING = 1e-9;
    const double drift = values[1].value - values[0].value;
    const double scale = greater(greater(values[1].scale, values[3].scale), least_scale(model));
    const double noise = ABRUPT * fabs(drift) + ROUNDING * scale;
    const double before = zero_if_below(values[1].value + drift, fabs(drift));
    if (fabs(values[2].value - before) <= noise && fabs(values[3].value - before) > noise)
        complain(
            "warning: %s jumps from %s to %s at the moment when the run stops. The row has the "
            "second value, and before() gives the first.",
            text, number_brief(before, 4).text, number_brief(values[3].value, 4).text);
}

void measures_warn_of_jumps(const Model *model, const Expression *measures, double time)
{
    const size_t count = options.measure.values.count;
    const double first = measures_just_before(model, time);
    const double times[] = {first, (first + time) / 2, time - SAME_TIME * fabs(time), time};
    if (!(times[1] < times[2]) || model->scene.settings.integrator != CAROM_EXACT)
        return;
    Model copy;
    need_memory(model_clone(model, &copy));
    Evaluation(*values)[COUNT_OF(times)] = xcalloc(count, sizeof *values);
    uint64_t expected = 0;
    bool is_quiet = true;
    for (size_t k = 0; k < COUNT_OF(times) && is_quiet; k++) {
        is_quiet = model_advance(&copy, times[k], CAROM_UNLIMITED) == CAROM_OK &&
                   (k == 0 || impacts_and_changes(&copy) == expected);
        expected = impacts_and_changes(&copy);
        for (size_t i = 0; i < count; i++)
            values[i][k] = expression_evaluate(&measures[i], &copy);
    }
    for (size_t i = 0; i < count && is_quiet; i++)
        if (!is_meant_to_jump(options.measure.values.items[i], &measures[i], model->script))
            warn_of_jump(model, options.measure.values.items[i], values[i]);
    free(values);
    model_free(&copy);
}
