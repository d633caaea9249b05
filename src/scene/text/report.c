#include "scene/text/report.h"

#include "base/array.h"
#include "base/unicode.h"

#include <stdio.h>
#include <string.h>

/* Characters of a long line that are shown before the place, and in all. */
enum { SHOWN_BEFORE = 50, SHOWN = 90 };

static void take_excerpt(Finding *finding, Spot spot)
{
    for (const char *text = spot.line_start; text < spot.at; utf8_next(&text))
        finding->column++;
    const char *text = spot.line_start;
    size_t length = 0;
    for (uint32_t column = 1; column + SHOWN_BEFORE < finding->column; column++)
        utf8_next(&text);
    if (text > spot.line_start)
        finding->caret = (int)(length = (size_t)snprintf(finding->excerpt, 4, "..."));
    for (int shown = 0; shown < SHOWN && *text != '\n' && *text != '\0'; shown++) {
        const bool before = text < spot.at;
        const uint32_t raw = utf8_next(&text);
        const uint32_t character = raw == '\t' ? ' ' : unicode_safe(raw);
        length += utf8_encode(character, &finding->excerpt[length]);
        finding->caret += before ? unicode_width(character) : 0;
    }
    if (*text != '\n' && *text != '\0')
        snprintf(&finding->excerpt[length], 4, "...");
}

static bool comes_before(const Finding *a, const Finding *b)
{
    if (a->in_override != b->in_override)
        return b->in_override;
    return a->line != b->line ? a->line < b->line : a->column < b->column;
}

void report_add(Report *report, Spot spot, bool is_warning, const char *format, va_list arguments)
{
    if (!report)
        return;
    report->errors += !is_warning;
    if (report->errors > REPORT_MOST_ERRORS || report->count == COUNT_OF(report->findings))
        return;
    Finding finding = {
        .line = spot.line, .column = 1, .in_override = spot.in_override, .is_warning = is_warning};
    vsnprintf(finding.text, sizeof finding.text, format, arguments);
    if (spot.line_start)
        take_excerpt(&finding, spot);
    size_t place = report->count++;
    for (; place > 0 && comes_before(&finding, &report->findings[place - 1]); place--)
        report->findings[place] = report->findings[place - 1];
    report->findings[place] = finding;
}

bool report_error(Report *report, Spot spot, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add(report, spot, false, format, arguments);
    va_end(arguments);
    return false;
}

void report_warning(Report *report, Spot spot, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_add(report, spot, true, format, arguments);
    va_end(arguments);
}

void report_quote_lines(Report *report, const char *text, const char *overrides)
{
    for (Finding *finding = report->findings; finding < report->findings + report->count;
         finding++) {
        const char *line = finding->line > 0 && !*finding->excerpt
                               ? (finding->in_override ? overrides : text)
                               : NULL;
        for (uint32_t number = 1; number < finding->line && line; number++)
            line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
        if (line)
            take_excerpt(finding, (Spot){.line_start = line, .at = line + strspn(line, " \t")});
    }
}

const Finding *report_headline(const Report *report)
{
    for (size_t i = 0; i < report->count; i++)
        if (!report->findings[i].is_warning)
            return &report->findings[i];
    return report->count > 0 ? &report->findings[0] : NULL;
}

void report_write(const Report *report, const char *file, Buffer *out)
{
    for (size_t i = 0; i < report->count; i++) {
        const Finding *finding = &report->findings[i];
        buffer_add_safe(out, finding->in_override ? "--set" : file);
        if (finding->line > 0)
            buffer_printf(out, ":%u:%u", finding->line, finding->column);
        buffer_add(out, finding->is_warning ? ": warning: " : ": ");
        buffer_add_safe(out, finding->text);
        buffer_add(out, "\n");
        if (finding->excerpt[0])
            buffer_printf(out, "    %s\n    %*s^\n", finding->excerpt, finding->caret, "");
    }
    if (report->errors > REPORT_MOST_ERRORS) {
        buffer_add_safe(out, file);
        buffer_printf(out, ": there are more errors; these are the first %d\n", REPORT_MOST_ERRORS);
    }
}
