/* Sets balls on walls, and smooths the corners between walls, as a book draws them. */

#include "base/number.h"
#include "physics/core/tolerances.h"
#include "scene/statements/apply.h"

/* In a corner the ball is moved off each side in turn, which closes in on the place between them.
 */
enum { MOST_NUDGES = 200 };

/* A point that is typed to three decimals is this near to a wall that it is meant to be on. */
static const double TYPED_GAP = 1e-3;

/* A place on a piece of wall, and the direction from there to the centre of a ball. */
typedef struct {
    const Piece *piece;
    Vec point, normal;
    bool is_on_line; /* the centre was given on the wall itself, and so on neither side */
} Contact;

/* A placement that is being made. */
typedef struct {
    const Placement *placement;
    Scene *scene;
    SceneBall *ball;
    const SceneWall *wall; /* NULL for a rod */
    Line name;             /* of the wall or the rod */
    Spot spot;
    Report *report; /* NULL while it is only tried */
} Site;

/* On the upper side, or else the right. */
static Contact contact_on_line(const Piece *piece, Vec point)
{
    const Vec normal = carom_normalise(piece->shape == SHAPE_ARC
                                           ? carom_sub(point, piece->start)
                                           : carom_perp(carom_sub(piece->end, piece->start)));
    return (Contact){piece, point,
                     carom_scale(normal, copysign(1, normal.y != 0 ? normal.y : normal.x)), true};
}

static Contact contact_nearest(const Piece *piece, Vec centre, double radius)
{
    const Vec nearest = piece_nearest(piece, centre);
    const Vec away = carom_sub(centre, nearest);
    const double size = piece->shape == SHAPE_ARC ? piece->radius : piece_length(piece);
    const double near = radius > 0 ? TOUCHING_AT_START * radius : TYPED_GAP * lesser(size, 1);
    if (piece->shape != SHAPE_DISC && carom_length(away) <= near)
        return contact_on_line(piece, nearest);
    return (Contact){piece, nearest, vec_is_zero(away) ? (Vec){0, 1} : carom_normalise(away),
                     false};
}

static Vec centre_on(Contact contact, double radius)
{
    return carom_add_scaled(contact.point, contact.normal, piece_thickness(contact.piece) + radius);
}

/* `last` is where the piece before it ends, which tells which way round a corner's arc is run. */
static Vec point_along(const Piece *piece, const Vec *last, double distance)
{
    if (piece->shape == SHAPE_SEGMENT)
        return carom_add_scaled(piece->start, carom_normalise(carom_sub(piece->end, piece->start)),
                                distance);
    const Vec back = last ? carom_sub(*last, piece->start) : piece->sector.from;
    const bool is_reversed =
        carom_dot(back, piece->sector.to) > carom_dot(back, piece->sector.from);
    const Vec first = is_reversed ? piece->sector.to : piece->sector.from;
    const double angle = (is_reversed ? -distance : distance) / piece->radius;
    const Vec direction =
        carom_add_scaled(carom_scale(first, operation_apply(CAROM_OP_COS, angle, 0)),
                         carom_perp(first), operation_apply(CAROM_OP_SIN, angle, 0));
    return carom_add_scaled(piece->start, direction, piece->radius);
}

static bool refuse_distance(const Site *site, double length)
{
    return report_error(site->report, site->spot, "s is %s m, but %s is only %s m long",
                        number_brief(site->placement->distance, 6).text, site->name.text,
                        number_brief(length, 6).text);
}

static bool contact_along(const Site *site, Contact *contact)
{
    const double distance = site->placement->distance;
    double passed = 0;
    Vec last = {0, 0};
    if (site->wall->label.kind == OBJECT_PEG)
        return report_error(site->report, site->spot,
                            "a peg has no first point to measure s= from; use at= instead");
    for (size_t i = 0; i < site->wall->piece_count; i++) {
        const Piece *piece = wall_piece(site->scene, site->wall, i);
        const double length = piece_length(piece);
        last = point_along(piece, i > 0 ? &last : NULL, lesser(distance - passed, length));
        passed += length;
        if (distance <= passed * (1 + SAME_DIRECTION)) {
            *contact = contact_on_line(piece, last);
            return true;
        }
    }
    return refuse_distance(site, passed);
}

