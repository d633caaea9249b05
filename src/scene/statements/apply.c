#include "scene/statements/apply.h"

#include "base/number.h"
#include "physics/core/maxwell.h"
#include "scene/expressions/expression.h"
#include "scene/expressions/parser.h"

/* A statement that is being applied. */
typedef struct {
    const Statement *statement;
    Scene *scene;
    const Model *present;
    Placements *placements;
    Report *report;
} Act;

/* Passes what has no fault, and reports the rest. */
static bool check(const Act *act, const char *fault)
{
    return !fault || report_error(act->report, act->statement->spot, "%s", fault);
}

static bool check_limit(const Act *act, size_t count, size_t most, const char *format)
{
    return count <= most || report_error(act->report, act->statement->spot, format, most);
}

static Spot spot_of(const Act *act, Span text)
{
    return statement_spot(act->statement, text.start);
}

/* False, with an error, if it is not there. */
static bool locate(const Act *act, Reference object, Span name, Range *range)
{
    *range = names_locate(act->scene, object);
    return range->count > 0 || object.kind == OBJECT_FILL ||
           report_error(act->report, spot_of(act, name), "'%s' has been removed by then",
                        span_text(name).text);
}

/* Values */

/* A change that is only being tried has no values for its quantities. This stands in for what
 * follows from them: it suits any option, and differs from place to place in the line. */
static double placeholder(const Act *act, const Value *value, size_t part)
{
    const size_t column = (size_t)(value->text.start - act->statement->spot.line_start) + part;
    return value->option && value->option->type == VALUE_COUNT
               ? 1
               : 0.25 + (double)(column % 101) / 202;
}

/* Gives one part, with present values in place of the names that cannot stay live. */
static bool substitute(const Act *act, const Value *value, size_t part, unsigned live,
                       Expression *result)
{
    const Cursor at = {spot_of(act, value->text), .report = act->report};
    const Range terms = value->parts[part];
    if (terms.count == 0) {
        statement_part(act->statement, value, part, result);
        return true;
    }
    result->count = 0;
    for (size_t i = terms.first; i < terms.first + terms.count; i++) {
        Term term = act->statement->terms.items[i];
        if (!act->statement->is_timed && !term_is_live(&term, live)) {
            const Vec start = ball_start(act->scene, term.owner);
            if (isnan(start.x))
                return cursor_error(&at,
                                    "%s has no place yet; name a ball that is above this line, and "
                                    "below any wall or rod that it is put on",
                                    span_text(value->text).text);
            term = term_number(term.quantity == QUANTITY_X ? start.x : start.y);
        }
        const bool is_live = term_is_live(&term, live);
        if (!is_live && !act->present) {
            result->count = 1;
            result->terms[0] = term_number(placeholder(act, value, part));
            return true;
        }
        const bool is_gone = is_live && act->present && term.owner.number > 0 &&
                             !reference_equal(term.owner, THE_BALL_ITSELF) &&
                             names_locate(act->scene, term.owner).count == 0;
        if (!is_live)
            term = term_number(leaf_value(act->present, &term));
        if (is_gone || isnan(term.number))
            return cursor_error(&at, "%s has no value at that moment", span_text(value->text).text);
        if (!expression_append(&at, &term, 1, result))
            return false;
    }
    return true;
}

static bool keep_formula(const Act *act, const Expression *parts, size_t count, FormulaId *id)
{
    Scene *scene = act->scene;
    SceneFormula formula = {(uint32_t)scene->terms.count, 0, line_of_spot(act->statement->spot)};
    for (const Expression *part = parts; part < parts + count; part++)
        for (size_t i = 0; i < part->count; i++, formula.count++)
            ARRAY_PUSH(scene->terms, part->terms[i]);
    ARRAY_PUSH(scene->formulas, formula);
    *id = (FormulaId)scene->formulas.count;
    return check_limit(
        act, *id, CAROM_MAX_FORMULAS,
        "this passes the limit of %zu formulas in a scene; the balls of a fill share one");
}

