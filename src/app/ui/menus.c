/* The screens that take the place of the scene: the keys, and the list of lessons. */
#include "app/ui/ui.h"
#include "render/picture/picture.h"
#include "scene/files/load.h"

enum { HELP_COLUMN = 26, HELP_LABEL = 7 };
enum { PAGE = 10, NAME_CELLS = 15, LIST_WIDTH = 44, LEAST_PREVIEW = 30 };

static const Pen HEADING_PEN = {COLOUR_CYAN, STYLE_BOLD};

static bool is_heading(const Action *action)
{
    return !action->run && !action->label;
}

/* The rows of one group of the help, with its heading. */
static int group_height(const Action *heading)
{
    int height = 1;
    for (const Action *action = heading + 1; action < ACTIONS + ACTION_COUNT && !is_heading(action);
         action++)
        height += action->label != NULL;
    return height;
}

/* Lays the table out in columns, `skipped` of them off to the left. Returns how many. */
static int lay_out_help(const App *app, Screen *screen, int skipped)
{
    const int height = app_status_row(app->display.height);
    int column = 0;
    int row = 0;
    for (const Action *action = ACTIONS; action < ACTIONS + ACTION_COUNT; action++) {
        if (!action->help)
            continue;
        const int needed = is_heading(action) ? group_height(action) + 1 : 1;
        if (row > 0 && row + needed > height) {
            column++;
            row = 0;
        }
        row += is_heading(action) && row > 0;
        const int left = 1 + (column - skipped) * HELP_COLUMN;
        const bool visible = screen && column >= skipped &&
                             (column == skipped || left + HELP_COLUMN - 1 <= screen->width);
        if (visible && is_heading(action)) {
            screen_fill(screen, (Area){left, row, HELP_COLUMN - 1, 1}, ' ', REVERSE_PEN);
            screen_text(screen, left + 1, row, HELP_COLUMN, action->help, REVERSE_PEN);
        } else if (visible) {
            screen_text(screen, left, row, HELP_LABEL, action->label, HEADING_PEN);
            screen_text(screen, left + HELP_LABEL, row, HELP_COLUMN, action->help, PLAIN_PEN);
        }
        row++;
    }
    return column + 1;
}

size_t help_hidden_columns(const App *app)
{
    const double fitting = greater(floor(app->display.width / (double)HELP_COLUMN), 1);
    return (size_t)greater(lay_out_help(app, NULL, 0) - fitting, 0);
}

void help_key(App *app, uint32_t key)
{
    if (key == INPUT_RIGHT || key == INPUT_DOWN || key == INPUT_PAGE_DOWN)
        app->cursor += app->cursor < help_hidden_columns(app);
    else if (key == INPUT_LEFT || key == INPUT_UP || key == INPUT_PAGE_UP)
        app->cursor -= app->cursor > 0;
    else
        app->mode = UI_NORMAL;
}

void help_draw(const App *app, Screen *screen)
{
    lay_out_help(app, screen, (int)lesser((double)app->cursor, (double)help_hidden_columns(app)));
}

static size_t next_starting_with(const App *app, uint32_t letter)
{
    const size_t count = app_lesson_count(app);
    for (size_t step = 1; step <= count; step++)
        if ((uint32_t)app_lesson(app, (app->cursor + step) % count)->name[0] == letter)
            return (app->cursor + step) % count;
    return app->cursor;
}

void lesson_menu_key(App *app, uint32_t key)
{
    const size_t count = app_lesson_count(app);
    size_t *position = &app->cursor;
    if (key == INPUT_ENTER || key == ' ')
        file_open_lesson(app, *position);
    else if (key == INPUT_ESCAPE || key == 'q' || key == 'l')
        app->mode = UI_NORMAL;
    else if (key == '/')
        ask_lesson(app);
    else if (key == INPUT_DOWN || key == INPUT_TAB || key == 'j')
        *position = (*position + 1) % count;
    else if (key == INPUT_UP || key == INPUT_BACK_TAB || key == 'k')
        *position = (*position + count - 1) % count;
    else if (key == INPUT_PAGE_DOWN || key == INPUT_END)
        *position = key == INPUT_END || *position + PAGE >= count ? count - 1 : *position + PAGE;
    else if (key == INPUT_PAGE_UP || key == INPUT_HOME)
        *position = key == INPUT_HOME || *position < PAGE ? 0 : *position - PAGE;
    else
        *position = next_starting_with(app, key);
}

