#include "term/keys.h"

#include "base/array.h"
#include "base/unicode.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A zeroed one is ready. */
typedef struct {
    char bytes[40]; /* of an unfinished sequence or character */
    size_t count;
    bool escape_is_spent; /* it was given out as a key, but may yet turn out to start a sequence */
} EscapeParser;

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

/* Takes one byte. If it sets *again, the byte must be given once more. */
static TerminalEvent escapes_take(EscapeParser *parser, char byte, Input *input, bool *again)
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

/* Whether it holds an Esc that could be a key or the start of a sequence. */
static bool escapes_hold_key(const EscapeParser *parser)
{
    return parser->count == 1 && parser->bytes[0] == INPUT_ESCAPE && !parser->escape_is_spent;
}

/* For when nothing has followed that Esc for long enough. */
static Input escapes_release_key(EscapeParser *parser)
{
    parser->escape_is_spent = true;
    return (Input){.key = INPUT_ESCAPE};
}

enum { KEY_PASTE_START = KEY_MAX + 1000, KEY_PASTE_END, LONGEST_SEQUENCE = 32 };

struct Keys {
    int feed;
    WINDOW *pad; /* reading from one refreshes nothing */
    bool wants_mouse;
    char held[LONGEST_SEQUENCE + 1];
    EscapeParser parser;
    uint32_t held_button; /* or 0 */
};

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
    {KEY_PASTE_START, INPUT_PASTE_START, {"\033[200~"}},
    {KEY_PASTE_END, INPUT_PASTE_END, {"\033[201~"}},
};

Keys *keys_create(int feed, bool wants_mouse)
{
    Keys *keys = xcalloc(1, sizeof *keys);
    WINDOW *pad = newpad(1, 1);
    need_memory(pad != NULL);
    *keys = (Keys){.feed = feed, .pad = pad, .wants_mouse = wants_mouse};
    cbreak();
    noecho();
    nonl();
    meta(pad, TRUE);
    nodelay(pad, TRUE);
    keypad(pad, TRUE);
    set_escdelay(0);
    mouseinterval(0);
    /* Some old descriptions leave out arrows that are sent as the VT52's are. */
    for (size_t i = 0, arrows = has_key(KEY_UP) ? 0 : 4; i < arrows; i++)
        define_key((char[]){INPUT_ESCAPE, "ABCD"[i], '\0'}, NAMED[i].code);
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        for (size_t form = 0; form < COUNT_OF(NAMED[i].forms) && NAMED[i].forms[form]; form++)
            if (key_defined(NAMED[i].forms[form]) == 0)
                define_key(NAMED[i].forms[form], NAMED[i].code);
    /* On the top row, the report of the cursor is also F3 with a modifier. */
    for (char report[] = "\033[1;2R"; report[4] <= '9'; report[4]++)
        define_key(report, 0);
    return keys;
}

void keys_destroy(Keys *keys)
{
    if (keys)
        delwin(keys->pad);
    free(keys);
}

void keys_enter(Keys *keys)
{
    keypad(keys->pad, TRUE);
    if (keys->wants_mouse)
        mousemask(ALL_MOUSE_EVENTS | REPORT_MOUSE_POSITION, NULL);
}

void keys_leave(Keys *keys)
{
    if (keys->wants_mouse)
        mousemask(0, NULL);
    keypad(keys->pad, FALSE);
}

static Input read_mouse(Keys *keys)
{
    MEVENT event = {0};
    uint32_t key = 0;
    if (getmouse(&event) != OK)
        return (Input){.key = 0};
    if (event.bstate & BUTTON4_PRESSED)
        key = INPUT_WHEEL_UP;
#ifdef BUTTON5_PRESSED
    else if (event.bstate & BUTTON5_PRESSED)
        key = INPUT_WHEEL_DOWN;
#endif
    else if (event.bstate & (BUTTON1_RELEASED | BUTTON2_RELEASED | BUTTON3_RELEASED))
        key = INPUT_RELEASE;
    else if (keys->held_button)
        key = INPUT_DRAG;
    else if (event.bstate & (BUTTON1_PRESSED | BUTTON2_PRESSED | BUTTON3_PRESSED))
        key = keys->held_button = event.bstate & BUTTON1_PRESSED ? INPUT_PRESS : INPUT_RIGHT_PRESS;
    keys->held_button = key == INPUT_RELEASE ? 0 : keys->held_button;
    return (Input){key, event.x, event.y};
}

