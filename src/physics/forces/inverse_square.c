/* Newton's law of gravitation and Coulomb's law, between balls and from pegs. Nearly all the time
 * of a solar system goes here, so each ball takes its sources several at a time. */
#include "base/lanes.h"
#include "physics/forces/expansion.h"

enum { WIDTH = 2, BATCH = WIDTH * LANES, MOST_BATCHES = 2 * CAROM_MAX_ATTRACTING / BATCH };

/* One term of a ball's distance from a batch of sources. */
typedef struct {
    Lanes x[WIDTH], y[WIDTH];
    Lanes square[WIDTH];
    Lanes pull[WIDTH]; /* the force for each metre: the strength over the distance cubed */
} Separation;

/* The present terms for a batch of sources. */
typedef struct {
    LaneVec position[WIDTH], force[WIDTH];
    Lanes gross[WIDTH];
} Batch;

static void begin_pull(Separation *s, Lanes *inverse_square, const Source *sources, size_t count,
                       double strength, const Space *space)
{
    for (size_t i = 0; i < BATCH; i++) {
        const double square = s->square[i / LANES][i % LANES];
        const bool acts = i < count && square > 0 &&
                          !(is_fixture(sources[i].id) && fixture_of(space, sources[i].id)->gone);
        inverse_square[i / LANES][i % LANES] = acts ? 1 / square : 0;
        s->pull[i / LANES][i % LANES] =
            acts ? strength * sources[i].strength / (square * sqrt(square)) : 0;
    }
}

static inline void expand_square(Separation *s, size_t k)
{
    for (size_t w = 0; w < WIDTH; w++) {
        Lanes x = lanes_of(0);
        Lanes y = lanes_of(0);
        for (size_t j = 0; 2 * j < k; j++) { /* the other half of the sum is the same */
            x += s[j].x[w] * s[k - j].x[w];
            y += s[j].y[w] * s[k - j].y[w];
        }
        const Separation *middle = &s[k / 2];
        s[k].square[w] =
            2 * (x + y) +
            (k % 2 ? lanes_of(0) : middle->x[w] * middle->x[w] + middle->y[w] * middle->y[w]);
    }
}

/* The pull p is a power of the square s, so s p' = -3/2 s' p. The force is p times the offset. */
static inline void expand_force(Separation *s, const Lanes *inverse_square, size_t k,
                                LaneVec force[WIDTH])
{
    Lanes sum[WIDTH] = {{0}};
    Lanes weight = lanes_of((double)k);
    for (size_t w = 0; w < WIDTH; w++)
        force[w] = (LaneVec){{0}, {0}};
    for (size_t j = 1; j <= k; j++) {
        weight += 0.5;
        for (size_t w = 0; w < WIDTH; w++) {
            const Lanes pull = s[k - j].pull[w];
            sum[w] += weight * s[j].square[w] * pull;
            force[w].x += s[j].x[w] * pull;
            force[w].y += s[j].y[w] * pull;
        }
    }
    for (size_t w = 0; w < WIDTH; w++) {
        if (k > 0)
            s[k].pull[w] = sum[w] * inverse_square[w] * -RECIPROCAL[k];
        force[w].x += s[0].x[w] * s[k].pull[w];
        force[w].y += s[0].y[w] * s[k].pull[w];
    }
}

/* A ball shares its energy with each other ball, and keeps all that it has from a peg. */
static double energy_of(const Separation *s, const Source *sources, size_t count)
{
    double energy = 0;
    for (size_t i = 0; i < count && i < BATCH; i++)
        energy -= (is_fixture(sources[i].id) ? 1 : 0.5) * s->pull[i / LANES][i % LANES] *
                  s->square[i / LANES][i % LANES];
    return energy;
}

static double strength_of(const Space *space, const Sources *law, Id body)
{
    if (is_mover(space, body))
        return 0;
    return law->is_electric ? forcing_of(space, body)->forces.charge
                            : dynamics_of(space, body)->mass;
}