/* A number is given as x. A formula leaves the constant 0, and a constant leaves no formula. */
static bool evaluate(const Act *act, const Value *value, bool is_point, unsigned live,
                     Vec *constant, FormulaId *formula)
{
    Expression parts[2];
    const Expression *last = &parts[is_point];
    *constant = (Vec){0, 0};
    *formula = 0;
    if (!substitute(act, value, 0, live, &parts[0]) ||
        (is_point && !substitute(act, value, 1, live, &parts[1])))
        return false;
    const bool is_potential = value->option && value->option->type == VALUE_FORMULA;
    if (!expression_is_constant(parts) || !expression_is_constant(last) ||
        (is_potential && parts[0].terms[0].number != 0))
        return keep_formula(act, parts, 1U + is_point, formula);
    *constant = (Vec){parts[0].terms[0].number, last->terms[0].number};
    return true;
}

static bool set_number(const Act *act, const Value *value, char *base)
{
    const Option *option = value->option;
    FormulaId formula = 0;
    Vec constant;
    if (!evaluate(act, value, option->type == VALUE_POINT, option->live, &constant, &formula) ||
        (value->parts[0].count > 0 && !value_check(option->type, option->name, constant.x,
                                                   spot_of(act, value->text), act->report)))
        return false;
    if (option->type == VALUE_ANGLE && scene_is_in_radians(act->scene))
        constant.x = number_tidy(constant.x * 180 / PI);
    if (option->type == VALUE_SEED)
        memcpy(base + option->offset, &(uint64_t){(uint64_t)constant.x}, sizeof(uint64_t));
    else
        memcpy(base + option->offset, &constant, value_size(option->type));
    if (option->live)
        memcpy(base + option->formula_offset, &formula, sizeof formula);
    return true;
}

/* Into a Draft or Settings. */
static bool set_options(const Act *act, void *base)
{
    const Statement *statement = act->statement;
    for (size_t i = statement->point_count; i < statement->values.count; i++) {
        const Value *value = &statement->values.items[i];
        const Option *option = value->option;
        if (!option)
            break;
        if (option->type <= VALUE_POINT || option->type == VALUE_FORMULA) {
            if (!set_number(act, value, base))
                return false;
        } else if (option->type == VALUE_SWITCH) {
            *((bool *)base + option->offset) = value->choice == 1;
        } else {
            memcpy((char *)base + option->offset, &value->view, value_size(option->type));
        }
    }
    return true;
}

static bool set_mass_from_weight(const Act *act, Draft *draft)
{
    const double gravity = carom_length(act->scene->settings.gravity);
    if (isnan(draft->weight))
        return true;
    if (gravity == 0)
        return check(
            act, "weight= needs a gravity line; without gravity, give the mass, like m=200/9.8");
    *(draft->label.kind == OBJECT_ROD ? &draft->link.def.mass : &draft->ball.def.mass) =
        draft->weight / gravity;
    return value_check(VALUE_SIZE, "m", draft->weight / gravity, act->statement->spot, act->report);
}

/* Adding */

static bool add_points(const Act *act, uint32_t *first, uint32_t *count)
{
    const Statement *statement = act->statement;
    Scene *scene = act->scene;
    *first = (uint32_t)scene->points.count;
    for (*count = 0; *count < statement->point_count; ++*count) {
        const Value *value = &statement->values.items[*count];
        Vec point;
        if (!evaluate(act, value, true, 0, &point, &(FormulaId){0}))
            return false;
        if (*count > 0 && OBJECTS[statement->keyword.object].most_points > 2 &&
            points_coincide(point, scene->points.items[scene->points.count - 1]))
            return report_error(
                act->report, spot_of(act, value->text),
                "this point repeats the one before, so the segment has no length; move it "
                "or leave it out");
        ARRAY_PUSH(scene->points, point);
    }
    return true;
}

/* A saved moment writes out the balls of a fill, and each says which fill that was. */
static bool join_fill(const Act *act, StringId name)
{
    Scene *scene = act->scene;
    const uint32_t ball = scene->last_number[OBJECT_BALL];
    const size_t count = scene->fills.count;
    SceneFill *last = count > 0 ? &scene->fills.items[count - 1] : NULL;
    const SceneFill fill = {{OBJECT_FILL, scene->last_number[OBJECT_FILL] + 1, .name = name},
                            .count = 1,
                            .first_number = ball};
    if (count > 0 && last->label.name == name && last->first_number + last->count == ball) {
        last->count++;
        return true;
    }
    if (names_find(scene, span_of(scene_string(scene, name)), &(Reference){0}) == NAME_GIVEN)
        return check(
            act,
            "the name after in= is already taken; the balls in one fill must follow each other");
    ARRAY_PUSH(scene->fills, fill);
    scene->last_number[OBJECT_FILL]++;
    names_bind(scene, name, label_id(&fill.label));
    return true;
}

