#include "cli/saving.h"

#include <errno.h>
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
    if (temporary.failed)
        return ENOMEM;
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
    for (int i = 0; i < MOST_LINKS && !place.failed; i++) {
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
        error = target.failed
                    ? ENOMEM
                    : replace_file(target.bytes, exists ? &status : NULL, text, durability);
    buffer_free(&target);
    if (error != 0)
        buffer_add(why, strerror(error));
    return error == 0;
}
