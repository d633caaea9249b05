#include "render/state/vectors.h"

#include "render/state/wording.h"

#include <stdio.h>

/* NULL for a join that an impact has made. */
static const SceneLink *link_of(const Scene *scene, CaromForce force)
{
    for (size_t i = 0; i < scene->links.count && force.kind == CAROM_LINK; i++)
        if (scene->links.items[i].index == force.link)
            return &scene->links.items[i];
    return NULL;
}

/* A string pulls on a movable pulley with each of its strands. Returns how many there are, which is
 * 0 for any other link. */
static size_t strands_of(const RenderState *state, const SceneLink *link, size_t ball,
                         Vec pulls[static MOST_SHOWN_FORCES])
{
    const Scene *scene = state->scene;
    const Reference own = {OBJECT_BALL, (uint32_t)scene_ball_number(scene, ball)};
    const Vec centre = model_ball(state->model, ball).position;
    const double tension = model_link(state->model, (size_t)(link - scene->links.items)).tension;
    size_t count = 0;
    for (size_t i = 1; i < link->anchor_count; i++) {
        const Anchor *ends[] = {link_anchor(scene, link, i - 1), link_anchor(scene, link, i)};
        for (size_t end = 0; end < 2 && count < MOST_SHOWN_FORCES; end++)
            if (reference_equal(ends[end]->object, own))
                pulls[count++] = carom_scale(
                    carom_normalise(carom_sub(anchor_place(state->model, ends[1 - end]), centre)),
                    tension);
    }
    return count > 1 ? count : 0;
}

static bool is_lever(const RenderState *state, const SceneLink *link)
{
    return link->label.kind == OBJECT_ROD &&
           (link->anchor_count > 2 || carom_world_rod(state->world, link->index).mass > 0);
}

static ShownForce shown_as(const RenderState *state, CaromForce force)
{
    static const ShownForce KINDS[] = {
        [CAROM_WEIGHT] = {"W", "weight", .colour = COLOUR_RED},
        [CAROM_NORMAL] = {"N", "normal", .colour = COLOUR_BLUE},
        [CAROM_FRICTION] = {"f", "friction", .colour = COLOUR_ORANGE},
        [CAROM_LINK] = {"T", .colour = COLOUR_YELLOW},
        [CAROM_DRAG] = {"D", "drag", .colour = COLOUR_ORANGE},
        [CAROM_APPLIED] = {"F", "applied", .colour = COLOUR_MAGENTA},
        [CAROM_ATTRACTION] = {"Fg", "gravity", .colour = COLOUR_RED},
        [CAROM_ELECTRIC] = {"Fe", "electric", .colour = COLOUR_YELLOW},
        [CAROM_MAGNETIC] = {"Fm", "magnetic", .colour = COLOUR_BLUE},
        [CAROM_POTENTIAL] = {"Fp", "potential", .colour = COLOUR_YELLOW},
    };
    ShownForce shown = KINDS[force.kind];
    shown.force = force.force;
    if (force.kind != CAROM_LINK)
        return shown;
    const SceneLink *link = link_of(state->scene, force);
    const ObjectKind kind = link ? link->label.kind : OBJECT_JOIN;
    shown.name = link && *caption_of(state->scene, link->label)
                     ? caption_of(state->scene, link->label)
                     : OBJECTS[kind].name;
    if (kind != OBJECT_ROD && kind != OBJECT_STRING)
        shown.symbol = kind == OBJECT_JOIN ? "J" : "S";
    shown.is_from_lever = link && is_lever(state, link);
    if (shown.is_from_lever) /* it pushes sideways too */
        shown.symbol = "F";
    return shown;
}

