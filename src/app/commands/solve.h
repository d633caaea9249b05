#include "app/commands/commands.h" /* SWEEP */
