#include "term/keys.h"

#include "base/array.h"

#include <curses.h>
#include <string.h>
#include <unistd.h>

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
    Keys *keys = malloc(sizeof *keys);
    WINDOW *pad = keys ? newpad(1, 1) : NULL;
    if (!pad) {
        free(keys);
        return NULL;
    }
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
