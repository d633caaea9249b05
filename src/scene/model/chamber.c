#include "scene/model/chamber.h"

/* Rays find the walls that bound it, and the lines of those then cut it out of the plane. A curve
 * becomes a polygon of its tangents, which is within 0.03%. */
enum { RAYS = 120, MOST_CORNERS = RAYS + 4 };
/* In radians. No ray then lies along an axis or a diagonal. */
static const double FIRST_RAY = 0.37 * 2 * PI / RAYS;

typedef struct {
    Vec corners[MOST_CORNERS];
    size_t count;
} Polygon;

typedef struct {
    double distance;
    Vec normal; /* away from the ray's origin */
    const Piece *piece;
} Hit;

/* The ray starts at the origin, and `piece` is the scene's `own`, moved to suit. */
static void cast(const Piece *piece, const Piece *own, Vec ray, Hit *hit)
{
    if (piece->shape == SHAPE_SEGMENT) {
        const Vec span = carom_sub(piece->end, piece->start);
        const double distance = carom_cross(piece->start, span) / carom_cross(ray, span);
        const double along = carom_cross(piece->start, ray) / carom_cross(ray, span);
        if (distance > 0 && distance < hit->distance && along >= 0 && along <= 1)
            *hit =
                (Hit){distance,
                      carom_normalise(carom_scale(carom_perp(span), carom_cross(span, ray))), own};
    }
    for (int side = -1; side <= 1 && piece->shape == SHAPE_ARC; side += 2) {
        const double distance =
            carom_dot(ray, piece->start) +
            side * sqrt(square(piece->radius) - square(carom_cross(ray, piece->start)));
        const Vec radial = carom_sub(carom_scale(ray, distance), piece->start);
        if (distance > 0 && distance < hit->distance && sector_holds(piece->sector, radial))
            *hit = (Hit){distance, carom_scale(radial, side / piece->radius), own};
    }
}

static Polygon clipped(const Polygon *polygon, Vec normal, double reach)
{
    Polygon kept = {.count = 0};
    for (size_t i = 0; i < polygon->count && kept.count + 2 <= MOST_CORNERS; i++) {
        const Vec a = polygon->corners[i];
        const Vec b = polygon->corners[(i + 1) % polygon->count];
        const double past[] = {carom_dot(a, normal) - reach, carom_dot(b, normal) - reach};
        const double rounding = 1e-12 * reach;
        if (past[0] <= rounding)
            kept.corners[kept.count++] = a;
        if (lesser(past[0], past[1]) < -rounding && greater(past[0], past[1]) > rounding)
            kept.corners[kept.count++] =
                carom_add_scaled(a, carom_sub(b, a), past[0] / (past[0] - past[1]));
    }
    return kept;
}

/* The area of the pegs to the left of one side of a polygon, with the sign of its rise. Summed
 * round the polygon, that leaves those inside, signed as the polygon's own area is. */
static double peg_area(const Scene *scene, const CaromWorld *world, Vec from, Vec to)
{
    double area = 0;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *peg = &scene->walls.items[w];
        if (peg->label.kind != OBJECT_PEG || !wall_stands(peg, carom_world_time(world)))
            continue;
        const Piece *disc = wall_piece(scene, peg, 0);
        const Vec centre = carom_add(disc->start, wall_motion(peg, world).displacement);
        if (crosses_ray(carom_sub(from, centre), carom_sub(to, centre)))
            area += copysign(PI * square(disc->radius), to.y - from.y);
    }
    return area;
}

/* Whether a ray has met a segment that an earlier one met. */
static bool is_repeat(const Hit hits[static RAYS], size_t ray)
{
    const Piece *piece = hits[ray].piece;
    return ray > 0 && piece->shape == SHAPE_SEGMENT &&
           (piece == hits[ray - 1].piece || piece == hits[0].piece);
}

/* With the point as its origin. It has no corners if it is open. Each hit's distance becomes that
 * of its wall's line. */
static Polygon outline_around(const Scene *scene, const CaromWorld *world, Vec point,
                              Hit hits[static RAYS])
{
    const Vec turn = {cos(2 * PI / RAYS), sin(2 * PI / RAYS)};
    Vec rays[RAYS];
    Vec ray = {cos(FIRST_RAY), sin(FIRST_RAY)};
    for (size_t i = 0; i < RAYS; i++) {
        rays[i] = ray;
        ray = carom_add_scaled(carom_scale(ray, turn.x), carom_perp(ray), turn.y);
        hits[i].distance = INFINITY;
    }
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        const Vec shift = carom_sub(wall_motion(wall, world).displacement, point);
        for (size_t p = 0; p < wall->piece_count && wall_stands(wall, carom_world_time(world));
             p++) {
            const Piece piece = piece_moved(*wall_piece(scene, wall, p), shift);
            for (size_t i = 0; i < RAYS; i++)
                cast(&piece, wall_piece(scene, wall, p), rays[i], &hits[i]);
        }
    }
    double far = 0;
    for (size_t i = 0; i < RAYS; i++)
        far = greater(far, 4 * hits[i].distance);
    if (far == INFINITY)
        return (Polygon){.count = 0};
    Polygon polygon = {{{-far, -far}, {far, -far}, {far, far}, {-far, far}}, 4};
    for (size_t i = 0; i < RAYS; i++) {
        hits[i].distance *= carom_dot(rays[i], hits[i].normal);
        if (!is_repeat(hits, i))
            polygon = clipped(&polygon, hits[i].normal, hits[i].distance);
    }
    return polygon;
}

