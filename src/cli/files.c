#include "cli/files.h"

#include "base/text.h"
#include "cli/output.h"
#include "scene/data/scene.h"
#include "scene/statements/read.h"
#include "scene/text/decode.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

bool has_ending(const char *name, const char *ending)
{
    const char *own = strrchr(name, '.');
    return own && strcasecmp(own, ending) == 0;
}

/* Reads on until it has about `most` bytes. Returns 0 or an errno value. */
static int read_bytes(int file, size_t most, Buffer *bytes)
{
    char chunk[1 << 14];
    for (ssize_t count = 1; count != 0 && bytes->length < most;) {
        count = read(file, chunk, most < sizeof chunk ? most : sizeof chunk);
        if (count < 0 && errno != EINTR)
            return errno;
        buffer_add_bytes(bytes, chunk, count > 0 ? (size_t)count : 0);
    }
    return 0;
}

PlainFile files_read_plain(const char *path, int flags, size_t most)
{
    PlainFile plain = {.error = EINVAL};
    struct stat status;
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | flags);
    if (file < 0)
        return (PlainFile){.error = errno};
    if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
        plain.owner = status.st_uid;
        plain.error = read_bytes(file, most, &plain.text);
    }
    close(file);
    return plain;
}

/* Only root may give a file away, and some file systems have no modes, so a failure is no error. */
static void copy_permissions(int old, int file)
{
    struct stat status;
    if (fstat(old, &status) != 0)
        return;
    if (fchown(file, status.st_uid, status.st_gid) != 0)
        (void)!fchown(file, (uid_t)-1, status.st_gid);
    fchmod(file, status.st_mode & 0777);
#ifdef __linux__
    /* Linux keeps an ACL in an attribute, which a new file may also inherit from its folder. */
    static const char NAME[] = "system.posix_acl_access";
    char acl[XATTR_SIZE_MAX];
    const ssize_t size = fgetxattr(old, NAME, acl, sizeof acl);
    if (size > 0)
        fsetxattr(file, NAME, acl, (size_t)size, 0);
    else
        fremovexattr(file, NAME);
#endif
}

/* The text goes to a temporary file beside the target, which replaces it only when it is whole.
 * Returns 0 or an errno value. */
static int replace_file(const char *target, int old, const Buffer *text, Durability durability)
{
    char temporary[PATH_MAX + sizeof ".XXXXXX"];
    snprintf(temporary, sizeof temporary, "%s.XXXXXX", target);
    const int file = mkstemp(temporary);
    if (file < 0)
        return errno;
    copy_permissions(old, file);
    const bool is_written = dprintf(file, "%s", buffer_text(text)) >= 0 &&
                            (durability == SAVE_QUICKLY || fsync(file) == 0);
    if (close(file) == 0 && is_written && rename(temporary, target) == 0)
        return 0;
    const int error = errno;
    unlink(temporary);
    return error;
}

const char *files_save(const char *path, const Buffer *text, Durability durability)
{
    struct stat status;
    char target[PATH_MAX];
    const bool exists = stat(path, &status) == 0;
    const bool is_new = !exists && errno == ENOENT;
    if (exists && !S_ISREG(status.st_mode))
        return "Not an ordinary file";
    /* A new file is made for a moment, to learn where any links lead and what mode it would get. */
    const int old = open(path, O_WRONLY | (is_new ? O_CREAT : 0), 0666);
    if (old < 0)
        return strerror(errno);
    const bool is_found = realpath(path, target) && (!is_new || unlink(target) == 0);
    const int error = is_found ? replace_file(target, old, text, durability) : errno;
    close(old);
    return error != 0 ? strerror(error) : NULL;
}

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

/* Stops early if the start is binary. Returns 0 or an errno value. */
static int read_scene(int file, Buffer *bytes)
{
    enum { FIRST_LOOK = 1 << 16 };
    struct stat status;
    if (fstat(file, &status) == 0 && status.st_size > (off_t)SCENE_MOST_BYTES)
        return EFBIG;
    const int error = read_bytes(file, FIRST_LOOK, bytes);
    if (error != 0 || bytes->length < FIRST_LOOK || decode_looks_binary(bytes))
        return error;
    return read_bytes(file, SCENE_MOST_BYTES + 1, bytes);
}

