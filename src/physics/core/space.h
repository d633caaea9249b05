/* What every part of the engine works on: the bodies, the present time, and the tally of work. */
#ifndef PHYSICS_CORE_SPACE_H
#define PHYSICS_CORE_SPACE_H

#include "physics/core/link.h"
#include "physics/core/path.h"
#include "physics/core/pile.h"
#include "physics/core/queue.h"
#include "physics/core/storage.h"

#include <carom/world.h>

#include <assert.h>

typedef struct {
    Storage *storage;
    ARRAY(Body) bodies;
    ARRAY(Dynamics) dynamics;
    ARRAY(Fixture) fixtures;
    ARRAY(InitialGap) initial_gaps; /* in order of `ball`, and then of `other` */
    Vec gravity;
    size_t ball_count;
    Id first_mover;     /* or NO_ID. Before it, a ball's index is its body's */
    IdList later_balls; /* the bodies of those after it */
    IdList spare_balls; /* the bodies of those that have been removed */
    Queue queue;

    ARRAY(Forcing) forcing; /* one for each body, or none in a world of plain balls */
    ARRAY(Link) links;
    ARRAY(LinkLeg) legs;
    ARRAY(Attachment) attachments;
    IdList public_links; /* those that were added, and the joins */
    ARRAY(Mover) movers;
    IdList moving_fixtures;
    Sources masses, charges;
    double skin;       /* the radius of its point particles, or 0 until it has one */
    bool has_massless; /* it has ever had a ball with no mass */
    bool has_charges;  /* it has ever had a charge */
    ARRAY(Formula) formulas;
    TapeNodes tape;
    ARRAY(ForceField) fields;
    uint32_t fields_made;
    CaromRefusal refusal; /* of the last call that gave a reason */
    CaromStatus fault;    /* that has stopped the world */
    CaromFormula fault_formula;
    size_t fault_ball; /* if no formula is at fault */
    CaromApproximation approximation;
    uint64_t seed; /* for hot walls */
    ARRAY(Path) paths;
    ARRAY(Pile) piles;
    uint32_t spare_path, spare_pile; /* or NO_ID and NO_PILE */
    bool is_crushing;                /* a driven wall has left a ball no room, and must halt */

    /* The engine counts time from the start, so a late start costs no precision. */
    double now;            /* of the event in hand */
    double start_time;     /* on the user's clock */
    double next_vanishing; /* of a fixture */
    double next_drive;     /* when a driven body's path runs out */
    double last_placing;   /* when something was last put down by typed numbers */
    uint64_t cost;         /* the computing done in this advance, in the units of a work budget */
} Space;

/* The macros of base/array.h, for the arrays of a world: see storage.h. */
#define SPACE_RESERVE(space, array, wanted)                                                        \
    ((wanted) <= (array).capacity                                                                  \
         ? (void)0                                                                                 \
         : storage_grow((space)->storage, (AnyArray *)&(array), wanted, ARRAY_ITEM_BYTES(array)))
#define SPACE_RESIZE(space, array, wanted)                                                         \
    (SPACE_RESERVE(space, array, wanted), (array).count = (wanted))
#define SPACE_PUSH(space, array, ...)                                                              \
    (SPACE_RESERVE(space, array, (array).count + 1), (array).items[(array).count] = (__VA_ARGS__), \
     (void)(array).count++)

/* Removes the fixtures that are gone by this time, and notes when the next will go. */
void space_remove_vanished(Space *space, double time);

static inline Body *body_of(const Space *space, Id ball)
{
    assert(ball < space->bodies.count);
    return &space->bodies.items[ball];
}

static inline Dynamics *dynamics_of(const Space *space, Id ball)
{
    assert(ball < space->dynamics.count);
    return &space->dynamics.items[ball];
}

static inline Fixture *fixture_of(const Space *space, Id id)
{
    assert(is_fixture(id) && id - FIRST_FIXTURE < space->fixtures.count);
    return &space->fixtures.items[id - FIRST_FIXTURE];
}