FreeBody forces_on(const RenderState *state, size_t index)
{
    CaromForce forces[MOST_SHOWN_FORCES];
    const size_t count = carom_world_forces(state->world, index_in_world(state->scene, index),
                                            forces, COUNT_OF(forces));
    const CaromBall ball = ball_as_shown(state, index);
    FreeBody body = {.net = carom_scale(ball.acceleration, ball.mass)};
    Vec rest = body.net;
    for (size_t i = 0; i < count && i < MOST_SHOWN_FORCES; i++) {
        ShownForce shown = shown_as(state, forces[i]);
        if (i + 1 == MOST_SHOWN_FORCES && count > MOST_SHOWN_FORCES)
            shown = (ShownForce){"R", "the rest", rest, .colour = COLOUR_GRAY};
        rest = carom_sub(rest, shown.force);
        if (forces[i].kind == CAROM_NORMAL && carom_length(shown.force) > carom_length(body.normal))
            body.normal = shown.force;
        Vec parts[MOST_SHOWN_FORCES];
        const SceneLink *link = link_of(state->scene, forces[i]);
        size_t part_count =
            link && link->label.kind != OBJECT_ROD ? strands_of(state, link, index, parts) : 0;
        if (part_count == 0 || body.count + part_count + count - i - 1 > MOST_SHOWN_FORCES) {
            parts[0] = shown.force;
            part_count = 1;
        }
        for (size_t part = 0; part < part_count; part++) {
            shown.force = parts[part];
            shown.is_strand = part_count > 1;
            body.largest = greater(body.largest, carom_length(shown.force));
            if (carom_length(shown.force) > 1e-10 * ball.mass * state->scales.acceleration)
                body.forces[body.count++] = shown;
        }
    }
    return body;
}

double free_body_offset(const FreeBody *body, size_t index)
{
    static const double SAME_WAY = 0.99; /* the cosine of 8 degrees */
    const Vec way = carom_normalise(body->forces[index].force);
    double offset = 0;
    for (size_t i = 0; i < body->count; i++)
        if (i != index && carom_dot(carom_normalise(body->forces[i].force), way) > SAME_WAY)
            offset += i < index ? -0.5 : 0.5;
    return offset;
}

static const struct {
    Show show;
    Colour colour;
    const char *symbol, *unit;
} KINDS[ARROW_KINDS] = {
    [ARROW_VELOCITY] = {SHOW_VELOCITY, COLOUR_GREEN, "v", "m/s"},
    [ARROW_MOMENTUM] = {SHOW_MOMENTUM, COLOUR_YELLOW, "p", "kg m/s"},
    [ARROW_ACCELERATION] = {SHOW_ACCELERATION, COLOUR_MAGENTA, "a", "m/s\u00b2"},
    [ARROW_FORCE] = {SHOW_FORCES, COLOUR_UNSET, "", "N"},
};

/* Its span is the vector itself, until all of its kind are there. */
static void add(const RenderState *state, ArrowList *list, ArrowKind kind, Arrow arrow,
                const char *symbol)
{
    if (list->count == COUNT_OF(list->items) || vec_is_zero(arrow.span))
        return;
    const NumberText size = number_with_unit(carom_length(arrow.span), 3, KINDS[kind].unit);
    snprintf(arrow.label, sizeof arrow.label,
             is_shown(state->shown, SHOW_VALUES) ? "%.14s %.30s" : "%.14s", symbol, size.text);
    list->items[list->count++] = arrow;
}

/* They go tip to tail, and close a triangle with the vector. One that lies along either direction
 * needs none. */
static void add_components(const RenderState *state, ArrowList *list, ArrowKind kind, Arrow arrow,
                           const char *symbol, Vec along)
{
    const Vec across = carom_perp(along);
    const Vec parts = {carom_dot(arrow.span, along), carom_dot(arrow.span, across)};
    const bool is_level = along.y == 0;
    if (!is_shown(state->shown, SHOW_COMPONENTS) ||
        lesser(fabs(parts.x), fabs(parts.y)) < 0.01 * carom_length(arrow.span))
        return;
    const Vec sides[] = {carom_scale(along, parts.x), carom_scale(across, parts.y)};
    const Line names[] = {line_of(is_level ? "%sx" : "%s along", symbol),
                          line_of(is_level ? "%sy" : "%s across", symbol)};
    arrow = (Arrow){arrow.ball, sides[!is_level], arrow.colour,
                    true,       arrow.span,       .offset = arrow.offset};
    add(state, list, kind, arrow, names[!is_level].text);
    arrow.start = arrow.span;
    arrow.span = sides[is_level];
    add(state, list, kind, arrow, names[is_level].text);
}

