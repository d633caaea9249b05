#include "app/commands/apply.h"

#include "app/history/revise.h"
#include "app/state/prompt.h"
#include "scene/expressions/operands.h"
#include "scene/statements/read.h"

#include <string.h>

static Keyword keyword_of(const Line *statement)
{
    Cursor cursor = cursor_on(statement->text, NULL, NULL);
    return keyword_read(&cursor);
}

static bool sets(Keyword keyword, Setting setting)
{
    return keyword.type == KEYWORD_SETTING && keyword.setting == setting;
}

/* What is on view follows a statement that names it, even if the scene said the same before. */
static void sync_view(App *app, Keyword keyword, size_t selected)
{
    app_select_number(app, selected);
    if (sets(keyword, SETTING_SHOW))
        app->showing.shown = app_scene(app)->settings.shown;
    if (sets(keyword, SETTING_PLOT)) {
        app_reset_plot(app);
        app->showing.compares = false;
        app->showing.shown |= show_bit(SHOW_PLOT);
    }
    if (sets(keyword, SETTING_VIEW))
        app_fit_view(app);
    app_complete_scales(app);
}

bool apply_refuse(App *app, const Report *report)
{
    const Finding *error = report_headline(report);
    const Line reason = line_as_sentence(error->text);
    if (error->line > 1 && !error->in_override)
        app_say(app,
                line_of("Nothing was changed, because of line %u: %s", error->line, reason.text));
    else
        app_say(app, line_of("Nothing was changed: %s", reason.text));
    app->refusal = reason;
    return false;
}

/* Whether nothing has happened yet. If so, an edit is recorded as holding from the start, which
 * reads better when saved. */
static bool is_plainly_at_start(const App *app)
{
    enum { QUICK_TO_LOAD = 1000 };
    const Model *model = &app->player.shown;
    return model_time(model) == timeline_start(&app->player.timeline) && model->changes_made == 0 &&
           model->scene.fills.count == 0 && model->scene.ball_count <= QUICK_TO_LOAD &&
           !model->scene.from_particles && carom_world_impact_count(model->world) == 0;
}

/* Why a kiosk refuses it, or NULL. A world of too many balls would already have done the harm. */
static const char *kiosk_objection(const App *app, const Statement *statement)
{
    const Value *count =
        statement_adds(statement, OBJECT_FILL) ? statement_option(statement, "n") : NULL;
    const double added = count ? count->number : statement_adds(statement, OBJECT_BALL);
    if (app->setup.most_balls == 0)
        return NULL;
    if (statement->keyword.type == KEYWORD_FOR ||
        (count && (statement->timing || count->parts[0].count > 0)) ||
        (added > 0 && statement->timing == KEYWORD_WHENEVER))
        return "a kiosk adds only one object at a time, and only now";
    return added > 0 && (double)app_scene(app)->ball_count + added > (double)app->setup.most_balls
               ? "a kiosk allows at most %zu balls"
               : NULL;
}

/* A mark is no event, so it stays when the scene is played again. One that is about something
 * later, such as an area that is swept from now on, belongs to its time. */
static bool is_lasting_mark(const Scene *start, const Statement *statement)
{
    bool lasts = statement->keyword.object == OBJECT_MARK && statement->mark != MARK_SWEPT &&
                 !statement->reads_present;
    for (size_t i = 0; i < statement->mentions.count; i++)
        lasts &= names_locate(start, statement->mentions.items[i].object).count > 0;
    return lasts;
}

/* Whether it names something that the file does not have, of a kind that a step has added. */
static bool needs_step(const Timeline *timeline, const Statement *statement)
{
    const Scene *own = &timeline->original.script->start;
    for (const Edit *edit = timeline->edits.items; edit != ARRAY_END(timeline->edits); edit++) {
        const Keyword keyword = keyword_of(&edit->statement);
        for (size_t i = 0;
             i < statement->mentions.count && edit->is_scripted && keyword.type == KEYWORD_OBJECT;
             i++) {
            const Reference object =
                names_resolve(&timeline->script->catalogue, statement->mentions.items[i].object);
            if (object.kind == keyword.object && object.number > own->last_number[object.kind])
                return true;
        }
    }
    return false;
}

