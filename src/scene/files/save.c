/* Writes the present moment of a model as a scene of its own. */
#include "scene/files/save.h"

#include "base/number.h"
#include "scene/expressions/expression.h"
#include "scene/expressions/operands.h"
#include "scene/run/live.h"
#include "scene/run/window.h"

/* --- The state of a world, as a scene --- */

static Reference reference_to(const Scene *scene, CaromKind kind, size_t index)
{
    return kind == CAROM_BALL
               ? (Reference){OBJECT_BALL,
                             (uint32_t)scene_ball_number(scene, ball_in_scene(scene, index))}
               : label_id(&scene_wall(scene, kind, index)->label);
}

/* A rod needs nothing, as it keeps the distance that it finds. In a pile a string may be a little
 * stretched, and keeps that. The scene's links are in the world's order, less the joins that have
 * come about by themselves. */
static void capture_links(const Scene *scene, const CaromWorld *world, Scene *state)
{
    size_t known = 0;
    for (size_t i = 0; i < carom_world_link_count(world); i++) {
        const CaromLink now = carom_world_link(world, i);
        if (known < scene->links.count && scene->links.items[known].index == i) {
            SceneLink *link = &state->links.items[known++];
            const bool is_stretched = now.kind == CAROM_STRING && link->def.stiffness == 0 &&
                                      now.length > now.natural_length * (1 + 1e-9);
            if (now.kind != CAROM_ROD && now.kind != CAROM_JOIN)
                link->def.length = is_stretched ? now.length : now.natural_length;
        } else if (now.kind == CAROM_JOIN && now.ends[0] != CAROM_FIXED_POINT) {
            SceneLink join = draft_for(OBJECT_JOIN).link;
            join.first_anchor = (uint32_t)state->anchors.count;
            join.anchor_count = 2;
            ARRAY_PUSH(state->anchors,
                       (Anchor){.object = reference_to(scene, CAROM_BALL, now.ends[0])});
            ARRAY_PUSH(state->anchors,
                       (Anchor){.object = reference_to(scene, now.other_kind, now.ends[1])});
            ARRAY_PUSH(state->links, join);
        }
    }
}

void scene_capture(const Scene *scene, const CaromWorld *world, Scene *state)
{
    scene_copy(scene, state);
    scene_catch_up(state, (Range){0, state->ball_count}, world);
    for (SceneBall *ball = state->balls.items; ball != ARRAY_END(state->balls); ball++) {
        const CaromBall now = carom_world_ball(world, ball->index);
        ball->def.is_seated = now.is_seated;
        ball->def.is_asleep = now.is_asleep;
        ball->fill = 0;
    }
    scene_count_balls(state);
    capture_links(scene, world, state);
    state->settings.time = scene_state_time(scene, world);
    scene_index_afresh(state);
}

/* Gives a captured state the settings that it needs to open as it is, and no others. */
static CaromStatus choose_touching_settings(Scene *state)
{
    Settings *settings = &state->settings;
    CaromWorld *world = NULL;
    settings->exact_touching = false;
    CaromStatus status = scene_build(state, &world);
    if (status == CAROM_OVERLAP && !settings->allow_overlap) {
        settings->allow_overlap = true;
        carom_world_destroy(world);
        status = scene_build(state, &world);
    }
    for (size_t i = 0; i < state->balls.count && status == CAROM_OK; i++)
        settings->exact_touching |=
            carom_world_ball(world, i).is_seated && !state->balls.items[i].def.is_seated;
    for (size_t i = 0; i < state->balls.count; i++)
        state->balls.items[i].def.is_seated &= settings->exact_touching;
    carom_world_destroy(world);
    return status;
}

/* --- A saved moment, which numbers its objects afresh --- */

typedef struct {
    const Model *model;
    Scene state;
    Buffer *out;
    /* What the lines so far use of the run's past. */
    bool uses_readout[MOST_READOUTS];
    ARRAY(Term) counts;
} Writer;

static bool has_gone(const Scene *state, Reference object)
{
    object = names_resolve(state, object);
    return object.number > 0 && object.number <= state->last_number[object.kind] &&
           names_locate(state, object).count == 0;
}

