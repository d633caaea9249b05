/* The built-in lessons. Their text is the .scene files of this folder, embedded by embed.c. */
#ifndef LESSONS_LESSONS_H
#define LESSONS_LESSONS_H

#include <stddef.h>

typedef struct {
    const char *topic, *name, *title, *text;
    const char *path; /* NULL if it is built in */
} Lesson;

/* In teaching order. The first is what plays when no scene is named. */
extern const Lesson LESSONS[];
extern const size_t LESSON_COUNT;

/* NULL if there is none of that name. */
const Lesson *lesson_find(const char *name);

#endif
