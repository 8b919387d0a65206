#include "server/store/checkpoints.h"

#include "engine/base/text.h"

enum { CHUNK_SIZE = 256 * 1024, DRAFT_LIFETIME_MS = 60 * 60 * 1000 };

struct unfinished_checkpoint {
    struct store_op op;
    struct store *store;
    struct buffer bytes;
    size_t written;
    int64_t id;
    struct checkpoint about;
    void (*done)(void *context, int64_t id, const struct error *err);
    void *context;
};

static bool write_chunk(struct store_op *op, struct db *db, struct error *err)
{
    struct unfinished_checkpoint *draft = (struct unfinished_checkpoint *)op;
    if (!draft->written) {
        const struct checkpoint *about = &draft->about;
        if (!db_query(db, db_read_integer, &draft->id, err,
                      "INSERT INTO checkpoints (generation, reached, population, period, since,"
                      " is_exact, size, created_ms) VALUES (?1, ?1, ?2, ?3, ?4, ?5, ?6, ?7)"
                      " RETURNING id",
                      "itiiiii", about->generation, about->population, about->period, about->since,
                      (int64_t)about->is_exact, (int64_t)draft->bytes.size, about->created_ms))
            return false;
    }
    return db_run(db, err,
                  "INSERT INTO checkpoint_chunks (checkpoint, start, bytes) VALUES (?, ?, ?)",
                  "iib", draft->id, (int64_t)draft->written, draft->bytes.data + draft->written,
                  MIN_OF(draft->bytes.size - draft->written, (size_t)CHUNK_SIZE));
}

static void chunk_written(struct store_op *op, const struct error *err)
{
    struct unfinished_checkpoint *draft = (struct unfinished_checkpoint *)op;
    /* If the first chunk failed, its id was rolled back and may be another draft's by now. */
    if (err && draft->written)
        checkpoint_discard_draft(draft->store, draft->id);
    draft->written += CHUNK_SIZE;
    if (!err && draft->written < draft->bytes.size) {
        store_write(draft->store, op);
        return;
    }
    draft->done(draft->context, err ? 0 : draft->id, err);
    buffer_free(&draft->bytes);
    free(draft);
}

void checkpoint_write_draft(struct store *store, struct buffer bytes,
                            const struct checkpoint *about,
                            void (*done)(void *context, int64_t id, const struct error *err),
                            void *context)
{
    struct unfinished_checkpoint *draft = xmalloc(sizeof *draft);
    *draft = (struct unfinished_checkpoint){.op = {write_chunk, chunk_written},
                                            .store = store,
                                            .bytes = bytes,
                                            .about = *about,
                                            .done = done,
                                            .context = context};
    /* Away from the writer that heartbeats use. */
    draft->op.order = 1 + about->created_ms;
    store_write(store, &draft->op);
}

struct discard {
    struct store_op op;
    int64_t id;
};

static bool delete_draft(struct store_op *op, struct db *db, struct error *err)
{
    return db_run(db, err, "DELETE FROM checkpoints WHERE id = ? AND room IS NULL", "i",
                  ((struct discard *)op)->id);
}

static void draft_deleted(struct store_op *op, const struct error *err)
{
    (void)err;
    free(op);
}

void checkpoint_discard_draft(struct store *store, int64_t id)
{
    struct discard *discard = xmalloc(sizeof *discard);
    *discard = (struct discard){{delete_draft, draft_deleted}, id};
    store_write(store, &discard->op);
}

static bool read_checkpoint(const struct db_row *row, void *context, struct error *err)
{
    struct checkpoints *all = context;
    if (all->count == COUNT_OF(all->items))
        return error_set(err, ERR_INTERNAL, "room_damaged", "it has too many checkpoints");
    struct checkpoint *checkpoint = &all->items[all->count++];
    *checkpoint = (struct checkpoint){.id = db_integer(row, 0),
                                      .seq = db_integer(row, 1),
                                      .generation = db_integer(row, 2),
                                      .period = db_integer(row, 3),
                                      .since = db_integer(row, 4),
                                      .is_exact = db_integer(row, 5),
                                      .reached = db_integer(row, 6),
                                      .size = db_integer(row, 7),
                                      .created_ms = db_integer(row, 8)};
    TEXT_COPY(checkpoint->population, db_text(row, 9));
    return true;
}

