#include "app/status.h"

#include "app/state.h"
#include "base/number.h"
#include "base/unicode.h"
#include "scene/fields.h"

#include <string.h>

/* Below this share of the speed asked for, the status line owns up. */
static const double NOTICEABLY_SLOW = 0.9;

/* Adds an item if it fits. Items come in order of importance. */
static void add_item(Screen *screen, int row, int *column, Line item)
{
    if (*column == 1 || *column + utf8_width(item.text) <= screen->width)
        *column += screen_text(screen, *column, row, screen->width, item.text, REVERSE_PEN) + 2;
}

static void draw_status_line(const App *app, Screen *screen, int row, const Display *display)
{
    const Player *player = &app->player;
    const Scene *scene = app_scene(app);
    const Settings *settings = &scene->settings;
    const double factor = player_speed_factor(player);
    int column = 1;
    screen_fill(screen, (Area){0, row, screen->width, 1}, ' ', REVERSE_PEN);
    add_item(screen, row, &column,
             line_of("t=%s s", time_text(moment_time(&player->shown), settings->dt).text));
    if (app_is_paused(app))
        add_item(screen, row, &column, line_of("PAUSED"));
    if (player->speed != 0)
        add_item(screen, row, &column,
                 factor > 1 ? line_of("speed x%.0f", factor)
                            : line_of("speed x1/%.0f", 1 / factor));
    if (!app_is_paused(app) && player->keeping_up < NOTICEABLY_SLOW)
        add_item(screen, row, &column,
                 line_of("slowed to %s%%: can't keep up",
                         number_brief(100 * player->keeping_up, 2).text));
    if (display->link_note)
        add_item(screen, row, &column, line_of("%s", display->link_note));
    if (settings->integrator != CAROM_EXACT)
        add_item(screen, row, &column,
                 line_of("%s, dt %s s", INTEGRATOR_NAMES[settings->integrator],
                         number_brief(settings->dt, 3).text));
    if (app->selected < scene->ball_count)
        add_item(screen, row, &column,
                 line_of("%s%s", app->view.follows ? "following " : "",
                         name_of(scene, CAROM_BALL, app->selected).text));
    if (app->has_unsaved_edits)
        add_item(screen, row, &column, line_of("edited"));
    add_item(screen, row, &column,
             line_of("%zu ball%s", scene->ball_count, scene->ball_count == 1 ? "" : "s"));
}

/* Each hint is a key, a space and a few words; a bar ends it. */
static const char *hints_for(const App *app)
{
    switch (app->mode) {
    case UI_LESSONS:
        return "arrows choose|Enter open|Esc back|";
    case UI_MOVING:
        return "arrows move the ball|Tab throw it instead|Enter done|";
    case UI_THROWING:
        return "arrows change its velocity|space let go|Tab move it instead|Enter done|";
    default:
        break;
    }
    if (app->player.impacts.count > 0)
        return app->hides_outcome ? "h reveal|n next|b previous|space play|? help|q quit|"
                                  : "h hide outcome|n next|b previous|space play|? help|q quit|";
    if (app->selected != NO_BALL)
        return app->player.paused
                   ? "space play|Enter move|P V M R edit|Esc deselect|? help|q quit|"
                   : "space pause|Enter move|P V M R edit|Esc deselect|? help|q quit|";
    return app->player.paused ? "space play|. , step|n impact|r restart|l lessons|? help|q quit|"
                              : "space pause|. step|+ - speed|r restart|l lessons|? help|q quit|";
}

static void draw_hints(const char *hints, Screen *screen, int row)
{
    /* On a narrow screen the first hints go, since the last ones lead to all the rest. */
    for (;;) {
        int width = (int)strlen(hints);
        for (const char *bar = strchr(hints, '|'); bar[1]; bar = strchr(bar + 1, '|'))
            width++;
        if (width <= screen->width || !strchr(hints, '|')[1])
            break;
        hints = strchr(hints, '|') + 1;
    }
    for (int column = 1; *hints; hints++) {
        const char *end = strchr(hints, '|');
        const char *words = strchr(hints, ' ');
        while (words[2] == ' ') /* a list of single keys */
            words += 2;
        for (; hints < end; hints++)
            screen_put(screen, column++, row, (uint32_t)*hints,
                       hints < words ? BOLD_PEN : PLAIN_PEN);
        column += 2;
    }
}

static Line message_for(const App *app)
{
    const Player *player = &app->player;
    if (app->mode == UI_QUESTION)
        return line_of("%s (y/n)", app->question.text);
    if (player->errand != ERRAND_NONE)
        return line_of("%s, at %s s. Any key interrupts.",
                       player->errand == ERRAND_JUMP ? "Replaying" : "Searching",
                       time_text(moment_time(player->scout.world ? &player->scout : &player->shown),
                                 app_scene(app)->settings.dt)
                           .text);
    return app->message;
}

void status_draw(const App *app, Screen *screen, const Display *display)
{
    const int status_row = app_status_row(screen->height);
    const int last_row = screen->height - 1;
    const Line message = message_for(app);
    const bool prompting = app->mode == UI_PROMPT;
    draw_status_line(app, screen, status_row, display);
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
    if (!prompting && lines != 1 && last_row > status_row)
        draw_hints(app->mode == UI_QUESTION ? "y yes|n no|" : hints_for(app), screen, last_row);
}
