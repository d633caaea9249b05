/* Makes a statement an edit of the running scene, and the actions that ask for one. */
#include "app/commands/actions.h"
#include "render/state/wording.h"
#include "scene/data/options.h"
#include "scene/expressions/parser.h"
#include "scene/run/live.h"
#include "scene/statements/read.h"

enum { KIOSK_MOST_EDITS = 2000 };
#define TOO_MANY_BALLS "a kiosk allows at most %zu balls"

Line label_name(const Scene *scene, const Label *label)
{
    return names_unambiguous(scene, scene_string(scene, label->name), label_id(label));
}

/* A given name is used if it is unique, since it reads better in a saved file. */
Line selected_name(const App *app)
{
    const Reference ball = {OBJECT_BALL, (uint32_t)app->showing.selected};
    const char *name = scene_name(app_scene(app), CAROM_BALL, app_selected(app));
    return names_unambiguous(&app_script(app)->final_scene, name, ball);
}

Line point_text(Vec point, int digits)
{
    return line_of("(%s, %s)", number_brief(point.x, digits).text,
                   number_brief(point.y, digits).text);
}

static bool sets(Keyword keyword, Setting setting)
{
    return keyword.type == KEYWORD_SETTING && keyword.setting == setting;
}

/* A show, plot or view statement takes effect on the screen, even if it repeats the scene's own. */
static void update_view(App *app, Keyword keyword)
{
    if (sets(keyword, SETTING_SHOW))
        app->showing.shown = app_scene(app)->settings.shown;
    if (sets(keyword, SETTING_PLOT)) {
        app_reset_plot(app);
        app->showing.compares = false;
        app->showing.shown |= show_bit(SHOW_PLOT);
    }
    if (sets(keyword, SETTING_VIEW))
        app_fit_view(app, app_model(app), 0);
    if (app->scales.acceleration <= 0 || app->scales.force <= 0) { /* this may be the first force */
        const Scales now = scales_for(app_model(app), &app->framing);
        app->scales.acceleration = now.acceleration;
        app->scales.force = now.force;
    }
}

/* Says why an edit was refused, and returns false. */
static bool edit_refuse(App *app, const Report *report)
{
    const Finding *error = report_headline(report);
    const Line reason = report_sentence(report);
    if (error->line > 1 && !error->in_override)
        say(app, "Nothing was changed, because of line %u: %s", error->line, reason.text);
    else
        say(app, "Nothing was changed: %s", reason.text);
    app->refusal = reason;
    return false;
}

/* If nothing has happened yet, an edit is recorded as holding from the start, which
 * reads better when saved. */
static bool nothing_has_happened(const App *app)
{
    enum { QUICK_TO_LOAD = 1000 };
    const Model *model = app_model(app);
    return model_time(model) == app_start(app) && model->changes_made == 0 &&
           model->scene.fills.count == 0 && model->scene.ball_count <= QUICK_TO_LOAD &&
           !model->scene.from_particles && carom_world_impact_count(model->world) == 0;
}

/* A kiosk must refuse a large edit before the memory for it is taken. Edits that were refused or
 * taken back count too, since the script keeps them; each raises its edition by two. */
static void check_for_kiosk(const App *app, const Statement *statement, Report *report)
{
    const Timeline *timeline = &app->player.timeline;
    const Value *count =
        statement_adds(statement, OBJECT_FILL) ? statement_option(statement, "n") : NULL;
    const double added = count ? count->number : statement_adds(statement, OBJECT_BALL);
    if (statement->keyword.type == KEYWORD_FOR ||
        (count && (statement->timing || count->parts[0].count > 0)) ||
        (statement->keyword.type == KEYWORD_OBJECT && statement->timing == KEYWORD_WHENEVER))
        report_error(report, (Spot){0}, "a kiosk adds only one object at a time, and only now");
    else if (added > 0 &&
             (double)app_scene(app)->ball_count + added > (double)app->setup.most_balls)
        report_error(report, (Spot){0}, TOO_MANY_BALLS, app->setup.most_balls);
    else if (timeline->edits.count >= KIOSK_MOST_EDITS ||
             timeline->script->edition / 2 >= KIOSK_MOST_EDITS)
        report_error(report, (Spot){0}, "a kiosk allows at most %d edits; C starts a new scene",
                     KIOSK_MOST_EDITS);
}

