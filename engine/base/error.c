#include "engine/base/error.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void error_format(struct error *err, enum error_kind kind, const char *code, const char *format,
                  ...)
{
    /* Formatted aside, because the arguments may quote the error being replaced. */
    struct error fresh = {.kind = kind, .code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.detail, sizeof fresh.detail, format, arguments);
    va_end(arguments);
    text_make_printable(fresh.detail);
    if (kind == ERR_UNAVAILABLE || kind == ERR_RATE_LIMITED)
        fresh.retry_after_s = 1;
    *err = fresh;
}

void error_name_field(struct error *err, const char *field)
{
    snprintf(err->field, sizeof err->field, "%s", field);
    text_make_printable(err->field);
}

void error_add_fact(struct error *err, const char *name, const char *value)
{
    for (struct error_fact *fact = err->facts; fact < err->facts + COUNT_OF(err->facts); fact++) {
        if (!fact->name) {
            fact->name = name;
            TEXT_COPY(fact->value, value);
            text_make_printable(fact->value);
            return;
        }
    }
}

void error_add_number(struct error *err, const char *name, int64_t value)
{
    char digits[sizeof err->facts[0].value];
    snprintf(digits, sizeof digits, "%" PRId64, value);
    error_add_fact(err, name, digits);
}
