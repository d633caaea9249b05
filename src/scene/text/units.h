/* Units, as people type them after a number, and the kinds of thing that they measure. */
#ifndef SCENE_TEXT_UNITS_H
#define SCENE_TEXT_UNITS_H

#include "scene/text/cursor.h"

typedef enum { METRE, KILOGRAM, SECOND, COULOMB, KELVIN, DEGREE, BASE_UNITS } BaseUnit;

/* Twice the power of each base unit, so that a square root has a place too. */
typedef struct {
    int8_t halves[BASE_UNITS];
} Dimension;

typedef struct {
    double factor; /* its size in SI */
    Dimension dimension;
    bool needs_radians;
    char text[24];
} Unit;

/* Steps past a unit if one comes next. With `has_options`, a word before = is none. */
bool unit_read(Cursor *cursor, bool has_options, Unit *unit);

/* Of one of the program's own units, such as "kg m/s". */
Dimension dimension_of(const char *si_unit);

/* a times b to this power. False if that cannot be written in halves. */
bool dimension_combine(Dimension a, Dimension b, double power, Dimension *product);

/* An angle counts as a pure number here. */
bool dimension_equal(Dimension a, Dimension b);

/* Like "m/s". */
Unit dimension_unit(Dimension dimension);
/* Like "a speed". */
Line dimension_name(Dimension dimension);

#endif
