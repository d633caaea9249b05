#include "scene/data/scene.h"

#include "base/number.h"

#define FOR_ALL_ARRAYS(DO, scene)                                                                  \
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
        FOR_ALL_ARRAYS(ARRAY_FREE, scene);
        free(scene->users);
    }
    *scene = scene_empty();
}

void scene_copy(const Scene *scene, Scene *copy)
{
    *copy = *scene;
    copy->users = NULL;
    FOR_ALL_ARRAYS(ARRAY_UNSHARE, copy);
}

void scene_make_shareable(Scene *scene)
{
    scene->users = xcalloc(1, sizeof *scene->users);
    *scene->users = 1;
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
    FOR_ALL_ARRAYS(ADD_BYTES, scene);
    return bytes;
}

#define LIST_OF(array) ((ObjectList){(char *)(array).items, (array).count, sizeof *(array).items})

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

size_t scene_split_balls(Scene *scene, Range balls)
{
    if (balls.count == 0)
        return 0;
    const size_t end = balls.first + balls.count;
    const size_t first = scene_entry(scene, balls.first);
    const size_t last = scene_entry(scene, end - 1);
    /* What the first and the last entry have outside the range stays a group. */
    const uint32_t before = (uint32_t)balls.first - scene->balls.items[first].first;
    const uint32_t after =
        scene->balls.items[last].first + scene->balls.items[last].count - (uint32_t)end;
    const size_t later = scene->balls.count - (last + 1);
    size_t next = first + (before > 0) + balls.count + (after > 0);
    ARRAY_RESIZE(scene->balls, next + later);
    SceneBall *entries = scene->balls.items;
    memmove(&entries[next], &entries[last + 1], later * sizeof *entries);
    for (size_t e = last + 1; e-- > first;) {
        for (SceneBall group = entries[e]; group.count > 0; group.count -= entries[next].count) {
            const uint32_t ball = group.first + group.count - 1;
            const uint32_t count = ball >= end ? after : (ball < balls.first ? before : 1);
            SceneBall *part = &entries[--next];
            *part = group;
            part->count = count;
            part->first += group.count - count;
            part->index += group.count - count;
            part->label.number += group.count - count;
            part->is_group &= ball >= end || ball < balls.first;
        }
    }
    return first + (before > 0);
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

/* The last entry in which a member that rises through them is at most `key`; or else the first. */
static size_t bisect(const Scene *scene, size_t offset, size_t key)
{
    size_t low = 0;
    for (size_t high = scene->balls.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        const void *member = (const char *)&scene->balls.items[middle] + offset;
        *(*(const uint32_t *)member <= key ? &low : &high) = middle;
    }
    return low;
}

size_t scene_entry(const Scene *scene, size_t ball)
{
    return scene->balls.count == scene->ball_count
               ? ball
               : bisect(scene, offsetof(SceneBall, first), ball);
}

size_t ball_in_scene(const Scene *scene, size_t index)
{
    /* The indices are in order until a new ball fills a gap, so the search may have to go on. */
    const size_t likely = bisect(scene, offsetof(SceneBall, index), index);
    for (size_t i = 0; i < scene->balls.count; i++) {
        const SceneBall *entry = &scene->balls.items[(likely + i) % scene->balls.count];
        if (index >= entry->index && index - entry->index < entry->count)
            return entry->first + index - entry->index;
    }
    return scene->ball_count;
}

size_t scene_ball_number(const Scene *scene, size_t ball)
{
    const SceneBall *entry = scene_ball(scene, ball);
    return entry->label.number + ball - entry->first;
}

size_t scene_ball_from(const Scene *scene, size_t number)
{
    if (scene->balls.count == 0 || number < scene->balls.items[0].label.number)
        return 0;
    const SceneBall *entry =
        &scene->balls.items[bisect(scene, offsetof(SceneBall, label.number), number)];
    const size_t later = number - entry->label.number;
    return entry->first + (later < entry->count ? later : entry->count);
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
