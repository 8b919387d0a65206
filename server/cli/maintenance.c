/* The subcommands that work on a site's data. */
#include "server/store/maintenance.h"
#include "server/cli/cli.h"

#include <stdio.h>
#include <time.h>

enum { ADMIN_CODE_LIFETIME_MS = 60 * 60 * 1000 };

static struct store_place parse_place(const char *usage, const char **file, int argc, char **argv)
{
    struct store_place place = {"data"};
    const struct cli_option options[] = {
        {"data", "directory of the database", &place.directory},
        {"database", "postgres:// URL of the data that several nodes share, in place of --data",
         &place.url},
        {0},
    };
    cli_parse(&(struct cli_syntax){usage, options, file, .reads_environment = true}, argc, argv);
    return place;
}

int backup_main(int argc, char **argv)
{
    const char *file = NULL;
    struct store_place place =
        parse_place("backup [--data DIR | --database URL] FILE", &file, argc, argv);
    struct error err;
    return store_back_up(place, file, &err) ? 0 : cli_fail(&err);
}

int restore_main(int argc, char **argv)
{
    const char *file = NULL;
    struct store_place place =
        parse_place("restore [--data DIR | --database URL] FILE", &file, argc, argv);
    struct error err;
    return store_restore(place, file, &err) ? 0 : cli_fail(&err);
}

int admin_main(int argc, char **argv)
{
    struct store_place place = parse_place("admin [--data DIR | --database URL]", NULL, argc, argv);
    int64_t now_ms = (int64_t)time(NULL) * 1000;
    struct code code = {.name = "admin",
                        .makes_admin = true,
                        .uses = 1,
                        .expires_ms = now_ms + ADMIN_CODE_LIFETIME_MS};
    struct error err;
    if (!store_create_code(place, &code, now_ms, &err))
        return cli_fail(&err);
    fputs("Enter this code on the site's /account page within an hour. It works once.\n", stderr);
    puts(code.secret);
    return 0;
}
