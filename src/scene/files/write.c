#include "scene/files/write.h"

#include "base/number.h"
#include "base/unicode.h"
#include "scene/files/renumber.h"
#include "scene/files/write_formula.h"
#include "scene/statements/links.h"
#include "scene/statements/vocabulary.h"

#include <string.h>

static bool differs(const Attribute *attribute, const void *base, const void *defaults)
{
    return attribute_formula(attribute, base) ||
           memcmp((const char *)base + attribute->offset,
                  (const char *)defaults + attribute->offset, value_size(attribute->type)) != 0;
}

static void write_point(Vec point, Buffer *out)
{
    buffer_printf(out, "(%s, %s)", number_exact(point.x).text, number_exact(point.y).text);
}

static void write_colour(Colour colour, Buffer *out)
{
    if (colour >= COLOUR_RGB)
        buffer_printf(out, "#%06x", colour - COLOUR_RGB);
    else
        buffer_add(out, COLOUR_NAMES[colour]);
}

static void write_shown(ShowSet shown, Buffer *out)
{
    const char *separator = "";
    for (size_t show = 0; show < SHOW_COUNT; show++) {
        if (is_shown(shown, (Show)show)) {
            buffer_printf(out, "%s%s", separator, SHOW_NAMES[show]);
            separator = " ";
        }
    }
}

static void write_value(const Scene *scene, const Attribute *attribute, const void *base,
                        Buffer *out)
{
    const void *value = (const char *)base + attribute->offset;
    if (attribute_formula(attribute, base)) {
        formula_write(scene, attribute_formula(attribute, base), out);
        return;
    }
    switch (attribute->type) {
    case VALUE_SEED:
        buffer_printf(out, "%.0f", (double)*(const uint64_t *)value);
        break;
    case VALUE_POINT:
        write_point(*(const Vec *)value, out);
        break;
    case VALUE_VIEW:
        write_point(((const Rect *)value)->low, out);
        buffer_add(out, " ");
        write_point(((const Rect *)value)->high, out);
        break;
    case VALUE_YES_NO:
        buffer_add(out, *(const bool *)value ? "yes" : "no");
        break;
    case VALUE_SHAPE:
        buffer_add(out, *(const bool *)value ? "block" : "ball");
        break;
    case VALUE_STYLE:
        buffer_add(out, *(const bool *)value ? "dashed" : "solid");
        break;
    case VALUE_OVERLAP:
        buffer_add(out, *(const bool *)value ? "allow" : "refuse");
        break;
    case VALUE_TOUCHING:
        buffer_add(out, *(const bool *)value ? "exact" : "typed");
        break;
    case VALUE_INTEGRATOR:
        buffer_add(out, INTEGRATOR_NAMES[*(const CaromIntegrator *)value]);
        break;
    case VALUE_ANGLES:
        buffer_add(out, scene_is_in_radians(scene) ? "radians" : "degrees");
        break;
    case VALUE_ANGLE:
        buffer_printf(out, scene_is_in_radians(scene) ? "%s\u00b0" : "%s",
                      number_exact(*(const double *)value).text);
        break;
    case VALUE_PLOT:
        buffer_add(out, PLOT_NAMES[((const Plot *)value)->plotted]);
        break;
    case VALUE_SHOW:
        write_shown(*(const ShowSet *)value, out);
        break;
    case VALUE_COLOUR:
        write_colour(*(const Colour *)value, out);
        break;
    case VALUE_NAME:
    case VALUE_TEXT:
        buffer_add(out, scene_string(scene, *(const StringId *)value));
        break;
    case VALUE_NUMBER:
    case VALUE_SIZE:
    case VALUE_UNSIGNED:
    case VALUE_SHARE:
    case VALUE_COUNT:
        buffer_add(out, number_exact(*(const double *)value).text);
        break;
    case VALUE_FORMULA:
    case VALUE_REFERENCE:
    case VALUE_NOTE:
    case VALUE_FORMAT:
        break;
    }
}

static int later(int format, int other)
{
    return other > format ? other : format;
}

