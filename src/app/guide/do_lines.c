#include "app/guide/do_lines.h"

#include "scene/statements/apply.h"
#include "scene/statements/read.h"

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

const Action *do_line_action(const Statement *line, Line *answer)
{
    Cursor cursor = cursor_on(line->text.start, NULL, NULL);
    const Action *action =
        line->action == DO_OTHER ? action_named(cursor_word(&cursor).text) : NULL;
    *answer = cursor_rest(cursor);
    return action;
}

/* Whether an edit has room shows only when it is made. This checks its wording, and learns any name
 * that it gives. Timed changes alter what is there, so with those it can only do the second. */
static void check_statement(const Script *script, Cursor cursor, Scene *scene)
{
    Report ignored = {.count = 0};
    Statement statement = {.point_count = 0};
    Placements placements = {0};
    cursor.report = script->changes.count > 0 ? &ignored : cursor.report;
    if (statement_read(cursor, &statement))
        statement_try(&statement, (Target){scene, NULL, &placements, cursor.report},
                      &(Outcome){.needs_room = false});
    ARRAY_FREE(placements);
    statement_free(&statement);
}

static void check_action(const Script *script, const Statement *line, Scene *scene, Report *report)
{
    const Cursor start = {statement_spot(line, line->text.start), report, scene, .is_timed = true};
    const Action *action = do_line_action(line, &(Line){""});
    const Keyword keyword = keyword_read(&(Cursor){.spot = start.spot});
    if (line->action != DO_OTHER)
        statement_check_names(line, 0, scene, report);
    else if (action ? is_barred(action) : keyword.type >= KEYWORD_RESUME)
        report_error(report, start.spot, "a step cannot do %s", cursor_quote(&start).text);
    else if (!action && keyword.type == KEYWORD_UNKNOWN)
        report_error(
            report, start.spot,
            "%s is not an action or a statement; try show, hide, select, go to, play until or let",
            cursor_quote(&start).text);
    else if (line->text.length >= EDIT_MOST_TEXT)
        report_error(report, start.spot, "this passes the limit of %d bytes for an action",
                     EDIT_MOST_TEXT);
    else if (!action && keyword_can_be_timed(keyword))
        check_statement(script, start, scene);
}

static void check_text(const Statement *line, const Scene *scene, Report *report)
{
    Report trial = {.count = 0};
    if (!statement_check_names(line, 0, scene, &trial))
        report_warning(report, statement_spot(line, line->text.start),
                       "some braces here will have no value: %s", report_headline(&trial)->text);
}

/* A step's other lines are checked after its actions, which may add what they name; and a guess
 * after those of the next step. */
bool do_lines_check(const Script *script, Report *report)
{
    const Statement *const *cues = script->cues.items;
    Scene scene = {0};
    size_t guess = 0;
    if (script->cues.count > 0)
        scene_copy(&script->catalogue, &scene);
    for (size_t number = 1; number <= script->step_count; number++) {
        const Step step = script_step(script, number);
        for (size_t cue = step.text; cue < step.end; cue++)
            if (cues[cue]->keyword.type == KEYWORD_DO)
                check_action(script, cues[cue], &scene, report);
        for (size_t cue = step.text; cue < step.end; cue++)
            if (keyword_takes_text(cues[cue]->keyword))
                check_text(cues[cue], &scene, report);
        if (step.goal != 0)
            statement_check_names(cues[step.goal], 0, &scene, report);
        if (guess != 0)
            statement_check_names(cues[guess], 0, &scene, report);
        guess = step.guess;
        if (number == script->step_count && (step.guess != 0 || step.right != 0))
            report_warning(report, statement_spot(cues[step.text], cues[step.text]->text.start),
                           "this question needs a step after it, to reveal the answer");
    }
    scene_free(&scene);
    return report->errors == 0;
}
