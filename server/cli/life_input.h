/* How the `gridhall life` commands read a pattern file. */
#pragma once

#include "engine/life/files.h"
#include "server/cli/cli.h"

/* Each may be NULL but the path. */
struct life_input {
    const char *path, *rule, *rules, *encoding, *member;
};

// clang-format off
#define LIFE_INPUT_OPTIONS(input) \
    {"rule", "replaces the file's rule", &(input).rule}, \
    {"rules", "a folder of Golly's .rule files", &(input).rules}, \
    {"encoding", "of the file, if it is not UTF-8", &(input).encoding}, \
    {"member", "which pattern of a zip archive; by default the first", &(input).member}
// clang-format on

/* Says on standard error what the world leaves out. `notes` is as for life_file_read. */
struct life_world *life_input_read(const struct life_input *input, size_t memory_cap,
                                   struct life_file_notes *notes, struct error *err);

/* Half of the machine's memory, up to 4 GB. */
int64_t life_default_memory_mb(void);
