/* Replaces a file with all of a text, or leaves it as it was. */
#ifndef CLI_SAVING_H
#define CLI_SAVING_H

#include "base/buffer.h"

/* Only the first waits for the disk, and so outlasts a power cut. */
typedef enum { SAVE_DURABLY, SAVE_QUICKLY } Durability;

/* It keeps the file's owner, mode and ACL, and any symbolic link to it. On failure `why` says why.
 */
bool saving_replace(const char *path, const Buffer *text, Durability durability, Buffer *why);

#endif
