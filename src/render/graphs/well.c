#include "render/graphs/well.h"

#include "render/graphs/graph.h"
#include "render/subject/wording.h"

static double in_links(const Model *model, Reference ball, Vec place)
{
    const Scene *scene = &model->scene;
    double energy = 0;
    for (size_t i = 0; i < scene->links.count; i++) {
        const SceneLink *link = &scene->links.items[i];
        bool is_on_ball = false;
        double stretch = -model_link(model, i).natural_length;
        Vec last = {NAN, NAN};
        for (size_t a = 0; a < link->anchor_count && link->stiffness > 0; a++) {
            const bool is_own = reference_equal(link_anchor(scene, link, a)->object, ball);
            const Vec next = is_own ? place : anchor_place(model, link_anchor(scene, link, a));
            stretch += a > 0 ? carom_length(carom_sub(next, last)) : 0;
            is_on_ball |= is_own;
            last = next;
        }
        if (is_on_ball &&
            (link->kind == OBJECT_SPRING || (stretch < 0) == (link->kind == OBJECT_BUMPER)))
            energy += link->stiffness * square(stretch) / 2;
    }
    return energy;
}

static double between(const Settings *settings, const SceneBall *ball, double mass, double charge,
                      Vec offset)
{
    const double strength =
        settings->coulomb * ball->charge * charge - settings->attraction * ball->mass * mass;
    return strength != 0 ? strength / carom_length(offset) : 0;
}

/* What it would be if the ball alone were moved there. */
static double potential_at(const Model *model, size_t index, Vec place)
{
    const Scene *scene = &model->scene;
    const SceneBall *ball = scene_ball(scene, index);
    double energy =
        -ball->mass * carom_dot(carom_add(scene->settings.gravity, ball->acceleration), place) +
        in_links(model, (Reference){OBJECT_BALL, (uint32_t)scene_ball_number(scene, index)}, place);
    energy += ball->potential ? formula_value(model, ball->potential, place, ball).x : 0;
    for (size_t i = 0; i < scene->walls.count; i++) {
        const SceneWall *peg = &scene->walls.items[i];
        if (peg->kind == OBJECT_PEG && wall_stands(peg, model_time(model)))
            energy += between(&scene->settings, ball, peg->mass, peg->charge,
                              carom_sub(place, peg->centre));
    }
    for (size_t i = 0;
         i < scene->ball_count && scene->ball_count <= CAROM_MAX_ATTRACTING && !ball->ghost; i++) {
        const SceneBall *other = scene_ball(scene, i);
        if (i != index && !other->ghost)
            energy += between(&scene->settings, ball, other->mass, other->charge,
                              carom_sub(place, model_ball(model, i).position));
    }
    return energy;
}

/* It is drawn along x, unless the ball only goes up and down. */
void well_draw(Screen *screen, Area frame, const Subject *subject)
{
    if (subject->scene->ball_count == 0) {
        screen_card(screen, frame, "No ball");
        return;
    }
    const size_t index = focus_of(subject->selected);
    const CaromBall ball = subject_ball(subject, index);
    const bool is_upright = ball.velocity.x == 0 && ball.acceleration.x == 0 &&
                            (ball.velocity.y != 0 || ball.acceleration.y != 0);
    const double here = potential_at(subject->model, index, ball.position);
    const double total = here + ball.mass * carom_dot(ball.velocity, ball.velocity) / 2;
    const int points = (int)greater(4 * frame.width, 1);
    Graph graph = graph_empty();
    graph.x_label = quantity_words(is_upright ? QUANTITY_Y : QUANTITY_X);
    graph.x_unit = "m";
    graph.x_range = is_upright ? (Interval){subject->view.low.y, subject->view.high.y}
                               : (Interval){subject->view.low.x, subject->view.high.x};
    Curve *well = graph_add_curve(&graph, line_of("Potential energy"), "J");
    Curve *level = graph_add_curve(&graph, line_of("Total"), "J");
    Interval range = {here, total};
    for (int i = 0; i <= points; i++) {
        const double along =
            graph.x_range.low + (graph.x_range.high - graph.x_range.low) * i / points;
        const double energy = potential_at(subject->model, index,
                                           is_upright ? (Vec){ball.position.x, along}
                                                      : (Vec){along, ball.position.y});
        graph_add_point(&well->points, along, energy);
        range = isfinite(energy)
                    ? (Interval){lesser(range.low, energy), greater(range.high, energy)}
                    : range;
    }
    /* Steep sides and poles are cut off, so that the part which the ball can reach is not
     * flattened. */
    const double room = greater(greater(fabs(total), fabs(here)), 1e-3 * (range.high - range.low));
    graph.y_range.low = greater(range.low, total - 20 * room);
    graph.y_range.high = lesser(
        range.high, total + greater(total - graph.y_range.low, (range.high - range.low) / 4));
    graph_add_point(&level->points, graph.x_range.low, total);
    graph_add_point(&level->points, graph.x_range.high, total);
    well->past = well->points.count;
    level->past = level->points.count;
    level->is_dashed = true;
    well->marker = (Vec){is_upright ? ball.position.y : ball.position.x, here};
    graph.footnote =
        line_of("kinetic %s", scales_text(&subject->scales, total - here, 3, "J").text);
    graph_draw(screen, frame, subject->glyphs, &graph);
}
