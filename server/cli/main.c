#include "server/cli/cli.h"

#include <openssl/crypto.h>
#include <sodium.h>
#include <stdio.h>

static int version_main(int argc, char **argv)
{
    cli_parse(&(struct cli_syntax){.usage = "--version"}, argc, argv);
    puts("gridhall " GRIDHALL_VERSION);
    return 0;
}

static const struct subcommand subcommands[] = {
    {"serve", "host worlds, matches and crosswords", serve_main},
    {"backup", "copy the data, even of a running server, to one file", backup_main},
    {"restore", "fill an empty data directory or database from a backup", restore_main},
    {"admin", "print a one-time code that makes a player an admin", admin_main},
    {"life", "run Life patterns", life_main},
    {"gomoku", "run the Gomoku AI", gomoku_main},
    {"crossword", "make Möbius crosswords", crossword_main},
    {"--version", "print the version", version_main},
    {0},
};

int main(int argc, char **argv)
{
    /* libnats frees a list of OpenSSL's as it closes, which OpenSSL would free again at exit. */
    if (sodium_init() < 0 || !OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL))
        return EXIT_BAD_INPUT;
    json_object_seed(0);
    int status = cli_dispatch("gridhall", subcommands, argc - 1, argv + 1);
    if (fflush(stdout) != 0 && !status) {
        perror("gridhall: cannot write the output");
        return EXIT_BAD_INPUT;
    }
    return status;
}
