#include "server/store/letters.h"

#include "engine/base/alloc.h"
#include "engine/base/text.h"

struct letter *letters_add(struct letters *letters, const char *room, const char *name,
                           json_t *args)
{
    if (!letters->count)
        secret_generate(letters->batch, sizeof letters->batch);
    letters->items =
        xgrow(letters->items, &letters->capacity, letters->count + 1, sizeof(struct letter));
    struct letter *letter = &letters->items[letters->count++];
    *letter = (struct letter){.args = args};
    TEXT_COPY(letter->room, room);
    TEXT_COPY(letter->name, name);
    return letter;
}

void letters_free(struct letters *letters)
{
    for (size_t i = 0; i < letters->count; i++)
        json_decref(letters->items[i].args);
    free(letters->items);
    *letters = (struct letters){0};
}

bool db_post_letters(struct db *db, const struct letters *letters, struct error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < letters->count; i++) {
        const struct letter *letter = &letters->items[i];
        json_t *sender = letter->sender.id[0] ? player_to_json(&letter->sender) : NULL;
        ok = db_run(db, err,
                    "INSERT INTO letters (batch, room, kind, name, sender, args, attempts, due_ms)"
                    " VALUES (?, ?, nullif(?, ''), ?, ?, ?, 0, 0)",
                    "ttttjj", letters->batch, letter->room, letter->kind, letter->name, sender,
                    letter->args);
        json_decref(sender);
    }
    return ok;
}

/* Damaged arguments are left out, so that the room refuses this letter and the rest go on. */
static bool read_letter(const struct db_row *row, void *context, struct error *err)
{
    struct letter *letter = letters_add(context, db_text(row, 1), db_text(row, 3), NULL);
    json_t *sender = NULL;
    letter->id = db_integer(row, 0);
    letter->attempts = db_integer(row, 6);
    TEXT_COPY(letter->kind, db_text(row, 2));
    bool ok = db_json(row, 4, &sender, err) && db_json(row, 5, &letter->args, err);
    letter->sender = player_from_json(sender);
    json_decref(sender);
    return ok || err->kind == ERR_INTERNAL;
}

bool db_read_due_letters(struct db *db, int64_t now_ms, int64_t limit, struct letters *letters,
                         struct error *err)
{
    return db_query(db, read_letter, letters, err,
                    "SELECT id, room, kind, name, sender, args, attempts FROM letters"
                    " WHERE due_ms <= ? AND NOT EXISTS (SELECT 1 FROM letters AS earlier"
                    "  WHERE earlier.room = letters.room AND earlier.id < letters.id)"
                    " ORDER BY id LIMIT ?",
                    "ii", now_ms, limit);
}

bool db_count_untried_letters(struct db *db, const char *batch, int64_t *count, struct error *err)
{
    return db_query(db, db_read_integer, count, err,
                    "SELECT count(*) FROM letters WHERE batch = ? AND attempts = 0", "t", batch);
}

bool db_count_founding_letters(struct db *db, const char *room, int64_t *count, struct error *err)
{
    return db_query(db, db_read_integer, count, err,
                    "SELECT count(*) FROM letters WHERE room = ? AND kind IS NOT NULL", "t", room);
}

bool db_take_letter(struct db *db, int64_t id, struct error *err)
{
    return db_run(db, err, "DELETE FROM letters WHERE id = ?", "i", id) &&
           (db_changed_rows(db) ||
            error_set(err, ERR_CONFLICT, "already_exists", "the letter has been delivered"));
}

bool db_postpone_letter(struct db *db, int64_t id, int64_t due_ms, struct error *err)
{
    return db_run(db, err, "UPDATE letters SET attempts = attempts + 1, due_ms = ? WHERE id = ?",
                  "ii", due_ms, id);
}
