#include "scene/files/load.h"

#include "base/number.h"
#include "scene/statements/read.h"
#include "scene/text/decode.h"

/* A file's text is held while its world is built, so that an overlap's error can quote the line.
 * Past this size in bytes, only this many characters of each line are. */
enum { LARGEST_HELD_WHOLE = 16 << 20, HELD_OF_A_LINE = 16 };

static void abridge_lines(Script *script)
{
    static const char CUT[] = "...\n";
    Cursor cursor = cursor_on(script->text.bytes, NULL, NULL);
    char *out = script->text.bytes;
    for (const char *line = out; *line != '\0'; cursor.spot.at = line) {
        cursor_skip_spaces(&cursor);
        for (size_t i = 0; i < HELD_OF_A_LINE; i++)
            cursor_step(&cursor);
        const size_t rest = strcspn(cursor.spot.at, "\n") + 1;
        const size_t held = (size_t)(cursor.spot.at - line);
        const size_t ending = rest < strlen(CUT) ? rest : strlen(CUT);
        memmove(out, line, held);
        memmove(out + held, ending < rest ? CUT : cursor.spot.at, ending);
        out += held + ending;
        line += held + rest;
    }
    buffer_shorten(&script->text, (size_t)(out - script->text.bytes));
}

/* Where an object was made, like "line 3". */
static Line origin_of(Label label)
{
    return line_of(label.line == 0              ? "the unit box"
                   : label.line < OVERRIDE_LINE ? "line %u"
                                                : "--set %u",
                   label.line % OVERRIDE_LINE);
}

static void report_problem(Report *report, const Scene *scene, const CaromProblem *problem)
{
    static const char *const OVERLAPS[] = {
        [CAROM_BALL] = "the ball of %s overlaps the ball of %s by %s m; move them apart, or add "
                       "'overlap allow'",
        [CAROM_WALL] = "the ball of %s overlaps the wall of %s by %s m; move them apart, or add "
                       "'overlap allow'",
        [CAROM_PEG] = "the ball of %s overlaps the peg of %s by %s m; move them apart, or add "
                      "'overlap allow'",
    };
    const SceneBall *ball = scene_ball(scene, problem->ball);
    const Spot spot = spot_of_line(ball->label.line);
    if (problem->status == CAROM_NO_ROOM)
        report_error(report, spot,
                     "%.0f balls of radius %s do not fit in the clear part of this rectangle; "
                     "lower n or r, or make it larger",
                     scene->fills.items[ball->fill - 1].count, number_exact(ball->def.radius).text);
    else if (!scene->settings.allow_overlap)
        report_error(report, spot, OVERLAPS[problem->other_kind], origin_of(ball->label).text,
                     origin_of(scene_label(scene, problem->other_kind, problem->other)).text,
                     number_brief(problem->depth, 3).text);
}

/* Particle files allow overlaps without saying so, and so get a warning for the first. */
static void warn_of_overlaps(Report *report, const Scene *scene)
{
    Scene strict = *scene;
    strict.settings.allow_overlap = false;
    CaromWorld *world = NULL;
    const CaromProblem *problem = NULL;
    if (scene_build(&strict, &world) == CAROM_OVERLAP && carom_world_problems(world, &problem) > 0)
        report_warning(report, spot_of_line(scene_ball(scene, problem->ball)->label.line),
                       "this particle overlaps %s at the start, and others may too; such pairs "
                       "ignore each other until they part",
                       origin_of(scene_label(scene, problem->other_kind, problem->other)).text);
    carom_world_destroy(world);
}

/* A double has 16 digits, so a ball that is tiny beside its distance from the origin is lost in
 * rounding. */
static void warn_of_tiny_balls(Report *report, const Model *model)
{
    for (size_t i = 0; i < model->scene.ball_count; i++) {
        const CaromBall ball = carom_world_ball(model->world, i);
        if (ball.radius > 0 && ball.radius < 1e-13 * manhattan_length(ball.position)) {
            report_warning(report, spot_of_line(scene_ball(&model->scene, i)->label.line),
                           "this ball is too small for its distance from (0, 0), and may pass "
                           "through things; keep r above 1e-13 of that");
            return;
        }
    }
}