bool db_list_checkpoints(struct db *db, int64_t room, struct checkpoints *all, struct error *err)
{
    all->count = 0;
    return db_query(db, read_checkpoint, all, err,
                    "SELECT id, seq, generation, period, since, is_exact, reached, size,"
                    " created_ms, population FROM checkpoints WHERE room = ?"
                    " ORDER BY seq, generation, id",
                    "i", room);
}

bool db_attach_checkpoint(struct db *db, int64_t id, int64_t room, int64_t seq, struct error *err)
{
    return db_run(db, err, "UPDATE checkpoints SET room = ?, seq = ? WHERE id = ?", "iii", room,
                  seq, id) &&
           (db_changed_rows(db) || error_set(err, ERR_UNAVAILABLE, "storage_failed",
                                             "a checkpoint was not attached in time")) &&
           db_run(db, err,
                  "UPDATE players SET stored_bytes = stored_bytes + (SELECT size FROM checkpoints "
                  "WHERE id = ?)"
                  " WHERE id = (SELECT owner FROM rooms WHERE number = ?)",
                  "ii", id, room);
}

bool db_expire_checkpoint_drafts(struct db *db, int64_t now_ms, struct error *err)
{
    return db_run(db, err, "DELETE FROM checkpoints WHERE room IS NULL AND created_ms < ?", "i",
                  now_ms - DRAFT_LIFETIME_MS);
}

bool db_delete_checkpoint(struct db *db, int64_t id, struct error *err)
{
    return db_run(db, err, "DELETE FROM checkpoints WHERE id = ?", "i", id);
}

bool db_extend_checkpoint(struct db *db, int64_t room, int64_t reached, struct error *err)
{
    return db_run(db, err,
                  "UPDATE checkpoints SET reached = ?2 WHERE period <> 0 AND id = (SELECT id FROM"
                  " checkpoints WHERE room = ?1 ORDER BY seq DESC, generation DESC, id DESC"
                  " LIMIT 1)",
                  "ii", room, reached);
}

bool db_delete_checkpoints_after(struct db *db, int64_t room, int64_t seq, int64_t generation,
                                 struct error *err)
{
    return db_run(db, err, "DELETE FROM checkpoints WHERE room = ? AND (seq > ? OR generation > ?)",
                  "iii", room, seq, generation);
}

static bool read_chunk(const struct db_row *row, void *context, struct error *err)
{
    (void)err;
    buffer_append(context, row->values[0].bytes, row->values[0].size);
    return true;
}

bool db_read_checkpoint(struct db *db, int64_t id, struct buffer *bytes, struct error *err)
{
    return db_query(db, read_chunk, bytes, err,
                    "SELECT bytes FROM checkpoint_chunks WHERE checkpoint = ? ORDER BY start", "i",
                    id);
}

static bool read_timeline_entry(const struct db_row *row, void *context, struct error *err)
{
    (void)err;
    struct timeline *timeline = context;
    struct timeline_entry entry = {.seq = db_integer(row, 0), .at_ms = db_integer(row, 1)};
    if (!db_text(row, 4) || !text_to_int64(db_text(row, 4), &entry.generation))
        return true;
    TEXT_COPY(entry.type, db_text(row, 2));
    TEXT_COPY(entry.actor, db_text(row, 3));
    entry.kept_seq = db_integer(row, 5);
    TEXT_COPY(entry.player, db_text(row, 6));
    timeline->items =
        xgrow(timeline->items, &timeline->capacity, timeline->count + 1, sizeof entry);
    timeline->items[timeline->count++] = entry;
    return true;
}

bool db_read_timeline(struct db *db, int64_t room, int64_t after_seq, int64_t last_seq,
                      struct timeline *timeline, struct error *err)
{
    return db_query(db, read_timeline_entry, timeline, err,
                    "SELECT seq, at_ms, type, actor, data ->> 'generation',"
                    " data ->> 'kept_seq', data ->> 'player'"
                    " FROM events WHERE room = ? AND seq > ? AND seq <= ? ORDER BY seq",
                    "iii", room, after_seq, last_seq);
}
