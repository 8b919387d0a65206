/* What each player has done with each day's crossword. */
#pragma once

#include "server/store/db.h"

/* Stored by number. */
enum daily_aid {
    DAILY_AID_CHECK = 1,
    DAILY_AID_REVEAL = 2,
    DAILY_AID_COMPANY = 4,
    DAILY_AID_SECOND_COPY = 8,
    DAILY_AID_UNKNOWN = 16,
};

struct daily_record {
    const char *player, *language;
    int64_t day; /* from 1970-01-01 */
    int64_t opened_ms;
    int64_t solved_ms; /* 0 until then */
    int64_t elapsed_ms, aids, revealed_columns;
};

/* A day that is solved never changes, and a player who is gone gets no record. A day that was known
 * keeps its `opened_ms` and its aids, and gains `aids_if_known` too. */
bool db_note_daily(struct db *db, const struct daily_record *record, int64_t aids_if_known,
                   struct error *err);
/* Appends {day, opened_ms, solved_ms, elapsed_ms, aids, revealed_columns}, by day. */
bool db_list_dailies(struct db *db, const char *player, const char *language, json_t *rows,
                     struct error *err);
/* Appends {id, name, is_bot, took_ms}, from opening to solving, for those who chose to be listed
 * and solved it unaided before `until_ms`. Leaves out players who are banned. */
bool db_list_fastest_dailies(struct db *db, const char *language, int64_t day, int64_t until_ms,
                             int64_t limit, json_t *rows, struct error *err);
bool db_set_lists_dailies(struct db *db, const char *player, bool lists, struct error *err);
bool db_read_lists_dailies(struct db *db, const char *player, bool *lists, struct error *err);
/* Gives a guest's days to an account, or with no `successor` deletes them. Where both have a day,
 * the first solve stays, and counts as a second copy unless it ended before the other began. */
bool db_move_dailies(struct db *db, const char *player, const char *successor, struct error *err);
