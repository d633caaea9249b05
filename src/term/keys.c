#include "term/keys.h"

#include "base/array.h"
#include "base/text.h"
#include "base/unicode.h"

#include <curses.h>

static const char OLD_MOUSE[] = "\033[M"; /* three raw bytes follow */
static const char NEW_MOUSE[] = "\033[<";

/* Terminals often send another form than their description gives. */
static const struct {
    int code;
    uint32_t key;
    const char *forms[4];
} NAMED[] = {
    {KEY_UP, INPUT_UP, {"\033[A", "\033OA"}},
    {KEY_DOWN, INPUT_DOWN, {"\033[B", "\033OB"}},
    {KEY_RIGHT, INPUT_RIGHT, {"\033[C", "\033OC"}},
    {KEY_LEFT, INPUT_LEFT, {"\033[D", "\033OD"}},
    {KEY_SR, INPUT_UP, {NULL}},
    {KEY_SF, INPUT_DOWN, {NULL}},
    {KEY_SRIGHT, INPUT_RIGHT, {NULL}},
    {KEY_SLEFT, INPUT_LEFT, {NULL}},
    {KEY_HOME, INPUT_HOME, {"\033[H", "\033OH", "\033[1~", "\033[7~"}},
    {KEY_END, INPUT_END, {"\033[F", "\033OF", "\033[4~", "\033[8~"}},
    {KEY_DC, INPUT_DELETE, {"\033[3~"}},
    {KEY_PPAGE, INPUT_PAGE_UP, {"\033[5~"}},
    {KEY_NPAGE, INPUT_PAGE_DOWN, {"\033[6~"}},
    {KEY_BTAB, INPUT_BACK_TAB, {"\033[Z"}},
    {KEY_BACKSPACE, INPUT_BACKSPACE, {NULL}},
    {KEY_ENTER, INPUT_ENTER, {NULL}},
    {KEY_F(5), INPUT_F5, {"\033[15~"}},
    {0, INPUT_PASTE_START, {"\033[200~"}},
    {0, INPUT_PASTE_END, {"\033[201~"}},
};

void keys_set_keypad(bool is_on)
{
    keypad(stdscr, is_on);
    /* Some old descriptions leave out arrows that are sent as the VT52's are. */
    for (size_t i = 0, arrows = has_key(KEY_UP) ? 0 : 4; i < arrows; i++)
        define_key((char[]){INPUT_ESCAPE, "ABCD"[i], '\0'}, NAMED[i].code);
}

/* 0 for a sequence that Carom does not use. */
static uint32_t named_key(const char *bytes)
{
    const int code = key_defined(bytes);
    for (size_t i = 0; i < COUNT_OF(NAMED); i++) {
        if (code > 0 && NAMED[i].code == code)
            return NAMED[i].key;
        for (size_t form = 0; code <= 0 && form < COUNT_OF(NAMED[i].forms); form++)
            if (NAMED[i].forms[form] && strcmp(bytes, NAMED[i].forms[form]) == 0)
                return NAMED[i].key;
    }
    return 0;
}

/* The bits of `button` are xterm's. */
static Input read_mouse(Keys *keys, long button, long column, long row, bool is_release)
{
    enum { WHICH = 3, MOTION = 32, WHEEL = 64, EXTRA = 128 };
    static const uint32_t WHEELS[] = {INPUT_WHEEL_UP, INPUT_WHEEL_DOWN, 0, 0}; /* or sideways */
    Input input = {0, (int)(column & 0xFFFF) - 1, (int)(row & 0xFFFF) - 1};
    if (button & (WHEEL | EXTRA)) {
        input.key = button & EXTRA || is_release ? 0 : WHEELS[button & WHICH];
        return input;
    }
    if (is_release || (button & (WHICH | MOTION)) == WHICH)
        input.key = INPUT_RELEASE;
    else if (keys->is_button_down)
        input.key = INPUT_DRAG;
    else if (!(button & MOTION))
        input.key = button & WHICH ? INPUT_RIGHT_PRESS : INPUT_PRESS;
    keys->is_button_down = input.key != INPUT_RELEASE && input.key != 0;
    return input;
}

/* The colour is like ffff/8000/0000, with one to four digits for each part. */
static Input read_background(const char *bytes)
{
    Input input = {REPLY_BACKGROUND, 0, 0};
    for (int part = 0; part < 3; part++) {
        const size_t digits = strspn(bytes, "0123456789abcdefABCDEF");
        if (digits < 1 || digits > 4 || (part < 2 && bytes[digits] != '/'))
            return (Input){.key = 0};
        input.column = input.column << 8 |
                       (int)(255 * strtoul(bytes, NULL, 16) / ((1UL << 4 * digits) - 1) & 0xFF);
        bytes += digits + 1;
    }
    return input;
}