/* Either of speed and angle keeps the other. Beside v, they add to it. */
static Vec velocity_of(const Draft *draft, bool has_velocity)
{
    const Vec velocity = draft->ball.def.velocity;
    if (isnan(draft->speed))
        return has_velocity || isnan(draft->angle)
                   ? velocity
                   : degrees_vector(carom_length(velocity), draft->angle);
    const Vec aimed = degrees_vector(draft->speed, isnan(draft->angle) ? 0 : draft->angle);
    if (has_velocity)
        return carom_add(velocity, aimed);
    return isnan(draft->angle) && !vec_is_zero(velocity)
               ? carom_scale(carom_normalise(velocity), draft->speed)
               : aimed;
}

static bool add_balls(const Act *act, Draft *draft)
{
    Scene *scene = act->scene;
    const bool is_fill = draft->label.kind == OBJECT_FILL;
    SceneFill fill = {.speed = greater(draft->speed, 0),
                      .angle = draft->angle,
                      .count = is_fill ? draft->count : 1,
                      .temperature = greater(draft->temperature, 0)};
    uint32_t first = 0;
    uint32_t count = 0;
    if (!add_points(act, &first, &count))
        return false;
    scene->points.count = first;
    if (count > 0)
        fill.area = rect_between(scene->points.items[first], scene->points.items[first + 1]);
    if (!check(act, count > 0 ? rectangle_fault(fill.area.low, fill.area.high) : NULL) ||
        !check_limit(act, scene->ball_count + (size_t)fill.count, CAROM_MAX_BALLS,
                     "this passes the limit of %zu balls in a scene"))
        return false;
    if (draft->placement.wall.kind == OBJECT_ROD && !statement_option(act->statement, "r"))
        draft->ball.def.radius = 0;
    if (!is_fill)
        draft->ball.def.velocity = velocity_of(draft, true);
    scene_add_ball(scene, draft->ball, is_fill ? &fill : NULL);
    return draft->in == 0 || join_fill(act, draft->in);
}

static bool add_wall(const Act *act, SceneWall *wall)
{
    Scene *scene = act->scene;
    if (!add_points(act, &wall->first_point, &wall->point_count) ||
        !check(act, wall_fault(scene, wall)))
        return false;
    wall_make_pieces(scene, wall);
    return check_limit(act, scene->piece_count, CAROM_MAX_FIXTURES,
                       "this passes the limit of %zu segments and pegs in a scene");
}

static bool read_anchor(const Act *act, const SceneLink *link, const Value *value, Anchor *anchor)
{
    Scene *scene = act->scene;
    Range range;
    if (!value->is_name)
        return evaluate(act, value, true, LIVE_TIME, &anchor->point, &anchor->formula);
    anchor->object = names_resolve(scene, value->object);
    if (!locate(act, anchor->object, value->text, &range))
        return false;
    if (anchor->object.kind == OBJECT_FILL && range.count == 1)
        anchor->object = (Reference){OBJECT_BALL, (uint32_t)scene_ball_number(scene, range.first)};
    SceneWall *wall =
        family_of(anchor->object) == FAMILY_WALL ? &scene->walls.items[range.first] : NULL;
    const bool is_join = link->label.kind == OBJECT_JOIN;
    if (wall && !is_join && wall->label.kind != OBJECT_PEG)
        wall->is_anchor |= !act->statement->is_timed || wall_moves(wall) || wall->def.mover > 0;
    return anchor->object.kind == OBJECT_BALL ||
           (wall && (is_join ? link->anchor_count > 0 : wall->is_anchor)) ||
           report_error(act->report, spot_of(act, value->text),
                        "'%s' cannot be this end of a link; name a ball or a wall that moves, or "
                        "give a point like (0, 4)",
                        span_text(value->text).text);
}

