#include "app/ui/help.h"

#include "app/commands/table.h"

enum { HELP_COLUMN = 26, HELP_LABEL = 7 };

static Area help_area(const App *app)
{
    return (Area){0, 0, app->display.width, app_status_row(app->display.height)};
}

static bool is_heading(const Action *action)
{
    return !action->run && !action->label;
}

/* Its heading and its rows. */
static int group_height(const Action *heading)
{
    int height = 1;
    for (const Action *action = heading + 1; action < ACTIONS + ACTION_COUNT && !is_heading(action);
         action++)
        height += action->label != NULL;
    return height;
}

/* Lays the table out in columns, `skipped` of them off to the left. Returns how many. */
static int lay_out_help(Screen *screen, Area area, int skipped)
{
    int column = 0;
    int row = 0;
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT; action++) {
        if (!action->help)
            continue;
        const int needed = is_heading(action) ? group_height(action) + 1 : 1;
        if (row > 0 && row + needed > area.height) {
            column++;
            row = 0;
        }
        row += is_heading(action) && row > 0;
        const int left = area.left + 1 + (column - skipped) * HELP_COLUMN;
        const bool visible = screen && column >= skipped &&
                             (column == skipped || left + HELP_COLUMN - 1 <= area.width);
        if (visible && is_heading(action)) {
            screen_fill(screen, (Area){left, area.top + row, HELP_COLUMN - 1, 1}, ' ', REVERSE_PEN);
            screen_text(screen, left + 1, area.top + row, HELP_COLUMN, action->help, REVERSE_PEN);
        } else if (visible) {
            screen_text(screen, left, area.top + row, HELP_LABEL, action->label,
                        (Pen){COLOUR_CYAN, STYLE_BOLD});
            screen_text(screen, left + HELP_LABEL, area.top + row, HELP_COLUMN, action->help,
                        PLAIN_PEN);
        }
        row++;
    }
    return column + 1;
}

int help_hidden_columns(const App *app)
{
    const Area area = help_area(app);
    const int fitting = area.width >= HELP_COLUMN ? area.width / HELP_COLUMN : 1;
    return (int)greater(lay_out_help(NULL, area, 0) - fitting, 0);
}

static int first_help_column(const App *app)
{
    return (int)lesser(app->help_column, help_hidden_columns(app));
}

void help_key(App *app, uint32_t key)
{
    if (key == INPUT_RIGHT || key == INPUT_DOWN || key == INPUT_PAGE_DOWN)
        app->help_column = first_help_column(app) + 1;
    else if (key == INPUT_LEFT || key == INPUT_UP || key == INPUT_PAGE_UP)
        app->help_column = (int)greater(first_help_column(app) - 1, 0);
    else
        app->mode = UI_NORMAL;
}

void help_draw(const App *app, Screen *screen)
{
    lay_out_help(screen, help_area(app), first_help_column(app));
}
