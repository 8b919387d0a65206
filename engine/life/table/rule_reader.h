/* What the readers of a .rule file's sections share. */
#pragma once

#include "engine/life/formats/line.h"
#include "engine/life/table/table.h"

struct rule_reader {
    struct life_table *table;
    struct line rest; /* of the file */
    struct line line; /* without its comment */
    int line_number;
    struct error *err;
};

/* Moves to the section's next line that says something. False at its end. */
bool rule_reader_next(struct rule_reader *reader);
/* Sets "bad_rule" for the current line. */
void rule_reader_complain(struct rule_reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
#define rule_reader_fail(reader, ...) (rule_reader_complain(reader, __VA_ARGS__), error_failed())
/* Takes the rest of a line as the table's number of states. */
bool rule_reader_take_states(struct rule_reader *reader, struct line line);

/* Each starts on the line that opens its section. */
bool read_transitions(struct rule_reader *reader);
bool read_tree(struct rule_reader *reader);