static const char *fault_of_link(const Scene *scene, const SceneLink *link)
{
    size_t objects = 0;
    size_t legs = 0;
    for (size_t i = 0; i < link->anchor_count; i++) {
        const Anchor *anchor = link_anchor(scene, link, i);
        objects += anchor->object.number > 0;
        legs += i > 0 && (anchor->object.number || anchor->formula || anchor[-1].object.number ||
                          anchor[-1].formula);
        if (i > 0 && anchor->object.number > 0 &&
            reference_equal(anchor->object, anchor[-1].object))
            return "this links a ball to itself, but its two ends must be different";
    }
    if (objects == 0)
        return "a link needs a ball at one end at least, like rod A (0, 4)";
    if (link->label.kind == OBJECT_JOIN && objects < 2)
        return "a join is between a ball and another ball, a wall or a peg";
    if (link->label.kind == OBJECT_ROD && objects + 1 < link->anchor_count)
        return "a rod has at most one fixed point, which it turns about";
    return legs > CAROM_MAX_LEGS ? "this passes the limit of 16 stretches that have a moving end"
                                 : NULL;
}

static bool add_link(const Act *act, SceneLink *link)
{
    Scene *scene = act->scene;
    link->first_anchor = (uint32_t)scene->anchors.count;
    for (; link->anchor_count < act->statement->point_count; link->anchor_count++) {
        Anchor anchor = {.formula = 0};
        if (!read_anchor(act, link, &act->statement->values.items[link->anchor_count], &anchor))
            return false;
        ARRAY_PUSH(scene->anchors, anchor);
    }
    return check(act, fault_of_link(scene, link)) &&
           (link->label.kind == OBJECT_JOIN ||
            check_limit(act, scene->links.count + 1, CAROM_MAX_LINKS,
                        "this passes the limit of %zu links in a scene"));
}

static bool add_to_family(const Act *act, Draft *draft)
{
    const Scene *scene = act->scene;
    switch (OBJECTS[draft->label.kind].family) {
    case FAMILY_BALL:
    case FAMILY_FILL:
        return add_balls(act, draft);
    case FAMILY_WALL:
        return add_wall(act, &draft->wall);
    case FAMILY_LINK:
        return add_link(act, &draft->link);
    case FAMILY_FIELD:
        return add_points(act, &draft->field.first_point, &draft->field.point_count) &&
               check(act, field_fault(scene, &draft->field)) &&
               check_limit(act, scene->fields.count + 1, CAROM_MAX_FIELDS,
                           "this passes the limit of %zu fields in a scene");
    case FAMILY_MARK:
        break;
    }
    draft->mark.kind = act->statement->mark;
    draft->mark.statement = act->statement;
    draft->mark.since = act->present ? model_time(act->present) : -INFINITY;
    return check_limit(act, scene->marks.count + 1, SCENE_MOST_MARKS,
                       "this passes the limit of %zu marks in a scene");
}

static void add_placement(const Act *act, Reference object, Placement placement)
{
    placement.object = object;
    placement.line = line_of_spot(act->statement->spot);
    if (placement.wall.number > 0)
        placements_add(act->placements, placement, act->scene, act->report);
}

static Outcome add_object(const Act *act)
{
    const ObjectKind kind = act->statement->keyword.object;
    Draft draft = draft_for(kind);
    draft.label.line = line_of_spot(act->statement->spot);
    if (!set_options(act, &draft) || !set_mass_from_weight(act, &draft) ||
        !add_to_family(act, &draft))
        return (Outcome){.needs_room = false};
    if (OBJECTS[kind].family > FAMILY_FILL)
        scene_add(act->scene, &draft.label);
    const Reference added = {kind, act->scene->last_number[kind]};
    /* A saved ball has its fill's name, which is not to stand for the ball. */
    if (draft.label.name != draft.in)
        names_bind(act->scene, draft.label.name, added);
    add_placement(act, added, draft.placement);
    return (Outcome){added, .needs_room = true};
}

/* Changing and removing */

/* Of the object that it changes or removes. */
static bool find_entries(const Act *act, Outcome *outcome, Range *entries)
{
    const Scene *scene = act->scene;
    const Mention *target = &act->statement->mentions.items[act->statement->condition_mentions];
    outcome->object = names_resolve(scene, target->object);
    if (!locate(act, outcome->object, target->name, entries))
        return false;
    if (family_of(outcome->object) <= FAMILY_FILL && entries->count > 0) {
        const size_t first = scene_entry(scene, entries->first);
        *entries =
            (Range){first, scene_entry(scene, entries->first + entries->count - 1) + 1 - first};
        outcome->needs_places =
            outcome->object.kind == OBJECT_BALL && scene->balls.items[first].is_group;
    }
    return !outcome->needs_places;
}

