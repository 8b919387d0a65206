/* What a game supplies to the room mechanism. Every function here runs on the loop thread.
 *
 * A command passes through: prepare (optional) -> decide -> commit -> apply -> publish -> reply.
 * A room runs one command at a time. */
#pragma once

#include "server/room/command.h"
#include "server/store/events.h"
#include "server/store/feed.h"
#include "server/store/letters.h"
#include "server/store/rooms.h"

struct client;
struct hall;

/* Who may send a command. All need a player. */
enum access {
    ACCESS_WATCHER,     /* whoever may watch; `decide` can ask for more, such as a seat */
    ACCESS_CONTRIBUTOR, /* anyone but a viewer; in a private room, an editor */
    ACCESS_EDITOR,
    ACCESS_OWNER,
    ACCESS_INVITED, /* anyone, even in a private room: `decide` checks an invite */
    ACCESS_SERVER,  /* deadlines and job results; clients cannot name these */
};

struct decision {
    struct events events;   /* may stay empty when there is nothing to change */
    json_t *result;         /* optional, owned: an object for the sender alone */
    struct notices notices; /* see decision_notify() */
    struct letters letters; /* see decision_send() */
    int status;             /* preset to 200, or 201 for a creation */
    size_t unawaited_letters;
    bool ignores_quota; /* for what undoes growth */
    /* Optional. Runs on the store's thread, in the same transaction as the events, and perhaps
     * again if that is undone. */
    bool (*also_write)(struct db *db, int64_t room_number, int64_t last_seq, void *prepared,
                       struct error *err);
    json_t *also; /* optional, owned: what `also_write` is given in place of `cmd->prepared` */
};

/* A room changes another only by a letter, which is stored with this command's events and then runs
 * there exactly once, as a command of the server, whatever crashes in between. The sender of this
 * command is answered once its letters have been tried. These take `args`. */
void decision_send(struct decision *out, const char *room, const char *command, json_t *args);
/* Adds an item about this room to the feed of `player`, with this command's events. See struct
 * notice. */
void decision_notify(struct decision *out, const char *player, const char *type, json_t *data);
/* Has a room made for `owner` by one of the game's `creations`, and sets `id` to its id. Whoever
 * asks for it before it exists is kept waiting. */
void decision_create(struct decision *out, const struct game *game, const char *creation,
                     const struct player *owner, json_t *args, char id[ID_SIZE]);

/* decision_send() to the personal room of `owner`, which the game's `create` first makes, with no
 * arguments, if there is none. Nobody waits for it, and it is dropped if `owner` is gone. */
void decision_send_personal(struct decision *out, const struct room *from, const struct game *game,
                            const struct player *owner, const char *command, json_t *args);

/* A table of these ends with a row that has no name. */
struct command_spec {
    const char *name;
    enum access access;
    const struct field *fields;
    /* Changes nothing: adds events to `out`, or refuses. */
    bool (*decide)(const struct room *room, const struct command *cmd, struct decision *out,
                   struct error *err);
    /* Optional. Starts slow work, keeps it in `cmd->prepared`, and calls room_prepared() once, now
     * or later. The room's other commands wait meanwhile. */
    void (*prepare)(struct room *room, struct command *cmd);
    /* Optional. Follows every `prepare`; if `committed`, the events have just been applied. */
    void (*release)(struct room *room, struct command *cmd, bool committed);
};

/* GET /{collection}/{id}/{name}, for whoever may watch. `answer` finishes `cmd`, now or later; to
 * use the room later it must hold it. */
struct query_spec {
    const char *name;
    const struct field *fields;
    void (*answer)(struct room *room, struct command *cmd);
    bool is_internal;   /* for hall_ask() alone */
    bool judges_access; /* an internal one that is not only for those who may watch */
};

/* A route that belongs to no room. `answer` finishes `cmd`, now or later. */
struct service_spec {
    const char *method;
    const char *path;  /* under /api/v1, such as "/gomoku/analysis" */
    bool needs_player; /* for a POST, one whose token is not read-only */
    const struct field *fields;
    void (*answer)(struct hall *hall, struct command *cmd);
    bool is_doorway; /* serves those whom a private server has not admitted */
    bool serves_banned;
    /* For one that must see all its requests. It may be sent again, so a repeat must be harmless.
     */
    bool runs_on_one_node;
};