/* A frame that has no such quantity, as the centre of mass has no acceleration, counts as 0. */
static Vec of_frame(const RenderState *state, Quantity x, Quantity y)
{
    const Reference frame = state->trace->frame;
    if (!(QUANTITY_TYPES[x].owners & quantity_owner_bit(frame)))
        return (Vec){0, 0};
    const Vec vector = {quantity_read(state->model, frame, x),
                        quantity_read(state->model, frame, y)};
    return isnan(vector.x) ? (Vec){0, 0} : vector;
}

static void add_motion(const RenderState *state, ArrowList *list, ArrowKind kind)
{
    const ShowSet others = show_bit(SHOW_MOMENTUM) | show_bit(SHOW_ACCELERATION) |
                           show_bit(SHOW_FORCES) | show_bit(SHOW_COMPONENTS);
    const bool is_acceleration = kind == ARROW_ACCELERATION;
    const Vec frame = is_acceleration ? of_frame(state, QUANTITY_AX, QUANTITY_AY)
                                      : of_frame(state, QUANTITY_VX, QUANTITY_VY);
    const bool is_bare =
        !(state->shown & (others | show_bit(SHOW_VALUES))) && state->scene->ball_count > FEW_BODIES;
    for (size_t i = 0; i < state->scene->ball_count; i++) {
        if (!ball_has_overlays(state, i) || (is_acceleration && outcome_is_hidden(state, i)))
            continue;
        CaromBall ball = ball_as_shown(state, i);
        Vec *vector = is_acceleration ? &ball.acceleration : &ball.velocity;
        *vector = carom_sub(*vector, frame);
        ball = scales_tidy_ball(&state->scales, ball);
        const Arrow arrow = {i, carom_scale(*vector, kind == ARROW_MOMENTUM ? ball.mass : 1),
                             KINDS[kind].colour, .is_component = false};
        add(state, list, kind, arrow, is_bare ? "" : KINDS[kind].symbol);
        if (!is_shown(state->shown, SHOW_FORCES) && state->scene->ball_count <= FEW_BODIES)
            add_components(state, list, kind, arrow, KINDS[kind].symbol, (Vec){1, 0});
    }
}

/* Forces are resolved along the surface, or else along the motion or across a string. */
static Vec axis_for(const RenderState *state, size_t ball, const FreeBody *body)
{
    Vec across = body->normal;
    for (size_t i = 0; i < body->count && vec_is_zero(across); i++)
        across = strcmp(body->forces[i].symbol, "T") == 0 ? body->forces[i].force : across;
    const Vec along = carom_normalise(vec_is_zero(across) ? ball_as_shown(state, ball).velocity
                                                          : carom_perp(across));
    return fabs(along.y) < 1e-9 ? (Vec){1, 0} : along;
}

/* Its weight, and the force of its pivot. */
static void add_forces_on_rod(const RenderState *state, ArrowList *list, const SceneLink *link)
{
    const CaromRod rod = carom_world_rod(state->world, link->index);
    if (!is_lever(state, link))
        return;
    add(state, list, ARROW_FORCE,
        (Arrow){NO_BALL, carom_scale(state->scene->settings.gravity, rod.mass), COLOUR_RED,
                .place = rod.centre},
        "W");
    if (rod.has_pivot)
        add(state, list, ARROW_FORCE,
            (Arrow){NO_BALL, rod.pivot_force, COLOUR_BLUE, .place = rod.pivot}, "P");
}

