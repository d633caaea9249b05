#include "render/forces.h"

#include "base/unicode.h"
#include "render/camera.h"
#include "render/captions.h"
#include "render/shapes.h"
#include "render/tags.h"

static ShownForce shown_as(const Subject *subject, CaromForce force)
{
    static const ShownForce KINDS[] = {
        [CAROM_WEIGHT] = {"W", "weight", .colour = COLOUR_RED},
        [CAROM_NORMAL] = {"N", "normal", .colour = COLOUR_BLUE},
        [CAROM_FRICTION] = {"f", "friction", .colour = COLOUR_ORANGE},
        [CAROM_LINK] = {"T", .colour = COLOUR_YELLOW},
        [CAROM_DRAG] = {"D", "drag", .colour = COLOUR_ORANGE},
        [CAROM_APPLIED] = {"F", "applied", .colour = COLOUR_MAGENTA},
        [CAROM_ATTRACTION] = {"G", "gravity", .colour = COLOUR_RED},
        [CAROM_ELECTRIC] = {"Fe", "electric", .colour = COLOUR_YELLOW},
        [CAROM_MAGNETIC] = {"Fm", "magnetic", .colour = COLOUR_BLUE},
        [CAROM_POTENTIAL] = {"Fp", "potential", .colour = COLOUR_YELLOW},
    };
    ShownForce shown = KINDS[force.kind];
    shown.force = force.force;
    if (force.kind != CAROM_LINK)
        return shown;
    const SceneLink *link =
        force.link < subject->scene->links.count ? &subject->scene->links.items[force.link] : NULL;
    const ObjectKind kind = link ? link->kind : OBJECT_JOIN;
    shown.name = link && link->label.name ? scene_string(subject->scene, link->label.name)
                                          : OBJECTS[kind].name;
    if (kind != OBJECT_ROD && kind != OBJECT_STRING)
        shown.symbol = kind == OBJECT_JOIN ? "J" : "S";
    return shown;
}

FreeBody forces_on(const Subject *subject, size_t index)
{
    CaromForce forces[MOST_SHOWN_FORCES];
    const size_t count = carom_world_forces(subject->world, index_in_world(subject->scene, index),
                                            forces, COUNT_OF(forces));
    const CaromBall ball = subject_ball(subject, index);
    FreeBody body = {.net = carom_scale(ball.acceleration, ball.mass)};
    Vec rest = body.net;
    for (size_t i = 0; i < count && i < MOST_SHOWN_FORCES; i++) {
        ShownForce shown = shown_as(subject, forces[i]);
        if (i + 1 == MOST_SHOWN_FORCES && count > MOST_SHOWN_FORCES)
            shown = (ShownForce){"R", "the rest", COLOUR_GRAY, rest};
        rest = carom_sub(rest, shown.force);
        body.largest = greater(body.largest, carom_length(shown.force));
        if (carom_length(shown.force) > 1e-10 * ball.mass * subject->scales.acceleration)
            body.forces[body.count++] = shown;
    }
    return body;
}

static void draw_diagram(const Canvas *canvas, const FreeBody *body)
{
    const Area area = canvas->area;
    Rect bounds = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < body->count; i++)
        rect_take_in(&bounds, body->forces[i].force, 0);
    const Camera camera =
        camera_fit(bounds, (Area){area.left + 2, area.top, area.width - 4, area.height});
    const Vec centre = camera_to_screen(&camera, (Vec){0, 0});
    Tags tags = {.count = 0};
    for (const ShownForce *force = body->forces; force < body->forces + body->count; force++) {
        const Vec head =
            canvas_arrow(canvas, centre, camera_to_screen(&camera, force->force), force->colour);
        tags_add(&tags, force->symbol, (Pen){force->colour, STYLE_BOLD}, head,
                 (Vec){force->force.x, -force->force.y}, 0.5);
    }
    canvas_mark(canvas, centre, screen_glyph(canvas->screen, 0x25CF, 'O'),
                (Pen){COLOUR_UNSET, STYLE_BOLD | STYLE_ON_TOP});
    tags_draw(&tags, canvas);
}

static void put_size(Screen *screen, Area row, Line label, Pen pen, Vec force)
{
    const NumberText size = number_with_unit(carom_length(force), 4, "N");
    screen_text(screen, row.left, row.top, row.width - utf8_width(size.text) - 1, label.text, pen);
    screen_text(screen, row.left + row.width - utf8_width(size.text), row.top, row.width, size.text,
                PLAIN_PEN);
}

void forces_draw_panel(Screen *screen, Area frame, const Subject *subject)
{
    enum { LIST_WIDTH = 18, LEAST_DIAGRAM = 7 };
    if (subject->scene->ball_count == 0) {
        screen_card(screen, frame, "No ball");
        return;
    }
    const size_t ball = focus_of(subject->selected);
    const FreeBody body = forces_on(subject, ball);
    const Area area =
        screen_card(screen, frame,
                    line_of("Forces on %s", name_of(subject->scene, CAROM_BALL, ball).text).text);
    /* The list goes under the diagram if there is room, and otherwise beside it. */
    const int rows = (int)lesser((double)body.count + 1, area.height);
    const bool is_under = area.height - rows >= LEAST_DIAGRAM;
    Area row = is_under ? (Area){area.left, area.top + area.height - rows,
                                 (int)lesser(area.width, 2 * LIST_WIDTH), 1}
                        : (Area){area.left, area.top, LIST_WIDTH, 1};
    const Area diagram = is_under ? (Area){area.left, area.top, area.width, area.height - rows}
                                  : (Area){area.left + LIST_WIDTH + 1, area.top,
                                           area.width - LIST_WIDTH, area.height};
    const Canvas canvas = canvas_of(screen, diagram, subject->glyphs);
    if (diagram.width > 4)
        draw_diagram(&canvas, &body);
    for (const ShownForce *force = body.forces; force < body.forces + rows - 1; force++, row.top++)
        put_size(screen, row, line_of("%s %s", force->symbol, force->name),
                 (Pen){force->colour, STYLE_BOLD}, force->force);
    put_size(screen, row, line_of("  net"), BOLD_PEN, body.net);
}
