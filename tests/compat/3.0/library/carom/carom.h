/* libcarom: balls that fly, bounce, slide and come to rest. See libcarom(3). */
#ifndef CAROM_CAROM_H
#define CAROM_CAROM_H

#include <carom/changes.h>
#include <carom/forces.h>
#include <carom/formulas.h>
#include <carom/vec2.h>
#include <carom/world.h>

#endif