/* Decides from when it holds, and reports one that cannot be made. */
static void judge(const App *app, Edit *edit, Report *report)
{
    const Timeline *timeline = &app->player.timeline;
    Statement statement = {.point_count = 0};
    const Keyword keyword = keyword_of(&edit->statement);
    if (sets(keyword, SETTING_TIME))
        report_error(report, (Spot){0}, "the clock cannot be set; t goes to a time");
    else if (keyword.type >= KEYWORD_STEP || keyword.type == KEYWORD_RESUME)
        report_error(report, (Spot){0}, "steps are written in the scene's file");
    else if (statement_read_typed(edit->statement.text, &timeline->script->catalogue, &statement,
                                  report) &&
             kiosk_objection(app, &statement))
        report_error(report, (Spot){0}, kiosk_objection(app, &statement), app->setup.most_balls);
    edit->is_from_start |= !keyword_can_be_timed(keyword) ||
                           is_lasting_mark(&timeline->script->start, &statement) ||
                           (is_plainly_at_start(app) && !statement.reads_present);
    edit->needs_step = needs_step(timeline, &statement);
    edit->step = app->guide.step;
    statement_free(&statement);
}

bool apply_edit(App *app, Edit edit)
{
    const Keyword keyword = keyword_of(&edit.statement);
    const size_t selected = app_selected_number(app);
    Report report = {.count = 0};
    judge(app, &edit, &report);
    const bool compares = keyword.type == KEYWORD_LET && !edit.replaces_last;
    Trace earlier = {0};
    if (compares)
        trace_copy(&app->player.timeline.trace, &earlier);
    const bool is_made = report.errors == 0 && player_edit(&app->player, edit, &report);
    if (is_made && compares) {
        const Trace spare = app->earlier;
        app->earlier = earlier;
        earlier = spare;
        app->showing.compares = true;
    }
    trace_free(&earlier);
    if (!is_made)
        return apply_refuse(app, &report);
    sync_view(app, keyword, selected);
    return true;
}

/* Whether any contact would go by the scene's friction, or else by its restitution. */
static bool uses_setting(const Scene *scene, bool of_friction)
{
    bool is_inherited = false;
    for (size_t i = 0; i < scene->balls.count; i++)
        is_inherited |= (of_friction ? scene->balls.items[i].def.friction
                                     : scene->balls.items[i].def.restitution) == SCENE_UNSET;
    bool is_imposed = scene->ball_count == 1 && scene->walls.count > 0;
    for (size_t i = 0; i < scene->walls.count; i++)
        is_imposed &= (of_friction ? scene->walls.items[i].def.friction
                                   : scene->walls.items[i].def.restitution) != SCENE_UNSET;
    return scene->ball_count == 0 || (is_inherited && !is_imposed);
}

static const char *outcome_of(const Scene *scene, Keyword keyword)
{
    if (sets(keyword, SETTING_FRICTION) && !uses_setting(scene, true))
        return "Nothing here uses that friction: the balls or the walls have their own. Try "
               ":change ball1 friction=0.";
    if (sets(keyword, SETTING_RESTITUTION) && !uses_setting(scene, false))
        return "Nothing here uses that restitution: the balls or the walls have their own. Try "
               ":change ball1 restitution=1.";
    return "Done. Space plays on, and u takes it back.";
}

bool apply_answer(App *app, Line statement)
{
    const Keyword keyword = keyword_of(&statement);
    if (!apply_edit(app, (Edit){statement, .is_from_start = app->prompt.is_switched}))
        return false;
    if (keyword.type == KEYWORD_OBJECT && keyword.object == OBJECT_BALL)
        app->selected = app_scene(app)->ball_count - 1;
    if (app->is_building && app->prompt.is_switched)
        player_jump(&app->player, timeline_start(&app->player.timeline));
    else
        app_say(app, line_of("%s", outcome_of(app_scene(app), keyword)));
    return true;
}

