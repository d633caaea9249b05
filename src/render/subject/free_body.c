#include "render/subject/free_body.h"

#include "render/subject/wording.h"

/* NULL for a join that an impact has made. */
static const SceneLink *link_of(const Scene *scene, CaromForce force)
{
    for (size_t i = 0; i < scene->links.count && force.kind == CAROM_LINK; i++)
        if (scene->links.items[i].in_world == force.link)
            return &scene->links.items[i];
    return NULL;
}

/* A string pulls on a movable pulley with each of its strands. Returns how many there are, which is
 * 0 for any other link. */
static size_t strands_of(const Subject *subject, const SceneLink *link, size_t ball,
                         Vec pulls[static MOST_SHOWN_FORCES])
{
    const Scene *scene = subject->scene;
    const Reference own = {OBJECT_BALL, (uint32_t)scene_ball_number(scene, ball)};
    const Vec centre = model_ball(subject->model, ball).position;
    const double tension = model_link(subject->model, (size_t)(link - scene->links.items)).tension;
    size_t count = 0;
    for (size_t i = 1; i < link->anchor_count; i++) {
        const Anchor *ends[] = {link_anchor(scene, link, i - 1), link_anchor(scene, link, i)};
        for (size_t end = 0; end < 2 && count < MOST_SHOWN_FORCES; end++)
            if (reference_equal(ends[end]->object, own))
                pulls[count++] = carom_scale(
                    carom_normalise(carom_sub(anchor_place(subject->model, ends[1 - end]), centre)),
                    tension);
    }
    return count > 1 ? count : 0;
}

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
    const SceneLink *link = link_of(subject->scene, force);
    const ObjectKind kind = link ? link->kind : OBJECT_JOIN;
    shown.name = link && *caption_of(subject->scene, link->label)
                     ? caption_of(subject->scene, link->label)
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
        if (forces[i].kind == CAROM_NORMAL && carom_length(shown.force) > carom_length(body.normal))
            body.normal = shown.force;
        Vec parts[MOST_SHOWN_FORCES];
        const SceneLink *link = link_of(subject->scene, forces[i]);
        size_t part_count = link ? strands_of(subject, link, index, parts) : 0;
        if (part_count == 0 || body.count + part_count + count - i - 1 > MOST_SHOWN_FORCES) {
            parts[0] = shown.force;
            part_count = 1;
        }
        for (size_t part = 0; part < part_count; part++) {
            shown.force = parts[part];
            body.largest = greater(body.largest, carom_length(shown.force));
            if (carom_length(shown.force) > 1e-10 * ball.mass * subject->scales.acceleration)
                body.forces[body.count++] = shown;
        }
    }
    return body;
}

double free_body_offset(const FreeBody *body, size_t index)
{
    static const double SAME_WAY = 0.99; /* the cosine of 8 degrees */
    const Vec way = carom_normalise(body->forces[index].force);
    double offset = 0;
    for (size_t i = 0; i < body->count; i++)
        if (i != index && carom_dot(carom_normalise(body->forces[i].force), way) > SAME_WAY)
            offset += i < index ? -0.5 : 0.5;
    return offset;
}
