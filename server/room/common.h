/* What every kind of room has: an owner, a visibility, roles, invites and a chat. */
#pragma once

#include "server/room/game.h"

enum visibility { VISIBILITY_UNLISTED, VISIBILITY_PUBLIC, VISIBILITY_PRIVATE };
enum role { ROLE_NONE, ROLE_VIEWER, ROLE_EDITOR, ROLE_OWNER };

struct common {
    struct player owner; /* nobody for a room that the server made */
    enum visibility visibility;
    int64_t created_ms;
    char invite[SECRET_SIZE], watch_invite[SECRET_SIZE];
    json_t *members; /* player id to {name, role} */
    json_t *chat;    /* the latest lines */
    bool deleted;
};

extern const char *const visibility_names[];
extern const struct command_spec common_commands[];

enum role access_role(const struct common *common, const struct player *player);
/* The same, except that an admin owns a public room that the server has made. */
enum role access_standing_role(const struct common *common, const struct player *player,
                               const struct standing *standing);
bool access_needs_player(const struct player *player, struct error *err);
/* Needs a player whose token is not read-only. */
bool access_may_write(const struct command *cmd, struct error *err);
bool access_may_watch(const struct common *common, const struct player *player, struct error *err);
bool access_check(const struct common *common, const struct command *cmd, enum access access,
                  struct error *err);

/* Adds the event that gives `player` a role, as when a seat is taken in a private room. */
void common_decide_grant(const struct player *player, enum role role, struct decision *out);

/* Adds the event that takes the room out of the sender's lists, and changes nothing for others. */
void common_decide_unlisting(struct decision *out);

/* For the room mechanism. */
void common_init(struct common *common);
void common_free(struct common *common);
void common_decide_creation(const struct command *cmd, struct decision *out);
/* On the store's thread: keeps the columns that lists use in step with `event`. */
bool common_write(struct db *db, int64_t room, const struct event *event, struct error *err);
/* False if the event is the game's. */
bool common_apply(struct room *room, const struct event *event);
/* True if someone may no longer watch after it. */
bool common_changes_access(const struct event *event);
void common_view(const struct common *common, const struct player *viewer,
                 const struct standing *standing, json_t *view);
json_t *common_save(const struct common *common);
bool common_load(struct common *common, const json_t *snapshot);

/* In replacement.c. */
extern const struct field replacement_fields[];
bool replacement_decide(const struct room *room, const struct command *cmd, struct decision *out,
                        struct error *err);
bool replacement_write(struct db *db, int64_t room, const struct event *event, struct error *err);
void replacement_apply(struct room *room, const struct event *event);
