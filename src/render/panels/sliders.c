#include "render/panels/sliders.h"

#include "render/canvas/canvas.h"
#include "render/screen/paragraph.h"
#include "render/subject/wording.h"

enum { NAME_WIDTH = 7, VALUE_WIDTH = 10 };

/* The list scrolls to keep the one in hand on view. */
static size_t first_shown(Area inside, size_t in_hand)
{
    return inside.height > 0 && in_hand >= (size_t)inside.height
               ? in_hand + 1 - (size_t)inside.height
               : 0;
}

static Area track_in(Area inside)
{
    return (Area){inside.left + NAME_WIDTH, inside.top, inside.width - NAME_WIDTH - VALUE_WIDTH,
                  inside.height};
}

static void draw_track(Screen *screen, Area track, double share, Pen pen)
{
    const Canvas canvas = canvas_of(screen, track, GLYPHS_ASCII);
    const Vec start = {track.left + 0.5, track.top + 0.5};
    const double place = share * (track.width - 1);
    const int knob = (int)lround(place);
    canvas_record(&canvas, (FigureShape){FIGURE_LINE, STROKE_THIN, COLOUR_GRAY, start,
                                         .to = {start.x + track.width - 1, start.y}});
    canvas_record(
        &canvas,
        (FigureShape){
            FIGURE_DISC, STROKE_THIN, pen.colour, {start.x + place, start.y}, .radius = 0.45});
    pen.style |= STYLE_SHAPE;
    screen_fill(screen, track, screen_glyph(screen, 0x2500, '-'), (Pen){COLOUR_GRAY, STYLE_SHAPE});
    screen_fill(screen, (Area){track.left, track.top, knob, 1}, screen_glyph(screen, 0x2550, '='),
                pen);
    screen_put(screen, track.left + knob, track.top, screen_glyph(screen, 0x25CF, 'O'), pen);
}

int sliders_rows(const Subject *subject)
{
    enum { MOST_ROWS = 6 };
    return 2 + (int)clamp((double)subject->scene->parameters.count, 1, MOST_ROWS);
}

void sliders_draw(Screen *screen, Area frame, const Subject *subject)
{
    const Scene *scene = subject->scene;
    const Area area = screen_card(
        screen, frame,
        screen->figure || scene->parameters.count == 0 ? "Parameters" : "Sliders: arrow keys");
    const Area track = track_in(area);
    if (scene->parameters.count == 0)
        screen_paragraph(screen, area, "There are none. To make one, type :let k = 1", PLAIN_PEN);
    for (size_t i = first_shown(area, subject->slider), row = 0;
         i < scene->parameters.count && (int)row < area.height; i++, row++) {
        const Parameter *parameter = &scene->parameters.items[i];
        const SliderRange range = slider_range(parameter);
        const int top = area.top + (int)row;
        const Pen pen = {i == subject->slider ? COLOUR_CYAN : COLOUR_UNSET,
                         i == subject->slider ? STYLE_BOLD : STYLE_PLAIN};
        const double share = clamp((parameter->value - range.min) / (range.max - range.min), 0, 1);
        const NumberText value = number_with_unit(parameter->value / parameter->unit.factor, 4,
                                                  number_unit(parameter->unit.text).text);
        screen_put(screen, area.left - 1, top, i == subject->slider ? '>' : ' ', pen);
        screen_text(screen, area.left, top, NAME_WIDTH - 1,
                    parameter_text(scene_string(scene, parameter->name)), pen);
        draw_track(screen, (Area){track.left, top, track.width, 1}, share, pen);
        screen_text(screen, area.left + area.width - screen_width_of(screen, value.text), top,
                    area.width, value.text, pen);
    }
}

bool sliders_hit(Area frame, const Scene *scene, size_t in_hand, Vec place, size_t *parameter,
                 double *value)
{
    const Area inside = card_inside(frame);
    const Area track = track_in(inside);
    if (!area_holds(inside, (int)place.x, (int)place.y))
        return false;
    *parameter = first_shown(inside, in_hand) + (size_t)(place.y - inside.top);
    if (*parameter >= scene->parameters.count)
        return false;
    const SliderRange range = slider_range(&scene->parameters.items[*parameter]);
    *value =
        range.min + (range.max - range.min) * (floor(place.x) - track.left) / (track.width - 1);
    *value = place.x < track.left - 1 ? scene->parameters.items[*parameter].value : *value;
    return true;
}