static void build(Report *report, Model *model)
{
    if (model->scene.from_particles && model->scene.settings.allow_overlap)
        warn_of_overlaps(report, &model->scene);
    const CaromStatus status = scene_build(&model->scene, &model->world);
    if ((status == CAROM_OVERLAP && !model->scene.settings.allow_overlap) ||
        status == CAROM_NO_ROOM) {
        const CaromProblem *problems = NULL;
        const size_t count = carom_world_problems(model->world, &problems);
        for (size_t i = 0; i < count; i++)
            report_problem(report, &model->scene, &problems[i]);
    } else if (report->errors > 0) {
        return; /* a line with an error made no object, so any other complaint might be false */
    } else if (status != CAROM_OK) {
        report_refusal(&model->scene, model->world, status, (Spot){0}, report);
    } else {
        warn_of_tiny_balls(report, model);
        const Statement *unsound = model_resume(model);
        if (unsound)
            report_error(
                report, unsound->spot,
                "these are not the numbers that were saved; delete this line to start afresh");
    }
}

static bool decode(Buffer *bytes, const char *overrides, Script *script, Report *report)
{
    const Spot start = {.line = 1};
    if (bytes->length > SCENE_MOST_BYTES)
        return report_error(report, start, "this is past the limit of 256 MiB for a scene");
    const DecodeResult result = decode_text(bytes, &script->text);
    if (result == DECODE_BINARY)
        return report_error(report, start,
                            "this is a binary file; a scene is plain text, so save it as that");
    if (result == DECODE_GUESSED)
        report_warning(report, start,
                       "this is not UTF-8, and is read as Windows-1252; if its letters come out "
                       "wrong, choose the encoding UTF-8 under Save As in your editor, or convert "
                       "it, as in: iconv -f GBK -t UTF-8 old.scene >new.scene");
    script->has_mark = strncmp(buffer_text(bytes), "\uFEFF", strlen("\uFEFF")) == 0;
    script->has_returns = strstr(buffer_text(bytes), "\r\n") != NULL;
    buffer_clear(bytes);
    buffer_add(bytes, overrides);
    decode_text(bytes, &script->overrides);
    return report->errors == 0;
}

static size_t count_separators(const char *line, const char **next)
{
    const size_t length = strcspn(line, "\n");
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += line[i] == ',' || line[i] == ';' || line[i] == '\t';
    *next = line + length + (line[length] != '\0');
    return strcspn(line, "(=\n") < length ? 0 : count;
}

/* For a file whose first line is an error: one complaint will do if it is data of another kind. */
static bool is_other_format(Script *script, Report *report)
{
    Cursor cursor = cursor_on(buffer_text(&script->text), NULL, report);
    while (cursor_at_end(&cursor) && cursor_next_line(&cursor))
        continue;
    const Finding *first = report_headline(report);
    const char *next = NULL;
    const size_t separators = count_separators(cursor.spot.at, &next);
    const bool is_json = cursor_peek(&cursor) == '{' || cursor_peek(&cursor) == '[';
    const bool is_table =
        separators > 0 && (*next ? count_separators(next, &next) == separators : separators > 1);
    if (first->in_override || first->line != cursor.spot.line || (!is_json && !is_table))
        return false;
    /* A heading may be a keyword, such as time, but then a separator follows at once. */
    Cursor words = cursor;
    if (keyword_read(&words).type != KEYWORD_UNKNOWN && *words.spot.at == ' ')
        return false;
    *report = (Report){.count = 0};
    report_error(report, (Spot){.line = cursor.spot.line},
                 is_json ? "this looks like JSON, which is no scene; carom-scene(5) describes those"
                         : "this looks like a table in CSV, which is no scene; carom-scene(5) "
                           "describes those");
    return true;
}

static void read_and_build(Report *report, Model *model)
{
    Script *script = model->script;
    if (script->text.length == 1 && script->overrides.length == 1)
        report_warning(report, (Spot){.line = 1}, "this file is empty");
    script_read(script, report);
    if (report->errors > 0 && is_other_format(script, report))
        return;
    const bool is_too_large = script->text.length > LARGEST_HELD_WHOLE;
    if (is_too_large)
        abridge_lines(script);
    /* What could be read is still checked for overlaps, so that all errors come at once. */
    if (report->errors < REPORT_MOST_ERRORS) {
        model->scene = scene_share(&script->start);
        build(report, model);
    }
    report_quote_lines(report, buffer_text(&script->text), buffer_text(&script->overrides));
    if (is_too_large || script->start.from_particles)
        buffer_free(&script->text);
}

bool model_load(Buffer *bytes, const char *overrides, Model *model, Report *report)
{
    *model = (Model){.script = script_create()};
    const bool decoded = decode(bytes, overrides, model->script, report);
    buffer_free(bytes);
    if (decoded)
        read_and_build(report, model);
    if (report->errors > 0)
        model_free(model);
    return report->errors == 0;
}

bool model_load_text(const char *text, const char *overrides, Model *model, Report *report)
{
    Buffer bytes = {0};
    buffer_add(&bytes, text);
    return model_load(&bytes, overrides, model, report);
}
