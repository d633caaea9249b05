#include "scene/model/script.h"

Script *script_create(void)
{
    Script *script = xcalloc(1, sizeof *script);
    *script = (Script){.users = 1, .start = scene_empty(), .catalogue = scene_empty()};
    script->start.symbols = &script->symbols;
    return script;
}

void script_release(Script *script)
{
    if (!script || --script->users > 0)
        return;
    for (size_t i = 0; i < script->statements.count; i++) {
        statement_free(script->statements.items[i]);
        free(script->statements.items[i]);
    }
    buffer_free(&script->text);
    buffer_free(&script->overrides);
    symbols_free(&script->symbols);
    scene_free(&script->start);
    scene_free(&script->catalogue);
    ARRAY_FREE(script->statements);
    ARRAY_FREE(script->definitions);
    ARRAY_FREE(script->changes);
    ARRAY_FREE(script->responses);
    ARRAY_FREE(script->events);
    ARRAY_FREE(script->resumptions);
    ARRAY_FREE(script->lab);
    ARRAY_FREE(script->cues);
    free(script);
}

Statement *script_keep(Script *script, Statement *statement)
{
    Statement *kept = xcalloc(1, sizeof *kept);
    ARRAY_PUSH(script->statements, kept);
    *kept = *statement;
    *statement = (Statement){.point_count = 0};
    return kept;
}

bool script_add_change(Script *script, Change change)
{
    ARRAY_PUSH(script->changes, change);
    size_t index = script->changes.count - 1;
    for (; index > 0 && script->changes.items[index - 1].time > change.time; index--)
        script->changes.items[index] = script->changes.items[index - 1];
    script->changes.items[index] = change;
    return true;
}

void script_add_response(Script *script, const Statement *statement, Report *report)
{
    const ScriptEvent event = {*statement->condition, statement->timing == KEYWORD_WHENEVER};
    Response response = {statement, 0};
    for (; response.event < script->events.count; response.event++) {
        const ScriptEvent *known = &script->events.items[response.event];
        if (known->repeats == event.repeats && condition_equal(&known->condition, &event.condition))
            break;
    }
    if (response.event == SCRIPT_MOST_EVENTS) {
        report_error(report, statement_spot(statement, statement->whole.start),
                     "this passes the limit of %d conditions in a scene", SCRIPT_MOST_EVENTS);
        return;
    }
    if (response.event == script->events.count)
        ARRAY_PUSH(script->events, event);
    ARRAY_PUSH(script->responses, response);
}

static Step step_from(const Script *script, size_t text)
{
    Step step = {.text = text};
    for (step.end = text + 1; step.end < script->cues.count &&
                              script->cues.items[step.end]->keyword.type != KEYWORD_STEP;
         step.end++) {
        const KeywordType kind = script->cues.items[step.end]->keyword.type;
        step.why_count += kind == KEYWORD_WHY;
        step.guess = kind == KEYWORD_GUESS ? step.end : step.guess;
        step.goal = kind == KEYWORD_GOAL ? step.end : step.goal;
        step.right |= (unsigned)(kind == KEYWORD_RIGHT) << step.choice_count;
        if (kind == KEYWORD_CHOICE || kind == KEYWORD_RIGHT)
            step.choices[step.choice_count++] = step.end;
    }
    return step;
}

Step script_step(const Script *script, size_t number)
{
    for (size_t index = 0, passed = 0; index < script->cues.count && number > 0; index++)
        if (script->cues.items[index]->keyword.type == KEYWORD_STEP && ++passed == number)
            return step_from(script, index);
    return (Step){.text = 0};
}

/* Why the last step cannot take a line of this kind, or NULL. */
static const char *objection_to(const Script *script, KeywordType kind)
{
    const Step step = script_step(script, kind >= KEYWORD_WHY ? script->step_count : 0);
    const bool is_choice = kind == KEYWORD_CHOICE || kind == KEYWORD_RIGHT;
    if (kind != KEYWORD_STEP && script->step_count == 0)
        return "this line belongs to the step above it, and there is none";
    if ((kind == KEYWORD_GUESS && step_asks(&step)) || (is_choice && step.guess != 0))
        return "a step asks one question, with either choices or one guess; start another step";
    if (is_choice && step.choice_count == MOST_CHOICES)
        return "this passes the limit of 8 choices for a step";
    if (kind == KEYWORD_WHY && step.why_count == MOST_WHYS)
        return "this passes the limit of 16 lines of working for a step";
    return kind == KEYWORD_GOAL && step.goal != 0
               ? "a step has one goal; join its conditions with 'and'"
               : NULL;
}

void script_add_cue(Script *script, const Statement *cue, Report *report)
{
    const Spot spot = statement_spot(cue, cue->text.start);
    const char *objection = objection_to(script, cue->keyword.type);
    if (objection)
        report_error(report, spot, "%s", objection);
    else if (script->cues.count >= SCRIPT_MOST_CUES)
        report_error(report, spot, "this passes the limit of %d steps and actions",
                     SCRIPT_MOST_CUES);
    else {
        ARRAY_PUSH(script->cues, cue);
        script->step_count += cue->keyword.type == KEYWORD_STEP;
    }
}