/* Takes away the links that end on something that has gone, and the joins of a ball that has been
 * moved. */
static void drop_links(Scene *scene, Reference moved)
{
    size_t kept = 0;
    for (size_t i = 0; i < scene->links.count; i++) {
        const SceneLink link = scene->links.items[i];
        bool is_loose = false;
        for (size_t a = 0; a < link.anchor_count; a++) {
            const Reference object = link_anchor(scene, &link, a)->object;
            is_loose |= moved.number > 0
                            ? link.label.kind == OBJECT_JOIN && reference_equal(object, moved)
                            : object.number > 0 && names_locate(scene, object).count == 0;
        }
        if (!is_loose)
            scene->links.items[kept++] = link;
    }
    scene->links.count = kept;
}

/* Copies the options that the statement gives. */
static void copy_options(const Statement *statement, const Draft *from, Draft *to)
{
    for (const Value *value = statement->values.items; value != ARRAY_END(statement->values);
         value++) {
        const Option *option = value->option;
        memcpy((char *)to + option->offset, (const char *)from + option->offset,
               value_size(option->type));
        memcpy((char *)to + option->formula_offset, (const char *)from + option->formula_offset,
               option->live ? sizeof(FormulaId) : 0);
    }
}

static bool is_put_elsewhere(const Statement *statement)
{
    return statement_option(statement, "on") || statement_option(statement, "at");
}

static void change_ball(const Act *act, const SceneBall *old, Draft *draft, Outcome outcome)
{
    const Statement *statement = act->statement;
    SceneBall *ball = &draft->ball;
    /* A ball of a fill that is given a name of its own is shown as one by itself. */
    if (outcome.object.kind == OBJECT_BALL && ball->label.name != old->label.name)
        ball->fill = 0;
    ball->def.is_asleep &= !outcome.needs_room || statement_option(statement, "asleep");
    if (is_put_elsewhere(statement)) {
        ball->def.side = statement_option(statement, "normal") ? ball->def.side : (Vec){0, 0};
        drop_links(act->scene, outcome.object);
    }
    if (!ball->is_group) {
        ball->def.velocity = velocity_of(draft, statement_option(statement, "v"));
        return;
    }
    SceneFill *fill = &act->scene->fills.items[ball->fill - 1];
    fill->speed = isnan(draft->speed) ? fill->speed : draft->speed;
    fill->angle = isnan(draft->angle) ? fill->angle : draft->angle;
    fill->temperature = isnan(draft->temperature) ? fill->temperature : draft->temperature;
}

/* For balls that have their places already. */
static void set_temperature(Scene *scene, Range entries, double temperature)
{
    double energy = 0;
    for (size_t i = entries.first; i < entries.first + entries.count; i++) {
        const CaromBallDef *ball = &scene->balls.items[i].def;
        if (scene->balls.items[i].is_group)
            return;
        energy += ball->mass * carom_dot(ball->velocity, ball->velocity) / 2;
    }
    Warming warming = maxwell_warming(energy, entries.count, temperature, scene->settings.seed);
    for (size_t i = entries.first; i < entries.first + entries.count; i++) {
        CaromBallDef *ball = &scene->balls.items[i].def;
        ball->velocity = maxwell_warm(&warming, ball->velocity, ball->mass);
    }
}

static const char FILLET_STAYS[] =
    "this wall has a smooth corner, so it cannot be moved or removed during the run; give it "
    "until= from the start, or use round= for the corner";

static bool change_wall(const Act *act, const SceneWall *old, SceneWall *wall)
{
    if (old->has_fillet &&
        (wall_moves(wall) || wall->def.until != old->def.until || wall->round != old->round))
        return check(act, FILLET_STAYS);
    if (old->def.mover > 0 && wall_is_free(old) != wall_is_free(wall))
        return check(
            act, "a wall that is already driven cannot be given a mass; remove it, and add a cart");
    if (!check(act, wall_fault(act->scene, wall)))
        return false;
    wall_make_pieces(act->scene, wall);
    return true;
}

