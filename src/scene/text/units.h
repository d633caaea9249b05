/* Units, as people type them after a number, and the kinds of thing that they measure. */
#ifndef SCENE_TEXT_UNITS_H
#define SCENE_TEXT_UNITS_H

#include "scene/text/cursor.h"

/* The last three are pure numbers, which only say how an angle or a rate of turning is counted. */
typedef enum {
    METRE,
    KILOGRAM,
    SECOND,
    COULOMB,
    KELVIN,
    DEGREE,
    RADIAN,
    TURN,
    BASE_UNITS
} BaseUnit;

/* Twice the power of each base unit, so that a square root has a place too. */
typedef struct {
    int8_t halves[BASE_UNITS];
} Dimension;

typedef struct {
    double factor; /* its size in SI, or for an angle in its own base unit */
    Dimension dimension;
    char text[24];
    double offset; /* the value in SI of its zero, which is not 0 only for °C */
} Unit;

/* Steps past a unit if one comes next. With `has_options`, a word before = is none. */
bool unit_read(Cursor *cursor, bool has_options, Unit *unit);
/* The same for t, which is a tonne only where the caller knows that it is no time. */
bool unit_read_tonne(Cursor *cursor, Unit *unit);

/* Like "gram", for a symbol with or without a prefix. NULL if it is no unit. */
const char *unit_name(Span symbol);
/* The symbol that a word was probably meant to be. It is empty if there is none. */
Word unit_nearest(Span word);

/* Of one of the program's own units, such as "kg m/s". */
Dimension dimension_of(const char *si_unit);
/* a times b to this power. False if that cannot be written in halves. */
bool dimension_combine(Dimension a, Dimension b, double power, Dimension *product);
/* An angle counts as a pure number here. */
bool dimension_equal(Dimension a, Dimension b);

static inline bool dimension_is_pure(Dimension dimension)
{
    return dimension_equal(dimension, (Dimension){{0}});
}

static inline bool unit_is_degree(const Unit *unit)
{
    return unit->dimension.halves[DEGREE] == 2 && dimension_is_pure(unit->dimension);
}

/* Like "m/s". */
Unit dimension_unit(Dimension dimension);
/* Like "a speed". */
Line dimension_name(Dimension dimension);

#endif