/* Whether all that the statement names is there at present. */
static bool scene_has_named(const Scene *scene, const Statement *statement)
{
    for (size_t i = 0; i < statement->mentions.count; i++)
        if (names_locate(scene, statement->mentions.items[i].object).count == 0)
            return false;
    return true;
}

/* Fills are left out, since they would make room for a new object. False if a link needs one. */
static bool start_without_fills(Script *script, Model *model)
{
    *model = (Model){.script = script};
    script->users++;
    Scene *scene = &model->scene;
    scene_copy(&script->start, scene);
    for (size_t i = scene->balls.count; i-- > 0;)
        if (scene->balls.items[i].is_group)
            scene_remove(scene, FAMILY_BALL, (Range){i, 1});
    scene_count_balls(scene);
    for (size_t i = 0; i < scene->anchors.count; i++)
        if (scene->anchors.items[i].object.number > 0 && scene->fills.count > 0 &&
            names_locate(scene, scene->anchors.items[i].object).count == 0)
            return false;
    scene_index_afresh(scene);
    return scene_build(scene, &model->world) == CAROM_OK;
}

/* The loader's errors speak of lines, and it lets things overlap in a saved pile. So the statement
 * is first tried as a change at the start. */
static bool fits_start(Script *script, const Statement *statement, Report *report)
{
    const Keyword keyword = statement->keyword;
    bool may_overlap = keyword.type == KEYWORD_OBJECT && keyword.object != OBJECT_FILL &&
                       OBJECTS[keyword.object].family < FAMILY_FIELD;
    for (size_t i = 0; i < statement->values.count && keyword.type == KEYWORD_CHANGE; i++)
        may_overlap |= statement->values.items[i].option->may_overlap;
    Model start = {0};
    const bool fits = !may_overlap || statement->timing != KEYWORD_UNKNOWN ||
                      !start_without_fills(script, &start) ||
                      !scene_has_named(&start.scene, statement) ||
                      live_apply(&start, statement, &start, report);
    model_free(&start);
    return fits;
}

/* Whether it names something that the file does not have, of a kind that a step has added. */
static bool needs_step(const Timeline *timeline, const Statement *statement)
{
    const Scene *own = &timeline->original.script->start;
    for (const Edit *edit = timeline->edits.items; edit != ARRAY_END(timeline->edits); edit++) {
        const Keyword keyword = edit_keyword(edit);
        const bool adds = edit->is_scripted && keyword.type == KEYWORD_OBJECT;
        for (size_t i = 0; adds && i < statement->mentions.count; i++) {
            const Reference object =
                names_resolve(&timeline->script->final_scene, statement->mentions.items[i].object);
            if (object.kind == keyword.object && object.number > own->last_number[object.kind])
                return true;
        }
    }
    return false;
}

/* Checks an edit, and decides whether it holds from the start. */
static bool prepare_edit(const App *app, Edit *edit, Report *report)
{
    Script *script = app_script(app);
    const Keyword keyword = edit_keyword(edit);
    Statement statement = {0};
    if (sets(keyword, SETTING_TIME))
        return report_error(report, (Spot){0}, "the clock cannot be set; t goes to a time");
    if (keyword_is_of_lesson(keyword) || keyword.type == KEYWORD_RESUME)
        return report_error(report, (Spot){0}, "steps are written in the scene's file");
    if (statement_read_typed(edit->statement.text, &script->final_scene, &statement, report) &&
        app->setup.most_balls > 0)
        check_for_kiosk(app, &statement, report);
    /* A mark stays when the scene is played again, unless it is about something later, such as an
     * area that is swept from now on. */
    const bool is_lasting_mark = statement.keyword.object == OBJECT_MARK &&
                                 statement.mark != MARK_SWEPT &&
                                 scene_has_named(&script->start, &statement);
    edit->is_from_start |=
        !keyword_can_be_timed(keyword) ||
        ((is_lasting_mark || nothing_has_happened(app)) && !statement.reads_present);
    edit->needs_step = needs_step(&app->player.timeline, &statement);
    edit->step = app->guide.step;
    if (report->errors == 0 && edit->is_from_start)
        fits_start(script, &statement, report);
    statement_free(&statement);
    return report->errors == 0;
}

