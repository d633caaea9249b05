#include "scene/expressions/expression.h" /* SWEEP */