/* Its own name reads better in a saved demonstration, if that is its alone. */
Line apply_ball_name(const App *app)
{
    const Reference ball = {OBJECT_BALL, (uint32_t)app_selected_number(app)};
    const char *name = scene_name(app_scene(app), CAROM_BALL, app->selected);
    return names_unambiguous(&app->player.timeline.script->catalogue, name, ball);
}

Line apply_to_ball(const App *app, const char *option, const char *value)
{
    if (!option)
        return line_of("remove %s", apply_ball_name(app).text);
    return line_of("change %s %s%s", apply_ball_name(app).text, option, value);
}

void apply_ask(App *app, const char *label, Line suggestion, PromptHandler *answer)
{
    static const Alternatives SCOPES = {{"This applies from now on. Tab: from the start.",
                                         "This applies from the start. Tab: from now on."}};
    prompt_open(app, label, suggestion, answer);
    app->prompt.alternatives = &SCOPES;
    app->prompt.is_switched = app->is_building;
}

void apply_undo(App *app, int argument)
{
    const EditList *edits = &app->player.timeline.edits;
    app_say(app, line_of(edits->count > 0 ? "The last edit was taken back."
                                          : "There is no edit to take back."));
    for (bool goes_on = true; goes_on && edits->count > 0;) {
        const Edit last = edits->items[edits->count - 1];
        const size_t selected = app_selected_number(app);
        Report report = {.count = 0};
        if (!player_undo(&app->player, &report)) {
            apply_refuse(app, &report);
            return;
        }
        sync_view(app, keyword_of(&last.statement), selected);
        app->showing.compares = false;
        goes_on = last.joins_last;
    }
}

/* Returns the line that was refused, or 0. `made` counts the edits. */
static uint32_t apply_each_line(App *app, const char *text, size_t *made)
{
    EditList *edits = &app->player.timeline.edits;
    Cursor cursor = cursor_on(text, NULL, NULL);
    for (bool more = true; more; more = cursor_next_line(&cursor)) {
        if (cursor_at_end(&cursor))
            continue;
        if (!apply_answer(app, line_of("%.*s", (int)strcspn(cursor.spot.at, "\n"), cursor.spot.at)))
            return cursor.spot.line;
        edits->items[edits->count - 1].joins_last = (*made)++ > 0;
    }
    return 0;
}

/* Undoing would not bring back the later edits that the first line has replaced. */
bool apply_lines(App *app, const char *text)
{
    const Showing showing = app->showing;
    const size_t selected = app_selected_number(app);
    Report report = {.count = 0};
    Bookmark before;
    if (!player_mark(&app->player, &before)) {
        bookmark_free(&before);
        report_out_of_memory(&report);
        return apply_refuse(app, &report);
    }
    size_t made = 0;
    const uint32_t refused = apply_each_line(app, text, &made);
    if (refused > 0 && strchr(text, '\n'))
        app_say(app,
                line_of("Nothing was pasted, because of line %u: %s", refused, app->refusal.text));
    if (refused > 0 && made > 0) {
        if (!player_return(&app->player, &before, &report))
            apply_refuse(app, &report);
        app->showing = showing;
        app_select_number(app, selected);
    }
    bookmark_free(&before);
    return refused == 0;
}

void apply_from_start(App *app, int argument)
{
    const size_t selected = app_selected_number(app);
    Report report = {.count = 0};
    if (!timeline_has_edits_after_start(&app->player.timeline))
        app_say(app, line_of("There are no edits after the start."));
    else if (player_move_edits_to_start(&app->player, &report))
        app_say(app, line_of("Your edits now hold from the start."));
    else
        apply_refuse(app, &report);
    app_select_number(app, selected);
}
