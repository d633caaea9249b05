#include "app/commands/saved_text.h"

#include "scene/files/load.h"
#include "scene/files/write.h"
#include "scene/statements/refusal.h"
#include "scene/statements/statement.h"

static bool opens(const App *app, const Buffer *text, Report *report)
{
    Model model;
    const bool is_sound =
        model_load_text(buffer_text(text), "", &model, report) && app->check(&model, report);
    model_free(&model);
    return is_sound;
}

/* Makes a comment of the line that an error is on, if that is a step's action, guess or goal. */
static bool drop_action(Buffer *text, const Finding *error)
{
    Cursor cursor = cursor_on(buffer_text(text), NULL, NULL);
    while (cursor.spot.line < error->line && cursor_next_line(&cursor))
        continue;
    const char *line = cursor.spot.at;
    const KeywordType type = keyword_read(&cursor).type;
    if (cursor.spot.line != error->line ||
        (type != KEYWORD_DO && type != KEYWORD_GUESS && type != KEYWORD_GOAL))
        return false;
    Buffer mended = {0};
    buffer_add_bytes(&mended, text->bytes, (size_t)(line - text->bytes));
    buffer_add(&mended, "# ");
    buffer_add(&mended, line);
    buffer_free(text);
    *text = mended;
    return !text->failed;
}

SavedText saved_text(App *app, bool is_whole)
{
    Timeline *timeline = &app->player.timeline;
    SavedText saved = {.dropped = 0};
    CaromStatus status = CAROM_OK;
    if (!is_whole)
        status = scene_write_state(&app->player.shown, &saved.text);
    else if (!edits_write(&timeline->edits, &timeline->original, timeline->script, &saved.text))
        status = CAROM_NO_MEMORY;
    if (status != CAROM_OK) {
        saved.fault = refusal_of(app_scene(app), NULL, status).reason;
        return saved;
    }
    for (Report report = {.count = 0}; !opens(app, &saved.text, &report);
         report = (Report){.count = 0}, saved.dropped++) {
        const Finding *error = report_headline(&report);
        if (!drop_action(&saved.text, error)) {
            saved.fault = line_of("it would not open again, because %s", error->text);
            break;
        }
    }
    return saved;
}
