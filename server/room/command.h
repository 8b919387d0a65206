/* A request and its reply, whichever way they travel. Loop thread only. */
#pragma once

#include "engine/base/buffer.h"
#include "server/runtime/fields.h"
#include "server/runtime/list.h"
#include "server/store/players.h"

enum { ADDRESS_SIZE = 46, KEY_MAX_BYTES = 200, COMMAND_NAME_SIZE = 32 };

struct game;
struct room;

/* Everything in it is lent for the length of the callback. */
struct reply {
    const struct error *error; /* when set, nothing else is */
    int status;
    int64_t seq;
    int64_t received_at_ms; /* set for a command that ran in a room */
    json_t *body;   /* the view, or a query's answer; NULL if a command did not want the view */
    json_t *result; /* what a command adds to the view, or NULL */

    const struct buffer *file; /* sent in place of `body` */
    const char *content_type;
    const char *file_name; /* offered as a download if set; one line */

    const char *session_token; /* becomes the browser's cookie; "" removes it */
};

typedef void reply_callback(void *context, uint64_t ticket, const struct reply *reply);

/* Something that waits for a room to be in memory and ready. Exactly one of `room` and `err` is
 * set. Take it out of its list to stop waiting. */
struct waiter {
    struct link link;
    void (*resume)(struct waiter *waiter, struct room *room, const struct error *err);
};

/* How a command came into the hall, and so how it can be sent to another node or tried again. */
enum command_entry { ENTRY_NONE, ENTRY_SUBMIT, ENTRY_QUERY, ENTRY_CREATE, ENTRY_SERVICE };

struct command {
    const struct game *game; /* NULL accepts a room of any kind */
    char room[ID_SIZE];
    char name[COMMAND_NAME_SIZE];
    json_t *args; /* an object, owned */

    struct player actor; /* from authentication, never from the arguments */
    struct standing standing;
    char address[ADDRESS_SIZE];
    bool from_server; /* a deadline or a job's result: passes every check of access and rate */
    char key[KEY_MAX_BYTES + 1]; /* the idempotency key, or empty */
    char alias[48]; /* for a creation by the server: the room with this alias is made only once */
    int64_t received_at_ms;

    bool wants_view;
    reply_callback *reply; /* may be NULL */
    /* Long work asks now and then whether its caller is still there. May be NULL. */
    bool (*has_hung_up)(void *context, uint64_t ticket);
    void *context;
    uint64_t ticket;

    void *prepared; /* the game's own, from `prepare` until `release` */

    size_t held_bytes; /* of its arguments as they were sent, if those count in the hall's total */

    /* The room mechanism's own. */
    struct hall *hall;
    struct waiter waiter;
    const struct command_spec *spec;
    const struct service_spec *service;
    enum command_entry entry;
    int64_t admitted_ms, waits_ms;
    int64_t letter;           /* the id of the letter that it delivers, or 0 */
    char digest[DIGEST_SIZE]; /* see command_digest() */
    int repeated_status;
    bool is_forwarded, may_have_run;
    struct link in_hall;                    /* for a query */
    enum error_kind revocation;             /* set if its token has been revoked meanwhile */
    void (*interrupt)(struct command *cmd); /* ends a query that is only waiting */
};

/* Takes the reference to `args`; NULL means none. */
struct command *command_create(const struct game *game, const char *room, const char *name,
                               json_t *args);

/* Whom rates and pools charge for it: the player, or else the address. */
static inline const char *command_caller(const struct command *cmd)
{
    return cmd->actor.id[0] ? cmd->actor.id : cmd->address;
}

/* Sets `digest`, by which a repeat is told from another use of its key, unless it is set. For any
 * thread that has the command to itself. */
void command_digest(struct command *cmd);

/* Each of these sends the one reply and frees the command. One that fails only because its room has
 * moved is tried again instead. */
void command_reply(struct command *cmd, const struct reply *reply);
void command_fail(struct command *cmd, const struct error *err);
/* Takes the reference to `body`. */
void command_answer(struct command *cmd, json_t *body);
/* Frees `bytes`. `file_name` may be NULL. */
void command_answer_file(struct command *cmd, struct buffer *bytes, const char *content_type,
                         const char *file_name);

/* Fails `cmd` with an error made as by error_set(). */
#define command_refuse(cmd, ...)                                                                   \
    do {                                                                                           \
        struct error macro_error;                                                                  \
        error_format(&macro_error, __VA_ARGS__);                                                   \
        command_fail(cmd, &macro_error);                                                           \
    } while (0)

/* {code, detail, field?, facts?} */
json_t *error_to_json(const struct error *err);
