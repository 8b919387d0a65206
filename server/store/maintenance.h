/* What an operator does to a site's data from outside the server. */
#pragma once

#include "server/store/codes.h"
#include "server/store/store.h"

/* Writes one consistent SQLite file, whether or not servers are running. Never overwrites. */
bool store_back_up(struct store_place place, const char *file, struct error *err);
/* Checks `file`, then fills `place`, which must be empty or absent. */
bool store_restore(struct store_place place, const char *file, struct error *err);
/* Works beside a running server. */
bool store_create_code(struct store_place place, struct code *code, int64_t now_ms,
                       struct error *err);