/* This and the next few return the lowest format that has what they wrote. */
static int write_settings(const Scene *scene, Buffer *out)
{
    int format = 1;
    Settings defaults = scene_empty().settings;
    defaults.time = NAN; /* a saved state always carries its time */
    for (const Attribute *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        if (setting->type == VALUE_NOTE) {
            for (size_t i = 0; i < scene->notes.count; i++)
                buffer_printf(out, "%s %s\n", setting->name,
                              scene_string(scene, scene->notes.items[i]));
        } else if (differs(setting, &scene->settings, &defaults)) {
            buffer_printf(out, "%s ", setting->name);
            write_value(scene, setting, &scene->settings, out);
            buffer_add(out, "\n");
            format = later(format, setting->format);
        }
    }
    return format;
}

static int write_options(const Scene *scene, ObjectKind kind, const Draft *draft, Buffer *out)
{
    int format = OBJECTS[kind].format;
    const Draft defaults = draft_for(kind);
    for (const Attribute *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option_applies(option, kind) && (option->needed || differs(option, draft, &defaults))) {
            buffer_printf(out, " %s=", option->name);
            write_value(scene, option, draft, out);
            format = later(format, attribute_formula(option, draft) ? 3 : option->format);
        }
    }
    return format;
}

static int write_shape(const Scene *scene, ObjectKind kind, Range points, const Draft *draft,
                       Buffer *out)
{
    buffer_add(out, OBJECTS[kind].name);
    for (size_t i = points.first; i < points.first + points.count; i++) {
        buffer_add(out, " ");
        write_point(scene->points.items[i], out);
    }
    const int format = write_options(scene, kind, draft, out);
    buffer_add(out, "\n");
    return format;
}

static int write_wall(const Scene *scene, const SceneWall *wall, Buffer *out)
{
    Draft draft = draft_for(wall->kind);
    draft.wall = *wall;
    return write_shape(scene, wall->kind, (Range){wall->first_point, wall->point_count}, &draft,
                       out);
}

static int write_field(const Scene *scene, const SceneField *field, Buffer *out)
{
    Draft draft = draft_for(OBJECT_FIELD);
    draft.field = *field;
    return write_shape(scene, OBJECT_FIELD, (Range){field->first_point, field->point_count}, &draft,
                       out);
}

static int write_link(const Scene *scene, const SceneLink *link, Buffer *out)
{
    buffer_add(out, OBJECTS[link->kind].name);
    for (size_t i = 0; i < link->anchor_count; i++) {
        const Anchor *anchor = link_anchor(scene, link, i);
        buffer_add(out, " ");
        if (anchor->object.number > 0)
            buffer_add(out, renumber_object(scene, anchor->object).text);
        else if (anchor->formula)
            formula_write(scene, anchor->formula, out);
        else
            write_point(anchor->point, out);
    }
    Draft draft = draft_for(link->kind);
    draft.link = *link;
    const int format =
        later(link_format(scene, link), write_options(scene, link->kind, &draft, out));
    buffer_add(out, "\n");
    return format;
}

/* With `says_fill`, a ball that came from a fill says so. */
static int write_balls(const Scene *state, bool says_fill, Buffer *out)
{
    int format = 1;
    Draft draft = draft_for(OBJECT_BALL);
    const SceneFill *fills = state->fills.items;
    size_t fill = 0;
    Line name = {""};
    for (size_t i = 0; i < state->balls.count; i++) {
        draft.ball = state->balls.items[i];
        buffer_add(out, OBJECTS[OBJECT_BALL].name);
        format = later(format, write_options(state, OBJECT_BALL, &draft, out));
        for (; fill < state->fills.count &&
               fills[fill].first_number + fills[fill].count <= draft.ball.label.number;
             fill++)
            name.text[0] = '\0';
        if (says_fill && fill < state->fills.count &&
            fills[fill].first_number <= draft.ball.label.number) {
            name = name.text[0] ? name : renumber_fill(state, fill);
            buffer_printf(out, " in=%s", name.text);
        }
        buffer_add(out, "\n");
    }
    return format;
}

static void write_parameters(const Scene *scene, Buffer *out)
{
    for (size_t i = 0; i < scene->parameters.count; i++) {
        const Parameter *parameter = &scene->parameters.items[i];
        buffer_printf(out, "let %s = %s\n", scene_string(scene, parameter->name),
                      number_exact(parameter->value).text);
    }
}

/* Leaves out a line that names something that is gone. */
static void write_if_whole(const Model *model, const char *keyword, Cursor rest, Buffer *out)
{
    const size_t start = out->length;
    buffer_add(out, keyword);
    const bool is_whole = renumber_line(model, rest, out);
    buffer_add(out, "\n");
    buffer_shorten(out, is_whole ? out->length : start);
}

