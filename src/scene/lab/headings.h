/* What a column's heading says: its name, and its unit. */
#ifndef SCENE_LAB_HEADINGS_H
#define SCENE_LAB_HEADINGS_H

#include "scene/text/units.h"

/* Whether all of the text is a unit, in symbols or in words, and with or without brackets. */
bool heading_is_unit(Span text, Unit *unit);

typedef struct {
    Span group,
        name;      /* before and after a colon, as in "Run 1: Time (s)"; the first may be empty */
    Unit unit;     /* whose text is empty if there is none */
    Span odd_unit; /* a word in brackets that reads as no unit, or nothing */
} Heading;

/* The result points into the text. */
Heading heading_read(const char *text);

typedef enum { FITS_NOT, FITS_A_PART, FITS_IN_ANY_CASE, FITS_WHOLLY } HeadingFit;

/* How well a name that the user has typed fits a heading. */
HeadingFit heading_fit(const char *text, const char *typed);

#endif
