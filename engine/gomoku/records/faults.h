/* Why a record is refused, in parts from which a page can word it in its own language. */
#pragma once

#include "engine/base/error.h"

/* What becomes the facts of an error. All but `cause` may be left out. */
struct record_fault {
    const char *cause;
    int move, line;
    const char *text; /* the piece at fault */
    const char *foul;
};
#define FAULT(...) ((struct record_fault){__VA_ARGS__})
void record_add_facts(struct error *err, struct record_fault fault);

#define record_refuse(err, code, fault, ...)                                                       \
    (error_format(err, ERR_INVALID, code, __VA_ARGS__), record_add_facts(err, fault),              \
     error_failed())
#define record_unreadable(err, ...) record_refuse(err, "bad_record", __VA_ARGS__)
#define record_illegal(err, ...) record_refuse(err, "illegal_record", __VA_ARGS__)
