/* The foot of the screen: the status line, and the hints, a message or a prompt. */
#include "app/share/share.h"
#include "app/ui/ui.h"
#include "base/unicode.h"
#include "render/state/wording.h"
#include "scene/data/options.h"

static const Pen MINOR_PEN = {COLOUR_GRAY, STYLE_PLAIN};

static void prompt_draw(const Prompt *prompt, Screen *screen, int row)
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
static void choices_draw(const Prompt *prompt, Screen *screen, int bottom)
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

/* Below this share of the speed asked for, the status line says so. */
static const double NOTICEABLY_SLOW = 0.9;

enum { MANY_BALLS = 12 };

/* Items come in order of importance. One that must be seen may take the time bar's place. */
typedef struct {
    Screen *screen;
    int row, column;
    int end; /* where the time bar starts */
} StatusLine;

static void add_item(StatusLine *line, Line item, Pen pen)
{
    Screen *screen = line->screen;
    const int right = line->column + screen_width_of(screen, item.text);
    const bool is_minor = pen.colour == COLOUR_GRAY;
    if (line->column > 1 && right > (is_minor ? line->end : screen->width))
        return;
    if (right > line->end) {
        screen_fill(screen, (Area){line->end, line->row, screen->width - line->end, 1}, ' ',
                    PLAIN_PEN);
        line->end = screen->width;
    }
    line->column += screen_text(screen, line->column, line->row, screen->width, item.text, pen) + 2;
}

static Line describe_grabbed(const App *app)
{
    const CaromBall ball = model_ball(app_model(app), app_selected(app));
    const Vec v = app->mode == UI_MOVING ? ball.position : ball.velocity;
    return line_of(app->mode == UI_MOVING ? "at %s m" : "v %s m/s", point_text(v, 4).text);
}

static Line describe_poll(const App *app)
{
    const Poll *poll = app_current_poll(app);
    const size_t answered = poll ? poll->ballots.count : app->following.shared.answered;
    return poll && poll->round > 1 ? line_of("%zu answered in round %zu", answered, poll->round)
                                   : line_of("%zu answered", answered);
}

/* Empty in real time. */
static Line describe_rate(const Player *player)
{
    const double rate = player_rate(player);
    if (player_playback(player) != 1)
        return line_of("%s a second", time_brief(rate).text);
    if (rate == 1)
        return (Line){""};
    return rate > 1 ? line_of("speed x%.0f", rate) : line_of("speed x1/%.0f", 1 / rate);
}

static Line describe_count(const Scene *scene)
{
    bool are_blocks = scene->ball_count > 0;
    for (size_t i = 0; i < scene->balls.count && are_blocks; i++)
        are_blocks = scene->balls.items[i].is_block;
    static const char *const FORMATS[2][2] = {{"%zu balls", "%zu ball"},
                                              {"%zu blocks", "%zu block"}};
    return line_of(FORMATS[are_blocks][scene->ball_count == 1], scene->ball_count);
}

static void draw_status_line(const App *app, StatusLine line)
{
    const Player *player = &app->player;
    const Scene *scene = app_scene(app);
    const Settings *settings = &scene->settings;
    const Line rate = describe_rate(player);
    screen_fill(line.screen, (Area){0, line.row, line.end, 1}, ' ', PLAIN_PEN);
    add_item(&line,
             line_of("t=%s", time_text(model_time(&player->shown), player_frame(player)).text),
             BOLD_PEN);
    if (!app_is_playing(app))
        add_item(&line, line_of("PAUSED"), PLAIN_PEN);
    if (app->setup.watches)
        add_item(&line, line_of(app->following.is_alone ? "ON YOUR OWN: L rejoins" : "watching"),
                 PLAIN_PEN);
    if (app->setup.shares)
        add_item(&line, line_of("sharing"), PLAIN_PEN);
    if (app_poll_number(app) != 0)
        add_item(&line, describe_poll(app), BOLD_PEN);
    if (rate.text[0] && (player->speed != 0 || app_is_playing(app) || app->guide.step == 0))
        add_item(&line, rate, player->speed != 0 ? PLAIN_PEN : MINOR_PEN);
    if (app_is_playing(app) && player->speed_achieved < NOTICEABLY_SLOW)
        add_item(&line,
                 line_of(app->setup.most_balls > 0 ? "slowed to %s%%: a kiosk's share of a core"
                                                   : "slowed to %s%%: can't keep up",
                         number_brief(100 * player->speed_achieved, 2).text),
                 PLAIN_PEN);
    if (app->display.link_note)
        add_item(&line, line_of("%s", app->display.link_note), PLAIN_PEN);
    if (settings->integrator != CAROM_EXACT)
        add_item(&line,
                 line_of("%s, dt %s s", INTEGRATOR_NAMES[settings->integrator],
                         number_brief(settings->dt, 3).text),
                 PLAIN_PEN);
    if (app_selected(app) != NO_BALL)
        add_item(&line,
                 line_of(app->view.follows ? "following %s" : "%s",
                         name_of(scene, CAROM_BALL, app_selected(app)).text),
                 PLAIN_PEN);
    if (app_is_grabbing(app))
        add_item(&line, describe_grabbed(app), PLAIN_PEN);
    if (app_has_unsaved_edits(app))
        add_item(&line, line_of("edited"), PLAIN_PEN);
    if (app->guide.step == 0 || scene->ball_count > MANY_BALLS || app_has_unsaved_edits(app))
        add_item(&line, describe_count(scene), MINOR_PEN);
}

/* Hints are written like "space:play|r:restart", with the keys before each colon. Each is a phrase
 * by itself. */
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
            column = area.left + screen_span(screen, area, colon + 1, end, MINOR_PEN) + 2;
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
        return line_of("Fitting, after %zu runs. Any key interrupts.", app->fit.runs);
    if (app->solving == SOLVING_GOALS)
        return line_of("Solving, after %zu runs. Any key interrupts.", app->solve.trials);
    if (app->sweep.is_busy && app->mode == UI_NORMAL && !app->message.text[0])
        return line_of("Sweeping, at run %zu of %zu. Esc stops it.",
                       app->sweep.question.cells.count / question_columns(&app->sweep.question),
                       app->sweep.question.points.count);
    const Line reached = time_text(player_seek_time(player), player_frame(player));
    if (player->seek != SEEK_NONE && app_is_following(app))
        return line_of("Catching up, at %s of %s.", reached.text,
                       time_text(player->seek_goal, player_frame(player)).text);
    if (player->seek != SEEK_NONE)
        return line_of(player->seek == SEEK_JUMP ? "Replaying, at %s. Any key interrupts."
                                                 : "Searching, at %s. Any key interrupts.",
                       reached.text);
    if (app->mode == UI_PROMPT && app->prompt.alternatives)
        return line_of(app->message.text[0] ? "%s %s" : "%s%s", app->message.text,
                       app->prompt.alternatives[app->prompt.is_switched]);
    if (!app->setup.watches || app->message.text[0] || app->mode != UI_NORMAL)
        return app->message;
    return line_of("%s", follow_news(app));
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
    if (prompting && app->prompt.choices.count > 0)
        choices_draw(&app->prompt, screen, area.top);
    if (!prompting && lines != 1 && last_row > status_row)
        draw_hints(hints_for(app).text, screen, last_row);
}
