#include "render/labels.h"

#include "base/unicode.h"
#include "render/captions.h"

enum { MOST_NAMES = 40 };

/* Inside the ball if it fits, and otherwise above it. */
static void label_ball(Picture *picture, size_t index)
{
    const Subject *subject = picture->subject;
    const SceneBall *entry = scene_ball(subject->scene, index);
    const Line name = line_cut(short_name_of(subject->scene, index).text, 38);
    const Line label = index == subject->selected ? line_of("[%s]", name.text) : name;
    const double radius = entry->radius * picture->camera->scale;
    const bool fits = radius >= (picture->canvas.glyphs == GLYPHS_SOLID ? 1.9 : 2.69) &&
                      utf8_width(label.text) + 2 <= 2 * radius;
    tags_add(&picture->tags, label.text, (Pen){ball_colour(entry, index), STYLE_BOLD},
             picture_place(picture, model_ball(subject->model, index).position),
             (Vec){0, fits ? 0 : -1}, radius);
}

static bool is_labelled_by_name(const Scene *scene, size_t ball)
{
    const SceneBall *entry = scene_ball(scene, ball);
    return scene->named_count <= MOST_NAMES && entry->label.name != 0 && entry->fill == 0;
}

void labels_add(Picture *picture)
{
    const Subject *subject = picture->subject;
    const Scene *scene = subject->scene;
    for (size_t e = 0, named = 0;
         e < scene->balls.count && named < scene->named_count && scene->named_count <= MOST_NAMES;
         e++) {
        if (is_labelled_by_name(scene, scene->balls.items[e].first)) {
            label_ball(picture, scene->balls.items[e].first);
            named++;
        }
    }
    const CaromImpact *impact = subject->impact;
    const size_t others[] = {impact ? impact->ball : NO_BALL,
                             impact && impact->other_kind == CAROM_BALL ? impact->other : NO_BALL,
                             subject_is_in_impact(subject, subject->selected) ? NO_BALL
                                                                              : subject->selected};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i] != NO_BALL && !is_labelled_by_name(scene, others[i]))
            label_ball(picture, others[i]);
}
