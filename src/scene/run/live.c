#include "scene/run/live.h"

#include "base/number.h"
#include "scene/statements/apply.h"

typedef struct {
    const Scene *before;
    Scene after;
    CaromWorld *world; /* the model's own, or a copy */
    Keyword keyword;
    Outcome outcome;
    Range objects; /* that the statement is about, in the scene that has them */
} Update;

void scene_catch_up(Scene *scene, Range balls, const CaromWorld *world)
{
    const size_t first = scene_split_balls(scene, balls);
    for (size_t i = first; i < first + balls.count; i++) {
        SceneBall *ball = &scene->balls.items[i];
        const CaromBallDef now = carom_world_ball_def(world, ball->index);
        ball->def.position = now.position;
        ball->def.velocity = now.velocity;
        ball->def.side = now.radius == 0 ? now.side : ball->def.side;
    }
    for (size_t w = 0; w < scene->walls.count && scene->mover_count > 0; w++) {
        SceneWall *wall = &scene->walls.items[w];
        if (wall->def.mover == 0)
            continue;
        const CaromMover now = wall_motion(wall, world);
        for (size_t i = wall->first_point; i < wall->first_point + wall->point_count; i++)
            scene->points.items[i] = carom_add(scene->points.items[i], now.displacement);
        for (size_t i = wall->first_piece; i < wall->first_piece + wall->piece_count; i++)
            scene->pieces.items[i] = piece_moved(scene->pieces.items[i], now.displacement);
        wall->centre =
            wall->point_count == 0 ? carom_add(wall->centre, now.displacement) : wall->centre;
        wall->moved = carom_world_mover(world, wall->def.mover - 1).displacement;
        wall->motion.velocity = now.velocity;
        if (now.halted_at < INFINITY) {
            wall->motion.acceleration = (Vec){0, 0};
            wall->velocity_formula = wall->acceleration_formula = 0;
        }
    }
}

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