/* Zero if the wall has no inside there. */
static Vec inward(const Scene *scene, const SceneWall *wall, Contact contact)
{
    if (contact.piece->shape == SHAPE_DISC)
        return carom_scale(contact.normal, -1);
    if (contact.piece->shape == SHAPE_ARC)
        return carom_sub(contact.piece->start, contact.point);
    if (!wall_is_closed(wall))
        return (Vec){0, 0};
    double area = 0; /* twice that of a polygon, and negative if it runs clockwise */
    const Vec *points = &scene->points.items[wall->first_point];
    for (size_t i = 2; i < wall->point_count; i++)
        area += carom_cross(carom_sub(points[i - 1], points[0]), carom_sub(points[i], points[0]));
    return carom_scale(carom_perp(carom_sub(contact.piece->end, contact.piece->start)),
                       area < 0 ? -1 : 1);
}

static bool choose_side(const Site *site, Contact *contact)
{
    const WallSide side = site->placement->side;
    const Vec in = inward(site->scene, site->wall, *contact);
    const Vec directions[] = {[WALL_EITHER] = contact->normal,
                              [WALL_ABOVE] = {0, 1},
                              [WALL_BELOW] = {0, -1},
                              [WALL_LEFT] = {-1, 0},
                              [WALL_RIGHT] = {1, 0},
                              [WALL_INSIDE] = in,
                              [WALL_OUTSIDE] = carom_scale(in, -1)};
    const Vec wanted = directions[side];
    const bool is_peg = contact->piece->shape == SHAPE_DISC;
    if (is_peg && side != WALL_INSIDE && carom_dot(wanted, contact->normal) <= 0)
        contact->normal = wanted;
    const double agreement = carom_dot(wanted, contact->normal);
    if (fabs(agreement) <= SAME_DIRECTION * carom_length(wanted) || (is_peg && agreement < 0))
        return report_error(site->report, site->spot,
                            "%s has no side that is %s at this place; choose another side=",
                            site->name.text, SIDE_NAMES[side]);
    contact->normal = carom_scale(contact->normal, copysign(1, agreement));
    return true;
}

static bool is_linked(const Scene *scene, Reference ball)
{
    for (size_t i = 0; i < scene->anchors.count; i++)
        if (reference_equal(scene->anchors.items[i].object, ball))
            return true;
    return false;
}

/* For a ball whose side was left to chance, and which may not stay there. */
static void warn_of_side(const Site *site, Contact contact)
{
    const SceneBall *ball = site->ball;
    const Vec weight = carom_scale(site->scene->settings.gravity, ball->def.mass);
    const Vec push = carom_add_scaled(ball->forces.force, ball->def.acceleration, ball->def.mass);
    const bool may_stay = ball->forces.force_formula || ball->forces.acceleration_formula ||
                          ball->forces.charge != 0 || wall_moves(site->wall) ||
                          (contact.piece->shape == SHAPE_ARC && !vec_is_zero(ball->def.velocity));
    if (contact.is_on_line && site->wall->label.kind == OBJECT_ARC &&
        isnan(site->placement->distance))
        report_warning(site->report, site->spot,
                       "this ball's centre is exactly on %s, so it could be on either side; add "
                       "side=inside or side=outside",
                       site->name.text);
    if (carom_dot(carom_add(weight, push), contact.normal) <= 0 || may_stay ||
        is_linked(site->scene, site->placement->object))
        return;
    if (contact.normal.y < 0)
        report_warning(site->report, site->spot,
                       "this ball is put under %s, and will fall away from it; add side=above, or "
                       "side=below if that is meant",
                       site->name.text);
    else if (carom_dot(weight, contact.normal) < 0 && !vec_is_zero(ball->forces.force))
        report_warning(site->report, site->spot,
                       "this ball weighs only %s N, so its force lifts it off %s; give it a larger "
                       "m=, or add side=above if that is meant",
                       number_brief(carom_length(weight), 4).text, site->name.text);
}

