#include "scene/statements/refusal.h"

#include "base/number.h"
#include "scene/data/names.h"
#include "scene/data/options.h"
#include "scene/data/scene.h"
#include "scene/data/walls.h"

/* These two name what physics/stepped.c refuses to step, or give NULL. */
static const char *unsteppable_in_ball(const Scene *scene, const SceneBall *ball)
{
    if (own_or_setting(ball->forces.static_friction, scene->settings.static_friction) >
        own_or_setting(ball->def.friction, scene->settings.friction))
        return "static friction";
    if (ball->forces.resistance > 0)
        return "a resistance";
    return ball->forces.sticky ? "a sticky ball" : NULL;
}

static const char *unsteppable_in_wall(const Scene *scene, const SceneWall *wall)
{
    for (size_t i = 0; i < wall->piece_count; i++)
        if (wall_piece(scene, wall, i)->shape == SHAPE_ARC)
            return wall->label.kind == OBJECT_ARC ? "an arc" : "a round corner";
    if (wall_moves(wall))
        return wall->label.kind == OBJECT_PISTON
                   ? "a piston"
                   : (wall_is_cart(wall) ? "a cart" : "a moving wall");
    if (wall->def.temperature != SCENE_UNSET)
        return "a wall with a temperature";
    if (wall->def.static_friction > 0)
        return "static friction";
    return wall->def.sticky ? "a sticky wall" : NULL;
}

static bool find_unsteppable(const Scene *scene, Refusal *refusal)
{
    const char *what = NULL;
    Line link;
    for (size_t i = 0; i < scene->links.count && !what; i++) {
        const ObjectKind kind = scene->links.items[i].label.kind;
        link = line_of("a %s", OBJECTS[kind].name);
        what = kind == OBJECT_SPRING || kind == OBJECT_BUMPER ||
                       scene->links.items[i].def.stiffness > 0
                   ? NULL
                   : link.text;
        for (size_t a = 0; a < scene->links.items[i].anchor_count; a++)
            what = link_anchor(scene, &scene->links.items[i], a)->formula ? "a point that moves"
                                                                          : what;
        refusal->culprit = scene->links.items[i].label;
    }
    for (size_t i = 0; i < scene->walls.count && !what; i++) {
        what = unsteppable_in_wall(scene, &scene->walls.items[i]);
        refusal->culprit = scene->walls.items[i].label;
    }
    for (size_t i = 0; i < scene->balls.count && !what; i++) {
        what = unsteppable_in_ball(scene, &scene->balls.items[i]);
        refusal->culprit = scene->balls.items[i].label;
    }
    if (what)
        refusal->reason = line_of("the %s integrator cannot step %s; only the exact one can",
                                  INTEGRATOR_NAMES[scene->settings.integrator], what);
    return what != NULL;
}

bool refusal_can_step(const Scene *scene)
{
    return !find_unsteppable(scene, &(Refusal){.reason = {""}});
}

static Refusal refusal_of_link(const Scene *scene, const CaromProblem *problem)
{
    const SceneLink *link = scene->links.items;
    while (link + 1 < ARRAY_END(scene->links) && link->index != problem->link)
        link++;
    const Line name = names_called(scene, &link->label);
    Line reason = line_of("an end of %s is on its other end, or within the ball's radius of a "
                          "pulley; move them apart",
                          name.text);
    if (problem->status == CAROM_TOO_SHORT)
        reason = line_of(
            "%s is %s m long, but has to span %s m; lengthen it, or leave out length=", name.text,
            number_brief(link->def.length, 6).text, number_brief(problem->depth, 6).text);
    else if (problem->status == CAROM_NO_ANSWER)
        reason = line_of("%s lies dead straight between fixed points, where no tension could hold "
                         "a sideways load; give it some sag",
                         name.text);
    else if (problem->status == CAROM_TOO_MANY)
        reason = line_of("%s is in a group that passes the limit of %d connected links", name.text,
                         CAROM_MAX_LINKED);
    return (Refusal){reason, link->label};
}