/* Between a ball and the first so many sources. */
static void attract(Expansion *e, Particle *ball, const Sources *law, size_t count, Batch *batch)
{
    const Source *sources = law->list.items;
    const double strength = law->constant * strength_of(e->space, law, ball->body);
    const size_t k = e->k;
    const Vec own = series_position(e, ball->body)[k];
    LaneVec total = {{0}, {0}};
    Lanes gross = {0};
    for (size_t first = 0; first < count; first += BATCH, batch++) {
        Separation *s = (Separation *)series_room(e, sizeof(Separation) / sizeof(double));
        Lanes *inverse_square = s[e->probe ? 1 : ORDER].square; /* a term that is spare */
        for (size_t w = 0; w < WIDTH; w++) {
            s[k].x[w] = own.x - batch->position[w].x;
            s[k].y[w] = own.y - batch->position[w].y;
        }
        expand_square(s, k);
        if (k == 0)
            begin_pull(s, inverse_square, &sources[first], count - first, strength, e->space);
        LaneVec force[WIDTH];
        expand_force(s, inverse_square, k, force);
        for (size_t w = 0; w < WIDTH; w++) {
            const Lanes size = lanes_abs(force[w].x) + lanes_abs(force[w].y);
            total = lane_vec_sub(total, force[w]);
            gross += size;
            batch->force[w] = lane_vec_add_scaled(batch->force[w], force[w], lanes_of(1));
            batch->gross[w] += size;
        }
        if (e->probe)
            *(law->is_electric ? &e->probe->electric : &e->probe->attraction) +=
                energy_of(s, &sources[first], count - first);
    }
    const Vec force = {total.x[0] + total.x[1], total.y[0] + total.y[1]};
    series_push(e, ball->body, force);
    if (e->probe)
        series_note_stiffness(e, ball,
                              manhattan_length(force) / body_of(e->space, ball->body)->radius, 0);
    else
        ball->gross += gross[0] + gross[1];
}

static void load_batches(Expansion *e, const Source *sources, size_t count, Batch *batches)
{
    for (size_t i = 0; i < count; i++) {
        const Id id = sources[i].id;
        if (i % BATCH == 0)
            batches[i / BATCH] = (Batch){.gross = {{0}}};
        Vec position = {0, 0};
        if (!is_fixture(id))
            position = series_position(e, id)[e->k];
        else if (e->k == 0)
            position = fixture_of(e->space, id)->start;
        batches[i / BATCH].position[i % BATCH / LANES].x[i % LANES] = position.x;
        batches[i / BATCH].position[i % BATCH / LANES].y[i % LANES] = position.y;
    }
}

static bool inverse_square(Expansion *e, const Sources *sources)
{
    const Space *space = e->space;
    const Source *list = sources->list.items;
    const size_t pegs = sources->peg_count;
    if (sources->list.count == 0)
        return false;
    bool has_sources = false;
    EACH_PARTICLE (ball, e)
        has_sources |= is_source(space, sources, ball->body);
    const size_t count = has_sources ? sources->list.count : pegs;
    Batch batches[MOST_BATCHES];
    assert(count <= (size_t)MOST_BATCHES * BATCH);
    load_batches(e, list, count, batches);
    EACH_PARTICLE (ball, e)
        if (strength_of(space, sources, ball->body) != 0 &&
            (e->probe || !is_source(space, sources, ball->body)))
            attract(e, ball, sources, e->probe ? count : pegs, batches);
    if (e->probe)
        return true;
    /* Each source takes those before it, and is pulled back by those after it. */
    for (size_t i = count; i-- > pegs;) {
        Particle *ball = particle_of(e, list[i].id);
        const LaneVec *force = &batches[i / BATCH].force[i % BATCH / LANES];
        attract(e, ball, sources, i, batches);
        particle_push(ball, e->k, (Vec){force->x[i % LANES], force->y[i % LANES]});
        ball->gross += batches[i / BATCH].gross[i % BATCH / LANES][i % LANES];
    }
    return count > 0;
}

bool law_of_attraction(Expansion *e)
{
    return inverse_square(e, &e->space->masses);
}

bool law_of_charges(Expansion *e)
{
    return inverse_square(e, &e->space->charges);
}
