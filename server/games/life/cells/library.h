/* Classic patterns, most of Conway's Life, with the facts that make each what its name says. */
#pragma once

#include <jansson.h>

enum classic_kind {
    CLASSIC_STILL,
    CLASSIC_OSCILLATOR,
    CLASSIC_SPACESHIP,  /* moves `distance` cells in a period */
    CLASSIC_GUN,        /* adds one glider in a period */
    CLASSIC_METHUSELAH, /* settles into ash and gliders at generation `period` */
    CLASSIC_GROWTH,     /* in the end gains `distance` cells in every period */
    CLASSIC_MACHINE,    /* repeats in place, once it has started up */
};

struct classic {
    const char *id, *name, *chinese_name; /* a NULL id ends the table */
    enum classic_kind kind;
    int period, distance;
    const char *rle;
    const char *rule; /* NULL for Life */
};

extern const struct classic library[];

/* NULL if there is none. */
const struct classic *library_find(const char *id);
/* The pattern as a file that names its rule. Free it. */
char *library_file(const struct classic *classic);
json_t *library_to_json(void);