#define EACH_FIXTURE(it, space)                                                                    \
    for (Fixture * (it) = (space)->fixtures.items; (it) != ARRAY_END((space)->fixtures); (it)++)

#define EACH_MOVER(it, space)                                                                      \
    for (Mover * (it) = (space)->movers.items; (it) != ARRAY_END((space)->movers); (it)++)

/* Goes through the one or two fixtures that share an index. */
#define EACH_HALF(id, space, first)                                                                \
    for (Id id = (first); (id) != NO_ID; (id) = fixture_of(space, id)->other_half)

static inline bool is_segment(const Space *space, Id id)
{
    return is_fixture(id) && fixture_of(space, id)->shape == SHAPE_SEGMENT;
}

/* A ball itself, or the body that carries a fixture; NO_ID for one that is fixed. */
static inline Id body_behind(const Space *space, Id id)
{
    return is_fixture(id) ? fixture_of(space, id)->carrier : id;
}

/* A copy of a fixture, moved to where its carrier has taken it. */
Fixture fixture_now(const Space *space, const Fixture *fixture);

/* Whether a body, or NO_ID, is there and gives way to forces. */
static inline bool is_dynamic(const Space *space, Id body)
{
    return body != NO_ID && body_of(space, body)->mode < MODE_DRIVEN;
}

/* As body_behind, but NO_ID for a driven wall too. */
static inline Id dynamic_behind(const Space *space, Id id)
{
    const Id body = body_behind(space, id);
    return is_dynamic(space, body) ? body : NO_ID;
}

/* Whether a body, or NO_ID, is a driven wall that has not halted. */
static inline bool is_driving(const Space *space, Id body)
{
    return body != NO_ID && body_of(space, body)->mode == MODE_DRIVEN &&
           (body_of(space, body)->follows_formula || !vec_is_zero(body_of(space, body)->velocity) ||
            !vec_is_zero(dynamics_of(space, body)->acceleration));
}

static inline bool is_mover(const Space *space, Id body)
{
    return body_of(space, body)->is_mover;
}

/* Whether a body is a ball that has a place. */
static inline bool is_ball(const Space *space, Id body)
{
    return !is_mover(space, body) && body_of(space, body)->mode != MODE_ABSENT;
}

/* Awake or asleep. */
static inline bool is_in_pile(const Space *space, Id body)
{
    return body_of(space, body)->mode == MODE_PILE || body_of(space, body)->mode == MODE_ASLEEP;
}

/* NULL unless the body is in a pile that is awake. Accepts NO_ID. */
static inline Pile *pile_of(const Space *space, Id body)
{
    return body != NO_ID && body_of(space, body)->mode == MODE_PILE
               ? &space->piles.items[dynamics_of(space, body)->pile]
               : NULL;
}

static inline const Forcing *forcing_of(const Space *space, Id body)
{
    static const Forcing NONE = {.first_attachment = NO_LINK};
    return body < space->forcing.count ? &space->forcing.items[body] : &NONE;
}

/* Gives every body a Forcing from now on, and returns this one's. */
Forcing *forcing_to_change(Space *space, Id body);

/* Appends so many absent bodies. */
void space_add_bodies(Space *space, size_t count, bool needs_forcing);
/* Makes a body absent, with nothing left of what it was but its index and its radius. */
void space_clear_body(Space *space, Id body);

static inline bool is_massless(const Space *space, Id body)
{
    return dynamics_of(space, body)->mass == 0;
}

/* The mass and the length by which a body's scales of force and of time go. They are never 0. */
static inline double mass_scale(const Space *space, Id body)
{
    return is_massless(space, body) ? forcing_of(space, body)->typical_mass
                                    : dynamics_of(space, body)->mass;
}

static inline double length_scale(const Space *space, Id body)
{
    return body_of(space, body)->radius * (body_of(space, body)->is_point ? POINT_SIZE : 1);
}

static inline Mover *mover_of(const Space *space, Id body)
{
    assert(is_mover(space, body));
    return &space->movers.items[forcing_of(space, body)->index];
}

static inline uint32_t link_index(const Space *space, const Link *link)
{
    return (uint32_t)(link - space->links.items);
}