/* A book draws a string parallel to the slope, but here it is tied to the ball's centre. */
static void warn_of_slant(const Site *site, const Piece *piece)
{
    const Scene *scene = site->scene;
    const Reference ball = site->placement->object;
    for (const SceneLink *link = scene->links.items; link != ARRAY_END(scene->links); link++) {
        for (size_t i = 1; link->label.kind == OBJECT_STRING && i + 1 < link->anchor_count; i++) {
            const Anchor *pulley = link_anchor(scene, link, i);
            if (pulley->object.number == 0 && piece_distance(piece, pulley->point) <= TYPED_GAP &&
                (reference_equal(pulley[-1].object, ball) ||
                 reference_equal(pulley[1].object, ball)))
                report_warning(site->report, site->spot,
                               "the string slants down from this ball's centre to its pulley; add "
                               "r=0 to make it run along %s",
                               site->name.text);
        }
    }
}

/* A book's roller coaster is held to its track, and 'corners smooth' may seem to promise that. */
static void warn_of_crest(const Site *site)
{
    const Scene *scene = site->scene;
    for (size_t i = 1; site->wall->label.kind == OBJECT_WALL && i + 1 < site->wall->point_count;
         i++) {
        const Vec *corner = &scene->points.items[site->wall->first_point + i];
        const Vec in = carom_normalise(carom_sub(*corner, corner[-1]));
        const Vec turn = carom_sub(carom_normalise(carom_sub(corner[1], *corner)), in);
        if (carom_dot(turn, carom_normalise(scene->settings.gravity)) > SAME_DIRECTION) {
            report_warning(
                site->report, site->spot,
                "a wall only pushes, so this ball will fly off %s if it passes the crest at (%s, "
                "%s); for its speed at some height, use a track with no crest",
                site->name.text, number_brief(corner->x, 4).text, number_brief(corner->y, 4).text);
            return;
        }
    }
}

static bool put_on_wall(const Site *site)
{
    CaromBallDef *ball = &site->ball->def;
    const double radius = ball->radius;
    const Vec given = site->placement->given;
    Contact contact =
        contact_nearest(wall_nearest_piece(site->scene, site->wall, given), given, radius);
    if ((!isnan(site->placement->distance) && !contact_along(site, &contact)) ||
        !choose_side(site, &contact))
        return false;
    Vec centre = centre_on(contact, radius);
    for (int nudge = 0; nudge < MOST_NUDGES; nudge++) {
        const Piece *other = wall_nearest_piece(site->scene, site->wall, centre);
        if (other == contact.piece || piece_distance(other, centre) >= radius * (1 - PRODUCT_NOISE))
            break;
        centre = centre_on(contact_nearest(other, centre, radius), radius);
        centre = centre_on(contact_nearest(contact.piece, centre, radius), radius);
    }
    ball->position = centre;
    ball->side = radius == 0 ? contact.normal : (Vec){0, 0};
    const bool has_room = site->report && site->report->count < REPORT_MOST_ERRORS;
    if (has_room && site->placement->side == WALL_EITHER)
        warn_of_side(site, contact);
    if (has_room && site->scene->settings.corners == CORNERS_SMOOTH && site->wall->round == 0)
        warn_of_crest(site);
    if (has_room && radius > 0 && contact.piece->shape == SHAPE_SEGMENT)
        warn_of_slant(site, contact.piece);
    return true;
}

Vec ball_start(const Scene *scene, Reference ball)
{
    const Range range = names_locate(scene, ball);
    return ball.kind == OBJECT_BALL && range.count > 0 && !scene_ball(scene, range.first)->is_group
               ? scene_ball(scene, range.first)->def.position
               : (Vec){NAN, NAN};
}

static Vec anchor_start(const Scene *scene, const Anchor *anchor)
{
    return anchor->object.number == 0 && !anchor->formula ? anchor->point
                                                          : ball_start(scene, anchor->object);
}

