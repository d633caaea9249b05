#include "scene/run/live.h"

#include "base/number.h"
#include "scene/model/conversion.h"
#include "scene/statements/apply.h"

typedef struct {
    const Scene *before;
    Scene after;
    CaromWorld *world; /* the model's own, or a copy */
    bool is_copy, is_edit;
    Keyword keyword;
    Outcome outcome;
} Update;

/* Each call on a world is made or refused as a whole. Where a statement takes several that could be
 * refused, they are made on a copy. */
static CaromStatus use_copy(Update *update)
{
    if (update->is_copy)
        return CAROM_OK;
    update->is_copy = true;
    return carom_world_clone(update->world, &update->world);
}

/* Brings the walls up to date, and gives the balls that it names entries of their own. */
static void catch_up(Update *update, const Statement *statement)
{
    Scene *scene = &update->after;
    const Range balls = family_of(statement->target) <= FAMILY_FILL
                            ? names_locate(scene, statement->target)
                            : (Range){0, 0};
    const size_t first = scene_split_balls(scene, balls);
    for (size_t i = 0; i < balls.count; i++)
        scene_catch_up_ball(&scene->balls.items[first + i], update->world);
    scene_catch_up_walls(scene, update->world);
}

/* Balls */

/* With `moves`, it takes the entry's position and velocity too. */
static CaromStatus set_balls(const Update *update, const SceneBall *entry, bool moves)
{
    CaromStatus status = CAROM_OK;
    for (size_t i = entry->index; i < entry->index + entry->count && status == CAROM_OK; i++) {
        const CaromBall now = carom_world_ball(update->world, i);
        CaromBallDef def = build_ball_def(&update->after, entry);
        def.position = moves ? def.position : now.position;
        def.velocity = moves ? def.velocity : now.velocity;
        def.side = moves ? def.side : (Vec){0, 0};
        status = carom_world_set_ball(update->world, i, &def);
    }
    return status == CAROM_OK ? build_set_forces(&update->after, entry, update->world) : status;
}

/* Its forces are set after the ball itself. */
static bool may_refuse_forces(const Update *update, const SceneBall *ball)
{
    return update->after.settings.integrator != CAROM_EXACT ||
           (ball->forces.charge != 0 && !ball->def.ghost) || ball->forces.force_formula ||
           ball->forces.acceleration_formula;
}

static CaromStatus change_balls(Update *update, Range balls)
{
    const bool may_be_refused = balls.count > 1 && update->outcome.needs_room;
    CaromStatus status =
        may_be_refused || (balls.count > 0 &&
                           may_refuse_forces(update, scene_ball(&update->after, balls.first)))
            ? use_copy(update)
            : CAROM_OK;
    for (size_t i = balls.first; i < balls.first + balls.count && status == CAROM_OK; i++)
        status = set_balls(update, scene_ball(&update->after, i), true);
    return status;
}

static CaromStatus add_balls(Update *update)
{
    Scene *scene = &update->after;
    if (scene->ball_count == update->before->ball_count)
        return CAROM_OK;
    SceneBall *entry = &scene->balls.items[scene->balls.count - 1];
    size_t index = 0;
    CaromStatus status = may_refuse_forces(update, entry) ? use_copy(update) : CAROM_OK;
    status = status == CAROM_OK ? build_insert_balls(scene, entry, update->world, &index) : status;
    entry->index = (uint32_t)index;
    return status == CAROM_OK ? build_set_forces(scene, entry, update->world) : status;
}

static CaromStatus remove_balls(const Update *update, Range balls)
{
    CaromStatus status = CAROM_OK;
    for (size_t i = balls.first; i < balls.first + balls.count && status == CAROM_OK; i++)
        status = carom_world_remove_ball(update->world, index_in_world(update->before, i));
    return status;
}

/* Walls */

static CaromStatus add_mover(const Update *update, SceneWall *wall)
{
    size_t index = 0;
    const CaromStatus status = build_mover(&update->after, wall, update->world, &index);
    wall->def.mover = (uint32_t)index + 1;
    wall->moved = (Vec){0, 0};
    return status;
}

static CaromStatus add_pieces(Update *update, const SceneWall *wall)
{
    CaromStatus status = CAROM_OK;
    for (size_t i = 0; i < wall->piece_count && status == CAROM_OK; i++) {
        Piece *piece = &update->after.pieces.items[wall->first_piece + i];
        size_t index = 0;
        status = build_insert_piece(wall, piece, update->world, &index);
        piece->index = (uint32_t)index;
    }
    return status;
}

static CaromStatus add_wall(Update *update, SceneWall *wall)
{
    CaromStatus status = use_copy(update);
    status = status == CAROM_OK && wall_moves(wall) ? add_mover(update, wall) : status;
    return status == CAROM_OK ? add_pieces(update, wall) : status;
}