static inline const Leg *leg_of(const Space *space, const Link *link, size_t index)
{
    assert(index < link->leg_count);
    return &space->legs.items[link->first_leg + index].leg;
}

#define EACH_LINK(it, space, body)                                                                 \
    for (uint32_t at = forcing_of(space, body)->first_attachment; at != NO_LINK;                   \
         at = (space)->attachments.items[at].next)                                                 \
        for (Link * (it) = &(space)->links.items[(space)->attachments.items[at].link]; it;         \
             (it) = NULL)

/* Goes through the bodies at the ends of a link's legs. Some repeat. */
#define EACH_END(id, space, link)                                                                  \
    for (size_t end = 0; end < link_body_count(link); end++)                                       \
        for (Id id = link_body(space, link, end); (id) != NO_ID; (id) = NO_ID)

/* The bodies at the ends of a link's legs, counted from 0. Some repeat, and some are NO_ID. */
static inline Id link_body(const Space *space, const Link *link, size_t index)
{
    return index % 2 ? leg_of(space, link, index / 2)->b : leg_of(space, link, index / 2)->a;
}

static inline size_t link_body_count(const Link *link)
{
    return (size_t)2 * link->leg_count;
}

static inline bool link_has_body(const Space *space, const Link *link, Id body)
{
    EACH_END (id, space, link)
        if (id == body)
            return true;
    return false;
}

/* Adds a link with one leg, and attaches it. */
void space_add_link(Space *space, Link link, Vec anchor);
/* Puts a link in the lists of its bodies, unless it is there already. */
void space_attach_link(Space *space, uint32_t index);

/* Takes it out of those lists. */
void space_detach_link(Space *space, uint32_t index);
/* The same for good, along with any stops at its pulleys. */
void space_remove_link(Space *space, uint32_t index);
void space_remove_stops(Space *space, uint32_t index);

/* The acceleration that counts toward a body's potential energy: gravity, and its own. */
Vec space_gravity_on(const Space *space, Id body);

/* The energy that this gives it at a position. A mover's position is only how far it has gone. */
static inline double space_potential(const Space *space, Id body, Vec position)
{
    const Vec gravity = space->forcing.count > 0 ? space_gravity_on(space, body) : space->gravity;
    const double start =
        is_mover(space, body) ? carom_dot(space->gravity, mover_of(space, body)->centre) : 0;
    return -dynamics_of(space, body)->mass * (carom_dot(gravity, position) + start);
}

/* Works out its free acceleration, and whether it needs a path, from what acts on it. */
void space_refresh_body(Space *space, Id body);

/* Whether a rod or a join keeps a ball at its distance from another ball, or from a fixture. */
bool are_fastened(const Space *space, Id ball, Id other);

/* Lists the balls and pegs that act at a distance, from their masses or charges as they are now. */
void sources_list(Space *space);
/* For so many more balls and pegs. False if that would pass the limit. */
bool sources_make_room(Space *space, Sources *sources, size_t balls, size_t pegs);

/* Whether a ball and the other balls among these sources act on each other. */
static inline bool is_source(const Space *space, const Sources *sources, Id body)
{
    return sources->list.count > sources->peg_count + 1 && !body_of(space, body)->ghost &&
           (!sources->is_electric || forcing_of(space, body)->forces.charge != 0);
}

static inline const Formula *formula_of(const Space *space, CaromFormula formula)
{
    assert(formula > 0 && formula <= space->formulas.count);
    return &space->formulas.items[formula - 1];
}

/* Whether it is 0, or a formula of this shape that reads nothing but what is allowed. */
bool space_formula_suits(const Space *space, CaromFormula formula, bool is_vector,
                         unsigned allowed);

/* Stops the world, unless the formula is 0. */
static inline void space_stop_for_formula(Space *space, CaromFormula formula, CaromStatus fault)
{
    if (formula == 0 || space->fault != CAROM_OK)
        return;
    space->fault = fault;
    space->fault_formula = formula;
}

