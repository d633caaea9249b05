#include "scene/model/cues.h"

#include <string.h>

static Step step_from(const Script *script, size_t text)
{
    Step step = {.text = text};
    for (step.end = text + 1;
         step.end < script->cues.count && script->cues.items[step.end].kind != CUE_STEP;
         step.end++) {
        const CueKind kind = script->cues.items[step.end].kind;
        step.why_count += kind == CUE_WHY;
        step.guess = kind == CUE_GUESS ? step.end : step.guess;
        step.goal = kind == CUE_GOAL ? step.end : step.goal;
        step.right |= (unsigned)(kind == CUE_RIGHT) << step.choice_count;
        if (kind == CUE_CHOICE || kind == CUE_RIGHT)
            step.choices[step.choice_count++] = step.end;
    }
    return step;
}

Step script_step(const Script *script, size_t number)
{
    for (size_t index = 0, passed = 0; index < script->cues.count && number > 0; index++)
        if (script->cues.items[index].kind == CUE_STEP && ++passed == number)
            return step_from(script, index);
    return (Step){.text = 0};
}

/* Why the last step cannot take a line of this kind, or NULL. */
static const char *objection_to(const Script *script, CueKind kind)
{
    const Step step = script_step(script, kind >= CUE_WHY ? script->step_count : 0);
    const bool is_choice = kind == CUE_CHOICE || kind == CUE_RIGHT;
    if (kind != CUE_STEP && script->step_count == 0)
        return "this line belongs to the step above it, and there is none";
    if ((kind == CUE_GUESS && step_asks(&step)) || (is_choice && step.guess != 0))
        return "a step asks one question, with either choices or one guess; start another step";
    if (is_choice && step.choice_count == MOST_CHOICES)
        return "this passes the limit of 8 choices for a step";
    if (kind == CUE_WHY && step.why_count == MOST_WHYS)
        return "this passes the limit of 16 lines of working for a step";
    return kind == CUE_GOAL && step.goal != 0
               ? "a step has one goal; join its conditions with 'and'"
               : NULL;
}

void script_add_cue(Script *script, CueKind kind, Cursor cursor)
{
    static const char *const IF_EMPTY[] = {
        [CUE_STEP] = "a step needs some text",
        [CUE_DO] = "expected an action, such as 'show forces'",
        [CUE_WHY] = "expected a line of working, such as 'F = ma'",
        [CUE_CHOICE] = "a choice needs some text",
        [CUE_RIGHT] = "a choice needs some text",
        [CUE_GUESS] = "expected the value to be guessed, such as A.speed",
        [CUE_GOAL] = "expected a condition, such as A.x > 5"};
    cursor_skip_spaces(&cursor);
    const Spot spot = cursor.spot;
    const size_t start = script->cue_lines.length;
    const char *objection =
        cursor_peek(&cursor) == '\0' ? IF_EMPTY[kind] : objection_to(script, kind);
    report_needs_format(cursor.report, kind <= CUE_DO ? 2 : 3);
    if (objection) {
        report_error(cursor.report, spot, "%s", objection);
    } else if (script->cues.count >= SCRIPT_MOST_CUES) {
        report_error(cursor.report, spot, "this passes the limit of %d steps and actions",
                     SCRIPT_MOST_CUES);
    } else {
        const Cue cue = {kind, start, start + (size_t)(spot.at - spot.line_start),
                         line_of_spot(spot)};
        buffer_add_bytes(&script->cue_lines, spot.line_start, strcspn(spot.line_start, "\n"));
        buffer_add_bytes(&script->cue_lines, "", 1);
        if (script->cue_lines.failed || !ARRAY_PUSH(script->cues, cue))
            report_out_of_memory(cursor.report);
        else
            script->step_count += kind == CUE_STEP;
    }
}

Cursor script_cue(const Script *script, size_t index, const Scene *scene, Report *report)
{
    const Cue *cue = &script->cues.items[index];
    const char *lines = script->cue_lines.bytes;
    return (Cursor){spot_of_line(cue->line, &lines[cue->line_start], &lines[cue->text]), report,
                    .scene = scene};
}
