/* Keys and mouse events, independent of the terminal. */
#ifndef APP_STATE_INPUT_H
#define APP_STATE_INPUT_H

#include <stdint.h>

/* A key is a Unicode character, or one of these. */
enum {
    INPUT_TAB = '\t',
    INPUT_ENTER = '\r',
    INPUT_CONTROL_L = 0x0C,
    INPUT_CONTROL_U = 0x15,
    INPUT_ESCAPE = 0x1B,
    INPUT_BACKSPACE = 0x7F,
    INPUT_UP = 0x200000,
    INPUT_DOWN,
    INPUT_RIGHT,
    INPUT_LEFT,
    INPUT_HOME,
    INPUT_END,
    INPUT_DELETE,
    INPUT_PAGE_UP,
    INPUT_PAGE_DOWN,
    INPUT_BACK_TAB,
    INPUT_F5,
    INPUT_PASTE_START,
    INPUT_PASTE_END,
    INPUT_PRESS, /* the mouse, from here on */
    INPUT_RIGHT_PRESS,
    INPUT_DRAG,
    INPUT_RELEASE,
    INPUT_WHEEL_UP,
    INPUT_WHEEL_DOWN,
};

typedef struct {
    uint32_t key;
    int column, row; /* of the mouse, from 0 */
} Input;

#endif
