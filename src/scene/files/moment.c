#include "scene/files/moment.h"

#include "base/number.h"
#include "scene/expressions/expression.h"
#include "scene/expressions/operands.h"
#include "scene/files/write.h"
#include "scene/run/windows.h"

#include <string.h>

typedef struct {
    const Model *model;
    Scene state;
    Buffer *out;
    /* What the statements that are written use of the run so far. */
    bool uses_readout[MOST_READOUTS];
    ARRAY(Term) counts;
} Writer;

static bool is_count(const Term *term)
{
    return term->kind == TERM_QUANTITY &&
           (term->quantity == QUANTITY_IMPULSE || term->quantity == QUANTITY_IMPACTS ||
            term->quantity == QUANTITY_LOST || term->quantity == QUANTITY_WORK ||
            term->quantity == QUANTITY_HEAT);
}

static void note_uses(Writer *writer, const Term *terms, size_t count)
{
    for (size_t t = 0; t < count; t++) {
        bool is_new = is_count(&terms[t]);
        for (size_t i = 0; i < writer->counts.count; i++)
            is_new &= !terms_equal(&terms[t], &writer->counts.items[i], 1);
        if (is_new)
            ARRAY_PUSH(writer->counts, terms[t]);
        if (terms[t].kind == TERM_READOUT)
            writer->uses_readout[terms[t].index] = true;
    }
}

/* Some of a statement's own text, with the names that its objects have now. False if one of those
 * has gone. */
static bool write_excerpt(const Writer *writer, const Statement *statement, Span text)
{
    bool is_whole = true;
    const char *rest = text.start;
    for (size_t i = 0; i < statement->mentions.count; i++) {
        const Mention *mention = &statement->mentions.items[i];
        if (mention->name.start < text.start || mention->name.start >= span_end(text))
            continue;
        buffer_add_bytes(writer->out, rest, (size_t)(mention->name.start - rest));
        is_whole &= print_name(&writer->state, mention->object, writer->out);
        rest = span_end(mention->name);
    }
    buffer_add_bytes(writer->out, rest, (size_t)(span_end(text) - rest));
    return is_whole;
}

/* Ends the line that began at `start`, or takes it back if it names something that has gone. */
static bool end_line(Writer *writer, const Statement *statement, size_t start, bool is_whole)
{
    buffer_add(writer->out, "\n");
    if (!is_whole) {
        buffer_shorten(writer->out, start);
        return false;
    }
    note_uses(writer, statement->terms.items, statement->terms.count);
    if (statement->condition)
        note_uses(writer, statement->condition->terms.terms, statement->condition->terms.count);
    for (size_t i = 0;
         statement->curves && i < statement->curves->count + statement->curves->is_against; i++)
        note_uses(writer, statement->curves->expressions[i].terms,
                  statement->curves->expressions[i].count);
    return true;
}

static bool write_statement(Writer *writer, const Statement *statement)
{
    const size_t start = writer->out->length;
    return end_line(writer, statement, start, write_excerpt(writer, statement, statement->whole));
}

static void write_settings(Writer *writer)
{
    const Scene *scene = &writer->state;
    const StatementList *definitions = &writer->model->script->definitions;
    Settings defaults = scene_empty().settings;
    defaults.time = NAN; /* a saved moment always carries its time */
    defaults.playback = scene->settings.has_playback ? NAN : defaults.playback;
    buffer_printf(writer->out, "%s %d\n", SETTINGS[SETTING_FORMAT].name, SCENE_FORMAT);
    for (const Option *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        if (setting->type == VALUE_NOTE) {
            for (size_t i = 0; i < scene->notes.count; i++)
                buffer_printf(writer->out, "%s %s\n", setting->name,
                              scene_string(scene, scene->notes.items[i]));
        } else if (setting->type == VALUE_PLOT) {
            const Statement *plot = NULL;
            for (size_t i = 0; i < definitions->count; i++)
                plot = statement_sets(definitions->items[i], SETTING_PLOT) ? definitions->items[i]
                                                                           : plot;
            if (plot)
                write_statement(writer, plot);
        } else if (option_differs(setting, &scene->settings, &defaults)) {
            buffer_printf(writer->out, "%s ", setting->name);
            print_value(scene, setting, &scene->settings, writer->out);
            buffer_add(writer->out, "\n");
        }
    }
}