static CaromStatus update_balls(Update *update)
{
    const Scene *scene = &update->after;
    const Range balls = update->objects;
    CaromStatus status = CAROM_OK;
    if (update->keyword.type == KEYWORD_OBJECT && balls.count > 0) {
        SceneBall *entry = ARRAY_END(scene->balls) - 1;
        size_t index = 0;
        status = build_insert_balls(scene, entry, update->world, &index);
        entry->index = (uint32_t)index;
        return status == CAROM_OK ? build_set_forces(scene, entry, update->world) : status;
    }
    for (size_t i = balls.first; i < balls.first + balls.count && status == CAROM_OK; i++)
        status = update->keyword.type == KEYWORD_REMOVE
                     ? carom_world_remove_ball(update->world, index_in_world(update->before, i))
                     : set_balls(update, scene_ball(scene, i), true);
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

static const SceneWall *old_wall(const Update *update)
{
    return &update->before->walls.items[update->objects.first];
}

static CaromStatus remove_old_pieces(const Update *update)
{
    CaromStatus status = CAROM_OK;
    for (size_t i = 0; i < old_wall(update)->piece_count && status == CAROM_OK; i++) {
        const Piece *piece = wall_piece(update->before, old_wall(update), i);
        status = (piece->shape == SHAPE_DISC ? carom_world_remove_peg : carom_world_remove_wall)(
            update->world, piece->index);
    }
    return status;
}

static CaromStatus reshape(Update *update, SceneWall *wall)
{
    const Piece *piece = wall_piece(&update->after, wall, 0);
    if (wall->label.kind == OBJECT_PEG)
        return carom_world_set_peg(update->world, piece->index, piece->start, piece->radius);
    if (wall->label.kind == OBJECT_ARC)
        return carom_world_set_arc(update->world, piece->index, piece->start, piece->radius,
                                   piece->sector.from, piece->sector.to);
    if (wall->round == old_wall(update)->round)
        return CAROM_OK;
    wall->earlier_impulse = scene_impulse_on(update->before, update->world, update->objects.first);
    const CaromStatus status = remove_old_pieces(update);
    return status == CAROM_OK ? add_pieces(update, wall) : status;
}

static CaromStatus update_wall(Update *update)
{
    CaromWorld *world = update->world;
    if (update->keyword.type == KEYWORD_REMOVE)
        return old_wall(update)->def.mover > 0
                   ? carom_world_remove_mover(world, old_wall(update)->def.mover - 1)
                   : remove_old_pieces(update);
    SceneWall *wall = &update->after.walls.items[update->objects.first];
    CaromStatus status = CAROM_OK;
    if (wall->def.mover == 0 && wall_moves(wall)) {
        size_t index = 0;
        status = build_mover(&update->after, wall, world, &index);
        wall->def.mover = (uint32_t)index + 1;
        wall->moved = (Vec){0, 0};
    }
    if (update->keyword.type == KEYWORD_OBJECT)
        return status == CAROM_OK ? add_pieces(update, wall) : status;
    status = status == CAROM_OK && update->outcome.needs_room ? reshape(update, wall) : status;
    const Piece *pieces = wall_piece(&update->after, wall, 0);
    for (size_t i = 0; i < wall->piece_count && status == CAROM_OK; i++)
        status = carom_world_set_surface(world, shape_kind(pieces[i].shape), pieces[i].index,
                                         &wall->def);
    if (status != CAROM_OK)
        return status;
    if (wall->label.kind != OBJECT_PEG)
        return wall->def.mover > 0 ? build_mover(&update->after, wall, world, NULL) : CAROM_OK;
    status = carom_world_set_peg_mass(world, pieces->index, wall->motion.mass);
    return status == CAROM_OK ? carom_world_set_peg_charge(world, pieces->index, wall->charge)
                              : status;
}

static CaromStatus update_link(Update *update)
{
    if (update->keyword.type == KEYWORD_REMOVE)
        return carom_world_remove_link(update->world,
                                       update->before->links.items[update->objects.first].index);
    SceneLink *link = &update->after.links.items[update->objects.first];
    if (update->keyword.type == KEYWORD_CHANGE)
        return carom_world_set_link(update->world, link->index, &link->def);
    link->index = (uint32_t)carom_world_link_count(update->world);
    return build_insert_link(&update->after, link, update->world, NULL);
}

static CaromStatus update_field(Update *update)
{
    if (update->keyword.type == KEYWORD_REMOVE)
        return carom_world_remove_field(update->world,
                                        update->before->fields.items[update->objects.first].index);
    SceneField *field = &update->after.fields.items[update->objects.first];
    size_t index = field->index;
    const CaromStatus status = build_field(&update->after, field, update->world,
                                           update->keyword.type == KEYWORD_OBJECT ? &index : NULL);
    field->index = (uint32_t)index;
    return status;
}

static CaromStatus update_settings(Update *update)
{
    const Scene *scene = &update->after;
    if (update->keyword.setting == SETTING_GRAVITY)
        return carom_world_set_gravity(update->world, scene->settings.gravity);
    if (update->keyword.setting == SETTING_ATTRACTION)
        return carom_world_set_attraction(update->world, scene->settings.attraction);
    if (update->keyword.setting == SETTING_COULOMB)
        return carom_world_set_coulomb(update->world, scene->settings.coulomb);
    CaromStatus status = CAROM_OK;
    for (size_t i = 0; i < scene->balls.count && status == CAROM_OK; i++)
        status = set_balls(update, &scene->balls.items[i], false);
    return status;
}

static CaromStatus update_world(Update *update)
{
    if (update->keyword.type == KEYWORD_SETTING)
        return update_settings(update);
    switch (family_of(update->outcome.object)) {
    case FAMILY_BALL:
    case FAMILY_FILL:
        return update_balls(update);
    case FAMILY_WALL:
        return update_wall(update);
    case FAMILY_LINK:
        return update_link(update);
    case FAMILY_FIELD:
        return update_field(update);
    case FAMILY_MARK:
        break;
    }
    return CAROM_OK;
}

/* Each call on a world is made or refused as a whole. A statement that takes several, of which a
 * later one could be refused, is made on a copy. */
static bool needs_copy(const Update *update)
{
    const Range objects = update->objects;
    const bool is_new = update->keyword.type == KEYWORD_OBJECT;
    if (update->after.settings.integrator != CAROM_EXACT)
        return true;
    if (update->keyword.type == KEYWORD_REMOVE || objects.count == 0)
        return false;
    if (family_of(update->outcome.object) == FAMILY_WALL) {
        const SceneWall *wall = &update->after.walls.items[objects.first];
        return is_new || update->outcome.needs_room || (wall->def.mover == 0 && wall_moves(wall)) ||
               wall->motion.mass != old_wall(update)->motion.mass ||
               wall->charge != old_wall(update)->charge;
    }
    if (family_of(update->outcome.object) > FAMILY_FILL)
        return false;
    const SceneBall *ball = scene_ball(&update->after, objects.first);
    return (!is_new && objects.count > 1 && update->outcome.needs_room) ||
           (ball->forces.charge != 0 && !ball->def.ghost) || ball->forces.force_formula ||
           ball->forces.acceleration_formula;
}

/* The engine lets a change leave a light ball loose, since another line of the same instant may
 * tie it to a mass or remove it. An edit by key stands alone, and must not leave one so. */
static bool must_hold_light_balls(const Model *model, const Statement *statement,
                                  const Scene *after)
{
    const Change *changes = model->script->changes.items;
    bool has_light_ball = false;
    for (size_t i = 0; i < after->balls.count; i++)
        has_light_ball |= after->balls.items[i].def.mass == 0;
    return has_light_ball && model->changes_made < model->script->changes.count &&
           changes[model->changes_made].statement == statement &&
           changes[model->changes_made].serial != 0;
}

/* Some links go when a ball or a wall does, or is moved. */
static void drop_lost_links(Scene *scene, const CaromWorld *world)
{
    for (size_t i = scene->links.count; i-- > 0;)
        if (scene->links.items[i].label.kind == OBJECT_JOIN &&
            carom_world_link(world, scene->links.items[i].index).ends[0] == CAROM_FIXED_POINT)
            ARRAY_REMOVE(scene->links, i);
}

static void explain(const Update *update, CaromStatus status, Spot spot, Report *report)
{
    const CaromProblem *problem = NULL;
    if (status != CAROM_OVERLAP || carom_world_problems(update->world, &problem) == 0) {
        report_refusal(&update->after, update->world, status, spot, report);
        return;
    }
    const bool is_wall = family_of(update->outcome.object) == FAMILY_WALL;
    const CaromKind kind = is_wall ? CAROM_BALL : problem->other_kind;
    size_t index = is_wall ? problem->ball : problem->other;
    index = kind == CAROM_BALL ? ball_in_scene(update->before, index) : index;
    report_error(report, spot, "it would overlap %s at %s s",
                 names_of_index(update->before, kind, index).text,
                 number_brief(carom_world_time(update->world), 6).text);
}

static bool update_model(Update *update, const Model *model, const Statement *statement,
                         const Model *present, Report *report)
{
    Scene *scene = &update->after;
    const bool is_of_balls = family_of(statement->target) <= FAMILY_FILL;
    scene_catch_up(scene, is_of_balls ? names_locate(scene, statement->target) : (Range){0, 0},
                   model->world);
    scene_make_shareable(scene);
    if (!statement_try(statement, (Target){scene, present, .report = report}, &update->outcome))
        return false;
    update->objects = names_locate(update->keyword.type == KEYWORD_REMOVE ? update->before : scene,
                                   update->outcome.object);
    const bool is_strict = must_hold_light_balls(model, statement, scene);
    CaromStatus status = CAROM_OK;
    if (is_strict || needs_copy(update))
        status = carom_world_clone(model->world, &update->world);
    status = status == CAROM_OK ? update_world(update) : status;
    if (status == CAROM_OK && is_strict && carom_world_fault(update->world, NULL) == CAROM_NO_MASS)
        status = CAROM_NO_MASS;
    if (status != CAROM_OK)
        explain(update, status, statement->spot, report);
    return status == CAROM_OK;
}

bool live_apply(Model *model, const Statement *statement, const Model *present, Report *report)
{
    Update update = {&model->scene, .world = model->world, .keyword = statement->keyword};
    scene_copy(&model->scene, &update.after);
    const bool is_made = update_model(&update, model, statement, present, report);
    if (update.world != model->world)
        carom_world_destroy(is_made ? model->world : update.world);
    scene_free(is_made ? &model->scene : &update.after);
    if (!is_made)
        return false;
    model->scene = update.after;
    model->world = update.world;
    walls_recount(&model->scene);
    scene_merge_balls(&model->scene, balls_are_alike);
    drop_lost_links(&model->scene, model->world);
    return true;
}
