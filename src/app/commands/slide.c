#include "app/commands/slide.h"

#include "app/commands/apply.h"
#include "app/commands/view.h"
#include "app/state/layout.h"
#include "render/panels/controls.h"
#include "scene/files/read_script.h"

/* NULL, having said so, if the scene has none. */
static const Parameter *in_hand(App *app)
{
    const Scene *scene = app_scene(app);
    if (scene->parameters.count == 0) {
        app_say(app, line_of(NO_PARAMETERS));
        return NULL;
    }
    viewing_show(app, SHOW_SLIDERS);
    app->slider %= scene->parameters.count;
    return &scene->parameters.items[app->slider];
}

static void slide_to(App *app, const Parameter *parameter, double value)
{
    const EditList *edits = &app->player.timeline.edits;
    const SliderRange range = slider_range(parameter);
    value = clamp(number_tidy(range.min + round((value - range.min) / range.step) * range.step),
                  range.min, range.max);
    value = fabs(value) < 1e-9 * range.step ? 0 : value;
    if (value == parameter->value)
        return;
    const Edit edit = {parameter_statement(app_scene(app), parameter, value), .is_minor = true,
                       .replaces_last = edits->count > 0 &&
                                        edits->items[edits->count - 1].serial == app->slider_edit};
    if (apply_edit(app, edit))
        app->slider_edit = edits->items[edits->count - 1].serial;
}

void sliding_move(App *app, int argument)
{
    const Parameter *parameter = in_hand(app);
    if (parameter)
        slide_to(app, parameter, parameter->value + argument * slider_range(parameter).step);
}

void sliding_next(App *app, int argument)
{
    if (app_has_sliders(app))
        app->slider += argument > 0 ? 1 : app_scene(app)->parameters.count - 1;
    app->slider_edit = 0;
    in_hand(app);
}

bool sliding_mouse(App *app, Input input)
{
    const Area frame = layout_of(app).panels.frames[SHOW_SLIDERS];
    const Scene *scene = app_scene(app);
    const bool was_sliding = app->grab.slides;
    size_t parameter = 0;
    double value = 0;
    const bool hits =
        sliders_hit(frame, scene, app->slider, (Vec){input.column, input.row}, &parameter, &value);
    app->grab.slides = input.key == INPUT_PRESS ? hits : was_sliding && input.key == INPUT_DRAG;
    if (app->grab.slides && hits && (input.key == INPUT_PRESS || parameter == app->slider)) {
        app->slider_edit = parameter == app->slider ? app->slider_edit : 0;
        app->slider = parameter;
        slide_to(app, &scene->parameters.items[parameter], value);
    }
    return app->grab.slides || (was_sliding && input.key == INPUT_RELEASE);
}
