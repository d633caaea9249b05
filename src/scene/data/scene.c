#include "scene/data/scene.h"

#include "base/number.h"

#include <string.h>

#define EACH_ARRAY(DO, scene)                                                                      \
    DO((scene)->notes);                                                                            \
    DO((scene)->balls);                                                                            \
    DO((scene)->fills);                                                                            \
    DO((scene)->walls);                                                                            \
    DO((scene)->links);                                                                            \
    DO((scene)->fields);                                                                           \
    DO((scene)->marks);                                                                            \
    DO((scene)->anchors);                                                                          \
    DO((scene)->formulas);                                                                         \
    DO((scene)->terms);                                                                            \
    DO((scene)->points);                                                                           \
    DO((scene)->pieces);                                                                           \
    DO((scene)->owners[0]);                                                                        \
    DO((scene)->owners[1]);                                                                        \
    DO((scene)->parameters);                                                                       \
    DO((scene)->bindings)

Scene scene_empty(void)
{
    const CaromWorldDef world = carom_world_def();
    const CaromBallDef ball = carom_ball_def();
    return (Scene){.settings = {.restitution = ball.restitution,
                                .friction = ball.friction,
                                .static_friction = SCENE_UNSET,
                                .coulomb = world.coulomb,
                                .dt = world.dt,
                                .playback = 1,
                                .seed = world.seed,
                                .integrator = world.integrator}};
}

void scene_free(Scene *scene)
{
    if (!scene->users || --*scene->users == 0) {
        EACH_ARRAY (ARRAY_FREE, scene)
            ;
        free(scene->users);
    }
    *scene = scene_empty();
}

bool scene_copy(const Scene *scene, Scene *copy)
{
    *copy = *scene;
    copy->users = NULL;
    EACH_ARRAY (ARRAY_UNSHARE, copy)
        ;
    return true;
}

bool scene_make_shareable(Scene *scene)
{
    scene->users = xcalloc(1, sizeof *scene->users);
    *scene->users = 1;
    return true;
}

Scene scene_share(const Scene *scene)
{
    ++*scene->users;
    return *scene;
}

size_t scene_bytes(const Scene *scene)
{
    size_t bytes = sizeof *scene;
#define ADD_BYTES(array) bytes += ARRAY_BYTES(array)
    EACH_ARRAY (ADD_BYTES, scene)
        ;
    return bytes;
}

#define LIST_OF(array)                                                                             \
    (ObjectList)                                                                                   \
    {                                                                                              \
        (char *)(array).items, (array).count, sizeof *(array).items                                \
    }

ObjectList scene_objects(const Scene *scene, Family family)
{
    const ObjectList lists[] = {
        [FAMILY_BALL] = LIST_OF(scene->balls),   [FAMILY_FILL] = LIST_OF(scene->balls),
        [FAMILY_WALL] = LIST_OF(scene->walls),   [FAMILY_LINK] = LIST_OF(scene->links),
        [FAMILY_FIELD] = LIST_OF(scene->fields), [FAMILY_MARK] = LIST_OF(scene->marks)};
    return lists[family];
}

static void resize(Scene *scene, Family family, size_t count)
{
    if (family == FAMILY_WALL)
        ARRAY_RESIZE(scene->walls, count);
    else if (family == FAMILY_LINK)
        ARRAY_RESIZE(scene->links, count);
    else if (family == FAMILY_FIELD)
        ARRAY_RESIZE(scene->fields, count);
    else if (family == FAMILY_MARK)
        ARRAY_RESIZE(scene->marks, count);
    else
        ARRAY_RESIZE(scene->balls, count);
}

void scene_add(Scene *scene, const Label *object)
{
    const Family family = OBJECTS[object->kind].family;
    resize(scene, family, scene_objects(scene, family).count + 1);
    const ObjectList list = scene_objects(scene, family);
    Label *added = memcpy(object_at(list, list.count - 1), object, list.item_size);
    added->number = ++scene->last_number[object->kind];
}

void scene_remove(Scene *scene, Family family, Range entries)
{
    const ObjectList list = scene_objects(scene, family);
    const size_t end = entries.first + entries.count;
    if (entries.count > 0)
        memmove(object_at(list, entries.first), object_at(list, end),
                (list.count - end) * list.item_size);
    resize(scene, family, list.count - entries.count);
}

/* An entry with the numbers of a later ball of its group. */
static SceneBall ball_of_group(SceneBall group, uint32_t later)
{
    group.first += later;
    group.index += later;
    group.label.number += later;
    return group;
}

static void count_balls(Scene *scene, SceneBall *entry)
{
    entry->first = (uint32_t)scene->ball_count;
    scene->ball_count += entry->count;
    scene->named_count += !entry->fill && entry->label.name != 0;
}

void scene_add_ball(Scene *scene, SceneBall ball, const SceneFill *fill)
{
    ball.label.kind = OBJECT_BALL;
    ball.label.number = scene->last_number[OBJECT_BALL] + 1;
    if (fill)
        ARRAY_PUSH(scene->fills, *fill);
    ball.fill = fill ? (uint32_t)scene->fills.count : 0;
    ball.count = fill ? (uint32_t)fill->count : 1;
    ball.is_group = fill != NULL;
    if (fill) {
        SceneFill *added = &scene->fills.items[ball.fill - 1];
        added->label = ball.label;
        added->label.kind = OBJECT_FILL;
        added->label.number = ++scene->last_number[OBJECT_FILL];
        added->first_number = ball.label.number;
    }
    scene->last_number[OBJECT_BALL] += ball.count;
    count_balls(scene, &ball);
    if (ball.count > 0)
        ARRAY_PUSH(scene->balls, ball);
}