static void write_options(const Writer *writer, const Label *object, size_t size)
{
    const Draft defaults = draft_for(object->kind);
    for (const Option *option = OPTIONS; option->name; option++) {
        if (option_applies(option, object->kind) && option->offset < size &&
            (option->needed_by >> object->kind & 1 || option_differs(option, object, &defaults))) {
            buffer_printf(writer->out, " %s=", option->name);
            print_value(&writer->state, option, object, writer->out);
        }
    }
}

static void write_shape(const Writer *writer, const Label *object, size_t size, Range points)
{
    buffer_add(writer->out, OBJECTS[object->kind].name);
    for (size_t i = points.first; i < points.first + points.count; i++) {
        buffer_add(writer->out, " ");
        print_point(writer->state.points.items[i], writer->out);
    }
    write_options(writer, object, size);
    buffer_add(writer->out, "\n");
}

/* A ball that came from a fill says so. */
static void write_balls(const Writer *writer)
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
            print_name(state, label_id(&fill->label), writer->out);
        }
        buffer_add(writer->out, "\n");
    }
}

static void write_link(const Writer *writer, const SceneLink *link)
{
    buffer_add(writer->out, OBJECTS[link->label.kind].name);
    for (size_t i = 0; i < link->anchor_count; i++) {
        const Anchor *anchor = link_anchor(&writer->state, link, i);
        buffer_add(writer->out, " ");
        if (anchor->object.number > 0)
            print_name(&writer->state, anchor->object, writer->out);
        else if (anchor->formula)
            print_formula(&writer->state, anchor->formula, writer->out);
        else
            print_point(anchor->point, writer->out);
    }
    write_options(writer, &link->label, sizeof *link);
    buffer_add(writer->out, "\n");
}

/* One that is about something that has gone shows nothing. It is left out, and the rest are
 * numbered without it. */
