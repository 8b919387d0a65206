/* Another Gomocup engine, in a process of its own. The thread that starts one must outlive it, and
 * SIGPIPE must be ignored. */
#pragma once

#include "engine/base/error.h"
#include "engine/gomoku/board.h"

#include <stdatomic.h>
#include <sys/types.h>

enum { ENGINE_LINE_SIZE = 4096 };

struct engine {
    pid_t pid; /* 0 while it is not running */
    int input, output;
    const atomic_bool *cancelled; /* ends every wait; may be NULL */
    size_t pending_size;
    char pending[ENGINE_LINE_SIZE];
};

/* `command` is a program, which is looked for in PATH, and its arguments up to a NULL. */
bool engine_start(struct engine *engine, char *const *command, const atomic_bool *cancelled,
                  struct error *err);
/* Gives it `patience_ms` to obey END, and then kills it with its children. It need not be running.
 */
void engine_stop(struct engine *engine, int64_t patience_ms);

/* Never blocks: a line for an engine that has long stopped reading is dropped. */
void engine_send(struct engine *engine, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The number that stands for a rule in INFO. */
int engine_rule_bits(enum gomoku_rule rule);

/* Both are false if the engine ends, or has not written the line by `end_us` of monotonic_us(). An
 * answer is "OK", "SWAP", a suggestion, an error or points; other lines are passed over. */
bool engine_read_line(struct engine *engine, int64_t end_us, char line[ENGINE_LINE_SIZE]);
bool engine_read_answer(struct engine *engine, int64_t end_us, char line[ENGINE_LINE_SIZE]);

/* Reads up to `most` points such as "7,7 8,6", and returns their number: 0 if the first is none, or
 * if any lies off the board. */
int engine_parse_points(const char *line, int size, int most, int *points);