/* Goes through the fixtures that a mover's body carries, and that have not vanished. */
#define EACH_CARRIED(id, space, body)                                                              \
    for (size_t at = 0; at < (space)->moving_fixtures.count; at++)                                 \
        for (Id id = (space)->moving_fixtures.items[at];                                           \
             (id) != NO_ID && fixture_of(space, id)->carrier == (body) &&                          \
             !fixture_of(space, id)->gone;                                                         \
             (id) = NO_ID)

/* Calls `visit` for each body that a link or a force at a distance ties to this one. It may repeat
 * them, and pass the body itself and driven ones too. */
void space_visit_partners(const Space *space, Id body, void (*visit)(void *context, Id partner),
                          void *context);

static inline Path *path_of(const Space *space, Id body)
{
    assert(body_of(space, body)->mode == MODE_SERIES || body_of(space, body)->follows_formula);
    return &space->paths.items[dynamics_of(space, body)->path];
}

/* The index of a path that nobody is using. */
uint32_t space_new_path(Space *space);

/* How far a body's acceleration may stray from its present one. Accepts NO_ID. */
static inline double spread_of(const Space *space, Id body)
{
    return body != NO_ID && body_of(space, body)->curving ? path_of(space, body)->spread : 0;
}

static inline CaromKind kind_of(const Space *space, Id id)
{
    return is_fixture(id) ? shape_kind(fixture_of(space, id)->shape) : CAROM_BALL;
}

/* The index by which the public functions know it. */
static inline size_t public_index(const Space *space, Id id)
{
    if (is_fixture(id))
        return fixture_of(space, id)->number;
    return id < space->first_mover ? id : forcing_of(space, id)->index;
}

/* Stops the world on account of a ball. */
static inline void space_stop(Space *space, Id ball, CaromStatus fault)
{
    if (space->fault != CAROM_OK)
        return;
    space->fault = fault;
    space->fault_formula = 0;
    space->fault_ball = public_index(space, ball);
}

/* Records the first time that a small island is not followed exactly. */
static inline void space_note_approximation(Space *space, Id body, CaromApproximationCause cause)
{
    if (space->approximation.cause == CAROM_NOT_APPROXIMATE && !is_mover(space, body))
        space->approximation = (CaromApproximation){cause, public_index(space, body),
                                                    .time = space->start_time + space->now};
}

/* The body of the ball that the public functions know by this index, or NO_ID if there is none. */
static inline Id ball_with_index(const Space *space, size_t index)
{
    if (index >= space->ball_count)
        return NO_ID;
    return index < space->first_mover ? (Id)index
                                      : space->later_balls.items[index - space->first_mover];
}

static ALWAYS_INLINE Motion motion_at(const Space *space, Id ball, double time)
{
    const Body *body = body_of(space, ball);
    Vec acceleration = space->gravity;
    if (!body->falling) {
        if (body->curving)
            return path_motion(path_of(space, ball), body, time);
        acceleration = dynamics_of(space, ball)->acceleration;
    }
    return motion_after((Motion){body->position, body->velocity, acceleration}, time - body->time);
}

static inline Motion motion_of(const Space *space, Id ball)
{
    return motion_at(space, ball, space->now);
}

/* NO_ID is the ground, which stays at the origin. */
static inline Motion motion_or_ground(const Space *space, Id body, double time)
{
    return body != NO_ID ? motion_at(space, body, time) : (Motion){.position = {0, 0}};
}

/* A leg's span, and how that is changing. */
static inline Motion leg_span(const Space *space, const Leg *leg, double time)
{
    Motion span =
        motion_relative(motion_at(space, leg->a, time), motion_or_ground(space, leg->b, time));
    span.position = carom_sub(span.position, leg->anchor);
    return span;
}

/* A position in the frame in which a fixture is kept. */
static inline Vec seen_from(const Space *space, const Fixture *fixture, Vec position)
{
    return carom_sub(position, motion_or_ground(space, fixture->carrier, space->now).position);
}

/* By way of its pulleys, if it has any. For a lever, that of its first leg. */
double link_length(const Space *space, const Link *link, double time);

#endif