/* How many of its kind are there now, up to and including this number. */
static uint32_t count_present(const Scene *scene, ObjectKind kind, uint32_t last)
{
    const ObjectList list = scene_objects(scene, OBJECTS[kind].family);
    uint32_t count = 0;
    if (kind == OBJECT_BALL)
        return (uint32_t)scene_ball_from(scene, (size_t)last + 1);
    for (uint32_t number = 1; kind == OBJECT_FILL && number <= last; number++)
        count += names_locate(scene, (Reference){kind, number}).count > 0;
    for (size_t i = 0; kind != OBJECT_FILL && i < list.count; i++)
        count += object_at(list, i)->kind == kind && object_at(list, i)->number - 1 < last;
    return count;
}

static StringId present_name(const Scene *scene, Reference object, Range range)
{
    if (object.kind == OBJECT_FILL)
        return scene->fills.items[object.number - 1].label.name;
    return object.kind == OBJECT_BALL
               ? scene_ball(scene, range.first)->label.name
               : object_at(scene_objects(scene, family_of(object)), range.first)->name;
}

static void write_name(Writer *writer, Reference object)
{
    const Scene *scene = &writer->state;
    object = names_resolve(scene, object);
    const uint32_t last = scene->last_number[object.kind];
    const Range range = names_locate(scene, object);
    const char *name =
        range.count > 0 ? scene_string(scene, present_name(scene, object, range)) : "";
    Reference named;
    if (object.number == 0)
        buffer_add(writer->out, "centre");
    else if (reference_is_name(object))
        buffer_add(writer->out,
                   scene_string(scene, scene->symbols->names.items[object.number - BY_NAME].text));
    else if (names_find(scene, span_of(name), &named) == NAME_GIVEN &&
             reference_equal(named, object))
        buffer_add(writer->out, name);
    else
        buffer_printf(
            writer->out, "%s%u", OBJECTS[object.kind].name,
            count_present(scene, object.kind, object.number < last ? object.number : last) +
                (object.number > last ? object.number - last : 0));
}

static void write_quantity(Writer *writer, const Term *term)
{
    if (!reference_equal(term->owner, THE_SCENE) &&
        !reference_equal(term->owner, THE_BALL_ITSELF)) {
        write_name(writer, term->owner);
        buffer_add(writer->out, ".");
    }
    buffer_add(writer->out, QUANTITY_TYPES[term->quantity].name);
    if (term->source.number > 0) {
        buffer_add(writer->out, "(");
        write_name(writer, term->source);
        buffer_add(writer->out, ")");
    }
}

/* How tightly an operator binds. What is LOOSE always has brackets. */
typedef enum { LOOSE, SUM, PRODUCT, POWER, ATOM } Precedence;

/* The operand that ends just before `end`, in brackets if it binds less tightly than `least`. */
/* NOLINTNEXTLINE(misc-no-recursion): the number of terms has a limit */
static void write_operand(Writer *writer, const Term *terms, size_t end, Precedence least)
{
    static const struct {
        const char *sign;
        Precedence own, left, right;
    } OPERATORS[OPERATION_COUNT] = {[CAROM_OP_NEGATE] = {"-", LOOSE, .right = POWER},
                                    [CAROM_OP_ADD] = {" + ", SUM, SUM, PRODUCT},
                                    [CAROM_OP_SUBTRACT] = {" - ", SUM, SUM, PRODUCT},
                                    [CAROM_OP_MULTIPLY] = {" * ", PRODUCT, PRODUCT, POWER},
                                    [CAROM_OP_DIVIDE] = {" / ", PRODUCT, PRODUCT, POWER},
                                    [CAROM_OP_POWER] = {"^", POWER, ATOM, ATOM},
                                    [CAROM_OP_LESS] = {" < ", LOOSE, SUM, SUM},
                                    [CAROM_OP_AT_MOST] = {" <= ", LOOSE, SUM, SUM},
                                    [CAROM_OP_GREATER] = {" > ", LOOSE, SUM, SUM},
                                    [CAROM_OP_AT_LEAST] = {" >= ", LOOSE, SUM, SUM}};
    const Term *term = &terms[end - 1];
    const CaromOperation operation = term->operation;
    if (term->kind == TERM_NUMBER) {
        buffer_printf(writer->out, signbit(term->number) ? "(%s)" : "%s",
                      number_exact(term->number).text);
    } else if (term->kind == TERM_QUANTITY) {
        write_quantity(writer, term);
    } else if (term->kind == TERM_READOUT) {
        const Readout *readout = &writer->state.symbols->readouts.items[term->index];
        buffer_printf(writer->out, "%s(", SUMMARY_NAMES[readout->summary]);
        write_operand(writer, readout->expression.terms, readout->expression.count, SUM);
        buffer_add(writer->out, ")");
    } else if (!OPERATORS[operation].sign) {
        buffer_printf(writer->out, "%s(", function_name(operation));
        write_operand(writer, terms, end - 1, SUM);
        buffer_add(writer->out, ")");
    } else {
        buffer_add(writer->out, OPERATORS[operation].own < least ? "(" : "");
        if (term_operands(term) == 2)
            write_operand(writer, terms, terms_operand_start(terms, end - 1),
                          OPERATORS[operation].left);
        buffer_add(writer->out, OPERATORS[operation].sign);
        write_operand(writer, terms, end - 1, OPERATORS[operation].right);
        buffer_add(writer->out, OPERATORS[operation].own < least ? ")" : "");
    }
}

