#include "app/state/lesson.h"

#include "scene/expressions/typed.h"

void checkpoint_free(Checkpoint *checkpoint)
{
    bookmark_free(&checkpoint->bookmark);
    bookmark_free(&checkpoint->end.bookmark);
    trace_free(&checkpoint->earlier);
}

void guide_free(Guide *guide)
{
    for (size_t i = 0; i < guide->left.count; i++)
        checkpoint_free(&guide->left.items[i]);
    ARRAY_FREE(guide->left);
    bookmark_free(&guide->step_end.bookmark);
    *guide = (Guide){.is_busy = false};
}

bool quiz_init(Quiz *quiz, const Script *script)
{
    *quiz = (Quiz){.goal.met_at = INFINITY};
    while (quiz->predictions.count <= script->step_count)
        if (!ARRAY_TRY_PUSH(quiz->predictions, (Prediction){.truth = NAN}))
            return false;
    return true;
}

void quiz_free(Quiz *quiz)
{
    for (size_t i = 0; i < quiz->predictions.count; i++)
        buffer_free(&quiz->predictions.items[i].asked);
    ARRAY_FREE(quiz->predictions);
    search_free(&quiz->goal.search);
}

bool quiz_read_guess(const Script *script, const Step *step, Expression *expression)
{
    *expression = (Expression){.unit.factor = 1};
    if (step->guess == 0)
        return false;
    const Statement *guess = script->cues.items[step->guess];
    statement_part(guess, guess->values.items, 0, expression);
    return true;
}

bool quiz_is_right(const Step *step, double value, double truth)
{
    static const double CLOSE = 0.1 + 1e-9;
    return step->guess != 0 ? fabs(value - truth) <= CLOSE * fabs(truth)
                            : step->right >> (unsigned)value & 1;
}
