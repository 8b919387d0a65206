/* Moves a whole site between SQLite and PostgreSQL. */
#pragma once

#include "server/store/db.h"

/* Copies every row into `target`, which must hold no players or rooms, in one transaction on each
 * side. Both have the newest format. Closes both. */
bool transfer_site(struct db *source, struct db *target, struct error *err);