/* Of a wall in the scene as it was before. */
static CaromStatus remove_pieces(Update *update, const SceneWall *wall)
{
    CaromStatus status = CAROM_OK;
    for (size_t i = 0; i < wall->piece_count && status == CAROM_OK; i++) {
        const Piece *piece = wall_piece(update->before, wall, i);
        status = (piece->shape == SHAPE_DISC ? carom_world_remove_peg : carom_world_remove_wall)(
            update->world, piece->index);
    }
    return status;
}

static CaromStatus replace_pieces(Update *update, size_t index)
{
    SceneWall *wall = &update->after.walls.items[index];
    double *impulses = scene_impulses(update->before, update->world);
    wall->earlier_impulse = impulses[index];
    free(impulses);
    const CaromStatus status = remove_pieces(update, &update->before->walls.items[index]);
    return status == CAROM_OK ? add_pieces(update, wall) : status;
}

static CaromStatus reshape(Update *update, size_t index)
{
    const SceneWall *wall = &update->after.walls.items[index];
    const SceneWall *old = &update->before->walls.items[index];
    const Piece *piece = wall_piece(&update->after, wall, 0);
    if (wall->label.kind == OBJECT_PEG)
        return carom_world_set_peg(update->world, piece->index, piece->start, piece->radius);
    if (wall->label.kind == OBJECT_ARC)
        return carom_world_set_arc(update->world, piece->index, piece->start, piece->radius,
                                   piece->sector.from, piece->sector.to);
    return wall->round != old->round ? replace_pieces(update, index) : CAROM_OK;
}

static CaromStatus change_peg(const Update *update, const SceneWall *peg)
{
    const size_t index = wall_piece(&update->after, peg, 0)->index;
    const CaromStatus status = carom_world_set_peg_mass(update->world, index, peg->motion.mass);
    return status == CAROM_OK ? carom_world_set_peg_charge(update->world, index, peg->charge)
                              : status;
}

static CaromStatus change_wall(Update *update, size_t index)
{
    SceneWall *wall = &update->after.walls.items[index];
    const SceneWall *old = &update->before->walls.items[index];
    const bool gets_mover = wall->def.mover == 0 && wall_moves(wall);
    const bool is_reshaped = update->outcome.needs_room;
    CaromStatus status = is_reshaped || gets_mover || wall->motion.mass != old->motion.mass ||
                                 wall->charge != old->charge
                             ? use_copy(update)
                             : CAROM_OK;
    status = status == CAROM_OK && gets_mover ? add_mover(update, wall) : status;
    status = status == CAROM_OK && is_reshaped ? reshape(update, index) : status;
    const CaromWallDef surface = wall->def;
    for (size_t i = 0; i < wall->piece_count && status == CAROM_OK; i++) {
        const Piece *piece = wall_piece(&update->after, wall, i);
        status = carom_world_set_surface(update->world, shape_kind(piece->shape), piece->index,
                                         &surface);
    }
    if (status == CAROM_OK && wall->label.kind == OBJECT_PEG)
        return change_peg(update, wall);
    return status == CAROM_OK && wall->def.mover > 0
               ? build_mover(&update->after, wall, update->world, NULL)
               : status;
}

/* The rest */

static CaromStatus change_settings(Update *update)
{
    const Scene *scene = &update->after;
    if (update->keyword.setting == SETTING_GRAVITY)
        return carom_world_set_gravity(update->world, scene->settings.gravity);
    if (update->keyword.setting == SETTING_ATTRACTION)
        return carom_world_set_attraction(update->world, scene->settings.attraction);
    if (update->keyword.setting == SETTING_COULOMB)
        return carom_world_set_coulomb(update->world, scene->settings.coulomb);
    CaromStatus status = scene->settings.integrator != CAROM_EXACT ? use_copy(update) : CAROM_OK;
    for (size_t i = 0; i < scene->balls.count && status == CAROM_OK; i++)
        status = set_balls(update, &scene->balls.items[i], false);
    return status;
}

static CaromStatus add_object(Update *update, Range range)
{
    Scene *scene = &update->after;
    size_t index = 0;
    switch (OBJECTS[update->outcome.object.kind].family) {
    case FAMILY_BALL:
    case FAMILY_FILL:
        return add_balls(update);
    case FAMILY_WALL:
        return add_wall(update, &scene->walls.items[range.first]);
    case FAMILY_LINK:
        scene->links.items[range.first].index = (uint32_t)carom_world_link_count(update->world);
        return build_insert_link(scene, &scene->links.items[range.first], update->world, &index);
    case FAMILY_FIELD:
        break;
    case FAMILY_MARK:
        return CAROM_OK;
    }
    const CaromStatus status =
        build_field(scene, &scene->fields.items[range.first], update->world, &index);
    scene->fields.items[range.first].index = (uint32_t)index;
    return status;
}

static CaromStatus change_object(Update *update, Range range)
{
    switch (OBJECTS[update->outcome.object.kind].family) {
    case FAMILY_BALL:
    case FAMILY_FILL:
        return change_balls(update, range);
    case FAMILY_WALL:
        return change_wall(update, range.first);
    case FAMILY_FIELD:
        return build_field(&update->after, &update->after.fields.items[range.first], update->world,
                           NULL);
    case FAMILY_MARK:
        return CAROM_OK;
    case FAMILY_LINK:
        break;
    }
    const SceneLink *link = &update->after.links.items[range.first];
    return carom_world_set_link(update->world, link->index, &link->def);
}

