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
    DO((scene)->ball_numbers);                                                                     \
    DO((scene)->parameters);                                                                       \
    DO((scene)->names);                                                                            \
    DO((scene)->strings)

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
    bool copied = true;
#define UNSHARE(array) copied &= ARRAY_UNSHARE(array)
    EACH_ARRAY (UNSHARE, copy)
        ;
    if (!copied)
        scene_free(copy);
    return copied;
}

bool scene_make_shareable(Scene *scene)
{
    scene->users = malloc(sizeof *scene->users);
    if (scene->users)
        *scene->users = 1;
    return scene->users != NULL;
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

SceneBall scene_default_ball(void)
{
    const CaromBallDef ball = carom_ball_def();
    return (SceneBall){.radius = ball.radius,
                       .mass = ball.mass,
                       .restitution = SCENE_UNSET,
                       .friction = SCENE_UNSET,
                       .static_friction = SCENE_UNSET};
}

bool scene_add_string(Scene *scene, const char *text, size_t length, StringId *id)
{
    const size_t start = scene->strings.count > 0 ? scene->strings.count : 1;
    if (!ARRAY_RESIZE(scene->strings, start + length + 1))
        return false;
    scene->strings.items[0] = scene->strings.items[start + length] = '\0';
    memcpy(&scene->strings.items[start], text, length);
    *id = (StringId)start;
    return true;
}

static void count_balls(Scene *scene, SceneBall *entry)
{
    entry->first = (uint32_t)scene->ball_count;
    scene->ball_count += entry->count;
    scene->named_count += !entry->fill && entry->label.name != 0;
}

bool scene_add_ball(Scene *scene, SceneBall ball, const SceneFill *fill)
{
    ball.label.number = scene->last_number[OBJECT_BALL] + 1;
    if (!ARRAY_RESERVE(scene->balls, scene->balls.count + 1) ||
        (fill && !ARRAY_PUSH(scene->fills, *fill)))
        return false;
    ball.fill = fill ? (uint32_t)scene->fills.count : 0;
    ball.count = fill ? (uint32_t)fill->count : 1;
    ball.is_group = fill != NULL;
    if (fill) {
        SceneFill *added = &scene->fills.items[ball.fill - 1];
        added->label = ball.label;
        added->label.number = ++scene->last_number[OBJECT_FILL];
        added->first_number = ball.label.number;
    }
    scene->last_number[OBJECT_BALL] += ball.count;
    count_balls(scene, &ball);
    if (ball.count > 0)
        scene->balls.items[scene->balls.count++] = ball;
    return true;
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

size_t scene_split_balls(Scene *scene, size_t first, size_t count)
{
    if (!ARRAY_RESERVE(scene->balls, scene->balls.count + count + 2))
        return SIZE_MAX;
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

/* Whether an entry is the next of a group in all but its place and its velocity. */
static bool continues(const SceneBall *group, const SceneBall *entry)
{
    const SceneBall next = ball_of_group(*group, group->count);
    return entry->fill != 0 && next.fill == entry->fill && next.in_world == entry->in_world &&
           next.label.number == entry->label.number && next.label.name == entry->label.name &&
           next.label.colour == entry->label.colour && next.ghost == entry->ghost &&
           next.sticky == entry->sticky && vec_equal(next.acceleration, entry->acceleration) &&
           vec_equal(next.force, entry->force) && next.radius == entry->radius &&
           next.mass == entry->mass && next.restitution == entry->restitution &&
           next.friction == entry->friction && next.static_friction == entry->static_friction &&
           next.drag == entry->drag && next.drag2 == entry->drag2 &&
           next.resistance == entry->resistance && next.charge == entry->charge &&
           next.is_block == entry->is_block && next.force_formula == entry->force_formula &&
           next.acceleration_formula == entry->acceleration_formula &&
           next.potential == entry->potential;
}

void scene_merge_balls(Scene *scene)
{
    SceneBall *entries = scene->balls.items;
    size_t kept = 0;
    for (size_t i = 0; i < scene->balls.count; i++) {
        entries[i].is_group = entries[i].fill != 0;
        if (kept > 0 && continues(&entries[kept - 1], &entries[i]))
            entries[kept - 1].count += entries[i].count;
        else if (kept++ != i)
            entries[kept - 1] = entries[i];
    }
    scene->balls.count = kept;
}

void scene_remove_balls(Scene *scene, size_t entry, size_t count)
{
    scene->balls.count -= count;
    scene->ball_count = scene->named_count = 0;
    for (size_t i = 0; i < scene->balls.count; i++) {
        scene->balls.items[i] = scene->balls.items[i < entry ? i : i + count];
        count_balls(scene, &scene->balls.items[i]);
    }
}

/* This and the next find the last entry that starts at or before an index. */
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

const SceneWall *scene_wall(const Scene *scene, CaromKind kind, size_t index)
{
    const size_t segments = scene->piece_counts[NUMBERING_SEGMENTS];
    Numbering numbering = kind == CAROM_PEG ? NUMBERING_PEGS : NUMBERING_SEGMENTS;
    if (numbering == NUMBERING_SEGMENTS && index >= segments) {
        numbering = NUMBERING_ARCS;
        index -= segments;
    }
    size_t low = 0;
    for (size_t high = scene->walls.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(scene->walls.items[middle].before[numbering] <= index ? &low : &high) = middle;
    }
    return &scene->walls.items[low];
}

const SceneBall *scene_ball(const Scene *scene, size_t ball)
{
    return &scene->balls.items[scene_entry(scene, ball)];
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

size_t scene_listed_count(const Scene *scene, Family family)
{
    const size_t counts[] = {[FAMILY_WALL] = scene->walls.count,
                             [FAMILY_LINK] = scene->links.count,
                             [FAMILY_FIELD] = scene->fields.count,
                             [FAMILY_MARK] = scene->marks.count};
    return counts[family];
}

static Listed listed_as(ObjectKind kind, Label label)
{
    return (Listed){{kind, label.number}, label};
}

Listed scene_listed(const Scene *scene, Family family, size_t index)
{
    if (family == FAMILY_WALL)
        return listed_as(scene->walls.items[index].kind, scene->walls.items[index].label);
    if (family == FAMILY_LINK)
        return listed_as(scene->links.items[index].kind, scene->links.items[index].label);
    return family == FAMILY_FIELD ? listed_as(OBJECT_FIELD, scene->fields.items[index].label)
                                  : listed_as(OBJECT_MARK, scene->marks.items[index].label);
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
                   field->point_count, field->centre, .radius = field->radius});
}

SliderRange slider_range(const Parameter *parameter)
{
    const double factor = parameter->unit.factor;
    const double size =
        factor * (parameter->value != 0 ? number_round_up(2 * fabs(parameter->value) / factor) : 1);
    SliderRange range = {parameter->min, parameter->max, parameter->step};
    range.min = isnan(range.min) ? lesser(parameter->value < 0 ? -size : 0,
                                          isnan(range.max) ? 0 : range.max - size)
                                 : range.min;
    range.max =
        isnan(range.max) ? greater(parameter->value < 0 ? 0 : size, range.min + size) : range.max;
    if (!(range.step > 0))
        range.step = factor * number_round_down(greater(range.max - range.min, CAROM_SMALLEST) /
                                                factor / 20);
    return range;
}
