/* Drives the app with no terminal. It keeps one app at a time, with one file in memory. */
#ifndef SUPPORT_DRIVER_H
#define SUPPORT_DRIVER_H

#include "app/app.h"
#include "app/state/layout.h"

typedef struct {
    App *app;
    Screen screen;
    Buffer text;
    int width, height;
    Glyphs glyphs;
    bool has_colour;
    Buffer file; /* "it.scene", which the app was opened from; empty if it does not exist */
    bool disk_is_full;
} Driver;

extern Driver driver;

/* Paused, at 80x24 in ASCII. False if the scene has errors or memory runs out. */
bool driver_open(const char *scene, size_t history_bytes);
void driver_close(void);

/* Presses each key and lets the app finish what it starts. */
void press(const char *keys);
void press_key(uint32_t key);
/* Lets so much real time go by, at 30 frames a second. */
void let_play(double seconds);

/* The screen as text. */
const char *look(void);

/* Presses a random key or mouse button, or resizes, or lets time pass; then draws. */
void fidget(uint64_t random_bits);

#endif
