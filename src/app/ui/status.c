#include "app/ui/status.h"

#include "app/state/choices.h"
#include "app/state/prompt.h"
#include "app/ui/help.h"
#include "app/ui/prompt_line.h"
#include "base/number.h"
#include "base/unicode.h"
#include "render/screen/paragraph.h"
#include "render/subject/wording.h"
#include "scene/statements/vocabulary.h"

/* Below this share of the speed asked for, the status line says so. */
static const double NOTICEABLY_SLOW = 0.9;

/* Adds an item if it fits. Items come in order of importance. */
static void add_item(Screen *screen, int row, int *column, Line item)
{
    if (*column == 1 || *column + utf8_width(item.text) <= screen->width)
        *column += screen_text(screen, *column, row, screen->width, item.text, REVERSE_PEN) + 2;
}

static Line describe_grabbed(const App *app)
{
    const CaromBall ball = model_ball(&app->player.shown, app->selected);
    const Vec v = app->mode == UI_MOVING ? ball.position : ball.velocity;
    return line_of(app->mode == UI_MOVING ? "at (%s, %s) m" : "v (%s, %s) m/s",
                   number_brief(v.x, 4).text, number_brief(v.y, 4).text);
}

static Line describe_poll(const App *app)
{
    const Poll *poll = app_current_poll(app);
    const size_t answered = poll ? poll->ballots.count : app->following.shared.answered;
    return poll && poll->round > 1 ? line_of("%zu answered in round %zu", answered, poll->round)
                                   : line_of("%zu answered", answered);
}

static void draw_status_line(const App *app, Screen *screen, int row)
{
    const Player *player = &app->player;
    const Scene *scene = app_scene(app);
    const Settings *settings = &scene->settings;
    const double factor = player_speed_factor(player);
    int column = 1;
    screen_fill(screen, (Area){0, row, screen->width, 1}, ' ', REVERSE_PEN);
    add_item(screen, row, &column,
             line_of("t=%s s", time_text(model_time(&player->shown), settings->dt).text));
    if (app_is_paused(app))
        add_item(screen, row, &column, line_of("PAUSED"));
    if (app->setup.watches)
        add_item(screen, row, &column,
                 line_of(app->following.is_alone ? "ON YOUR OWN: L rejoins" : "watching"));
    if (app->setup.shares)
        add_item(screen, row, &column, line_of("sharing"));
    if (app_poll_number(app) != 0)
        add_item(screen, row, &column, describe_poll(app));
    if (player->speed != 0)
        add_item(screen, row, &column,
                 factor > 1 ? line_of("speed x%.0f", factor)
                            : line_of("speed x1/%.0f", 1 / factor));
    if (!app_is_paused(app) && player->keeping_up < NOTICEABLY_SLOW)
        add_item(screen, row, &column,
                 line_of(app->setup.most_balls > 0 ? "slowed to %s%%: a kiosk's share of a core"
                                                   : "slowed to %s%%: can't keep up",
                         number_brief(100 * player->keeping_up, 2).text));
    if (app->display.link_note)
        add_item(screen, row, &column, line_of("%s", app->display.link_note));
    if (settings->integrator != CAROM_EXACT)
        add_item(screen, row, &column,
                 line_of("%s, dt %s s", INTEGRATOR_NAMES[settings->integrator],
                         number_brief(settings->dt, 3).text));
    if (app->selected < scene->ball_count)
        add_item(screen, row, &column,
                 line_of(app->view.follows ? "following %s" : "%s",
                         name_of(scene, CAROM_BALL, app->selected).text));
    if (app->mode == UI_MOVING || app->mode == UI_THROWING)
        add_item(screen, row, &column, describe_grabbed(app));
    if (app_has_unsaved_edits(app))
        add_item(screen, row, &column, line_of("edited"));
    add_item(screen, row, &column,
             line_of(scene->ball_count == 1 ? "%zu ball" : "%zu balls", scene->ball_count));
}

typedef struct {
    const char *keys, *words;
} Hint;

typedef struct {
    Hint items[9]; /* up to the first with no keys */
} Hints;

