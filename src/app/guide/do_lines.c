#include "app/guide/do_lines.h"

#include "scene/run/changes.h"
#include "scene/statements/statement.h"

#include "scene/statements/vocabulary.h"
#include <string.h>

/* A scene may come from anyone, so its `do` lines may not open or save files, quit, change the step
 * or run the class's polls. */
static bool is_barred(const Action *action)
{
    static const char *const BARRED[] = {
        "next-step",    "previous-step", "lessons",      "find",   "command",
        "quit",         "new-scene",     "save",         "reopen", "answer",
        "show-answers", "ask-again",     "save-answers", "blank"};
    for (size_t i = 0; i < COUNT_OF(BARRED); i++)
        if (strcmp(action->name, BARRED[i]) == 0)
            return true;
    return false;
}

static bool read_action_or_statement(Cursor start, DoLine *do_line)
{
    Cursor cursor = start;
    do_line->action = action_named(cursor_word(&cursor).text);
    do_line->kind = do_line->action ? DO_ACTION : DO_STATEMENT;
    do_line->text = cursor_rest(do_line->action ? cursor : start);
    cursor = start;
    const Keyword keyword = keyword_read(&cursor);
    if (do_line->action ? is_barred(do_line->action) : keyword_is_cue(keyword))
        report_error(start.report, start.spot, "a step cannot do %s", cursor_quote(&start).text);
    else if (!do_line->action && keyword.type == KEYWORD_UNKNOWN)
        report_error(
            start.report, start.spot,
            "%s is not an action or a statement; try show, hide, select, go to, play until or let",
            cursor_quote(&start).text);
    else if (strlen(do_line->text.text) >= EDIT_MOST_TEXT)
        report_error(start.report, start.spot, "this passes the limit of %d bytes for an action",
                     EDIT_MOST_TEXT);
    else
        return true;
    return false;
}

bool do_line_read(Cursor cursor, DoLine *do_line)
{
    static const struct {
        const char *words[2];
        DoLineKind kind;
    } PHRASES[] = {{{"show"}, DO_SHOW},
                   {{"hide"}, DO_HIDE},
                   {{"go", "to"}, DO_GO_TO},
                   {{"play", "until"}, DO_PLAY_UNTIL},
                   {{"play"}, DO_PLAY}};
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        Cursor rest = cursor;
        if (strcmp(cursor_word(&rest).text, PHRASES[i].words[0]) != 0 ||
            (PHRASES[i].words[1] && !cursor_accept_word(&rest, PHRASES[i].words[1])))
            continue;
        *do_line = (DoLine){.kind = PHRASES[i].kind};
        if (do_line->kind == DO_PLAY)
            return cursor_expect_end(&rest);
        return PHRASES[i].words[1] ? parse_moment(&rest, &do_line->moment)
                                   : value_read_shows(&rest, &do_line->shows);
    }
    *do_line = (DoLine){.kind = DO_STATEMENT};
    return read_action_or_statement(cursor, do_line);
}

static void check_braces(Cursor cursor)
{
    for (; cursor_peek(&cursor) != '\0'; cursor_step(&cursor)) {
        Report trial = {.count = 0};
        Cursor inside = {cursor.spot, &trial, .scene = cursor.scene};
        Expression expression;
        if (cursor_peek(&cursor) == '{' && !parse_braces(&inside, &expression))
            report_warning(cursor.report, cursor.spot, "these braces will be shown as typed: %s",
                           report_headline(&trial)->text);
    }
}

/* Whether an edit has room shows only when it is made. This checks its wording, and learns any name
 * that it gives. */
static void check_statement(const Script *script, Cursor cursor, Scene *scene)
{
    Report ignored = {.count = 0};
    PlacementList seats = {0};
    cursor.report =
        script->changes.count > 0 ? &ignored : cursor.report; /* those alter what is there */
    cursor.is_timed = true;
    const Keyword keyword = keyword_read(&cursor);
    statement_apply(keyword, &cursor, scene, &seats);
    ARRAY_FREE(seats);
}

static void check_action(const Script *script, size_t cue, Scene *scene, Report *report)
{
    DoLine do_line;
    if (do_line_read(script_cue(script, cue, scene, report), &do_line) &&
        do_line.kind == DO_STATEMENT)
        check_statement(script, script_cue(script, cue, scene, report), scene);
}

static void check_line(CueKind kind, Cursor cursor)
{
    if (kind == CUE_GUESS ? parse_expression(&cursor, &(Expression){.count = 0})
                          : kind == CUE_GOAL && parse_condition(&cursor, &(Condition){.count = 0}))
        cursor_expect_end(&cursor);
    else if (kind != CUE_DO && kind != CUE_GUESS && kind != CUE_GOAL)
        check_braces(cursor);
}

/* A step's other lines are checked after its actions, which may add what they name; and a guess
 * after those of the next step. */
bool do_lines_check(const Script *script, Report *report)
{
    Scene scene = {0};
    size_t guess = 0;
    if (script->cues.count > 0 && !scene_copy(&script->catalogue, &scene))
        report_out_of_memory(report);
    for (size_t number = 1; number <= script->step_count && !report->is_out_of_memory; number++) {
        const Step step = script_step(script, number);
        for (size_t cue = step.text; cue < step.end; cue++)
            if (script->cues.items[cue].kind == CUE_DO)
                check_action(script, cue, &scene, report);
        for (size_t cue = step.text; cue < step.end; cue++)
            if (script->cues.items[cue].kind != CUE_GUESS)
                check_line(script->cues.items[cue].kind, script_cue(script, cue, &scene, report));
        if (guess != 0)
            check_line(CUE_GUESS, script_cue(script, guess, &scene, report));
        guess = step.guess;
        if (number == script->step_count && (step.guess != 0 || step.right != 0))
            report_warning(report, script_cue(script, step.text, NULL, report).spot,
                           "this question needs a step after it, to reveal the answer");
    }
    scene_free(&scene);
    return report->errors == 0;
}
