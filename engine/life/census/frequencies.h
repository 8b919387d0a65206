/* How common each object is in the ash of Conway's Life. */
#pragma once

#include <stdint.h>

/* One object in so many is this one. 0 if it is rarer than frequency_limit(). */
double frequency_one_in(const char *apgcode);
double frequency_limit(void);