static Hints hints_in_lesson(const App *app)
{
    const char *space = app->player.paused ? "play" : "pause";
    const bool is_last = app->guide.step == app->player.timeline.script->step_count;
    const Hint onward = is_last ? (Hint){"l", "lessons"} : (Hint){"PgDn", "next step"};
    if (app_current_poll(app))
        return (Hints){{{"!", "show the answers"},
                        {"@", "ask again"},
                        {"PgDn", "reveal"},
                        {"?", "help"},
                        {"q", "quit"}}};
    if (app_is_asking(app))
        return (Hints){{{"Enter", "answer"},
                        onward,
                        {"PgUp", "back"},
                        {"l", "lessons"},
                        {"?", "help"},
                        {"q", "quit"}}};
    if (app_has_sliders(app))
        return (Hints){{{"arrows", "sliders"},
                        {"space", space},
                        {"r", "restart"},
                        onward,
                        {"?", "help"},
                        {"q", "quit"}}};
    if (app_scene(app)->parameters.count > 0)
        return (Hints){{onward,
                        {"PgUp", "back"},
                        {"space", space},
                        {"k", "sliders"},
                        {"?", "help"},
                        {"q", "quit"}}};
    return (Hints){{onward,
                    {"PgUp", "back"},
                    {"space", space},
                    {"r", "restart"},
                    {"?", "help"},
                    {"q", "quit"}}};
}

static Hints hints_for_watcher(const App *app)
{
    Hint first = {"space . arrows", "look around on your own"};
    if (app_is_asking(app))
        first = app_step(app, app->guide.step).guess != 0 ? (Hint){"Type a number", "to answer"}
                                                          : (Hint){"Type a letter", "to answer"};
    return (Hints){{first, {"?", "help"}, {"q", "quit"}}};
}

static Hints hints_for(const App *app)
{
    switch (app->mode) {
    case UI_LESSONS:
        return (Hints){{{"arrows", "choose"}, {"Enter", "open"}, {"/", "search"}, {"Esc", "back"}}};
    case UI_MOVING:
        return (Hints){{{"arrows", "move the ball"},
                        {"L", "land it on a wall"},
                        {"Tab", "throw it instead"},
                        {"Enter", "done"}}};
    case UI_THROWING:
        return (Hints){{{"arrows", "change its velocity"},
                        {"space", "let go"},
                        {"Tab", "move it instead"},
                        {"Enter", "done"}}};
    case UI_CHOOSING:
        return (Hints){{{"Type a letter", "or use the arrows and Enter"}, {"Esc", "back"}}};
    case UI_CONFIRMING:
        return (Hints){{{"y", "yes"}, {"n", "no"}}};
    case UI_HELP:
    case UI_PROMPT:
        return (Hints){{{NULL, NULL}}};
    case UI_NORMAL:
        break;
    }
    const char *space = app->player.paused ? "play" : "pause";
    if (app_is_following(app))
        return hints_for_watcher(app);
    if (app->player.impacts.count > 0 && app->guide.step == 0)
        return (Hints){{{"h", app->showing.hides_outcome ? "reveal" : "hide outcome"},
                        {"n", "next"},
                        {"b", "previous"},
                        {"space", "play"},
                        {"?", "help"},
                        {"q", "quit"}}};
    if (app->is_building)
        return (Hints){{{"A", "ball"},
                        {"J", "rod, string"},
                        {"W", "wall"},
                        {"space", space},
                        {"r", "restart"},
                        {"u", "undo"},
                        {"S", "save"},
                        {"?", "help"}}};
    if (app->guide.step > 0 &&
        (app->selected == NO_BALL || app_selected_number(app) == app->guide.step_end.selected))
        return hints_in_lesson(app);
    if (app->selected != NO_BALL)
        return (Hints){{{"space", space},
                        {"Enter", "move"},
                        {"P V M R", "edit"},
                        {"Esc", "deselect"},
                        {"?", "help"},
                        {"q", "quit"}}};
    if (app->player.paused)
        return (Hints){{{"space", "play"},
                        {". ,", "frame"},
                        {"n", "impact"},
                        {"r", "restart"},
                        {"l", "lessons"},
                        {"?", "help"},
                        {"q", "quit"}}};
    return (Hints){{{"space", "pause"},
                    {".", "frame"},
                    {"+ -", "speed"},
                    {"r", "restart"},
                    {"l", "lessons"},
                    {"?", "help"},
                    {"q", "quit"}}};
}

