/* The log of each room. Rooms are named here by their `number`, which never leaves the server. */
#pragma once

#include "server/runtime/message.h"
#include "server/store/players.h"

struct event {
    int64_t seq;
    int64_t at_ms;
    char type[32];
    char actor[ID_SIZE]; /* empty for the server itself */
    json_t *data;        /* an object that every watcher sees; NULL makes the event hidden */
    json_t *secret;      /* never leaves the server; may be NULL */
    char *data_text, *secret_text; /* their JSON, once event_serialise() has been called */
};

/* Zero-initialise it. Owns its events' JSON. */
struct events {
    struct event *items;
    size_t count, capacity;
    int64_t bytes; /* about what those that were read or serialised take on disk */
};

/* Takes the references to `data` and `secret`. The result is valid until the next addition. */
struct event *events_add(struct events *events, const char *type, json_t *data, json_t *secret);
void events_free(struct events *events);

/* Readies every event to be appended and sent, and sets `bytes`. */
void events_serialise(struct events *events);

/* The one filter between the log and the outside: {op: "event", room, ...} for a socket, or without
 * those two if `room` is NULL. For any thread. */
struct message *event_to_message(const struct event *event, const char *room);

bool db_append_event(struct db *db, int64_t room, const struct event *event, struct error *err);

/* Appends to `events`, in order, those after `after_seq` up to and including `last_seq`. It stops
 * early once `events` has `max_bytes`. */
bool db_read_events(struct db *db, int64_t room, int64_t after_seq, int64_t last_seq,
                    int64_t max_bytes, struct events *events, struct error *err);
/* The same without secrets. */
bool db_read_public_events(struct db *db, int64_t room, int64_t after_seq, int64_t last_seq,
                           int64_t max_bytes, struct events *events, struct error *err);
/* Likewise, newest first. */
bool db_read_latest_events(struct db *db, int64_t room, int64_t after_seq, int64_t last_seq,
                           int64_t max_bytes, struct events *events, struct error *err);

/* Deletes the oldest events, none later than `last_seq`, until about `wanted_bytes` are freed.
 * Sets `*trimmed_seq` to the last of them, if any, and `*freed_bytes`. */
bool db_trim_events(struct db *db, int64_t room, int64_t last_seq, int64_t wanted_bytes,
                    int64_t *trimmed_seq, int64_t *freed_bytes, struct error *err);

/* Rewrites a log up to `last_seq` as if `player` had done all that the player `old_id` did. */
bool db_replace_player_in_events(struct db *db, int64_t room, int64_t last_seq, const char *old_id,
                                 const struct player *player, struct error *err);
/* Turns a player's events of `type` into events of the type "hidden", which hold nothing. */
bool db_blank_events(struct db *db, int64_t room, const char *actor, const char *type,
                     struct error *err);