static Outcome change_object(const Act *act)
{
    const Statement *statement = act->statement;
    Scene *scene = act->scene;
    Outcome outcome = {.needs_room = false};
    Draft given = draft_for(statement->keyword.object);
    Range entries;
    if (!find_entries(act, &outcome, &entries) || !set_options(act, &given))
        return outcome;
    names_bind(scene, given.label.name, outcome.object);
    if (act->placements && is_put_elsewhere(statement))
        placements_cancel(act->placements, outcome.object, scene);
    for (size_t i = 0; i < statement->values.count; i++)
        outcome.needs_room |= statement->values.items[i].option->may_overlap;
    const Family family = family_of(outcome.object);
    const ObjectList list = scene_objects(scene, family);
    for (size_t i = entries.first; i < entries.first + entries.count; i++) {
        Draft draft = given;
        memcpy(&draft, object_at(list, i), list.item_size);
        copy_options(statement, &given, &draft);
        if (!set_mass_from_weight(act, &draft))
            return outcome;
        if (family <= FAMILY_FILL)
            change_ball(act, &scene->balls.items[i], &draft, outcome);
        else if (family == FAMILY_WALL
                     ? !change_wall(act, &scene->walls.items[i], &draft.wall)
                     : family == FAMILY_FIELD && !check(act, field_fault(scene, &draft.field)))
            return outcome;
        memcpy(object_at(list, i), &draft, list.item_size);
    }
    add_placement(act, outcome.object, given.placement);
    if (!isnan(given.temperature))
        set_temperature(scene, entries, given.temperature);
    if (given.label.name != 0)
        scene_count_balls(scene);
    return outcome;
}

static bool names_one_of(const Scene *scene, FormulaId id, Range balls)
{
    const SceneFormula formula = id ? scene->formulas.items[id - 1] : (SceneFormula){0};
    for (size_t i = formula.first; i < formula.first + formula.count; i++) {
        const Range named = names_locate(scene, scene->terms.items[i].owner);
        if (named.count > 0 && named.first - balls.first < balls.count)
            return true;
    }
    return false;
}

static bool check_not_named(const Act *act, Range balls)
{
    const Scene *scene = act->scene;
    for (size_t i = 0; i < scene->balls.count && scene->formulas.count > 0; i++) {
        const SceneBall *ball = &scene->balls.items[i];
        if (ball->first - balls.first >= balls.count &&
            (names_one_of(scene, ball->forces.force_formula, balls) ||
             names_one_of(scene, ball->forces.acceleration_formula, balls)))
            return report_error(
                act->report, act->statement->spot,
                "this cannot be removed while the force on %s names it; change that force first",
                names_called(scene, &ball->label).text);
    }
    return true;
}

static Outcome remove_object(const Act *act)
{
    Scene *scene = act->scene;
    Outcome outcome = {.needs_room = false};
    Range entries;
    if (!find_entries(act, &outcome, &entries))
        return outcome;
    const Family family = family_of(outcome.object);
    if (family <= FAMILY_FILL && !check_not_named(act, names_locate(scene, outcome.object)))
        return outcome;
    if (family == FAMILY_WALL && scene->walls.items[entries.first].has_fillet &&
        !check(act, FILLET_STAYS))
        return outcome;
    if (family == FAMILY_WALL)
        scene->piece_count -= scene->walls.items[entries.first].piece_count;
    scene_remove(scene, family, entries);
    scene_count_balls(scene);
    drop_links(scene, THE_SCENE);
    return outcome;
}

Outcome statement_apply(const Statement *statement, Target target)
{
    const Act act = {statement, target.scene, target.present, target.placements, target.report};
    Outcome outcome = {.needs_room = false};
    if (statement->keyword.type == KEYWORD_OBJECT)
        outcome = add_object(&act);
    else if (statement->keyword.type == KEYWORD_CHANGE)
        outcome = change_object(&act);
    else if (statement->keyword.type == KEYWORD_REMOVE)
        outcome = remove_object(&act);
    else if (statement_sets(statement, SETTING_NOTE))
        ARRAY_PUSH(target.scene->notes, statement->values.items[0].choice);
    else if (statement->keyword.type == KEYWORD_SETTING)
        set_options(&act, &target.scene->settings);
    target.scene->settings.has_playback |= statement_sets(statement, SETTING_PLAYBACK);
    return outcome;
}

bool statement_try(const Statement *statement, Target target, Outcome *outcome)
{
    const size_t errors_before = target.report->errors;
    if (!statement_check_names(statement, statement->condition_mentions, target.scene,
                               target.report))
        return false;
    *outcome = statement_apply(statement, target);
    return target.report->errors == errors_before;
}