/* Two values come out as a point. */
static void write_formula(Writer *writer, FormulaId id)
{
    const SceneFormula formula = writer->state.formulas.items[id - 1];
    const Term *terms = &writer->state.terms.items[formula.first];
    const size_t second = terms_operand_start(terms, formula.count);
    buffer_add(writer->out, "(");
    if (second > 0) {
        write_operand(writer, terms, second, SUM);
        buffer_add(writer->out, ", ");
    }
    write_operand(writer, terms, formula.count, SUM);
    buffer_add(writer->out, ")");
}

static void write_points(Buffer *out, const Vec *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, "%s(%s, %s)", i > 0 ? " " : "", number_exact(points[i].x).text,
                      number_exact(points[i].y).text);
}

/* Of an option or a setting, in the object at `base`. */
static void write_value(Writer *writer, const Option *option, const void *base)
{
    const Scene *scene = &writer->state;
    Buffer *out = writer->out;
    const void *value = (const char *)base + option->offset;
    if (option_formula(option, base)) {
        write_formula(writer, option_formula(option, base));
        return;
    }
    switch (option->type) {
    case VALUE_SEED:
        buffer_printf(out, "%.0f", (double)*(const uint64_t *)value);
        break;
    case VALUE_POINT:
        write_points(out, value, 1);
        break;
    case VALUE_VIEW:
        write_points(out, (Vec[]){((const Rect *)value)->low, ((const Rect *)value)->high}, 2);
        break;
    case VALUE_SWITCH:
        buffer_add(out, option->choices[*(const bool *)value]);
        break;
    case VALUE_CHOICE:
        buffer_add(out, option->choices[*(const uint32_t *)value]);
        break;
    case VALUE_SHOW:
        for (size_t show = 0, written = 0; show < SHOW_COUNT; show++)
            if (is_shown(*(const ShowSet *)value, (Show)show))
                buffer_printf(out, written++ > 0 ? " %s" : "%s", SHOW_NAMES[show]);
        break;
    case VALUE_COLOUR:
        if (*(const Colour *)value >= COLOUR_RGB)
            buffer_printf(out, "#%06x", *(const Colour *)value - COLOUR_RGB);
        else
            buffer_add(out, COLOUR_NAMES[*(const Colour *)value]);
        break;
    case VALUE_NAME:
    case VALUE_TEXT:
    case VALUE_QUOTED:
        buffer_printf(out, option->type == VALUE_QUOTED ? "\"%s\"" : "%s",
                      scene_string(scene, *(const StringId *)value));
        break;
    case VALUE_FRAME:
        if (has_gone(scene, *(const Reference *)value))
            buffer_add(out, "ground");
        else
            write_name(writer, *(const Reference *)value);
        break;
    case VALUE_NUMBER:
    case VALUE_ANGLE:
    case VALUE_SIZE:
    case VALUE_SIZE_OR_ZERO:
    case VALUE_UNSIGNED:
    case VALUE_SHARE:
    case VALUE_COUNT:
        buffer_add(out, number_exact(*(const double *)value).text);
        buffer_add(out, option->type == VALUE_ANGLE && scene_is_in_radians(scene) ? "°" : "");
        break;
    case VALUE_PLOT:
    case VALUE_FORMULA:
    case VALUE_REFERENCE:
    case VALUE_NOTE:
    case VALUE_FORMAT:
        break;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting of readouts has a limit */
static void note_uses(Writer *writer, const Term *terms, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        const Term *term = &terms[index];
        const Quantity quantity = term->kind == TERM_QUANTITY ? term->quantity : QUANTITY_T;
        bool is_new_count = quantity == QUANTITY_IMPULSE || quantity == QUANTITY_IMPACTS ||
                            quantity == QUANTITY_LOST || quantity == QUANTITY_WORK ||
                            quantity == QUANTITY_HEAT;
        for (size_t i = 0; i < writer->counts.count; i++)
            is_new_count &= !terms_equal(term, &writer->counts.items[i], 1);
        if (is_new_count)
            ARRAY_PUSH(writer->counts, *term);
        if (term->kind == TERM_READOUT && !writer->uses_readout[term->index]) {
            const Expression *inner =
                &writer->state.symbols->readouts.items[term->index].expression;
            writer->uses_readout[term->index] = true;
            note_uses(writer, inner->terms, inner->count);
        }
    }
}

static bool mention_is_in(const Mention *mention, Span text)
{
    return mention->name.start >= text.start && mention->name.start < span_end(text);
}

/* Whether some of a statement's own text names only what is there, or is yet to come. */
static bool can_be_written(const Scene *state, const Statement *statement, Span text)
{
    for (size_t i = 0; i < statement->mentions.count; i++)
        if (mention_is_in(&statement->mentions.items[i], text) &&
            has_gone(state, statement->mentions.items[i].object))
            return false;
    return true;
}

/* Such text, with the names that its objects have now. */
static void write_excerpt(Writer *writer, const Statement *statement, Span text)
{
    const char *rest = text.start;
    for (size_t i = 0; i < statement->mentions.count; i++) {
        const Mention *mention = &statement->mentions.items[i];
        if (!mention_is_in(mention, text))
            continue;
        buffer_add_bytes(writer->out, rest, (size_t)(mention->name.start - rest));
        write_name(writer, mention->object);
        rest = span_end(mention->name);
    }
    buffer_add_bytes(writer->out, rest, (size_t)(span_end(text) - rest));
}

/* From its keyword on, which leaves out any time or condition before that. */
static Span body_of(const Statement *statement)
{
    return span_trimmed(statement->spot.at, span_end(statement->whole));
}

static void write_body(Writer *writer, const Statement *statement)
{
    const Curves *curves = statement->curves;
    write_excerpt(writer, statement, body_of(statement));
    buffer_add(writer->out, "\n");
    note_uses(writer, statement->terms.items, statement->terms.count);
    if (statement->condition && statement->timing == KEYWORD_UNKNOWN)
        note_uses(writer, statement->condition->terms.terms, statement->condition->terms.count);
    for (size_t i = 0; curves && i < curves->count + curves->is_against; i++)
        note_uses(writer, curves->expressions[i].terms, curves->expressions[i].count);
}

static void write_settings(Writer *writer)
{
    const Scene *scene = &writer->state;
    const Script *script = writer->model->script;
    const Statement *plot = NULL;
    Settings defaults = scene_empty().settings;
    defaults.time = NAN; /* a saved moment always carries its time */
    defaults.playback = scene->settings.has_playback ? NAN : defaults.playback;
    for (size_t i = 0; i < script->definitions.count; i++)
        if (statement_sets(script->definitions.items[i], SETTING_PLOT))
            plot = script->definitions.items[i];
    buffer_printf(writer->out, "%s %d\n", SETTINGS[SETTING_FORMAT].name, SCENE_FORMAT);
    for (const Option *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        for (size_t i = 0; setting->type == VALUE_NOTE && i < scene->notes.count; i++)
            buffer_printf(writer->out, "%s %s\n", setting->name,
                          scene_string(scene, scene->notes.items[i]));
        if (setting->type == VALUE_PLOT && plot && can_be_written(scene, plot, plot->whole)) {
            write_body(writer, plot);
        } else if (setting->type != VALUE_PLOT && setting->type != VALUE_NOTE &&
                   option_differs(setting, &scene->settings, &defaults)) {
            buffer_printf(writer->out, "%s ", setting->name);
            write_value(writer, setting, &scene->settings);
            buffer_add(writer->out, "\n");
        }
    }
    script_write_lets(script, writer->out);
}

static void write_options(Writer *writer, const Label *object, size_t size)
{
    const Draft defaults = draft_for(object->kind);
    for (const Option *option = OPTIONS; option->name; option++) {
        if (option_applies(option, object->kind) && option->offset < size &&
            (option->needed_by >> object->kind & 1 || option_differs(option, object, &defaults))) {
            buffer_printf(writer->out, " %s=", option->name);
            write_value(writer, option, object);
        }
    }
}

static void write_shape(Writer *writer, const Label *object, size_t size, Range points)
{
    buffer_add(writer->out, OBJECTS[object->kind].name);
    if (points.count > 0) {
        buffer_add(writer->out, " ");
        write_points(writer->out, &writer->state.points.items[points.first], points.count);
    }
    write_options(writer, object, size);
    buffer_add(writer->out, "\n");
}

/* A ball that came from a fill says so. */
static void write_balls(Writer *writer)
{
    const Scene *state = &writer->state;
    const SceneFill *fill = state->fills.items;
    for (const SceneBall *ball = state->balls.items; ball != ARRAY_END(state->balls); ball++) {
        buffer_add(writer->out, OBJECTS[OBJECT_BALL].name);
        write_options(writer, &ball->label, sizeof *ball);
        while (fill != ARRAY_END(state->fills) &&
               fill->first_number + fill->count <= ball->label.number)
            fill++;
        if (fill != ARRAY_END(state->fills) && fill->first_number <= ball->label.number) {
            buffer_add(writer->out, " in=");
            write_name(writer, label_id(&fill->label));
        }
        buffer_add(writer->out, "\n");
    }
}

static void write_link(Writer *writer, const SceneLink *link)
{
    buffer_add(writer->out, OBJECTS[link->label.kind].name);
    for (size_t i = 0; i < link->anchor_count; i++) {
        const Anchor *anchor = link_anchor(&writer->state, link, i);
        buffer_add(writer->out, " ");
        if (anchor->object.number > 0)
            write_name(writer, anchor->object);
        else if (anchor->formula)
            write_formula(writer, anchor->formula);
        else
            write_points(writer->out, &anchor->point, 1);
    }
    write_options(writer, &link->label, sizeof *link);
    buffer_add(writer->out, "\n");
}

static void write_mark(Writer *writer, const SceneMark *mark)
{
    const Statement *statement = mark->statement;
    const Value *last = &statement->values.items[statement->point_count - 1];
    write_excerpt(writer, statement, span_trimmed(statement->spot.at, span_end(last->text)));
    write_options(writer, &mark->label, sizeof *mark);
    if (statement->text.length > 0) {
        buffer_add(writer->out, " \"");
        write_excerpt(writer, statement, statement->text);
        buffer_add(writer->out, "\"");
    }
    buffer_add(writer->out, "\n");
    note_uses(writer, statement->terms.items, statement->terms.count);
}

static void write_objects(Writer *writer)
{
    const Scene *state = &writer->state;
    for (const SceneWall *wall = state->walls.items; wall != ARRAY_END(state->walls); wall++)
        write_shape(writer, &wall->label, sizeof *wall,
                    (Range){wall->first_point, wall->point_count});
    for (const SceneField *field = state->fields.items; field != ARRAY_END(state->fields); field++)
        write_shape(writer, &field->label, sizeof *field,
                    (Range){field->first_point, field->point_count});
    write_balls(writer);
    for (size_t i = 0; i < state->links.count; i++)
        write_link(writer, &state->links.items[i]);
    for (size_t i = 0; i < state->marks.count; i++)
        write_mark(writer, &state->marks.items[i]);
}

/* A comparison about something that has gone can never hold, but the others of its condition may.
 * Returns false if the line is left out. */
static bool write_response(Writer *writer, const Statement *statement)
{
    const Condition *condition = statement->condition;
    const Comparison *const end = condition->comparisons + condition->count;
    const char *rest = statement->whole.start;
    bool may_hold = false;
    for (const Comparison *part = condition->comparisons; part < end; part++)
        may_hold |= can_be_written(&writer->state, statement, part->text);
    if (!may_hold || !can_be_written(&writer->state, statement, body_of(statement)))
        return false;
    for (const Comparison *part = condition->comparisons; part < end; part++) {
        const bool is_chained = part->text.start < rest; /* its text has been written */
        buffer_add_bytes(writer->out, rest, is_chained ? 0 : (size_t)(part->text.start - rest));
        rest = span_end(part->text);
        if (!can_be_written(&writer->state, statement, part->text)) {
            buffer_add(writer->out, is_chained ? " and 0 > 1" : "0 > 1");
            continue;
        }
        if (!is_chained)
            write_excerpt(writer, statement, part->text);
        note_uses(writer, &condition->terms.terms[part->first], part->count);
    }
    buffer_add_bytes(writer->out, rest, (size_t)(statement->spot.at - rest));
    write_body(writer, statement);
    return true;
}

static void write_pending_statements(Writer *writer)
{
    const Model *model = writer->model;
    const Script *script = model->script;
    bool is_resumed[SCRIPT_MOST_EVENTS] = {false};
    for (size_t i = model->changes_made; i < script->changes.count; i++) {
        const Statement *statement = script->changes.items[i].statement;
        if (can_be_written(&writer->state, statement, body_of(statement))) {
            script_write_time(script, i, writer->out);
            write_body(writer, statement);
        }
    }
    for (const Response *response = script->responses.items;
         response != ARRAY_END(script->responses); response++) {
        ConditionState state = window_condition_now(model, response->event);
        if (state.is_spent || !write_response(writer, response->statement) ||
            is_resumed[response->event])
            continue;
        is_resumed[response->event] = true;
        buffer_printf(writer->out, "%s:", KEYWORD_NAMES[KEYWORD_RESUME]);
        condition_transfer(&(Transfer){.out = writer->out}, &state,
                           response->statement->condition->count);
        buffer_add(writer->out, "\n");
    }
    /* A match needs the run from its start, which a later moment does not have. */
    for (size_t i = 0; i < script->lab.count; i++) {
        const Statement *statement = script->lab.items[i];
        if (statement->keyword.type == KEYWORD_MATCH &&
            model_time(model) > script->start.settings.time)
            buffer_printf(writer->out, "# %.*s\n", (int)statement->whole.length,
                          statement->whole.start);
        else if (can_be_written(&writer->state, statement, statement->whole))
            write_body(writer, statement);
    }
}

/* For a readout or a count. */
static void write_resume(Writer *writer, Term term)
{
    const Model *model = writer->model;
    buffer_printf(writer->out, "%s ", KEYWORD_NAMES[KEYWORD_RESUME]);
    write_operand(writer, &term, 1, SUM);
    buffer_add(writer->out, ":");
    if (term.kind == TERM_READOUT) {
        ReadoutState state = readout_now(model, term.index);
        readout_transfer(&(Transfer){.out = writer->out}, &state,
                         model->script->symbols.readouts.items[term.index].summary);
    } else {
        buffer_printf(writer->out, " %s", number_exact(leaf_value(model, &term)).text);
    }
    buffer_add(writer->out, "\n");
}

CaromStatus scene_write_state(const Model *model, Buffer *out)
{
    Writer writer = {model, .out = out};
    scene_capture(&model->scene, model->world, &writer.state);
    const CaromStatus status = choose_touching_settings(&writer.state);
    /* A mark of something that has gone shows nothing, and the rest are numbered without it. */
    for (size_t i = writer.state.marks.count; i-- > 0;) {
        const Statement *mark = writer.state.marks.items[i].statement;
        if (!can_be_written(&writer.state, mark, body_of(mark)))
            ARRAY_REMOVE(writer.state.marks, i);
    }
    write_settings(&writer);
    write_objects(&writer);
    write_pending_statements(&writer);
    for (uint32_t i = 0; i < model->readouts.count; i++)
        if (writer.uses_readout[i])
            write_resume(&writer, (Term){TERM_READOUT, .index = i});
    for (const Term *count = writer.counts.items; count != ARRAY_END(writer.counts); count++)
        if (fabs(leaf_value(model, count)) > 0)
            write_resume(&writer, *count);
    ARRAY_FREE(writer.counts);
    scene_free(&writer.state);
    return status;
}