/* Puts the ball in line. Unless it is only tried, it becomes the rod's last anchor but one. */
static bool put_on_rod(const Site *site, SceneLink *rod)
{
    Scene *scene = site->scene;
    const Placement *placement = site->placement;
    const Anchor *ends = link_anchor(scene, rod, 0);
    const Vec first = anchor_start(scene, ends);
    const Vec span = carom_sub(anchor_start(scene, &ends[rod->anchor_count - 1]), first);
    const double length = carom_length(span);
    const double nearest =
        clamp(carom_dot(carom_sub(placement->given, first), span) / length, 0, length);
    const double distance = isnan(placement->distance) ? nearest : placement->distance;
    const Vec centre = carom_add_scaled(first, span, distance / length);
    if (!(length > 0) || rod->anchor_count > CAROM_MAX_LEGS)
        return report_error(site->report, site->spot,
                            "%s cannot take this ball; its ends must be fixed points or balls that "
                            "have their places, and it may have %d in all",
                            site->name.text, CAROM_MAX_LEGS + 1);
    if (distance > length * (1 + SAME_DIRECTION))
        return refuse_distance(site, length);
    for (const Anchor *end = ends; end < ends + rod->anchor_count; end++) {
        const double gap = carom_length(carom_sub(ball_start(scene, end->object), centre));
        if (reference_equal(end->object, placement->object) || gap <= SAME_DIRECTION * length)
            return report_error(
                site->report, site->spot,
                "%s has a ball at that place already; give that one the mass and the other options",
                site->name.text);
    }
    site->ball->def.position = centre;
    if (!site->report)
        return true;
    const uint32_t old = rod->first_anchor;
    rod->first_anchor = (uint32_t)scene->anchors.count;
    for (uint32_t i = 0; i < rod->anchor_count; i++) {
        if (i + 1 == rod->anchor_count)
            ARRAY_PUSH(scene->anchors, (Anchor){.object = placement->object});
        ARRAY_PUSH(scene->anchors, scene->anchors.items[old + i]);
    }
    rod->anchor_count++;
    return true;
}

static bool touches_a_wall(const Scene *scene, Reference ball)
{
    const Vec centre = ball_start(scene, ball);
    if (isnan(centre.x))
        return false;
    const double reach = scene_ball(scene, names_locate(scene, ball).first)->def.radius +
                         SAME_DIRECTION * manhattan_length(centre);
    for (const SceneWall *wall = scene->walls.items; wall != ARRAY_END(scene->walls); wall++)
        if (piece_distance(wall_nearest_piece(scene, wall, centre), centre) <= reach)
            return true;
    return false;
}

/* A load that is meant to be carried may touch the floor too, if the beam lies along it. */
static void warn_of_supports(const Scene *scene, const SceneLink *rod, Report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < rod->anchor_count; i++)
        count += touches_a_wall(scene, link_anchor(scene, rod, i)->object);
    if (count > 2)
        report_warning(report, spot_of_line(rod->label.line),
                       "this rod has three supports or more that touch walls, and statics cannot "
                       "say how they share its load; "
                       "to keep a load clear, give the supports a larger r=");
}

/* After an error the ball is where it was given. */
static bool place(const Placement *placement, Scene *scene, Report *report)
{
    const Range balls = names_locate(scene, placement->object);
    const Range walls = names_locate(scene, placement->wall);
    const Spot spot = spot_of_line(placement->line);
    if (balls.count == 0)
        return true;
    SceneBall *ball = &scene->balls.items[scene_entry(scene, balls.first)];
    ball->def.position = placement->given;
    if (walls.count == 0) /* perhaps by an error in its own line, which says enough */
        return report && report->errors == 0 &&
               report_error(report, spot,
                            "the wall or the rod that this line names has been removed");
    Label *label = object_at(scene_objects(scene, family_of(placement->wall)), walls.first);
    Site site = {placement, scene, ball, NULL, names_called(scene, label), spot, report};
    if (label->kind == OBJECT_ROD)
        return put_on_rod(&site, &scene->links.items[walls.first]);
    site.wall = &scene->walls.items[walls.first];
    if (placement->object.kind == OBJECT_BALL)
        return put_on_wall(&site);
    if (!wall_is_closed(site.wall))
        return report_error(report, spot,
                            "'%s' is not a box, a polygon or a full circle, so it has no inside",
                            site.name.text);
    scene->fills.items[placement->object.number - 1].inside = label_id(label);
    return true;
}

