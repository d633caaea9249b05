#include "scene/write.h"

#include "base/number.h"
#include "scene/fields.h"

#include <string.h>

static size_t value_size(ValueType type)
{
    switch (type) {
    case VALUE_POINT:
        return sizeof(Vec);
    case VALUE_VIEW:
        return sizeof(Rect);
    case VALUE_YES_NO:
    case VALUE_OVERLAP:
        return sizeof(bool);
    case VALUE_INTEGRATOR:
        return sizeof(CaromIntegrator);
    case VALUE_PLOT:
        return sizeof(Plotted);
    case VALUE_SHOW:
    case VALUE_COLOUR:
    case VALUE_NAME:
    case VALUE_TEXT:
        return sizeof(uint32_t);
    case VALUE_SEED:
        return sizeof(uint64_t);
    case VALUE_NUMBER:
    case VALUE_SIZE:
    case VALUE_UNSIGNED:
    case VALUE_SHARE:
    case VALUE_COUNT:
        return sizeof(double);
    case VALUE_NOTE:
    case VALUE_FORMAT:
        break;
    }
    return 0;
}

static bool differs(const Field *field, const void *base, const void *defaults)
{
    return memcmp((const char *)base + field->offset, (const char *)defaults + field->offset,
                  value_size(field->type)) != 0;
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

static void write_value(const Scene *scene, const Field *field, const void *base, Buffer *out)
{
    const void *value = (const char *)base + field->offset;
    switch (field->type) {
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
    case VALUE_OVERLAP:
        buffer_add(out, *(const bool *)value ? "allow" : "refuse");
        break;
    case VALUE_INTEGRATOR:
        buffer_add(out, INTEGRATOR_NAMES[*(const CaromIntegrator *)value]);
        break;
    case VALUE_PLOT:
        buffer_add(out, PLOT_NAMES[*(const Plotted *)value]);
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
    case VALUE_NOTE:
    case VALUE_FORMAT:
        break;
    }
}

static void write_settings(const Scene *scene, Buffer *out)
{
    Settings defaults = scene_empty().settings;
    defaults.time = NAN; /* a saved state always carries its time */
    for (const Field *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        if (setting->type == VALUE_FORMAT) {
            buffer_printf(out, "%s %d\n", setting->name, SCENE_FORMAT);
        } else if (setting->type == VALUE_NOTE) {
            for (size_t i = 0; i < scene->notes.count; i++)
                buffer_printf(out, "%s %s\n", setting->name,
                              scene_string(scene, scene->notes.items[i]));
        } else if (differs(setting, &scene->settings, &defaults)) {
            buffer_printf(out, "%s ", setting->name);
            write_value(scene, setting, &scene->settings, out);
            buffer_add(out, "\n");
        }
    }
}

static void write_options(const Scene *scene, ObjectKind kind, const Draft *draft, Buffer *out)
{
    const Draft defaults = {.ball = scene_default_ball(), .wall = scene_default_wall(kind)};
    for (const Field *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if (option_applies(option, kind) && (option->needed || differs(option, draft, &defaults))) {
            buffer_printf(out, " %s=", option->name);
            write_value(scene, option, draft, out);
        }
    }
    buffer_add(out, "\n");
}

static void write_wall(const Scene *scene, const SceneWall *wall, Buffer *out)
{
    buffer_add(out, OBJECTS[wall->kind].name);
    for (size_t i = 0; i < wall->point_count; i++) {
        buffer_add(out, " ");
        write_point(scene->points.items[wall->first_point + i], out);
    }
    write_options(scene, wall->kind, &(Draft){.wall = *wall}, out);
}

CaromStatus scene_write_state(const Scene *scene, const CaromWorld *world, Buffer *out)
{
    Scene state;
    if (!scene_capture(scene, world, &state))
        return CAROM_NO_MEMORY;
    const CaromStatus status = scene_allow_own_overlaps(&state);
    write_settings(&state, out);
    for (size_t i = 0; i < state.walls.count; i++)
        write_wall(&state, &state.walls.items[i], out);
    for (size_t i = 0; i < state.balls.count; i++) {
        buffer_add(out, OBJECTS[OBJECT_BALL].name);
        write_options(&state, OBJECT_BALL, &(Draft){.ball = state.balls.items[i]}, out);
    }
    scene_free(&state);
    return out->failed ? CAROM_NO_MEMORY : status;
}
