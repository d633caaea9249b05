#include "scene/expressions/parser.h" /* SWEEP */
