/* The app touches no file itself. Whoever runs it lends it these, or none for a kiosk. */
#ifndef APP_STATE_STORAGE_H
#define APP_STATE_STORAGE_H

#include "base/buffer.h"

/* On failure, `why` says why. */
typedef struct {
    bool (*read)(const char *path, Buffer *bytes, Buffer *why);
    bool (*exists)(const char *path);
    /* All of the text or none: a failure leaves what was there. */
    bool (*save)(const char *path, const Buffer *text, Buffer *why);
} Storage;

#endif
