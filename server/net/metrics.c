#include "server/net/connection.h"
#include "server/room/nodes/cluster.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const int latency_bounds_ms[LATENCY_BUCKETS] = {1, 2, 5, 10, 25, 50, 100, 250, 1000, 5000};

void metrics_note_command(struct metrics *metrics, int64_t duration_ms)
{
    metrics->command_count++;
    metrics->command_total_ms += duration_ms;
    for (int i = 0; i < LATENCY_BUCKETS; i++)
        metrics->commands_within[i] += duration_ms <= latency_bounds_ms[i];
}

static void declare(struct buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static double resident_bytes(void)
{
    char text[128] = "", *after_size;
    FILE *file = fopen("/proc/self/statm", "re");
    if (file && !fgets(text, sizeof text, file))
        text[0] = '\0';
    if (file)
        fclose(file);
    strtod(text, &after_size);
    return strtod(after_size, NULL) * (double)sysconf(_SC_PAGESIZE);
}

static double cpu_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void write_plain(struct server *server, struct buffer *out)
{
    const struct metrics *metrics = &server->metrics;
    struct hall *hall = server->hall;
    struct store_counts store = store_counts(hall->store);
    const struct {
        const char *name, *help;
        double value;
    } rows[] = {
        {"gridhall_connections", "Connections that have sent a request.",
         (double)(server->slot_count - server->vacant_count)},
        {"gridhall_websockets", "Open WebSockets.", (double)server->socket_count},
        {"gridhall_websockets_cut_off_total", "WebSockets dropped as too slow or dead.",
         (double)metrics->sockets_cut_off},
        {"gridhall_messages_received_total", "WebSocket messages received.",
         (double)metrics->messages_received},
        {"gridhall_messages_sent_total", "WebSocket messages sent.",
         (double)metrics->messages_sent},
        {"gridhall_message_bytes_sent_total", "Bytes of the WebSocket messages sent.",
         (double)metrics->bytes_sent},
        {"gridhall_arriving_bytes", "Bytes of unfinished requests and messages.",
         (double)server->arriving_bytes},
        {"gridhall_rooms_loaded", "Rooms in memory.", (double)hall->open_rooms},
        {"gridhall_rooms_damaged", "Rooms found damaged since the start.",
         (double)hall->damaged.count},
        {"gridhall_nodes", "Nodes that are serving, as this one sees it.",
         hall->cluster ? (double)cluster_size(hall->cluster) : 1},
        {"gridhall_bus_messages_sent_total", "NATS messages sent.",
         hall->cluster ? (double)cluster_messages_sent(hall->cluster) : 0},
        {"gridhall_commits_total", "Transactions of the writer.", (double)store.commits},
        {"gridhall_failed_writes_total", "Writes that were undone.", (double)store.failed_writes},
        {"gridhall_store_waiting", "Operations queued for the store.", (double)store.waiting},
        {"gridhall_simulation_waiting", "Jobs queued for the simulation pool.",
         (double)pool_waiting(hall->simulation)},
        {"gridhall_search_waiting", "Jobs queued for the search pool.",
         (double)pool_waiting(hall->search)},
        {"process_cpu_seconds_total", "User and system CPU time.", cpu_seconds()},
        {"process_resident_memory_bytes", "Resident memory.", resident_bytes()},
        {"process_start_time_seconds", "Unix time of the start.", (double)hall->started_ms / 1000},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        declare(out, rows[i].name, strstr(rows[i].name, "_total") ? "counter" : "gauge",
                rows[i].help);
        buffer_printf(out, "%s %.15g\n", rows[i].name, rows[i].value);
    }
}

void metrics_write(struct server *server, struct buffer *out)
{
    static const char responses[] = "gridhall_http_responses_total",
                      latency[] = "gridhall_command_seconds";
    const struct metrics *metrics = &server->metrics;
    write_plain(server, out);
    declare(out, responses, "counter", "HTTP responses by class of status.");
    for (int digit = 2; digit <= 5; digit++)
        buffer_printf(out, "%s{status=\"%dxx\"} %" PRId64 "\n", responses, digit,
                      metrics->responses[digit]);
    declare(out, latency, "histogram", "From a command's arrival to its reply.");
    for (int i = 0; i < LATENCY_BUCKETS; i++)
        buffer_printf(out, "%s_bucket{le=\"%g\"} %" PRId64 "\n", latency,
                      latency_bounds_ms[i] / 1000.0, metrics->commands_within[i]);
    buffer_printf(out, "%s_bucket{le=\"+Inf\"} %" PRId64 "\n", latency, metrics->command_count);
    buffer_printf(out, "%s_sum %.3f\n", latency, (double)metrics->command_total_ms / 1000);
    buffer_printf(out, "%s_count %" PRId64 "\n", latency, metrics->command_count);
}
