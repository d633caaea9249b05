#include "scene/statements/links.h"

#include "scene/expressions/typed.h"
#include "scene/statements/formulas.h"

#include <ctype.h>
#include <string.h>

static bool suits_as_anchor(const Scene *scene, const SceneLink *link, Reference object,
                            Range range)
{
    if (OBJECTS[object.kind].family != FAMILY_WALL)
        return object.kind == OBJECT_BALL;
    return link->kind == OBJECT_JOIN ? link->anchor_count > 0
                                     : wall_is_free(&scene->walls.items[range.first]);
}

static bool read_named_anchor(Cursor *cursor, const Scene *scene, const SceneLink *link,
                              Reference *object)
{
    const Cursor start = *cursor;
    /* The picture labels a ball that has no name with its bare number, so that may stand for it. */
    const int digits = (int)strspn(cursor->spot.at, "0123456789");
    const Line numbered = line_of("ball%.*s", digits, cursor->spot.at);
    const Span name = digits > 0 ? span_of(numbered.text) : cursor_name(cursor, true);
    cursor->spot.at += digits;
    report_needs_format(cursor->report, digits > 0 ? 3 : 2);
    if (!names_resolve(&start, name, object))
        return false;
    const Range range = names_locate(scene, *object);
    if (object->kind == OBJECT_FILL && range.count == 1)
        *object = (Reference){OBJECT_BALL, (uint32_t)scene_ball_number(scene, range.first)};
    if (range.count == 0 && object->kind != OBJECT_FILL)
        report_error(cursor->report, start.spot, "'%s' has been removed by then",
                     span_text(name).text);
    else if (!suits_as_anchor(scene, link, *object, range))
        report_error(cursor->report, start.spot,
                     "'%s' is not a ball; a link ends on a ball, on a wall that has a mass, or on "
                     "a point like (0, 4)",
                     span_text(name).text);
    else
        return true;
    return false;
}

static bool read_point_anchor(Cursor *cursor, Scene *scene, Anchor *anchor)
{
    const Cursor start = *cursor;
    Expression parts[2];
    if (!parse_formulas(cursor, (Purpose){"a place", "m", LIVE_TIME}, false, parts))
        return false;
    if (!formulas_are_constant(parts, 2))
        return formulas_keep(&start, parts, 2, scene, &anchor->formula);
    anchor->point = (Vec){parts[0].terms[0].number, parts[1].terms[0].number};
    return true;
}

/* What is wrong with a link, as a format for its keyword and its example; or NULL. */
static const char *fault_of(const Scene *scene, const SceneLink *link)
{
    if (link->anchor_count < 2 || link->anchor_count > OBJECTS[link->kind].most_points)
        return link->kind == OBJECT_STRING
                   ? "a %s takes two ends, and up to 998 pulleys between them; write it like %s"
                   : "a %s takes two ends; write it like %s";
    size_t objects = 0;
    size_t legs = 0;
    for (size_t i = 0; i < link->anchor_count; i++) {
        const Anchor *anchor = link_anchor(scene, link, i);
        objects += anchor->object.number > 0;
        legs += i > 0 && (anchor->object.number || anchor->formula || anchor[-1].object.number ||
                          anchor[-1].formula);
        if (i > 0 && anchor->object.number > 0 &&
            reference_equal(anchor->object, anchor[-1].object))
            return "this %s links a ball to itself; give two different ends, like %s";
    }
    if (objects == 0)
        return "a %s needs a ball at one end at least; write it like %s";
    if (link->kind == OBJECT_JOIN && objects < 2)
        return "a %s is between a ball and another ball, a wall or a peg; write it like %s";
    return legs > CAROM_MAX_LEGS
               ? "this %s passes the limit of 16 stretches that have a moving end; write it like %s"
               : NULL;
}

int link_format(const Scene *scene, const SceneLink *link)
{
    for (size_t i = 0; i < link->anchor_count && link->kind != OBJECT_JOIN; i++) {
        const Anchor *anchor = link_anchor(scene, link, i);
        const bool is_pulley = i > 0 && i + 1 < link->anchor_count;
        if (anchor->formula ||
            (anchor->object.number > 0 && (is_pulley || anchor->object.kind != OBJECT_BALL)))
            return 3;
    }
    return 2;
}

static bool is_at_anchor(Cursor cursor, const SceneLink *link)
{
    cursor_skip_spaces(&cursor);
    return !cursor_is_at_options(cursor) || (isdigit((unsigned char)*cursor.spot.at) &&
                                             link->anchor_count < OBJECTS[link->kind].most_points);
}

bool link_read_anchors(Cursor *cursor, Spot keyword, Scene *scene, SceneLink *link)
{
    const ObjectType *type = &OBJECTS[link->kind];
    link->first_anchor = (uint32_t)scene->anchors.count;
    for (; is_at_anchor(*cursor, link) && link->anchor_count <= type->most_points;
         link->anchor_count++) {
        cursor_skip_spaces(cursor);
        Anchor anchor = {.formula = 0};
        if (!(cursor_peek(cursor) == '(' ? read_point_anchor(cursor, scene, &anchor)
                                         : read_named_anchor(cursor, scene, link, &anchor.object)))
            return false;
        if (!ARRAY_PUSH(scene->anchors, anchor)) {
            report_out_of_memory(cursor->report);
            return false;
        }
        cursor_accept(cursor, ',');
    }
    const char *fault = fault_of(scene, link);
    if (fault)
        report_error(cursor->report, keyword, fault, type->name, type->example);
    report_needs_format(cursor->report, link_format(scene, link));
    return !fault;
}

void links_drop_loose(Scene *scene)
{
    size_t kept = 0;
    for (size_t i = 0; i < scene->links.count; i++) {
        const SceneLink link = scene->links.items[i];
        bool is_loose = false;
        for (size_t a = 0; a < link.anchor_count; a++) {
            const Reference object = link_anchor(scene, &link, a)->object;
            is_loose |= object.number > 0 && names_locate(scene, object).count == 0;
        }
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
            (reference_equal(link_anchor(scene, link, 0)->object, ball) ||
             reference_equal(link_anchor(scene, link, 1)->object, ball)))
            ARRAY_REMOVE(scene->links, i);
    }
}