static void move_ball(Scene *scene, Reference ball, Vec position)
{
    scene->balls.items[scene_entry(scene, names_locate(scene, ball).first)].def.position = position;
}

void placements_add(Placements *placements, Placement placement, Scene *scene, Report *report)
{
    const bool is_ball = placement.object.kind == OBJECT_BALL;
    placement.given = is_ball ? ball_start(scene, placement.object) : (Vec){0, 0};
    if (placements)
        ARRAY_PUSH(*placements, placement);
    else if (placement.wall.kind == OBJECT_ROD)
        report_error(report, spot_of_line(placement.line),
                     "only a plain line of the scene can put a ball on a rod; here, remove the "
                     "rod, and add one through all of its balls");
    else
        place(&placement, scene, report);
    if (placements && is_ball && !place(&placement, scene, NULL))
        move_ball(scene, placement.object, (Vec){NAN, NAN});
}

void placements_cancel(Placements *placements, Reference ball, Scene *scene)
{
    for (size_t i = placements->count; i-- > 0;) {
        if (reference_equal(placements->items[i].object, ball)) {
            move_ball(scene, ball, placements->items[i].given);
            ARRAY_REMOVE(*placements, i);
        }
    }
}

/* Smooth corners. A book's block passes from a ramp to the floor without losing speed. Here a
 * fillet turns it: an arc with no friction, too small to see. */

/* Each segment is tried against every other. */
enum { MOST_CORNER_PIECES = 2000 };

/* How far a fillet reaches from its corner, as a share of the shorter of its segments. Friction
 * misses that much of the track. As a share of the scene's largest coordinate it must be at least
 * the second, which is 50 skins of a point particle. */
static const double FILLET_REACH = 1e-7;
static const double LEAST_REACH = 3e-9;

/* Two fixed segments that meet in a hollow, at more than a right angle. */
typedef struct {
    size_t walls[2];
    Vec point, directions[2]; /* in which they leave the point */
    double reach;             /* which takes in any gap by which they fall short of it */
} Hollow;

typedef ARRAY(Hollow) Hollows;

typedef struct {
    size_t wall;
    Vec ends[2];
} Segment;

static void add_hollows(Segment a, Segment b, Vec gravity, Hollows *hollows)
{
    const Vec along_a = carom_sub(a.ends[1], a.ends[0]);
    const Vec along_b = carom_normalise(carom_sub(b.ends[1], b.ends[0]));
    const double cross = carom_cross(along_a, along_b);
    if (fabs(cross) <= SAME_DIRECTION * carom_length(along_a))
        return;
    const Vec point = carom_add_scaled(
        a.ends[0], along_a, carom_cross(carom_sub(b.ends[0], a.ends[0]), along_b) / cross);
    const double gap =
        carom_length(carom_sub(point, carom_nearest_on_segment(point, a.ends[0], a.ends[1]))) +
        carom_length(carom_sub(point, carom_nearest_on_segment(point, b.ends[0], b.ends[1])));
    for (size_t i = 0; i < 4 && gap <= TYPED_GAP; i++) {
        const Vec first = carom_sub(a.ends[i / 2], point);
        const Vec second = carom_sub(b.ends[i % 2], point);
        const double shorter = lesser(carom_length(first), carom_length(second));
        const Hollow hollow = {{a.wall, b.wall},
                               point,
                               {carom_normalise(first), carom_normalise(second)},
                               FILLET_REACH * shorter + 2 * gap};
        if (shorter > 3 * TYPED_GAP &&
            carom_dot(hollow.directions[0], hollow.directions[1]) < -SAME_DIRECTION &&
            carom_dot(carom_add(hollow.directions[0], hollow.directions[1]), gravity) <= 0)
            ARRAY_PUSH(*hollows, hollow);
    }
}