/* Makes an entry start at this ball, by cutting a group in two. There must be room for another. */
static void cut_before(Scene *scene, size_t ball)
{
    if (ball == scene->ball_count || scene_ball(scene, ball)->first == ball)
        return;
    const size_t index = scene_entry(scene, ball);
    SceneBall *entry = &scene->balls.items[index];
    const uint32_t kept = (uint32_t)ball - entry->first;
    memmove(entry + 1, entry, (scene->balls.count++ - index) * sizeof *entry);
    entry[0].count = kept;
    entry[1] = ball_of_group(entry[1], kept);
    entry[1].count -= kept;
}

size_t scene_split_balls(Scene *scene, Range balls)
{
    const size_t first = balls.first;
    const size_t count = balls.count;
    if (count == 0)
        return 0;
    ARRAY_RESERVE(scene->balls, scene->balls.count + count + 2);
    cut_before(scene, first);
    cut_before(scene, first + count);
    const size_t start = scene_entry(scene, first);
    size_t end = scene_entry(scene, first + count - 1) + 1;
    SceneBall *entries = scene->balls.items;
    memmove(&entries[start + count], &entries[end], (scene->balls.count - end) * sizeof *entries);
    scene->balls.count += start + count - end;
    for (size_t next = start + count; end-- > start;) {
        const SceneBall group = entries[end];
        for (uint32_t i = group.count; i-- > 0;) {
            entries[--next] = ball_of_group(group, i);
            entries[next].count = 1;
            entries[next].is_group = false;
        }
    }
    return start;
}

static bool follows(const SceneBall *group, const SceneBall *entry)
{
    return entry->fill != 0 && group->fill == entry->fill &&
           group->index + group->count == entry->index &&
           group->label.number + group->count == entry->label.number;
}

void scene_merge_balls(Scene *scene, bool (*are_alike)(const SceneBall *, const SceneBall *))
{
    SceneBall *entries = scene->balls.items;
    size_t kept = 0;
    for (size_t i = 0; i < scene->balls.count; i++) {
        entries[i].is_group = entries[i].fill != 0;
        if (kept > 0 && follows(&entries[kept - 1], &entries[i]) &&
            are_alike(&entries[kept - 1], &entries[i]))
            entries[kept - 1].count += entries[i].count;
        else if (kept++ != i)
            entries[kept - 1] = entries[i];
    }
    scene->balls.count = kept;
}

void scene_count_balls(Scene *scene)
{
    scene->ball_count = scene->named_count = 0;
    for (size_t i = 0; i < scene->balls.count; i++)
        count_balls(scene, &scene->balls.items[i]);
}

size_t scene_entry(const Scene *scene, size_t ball)
{
    if (scene->balls.count == scene->ball_count)
        return ball;
    size_t low = 0;
    for (size_t high = scene->balls.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(scene->balls.items[middle].first <= ball ? &low : &high) = middle;
    }
    return low;
}

static bool has_index(const SceneBall *entry, size_t index)
{
    return index - entry->index < entry->count;
}

size_t ball_in_scene(const Scene *scene, size_t index)
{
    const SceneBall *entries = scene->balls.items;
    size_t low = 0;
    if (scene->balls.count == 0)
        return 0;
    for (size_t high = scene->balls.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(entries[middle].index <= index ? &low : &high) = middle;
    }
    /* The indices are in order until a new ball fills a gap. */
    for (size_t i = 0; i < scene->balls.count && !has_index(&entries[low], index); i++)
        low = i;
    return has_index(&entries[low], index) ? entries[low].first + index - entries[low].index
                                           : scene->ball_count;
}

size_t scene_ball_number(const Scene *scene, size_t ball)
{
    const SceneBall *entry = scene_ball(scene, ball);
    return entry->label.number + ball - entry->first;
}

size_t scene_ball_from(const Scene *scene, size_t number)
{
    size_t low = 0;
    for (size_t high = scene->ball_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (scene_ball_number(scene, middle) < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t field_corners(const Scene *scene, const SceneField *field,
                     Vec corners[static CAROM_MAX_FIELD_CORNERS])
{
    for (size_t i = 0; i < field->point_count; i++)
        corners[i] = scene->points.items[field->first_point + i];
    if (field->point_count != 2)
        return field->point_count - (field->point_count > 0 &&
                                     points_coincide(corners[0], corners[field->point_count - 1]));
    corners[2] = corners[1];
    corners[1] = (Vec){corners[2].x, corners[0].y};
    corners[3] = (Vec){corners[0].x, corners[2].y};
    return 4;
}

const char *field_fault_of(const Scene *scene, const SceneField *field)
{
    return OBJECTS[OBJECT_FIELD].fault(
        (Geometry){field->point_count > 0 ? &scene->points.items[field->first_point] : NULL,
                   field->point_count, field->def.centre, .radius = field->def.radius});
}

static SliderRange range_about(const Parameter *parameter, double value)
{
    const double factor = parameter->unit.factor;
    const double size = factor * (value != 0 ? number_round_up(2 * fabs(value) / factor) : 1);
    SliderRange range = {parameter->min, parameter->max, parameter->step};
    range.min = isnan(range.min)
                    ? lesser(value < 0 ? -size : 0, isnan(range.max) ? 0 : range.max - size)
                    : range.min;
    range.max = isnan(range.max) ? greater(value < 0 ? 0 : size, range.min + size) : range.max;
    if (!(range.step > 0))
        range.step = factor * number_round_down(greater(range.max - range.min, CAROM_SMALLEST) /
                                                factor / 20);
    return range;
}

/* It must not move as the slider does. */
SliderRange slider_range(const Parameter *parameter)
{
    const SliderRange range = range_about(parameter, parameter->own_value);
    return parameter->value >= range.min && parameter->value <= range.max
               ? range
               : range_about(parameter, parameter->value);
}
