#include "app/history/edit.h"

#include "physics/core/tolerances.h"
#include "render/subject.h"

static bool overlaps(const SceneBall *ball, const Piece *piece)
{
    const double size = piece->radius > 0 ? lesser(ball->radius, piece->radius) : ball->radius;
    return piece_distance(piece, ball->position) < ball->radius - TOUCHING_AT_START * size;
}

static bool overlaps_wall(const Scene *scene, const SceneBall *ball, const SceneWall *wall)
{
    if (!wall_stands(wall, scene->settings.time) || ball->fill != 0)
        return false;
    for (size_t i = 0; i < wall->piece_count; i++)
        if (overlaps(ball, wall_piece(scene, wall, i)))
            return true;
    return false;
}

/* A pile has overlaps of its own, so only what the edit has moved or added is judged. */
static bool ball_is_clear(const Scene *scene, size_t entry, Line *why)
{
    const SceneBall *ball = &scene->balls.items[entry];
    for (size_t i = 0; i < scene->balls.count && !ball->ghost && ball->fill == 0; i++) {
        const SceneBall *other = &scene->balls.items[i];
        if (i != entry && !other->ghost &&
            overlaps(ball, &(Piece){SHAPE_DISC, other->position, other->position, other->radius})) {
            *why = line_of("it would overlap %s", name_of(scene, CAROM_BALL, i).text);
            return false;
        }
    }
    for (size_t w = 0; w < scene->walls.count; w++) {
        if (overlaps_wall(scene, ball, &scene->walls.items[w])) {
            *why = line_of("it would overlap a %s", OBJECTS[scene->walls.items[w].kind].name);
            return false;
        }
    }
    return true;
}

static bool wall_is_clear(const Scene *scene, const SceneWall *wall, Line *why)
{
    for (size_t i = 0; i < scene->balls.count; i++) {
        if (overlaps_wall(scene, &scene->balls.items[i], wall)) {
            *why = line_of("it would overlap %s", name_of(scene, CAROM_BALL, i).text);
            return false;
        }
    }
    return true;
}

static bool apply_statement(const char *statement, Scene *scene, Line *why)
{
    const Scene before = *scene;
    Report report = {.count = 0};
    statements_read((Cursor){{1, true, statement, statement}, &report}, scene);
    if (report.errors > 0) {
        *why = line_of("%s", report_headline(&report)->text);
        return false;
    }
    if (scene->settings.time != before.settings.time) {
        *why = line_of("the clock cannot be set; t goes to a time");
        return false;
    }
    if (scene->balls.count > before.balls.count)
        return ball_is_clear(scene, before.balls.count, why);
    return scene->walls.count == before.walls.count ||
           wall_is_clear(scene, &scene->walls.items[before.walls.count], why);
}

static bool change(const Edit *edit, Scene *scene, Line *why)
{
    if (edit->kind != EDIT_STATEMENT &&
        edit->index >= (edit->kind == EDIT_DELETE_WALL ? scene->walls.count : scene->balls.count)) {
        *why = line_of("there is no number %zu", edit->index + 1);
        return false;
    }
    switch (edit->kind) {
    case EDIT_POSITION:
        scene->balls.items[edit->index].position = edit->vector;
        return ball_is_clear(scene, edit->index, why);
    case EDIT_RADIUS:
        scene->balls.items[edit->index].radius = edit->number;
        return ball_is_clear(scene, edit->index, why);
    case EDIT_VELOCITY:
        scene->balls.items[edit->index].velocity = edit->vector;
        return true;
    case EDIT_MASS:
        scene->balls.items[edit->index].mass = edit->number;
        return true;
    case EDIT_DELETE_BALL:
        scene_remove_ball(scene, edit->index);
        return true;
    case EDIT_DELETE_WALL:
        scene_remove_wall(scene, edit->index);
        return true;
    case EDIT_STATEMENT:
        break;
    }
    return apply_statement(edit->statement, scene, why);
}

SettingSet edit_settings(const Edit *edit)
{
    Scene scratch = scene_empty();
    Report report = {.count = 0};
    const SettingSet given =
        statements_read((Cursor){{1, true, edit->statement, edit->statement}, &report}, &scratch);
    scene_free(&scratch);
    return given;
}

bool edit_apply(const Edit *edit, const Scene *scene, const CaromWorld *world, Model *edited,
                Line *why)
{
    edited->world = NULL;
    *why = line_of("%s", carom_status_text(CAROM_NO_MEMORY));
    if (scene_capture(scene, world, &edited->scene) && change(edit, &edited->scene, why)) {
        const CaromStatus status = scene_resume(&edited->scene, &edited->world);
        if (status == CAROM_OK)
            return true;
        *why = line_of("%s", scene_state_refusal(status));
    }
    model_free(edited);
    return false;
}
