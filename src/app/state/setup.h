/* The settings and the services that the app gets from its caller. */
#ifndef APP_STATE_SETUP_H
#define APP_STATE_SETUP_H

#include "base/text.h"
#include "lessons/lessons.h"
#include "render/screen/screen.h"

typedef struct App App;

/* All file access goes through these. On failure they append the reason to `why`. */
typedef struct {
    bool (*read)(const char *path, Buffer *bytes, Buffer *why);
    bool (*exists)(const char *path);
    /* It is atomic: a failure leaves the old file. */
    bool (*save)(const char *path, const Buffer *text, Buffer *why);
} Storage;

/* The pointers must outlast the app. */
typedef struct {
    const Storage *storage; /* NULL in a kiosk */
    const char *source;     /* the scene's file or lesson; NULL if it came from standard input */
    bool source_is_lesson;
    const char *overrides; /* applied again when the file is reloaded */
    size_t history_bytes;
    bool paused;
    bool starts_lesson; /* on its first step, if the scene has steps */
    bool has_mouse, has_clicker;
    bool sends_answers;        /* to the teacher */
    uint64_t first_poll;       /* a number that no earlier class had; 0 if no answers come in */
    bool shares;               /* with watchers */
    bool watches;              /* a teacher */
    size_t most_balls;         /* that an edit may make, or 0 for any number */
    const Lesson *own_lessons; /* of a folder; with any, it opens on the menu */
    size_t own_lesson_count;
} AppSetup;

/* What the terminal offers at present. */
typedef struct {
    int width, height;
    Glyphs glyphs;         /* unless the user has chosen others */
    bool has_unicode;      /* without it, ASCII is the only glyph set */
    const char *link_note; /* for the status line, or NULL */
    bool is_figure;        /* for a handout, with no status line and no hints */
} Display;

/* The row that has the status line, on a screen of this height. */
static inline int app_status_row(int height)
{
    return height >= 6 ? height - 2 : height - 1;
}

#endif
