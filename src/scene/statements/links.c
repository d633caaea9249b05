#include "scene/statements/links.h"

#include "scene/expressions/typed.h"

static bool is_at_options(Cursor cursor)
{
    if (cursor_at_end(&cursor))
        return true;
    return cursor_peek(&cursor) != '(' &&
           (cursor_name(&cursor, true).length == 0 || cursor_accept(&cursor, '='));
}

static bool read_named_end(Cursor *cursor, const Scene *scene, bool may_be_wall, Reference *end)
{
    const Cursor start = *cursor;
    const Span name = cursor_name(cursor, true);
    if (!names_resolve(&start, name, end))
        return false;
    const Range range = names_locate(scene, *end);
    if (end->kind == OBJECT_FILL && range.count == 1)
        *end = (Reference){OBJECT_BALL, (uint32_t)scene_ball_number(scene, range.first)};
    if (end->kind != OBJECT_BALL && !(may_be_wall && OBJECTS[end->kind].family == FAMILY_WALL))
        report_error(cursor->report, start.spot,
                     "'%s' is not a ball; a link ends on a ball, or on a point like (0, 4)",
                     span_text(name).text);
    else if (range.count == 0)
        report_error(cursor->report, start.spot, "'%s' has been removed by then",
                     span_text(name).text);
    else
        return true;
    return false;
}

/* What is wrong with a link that was written with so many ends and points, as a format for its
 * keyword and its example; or NULL. */
static const char *fault_of(const SceneLink *link, size_t count)
{
    if (count < 2 || count > OBJECTS[link->kind].most_points)
        return link->kind == OBJECT_STRING
                   ? "a %s takes two ends, and up to 998 pulleys between them; write it like %s"
                   : "a %s takes two ends; write it like %s";
    if (link->ends[0].number == 0 && link->ends[1].number == 0)
        return "a %s needs a ball at one end at least; write it like %s";
    if (link->kind == OBJECT_JOIN && link->point_count > 0)
        return "a %s is between a ball and another ball, a wall or a peg; write it like %s";
    if (reference_equal(link->ends[0], link->ends[1]))
        return "this %s links a ball to itself; give two different ends, like %s";
    return NULL;
}

bool link_read_ends(Cursor *cursor, Spot keyword, Scene *scene, SceneLink *link)
{
    const ObjectType *type = &OBJECTS[link->kind];
    size_t count = 0;
    link->first_point = (uint32_t)scene->points.count;
    for (; !is_at_options(*cursor) && count <= type->most_points; count++) {
        cursor_skip_spaces(cursor);
        Vec point;
        if (link->ends[1].number != 0 && type->most_points > 2) {
            report_error(
                cursor->report, cursor->spot,
                "the string has ended at the ball before this; only points can be pulleys");
            return false;
        }
        if (cursor_peek(cursor) != '(') {
            if (!read_named_end(cursor, scene, link->kind == OBJECT_JOIN && count > 0,
                                &link->ends[count > 0]))
                return false;
        } else if (!parse_point(cursor, &point)) {
            return false;
        } else if (!ARRAY_PUSH(scene->points, point)) {
            report_out_of_memory(cursor->report);
            return false;
        }
        cursor_accept(cursor, ',');
    }
    link->point_count = (uint32_t)scene->points.count - link->first_point;
    const char *fault = fault_of(link, count);
    if (fault)
        report_error(cursor->report, keyword, fault, type->name, type->example);
    return !fault;
}

void links_remove(Scene *scene, size_t link)
{
    scene->links.count--;
    for (size_t i = link; i < scene->links.count; i++)
        scene->links.items[i] = scene->links.items[i + 1];
}

void links_drop_loose(Scene *scene)
{
    size_t kept = 0;
    for (size_t i = 0; i < scene->links.count; i++) {
        const SceneLink link = scene->links.items[i];
        bool is_loose = false;
        for (size_t end = 0; end < 2; end++)
            is_loose |= link.ends[end].number > 0 && names_locate(scene, link.ends[end]).count == 0;
        if (!is_loose)
            scene->links.items[kept++] = link;
    }
    scene->links.count = kept;
}

void links_unjoin(Scene *scene, Reference ball)
{
    for (size_t i = scene->links.count; i-- > 0;) {
        const SceneLink *link = &scene->links.items[i];
        if (link->kind == OBJECT_JOIN &&
            (reference_equal(link->ends[0], ball) || reference_equal(link->ends[1], ball)))
            links_remove(scene, i);
    }
}