Chamber chamber_around(const Scene *scene, const CaromWorld *world, Vec point)
{
    Hit hits[RAYS];
    const Polygon polygon = outline_around(scene, world, point, hits);
    Chamber chamber = polygon.count > 0 ? (Chamber){0, 0} : (Chamber){NAN, NAN};
    for (size_t i = 0; i < polygon.count; i++) {
        const Vec next = polygon.corners[(i + 1) % polygon.count];
        chamber.area +=
            carom_cross(polygon.corners[i], next) / 2 -
            peg_area(scene, world, carom_add(point, polygon.corners[i]), carom_add(point, next));
        chamber.perimeter += carom_length(carom_sub(next, polygon.corners[i]));
    }
    return chamber;
}

static bool has_ball_beyond(const CaromWorld *world, Vec point, const Hit *hit)
{
    for (size_t i = 0; i < carom_world_ball_count(world); i++) {
        const CaromBall ball = carom_world_ball(world, i);
        if (ball.exists && carom_dot(carom_sub(ball.position, point), hit->normal) > hit->distance)
            return true;
    }
    return false;
}

static double length_along(const Polygon *polygon, const Hit *hit)
{
    double length = 0;
    for (size_t i = 0; i < polygon->count; i++) {
        const Vec a = polygon->corners[i];
        const Vec b = polygon->corners[(i + 1) % polygon->count];
        if (lesser(carom_dot(a, hit->normal), carom_dot(b, hit->normal)) >
            hit->distance * (1 - 1e-9))
            length += carom_length(carom_sub(b, a));
    }
    return length;
}

double chamber_impulse(const Scene *scene, const CaromWorld *world, Vec point)
{
    Hit hits[RAYS];
    const Polygon polygon = outline_around(scene, world, point, hits);
    if (polygon.count == 0)
        return NAN;
    double *impulses = xcalloc(carom_world_fixture_count(world, CAROM_WALL) + 1, sizeof *impulses);
    carom_world_impulses(world, CAROM_WALL, impulses);
    bool is_shared[RAYS];
    bool has_neighbours = false;
    for (size_t i = 0; i < RAYS; i++) {
        is_shared[i] = !is_repeat(hits, i) && has_ball_beyond(world, point, &hits[i]);
        has_neighbours |= is_shared[i];
    }
    double impulse = 0;
    double measured = 0;
    double perimeter = 0;
    for (size_t i = 0; i < RAYS; i++) {
        const Piece *piece = hits[i].piece;
        const double length = is_repeat(hits, i) ? 0 : length_along(&polygon, &hits[i]);
        const bool is_whole = piece->shape == SHAPE_SEGMENT && length > 0.999 * piece_length(piece);
        perimeter += length;
        if (!is_repeat(hits, i) && (!has_neighbours || (is_whole && !is_shared[i]))) {
            impulse += impulses[piece->index];
            impulses[piece->index] = 0; /* an arc is met many times */
            measured += length;
        }
    }
    free(impulses);
    return measured > 0 ? impulse * perimeter / measured : NAN;
}

static double area_within(const Scene *scene, const CaromWorld *world, const SceneWall *wall,
                          bool less_pegs)
{
    const Vec first = wall_piece(scene, wall, 0)->start;
    double area = 0;
    for (size_t i = 0; i < wall->piece_count; i++) {
        const Piece *side = wall_piece(scene, wall, i);
        area += carom_cross(carom_sub(side->start, first), carom_sub(side->end, first)) / 2 -
                (less_pegs ? peg_area(scene, world, side->start, side->end) : 0);
    }
    return fabs(area);
}

Chamber chamber_of_vessel(const Scene *scene, const CaromWorld *world)
{
    const SceneWall *vessel = NULL;
    double largest = 0;
    double outside = 0;
    double sides = 0;
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        if (!wall_stands(wall, carom_world_time(world)))
            continue;
        double length = 0;
        for (size_t i = 0; i < wall->piece_count; i++)
            length += carom_length(
                carom_sub(wall_piece(scene, wall, i)->end, wall_piece(scene, wall, i)->start));
        sides += 2 * length;
        const double area = wall_is_closed(wall) ? area_within(scene, world, wall, false) : 0;
        if (area > largest) {
            vessel = wall;
            largest = area;
            outside = length;
        }
    }
    return (Chamber){vessel ? area_within(scene, world, vessel, true) : 0, sides - outside};
}
