/* Every configurable limit. Each row becomes a field of `struct limits`, a flag of `gridhall serve`
 * and a GRIDHALL_* variable. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* X(name, default, least, most, help) */
#define LIMITS(X)                                                                                  \
    X(max_body_kb, 16384, 1, 1 << 20, "size of a request body")                                    \
    X(max_message_kb, 1024, 1, 1 << 20, "size of a WebSocket message")                             \
    X(max_bodies_mb, 256, 1, 1 << 20, "memory for all the request bodies that are arriving")       \
    X(max_json_values, 500000, 100, 1 << 30, "values in one request or message")                   \
    X(max_nesting, 16, 4, 512, "depth of JSON")                                                    \
    X(max_outbox_kb, 4096, 64, 1 << 20, "bytes queued for a socket before it is cut off")          \
    X(max_connections, 30000, 8, 1 << 22, "open connections")                                      \
    X(max_address_sockets, 500, 1, 1 << 22, "WebSockets from one address")                         \
    X(max_socket_rooms, 1000, 1, 1 << 20, "rooms that one socket follows")                         \
    X(max_caller_jobs, 64, 1, 1 << 20, "computations that wait for one caller")                    \
    X(max_loaded_rooms, 20000, 1, 1 << 24, "rooms in memory")                                      \
    X(room_log_mb, 16, 1, 1 << 20, "disk space for the events of a match or crossword")            \
    X(player_storage_mb, 2048, 1, 1 << 30, "disk space for all the rooms of one player")           \
    X(world_memory_mb, 256, 1, 1 << 20, "memory for the cells of one world")                       \
    X(all_worlds_memory_mb, 1024, 1, 1 << 24, "memory for all worlds together")                    \
    X(world_history_mb, 32, 1, 1 << 20, "disk space for the past of one world")                    \
    X(unwatched_cpu_percent, 50, 1, 25600, "share of a core for all unwatched worlds")             \
    X(step_ms, 3000, 1, 600000, "computing for one step or evolution of a world")                  \
    X(replay_ms, 5000, 1, 600000, "computing for one look into a world's past")                    \
    X(jump_s, 600, 1, 1 << 20, "computing for one jump of a world")                                \
    X(picture_ms, 10000, 1, 600000, "computing for one PNG or GIF")                                \
    X(guests_per_minute, 120, 1, 1 << 24, "new guests from one address")                           \
    X(passwords_per_minute, 120, 1, 1 << 24, "passwords and codes tried from one address")         \
    X(guesses_per_minute, 6, 1, 1 << 24, "passwords tried for one account")                        \
    X(rooms_per_minute, 30, 1, 1 << 24, "new rooms by one player")                                 \
    X(commands_per_minute, 1800, 1, 1 << 24, "commands by one player")                             \
    X(chats_per_minute, 30, 1, 1 << 24, "chat lines by one player")                                \
    X(challenges_per_minute, 4, 1, 1 << 24, "challenges by one player to another")                 \
    X(managed_per_minute, 600, 1, 1 << 24, "calls for managed players and links by one account")   \
    X(jobs_per_minute, 240, 1, 1 << 24, "analyses and other computations by one caller")           \
    X(edited_cells_per_minute, 20000, 1, 1 << 30, "cells that a visitor changes in public worlds") \
    X(requests_per_minute, 60000, 1, 1 << 30, "requests and messages from one address")

struct limits {
    bool rates_apply; /* false lifts the rates and counts for players and addresses */
#define LIMIT_FIELD(name, ...) int64_t name;
    LIMITS(LIMIT_FIELD)
#undef LIMIT_FIELD
};

static inline struct limits limits_default(void)
{
#define LIMIT_DEFAULT(name, value, ...) .name = (value),
    return (struct limits){.rates_apply = true, LIMITS(LIMIT_DEFAULT)};
#undef LIMIT_DEFAULT
}
