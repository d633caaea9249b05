/* draw and record: the frames of an app as text, as an SVG or as an asciicast. */
#ifndef CLI_FIGURES_H
#define CLI_FIGURES_H

#include "app/app.h"
#include "cli/options.h"
#include "scene/model/model.h"

/* Of the size that the options give. */
Display figure_display(const Options *options, Glyphs glyphs);
/* Appends what the app shows now. */
void figure_write(App *app, const Options *options, Buffer *svg);
/* Writes all of the output file or none, and says why if it is none. */
ExitStatus figure_save(const Buffer *text, const Options *options);

/* Takes the model over. */
ExitStatus still_draw(Model *model, const Options *options);

/* Takes the model over. */
ExitStatus recording_make(Model *model, const Options *options);

#endif
