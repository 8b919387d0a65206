/* Declares what a JSON object may hold, checks it, and reads it afterwards. */
#pragma once

#include "engine/base/error.h"
#include "server/runtime/limits.h"

#include <jansson.h>
#include <stdint.h>

enum field_type {
    FIELD_BOOLEAN,
    FIELD_INTEGER, /* a number or a decimal string, from `min` to `max` */
    FIELD_NUMBER,  /* may have a fraction; from `min` to `max` */
    FIELD_LINE,    /* one printable line of `min` to `max` characters */
    FIELD_TEXT,    /* any string; at most `max` bytes unless that is 0 */
    FIELD_CHOICE,  /* one of `choices` */
    FIELD_ARRAY,   /* `min` to `max` items; objects of `members` if that is set */
    FIELD_OBJECT,  /* of `members` if that is set */
    FIELD_ANY,     /* the command checks it itself */
};

/* A table of these ends with a row that has no name. An optional field may be null.
 * The tables for clients' requests are made from docs/api: see generated/api_fields.h. */
struct field {
    const char *name;
    enum field_type type;
    int64_t min, max;
    bool required;
    const char *const *choices; /* NULL-terminated */
    const struct field *members;
};

/* Refuses unknown names, missing fields, wrong types and values out of range, naming the field.
 * Names in `also_known` are checked likewise. Either table may be NULL. */
bool fields_check(const json_t *object, const struct field *fields, const struct field *also_known,
                  struct error *err);

/* Parses a request's text, which must be one object, within the limits on depth and values. */
json_t *fields_parse(const char *text, size_t size, const struct limits *limits, struct error *err);

/* Reads a whole number written as a number or as a decimal string. */
bool json_to_int64(const json_t *value, int64_t *result);
/* A decimal string, for counts that can pass 2^53. */
json_t *json_decimal(int64_t value);

/* These give `fallback` when the field is absent or null. */
bool field_boolean(const json_t *object, const char *name, bool fallback);
int64_t field_integer(const json_t *object, const char *name, int64_t fallback);
double field_number(const json_t *object, const char *name, double fallback);
const char *field_text(const json_t *object, const char *name, const char *fallback);
int field_choice(const json_t *object, const char *name, const char *const *choices, int fallback);
bool field_is_given(const json_t *object, const char *name);
