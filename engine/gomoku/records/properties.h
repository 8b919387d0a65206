/* What a record says about one position, under SGF's names: C is its comment, LB its labels, and at
 * the start PB is the black player. Names that gridhall does not know are kept all the same. */
#pragma once

#include "engine/base/buffer.h"

#include <stdbool.h>

enum { PROPERTY_NAME_SIZE = 32 };

struct record_property {
    char name[PROPERTY_NAME_SIZE];
    struct buffer values; /* each ends in a NUL */
};

/* Valid when zeroed. A name can recur, where several nodes of an SGF tell of one position. */
struct record_properties {
    struct record_property *items;
    int count;
};

/* Adds a value: as a paragraph of the comment, to the list of marks of its name, to the latest
 * property if it `continues` that one, or else as a new property. Line breaks stay, and any other
 * character that is not printable becomes a space or '?'. */
void properties_add(struct record_properties *list, const char *name, const char *value,
                    bool continues);
/* The first of that name, or NULL. */
const struct record_property *properties_find(const struct record_properties *list,
                                              const char *name);
void properties_free(struct record_properties *list);

/* The value after `value`, the first for NULL, or NULL after the last. */
const char *property_next_value(const struct record_property *property, const char *value);

/* True of labels, marks, lines and arrows. */
bool property_is_markup(const char *name);
