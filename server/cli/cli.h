/* What the subcommands share: options, input files and exit statuses. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

#include <jansson.h>

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

/* A table of these ends with a row that has no name. Set one of the three targets; what it holds
 * beforehand is the default. */
struct cli_option {
    const char *name; /* without dashes */
    const char *help;
    const char **text;
    int64_t *integer;
    bool *flag; /* takes no value on the command line */
    int64_t min, max;
    const char *const *choices; /* for `text`; NULL-terminated */
    bool required;
};

struct cli_syntax {
    const char *usage; /* what follows "gridhall " */
    const struct cli_option *options;
    const char **operand;   /* the one argument that is no option, or NULL for none */
    bool reads_environment; /* GRIDHALL_NAME stands in for a missing --name */
    bool operand_is_optional;
    char ***rest; /* if set, receives the words after "--", ending in NULL */
};

/* `argv` starts just after the subcommand's name. Exits on --help and on bad usage. */
void cli_parse(const struct cli_syntax *syntax, int argc, char **argv);

/* Prints the cause on standard error and returns EXIT_BAD_INPUT. */
int cli_fail(const struct error *err);

/* "-" is standard input. On success `bytes->data` is never NULL. */
bool cli_read_file(const char *path, size_t max_size, struct buffer *bytes, struct error *err);
bool cli_write_file(const char *path, const struct buffer *bytes, struct error *err);
/* Prints one line, and takes the reference to `json`. */
void cli_print_json(json_t *json);

/* A table of these ends with a row that has no name. */
struct subcommand {
    const char *name;
    const char *summary;
    int (*run)(int argc, char **argv);
};

/* Runs the row that `argv[0]` names. `prefix` is the command line before it. */
int cli_dispatch(const char *prefix, const struct subcommand *table, int argc, char **argv);

int serve_main(int argc, char **argv);
int backup_main(int argc, char **argv);
int restore_main(int argc, char **argv);
int admin_main(int argc, char **argv);
int life_main(int argc, char **argv);
int gomoku_main(int argc, char **argv);
int crossword_main(int argc, char **argv);
