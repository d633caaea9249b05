#include "physics/broadphase/fixture_tree.h"

/* Conservative advancement is given so many steps to show that a ball misses a capsule. */
enum { MOST_ADVANCES = 5 };

static int compare_entries(const void *first, const void *second)
{
    const SortEntry *a = first;
    const SortEntry *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->id > b->id) - (a->id < b->id);
}

void sort_entries(SortEntry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, compare_entries);
}

static double distance_to_axis(const TreeNode *node, Vec point)
{
    return carom_length(carom_sub(point, carom_nearest_on_segment(point, node->start, node->end)));
}

static Vec farthest_end(const Space *space, const SortEntry *entries, size_t count, Vec from)
{
    Vec farthest = from;
    double most = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        const Fixture *fixture = fixture_of(space, entries[i / 2].id);
        const Vec end = i % 2 ? fixture->end : fixture->start;
        const double distance = carom_length(carom_sub(end, from));
        farthest = distance > most ? end : farthest;
        most = greater(most, distance);
    }
    return farthest;
}

/* Fits the node's capsule, and sorts its fixtures the way that their middles are most spread. */
static void fit(const Space *space, TreeNode *node, SortEntry *entries)
{
    node->start =
        farthest_end(space, entries, node->count, fixture_of(space, entries[0].id)->start);
    node->end = farthest_end(space, entries, node->count, node->start);
    Rect middles = RECT_OF_NOTHING;
    for (size_t i = 0; i < node->count; i++) {
        const Fixture *fixture = fixture_of(space, entries[i].id);
        node->radius =
            greater(node->radius, fixture->radius + greater(distance_to_axis(node, fixture->start),
                                                            distance_to_axis(node, fixture->end)));
        rect_take_in(&middles, carom_add(fixture->start, fixture->end), 0);
    }
    node->radius += PRODUCT_NOISE *
                    (manhattan_length(node->start) + manhattan_length(node->end) + node->radius);
    const bool is_wide = rect_size(middles).x > rect_size(middles).y;
    for (size_t i = 0; i < node->count; i++) {
        const Fixture *fixture = fixture_of(space, entries[i].id);
        entries[i].key =
            is_wide ? fixture->start.x + fixture->end.x : fixture->start.y + fixture->end.y;
    }
    sort_entries(entries, node->count);
}

void fixture_tree_build(FixtureTree *tree, Space *space)
{
    ARRAY(SortEntry) entries = {0};
    if (tree->count > 0)
        return;
    SPACE_RESERVE(space, *tree, 2 * space->fixtures.count);
    SPACE_RESERVE(space, entries, space->fixtures.count); /* last, so that it cannot leak */
    for (Id id = FIRST_FIXTURE; id < FIRST_FIXTURE + space->fixtures.count; id++)
        if (fixture_is_placed(fixture_of(space, id)))
            entries.items[entries.count++].id = id;
    if (entries.count > 0)
        tree->items[tree->count++] = (TreeNode){.count = (uint32_t)entries.count};
    for (size_t i = 0; i < tree->count; i++) {
        TreeNode *node = &tree->items[i];
        fit(space, node, &entries.items[node->first]);
        node->fixture = node->count == 1 ? entries.items[node->first].id : NO_ID;
        if (node->count == 1)
            continue;
        const uint32_t half = node->count / 2;
        node->children = (uint32_t)tree->count;
        tree->items[tree->count++] = (TreeNode){.first = node->first, .count = half};
        tree->items[tree->count++] =
            (TreeNode){.first = node->first + half, .count = node->count - half};
    }
    ARRAY_FREE(entries);
}

