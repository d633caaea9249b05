#include "render/state/vectors.h"

#include "render/state/wording.h"

static const Arrow FORCES[] = {
    [CAROM_WEIGHT] = {"W", "weight", .colour = COLOUR_RED},
    [CAROM_NORMAL] = {"N", "normal", .colour = COLOUR_BLUE},
    [CAROM_FRICTION] = {"f", "friction", .colour = COLOUR_ORANGE},
    [CAROM_LINK] = {"J", "join", .colour = COLOUR_YELLOW},
    [CAROM_DRAG] = {"D", "drag", .colour = COLOUR_ORANGE},
    [CAROM_APPLIED] = {"F", "applied", .colour = COLOUR_MAGENTA},
    [CAROM_ATTRACTION] = {"Fg", "gravity", .colour = COLOUR_RED},
    [CAROM_ELECTRIC] = {"Fe", "electric", .colour = COLOUR_YELLOW},
    [CAROM_MAGNETIC] = {"Fm", "magnetic", .colour = COLOUR_BLUE},
    [CAROM_POTENTIAL] = {"Fp", "potential", .colour = COLOUR_YELLOW},
};

static bool is_lever(const RenderState *state, const SceneLink *link)
{
    return link->label.kind == OBJECT_ROD &&
           (link->anchor_count > 2 || carom_world_rod(state->world, link->index).mass > 0);
}

/* Skips a force that is only rounding. One for which there is no room is still counted. */
static void add_force(const RenderState *state, FreeBody *body, Arrow force)
{
    const double weight = model_ball(state->model, force.ball).mass * state->scales.acceleration;
    if (carom_length(force.vector) > 1e-10 * weight && body->count++ < MOST_SHOWN_FORCES)
        body->forces[body->count - 1] = force;
}

/* A string pulls on a movable pulley with each of its strands. */
static void add_link_force(const RenderState *state, FreeBody *body, Arrow force,
                           const SceneLink *link)
{
    const Scene *scene = state->scene;
    const ObjectKind kind = link->label.kind;
    const char *caption = caption_of(scene, link->label);
    force.name = *caption ? caption : OBJECTS[kind].name;
    force.is_from_lever = is_lever(state, link); /* which pushes sideways too */
    if (kind == OBJECT_ROD || kind == OBJECT_STRING)
        force.symbol = force.is_from_lever ? "F" : "T";
    else if (kind != OBJECT_JOIN)
        force.symbol = "S";

    const Vec centre = model_ball(state->model, force.ball).position;
    const double tension = carom_world_link(state->world, link->index).tension;
    Vec ends[MOST_SHOWN_FORCES]; /* of the strands that leave the ball */
    size_t count = 0;
    for (size_t i = 0; i < link->anchor_count; i++) {
        const Anchor *anchor = link_anchor(scene, link, i);
        if (!reference_equal(anchor->object, ball_id(scene, force.ball)))
            continue;
        if (i > 0 && count < COUNT_OF(ends))
            ends[count++] = anchor_place(state->model, anchor - 1);
        if (i + 1 < link->anchor_count && count < COUNT_OF(ends))
            ends[count++] = anchor_place(state->model, anchor + 1);
    }
    force.is_strand = count > 1 && kind != OBJECT_ROD;
    if (!force.is_strand)
        add_force(state, body, force);
    for (size_t i = 0; i < count && force.is_strand; i++) {
        force.vector = carom_scale(carom_normalise(carom_sub(ends[i], centre)), tension);
        add_force(state, body, force);
    }
}

static void set_side_by_side(FreeBody *body)
{
    static const double PARALLEL = 0.99; /* the cosine of 8 degrees */
    for (Arrow *a = body->forces; a < body->forces + body->count; a++) {
        for (Arrow *b = body->forces; b < a; b++) {
            if (carom_dot(carom_normalise(a->vector), carom_normalise(b->vector)) > PARALLEL) {
                a->offset -= 0.5;
                b->offset += 0.5;
            }
        }
    }
}

static const SceneLink *find_link(const Scene *scene, size_t index)
{
    for (const SceneLink *link = scene->links.items; link != ARRAY_END(scene->links); link++)
        if (link->index == index)
            return link;
    return NULL;
}

