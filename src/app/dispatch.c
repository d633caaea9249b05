/* Hands each key or mouse event to whoever has the keys. */
#include "app/app.h"
#include "app/commands/building.h"
#include "app/commands/classroom.h"
#include "app/commands/file.h"
#include "app/commands/grab.h"
#include "app/commands/lesson.h"
#include "app/commands/slide.h"
#include "app/commands/table.h"
#include "app/commands/view.h"
#include "app/state/prompt.h"
#include "app/ui/menus.h"

/* Keys that add to a jump under way. Any other calls a seek off. */
static bool continues_seek(const App *app, uint32_t key)
{
    const Action *action = action_for(app, key);
    return action && ((app->player.seek == SEEK_JUMP && action->run == timing_step) ||
                      (app->guide.is_busy && action->run == steps_next));
}

/* Pasted text is never run as keys. Esc ends a paste whose own end was lost. */
static bool takes_paste(App *app, uint32_t key)
{
    if (key != INPUT_PASTE_START && key != INPUT_PASTE_END && !app->is_pasting)
        return false;
    app->is_pasting = key != INPUT_PASTE_END && key != INPUT_ESCAPE;
    if (app->mode != UI_PROMPT)
        app_say(app, line_of("To paste statements, press : first."));
    else if (key < INPUT_UP)
        prompt_paste(&app->prompt, key);
    return true;
}

/* A watcher takes over with any key that would alter what the teacher shows. */
static bool takes_over(const App *app, uint32_t key)
{
    static Handler *const KEEPS_FOLLOWING[] = {
        viewing_next_glyphs, viewing_open_help, viewing_rejoin, viewing_hide_outcome,
        filing_quit,         steps_next,        steps_previous, classroom_toggle_answers,
        classroom_ask_again, classroom_ask_path};
    if (!app_is_following(app) || app->mode != UI_NORMAL ||
        app->following.presence == TEACHER_AWAITED)
        return false;
    if (key >= INPUT_PRESS)
        return key != INPUT_DRAG && key != INPUT_RELEASE;
    const Action *action = action_for(app, key);
    if (!action || (action->run == filing_ask_path && !app->setup.storage))
        return false;
    for (size_t i = 0; i < COUNT_OF(KEEPS_FOLLOWING); i++)
        if (action->run == KEEPS_FOLLOWING[i])
            return false;
    return true;
}

/* What the same key sends with a Chinese or Japanese input method off. */
static uint32_t in_half_width(uint32_t key)
{
    static const uint32_t PAIRS[][2] = {{U'。', '.'},  {U'、', '/'}, {U'【', '['}, {U'】', ']'},
                                        {U'「', '['},  {U'」', ']'}, {U'《', '<'}, {U'》', '>'},
                                        {0x3000, ' '}, {U'¥', '$'},  {U'￥', '$'}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++)
        if (PAIRS[i][0] == key)
            return PAIRS[i][1];
    return key >= U'！' && key <= U'～' ? key - U'！' + '!' : key;
}

static void take_mouse(App *app, Input input)
{
    if (app->mode == UI_LESSONS)
        lesson_menu_mouse(app, input);
    else if (!building_mouse(app, input) && app->mode == UI_NORMAL && !sliding_mouse(app, input))
        grab_mouse(app, input);
}

void app_input(App *app, Input input)
{
    if (takes_paste(app, input.key))
        return;
    input.key = app->mode == UI_PROMPT ? input.key : in_half_width(input.key);
    if (app->is_blank || predicting_takes(app, input)) {
        app->is_blank &= input.key >= INPUT_PRESS;
        return;
    }
    if (takes_over(app, input.key)) {
        app->following.is_alone = true;
        app->guide.is_busy = false;
        player_interrupt(&app->player);
    }
    if (input.key >= INPUT_PRESS) {
        take_mouse(app, input);
        return;
    }
    app->message.text[0] = '\0';
    app->sweep.is_busy &= input.key != INPUT_ESCAPE;
    if ((app->player.seek != SEEK_NONE || app->is_solving) && !app_is_following(app) &&
        !continues_seek(app, input.key)) {
        app->is_solving = false;
        player_interrupt(&app->player);
        app_say(app, line_of("The search was interrupted."));
        if (input.key == ' ' || input.key == INPUT_ESCAPE)
            return;
    }
    switch (app->mode) {
    case UI_HELP:
        help_key(app, input.key);
        break;
    case UI_LESSONS:
        lesson_menu_key(app, input.key);
        break;
    case UI_PROMPT:
        prompt_key(app, input.key);
        break;
    case UI_CONFIRMING:
        confirm_key(app, input.key);
        break;
    case UI_CHOOSING:
        predicting_key(app, input.key);
        break;
    case UI_MOVING:
    case UI_THROWING:
        if (!grab_key(app, input.key))
            actions_run(app, input.key);
        break;
    case UI_NORMAL:
        actions_run(app, input.key);
        break;
    }
}
