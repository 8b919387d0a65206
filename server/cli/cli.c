#include "server/cli/cli.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_OPTIONS = 128 };

/* What getopt_long() returns for an argument that is no option, and for the table's first row. */
enum { FOUND_OPERAND = 1, FOUND_FIRST_ROW = 256 };

static bool asks_for_help(const char *argument)
{
    return text_equal(argument, "--help") || text_equal(argument, "-h");
}

__attribute__((format(printf, 2, 3), noreturn)) static void
exit_with_usage(const struct cli_syntax *syntax, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("gridhall: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nusage: gridhall %s\n", syntax->usage);
    exit(EXIT_BAD_USAGE);
}

static void print_help(const struct cli_syntax *syntax)
{
    printf("usage: gridhall %s\n\n", syntax->usage);
    for (const struct cli_option *option = syntax->options; option && option->name; option++) {
        printf("  --%-26s %s", option->name, option->help);
        if (option->text && *option->text && **option->text)
            printf(" (default %s)", *option->text);
        if (option->integer && !option->required && *option->integer >= option->min)
            printf(" (default %" PRId64 ")", *option->integer);
        putchar('\n');
    }
    if (syntax->reads_environment)
        puts("\nEach option also has a variable: GRIDHALL_PORT for --port, and so on.");
}

static void set_option(const struct cli_syntax *syntax, const struct cli_option *option,
                       const char *label, const char *value)
{
    static const char *const switches[] = {"off", "on", "0", "1", "false", "true", NULL};
    if (option->flag) {
        if (text_index(switches, value) < 0)
            exit_with_usage(syntax, "%s must be on or off", label);
        *option->flag = text_index(switches, value) % 2;
    } else if (option->integer) {
        if (!text_to_int64(value, option->integer) || *option->integer < option->min ||
            *option->integer > option->max)
            exit_with_usage(syntax, "%s must be a whole number from %" PRId64 " to %" PRId64, label,
                            option->min, option->max);
    } else if (option->choices && text_index(option->choices, value) < 0) {
        char list[256] = "";
        for (size_t i = 0, used = 0; option->choices[i] && used < sizeof list; i++)
            used += (size_t)snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : "",
                                     option->choices[i]);
        exit_with_usage(syntax, "%s must be one of: %s", label, list);
    } else {
        *option->text = value;
    }
}

static bool set_from_environment(const struct cli_syntax *syntax, const struct cli_option *option)
{
    char variable[64];
    snprintf(variable, sizeof variable, "GRIDHALL_%s", option->name);
    for (char *letter = variable; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    const char *value = getenv(variable);
    if (value && *value)
        set_option(syntax, option, variable, value);
    return value && *value;
}

static void list_for_getopt(const struct cli_option *options, struct option list[MAX_OPTIONS])
{
    list[0] = (struct option){"help", no_argument, NULL, 'h'};
    for (int i = 0; options && options[i].name; i++) {
        assert(i + 2 < MAX_OPTIONS);
        list[i + 1] = (struct option){options[i].name,
                                      options[i].flag ? optional_argument : required_argument, NULL,
                                      FOUND_FIRST_ROW + i};
    }
}

static void take_operand(const struct cli_syntax *syntax, const char *argument, bool *has_operand)
{
    if (!syntax->operand || *has_operand)
        exit_with_usage(syntax, "unexpected argument %s", argument);
    *syntax->operand = argument;
    *has_operand = true;
}

void cli_parse(const struct cli_syntax *syntax, int argc, char **argv)
{
    struct option list[MAX_OPTIONS] = {0};
    list_for_getopt(syntax->options, list);
    bool given[MAX_OPTIONS] = {0}, has_operand = false;
    /* The subcommand's name stands where getopt_long() expects the program's. */
    char **words = argv - 1;
    optind = 0;
    for (int found, at = 1; (found = getopt_long(argc + 1, words, "-:h", list, NULL)) != -1;
         at = optind) {
        char label[64];
        snprintf(label, sizeof label, "%.*s", (int)strcspn(words[at], "="), words[at]);
        if (found == 'h') {
            print_help(syntax);
            exit(0);
        } else if (found == FOUND_OPERAND) {
            take_operand(syntax, optarg, &has_operand);
        } else if (found < FOUND_FIRST_ROW) {
            exit_with_usage(syntax, found == ':' ? "%s needs a value" : "unknown option %s", label);
        } else {
            set_option(syntax, &syntax->options[found - FOUND_FIRST_ROW], label,
                       optarg ? optarg : "on");
            given[found - FOUND_FIRST_ROW] = true;
        }
    }
    if (syntax->rest)
        *syntax->rest = words + optind;
    for (int i = optind; !syntax->rest && i <= argc; i++)
        take_operand(syntax, words[i], &has_operand);
    for (size_t i = 0; syntax->options && syntax->options[i].name; i++) {
        const struct cli_option *option = &syntax->options[i];
        if (!given[i] && !(syntax->reads_environment && set_from_environment(syntax, option)) &&
            option->required)
            exit_with_usage(syntax, "--%s is required", option->name);
    }
    if (syntax->operand && !has_operand && !syntax->operand_is_optional)
        exit_with_usage(syntax, "a file is required");
}

int cli_fail(const struct error *err)
{
    fprintf(stderr, "gridhall: %s\n", err->detail);
    return EXIT_BAD_INPUT;
}

bool cli_read_file(const char *path, size_t max_size, struct buffer *bytes, struct error *err)
{
    FILE *file = text_equal(path, "-") ? stdin : fopen(path, "rb");
    buffer_append(bytes, "", 0);
    char chunk[65536];
    for (size_t size;
         file && bytes->size <= max_size && (size = fread(chunk, 1, sizeof chunk, file));)
        buffer_append(bytes, chunk, size);
    bool ok = (file && !ferror(file)) ||
              error_set(err, ERR_INVALID, "bad_file", "cannot read %s: %s", path, strerror(errno));
    if (file && file != stdin)
        fclose(file);
    return ok &&
           (bytes->size <= max_size || error_set(err, ERR_TOO_LARGE, "too_large",
                                                 "%s is larger than %zu bytes", path, max_size));
}

bool cli_write_file(const char *path, const struct buffer *bytes, struct error *err)
{
    FILE *file = fopen(path, "wb");
    bool ok = file && fwrite(bytes->data, 1, bytes->size, file) == bytes->size;
    if (file && fclose(file) != 0)
        ok = false;
    return ok ||
           error_set(err, ERR_INVALID, "bad_file", "cannot write %s: %s", path, strerror(errno));
}

void cli_print_json(json_t *json)
{
    json_dumpf(json, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(json);
}

int cli_dispatch(const char *prefix, const struct subcommand *table, int argc, char **argv)
{
    for (const struct subcommand *row = table; argc && row->name; row++)
        if (text_equal(row->name, argv[0]))
            return row->run(argc - 1, argv + 1);
    bool helps = argc && (asks_for_help(argv[0]) || text_equal(argv[0], "help"));
    FILE *out = helps ? stdout : stderr;
    if (argc && !helps)
        fprintf(out, "gridhall: unknown command %s\n", argv[0]);
    fprintf(out, "usage: %s COMMAND [--help]\n\n", prefix);
    for (const struct subcommand *row = table; row->name; row++)
        fprintf(out, "  %-12s %s\n", row->name, row->summary);
    return helps ? 0 : EXIT_BAD_USAGE;
}