static Input read_named(Keys *keys, int code)
{
    if (code == KEY_MOUSE)
        return read_mouse(keys);
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        if (NAMED[i].code == code)
            return (Input){.key = NAMED[i].key};
    return (Input){.key = 0};
}

static void pass_on(Keys *keys, int code, Listener *listener, void *context)
{
    Input input = {.key = 0};
    if (code < KEY_MIN) {
        for (bool again = true; again;) {
            const TerminalEvent event = escapes_take(&keys->parser, (char)code, &input, &again);
            if (event != EVENT_NONE)
                listener(context, event, input);
        }
        return;
    }
    if (escapes_hold_key(&keys->parser))
        listener(context, EVENT_INPUT, escapes_release_key(&keys->parser));
    keys->parser.count = 0;
    keys->parser.escape_is_spent = false;
    input = read_named(keys, code);
    if (input.key != 0)
        listener(context, EVENT_INPUT, input);
}

/* Curses would take it for the right button. */
static bool is_sideways_wheel(const char *bytes)
{
    static const char *const STARTS[] = {"\033[<66;", "\033[<67;", "\033[Mb", "\033[Mc"};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (strncmp(bytes, STARTS[i], strlen(STARTS[i])) == 0)
            return true;
    return false;
}

/* Curses puts the keypad in application mode, where it sends ESC O and its own character plus 64.
 * Descriptions name those keys in many ways, so they are turned back into characters first. */
static void restore_keypad(char *bytes)
{
    if (strncmp(bytes, "\033O", 2) == 0 &&
        (bytes[2] == 'M' || (bytes[2] >= 'j' && bytes[2] <= 'y'))) {
        bytes[0] = (char)(bytes[2] - 64);
        bytes[1] = '\0';
    }
}

static void release(Keys *keys, Listener *listener, void *context)
{
    restore_keypad(keys->held);
    const bool is_fed =
        !is_sideways_wheel(keys->held) && write(keys->feed, keys->held, strlen(keys->held)) > 0;
    keys->held[0] = '\0';
    for (int code = 0; is_fed && (code = wgetch(keys->pad)) != ERR;)
        pass_on(keys, code, listener, context);
}

static bool is_unfinished(const char *bytes)
{
    static const char OLD_MOUSE[] = "\033[M"; /* three raw bytes follow */
    const size_t length = strlen(bytes);
    if (bytes[0] != INPUT_ESCAPE || length == LONGEST_SEQUENCE)
        return false;
    if (strncmp(bytes, OLD_MOUSE, strlen(OLD_MOUSE)) == 0)
        return length < strlen(OLD_MOUSE) + 3;
    return key_defined(bytes) < 0 || length == 1 ||
           (bytes[1] == '[' && bytes[2 + strspn(bytes + 2, "0123456789;<?")] == '\0');
}

void keys_take(Keys *keys, const char *bytes, size_t count, Listener *listener, void *context)
{
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] == INPUT_ESCAPE)
            release(keys, listener, context);
        const size_t length = strlen(keys->held);
        keys->held[length] = bytes[i];
        keys->held[length + 1] = '\0';
        if (!is_unfinished(keys->held))
            release(keys, listener, context);
    }
}

bool keys_are_waiting(const Keys *keys)
{
    return keys->held[0] != '\0' || escapes_hold_key(&keys->parser);
}

void keys_give_up(Keys *keys, Listener *listener, void *context)
{
    release(keys, listener, context);
    if (escapes_hold_key(&keys->parser))
        listener(context, EVENT_INPUT, escapes_release_key(&keys->parser));
}