static int hints_width(const Hint *hint)
{
    int width = -1;
    for (; hint->keys; hint++)
        width += utf8_width(hint->keys) + utf8_width(hint->words) + 3;
    return width;
}

static void draw_hints(Hints hints, Screen *screen, int row)
{
    /* On a narrow screen the first hints go, since the last ones lead to all the rest. */
    const Hint *hint = hints.items;
    while (hints_width(hint) > screen->width && hint[1].keys)
        hint++;
    for (int column = 1; hint->keys; hint++) {
        column += screen_text(screen, column, row, screen->width, hint->keys, BOLD_PEN) + 1;
        column += screen_text(screen, column, row, screen->width, hint->words, PLAIN_PEN) + 2;
    }
}

static Line news_of_teacher(const Following *following)
{
    switch (following->presence) {
    case TEACHER_AWAITED:
        return line_of("Waiting for the teacher to start. q quits.");
    case TEACHER_SILENT:
        return line_of("The teacher's program has stopped. Waiting for it to come back; q quits.");
    case TEACHER_GONE:
        return line_of("The teacher has quit. Waiting for them to come back; q quits.");
    case TEACHER_UNREADABLE:
        return following->trouble;
    case TEACHER_PRESENT:
        break;
    }
    return (Line){""};
}

static Line message_for(const App *app)
{
    const Player *player = &app->player;
    if (app->mode == UI_CONFIRMING)
        return line_of("%s (y/n)", app->question.text);
    if (app->mode == UI_HELP)
        return line_of(help_hidden_columns(app) > 0
                           ? "Left and right show more keys. Any other key goes back."
                           : "Any key goes back.");
    if (app->is_solving)
        return line_of("Solving, after %zu runs. Any key interrupts.", app->solve.trials);
    if (app->sweep.is_busy && app->mode == UI_NORMAL && !app->message.text[0])
        return line_of("Sweeping, at run %zu of %zu. Esc stops it.",
                       app->sweep.question.cells.count / question_columns(&app->sweep.question),
                       app->sweep.question.points.count);
    if (player->seek != SEEK_NONE && app_is_following(app))
        return line_of("Catching up, at %s s of %s s.",
                       time_text(player_seek_time(player), app_scene(app)->settings.dt).text,
                       time_text(player->seek_goal, app_scene(app)->settings.dt).text);
    if (player->seek != SEEK_NONE)
        return line_of(player->seek == SEEK_JUMP ? "Replaying, at %s s. Any key interrupts."
                                                 : "Searching, at %s s. Any key interrupts.",
                       time_text(player_seek_time(player), app_scene(app)->settings.dt).text);
    if (app->mode == UI_PROMPT && app->prompt.alternatives)
        return line_of(app->message.text[0] ? "%s %s" : "%s%s", app->message.text,
                       app->prompt.alternatives->explanations[app->prompt.is_switched]);
    return app->setup.watches && !app->message.text[0] && app->mode == UI_NORMAL
               ? news_of_teacher(&app->following)
               : app->message;
}

void status_draw(const App *app, Screen *screen)
{
    const int status_row = app_status_row(screen->height);
    const int last_row = screen->height - 1;
    const Line message = message_for(app);
    const bool prompting = app->mode == UI_PROMPT;
    draw_status_line(app, screen, status_row);
    if (prompting || message.text[0])
        screen_fill(screen, (Area){0, last_row, screen->width, 1}, ' ', PLAIN_PEN);
    if (prompting)
        prompt_draw(&app->prompt, screen, last_row);

    /* A message takes the place of the hints. If it cannot, it lies above the status line. */
    Area area = {1, last_row, screen->width - 1, 1};
    const int lines = screen_paragraph(NULL, area, message.text, BOLD_PEN);
    if (lines > 1 || prompting) {
        area = (Area){1, status_row - lines, area.width, lines};
        screen_fill(screen, (Area){0, area.top, screen->width, lines}, ' ', PLAIN_PEN);
    }
    screen_paragraph(screen, area, message.text, BOLD_PEN);
    if (prompting && app->prompt.choices)
        choices_draw(app, screen, area.top);
    if (!prompting && lines != 1 && last_row > status_row)
        draw_hints(hints_for(app), screen, last_row);
}
