#include "cli/files.h"

#include "base/text.h"
#include "cli/output.h"
#include "scene/data/scene.h"
#include "scene/statements/read.h"
#include "scene/text/decode.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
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

int read_bytes(int file, size_t most, Buffer *bytes)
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

bool write_bytes(int file, const Buffer *text)
{
    for (size_t done = 0; done < text->length;) {
        const ssize_t count = write(file, text->bytes + done, text->length - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

/* With no old file, it gets the mode that a new one should have. Only root may give a file away,
 * and some file systems have no modes, so a failure is no error. */
static void copy_permissions(const char *path, const struct stat *old, int file)
{
    const mode_t mask = umask(0);
    umask(mask);
    if (old && fchown(file, old->st_uid, old->st_gid) != 0)
        (void)!fchown(file, (uid_t)-1, old->st_gid);
    fchmod(file, old ? old->st_mode & 0777 : 0666 & ~mask);
#ifdef __linux__
    /* Linux keeps an ACL in an attribute, which a new file may also inherit from its folder. */
    static const char NAME[] = "system.posix_acl_access";
    char acl[XATTR_SIZE_MAX];
    const ssize_t size = old ? getxattr(path, NAME, acl, sizeof acl) : 0;
    if (size > 0)
        fsetxattr(file, NAME, acl, (size_t)size, 0);
    else if (old)
        fremovexattr(file, NAME);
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
        copy_permissions(path, old, file);
        error =
            write_bytes(file, text) && (durability == SAVE_QUICKLY || fsync(file) == 0) ? 0 : errno;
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

const char *files_save(const char *path, const Buffer *text, Durability durability)
{
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return "it is not an ordinary file";
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return strerror(errno);
    Buffer target = follow_links(path);
    const int error = replace_file(target.bytes, exists ? &status : NULL, text, durability);
    buffer_free(&target);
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

/* Returns 0 or an errno value. */
static int read_scene(int file, Buffer *bytes)
{
    enum { FIRST_LOOK = 1 << 16 };
    struct stat status;
    if (fstat(file, &status) == 0 && status.st_size > (off_t)SCENE_MOST_BYTES)
        return EFBIG;
    const int error = read_bytes(file, FIRST_LOOK, bytes);
    return error != 0 || bytes->length < FIRST_LOOK || decode_looks_binary(bytes)
               ? error
               : read_bytes(file, SCENE_MOST_BYTES + 1, bytes);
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
    const char *refusal = files_save(path.bytes, text, SAVE_DURABLY);
    buffer_add(why, refusal ? refusal : "");
    buffer_free(&path);
    return !refusal;
}

static bool read_as_typed(const char *typed, Buffer *bytes, Buffer *why)
{
    Buffer path = expand_home(typed);
    const bool is_read = files_read(buffer_text(&path), bytes, why);
    buffer_free(&path);
    return is_read;
}

const Storage FILE_STORAGE = {.read = read_as_typed, .exists = file_exists, .save = save_as_typed};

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

static Lesson read_lesson(const char *folder, const char *name, const char *path)
{
    Buffer bytes = {0};
    Buffer text = {0};
    Buffer block = {0};
    if (!files_read(path, &bytes, &text))
        fail("%s", buffer_text(&text));
    decode_text(&bytes, &text);
    const Line title = title_in(buffer_text(&text));
    const Line stem = line_of("%.*s", (int)(strlen(name) - strlen(ENDING)), name);
    const char *const parts[] = {folder, stem.text, title.text, buffer_text(&text), path};
    size_t starts[COUNT_OF(parts)];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        starts[i] = block.length;
        buffer_add_bytes(&block, parts[i], strlen(parts[i]) + 1);
    }
    buffer_free(&bytes);
    buffer_free(&text);
    const char *all = block.bytes;
    return (Lesson){all, all + starts[1], all + starts[2], all + starts[3], all + starts[4]};
}

Folder folder_read(const char *path)
{
    enum { MOST_SCENES = 1000, MOST_BYTES = 64 << 20 };
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, is_scene, alphasort);
    Folder folder = {0};
    off_t bytes = 0;
    if (count < 0)
        fail("%s: %s", path, strerror(errno));
    for (int i = 0; i < count; free(entries[i++])) {
        char file[PATH_MAX];
        struct stat status;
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
        fail("%s: this directory has no files whose names end in %s", path, ENDING);
    return folder;
}

void folder_free(Folder *folder)
{
    for (size_t i = 0; i < folder->count; i++)
        free((void *)folder->items[i].topic);
    ARRAY_FREE(*folder);
}
