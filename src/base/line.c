#include "base/line.h"

#include "base/unicode.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

Line line_of(const char *format, ...)
{
    Line line;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line.text, sizeof line.text, format, arguments);
    va_end(arguments);
    return line;
}

Line line_cut(const char *text, int cells)
{
    return line_of("%.*s", utf8_fit(text, cells), text);
}

Line line_in_cells(const char *text, int cells)
{
    const Line cut = line_cut(text, cells);
    return line_of("%s%*s", cut.text, cells - utf8_width(cut.text), "");
}

Line line_as_sentence(const char *text)
{
    return line_of(!*text || strchr(".?!", text[strlen(text) - 1]) ? "%s" : "%s.", text);
}
