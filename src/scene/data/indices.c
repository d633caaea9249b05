#include "scene/data/indices.h"

#include "scene/data/walls.h"

void scene_index_afresh(Scene *scene)
{
    scene->ball_numbers.count = 0;
    scene->has_new_walls = false;
    for (size_t i = 0; i < scene->balls.count; i++)
        scene->balls.items[i].in_world = scene->balls.items[i].first;
    for (size_t i = 0; i < scene->links.count; i++)
        scene->links.items[i].in_world = (uint32_t)i;
    for (size_t i = 0; i < scene->fields.count; i++)
        scene->fields.items[i].in_world = (uint32_t)i;
    uint32_t movers = 0;
    for (size_t w = 0; w < scene->walls.count; w++) {
        SceneWall *wall = &scene->walls.items[w];
        movers += wall_moves(wall);
        wall->mover = wall_moves(wall) ? movers : 0;
        wall->moved = (Vec){0, 0};
        for (size_t i = wall->first_piece; i < wall->first_piece + wall->piece_count; i++)
            scene->pieces.items[i].in_world =
                (uint32_t)wall_piece_index(scene, wall, &scene->pieces.items[i]);
    }
    scene->mover_count = movers;
}

/* SIZE_MAX if it has no such piece. */
static size_t find_piece(const Scene *scene, const SceneWall *wall, CaromKind kind, size_t index)
{
    for (size_t i = 0; i < wall->piece_count; i++) {
        const Piece *piece = wall_piece(scene, wall, i);
        if (piece->in_world == index && shape_kind(piece->shape) == kind)
            return wall_piece_index(scene, wall, piece);
    }
    return SIZE_MAX;
}

size_t index_in_scene(const Scene *scene, CaromKind kind, size_t index)
{
    if (kind == CAROM_BALL)
        return scene->ball_numbers.count > 0
                   ? scene_ball_from(scene, scene->ball_numbers.items[index])
                   : index;
    size_t found = scene->has_new_walls ? SIZE_MAX : index;
    for (size_t w = 0; w < scene->walls.count && found == SIZE_MAX; w++)
        found = find_piece(scene, &scene->walls.items[w], kind, index);
    return found;
}

static bool note(Scene *scene, const SceneBall *entry)
{
    const size_t end = (size_t)entry->in_world + entry->count;
    if (end > scene->ball_numbers.count && !ARRAY_RESIZE(scene->ball_numbers, end))
        return false;
    for (uint32_t i = 0; i < entry->count; i++)
        scene->ball_numbers.items[entry->in_world + i] = entry->label.number + i;
    return true;
}

bool scene_note_numbers(Scene *scene, const SceneBall *added)
{
    bool is_noted = true;
    for (size_t i = scene->ball_numbers.count == 0 ? scene->balls.count : 0; i-- > 0 && is_noted;)
        is_noted = note(scene, &scene->balls.items[i]);
    return is_noted && (!added || note(scene, added));
}
