#include "engine/base/text.h"
#include "server/cli/cli.h"
#include "server/games/games.h"
#include "server/net/server.h"
#include "server/room/nodes/cluster.h"
#include "server/runtime/json_speed.h"
#include "server/webhooks/dispatcher.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { POOL_CAPACITY = 1024 };

struct settings {
    struct server_options server;
    struct store_place place;
    const char *nats, *nats_authority, *rules;
    struct limits limits;
    struct address_ranges webhook_ranges;
    int64_t threads, expiry_days;
    bool is_private;
};

static bool parse_settings(struct settings *settings, int argc, char **argv, struct error *err)
{
    static const char *const on_off[] = {"on", "off", NULL};
    const char *rate_limits = "on", *proxies = "", *webhook_ranges = "";
    int64_t port = 8080;
    *settings = (struct settings){.server.host = "127.0.0.1",
                                  .server.cors_origins = "",
                                  .place.directory = "data",
                                  .expiry_days = 90,
                                  .limits = limits_default(),
                                  .threads = MAX_OF(sysconf(_SC_NPROCESSORS_ONLN), 2L)};
#define LIMIT_OPTION(name, value, least, most, help)                                               \
    {#name, "most " help, .integer = &settings->limits.name, .min = (least), .max = (most)},
    struct cli_option options[] = {
        {"host", "address to listen on; 0.0.0.0 for the whole network", &settings->server.host},
        {"port", "port to listen on; 0 picks a free one", .integer = &port, .max = 65535},
        {"data", "directory of the database", &settings->place.directory},
        {"database", "postgres:// URL of the data that several nodes share, in place of --data",
         &settings->place.url},
        {"nats", "nats:// or tls:// URLs by which those nodes reach each other", &settings->nats},
        {"nats-ca", "PEM file of the authority that signs NATS's certificate",
         &settings->nats_authority},
        {"rules", "folder of Golly's .rule files that worlds may name", &settings->rules},
        {"rate-limits", "off lifts the rates and counts for players and addresses", &rate_limits,
         .choices = on_off},
        {"threads", "workers in each of the two pools", .integer = &settings->threads, .min = 1,
         .max = 256},
        {"private", "admit only people with an invitation", .flag = &settings->is_private},
        {"expiry-days", "delete a guest's room after so many days without a visit; 0 for never",
         .integer = &settings->expiry_days, .max = 36500},
        {"cors-origins", "other sites whose pages may call the API, or *",
         &settings->server.cors_origins},
        {"trusted-proxies", "addresses or ranges whose X-Forwarded-* headers count", &proxies},
        {"webhook-allow", "private or loopback addresses or ranges that webhooks may reach",
         &webhook_ranges},
        {"tls-cert", "PEM file of the certificate chain, to serve HTTPS",
         &settings->server.tls_certificate},
        {"tls-key", "PEM file of its private key", &settings->server.tls_key},
        LIMITS(LIMIT_OPTION){0},
    };
#undef LIMIT_OPTION
    char names[COUNT_OF(options)][40];
    for (size_t i = 0; options[i].name; i++) {
        TEXT_COPY(names[i], options[i].name);
        for (char *underscore; (underscore = strchr(names[i], '_'));)
            *underscore = '-';
        options[i].name = names[i];
    }
    cli_parse(&(struct cli_syntax){"serve [OPTION...]", options, .reads_environment = true}, argc,
              argv);
    settings->server.port = (int)port;
    settings->limits.rates_apply = text_equal(rate_limits, "on");
    if (!settings->server.tls_certificate != !settings->server.tls_key)
        return error_set(err, ERR_INVALID, "bad_usage", "give both --tls-cert and --tls-key");
    if (!settings->place.url != !settings->nats)
        return error_set(err, ERR_INVALID, "bad_usage", "give both --database and --nats");
    return ranges_parse(proxies, "--trusted-proxies", &settings->server.proxies, err) &&
           ranges_parse(webhook_ranges, "--webhook-allow", &settings->webhook_ranges, err);
}

struct admin_count {
    struct store_op op;
    int64_t admins;
};

static bool count_admins(struct store_op *op, struct db *db, struct error *err)
{
    return db_count_admins(db, &((struct admin_count *)op)->admins, err);
}

/* The code itself is never printed here, where it would end up in a log. */
static void explain_admin(struct store *store, struct store_place place)
{
    struct admin_count count = {.op.run = count_admins};
    struct error err;
    if (!store_run_now(store, &count.op, false, &err) || count.admins)
        return;
    printf("There is no admin yet. To become one, run: %s admin ", program_invocation_name);
    if (place.url)
        puts("--database URL");
    else
        printf("--data '%s'\n", place.directory);
}

static void announce(const struct server_options *options, int port)
{
    const char *host = options->host;
    bool everywhere = strspn(host, "0.:") == strlen(host);
    bool is_ipv6 = !everywhere && strchr(host, ':');
    printf("gridhall is serving at %s://%s%s%s:%d/%s\n", options->tls_key ? "https" : "http",
           is_ipv6 ? "[" : "", everywhere ? "127.0.0.1" : host, is_ipv6 ? "]" : "", port,
           everywhere ? " and on this machine's other addresses" : "");
    fflush(stdout);
}

int serve_main(int argc, char **argv)
{
    struct settings settings;
    struct error err;
    if (!parse_settings(&settings, argc, argv, &err) ||
        (settings.rules && !life_use_rule_folder(settings.rules, &err))) {
        cli_fail(&err);
        return EXIT_BAD_USAGE;
    }
    /* A sanitizer must see every block freed. */
#ifndef GRIDHALL_SANITIZED
    json_keep_spare_blocks();
#endif
    struct server *server = server_create();
    struct loop *loop = server_loop(server);
    struct hall hall = {.loop = loop,
                        .games = all_games,
                        .limits = settings.limits,
                        .is_private = settings.is_private,
                        .expiry_days = settings.expiry_days,
                        .pulse.watches_for_stalls = true};
    hall.store = store_open(loop, settings.place, true, &err);
    if (!hall.store) {
        server_destroy(server);
        return cli_fail(&err);
    }
    explain_admin(hall.store, settings.place);
    int threads = (int)settings.threads;
    hall.simulation = pool_create(loop, "simulation", threads, POOL_CAPACITY);
    hall.search = pool_create(loop, "search", threads, POOL_CAPACITY);
    dispatcher_start(&hall, &settings.webhook_ranges);

    bool ok =
        server_listen(server, &settings.server, &hall, &err) &&
        (!settings.nats || cluster_join(&hall, settings.nats, settings.nats_authority, &err)) &&
        hall_start(&hall, &err);
    if (ok) {
        server_await_service(server);
        if (hall.cluster)
            printf("This is node %s.\n", hall.node);
        announce(&settings.server, server_port(server));
        server_run(server);
    } else {
        pool_stop(hall.simulation);
        pool_stop(hall.search);
    }
    dispatcher_stop(&hall);
    server_close_connections(server);
    pool_destroy(hall.simulation);
    pool_destroy(hall.search);
    hall_free(&hall);
    store_close(hall.store);
    server_destroy(server);
    return ok ? 0 : cli_fail(&err);
}