static bool undo_last(App *app, Report *report)
{
    EditList rest = *app_edits(app);
    rest.count--;
    return player_set_edits(&app->player, &rest, report);
}

/* A parameter may be a count of balls, which shows only once the scene has been loaded with it. */
static bool enforce_ball_limit(App *app, Report *report)
{
    const size_t count = app_script(app)->start.ball_count;
    const size_t most = app->setup.most_balls;
    if (most > 0 && count > most && count > app_original(app)->start.ball_count &&
        undo_last(app, report))
        report_error(report, (Spot){0}, TOO_MANY_BALLS, most);
    return report->errors == 0;
}

/* A new value of a parameter is drawn beside the run before it. */
bool edit_make(App *app, Edit edit)
{
    const Keyword keyword = edit_keyword(&edit);
    const bool compares = keyword.type == KEYWORD_LET && !edit.replaces_last;
    Report report = {0};
    Trace earlier = {0};
    if (compares)
        trace_copy(&app->player.timeline.trace, &earlier);
    if (!prepare_edit(app, &edit, &report) || !player_edit(&app->player, edit, &report) ||
        !enforce_ball_limit(app, &report)) {
        trace_free(&earlier);
        return edit_refuse(app, &report);
    }
    if (compares) {
        trace_free(&app->earlier);
        app->earlier = earlier;
        app->showing.compares = true;
    }
    update_view(app, keyword);
    return true;
}

/* Whether any contact would use the scene's friction, or else its restitution, and not an object's
 * own. */
static bool uses_setting(const Scene *scene, bool of_friction)
{
    bool is_inherited = false;
    for (const SceneBall *ball = scene->balls.items; ball != ARRAY_END(scene->balls); ball++)
        is_inherited |= (of_friction ? ball->def.friction : ball->def.restitution) == SCENE_UNSET;
    bool is_imposed = scene->ball_count == 1 && scene->walls.count > 0;
    for (const SceneWall *wall = scene->walls.items; wall != ARRAY_END(scene->walls); wall++)
        is_imposed &= (of_friction ? wall->def.friction : wall->def.restitution) != SCENE_UNSET;
    return scene->ball_count == 0 || (is_inherited && !is_imposed);
}

bool edit_answer(App *app, Line statement)
{
    const Edit edit = {statement, .is_from_start = app->prompt.is_switched};
    const Keyword keyword = edit_keyword(&edit);
    if (!edit_make(app, edit))
        return false;
    if (keyword.type == KEYWORD_OBJECT && keyword.object == OBJECT_BALL)
        app_select(app, app_scene(app)->ball_count - 1);
    if (app->is_building && edit.is_from_start)
        player_jump(&app->player, app_start(app));
    if (sets(keyword, SETTING_FRICTION) && !uses_setting(app_scene(app), true))
        say(app, "Nothing here uses that friction: the balls or the walls have their own. Try "
                 ":change ball1 friction=0.");
    else if (sets(keyword, SETTING_RESTITUTION) && !uses_setting(app_scene(app), false))
        say(app, "Nothing here uses that restitution: the balls or the walls have their own. Try "
                 ":change ball1 restitution=1.");
    else if (!app->is_building || keyword.type != KEYWORD_OBJECT) /* a new object is plain to see */
        say(app, "Done. Space plays on, and u takes it back.");
    return true;
}

bool checkpoint_restore(App *app, const Checkpoint *checkpoint)
{
    Report report = {0};
    if (!player_set_edits(&app->player, &checkpoint->edits, &report))
        return edit_refuse(app, &report);
    player_go_to(&app->player, checkpoint->bookmark);
    app->player.speed = checkpoint->speed;
    app->guide.step_end = checkpoint->end;
    app->view = checkpoint->view;
    app->showing = checkpoint->showing;
    trace_copy(&checkpoint->earlier, &app->earlier);
    return true;
}

/* A refusal restores a checkpoint, since undo would not bring back the later edits that the first
 * line has discarded. */