/* The key is 0 for a sequence that Carom does not use. */
static Input read_sequence(Keys *keys)
{
    static const char BACKGROUND[] = "\033]11;rgb:";
    const char *bytes = keys->held;
    const unsigned char *raw = (const unsigned char *)bytes;
    const char last = bytes[keys->count - 1];
    if (starts_with(bytes, OLD_MOUSE) && keys->count == 6)
        return read_mouse(keys, raw[3] - ' ', raw[4] - ' ', raw[5] - ' ', false);
    if (starts_with(bytes, NEW_MOUSE) && (last == 'M' || last == 'm')) {
        long numbers[3];
        char *next = &keys->held[strlen(NEW_MOUSE)];
        for (size_t i = 0; i < COUNT_OF(numbers); i++, next += *next == ';')
            numbers[i] = strtol(next, &next, 10);
        return read_mouse(keys, numbers[0], numbers[1], numbers[2], last == 'm');
    }
    if (starts_with(bytes, BACKGROUND))
        return read_background(bytes + strlen(BACKGROUND));
    if (starts_with(bytes, "\033[") && last == 'R') /* on the top row it is also F3, shifted */
        return (Input){.key = REPLY_CURSOR};
    if (starts_with(bytes, "\033[?") && last == 'c')
        return (Input){.key = REPLY_IDENTITY};
    if (strcmp(bytes, "\033[?2026;1$y") == 0 || strcmp(bytes, "\033[?2026;2$y") == 0)
        return (Input){.key = REPLY_SYNCHRONIZES};
    /* The keypad sends ESC O and its own character plus 64. Descriptions disagree about it. */
    if (starts_with(bytes, "\033O") && (last == 'M' || (last >= 'j' && last <= 'y')))
        return (Input){.key = (uint32_t)last - 64};
    return (Input){.key = named_key(bytes)};
}

static Input read_character(const char *bytes)
{
    const uint32_t named = named_key(bytes);
    const uint32_t key = named != 0 ? named : utf8_next(&bytes);
    if (key == '\n' || key == '\b')
        return (Input){.key = key == '\n' ? INPUT_ENTER : INPUT_BACKSPACE};
    return (Input){.key = key == UNICODE_INVALID ? 0 : key};
}

/* Whether a byte continues the held bytes. If not, they were cut short, or were Esc itself. */
static bool continues(const Keys *keys, char byte)
{
    const char *held = keys->held;
    const bool is_control = (unsigned char)byte < ' ';
    if (held[0] != INPUT_ESCAPE)
        return (byte & 0xC0) == 0x80;
    if (keys->escape_was_given && keys->count == 1)
        return byte == '[';
    if (byte != INPUT_ESCAPE && key_defined(line_of("%s%c", held, byte).text) != 0)
        return true;
    if (keys->count == 1)
        return byte == '[' || byte == 'O' || byte == ']' || byte == '\\';
    if (keys->count == 2 && held[1] == ']') /* a reply starts with a number */
        return byte >= '0' && byte <= '9';
    if (keys->count == 2 && held[1] == '[' && byte >= 'e' && byte <= 'z')
        return false; /* it was only Alt-[, since no key sends a late letter straight after that */
    return !is_control || (byte == '\a' && held[1] == ']');
}

static bool is_whole(const Keys *keys)
{
    const char *held = keys->held;
    const unsigned char lead = (unsigned char)held[0];
    const char last = held[keys->count - 1];
    if (lead != INPUT_ESCAPE)
        return keys->count == 1U + (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    if (starts_with(held, OLD_MOUSE))
        return keys->count == strlen(OLD_MOUSE) + 3;
    if (keys->count == 1 || key_defined(held) < 0) /* which is the start of some key */
        return false;
    if (held[1] == ']')
        return last == '\a';
    if ((held[1] != '[' && held[1] != 'O') || named_key(held) != 0)
        return true;
    /* Parameters go on up to a letter. rxvt also ends in $, and Linux has a second bracket. */
    return keys->count > 2 && strcmp(held, "\033[[") != 0 &&
           (last >= '@' || (last == '$' && held[2] != '?'));
}

/* Passes on whatever is held. */
static void finish(Keys *keys)
{
    Input input = {.key = keys->escape_was_given ? 0 : INPUT_ESCAPE};
    if (keys->held[0] != INPUT_ESCAPE)
        input = read_character(keys->held);
    else if (keys->count > 1)
        input = read_sequence(keys);
    keys->count = 0;
    keys->escape_was_given = false;
    if (input.key != 0)
        keys->listener(keys->context, input);
}

void keys_take(Keys *keys, char byte)
{
    if (keys->count > 0 && !continues(keys, byte))
        finish(keys);
    keys->count -= keys->count + 1 == sizeof keys->held; /* only the end of a long one matters */
    keys->held[keys->count++] = byte;
    keys->held[keys->count] = '\0';
    if (is_whole(keys))
        finish(keys);
}

bool keys_hold_escape(const Keys *keys)
{
    return keys->count == 1 && keys->held[0] == INPUT_ESCAPE && !keys->escape_was_given;
}

void keys_release_escape(Keys *keys)
{
    keys->escape_was_given = true;
    keys->listener(keys->context, (Input){.key = INPUT_ESCAPE});
}
