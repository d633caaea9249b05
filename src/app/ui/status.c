/* The foot of the screen: the status line, and the hints, a message or a prompt. */
#include "app/share/share.h"
#include "app/ui/ui.h"
#include "base/unicode.h"
#include "render/state/wording.h"
#include "scene/data/options.h"

#include <stdio.h>

enum { MANY_BALLS = 12 };

/* Below this share of the speed asked for, the status line says so. */
static const double NOTICEABLY_SLOW = 0.9;

/* From a column to the right edge. */
static void blank_rows(Screen *screen, int left, int top, int rows)
{
    screen_fill(screen, (Area){left, top, screen->width - left, rows}, ' ', PLAIN_PEN);
}

static void draw_prompt(const Prompt *prompt, Screen *screen, int row)
{
    const int left = screen_text(screen, 0, row, screen->width * 2 / 3,
                                 line_of("%s: ", prompt->label.text).text, BOLD_PEN);
    /* Long text scrolls, so that the cursor stays in view. */
    Line shown = line_of("%s", prompt->text);
    for (char *end = strchr(shown.text, '\n'); end; end = strchr(end, '\n'))
        *end = '|';
    const char *start = shown.text;
    const char *cursor = &shown.text[prompt->cursor];
    int column = left + utf8_width(start) - utf8_width(cursor);
    while (start < cursor && column >= screen->width - 1)
        column -= unicode_width(utf8_next(&start));
    const int used = screen_text(screen, left, row, screen->width - left, start,
                                 prompt->is_suggestion ? REVERSE_PEN : PLAIN_PEN);
    if (!*cursor)
        screen_put(screen, left + used, row, '_', BOLD_PEN);
    else if (column < screen->width)
        screen_cell(screen, column, row)->pen = REVERSE_PEN;
}

/* On the rows above `bottom`. */
static void draw_choices(const Prompt *prompt, Screen *screen, int bottom)
{
    enum { MOST_ROWS = 10, NAME_CELLS = 24 };
    ChoiceList matches = prompt_matches(prompt);
    const int rows = (int)clamp(lesser((double)matches.count, bottom - 2), 1, MOST_ROWS);
    const size_t first = (size_t)greater((double)prompt->choice + 1 - rows, 0);
    const Area list = screen_card(screen, (Area){0, bottom - rows - 2, screen->width, rows + 2},
                                  first + (size_t)rows < matches.count
                                      ? "There are more below. Type to narrow the list"
                                      : "Type to narrow the list; up and down choose");
    if (matches.count == 0)
        screen_text(screen, list.left, list.top, list.width, "Nothing in the list matches.",
                    PLAIN_PEN);
    for (size_t i = first; i < matches.count && i < first + (size_t)rows; i++) {
        const Line line = line_of("%c%s %s", i == prompt->choice ? '>' : ' ',
                                  line_in_cells(matches.items[i].name.text, NAME_CELLS).text,
                                  matches.items[i].help.text);
        screen_text(screen, list.left, list.top + (int)(i - first), list.width, line.text,
                    i == prompt->choice ? REVERSE_PEN : PLAIN_PEN);
    }
    ARRAY_FREE(matches);
}

typedef struct {
    Screen *screen;
    int row, column;
    int end; /* where the time bar starts */
} StatusLine;

/* Adds an item if it fits. Any but a gray one may take the place of the time bar. */
PRINTF_LIKE(3) static void add_item(StatusLine *line, Pen pen, const char *format, ...)
{
    Screen *screen = line->screen;
    Line item;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(item.text, sizeof item.text, format, arguments);
    va_end(arguments);
    const int right = line->column + screen_width_of(screen, item.text);
    if (line->column > 1 && right > (pen.colour == COLOUR_GRAY ? line->end : screen->width))
        return;
    if (right > line->end) {
        blank_rows(screen, line->end, line->row, 1);
        line->end = screen->width;
    }
    line->column += screen_text(screen, line->column, line->row, screen->width, item.text, pen) + 2;
}

static void add_class_items(const App *app, StatusLine *line)
{
    const Poll *poll = app_current_poll(app);
    if (app->setup.watches)
        add_item(line, PLAIN_PEN,
                 app->following.is_detached ? "ON YOUR OWN: L rejoins" : "watching");
    if (app->setup.shares)
        add_item(line, PLAIN_PEN, "sharing");
    if (poll && poll->round > 1)
        add_item(line, BOLD_PEN, "%zu answered in round %zu", poll->ballots.count, poll->round);
    else if (app_poll_number(app) != 0)
        add_item(line, BOLD_PEN, "%zu answered",
                 poll ? poll->ballots.count : app->following.shared.answered);
}

