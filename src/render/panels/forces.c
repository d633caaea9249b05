#include "render/panels/forces.h"

#include "base/unicode.h"
#include "render/canvas/shapes.h"
#include "render/canvas/tags.h"
#include "render/subject/camera.h"
#include "render/subject/free_body.h"
#include "render/subject/wording.h"

/* Its scale is 0 if there is no room. */
static Camera fit_diagram(Area area, const FreeBody *body, bool is_figure)
{
    Rect bounds = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < body->count; i++)
        rect_take_in(&bounds, body->forces[i].force, 0);
    if (area.width <= 6 || area.height < 6)
        return (Camera){.scale = 0};
    return camera_fit(bounds, (Area){area.left + 3, area.top + is_figure, area.width - 6,
                                     area.height - 2 * is_figure});
}

/* The arrows start at the rim of the dot, which is the middle of a cell. */
static void draw_diagram(Canvas canvas, const FreeBody *body)
{
    const Camera camera = fit_diagram(canvas.area, body, canvas.figure);
    const Vec origin = camera_to_screen(&camera, (Vec){0, 0});
    const Vec centre = {floor(origin.x) + 0.5, floor(origin.y) + 0.5};
    Tags tags = {.count = 0};
    for (const ShownForce *force = body->forces; force < body->forces + body->count; force++) {
        const Vec way = carom_normalise((Vec){force->force.x, -force->force.y});
        const double aside = (canvas.figure ? 1 : 2 + 2 * fabs(way.x)) *
                             free_body_offset(body, (size_t)(force - body->forces));
        const Vec tail =
            carom_add_scaled(carom_add_scaled(centre, in_cells(carom_perp(way)), aside),
                             in_cells(way), canvas.figure ? 0.5 : 0.5 + 0.5 * fabs(way.y));
        const Vec head =
            carom_add(tail, carom_sub(camera_to_screen(&camera, force->force), origin));
        canvas_arrow(&canvas, tail, head, force->colour);
        tags_add(&tags, force->symbol, (Pen){force->colour, STYLE_BOLD}, head, way, 0.5);
    }
    canvas_record(&canvas,
                  (FigureShape){FIGURE_DISC, STROKE_THIN, COLOUR_UNSET, centre, .radius = 0.5});
    canvas_mark(&canvas, centre, screen_glyph(canvas.screen, 0x25CF, 'O'),
                (Pen){COLOUR_UNSET, STYLE_BOLD | STYLE_SHAPE | STYLE_ON_TOP});
    tags_draw(&tags, &canvas);
}

static void put_size(Screen *screen, Area row, Line label, Pen pen, double force)
{
    const NumberText size = number_with_unit(force, 4, "N");
    screen_text(screen, row.left, row.top, row.width - utf8_width(size.text) - 1, label.text, pen);
    screen_text(screen, row.left + row.width - utf8_width(size.text), row.top, row.width, size.text,
                PLAIN_PEN);
}

/* It leaves room for three, so that it holds still as forces come and go. */
int forces_rows(const Subject *subject)
{
    const size_t count =
        subject->scene->ball_count > 0 ? forces_on(subject, focus_of(subject->selected)).count : 0;
    return 3 + (int)greater((double)count, 3);
}

/* Like "net, up", if the force is along an axis. */
static Line net_label(Vec net)
{
    static const char *const LABELS[2][2] = {{"net, right", "net, left"}, {"net, up", "net, down"}};
    const bool is_upright = fabs(net.y) > fabs(net.x);
    const bool is_along_axis = lesser(fabs(net.x), fabs(net.y)) < 1e-3 * manhattan_length(net);
    return line_of("  %s",
                   is_along_axis ? LABELS[is_upright][(is_upright ? net.y : net.x) < 0] : "net");
}

void forces_draw_panel(Screen *screen, Area frame, const Subject *subject)
{
    enum { LIST_WIDTH = 22 };
    if (subject->scene->ball_count == 0) {
        screen_card(screen, frame, "No ball");
        return;
    }
    const size_t ball = focus_of(subject->selected);
    const FreeBody body = forces_on(subject, ball);
    const Area area =
        screen_card(screen, frame,
                    line_of("Forces on %s", name_of(subject->scene, CAROM_BALL, ball).text).text);
    /* The list goes under the diagram or beside it, whichever makes the arrows longer. */
    const int rows = (int)lesser((double)body.count + 1, area.height);
    const Area above = {area.left, area.top, area.width, area.height - rows};
    const Area beside = {area.left + LIST_WIDTH + 1, area.top, area.width - LIST_WIDTH - 1,
                         area.height};
    const bool is_under = fit_diagram(above, &body, screen->figure).scale >
                          fit_diagram(beside, &body, screen->figure).scale;
    const Area diagram = is_under ? above : beside;
    Area row = is_under ? (Area){area.left, area.top + area.height - rows,
                                 (int)lesser(area.width, 2 * LIST_WIDTH), 1}
                        : (Area){area.left, area.top, LIST_WIDTH, 1};
    if (fit_diagram(diagram, &body, screen->figure).scale > 0)
        draw_diagram(canvas_of(screen, diagram, subject->glyphs), &body);
    for (const ShownForce *force = body.forces; force < body.forces + rows - 1; force++, row.top++)
        put_size(screen, row, line_of("%s %s", force->symbol, force->name),
                 (Pen){force->colour, STYLE_BOLD}, carom_length(force->force));
    const Vec net = carom_length(body.net) < 5e-5 * body.largest ? (Vec){0, 0} : body.net;
    put_size(screen, row, net_label(net), BOLD_PEN, carom_length(net));
}
