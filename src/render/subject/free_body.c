#include "render/subject/free_body.h"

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
    const SceneLink *link = NULL;
    for (size_t i = 0; i < subject->scene->links.count; i++)
        link = subject->scene->links.items[i].in_world == force.link
                   ? &subject->scene->links.items[i]
                   : link;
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
        if (forces[i].kind == CAROM_NORMAL && carom_length(shown.force) > carom_length(body.normal))
            body.normal = shown.force;
        body.largest = greater(body.largest, carom_length(shown.force));
        if (carom_length(shown.force) > 1e-10 * ball.mass * subject->scales.acceleration)
            body.forces[body.count++] = shown;
    }
    return body;
}
