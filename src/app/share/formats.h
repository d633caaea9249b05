#include "app/share/share.h" /* SWEEP */
