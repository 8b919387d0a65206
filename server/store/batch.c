#include "server/store/batch.h"

#include "engine/base/text.h"

/* Runs the operations from `first` up to `end` under one savepoint. False if the whole transaction
 * is lost, as SQLite may decide on a full disk. */
static bool write_together(struct db *db, struct link *first, struct link *end, struct error *err)
{
    if (!db_run(db, err, "SAVEPOINT op", ""))
        return false;
    for (struct link *at = first; at != end;) {
        struct store_op *op = store_op_of(at);
        if (op->failed || op->run(op, db, &op->error)) {
            at = at->next;
            continue;
        }
        op->failed = true;
        *err = op->error;
        if (!db_in_transaction(db) || !db_script(db, "ROLLBACK TO op", err))
            return false;
        /* One by one from here, so that many failures cannot make the work quadratic. */
        for (at = first; at != end; at = at->next)
            if (!store_op_of(at)->failed && !write_together(db, at, at->next, err))
                return false;
    }
    return db_run(db, err, "RELEASE op", "");
}

/* A savepoint costs a copy of each page that is changed under it. Nearly every batch is of routine
 * writes that succeed, and needs none. */
static bool try_without_savepoints(struct db *db, struct link *batch)
{
    LIST_EACH (at, batch) {
        struct store_op *op = store_op_of(at);
        op->failed = !op->run(op, db, &op->error);
        if (op->failed) {
            /* The winner of a deadlock goes on, so a second try need only wait for it. */
            op->failed = !(op->is_routine && text_equal(op->error.code, "deadlock"));
            return false;
        }
    }
    return true;
}

static bool write_all(struct db *db, struct link *batch, struct error *err)
{
    bool is_routine = true;
    LIST_EACH (at, batch)
        is_routine &= store_op_of(at)->is_routine;
    if (is_routine || batch->next == batch->previous) {
        if (try_without_savepoints(db, batch))
            return true;
        db_roll_back(db);
        if (!db_begin(db, true, err))
            return false;
    }
    for (struct link *first = batch->next, *end; first != batch; first = end) {
        end = first->next;
        while (end != batch && store_op_of(first)->is_routine && store_op_of(end)->is_routine)
            end = end->next;
        if (!write_together(db, first, end, err))
            return false;
    }
    return true;
}

bool batch_commit(struct db *db, struct link *batch, struct error *err)
{
    if (db_begin(db, true, err) && write_all(db, batch, err) && db_commit(db, err))
        return true;
    db_roll_back(db);
    LIST_EACH (at, batch) {
        struct store_op *op = store_op_of(at);
        op->failed = true;
        op->error = *err;
    }
    return false;
}
