#include "render/picture/labels.h"

#include "base/unicode.h"
#include "render/subject/wording.h"

enum { MOST_NAMES = 40, MOST_SIGNS = 64 };

static const char *sign_of(double charge)
{
    if (charge == 0)
        return "";
    return charge > 0 ? "+" : "\u2212";
}

static void label_charged_pegs(Picture *picture)
{
    const Scene *scene = picture->subject->scene;
    for (const SceneWall *peg = scene->walls.items; peg != ARRAY_END(scene->walls); peg++) {
        const double radius = peg->radius * picture->camera->scale;
        if (peg->charge != 0 && wall_stands(peg, model_time(picture->subject->model)))
            tags_add(&picture->tags, sign_of(peg->charge),
                     (Pen){peg->label.colour != COLOUR_UNSET ? peg->label.colour : COLOUR_GRAY,
                           STYLE_BOLD},
                     picture_place(picture, peg->centre), (Vec){0, radius >= 1.5 ? 0 : -1}, radius);
    }
}

static bool is_named(const SceneBall *ball)
{
    return ball->label.name != 0 || ball->label.caption != 0;
}

/* Inside the ball if it fits, and otherwise above it. */
static void label_ball(Picture *picture, size_t index)
{
    const Subject *subject = picture->subject;
    const SceneBall *entry = scene_ball(subject->scene, index);
    const Line own = line_cut(short_name_of(subject->scene, index).text, 38);
    const bool is_bare = entry->charge != 0 && !is_named(entry) && index != subject->selected;
    const Line name = is_bare
                          ? line_of("%s", sign_of(entry->charge))
                          : line_of(entry->charge != 0 && !entry->label.caption ? "%s (%s)" : "%s",
                                    own.text, sign_of(entry->charge));
    const Line label = index == subject->selected ? line_of("[%s]", name.text) : name;
    const double radius = entry->radius * picture->camera->scale;
    const bool fits = radius >= (canvas_is_solid(&picture->canvas) ? 1.5 : 2.69) &&
                      utf8_width(label.text) + 2 <= 2 * radius;
    tags_add(&picture->tags, label.text, (Pen){ball_colour(entry, index), STYLE_BOLD},
             picture_place(picture, model_ball(subject->model, index).position),
             (Vec){0, fits ? 0 : -1}, radius);
}

static bool is_labelled_by_name(const Scene *scene, size_t ball)
{
    const SceneBall *entry = scene_ball(scene, ball);
    return (scene->named_count <= MOST_NAMES && is_named(entry) && entry->fill == 0) ||
           (scene->ball_count <= MOST_SIGNS && entry->charge != 0);
}

void labels_add(Picture *picture)
{
    const Subject *subject = picture->subject;
    const Scene *scene = subject->scene;
    const bool has_few = scene->ball_count <= MOST_SIGNS;
    const bool has_names = scene->named_count > 0 && scene->named_count <= MOST_NAMES;
    for (size_t i = 0; i < (has_few ? scene->ball_count : scene->balls.count * has_names); i++) {
        const size_t ball = has_few ? i : scene->balls.items[i].first;
        if (is_labelled_by_name(scene, ball))
            label_ball(picture, ball);
    }
    label_charged_pegs(picture);
    if (!reference_equal(subject->trace->frame, THE_SCENE))
        picture_caption(picture,
                        reference_equal(subject->trace->frame, THE_CENTRE)
                            ? line_of("Seen from the centre of mass")
                            : line_of("Seen from %s", scene_string(scene, scene->settings.frame)));
    const CaromImpact *impact = subject->impact;
    const size_t others[] = {impact ? impact->ball : NO_BALL,
                             impact && impact->other_kind == CAROM_BALL ? impact->other : NO_BALL,
                             subject_is_in_impact(subject, subject->selected) ? NO_BALL
                                                                              : subject->selected};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (others[i] != NO_BALL && !is_labelled_by_name(scene, others[i]))
            label_ball(picture, others[i]);
}