FreeBody forces_on(const RenderState *state, size_t index)
{
    const Scene *scene = state->scene;
    const CaromBall ball = ball_as_shown(state, index);
    CaromForce forces[MOST_SHOWN_FORCES];
    const size_t count =
        carom_world_forces(state->world, index_in_world(scene, index), forces, COUNT_OF(forces));
    FreeBody body = {.net = carom_scale(ball.acceleration, ball.mass)};
    for (size_t i = 0; i < count && i < COUNT_OF(forces); i++) {
        Arrow force = FORCES[forces[i].kind];
        force.vector = forces[i].force;
        force.ball = index;
        if (forces[i].kind == CAROM_NORMAL &&
            carom_length(force.vector) > carom_length(body.normal))
            body.normal = force.vector;
        /* A join that an impact has made is not among the scene's links. */
        const SceneLink *link =
            forces[i].kind == CAROM_LINK ? find_link(scene, forces[i].link) : NULL;
        if (link)
            add_link_force(state, &body, force, link);
        else
            add_force(state, &body, force);
    }
    if (count > MOST_SHOWN_FORCES || body.count > MOST_SHOWN_FORCES) {
        Arrow rest = {"R", "the rest", body.net, COLOUR_GRAY, .ball = index};
        body.count = body.count < MOST_SHOWN_FORCES ? body.count : MOST_SHOWN_FORCES - 1;
        for (size_t i = 0; i < body.count; i++)
            rest.vector = carom_sub(rest.vector, body.forces[i].vector);
        add_force(state, &body, rest);
    }
    set_side_by_side(&body);
    return body;
}

static const struct {
    Show show;
    Colour colour;
    const char *symbol, *unit;
} KINDS[ARROW_KINDS] = {
    [ARROW_VELOCITY] = {SHOW_VELOCITY, COLOUR_GREEN, "v", "m/s"},
    [ARROW_MOMENTUM] = {SHOW_MOMENTUM, COLOUR_YELLOW, "p", "kg m/s"},
    [ARROW_ACCELERATION] = {SHOW_ACCELERATION, COLOUR_MAGENTA, "a", "m/s²"},
    [ARROW_FORCE] = {SHOW_FORCES, COLOUR_UNSET, "", "N"},
};

static void add_arrow(ArrowList *list, Arrow arrow)
{
    if (list->count < COUNT_OF(list->items) && !vec_is_zero(arrow.vector))
        list->items[list->count++] = arrow;
}

/* A frame that has no such quantity, as the centre of mass has no acceleration, counts as 0. */
static Vec frame_vector(const RenderState *state, Quantity x)
{
    const Reference frame = state->trace->frame;
    if (!(QUANTITY_TYPES[x].owners & quantity_owner_bit(frame)))
        return (Vec){0, 0};
    const Vec vector = {quantity_read(state->model, frame, x),
                        quantity_read(state->model, frame, x + 1)};
    return isnan(vector.x) ? (Vec){0, 0} : vector;
}

static void add_motion(const RenderState *state, ArrowList *list, ArrowKind kind)
{
    const ShowSet others = show_bit(SHOW_MOMENTUM) | show_bit(SHOW_ACCELERATION) |
                           show_bit(SHOW_FORCES) | show_bit(SHOW_COMPONENTS) |
                           show_bit(SHOW_VALUES);
    const bool is_acceleration = kind == ARROW_ACCELERATION;
    const bool has_few = state->scene->ball_count <= FEW_BODIES;
    const Vec frame = frame_vector(state, is_acceleration ? QUANTITY_AX : QUANTITY_VX);
    Arrow arrow = {has_few || state->shown & others ? KINDS[kind].symbol : "",
                   .colour = KINDS[kind].colour,
                   .axis = {has_few && !is_shown(state->shown, SHOW_FORCES), 0}};
    for (; arrow.ball < state->scene->ball_count; arrow.ball++) {
        if (!ball_has_overlays(state, arrow.ball) ||
            (is_acceleration && outcome_is_hidden(state, arrow.ball)))
            continue;
        const CaromBall ball = ball_as_shown(state, arrow.ball);
        const Vec own = carom_sub(is_acceleration ? ball.acceleration : ball.velocity, frame);
        arrow.vector =
            tidy_vector(own, is_acceleration ? state->scales.acceleration : state->scales.speed);
        arrow.vector = carom_scale(arrow.vector, kind == ARROW_MOMENTUM ? ball.mass : 1);
        add_arrow(list, arrow);
    }
}

