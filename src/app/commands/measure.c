#include "app/commands/measure.h"

#include "app/commands/apply.h"
#include "app/commands/view.h"
#include "app/state/prompt.h"
#include "render/panels/panels.h"
#include "scene/data/names.h"
#include "scene/expressions/typed.h"

/* Of each family; any others can be typed. */
enum { MOST_LISTED = 12 };

typedef struct {
    Label label;
    ObjectKind kind;
} Owner;

/* The ball in focus comes first. Returns how many. */
static size_t list_owners(const App *app, Owner owners[static 4 * MOST_LISTED])
{
    const Scene *scene = app_scene(app);
    size_t count = 0;
    for (size_t i = 0; i < scene->ball_count && i < MOST_LISTED; i++) {
        const size_t ball = (focus_of(app->selected) + i) % scene->ball_count;
        const SceneBall *entry = scene_ball(scene, ball);
        if (i == 0 || !entry->fill)
            owners[count++] = (Owner){{entry->fill ? 0 : entry->label.name,
                                       .number = (uint32_t)scene_ball_number(scene, ball)},
                                      OBJECT_BALL};
    }
    for (size_t i = 0; i < scene->fills.count && i < MOST_LISTED; i++)
        owners[count++] = (Owner){scene->fills.items[i].label, OBJECT_FILL};
    for (size_t i = 0; i < scene->links.count && i < MOST_LISTED; i++)
        if (scene->links.items[i].label.number > 0)
            owners[count++] =
                (Owner){scene->links.items[i].label, scene->links.items[i].label.kind};
    for (size_t i = 0; i < scene->walls.count && i < MOST_LISTED; i++)
        if (scene->walls.items[i].label.name || scene->walls.items[i].label.kind == OBJECT_PISTON)
            owners[count++] =
                (Owner){scene->walls.items[i].label, scene->walls.items[i].label.kind};
    return count;
}

static Line name_of_owner(const App *app, Owner owner)
{
    return names_unambiguous(app_scene(app), scene_string(app_scene(app), owner.label.name),
                             (Reference){owner.kind, owner.label.number});
}

/* Counts `index` down over the quantities of one owner, or with NULL of the scene. */
static bool find_quantity(const App *app, const Owner *owner, size_t *index, Choice *choice)
{
    const unsigned family = owner ? 1U << OBJECTS[owner->kind].family : OF_SCENE;
    for (const QuantityType *type = QUANTITY_TYPES; type < QUANTITY_TYPES + QUANTITIES; type++) {
        if (!(type->owners & family) || (!owner && type == &QUANTITY_TYPES[QUANTITY_T]) ||
            (*index)-- > 0)
            continue;
        *choice = (Choice){owner ? line_of("%s.%s", name_of_owner(app, *owner).text, type->name)
                                 : line_of("%s", type->name),
                           line_of("%s", type->unit), NULL};
        return true;
    }
    return false;
}

static bool list_quantities(const App *app, size_t index, Choice *choice)
{
    Owner owners[4 * MOST_LISTED];
    const size_t count = list_owners(app, owners);
    if (find_quantity(app, NULL, &index, choice))
        return true;
    for (size_t i = 0; i < count; i++)
        if (find_quantity(app, &owners[i], &index, choice))
            return true;
    return false;
}

static bool answer_curves(App *app, const char *text)
{
    const bool was_paused = app->player.paused;
    if (!apply_edit(app, (Edit){line_of("plot %s", text), .is_minor = true}))
        return false;
    viewing_show(app, SHOW_PLOT);
    app_say(app, line_of(was_paused ? "9 gives the graph the whole screen." : "Space plays on."));
    return true;
}

void measuring_ask_curves(App *app, int argument)
{
    prompt_open_list(app, "Plot (Tab adds another; or X against Y)", list_quantities,
                     answer_curves);
    app->prompt.takes_several = true;
}

static bool answer_readout(App *app, const char *text)
{
    Report report = {.count = 0};
    Expression expression;
    if (!typed_expression(text, &app->player.timeline.script->catalogue, &expression, &report)) {
        app_reject(app, &report);
        return false;
    }
    app->showing.readout = line_of("%s", text);
    return true;
}

void measuring_ask_readout(App *app, int argument)
{
    if (app->showing.readout.text[0])
        app->showing.readout = (Line){""};
    else
        prompt_open_list(app, "Show in large digits", list_quantities, answer_readout);
}

void measuring_toggle_recent(App *app, int argument)
{
    app->showing.plots_recent = !app->showing.plots_recent;
    app_say(app, line_of(app->showing.plots_recent ? "Graphs show the recent part."
                                                   : "Graphs show the whole run."));
}

void measuring_fill_screen(App *app, int argument)
{
    app->showing.fills_screen = !app->showing.fills_screen || !graphs_among(app->showing.shown);
    if (!graphs_among(app->showing.shown))
        viewing_show(app, SHOW_PLOT);
    if (app->showing.fills_screen)
        app_say(app, line_of("9 brings the picture back."));
}

static bool answer_frame(App *app, const char *text)
{
    return apply_edit(app, (Edit){line_of("frame %s", text), .is_minor = true});
}

void measuring_ask_frame(App *app, int argument)
{
    const bool is_on_ground = reference_equal(app->player.timeline.trace.frame, THE_SCENE);
    const Line ball = app->selected != NO_BALL ? apply_ball_name(app) : line_of("centre");
    prompt_open(app, "See it from a ball, a cart, centre or ground",
                is_on_ground ? ball : line_of("ground"), answer_frame);
}