static void add_speed_items(const App *app, StatusLine *line)
{
    const Player *player = &app->player;
    const double rate = player_rate(player);
    const Pen pen = player->speed != 0 ? PLAIN_PEN : GRAY_PEN;
    if (player->speed == 0 && !app_is_playing(app) && app->guide.step > 0)
        return;
    if (player_playback(player) != 1)
        add_item(line, pen, "%s a second", time_brief(rate).text);
    else if (rate != 1)
        add_item(line, pen, rate > 1 ? "speed x%.0f" : "speed x1/%.0f", greater(rate, 1 / rate));
    if (app_is_playing(app) && player->speed_achieved < NOTICEABLY_SLOW)
        add_item(line, PLAIN_PEN,
                 app->setup.most_balls > 0 ? "slowed to %s%%: a kiosk's share of a core"
                                           : "slowed to %s%%: can't keep up",
                 number_brief(100 * player->speed_achieved, 2).text);
}

static void add_scene_items(const App *app, StatusLine *line)
{
    static const char *const COUNTS[2][2] = {{"%zu balls", "%zu ball"},
                                             {"%zu blocks", "%zu block"}};
    const Scene *scene = app_scene(app);
    const size_t selected = app_selected(app);
    bool are_blocks = scene->ball_count > 0;
    for (size_t i = 0; i < scene->balls.count && are_blocks; i++)
        are_blocks = scene->balls.items[i].is_block;
    if (scene->settings.integrator != CAROM_EXACT)
        add_item(line, PLAIN_PEN, "%s, dt %s s", INTEGRATOR_NAMES[scene->settings.integrator],
                 number_brief(scene->settings.dt, 3).text);
    if (selected != NO_BALL) {
        const CaromBall ball = model_ball(app_model(app), selected);
        add_item(line, PLAIN_PEN, app->view.follows ? "following %s" : "%s",
                 name_of(scene, CAROM_BALL, selected).text);
        if (app->mode == UI_MOVING)
            add_item(line, PLAIN_PEN, "at %s m", point_text(ball.position, 4).text);
        if (app->mode == UI_THROWING)
            add_item(line, PLAIN_PEN, "v %s m/s", point_text(ball.velocity, 4).text);
    }
    if (app_has_unsaved_edits(app))
        add_item(line, PLAIN_PEN, "edited");
    if (app->guide.step == 0 || scene->ball_count > MANY_BALLS || app_has_unsaved_edits(app))
        add_item(line, GRAY_PEN, COUNTS[are_blocks][scene->ball_count == 1], scene->ball_count);
}

/* The items come in order of importance. */
static void draw_status_line(const App *app, StatusLine line)
{
    screen_fill(line.screen, (Area){0, line.row, line.end, 1}, ' ', PLAIN_PEN);
    add_item(&line, BOLD_PEN, "t=%s", time_text(app_time(app), player_frame(&app->player)).text);
    if (!app_is_playing(app))
        add_item(&line, PLAIN_PEN, "PAUSED");
    add_class_items(app, &line);
    add_speed_items(app, &line);
    if (app->display.link_note)
        add_item(&line, PLAIN_PEN, "%s", app->display.link_note);
    add_scene_items(app, &line);
}

/* Hints are written like "space:play|r:restart", with the keys before each colon. */
#define HELP "|?:help|q:quit"

static Line hints_in_lesson(const App *app, const char *space)
{
    const bool is_last = app->guide.step == app_script(app)->step_count;
    const int choices = (int)app_step(app, app->guide.step).choice_count;
    const char *onward = is_last ? "l:lessons" : "PgDn ]:next";
    if (app_current_poll(app))
        return line_of("!:show the answers|@:ask again|PgDn ]:reveal" HELP);
    if (app_is_asking(app))
        return line_of(
            "%s|%s|PgUp [:back|l:lessons" HELP,
            choices > 0 ? line_of("a-%c:answer", 'a' + choices - 1).text : "Enter:answer", onward);
    if (app_has_sliders(app))
        return line_of("arrows:sliders|%s|%s|r:restart" HELP, space, onward);
    return line_of("%s|PgUp [:back|%s|%s" HELP, onward, space,
                   app_scene(app)->parameters.count > 0 ? "k:sliders" : "r:restart");
}

