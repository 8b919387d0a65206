/* Pages of rooms that a game chooses itself. */
#pragma once

#include "server/room/hall.h"

/* On a store thread. Appends rows as db_list_rooms() does; further columns reach the items. */
typedef bool page_reader(struct db *db, const struct command *cmd, int64_t before, int64_t limit,
                         json_t *rows, struct error *err);

/* Answers `cmd`, by its `cursor` and `limit`, as hall_list() would. `read` judges who sees what. */
void hall_answer_page(struct hall *hall, struct command *cmd, page_reader *read);