static Hollows find_hollows(const Scene *scene)
{
    ARRAY(Segment) segments = {0};
    Hollows hollows = {0};
    for (size_t w = 0; w < scene->walls.count; w++) {
        const SceneWall *wall = &scene->walls.items[w];
        for (size_t i = 0; i < wall->piece_count && !wall_moves(wall); i++) {
            const Piece *piece = wall_piece(scene, wall, i);
            if (piece->shape == SHAPE_SEGMENT)
                ARRAY_PUSH(segments, (Segment){w, {piece->start, piece->end}});
        }
    }
    for (size_t i = 0; i < segments.count; i++)
        for (size_t j = 0; j < i; j++)
            add_hollows(segments.items[j], segments.items[i], scene->settings.gravity, &hollows);
    ARRAY_FREE(segments);
    return hollows;
}

static double largest_coordinate(const Scene *scene)
{
    Rect bounds = {{0, 0}, {0, 0}};
    for (size_t i = 0; i < scene->walls.count; i++)
        rect_take_in_rect(&bounds, wall_bounds(scene, &scene->walls.items[i]), 0);
    for (size_t i = 0; i < scene->balls.count; i++)
        rect_take_in(&bounds, scene->balls.items[i].def.position, 0);
    for (size_t i = 0; i < scene->anchors.count; i++)
        rect_take_in(&bounds, scene->anchors.items[i].point, 0);
    return greater(greater(bounds.high.x, bounds.high.y), -lesser(bounds.low.x, bounds.low.y));
}

static Vec heading_of(const Scene *scene, const CaromBallDef *ball)
{
    return vec_is_zero(ball->velocity) ? scene->settings.gravity : ball->velocity;
}

static void add_fillet(Scene *scene, Hollow hollow, double reach)
{
    const Vec *directions = hollow.directions;
    const double turn = copysign(1, carom_cross(directions[0], directions[1]));
    const Vec normals[] = {carom_scale(carom_perp(directions[0]), turn),
                           carom_scale(carom_perp(directions[1]), -turn)};
    const Vec ends[] = {carom_add_scaled(hollow.point, directions[0], reach),
                        carom_add_scaled(hollow.point, directions[1], reach)};
    SceneWall arc = draft_for(OBJECT_ARC).wall;
    arc.radius = reach * carom_length(carom_sub(directions[0], directions[1])) /
                 carom_length(carom_add(directions[0], directions[1]));
    arc.centre = carom_add_scaled(ends[0], normals[0], arc.radius);
    arc.from = degrees_of(carom_scale(normals[turn > 0], -1));
    arc.to = degrees_of(carom_scale(normals[turn < 0], -1));
    arc.def.friction = 0;
    for (size_t i = 0; i < 2; i++) {
        SceneWall *wall = &scene->walls.items[hollow.walls[i]];
        wall->has_fillet = true;
        arc.def.until = lesser(arc.def.until, wall->def.until);
        arc.label.line = wall->label.line;
    }
    wall_make_pieces(scene, &arc);
    scene_add(scene, &arc.label);
    /* A particle that starts in the corner would be behind the arc. It goes to the end that is
     * ahead of it, or if it is at rest, to that of the wall that it was put on. */
    for (SceneBall *ball = scene->balls.items; ball != ARRAY_END(scene->balls); ball++) {
        const size_t ahead = (vec_is_zero(ball->def.velocity) && !vec_is_zero(ball->def.side)
                                  ? carom_dot(ball->def.side, carom_sub(normals[1], normals[0]))
                                  : carom_dot(heading_of(scene, &ball->def),
                                              carom_sub(directions[1], directions[0]))) > 0;
        if (ball->def.radius == 0 &&
            carom_length(carom_sub(ball->def.position, hollow.point)) < reach) {
            ball->def.position = ends[ahead];
            ball->def.side = normals[ahead];
        }
    }
}

