#include "render/subject/vectors.h"

#include "render/subject/free_body.h"

#include <stdio.h>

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
static void add(const Subject *subject, ArrowList *list, ArrowKind kind, Arrow arrow,
                const char *symbol)
{
    if (list->count == COUNT_OF(list->items) || vec_is_zero(arrow.span))
        return;
    const NumberText size = number_with_unit(carom_length(arrow.span), 3, KINDS[kind].unit);
    snprintf(arrow.label, sizeof arrow.label,
             is_shown(subject->shown, SHOW_VALUES) ? "%.14s %.30s" : "%.14s", symbol, size.text);
    list->items[list->count++] = arrow;
}

/* One that lies along either direction needs none. */
static void add_components(const Subject *subject, ArrowList *list, ArrowKind kind, Arrow arrow,
                           const char *symbol, Vec along)
{
    const Vec across = carom_perp(along);
    const Vec parts = {carom_dot(arrow.span, along), carom_dot(arrow.span, across)};
    const bool is_level = along.y == 0;
    if (!is_shown(subject->shown, SHOW_COMPONENTS) ||
        lesser(fabs(parts.x), fabs(parts.y)) < 0.01 * carom_length(arrow.span))
        return;
    add(subject, list, kind,
        (Arrow){arrow.ball, carom_scale(along, parts.x), arrow.colour, .is_component = true},
        line_of(is_level ? "%sx" : "%s along", symbol).text);
    add(subject, list, kind,
        (Arrow){arrow.ball, carom_scale(across, parts.y), arrow.colour, .is_component = true},
        line_of(is_level ? "%sy" : "%s across", symbol).text);
}

/* A frame that has no such quantity, as the centre of mass has no acceleration, counts as 0. */
static Vec of_frame(const Subject *subject, Quantity x, Quantity y)
{
    const Reference frame = subject->trace->frame;
    if (!(QUANTITY_TYPES[x].owners & quantity_owner_bit(frame)))
        return (Vec){0, 0};
    const Vec vector = {quantity_read(subject->model, frame, x),
                        quantity_read(subject->model, frame, y)};
    return isnan(vector.x) ? (Vec){0, 0} : vector;
}

static void add_motion(const Subject *subject, ArrowList *list, ArrowKind kind)
{
    const ShowSet others = show_bit(SHOW_MOMENTUM) | show_bit(SHOW_ACCELERATION) |
                           show_bit(SHOW_FORCES) | show_bit(SHOW_COMPONENTS);
    const bool is_acceleration = kind == ARROW_ACCELERATION;
    const Vec frame = is_acceleration ? of_frame(subject, QUANTITY_AX, QUANTITY_AY)
                                      : of_frame(subject, QUANTITY_VX, QUANTITY_VY);
    const bool is_bare = !(subject->shown & (others | show_bit(SHOW_VALUES))) &&
                         subject->scene->ball_count > FEW_BODIES;
    for (size_t i = 0; i < subject->scene->ball_count; i++) {
        if (!subject_decorates(subject, i) || (is_acceleration && subject_is_hidden(subject, i)))
            continue;
        CaromBall ball = subject_ball(subject, i);
        Vec *vector = is_acceleration ? &ball.acceleration : &ball.velocity;
        *vector = carom_sub(*vector, frame);
        ball = scales_tidy_ball(&subject->scales, ball);
        const Arrow arrow = {i, carom_scale(*vector, kind == ARROW_MOMENTUM ? ball.mass : 1),
                             KINDS[kind].colour, .is_component = false};
        add(subject, list, kind, arrow, is_bare ? "" : KINDS[kind].symbol);
        if (!is_shown(subject->shown, SHOW_FORCES) && subject->scene->ball_count <= FEW_BODIES)
            add_components(subject, list, kind, arrow, KINDS[kind].symbol, (Vec){1, 0});
    }
}

/* Forces are resolved along the surface, or else along the motion or across a string. */
static Vec axis_for(const Subject *subject, size_t ball, const FreeBody *body)
{
    Vec across = body->normal;
    for (size_t i = 0; i < body->count && vec_is_zero(across); i++)
        across = strcmp(body->forces[i].symbol, "T") == 0 ? body->forces[i].force : across;
    const Vec along = carom_normalise(vec_is_zero(across) ? subject_ball(subject, ball).velocity
                                                          : carom_perp(across));
    return fabs(along.y) < 1e-9 ? (Vec){1, 0} : along;
}

static void add_forces(const Subject *subject, ArrowList *list)
{
    const size_t balls = subject->scene->ball_count;
    const bool is_of_all = subject->selected == NO_BALL && balls <= FEW_BODIES;
    const size_t first = focus_of(subject->selected);
    for (size_t i = first; i < first + (is_of_all ? balls : balls > 0); i++) {
        const FreeBody body = forces_on(subject, i);
        for (size_t f = 0; f < body.count && !subject_is_hidden(subject, i); f++) {
            const Arrow arrow = {i, body.forces[f].force, body.forces[f].colour,
                                 .offset = free_body_offset(&body, f)};
            add(subject, list, ARROW_FORCE, arrow, body.forces[f].symbol);
            add_components(subject, list, ARROW_FORCE, arrow, body.forces[f].symbol,
                           axis_for(subject, i, &body));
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

void vectors_list(const Subject *subject, ArrowList *list)
{
    list->count = 0;
    for (ArrowKind kind = 0; kind < ARROW_KINDS; kind++) {
        const size_t first = list->count;
        double largest = 0;
        if (is_listed(subject->shown, kind) && kind == ARROW_FORCE)
            add_forces(subject, list);
        else if (is_listed(subject->shown, kind))
            add_motion(subject, list, kind);
        for (size_t i = first; i < list->count; i++)
            largest = greater(largest, carom_length(list->items[i].span));
        for (size_t i = first; i < list->count; i++)
            list->items[i].span =
                carom_scale(list->items[i].span, scales_arrow(&subject->scales, kind, largest));
    }
    qsort(list->items, list->count, sizeof(Arrow), longer_first);
}

Vec vectors_frame_shift(const Subject *subject)
{
    const Vec shift =
        carom_sub(trace_origin(subject->trace, subject->model), subject->trace->first_origin);
    return isnan(shift.x) ? (Vec){0, 0} : shift;
}

Rect vectors_reach(const Subject *subject, ShowSet shown)
{
    Rect reach = RECT_OF_NOTHING;
    for (ArrowKind kind = 0;
         kind < ARROW_KINDS && reference_equal(subject->trace->frame, THE_SCENE); kind++)
        if (is_shown(shown, KINDS[kind].show) ||
            (kind == ARROW_FORCE && is_shown(shown, SHOW_COMPONENTS) &&
             subject->scene->walls.count + subject->scene->links.count > 0))
            rect_take_in_rect(&reach, subject->scales.reach[kind], 0);
    return reach;
}