static Line hints_for(const App *app)
{
    static const char *const OF_MODE[] = {
        [UI_LESSONS] = "arrows:choose|Enter:open|/:search|Esc:back",
        [UI_CONFIRMING] = "y:yes|n:no",
        [UI_CHOOSING] = "Type a letter:or use the arrows and Enter|Esc:back",
        [UI_MOVING] = "arrows:move the ball|L:land it on a wall|Tab:throw it instead|Enter:done",
        [UI_THROWING] = "arrows:change its velocity|space:let go|Tab:move it instead|Enter:done",
    };
    const char *space = app->player.paused ? "space:play" : "space:pause";
    if (app->mode != UI_NORMAL)
        return line_of("%s", OF_MODE[app->mode] ? OF_MODE[app->mode] : "");
    if (app_is_following(app) && app_is_asking(app))
        return line_of(app_step(app, app->guide.step).guess != 0 ? "Type a number:to answer" HELP
                                                                 : "Type a letter:to answer" HELP);
    if (app_is_following(app))
        return line_of("space . arrows:look around on your own" HELP);
    if (app->player.impacts.count > 0 && app->guide.step == 0)
        return line_of("%s|n:next|b:previous|space:play" HELP,
                       app->showing.hides_outcome ? "h:reveal" : "h:hide outcome");
    if (app->is_building)
        return line_of("A:ball|J:rod, string|W:wall|%s|r:restart|u:undo|S:save|?:help", space);
    if (app->guide.step > 0 && !app_has_own_selection(app))
        return hints_in_lesson(app, space);
    if (app_selected(app) != NO_BALL)
        return line_of("%s|Enter:move|P V M R:edit|Esc:deselect" HELP, space);
    return line_of(app->player.paused
                       ? "space:play|. ,:frame|n:impact|r:restart|l:lessons" HELP
                       : "space:pause|.:frame|+ -:speed|r:restart|l:lessons|C:build" HELP);
}

/* On a narrow screen the later hints go, except for help, which leads to all the rest. */
static void draw_hints(const char *hints, Screen *screen, int row)
{
    const char *help = strstr(hints, "?:help");
    for (int column = 1; *hints; hints += *hints == '|') {
        const char *colon = strchr(hints, ':');
        const char *end = colon + strcspn(colon, "|");
        const int kept = help && hints < help ? (int)strlen("  ? help") : 0;
        if (column == 1 || column + (end - hints) + kept <= screen->width) {
            Area area = {column, row, screen->width, 1};
            area.left += screen_span(screen, area, hints, colon, BOLD_PEN) + 1;
            column = area.left + screen_span(screen, area, colon + 1, end, GRAY_PEN) + 2;
        }
        hints = end;
    }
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
    if (app->solving == SOLVING_FIT)
        return line_of("The fit has made %zu runs. Any key interrupts it.", app->fit.runs);
    if (app->solving == SOLVING_GOALS)
        return line_of("The solver has made %zu runs. Any key interrupts it.", app->solve.trials);
    if (app->sweep.is_busy && app->mode == UI_NORMAL && !app->message.text[0])
        return line_of("The sweep is at run %zu of %zu. Esc stops it.",
                       app->sweep.question.cells.count / question_columns(&app->sweep.question),
                       app->sweep.question.points.count);
    const Line reached = time_text(player_seek_time(player), player_frame(player));
    if (player->seek != SEEK_NONE && app_is_following(app))
        return line_of("You are catching up, at %s of %s.", reached.text,
                       time_text(player->seek_goal, player_frame(player)).text);
    if (player->seek != SEEK_NONE)
        return line_of(player->seek == SEEK_JUMP ? "The replay is at %s. Any key interrupts it."
                                                 : "The search is at %s. Any key interrupts it.",
                       reached.text);
    if (app->mode == UI_PROMPT && app->prompt.alternatives)
        return line_of(app->message.text[0] ? "%s %s" : "%s%s", app->message.text,
                       app->prompt.alternatives[app->prompt.is_switched]);
    if (!app->setup.watches || app->message.text[0] || app->mode != UI_NORMAL)
        return app->message;
    return line_of("%s", follow_notice(app));
}

void status_draw(const App *app, Screen *screen, Area time_bar)
{
    const int status_row = app_status_row(screen->height);
    const int last_row = screen->height - 1;
    const Line message = message_for(app);
    const bool prompting = app->mode == UI_PROMPT;
    draw_status_line(app, (StatusLine){screen, status_row, 1,
                                       time_bar.left > 0 ? time_bar.left : screen->width});
    if (prompting || message.text[0])
        blank_rows(screen, 0, last_row, 1);
    if (prompting)
        draw_prompt(&app->prompt, screen, last_row);

    /* A message takes the place of the hints. If it cannot, it lies above the status line. */
    Area area = {1, last_row, screen->width - 1, 1};
    const int lines = screen_paragraph(NULL, area, message.text, BOLD_PEN);
    if (lines > 1 || prompting) {
        area = (Area){1, status_row - lines, area.width, lines};
        blank_rows(screen, 0, area.top, lines);
    }
    screen_paragraph(screen, area, message.text, BOLD_PEN);
    if (prompting && app->prompt.choices.count > 0)
        draw_choices(&app->prompt, screen, area.top);
    if (!prompting && lines != 1 && last_row > status_row)
        draw_hints(hints_for(app).text, screen, last_row);
}