/* For a ball that is put on a wall as in a book, and sets off toward a corner. */
static void warn_of_corner(const Scene *scene, const Placement *placement, const Hollows *hollows,
                           Report *report)
{
    const Range balls = names_locate(scene, placement->object);
    if (placement->object.kind != OBJECT_BALL || balls.count == 0)
        return;
    const CaromBallDef *ball = &scene_ball(scene, balls.first)->def;
    const Vec heading = heading_of(scene, ball);
    if (scene->settings.corners == CORNERS_SMOOTH ? ball->radius == 0
                                                  : ball->radius > 0 && isnan(placement->distance))
        return;
    for (size_t i = 0; i < 2 * hollows->count; i++) {
        const Hollow *hollow = &hollows->items[i / 2];
        const Vec away = hollow->directions[i % 2];
        const Vec offset = carom_sub(ball->position, hollow->point);
        if (hollow->walls[i % 2] == names_locate(scene, placement->wall).first &&
            carom_dot(heading, away) < -SAME_DIRECTION * carom_length(heading) &&
            carom_dot(offset, away) > TYPED_GAP &&
            fabs(carom_cross(offset, away)) <= ball->radius + TYPED_GAP &&
            !is_linked(scene, placement->object)) {
            report_warning(
                report, spot_of_line(placement->line),
                "this ball may lose speed at the sharp corner at (%s, %s); a textbook's smooth "
                "join needs r=0 and the line 'corners smooth', and 'corners sharp' keeps the "
                "impact",
                number_brief(hollow->point.x, 4).text,
                number_brief(fabs(hollow->point.y) < TYPED_GAP ? 0 : hollow->point.y, 4).text);
            return;
        }
    }
}

void placements_make(Placements *placements, Scene *scene, Report *report)
{
    const bool is_smooth = scene->settings.corners == CORNERS_SMOOTH;
    const bool may_warn = scene->settings.corners != CORNERS_SHARP && placements->count > 0;
    Hollows hollows = {0};
    if ((is_smooth || may_warn) && scene->piece_count <= MOST_CORNER_PIECES)
        hollows = find_hollows(scene);
    else if (is_smooth)
        report_error(
            report, (Spot){0},
            "this passes the limit of %d segments for 'corners smooth'; use round= instead",
            MOST_CORNER_PIECES);
    for (size_t i = 0; i < placements->count; i++) {
        if (placements->items[i].wall.kind != OBJECT_ROD &&
            place(&placements->items[i], scene, report) && report->count < REPORT_MOST_ERRORS)
            warn_of_corner(scene, &placements->items[i], &hollows, report);
    }
    for (size_t i = 0; i < placements->count; i++) /* now that the rods' ends have their places */
        if (placements->items[i].wall.kind == OBJECT_ROD)
            place(&placements->items[i], scene, report);
    for (const SceneLink *link = scene->links.items; link != ARRAY_END(scene->links); link++)
        if (link->label.kind == OBJECT_ROD && link->anchor_count > 2 &&
            scene->piece_count <= MOST_CORNER_PIECES)
            warn_of_supports(scene, link, report);
    const double least = is_smooth ? LEAST_REACH * largest_coordinate(scene) : 0;
    for (size_t i = 0; i < hollows.count && is_smooth; i++)
        add_fillet(scene, hollows.items[i], greater(hollows.items[i].reach, least));
    scene->settings.corners = is_smooth ? CORNERS_UNSET : scene->settings.corners;
    ARRAY_FREE(hollows);
    ARRAY_FREE(*placements);
}

size_t placement_nearest_wall(const Scene *scene, const CaromWorld *world, Vec point)
{
    size_t nearest = SIZE_MAX;
    double least = INFINITY;
    for (size_t i = 0; i < scene->walls.count; i++) {
        const SceneWall *wall = &scene->walls.items[i];
        const Vec seen = carom_sub(point, wall_motion(wall, world).displacement);
        const double distance = piece_distance(wall_nearest_piece(scene, wall, seen), seen);
        if (distance < least && wall_stands(wall, carom_world_time(world))) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
