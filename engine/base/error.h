/* A failure as its cause will be told to a person. Holds no allocation, so copy it freely. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The values are the HTTP statuses that they become. */
enum error_kind {
    ERR_MALFORMED = 400,
    ERR_UNAUTHENTICATED = 401,
    ERR_FORBIDDEN = 403,
    ERR_NOT_FOUND = 404,
    ERR_METHOD = 405,
    ERR_CONFLICT = 409,
    ERR_GONE = 410,
    ERR_TOO_LARGE = 413,
    ERR_UNSUPPORTED_CODING = 415,
    ERR_INVALID = 422,
    ERR_UPGRADE_REQUIRED = 426,
    ERR_RATE_LIMITED = 429,
    ERR_INTERNAL = 500,
    ERR_NOT_IMPLEMENTED = 501,
    ERR_UNAVAILABLE = 503,
};

/* A part of the detail under a name of static lifetime, so that a client can word it anew. The one
 * named "cause" tells apart the faults that share a code. */
struct error_fact {
    const char *name;
    char value[24];
};

struct error {
    enum error_kind kind;
    const char *code; /* a stable name with static lifetime */
    char field[64];   /* the input at fault, or empty */
    char detail[320]; /* says what to change; always valid UTF-8 without control characters */
    int retry_after_s;
    struct error_fact facts[5]; /* the first without a name ends them */
};

void error_format(struct error *err, enum error_kind kind, const char *code, const char *format,
                  ...) __attribute__((format(printf, 4, 5)));

/* Names the input at fault in an error that is already set. */
void error_name_field(struct error *err, const char *field);

/* Adds to an error that is already set. A long value is cut. */
void error_add_fact(struct error *err, const char *name, const char *value);
void error_add_number(struct error *err, const char *name, int64_t value);

static inline bool error_failed(void)
{
    return false;
}

/* These fill `err` and are false, so that a function can `return error_set(...)`. They are macros
 * so that static analysis sees the result. */
#define error_set(err, ...) (error_format(err, __VA_ARGS__), error_failed())
#define error_blame(err, field) (error_name_field(err, field), error_failed())
#define error_field(err, field, ...)                                                               \
    (error_format(err, ERR_INVALID, "invalid_field", __VA_ARGS__), error_blame(err, field))
#define error_cause(err, cause) (error_add_fact(err, "cause", cause), error_failed())
#define error_number(err, name, value) (error_add_number(err, name, value), error_failed())
