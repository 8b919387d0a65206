/* Files and failure, for the trainer and the benchmarks of the AI, which exit on any fault. */
#pragma once

#include "server/cli/cli.h"

/* Prints the cause on standard error and exits. */
_Noreturn void program_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The file's bytes, which the caller frees. Exits if they cannot be read. */
struct buffer program_read(const char *path);
/* The same for text, less a byte order mark. */
struct buffer program_read_text(const char *path);
/* Exits unless the file holds just `size` bytes. */
void program_read_exactly(const char *path, void *bytes, size_t size);
/* Replaces the file in one step, so that another process never reads half of it. */
void program_write(const char *path, const void *bytes, size_t size);

/* The processor time that this process has used. */
double program_cpu_seconds(void);
