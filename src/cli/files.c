#include "cli/files.h"

#include "base/spelling.h"
#include "lessons/lessons.h"
#include "scene/data/scene.h"
#include "scene/statements/read.h"
#include "scene/text/decode.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

static bool write_all(int file, const Buffer *text)
{
    for (size_t done = 0; done < text->length;) {
        const ssize_t count = write(file, text->bytes + done, text->length - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static mode_t mode_for_new_file(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Linux keeps a file's ACL in an attribute, which a new file may also inherit from its folder. */
static void copy_acl(const char *path, int file)
{
#ifdef __linux__
    static const char NAME[] = "system.posix_acl_access";
    char acl[XATTR_SIZE_MAX];
    const ssize_t size = getxattr(path, NAME, acl, sizeof acl);
    (void)(size > 0 ? fsetxattr(file, NAME, acl, (size_t)size, 0) : fremovexattr(file, NAME));
#endif
}

/* The text goes to a temporary file beside the target, which replaces it only when it is whole.
 * Returns 0 or an errno value. */
static int replace_file(const char *path, const struct stat *old, const Buffer *text,
                        Durability durability)
{
    Buffer temporary = {0};
    buffer_printf(&temporary, "%s.XXXXXX", path);
    const int file = mkstemp(temporary.bytes);
    int error = file < 0 ? errno : 0;
    if (file >= 0) {
        /* Only root may give a file away, and some file systems have no modes. */
        const int ignored = old && fchown(file, old->st_uid, old->st_gid) != 0
                                ? fchown(file, (uid_t)-1, old->st_gid)
                                : 0;
        (void)ignored;
        (void)fchmod(file, old ? old->st_mode & 0777 : mode_for_new_file());
        if (old)
            copy_acl(path, file);
        error =
            write_all(file, text) && (durability == SAVE_QUICKLY || fsync(file) == 0) ? 0 : errno;
        if (close(file) != 0 && error == 0)
            error = errno;
        if (error == 0 && rename(temporary.bytes, path) != 0)
            error = errno;
        if (error != 0)
            unlink(temporary.bytes);
    }
    buffer_free(&temporary);
    return error;
}

/* Where a path leads, even if nothing is there yet. */
static Buffer follow_links(const char *path)
{
    enum { MOST_LINKS = 40 };
    Buffer place = {0};
    char target[PATH_MAX];
    buffer_add(&place, path);
    for (int i = 0; i < MOST_LINKS; i++) {
        const ssize_t length = readlink(place.bytes, target, sizeof target);
        if (length <= 0)
            break;
        const char *slash = strrchr(place.bytes, '/');
        place.length = slash && target[0] != '/' ? (size_t)(slash + 1 - place.bytes) : 0;
        buffer_add_bytes(&place, target, (size_t)length);
    }
    return place;
}

bool saving_replace(const char *path, const Buffer *text, Durability durability, Buffer *why)
{
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    int error = exists || errno == ENOENT ? 0 : errno;
    if (exists && !S_ISREG(status.st_mode)) {
        buffer_add(why, "it is not an ordinary file");
        return false;
    }
    error = exists && access(path, W_OK) != 0 ? errno : error;
    Buffer target = follow_links(path);
    if (error == 0)
        error = replace_file(target.bytes, exists ? &status : NULL, text, durability);
    buffer_free(&target);
    if (error != 0)
        buffer_add(why, strerror(error));
    return error == 0;
}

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
    const bool exists = lstat(buffer_text(&path), &status) == 0;
    buffer_free(&path);
    return exists;
}

static bool save_as_typed(const char *typed, const Buffer *text, Buffer *why)
{
    Buffer path = expand_home(typed);
    const bool saved = saving_replace(path.bytes, text, SAVE_DURABLY, why);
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

enum { MOST_SCENES = 1000, MOST_BYTES = 64 << 20 };
static const char ENDING[] = ".scene";

bool folder_is_named(const char *name)
{
    struct stat status;
    return files_origin(name) == ORIGIN_FILE && stat(name, &status) == 0 && S_ISDIR(status.st_mode);
}

static int is_scene(const struct dirent *entry)
{
    const char *ending = strrchr(entry->d_name, '.');
    return entry->d_name[0] != '.' && ending && strcmp(ending, ENDING) == 0;
}

static Line title_in(const char *text)
{
    Cursor cursor = cursor_on(text, NULL, NULL);
    do {
        const Keyword keyword = keyword_read(&cursor);
        cursor_skip_spaces(&cursor);
        if (keyword.type == KEYWORD_SETTING && keyword.setting == SETTING_TITLE)
            return line_of("%.*s", (int)strcspn(cursor.spot.at, "\n"), cursor.spot.at);
    } while (cursor_next_line(&cursor));
    return (Line){""};
}

static void add_lesson(Folder *folder, const char *topic, const char *name, const char *path,
                       const Buffer *bytes)
{
    Buffer text = {0};
    Buffer block = {0};
    decode_text(bytes, &text);
    const Line title = title_in(buffer_text(&text));
    const Line stem = line_of("%.*s", (int)(strlen(name) - strlen(ENDING)), name);
    const char *const parts[] = {topic, stem.text, title.text, buffer_text(&text), path};
    size_t starts[COUNT_OF(parts)];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        starts[i] = block.length;
        buffer_add_bytes(&block, parts[i], strlen(parts[i]) + 1);
    }
    const char *all = block.bytes;
    ARRAY_PUSH(folder->lessons,
               ((Lesson){all, all + starts[1], all + starts[2], all + starts[3], all + starts[4]}));
    buffer_free(&text);
}

/* Passes over what is no plain file. `room` is in bytes. */
static bool read_entry(Folder *folder, const char *directory, const char *name, size_t *room,
                       Buffer *why)
{
    Buffer path = {0};
    Buffer bytes = {0};
    struct stat status;
    buffer_printf(&path, "%s/%s", directory, name);
    bool is_read = true;
    if (stat(buffer_text(&path), &status) == 0 && S_ISREG(status.st_mode)) {
        is_read = (size_t)status.st_size <= *room && folder->lessons.count < MOST_SCENES;
        if (!is_read)
            buffer_printf(why, "%s: this passes the limit of %d scenes or 64 MiB for a folder",
                          directory, MOST_SCENES);
        is_read = is_read && files_read(path.bytes, &bytes, why);
        *room -= is_read ? (size_t)status.st_size : 0;
        if (is_read)
            add_lesson(folder, directory, name, path.bytes, &bytes);
    }
    buffer_free(&path);
    buffer_free(&bytes);
    return is_read;
}

bool folder_read(const char *path, Folder *folder, Buffer *why)
{
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_scene, alphasort);
    size_t room = MOST_BYTES;
    bool is_read = count >= 0;
    *folder = (Folder){0};
    if (!is_read)
        buffer_printf(why, "%s: %s", path, strerror(errno));
    for (int i = 0; i < count; i++) {
        is_read = is_read && read_entry(folder, path, entries[i]->d_name, &room, why);
        free(entries[i]);
    }
    free((void *)entries);
    if (is_read && folder->lessons.count == 0)
        buffer_printf(why, "%s: this directory has no files whose names end in %s", path, ENDING);
    return is_read && folder->lessons.count > 0;
}

void folder_free(Folder *folder)
{
    for (size_t i = 0; i < folder->lessons.count; i++)
        free((void *)folder->lessons.items[i].topic);
    ARRAY_FREE(folder->lessons);
}