bool edit_lines(App *app, const char *text)
{
    EditList *edits = &app->player.timeline.edits;
    Checkpoint before = checkpoint_of(app);
    Cursor cursor = cursor_on(text, NULL, NULL);
    size_t made = 0;
    bool is_taken = true;
    do {
        if (cursor_at_end(&cursor))
            continue;
        const char *line = cursor.spot.at;
        is_taken = edit_answer(app, line_of("%.*s", (int)strcspn(line, "\n"), line));
        if (is_taken)
            edits->items[edits->count - 1].joins_last = made++ > 0;
    } while (is_taken && cursor_next_line(&cursor));
    if (!is_taken && strchr(text, '\n'))
        say(app, "Nothing was pasted, because of line %u: %s", cursor.spot.line, app->refusal.text);
    if (!is_taken && made > 0)
        checkpoint_restore(app, &before);
    checkpoint_free(&before);
    return is_taken;
}

void edit_ask(App *app, const char *label, const char *suggestion, PromptHandler *answer)
{
    static const char *const SCOPES[] = {"This applies from now on. Tab: from the start.",
                                         "This applies from the start. Tab: from now on."};
    prompt_open(app, label, suggestion, answer);
    app->prompt.alternatives = SCOPES;
    app->prompt.is_switched = app->is_building;
}

void edit_undo(App *app, int argument)
{
    const EditList *edits = app_edits(app);
    say(app, edits->count > 0 ? "The last edit was taken back." : "There is no edit to take back.");
    for (bool goes_on = true; goes_on && edits->count > 0;) {
        const Edit last = edits->items[edits->count - 1];
        Report report = {0};
        if (!undo_last(app, &report)) {
            edit_refuse(app, &report);
            return;
        }
        update_view(app, edit_keyword(&last));
        app->showing.compares = false;
        goes_on = last.joins_last;
    }
}

void edit_from_start(App *app, int argument)
{
    Timeline *timeline = &app->player.timeline;
    Report report = {0};
    EditList edits = {0};
    for (size_t i = 0; i < timeline->edits.count; i++) {
        ARRAY_PUSH(edits, timeline->edits.items[i]);
        edits.items[i].is_from_start = true;
        edits.items[i].serial = ++timeline->last_serial;
    }
    if (!timeline_has_edits_after_start(timeline))
        say(app, "There are no edits after the start.");
    else if (player_set_edits(&app->player, &edits, &report))
        say(app, "Your edits now hold from the start.");
    else
        edit_refuse(app, &report);
    ARRAY_FREE(edits);
}

static const struct {
    const char *label, *start; /* of the option, or of the statement */
    bool is_point;
} VALUE_PROMPTS[] = {
    [ASK_POSITION] = {"Position (m)", "at=", true},
    [ASK_VELOCITY] = {"Velocity (m/s), or speed= angle=", "v=", true},
    [ASK_MASS] = {"Mass (kg)", "m=", false},
    [ASK_RADIUS] = {"Radius (m)", "r=", false},
    [ASK_GRAVITY] = {"Gravity (m/s^2), or its size", "gravity", true},
    [ASK_RESTITUTION] = {"Restitution (0 to 1)", "restitution", false},
    [ASK_FRICTION] = {"Friction coefficient", "friction", false},
};

/* A point may be typed without its brackets, a velocity by its speed and angle, and gravity by its
 * size. */
static bool answer_value(App *app, const char *text, Report *report)
{
    const ValuePrompt asked = (ValuePrompt)app->prompt.argument;
    const Scene *scene = app_scene(app);
    const char *start = VALUE_PROMPTS[asked].start;
    Line value = line_of("%s", text);
    if (asked == ASK_VELOCITY && cursor_is_at_option(cursor_on(text, NULL, NULL)))
        start = "";
    else if (asked == ASK_GRAVITY && !typed_point(text, scene, &value, &(Report){0}) &&
             typed_number(text, scene, &(double){0}, &(Report){0}))
        value = line_of(text[strspn(text, "0123456789.")] ? "(0, -abs(%s))" : "(0, -%s)", text);
    else if (VALUE_PROMPTS[asked].is_point ? !typed_point(text, scene, &value, report)
                                           : !typed_number(text, scene, &(double){0}, report))
        return false;
    if (asked >= ASK_GRAVITY)
        return edit_answer(app, line_of("%s %s", start, value.text));
    return app_selected(app) == NO_BALL ||
           edit_answer(app, line_of("change %s %s%s", selected_name(app).text, start, value.text));
}

