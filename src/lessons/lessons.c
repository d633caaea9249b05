#include "lessons/lessons.h"

#include <string.h>

const Lesson *lesson_find(const char *name)
{
    for (size_t i = 0; i < LESSON_COUNT; i++)
        if (strcmp(LESSONS[i].name, name) == 0)
            return &LESSONS[i];
    return NULL;
}