/* The ball cannot come within reach of the capsule any sooner. */
static double least_wait(const TreeSearch *search, const TreeNode *node, double horizon)
{
    Motion motion = search->motion;
    double wait = 0;
    for (int advance = 0; advance < MOST_ADVANCES && wait <= horizon && wait < INFINITY;
         advance++) {
        const Vec offset = carom_sub(
            motion.position, carom_nearest_on_segment(motion.position, node->start, node->end));
        const double distance = carom_length(offset);
        const double gap = distance - node->radius - search->reach;
        if (gap <= 0)
            break;
        wait += time_to_close(gap, carom_dot(motion.velocity, offset) / distance,
                              carom_dot(motion.acceleration, offset) / distance - search->spread);
        if (search->spread > 0)
            break; /* the parabola does not say where it will be by then */
        motion = motion_after(search->motion, wait);
    }
    return wait;
}

Id fixture_tree_next(TreeSearch *search, double horizon)
{
    const TreeNode *nodes = search->tree->items;
    while (search->depth > 0 && search->tree->count > 0) {
        const TreeNode *node = &nodes[search->stack[--search->depth].node];
        const double wait = search->stack[search->depth].wait;
        if (wait > horizon || wait == INFINITY)
            continue;
        if (node->fixture != NO_ID)
            return node->fixture;
        const double waits[2] = {least_wait(search, &nodes[node->children], horizon),
                                 least_wait(search, &nodes[node->children + 1], horizon)};
        assert(search->depth + 2 <= COUNT_OF(search->stack));
        for (uint32_t i = 0, later = waits[1] > waits[0]; i < 2; i++) {
            search->stack[search->depth].node = node->children + (later ^ i);
            search->stack[search->depth++].wait = waits[later ^ i];
        }
    }
    return NO_ID;
}

enum { KEYS = 10 };

/* Fixtures with equal keys lie on one line, and act alike. */
typedef struct {
    double keys[KEYS];
    double from, to; /* along that line */
    size_t index;
} Stretch;

static int compare_keys(const Stretch *a, const Stretch *b)
{
    for (size_t i = 0; i < KEYS; i++)
        if (a->keys[i] != b->keys[i])
            return a->keys[i] < b->keys[i] ? -1 : 1;
    return 0;
}

static int compare_stretches(const void *first, const void *second)
{
    const Stretch *a = first;
    const Stretch *b = second;
    return compare_keys(a, b) ? compare_keys(a, b) : (a->index > b->index) - (a->index < b->index);
}

static Stretch stretch_of(const Fixture *fixture, size_t index)
{
    const bool is_reversed =
        fixture->direction.x != 0 ? fixture->direction.x < 0 : fixture->direction.y < 0;
    const Vec along = carom_scale(fixture->direction, is_reversed ? -1 : 1);
    const Vec first = is_reversed ? fixture->end : fixture->start;
    const Vec last = is_reversed ? fixture->start : fixture->end;
    const Vec line = is_peg(fixture) ? first : along;
    const bool is_unique = fixture_moves(fixture) || fixture->sticky ||
                           fixture->shape == SHAPE_ARC || fixture->mass > 0 || fixture->charge != 0;
    return (Stretch){{line.x, line.y, carom_cross(along, first), fixture->radius,
                      fixture->restitution, fixture->friction, fixture->until,
                      fixture->static_friction, fixture->temperature,
                      is_unique ? (double)index : -1},
                     carom_dot(along, first),
                     carom_dot(along, last),
                     index};
}

void redundant_fixtures_remove(Space *space)
{
    ARRAY(Stretch) stretches = {0};
    if (space->fixtures.count < 2)
        return;
    SPACE_RESIZE(space, stretches, space->fixtures.count);
    for (size_t i = 0; i < stretches.count; i++)
        stretches.items[i] = stretch_of(&space->fixtures.items[i], i);
    qsort(stretches.items, stretches.count, sizeof(Stretch), compare_stretches);
    Stretch covered = stretches.items[0];
    for (const Stretch *next = &stretches.items[1]; next < ARRAY_END(stretches); next++) {
        if (compare_keys(next, &covered) != 0 || next->from > covered.to || next->to < covered.from)
            covered = *next;
        else if (next->from >= covered.from && next->to <= covered.to)
            space->fixtures.items[next->index].gone = true;
        covered.from = lesser(covered.from, next->from);
        covered.to = greater(covered.to, next->to);
    }
    ARRAY_FREE(stretches);
}