void edit_ask_value(App *app, int argument)
{
    const bool is_setting = argument >= ASK_GRAVITY;
    if (!is_setting && !select_some_ball(app))
        return;
    const Settings *settings = &app_scene(app)->settings;
    const CaromBall ball =
        is_setting ? (CaromBall){0} : model_ball(app_model(app), app_selected(app));
    const Vec points[] = {[ASK_POSITION] = ball.position,
                          [ASK_VELOCITY] = ball.velocity,
                          [ASK_GRAVITY] = settings->gravity};
    const double numbers[] = {[ASK_MASS] = ball.mass,
                              [ASK_RADIUS] = ball.radius,
                              [ASK_RESTITUTION] = settings->restitution,
                              [ASK_FRICTION] = settings->friction};
    edit_ask(app, VALUE_PROMPTS[argument].label,
             VALUE_PROMPTS[argument].is_point ? point_text(points[argument], 6).text
                                              : number_exact(numbers[argument]).text,
             answer_value);
    app->prompt.argument = argument;
}

void edit_delete_ball(App *app, int argument)
{
    if (app_selected(app) == NO_BALL) {
        say(app, "Select a ball with Tab first.");
        return;
    }
    const Line name = name_of(app_scene(app), CAROM_BALL, app_selected(app));
    if (edit_make(app, (Edit){.statement = line_of("remove %s", selected_name(app).text)})) {
        select_none(app, 0);
        say(app, "%s was deleted. Press u to bring it back.", name.text);
    }
}

/* The picture numbers the walls, and after them the links. */
static bool erase_wall(App *app, const char *text, Report *report)
{
    const Scene *scene = app_scene(app);
    const size_t walls = scene->walls.count;
    size_t number = 0;
    if (!typed_ordinal(text, scene, walls + scene->links.count, &number))
        return refuse(app, "Type one of the numbers in the picture, from 1 to %zu.",
                      walls + scene->links.count);
    const Label *label = number <= walls ? &scene->walls.items[number - 1].label
                                         : &scene->links.items[number - 1 - walls].label;
    return edit_answer(app, line_of("remove %s", names_numbered(label_id(label)).text));
}

void edit_ask_wall_to_erase(App *app, int argument)
{
    if (app_scene(app)->walls.count + app_scene(app)->links.count == 0) {
        say(app, "There are no walls. W adds one.");
        return;
    }
    edit_ask(app, "Number of the wall, peg or link to erase", "", erase_wall);
    app->prompt.numbers_walls = true;
}

/* Integrators are compared from the same start, so this goes back there, unless there are later
 * edits to be seen. */
static void change_stepping(App *app, const char *keyword, const char *value)
{
    Player *player = &app->player;
    const bool was_paused = player->paused;
    if (!edit_make(app, (Edit){line_of("%s %s", keyword, value), .is_minor = true}))
        return;
    const Settings *settings = &app_scene(app)->settings;
    if (!timeline_has_edits_after_start(&player->timeline)) {
        player_pause(player, was_paused);
        player_run_to(player, settings->time);
    }
    say(app, "The integrator is %s, and a frame is %s s.", INTEGRATOR_NAMES[settings->integrator],
        number_brief(settings->dt, 4).text);
}

void edit_next_integrator(App *app, int argument)
{
    /* From the crudest to the best. */
    static const CaromIntegrator NEXT[] = {[CAROM_EULER] = CAROM_SEMI_IMPLICIT,
                                           [CAROM_SEMI_IMPLICIT] = CAROM_EXACT,
                                           [CAROM_EXACT] = CAROM_EULER};
    change_stepping(app, "integrator", INTEGRATOR_NAMES[NEXT[app_scene(app)->settings.integrator]]);
    app->showing.shown |= show_bit(SHOW_EXACT);
}

void edit_scale_dt(App *app, int argument)
{
    change_stepping(app, "dt", number_exact(ldexp(app_scene(app)->settings.dt, argument)).text);
}
