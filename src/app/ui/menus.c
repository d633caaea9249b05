#include "app/ui/menus.h"

#include "app/commands/file.h"
#include "app/commands/table.h"
#include "lessons/lessons.h"

enum { HELP_COLUMN = 26, HELP_LABEL = 7, PAGE = 10 };

static Area menu_area(const App *app)
{
    return (Area){0, 0, app->display.width, app_status_row(app->display.height)};
}

/* Its heading and its rows. */
static int group_height(const Action *heading)
{
    int height = 1;
    for (const Action *action = heading + 1; action < ACTIONS + ACTION_COUNT && action->run;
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
        const int needed = action->run ? 1 : group_height(action) + 1;
        if (row > 0 && row + needed > area.height) {
            column++;
            row = 0;
        }
        row += !action->run && row > 0;
        const int left = area.left + 1 + (column - skipped) * HELP_COLUMN;
        const bool visible = screen && column >= skipped &&
                             (column == skipped || left + HELP_COLUMN - 1 <= area.width);
        if (visible && !action->run) {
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

int menus_hidden_help(const App *app)
{
    const Area area = menu_area(app);
    const int fitting = area.width >= HELP_COLUMN ? area.width / HELP_COLUMN : 1;
    return (int)greater(lay_out_help(NULL, area, 0) - fitting, 0);
}

static int first_help_column(const App *app)
{
    return (int)lesser(app->help_column, menus_hidden_help(app));
}

void menus_help_key(App *app, uint32_t key)
{
    if (key == INPUT_RIGHT || key == INPUT_DOWN || key == INPUT_PAGE_DOWN)
        app->help_column = first_help_column(app) + 1;
    else if (key == INPUT_LEFT || key == INPUT_UP || key == INPUT_PAGE_UP)
        app->help_column = (int)greater(first_help_column(app) - 1, 0);
    else
        app->mode = UI_WATCHING;
}

void menus_draw_help(const App *app, Screen *screen)
{
    lay_out_help(screen, menu_area(app), first_help_column(app));
}

static size_t next_starting_with(size_t position, uint32_t letter)
{
    for (size_t step = 1; step <= LESSON_COUNT; step++)
        if ((uint32_t)LESSONS[(position + step) % LESSON_COUNT].name[0] == letter)
            return (position + step) % LESSON_COUNT;
    return position;
}

void menus_lesson_key(App *app, uint32_t key)
{
    size_t *position = &app->lesson_cursor;
    if (key == INPUT_ENTER || key == ' ') {
        app->mode = UI_WATCHING;
        saving_open_lesson(app, 0);
    } else if (key == INPUT_ESCAPE || key == 'q' || key == 'l') {
        app->mode = UI_WATCHING;
    } else if (key == INPUT_DOWN || key == INPUT_TAB || key == 'j') {
        *position = (*position + 1) % LESSON_COUNT;
    } else if (key == INPUT_UP || key == INPUT_BACK_TAB || key == 'k') {
        *position = (*position + LESSON_COUNT - 1) % LESSON_COUNT;
    } else if (key == INPUT_PAGE_DOWN || key == INPUT_END) {
        *position = key == INPUT_END || *position + PAGE >= LESSON_COUNT ? LESSON_COUNT - 1
                                                                         : *position + PAGE;
    } else if (key == INPUT_PAGE_UP || key == INPUT_HOME) {
        *position = key == INPUT_HOME || *position < PAGE ? 0 : *position - PAGE;
    } else {
        *position = next_starting_with(*position, key);
    }
}

void menus_draw_lessons(const App *app, Screen *screen)
{
    const Area area = menu_area(app);
    /* One column if they all fit in it, else two if there is width, else a list that scrolls. */
    const int count = (int)LESSON_COUNT;
    const int chosen = (int)app->lesson_cursor;
    const Area list = {area.left, area.top + 2, area.width, area.height > 2 ? area.height - 2 : 1};
    const int columns = count > list.height && list.width >= 76 ? 2 : 1;
    const int rows = (count + columns - 1) / columns;
    const int width = (int)lesser((double)list.width / columns, 60);
    const int first =
        (int)clamp(chosen % rows - list.height / 2.0, 0, greater(rows - list.height, 0));
    screen_text(screen, area.left + 1, area.top, area.width, "Lessons", BOLD_PEN);
    for (int i = 0; i < count; i++) {
        const int row = i % rows - first;
        if (row < 0 || row >= list.height)
            continue;
        const Line line =
            line_of("%c%s%s", i == chosen ? '>' : ' ', line_in_cells(LESSONS[i].name, 12).text,
                    line_in_cells(LESSONS[i].title, 60).text);
        screen_text(screen, list.left + i / rows * width, list.top + row, width - 1, line.text,
                    i == chosen ? REVERSE_PEN : PLAIN_PEN);
    }
}
