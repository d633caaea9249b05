#include "app/commands/saved_text.h"

#include "scene/files/load.h"
#include "scene/files/moment.h"
#include "scene/statements/read.h"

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
    return true;
}

/* An edit stands by itself at the end of the file, unless it relies on what a step has done. */
static Line write_whole(Timeline *timeline, Buffer *text)
{
    Report report = {.count = 0};
    bool needs_step = false;
    for (size_t i = 0; i < timeline->edits.count; i++)
        needs_step |= timeline->edits.items[i].needs_step && !timeline->edits.items[i].is_scripted;
    if ((!needs_step && edits_write(&timeline->edits, &timeline->original, timeline->script,
                                    WRITE_OWN, text, &report)) ||
        (report = (Report){.count = 0},
         edits_write(&timeline->edits, &timeline->original, timeline->script, WRITE_IN_STEPS, text,
                     &report)))
        return (Line){""};
    return line_of("it would not open again, because %s", report_headline(&report)->text);
}

SavedText saved_text(App *app, bool is_whole)
{
    SavedText saved = {.dropped = 0};
    const CaromStatus status =
        is_whole ? CAROM_OK : scene_write_state(&app->player.shown, &saved.text);
    if (status != CAROM_OK)
        saved.fault = line_of("%s", carom_status_text(status));
    else if (is_whole)
        saved.fault = write_whole(&app->player.timeline, &saved.text);
    if (saved.fault.text[0])
        return saved;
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
