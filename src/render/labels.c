#include "render/labels.h"

#include "base/unicode.h"

enum { MOST_NAMES = 40, MOST_RISE = 2 };

typedef struct {
    size_t ball;
    Vec place;
    int width;
} Tag;

/* The labels written so far. */
typedef struct {
    Tag items[MOST_NAMES + 3];
    size_t count;
} Tags;

static bool is_taken(const Tags *tags, Vec place, int width)
{
    for (const Tag *tag = tags->items; tag < tags->items + tags->count; tag++)
        if (floor(tag->place.y) == floor(place.y) && place.x < tag->place.x + tag->width &&
            tag->place.x < place.x + width)
            return true;
    return false;
}

/* Inside the ball if it fits, and otherwise above it; and above any label that is in the way. */
static void label_ball(const Picture *picture, Tags *tags, size_t index)
{
    for (size_t i = 0; i < tags->count; i++)
        if (tags->items[i].ball == index)
            return;
    const Subject *subject = picture->subject;
    const SceneBall *entry = scene_ball(subject->scene, index);
    const bool selected = index == subject->selected;
    if (entry->label.name == 0 && !selected && !subject_is_in_impact(subject, index))
        return;
    Line label = line_cut(short_name_of(subject->scene, index).text, 40);
    if (selected)
        label = line_of("[%s]", label.text);
    const double radius = entry->radius * picture->camera->scale;
    const int width = utf8_width(label.text);
    Vec place = picture_place(picture, carom_world_ball(subject->world, index).position);
    if (radius < 2.69 || width + 2 > 2 * radius)
        place.y -= radius / 2 + 0.8;
    place.x -= (width - 1) / 2.0;
    for (int rise = 0; rise < MOST_RISE && is_taken(tags, place, width); rise++)
        place.y--;
    tags->items[tags->count++] = (Tag){index, place, width};
    canvas_text(&picture->canvas, place, label.text, (Pen){ball_colour(entry, index), STYLE_BOLD});
}

void labels_draw(const Picture *picture)
{
    const Subject *subject = picture->subject;
    const Scene *scene = subject->scene;
    Tags tags = {.count = 0};
    const size_t names = scene->named_count <= MOST_NAMES ? scene->named_count : 0;
    for (size_t e = 0; e < scene->balls.count && tags.count < names; e++)
        if (scene->balls.items[e].label.name != 0 && scene->balls.items[e].fill == 0)
            label_ball(picture, &tags, scene->balls.items[e].first);
    if (subject->impact)
        label_ball(picture, &tags, subject->impact->ball);
    if (subject->impact && subject->impact->other_kind == CAROM_BALL)
        label_ball(picture, &tags, subject->impact->other);
    if (subject->selected != NO_BALL)
        label_ball(picture, &tags, subject->selected);
}