void lesson_menu_work(App *app)
{
    Preview *preview = &app->preview;
    const Lesson *lesson = app->mode == UI_LESSONS ? app_lesson(app, app->cursor) : NULL;
    if (lesson == preview->lesson)
        return;
    model_free(&preview->model);
    preview->lesson = lesson;
    if (lesson && model_load_text(lesson->text, "", &preview->model, &(Report){0}))
        preview->view = preview_framing(&preview->model, 0).view;
}

static bool starts_topic(const App *app, size_t lesson)
{
    return lesson == 0 ||
           strcmp(app_lesson(app, lesson)->topic, app_lesson(app, lesson - 1)->topic) != 0;
}

/* Counts a row for each lesson and each topic's heading. */
static int row_of(const App *app, size_t lesson)
{
    int row = (int)lesson;
    for (size_t i = 0; i <= lesson; i++)
        row += starts_topic(app, i);
    return row;
}

/* The list lies between the heading and a row that counts the lessons below it. */
static Area list_area(const App *app)
{
    const int height = app_status_row(app->display.height);
    const bool has_preview = app->display.width >= LIST_WIDTH + LEAST_PREVIEW && height >= 8;
    return (Area){0, 1, has_preview ? LIST_WIDTH - 1 : app->display.width, height - 2};
}

static int rows_scrolled(const App *app)
{
    const int height = list_area(app).height;
    const int rows = row_of(app, app_lesson_count(app) - 1) + 1;
    return (int)clamp(row_of(app, app->cursor) - height / 2.0, 0, greater(rows - height, 0));
}

void lesson_menu_mouse(App *app, Input input)
{
    const Area area = list_area(app);
    const int row = input.row - area.top + rows_scrolled(app);
    if (input.key == INPUT_WHEEL_UP || input.key == INPUT_WHEEL_DOWN)
        lesson_menu_key(app, input.key == INPUT_WHEEL_UP ? INPUT_UP : INPUT_DOWN);
    if (input.key != INPUT_PRESS || !area_holds(area, input.column, input.row))
        return;
    for (size_t i = 0; i < app_lesson_count(app); i++)
        if (row_of(app, i) == row)
            file_open_lesson(app, i);
}

static void draw_list(const App *app, Screen *screen, Area area)
{
    const int top = area.top - rows_scrolled(app);
    size_t below = 0;
    for (size_t i = 0; i < app_lesson_count(app); i++) {
        const Lesson *lesson = app_lesson(app, i);
        const int row = top + row_of(app, i);
        const Line text = line_of("%c%s%s", i == app->cursor ? '>' : ' ',
                                  line_in_cells(lesson->name, NAME_CELLS).text,
                                  line_in_cells(lesson->title, area.width).text);
        if (starts_topic(app, i) && area_holds(area, 0, row - 1))
            screen_text(screen, 0, row - 1, area.width, lesson->topic, HEADING_PEN);
        if (area_holds(area, 0, row))
            screen_text(screen, 0, row, area.width, text.text,
                        i == app->cursor ? REVERSE_PEN : PLAIN_PEN);
        below += row >= area_bottom(area);
    }
    if (below > 0)
        screen_text(screen, 1, area_bottom(area), area.width,
                    line_of("... and %zu more below", below).text, ADVICE_PEN);
}

static void draw_preview(const App *app, Screen *screen, Area frame)
{
    const Preview *preview = &app->preview;
    const Scene *scene = &preview->model.scene;
    if (preview->lesson != app_lesson(app, app->cursor))
        return;
    Area area = screen_card(screen, frame, preview->lesson->title);
    if (!preview->model.world) {
        screen_paragraph(screen, area, "This scene has errors. carom check lists them.", PLAIN_PEN);
        return;
    }
    const int rows =
        scene->notes.count > 0
            ? screen_paragraph(screen, area, scene_string(scene, scene->notes.items[0]), PLAIN_PEN)
            : 0;
    area.top += rows;
    area.height -= rows;
    const RenderState state = {.model = &preview->model,
                               .scene = scene,
                               .world = preview->model.world,
                               .trace = &(Trace){.interval = 1, .stride = 1},
                               .glyphs = app_glyphs(app),
                               .selected = NO_BALL};
    const Camera camera = camera_fit(preview->view, area);
    if (area.height > 2)
        picture_draw(screen, &camera, &state);
}

void lesson_menu_draw(const App *app, Screen *screen)
{
    const Area list = list_area(app);
    screen_text(screen, 0, 0, screen->width,
                line_of("Lessons: %zu of %zu", app->cursor + 1, app_lesson_count(app)).text,
                BOLD_PEN);
    draw_list(app, screen, list);
    if (list.width < screen->width)
        draw_preview(app, screen,
                     (Area){LIST_WIDTH, 0, screen->width - LIST_WIDTH, list.height + 2});
}