/* Forces are resolved along the surface, or else across a string or along the motion. */
static Vec axis_for(const FreeBody *body, Vec velocity)
{
    Vec across = body->normal;
    for (size_t i = 0; i < body->count && vec_is_zero(across); i++)
        across = strcmp(body->forces[i].symbol, "T") == 0 ? body->forces[i].vector : across;
    const Vec along = carom_normalise(vec_is_zero(across) ? velocity : carom_perp(across));
    return fabs(along.y) < 1e-9 ? (Vec){1, 0} : along;
}

static void add_forces(const RenderState *state, ArrowList *list)
{
    const Scene *scene = state->scene;
    for (const SceneLink *link = scene->links.items; link != ARRAY_END(scene->links); link++) {
        if (!is_lever(state, link) || state->hides_outcome)
            continue;
        const CaromRod rod = carom_world_rod(state->world, link->index);
        const Vec weight = carom_scale(scene->settings.gravity, rod.mass);
        add_arrow(list, (Arrow){"W", "", weight, COLOUR_RED, .ball = NO_BALL, .place = rod.centre});
        if (rod.has_pivot)
            add_arrow(list,
                      (Arrow){"P", "", rod.pivot_force, COLOUR_BLUE, .ball = NO_BALL, rod.pivot});
    }
    const bool is_of_all = state->selected == NO_BALL && scene->ball_count <= FEW_BODIES;
    const size_t first = focus_of(state->selected);
    for (size_t i = first; i < scene->ball_count && (is_of_all || i == first); i++) {
        FreeBody body = forces_on(state, i);
        for (Arrow *force = body.forces; force < body.forces + body.count; force++) {
            force->axis = axis_for(&body, ball_as_shown(state, i).velocity);
            /* Unless one ball is chosen, a lever and its balls are drawn as one body. */
            if (!(is_of_all && force->is_from_lever) && !outcome_is_hidden(state, i))
                add_arrow(list, *force);
        }
    }
}

static int longer_first(const void *a, const void *b)
{
    const Arrow *first = a;
    const Arrow *second = b;
    const double difference = carom_length(second->span) - carom_length(first->span);
    return difference != 0 ? (int)copysign(1, difference) : strcmp(first->symbol, second->symbol);
}

void vectors_list(const RenderState *state, ArrowList *list)
{
    /* With no arrows of motion to resolve, components are those of the forces. */
    const ShowSet motion =
        show_bit(SHOW_VELOCITY) | show_bit(SHOW_MOMENTUM) | show_bit(SHOW_ACCELERATION);
    const bool resolves_forces =
        is_shown(state->shown, SHOW_COMPONENTS) && !(state->shown & motion);
    list->count = 0;
    for (ArrowKind kind = 0; kind < ARROW_KINDS; kind++) {
        Arrow *first = &list->items[list->count];
        if (kind == ARROW_FORCE && (is_shown(state->shown, SHOW_FORCES) || resolves_forces))
            add_forces(state, list);
        else if (is_shown(state->shown, KINDS[kind].show))
            add_motion(state, list, kind);
        double largest = 0;
        for (const Arrow *arrow = first; arrow != ARRAY_END(*list); arrow++)
            largest = greater(largest, carom_length(arrow->vector));
        for (Arrow *arrow = first; arrow != ARRAY_END(*list); arrow++) {
            arrow->span = carom_scale(arrow->vector, scales_arrow(&state->scales, kind, largest));
            arrow->unit = KINDS[kind].unit;
        }
    }
    qsort(list->items, list->count, sizeof(Arrow), longer_first);
}

Rect vectors_reach(const RenderState *state, ShowSet shown)
{
    Rect reach = RECT_OF_NOTHING;
    if (is_shown(shown, SHOW_COMPONENTS) &&
        state->scene->walls.count + state->scene->links.count > 0)
        shown |= show_bit(SHOW_FORCES);
    for (ArrowKind kind = 0; kind < ARROW_KINDS; kind++)
        if (is_shown(shown, KINDS[kind].show) && reference_equal(state->trace->frame, THE_SCENE))
            rect_take_in_rect(&reach, state->scales.reach[kind], 0);
    return reach;
}
