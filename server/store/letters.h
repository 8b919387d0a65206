/* The outbox: commands that a transaction owes to other rooms. A letter is written with its cause,
 * and deleted with its effect. */
#pragma once

#include "server/store/players.h"

struct letter {
    int64_t id; /* once it has been read */
    char room[ID_SIZE];
    char kind[16]; /* if not empty, the letter makes `room` */
    char name[32];
    struct player sender; /* nobody for the server itself */
    json_t *args;
    int64_t attempts;
};

/* Zero-initialise it. Owns its letters' arguments. */
struct letters {
    struct letter *items;
    size_t count, capacity;
    char batch[ID_SIZE]; /* names those that are written together */
};

/* Takes `args`. The result is valid until the next addition. */
struct letter *letters_add(struct letters *letters, const char *room, const char *name,
                           json_t *args);
void letters_free(struct letters *letters);

bool db_post_letters(struct db *db, const struct letters *letters, struct error *err);

/* Appends up to `limit` that are due, and that follow no other letter to their room. */
bool db_read_due_letters(struct db *db, int64_t now_ms, int64_t limit, struct letters *letters,
                         struct error *err);
/* Sets `*count` to how many of a batch have not been tried yet. */
bool db_count_untried_letters(struct db *db, const char *batch, int64_t *count, struct error *err);
/* Likewise for letters that would make `room`, tried or not. */
bool db_count_founding_letters(struct db *db, const char *room, int64_t *count, struct error *err);

/* Deletes it, or fails with "already_exists" if another transaction has. */
bool db_take_letter(struct db *db, int64_t id, struct error *err);
bool db_postpone_letter(struct db *db, int64_t id, int64_t due_ms, struct error *err);