static bool find_too_many_charges(const Scene *scene, Refusal *refusal)
{
    size_t balls = 0;
    size_t pegs = 0;
    for (size_t i = 0; i < scene->balls.count && balls <= CAROM_MAX_ATTRACTING; i++) {
        const SceneBall *ball = &scene->balls.items[i];
        balls += ball->def.ghost || ball->forces.charge == 0 ? 0 : ball->count;
        *refusal = (Refusal){line_of("this passes the limit of %d charges that feel each other; "
                                     "with ghost=yes or 'coulomb 0', any number feel the fields",
                                     CAROM_MAX_ATTRACTING),
                             ball->label};
    }
    for (size_t i = 0;
         i < scene->walls.count && balls <= CAROM_MAX_ATTRACTING && pegs <= CAROM_MAX_ATTRACTING;
         i++) {
        pegs += scene->walls.items[i].charge != 0;
        *refusal =
            (Refusal){line_of("this passes the limit of %d charged pegs", CAROM_MAX_ATTRACTING),
                      scene->walls.items[i].label};
    }
    return scene->settings.coulomb > 0 &&
           (balls > CAROM_MAX_ATTRACTING || pegs > CAROM_MAX_ATTRACTING);
}

static Refusal refusal_for_limit(const Scene *scene)
{
    Refusal refusal;
    if (find_too_many_charges(scene, &refusal))
        return refusal;
    size_t balls = 0;
    size_t pegs = 0;
    size_t moving = 0;
    for (size_t i = 0; i < scene->balls.count && scene->settings.attraction > 0; i++) {
        const SceneBall *ball = &scene->balls.items[i];
        balls += ball->def.ghost ? 0 : ball->count;
        if (balls > CAROM_MAX_ATTRACTING)
            return (Refusal){line_of("this passes the limit of %d balls that attract each other; "
                                     "with ghost=yes, any number feel the pegs alone",
                                     CAROM_MAX_ATTRACTING),
                             ball->label};
    }
    for (size_t i = 0; i < scene->walls.count; i++) {
        const SceneWall *wall = &scene->walls.items[i];
        pegs += wall->label.kind == OBJECT_PEG && wall->motion.mass > 0 &&
                scene->settings.attraction > 0;
        moving += wall_moves(wall) ? wall->piece_count : 0;
        if (pegs > CAROM_MAX_ATTRACTING)
            return (Refusal){
                line_of("this passes the limit of %d pegs that attract", CAROM_MAX_ATTRACTING),
                wall->label};
        if (moving > CAROM_MAX_MOVING)
            return (Refusal){
                line_of("this passes the limit of %d segments that move", CAROM_MAX_MOVING),
                wall->label};
    }
    if (scene->piece_count > CAROM_MAX_FIXTURES)
        return (Refusal){.reason =
                             line_of("this passes the limit of %d segments and pegs in a scene",
                                     CAROM_MAX_FIXTURES)};
    return (Refusal){
        .reason = {"too many balls overlap: the limit is 1000 on one ball and 4 million pairs"}};
}

Refusal refusal_of(const Scene *scene, const CaromWorld *world, CaromStatus status)
{
    const CaromProblem *problem = NULL;
    const bool has_problem =
        world && carom_world_problems(world, &problem) > 0 && problem->status == status;
    Refusal refusal = {.reason = {""}};
    if (status == CAROM_INVALID && scene->settings.integrator != CAROM_EXACT &&
        find_unsteppable(scene, &refusal))
        return refusal;
    if (has_problem && status == CAROM_OVERLAP &&
        (scene->settings.attraction > 0 || scene->settings.allow_overlap))
        return (Refusal){{"things that attract or repel must not overlap"},
                         scene_ball(scene, ball_in_scene(scene, problem->ball))->label};
    if (has_problem && status != CAROM_OVERLAP && status != CAROM_NO_ROOM && scene->links.count > 0)
        return refusal_of_link(scene, problem);
    if (status == CAROM_TOO_MANY)
        return refusal_for_limit(scene);
    return (Refusal){.reason = line_of("%s", status == CAROM_INVALID
                                                 ? "one of its numbers has passed the limit of 1e40"
                                                 : carom_status_text(status))};
}