/* Appends to `answers` what this node has to say, if anything. See hall_gather(). */
typedef void node_question(struct hall *hall, const json_t *args, json_t *answers);

struct question_spec {
    const char *name;
    node_question *answer;
};

struct plan {
    const char *command; /* a server command to send at `due_ms`, or NULL */
    int64_t due_ms;
    bool stays_awake; /* has work to do with nobody here, so is loaded again after a restart */
    bool lingers;     /* stays in memory with nobody here, unless the memory is wanted */
};

struct game {
    const char *kind;       /* stored with each room, such as "match" */
    const char *collection; /* its part of the address, such as "matches" */
    struct command_spec create;
    const struct command_spec *commands;
    const struct query_spec *queries;
    const struct service_spec *services;
    const struct command_spec *creations;  /* optional: for decision_create() */
    const struct question_spec *questions; /* optional */

    /* Sets `room->state` to the state before any event, and frees it. */
    void (*open)(struct room *room);
    void (*close)(struct room *room);

    /* The only logged change. Deterministic, since loading replays it. False for an event that
     * makes no sense, which marks the room as damaged. */
    bool (*apply)(struct room *room, const struct event *event);
    /* Adds to `view` what `viewer`, who may be nobody, can see. */
    void (*view)(const struct room *room, const struct player *viewer, json_t *view);
    /* Adds to `summary` what lists show to anyone. */
    void (*summarise)(const struct room *room, json_t *summary);
    /* A static word that lists filter by. */
    const char *(*status)(const struct room *room);
    /* Optional. Starts or cancels jobs and gives the next deadline. Called after every load and
     * command, and when a player comes or goes. */
    struct plan (*plan)(struct room *room);

    /* Optional. For a game whose clocks use room_running_ms(): the fields of its view that an
     * outage changes, or NULL. Such a room takes no command while the time is in doubt. */
    json_t *(*clocks)(const struct room *room);

    /* Optional. A guest has become `player`, or a deleted player has lost their name. Part of
     * `apply`; the log has been rewritten to match. */
    void (*replace_player)(struct room *room, const char *old_id, const struct player *player);
    /* Optional. Adds the events that follow from a player's deletion, such as a resignation. */
    void (*decide_departure)(const struct room *room, const struct command *cmd, const char *player,
                             struct decision *out);

    /* Snapshots are stored data, since the log before one may be trimmed. If it has not been, a
     * `load` that returns false is followed by a replay of the whole log. */
    json_t *(*save)(const struct room *room);
    bool (*load)(struct room *room, const json_t *snapshot);

    int64_t snapshot_every;   /* events; 0 for the usual */
    int64_t log_retention_kb; /* 0 for --room-log-mb */
    /* Optional. Events after this one stay, however long the log is. */
    int64_t (*oldest_needed_seq)(const struct room *room);
    /* Whoever has contributed keeps it when its owner is deleted, even with no role. */
    bool shares_with_contributors;
    /* Each player has at most one, which is private: see hall_personal_room(). Creating it again
     * answers 200 with its view. */
    bool is_personal;
    /* Once made, it is never stopped by its owner's quota, because it is not theirs alone. */
    bool ignores_quota;

    /* Optional. Views and replies wait while this is false; call room_wake() when it turns true. */
    bool (*is_ready)(const struct room *room);
    /* Optional. The room is leaving memory: cancel its jobs, so that they let go of it. */
    void (*stop)(struct room *room);
    /* Optional. The bytes that the state takes, where that can be much. */
    size_t (*memory)(const struct room *room);
    /* Optional. Called once the server is up, to create standing rooms. */
    void (*start)(struct hall *hall);

    /* Optional stream beside the events. `*stream` is NULL at a client's first call. */
    const struct field *watch_fields;
    void (*watch)(struct room *room, struct client *client, void **stream, const json_t *args);
    void (*unwatch)(struct room *room, void *stream);
};
