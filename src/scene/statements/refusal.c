#include "scene/statements/refusal.h"

#include "base/number.h"
#include "scene/data/names.h"

static const SceneLink *link_with_index(const Scene *scene, size_t index)
{
    for (const SceneLink *link = scene->links.items; link != ARRAY_END(scene->links); link++)
        if (link->index == index)
            return link;
    return NULL;
}

/* 0 for one that the scene does not have. */
static uint32_t line_of_object(const Scene *scene, CaromKind kind, size_t index)
{
    if (kind != CAROM_BALL)
        return index < scene->owners[kind == CAROM_PEG].count
                   ? scene_wall(scene, kind, index)->label.line
                   : 0;
    const size_t ball = ball_in_scene(scene, index);
    return ball < scene->ball_count ? scene_ball(scene, ball)->label.line : 0;
}

static Line fault_of_link(const Scene *scene, const SceneLink *link, const CaromProblem *problem)
{
    const Line name = names_called(scene, &link->label);
    if (problem->status == CAROM_TOO_SHORT)
        return line_of(
            "%s is %s m long, but has to span %s m; lengthen it, or leave out length=", name.text,
            number_brief(link->def.length, 6).text, number_brief(problem->depth, 6).text);
    if (problem->status == CAROM_NO_ANSWER)
        return line_of("%s lies dead straight between fixed points, where no tension could hold a "
                       "sideways load; give it some sag",
                       name.text);
    if (problem->status == CAROM_NOT_IN_LINE)
        return line_of("%s is straight, but one of its ends is %s m out of line; move it, or use a "
                       "rod for each side of a bend",
                       name.text, number_brief(problem->depth, 3).text);
    return line_of("an end of %s is on its other end, or within the ball's radius of a pulley; "
                   "move them apart",
                   name.text);
}

Refusal refusal_of(const Scene *scene, const CaromWorld *world, CaromStatus status)
{
    const CaromRefusal given =
        world ? carom_world_refusal(world) : (CaromRefusal){.reason = CAROM_NO_REASON};
    const bool has_reason = status == CAROM_TOO_MANY || status == CAROM_INVALID;
    const CaromProblem *problem = NULL;
    if (has_reason && given.reason != CAROM_NO_REASON) {
        const SceneLink *link = link_with_index(scene, given.link);
        return (Refusal){line_of("%s", carom_reason_text(given.reason)),
                         link ? link->label.line : line_of_object(scene, given.kind, given.index)};
    }
    if (!world || carom_world_problems(world, &problem) == 0 || problem->status != status)
        return (Refusal){line_of("%s", has_reason ? carom_reason_text(CAROM_NO_REASON)
                                                  : carom_status_text(status)),
                         0};
    const SceneLink *link = link_with_index(scene, problem->link);
    if (link && status != CAROM_OVERLAP && status != CAROM_NO_ROOM && status != CAROM_NO_MASS)
        return (Refusal){fault_of_link(scene, link, problem), link->label.line};
    return (Refusal){line_of("%s", status == CAROM_OVERLAP
                                       ? "things that attract or repel must not overlap"
                                       : carom_status_text(status)),
                     line_of_object(scene, CAROM_BALL, problem->ball)};
}