static CaromStatus remove_object(Update *update, Range range)
{
    switch (OBJECTS[update->outcome.object.kind].family) {
    case FAMILY_BALL:
    case FAMILY_FILL:
        return remove_balls(update, range);
    case FAMILY_WALL:
        break;
    case FAMILY_LINK:
        return carom_world_remove_link(update->world,
                                       update->before->links.items[range.first].index);
    case FAMILY_FIELD:
        return carom_world_remove_field(update->world,
                                        update->before->fields.items[range.first].index);
    case FAMILY_MARK:
        return CAROM_OK;
    }
    const SceneWall *wall = &update->before->walls.items[range.first];
    return wall->def.mover > 0 ? carom_world_remove_mover(update->world, wall->def.mover - 1)
                               : remove_pieces(update, wall);
}

static CaromStatus update_world(Update *update)
{
    const Reference object = update->outcome.object;
    if (update->keyword.type == KEYWORD_SETTING)
        return change_settings(update);
    if (update->keyword.type == KEYWORD_REMOVE)
        return remove_object(update, names_locate(update->before, object));
    return (update->keyword.type == KEYWORD_CHANGE ? change_object : add_object)(
        update, names_locate(&update->after, object));
}

/* Some links go when a ball or a wall does, or is moved. */
static void drop_lost_links(Scene *scene, const CaromWorld *world)
{
    size_t kept = 0;
    for (size_t i = 0; i < scene->links.count; i++) {
        const SceneLink link = scene->links.items[i];
        if (link.label.kind != OBJECT_JOIN ||
            carom_world_link(world, link.index).ends[0] != CAROM_FIXED_POINT)
            scene->links.items[kept++] = link;
    }
    scene->links.count = kept;
}

static void report_refusal(const Update *update, CaromStatus status, Spot spot, Report *report)
{
    const CaromProblem *problem = NULL;
    const Scene *scene = update->before;
    if (status == CAROM_OVERLAP && carom_world_problems(update->world, &problem) > 0) {
        const bool is_wall = family_of(update->outcome.object) == FAMILY_WALL;
        const CaromKind kind = is_wall ? CAROM_BALL : problem->other_kind;
        const size_t index = is_wall ? problem->ball : problem->other;
        report_error(
            report, spot, "it would overlap %s at %s s",
            names_of_index(scene, kind, kind == CAROM_BALL ? ball_in_scene(scene, index) : index)
                .text,
            number_brief(carom_world_time(update->world), 6).text);
    } else {
        report_error(report, spot, "%s",
                     refusal_of(&update->after, update->world, status).reason.text);
    }
}

/* The engine lets a change leave a light ball loose, since another line of the same instant may
 * tie it to a mass or remove it. An edit by key stands alone, and must not leave one so. */
static CaromStatus update_world_by_edit(Update *update)
{
    bool has_light_ball = false;
    for (size_t i = 0; i < update->after.balls.count; i++)
        has_light_ball |= update->after.balls.items[i].def.mass == 0;
    CaromStatus status = has_light_ball ? use_copy(update) : CAROM_OK;
    status = status == CAROM_OK ? update_world(update) : status;
    return status == CAROM_OK && carom_world_fault(update->world, NULL) == CAROM_NO_MASS
               ? CAROM_NO_MASS
               : status;
}

static bool is_edit(const Model *model, const Statement *statement)
{
    const Change *changes = model->script->changes.items;
    return model->changes_made < model->script->changes.count &&
           changes[model->changes_made].statement == statement &&
           changes[model->changes_made].serial != 0;
}

static bool make(Update *update, const Statement *statement, const Model *present, Report *report)
{
    Scene *scene = &update->after;
    catch_up(update, statement);
    scene_make_shareable(scene);
    if (!statement_try(statement, (Target){scene, present, .report = report}, &update->outcome))
        return false;
    const CaromStatus status =
        update->is_edit ? update_world_by_edit(update) : update_world(update);
    if (status == CAROM_OK)
        walls_take_stock(scene);
    else
        report_refusal(update, status, statement->spot, report);
    return status == CAROM_OK;
}

bool live_apply(Model *model, const Statement *statement, const Model *present, Report *report)
{
    Update update = {.before = &model->scene,
                     .world = model->world,
                     .is_edit = is_edit(model, statement),
                     .keyword = statement->keyword};
    scene_copy(&model->scene, &update.after);
    const bool is_made = make(&update, statement, present, report);
    if (update.is_copy)
        carom_world_destroy(is_made ? model->world : update.world);
    scene_free(is_made ? &model->scene : &update.after);
    if (!is_made)
        return false;
    scene_merge_balls(&update.after, balls_are_alike);
    drop_lost_links(&update.after, update.world);
    model->scene = update.after;
    model->world = update.world;
    return true;
}
