#include "cli/files.h"

#include "base/spelling.h"
#include "cli/saving.h"
#include "lessons/lessons.h"
#include "scene/data/scene.h"
#include "scene/text/decode.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

Origin files_origin(const char *name)
{
    struct stat status;
    if (strcmp(name, "-") == 0)
        return ORIGIN_INPUT;
    const bool is_file = stat(name, &status) == 0 && !S_ISDIR(status.st_mode);
    return !is_file && lesson_find(name) ? ORIGIN_LESSON : ORIGIN_FILE;
}

const char *files_shown_name(const char *name)
{
    return files_origin(name) == ORIGIN_INPUT ? "<stdin>" : name;
}

/* Returns 0 or an errno value. */
static int read_all(int file, Buffer *bytes)
{
    char chunk[CHUNK];
    while (bytes->length <= SCENE_MOST_BYTES) {
        const ssize_t count = read(file, chunk, sizeof chunk);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return errno;
        const bool is_early = bytes->length < CHUNK;
        buffer_add_bytes(bytes, chunk, count > 0 ? (size_t)count : 0);
        if (bytes->failed)
            return ENOMEM;
        if (is_early && bytes->length >= CHUNK && decode_looks_binary(bytes))
            break;
    }
    return 0;
}

static void explain_missing(const char *name, Buffer *why)
{
    Spelling spelling = {.typed = name};
    for (size_t i = 0; i < LESSON_COUNT; i++)
        spelling_consider(&spelling, LESSONS[i].name);
    buffer_printf(why, "%s: no such file or lesson; ", name);
    if (strcmp(name, "help") == 0)
        buffer_add(why, "try 'carom --help'");
    else if (spelling.best)
        buffer_printf(why, "did you mean the lesson '%s'?", spelling.best);
    else
        buffer_add(why, "'carom list' names the lessons");
}

bool files_read(const char *name, Buffer *bytes, Buffer *why)
{
    const Origin origin = files_origin(name);
    if (origin == ORIGIN_LESSON) {
        buffer_add(bytes, lesson_find(name)->text);
        return true;
    }
    const int file = origin == ORIGIN_INPUT ? STDIN_FILENO : open(name, O_RDONLY);
    int error = file < 0 ? errno : 0;
    struct stat status;
    if (error == 0 && fstat(file, &status) == 0 && status.st_size > (off_t)SCENE_MOST_BYTES)
        error = EFBIG;
    if (error == 0)
        error = read_all(file, bytes);
    if (origin == ORIGIN_FILE && file >= 0)
        close(file);

    if (error == ENOENT)
        explain_missing(name, why);
    else if (error == EISDIR)
        buffer_printf(why, "%s: this is a directory; name a scene file", name);
    else if (error == EFBIG)
        buffer_printf(why, "%s: this is past the limit of 256 MiB for a scene", name);
    else if (error != 0)
        buffer_printf(why, "%s: %s", name, strerror(error));
    return error == 0;
}

/* A path typed at the prompt has met no shell, so a leading ~/ is still to be expanded. */
static Buffer expand_home(const char *typed)
{
    const char *home = getenv("HOME");
    const bool is_in_home = home && strncmp(typed, "~/", 2) == 0;
    Buffer path = {0};
    buffer_printf(&path, "%s%s", is_in_home ? home : "", typed + is_in_home);
    return path;
}

static bool file_exists(const char *typed)
{
    Buffer path = expand_home(typed);
    struct stat status;
    const bool exists = path.failed || lstat(buffer_text(&path), &status) == 0;
    buffer_free(&path);
    return exists;
}

static bool save_as_typed(const char *typed, const Buffer *text, Buffer *why)
{
    Buffer path = expand_home(typed);
    if (path.failed)
        buffer_add(why, strerror(ENOMEM));
    const bool saved = !path.failed && saving_replace(path.bytes, text, SAVE_DURABLY, why);
    buffer_free(&path);
    return saved;
}

static bool read_as_typed(const char *typed, Buffer *bytes, Buffer *why)
{
    Buffer path = expand_home(typed);
    const bool is_read = files_read(buffer_text(&path), bytes, why);
    buffer_free(&path);
    return is_read;
}

const Storage FILE_STORAGE = {.read = read_as_typed, .exists = file_exists, .save = save_as_typed};
