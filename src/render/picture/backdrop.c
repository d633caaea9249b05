#include "render/picture/backdrop.h"

#include "base/number.h"
#include "render/subject/wording.h"

/* In samples. */
enum { STROBE_PERIOD = TRACE_RATE / 4, SHORTEST_TRAIL = 20, TRAIL_BUDGET = 2400 };

/* `indent` is how far into the text the place is. */
static void put_tick(const Canvas *canvas, Vec place, Line text, double indent)
{
    const int width = (int)strlen(text.text);
    int column = 0;
    int row = 0;
    if (!canvas_locate(canvas, place, &column, &row) ||
        column + width > canvas->area.left + canvas->area.width)
        return;
    canvas_label(canvas, (Area){column, row, width, 1},
                 (Vec){place.x - indent + width / 2.0, place.y}, text.text,
                 (Pen){COLOUR_GRAY, STYLE_PLAIN});
}

/* Rulers along the left and bottom edges, where they cross nothing. */
void backdrop_rulers(Picture *picture)
{
    const Canvas *canvas = &picture->canvas;
    const Area area = canvas->area;
    const double bottom = area.top + area.height - 1;
    const Vec low = camera_to_world(picture->camera, (Vec){area.left + 2, bottom});
    const double step = number_round_down(16 / picture->camera->scale);
    const Pen pen = {COLOUR_GRAY, STYLE_PLAIN};
    for (int i = 0; i < (area.width + 2 * area.height) / 6; i++) {
        const Vec tick = {(ceil(low.x / step) + i) * step, (ceil(low.y / step) + i) * step};
        const Vec place = picture_place(picture, tick);
        if (place.x < area.left + area.width - 9)
            put_tick(canvas, (Vec){place.x, bottom + 0.5},
                     line_of("|%s", number_brief(tick.x, 6).text), 0.5);
        if (place.y >= area.top + 1)
            put_tick(canvas, (Vec){area.left, place.y},
                     line_of("%s -", number_brief(tick.y, 6).text), 0);
    }
    canvas_text(canvas, (Vec){area.left + area.width - 1, bottom}, "x (m)", pen);
    canvas_text(canvas, (Vec){area.left, area.top}, "y (m)", pen);
}

void backdrop_scale_bar(Picture *picture)
{
    const Area area = picture->canvas.area;
    const double length = number_round_down(area.width / 5.0 / picture->camera->scale);
    const Line text = line_of("%s", length_text(length).text);
    const Vec from = {area.left + 1.25, area.top + area.height - 0.4};
    const Vec to = {from.x + length * picture->camera->scale, from.y};
    canvas_line(&picture->canvas, from, to, STROKE_TRAIL, COLOUR_GRAY);
    for (int end = 0; end < 2; end++) {
        const Vec place = end ? to : from;
        canvas_line(&picture->canvas, (Vec){place.x, place.y - 0.25},
                    (Vec){place.x, place.y + 0.25}, STROKE_TRAIL, COLOUR_GRAY);
    }
    canvas_text(&picture->canvas, (Vec){to.x + 2, to.y}, text.text,
                (Pen){COLOUR_GRAY, STYLE_ON_TOP});
}

void backdrop_origin_lines(Picture *picture)
{
    const Canvas *canvas = &picture->canvas;
    if (!canvas_has_braille(canvas))
        return; /* in the coarser sets they would look like trails */
    const Area area = canvas->area;
    const Vec origin = picture_place(picture, (Vec){0, 0});
    canvas_line(canvas, (Vec){area.left, origin.y}, (Vec){area.left + area.width, origin.y},
                STROKE_DOTTED, COLOUR_GRAY);
    canvas_line(canvas, (Vec){origin.x, area.top}, (Vec){origin.x, area.top + area.height},
                STROKE_DOTTED, COLOUR_GRAY);
}

static void draw_past(const Picture *picture, size_t ball, int length, bool as_strobe)
{
    const Subject *subject = picture->subject;
    const SceneBall *entry = scene_ball(subject->scene, ball);
    const Colour colour = ball_colour(entry, ball);
    const double latest = trace_index(subject->trace, carom_world_time(subject->world));
    const Stroke stroke = canvas_has_braille(&picture->canvas) ? STROKE_TRAIL : STROKE_DOTTED;
    Vec later = model_ball(subject->model, ball).position;
    Vec position;
    for (int age = 0; age < length; age++) {
        if (!picture_past(picture, subject->trace, latest - age, ball, &position))
            continue;
        if (!as_strobe)
            picture_line(picture, position, later, stroke, colour);
        else if (fmod(latest - age, STROBE_PERIOD) == 0)
            canvas_spot(&picture->canvas, picture_place(picture, position), colour);
        later = position;
    }
}

/* All of the run before a parameter was changed, as far as it is kept. */
static void draw_earlier(const Picture *picture, size_t ball)
{
    const Trace *trace = picture->subject->earlier;
    Vec later = {NAN, NAN};
    Vec position;
    for (int age = 0; trace && age < TRACE_LENGTH; age++) {
        if (!picture_past(picture, trace, trace->furthest - age, ball, &position))
            continue;
        picture_line(picture, position, isnan(later.x) ? position : later, STROKE_DOTTED,
                     COLOUR_GRAY);
        later = position;
    }
}

static void draw_pasts(const Picture *picture, bool as_strobe)
{
    const size_t count = picture->subject->scene->ball_count;
    if (count > TRACE_BALLS) {
        draw_past(picture, focus_of(picture->subject->selected), TRACE_LENGTH, as_strobe);
        return;
    }
    /* Many long trails would be a tangle. */
    const double length = count <= 5 ? TRAIL_BUDGET / 5.0 : TRAIL_BUDGET / square((double)count);
    for (size_t ball = 0; ball < count; ball++)
        draw_past(picture, ball, (int)greater(length, SHORTEST_TRAIL), as_strobe);
}

void backdrop_trails(Picture *picture)
{
    const size_t count = picture->subject->scene->ball_count;
    for (size_t i = 0; i < (count > TRACE_BALLS ? 1 : count); i++)
        draw_earlier(picture, count > TRACE_BALLS ? focus_of(picture->subject->selected) : i);
    draw_pasts(picture, false);
}

void backdrop_strobe(Picture *picture)
{
    draw_pasts(picture, true);
}

double backdrop_strobe_interval(const Trace *trace)
{
    return STROBE_PERIOD * trace->interval;
}
