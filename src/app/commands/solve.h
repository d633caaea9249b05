#include "app/commands/actions.h" /* SWEEP */
