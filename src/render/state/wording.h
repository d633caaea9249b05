/* How things and times are put into words on the screen. */
#ifndef RENDER_STATE_WORDING_H
#define RENDER_STATE_WORDING_H

#include "base/text.h"
#include "scene/data/scene.h"

/* An object's caption, or else its name; empty if it has neither. */
const char *caption_of(const Scene *scene, Label label);
/* That, or else "ball 3", "block 1", "wall 2" or "peg 1". */
Line name_of(const Scene *scene, CaromKind kind, size_t index);
/* The same for any object, which need not be there. */
Line object_name(const Scene *scene, Reference object);
/* A plus, a minus, or nothing. */
const char *charge_sign(double charge);
/* A ball's name, or else its bare number. */
Line short_name_of(const Scene *scene, size_t ball);

static inline Colour colour_or(Colour colour, Colour usual)
{
    return colour != COLOUR_UNSET ? colour : usual;
}

Colour ball_colour(const SceneBall *ball, size_t index);

/* Like "(3, -4) m/s". */
Line vector_text(Vec vector, int digits, const char *unit);

typedef struct {
    double size; /* in seconds */
    const char *name;
    double least; /* it is used for so many of it, or more */
} TimeUnit;

/* The unit that suits a time: from fs, through s and h, to years. */
TimeUnit time_unit(double time);
/* Up to 1, 2 or 5 times a power of ten, in its own unit. */
double time_round_up(double time);
/* Like "120 ns" or "1.5 h". */
Line time_brief(double time);
/* Like "1.250 s", with as many decimals as it takes to tell frames of this length apart. */
Line time_text(double time, double frame);
/* Like "20 cm" or "500 km". */
Line length_text(double length);
/* The Greek letter for a name such as mu, or else the name itself. */
const char *parameter_text(const char *name);

/* Like "Kinetic energy". */
Line quantity_words(Quantity quantity);

#endif