static void write_mark(const Model *model, const SceneMark *mark, Buffer *out)
{
    const Scene *scene = &model->scene;
    Buffer line = {0};
    Draft draft = draft_for(OBJECT_MARK);
    draft.mark = *mark;
    buffer_printf(&line, "mark %s %s", MARK_NAMES[mark->kind], scene_string(scene, mark->points));
    write_options(scene, OBJECT_MARK, &draft, &line);
    if (mark->text != 0)
        buffer_printf(&line, " \"%s\"", scene_string(scene, mark->text));
    write_if_whole(model, "", cursor_on(buffer_text(&line), &model->script->catalogue, NULL), out);
    out->failed |= line.failed;
    buffer_free(&line);
}

/* The lines that are kept as text: the plot, the frame, the marks, and what is still to come. */
static void write_rest(const Model *model, Buffer *out)
{
    const Script *script = model->script;
    const StringId curves = model->scene.settings.plot.curves;
    if (curves != 0)
        write_if_whole(model, "plot ",
                       cursor_on(scene_string(&model->scene, curves), &script->catalogue, NULL),
                       out);
    if (model->scene.settings.frame != 0)
        write_if_whole(
            model, "",
            cursor_on(
                line_of("frame %s", scene_string(&model->scene, model->scene.settings.frame)).text,
                &script->catalogue, NULL),
            out);
    for (size_t i = 0; i < model->scene.marks.count; i++)
        write_mark(model, &model->scene.marks.items[i], out);
    for (size_t i = model->changes_made; i < script->changes.count; i++) {
        buffer_printf(out, "at %s ", number_exact(script->changes.items[i].time).text);
        renumber_line(
            model, script_cursor(script, &script->changes.items[i], &script->catalogue, NULL), out);
        buffer_add(out, "\n");
    }
    for (size_t i = 0; i < script->responses.count; i++) {
        const Change *response = &script->responses.items[i];
        Cursor line = script_cursor(script, response, &script->catalogue, NULL);
        line.spot.at = line.spot.line_start;
        if (response->event >= model->watches.count ||
            !model->watches.items[response->event].now.is_spent)
            write_if_whole(model, "", line, out);
    }
}

static bool has_subscript(const Scene *scene)
{
    for (size_t i = 0; i < scene->names.count; i++)
        for (const char *name = scene_string(scene, scene->names.items[i].text); *name;)
            if (unicode_is_subscript(utf8_next(&name)))
                return true;
    return false;
}

CaromStatus scene_write_state(const Model *model, Buffer *out)
{
    Scene state;
    if (!scene_capture(&model->scene, model->world, &state))
        return CAROM_NO_MEMORY;
    const CaromStatus status = scene_settle_state(&state);
    Buffer rest = {0};
    write_rest(model, &rest);
    state.settings.plot.curves = state.settings.frame = 0;
    buffer_printf(out, "%s 1\n", SETTINGS[SETTING_FORMAT].name);
    const size_t after_format = out->length;
    int format = write_settings(&state, out);
    if (state.settings.shown >= show_bit(SHOW_FORCES) || state.links.count > 0 ||
        has_subscript(&state))
        format = later(format, 2);
    if (state.settings.shown >= show_bit(SHOW_COMPONENTS) || state.marks.count > 0 ||
        model->scene.settings.frame)
        format = 3;
    if (rest.length > 0) {
        format = later(format, later(2, model->script->format_of_changes));
        write_parameters(&state, out);
    }
    for (size_t i = 0; i < state.walls.count; i++)
        format = later(format, write_wall(&state, &state.walls.items[i], out));
    for (size_t i = 0; i < state.fields.count; i++)
        format = later(format, write_field(&state, &state.fields.items[i], out));
    format = later(format, write_balls(&state, format > 1, out));
    for (size_t i = 0; i < state.links.count; i++)
        format = later(format, write_link(&state, &state.links.items[i], out));
    if (!out->failed)
        out->bytes[after_format - strlen("1\n")] = (char)('0' + format);
    buffer_add(out, buffer_text(&rest));
    const bool failed = out->failed || rest.failed;
    buffer_free(&rest);
    scene_free(&state);
    return failed ? CAROM_NO_MEMORY : status;
}
