/* The frames of an app, gathered as an SVG or as an asciicast. */
#ifndef CLI_FILM_H
#define CLI_FILM_H

#include "app/app.h"
#include "cli/options.h"
#include "render/svg/svg.h"
#include "term/painter.h"

typedef struct {
    const Options *options;
    Screen screen;
    Figure figure;
    Svg svg;
    Painter *painter; /* for an asciicast, and otherwise NULL */
    Buffer cast;
} Film;

/* For the file that the options name. False, having said why, if it cannot be made. */
bool film_begin(Film *film, const Options *options);

/* Times are in seconds of the recording. */
void film_add_frame(Film *film, App *app, double time);
void film_add_marker(Film *film, const char *label, double time);

size_t film_bytes(const Film *film);

/* Writes all of the file or none. */
ExitStatus film_save(Film *film, double duration);
void film_free(Film *film);

#endif
