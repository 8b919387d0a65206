/* Writes CSV that a spreadsheet opens as UTF-8, and in which text stays text. */
#pragma once

#include "engine/base/buffer.h"

#include <stdbool.h>

/* Zero-initialise it. Each function but the last adds one field to the row. */
struct csv {
    struct buffer bytes;
    bool is_in_row;
};

/* Text that does not start with a letter gets an apostrophe before it, or else it could be read as
 * a formula, a number or a date. So do "May 2" and "True", and a formula's sign after a semicolon,
 * at which some locales start a new cell. */
void csv_text(struct csv *csv, const char *text);
void csv_integer(struct csv *csv, int64_t value);
void csv_blank(struct csv *csv);
void csv_end_row(struct csv *csv);
