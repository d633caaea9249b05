#include "cli/folder.h"

#include "cli/files.h"
#include "scene/statements/read.h"
#include "scene/text/decode.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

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

static bool add_lesson(Folder *folder, const char *topic, const char *name, const char *path,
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
    const bool is_added =
        !text.failed && !block.failed &&
        ARRAY_PUSH(folder->lessons, ((Lesson){all, all + starts[1], all + starts[2],
                                              all + starts[3], all + starts[4]}));
    if (!is_added)
        buffer_free(&block);
    buffer_free(&text);
    return is_added;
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
        why->failed |= is_read && !add_lesson(folder, directory, name, path.bytes, &bytes);
    }
    why->failed |= path.failed;
    buffer_free(&path);
    buffer_free(&bytes);
    return is_read && !why->failed;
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
