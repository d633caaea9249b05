#include "term/escapes.h"

#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

static TerminalEvent hear_key(uint32_t key, Input *input)
{
    *input = (Input){.key = key};
    return key != 0 && key != UNICODE_INVALID ? EVENT_INPUT : EVENT_NONE;
}

static TerminalEvent hear_sequence(const char *bytes, char final)
{
    if (bytes[1] == '[' && final == 'R')
        return EVENT_CURSOR;
    if (bytes[2] == '?' && final == 'c')
        return EVENT_IDENTITY;
    const bool synchronizes =
        strcmp(bytes, "\033[?2026;1$y") == 0 || strcmp(bytes, "\033[?2026;2$y") == 0;
    return synchronizes ? EVENT_SYNCHRONIZES : EVENT_NONE;
}

static TerminalEvent continue_sequence(EscapeParser *parser, char byte, bool *again)
{
    const bool is_third = parser->count == 3;
    const bool ends_in_rxvt = byte == '$' && parser->bytes[2] != '?';
    const bool is_linux_function_key = is_third && byte == '[';
    if ((byte >= ' ' && byte < '@' && !ends_in_rxvt) || is_linux_function_key)
        return EVENT_NONE;
    parser->count = 0;
    /* It was cut short, or was only Alt-[: no key sends a late letter straight after that. */
    *again = byte < ' ' || (is_third && parser->bytes[1] == '[' && byte >= 'e' && byte <= 'z');
    return *again ? EVENT_NONE : hear_sequence(parser->bytes, byte);
}

/* The reply is like rgb:ffff/8000/0000, with one to four digits for each part. */
static TerminalEvent hear_background(const char *bytes, Input *input)
{
    static const char START[] = "\033]11;rgb:";
    if (strncmp(bytes, START, strlen(START)) != 0)
        return EVENT_NONE;
    *input = (Input){.key = 0};
    bytes += strlen(START);
    for (int part = 0; part < 3; part++) {
        const size_t digits = strspn(bytes, "0123456789abcdefABCDEF");
        if (digits < 1 || digits > 4 || (part < 2 && bytes[digits] != '/'))
            return EVENT_NONE;
        input->key = input->key << 8 |
                     (uint32_t)(255 * strtoul(bytes, NULL, 16) / ((1UL << 4 * digits) - 1) & 0xFF);
        bytes += digits + 1;
    }
    return EVENT_BACKGROUND;
}

/* A reply that starts with a number, and ends in BEL or ST. */
static TerminalEvent continue_string(EscapeParser *parser, char byte, Input *input, bool *again)
{
    *again = parser->count == 3 && (byte < '0' || byte > '9');
    if (!*again && (unsigned char)byte >= ' ')
        return EVENT_NONE;
    parser->count = 0;
    *again |= byte == INPUT_ESCAPE;
    return hear_background(parser->bytes, input);
}

static TerminalEvent continue_character(EscapeParser *parser, char byte, Input *input, bool *again)
{
    const unsigned char lead = (unsigned char)parser->bytes[0];
    *again = parser->count > 1 && (byte & 0xC0) != 0x80;
    if (!*again && parser->count < 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0))
        return EVENT_NONE;
    const char *text = parser->bytes;
    uint32_t key = utf8_next(&text);
    parser->count = 0;
    if (key == '\n')
        key = INPUT_ENTER;
    return hear_key(key == '\b' ? INPUT_BACKSPACE : key, input);
}

TerminalEvent escapes_take(EscapeParser *parser, char byte, Input *input, bool *again)
{
    *again = false;
    if (parser->count + 1 < sizeof parser->bytes)
        parser->bytes[parser->count++] = byte;
    parser->bytes[parser->count] = '\0';
    if (parser->bytes[0] != INPUT_ESCAPE)
        return continue_character(parser, byte, input, again);
    if (parser->count > 2)
        return parser->bytes[1] == ']' ? continue_string(parser, byte, input, again)
                                       : continue_sequence(parser, byte, again);

    const bool was_spent = parser->escape_is_spent;
    parser->escape_is_spent = false;
    if (parser->count == 1 || byte == '[' || ((byte == 'O' || byte == ']') && !was_spent))
        return EVENT_NONE;
    parser->count = 0;
    *again = byte != '\\' || was_spent;
    return hear_key(was_spent || !*again ? 0 : INPUT_ESCAPE, input);
}

bool escapes_hold_key(const EscapeParser *parser)
{
    return parser->count == 1 && parser->bytes[0] == INPUT_ESCAPE && !parser->escape_is_spent;
}

Input escapes_release_key(EscapeParser *parser)
{
    parser->escape_is_spent = true;
    return (Input){.key = INPUT_ESCAPE};
}