static void add_forces(const RenderState *state, ArrowList *list)
{
    const size_t balls = state->scene->ball_count;
    const bool is_of_all = state->selected == NO_BALL && balls <= FEW_BODIES;
    const size_t first = focus_of(state->selected);
    for (size_t i = 0; i < state->scene->links.count && !(state->impact && state->hides_outcome);
         i++)
        add_forces_on_rod(state, list, &state->scene->links.items[i]);
    for (size_t i = first; i < first + (is_of_all ? balls : balls > 0); i++) {
        const FreeBody body = forces_on(state, i);
        for (size_t f = 0; f < body.count && !outcome_is_hidden(state, i); f++) {
            /* Unless one ball is chosen, a lever and its balls are drawn as one body. */
            if (is_of_all && body.forces[f].is_from_lever)
                continue;
            const Arrow arrow = {i, body.forces[f].force, body.forces[f].colour,
                                 .is_strand = body.forces[f].is_strand,
                                 .offset = free_body_offset(&body, f)};
            add(state, list, ARROW_FORCE, arrow, body.forces[f].symbol);
            add_components(state, list, ARROW_FORCE, arrow, body.forces[f].symbol,
                           axis_for(state, i, &body));
        }
    }
}

static bool is_listed(ShowSet shown, ArrowKind kind)
{
    const ShowSet motion =
        show_bit(SHOW_VELOCITY) | show_bit(SHOW_MOMENTUM) | show_bit(SHOW_ACCELERATION);
    return is_shown(shown, KINDS[kind].show) ||
           (kind == ARROW_FORCE && is_shown(shown, SHOW_COMPONENTS) && !(shown & motion));
}

static int longer_first(const void *a, const void *b)
{
    const Arrow *arrows[] = {a, b};
    const double difference = carom_length(arrows[1]->span) - carom_length(arrows[0]->span);
    return difference != 0 ? (difference > 0) - (difference < 0)
                           : strcmp(arrows[0]->label, arrows[1]->label);
}

void vectors_list(const RenderState *state, ArrowList *list)
{
    list->count = 0;
    for (ArrowKind kind = 0; kind < ARROW_KINDS; kind++) {
        const size_t first = list->count;
        double largest = 0;
        if (is_listed(state->shown, kind) && kind == ARROW_FORCE)
            add_forces(state, list);
        else if (is_listed(state->shown, kind))
            add_motion(state, list, kind);
        for (size_t i = first; i < list->count; i++)
            largest = greater(largest, carom_length(list->items[i].span));
        const double scale = scales_arrow(&state->scales, kind, largest);
        for (Arrow *arrow = &list->items[first]; arrow != ARRAY_END(*list); arrow++) {
            arrow->span = carom_scale(arrow->span, scale);
            arrow->whole = carom_scale(arrow->whole, scale);
            arrow->start = carom_scale(arrow->start, scale);
        }
    }
    qsort(list->items, list->count, sizeof(Arrow), longer_first);
}

Vec vectors_frame_shift(const RenderState *state)
{
    const Vec shift =
        carom_sub(trace_origin(state->trace, state->model), state->trace->first_origin);
    return isnan(shift.x) ? (Vec){0, 0} : shift;
}

Rect vectors_reach(const RenderState *state, ShowSet shown)
{
    Rect reach = RECT_OF_NOTHING;
    for (ArrowKind kind = 0; kind < ARROW_KINDS && reference_equal(state->trace->frame, THE_SCENE);
         kind++)
        if (is_shown(shown, KINDS[kind].show) ||
            (kind == ARROW_FORCE && is_shown(shown, SHOW_COMPONENTS) &&
             state->scene->walls.count + state->scene->links.count > 0))
            rect_take_in_rect(&reach, state->scales.reach[kind], 0);
    return reach;
}
