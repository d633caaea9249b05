#include "scene/text/suggestions.h"

#include "base/array.h"

/* A word of the language, and then what people try in its place. */
static const char *const OTHER_NAMES[] = {"ball: block body particle crate bob",
                                          "wall: floor ground table ramp slope incline",
                                          "string: rope cord cable wire pulley",
                                          "rod: beam lever ladder bar plank",
                                          "gravity: g",
                                          "at: pos position x y",
                                          "v: vx vy",
                                          "force: f fx fy push",
                                          "friction: mu mu_k",
                                          "static: mu_s",
                                          "restitution: e",
                                          "k: stiffness",
                                          "ln: log",
                                          "asin: arcsin",
                                          "acos: arccos",
                                          "atan: arctan",
                                          "mean: average",
                                          "angle: direction atan2 arg",
                                          "fx: fx_from force_x",
                                          "fy: fy_from force_y",
                                          "torque: moment",
                                          "angular_acceleration: alpha",
                                          "t: time",
                                          "kinetic: ke kinetic_energy",
                                          "potential: pe potential_energy",
                                          "y: height",
                                          "speed: v",
                                          "acceleration: a",
                                          "momentum: p",
                                          "m: mass",
                                          "r: radius",
                                          "weight: gravity gravity_force",
                                          "net_force: total_force",
                                          "force_from: hinge_force contact_force",
                                          "charge: q",
                                          "gravity_work: work_gravity weight_work",
                                          "friction_work: work_friction",
                                          "drag_work: work_drag",
                                          "area: volume",
                                          "extension: stretch compression",
                                          "angular_velocity: omega",
                                          "inertia: moment_of_inertia",
                                          "tension: force",
                                          "mechanical: energy total_energy",
                                          "distance: s path"};

void suggest(Suggestions *suggestions, const char *word)
{
    Spelling *spelling = &suggestions->spelling;
    const Line heading = line_of("%s:", word);
    const Line typed = line_of(" %s ", spelling->typed);
    spelling_consider(spelling, word);
    for (size_t i = 0; i < COUNT_OF(OTHER_NAMES); i++)
        if (strncmp(OTHER_NAMES[i], heading.text, strlen(heading.text)) == 0 &&
            strstr(line_of("%s ", OTHER_NAMES[i]).text, typed.text))
            *spelling = (Spelling){spelling->typed, word, 0};
    suggestions->list =
        line_of(*suggestions->list.text ? "%s, %s" : "%s%s", suggestions->list.text, word);
}

bool suggestions_report(const Cursor *at, const Suggestions *suggestions, const char *if_near,
                        const char *otherwise)
{
    const char *best = suggestions->spelling.best;
    return cursor_error(at, best ? if_near : otherwise, cursor_quote(at).text,
                        best ? best : suggestions->list.text);
}
