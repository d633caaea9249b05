#include "term/keys.h"

#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

enum { MOUSE_MOTION = 32, MOUSE_WHEEL = 64, OLD_MOUSE_OFFSET = 32, OLD_MOUSE_LENGTH = 6 };

static Heard hear_key(uint32_t key, Input *input)
{
    *input = (Input){.key = key};
    return key != 0 && key != UNICODE_INVALID ? HEARD_INPUT : HEARD_NOTHING;
}

/* The terminal counts columns and rows from 1. */
static Heard hear_mouse(const long numbers[3], bool released, Input *input)
{
    const long code = numbers[0];
    uint32_t key = code % 4 == 0 ? INPUT_PRESS : INPUT_RIGHT_PRESS;
    if (code & MOUSE_WHEEL)
        key = code % 2 == 0 ? INPUT_WHEEL_UP : INPUT_WHEEL_DOWN;
    else if (released || code % 4 == 3)
        key = INPUT_RELEASE;
    else if (code & MOUSE_MOTION)
        key = INPUT_DRAG;
    *input = (Input){key, (int)(numbers[1] % 10000) - 1, (int)(numbers[2] % 10000) - 1};
    return HEARD_INPUT;
}

static Heard hear_sequence(const char *bytes, char final, Input *input)
{
    static const char LETTERS[] = "ABCDHFZ";
    static const uint32_t BY_LETTER[] = {INPUT_UP,   INPUT_DOWN, INPUT_RIGHT,   INPUT_LEFT,
                                         INPUT_HOME, INPUT_END,  INPUT_BACK_TAB};
    static const uint32_t BY_NUMBER[] = {
        0,          INPUT_HOME, 0, INPUT_DELETE, INPUT_END, INPUT_PAGE_UP, INPUT_PAGE_DOWN,
        INPUT_HOME, INPUT_END};
    long numbers[3] = {0, 0, 0};
    const char *text = bytes + 2;
    for (size_t i = 0; i < 3 && *text; i++) {
        char *end = NULL;
        numbers[i] = strtol(text + strcspn(text, "0123456789"), &end, 10);
        text = end;
    }
    if (bytes[2] == '<')
        return hear_mouse(numbers, final == 'm', input);
    if (final == 'R' && bytes[1] == '[')
        return HEARD_REPLY;
    if (final == '~' && numbers[0] <= 8)
        return hear_key(BY_NUMBER[numbers[0]], input);
    const char *letter = bytes[2] == '[' ? NULL : strchr(LETTERS, final);
    return hear_key(letter ? BY_LETTER[letter - LETTERS] : 0, input);
}

static Heard continue_sequence(KeyReader *reader, char byte, Input *input, bool *again)
{
    const unsigned char *bytes = (const unsigned char *)reader->bytes;
    if (bytes[1] == '[' && bytes[2] == 'M') { /* the old mouse report: three raw bytes follow */
        if (reader->count < OLD_MOUSE_LENGTH)
            return HEARD_NOTHING;
        reader->count = 0;
        const long numbers[3] = {bytes[3] - OLD_MOUSE_OFFSET, bytes[4] - OLD_MOUSE_OFFSET,
                                 bytes[5] - OLD_MOUSE_OFFSET};
        return hear_mouse(numbers, false, input);
    }
    const bool linux_function_key = reader->count == 3 && byte == '[';
    if ((byte >= ' ' && byte < '@') || linux_function_key)
        return HEARD_NOTHING;
    reader->count = 0;
    *again = byte < '@'; /* the sequence was cut short */
    return *again ? HEARD_NOTHING : hear_sequence(reader->bytes, byte, input);
}

static Heard continue_character(KeyReader *reader, char byte, Input *input, bool *again)
{
    const unsigned char lead = (unsigned char)reader->bytes[0];
    *again = reader->count > 1 && (byte & 0xC0) != 0x80;
    if (!*again && reader->count < 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0))
        return HEARD_NOTHING;
    const char *text = reader->bytes;
    uint32_t key = utf8_next(&text);
    reader->count = 0;
    if (key == '\n')
        key = INPUT_ENTER;
    return hear_key(key == '\b' ? INPUT_BACKSPACE : key, input);
}

Heard keys_take(KeyReader *reader, char byte, Input *input, bool *again)
{
    *again = false;
    if (reader->count + 1 < sizeof reader->bytes)
        reader->bytes[reader->count++] = byte;
    reader->bytes[reader->count] = '\0';
    if (reader->bytes[0] != INPUT_ESCAPE)
        return continue_character(reader, byte, input, again);
    if (reader->count > 2)
        return continue_sequence(reader, byte, input, again);

    const bool was_spent = reader->escape_is_spent;
    reader->escape_is_spent = false;
    if (reader->count == 1 || byte == '[' || (byte == 'O' && !was_spent))
        return HEARD_NOTHING;
    reader->count = 0;
    *again = true;
    return hear_key(was_spent ? 0 : INPUT_ESCAPE, input);
}

bool keys_holds_escape(const KeyReader *reader)
{
    return reader->count == 1 && reader->bytes[0] == INPUT_ESCAPE && !reader->escape_is_spent;
}

Input keys_release_escape(KeyReader *reader)
{
    reader->escape_is_spent = true;
    return (Input){.key = INPUT_ESCAPE};
}
