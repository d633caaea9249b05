/* A build tool: writes the C table of lessons for the scene files named on its command line.
 * Each file must start with its title. Any other argument is the topic of those after it. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static void write_bytes(const char *bytes, size_t count)
{
    printf("(const char[]){");
    for (size_t i = 0; i < count; i++)
        printf("'\\%o',%s", (unsigned char)bytes[i], bytes[i] == '\n' ? "\n" : "");
    printf("0},\n");
}

static bool write_lesson(const char *topic, const char *path)
{
    static const char TITLE[] = "title ";
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    const size_t length = fread(text, 1, sizeof text - 1, file);
    const bool whole = feof(file) != 0;
    fclose(file);
    text[length] = '\0';
    if (!whole || strncmp(text, TITLE, strlen(TITLE)) != 0)
        return false;

    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *title = text + strlen(TITLE);
    printf("{");
    write_bytes(topic, strlen(topic));
    write_bytes(name, strcspn(name, "."));
    write_bytes(title, strcspn(title, "\n"));
    write_bytes(text, length);
    printf("NULL},\n");
    return true;
}

int main(int count, char **arguments)
{
    printf("#include \"lessons/lessons.h\"\n\nconst Lesson LESSONS[] = {\n");
    const char *topic = "";
    for (int i = 1; i < count; i++) {
        if (!strstr(arguments[i], ".scene")) {
            topic = arguments[i];
        } else if (!write_lesson(topic, arguments[i])) {
            fprintf(stderr, "%s: cannot be read, or does not start with its title\n", arguments[i]);
            return 1;
        }
    }
    printf("};\nconst size_t LESSON_COUNT = sizeof LESSONS / sizeof *LESSONS;\n");
    return fflush(stdout) != 0;
}