static void explain_missing(const char *name, Buffer *why)
{
    Spelling spelling = {.typed = name};
    for (size_t i = 0; i < LESSON_COUNT; i++)
        spelling_consider(&spelling, LESSONS[i].name);
    if (strcmp(name, "help") == 0)
        buffer_add(why, "help: no such file or lesson; try 'carom --help'");
    else
        buffer_printf(why,
                      spelling.best ? "%s: no such file or lesson; did you mean the lesson '%s'?"
                                    : "%s: no such file or lesson; 'carom list' names the lessons",
                      name, spelling.best);
}

bool files_read(const char *name, Buffer *bytes, Buffer *why)
{
    const Origin origin = files_origin(name);
    if (origin == ORIGIN_LESSON) {
        buffer_add(bytes, lesson_find(name)->text);
        return true;
    }
    const int file = origin == ORIGIN_INPUT ? STDIN_FILENO : open(name, O_RDONLY);
    const int error = file < 0 ? errno : read_scene(file, bytes);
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

/* A path typed at the prompt has not been through a shell, so a leading ~/ is expanded here. The
 * result lasts until the next call. */
static const char *expand_home(const char *typed)
{
    static Buffer path;
    const char *home = getenv("HOME");
    const bool is_in_home = home && starts_with(typed, "~/");
    buffer_clear(&path);
    buffer_printf(&path, "%s%s", is_in_home ? home : "", typed + is_in_home);
    return path.bytes;
}

static bool file_exists(const char *typed)
{
    return lstat(expand_home(typed), &(struct stat){0}) == 0;
}

static bool save_as_typed(const char *typed, const Buffer *text, Buffer *why)
{
    const char *refusal = files_save(expand_home(typed), text, SAVE_DURABLY);
    buffer_add(why, refusal ? refusal : "");
    return !refusal;
}

static bool read_as_typed(const char *typed, Buffer *bytes, Buffer *why)
{
    return files_read(expand_home(typed), bytes, why);
}

const Storage FILE_STORAGE = {.read = read_as_typed, .exists = file_exists, .save = save_as_typed};

static int is_scene(const struct dirent *entry)
{
    return fnmatch("*.scene", entry->d_name, FNM_PERIOD) == 0;
}

static const char *copy_of(const char *text, size_t length)
{
    return memcpy(xcalloc(length + 1, 1), text, length);
}

static const char *title_in(const char *text)
{
    Cursor cursor = cursor_on(text, NULL, NULL);
    do {
        const Keyword keyword = keyword_read(&cursor);
        cursor_skip_spaces(&cursor);
        if (keyword.type == KEYWORD_SETTING && keyword.setting == SETTING_TITLE)
            return copy_of(cursor.spot.at, strcspn(cursor.spot.at, "\n"));
    } while (cursor_next_line(&cursor));
    return "";
}

static Lesson read_lesson(const char *folder, const char *name, const char *path)
{
    Buffer bytes = {0};
    Buffer text = {0};
    if (!files_read(path, &bytes, &text))
        fail("%s", buffer_text(&text));
    decode_text(&bytes, &text);
    buffer_free(&bytes);
    return (Lesson){folder, copy_of(name, strlen(name) - strlen(".scene")),
                    title_in(buffer_text(&text)), buffer_text(&text), copy_of(path, strlen(path))};
}

Folder folder_read(const char *path)
{
    enum { MOST_SCENES = 1000, MOST_BYTES = 64 << 20 };
    struct dirent **entries = NULL;
    Folder folder = {0};
    struct stat status;
    off_t bytes = 0;
    if (files_origin(path) != ORIGIN_FILE || stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return folder;
    const int count = scandir(path, &entries, is_scene, alphasort);
    if (count < 0)
        fail("%s: %s", path, strerror(errno));
    for (int i = 0; i < count; free(entries[i++])) {
        char file[PATH_MAX];
        snprintf(file, sizeof file, "%s/%s", path, entries[i]->d_name);
        if (stat(file, &status) != 0 || !S_ISREG(status.st_mode))
            continue;
        bytes += status.st_size;
        if (bytes > MOST_BYTES || folder.count == MOST_SCENES)
            fail("%s: this passes the limit of %d scenes or 64 MiB for a folder", path,
                 MOST_SCENES);
        ARRAY_PUSH(folder, read_lesson(path, entries[i]->d_name, file));
    }
    free((void *)entries);
    if (folder.count == 0)
        fail("%s: this directory has no files whose names end in .scene", path);
    return folder;
}