static void drop_blank_marks(Scene *state)
{
    for (size_t m = state->marks.count; m-- > 0;) {
        const Statement *mark = state->marks.items[m].statement;
        bool is_blank = false;
        for (size_t i = mark->condition_mentions; i < mark->mentions.count; i++) {
            const Reference object = names_resolve(state, mark->mentions.items[i].object);
            is_blank |= object.number <= state->last_number[object.kind] &&
                        names_locate(state, object).count == 0;
        }
        if (is_blank)
            ARRAY_REMOVE(state->marks, m);
    }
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

/* `what` is empty for the event above. */
static void write_resume(const Writer *writer, const char *what, SavedState saved)
{
    buffer_printf(writer->out, *what ? "%s %s:" : "%s%s:", KEYWORD_NAMES[KEYWORD_RESUME], what);
    for (size_t i = 0; i < saved.count; i++)
        buffer_printf(writer->out, " %s", number_exact(saved.of[i]).text);
    buffer_add(writer->out, "\n");
}

/* A comparison about something that has gone can never hold, but the others of its condition may.
 */
static bool write_response(Writer *writer, const Statement *statement)
{
    const Condition *condition = statement->condition;
    const size_t start = writer->out->length;
    const char *rest = statement->whole.start;
    bool may_hold = false;
    for (size_t i = 0; i < condition->count; i++) {
        const Span text = condition->comparisons[i].text;
        size_t chained = 1;
        while (i + 1 < condition->count && condition->comparisons[i + 1].text.start == text.start) {
            i++;
            chained++;
        }
        buffer_add_bytes(writer->out, rest, (size_t)(text.start - rest));
        const size_t before = writer->out->length;
        const bool is_whole = write_excerpt(writer, statement, text);
        buffer_shorten(writer->out, is_whole ? writer->out->length : before);
        for (size_t never = 0; never < chained && !is_whole; never++)
            buffer_add(writer->out, never > 0 ? " and 0 > 1" : "0 > 1");
        may_hold |= is_whole;
        rest = span_end(text);
    }
    const bool is_whole =
        write_excerpt(writer, statement, span_trimmed(rest, span_end(statement->whole)));
    return end_line(writer, statement, start, is_whole && may_hold);
}

static void write_future(Writer *writer)
{
    const Model *model = writer->model;
    const Script *script = model->script;
    bool is_resumed[SCRIPT_MOST_EVENTS] = {false};
    for (size_t i = model->changes_made; i < script->changes.count; i++) {
        const Statement *statement = script->changes.items[i].statement;
        const size_t start = writer->out->length;
        script_write_time(script, i, writer->out);
        end_line(writer, statement, start,
                 write_excerpt(writer, statement,
                               span_trimmed(statement->spot.at, span_end(statement->whole))));
    }
    for (const Response *response = script->responses.items;
         response != ARRAY_END(script->responses); response++) {
        const ConditionState state = window_condition_now(model, response->event);
        if (state.is_spent || !write_response(writer, response->statement) ||
            is_resumed[response->event])
            continue;
        is_resumed[response->event] = true;
        write_resume(writer, "", condition_save(state, response->statement->condition->count));
    }
    /* A comparison needs the run from its start, which a later moment does not have. */
    for (size_t i = 0; i < script->lab.count; i++) {
        const Statement *statement = script->lab.items[i];
        if (statement->keyword.type == KEYWORD_MATCH &&
            model_time(model) > script->start.settings.time)
            buffer_printf(writer->out, "# %.*s\n", (int)statement->whole.length,
                          statement->whole.start);
        else
            write_statement(writer, statement);
    }
}

static bool is_gone(const Scene *state, Reference object)
{
    object = names_resolve(state, object);
    return object.number > 0 && object.number <= state->last_number[object.kind] &&
           names_locate(state, object).count == 0;
}

static bool is_all_there(const Scene *state, const Expression *expression)
{
    for (const Term *term = expression->terms; term < expression->terms + expression->count;
         term++) {
        if (is_gone(state, term->owner) || is_gone(state, term->source))
            return false;
    }
    return true;
}

/* A readout uses only those that come before it. */
static void write_past(Writer *writer)
{
    const Model *model = writer->model;
    const Readout *readouts = model->script->symbols.readouts.items;
    Buffer texts[MOST_READOUTS] = {0};
    for (size_t i = model->readouts.count; i-- > 0;)
        if (writer->uses_readout[i])
            note_uses(writer, readouts[i].expression.terms, readouts[i].expression.count);
    for (size_t i = 0; i < model->readouts.count; i++) {
        if (!writer->uses_readout[i] || !is_all_there(&writer->state, &readouts[i].expression))
            continue;
        buffer_add(&texts[i], SUMMARY_NAMES[readouts[i].summary]);
        print_terms(&writer->state, readouts[i].expression.terms, readouts[i].expression.count,
                    texts, &texts[i]);
        write_resume(writer, buffer_text(&texts[i]),
                     readout_save(readout_now(model, i), readouts[i].summary));
    }
    for (size_t i = 0; i < writer->counts.count; i++) {
        Buffer text = {0};
        const SavedState value = {{leaf_value(model, &writer->counts.items[i])}, 1};
        print_terms(&writer->state, &writer->counts.items[i], 1, NULL, &text);
        if (fabs(value.of[0]) > 0)
            write_resume(writer, buffer_text(&text), value);
        buffer_free(&text);
    }
    for (size_t i = 0; i < model->readouts.count; i++)
        buffer_free(&texts[i]);
}

CaromStatus scene_write_state(const Model *model, Buffer *out)
{
    Writer writer = {model, .out = out};
    scene_capture(&model->scene, model->world, &writer.state);
    const CaromStatus status = scene_settle_state(&writer.state);
    drop_blank_marks(&writer.state);
    write_settings(&writer);
    script_write_parameters(model->script, out);
    write_objects(&writer);
    write_future(&writer);
    write_past(&writer);
    ARRAY_FREE(writer.counts);
    scene_free(&writer.state);
    return status;
}
