#include "scene/model/build_formula.h"

#include "scene/data/indices.h"
#include "scene/data/names.h"

typedef struct {
    CaromTerm terms[CAROM_MAX_TERMS];
    size_t count;
} Output;

static void emit(Output *out, CaromOperation operation, size_t ball, double number)
{
    if (out->count < CAROM_MAX_TERMS)
        out->terms[out->count] = (CaromTerm){operation, (uint32_t)ball, number};
    out->count++;
}

static void emit_factor(Output *out, double factor)
{
    emit(out, CAROM_OP_NUMBER, 0, factor);
    emit(out, CAROM_OP_MULTIPLY, 0, 0);
}

static void emit_quantity(Output *out, const Scene *scene, const Term *term)
{
    static const CaromOperation READS[QUANTITIES] = {
        [QUANTITY_T] = CAROM_OP_TIME, [QUANTITY_X] = CAROM_OP_X,
        [QUANTITY_Y] = CAROM_OP_Y,    [QUANTITY_VX] = CAROM_OP_VX,
        [QUANTITY_VY] = CAROM_OP_VY,  [QUANTITY_SPEED] = CAROM_OP_SPEED,
        [QUANTITY_M] = CAROM_OP_MASS, [QUANTITY_CHARGE] = CAROM_OP_CHARGE};
    const bool is_another = term->owner.number > 0 && term->owner.number < A_LATER_BALL.number;
    emit(out, READS[term->quantity],
         is_another ? index_in_world(scene, names_locate(scene, term->owner).first) + 1 : 0, 0);
}

/* The engine's angles are in radians. */
static void emit_term(Output *out, const Scene *scene, const Term *term)
{
    _Static_assert(CAROM_OP_AT_LEAST - CAROM_OP_NEGATE == OP_AT_LEAST - OP_NEGATE,
                   "both lists have the same operations, in the same order");
    const Operation operation = term->operation;
    const bool is_in_degrees = !scene_is_in_radians(scene);
    if (is_in_degrees && operation >= OP_SIN && operation <= OP_TAN)
        emit_factor(out, PI / 180);
    if (operation == OP_NUMBER)
        emit(out, CAROM_OP_NUMBER, 0, term->number);
    else if (operation == OP_QUANTITY)
        emit_quantity(out, scene, term);
    else
        emit(out, (CaromOperation)(operation - OP_NEGATE + (unsigned)CAROM_OP_NEGATE), 0, 0);
    if (is_in_degrees && operation >= OP_ASIN && operation <= OP_ATAN)
        emit_factor(out, 180 / PI);
}

CaromStatus build_formula(const Scene *scene, FormulaId id, CaromWorld *world,
                          CaromFormula *formula)
{
    *formula = 0;
    if (id == 0)
        return CAROM_OK;
    const SceneFormula own = scene->formulas.items[id - 1];
    Output out;
    out.count = 0;
    for (size_t i = own.first; i < own.first + own.count; i++)
        emit_term(&out, scene, &scene->terms.items[i]);
    return out.count > CAROM_MAX_TERMS
               ? CAROM_TOO_MANY
               : carom_world_insert_formula(world, out.terms, out.count, formula);
}

/* The same terms always give the same formula, so inserting them again finds it. */
uint32_t build_faulty_line(const Scene *scene, CaromWorld *world)
{
    CaromFormula faulty = 0;
    carom_world_fault(world, &faulty);
    for (FormulaId id = (FormulaId)scene->formulas.count; id > 0 && faulty != 0; id--) {
        CaromFormula formula = 0;
        if (build_formula(scene, id, world, &formula) == CAROM_OK && formula == faulty)
            return scene->formulas.items[id - 1].line;
    }
    return 0;
}
