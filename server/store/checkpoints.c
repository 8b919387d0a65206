#include "server/store/checkpoints.h"

#include "engine/base/text.h"

#include <math.h>
#include <sqlite3.h>

enum { CHUNK_SIZE = 256 * 1024 };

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
        if (!db_run(db, err,
                    "INSERT INTO checkpoints (generation, reached, population, period, since,"
                    " is_exact, size, created_ms) VALUES (?1, ?1, ?2, ?3, ?4, ?5, ?6, ?7)",
                    "itiiiii", about->generation, about->population, about->period, about->since,
                    (int64_t)about->is_exact, (int64_t)draft->bytes.size, about->created_ms))
            return false;
        draft->id = db_last_row_id(db);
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

static bool read_checkpoint(sqlite3_stmt *row, void *context, struct error *err)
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

/* The one whose loss leaves the smallest gap for its age, so that gaps grow with age. The oldest
 * goes only when none lies between it and the newest. */
static size_t least_missed(const struct checkpoints *all)
{
    const struct checkpoint *items = all->items;
    size_t choice = 0;
    double least = INFINITY;
    for (size_t i = 1; i + 1 < all->count; i++) {
        double gap = (double)(items[i + 1].created_ms - items[i - 1].created_ms);
        double age = fabs((double)(items[all->count - 1].created_ms - items[i].created_ms)) + 1;
        if (gap / age < least) {
            least = gap / age;
            choice = i;
        }
    }
    return choice;
}

bool db_attach_checkpoint(struct db *db, int64_t id, int64_t room, int64_t seq, int64_t max_bytes,
                          struct error *err)
{
    struct checkpoints all;
    if (!db_run(db, err, "UPDATE checkpoints SET room = ?, seq = ? WHERE id = ?", "iii", room, seq,
                id) ||
        !db_list_checkpoints(db, room, &all, err))
        return false;
    int64_t bytes = 0;
    for (size_t i = 0; i < all.count; i++)
        bytes += all.items[i].size;
    while (all.count > KEPT_CHECKPOINTS || (all.count > 1 && bytes > max_bytes)) {
        size_t index = least_missed(&all);
        struct checkpoint *lost = &all.items[index];
        if (!db_run(db, err, "DELETE FROM checkpoints WHERE id = ?", "i", lost->id))
            return false;
        bytes -= lost->size;
        memmove(lost, lost + 1, (--all.count - index) * sizeof *lost);
    }
    return true;
}

bool db_extend_checkpoint(struct db *db, int64_t room, int64_t reached, struct error *err)
{
    return db_run(db, err,
                  "UPDATE checkpoints SET reached = ?2 WHERE period AND id = (SELECT id FROM"
                  " checkpoints WHERE room = ?1 ORDER BY seq DESC, generation DESC, id DESC)",
                  "ii", room, reached);
}

bool db_delete_checkpoints_after(struct db *db, int64_t room, int64_t seq, int64_t generation,
                                 struct error *err)
{
    return db_run(db, err, "DELETE FROM checkpoints WHERE room = ? AND (seq > ? OR generation > ?)",
                  "iii", room, seq, generation);
}

static bool read_chunk(sqlite3_stmt *row, void *context, struct error *err)
{
    (void)err;
    const void *bytes = sqlite3_column_blob(row, 0);
    buffer_append(context, bytes, (size_t)sqlite3_column_bytes(row, 0));
    return true;
}

bool db_read_checkpoint(struct db *db, int64_t id, struct buffer *bytes, struct error *err)
{
    return db_query(db, read_chunk, bytes, err,
                    "SELECT bytes FROM checkpoint_chunks WHERE checkpoint = ? ORDER BY start", "i",
                    id);
}

bool db_list_contributors(struct db *db, int64_t room, int64_t after_seq, int64_t last_seq,
                          const char *player, json_t *rows, struct error *err)
{
    /* With min(), SQLite takes the bare column `data` from the row that has the minimum. */
    return db_query(
        db, db_collect_object, rows, err,
        "WITH recent AS (SELECT seq, type, actor, data FROM events"
        "  WHERE room = ?1 AND seq > ?2 AND seq <= ?3),"
        " removals AS (SELECT json_extract(data, '$.player') AS player, max(seq) AS last"
        "  FROM recent WHERE type = 'edits_removed' GROUP BY 1)"
        " SELECT actor AS id, coalesce(name, '') AS name, count(*) AS edits, min(seq) AS seq,"
        "  json_extract(data, '$.generation') AS generation"
        " FROM recent LEFT JOIN removals ON removals.player = actor"
        "  LEFT JOIN players ON players.id = actor"
        " WHERE type IN ('edited', 'stamped', 'erased') AND actor = coalesce(?4, actor)"
        "  AND actor <> '' AND seq > coalesce(last, 0)"
        " GROUP BY actor ORDER BY 4 DESC LIMIT 100",
        "iiit", room, after_seq, last_seq, player);
}
