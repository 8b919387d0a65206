#include "server/store/dailies.h"

#define COLUMNS "language, day, opened_ms, solved_ms, elapsed_ms, aids, revealed_columns"

bool db_note_daily(struct db *db, const struct daily_record *record, int64_t aids_if_known,
                   struct error *err)
{
    return db_run(
        db, err,
        "INSERT INTO dailies (player, " COLUMNS ")"
        " SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8 FROM players WHERE id = ?1 AND is_gone = 0"
        " ON CONFLICT (player, language, day) DO UPDATE SET solved_ms = ?5,"
        " elapsed_ms = ?6, aids = dailies.aids | ?7 | ?9, revealed_columns = ?8"
        " WHERE dailies.solved_ms = 0",
        "ttiiiiiii", record->player, record->language, record->day, record->opened_ms,
        record->solved_ms, record->elapsed_ms, record->aids, record->revealed_columns,
        aids_if_known);
}

bool db_list_dailies(struct db *db, const char *player, const char *language, json_t *rows,
                     struct error *err)
{
    return db_query(db, db_collect_object, rows, err,
                    "SELECT day, opened_ms, solved_ms, elapsed_ms, aids, revealed_columns"
                    " FROM dailies WHERE player = ? AND language = ? ORDER BY day",
                    "tt", player, language);
}

bool db_list_fastest_dailies(struct db *db, const char *language, int64_t day, int64_t until_ms,
                             int64_t limit, json_t *rows, struct error *err)
{
    return db_query(
        db, db_collect_object, rows, err,
        "SELECT players.id, players.name, players.is_bot, solved_ms - opened_ms AS took_ms"
        " FROM dailies JOIN players ON players.id = player"
        " LEFT JOIN players AS manager ON manager.id = players.manager"
        " WHERE language = ? AND day = ? AND aids = 0 AND solved_ms > 0 AND solved_ms < ?"
        " AND players.lists_dailies = 1 AND players.is_gone = 0"
        " AND players.is_banned = 0 AND coalesce(manager.is_banned, 0) = 0"
        " ORDER BY took_ms, solved_ms, players.id LIMIT ?",
        "tiii", language, day, until_ms, limit);
}

bool db_set_lists_dailies(struct db *db, const char *player, bool lists, struct error *err)
{
    return db_run(db, err, "UPDATE players SET lists_dailies = ? WHERE id = ?", "it",
                  (int64_t)lists, player);
}

bool db_read_lists_dailies(struct db *db, const char *player, bool *lists, struct error *err)
{
    int64_t stored = 0;
    bool ok = db_query(db, db_read_integer, &stored, err,
                       "SELECT lists_dailies FROM players WHERE id = ?", "t", player);
    *lists = stored;
    return ok;
}

/* In the first statement both days are marked, so that whichever stays has its mark. */
static bool merge(struct db *db, const char *guest, const char *account, struct error *err)
{
    return db_run(db, err,
                  "UPDATE dailies SET aids = aids | ?3 WHERE player IN (?1, ?2) AND EXISTS"
                  " (SELECT 1 FROM dailies AS twin WHERE twin.player IN (?1, ?2)"
                  "  AND twin.player <> dailies.player AND twin.language = dailies.language"
                  "  AND twin.day = dailies.day"
                  "  AND (dailies.solved_ms = 0 OR dailies.solved_ms > twin.opened_ms))",
                  "tti", guest, account, (int64_t)DAILY_AID_SECOND_COPY) &&
           db_run(
               db, err,
               "INSERT INTO dailies (player, " COLUMNS ")"
               " SELECT ?2, " COLUMNS " FROM dailies WHERE player = ?1"
               " ON CONFLICT (player, language, day) DO UPDATE SET opened_ms = excluded.opened_ms,"
               " solved_ms = excluded.solved_ms, elapsed_ms = excluded.elapsed_ms,"
               " aids = excluded.aids, revealed_columns = excluded.revealed_columns"
               " WHERE excluded.solved_ms > 0"
               " AND (dailies.solved_ms = 0 OR dailies.solved_ms > excluded.solved_ms)",
               "tt", guest, account);
}

bool db_move_dailies(struct db *db, const char *player, const char *successor, struct error *err)
{
    return (!successor || merge(db, player, successor, err)) &&
           db_run(db, err, "DELETE FROM dailies WHERE player = ?", "t", player);
}
